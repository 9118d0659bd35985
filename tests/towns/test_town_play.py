"""An evening in town: the purse, shops, jobs, the GM's changes, and what the players learn."""

import html
from functools import cache

import polars as pl
import pytest

import worldgen as wg


@cache
def world():
    return wg.generate(seed=42, size=(24, 18), season="Summer")


def in_town(purse=100):
    game = wg.Campaign(world())
    game.house_rules({"exploring": {"wandering": 0}})
    if purse is not None:
        game.overrule(purse=purse)
    return game


def home():
    return world().site(world().start)


def job_with(**columns):
    return next(
        job
        for job in home().settlement.town.jobs
        if job.state == "open" and all(wanted(getattr(job, name)) for name, wanted in columns.items())
    )


def aloud(outcome):
    return " ".join(line for day in outcome.days for line in day.aloud)


def players_words(game, folder):
    files = game.export(folder, "key", "html", "places", "obsidian", player=True)
    return html.unescape(" ".join(file.read_text("utf-8") for file in files))


def test_a_job_is_played_from_the_notice_board_to_the_reward(tmp_path):
    game, job = in_town(), job_with(seeks=lambda seeks: seeks == "thing")
    assert job.notice in aloud(game.rumours())
    assert job.to_site_id not in game.sites().filter(knowledge="discovered")["site_id"]
    assert job.offer in aloud(game.take_job(job.job_id))
    site = game.site(job.to_site_id)
    game.overrule(at=site.address)
    game.enter(site.name)
    game.mark("treasure", job.sought, room=job.to_room)
    game.exit()
    assert [each.job_id for each in game.jobs().rows] == [job.job_id]
    with pytest.raises(wg.WorldgenError, match=f"is in {home().name}"):
        game.finish_job(job.job_id)
    game.overrule(at=home().address)
    outcome = game.finish_job(job.job_id)
    assert outcome.status.purse == 100 + job.reward and job.done in aloud(outcome)
    assert next(note for note in game.jobs(player=True).rows if note.heading == job.title).text.startswith(
        "Done"
    )
    with pytest.raises(wg.WorldgenError, match="has been done"):
        game.finish_job(job.job_id)
    assert wg.Campaign.from_replay(game.save_replay(tmp_path / "replay")).fingerprint == game.fingerprint
    assert game.undo().status.purse == 100


def test_a_late_job_pays_half():
    game, job = in_town(), job_with(to_room=bool)
    game.amend("job", job.job_id, set={"days": 1, "reward": 80})
    game.take_job(job.job_id)
    game.rest(2, auto=True)
    assert game.finish_job(job.job_id).status.purse == 140


@pytest.mark.parametrize(("end", "state"), [("finish_job", "open"), ("fail_job", "withdrawn")])
def test_the_next_job_of_a_chain_waits_on_the_first(end, state):
    game, towns = in_town(), map(world().site, world().sites.filter(pl.col("rank") > 0)["site_id"])
    town, sequel = next((town, job) for town in towns for job in town.settlement.town.jobs if job.after)
    game.overrule(at=town.address)
    with pytest.raises(wg.WorldgenError, match="only once"):
        game.take_job(sequel.job_id)
    game.take_job(sequel.after)
    getattr(game, end)(sequel.after)
    assert game.site().jobs.filter(job_id=sequel.job_id)["state"].item() == state


def test_a_job_beyond_the_edge_grows_the_map_to_its_site():
    game = wg.Campaign(wg.generate(seed=42, size=(3, 3)))
    job = next(
        job for job in game.jobs().rows if job.to_room and job.to_site_id not in game.world.sites["site_id"]
    )
    game.take_job(job.job_id)
    assert job.to_site_id in game.sites().filter(knowledge="discovered")["site_id"]
    assert job.title in game.site(job.to_site_id).rooms.filter(room=job.to_room)["text"].item()


def test_jobs_done_lower_prices_and_jobs_failed_raise_them():
    def spent_after(end):
        game = in_town(1000)
        game.amend("shop", "store", set={"ware": "Anvil=80"})
        game.take_job(1)
        before = getattr(game, end)(1).status.purse
        return before - game.purchase("anvil").status.purse

    assert (spent_after("finish_job"), spent_after("fail_job")) == (76, 84)


