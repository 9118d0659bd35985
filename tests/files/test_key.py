"""The key, as an HTML parser and a Markdown renderer read it."""

import posixpath
import re
from dataclasses import replace
from html.parser import HTMLParser

import polars as pl
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import worldgen as wg
from exports.books import gazetteer
from exports.books.entries import Entries
from exports.books.key import key_files
from exports.books.key_map import KeyMap
from exports.document.markdown import Markdown
from exports.document.model import Heading, Items, Paragraph, Table
from exports.formats import write
from exports.picture.drawing import draw
from tests.files.views import CHAPTERS, HOSTILE, bare_view, gm_view, hostile_view

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PICTURE = KeyMap.of(draw(gm_view(), hex_pixels=4, bare=True))
both_forms = pytest.mark.parametrize("suffix", [".html", ".md"])


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.ids, self.links, self.text = [], [], [], ""
        self.feed(html.split("</head>")[-1])

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.ids += [value for name, value in attributes if name == "id"]
        self.links += [value for name, value in attributes if (tag, name) == ("a", "href")]

    def handle_data(self, data):
        self.text += data

    def handle_endtag(self, tag):
        if tag in ("td", "th"):
            self.text = self.text.rstrip("\n") + "|"


def key(view, suffix):
    files = key_files(Entries(view), lambda: PICTURE)
    render = RENDERER.render if suffix == ".md" else str
    return {name: Page(render(files[name].decode())) for name in files if name.endswith(suffix)}


def text(view, suffix):
    return key(view, suffix)["key" + suffix].text.replace("|\n", "|")


@both_forms
def test_land_is_written_up_by_region_and_open_water_is_only_summed_up(suffix):
    view = gm_view()
    written = text(replace(view, hexes=view.hexes.reverse()), suffix)
    rows = view.hexes.select("address", "biome", "description").rows()
    for address, biome, description in rows:
        assert written.count(f"{address} {biome}. {description}") == (biome != "Sea")
    sea = written[written.index("Gull Sound sea, 7 hexes") :]
    assert "Sea|Wild: 01.01, 01.05. Dangerous: 01.02, 01.06. Deadly: 01.03, 01.07. Safe: 01.04." in sea
    assert "Mirewood forest, 56 hexes" in written, "the unnamed plains and mountains lie beside it"


def test_hexes_down_a_column_are_listed_as_a_run():
    view = gm_view()
    assert "Sea|01.01–07." in text(replace(view, hexes=view.hexes.drop("danger")), ".md")


def test_open_water_that_the_gm_has_described_is_written_up():
    view = gm_view()
    assert "01.01 Sea. Ground number 101." in text(replace(view, rewritten=[view.hexes["hex_id"][0]]), ".md")


def test_the_key_has_the_order_of_the_book():
    written = key_files(Entries(replace(gm_view(), chapters=CHAPTERS)), lambda: PICTURE)["key.md"].decode()
    assert re.findall(r"^## .*</a>(.*)", written, re.MULTILINE) == [
        *("Overview", "Realms", "Regions", "Settlements", "Sites", "Factions"),
        *("Travel journal", "Weather", "Index"),
    ]
    assert "### The Salt Guild" in written


@both_forms
@pytest.mark.parametrize(
    "expected",
    [
        "This map has 63 hexes, 2 realms, 2 settlements and 1 wild site.",
        "Town · capital of Arden",
        "People: 1,800",
        "Secret: It is hollow.",
        "Note: Ask about the bell.",
        "Leads to: The Leaning Spire (07.06)",
        "Led to from: Harrowgate (03.02)",
        "Rumoured in: Harrowgate (03.02)",
        "Capital: Farhold, beyond this map",
        "Lights burn in The Leaning Spire.|Distorted: The Leaning Spire (07.06)|",
        "0|" + "Sunny|" * 8 + "Blizzard|Sunny|",
        "Mirewood forest 06.04",
        "They reach Eastwick.",
    ],
)
def test_the_gms_key_tells(suffix, expected):
    assert expected in text(gm_view(), suffix)


