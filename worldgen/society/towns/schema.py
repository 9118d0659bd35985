"""The typed form of the files in `tables/`. `tables/README.md` says how to write them."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from worldgen.places.library import read_tables
from worldgen.places.schema import Row, State

Core: TypeAlias = Literal["leader", "innkeeper", "priest", "smith", "trader"]
ShopKind: TypeAlias = Literal[
    "inn", "temple", "smith", "store", "healer", "stables", "guide", "sage", "hiring", "harbour"
]
Seeks: TypeAlias = Literal["person", "thing", "foe", "neighbour"]
Gives: TypeAlias = Literal["service", "gear", "supplies", "animal", "hireling", "passage", "healing", "lore"]
Topic: TypeAlias = Literal["way", "foe", "prize", "back way", "key", "neighbour"]
Ranks: TypeAlias = tuple[Annotated[int, Meta(ge=1, le=3)], ...]


class Secret(Row, frozen=True, kw_only=True):
    secret: str
    hint: str


class Role(Row, frozen=True, kw_only=True):
    id: str
    titles: tuple[str, str, str]
    ranks: Ranks = (1, 2, 3)
    waterside: bool = False
    creature: str = "Commoner"
    building: Literal["hall", "market", "house", "workshop", "barracks"] = "house"
    place: str = ""
    wants: Annotated[tuple[str, ...], Meta(min_length=4)]
    secrets: Annotated[tuple[Secret, ...], Meta(min_length=2)]


class People(Row, frozen=True, kw_only=True):
    manners: tuple[str, ...]
    roles: tuple[Role, ...]


class Tale(Row, frozen=True, kw_only=True):
    says: str
    truth: str


class Trouble(Row, frozen=True, kw_only=True):
    id: str
    ranks: Ranks = (1, 2, 3)
    vars: dict[str, str] = {}
    line: str
    truth: str
    if_left: str
    parts: Annotated[dict[Core, str], Meta(min_length=2)]
    true_talk: str
    false_talk: Tale


class Troubles(Row, frozen=True, kw_only=True):
    troubles: tuple[Trouble, ...]


class TieRow(Row, frozen=True, kw_only=True):
    kind: Literal["kin", "debt", "love", "grudge"]
    vars: dict[str, str] = {}
    one: str
    back: str = ""


class Talk(Row, frozen=True, kw_only=True):
    ties: tuple[TieRow, ...]
    far_ties: tuple[TieRow, ...]
    knowledge: dict[Topic, tuple[str, ...]]
    sightings: tuple[str, ...]
    slanders: tuple[Tale, ...]


class WareRow(Row, frozen=True, kw_only=True):
    name: str
    cp: Annotated[int, Meta(ge=0)] = 0
    gives: Gives = "service"
    item: str = ""
    text: str = ""
    least_rank: Annotated[int, Meta(ge=1, le=3)] = 1
    percent: Annotated[int, Meta(ge=1, le=100)] = 100
    cheap_with: tuple[str, ...] = ()
    seasons: dict[Literal["Spring", "Summer", "Autumn", "Winter"], int] = {}


class ShopRow(Row, frozen=True, kw_only=True):
    kind: ShopKind
    keeper: str
    names: tuple[str, ...]
    sights: tuple[str, ...]
    wares: tuple[WareRow, ...]


class Shops(Row, frozen=True, kw_only=True):
    shops: tuple[ShopRow, ...]


class JobRow(Row, frozen=True, kw_only=True):
    id: str
    kind: str
    seeks: Seeks
    patrons: tuple[str, ...] = ()
    state: State | None = None
    sequel: bool = False
    next: str = ""
    pay: Annotated[int, Meta(ge=1, le=3)] = 2
    days: Annotated[int, Meta(ge=0, le=60)] = 0
    vars: dict[str, str] = {}
    title: str
    thing: str = ""
    creature: str = "Commoner"
    role: str = ""
    looks: str = ""
    doing: str = ""
    wants: str = ""
    offer: str
    notice: str
    talk: str
    there: str
    complication: str
    done: str
    failed: str


class Jobs(Row, frozen=True, kw_only=True):
    jobs: tuple[JobRow, ...]


_TABLES = Path(__file__).parent / "tables"


@cache
def people() -> People:
    return read_tables(_TABLES / "people.toml", People)


@cache
def roles() -> dict[str, Role]:
    return {role.id: role for role in people().roles}


@cache
def troubles() -> dict[str, Trouble]:
    return {row.id: row for row in read_tables(_TABLES / "troubles.toml", Troubles).troubles}


@cache
def talk() -> Talk:
    return read_tables(_TABLES / "talk.toml", Talk)


@cache
def shops() -> dict[ShopKind, ShopRow]:
    return {row.kind: row for row in read_tables(_TABLES / "shops.toml", Shops).shops}


@cache
def jobs() -> dict[str, JobRow]:
    files = sorted(_TABLES.glob("jobs-*.toml"))
    return {row.id: row for file in files for row in read_tables(file, Jobs).jobs}
