"""Encounter tables, lairs and what a campaign keeps of them."""

import re

import polars as pl
import pyarrow.parquet as pq
import pytest

import worldgen as wg
from tests.campaign.games import FAIR, MEADOWS, new_game, world
from travel.journey.events import Encountered

NO_SITES = MEADOWS | {"styles": {"classic": {"site_percent": 0}}, "terrain": {"one_well_in": 0}}


def plain(season="Summer"):
    return wg.Campaign(
        wg.generate(3, (12, 12), "classic", start="wilderness", season=season, day=1, rules=NO_SITES)
    )


def faces(rows, site_id=None):
    return {row.creature: row.highest - row.lowest + 1 for row in rows if row.site_id == site_id}


def lair_faces(game, place):
    table = game.encounter_table(place)
    return {row.creature: row.highest - row.lowest + 1 for row in table.day if row.lair}


def test_every_hex_has_a_whole_die_of_creatures_that_live_there_by_day_and_by_night():
    game, cast = new_game(), {row["creature"]: row for row in world().creatures.to_dicts()}
    biomes = game.rules.tables["biomes"]
    for hex_ in game.world.hexes.gather_every(7).to_dicts():
        table, entry = game.encounter_table(hex_["address"]), game.hex(hex_["address"])
        for rows, hour in ((table.day, "day"), (table.night, "night")):
            assert [face for row in rows for face in range(row.lowest, row.highest + 1)] == list(range(1, 21))
            for row in (cast[row.creature] for row in rows if not row.lair):
                roams = (
                    hex_["biome"] in row["biomes"]
                    or biomes[hex_["biome"]].get("ground", "plain") in row["grounds"]
                )
                assert roams or (row["roads"] and entry.roads), (hex_, row["creature"])
                assert row["active"] in (hour, "any")


def test_a_road_brings_travellers():
    game = plain()
    on_roads = set(game.world.creatures.filter(pl.col("roads") > 0)["creature"])

    def share():
        tables = [faces(game.encounter_table(f"03.0{row}").day) for row in range(1, 10)]
        return [sum(count for name, count in table.items() if name in on_roads) for table in tables]

    before, chance = share(), game.encounter_table("03.03").day_chance
    game.add_road("03.01", "03.09")
    assert min(share()) >= 9 and sum(share()) > sum(before)
    assert game.encounter_table("03.03").day_chance == chance + 8


def test_what_sleeps_through_the_winter_is_not_met_then():
    sleepers = set(world().creatures.filter(pl.col("dormant").list.contains("Winter"))["creature"])

    def met(season):
        game = plain(season)
        tables = map(game.encounter_table, game.world.hexes["address"][:40])
        return {row.creature for table in tables for row in table.day + table.night} & sleepers

    assert met("Summer") and not met("Winter")


def test_a_glowing_night_draws_the_fey_and_the_dead():
    game, cast = new_game(), world().creatures
    uncanny = set(cast.filter(pl.col("sort").is_in(["fey", "undead"]))["creature"])
    land = game.world.hexes.filter(pl.col("landscape") != "Open Water")

    def mean(hexes):
        tables = [faces(game.encounter_table(address).night) for address in hexes["address"][:60]]
        return sum(count for table in tables for name, count in table.items() if name in uncanny) / len(
            tables
        )

    assert mean(land.filter(pl.col("bioluminescence") > 50)) > 1.5 * mean(
        land.filter(pl.col("bioluminescence") <= 50)
    )


def test_a_lair_weighs_less_with_distance_and_drops_off_when_cleared():
    game = plain()
    game.add_site("06.03", "Orc Fortification", "Skull Hold")
    game.edit("Skull Hold", write={"occupant": "A war band drills in the yard."})
    assert [lair_faces(game, f"06.0{row}").get("Orc") for row in range(3, 8)] == [8, 3, 2, 1, None]
    assert game.site("Skull Hold").lair_of == "Orc"
    game.edit("Skull Hold", cleared=True)
    assert (lair_faces(game, "06.03"), game.site("Skull Hold").cleared) == ({}, True)
    game.edit("Skull Hold", cleared=False)
    assert lair_faces(game, "06.03") == {"Orc": 8}


