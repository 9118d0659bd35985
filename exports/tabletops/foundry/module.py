"""The module's files: its manifest, its pack and its pictures."""

from collections.abc import Collection, Iterable
from html import escape

import msgspec

from exports.books.entries import Entries, Row
from exports.canvas.fonts import FontFile
from exports.plans.towns.model import TownPlan
from exports.tabletops.foundry.journal import OVERVIEW, Journal, Leaf, leaves_of
from exports.tabletops.foundry.leveldb import database_files
from exports.tabletops.foundry.naming import CORE_VERSION, Document, Names
from exports.tabletops.foundry.scenes import Scenes
from exports.tabletops.stages import chosen_sites, in_parallel, stages_of

_PACK = "packs/adventure"
_MOST_PINS = 2000
"""On a map with more sites, only those that have a page are pinned."""


def module_files(
    entries: Entries,
    theme: str = "atlas",
    hide: Iterable[str] = (),
    font: FontFile | None = None,
    sites: Collection[str] = (),
) -> dict[str, bytes]:
    view, names = entries.view, Names(entries.view)
    pinned = list(entries.sites.values()) if len(entries.sites) <= _MOST_PINS else chosen_sites(entries, ())
    staged = {site["site_id"] for site in chosen_sites(entries, sites)}
    journal = Journal(entries, names, pinned)
    painter = Scenes(view, names, journal, theme)
    scenes = [painter.hex_map(pinned, hide or (), font)]
    chapters = {**view.chapters, **({"People and jobs": view.journal} if view.journal else {})}
    notes = [journal.entry(title, title, [Leaf(OVERVIEW, title, page)]) for title, page in chapters.items()]
    for site in pinned:
        leaves, own = _inside(entries, site, painter, theme) if site["site_id"] in staged else ([], [])
        scenes += [scene | {"folder": names.id_of("Scene", _shelf(site))} for scene in own]
        notes.append(
            journal.site_entry(site, leaves, own) | {"folder": names.id_of("JournalEntry", _shelf(site))}
        )
    used = {each.get("folder") for each in (*scenes, *notes)}
    folders = [
        names.document(f"{view.title}: {shelf}", kind, shelf, type=kind)
        for kind in ("Scene", "JournalEntry")
        for shelf in ("settlements", "sites")
        if names.id_of(kind, shelf) in used
    ]
    adventure = names.document(view.title, "adventure", scenes=scenes, journal=notes, folders=folders)
    pack = database_files(f"!adventures!{adventure['_id']}".encode(), msgspec.json.encode(adventure))
    files = {f"{_PACK}/{name}": content for name, content in pack.items()}
    files["module.json"] = msgspec.json.format(msgspec.json.encode(_manifest(entries, names)))
    painted = in_parallel(lambda paint: paint(), painter.pictures.values())
    return {names.on_disk(name): content for name, content in files.items()} | dict(
        zip(painter.pictures, painted, strict=True)
    )


def _shelf(site: Row) -> str:
    return "settlements" if site["rank"] else "sites"


def _inside(entries: Entries, site: Row, painter: Scenes, theme: str) -> tuple[list[Leaf], list[Document]]:
    place = entries.view.places[site["site_id"]]
    leaves, plan = leaves_of(place), place.plan
    if isinstance(plan, TownPlan):
        return leaves, [painter.town(site, entries.file_names[site["site_id"]], plan)]
    titles = {leaf.key: leaf.title for leaf in leaves}
    stages = enumerate(stages_of(entries, site, plan, theme), 1)
    return leaves, [painter.level(site, number, stage, plan.surroundings, titles) for number, stage in stages]


def _manifest(entries: Entries, names: Names) -> Document:
    title = entries.view.title
    return {
        "id": names.module,
        "title": title + " (the players' map)" * entries.view.handout,
        "description": f"<p>The scenes and journal of {escape(title)}, made by worldgen.</p>",
        "version": "1.0.0",
        "compatibility": {"minimum": CORE_VERSION.partition(".")[0]},
        "packs": [
            {
                "name": "adventure",
                "label": title,
                "path": _PACK,
                "type": "Adventure",
                # Players may otherwise open any pack.
                "ownership": {"PLAYER": "NONE", "TRUSTED": "NONE", "ASSISTANT": "OWNER"},
            }
        ],
    }
