"""Saves that a release recorded itself, with what it showed of them. `saves/record.py` made them."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import worldgen as wg
from tests.campaign.games import everything, saved, world
from tests.campaign.saves.record import shown, shown_on_the_way_back
from tests.campaign.test_mishaps import posix, start
from worldgen.campaign import migrations
from worldgen.campaign.store import blobs
from worldgen.campaign.store.schema import FORMAT

SAVES = Path(__file__).parent / "saves"
NAMES = sorted(file.stem for file in SAVES.glob("format-*-*.json"))
each_save = pytest.mark.parametrize("name", NAMES)


def unpacked(name, folder):
    (folder / "campaign.db").write_bytes(content := lzma.decompress((SAVES / f"{name}.db.xz").read_bytes()))
    return content


def play_on(game):
    while game.pending:
        game.answer(auto=True)
    return game.rest(2, auto=True)


def test_every_released_format_has_saves():
    assert {int(name.split("-")[1]) for name in NAMES} >= set(range(1, FORMAT))


@each_save
def test_an_old_save_shows_what_it_showed_and_undoes_back_past_the_upgrade(name, tmp_path):
    unpacked(name, tmp_path)
    recorded, game = json.loads((SAVES / f"{name}.json").read_text("utf-8")), wg.Campaign.open(tmp_path)
    assert [shown(game.fork(future=future.id)) for future in game.futures[-1:]] == recorded["last future"]
    commands, day = game.history.height, game.status().day
    assert play_on(game).status.day > day
    game.undo(game.history.height - commands)
    assert shown_on_the_way_back(game) == recorded["back"]


@each_save
def test_an_old_save_exports_and_has_a_replay_from_where_it_stood(name, tmp_path):
    original = unpacked(name, tmp_path)
    game = wg.Campaign.open(tmp_path)
    assert (tmp_path / "campaign.format-1.db").read_bytes() == original
    assert wg.verify_replay(game.save_replay(tmp_path / "unplayed")).commands == 0
    play_on(game)
    rebuilt = wg.Campaign.from_replay(replay := game.save_replay(tmp_path / "played"))
    assert everything(rebuilt) == everything(game)
    assert (
        rebuilt.save_replay(tmp_path / "again").read_text().split("\n")[2:]
        == replay.read_text().split("\n")[2:]
    )
    assert game.handouts() / "key.md" in game.export(None, "key")


def test_an_old_save_keeps_its_house_rules_and_what_the_gm_chose(tmp_path):
    unpacked("format-1-another-plane", tmp_path)
    with wg.Campaign.open(tmp_path) as game:
        assert game.rules.tables["travel"]["pace"] == "hexes"
        assert game.rules.tables["landscapes"]["Woods"]["miles"] == 9
    unpacked("format-1-two-parties", tmp_path)
    game = wg.Campaign.open(tmp_path)
    game.reroll("02.02")
    assert (game.hex("風車").biome, game.hex("風車").note) == ("Swamp", "Keep out.")
    assert len(list(tmp_path.glob("campaign.format-1*.db"))) == 2


def test_an_edit_after_the_upgrade_does_not_reach_a_party_that_is_far_away(tmp_path):
    unpacked("format-1-two-parties", tmp_path)
    game = wg.Campaign.open(tmp_path)
    game.remove_site("New Home")
    assert "New Home" in game.sites(player=True)["name"]


def test_a_migration_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    original = unpacked(NAMES[0], tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "_remember_sites", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            wg.Campaign.open(tmp_path)
    assert (tmp_path / "campaign.db").read_bytes() == original
    wg.Campaign.open(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / "campaign.db")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (FORMAT,)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["campaign.db", "campaign.format-1.db"]


@posix
def test_a_read_only_old_save_can_be_read_and_refuses_play():
    with TemporaryDirectory() as name:
        original = unpacked("format-1-own-land", folder := Path(name))
        (folder / "campaign.db").chmod(0o444)
        folder.chmod(0o555)
        day, refusal = start("without_permission", folder).communicate()[0].splitlines()
        assert (day, "read-only" in refusal) == ("2", True)
        assert [file.read_bytes() for file in folder.iterdir()] == [original]


def test_a_save_gains_the_rules_that_a_later_release_adds(tmp_path, monkeypatch):
    saved(tmp_path).house_rules({"travel": {"idle_days": 77}})
    tables = wg.Rules.built_in().tables
    later = wg.Rules(tables | {"omens": {"Comet": 1}, "prose": tables["prose"] | {"omen": ["A comet."]}})
    monkeypatch.setattr(wg.Rules, "built_in", staticmethod(lambda: later))
    monkeypatch.setattr(blobs, "built_in_edition", lambda: "later")
    gained = wg.Campaign.open(tmp_path).rules.tables
    assert (gained["omens"], gained["prose"]["omen"], gained["travel"]["idle_days"]) == (
        {"Comet": 1},
        ["A comet."],
        77,
    )


def test_a_save_gains_a_table_of_the_world_that_it_never_stored(tmp_path, monkeypatch):
    write = blobs._with_prose
    with monkeypatch.context() as patch:
        patch.setattr(
            blobs, "_with_prose", lambda world: {k: v for k, v in write(world).items() if k != "realms"}
        )
        saved(tmp_path).close()
    assert wg.Campaign.open(tmp_path).world.realms.equals(world().realms)
