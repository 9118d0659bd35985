"""The command behind the brushes."""

import pytest

import worldgen as wg
from tests.web.wire import new_game

STROKE = ["16.10", "16.11", "17.11", "16.11"]


def known(game):
    return set(game.view(player=True, prose=False).hexes["address"])


def test_a_stroke_does_what_its_edits_would_and_one_undo_takes_it_back(tmp_path):
    game, one_by_one = new_game(), new_game()
    game.paint(STROKE, biome="swamp")
    for place in STROKE:
        one_by_one.edit(place, biome="swamp")
    assert game.world.hexes.equals(one_by_one.world.hexes) and game.hex("17.11").biome == "Swamp"
    assert wg.Campaign.from_replay(game.save_replay(tmp_path / "a.replay")).fingerprint == game.fingerprint
    game.undo()
    assert game.fingerprint == new_game().fingerprint


def test_ground_is_revealed_and_hidden():
    game = new_game()
    before = known(game)
    game.paint(STROKE, reveal=True)
    assert known(game) - before == set(STROKE)
    game.paint(STROKE[:2], hide=True)
    assert known(game) - before == {"17.11"}


def test_a_road_follows_the_stroke_and_is_laid_once():
    game = new_game()
    game.paint(STROKE, road=True)
    assert game.world.roads.height == new_game().world.roads.height + 2
    assert set(game.hex("16.11").roads) >= {"N", "NE"}
    with pytest.raises(wg.WorldgenError, match="no road joins yet"):
        game.paint(STROKE, road=True)


@pytest.mark.parametrize(
    ("hexes", "options", "told"),
    [
        (STROKE, {}, "one thing at a time"),
        (STROKE, {"reveal": True, "biome": "Sea"}, "one thing at a time"),
        ("16.10", {"reveal": True}, "a list of hexes"),
        ([], {"reveal": True}, "number of hexes"),
        (["16.10"] * 1001, {"reveal": True}, "number of hexes"),
        (["16.10", "20.15"], {"biome": "Sea"}, "before you flood"),
    ],
)
def test_a_bad_stroke_changes_nothing(hexes, options, told):
    game = new_game()
    with pytest.raises(wg.WorldgenError, match=told):
        game.paint(hexes, **options)
    assert game.fingerprint == new_game().fingerprint
