"""The replay file: every input and command, and for each step the values that playing it again must give."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import groupby, islice, zip_longest
from typing import Any

import msgspec
from msgspec import Struct, json
from msgspec.structs import replace

from travel.engine import ENGINE_VERSION
from travel.errors import choose
from worldgen import limits
from worldgen.campaign.actions import AnyAction, Found
from worldgen.campaign.folder import PathLike
from worldgen.campaign.land import address_of
from worldgen.campaign.performing import Performance, found
from worldgen.campaign.present import Present
from worldgen.campaign.record import Entry
from worldgen.campaign.results import Verified
from worldgen.campaign.save import Save
from worldgen.campaign.shelf import Shelf, digest
from worldgen.campaign.telling import describe
from worldgen.errors import WorldgenError, user_errors
from worldgen.reading import blaming, read_text
from worldgen.rules import MATERIAL, Rules
from worldgen.settings import GENERATOR_VERSION, map_size
from worldgen.world import World

FORMAT = 1
_CHECK_DIGITS = 8
_CELLS = re.compile(r"(8[0-6][0-9a-f]{13} ?)+")


class _Header(Struct):
    worldgen_replay: int
    generator: int = 0
    engine: int = 0
    commands: int = 0
    """After the first. A file that was cut short would otherwise replay without complaint."""


class _Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    party: str
    do: AnyAction
    rewound: bool = False
    """A rewind ended the command early, after the steps that are listed."""


class ReplayMismatch(WorldgenError):
    """The first place where playing a replay again did not give what was recorded."""

    def __init__(self, file: object, command: int, action: str, day: int, field: str, detail: str) -> None:
        super().__init__(
            f"{file} differs at command {command}, {action}, on day {day}, in {field}: {detail}."
        )
        self.command, self.day, self.field = command, day, field


def _wordless(value: object) -> object:
    """Without the sentences that events carry from the tables, so that rewording one breaks no replay."""
    if isinstance(value, dict):
        return {key: _wordless(inner) for key, inner in value.items() if key not in ("text", "texts")}
    return [_wordless(inner) for inner in value] if isinstance(value, list | tuple) else value


def _checks(present: Present, entry: Entry) -> dict[str, Any]:
    """Causes come before their effects, so that the first field to differ is the most telling."""

    def short(value: object) -> str:
        return digest(_wordless(msgspec.to_builtins(value)))[:_CHECK_DIGITS]

    record, camp = entry.record, entry.record.camp
    line: dict[str, Any] = {"day": entry.day}
    if record.remarks:
        line["world"] = short([(remark.kind, remark.place, remark.values) for remark in record.remarks])
    if camp:
        line["weather"] = camp.weather
    if record.rolls:
        line["rolls"] = short(record.rolls)
    if camp:
        line |= {"miles": camp.miles, "hex": address_of(camp.position), "supplies": camp.supplies}
        line |= {"doom": camp.doom, "stress": [stress for _, stress, _ in camp.members]}
    if record.events:
        line["events"] = short(record.events)
    if state := present.facts.set_by(entry.step, "party", entry.party):
        line["state"] = short(json.decode(state))
    return line


def replay_text(present: Present) -> bytes:
    present.save.check_whole()
    lines: list[bytes] = []
    commands = [
        (number, list(steps)) for number, steps in groupby(present.entries(), lambda entry: entry.command)
    ]
    for number, entries in commands:
        party, action = present.command(number)
        if isinstance(action, Found):
            lines.append(json.encode(_Header(FORMAT, action.generator, action.engine, len(commands) - 1)))
        lines.append(json.encode(_Order(party, action, entries[-1].record.more)))
        lines += [b"  " + json.encode(_checks(present, entry)) for entry in entries]
    return b"\n".join([*lines, b""])


def _read(file: PathLike) -> list[tuple[_Order, list[dict[str, Any]]]]:
    text = read_text(file, "replay file", limits.REPLAY_BYTES)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    header = _header(file, lines[0][1] if lines else "")
    commands: list[tuple[_Order, list[dict[str, Any]]]] = []
    for number, line in lines[1:]:
        try:
            fields = json.decode(line, type=dict[str, Any])
            if "do" in fields or not commands:
                commands.append((json.decode(line, type=_Order), []))
            else:
                commands[-1][1].append(fields)
        except (msgspec.DecodeError, RecursionError) as error:
            raise WorldgenError(f"{file} is damaged at line {number}: {error}.") from None
    if len(commands) - 1 != header.commands or not commands:
        raise WorldgenError(
            f"{file} is incomplete: it should hold {header.commands} commands after the founding, "
            f"and holds {max(0, len(commands) - 1)}."
        )
    return commands


def _header(file: PathLike, line: str) -> _Header:
    try:
        header = json.decode(line, type=_Header)
    except (msgspec.DecodeError, RecursionError):
        raise WorldgenError(
            f"{file} is not a worldgen replay. `worldgen replay save FILE` writes one."
        ) from None
    if header.worldgen_replay != FORMAT:
        raise WorldgenError(
            f"{file} is in replay format {header.worldgen_replay}; "
            f"this worldgen reads format {FORMAT}. Upgrade it."
        )
    if (header.generator, header.engine) != (GENERATOR_VERSION, ENGINE_VERSION):
        raise WorldgenError(
            f"{file} was recorded with generator {header.generator} and engine {header.engine}, but this "
            f"worldgen has generator {GENERATOR_VERSION} and engine {ENGINE_VERSION}. Play it with the "
            "release that recorded it. The campaign's own save still opens here."
        )
    return header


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


def _steps(present: Present, number: int, order: _Order) -> Iterator[Entry]:
    if number:
        yield from Performance(present, present.party(order.party).name, order.do).steps()
    elif isinstance(order.do, Found):
        yield found(present, _world(order.do), order.do.sheet)
    else:
        raise WorldgenError("the first command must found the campaign.")


def _first_difference(
    recorded: dict[str, Any] | None, played: dict[str, Any] | None
) -> tuple[int, str, str] | None:
    if recorded is None or played is None:
        day = (recorded or played or {}).get("day", 0)
        return day, "steps", "play now goes on past the record" if played else "play now stops sooner"
    for field in played | recorded:
        if recorded.get(field) != played.get(field):
            return played["day"], field, f"recorded {recorded.get(field)!r}, now {played.get(field)!r}"
    return None


@user_errors()
def rebuild(file: PathLike, progress: Callable[[int, int], None] | None = None) -> Shelf:
    commands, shelf = _read(file), Shelf(Save.blank())
    done, total = 0, sum(len(checks) for _, checks in commands)
    with shelf.save.writing():
        for number, (order, checks) in enumerate(commands):
            present, difference = Present(shelf), None
            steps = _steps(present, number, order)
            with blaming(f"{file}, command {number}, {describe(order.do)}"):
                for recorded, entry in zip_longest(
                    checks, islice(steps, len(checks) if order.rewound else None)
                ):
                    played = None if entry is None else _checks(present, entry)
                    if difference := _first_difference(recorded, played):
                        break
                    done += 1
                    if progress:
                        progress(done, total)
            if difference:
                raise ReplayMismatch(file, number, describe(order.do), *difference)
    return shelf


def verify_replay(file: PathLike, progress: Callable[[int, int], None] | None = None) -> Verified:
    """Play a replay file afresh. `ReplayMismatch` names the first command, day and field that differ."""
    shelf = rebuild(file, progress)
    with shelf.save.reading():
        present = Present(shelf)
        days = sum(entry.record.camp is not None for entry in present.entries())
        return Verified(len(present.history.commands()) - 1, days, present.fingerprint())


def assert_replay(file: PathLike) -> None:
    """Fail a test unless the file replays exactly: `wg.assert_replay("tests/winter.replay")`."""
    __tracebackhide__ = True
    try:
        verify_replay(file)
    except WorldgenError as mismatch:
        raise AssertionError(str(mismatch)) from None
