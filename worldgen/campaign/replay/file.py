"""The replay file: every input and command, and for each step the values that playing it again must give."""

from __future__ import annotations

import lzma
from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec
from msgspec import Struct, json

from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.base.paths import PathLike
from worldgen.base.reading import read_text
from worldgen.campaign.commands.base import VERSIONS
from worldgen.campaign.commands.execution import ANY_RECORD, recorded
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.blobs import BlobStore, digest
from worldgen.campaign.store.history import Versions
from worldgen.campaign.store.records import Entry
from worldgen.grid.addresses import address_of

if TYPE_CHECKING:
    from worldgen.campaign.commands.base import AnyAction
else:
    AnyAction = ANY_RECORD

_FOUNDED, _RESUMED = 1, 2
"""The formats: a replay begins with the founding, or with a save."""
_CHECK_DIGITS = 8
_MOST_SAVE_BYTES = 1000 * limits.MEGABYTE


class _Header(Struct):
    worldgen_replay: int
    generator: int = 0
    engine: int = 0
    commands: int = 0
    """After the first line of play. A file that was cut short would otherwise replay without complaint."""


class _Resumption(Struct, forbid_unknown_fields=True):
    save: bytes
    """The campaign as an earlier release left it, packed with xz."""


class Order(Struct, omit_defaults=True, forbid_unknown_fields=True):
    party: str
    do: AnyAction
    rewound: bool = False
    """A rewind ended the command early, after the steps that are listed."""


Checks = dict[str, Any]


class Replay(NamedTuple):
    versions: Versions
    save: bytes | None
    """What it starts from, unless its first command founds the campaign."""
    commands: list[tuple[Order, list[Checks]]]


def _wordless(value: object) -> object:
    """Without the sentences that events carry from the tables, so that rewording one breaks no replay."""
    if isinstance(value, dict):
        return {key: _wordless(inner) for key, inner in value.items() if key not in ("text", "texts")}
    return [_wordless(inner) for inner in value] if isinstance(value, list | tuple) else value


def checks_of(present: CampaignState, entry: Entry) -> Checks:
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


def replay_text(blobs: BlobStore) -> bytes:
    """What another release played may not play the same today, so the replay starts from where that ended."""

    def text(present: CampaignState) -> tuple[int, list[bytes], int]:
        present.save.check_whole()
        start = present.history.last_step_not_under(VERSIONS)
        entries = [entry for entry in present.history.entries() if entry.step > start]
        commands = [list(steps) for _, steps in groupby(entries, lambda entry: entry.command)]
        return start, [line for steps in commands for line in _lines(present, steps)], len(commands)

    def whole() -> bytes:
        start, lines, commands = blobs.save.read(lambda: text(CampaignState(blobs)))
        if start:
            lines.insert(0, json.encode(_Resumption(lzma.compress(_save_up_to(blobs, start), preset=1))))
        header = _Header(_RESUMED if start else _FOUNDED, *VERSIONS, commands - (not start))
        return b"\n".join([json.encode(header), *lines, b""])

    return blobs.save.alone(whole)


def _lines(present: CampaignState, steps: list[Entry]) -> Iterator[bytes]:
    yield json.encode(Order(*recorded(present, steps[0].command), steps[-1].record.more))
    for entry in steps:
        yield b"  " + json.encode(checks_of(present, entry))


def _save_up_to(blobs: BlobStore, step: int) -> bytes:
    past = CampaignState(BlobStore(blobs.copy()))

    def cut() -> None:
        past.history.cut_back_to(step)
        past.blobs.discard_unless_named_in(
            b"".join(past.facts.every_json("map") + past.facts.every_json("campaign"))
        )

    past.save.write(cut)
    return past.save.compacted()


def read_replay(file: PathLike) -> Replay:
    text = read_text(file, "replay file", limits.REPLAY_BYTES)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    header, save = _header(file, lines[0][1] if lines else ""), None
    commands: list[tuple[Order, list[Checks]]] = []
    for number, line in lines[1:]:
        try:
            fields = json.decode(line, type=Checks)
            if header.worldgen_replay == _RESUMED and save is None:
                save = _unpacked(json.decode(line, type=_Resumption).save)
            elif "do" in fields or not commands:
                commands.append((json.decode(line, type=Order), []))
            else:
                commands[-1][1].append(fields)
        except (msgspec.DecodeError, RecursionError, lzma.LZMAError) as error:
            raise WorldgenError(f"{file} is damaged at line {number}: {error}.") from None
    after_the_first = len(commands) - (save is None)
    if after_the_first != header.commands or after_the_first < 0:
        raise WorldgenError(
            f"{file} is incomplete: it should hold {header.commands} commands after the founding, "
            f"and holds {max(0, after_the_first)}."
        )
    return Replay(Versions(header.generator, header.engine), save, commands)


def _unpacked(packed: bytes) -> bytes:
    unpacker = lzma.LZMADecompressor(memlimit=_MOST_SAVE_BYTES)
    save = unpacker.decompress(packed, _MOST_SAVE_BYTES)
    if not unpacker.eof:
        raise lzma.LZMAError(f"its save is cut short, or is over {_MOST_SAVE_BYTES // limits.MEGABYTE} MB")
    return save


def _header(file: PathLike, line: str) -> _Header:
    try:
        header = json.decode(line, type=_Header)
    except (msgspec.DecodeError, RecursionError):
        raise WorldgenError(
            f"{file} is not a worldgen replay. `worldgen replay save FILE` writes one."
        ) from None
    if header.worldgen_replay not in (_FOUNDED, _RESUMED):
        raise WorldgenError(
            f"{file} is in replay format {header.worldgen_replay}; "
            f"this worldgen reads formats {_FOUNDED} and {_RESUMED}. Upgrade it."
        )
    if not (0 < header.generator <= VERSIONS.generator and 0 < header.engine <= VERSIONS.engine):
        raise WorldgenError(
            f"{file} was recorded with {Versions(header.generator, header.engine)}, but this worldgen has "
            f"{VERSIONS}. Upgrade it."
        )
    return header
