"""Rules of the code's layout that import-linter cannot hold."""

import inspect
import re
from pathlib import Path

import pytest
from msgspec import Struct

import worldgen as wg
from docs.tables import PAGE, page
from travel.commands import COMMANDS, Command
from travel.events import EVENTS, Event
from travel.journey.events import JourneyEvent
from worldgen.campaign.commands.base import RECORDS, Action

ROOT = Path(__file__).parents[1]


def files_with(pattern, suffixes=(".py",)):
    sources = (file for package in ("worldgen", "travel", "exports") for file in (ROOT / package).rglob("*"))
    found = (
        file for file in sources if file.suffix in suffixes and re.search(pattern, file.read_text("utf-8"))
    )
    return {file.relative_to(ROOT).parent.as_posix() for file in found}


def test_sql_is_only_in_the_store():
    assert files_with(r"\b(SELECT|INSERT|DELETE FROM|PRAGMA|sqlite3)\b") == {"worldgen/campaign/store"}


def test_colours_are_only_in_the_style():
    assert files_with(r"#[0-9a-fA-F]{6}", (".py", ".js", ".css", ".html")) == {"exports/style"}


@pytest.mark.parametrize(
    ("base", "registry"), [(Event, EVENTS), (JourneyEvent, EVENTS), (Command, COMMANDS), (Action, RECORDS)]
)
def test_every_record_that_is_saved_is_registered(base, registry):
    assert wg.Campaign
    assert set(base.__subclasses__()) - set(registry.values()) <= {JourneyEvent}


def test_a_record_without_a_tag_of_its_own_is_refused():
    class Untagged(Struct, tag=True):
        pass

    with pytest.raises(TypeError, match="needs a tag"):
        EVENTS.add(Untagged)


def test_the_manual_lists_the_tables_as_they_are():
    assert PAGE.read_text("utf-8") == page(), "Run `python docs/tables.py`."


def test_help_shows_the_options_that_a_record_declares():
    assert {"place", "biome", "remove_site"} < set(inspect.signature(wg.Campaign.edit).parameters)
    assert "march: A forced march" in wg.Campaign.travel.__doc__
