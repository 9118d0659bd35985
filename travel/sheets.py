"""What a party file holds. Play never changes these records, but the GM may replace a character's."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct, field

from travel.limits import MOST_GOLD, MOST_IN_PARTY, MOST_NAME_LENGTH, MOST_ON_A_LIST, MOST_SUPPLIES
from travel.options import also_under

ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
PAIR_SUM = 6
PAIRS = {"serious": "whimsical", "bold": "subtle", "idealistic": "pragmatic"}
OPPOSITES = PAIRS | {second: first for first, second in PAIRS.items()}
_DERIVED_FROM = {"agility": "dexterity", "brawn": "strength", "cunning": "wisdom"}
_DERIVES = {ability: stat for stat, ability in _DERIVED_FROM.items()}
STATS = (*_DERIVED_FROM, *OPPOSITES)

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MOST_NAME_LENGTH)]
Names: TypeAlias = Annotated[tuple[Name, ...], Meta(max_length=MOST_ON_A_LIST)]
Stat: TypeAlias = Annotated[int, Meta(ge=1, le=5)]
Score: TypeAlias = Annotated[int, Meta(ge=1, le=30)]
Amount: TypeAlias = Annotated[int, Meta(ge=0, le=MOST_SUPPLIES)]
Level: TypeAlias = Annotated[int, Meta(ge=1, le=20)]
Bulk: TypeAlias = Annotated[int, Meta(ge=0, le=1000)]
HitPoints: TypeAlias = Annotated[int, Meta(ge=1, le=1000)]
HitDie: TypeAlias = Annotated[int, Meta(ge=4, le=12, multiple_of=2)]
Label: TypeAlias = Annotated[str, Meta(max_length=MOST_NAME_LENGTH)]

_USUAL_HIT_DIE = 8
_KEYS_WITH_NO_EFFECT = (
    *("player", "subclass", "subrace", "alignment", "AC", "armor class", "armour class", "initiative"),
    *("speed", "size", "XP", "gold", "languages", "feats", "features", "spells", "cantrips"),
)


class Sheet(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    name: Name


class Character(Sheet, frozen=True):
    """One traveller, with a roll-under block and a d20 block. One left out is derived from the other."""

    agility: Stat | None = None
    brawn: Stat | None = None
    cunning: Stat | None = None
    serious: Stat | None = None
    whimsical: Stat | None = None
    bold: Stat | None = None
    subtle: Stat | None = None
    idealistic: Stat | None = None
    pragmatic: Stat | None = None
    backgrounds: Annotated[Names, also_under("background")] = ()
    gear: Annotated[Names, also_under("equipment", "weapons", "armor", "armour")] = ()
    bulk: Bulk = 0
    """Whatever is carried besides `gear`."""
    tolerance: Annotated[int, Meta(ge=-9, le=100)] = 0
    """Shifts every stress threshold."""
    level: Level = 1
    strength: Annotated[Score | None, also_under("str")] = None
    dexterity: Annotated[Score | None, also_under("dex")] = None
    constitution: Annotated[Score | None, also_under("con")] = None
    intelligence: Annotated[Score | None, also_under("int")] = None
    wisdom: Annotated[Score | None, also_under("wis")] = None
    charisma: Annotated[Score | None, also_under("cha")] = None
    skills: Names = ()
    tools: Names = ()
    saves: Annotated[Names, also_under("saving throws")] = ()
    hit_points: Annotated[HitPoints | None, also_under("hp")] = None
    hit_die: HitDie | None = None
    role: str = ""
    """The journey role that this character prefers."""
    notes: Annotated[str, Meta(max_length=2000)] = ""
    """The GM's own."""
    class_: Label = field(default="", name="class")
    species: Annotated[Label, also_under("race")] = ""
    extras: Annotated[Names, also_under(*_KEYS_WITH_NO_EFFECT, labelled=True)] = ()
    """Notes of whatever on the sheet has no effect on travel. They are no secret."""

    def stat(self, name: str) -> int:
        """One of `STATS`, from 1 to 5."""
        given: int | None = getattr(self, name)
        if given:
            return given
        if name in OPPOSITES:
            return PAIR_SUM - (getattr(self, OPPOSITES[name]) or PAIR_SUM // 2)
        return min(5, max(1, 2 + self.modifier(_DERIVED_FROM[name])))

    def score(self, ability: str) -> int:
        """One of `ABILITIES`, on the scale where 10 is ordinary."""
        given: int | None = getattr(self, ability)
        if given:
            return given
        stat: int | None = getattr(self, _DERIVES[ability]) if ability in _DERIVES else None
        return 6 + 2 * stat if stat else 10

    def modifier(self, ability: str) -> int:
        return self.score(ability) // 2 - 5

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    @property
    def hit_die_sides(self) -> int:
        return self.hit_die or _USUAL_HIT_DIE

    @property
    def max_hit_points(self) -> int:
        by_dice = self.hit_die_sides + (self.level - 1) * (self.hit_die_sides // 2 + 1)
        return self.hit_points or max(1, by_dice + self.level * self.modifier("constitution"))


class Animal(Sheet, frozen=True):
    kind: Name = "Mule"
    rider: str = ""


class Vehicle(Sheet, frozen=True):
    drawn_by: Name
    kind: Name = "Wagon"


class PartySheet(Sheet, frozen=True):
    """A whole party file."""

    characters: Annotated[tuple[Character, ...], Meta(min_length=1, max_length=MOST_IN_PARTY)]
    supplies: Amount = 0
    water: Amount = 0
    """What the skins hold, in days for one person. They start full."""
    hope: Annotated[int, Meta(ge=0, le=100)] = 0
    haven: Label = ""
    animals: Annotated[tuple[Animal, ...], Meta(max_length=MOST_IN_PARTY)] = ()
    vehicles: Annotated[tuple[Vehicle, ...], Meta(max_length=MOST_IN_PARTY)] = ()
    purse: Annotated[float, Meta(ge=0, le=MOST_GOLD)] | None = None
    """In gold pieces."""
