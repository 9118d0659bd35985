"""Play inside a site, and what the players are shown of it."""

import html
import re
from functools import cache

import duckdb
import polars as pl
import pytest

import worldgen as wg


@cache
def world():
    return wg.generate(seed=42, size=(24, 18))


@cache
def subject():
    """A site of one level, with a lock, a secret way between two rooms, foes and treasure."""
    for site in map(world().site, world().sites.filter(rank=0)["site_id"]):
        kinds = set(site.doors.filter(pl.col("to_room") > 0)["kind"])
        if (
            {"locked", "secret"} <= kinds
            and site.rooms["level"].max() == 1
            and site.denizens["hostile"].any()
        ):
            return site
    raise AssertionError("The map has no such site.")


def door_of(kind):
    return subject().doors.filter(pl.col("to_room") > 0, kind=kind).row(0, named=True)


def at_the_door(danger="Safe", rules=None):
    game = wg.Campaign(world())
    game.house_rules({"exploring": {"wandering": 0}} | (rules or {}))
    game.overrule(at=subject().address)
    game.edit(subject().address, danger=danger)
    game.reveal_site(subject().name)
    return game


def inside(**options):
    game = at_the_door(**options)
    game.enter(subject().name)
    return game


def explore(game, avoiding=()):
    """Every room that can be reached by plain doors, but for some."""
    plain = (
        subject()
        .doors.filter(pl.col("kind").is_in(["open", "door"]), pl.col("to_room") > 0)["room", "to_room"]
        .rows()
    )
    seen = [1]
    for room in seen:
        for beyond in (b if a == room else a for a, b in plain if room in (a, b)):
            if beyond not in (*seen, *avoiding):
                game.go(beyond)
                seen.append(beyond)
    return seen


def aloud(outcome):
    return " ".join(line for day in outcome.days for line in day.aloud)


def test_entering_reads_the_first_room_and_keeps_the_story_for_the_gm():
    outcome = at_the_door().enter(subject().name)
    assert subject().rooms["aloud"][0] in aloud(outcome)
    assert subject().inside.history in str(outcome.days[0].gm[0])
    assert subject().inside.history not in aloud(outcome)
    assert (outcome.status.place, outcome.status.room) == (subject().name, 1)


def test_a_site_must_be_here_and_found():
    game = wg.Campaign(world())
    with pytest.raises(wg.WorldgenError, match="not in the party's hex"):
        game.enter(subject().name)
    game.overrule(at=subject().address)
    with pytest.raises(wg.WorldgenError, match="has not found"):
        game.enter(subject().name)
    with pytest.raises(wg.WorldgenError, match="not inside"):
        game.go(2)


def test_finding_a_site_gives_the_gm_its_summary():
    game = wg.Campaign(world())
    game.overrule(at=subject().address, supplies=200)
    for _ in range(20):
        outcome = game.search(auto=True)
        if subject().name in aloud(outcome):
            break
    assert f"Secret: {subject().secret}" in outcome.days[-1].gm
    assert subject().secret not in aloud(outcome)


@pytest.mark.parametrize("danger", ["Safe", "Wild", "Dangerous", "Deadly"])
def test_turns_inside_bring_the_doom_that_as_long_a_delve_would(danger):
    game, other = inside(danger=danger), at_the_door(danger)
    for _ in range(47):
        game.go()
    assert game.status().doom == other.delve(480).status.doom
    assert (game.status().doom > 0) == (danger in ("Dangerous", "Deadly"))


def test_wanderers_come_as_the_rules_say():
    def met(faces):
        game = inside(rules={"exploring": {"wandering": faces, "check_every": 1}})
        return sum(any("andering" in line for line in game.go().days[0].gm) for _ in range(12))

    assert (met(0), met(6)) == (0, 12)


