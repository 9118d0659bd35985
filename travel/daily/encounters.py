"""Encounters in daily travel: when one comes, who it is, how it opens, and how automatic play ends it."""

from collections.abc import Sequence

from msgspec.structs import replace

from travel import events as ev
from travel.daily.foes import band_of, drawn
from travel.daily.sight import is_blinded, lesson_of, settlement
from travel.hexes import Hex
from travel.party.checks import d20_bonus
from travel.state import DAY, HOUR, Day, Member
from travel.surroundings import Denizen
from travel.turn import Scene, Turn

CHECK, NIGHT_CHECK = "Encounter check", "Night check"
_PASSIVE = 10
_STUMBLING_FEET, _NEAREST_UNSEEN = 10, 30


def usual_chance(scene: Scene, place: Hex, night: bool) -> int:
    """The percent chance of an encounter in a whole day, or night, of fair weather in the open."""
    ground = scene.land.ground(place)
    assert ground
    danger = scene.rules.dangers[ground.danger]
    if night or not danger.by_day:
        return danger.by_night * night
    return danger.by_day + scene.rules.meetings.road * bool(scene.land.roads(place))


def _chance(turn: Turn, today: Day, night: bool) -> int:
    if settlement(turn):
        return 0
    weather = turn.rules.severities[today.weather.severity].encounters
    return usual_chance(turn.scene, turn.party.position, night) * weather // 100


def try_luck(turn: Turn, today: Day) -> None:
    """One roll serves for the whole day: each hex uses it up at its own rate, until none is left."""
    if turn.hooks.checks_for_encounters():
        today.luck = (101 - turn.secretly(CHECK, 100)) * DAY - DAY // 2


