"""The typed form of the files in `tables/`."""

from functools import cache
from pathlib import Path
from typing import Literal

from worldgen.places.library import read_tables
from worldgen.places.schema import Row


class Kind(Row, frozen=True, kw_only=True):
    calling: Literal["leader", "priest", "trader"] | None = None
    reach: int
    strength: int
    mortal: bool = False
    """It ends with its leader."""
    creature: str
    agents: str
    chief: str = ""
    chief_looks: str = ""
    leaders: str = ""
    """Their names, if they are not those of the country."""
    names: tuple[str, ...]
    aim: str
    doing: tuple[str, ...]
    plunder: str = ""


class Native(Row, frozen=True, kw_only=True):
    kind: str
    leader: str
    creature: str
    agents: str


class Factions(Row, frozen=True, kw_only=True):
    ruin_kinds: tuple[str, ...]
    ruins: frozenset[str]
    natives: dict[str, Native]
    kinds: dict[str, Kind]


class MarkRow(Row, frozen=True, kw_only=True):
    label: str
    weeks: int = 0
    danger: int = 0
    prices: int = 100
    shuts: bool = False
    agents: bool = False
    most: int = 100
    """The percent of a district's settlements that may bear it at once."""
    sight: str
    means: str
    passes: str = ""


class Scheme(Row, frozen=True, kw_only=True):
    kinds: tuple[str, ...]
    target: Literal["village", "settlement", "way", "ruin", "border"]
    needs: tuple[str, ...] = ()
    own: bool = False
    unless: tuple[str, ...] = ()
    leaves: str = ""
    lifts: tuple[str, ...] = ()
    steps: int = 6
    weight: int = 3
    vars: dict[str, str] = {}
    goal: str
    signs: tuple[str, str]
    done: str
    rumour: str


class Feast(Row, frozen=True, kw_only=True):
    name: str
    sight: str


class Calendar(Row, frozen=True, kw_only=True):
    moons: tuple[str, ...]
    fair_days: int
    fair_prices: int
    fairs: tuple[str, ...]
    feasts: dict[str, Feast]


_TABLES = Path(__file__).parent / "tables"


@cache
def factions() -> Factions:
    return read_tables(_TABLES / "factions.toml", Factions)


def kinds() -> dict[str, Kind]:
    return factions().kinds


@cache
def marks() -> dict[str, MarkRow]:
    return read_tables(_TABLES / "marks.toml", dict[str, MarkRow])


@cache
def schemes() -> dict[str, Scheme]:
    return read_tables(_TABLES / "schemes.toml", dict[str, Scheme])


@cache
def calendar() -> Calendar:
    return read_tables(_TABLES / "calendar.toml", Calendar)
