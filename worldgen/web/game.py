"""What the screen needs of a campaign, whose class lies in the layer above."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

if TYPE_CHECKING:
    import polars as pl

    from exports.view import View
    from travel.sheets import PartySheet
    from worldgen.campaign.state import CampaignState
    from worldgen.forecast.result import Forecast
    from worldgen.views.results import Future, Moved, Outcome

_Result = TypeVar("_Result")


class Game(Protocol):
    @property
    def folder(self) -> Path | None: ...

    @property
    def revision(self) -> int: ...

    @property
    def parties(self) -> list[str]: ...

    @property
    def history(self) -> pl.DataFrame: ...

    @property
    def futures(self) -> list[Future]: ...

    def _look(self, question: Callable[[CampaignState], _Result]) -> _Result: ...

    def execute(
        self, command: Mapping[str, Any], expected_revision: int | None = None, *, party: str | None = None
    ) -> Outcome: ...

    def undo(self, count: int = 1, *, expected_revision: int | None = None) -> Moved: ...

    def redo(self, count: int = 1, *, expected_revision: int | None = None) -> Moved: ...

    def rewind(
        self, day: int, party: str | None = None, *, expected_revision: int | None = None
    ) -> Moved: ...

    def restore(self, future: int, *, expected_revision: int | None = None) -> Moved: ...

    def export(self, folder: None = None, *formats: str) -> list[Path]: ...

    def forecast(
        self, to: object, runs: int, party: str | None, *, via: list[str], route: str
    ) -> Forecast: ...


class Founder(Protocol):
    """Makes the campaign, when the screen starts without one."""

    def preview(self, seed: str) -> View: ...

    def found(self, party: PartySheet | None, picked: bool, **settings: Any) -> Game: ...
