import pytest

import worldgen as wg
from tests.campaign.games import RIVALS, a_town, everything, new_game, saved


def test_undo_takes_back_the_date_the_dice_and_the_fog():
    game = new_game()
    before = everything(game)
    game.travel(a_town(game), days=3, auto=True)
    assert game.view(player=True).hexes.height > len(before[2][-1])
    game.undo()
    assert everything(game) == before


def test_repeating_an_undone_command_gives_the_same_rolls():
    game = new_game()
    town = a_town(game)
    game.travel(town, days=3, auto=True)
    first = everything(game)
    assert game.rolls.height
    game.undo()
    game.travel(town, days=3, auto=True)
    assert everything(game) == first


def test_redo_brings_commands_back_one_at_a_time():
    game = new_game()
    seen = []
    for days in (1, 2, 3):
        game.rest(days, auto=True)
        seen.append(game.fingerprint)
    assert game.undo(3).commands == ["rest (days 3, auto)", "rest (days 2, auto)", "rest (auto)"]
    for fingerprint in seen:
        game.redo()
        assert game.fingerprint == fingerprint
    with pytest.raises(wg.WorldgenError, match="nothing to redo"):
        game.redo()


def test_the_beginning_cannot_be_undone():
    with pytest.raises(wg.WorldgenError, match="nothing to undo"):
        new_game().undo()


def test_a_rewind_lands_inside_a_long_command_and_leaves_none_of_it_waiting():
    game, short = new_game(), new_game()
    game.rest(10, auto=True)
    short.rest(3, auto=True)
    moved = game.rewind(4)
    assert (moved.commands, moved.status.day) == (["the later days of rest (days 10, auto)"], 4)
    assert game.fingerprint == short.fingerprint
    assert game.overrule(doom=1).status.day == 4


@pytest.mark.parametrize("day", [0, 5, -1, 2.0, "2"])
def test_a_rewind_to_a_day_that_was_not_lived_is_refused(day):
    game = new_game()
    game.rest(2, auto=True)
    with pytest.raises(wg.WorldgenError, match="The day"):
        game.rewind(day)


def test_an_abandoned_future_can_be_had_back_after_other_play():
    game = new_game()
    game.travel(a_town(game), days=2, auto=True)
    game.set_danger("01.01", "deadly")
    abandoned = everything(game)
    game.rewind(2)
    game.rest(4, auto=True)
    other = everything(game)
    (future,) = game.futures
    game.restore(future.id)
    assert everything(game) == abandoned
    game.restore(game.futures[0].id)
    assert everything(game) == other


def test_a_future_forks_into_a_second_campaign_and_the_first_stays(tmp_path):
    game = saved(tmp_path / "first")
    game.rest(5, auto=True)
    future = game.fingerprint
    game.rewind(2)
    present = game.fingerprint
    game.fork(tmp_path / "second", game.futures[0].id).close()
    assert wg.Campaign.open(tmp_path / "second").fingerprint == future
    assert wg.Campaign.open(tmp_path / "first").fingerprint == present


def test_undo_follows_the_order_of_commands_whichever_party_they_were_for():
    game = new_game()
    game.add_party(RIVALS)
    game.rest(3, auto=True)
    game.rest(1, auto=True, party="rivals")

    def days():
        return [game.status(name).day for name in game.parties]

    assert days() == [4, 2]
    game.undo()
    assert days() == [4, 1]
    game.undo()
    assert days() == [1, 1]
    game.undo()
    assert days() == [1]


def test_rewinding_a_party_to_its_first_day_keeps_it_in_the_campaign():
    game = new_game()
    game.rest(2, auto=True)
    game.add_party(RIVALS)
    game.rest(2, auto=True, party="Rivals")
    status = game.rewind(3, party="Rivals").status
    assert (status.party, status.day) == ("Rivals", 3)


def test_thirty_days_equal_fifteen_a_reload_and_fifteen_more(tmp_path):
    unbroken = new_game()
    unbroken.rest(30, auto=True)
    saved(tmp_path).rest(15, auto=True)
    resumed = wg.Campaign.open(tmp_path)
    resumed.rest(15, auto=True)
    assert resumed.fingerprint == unbroken.fingerprint
    assert resumed.days.equals(unbroken.days)


def test_a_refused_command_leaves_no_trace():
    game = new_game()
    before = everything(game)
    with pytest.raises(wg.WorldgenError, match="danger"):
        game.edit("01.01", biome="Swamp", danger="spicy")
    assert everything(game) == before
    assert game.history.height == 1


def test_an_interrupted_command_leaves_no_trace(tmp_path):
    game = saved(tmp_path)
    before = everything(game)

    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    game.progress = interrupt
    with pytest.raises(KeyboardInterrupt):
        game.rest(10, auto=True)
    assert everything(game) == before == everything(wg.Campaign.open(tmp_path))
