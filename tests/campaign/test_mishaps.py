"""Kills, races, a full disk and a read-only folder. WORLDGEN_KILLS=200 runs the long form of the first."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import worldgen as wg
from tests.campaign import writer
from tests.campaign.games import new_game, saved
from worldgen.campaign.store.errors import LostRace, SaveError, explained

KILLS = int(os.environ.get("WORLDGEN_KILLS", 6))
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits and permissions")


def start(job, *arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, writer.__file__, job, *arguments], stdin=pipe, stdout=pipe, text=True
    )


def is_sound(folder):
    with closing(sqlite3.connect(folder / "campaign.db")) as database:
        return database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_kill_at_any_moment_loses_no_acknowledged_command(tmp_path):
    saved(tmp_path / "start").close()
    reference = new_game()
    fingerprints = [reference.fingerprint]
    moments, mid_write = random.Random(1), 0
    for kill in range(KILLS):
        folder = shutil.copytree(tmp_path / "start", tmp_path / str(kill))
        with start("until_killed", folder) as victim:
            assert victim.stdout.readline() == "ready\n"
            time.sleep(moments.uniform(0, 0.15))
            victim.kill()
            acknowledged = victim.stdout.read().count("\n")
        mid_write += (folder / "campaign.db-journal").exists()
        while len(fingerprints) < acknowledged + 2:
            writer.command(reference, len(fingerprints) - 1)
            fingerprints.append(reference.fingerprint)
        with wg.Campaign.open(folder) as game:
            # The last command may have been saved just before it could be acknowledged.
            assert game.fingerprint in fingerprints[acknowledged : acknowledged + 2]
            game.rest(auto=True)
        assert is_sound(folder)
    print(f"{mid_write} of {KILLS} kills fell inside a transaction that had begun to write.")


def test_two_racing_writers_keep_exactly_the_commands_that_were_acknowledged(tmp_path):
    saved(tmp_path).close()
    with start("racing", tmp_path, "a") as one, start("racing", tmp_path, "b") as other:
        for racer in (one, other):
            assert racer.stdout.readline() == "ready\n"
        for racer in (one, other):
            racer.stdin.close()
        said = one.stdout.read().split() + other.stdout.read().split()
    kept = [text.split(": ")[1] for text in wg.Campaign.open(tmp_path).log.filter(kind="edit")["text"]]
    assert len(said) == 80
    assert "lost" in said
    assert sorted(kept) == sorted(word for word in said if word != "lost")
    assert is_sound(tmp_path)


def test_a_notebook_that_missed_a_shells_command_is_told_once_and_then_carries_on(tmp_path):
    notebook = saved(tmp_path)
    wg.Campaign.open(tmp_path).rest(2, auto=True)
    with pytest.raises(LostRace, match="Another program changed"):
        notebook.undo()
    assert notebook.rest(1, auto=True).status.day == 4


def test_a_notebook_that_looks_first_sees_the_shells_work(tmp_path):
    notebook = saved(tmp_path)
    wg.Campaign.open(tmp_path).set_biome("01.01", "Canyon")
    assert (notebook.status().day, notebook.hex("01.01").biome) == (1, "Canyon")
    assert notebook.rest(auto=True).status.day == 2


def test_a_read_that_is_not_this_users_look_leaves_a_stale_command_refused(tmp_path):
    notebook = saved(tmp_path)
    notebook.status()
    wg.Campaign.open(tmp_path).rest(2, auto=True)
    assert (notebook.days.height, notebook.parties) == (2, ["The Lantern Company"])
    with ThreadPoolExecutor(1) as other_thread:
        other_thread.submit(lambda: (notebook.status(), notebook.rest(auto=True))).result()
    with pytest.raises(LostRace):
        notebook.undo()


def test_threads_share_one_campaign_and_lose_nothing(tmp_path):
    game = new_game()

    def work(number):
        if number == 20:
            game.save(tmp_path)
        game.view(player=True, prose=False).tables["log"]
        return game.rest(auto=True).status.day

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(work, range(60))) == list(range(2, 62))
    assert wg.Campaign.open(tmp_path).status().day == 61


def test_a_command_given_from_inside_another_is_refused(tmp_path):
    game = saved(tmp_path)
    game.progress = lambda *_: game.note("01.01", "inside")
    with pytest.raises(wg.WorldgenError, match="while another"):
        game.rest(2, auto=True)
    assert game.history.height == 1


def test_a_commit_waits_for_the_disk(tmp_path):
    save = saved(tmp_path)._blobs.save
    assert (save.one("PRAGMA synchronous"), save.one("PRAGMA fullfsync")) == (3, 1)


def test_a_path_that_begins_like_a_windows_network_path_opens(tmp_path):
    saved(tmp_path / "a ?b#%41").close()
    assert wg.Campaign.open(f"/{tmp_path}/a ?b#%41").status().day == 1


def test_only_damage_is_called_damage():
    with closing(sqlite3.connect(":memory:")) as database, pytest.raises(sqlite3.Error) as caught:
        database.execute("ATTACH 'x' AS main")
    assert type(explained(caught.value, "campaign.db")) is SaveError


def test_a_writer_that_never_gets_its_turn_is_told(tmp_path, monkeypatch):
    monkeypatch.setattr("worldgen.campaign.store.database._PATIENCE_SECONDS", 0.01)
    game = saved(tmp_path)
    with closing(sqlite3.connect(tmp_path / "campaign.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(LostRace, match="Another program is using"):
            game.rest()
    assert game.status().day == 1


@posix
def test_a_disk_with_no_room_leaves_the_last_good_state(tmp_path):
    game = saved(tmp_path)
    game.rest(2, auto=True)
    before = game.fingerprint
    assert "the disk is full" in start("without_room", tmp_path).communicate()[0]
    assert wg.Campaign.open(tmp_path).fingerprint == before
    assert is_sound(tmp_path)


def test_the_same_campaign_plays_on_once_there_is_room_again(tmp_path):
    game, unbroken = saved(tmp_path), new_game()
    save = game._blobs.save
    save.one("PRAGMA max_page_count = 1")
    with pytest.raises(SaveError, match="the disk is full"):
        game.grow(5)
    assert game.fingerprint == unbroken.fingerprint
    save.one("PRAGMA max_page_count = 1000000")
    game.grow(5)
    unbroken.grow(5)
    assert wg.Campaign.open(tmp_path).world.hexes.equals(unbroken.world.hexes)


@posix
@pytest.mark.parametrize("file_mode", [0o444, 0o666])
def test_a_read_only_folder_can_be_read_and_refuses_play(file_mode):
    with TemporaryDirectory() as name:
        folder = Path(name)
        before = saved(folder).fingerprint
        (folder / "campaign.db").chmod(file_mode)
        folder.chmod(0o555)
        day, refusal = start("without_permission", folder).communicate()[0].splitlines()
        assert day == "1"
        assert "read-only" in refusal
        assert wg.Campaign.open(folder).fingerprint == before
