"""The journey tables as typed records. The TOML files in `tables` say what each field means."""

from collections.abc import Iterable
from functools import cached_property
from string import Formatter
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from travel.errors import RuleError, choose
from travel.rules.daily import Row, TravelRules

Ability: TypeAlias = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Role: TypeAlias = Literal["Leader", "Outrider", "Quartermaster", "Sentry"]
Tier: TypeAlias = Literal["all", "most", "few", "none"]
Rest: TypeAlias = Literal["short", "long"]
Ending: TypeAlias = Literal["arrived", "abandoned", "catastrophe"]
Test: TypeAlias = tuple[Ability, str]
"""An ability, and the skill or tool that goes with it, or `SAVE`."""

ROLES: tuple[Role, ...] = ("Leader", "Outrider", "Quartermaster", "Sentry")
SAVE = "save"
ELSEWHERE = "Elsewhere"

Tests: TypeAlias = Annotated[tuple[Test, ...], Meta(min_length=1)]
Dc: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
_Count: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
_Change: TypeAlias = Annotated[int, Meta(ge=-100, le=100)]
_Sides: TypeAlias = Annotated[int, Meta(ge=1, le=100)]
_Miles: TypeAlias = Annotated[int, Meta(ge=6, le=100_000)]
_Edge: TypeAlias = Annotated[int, Meta(ge=-1, le=1)]
_Lines: TypeAlias = Annotated[tuple[str, ...], Meta(min_length=1)]


class Effect(Row, frozen=True):
    """What a preparation, an encounter or an ending does."""

    says: Annotated[str, Meta(max_length=2000)] = ""
    to: Literal["party", "taker"] = "party"
    # To each member concerned.
    benefit: str | None = None
    exhaustion: _Change = 0
    stress: _Change = 0
    inspiration: _Edge = 0
    hit_dice: _Change = 0
    hit_dice_percent: _Count | None = None
    temporary_hp_per_level: _Count = 0
    temporary_hp_per_proficiency: _Count = 0
    misses_rest: bool = False
    mount: str | None = None
    each_one_of: "dict[str, Effect]" = {}
    # To the party, or its journey.
    difficulty: _Change = 0
    encounters: _Change = 0
    next_encounter: tuple[str, ...] = ()
    chooses_encounter: bool = False
    supply_dice: _Change = 0
    supply_die: _Sides | None = None
    supplies: _Change = 0
    doom: _Change = 0
    hope: _Change = 0
    bars_hope: bool = False
    pack_animal: str | None = None
    lent: bool = False
    """The animals that it gives bring their own fodder, and leave when the journey ends."""
    rest: Rest | None = None
    fight: str | None = None
    peril: Annotated[int, Meta(ge=1, le=10)] = 1
    """What the stress of that fight is multiplied by."""
    one_of: "dict[str, Effect]" = {}

    def parts(self) -> Iterable["Effect"]:
        """This effect, and every one that it offers."""
        yield self
        for option in (*self.one_of.values(), *self.each_one_of.values()):
            yield from option.parts()


class Numbers(Row, frozen=True):
    least_difficulty: Dc
    preparation_dc: Dc
    wide_margin: _Sides
    pool_die: _Sides
    short_rests: _Count
    short_rest_encounters: _Count
    ally_bonus: _Change
    arrival_die: _Sides
    base_difficulty: Dc
    season_difficulty: dict[str, _Change]
    terrain_difficulty: dict[str, _Change]
    bands: Annotated[tuple[_Miles, ...], Meta(min_length=1, max_length=100)]
    band_miles: _Miles
    least_encounters: _Count
    travel_test: dict[Tier, _Change]
    nearby_hexes: Annotated[int, Meta(ge=0, le=5)]
    worthwhile_percent: _Count
    decay: dict[str, Dc] = {}
    chooser_margin: _Count = 0
    ally_gear: tuple[str, ...] = ()


class RoleRules(Row, frozen=True):
    ability: str
    tests: Annotated[dict[str, Tests], Meta(min_length=1)]
    says: str = ""


