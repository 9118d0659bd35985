import json
import lzma
import random
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest

import worldgen as wg
from tests.campaign.games import everything, new_game, saved
from worldgen.campaign.store.errors import DamagedSave, NewerSave, NotASave, SaveError
from worldgen.campaign.store.schema import FORMAT

FIXTURES = Path(__file__).parent / "saves"


def alter(folder, script):
    with closing(sqlite3.connect(folder / "campaign.db")) as database:
        database.executescript(script)


def test_a_released_save_loads_plays_saves_and_loads_again(tmp_path):
    (tmp_path / "campaign.db").write_bytes(lzma.decompress((FIXTURES / "format-1.db.xz").read_bytes()))
    game = wg.Campaign.open(tmp_path)
    status = game.status()
    holds = {"world": status.world, "date": status.date, "supplies": status.supplies}
    holds |= {"description": game.hex("02.02").description, "fingerprint": game.fingerprint}
    assert holds == json.loads((FIXTURES / "format-1.json").read_text("utf-8"))
    assert (game.hex("Ünter-Mühle").note, len(game.parties), len(game.futures)) == ("Keep out.", 2, 1)
    assert game.answer(auto=True).status.day == 4
    game.travel(direction="N", days=2, auto=True)
    assert everything(wg.Campaign.open(tmp_path)) == everything(game)


def test_opening_and_playing_never_load_the_generator(tmp_path):
    saved(tmp_path).rest(3, auto=True)
    script = f"""
import sys, worldgen as wg
game = wg.Campaign.open({str(tmp_path)!r})
game.status(), game.rest(auto=True), game.undo(), game.hex("01.01")
assert "worldgen.generation.map_tables" not in sys.modules"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_save_keeps_its_prose_when_the_tables_that_wrote_it_change(tmp_path):
    game = saved(tmp_path)
    before = game.view().hexes["description"]
    scenes = game.rules.tables["prose"]["scene"]
    game.house_rules({"prose": {"scene": {key: ["Dull country."] for key in scenes}}})
    game.grow(1, "east")
    assert wg.Campaign.open(tmp_path).view().hexes["description"].head(len(before)).equals(before)
    game.set_biome("01.01", "Canyon" if game.hex("01.01").biome != "Canyon" else "Swamp")
    assert "Dull country." in game.hex("01.01").description


def test_saving_never_overwrites_a_campaign(tmp_path):
    saved(tmp_path).rest(auto=True)
    before = (tmp_path / "campaign.db").read_bytes()
    second = new_game()
    with pytest.raises(SaveError, match="already a campaign"):
        second.save(tmp_path)
    assert [file.name for file in tmp_path.iterdir()] == ["campaign.db"]
    assert (tmp_path / "campaign.db").read_bytes() == before
    assert second.rest(auto=True).status.day == 2


@pytest.mark.parametrize("name", ["Привет мир", "a#b%20 c'd", "世界"])
def test_a_folder_may_have_any_name(name, tmp_path):
    saved(tmp_path / name).rest(auto=True)
    assert wg.Campaign.open(tmp_path).status().day == 2


def test_finding_the_campaign_says_when_there_is_none_or_several(tmp_path):
    with pytest.raises(wg.WorldgenError, match="no campaign in"):
        wg.Campaign.open(tmp_path)
    saved(tmp_path / "one").fork(tmp_path / "two")
    with pytest.raises(wg.WorldgenError, match="several campaigns here: one, two"):
        wg.Campaign.open(tmp_path)


def test_a_strangers_file_is_named_as_such_and_left_alone(tmp_path):
    file = tmp_path / "campaign.db"
    alter(tmp_path, "CREATE TABLE recipes (name)")
    for content in (file.read_bytes(), b"Dear diary,\n" * 100):
        file.write_bytes(content)
        with pytest.raises(NotASave):
            wg.Campaign.open(tmp_path)
        assert file.read_bytes() == content


def test_a_newer_format_is_refused_with_both_versions(tmp_path):
    saved(tmp_path).close()
    alter(tmp_path, f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(NewerSave, match=f"format {FORMAT + 1}; this one reads format {FORMAT}"):
        wg.Campaign.open(tmp_path)


@pytest.mark.parametrize("share", [0, 0.1, 0.5, 0.999])
def test_a_save_that_was_cut_short_is_called_damaged(share, tmp_path):
    saved(tmp_path).close()
    file = tmp_path / "campaign.db"
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * share)])
    with pytest.raises(DamagedSave):
        wg.Campaign.open(tmp_path)


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TRIGGER trap AFTER INSERT ON steps BEGIN DELETE FROM facts; END",
        "ALTER TABLE facts RENAME TO old; CREATE VIEW facts AS SELECT * FROM old",
        "UPDATE facts SET value = replace(value, '\"supplies\":', '\"supplies\":9')",
        "DELETE FROM shelf",
        "DELETE FROM meta",
    ],
)
def test_a_save_altered_by_another_program_is_called_damaged(script, tmp_path):
    saved(tmp_path).close()
    alter(tmp_path, script)
    with pytest.raises(DamagedSave):
        wg.Campaign.open(tmp_path).status()


def test_garbled_bytes_anywhere_are_noticed_or_do_no_harm(tmp_path):
    game = saved(tmp_path / "good")
    game.rest(20, auto=True)
    expected, good = (game.fingerprint, game.world.fingerprint), (tmp_path / "good/campaign.db").read_bytes()
    chance, noticed = random.Random(5), 0
    for _ in range(40):
        at = chance.randrange(100, len(good) - 512)
        (tmp_path / "campaign.db").write_bytes(good[:at] + chance.randbytes(512) + good[at + 512 :])
        try:
            with wg.Campaign.open(tmp_path) as game:
                game.status()
                assert (game.fingerprint, game.world.fingerprint) == expected
        except DamagedSave:
            noticed += 1
    assert noticed >= 20


def test_no_garbled_key_or_step_gives_another_campaign(tmp_path):
    with saved(tmp_path / "good") as game:
        game.edit("03.03", danger="deadly")
        game.rest(3, auto=True)
        expected = game.status().day, game.fingerprint
    good, name = (tmp_path / "good/campaign.db").read_bytes(), b"The Lantern Company"
    # Each topic, key or party's name, in a table or an index, and the step or day that follows it.
    labels = list(re.finditer(rb'(party|characters|(?<![" /]))' + name + rb"|edited hexes/Material", good))
    assert len(labels) > 20
    for at in {at for label in labels for at in (label.start(), label.end() - 1, label.end())}:
        (tmp_path / "campaign.db").write_bytes(good[:at] + bytes([good[at] ^ 1]) + good[at + 1 :])
        with suppress(DamagedSave), wg.Campaign.open(tmp_path) as game:
            assert game.status().day == expected[0]
            assert game.fingerprint == expected[1]


def test_a_lost_step_is_damage_and_not_an_earlier_day(tmp_path):
    with saved(tmp_path) as game:
        game.rest(3, auto=True)
    with closing(sqlite3.connect(tmp_path / "campaign.db")) as db, db:
        db.execute("DELETE FROM steps WHERE id = (SELECT max(id) FROM steps)")
    with pytest.raises(wg.DamagedSave), wg.Campaign.open(tmp_path) as game:
        game.status()


def test_a_world_outlives_the_campaign_that_it_came_from(tmp_path):
    saved(tmp_path).close()
    with wg.Campaign.open(tmp_path) as game:
        world = game.world
    assert world.hex("01.01") == new_game().world.hex("01.01")
    with pytest.raises(wg.WorldgenError, match="closed"):
        game.status()