def test_a_purse_pays_the_seasons_price_and_is_never_overdrawn():
    game = in_town(6)
    assert game.buy(supplies=10).status.purse == 1
    supplies = game.status().supplies
    with pytest.raises(wg.WorldgenError, match=r"costs 1 gp 5 sp, and the purse holds 1 gp\."):
        game.purchase("supplies", 3)
    assert (game.status().purse, game.status().supplies) == (1, supplies)
    winter = wg.Campaign(
        wg.generate(seed=42, size=(6, 6), season="Winter"),
        {"name": "Few", "purse": 10, "characters": [{"name": "Odo"}]},
    )
    assert winter.purchase("supplies", 10).status.purse == 3


def test_a_party_with_no_purse_pays_nothing():
    game = in_town(None)
    before = game.status().supplies
    status = game.purchase("supplies", 5).status
    assert (status.purse, status.supplies) == (None, before + 5)
    with pytest.raises(wg.WorldgenError, match="keeps no purse"):
        game.sell()


def test_what_is_bought_or_hired_joins_the_party():
    game = in_town(5000)
    wares = {
        ware.gives: ware for shop in home().settlement.town.shops for ware in shop.wares if not ware.seasons
    }
    for gives in ("gear", "animal", "hireling"):
        game.purchase(wares[gives].name, who="Pell")
    party = game.party()
    assert wares["gear"].item in party.sheets[3].gear
    assert party.animals[-1].kind == wares["animal"].item
    assert party.sheets[4].backgrounds == (wares["hireling"].item,)
    known = game.sites(player=True).height
    game.purchase(wares["lore"].name)
    assert game.sites(player=True).height == known + 1 and game.status().purse < 5000


def test_treasure_is_sold_once_and_only_where_it_can_be_paid_for():
    game = in_town(0)
    for prize in (
        world()
        .treasures.unique(["site_id", "room"], keep="none")
        .filter(pl.col("gp").is_between(*worth))
        .sort("gp")
        .row(0, named=True)
        for worth in ((1, 100), (1001, 10**6))
    ):
        game.mark("treasure", site=prize["site_id"], room=prize["room"])
    (_, cheap), (dear, _) = game.party().loot
    assert game.sell().status.purse == cheap
    with pytest.raises(wg.WorldgenError, match="Try a larger place"):
        game.sell()
    assert [name for name, _ in game.party().loot] == [dear]


def test_a_purse_is_shared_in_a_split_and_whole_after_a_merge():
    game = in_town(100)
    game.split("Others", ["Pell"])
    assert (game.status().purse, game.status("Others").purse) == (75, 25)
    assert game.merge("Others").status.purse == 100


def test_a_new_name_is_used_wherever_the_old_one_was():
    game, job = in_town(), job_with(to_room=bool)
    old = home().people.filter(person_id=job.person_id)["name"].item()
    site = game.site(job.to_site_id).name
    game.amend("person", old, set={"name": "Zed <@x> {0}"})
    game.rename_site(site, "Xanadu")
    pages = " ".join(f"{game.site()} {game.site('Xanadu')} {game.hex()}".split())
    assert old not in pages and site not in pages
    assert "Zed <@x> {0} of" in pages and "Xanadu" in game.jobs(job.job_id).rows[0].offer


def test_a_death_hands_on_the_shop_and_withdraws_the_jobs():
    keepers = set(home().shops["person_id"])
    game, job = in_town(), job_with(person_id=keepers.__contains__, to_room=bool)
    game.amend("person", job.person_id, remove=True)
    town = game.site()
    assert (
        town.shops.join(town.people.filter(~pl.col("dead")), "person_id", "semi").height
        == home().shops.height
    )
    assert set(town.jobs.filter(person_id=job.person_id)["state"]) == {"withdrawn"}
    assert job.job_id not in str(game.site(job.to_site_id))
    with pytest.raises(wg.WorldgenError, match="is dead"):
        game.meet(job.person_id)


