"""People, shops and jobs. Each is named by any part of its name; a job also by its id or its number here."""

from __future__ import annotations

from collections.abc import Mapping

from worldgen.api.core import Base
from worldgen.base.arguments import Place
from worldgen.base.decoding import spelling
from worldgen.base.errors import PlainRefusal
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import address
from worldgen.views.results import Listing, Outcome


def _typed(place: Place | None) -> str | None:
    return address(*place) if isinstance(place, tuple) else None if place is None else str(place)


class Towns(Base):
    def _listing(
        self, what: str, name: str | None, at: Place | None, player: bool, party: str | None
    ) -> Listing:
        from worldgen.views import town_listings

        def look(present: CampaignState) -> Listing:
            if not player:
                return town_listings.for_the_gm(present, present.party(party), what, name, at)
            if name is not None or at is not None:
                raise PlainRefusal("The players' journal is shown whole. Leave out the name.")
            return town_listings.from_the_journal(present, present.party(party), what)

        return self._look(look)

    def people(
        self,
        name: str | None = None,
        *,
        at: Place | None = None,
        player: bool = False,
        party: str | None = None,
    ) -> Listing:
        """Who lives in a settlement or the party's, or all about one person. With `player`, those met."""
        return self._listing("person", name, at, player, party)

    def shops(
        self,
        name: str | None = None,
        *,
        at: Place | None = None,
        player: bool = False,
        party: str | None = None,
    ) -> Listing:
        """A settlement's shops, or one shop with today's prices. With `player`, those visited."""
        return self._listing("shop", name, at, player, party)

    def jobs(
        self,
        name: str | None = None,
        *,
        at: Place | None = None,
        player: bool = False,
        party: str | None = None,
    ) -> Listing:
        """A settlement's jobs and those taken elsewhere, or one job. With `player`, its journal's."""
        return self._listing("job", name, at, player, party)

    def meet(self, who: str, *, party: str | None = None) -> Outcome:
        """Call on someone here, who tells what they know, and offers any job that they have."""
        return self._do("meet_person", party, who=who)

    def purchase(
        self,
        ware: str,
        count: int = 1,
        *,
        shop: str | None = None,
        who: str | None = None,
        party: str | None = None,
    ) -> Outcome:
        """Buy or hire something here, where it is cheapest. `who` carries it, or is healed."""
        return self._do("purchase", party, ware=ware, count=count, shop=shop, who=who)

    def sell(self, treasure: str | None = None, *, party: str | None = None) -> Outcome:
        """Sell one treasure here, or all that the settlement can pay for."""
        return self._do("sell", party, treasure=treasure)

    def take_job(self, job: str | int, *, party: str | None = None) -> Outcome:
        """Agree to a job. Its site goes on the party's map, and any deadline begins."""
        return self._do("job", party, how="take", job=str(job))

    def finish_job(self, job: str | int, *, party: str | None = None) -> Outcome:
        """Report a job done to its patron, and be paid: half, if it is late."""
        return self._do("job", party, how="done", job=str(job))

    def fail_job(self, job: str | int, *, party: str | None = None) -> Outcome:
        """Give a job up."""
        return self._do("job", party, how="fail", job=str(job))

    def amend(
        self,
        what: str,
        name: str | int = "",
        *,
        at: Place | None = None,
        add: bool = False,
        set: Mapping[str, object] | None = None,
        move: Place | None = None,
        reroll: bool = False,
        remove: bool = False,
        reveal: bool = False,
        plane: str | None = None,
        party: str | None = None,
    ) -> Outcome:
        """Add, change, move, reroll or remove a "person", "shop" or "job". A person who is removed dies.

        `set` has new lines, such as `{"want": "A quiet life"}`. The players learn of it only with `reveal`.
        """
        lines = {line: str(value) for line, value in (set or {}).items()}
        deeds = {
            "add": add,
            "set": lines,
            "move": _typed(move),
            "reroll": reroll,
            "remove": remove,
            "reveal": reveal,
        }
        what = spelling(what, ("person", "shop", "job"), "thing to amend")
        return self._do("amend", party, what=what, name=str(name), at=_typed(at), plane=plane, **deeds)