def test_a_lock_opens_once_its_key_is_found_or_the_gm_says_so():
    lock = door_of("locked")
    game = inside()
    seen = explore(game, avoiding=[lock["key_room"]])
    ends = lock["room"], lock["to_room"]
    near, far = sorted(ends, key=lambda room: room not in seen)
    assert near in seen and far not in seen
    with pytest.raises(wg.WorldgenError, match=f"key lies in room {lock['key_room']}"):
        game.go(far)
    game.mark("door", far, room=near)
    assert game.go(far).status.room == far
    game.undo(2)
    game.go(lock["key_room"])
    assert lock["key"] in aloud(game.go(far))


def test_the_players_plan_has_only_what_they_have_seen_and_a_secret_way_once_it_is_found():
    game, secret = inside(), door_of("secret")

    def plan():
        (place,) = game.view(player=True).places.values()
        (level,) = place.plan.levels
        return [area.number for area in level.areas], [way.kind for way in level.ways]

    assert plan()[0] == [1]
    seen = explore(game)
    assert plan()[0] == sorted(seen) and "secret" not in plan()[1]
    assert not re.search("secret|hidden|for level", game.map(site=subject().name, player=True).svg, re.I)
    near, far = sorted((secret["room"], secret["to_room"]), key=lambda room: room not in seen)
    game.go(near)
    game.mark("door", far)
    assert "secret" in plan()[1]
    assert game.go(far).status.room == far


def test_the_players_files_hold_the_rooms_that_they_saw_and_nothing_of_the_gms(tmp_path):
    game = inside()
    game.edit(subject().name, room=1, write={"text": "Zanzibar"})
    files = game.export(tmp_path, "places", "key", "html", "obsidian", "parquet", player=True)
    text = html.unescape(" ".join(file.read_text("utf-8") for file in files if file.suffix != ".parquet"))
    first, *others = subject().rooms["aloud"]
    assert first in text
    secrets = ["Zanzibar", subject().site_id, subject().secret, subject().inside.history, *others]
    assert [each for each in secrets if each in text] == []
    assert not {"rooms", "doors", "denizens", "treasures"} & {file.stem for file in files}


def test_a_room_that_is_changed_behind_the_partys_back_is_remembered_as_it_was():
    game = inside()
    game.exit()
    game.edit(subject().name, room=1, write={"aloud": "Fresh paint."})
    assert "Fresh paint." not in str(game.view(player=True).places)
    game.enter(subject().name)
    assert "Fresh paint." in str(game.view(player=True).places)


def test_the_players_have_no_plan_of_a_site_that_they_have_not_entered():
    with pytest.raises(wg.WorldgenError, match="has been inside"):
        at_the_door().map(site=subject().name, player=True)


def test_marks_and_edits_show_in_the_frames_and_save_undo_and_replay(tmp_path):
    game, name = inside(), subject().name
    before, commands = game.fingerprint, game.history.height
    foe, prize = subject().denizens["room"][0], subject().treasures["room"][0]
    game.mark("foe", room=foe)
    game.mark("treasure", room=prize)
    plain = next(
        room.room for room in subject().inside.rooms if room.ordinary and room.room not in (1, foe, prize)
    )
    game.edit(name, room=plain, reroll=True)
    game.save(tmp_path / "game")
    game.close()
    game = wg.Campaign.open(tmp_path / "game")
    site = game.site(name)
    assert set(site.denizens.filter("dealt_with")["room"]) == {foe}
    assert set(game.world.treasures.filter("taken")["room"]) == {prize}
    assert site.rooms.filter(pl.col("name") != subject().rooms["name"])["room"].to_list() == [plain]
    assert site.doors.equals(subject().doors)
    assert (
        wg.Campaign.from_replay(game.save_replay(tmp_path / "replay")).fingerprint
        == game.fingerprint
        != before
    )
    game.undo(game.history.height - commands)
    assert game.fingerprint == before and game.site(name).rooms.equals(subject().rooms)
    game.close()


def test_a_cleared_site_has_no_foes_until_the_mark_is_taken_off():
    game = inside()
    game.mark("cleared")
    assert game.site().denizens.filter("hostile")["dealt_with"].all()
    game.mark("cleared", undone=True)
    assert not game.site().denizens["dealt_with"].any()


