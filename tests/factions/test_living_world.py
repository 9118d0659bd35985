"""Factions in a campaign: their turns, what a party does to them, and what it learns."""

from functools import cache
from itertools import count

import polars as pl
import pytest

import worldgen as wg

RIVALS = {"name": "Rivals", "supplies": 12, "characters": [{"name": "Odo", "brawn": 4}]}
_TOLD = ("day", "faction_id", "hex_id", "kind", "text")


@cache
def world(size=(40, 30)):
    return wg.generate(seed="heather", size=size)


def after(days, size=(40, 30)):
    game = wg.Campaign(world(size))
    if days:
        game.rest(days=days, auto=True)
    return game


def aloud(outcome):
    return " ".join(line for day in outcome.days for line in day.aloud)


def faction(game, faction_id):
    return game.world.factions.filter(faction_id=faction_id).row(0, named=True)


def camper(kind):
    """One whose leader is in the first room of a ruin."""
    for row in world().factions.filter(kind=kind).iter_rows(named=True):
        if row["leader"] in world().site(row["site_id"]).denizens.filter(room=1)["name"]:
            return row
    raise AssertionError(f"no {kind} is camped in a ruin")


def hurried_until(game, kinds):
    """The first mark of some kinds that hurrying the wild factions will bring about."""
    wild = world().factions.filter(pl.col("person_id").is_null())["faction_id"].to_list()
    for faction_id in wild * 4:
        now = faction(game, faction_id)
        try:
            game.amend_faction(faction_id, advance=max(1, now["steps"] - now["progress"]))
        except wg.WorldgenError:
            continue
        if (marks := game.world.troubles.filter(pl.col("kind").is_in(kinds))).height:
            return marks.row(0, named=True)
    raise AssertionError(f"nothing was {kinds}")


def test_a_year_in_one_command_is_a_year_of_days_with_reloads(tmp_path):
    whole, game = after(360), after(0)
    game.save(tmp_path)
    for _ in range(12):
        for _ in range(30):
            game.rest(days=1, auto=True)
        game = wg.Campaign.open(tmp_path)
    assert whole.news.height > 30
    assert game.news.equals(whole.news)
    assert game.fingerprint == whole.fingerprint


def test_deeds_and_turns_undo_rewind_and_replay(tmp_path):
    game = after(40)
    before, news = game.fingerprint, game.news
    game.edit(camper("bandits")["site_id"], cleared=True)
    game.pace("brisk")
    game.rest(days=60, auto=True)
    game.strike(game.news.filter(kind="sign")["news_id"][-1])
    game.save_replay(tmp_path / "years.replay")
    assert wg.verify_replay(tmp_path / "years.replay").fingerprint == game.fingerprint
    game.undo(4)
    assert (game.fingerprint, game.news.rows()) == (before, news.rows())
    game.rewind(21)
    assert game.fingerprint == after(20).fingerprint


def test_a_small_maps_news_is_a_crop_of_a_large_ones():
    small, large = after(200, (16, 12)), after(200, (60, 44))
    shown = large.news.filter(pl.col("hex_id").is_in(small.world.hexes["hex_id"].implode()))
    assert small.news.height > 5
    assert small.news[_TOLD].equals(shown[_TOLD])


def test_looking_ahead_changes_nothing_and_comes_true():
    game = after(10)
    before, foretold = game.fingerprint, game.tidings(ahead=90).rows
    assert game.fingerprint == before
    game.rest(days=90, auto=True)
    assert foretold
    assert foretold == game.tidings(back=89).rows


def test_the_gm_gets_three_to_five_items_each_with_its_cause():
    rows = after(150).tidings().rows
    assert 3 <= len(rows) <= 5
    assert all(row["cause"] and row["day"] <= 151 for row in rows)


def test_a_party_that_lags_sees_no_future_and_changes_no_past():
    game = after(0)
    game.add_party(RIVALS)
    game.rest(days=200, auto=True)
    news, bandits = game.news, camper("bandits")
    outcome = game.rest(days=30, auto=True, party="Rivals")
    assert not [text for text in news.filter(pl.col("day") > 31)["text"] if text in aloud(outcome)]
    assert all(row["day"] <= 31 for row in game.tidings(party="Rivals").rows)
    game.edit(bandits["site_id"], cleared=True, party="Rivals")
    assert game.news.filter(pl.col("day") < 201).equals(news.filter(pl.col("day") < 201))
    assert game.news.filter(pl.col("kind").is_in(["ended", "driven out"]))["day"].to_list() == [201]


