"""What every method of a campaign stands on: one look at the save, or one command into it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from inspect import Parameter, cleandoc, signature
from typing import TYPE_CHECKING, Any, TypeVar

from travel.options import options_of
from worldgen.base.arguments import Progress
from worldgen.base.errors import plain_refusals, user_errors
from worldgen.base.shown import Shown
from worldgen.campaign.commands.base import AnyAction
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.blobs import BlobStore
from worldgen.display import chronicles, play  # noqa: F401 (these register their pages)
from worldgen.views.outcome import outcome_of
from worldgen.views.results import Outcome

if TYPE_CHECKING:
    from worldgen.views.outlook import Outlook

_Result = TypeVar("_Result")
_Method = TypeVar("_Method", bound=Callable[..., Outcome])


class Base(Shown):
    _blobs: BlobStore
    progress: Progress | None = None
    """Called after each day of a command, with the days played and the most that there may be.

    An export tells it the formats written, and those in all.
    """

    def execute(
        self,
        command: AnyAction | Mapping[str, Any],
        expected_revision: int | None = None,
        *,
        party: str | None = None,
    ) -> Outcome:
        """Carry out any command, and save it. The other methods are short ways to this one.

        `command` is a record, or a dict of its tag and its options. With `expected_revision`, it is refused
        unless that is still the campaign's `revision`.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.execute({"command": "edit", "place": "03.04", "biome": "swamp"}, game.revision).changed.hexes
        ['03.04']
        """
        return self._change(
            lambda present: outcome_of(present, command, party, self.progress), expected_revision
        )

    def play(self, command: AnyAction | Mapping[str, Any], party: str | None = None) -> Outcome:
        """`execute`, for a party."""
        return self.execute(command, party=party)

    @property
    def revision(self) -> int:
        """A number that every command, undo and redo raises."""
        return self._look(lambda present: present.save.revision)

    def _do(self, tag: str, party: str | None, /, **options: Any) -> Outcome:
        return self.execute(options | {"command": tag}, party=party)

    def _look(self, question: Callable[[CampaignState], _Result]) -> _Result:
        with user_errors():
            return self._blobs.save.read(lambda: question(CampaignState(self._blobs)))

    def _change(
        self, change: Callable[[CampaignState], _Result], expected_revision: int | None = None
    ) -> _Result:
        with user_errors():
            return self._blobs.save.change(lambda: change(CampaignState(self._blobs)), expected_revision)

    def _ask(
        self,
        question: Callable[[Outlook], _Result],
        player: bool,
        party: str | None,
        plane: str | None = None,
    ) -> _Result:
        """Of the GM, or with `player` of a party."""
        from worldgen.views.gm_outlook import GmOutlook
        from worldgen.views.party_outlook import PartyOutlook

        def asked(present: CampaignState) -> _Result:
            state = present.party(party)
            where = state.plane if plane is None else present.rules.plane_named(plane)
            with plain_refusals() if player else nullcontext():
                return question((PartyOutlook if player else GmOutlook)(present, state, where))

        return self._look(asked)


def takes_options_of(record: type[AnyAction]) -> Callable[[_Method], _Method]:
    """Shows a record's options in `help()`, and to a notebook's Tab, in place of a method's `**options`."""

    def document(method: _Method) -> _Method:
        own, options = signature(method), options_of(record)
        *named, _ = own.parameters.values()
        more = [
            Parameter(each.name, Parameter.KEYWORD_ONLY, default=each.default)
            for each in options
            if each.name not in own.parameters
        ]
        method.__signature__ = own.replace(parameters=[*named, *more])  # type: ignore[attr-defined]
        listed = "".join(f"\n    {each.name}: {each.summary}" for each in options)
        method.__doc__ = f"{cleandoc(method.__doc__ or '')}\n\nOptions:{listed}"
        return method

    return document