def test_a_removed_site_takes_its_jobs_and_what_was_known_of_it():
    game, job = in_town(), job_with(to_room=bool)
    game.rumours()
    name = game.site(job.to_site_id).name
    game.remove_site(name)
    assert game.site().jobs.filter(job_id=job.job_id)["state"].item() == "withdrawn"
    assert not game.site().people["knows"].str.contains(name, literal=True).any()


@pytest.mark.parametrize("what", ["person", "shop", "job"])
def test_anything_can_be_added_rerolled_moved_and_removed_and_every_reference_still_resolves(what):
    game, before = in_town(), in_town().fingerprint
    other = game.sites().filter(pl.col("rank") > 0)["name"][1]
    table = {"person": "people", "shop": "shops", "job": "jobs"}[what]
    game.amend(what, "Quux", add=True)
    key = getattr(game.site(), table)[f"{what}_id"][-1]
    for deed in ({"reroll": True}, {"move": other}, {"remove": True}):
        game.amend(what, key, **deed)
        now = game.world
        for frame in now.jobs, now.shops:
            assert frame.join(now.people, ["person_id", "site_id"], "anti").is_empty()
        assert "<" not in f"{game.site()} {game.site(other)}"
        assert (key in getattr(game.site(), table)[f"{what}_id"]) == ("reroll" in deed)
    game.undo(4)
    assert game.fingerprint == before


def test_a_job_that_is_sent_elsewhere_takes_its_object_along():
    game, job = in_town(), job_with(seeks=lambda seeks: seeks == "thing")
    game.mark("treasure", job.sought, site=job.to_site_id, room=job.to_room, undone=True)
    far = game.sites().filter(rank=0)["site_id"][-1]
    game.amend("job", job.job_id, set={"to": far, "room": 1})
    assert job.sought in game.site(far).treasures.filter(room=1)["name"]
    assert job.sought not in game.site(job.to_site_id).treasures["name"]


def test_players_know_only_whom_they_have_met_and_never_a_secret(tmp_path):
    game, town = in_town(), home().settlement.town
    met, *others = sorted(town.people, key=lambda person: not person.secret)
    assert not any(person.name in players_words(game, tmp_path / "before") for person in (met, others[0]))
    assert met.secret not in aloud(game.meet(met.name))
    game.take_job(1)
    words = players_words(game, tmp_path / "after")
    assert met.name in words and met.knows in words
    secrets = [
        town.truth,
        town.site_id,
        *(job.complication for job in town.jobs),
        *(job.there for job in town.jobs),
    ]
    secrets += [
        text
        for person in town.people
        for text in (person.secret, person.want, *(tie.text for tie in person.ties))
    ]
    assert [text for text in secrets if text and text in words] == []


def test_players_learn_of_a_death_only_when_it_is_revealed():
    game = in_town()
    game.meet("smith")
    name = game.people("smith").rows[0].name
    game.amend("person", name, remove=True)
    assert "now dead" not in str(game.people(player=True))
    game.amend("person", name, reveal=True)
    assert "now dead" in str(game.people(player=True))


def test_the_players_plan_of_a_town_names_only_where_they_have_been():
    game, inn = in_town(), home().shops["name"][0]
    assert inn in html.unescape(game.map(site=home().name).svg)
    assert inn not in html.unescape(game.map(site=home().name, player=True).svg)
    game.meet(home().shops["person_id"][0])
    assert inn in html.unescape(game.map(site=home().name, player=True).svg)


def test_the_first_evening_has_three_people_three_jobs_and_leads_to_their_pages(tmp_path):
    in_town().export(tmp_path, "places")
    page = html.unescape((tmp_path / "first-evening.html").read_text("utf-8"))
    town = home().settlement.town
    jobs = [job for job in town.jobs if job.offer in page]
    assert len(jobs) == 3 and max(job.level or 0 for job in jobs) <= 4
    assert sum(f"<h3>{person.name} " in page for person in town.people) == 3
    links = [part.partition('"')[0] for part in page.split('href="places/')[1:]]
    assert links and all((tmp_path / "places" / link).is_file() for link in links)