def test_clearing_a_seat_ends_its_faction_and_another_rises():
    game, cult = after(0), camper("cult")
    outcome = game.edit(cult["site_id"], cleared=True)
    assert any(cult["name"] in notice for notice in outcome.notices)
    assert faction(game, cult["faction_id"])["ended"] == 1
    assert cult["leader"] not in game.site(cult["site_id"]).people["name"]
    game.rest(days=1000, auto=True)
    assert game.news.filter(faction_id=cult["faction_id"])["kind"].to_list() == ["ended"]
    risen = faction(game, game.news.filter(kind="risen")["faction_id"][0])
    assert risen["leader"] in game.site(risen["site_id"]).people["name"]


def test_killing_a_leader_makes_an_enemy():
    game, band = after(0), camper("bandits")
    game.mark("foe", band["leader"], site=band["site_id"], room=1)
    heir = faction(game, band["faction_id"])["leader"]
    assert heir != band["leader"]
    assert heir in game.site(band["site_id"]).people["name"]
    assert "Out for blood" in str(game.factions(band["faction_id"]))


def test_a_dead_townsman_no_longer_leads():
    game, guild = after(0), world().factions.filter(kind="guild").row(0, named=True)
    game.amend("person", guild["person_id"], remove=True)
    heir = game.site(guild["site_id"]).people.filter(
        person_id=faction(game, guild["faction_id"])["person_id"]
    )
    assert heir["dead", "name"].row(0) == (False, faction(game, guild["faction_id"])["leader"])


def test_a_ruler_who_dies_is_dead_and_the_heir_lives_there():
    futures = (wg.Campaign(wg.generate(seed)) for seed in count())
    game, day = next(
        (game, row["day"])
        for game in futures
        for row in game.tidings(ahead=500).rows
        if row["kind"] == "succession"
    )
    game.rest(days=day, auto=True)
    crown = faction(game, game.news.filter(kind="succession")["faction_id"][-1])
    people = game.site(crown["site_id"]).people
    assert people["dead"][0]
    assert people.filter(person_id=crown["person_id"])["name", "dead"].row(0) == (crown["leader"], False)


def test_a_removed_site_takes_its_faction_along():
    game, band = after(20), camper("warband")
    game.remove_site(band["site_id"])
    game.rest(days=200, auto=True)
    assert game.news.filter(pl.col("day") > 21, faction_id=band["faction_id"], kind="sign").is_empty()
    assert set(game.world.troubles["site_id"].drop_nulls()) <= set(game.world.sites["site_id"])


def test_a_beset_road_is_more_dangerous_and_has_the_agents_on_it():
    game = after(8)
    mark = hurried_until(game, ["beset"])
    steps = ["Safe", "Wild", "Dangerous", "Deadly"]
    was, now = (steps.index(each.hex(mark["address"]).danger) for each in (world(), game))
    assert now == max(was, min(2, was + 1))
    game.overrule(at=mark["address"])
    assert faction(game, mark["faction_id"])["creature"] in str(game.encounter_table())


def test_a_raid_raises_prices_and_the_party_learns_of_it_only_by_going():
    game = after(8)
    game.overrule(purse=100)
    mark = hurried_until(game, ["raided"])
    game.reveal_site(mark["site_id"])
    assert game.view(player=True, prose=False).tables["troubles"].is_empty()
    calm = after(8)
    calm.overrule(purse=100)
    paid = []
    for each in calm, game:
        each.overrule(at=mark["address"])
        paid.append(100 - each.purchase("supplies", 10).status.purse)
    assert paid[1] == pytest.approx(1.5 * paid[0], rel=0.02)
    known = game.view(player=True, prose=False).tables["troubles"]
    assert (mark["address"], "raided") in known["address", "kind"].rows()


def test_news_takes_days_to_arrive_and_far_news_is_rumour():
    game = after(360)
    heard, news = game.tidings(player=True).rows, game.news
    true, garbled = set(news["text"]), set(news["rumour"].drop_nulls())
    assert {note.text for note in heard} <= true | garbled
    assert {note.text for note in heard} & garbled
    assert true - {note.text for note in heard}
    here = game.status().address
    for note in heard:
        for day, address in news.filter(text=note.text)["day", "address"].rows()[:1]:
            assert note.day > day or address == here


def test_news_is_not_heard_in_the_wild():
    game = after(0)
    game.overrule(at=game.world.sites.filter(rank=0)["address"][0], supplies=400, water=400)
    game.rest(days=40, auto=True)
    assert game.news.height
    assert game.tidings(player=True).rows == []


def test_doom_buys_steps_on_a_clock():
    game, band = after(0), camper("bandits")
    with pytest.raises(wg.WorldgenError, match="takes 5 doom"):
        game.amend_faction(band["faction_id"], doom=True)
    game.amend_faction(band["faction_id"], set={"goal": "To find the mint"})
    game.overrule(doom=12)
    assert game.amend_faction(band["faction_id"], advance=2, doom=True).status.doom == 2
    assert faction(game, band["faction_id"])["progress"] == 2


