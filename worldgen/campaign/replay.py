"""Plays a replay again: to check it, to rebuild its campaign, or to record it under today's rules."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from msgspec.structs import replace

from exports.folder import rewrite_file, write_file
from travel.commands import Answer, Command
from travel.errors import choose
from worldgen import limits
from worldgen.campaign.actions import Found
from worldgen.campaign.faults import SaveError
from worldgen.campaign.folder import PathLike, as_path
from worldgen.campaign.history import Versions
from worldgen.campaign.opening import opened
from worldgen.campaign.performing import VERSIONS, Performance, found
from worldgen.campaign.present import Present
from worldgen.campaign.record import Entry
from worldgen.campaign.replay_file import Checks, Order, Replay, checks_of, read_replay, replay_text
from worldgen.campaign.results import Updated, Verified
from worldgen.campaign.save import Save
from worldgen.campaign.shelf import Shelf
from worldgen.campaign.telling import describe
from worldgen.errors import WorldgenError, user_errors
from worldgen.rules import MATERIAL, Rules
from worldgen.settings import map_size
from worldgen.world import World

_CELLS = re.compile(r"(8[0-6][0-9a-f]{13} ?)+")
Progress = Callable[[int, int], None]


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


def _world(inputs: Found) -> World:
    """The file may have been typed by hand, so its settings pass the same checks as a user's."""
    from worldgen.grid.lattice import is_regular
    from worldgen.making import generate, make_world

    given, window, book = inputs.settings, inputs.window, Rules.of(inputs.house_rules or None)
    date: dict[str, Any] = {"season": given.season, "day": given.day, "year": given.year}
    probe = generate(given.seed, (1, 1), given.style, start=given.start, rules=book, at=given.at, **date)
    map_size(window.size)
    near = max(abs(window.home_col), abs(window.home_row)) <= limits.MAP_SIDE
    centred = near and window.holds(window.home_col, window.home_row)
    if (window.home, window.turn) != (probe.window.home, probe.window.turn) or not (
        centred and is_regular(window)
    ):
        raise WorldgenError("its map does not fit its place on the planet.")
    if given.land and not all(map(_CELLS.fullmatch, [given.land.start, *given.land.cells.values()])):
        raise WorldgenError("its land is not a list of H3 cells.")
    plane = choose(inputs.plane, [MATERIAL, *book.tables["planes"]], "plane")
    return make_world(replace(probe.settings, land=given.land), book, window, plane)


class _Player:
    """Plays a replay's commands one at a time, each whole or not at all."""

    def __init__(self, file: PathLike, progress: Progress | None) -> None:
        self.replay: Replay = read_replay(file)
        resumed = self.replay.save is not None
        self.shelf = (
            opened(Save.of(self.replay.save or b"", f"in {file}")) if resumed else Shelf(Save.blank())
        )
        self.commands = [(number, *command) for number, command in enumerate(self.replay.commands, resumed)]
        self._progress, self._done = progress, 0
        self._total = sum(len(checks) for _, checks in self.replay.commands)

    def play(self, number: int, order: Order, checks: list[Checks], to_the_end: bool) -> _Difference | None:
        """Gives the first difference. Unless `to_the_end`, play stops there."""

        def work() -> _Difference | None:
            present, first = Present(self.shelf), None
            steps = islice(_steps(present, number, order), len(checks) if order.rewound else None)
            for recorded, entry in zip_longest(checks, steps):
                first = first or _difference(recorded, checks_of(present, entry) if entry else None)
                if first and not to_the_end:
                    break
                self._done += recorded is not None
                if self._progress:
                    self._progress(self._done, self._total)
            return first

        with user_errors():
            return self.shelf.save.change(work)

    def is_waiting(self, party: str) -> bool:
        present = Present(self.shelf)
        return self.shelf.save.read(
            lambda: any(each.pending for each in present.parties if each.name == party)
        )


def _steps(present: Present, number: int, order: Order) -> Iterator[Entry]:
    if number:
        yield from Performance(present, present.party(order.party).name, order.do).steps()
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


def rebuild(file: PathLike, progress: Progress | None = None) -> Shelf:
    return _checked(file, progress).shelf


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
    return Verified(commands, days, player.shelf.save.read(Present(player.shelf).fingerprint))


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
    rewrite_file(path, replay_text(player.shelf))
    return Updated(changes, old_file)
