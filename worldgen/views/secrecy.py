"""All that the players may be shown: of the map, of play, of questions and of refusals.

Whatever is not named here is secret, so a new column, field or error stays the GM's until it is added.
The columns of each table are named in its entry in `model.tables`.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct, convert
from msgspec.structs import replace

from exports.errors import ExportError
from travel.events import Event, Roll
from travel.sheets import ABILITIES, STATS, Character
from travel.text.english import Account, tell
from worldgen.base.errors import PlainRefusal
from worldgen.base.shown import Shown
from worldgen.grid.addresses import address_of
from worldgen.model.tables import TABLES
from worldgen.views.chronicle import Chronicle

if TYPE_CHECKING:
    import polars as pl

_Record = TypeVar("_Record", bound=Struct)

_SHEET = (
    *("name", *STATS, "backgrounds", "gear", "bulk", "tolerance", "level", *ABILITIES),
    *("skills", "tools", "saves", "hit_points", "hit_die", "role", "class_", "species", "extras"),
)
_CHRONICLE = (
    *("origin", "destination", "first_day", "outcome", "arrival", "days", "miles", "supplies_used"),
    *("roles", "tolls"),
)
_CHRONICLE_ENTRY = ("stage", "day", "address", "title", "who", "scene", "lines")
_OPEN_REFUSALS = (PlainRefusal, ExportError)
"""An export knows only the view that it was handed, which is then the players'."""
_WITHHELD = (
    "That was refused, and nothing has changed. The reason may be a secret: "
    "the GM can see it by giving the command without --player."
)


class Traveller(Struct, frozen=True):
    name: str
    stress: int
    exhaustion: int
    hit_points: int
    afflictions: tuple[str, ...]
    condition: str
    """"dead", "unconscious", "sick" or nothing."""


class OpenRoll(Struct, frozen=True):
    """The rolls that the characters are being asked for. All but `text` is of the first."""

    text: str
    who: str
    count: int
    sides: int


class Standing(Struct, Shown, frozen=True, kw_only=True):
    """The part of a status that the party knows."""

    world: str
    party: str
    plane: str
    day: int
    """The next day to be played, counted from 1."""
    date: str
    weather: str
    severity: str
    believed_address: str
    disoriented: bool
    biome: str
    place: str | None
    """A site in this hex that the party knows."""
    room: int | None
    """The number of that in which it stands, while it is inside that place."""
    purse: float | None
    """In gold pieces, if the party keeps one."""
    supplies: int
    water: int
    members: list[Traveller]
    roll_wanted: OpenRoll | None
    hours_left: int | None
    """Of a day that play has stopped in."""


class PlayerStatus(Standing, frozen=True, kw_only=True):
    """How things stand, as far as the party knows."""

    def __repr__(self) -> str:
        return f"<Status: {self.party}, day {self.day}, at {self.believed_address}>"


class DayReport(Struct, Shown, frozen=True):
    """One day of one party: the part to read aloud, and the part for the GM."""

    day: int
    date: str
    party: str
    aloud: list[str]
    gm: list[str]
    tally: list[str] = []
    """The miles, address, stress and stores, which the players know but which are not for reading aloud."""
    quiet: bool = False
    """The party stayed where it was, and nothing came of the day but the usual."""

    def __repr__(self) -> str:
        return f"<Day {self.day}: {self.party}, {self.date}>"


class PlayerOutcome(Struct, Shown, frozen=True):
    days: list[DayReport]
    status: PlayerStatus
    waiting: bool
    """Play has stopped on a question."""

    def __repr__(self) -> str:
        return f"<Outcome: now day {self.status.day}>"


def _only(record: _Record, fields: Iterable[str]) -> _Record:
    """The other fields go back to their defaults."""
    return type(record)(**{name: getattr(record, name) for name in fields})


def status(whole: Standing) -> PlayerStatus:
    return convert({name: getattr(whole, name) for name in Standing.__struct_fields__}, PlayerStatus)


def reports(days: list[DayReport]) -> list[DayReport]:
    """Only what was read aloud and tallied, and only the days that had any."""
    return [
        DayReport(day.day, day.date, day.party, day.aloud, [], day.tally, day.quiet)
        for day in days
        if day.aloud or day.tally
    ]


def sheet(character: Character) -> Character:
    return _only(character, _SHEET)


def chronicle(story: Chronicle) -> Chronicle:
    """`story` must have been told by `witness`."""
    return replace(
        _only(story, _CHRONICLE), entries=[_only(each, _CHRONICLE_ENTRY) for each in story.entries]
    )


def table(name: str, frame: pl.DataFrame) -> pl.DataFrame:
    return frame.select(column for column in TABLES[name].public if column in frame).rechunk()


def witness(event: Event) -> Account:
    """A party perceives an event only if it has words to read aloud, and where it believes that it is."""
    return Account(address_of(event.believed), tell(event, address_of).aloud)


def sees(roll: Roll) -> bool:
    return roll.public


def refusal(error: Exception, campaign: Path | None) -> str:
    """Why something was refused, if that is sure to be no secret."""
    if not isinstance(error, _OPEN_REFUSALS):
        return _WITHHELD
    words = str(error)
    for spelling in (str(campaign), campaign.name) if campaign and campaign.name else ():
        words = words.replace(f"{spelling}{os.sep}", "")
    return words


def path(file: Path, campaign: Path | None) -> Path:
    """Without the campaign's own folder, whose name may hold the seed."""
    inside = campaign and file.absolute().is_relative_to(campaign)
    return file.absolute().relative_to(campaign) if campaign and inside else file
