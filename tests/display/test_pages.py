from html.parser import HTMLParser

import pytest
from rich.cells import cell_len

import worldgen as wg
from exports.document.html import for_notebook
from exports.document.model import Lines, facts_of, table_of_values, title
from exports.document.terminal import as_text

HOSTILE = "<script>'x'</script> [red]$a$ & 龍"


class Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def things():
    world = wg.generate(42, (12, 10), season="Summer")
    game = wg.Campaign(world, {"name": HOSTILE, "supplies": 10, "characters": [{"name": "Oda"}]})
    site = game.edit("06.05", add_site="Windmill", name=HOSTILE) and game.site(HOSTILE)
    outcome = game.rest(2, auto=True)
    return {
        "hex": game.hex("06.05"),
        "site": site,
        "party": game.party(),
        "status": game.status(),
        "players' status": game.status().for_players(),
        "day": outcome.days[0],
        "outcome": outcome,
        "players' outcome": outcome.for_players(),
        "forecast": game.forecast("07.05", runs=3),
        "route": game.route("07.05"),
        "moved": game.undo(),
        "world": world,
        "campaign": game,
    }


def test_everything_has_a_short_repr_and_a_fuller_page(things):
    for name, thing in things.items():
        assert len(repr(thing)) < 120, name
        assert "\n" not in repr(thing), name
        assert "\n" in str(thing), name


def test_a_users_text_stays_text_in_terminal_and_notebook(things):
    for name in ("hex", "site", "party", "status", "players' status", "day", "outcome", "forecast"):
        page = Parsed(things[name]._repr_html_())
        assert HOSTILE in page.text, name
        assert "script" not in page.tags, name
        assert HOSTILE in str(things[name]), name


def test_a_world_shows_its_map_in_a_notebook(things):
    assert things["world"]._repr_html_() is None
    assert things["world"]._repr_png_().startswith(b"\x89PNG")


def test_a_table_lines_up_in_any_script_and_drops_empty_columns():
    text = as_text([table_of_values(("name", "none", "n"), [("龍龍龍", None, 5), ("Al", "", 120)])])
    assert [cell_len(line) for line in text.splitlines()] == [13, 13, 13]
    assert "none" not in text


def test_long_text_wraps_under_its_own_start():
    text = as_text([facts_of([("Note", "word " * 30), ("Empty", None)])], width=50)
    first, *rest = text.splitlines()
    assert max(map(len, text.splitlines())) <= 50
    assert {line.index("word") for line in rest} == {first.index("word")}
    assert text.count("word") == 30


def test_no_text_can_send_the_terminal_a_command():
    code = "\x1b[2J\x9b\r"
    page = [
        title(code, code),
        facts_of([(code, code)]),
        table_of_values([code] * 2, [[code] * 2]),
        Lines([code]),
    ]
    assert not set(as_text(page)) & set("\x1b\x9b\r")


def test_dollar_signs_are_not_left_for_a_notebook_to_read_as_mathematics():
    assert "$5 or $" not in for_notebook([Lines(["$5 or $6"])])
