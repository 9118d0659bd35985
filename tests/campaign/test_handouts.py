"""The campaign's folders stay apart, and follow its parties through planes and undo."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import worldgen as wg
from tests.campaign.games import RIVALS, meadows, saved


@pytest.mark.parametrize("maker", [meadows, lambda: wg.Campaign(meadows())], ids=["world", "campaign"])
def test_the_players_files_are_never_mixed_with_the_gms(tmp_path, maker):
    maker().export(tmp_path, "key")
    with pytest.raises(wg.WorldgenError, match="holds the GM's files"):
        wg.Campaign(meadows()).export(tmp_path, "png", player=True)
    assert not (tmp_path / "map.png").exists()


def test_a_party_that_began_on_another_plane_gets_that_plane_alone_until_it_is_undone(tmp_path):
    with saved(tmp_path, wg.Campaign(meadows((5, 5)))) as game:
        game.portal("Fire")
        game.add_party(RIVALS)
        game.export(None, "png")
        rivals = tmp_path / "players" / "rivals"
        assert list(rivals.rglob("*.png")) == [rivals / "planes" / "fire" / "map.png"]
        game.undo(2)
        game.export()
    assert [path.name for path in tmp_path.glob("*/*") if path.is_dir()] == ["places"]


def test_a_plane_that_no_party_knows_is_exported_for_the_gm_alone(tmp_path):
    with saved(tmp_path, wg.Campaign(meadows((5, 5)))) as game:
        assert game.export(None, "png", plane="Air") == [tmp_path / "gm/planes/air/map.png"]
        with pytest.raises(wg.WorldgenError, match="knows nothing of that plane"):
            game.export(None, "png", plane="Air", player=True)


WRITERS = {
    "map": lambda game, place: game.map().save(place / "map2.png"),
    "world's map": lambda game, place: game.world.map().save(place / "map2.png"),
    "atlas": lambda game, place: game.explore().save(place / "atlas2.html"),
    "replay": lambda game, place: game.save_replay(place / "replay"),
    "fork": lambda game, place: game.fork(place),
    "export": lambda game, place: game.export(place, "obsidian"),
    "chart": lambda game, place: game.chart().save(place / "chart.png"),
    "planet": lambda game, place: game.world.write_planet(place, part=[]),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_nothing_of_the_gms_is_written_among_the_handouts_at_any_depth(tmp_path, writer):
    game = saved(tmp_path / "v", wg.Campaign(meadows((5, 5))))
    game.rest(auto=True)
    game.export(tmp_path / "shared", "png", player=True)
    (tmp_path / "link").symlink_to(tmp_path / "shared")
    before = set(tmp_path.rglob("*"))
    for place in ("v/players", "v/players/week 2", "shared/a/b", "link/a"):
        with pytest.raises(wg.WorldgenError, match="holds the players' files"):
            WRITERS[writer](game, tmp_path / place)
    assert set(tmp_path.rglob("*")) == before
    game.map(player=True).save(tmp_path / "shared/a/map.png")


def test_a_folder_that_holds_the_campaign_or_a_picture_of_the_gms_takes_no_handouts(tmp_path):
    game = saved(tmp_path / "all/v", wg.Campaign(meadows((5, 5))))
    game.map().save(tmp_path / "pictures/secret.png")
    for folder in ("all", "all/v", "pictures"):
        with pytest.raises(wg.WorldgenError, match="GM's"):
            game.export(tmp_path / folder, "key", player=True)


def test_of_two_exports_into_one_new_folder_at_once_one_is_refused(tmp_path):
    game = wg.Campaign(meadows((5, 5)))
    for folder in (tmp_path / str(number) for number in range(5)):
        with ThreadPoolExecutor(2) as pool:
            tries = [pool.submit(game.export, folder, "geojson", player=player) for player in (False, True)]
        assert sorted(each.exception() is None for each in tries) == [False, True]
        assert (folder / ".worldgen-gm").exists() != (folder / ".worldgen-players").exists()


@pytest.mark.parametrize("folder", [None, "shared"])
def test_an_undone_plane_leaves_the_handouts_but_for_what_the_user_wrote(tmp_path, folder):
    game = saved(tmp_path / "v", wg.Campaign(meadows((5, 5))))
    out, handouts = (None, tmp_path / "v/players") if folder is None else (tmp_path / folder,) * 2
    game.portal("Shadow Realm")
    game.portal("Fire")
    game.export(out, "key", "obsidian", player=True)
    note = next((handouts / "planes/fire").rglob("Hex*.md"))
    note.write_text(note.read_text("utf-8") + "Ours.", "utf-8")
    game.undo(2)
    game.export(out, "png", player=True)
    assert [path for path in (handouts / "planes").rglob("[!.]*") if path.is_file()] == [note]
    assert "Ours." in note.read_text("utf-8") and "Biome" not in note.read_text("utf-8")
    assert not (handouts / "planes/shadow-realm").exists()


def test_an_export_that_fails_part_way_leaves_its_files_called_stale(tmp_path):
    game = saved(tmp_path, wg.Campaign(meadows((5, 5))))
    game.export(None, "png")
    (tmp_path / "gm/map.png").write_bytes(b"mine")
    with pytest.raises(wg.WorldgenError):
        game.export(None, "png", theme="ink")
    assert game.status().stale == ["gm", "players"]
