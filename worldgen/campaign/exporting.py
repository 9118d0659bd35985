"""Which views go into which folders, and the note of what was last written there."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from exports.folder import LEDGER, write_groups
from exports.formats import DEFAULT_FORMATS, FORMATS, write
from exports.view import View
from travel.state import Party
from worldgen.campaign.faults import SaveError
from worldgen.campaign.folder import (
    GM,
    GM_MARK,
    PLAYERS_MARK,
    file_name,
    mark,
    players_folder,
    refuse_gm_folder,
    refuse_players_folder,
)
from worldgen.campaign.party_map import placed_for
from worldgen.campaign.present import Present
from worldgen.campaign.save import Save
from worldgen.campaign.shelf import StoredMap
from worldgen.campaign.viewing import view_of


class Wish(NamedTuple):
    """What was asked for. No plane means each that has been entered, and no formats the usual ones."""

    plane: str | None
    formats: Sequence[str]
    options: dict[str, Any]


class Job(NamedTuple):
    folder: str
    """Below the folder being written to."""
    player: bool
    view: View
    formats: Sequence[str]
    options: dict[str, Any]


def jobs_for(present: Present, folder: str, party: Party, player: bool, wish: Wish) -> list[Job]:
    """One job a plane. Players get only the planes that they know."""
    plane, formats, options = wish
    planes = [plane] if plane else list(present.facts.about("map", StoredMap))
    if player:
        planes = [name for name in planes if present.knowledge(party.name, name).known.hexes]
    jobs = []
    for name in planes:
        on_top = name == present.home or (plane and not folder)
        below = folder if on_top else f"{folder}/planes/{file_name(name)}".lstrip("/")
        before = [kind for (kind,) in present.save.rows("SELECT format FROM exports WHERE folder = ?", below)]
        wanted = formats or [kind for kind in FORMATS if kind in DEFAULT_FORMATS or kind in before]
        placed = placed_for(present, party, name, player, options)
        jobs.append(Job(below, player, view_of(present, party, name, player, prose=True), wanted, placed))
    return jobs


def own_jobs(present: Present, party: str | None, player: bool, wish: Wish) -> list[Job]:
    """For the campaign's own folder: the GM's files, unless `player`, and each party's."""
    parties = present.parties if party is None else [present.party(party)]
    jobs = [] if player else jobs_for(present, GM, parties[0], False, wish)
    for each in parties:
        jobs += jobs_for(present, players_folder(each.name, present.party_names), each, True, wish)
    return jobs


def write_all(root: Path, jobs: list[Job]) -> list[Path]:
    def folders_of(job: Job) -> set[Path]:
        """Its own, and the one that holds all the parties' or all the planes'."""
        return {root / job.folder, root / job.folder.partition("planes/")[0].split("/")[0]}

    def carry_out(job: Job) -> list[Path]:
        paths = write(job.view, root / job.folder, job.formats, **job.options)
        for folder in folders_of(job):
            mark(folder, job.player)
        return paths

    for job in jobs:
        for folder in folders_of(job):
            (refuse_gm_folder if job.player else refuse_players_folder)(folder)
    with ThreadPoolExecutor(2) as pool:
        return [path for paths in pool.map(carry_out, jobs) for path in paths]


def note_written(save: Save, root: Path, jobs: list[Job], step: int, complete: bool) -> None:
    """After a `complete` export, our files go from the folders of parties and planes that were undone."""
    rows = [(job.folder, kind.strip().lower(), step) for job in jobs for kind in job.formats]
    # The files are written by now. If the save cannot take the note, `status` merely calls them stale.
    with suppress(SaveError), save.noting():
        before = {str(folder) for (folder,) in save.rows("SELECT folder FROM exports")} if complete else set()
        for folder in sorted(before - {job.folder for job in jobs}, reverse=True):
            if (root / folder).is_dir() and (root / folder).resolve().is_relative_to(root.resolve()):
                _clear(root / folder)
            save.run("DELETE FROM exports WHERE folder = ?", folder)
        save.run_each("INSERT OR REPLACE INTO exports VALUES (?, ?, ?)", rows)


def _clear(folder: Path) -> None:
    """Remove our files, and the folder if no others are in it: even its name may be a secret again."""
    write_groups(folder, {kind: {} for kind in FORMATS})
    with suppress(OSError):
        while all(path.name in (LEDGER, GM_MARK, PLAYERS_MARK) for path in folder.iterdir()):
            shutil.rmtree(folder)
            folder = folder.parent