@both_forms
def test_a_handout_lists_rumours_by_where_they_were_heard(suffix):
    view = gm_view()
    rumours = view.rumours.drop("truth", "site_id", "heard_at_id").with_columns(day=pl.lit(2))
    written = text(replace(view, rumours=rumours), suffix)
    assert "In Harrowgate" in written and "Lights burn in The Leaning Spire.|day 2|" in written
    assert "Truth" not in written and "Rumoured in" not in written


@pytest.mark.parametrize(
    ("count", "die", "last"), [(2, "d6", "4–6"), (3, "d6", "5–6"), (4, "d4", "4"), (5, "d10", "9–10")]
)
def test_a_rumour_table_is_rolled_on_a_real_die(count, die, last):
    view = gm_view()
    written = text(replace(view, rumours=pl.concat([view.rumours] * count)), ".md")
    assert f"{die}|Rumour|Truth|" in written and f"{last}|Lights burn" in written


def test_a_site_in_a_hex_that_was_never_seen_still_has_its_entry():
    view = gm_view()
    written = text(replace(view, hexes=view.hexes.filter(pl.col("col") < 7)), ".md")
    assert written.count("It is hollow.") == 1


@both_forms
@pytest.mark.parametrize("hexes", [0, 4])
def test_what_a_view_lacks_is_left_out(suffix, hexes):
    written = text(bare_view(hexes), suffix)
    assert not [
        word for word in ("None", "null", "Realms", "Rumours", "Weather", "journal") if word in written
    ]


@both_forms
@pytest.mark.parametrize("one_page", [True, False])
def test_every_link_lands_on_one_anchor(suffix, one_page, monkeypatch):
    if not one_page:
        monkeypatch.setattr(gazetteer, "ONE_PAGE_HEXES", 10)
        monkeypatch.setattr(gazetteer, "SHEET_SIDE", 4)
    pages = key(gm_view(), suffix)
    assert (len(pages) == 1) == one_page
    assert sum(page.text.count("Ground number") for page in pages.values()) == 56
    for name, page in pages.items():
        assert page.links
        for link in page.links:
            path, anchor = link.split("#")
            home = posixpath.normpath(posixpath.join(name, "..", path)) if path else name
            assert pages[home].ids.count(anchor) == 1


@both_forms
def test_hostile_names_stay_text(suffix):
    page = key(hostile_view(), suffix)["key" + suffix]
    assert page.text.count(HOSTILE) == page.text.count("onerror") > 10
    assert not {"script", "code", "pre", "ol"} & set(page.tags)
    assert (page.tags.count("img"), page.tags.count("h1")) == (0, 1)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.text("a1 \n\t.)-+*_`~#=<>[]()!|\\&;:/", min_size=1).filter(str.strip))
def test_markdown_shows_any_text_as_it_is(typed):
    blocks = [Heading(2, typed), Paragraph([typed]), Items([[typed]]), Table([typed], [[[typed]]])]
    page = Page(RENDERER.render(Markdown(str).blocks(blocks)))
    assert page.tags == ["h2", "p", "ul", "li", "table", "thead", "tr", "th", "tbody", "tr", "td"]
    words = typed.split()
    assert page.text.split() == words * 3 + [*words[:-1], words[-1] + "|"] * 2


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_first_evening_prints_on_two_pages(browser, tmp_path, paper):
    wg.generate(seed=107, size=(8, 8)).export(tmp_path, "places")
    page = browser.new_page()
    page.goto((tmp_path / "first-evening.html").as_uri())
    assert len(pypdfium2.PdfDocument(page.pdf(format=paper))) == 2


def test_a_printed_key_has_running_heads_and_no_empty_hexes(browser, tmp_path):
    write(hostile_view(), tmp_path, ["key"])
    page = browser.new_page()
    page.goto((tmp_path / "key.html").as_uri())
    printed = [each.get_textpage().get_text_range() for each in pypdfium2.PdfDocument(page.pdf())]
    assert len(printed) > 2 and all("</script><img" in each for each in printed)
    assert "Ground number 302" in "".join(printed) and "Ground number 303" not in "".join(printed)