def test_a_party_must_come_out_before_it_travels():
    game = inside()
    with pytest.raises(wg.WorldgenError, match="Exit first"):
        game.travel(direction="N")
    game.exit()
    assert game.travel(direction="N", days=1, auto=True).status.room is None


def test_a_site_with_the_gms_own_occupant_keeps_its_words_and_is_stocked_by_them():
    game = wg.Campaign(world())
    game.edit("03.03", add_site="Abandoned Mine", name="Old Hole")
    game.edit("Old Hole", write={"occupant": "Six ogres grind bones."})
    site = game.site("Old Hole")
    assert site.occupant == "Six ogres grind bones." and not site.inside.history
    assert set(site.denizens["creature"]) == {"Ogre"}


def test_a_settlement_has_empty_frames_and_no_rooms():
    town = world().site(world().sites.filter(pl.col("rank") > 0)["site_id"][0])
    assert town.rooms.is_empty() and town.rooms.columns == subject().rooms.columns
    with pytest.raises(wg.WorldgenError, match="is a settlement"):
        town.room(1)


def test_every_site_has_a_page_that_the_key_and_the_atlas_lead_to(tmp_path):
    world().export(tmp_path, "places", "key", "html", "parquet", "obsidian")
    pages = {f"places/{file.name}" for file in (tmp_path / "places").glob("*.html")}
    wild = world().sites.filter(rank=0)
    assert len(pages) == world().sites.height
    for name in ("key.html", "key.md", "atlas.html"):
        assert set(re.findall(r"places/[\w.-]+\.html", (tmp_path / name).read_text("utf-8"))) == pages
    page = html.unescape(next((tmp_path / "places").glob(f"{subject().address}-*")).read_text("utf-8"))
    assert "<svg" in page and "SRD 5.1" in page and all(text in page for text in subject().rooms["aloud"])
    note = (tmp_path / "obsidian/Sites" / f"{subject().name}.md").read_text("utf-8")
    assert (tmp_path / "obsidian/Sites" / re.search(r"!\[\[(.+)\|", note)[1]).is_file()
    counted = duckdb.sql(f"select count(distinct site_id) from '{tmp_path / 'rooms.parquet'}'").fetchall()
    assert counted == [(wild.height,)]


def test_a_large_map_has_pages_at_home_near_a_party_and_where_asked():
    large = wg.generate(seed=42, size=(90, 32))
    wild = large.sites.filter(rank=0).sort("col")
    west, east, game = wild.row(0, named=True), wild.row(-1, named=True), wg.Campaign(large)
    assert set(wg.generate(seed=42).sites.filter(rank=0)["site_id"]) <= set(game.view().places)
    assert not {west["site_id"], east["site_id"]} & set(game.view().places)
    game.overrule(at=west["address"])
    assert west["site_id"] in game.view().places


def test_other_sites_of_a_large_map_are_written_when_they_are_named(tmp_path):
    large = wg.generate(seed=42, size=(130, 10))
    far = large.sites.filter(rank=0).sort("col").row(0, named=True)

    def pages(**options):
        return [file.name for file in large.export(tmp_path, "places", **options)]

    (extra,) = set(pages(sites=far["name"])) - set(pages())
    assert extra.startswith(far["address"])
    assert len(pages(sites="all")) == large.sites.height + 1, "with the first evening"


def test_a_users_words_stay_text_on_the_page_and_in_its_name(tmp_path):
    game = wg.Campaign(wg.generate(seed=42, size=(8, 6)))
    name = '../<img src=x> & "{ink}"'
    game.edit("03.03", add_site="Cottage", name=name)
    game.edit(name, room=1, rename="<script>alert(1)</script>")
    files = game.export(tmp_path, "places")
    assert {file.parent for file in files} == {tmp_path, tmp_path / "places"}
    page = next(file for file in files if "img" in file.name).read_text("utf-8")
    assert "<img" not in page and "<script" not in page and html.unescape(page).count(name) >= 3
