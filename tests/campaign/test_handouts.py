"""The campaign's folders stay apart, and follow its parties through planes and undo."""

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
    assert [path.name for path in tmp_path.glob("*/*") if path.is_dir()] == []


def test_a_plane_that_no_party_knows_is_exported_for_the_gm_alone(tmp_path):
    with saved(tmp_path, wg.Campaign(meadows((5, 5)))) as game:
        assert game.export(None, "png", plane="Air") == [tmp_path / "gm/planes/air/map.png"]
        with pytest.raises(wg.WorldgenError, match="knows nothing of that plane"):
            game.export(None, "png", plane="Air", player=True)