class Benefit(Row, frozen=True):
    says: str
    on: Literal["tests", "saves", "both"] = "both"
    ability: Ability | None = None
    lasts: Literal["journey", "until failed", "next roll", "next encounter"] = "journey"
    edge: _Edge = 0
    bonus: _Change = 0
    die: _Change = 0
    instead: Test | None = None
    reroll: bool = False
    wards_exhaustion: bool = False
    aloud: str = ""


class Approach(Row, frozen=True):
    tests: Tests
    settled: bool = False
    theft: bool = False


class Preparation(Row, frozen=True):
    approaches: dict[str, Approach] = {}
    kinds: dict[str, Effect] = {}
    success: Effect | None = None
    great_success: Effect | None = None
    failure: Effect | None = None
    great_failure: Effect | None = None
    dc: Dc | None = None
    adds_decay: bool = False
    assists: bool = False
    recruits: bool = False
    repeatable: bool = False
    automatic: bool = True
    worth: _Change = 0
    deed: str = ""

    def effects(self) -> list[Effect | None]:
        return [self.success, self.great_success, self.failure, self.great_failure, *self.kinds.values()]


class Theft(Row, frozen=True):
    spotted: Effect
    caught: Effect
    caught_at_haven: Effect


class Results(Row, frozen=True, kw_only=True):
    """What follows from a roll that everyone makes."""

    all: Effect | None = None
    most: Effect | None = None
    few: Effect | None = None
    none: Effect | None = None
    passed: Effect | None = None
    failed: Effect | None = None

    def of(self, tier: Tier) -> Effect | None:
        """A tier that has no result of its own shares its neighbour's."""
        if tier == "all":
            return self.all or self.most
        if tier == "none":
            return self.none or self.few
        return self.most if tier == "most" else self.few

    def effects(self) -> list[Effect | None]:
        return [self.all, self.most, self.few, self.none, self.passed, self.failed]


class Lead(Row, frozen=True):
    role: Role
    tests: Tests
    passed_dc: _Change = 0
    failed_dc: _Change = 0
    great_edge: _Edge = 0
    failed_edge: _Edge = 0
    failed_ends: Effect | None = None


class Way(Results, frozen=True):
    tests: Tests
    swap: Role | None = None
    automatic: bool = True


class Encounter(Results, frozen=True):
    faces: tuple[_Sides, ...]
    ways: Annotated[dict[str, Way], Meta(min_length=1)]
    scenes: _Lines
    scenes_afloat: tuple[str, ...] = ()
    welcome: _Change = 0
    lead: Lead | None = None
    may_decline: bool = False
    gentle: bool = False
    ties: tuple[str, ...] = ()
    hostile_ties: tuple[str, ...] = ()
    cast: Literal["", "folk", "stranger", "raiders", "monster", "foes"] = ""
    threat: Annotated[int, Meta(ge=1, le=1000)] = 60


class EndingRules(Results, frozen=True):
    save: tuple[Test, ...] = ()
    quartermaster: tuple[Ability, ...] = ()
    everyone: Effect | None = None


class Arrival(Row, frozen=True):
    faces: tuple[_Sides, ...]
    says: str
    danger: bool = False
    rests: tuple[Rest, ...] = ()


class Opening(Row, frozen=True):
    says: str
    stress: _Change = 0
    stress_if_failed: _Change = 0


class Fights(Row, frozen=True):
    die: _Sides
    soak: _Count
    results: dict[str, _Count]


class Scenery(Row, frozen=True):
    ground: _Lines
    cover: _Lines
    landmark: _Lines
    beast: _Lines
    folk: _Lines
    find: _Lines
    wonder: _Lines