def test_a_struck_item_leaves_no_mark():
    game = after(8)
    mark = hurried_until(game, ["raided"])
    item = game.news.filter(site_id=mark["site_id"]).row(-1, named=True)
    game.strike(item["news_id"])
    assert game.world.troubles.filter(kind="raided").is_empty()
    assert item["text"] not in game.news["text"]


def test_a_still_world_does_not_move():
    game = after(0)
    jobs = game.jobs().rows
    game.pace("still")
    game.rest(days=300, auto=True)
    assert game.news.is_empty()
    assert game.jobs().rows == jobs
    game.pace("steady")
    game.rest(days=60, auto=True)
    assert game.news.height


def test_the_gm_adds_a_faction_whose_name_stays_text():
    game, name = after(0), "<target> & {a|b} <@x>"
    cottage = world().sites.filter(kind="Cottage")["site_id"][0]
    game.amend_faction(name, add="bandits", at=cottage)
    game.amend_faction("Fishwives", add="guild", at=world().start)
    added = game.world.factions.tail(2)
    assert added["name"].to_list() == [name, "Fishwives"]
    for site_id, leader in added["site_id", "leader"].rows():
        assert leader in game.site(site_id).people["name"]
    game.amend_faction(added["faction_id"][0], set={"goal": f"To spell {name}"}, advance=6)
    assert game.news["text", "cause"].row(-1) == (
        f"{name} got what it was after.",
        f"Its goal was: To spell {name}.",
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"name": "nobody at all", "end": True}, "no faction"),
        ({"name": "the", "end": True}, "could be"),
        ({"name": "0,0/1"}, "Say what to do"),
        ({"name": "0,0/1", "set": {"strength": "mighty"}}, "whole number"),
        ({"add": "bandits"}, "needs a seat"),
        ({"add": "pirates", "at": "20.15"}, "kind of faction"),
        ({"add": "bandits", "at": "20.15"}, "wild site"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(options, cause):
    game = after(0)
    with pytest.raises(wg.WorldgenError, match=cause):
        game.amend_faction(**options)
    assert game.history.height == 1


def test_jobs_lapse_and_new_ones_really_lead_somewhere():
    game = after(0)
    first = {job.job_id for job in game.jobs().rows if job.state == "open"}
    game.rest(days=400, auto=True)
    fresh = [job for job in game.jobs().rows if job.state == "open"]
    assert len(fresh) >= 2
    assert first.isdisjoint(job.job_id for job in fresh)
    for job in (each for each in fresh if each.to_room):
        assert f"Job {job.job_id}" in str(game.site(job.to_site_id).room(job.to_room))
    game.take_job(fresh[0].job_id)
    game.rest(days=200, auto=True)
    assert game.jobs(fresh[0].job_id).rows[0].state == "taken"


def test_a_bounty_ends_with_its_outlaw():
    game = after(8)
    near = game.factions().rows
    band = next(row for row in near if not row["person_id"])
    game.amend_faction(band["faction_id"], advance=band["steps"] - band["progress"])
    (job,) = [each for each in game.jobs().rows if each.kind == "outlaw"]
    assert job.sought in game.site(job.to_site_id).denizens.filter(room=job.to_room)["name"]
    game.take_job(job.job_id)
    game.finish_job(job.job_id)
    assert faction(game, band["faction_id"])["leader"] != band["leader"]


def test_a_found_sites_clock_runs_out_unless_the_party_goes_in():
    site = world().sites.filter(kind="Castle / Keep").row(0, named=True)
    outcomes = []
    for enters in False, True:
        game = after(0)
        game.overrule(at=site["address"])
        if enters:
            game.enter(site["site_id"])
            game.exit()
        game.overrule(at=world().start)
        game.rest(days=370, auto=True)
        outcomes.append(game.news.filter(kind="time ran out")["site_id"].to_list())
    assert outcomes == [[site["site_id"]], []]


def test_news_follows_new_names():
    game = after(0)
    home = game.status().place
    crown = world().factions.filter(kind="crown").row(0, named=True)
    game.rename_site(home, "Newhome")
    game.edit(crown["name"].removeprefix("the "), rename="Tin Throne")
    game.amend("person", crown["person_id"], set={"name": "Old Tom"})
    game.rest(days=200, auto=True)
    for told in " ".join(game.news["text"]), " ".join(note.text for note in game.tidings(player=True).rows):
        assert "Newhome" in told
        assert [name for name in (home, crown["name"], crown["leader"]) if name in told] == []
