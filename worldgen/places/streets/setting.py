"""What a settlement's plan has to fit. A side of a hex is counted from 0, north, clockwise."""

from msgspec import Struct


class Setting(Struct, frozen=True, kw_only=True):
    name: str
    rank: int
    population: int
    capital: bool = False
    prose: str = ""
    """What is seen on the way in."""
    trade: str = ""
    ground: str = "plain"
    farmed: bool = True
    molten: bool = False
    roads: dict[int, str] = {}
    """Their names, by side."""
    river: tuple[int, ...] = ()
    """The sides that it crosses. With only one, it rises here."""
    river_name: str = ""
    shores: tuple[int, ...] = ()
    """The sides beyond which lies a sea or a lake."""
    shore_name: str = ""
