"""Plays a replay again: to check it, to rebuild its campaign, or to record it under today's rules."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from exports.files.writing import rewrite_file, write_file
from travel.commands import Answer, Command
from worldgen.base import limits
from worldgen.base.arguments import Progress
from worldgen.base.errors import WorldgenError, user_errors
from worldgen.base.paths import PathLike, as_path
from worldgen.campaign.commands.base import VERSIONS
from worldgen.campaign.commands.execution import prepare, steps
from worldgen.campaign.commands.parties import Found, found
from worldgen.campaign.commands.summary import describe
from worldgen.campaign.opening import opened
from worldgen.campaign.replay.file import Checks, Order, Replay, checks_of, read_replay, replay_text
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.blobs import BlobStore
from worldgen.campaign.store.errors import SaveError
from worldgen.campaign.store.history import Versions
from worldgen.campaign.store.records import Entry
from worldgen.campaign.store.save import Save
from worldgen.generation.worlds import make_world
from worldgen.model.settings import checked_settings, map_size
from worldgen.model.world import WorldData
from worldgen.rules.book import Rules

_CELLS = re.compile(r"(8[0-6][0-9a-f]{13} ?)+")


class Verified(Struct, frozen=True):
    """A replay that played just as it was recorded."""

    commands: int
    days: int
    fingerprint: str


class Updated(Struct, frozen=True):
    """A replay that has been recorded again."""

    changes: list[str]
    """The versions, each command that was dropped or added, and the first difference in each other."""
    old_file: Path | None
    """Where the old replay was kept, if any of its commands was dropped or added to."""


class _Difference(NamedTuple):
    day: int
    field: str
    detail: str

    def __str__(self) -> str:
        return f"on day {self.day}, in {self.field}: {self.detail}"


class ReplayMismatch(WorldgenError):
    """The first place where playing a replay again did not give what was recorded."""

    def __init__(
        self, file: object, command: int, action: str, difference: _Difference, versions: Versions
    ) -> None:
        super().__init__(f"{file} differs at command {command}, {action}, {difference}.{_across(versions)}")
        self.command, self.day, self.field = command, difference.day, difference.field


def _across(versions: Versions) -> str:
    return (versions != VERSIONS) * (
        f" It was recorded with {versions}, and this worldgen has {VERSIONS}. "
        "`worldgen replay update` records it again."
    )


def _world(inputs: Found) -> WorldData:
    """The file may have been typed by hand, so its settings pass the same checks as a user's."""
    from worldgen.grid.lattice import home_cell, is_regular, regular_window

    given, window, book = inputs.settings, inputs.window, Rules.of(inputs.house_rules or None)
    settings = checked_settings(
        given.seed, given.style, given.start, given.season, given.day, given.year, given.at
    )
    probe = regular_window(home_cell(settings.at), (1, 1))
    map_size(window.size)
    near = max(abs(window.home_col), abs(window.home_row)) <= limits.MAP_SIDE
    centred = near and window.holds(window.home_col, window.home_row)
    if (window.home, window.turn) != (probe.home, probe.turn) or not (centred and is_regular(window)):
        raise WorldgenError("its map does not fit its place on the planet.")
    if given.land and not all(map(_CELLS.fullmatch, [given.land.start, *given.land.cells.values()])):
        raise WorldgenError("its land is not a list of H3 cells.")
    return make_world(replace(settings, land=given.land), book, window, book.plane_named(inputs.plane))


class _Player:
    """Plays a replay's commands one at a time, each whole or not at all."""

    def __init__(self, file: PathLike, progress: Progress | None) -> None:
        self.replay: Replay = read_replay(file)
        resumed = self.replay.save is not None
        self.blobs = (
            opened(Save.of(self.replay.save or b"", f"in {file}")) if resumed else BlobStore(Save.blank())
        )
        self.commands = [(number, *command) for number, command in enumerate(self.replay.commands, resumed)]
        self._progress, self._done = progress, 0
        self._total = sum(len(checks) for _, checks in self.replay.commands)

    def play(self, number: int, order: Order, checks: list[Checks], to_the_end: bool) -> _Difference | None:
        """Gives the first difference. Unless `to_the_end`, play stops there."""

        def work() -> _Difference | None:
            present, first = CampaignState(self.blobs), None
            played = islice(_steps(present, number, order), len(checks) if order.rewound else None)
            for recorded, entry in zip_longest(checks, played):
                first = first or _difference(recorded, checks_of(present, entry) if entry else None)
                if first and not to_the_end:
                    break
                self._done += recorded is not None
                if self._progress:
                    self._progress(self._done, self._total)
            return first

        with user_errors():
            return self.blobs.save.change(work)

    def is_waiting(self, party: str) -> bool:
        present = CampaignState(self.blobs)
        return self.blobs.save.read(
            lambda: any(each.pending for each in present.parties if each.name == party)
        )


