"""The vault's links hold, and the GM's writing outlives every export."""

import re
from dataclasses import replace

import h3
import polars as pl
import pytest

from exports.books.obsidian import contents as pages
from exports.formats import write
from tests.files.views import CHAPTERS, bare_view, cell, gm_view, hostile_view

MINE = "The mayor owes them 40 crowns."


@pytest.fixture
def vault(tmp_path):
    write(gm_view(), tmp_path, ["obsidian"])
    return tmp_path / "obsidian"


def export(vault, view=None):
    write(view or gm_view(), vault.parent, ["obsidian"])


def read(path):
    return path.read_text(encoding="utf-8")


def change(path, old, new):
    assert old in read(path)
    path.write_text(read(path).replace(old, new), encoding="utf-8")


def annotate(path):
    change(path, "## Notes\n", f"## Notes\n{MINE}\n")


def targets(path):
    ways = re.findall(r"(?<!\\)\[\[([^|\]]+)\|", read(path))
    assert all(way.startswith(("./", "../")) for way in ways), "Obsidian reads only these as relative"
    return [(path.parent / (way if way.endswith(".svg") else f"{way}.md")).resolve() for way in ways]


def links(path):
    return [target.stem for target in targets(path)]


def assert_links_hold(vault):
    notes = list(vault.rglob("*.md"))
    assert len({path.stem.casefold() for path in notes}) == len(notes)
    assert {target for path in notes for target in targets(path)} <= {*vault.resolve().rglob("*")}


def test_two_worlds_in_one_vault_keep_their_links_apart(tmp_path):
    for world in ("first", "second"):
        write(gm_view(), tmp_path / world, ["obsidian"])
    for world in ("first", "second"):
        reached = targets(tmp_path / world / "obsidian/Sites/Harrowgate.md")
        assert reached and all(path.is_file() and world in path.parts for path in reached)


def test_a_chapter_is_a_note_that_the_worlds_note_leads_to(vault):
    export(vault, replace(gm_view(), chapters=CHAPTERS))
    assert "Factions" in links(vault / "The Arden Coast.md")
    assert links(vault / "Factions.md") == ["Harrowgate"]


def test_every_hex_site_and_realm_has_a_linked_note(vault):
    assert [len(list((vault / kind).iterdir())) for kind in ("Hexes", "Sites", "Realms")] == [63, 3, 2]
    assert {"The Leaning Spire", "Hex 03.02", "Arden"} <= set(links(vault / "Sites/Harrowgate.md"))
    assert_links_hold(vault)


@pytest.mark.parametrize(("col", "row"), [(4, 3), (5, 3)])
def test_a_hex_links_to_the_cells_that_touch_it(vault, col, row):
    touching = gm_view().hexes.filter(pl.col("hex_id").is_in(h3.grid_ring(cell(col, row), 1)))
    linked = {name for name in links(vault / f"Hexes/Hex 0{col}.0{row}.md") if name.startswith("Hex")}
    assert linked == {f"Hex {address}" for address in touching["address"]}
    assert len(linked) == 6


def test_writing_above_and_below_stays_where_it_was(vault):
    note = vault / "Sites/Eastwick.md"
    annotate(note)
    change(note, "tags:", "visited: true\ntags:")
    before = read(note)
    export(vault)
    assert read(note) == before


def test_writing_among_our_lines_moves_below_them_once(vault):
    note = vault / "Sites/Eastwick.md"
    change(note, "The well has turned.", f"The well has turned. {MINE}")
    export(vault)
    export(vault)
    ours, theirs = read(note).split("## Notes")
    assert (ours.count(MINE), theirs.count(MINE)) == (0, 1)


def test_a_note_saved_with_other_line_ends_and_bytes_keeps_them(vault):
    note = vault / "Sites/Eastwick.md"
    note.write_bytes(note.read_bytes().replace(b"\n", b"\r\n") + b"caf\xe9")
    export(vault)
    assert note.read_bytes().split(b"## Notes")[1].strip() == b"caf\xe9"


def test_a_renamed_site_takes_the_gms_writing_along(vault):
    annotate(vault / "Sites/Harrowgate.md")
    export(vault, gm_view(town="Newgate"))
    assert MINE in read(vault / "Sites/Newgate.md")
    assert not (vault / "Sites/Harrowgate.md").exists()
    assert_links_hold(vault)


def test_two_sites_that_swap_names_keep_their_own_notes(vault):
    annotate(vault / "Sites/Harrowgate.md")
    export(vault, gm_view(town="The Leaning Spire", tower="Harrowgate"))
    (note,) = (path for path in vault.rglob("*.md") if MINE in read(path))
    assert note.stem.startswith("The Leaning Spire") and "The Wet Hen" in read(note)
    assert_links_hold(vault)


def test_a_note_that_the_gm_renamed_and_moved_stays_so(vault):
    annotate(vault / "Sites/Harrowgate.md")
    moved = (vault / "Sites/Harrowgate.md").rename(vault / "Home base.md")
    # Obsidian mends the links to a renamed note by itself.
    change(vault / "Realms/Arden.md", "[[../Sites/Harrowgate|", "[[Home base|")
    export(vault, gm_view())
    assert MINE in read(moved)
    assert not (vault / "Sites/Harrowgate.md").exists()
    assert read(vault / "Realms/Arden.md").endswith("## Notes\n")
    assert_links_hold(vault)


def test_a_removed_site_leaves_a_note_only_if_the_gm_wrote_in_it(vault):
    annotate(vault / "Sites/Eastwick.md")
    export(vault, replace(gm_view(), sites=gm_view().sites.head(1)))
    assert sorted(path.stem for path in (vault / "Sites").iterdir()) == ["Eastwick", "Harrowgate"]
    assert "no longer on the map" in read(vault / "Sites/Eastwick.md")
    export(vault)
    assert all(text in read(vault / "Sites/Eastwick.md") for text in (MINE, "The well has turned."))


def test_the_gms_own_notes_and_copies_are_left_alone(vault):
    annotate(vault / "Sites/Harrowgate.md")
    theirs = {
        vault / "Sites/newgate.md": "Mine.",
        vault / "Sites/Copy.md": read(vault / "Sites/Harrowgate.md"),
    }
    for path, text in theirs.items():
        path.write_text(text, encoding="utf-8")
    export(vault, gm_view(town="Newgate"))
    assert {path: read(path) for path in theirs} == theirs
    assert MINE in read(vault / "Sites/Newgate (03.02).md")


def test_a_large_map_has_notes_for_the_hexes_that_hold_something(vault, monkeypatch):
    annotate(vault / "Hexes/Hex 01.01.md")
    monkeypatch.setattr(pages, "EVERY_HEX_UP_TO", 10)
    export(vault)
    kept = sorted(path.stem[-5:] for path in (vault / "Hexes").iterdir())
    assert kept == ["01.01", "03.02", "04.04", "05.04", "07.06"]
    assert_links_hold(vault)


@pytest.mark.parametrize("view", [hostile_view(), gm_view(town="東" * 300, tower="..."), bare_view()])
def test_any_name_makes_a_file_that_every_system_can_hold(tmp_path, view):
    paths = write(view, tmp_path, ["obsidian"])
    before = [path.read_bytes() for path in paths]
    for path in paths:
        assert path.parent.name in {"obsidian", "Hexes", "Sites", "Realms"}
        assert not re.search(r'[\\/:*?"<>|#^\[\]]|^\.|[. ]$|^CON$', path.stem)
        assert len(path.name.encode()) < 255
    assert_links_hold(tmp_path)
    assert [path.read_bytes() for path in write(view, tmp_path, ["obsidian"])] == before