class JourneyRules(TravelRules, frozen=True):
    """The daily rules, with those of journeys added. A scene needs these for a party to go on one."""

    journey: Numbers
    roles: dict[Role, RoleRules]
    benefits: dict[str, Benefit]
    openings: dict[str, Opening]
    fights: Fights
    setbacks: dict[Tier, Effect]
    endings: dict[Ending, EndingRules]
    arrivals: dict[str, Arrival]
    preparations: dict[str, Preparation]
    theft: Theft
    encounters: dict[str, Encounter]
    skies: dict[str, _Lines]
    scenery: dict[str, Scenery]
    gentle_setbacks: dict[Tier, Effect] = {}
    campcraft: dict[str, Effect] = {}

    def __post_init__(self) -> None:
        if len(self.arrival_by_face) < self.journey.arrival_die:
            raise RuleError(f"arrivals must cover every face of the d{self.journey.arrival_die}.")
        for name, preparation in self.preparations.items():
            if not (preparation.approaches or preparation.assists or preparation.recruits):
                raise RuleError(f"The preparation {name!r} needs at least one approach.")
        _ = self.encounter_by_face  # Building it checks the faces.
        for name, encounter in self.encounters.items():
            _check_slots(name, encounter.scenes + encounter.scenes_afloat, Scenery.__struct_fields__)
            _check_slots(name, encounter.ties + encounter.hostile_ties, ("site",))
        for name, craft in self.campcraft.items():
            if any(part.rest for part in craft.parts()):
                raise RuleError(f"The campcraft {name!r} is done during a rest, so it cannot grant one.")
        for effect in self._effects():
            self.check(effect)

    @cached_property
    def encounter_by_face(self) -> tuple[str, ...]:
        return _by_face("encounters", {name: row.faces for name, row in self.encounters.items()})

    @cached_property
    def arrival_by_face(self) -> tuple[str, ...]:
        return _by_face("arrivals", {name: row.faces for name, row in self.arrivals.items()})

    def check(self, effect: Effect | None) -> None:
        """Refuse an effect that names something which is in no table."""
        for part in effect.parts() if effect else ():
            named: list[tuple[str | None, Iterable[str], str]] = [
                (part.benefit, self.benefits, "benefit"),
                (part.fight, self.openings, "opening of a fight"),
                (part.mount, [kind for kind, species in self.animals.items() if species.ridden], "mount"),
                (part.pack_animal, self.animals, "animal"),
                *((name, self.encounters, "encounter") for name in part.next_encounter),
            ]
            for name, table, what in named:
                if name is not None:
                    choose(name, table, what)

    def _effects(self) -> Iterable[Effect | None]:
        yield from (self.theft.spotted, self.theft.caught, self.theft.caught_at_haven)
        yield from (*self.setbacks.values(), *self.gentle_setbacks.values(), *self.campcraft.values())
        for preparation in self.preparations.values():
            yield from preparation.effects()
        for ending in self.endings.values():
            yield from (ending.everyone, *ending.effects())
        for encounter in self.encounters.values():
            yield from (encounter.lead.failed_ends if encounter.lead else None, *encounter.effects())
            for way in encounter.ways.values():
                yield from way.effects()


def _by_face(table: str, faces: dict[str, tuple[int, ...]]) -> tuple[str, ...]:
    """The row for each face of a table's die, from 1 up."""
    owners: dict[int, str] = {}
    for name, claimed in faces.items():
        for face in claimed:
            if owners.setdefault(face, name) != name:
                raise RuleError(f"In {table}, both {owners[face]!r} and {name!r} have the face {face}.")
    sides = max(owners, default=1)
    for face in range(1, sides + 1):
        if face not in owners:
            raise RuleError(f"In {table}, no row has the face {face}. Give it to one.")
    return tuple(owners[face] for face in range(1, sides + 1))


def _check_slots(encounter: str, lines: Iterable[str], slots: tuple[str, ...]) -> None:
    for line in lines:
        for _, slot, form, conversion in Formatter().parse(line):
            if slot is not None and (slot not in slots or form or conversion):
                allowed = ", ".join(f"{{{name}}}" for name in slots)
                raise RuleError(f"A line of {encounter!r} has the slot {{{slot}}}. It may use: {allowed}.")
