"""The book, as PDFium reads it."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import worldgen as wg
from exports.books.map_sheets import sheets
from exports.formats import write
from tests.files.views import CHAPTERS, bare_view, gm_view

MARKUP = "#panic(\"x\") $a$ *b* _c_ `d` <e> @f [g] \\ // = ~ -- ... 'h'"


class Book:
    def __init__(self, path):
        document = pypdfium2.PdfDocument(Path(path).read_bytes())
        self.size = [round(points / 72 * 25.4) for points in document[0].get_size()]
        texts = (page.get_textpage().get_text_range() for page in document)
        self.pages = ["", *(" ".join(text.split()) for text in texts)]
        self.text = " ".join(self.pages)
        self.marks = [
            (mark.level, mark.get_title(), mark.get_dest().get_index() + 1) for mark in document.get_toc()
        ]
        self.chapters = [title for level, title, _ in self.marks if level == 0]
        self.page_of = {title: page for _, title, page in self.marks}


@cache
def world():
    return wg.generate(seed=42, size=(10, 8))


def printed(source, **options):
    with TemporaryDirectory() as folder:
        (path,) = source.export(folder, "book", **options)
        return Book(path)


@cache
def whole():
    return printed(world())


def test_the_chapters_come_in_the_order_of_a_hex_crawl():
    assert [title for title in whole().chapters if title not in world().view().chapters] == [
        *("The first evening", "The map", "Regions", "Settlements", "Sites"),
        *("Weather", "Creatures", "Index"),
    ]
    assert whole().size == [210, 297]


def test_the_first_evening_is_the_two_sides_of_one_sheet():
    assert (whole().page_of["The first evening"], whole().page_of["The map"]) == (3, 5)


def test_each_place_has_a_bookmark_a_running_head_and_its_rooms_or_people():
    book, starts = whole(), sorted(page for *_, page in whole().marks)
    for site in world().sites.to_dicts():
        first = book.page_of[site["name"]]
        pages = [
            page for page in book.pages[first : next(at for at in starts if at > first)] if len(page) > 9
        ]
        assert all(f"{site['name']} · {site['address']}" in page for page in pages)
        named = world().people if site["rank"] else world().rooms
        assert all(name in " ".join(pages) for name in named.filter(site_id=site["site_id"])["name"])
        assert first % 2 == 0 or not site["rank"], "a settlement opens a spread"


def test_page_references_lead_to_the_right_pages():
    book, checked = whole(), 0
    for name, address in world().sites["name", "address"].rows():
        cited = re.findall(rf"{re.escape(name)}(?: \({address}\))? p\.(\d+)", book.text)
        assert set(cited) == {str(book.page_of[name])}
        checked += len(cited)
    assert checked > 3 * world().sites.height


def test_every_creature_met_is_described_and_indexed():
    book = whole()
    index = " ".join(book.pages[book.page_of["Index"] :])
    for name in set(world().denizens["creature"]):
        page = int(re.search(rf"(?<=\d |[A-Z] ){name} creature p\.(\d+)", index)[1])
        row = world().creatures.filter(creature=name).row(0, named=True)
        assert name in book.pages[page] and f"AC {row['ac']}, {row['hp']} hp" in book.pages[page]
    assert "Creative Commons" in book.pages[2]


def test_a_regions_encounter_table_is_the_one_that_play_rolls_on():
    address, table = re.search(
        r"As at (\S+) in .*? Day Night Met (.*?) (?:Enc|Keyed|In an)", whole().text
    ).groups()
    rolled = wg.Campaign(world()).encounter_table(address)
    for row in rolled.day:
        faces = f"{row.lowest}–{row.highest}" if row.highest > row.lowest else str(row.lowest)
        assert re.search(rf"(^| ){faces} (\S+ )?{re.escape(row.number)} {row.creature} p\.", table)


def test_one_site_is_a_few_loose_pages_with_the_licences_notice():
    first, second = world().sites.filter(rank=0)["name"][:2]
    book = printed(world(), sites=first.upper(), paper="Letter")
    assert [title for _, title, _ in book.marks] == [first]
    assert book.size == [216, 279] and "Creative Commons" in book.text
    assert f"{second} ·" not in book.text


def test_an_area_has_only_its_own_sites():
    book = printed(world(), area=("05.08", "01.01"))
    inside = set(world().sites.filter(pl.col("col") <= 5)["name"])
    assert inside and set(world().sites["name"]) & set(book.page_of) == inside
    assert "The first evening" not in book.chapters


def test_an_extract_is_of_the_partys_plane_and_gives_a_grown_maps_own_addresses(tmp_path):
    game = wg.Campaign(wg.generate(seed=42, size=(3, 3)))
    game.grow(2)
    game.portal("Ethereal")
    (path,) = game.export(tmp_path, "book", sections="map")
    assert path == tmp_path / "book.pdf" and "w1.n1 to 05.05" in Book(path).page_of


def test_of_too_many_places_some_have_only_a_short_entry(monkeypatch):
    monkeypatch.setattr("exports.books.pdf.book.MOST_PLANS", 2)
    book, sites = printed(world(), sections=["settlements", "sites"]), world().sites["name", "address"].rows()
    assert sum(name in book.page_of for name, _ in sites) == 2
    assert all(name in book.page_of or f"{name} ({address})" in book.text for name, address in sites)


def test_a_section_can_be_printed_alone(tmp_path):
    (path,) = write(replace(gm_view(), chapters=CHAPTERS), tmp_path, ["book"], sections=["Factions"])
    assert [title for _, title, _ in Book(path).marks] == ["Factions", "The Salt Guild"]
    assert "It meets in Harrowgate." in Book(path).text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"paper": "A5"}, "no paper 'A5'. Choose from a4, letter"),
        ({"sections": "maps"}, "no section 'maps'. Choose from evening, map"),
        ({"sections": "journal"}, "nothing to print"),
        ({"sites": "Nowhere At All"}, "Nowhere At All"),
        ({"area": (50, 50, 60, 60)}, "no hex of the map"),
    ],
)
def test_a_bad_choice_is_refused_with_the_cause(options, message):
    with pytest.raises(wg.WorldgenError, match=message):
        printed(world(), **options)


def test_an_area_too_large_for_a_book_is_refused():
    with pytest.raises(wg.WorldgenError, match=r"at most 2,500 hexes, and that area has 2,600"):
        printed(wg.generate(seed=42, size=(52, 50)), area=("01.01", "52.50"))


def test_markup_prints_as_typed_and_a_word_that_the_fonts_lack_is_an_ellipsis(tmp_path):
    view = replace(gm_view(town=MARKUP, tower="Tour Élevée Ωμέγα 東京"), title=MARKUP)
    book = Book(*write(view, tmp_path, ["book"]))
    assert MARKUP in book.pages[1] and f"{MARKUP} (03.02)" in book.text
    assert "Tour Élevée Ωμέγα … (07.06)" in book.text


def test_a_view_with_next_to_nothing_still_makes_a_book(tmp_path):
    assert Book(*write(bare_view(1), tmp_path, ["book"])).chapters == ["The map", "Regions"]


def test_the_players_have_their_own_and_both_keep_their_paper(tmp_path):
    game = wg.Campaign(wg.generate(seed=42, size=(4, 4)))
    game.save(tmp_path)
    game.export(None, "book", paper="letter")
    game.rest(auto=True)
    game.export()
    theirs, own = (Book(tmp_path / whose / "book.pdf") for whose in ("players", "gm"))
    assert theirs.size == own.size == [216, 279]
    assert "You spend the day resting" in theirs.text and "You spend the day resting" in own.text
    assert "Secret:" in own.text and "Secret:" not in theirs.text
    (tmp_path / "gm/book.pdf").unlink()
    game.rest(auto=True)
    assert tmp_path / "gm/book.pdf" not in game.export(), "a book that was deleted is no longer wanted"
    assert not game.status().stale
    assert not [name for name in game.world.sites.filter(hidden=True)["name"] if f"{name} ·" in theirs.text]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.integers(-9, 9), st.integers(-9, 9), st.integers(1, 70), st.integers(1, 70))
def test_the_map_pages_show_every_hex_at_a_size_that_can_be_read(col, row, cols, rows):
    shown = set()
    for (left, top, right, bottom), hex_mm in sheets((col, row, col + cols - 1, row + rows - 1), 180, 214):
        assert hex_mm >= 12 and (bottom - top + 1.5) * hex_mm <= 214.1
        shown |= {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}
    assert shown == {(x, y) for x in range(col, col + cols) for y in range(row, row + rows)}
