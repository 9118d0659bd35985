"""The one way in."""

import polars as pl
import pytest

import worldgen as wg
from tests.campaign.games import RIVALS, a_town, everything, new_game, saved
from travel.commands import Rest
from worldgen.generation import map_tables
from worldgen.model.tables import WORLD_TABLES, Table


def test_a_dict_of_options_does_what_the_method_does():
    by_dict, by_method = new_game(), new_game()
    goal = by_dict.hex(a_town(by_dict)).sites[0].name
    by_dict.execute({"command": "Travel", "to": goal, "days": 2, "auto": True})
    by_method.travel(goal, days=2, auto=True)
    assert everything(by_dict) == everything(by_method)


def test_an_edit_gives_its_events_and_what_it_changed():
    game = new_game()
    game.add_party(RIVALS, at=a_town(game))
    beside = game.hex().neighbours["N"]
    outcome = game.play({"command": "edit", "place": beside, "biome": "Desert"})
    assert [(event.event_kind, event.values) for event in outcome.events] == [("edit", ("biome", "Desert"))]
    changed = outcome.changed
    assert (changed.hexes, changed.planes, changed.parties, changed.rules) == (
        [beside],
        ["Material"],
        [],
        False,
    )
    assert (changed.knowledge, changed.revision) == (["The Lantern Company"], game.revision)


def test_play_gives_its_events_and_what_it_changed():
    game = new_game()
    outcome = game.execute(Rest(2, auto=True))
    assert [event.event_kind for event in outcome.events].count("dawn") == 2
    assert (outcome.changed.parties, outcome.changed.planes) == (["The Lantern Company"], [])
    assert game.house_rules({"travel": {"pace": "hexes"}}).changed.rules


def test_a_doubled_command_is_refused_and_loses_nothing():
    game = new_game()
    revision = game.revision
    game.execute(Rest(auto=True), revision)
    for again in (
        lambda: game.execute(Rest(auto=True), revision),
        lambda: game.undo(expected_revision=revision),
    ):
        with pytest.raises(wg.LostRace):
            again()
    assert game.status().day == 2


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ({"command": "rset"}, "Did you mean 'rest'"),
        ({"command": "rest", "dyas": 2}, "'days'"),
        (3, "not a command"),
    ],
)
def test_a_mistaken_command_names_its_cause(command, complaint):
    with pytest.raises(wg.WorldgenError, match=complaint):
        new_game().execute(command)


def test_a_new_table_needs_only_an_entry_and_a_maker(tmp_path, monkeypatch):
    saved(tmp_path).close()
    monkeypatch.setitem(
        WORLD_TABLES, "wells", Table("Wells.", {"well_id": str, "col": int, "row": int}, ("well_id",))
    )
    make = map_tables._tables

    def with_wells(*given):
        tables = make(*given)
        return tables | {
            "wells": tables["hexes"].filter(pl.col("bioluminescence") > 90).rename({"hex_id": "well_id"})
        }

    monkeypatch.setattr(map_tables, "_tables", with_wells)
    game = wg.Campaign.open(tmp_path)
    game.grow(3)
    game.export(None, "parquet")
    bright = game.world.hexes.filter(pl.col("bioluminescence") > 90)["hex_id"]
    assert pl.read_parquet(tmp_path / "gm/wells.parquet")["well_id"].equals(bright)
    assert not (tmp_path / "players/wells.parquet").exists()
