"""What every method of a campaign stands on: one look at the save, or one command into it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Any, TypeAlias, TypeVar

from travel.commands import Answer
from travel.hexes import Hex, hex_at
from travel.state import Party
from worldgen.campaign.actions import AnyAction
from worldgen.campaign.drafts import drafts, untold
from worldgen.campaign.folder import PathLike
from worldgen.campaign.performing import Performance
from worldgen.campaign.present import Present
from worldgen.campaign.results import Outcome
from worldgen.campaign.shelf import Shelf
from worldgen.campaign.standing import status_of
from worldgen.campaign.telling import day_reports, describe
from worldgen.display import Shown
from worldgen.errors import WorldgenError, plain_refusals, user_errors
from worldgen.views.gm_outlook import GmOutlook
from worldgen.views.outlook import Outlook
from worldgen.views.party_outlook import PartyOutlook

Place: TypeAlias = object
"""An address, an H3 id or a place's name."""
Source: TypeAlias = PathLike | Mapping[str, Any]
"""A TOML file, or a dict of the same shape."""
Progress: TypeAlias = Callable[[int, int], None]
_Read = TypeVar("_Read")


class Base(Shown):
    _shelf: Shelf
    progress: Progress | None = None
    """Called after each day of a command, with the days played and the most that there may be."""

    def _look(self, question: Callable[[Present], _Read]) -> _Read:
        with user_errors():
            return self._shelf.save.read(lambda: question(Present(self._shelf)))

    def _change(self, change: Callable[[Present], _Read]) -> _Read:
        with user_errors():
            return self._shelf.save.change(lambda: change(Present(self._shelf)))

    def _ask(
        self, question: Callable[[Outlook], _Read], player: bool, party: str | None, plane: str | None = None
    ) -> _Read:
        """Of the GM, or with `player` of a party."""

        def asked(present: Present) -> _Read:
            state = present.party(party)
            where = state.plane if plane is None else present.plane_named(plane)
            with plain_refusals() if player else nullcontext():
                return question((PartyOutlook if player else GmOutlook)(present, state, where))

        return self._look(asked)

    def _act(self, party_name: str | None, make: Callable[[Present, Party], AnyAction]) -> Outcome:
        """Work out a command from how things stand, carry it out and save it, all in one transaction."""

        def act(present: Present) -> Outcome:
            before = present.party(party_name)
            action = make(present, before)
            told = drafts(present, before) if isinstance(action, Answer) else []
            performance = Performance(present, before.name, action)
            entries = []
            for entry in performance.steps():
                entries.append(entry)
                if self.progress and entry.record.camp:
                    played, run = performance.party.day - before.day, performance.party.run
                    self.progress(played, played + (run.days_left if run else 0))
            party = performance.party
            news = untold(entries + (drafts(present, party) if performance.stop == "pending" else []), told)
            status = status_of(present, party)
            return Outcome(
                command=describe(action),
                days=day_reports(news, present.world(party.plane).start_date, remarks=False),
                notices=[remark.text for entry in entries for remark in entry.record.remarks]
                + performance.advice,
                stop=performance.stop,
                pending=status.pending,
                status=status,
            )

        return self._change(act)


def place_of(present: Present, plane: str, place: Place) -> Hex:
    return hex_at(*present.world(plane).locate(place))


def several(given: object) -> list[Any]:
    """A list, from one value or from many."""
    return list(given) if isinstance(given, list | tuple | set) else [given]


def record_of(source: object, kind: type[_Read], what: str) -> _Read:
    """A record, from a user's file or dict."""
    from msgspec import to_builtins

    from worldgen.reading import decode, read

    if isinstance(source, kind):
        # A record made in Python has not yet been checked against its types.
        source = to_builtins(source)
    if isinstance(source, Mapping):
        return decode(source, kind)
    if not hasattr(source, "__fspath__") and not isinstance(source, str):
        raise WorldgenError(f"Give the {what} as a path or a dict, not {source!r}.")
    return read(source, kind, what)
