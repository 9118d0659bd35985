"""The typed form of the tables in `tables/`. The bounds keep any house rule playable."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial, wraps
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, cast

from msgspec import Meta, Struct

Count: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
Positive: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]
Change: TypeAlias = Annotated[int, Meta(ge=-1000, le=1000)]
Few: TypeAlias = Annotated[int, Meta(ge=0, le=10)]
Percent: TypeAlias = Annotated[int, Meta(ge=0, le=100)]
Die: TypeAlias = Literal[4, 6, 8, 10, 12, 20]
StatName: TypeAlias = Literal[
    "agility", "brawn", "cunning", "serious", "whimsical", "bold", "subtle", "idealistic", "pragmatic"
]
DICE: tuple[Die, ...] = (4, 6, 8, 10, 12, 20)
EXPERT_TOTALS = range(17, 21)
"""The rows of a gathering table among which an expert's die picks."""
CLEAR, FOUL, MILD_STORM, SEVERE_STORM = SEVERITIES = ("Clear", "Foul", "Mild Storm", "Severe Storm")


class Row(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Settings(Row, frozen=True):
    pace: Literal["miles", "hexes"]
    hunting: Literal["dice", "table"]
    doom: Literal["daily", "literal"]
    complication_price: Positive
    rumours_a_night: Count
    scout_finds: Percent
    blinding_weathers: tuple[str, ...]
    barren_seasons: tuple[str, ...]
    idle_days: Positive
    townsfolk_know: Annotated[int, Meta(ge=0, le=30)]
    longest_run: Positive


class Landscape(Row, frozen=True):
    miles: Positive
    stress: Count
    ruggedness: Die
    fertility: Die
    sight: Few = 1
    dry: bool = False
    feet: Positive = 20


class March(Row, frozen=True):
    miles: Count
    stress: Count


class MilesPace(Row, frozen=True):
    road: Count
    marches: tuple[March, March]


class HexesPace(Row, frozen=True):
    walking: Positive
    road: Count
    mounted: Count
    march: Count
    march_dc: Count
    least_miles: Positive


class Paces(Row, frozen=True):
    miles: MilesPace
    hexes: HexesPace
    road_relief: Count
    riding_relief: Count


class Severity(Row, frozen=True):
    miles: Change = 0
    stress: Count = 0
    banes: Few = 0
    exposure: tuple[Count, Count, Count] = (0, 0, 0)
    stress_afloat: Count = 0
    encounters: Percent = 100


class Danger(Row, frozen=True):
    daily: Count
    literal: Count
    by_day: Percent
    by_night: Percent
    cr: Annotated[float, Meta(ge=0, le=30)]


class Shunned(Row, frozen=True):
    doom: Count
    stress: Count
    trackless: Count


class Effect(Row, frozen=True):
    """What an activity brings or costs."""

    miles: Change = 0
    doom: Change = 0
    stress: Change = 0
    companion_stress: Change = 0
    meals_saved: bool = False
    companions: Count = 0
    supplies_a_die: Count = 0
    water: bool = False
    finds_sites: bool = False
    finds_valuables: bool = False


class Activity(Row, frozen=True):
    stat: StatName
    against: Literal["ruggedness", "fertility"] | Die = "ruggedness"
    gain: Effect = Effect()
    cost: Effect = Effect()
    position: Literal["front", "behind the front", "flanks", "middle", "rear"] = "middle"
    navigates: bool = False
    once_a_day: bool = False
    ranged: bool = False
    two_handed: bool = False
    on_foot: bool = False
    inspires: bool = False
    in_camp: bool = False
    afloat: bool = True
    chosen: bool = False
    gain_texts: tuple[str, ...] = ()
    cost_texts: tuple[str, ...] = ()


class Texts(Row, frozen=True):
    gain: tuple[str, ...] = ()
    cost: tuple[str, ...] = ()


class Valuable(Row, frozen=True):
    gp: Positive
    landscapes: tuple[str, ...]


class Find(Row, frozen=True):
    lowest: Annotated[int, Meta(ge=1, le=20)]
    party_days: Count = 0
    supplies_die: Count = 0
    water: bool = False
    sickness: Percent = 0


class Gathering(Row, frozen=True):
    expert: str
    finds: dict[str, Find]
    miles: Change = 0
    yields: dict[Literal["d4", "d6", "d8", "d10", "d12", "d20"], Percent] = {}

    def found_on(self, total: int) -> str:
        reached = [(row.lowest, name) for name, row in self.finds.items() if row.lowest <= max(1, total)]
        return max(reached)[1] if reached else ""

    def share(self, fertility: int) -> int:
        """The percent of a find's food that land with this die gives."""
        return {int(die[1:]): percent for die, percent in self.yields.items()}.get(fertility, 100)


class Sickness(Row, frozen=True):
    days_die: Positive
    constitution: Count
    hit_points: Count


class Background(Row, frozen=True):
    helps: tuple[str, ...] = ()


class Gear(Row, frozen=True):
    bulk: Count = 0
    helps: dict[str, Change] = {}
    ranged: bool = False
    shelters: Count = 0
    weatherproof: bool = False


class Proficiencies(Row, frozen=True):
    skills: tuple[str, ...]
    tools: tuple[str, ...]
    counts_as: dict[str, str] = {}

    def among(self, wanted: str, *lists: tuple[str, ...]) -> bool:
        """Whether a skill or a tool is on one of a character's lists, under any of its names."""
        held = {self.counts_as.get(name, name) for names in lists for name in names}
        return self.counts_as.get(wanted, wanted) in held

    @property
    def every_tool(self) -> tuple[str, ...]:
        return self._with_other_names(self.tools)

    @property
    def every_skill(self) -> tuple[str, ...]:
        return self._with_other_names(self.skills)

    def _with_other_names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return (*names, *(other for other, name in self.counts_as.items() if name in names))


class CharacterClass(Row, frozen=True):
    hit_die: Literal[4, 6, 8, 10, 12]
    saves: tuple[str, ...] = ()


class NoEffect(Row, frozen=True):
    """Names that are known, so that a slip in one is caught and none is taken for a slip."""

    species: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()


class Rolls(Row, frozen=True):
    dice: Annotated[int, Meta(ge=1, le=10)]
    background: Count
    gamble: Count


class Stress(Row, frozen=True):
    afflicted: Annotated[tuple[Positive, ...], Meta(max_length=10)]
    dying: Positive
    dead: Positive
    dying_die: Positive
    stabilising: Annotated[tuple[Die, ...], Meta(min_length=1)]
    default_affliction: str
    sleep: Count
    lodging: tuple[Count, Count, Count]
    hunger: Count
    thirst: Count
    grief: Count
    burden_an_hour: Count

    def __post_init__(self) -> None:
        if self.dying > self.dead:
            raise ValueError("stress.dying must not be more than stress.dead.")


class Affliction(Row, frozen=True):
    target: Change = 0
    banes: tuple[str, ...] = ()
    capacity: Change = 0
    miles: Change = 0
    doom: Count = 0
    unconscious_at: Count = 0


class Load(Row, frozen=True):
    base: Count
    per_brawn: Count
    least: Count


class Species(Row, frozen=True):
    carries: Count
    eats: Count
    ridden: bool = True


class Carriage(Row, frozen=True):
    multiplies: Positive
    seats: Count
    road: Change
    off_road: Change


class Ship(Row, frozen=True):
    miles: Positive
    stress: Count
    wind: tuple[Change, Change, Change, Change]
    carries: Annotated[int, Meta(ge=0, le=1_000_000)]


class Complication(Row, frozen=True):
    text: str = ""
    weight: Count = 1
    price: Positive | None = None
    landscapes: tuple[str, ...] = ()
    threat: Count = 0
    omen: bool = False
    supplies_die: Count = 0
    water_die: Count = 0
    stress_die: Count = 0
    lame_die: Count = 0
    miles: Count = 0
    sickness: bool = False
    storm: bool = False
    astray: bool = False
    afloat: bool = False


class Chooser(Row, frozen=True):
    mile: Count
    doom: Count
    stress: Count
    supply: Count
    scarce_supply: Count
    scarce_water: Count
    discovery: Count
    scarce_days: Count
    inn_at: Positive
    leave_inn_at: Count
    camp_at: Positive
    storm_patience: Count
    gather_at: Count
    gather_on: Die
    gather_days: Count
    whole_day_boons: Few
    turn_back_at: Positive
    unbearable: Positive


class Provisioning(Row, frozen=True):
    trackless: Count
    caution: Count
    spare_days: Count


class Meetings(Row, frozen=True):
    road: Percent
    signs: Percent
    signs_of_the_great: Percent
    stealth: Change
    alertness: Count
    scouted: Count
    murk: Count
    watches: Annotated[int, Meta(ge=1, le=10)]
    seasoned_level: Positive


class Prices(Row, frozen=True):
    supply: Positive
    passage: Positive
    by_size: tuple[Positive, Positive, Positive]
    by_season: dict[str, Positive]

    def of_a_supply(self, rank: int, season: str, percent: int = 100) -> int:
        usual = self.supply * self.by_size[rank - 1] * self.by_season.get(season, 100)
        return max(1, usual * percent // 1_000_000)


class Exploring(Row, frozen=True):
    minutes: Positive
    check_every: Positive
    wandering: Annotated[int, Meta(ge=0, le=6)]


class Light(Row, frozen=True):
    turns: Count = 0
    says: str = ""


class Threat(Row, frozen=True):
    least: Count
    stress: Count = 0
    flee: bool = False


class Reaction(Row, frozen=True):
    says: str
    doing: str = ""
    fights: bool = False
    talks: bool = False


class TravelRules(Struct, frozen=True, dict=True):
    travel: Settings
    landscapes: dict[str, Landscape]
    paces: Paces
    severities: dict[str, Severity]
    dangers: dict[str, Danger]
    shunned: Shunned
    rolls: Rolls
    activities: dict[str, Activity]
    gathering: dict[str, Gathering]
    sickness: Sickness
    backgrounds: dict[str, Background]
    gear: dict[str, Gear]
    proficiencies: Proficiencies
    classes: dict[str, CharacterClass]
    no_effect: NoEffect
    stress: Stress
    afflictions: dict[str, Affliction]
    load: Load
    animals: dict[str, Species]
    vehicles: dict[str, Carriage]
    ships: Annotated[dict[str, Ship], Meta(min_length=1)]
    complications: dict[str, Complication]
    chooser: Chooser
    provisioning: Provisioning
    activity_texts: dict[str, Texts]
    valuables: dict[str, Valuable]
    meetings: Meetings
    exploring: Exploring
    prices: Prices
    lights: Annotated[dict[str, Light], Meta(min_length=1)]
    threats: Annotated[dict[str, Threat], Meta(min_length=1)]
    reactions: dict[str, Reaction]
    tempers: dict[str, Annotated[dict[str, Annotated[int, Meta(ge=2, le=13)]], Meta(min_length=1)]]

    def table_for(self, activity: str) -> Gathering | None:
        """The d20 table that takes the place of an activity's dice, if one does."""
        return self.gathering.get(activity) if self.travel.hunting == "table" else None

    @cached_property
    def memo(self) -> dict[Any, Any]:
        """What has been worked out from these tables, kept for as long as they are."""
        return {}


_Function = TypeVar("_Function", bound=Callable[..., Any])
_MOST_REMEMBERED = 4096


def memoised(function: _Function) -> _Function:
    """Remember the results of a pure function of the rules and of hashable, positional arguments."""

    @wraps(function)
    def remembering(rules: TravelRules, *arguments: Any) -> Any:
        memo = rules.memo
        if function not in memo:
            memo[function] = lru_cache(_MOST_REMEMBERED)(partial(function, rules))
        return memo[function](*arguments)

    return cast(_Function, remembering)
