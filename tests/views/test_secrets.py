import re
from functools import cache

import h3
import polars as pl
import pytest

import worldgen as wg
from tests.views.pairs import a_day_north, altered, among, an_outing, country, differing, handouts


@pytest.fixture(autouse=True)
def without_gossip(monkeypatch):
    """It tells of the sites nearby, so twins that differ in those would rightly hear different things."""
    monkeypatch.setattr("worldgen.campaign.commands.townlife.meeting.with_gossip", lambda run, step: step)


@cache
def usual():
    game = an_outing(country())
    return game, game.view(player=True), handouts(game)


def same_for_players(world):
    game, _, files = usual()
    twin = an_outing(world)
    assert twin.world.fingerprint != game.world.fingerprint
    assert differing(files, handouts(twin)) == []


def test_the_outing_finds_enough_to_have_something_to_leak():
    game, view, _ = usual()
    assert view.rumours.height
    assert view.roads.height
    assert 0 < view.sites.height < game.world.sites.height
    assert 10 < view.hexes.height < game.world.hexes.height


def test_one_more_perceived_day_changes_the_files():
    game = an_outing(country())
    game.rest(days=1, auto=True)
    assert {"log.parquet", "key.md", "atlas.html", "commands"} <= {*differing(usual()[2], handouts(game))}


def test_undiscovered_sites_leave_no_trace():
    _, view, _ = usual()
    told_of = among("name", [*view.sites["name"], *view.rumours["name"]])
    same_for_players(altered(country(), sites=lambda sites: sites.filter(told_of)))


def test_unseen_hexes_leave_no_trace():
    _, view, _ = usual()
    seen = among("hex_id", view.hexes["hex_id"])
    swamp = {"biome": "Swamp", "landscape": "Swamp", "danger": "Deadly", "variant_name": None}

    def drowned(hexes):
        changes = {name: pl.when(seen).then(name).otherwise(pl.lit(value)) for name, value in swamp.items()}
        elsewhere = {"region": pl.lit("Elsewhere"), "realm": pl.lit("Another"), "elevation": pl.lit(7)}
        return hexes.with_columns(**changes, **elsewhere)

    def in_sight(steps):
        return steps.filter(seen | among("to_hex_id", view.hexes["hex_id"])).with_columns(name=pl.lit("X"))

    def swollen(rivers):
        return in_sight(rivers).with_columns(pl.col("flow") + 5)

    def reversed_roads(roads):
        ends = {"hex_id": "to_hex_id", "col": "to_col", "row": "to_row"}
        return in_sight(roads).rename(ends | {to: end for end, to in ends.items()}).reverse()

    same_for_players(altered(country(), hexes=drowned, rivers=swollen, roads=reversed_roads))


def test_the_truth_of_a_rumour_leaves_no_trace():
    _, view, _ = usual()
    still_hidden = among("name", view.rumours["name"]) & ~among("name", view.sites["name"])
    flipped = pl.when(pl.col("truth") == "true").then(pl.lit("false")).otherwise(pl.lit("true"))
    corner = country().hexes.row(0, named=True)
    moved = {
        name: pl.when(still_hidden).then(pl.lit(corner[name])).otherwise(name).alias(name)
        for name in ("hex_id", "address", "col", "row")
    }
    world = altered(
        country(),
        rumours=lambda rumours: rumours.with_columns(truth=flipped),
        sites=lambda sites: sites.with_columns(**moved).sort("col", "row", maintain_order=True),
    )
    same_for_players(world)


def test_being_lost_leaves_no_trace():
    on_course, lost = a_day_north("1 1"), a_day_north("6 6")
    assert (on_course.status().lost, lost.status().lost) == (False, True)
    assert differing(handouts(on_course), handouts(lost)) == []
    assert on_course.view().trail["track"].unique().to_list() == ["true"]
    assert lost.view().trail["track"].unique(maintain_order=True).to_list() == ["true", "believed"]


def test_the_gms_own_doings_leave_no_trace():
    game = an_outing(country())
    game.note(game.status().address, "The innkeeper did it")
    game.set_danger(game.status().address, "Deadly")
    game.add_site(game.status().address, "Dragon's Lair")
    game.overrule(doom=17)
    assert differing(usual()[2], handouts(game)) == []


def test_no_file_holds_the_seed_a_secret_or_an_unknown_place():
    world = wg.generate(seed="marmalade-sky", size=(24, 20))
    game = an_outing(world)
    view, gm = game.view(player=True), game.view()
    files = b"\n".join(text for name, text in handouts(game).items() if name != "commands").decode("latin-1")
    known = {*view.sites["name"], *view.rumours["name"]}
    secrets = ["marmalade", world.fingerprint, game.fingerprint, *gm.sites["site_id"], *gm.realms["realm"]]
    secrets += [name for name in gm.sites["name"] if not any(name in one for one in known)]
    secrets += [text for name in ("occupant", "secret", "hook") for text in gm.sites[name].drop_nulls()]
    assert all(name in files for name in view.sites["name"])
    assert [secret for secret in secrets if secret in files] == []


def test_a_new_column_is_secret_until_it_is_allowed():
    def marked(frame):
        return frame.with_columns(plot=pl.lit("spoiler"))

    view = an_outing(altered(country(), **dict.fromkeys(country().tables, marked))).view(player=True)
    frames = [view.hexes, view.sites, view.rivers, view.roads, view.rumours, view.trail, view.realms]
    columns = {name for frame in [*frames, *view.tables.values()] for name in frame.columns}
    assert not [name for name in columns if re.search("plot|danger|truth|doom|lost|hidden|true|roll", name)]
    assert view.tables["weather"]["day"].to_list() == [1, 2, 3]


@pytest.mark.parametrize("believed", ["05.06", "06.14"])
def test_what_a_lost_party_sees_keeps_its_shape_where_they_draw_it(believed):
    game = wg.Campaign(country())
    town = game.sites().filter(pl.col("rank") > 0, pl.col("miles") > 40).row(0, named=True)
    game.overrule(at=town["address"], believed=believed)
    view, here = game.view(player=True), country().hex(town["address"])
    drawn = game.hex(believed, player=True)
    assert (drawn.biome, drawn.roads.keys()) == (here.biome, here.roads.keys())
    assert drawn.hex_id == country().hex(believed).hex_id
    for steps in (view.roads, view.rivers):
        assert all(h3.are_neighbor_cells(*ends) for ends in steps["hex_id", "to_hex_id"].rows())


def test_a_players_map_cannot_be_centred_on_a_hidden_site():
    game, view, _ = usual()
    unheard_of = game.world.sites.filter(~among("name", [*view.sites["name"], *view.rumours["name"]]))
    with pytest.raises(wg.WorldgenError):
        game.map(player=True, around=unheard_of["name"][0])
