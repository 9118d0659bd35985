"""The commands given in a settlement."""

from typing import Literal

from worldgen.campaign.commands.base import Action


class MeetPerson(Action, frozen=True, tag="meet_person"):
    who: str


class Purchase(Action, frozen=True, tag="purchase"):
    ware: str
    count: int = 1
    shop: str | None = None
    who: str | None = None


class Sell(Action, frozen=True, tag="sell"):
    """With no treasure named, all that the settlement can pay for."""

    treasure: str | None = None


class MoveJob(Action, frozen=True, tag="job"):
    how: Literal["take", "done", "fail"]
    job: str


class Amend(Action, frozen=True, tag="amend"):
    """`at` is the settlement in which to look or to add, and `move` the one to go to."""

    what: Literal["person", "shop", "job"]
    name: str = ""
    plane: str | None = None
    at: str | None = None
    add: bool = False
    set: dict[str, str] = {}
    move: str | None = None
    reroll: bool = False
    remove: bool = False
    reveal: bool = False
