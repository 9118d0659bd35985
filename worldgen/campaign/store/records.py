"""What the save keeps of each step, and what the views are handed."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from travel.events import Roll
from travel.hexes import Hex

if TYPE_CHECKING:
    from travel.events import Event as AnyEvent
else:
    from travel.engine import AnyEvent


class Remark(Struct, frozen=True, omit_defaults=True):
    """An event of the campaign's own, such as an edit. Only the GM sees it."""

    kind: str
    values: tuple[str, ...]
    """What a replay checks, since `text` may be reworded."""
    text: str
    place: Hex | None = None

    @property
    def event_kind(self) -> str:
        return self.kind


class Camp(Struct, frozen=True):
    """How a day ended."""

    position: Hex
    believed: Hex
    miles: int
    weather: str
    severity: str
    supplies: int
    water: int
    doom: int
    members: list[tuple[str, int, int]]
    """The name, stress and exhaustion of each who began the day alive."""


class Record(Struct, omit_defaults=True):
    plane: str
    remarks: list[Remark] = []
    events: list[AnyEvent] = []
    rolls: list[Roll] = []
    camp: Camp | None = None
    more: bool = False
    """The command went on after this step."""
    colour: dict[int, str] = {}
    """Lines to read aloud with some of the events, by their places in the list."""
    asides: dict[int, str] = {}
    """The same, for the GM."""


class Entry(Struct):
    """A step as it lies in the history."""

    step: int
    command: int
    party: str
    day: int
    record: Record