@pytest.mark.parametrize(
    ("occupant", "tenant"),
    [
        ("A pack of wolves dens here.", "Wolf"),
        ("A lich commands forty skeletons.", "Skeleton"),
        ("Nobody.", None),
    ],
)
def test_a_lairs_creature_is_the_one_that_its_entry_names(occupant, tenant):
    game = plain()
    game.add_site("06.03", "Cave / Cavern", "The Hole")
    game.edit("The Hole", write={"occupant": occupant})
    assert game.site("The Hole").lair_of == tenant


def test_a_dire_wolf_is_not_taken_for_a_wolf():
    game = plain()
    game.add_site("06.03", "Cave / Cavern", "The Hole")
    game.edit("The Hole", write={"occupant": "Two dire wolves."})
    assert game.site("The Hole").lair_of == "Dire Wolf"


def test_the_frame_has_each_encounter_and_how_it_went_and_the_players_only_what_they_saw():
    game = plain()
    game.encounter("doppelganger")
    game.end_encounter("Talked", note="It wears the miller's face.")
    assert game.encounters["day", "creature", "count", "went", "note"].rows() == [
        (1, "Doppelganger", 1, "talked", "It wears the miller's face.")
    ]
    tables = game.view(player=True).tables
    told = tables["encounters"].write_csv() + tables["log"].write_csv()
    assert "lone traveller" in told and not re.search("oppelganger|miller", told)


def test_exports_that_tell_of_creatures_carry_the_attribution(tmp_path):
    game = plain()
    assert "credits" not in game.view().provenance
    game.encounter("goblin")
    for player in (False, True):
        folder = tmp_path / str(player)
        game.export(folder, player=player)
        assert b"Creative Commons Attribution 4.0" in b"".join(
            pq.read_metadata(next(folder.rglob("encounters.parquet"))).metadata.values()
        )
        for page in ("key.html", "atlas.html"):
            assert "Creative Commons Attribution 4.0" in next(folder.rglob(page)).read_text("utf-8")


def test_a_journey_has_no_daily_checks_and_its_encounters_are_with_the_same_cast():
    game = wg.Campaign(wg.generate(seed=42, season="Summer", rules=FAIR))
    cast = []
    for goal in ("30.10", "20.15") * 5:
        game.overrule(supplies=60)
        cast += [
            each
            for each in game.start_journey(goal, auto=True).events
            if isinstance(each, Encountered) and each.band
        ]
    assert not game.rolls.filter(purpose="Encounter check").height
    assert game.encounters["creature"].to_list() == [each.band.denizen.creature.name for each in cast] != []
    assert all(each.band.denizen.creature.seen(each.band.count) in each.scene for each in cast)


def test_what_doom_lists_is_what_it_buys():
    game = plain()
    game.overrule(doom=40)
    offer = next(each for each in game.doom_offers().offers if each.complication == "Hunters")
    game.spend_doom(complication="Hunters")
    creature, count, threat = game.encounters["creature", "count", "threat"].row(0)
    assert (offer.effect, game.status().doom) == (f"{creature} x{count} ({threat})", 30)


def test_nothing_read_aloud_holds_an_address_or_a_tables_label():
    game = new_game()
    game.rumours()
    for direction in ("N", "E", "S", "W"):
        game.travel(direction=direction, days=6, auto=True)
        game.search(auto=True)
    aloud = [line for day in game.reports(99) for line in day.aloud]
    assert len(aloud) > 100
    assert not [line for line in aloud if re.search(r"\d\d\.\d\d|[()/]|[Ss]tress|Supplies", line)]


def test_a_quiet_day_reads_the_landmark_and_the_glow_of_the_key():
    game, landmarks, glows = plain(), 0, 0
    for direction in ("N", "SE", "S", "NW") * 2:
        aloud = " ".join(game.travel(direction=direction, days=1, auto=True).days[-1].aloud)
        _, landmark, _, glow = game.hex().description.removesuffix(".").split(". ")
        landmarks, glows = landmarks + (landmark in aloud), glows + (glow in aloud)
        assert (glow in aloud) == (game.hex().bioluminescence > 50)
    assert landmarks >= 7 and glows


def test_a_month_in_town_is_summed_up():
    game = new_game()
    game.pace("still")
    game.rumours()
    page = str(game.rest(30))
    assert "29 days pass quietly" in page and len(page.splitlines()) < 20
