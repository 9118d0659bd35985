"""One campaign being served: what each seat is shown, and the news that it has changed."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from time import monotonic
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool

from worldgen.base.errors import WorldgenError
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import parse_address
from worldgen.views.players_sight import PlayersSight
from worldgen.web import players
from worldgen.web.company import Company
from worldgen.web.game import Game
from worldgen.web.gm import seat
from worldgen.web.gm.desk import Desk
from worldgen.web.leaves import Wish
from worldgen.web.sheets import Easel, Sheet, Stamped, stamped

_Kept = TypeVar("_Kept")
_MOST_KEPT, _RUSH_SECONDS = 200, 0.12


class Table:
    """A seat is a party's name, or None for the GM."""

    def __init__(self, game: Game, links: Callable[[str], str]) -> None:
        self.game, self._links = game, links
        self.company, self.easel = Company(), Easel()
        self.changed = asyncio.Event()
        """Set once, and replaced, when any page may have changed."""
        self._revision = self._watched = game.revision
        self._announced = 0.0
        self._kept: dict[Hashable, Any] = {}

    def _keeping(self, present: CampaignState, key: Hashable, make: Callable[[], _Kept]) -> _Kept:
        """Until the next command. Only a thread that holds the save comes here, so one at a time."""
        if (revision := present.save.revision) != self._revision or len(self._kept) > _MOST_KEPT:
            self._revision, self._kept = revision, {}
        if key not in self._kept:
            self._kept[key] = make()
        kept: _Kept = self._kept[key]
        return kept

    def desk(self, present: CampaignState, party: str | None) -> Desk:
        """If the party that the GM was following has merged or been undone, the first stands in."""
        name = party if party in present.party_names else None
        return Desk(self.game, present, present.party(name), self.company, self._links)

    def _bench(self, present: CampaignState, party: str) -> players.Bench:
        sight = PlayersSight(present, party)
        return players.Bench(
            sight,
            lambda: self._keeping(present, ("sheet", party), lambda: players.sheet_of(sight)),
            self.company,
        )

    def sheet(self, who: str | None, following: str | None) -> Sheet:
        return self.game._look(
            lambda present: self._keeping(
                present,
                ("sheet of", who, None if who else following),
                lambda: (self.desk(present, following) if who is None else self._bench(present, who)).sheet,
            )
        )

    def parts(self, who: str | None, wish: Wish) -> dict[str, Stamped]:
        def make(present: CampaignState) -> dict[str, Stamped]:
            if who is None:
                parts = seat.parts(self.desk(present, wish.party), wish)
            else:
                parts = self._bench(present, who).parts(wish)
            return {name: stamped(value) for name, value in parts.items()}

        def look(present: CampaignState) -> dict[str, Stamped]:
            parts = self._keeping(present, (who, wish), lambda: make(present))
            party = who or (wish.party if wish.party in present.party_names else present.party_names[0])
            number, at = self.company.pointed.get(party, (0, ""))
            return parts | {"pointed": stamped({"party": party, "number": number, "at": parse_address(at)})}

        return self.game._look(look)

    def map_parts(self, who: str | None, wish: Wish) -> dict[str, Stamped]:
        """These take longer, so they follow the rest."""

        def make(present: CampaignState) -> dict[str, Stamped]:
            if who is None:
                parts = seat.map_parts(self.desk(present, wish.party), wish.dark)
            else:
                parts = self._bench(present, who).map_parts(wish.dark)
            return {name: stamped(value) for name, value in parts.items()}

        key = "map", who, wish.party, wish.dark
        return self.game._look(lambda present: self._keeping(present, key, lambda: make(present)))

    async def after_the_rush(self) -> None:
        """Just after a command, every page is asking for its words. Their maps can wait for that."""
        await asyncio.sleep(self._announced + _RUSH_SECONDS - monotonic())

    def forget_pages(self) -> None:
        """After a change that the save does not show."""
        self.game._look(lambda _: self._kept.clear())

    def announce(self) -> None:
        was, self.changed = self.changed, asyncio.Event()
        self._announced = monotonic()
        was.set()

    async def look_for_changes(self, anyway: bool = False) -> None:
        """Ours, or those of a shell or a notebook. `anyway` is for one that the save does not show."""
        # Another program may hold the file for a while.
        with suppress(WorldgenError):
            revision = await run_in_threadpool(lambda: self.game.revision)
            if revision != self._watched or anyway:
                self._watched = revision
                self.announce()