def time_to_next(turn: Turn, today: Day) -> int:
    """How long the party could stay in this hex undisturbed: at most the rest of the day."""
    chance = _chance(turn, today, False) if today.luck else 0
    return min(today.time, -(-today.luck // chance)) if chance else today.time


def spend_time(turn: Turn, today: Day, time: int) -> bool:
    """Gives whether an encounter is now due."""
    today.time -= time
    if not today.luck:
        return False
    today.luck = max(0, today.luck - time * _chance(turn, today, False))
    return not today.luck and turn.hooks.checks_for_encounters()


def by_day(turn: Turn, today: Day) -> None:
    if table := turn.scene.wildlife.table(turn.party.position, today.weather.season, False):
        meet(turn, drawn(turn, table), night=False)
        turn.pause("encounter")


def by_night(turn: Turn, today: Day) -> None:
    chance = _chance(turn, today, True) if turn.hooks.checks_for_encounters() else 0
    due = chance and turn.secretly(NIGHT_CHECK, 100) > 100 - chance
    if table := due and turn.scene.wildlife.table(turn.party.position, today.weather.season, True):
        meet(turn, drawn(turn, table), night=True)
        turn.alert("encounter")


def meet(turn: Turn, denizen: Denizen, night: bool, may_be_a_sign: bool = True) -> None:
    numbers = turn.rules.meetings
    at_home = denizen.lair and denizen.lair_at == turn.party.position
    great = denizen.creature.cr > 2 * turn.rules.dangers[turn.ground.danger].cr and not at_home
    signs = numbers.signs_of_the_great if great else numbers.signs * (not night)
    band = band_of(turn, denizen)
    if may_be_a_sign and denizen.creature.sign and turn.secretly("Sign", 100) > 100 - signs:
        show_sign(turn, band, night)
    else:
        confront(turn, band, night)


def show_sign(turn: Turn, band: ev.Band, night: bool) -> None:
    keenest = _keenest_first(turn)
    _record(turn, ev.Meeting(band, -1 if night else _hour(turn), who=keenest[0].name if keenest else ""))


def confront(turn: Turn, band: ev.Band, night: bool, ambush: bool = False) -> None:
    rules, numbers = turn.rules, turn.rules.meetings
    hour = -turn.secretly("Watch", numbers.watches) if night else _hour(turn)
    lookout, scouted = _lookout(turn, hour)
    murky = night or is_blinded(turn)
    edge = numbers.scouted * scouted
    sees = lookout is not None and (
        turn.secretly("Stealth", 20) + numbers.stealth + numbers.scouted * ambush
        <= _PASSIVE + _perception(turn, lookout) + edge - numbers.murk * murky
    )
    seen = ambush or turn.secretly("Alertness", 20) >= numbers.alertness + edge
    first: ev.First = ("both" if seen else "party") if sees else ("they" if seen else "neither")
    feet = rules.landscapes[turn.ground.landscape].feet if sees else _STUMBLING_FEET // 2
    feet = max(
        _NEAREST_UNSEEN if first == "party" else _STUMBLING_FEET,
        turn.secretly("Distance", 6, 2) * feet // (1 + murky) // 10 * 10,
    )
    reaction = _reaction(turn, band, ambush)
    if night or ambush or first == "they":
        band = replace(band, doing=rules.reactions[reaction].doing)
    who = lookout.name if lookout else ""
    meeting = ev.Meeting(band, hour, feet, first, reaction, rules.reactions[reaction].says, murky, who=who)
    _record(turn, meeting)
    if turn.settles:
        _settle(turn, meeting)


def _hour(turn: Turn) -> int:
    today = turn.today or turn.party.today
    return (DAY - today.time) // HOUR if today else turn.secretly("Hour", DAY // HOUR) - 1


def _record(turn: Turn, meeting: ev.Meeting) -> None:
    turn.emit(meeting)
    remember(turn, meeting.band)


def remember(turn: Turn, band: ev.Band) -> None:
    """Those from a lair are a clue to it."""
    denizen = band.denizen
    turn.party.met = denizen.creature.name
    if denizen.lair and not band.lair_known:
        lesson_of(turn).clues.append(denizen.lair.site_id)


def _perception(turn: Turn, member: Member) -> int:
    return d20_bonus(turn.rules, member, "wisdom", "Perception")


def _keenest_first(turn: Turn) -> Sequence[Member]:
    awake = [member for member in turn.party.living if not member.unconscious]
    return sorted(awake, key=lambda member: -_perception(turn, member))


def _lookout(turn: Turn, hour: int) -> tuple[Member | None, bool]:
    """Whoever may see them first, and whether that is a scout who is out ahead."""
    keenest, today = _keenest_first(turn), turn.today or turn.party.today
    if hour < 0:
        return (keenest[-hour - 1] if -hour <= len(keenest) else None), False
    scout = today.ledger.scout if today and today.ledger else ""
    scouts = [member for member in keenest if member.name == scout]
    return next(iter(scouts or keenest), None), bool(scouts)


def _reaction(turn: Turn, band: ev.Band, ambush: bool) -> str:
    rules = turn.rules
    if ambush and (violent := [name for name, row in rules.reactions.items() if row.fights]):
        return violent[0]
    roll = turn.secretly("Reaction", 6, 2)
    steps = sorted((least, name) for name, least in rules.tempers[band.denizen.creature.temper].items())
    return next((name for least, name in reversed(steps) if least <= roll), steps[0][1])


def _settle(turn: Turn, meeting: ev.Meeting) -> None:
    reaction, threat = turn.rules.reactions[meeting.reaction], turn.rules.threats[meeting.band.threat]
    if reaction.fights and meeting.first != "party":
        surprised = bool(threat.stress) and meeting.first == "they"
        end(turn, "fled" if threat.flee else "fought", threat.stress + surprised)
    else:
        end(turn, "talked" if reaction.talks else "avoided")


def end(turn: Turn, went: ev.Went, stress: int = 0, note: str = "") -> None:
    turn.emit(ev.MeetingEnded(turn.party.met, went, note))
    for member in turn.party.living:
        turn.stress(member, stress, "encounter")
