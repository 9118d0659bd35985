"""Which views go into which folders, and the note of what was last written there."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from exports.files.audience import GM, GM_MARK, PLAYERS, PLAYERS_MARK
from exports.files.writing import check_audience, claimed, remove_if_bare
from exports.formats import BOOK, DEFAULT_FORMATS, FORMATS, clear, format_name, write
from exports.view import View
from travel.state import Party
from worldgen.api.export_options import is_an_extract, view_for_export
from worldgen.api.folders import players_folder
from worldgen.base.arguments import Progress
from worldgen.base.errors import plain_refusals
from worldgen.base.paths import file_name
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.errors import SaveError
from worldgen.campaign.store.export_notes import UNFINISHED, ExportNotes
from worldgen.campaign.store.save import Save
from worldgen.views.gm_outlook import GmOutlook
from worldgen.views.party_outlook import PartyOutlook

_PLANES = "planes"


class Wish(NamedTuple):
    """What was asked for. No plane means each that has been entered, and no formats the usual ones."""

    root: Path
    plane: str | None
    formats: Sequence[str]
    options: dict[str, Any]


class Job(NamedTuple):
    folder: str
    """Below the folder being written to."""
    view: View
    formats: Sequence[str]
    options: dict[str, Any]
    whole: bool
    """Whether these are all of the formats that the folder is to have."""


class Export(NamedTuple):
    jobs: list[Job]
    outdated: Callable[[Path], list[str]]
    """The folders below a root whose party or plane is no more, as after an undo."""
    step: int | None
    """The present, if these are the campaign's own folders, of which the save keeps a note."""


def _folders(
    present: CampaignState, top: str, party: Party, player: bool, plane: str | None = None
) -> dict[str, str]:
    """By plane. Players get only the planes that they know."""
    return {
        name: top
        if name == present.home or (plane and not top)
        else f"{top}/{_PLANES}/{file_name(name)}".lstrip("/")
        for name in ([plane] if plane else present.planes)
        if not player or present.memory(party.name, name).known.hexes
    }


def _jobs(present: CampaignState, top: str, party: Party, player: bool, wish: Wish) -> list[Job]:
    jobs, before = [], ExportNotes(present.save).formats() if top else {}
    for plane, folder in _folders(present, top, party, player, wish.plane).items():
        outlook = (PartyOutlook if player else GmOutlook)(present, party, plane)
        had = set(before.get(folder, ()))
        # A book takes long to set, so one that the user has deleted is not brought back.
        if not (wish.root / folder / BOOK).exists():
            had.discard("book")
        usual = [kind for kind in FORMATS if kind in DEFAULT_FORMATS or kind in had]
        with plain_refusals():
            view, options = view_for_export(
                partial(outlook.view, True),
                outlook.locate,
                wish.formats,
                wish.options,
                "book" in usual,
                wish.root / folder if top == GM else None,
            )
        jobs.append(Job(folder, view, [*map(format_name, wish.formats)] or usual, options, not wish.formats))
    return jobs


def _marked(root: Path, patterns: Iterable[str], player: bool) -> set[str]:
    mark = PLAYERS_MARK if player else GM_MARK
    return {
        file.parent.relative_to(root).as_posix() for each in patterns for file in root.glob(f"{each}/{mark}")
    }


def to_a_folder(present: CampaignState, party: Party, player: bool, wish: Wish) -> Export:
    wanted = set(_folders(present, "", party, player).values())
    outdated = (
        (lambda root: sorted(_marked(root, [f"{_PLANES}/*"], player) - wanted)) if player else lambda root: []
    )
    return Export(_jobs(present, "", party, player, wish), outdated, None)


def to_own_folders(present: CampaignState, party: str | None, player: bool, wish: Wish) -> Export:
    """The GM's files, unless `player`, and each party's."""
    tops = {each.name: players_folder(each.name, present.party_names) for each in present.parties}
    parties = present.parties if party is None else [present.party(party)]
    jobs = [] if player else _jobs(present, GM, parties[0], False, wish)
    # The party may never have heard of what the GM picks out to print.
    for each in parties if player or not is_an_extract(wish.formats, wish.options) else ():
        jobs += _jobs(present, tops[each.name], each, True, wish)
    wanted = {job.folder for job in jobs}
    for each in present.parties:
        wanted.update(_folders(present, tops[each.name], each, True).values())
    # The GM may ask for a plane that nobody has entered, and keeps it until an export of everything.
    swept = (PLAYERS,) if wish.formats or wish.plane or player or party else (PLAYERS, GM)
    noted = {folder for folder in ExportNotes(present.save).formats() if folder.split("/")[0] in swept}

    def outdated(root: Path) -> list[str]:
        found = _marked(root, [f"{PLAYERS}/{_PLANES}/*", f"{PLAYERS}/*/{_PLANES}/*"], player=True)
        return sorted((noted | found) - wanted, reverse=True)

    return Export(jobs, outdated, present.history.head)


def carry_out(export: Export, root: Path, save: Save, progress: Progress | None = None) -> list[Path]:
    def note(change: Callable[[ExportNotes], None]) -> None:
        # If the save cannot take the note, the files are written all the same, and `status` calls them stale.
        if export.step is not None:
            with suppress(SaveError):
                save.write(lambda: change(ExportNotes(save)))

    def report(_: str) -> None:
        if progress:
            progress(next(done), len(files))

    def write_one(job: Job) -> list[Path]:
        return write(job.view, root / job.folder, job.formats, report, **job.options)

    # The folder that holds all of the parties' folders, or all of the planes', is marked too.
    tops = {
        (root / job.folder.partition(f"{_PLANES}/")[0].split("/")[0], job.view.handout) for job in export.jobs
    }
    for top, handout in tops:
        check_audience(top, handout)
    outdated = export.outdated(root)
    for folder in outdated:
        _remove(root, folder)
    files = [(job.folder, kind) for job in export.jobs for kind in job.formats]
    done = count(1)
    try:
        with ThreadPoolExecutor(2) as pool:
            paths = [path for paths in pool.map(write_one, export.jobs) for path in paths]
    except BaseException:
        note(
            lambda written: written.note(
                [each for each in files if each[1] in written.formats().get(each[0], ())], UNFINISHED
            )
        )
        raise
    for top, handout in tops:
        with claimed(top, handout):
            pass

    def finished(written: ExportNotes) -> None:
        written.forget([*outdated, *(job.folder for job in export.jobs if job.whole)])
        written.note(files, export.step or UNFINISHED)

    note(finished)
    return paths


def _remove(root: Path, below: str) -> None:
    folder = root / below
    if folder.is_dir() and folder.resolve().is_relative_to(root.resolve()):
        clear(folder)
        while folder != root and folder.parent != root and remove_if_bare(folder):
            folder = folder.parent
        if folder.name == _PLANES:
            remove_if_bare(folder)
