"""An effect in a few words, for whoever has to choose between several."""

from travel.rules.journey import Effect, JourneyRules, Preparation

_AMOUNTS = {
    "difficulty": "Difficulty",
    "encounters": "encounter",
    "exhaustion": "exhaustion",
    "stress": "stress",
    "inspiration": "Inspiration",
    "hit_dice": "Hit Die",
    "supply_dice": "Supply Die",
    "supplies": "supplies",
    "doom": "doom",
    "hope": "Hope",
}
_PHRASES = {
    "supply_die": "Supply Dice are d{}",
    "temporary_hp_per_level": "temporary hit points, {} a level",
    "temporary_hp_per_proficiency": "temporary hit points, {} x proficiency",
    "mount": "a {} each",
    "pack_animal": "a {}",
    "hit_dice_percent": "at most {}% of Hit Dice",
    "misses_rest": "no Long Rest",
}


def gist(rules: JourneyRules, effect: Effect) -> str:
    parts = [f"{amount:+} {what}" for field, what in _AMOUNTS.items() if (amount := getattr(effect, field))]
    parts += [words.format(value) for field, words in _PHRASES.items() if (value := getattr(effect, field))]
    if effect.benefit:
        parts.append(
            rules.benefits[effect.benefit].says if effect.benefit in rules.benefits else effect.benefit
        )
    words = ", ".join(parts) or effect.says.rstrip(".") or "as the table says"
    return words + " (taker only)" * (effect.to == "taker")


def stakes(rules: JourneyRules, row: Preparation) -> str:
    """What a preparation may bring, for good and ill."""
    if row.assists:
        return "Another member's preparation has advantage."
    wide = rules.journey.wide_margin
    results = {
        "Success": row.success,
        f"By {wide}": row.great_success,
        "Failure": row.failure,
        f"Failure by {wide}": row.great_failure,
    }
    parts = [f"{when}: {gist(rules, effect)}." for when, effect in results.items() if effect]
    return " ".join(parts + [f"Kinds: {', '.join(row.kinds)}."] * bool(row.kinds))