def _steps(present: CampaignState, number: int, order: Order) -> Iterator[Entry]:
    if number:
        yield from steps(*prepare(present, order.do, order.party))
    elif isinstance(order.do, Found):
        yield found(present, _world(order.do), order.do.sheet)
    else:
        raise WorldgenError("the first command must found the campaign.")


def _difference(recorded: Checks | None, played: Checks | None) -> _Difference | None:
    if recorded is None or played is None:
        day = (recorded or played or {}).get("day", 0)
        return _Difference(
            day, "steps", "play now goes on past the record" if played else "play now stops sooner"
        )
    for field in played | recorded:
        if recorded.get(field) != played.get(field):
            return _Difference(
                played["day"], field, f"recorded {recorded.get(field)!r}, now {played.get(field)!r}"
            )
    return None


def rebuild(file: PathLike, progress: Progress | None = None) -> BlobStore:
    return _checked(file, progress).blobs


def _checked(file: PathLike, progress: Progress | None) -> _Player:
    player = _Player(file, progress)
    for number, order, checks in player.commands:
        try:
            difference = player.play(number, order, checks, to_the_end=False)
        except WorldgenError as refusal:
            where = f"{file}, command {number}, {describe(order.do)}"
            raise WorldgenError(f"{where}: {refusal}{_across(player.replay.versions)}") from None
        if difference:
            raise ReplayMismatch(file, number, describe(order.do), difference, player.replay.versions)
    return player


def verify_replay(file: PathLike, progress: Progress | None = None) -> Verified:
    """Play a replay file afresh. `ReplayMismatch` names the first command, day and field that differ."""
    player = _checked(file, progress)
    days = sum("weather" in line for _, _, checks in player.commands for line in checks)
    commands = sum(number > 0 for number, _, _ in player.commands)
    return Verified(commands, days, player.blobs.save.read(CampaignState(player.blobs).fingerprint))


def assert_replay(file: PathLike) -> None:
    """Fail a test unless the file replays exactly: `wg.assert_replay("tests/winter.replay")`."""
    __tracebackhide__ = True
    try:
        verify_replay(file)
    except WorldgenError as mismatch:
        raise AssertionError(str(mismatch)) from None


@user_errors()
def update_replay(file: PathLike, progress: Progress | None = None) -> Updated:
    """Record a replay again under today's rules, in place, and say what changed.

    A command that is now refused is dropped, and a new question is left to the program. The old file is
    then kept beside the new one.
    """
    player, path, reordered = _Player(file, progress), as_path(file), False
    recorded_with = player.replay.versions
    changes = [f"It was recorded with {recorded_with}, and now has {VERSIONS}."] * (recorded_with != VERSIONS)
    for number, order, checks in player.commands:
        command = f"Command {number}, {describe(order.do)},"
        needs_an_answer = isinstance(order.do, Command) and not isinstance(order.do, Answer)
        while number and needs_an_answer and player.is_waiting(order.party):
            player.play(number, Order(order.party, Answer()), [], to_the_end=True)
            changes.append(f"{command} now follows a question, which the program has answered.")
            reordered = True
        try:
            if difference := player.play(number, order, checks, to_the_end=True):
                changes.append(f"{command} first differs {difference}.")
        except WorldgenError as refusal:
            if not number or isinstance(refusal, SaveError):
                raise WorldgenError(f"{file}, command {number}: {refusal}") from None
            changes.append(f"{command} is dropped. {refusal}")
            reordered = True
    if not changes:
        return Updated([], None)
    old_name = f"{path.name}.before-{VERSIONS.generator}-{VERSIONS.engine}"
    old_file = write_file(path.with_name(old_name), path.read_bytes()) if reordered else None
    rewrite_file(path, replay_text(player.blobs))
    return Updated(changes, old_file)
