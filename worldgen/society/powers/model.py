"""A district and its weeks, as the save keeps them. In their texts, `<@ID>` is a present name."""

from typing import Literal, TypeAlias

from msgspec import Struct

from travel.hexes import Hex

WEEK = 7
GIVEN_UP = "given up"
"""A kind of news that nobody passes on."""
Sort: TypeAlias = Literal["settlement", "ruin", "lair", "way"]
Pace: TypeAlias = Literal["still", "slow", "steady", "brisk"]


def guarded(text: str) -> str:
    """The GM's own words, which must not be read as slots. No user's text can hold the stand-in."""
    return text.replace("<", "\x01")


def plain(text: str) -> str:
    return text.replace("\x01", "<")


def week_of(day: int) -> int:
    """The first is 0, and has no turn."""
    return (day - 1) // WEEK


def first_day(week: int) -> int:
    return week * WEEK + 1


class Locale(Struct, frozen=True, array_like=True):
    """A settlement, a wild site that a faction could hold, or the road between two settlements."""

    locale_id: str
    sort: Sort
    place: Hex
    rank: int = 0
    realm: str = ""
    """The id of its capital."""
    ends: tuple[str, ...] = ()
    hexes: tuple[Hex, ...] = ()

    @property
    def mention(self) -> str:
        return "the road from <@{}> to <@{}>".format(*self.ends) if self.ends else f"<@{self.locale_id}>"


class Faction(Struct, frozen=True, array_like=True, kw_only=True):
    faction_id: str
    name: str
    kind: str
    site_id: str
    leader: str
    person_id: str = ""
    """The leader's, in a settlement."""
    creature: str
    agents: str
    native: bool = False
    """Its leader is of the site's own story, and in the room that the story says."""
    strength: int
    rival: str = ""
    scheme: str = ""
    """Empty while it rests, or has a goal of the GM's."""
    target: str = ""
    goal: str = ""
    began: int = 0
    progress: int = 0
    steps: int = 0
    resting: int = 0
    notorious: int = 0
    """The day from which there is a price on its leader."""
    attitudes: dict[str, int] = {}
    ended: int = 0


class Mark(Struct, frozen=True, array_like=True):
    """What a faction has done to a locale."""

    kind: str
    locale_id: str
    faction_id: str
    since: int
    until: int | None = None
    heir: str = ""

    @property
    def is_plain(self) -> bool:
        """Whether it shows. A camp that was there from the start is part of its site's own description."""
        return self.kind != "succession" and self.since > 1

    def holds_on(self, day: int) -> bool:
        return self.since <= day and (self.until is None or day < self.until)


class Item(Struct, frozen=True, array_like=True):
    """A piece of news."""

    day: int
    number: int
    """Among those of its week."""
    kind: str
    faction_id: str
    locale_id: str
    text: str
    cause: str
    rumour: str = ""
    """How it is told far away, or long after. News without one is not."""
    lifted: tuple[Mark, ...] = ()

    @property
    def news_id(self) -> str:
        return f"{self.day}.{self.number}"


class Week(Struct, frozen=True, array_like=True):
    """A district after a week's turn and the deeds since. Marks that ended in the week are still there."""

    number: int
    factions: tuple[Faction, ...]
    marks: tuple[Mark, ...]
    news: tuple[Item, ...] = ()
    gone: tuple[str, ...] = ()
    """The sites that the GM has removed."""
    names_used: int = 0
    tried: dict[str, int] = {}
    """The day on which each scheme was last taken up."""


class Roster(Struct, frozen=True):
    """All of a district that never changes."""

    locales: dict[str, Locale]
    names: dict[str, str]
    spare_names: tuple[str, ...]
    first: Week


class Terms(Struct, frozen=True):
    paces: tuple[tuple[int, Pace], ...] = ()
    """Each holds after its day."""
    gone: tuple[str, ...] = ()
    """The sites that were removed before the campaign had factions."""

    def pace_on(self, day: int) -> Pace:
        return next((pace for since, pace in reversed(self.paces) if since < day), "steady")

    def lived(self, day: int) -> int:
        """The same day, counting none on which the world stood still."""
        ends = [since for since, _ in self.paces[1:]] + [day]
        spells = zip(self.paces, ends, strict=False)
        return day - sum(max(0, min(end, day) - since) for (since, pace), end in spells if pace == "still")

    def after(self, day: int, days: int) -> int | None:
        """The day by which the world will have moved for so many more. None if it stands still first."""
        due = day + days
        while short := self.lived(day) + days - self.lived(due):
            if due > self.paces[-1][0] and self.paces[-1][1] == "still":
                return None
            due += short
        return due
