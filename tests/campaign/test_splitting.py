import polars as pl
import pytest

import worldgen as wg
from tests.campaign.games import RIVALS, everything, meadows, new_game

COMPANY = "The Lantern Company"
IDLE = {"Maren": "idle", "Tobren": "idle"}


def names(game, party=None):
    state = game.party(party)
    return [one.name for one in (*state.members, *state.animals, *state.vehicles)]


def known(game, party):
    return set(game.view(player=True, party=party, prose=False).hexes["address"])


def test_those_who_do_not_join_a_forced_march_fall_behind_and_can_catch_up():
    game = wg.Campaign(meadows())
    game.edit(goal := (game.world.start[0], game.world.start[1] - 4), danger="Safe")
    for row in range(goal[1], goal[1] + 4):
        game.add_road((goal[0], row), (goal[0], row + 1))
    game.split("Stragglers", ["isolde", "pell"])
    game.travel(direction="N", days=1, march=2, do=IDLE, auto=True)
    game.travel(goal, do={"Isolde": "idle", "Pell": "idle"}, auto=True, party="Stragglers")
    assert game.days["miles"].to_list()[1] == 24 < game.days["miles"].to_list()[0]
    with pytest.raises(wg.WorldgenError, match="not in the same hex"):
        game.merge("Stragglers")
    game.overrule(at=goal)
    game.merge("stragglers")
    assert game.parties == [COMPANY]
    marched = game.log.filter(pl.col("text").str.contains(r"\+3 stress \(forced march\)"))["character"]
    assert marched.to_list() == ["Maren", "Tobren"]
    assert names(game) == ["Maren", "Tobren", "Isolde", "Pell", "Thistle"]


def test_a_new_party_keeps_its_stress_its_mounts_and_the_goal_but_not_the_march():
    game = wg.Campaign(meadows())
    game.travel((1, 1), days=1, march=1, auto=True)
    game.mount("Pell", "Thistle")
    game.overrule(stress={"Pell": 7}, doom=3)
    game.split("Stragglers", "Pell", supplies=50)
    status = game.status("Stragglers")
    assert names(game, "Stragglers") == ["Pell", "Thistle"]
    assert (status.members[0].stress, status.supplies, status.doom, status.day) == (7, 50, 0, 2)
    assert status.orders == game.status().orders != ""
    assert "forced march" not in " ".join(game.travel(days=1, auto=True, party="Stragglers").days[0].gm)


def test_stores_are_shared_by_head_unless_that_would_overload_and_none_is_lost():
    game = new_game()
    game.overrule(supplies=8)
    assert game.split("Scouts", "Isolde").status.supplies == 6
    assert (game.status("Scouts").supplies, game.status("Scouts").water) == (2, 4)
    game.merge("Scouts")
    game.overrule(supplies=60)
    game.split("Scouts", "Isolde")
    assert (game.status("Scouts").supplies, game.status("Scouts").water) == (6, 0), "11, less 5 of gear"
    assert all((one := game.party(name)).load <= one.capacity for name in game.parties)
    for name in game.parties:
        logged = game.log.filter(party=name, kind="supplies_changed")["amount"].to_list()
        assert name == "Scouts" or sum(logged) == game.status(name).supplies
    status = game.merge("Scouts").status
    assert (status.supplies, status.water) == (60, 16)


def test_each_learns_alone_until_they_meet_again():
    game = wg.Campaign(meadows())
    game.split("Scouts", "Maren")
    before = known(game, COMPANY)
    assert known(game, "Scouts") == before
    game.travel(direction="N", days=1, auto=True, party="Scouts")
    game.overrule(at=game.world.start, party="Scouts")
    scouted = known(game, "Scouts")
    assert known(game, COMPANY) == before < scouted
    with pytest.raises(wg.WorldgenError, match=f"Let {COMPANY} rest for 1 day first"):
        game.merge("Scouts")
    game.rest(auto=True)
    heard_in_town = known(game, COMPANY)
    game.merge("Scouts")
    assert known(game, COMPANY) == scouted | heard_in_town != heard_in_town


def test_two_who_are_lost_alike_stay_lost_and_two_who_disagree_work_it_out():
    game = wg.Campaign(meadows())
    game.overrule(believed="02.02")
    game.split("Scouts", "Maren")
    assert game.merge("Scouts").status.lost
    game.split("Scouts", "Maren")
    game.overrule(believed="03.03", party="Scouts")
    assert not game.merge("Scouts").status.lost


def test_a_journey_stays_with_those_who_stay():
    game = wg.Campaign(meadows())
    game.start_journey((game.world.start[0], 1))
    while game.pending:
        game.answer(auto=True)
    game.split("Scouts", "Isolde")
    assert game.status().journey and not game.status("Scouts").journey
    with pytest.raises(wg.WorldgenError, match="merge the other way round"):
        game.merge(COMPANY, party="Scouts")
    assert game.travel(auto=True).stop == "arrived"


def test_a_split_and_a_merge_replay_and_can_be_undone(tmp_path):
    game = new_game()
    game.rumours()
    states = [everything(game)]
    for act in (lambda: game.split("Scouts", "Isolde"), lambda: game.merge(COMPANY, party="Scouts")):
        act()
        states.append(everything(game))
    assert game.parties == ["Scouts"]
    assert everything(wg.Campaign.from_replay(game.save_replay(tmp_path / "replay"))) == states.pop()
    while states:
        game.undo()
        assert everything(game) == states.pop()


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda game: game.split("Scouts", ["Isolda"]), "Did you mean 'Isolde'"),
        (lambda game: game.split("Scouts", ["Thistle"]), "needs a living character"),
        (lambda game: game.split("Scouts", ["Maren", "Tobren", "Isolde", "Pell"]), "leave at least one"),
        (lambda game: game.split("rivals", ["Pell"]), "already a party called"),
        (lambda game: game.split(" ", ["Pell"]), "name is empty"),
        (lambda game: game.split("Scouts", ["Pell"], supplies=61), "from 0 to 60"),
        (lambda game: game.merge(COMPANY), "with itself"),
        (lambda game: game.merge("Rivals"), "Both parties have the name 'pell'"),
    ],
)
def test_a_mistake_is_refused_and_changes_nothing(act, cause):
    game = new_game()
    game.add_party(RIVALS | {"characters": [{"name": "pell"}]})
    before = everything(game)
    with pytest.raises(wg.WorldgenError, match=cause):
        act(game)
    assert everything(game) == before


def test_strangers_do_not_inherit_the_log_of_a_party_that_was_merged_away():
    game = new_game()
    game.split("Rivals", "Pell")
    game.merge("Rivals")
    with pytest.raises(wg.WorldgenError, match="an earlier party called 'Rivals'"):
        game.add_party(RIVALS)
