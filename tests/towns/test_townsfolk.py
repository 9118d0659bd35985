"""What must hold of every generated settlement."""

import re

import polars as pl
import pytest

import worldgen as wg

WORLDS = [(seed, "natural", (40, 30)) for seed in (42, "tarn", 7, 1907)] + [
    (3, "classic", (16, 12)),
    (4, "classic", (16, 12)),
]


@pytest.fixture(scope="module", params=WORLDS, ids=str)
def maps(request):
    """A map, and a wider one that holds the far end of all that its people speak of."""
    seed, style, (width, height) = request.param
    return wg.generate(seed, (width, height), style), wg.generate(seed, (width + 22, height + 22), style)


def settlements(world):
    return [world.site(site_id) for site_id in world.sites.filter(pl.col("rank") > 0)["site_id"]]


def test_each_jobs_object_is_at_its_far_end_even_beyond_the_edge(maps):
    world, wider = maps
    assert world.jobs.height > 20
    for job in world.jobs.to_dicts():
        far = wider.site(job["to_site_id"])
        if job["to_room"] is None:
            assert job["sought"] in far.people["name"]
            continue
        there = [far.denizens.filter(room=job["to_room"])[column] for column in ("name", "creature")]
        assert job["sought"] in pl.concat([*there, far.treasures.filter(room=job["to_room"])["name"]])
        assert f"Job {job['job_id']}," in far.rooms.filter(room=job["to_room"])["text"].item()


def test_a_site_knows_of_jobs_from_a_town_that_is_off_the_map():
    whole = wg.generate(seed=7)
    small = wg.generate(seed=7, size=(22, 16))
    jobs = whole.jobs.filter(pl.col("to_room").is_not_null()).join(small.sites, "site_id", "anti")
    jobs = jobs.join(small.sites, left_on="to_site_id", right_on="site_id", how="semi")
    assert jobs.height
    for site_id, room, title in jobs["to_site_id", "to_room", "title"].rows():
        assert title in small.site(site_id).rooms.filter(room=room)["text"].item()


def test_every_reference_resolves(maps):
    world, wider = maps
    people = world.people
    assert people["person_id"].is_unique().all() and world.jobs["job_id"].is_unique().all()
    for table in world.jobs, world.shops:
        assert table.join(people, ["person_id", "site_id"], "anti").is_empty()
    for site in settlements(world):
        assert not re.search(r"[{}<>|]|None[.,)]|someone \(", str(site)), site.name
        for person in site.settlement.town.people:
            assert person.ties and person.manner and person.want and person.place
            for tie in person.ties:
                other = wider.site(tie.person_id.partition("/")[0]).people.filter(person_id=tie.person_id)
                assert other["name"].item() in tie.text


def test_a_settlement_has_people_for_its_size_and_no_two_of_one_name(maps):
    for site in settlements(maps[0]):
        least, most = {1: (6, 7), 2: (12, 16), 3: (28, 32)}[site.rank]
        assert least <= site.people["name"].n_unique() == site.people.height <= most
        assert site.shops["name"].is_unique().all() and {"inn", "temple", "smith"} <= set(site.shops["kind"])
        assert site.inn.startswith(site.shops["name"][0])
        assert any(name in site.trouble for name in site.people["name"])


def test_every_settlement_has_rumours_for_a_real_die_with_the_truth_beside_them(maps):
    for site in settlements(maps[0]):
        page = str(site)
        (sides,) = re.findall(r"d(\d+) +Said, and the truth", page)
        assert int(sides) in (6, 8, 10, 12, 20) and len(re.findall(r"\[(True|False)\.", page)) == int(sides)


def test_a_settlement_is_the_same_on_any_map(maps):
    world, wider = maps
    for site in settlements(world):
        other = wider.site(site.site_id)
        assert site.people.equals(other.people) and site.shops.equals(other.shops)
        assert site.jobs["text", "sought", "to_room"].equals(other.jobs["text", "sought", "to_room"])


def test_a_default_map_has_a_dozen_kinds_of_job_and_a_chain():
    jobs = wg.generate(seed=42).jobs
    assert jobs["kind"].n_unique() >= 12
    assert set(jobs["after"].drop_nulls()) and set(jobs["after"].drop_nulls()) <= set(jobs["job_id"])


def test_a_settlement_beyond_the_pages_of_a_large_map_has_the_trouble_of_its_page():
    world = wg.generate(seed=42, size=(110, 20))
    view = world.view()
    far = view.sites.filter(pl.col("rank") > 0, ~pl.col("site_id").is_in(list(view.places)))
    assert far.height
    for site_id, trouble, person in far["site_id", "trouble", "person"].rows():
        assert (world.site(site_id).trouble, world.site(site_id).person) == (trouble, person)


def test_house_rules_with_their_own_troubles_and_a_single_name_still_make_a_town():
    rules = {"prose": {"trouble": ["The geese are loose."], "someone": ["Ann"]}}
    world = wg.generate(seed=42, size=(8, 6), rules=rules)
    town = world.site(world.start)
    assert town.trouble == "The geese are loose." and "The truth" not in str(town)
    assert town.people["name"].is_unique().all()
