"""The GM's word on the factions."""

from worldgen.campaign.commands.base import Action


class AmendFaction(Action, frozen=True, tag="faction"):
    """`add` is the kind of a new one, and `at` its seat. `advance` is in steps, paid for if `doom`."""

    name: str = ""
    add: str | None = None
    at: str | None = None
    set: dict[str, str] = {}
    advance: int = 0
    doom: bool = False
    end: bool = False


class SetPace(Action, frozen=True, tag="pace"):
    pace: str


class StrikeNews(Action, frozen=True, tag="strike_news"):
    item: str
