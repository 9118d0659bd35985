"""Reads from a settlement's prose what its plan must show."""

import re
from dataclasses import dataclass

from worldgen.places.draws import Draws
from worldgen.places.streets.setting import Setting

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_COUNTED = re.compile(rf"\b({'|'.join(_NUMBERS)}) (street|gate|bridge|island|boat|jett)")

# In each table the first match wins.
_WALLS = {
    "": r"unwalled|no walls?\b|without (a )?walls?",
    "palisade": r"palisade|stockade|(wooden|timber) wall",
    "hedge": r"thorn fence|behind a hedge",
    "ditch": r"behind a ditch",
    "stone": r"walls? of|of walls|a wall older|sea walls|\bgates?\b|shell of|rampart|stone wall|walled town",
}
_ROOFS = {
    "thatch": r"thatch|\bcob\b|\blog\b|shingled|timbered",
    "slate": r"slate|stone houses|tower houses|black spires",
    "turf": r"turf|moss",
    "clay": r"mud-brick|domed white|flat-roofed|wind towers|cliff|ladders",
    "tile": r"tile|red clay|washed",
}
_CENTREPIECES = {
    "great tree": r"enormous tree",
    "colossus": r"headless colossus",
    "covered market": r"covered market",
    "gallows": r"gallows",
    "fountain": r"fountain",
    "tower": r"a clock",
    "shrine": r"shrine|carved pole",
    "smithy": r"round a smithy",
    "well": r"\ba well\b",
}
_CROSSINGS = {"ford": r"\bford\b", "ferry": r"ferry", "plank": r"plank bridge", "bridge": r"\ba bridge"}
_TRAITS = {
    "central keep": r"round a (citadel|walled)",
    "keep": r"citadel|palace\b(?<!old palace)|castle|\ba keep\b|fortress|arsenal",
    "tower": r"belfry|toll tower|a tower|spires|watchtower",
    "dome": r"domes|roofed in copper",
    "moat": r"\bmoat",
    "mill": r"\bmill\b|\bmills\b",
    "weir": r"\bweir\b|eel trap",
    "windmills": r"windmill",
    "lighthouse": r"lighthouse",
    "sea walls": r"sea walls",
    "chain": r"by a chain",
    "mole": r"\bmole\b",
    "wreck": r"wrecked|drowned chapel",
    "shipping": r"masts|sails|barges|coracles|harbour",
    "piles": r"on over it",
    "aqueduct": r"aqueduct",
    "rings": r"ring within ring",
    "suburbs": r"suburbs|spilled out",
    "great square": r"hold an army",
    "gardens": r"gardens",
    "scattered": r"far apart",
    "ring": r"make a ring",
    "huddled": r"huddle|cluster|shelter behind",
    "green": r"\ba green\b",
    "scarecrows": r"scarecrows",
    "set back": r"stand back from",
    "strand": r"beach|\bcove\b|reflections|straggle down",
    "manor": r"manor|tithe barn",
}
_OF_TRADE = ("mill", "windmills")
_WALLED = {1: 0, 2: 35, 3: 100}
"""By rank, the percentage with walls that the prose does not mention."""


@dataclass(frozen=True)
class Character:
    wall: str
    roofs: str
    centrepiece: str
    crossing: str
    traits: frozenset[str]
    counts: dict[str, int]
    """Of streets, gates, bridges and so on, where the prose counts them."""


def _first(table: dict[str, str], prose: str, otherwise: str) -> str:
    return next((name for name, pattern in table.items() if re.search(pattern, prose)), otherwise)


def character_of(setting: Setting, draws: Draws) -> Character:
    prose, village = setting.prose.lower(), setting.rank == 1
    traits = {name for name, pattern in _TRAITS.items() if re.search(pattern, prose)}
    traits |= {name for name in _OF_TRADE if re.search(_TRAITS[name], setting.trade.lower())}
    if setting.capital:
        traits.add("keep")
    counts = {thing: _NUMBERS.index(number) + 1 for number, thing in _COUNTED.findall(prose)}
    crossing = _first(_CROSSINGS, prose, "")
    if crossing:
        counts.setdefault("bridge", 1)
    if village:
        counts.pop("island", 0)
    usual_wall = "palisade" if setting.rank == 2 and setting.ground in ("forest", "swamp") else "stone"
    return Character(
        _first(_WALLS, prose, usual_wall if draws.chance(_WALLED[setting.rank]) else ""),
        _first(_ROOFS, prose, "thatch" if village else "tile"),
        _first(_CENTREPIECES, prose, "well" if village else "fountain"),
        crossing or "bridge",
        frozenset(traits),
        counts,
    )
