import re
from functools import cache

import polars as pl
import pytest

import worldgen as wg
from worldgen.api.world import World
from worldgen.generation.describing import described_hexes, described_realms, described_sites, prose_tables
from worldgen.lore.rumours import rumour_texts

TABLES = wg.Rules.built_in().tables
WILD = ("approach", "occupant", "secret", "hook")
SETTLED = ("approach", "trade", "inn", "person", "trouble", "hook")
SLIPS = re.compile(
    r"[{}<>|]|  | [,.]|\.\.|[.!?] [a-z]|^[^A-Z]|(?<![.!?])(?<![.!?]')$|\b(\w+) \1\b|\b[Aa]n? (an?|the)\b"
    r"|\b[Aa] (?!one|uni)[aeiou]|\b[Aa]n (?!hour|heir|hon)[b-df-hj-np-tv-z]"
)


@cache
def world(seed=42, style="natural", size=(40, 30), at=None):
    return wg.generate(seed, size, style, at=at)


def all_texts(one):
    sites = described_sites(one)
    columns = [described_hexes(one)["description"], described_realms(one)["description"], one.rumours["text"]]
    return pl.concat([*columns, *(sites[name] for name in {*WILD, *SETTLED})]).drop_nulls().unique()


def slips(one):
    return [(found[0], text) for text in all_texts(one) if (found := SLIPS.search(text))]


@pytest.mark.parametrize(
    "one",
    [{"style": "classic", "size": (70, 60)}, {"size": (90, 70)}, {"at": (5, 20)}, {"at": (66, 20)}],
    ids=["classic", "temperate", "tropical", "polar"],
)
def test_every_text_is_whole_sentences_with_no_slot_left_open(one):
    assert slips(world(**one)) == []


@pytest.mark.parametrize("table", ["approach", "occupant", "secret", "tale"])
def test_each_wild_kind_has_phrases_of_its_own(table):
    wild = {kind for kind, row in TABLES["sites"].items() if not row.get("rank")}
    assert len(wild) == 28
    assert wild <= TABLES["prose"][table].keys()


def test_every_key_of_a_sites_phrases_is_a_kind_or_one_of_its_variants():
    keys = {"other", "spare", *TABLES["sites"]}
    keys |= {f"{kind}, {name}" for kind, row in TABLES["sites"].items() for name in row.get("variants", [])}
    for table in ("approach", "occupant", "secret", "tale"):
        assert TABLES["prose"][table].keys() <= keys
    assert {key.removeprefix("to ") for key in TABLES["prose"]["errand"]} == {"other", *TABLES["sites"]}


def test_wild_sites_and_settlements_each_have_their_own_fields():
    sites = world().view().sites
    wild, settled = sites.filter(rank=0), sites.filter(pl.col("rank") > 0)
    assert wild.select(WILD).null_count().row(0) == (0,) * len(WILD)
    assert settled.select(*SETTLED, "population").null_count().sum_horizontal().item() == 0
    assert wild["inn"].null_count() == wild["population"].null_count() == wild.height
    assert settled["secret"].null_count() == settled.height


def test_a_hook_names_a_real_place_and_the_way_to_it():
    names = set(world(size=(70, 60)).sites["name"])
    for site in described_sites(world()).filter(rank=0).iter_rows(named=True):
        assert site["hook_name"] in names
        assert (
            f"{site['hook_name']}, {site['hook_miles']} miles to the {site['hook_bearing']}" in site["hook"]
        )


def test_populations_suit_their_rank():
    people = described_sites(world(style="classic")).group_by("rank").agg("population")
    by_rank = dict(people.rows())
    for rank, size in enumerate(("village", "town", "city"), 1):
        least, most = TABLES["populations"][size]
        assert least <= min(by_rank[rank]) < max(by_rank[rank]) <= most


def test_only_a_port_has_a_harbour_and_only_a_river_town_a_ferry():
    towns = described_sites(world(size=(90, 70))).filter(pl.col("rank") > 0)
    text = pl.concat_str("approach", "trade", separator=" ").str.to_lowercase()
    assert set(towns.filter(text.str.contains("harbour|shingle beach|oysters"))["waterside"]) == {"sea"}
    assert set(towns.filter(text.str.contains("ferry|barge"))["waterside"]) == {"river"}


@pytest.mark.parametrize("style", ["natural", "classic"])
@pytest.mark.parametrize("seed", range(5))
def test_nothing_repeats_on_a_default_map(seed, style):
    one = world(seed, style)
    sites = described_sites(one)
    assert sites["name"].is_unique().all()
    assert sites.select("approach", "occupant", "secret", "inn", "person").is_unique().all()
    assert described_hexes(one)["description"].is_unique().all()


def test_a_list_is_dealt_out_and_then_its_spares():
    own, spares = [f"Own {word}." for word in "abc"], [f"Spare {word}." for word in "abcd"]
    rules = {
        "sites": {"Menhir": {"faces": 30}},
        "prose": {"secret": {"Menhir": own, "spare": spares}},
    }
    secrets = described_sites(wg.generate(1, rules=rules)).filter(kind="Menhir")["secret"]
    assert secrets.len() > len(own)
    assert set(own) < set(secrets) <= {*own, *spares}


def test_people_are_named_in_the_tongue_of_the_place():
    silent = {name: {"weight": 0} for name in TABLES["tongues"] if name != "Fjord"}
    rules = {"tongues": silent, "prose": {"given": {"Fjord folk": ["Ulfhild"]}}}
    people = wg.generate(1, rules=rules).view().sites["person"].drop_nulls()
    assert people.len() > 5
    assert people.str.contains("Ulfhild").all()


def test_a_tongue_of_ones_own_can_name_its_people():
    silent = {name: {"weight": 0} for name in TABLES["tongues"]}
    isles = {"starts": "Ka Ma Hale", "middles": "- lo na", "ends": "lani kea nui"}
    rules = {"tongues": silent | {"Isles": isles}, "prose": {"given": {"Isles folk": ["Keahi"]}}}
    people = wg.generate(1, rules=rules).view().sites["person"].drop_nulls()
    assert people.len() > 5
    assert people.str.contains("Keahi").all()


@pytest.mark.parametrize("style", ["natural", "classic"])
def test_a_small_maps_prose_is_a_crop_of_a_large_ones(style):
    small, large = prose_tables(world(style=style, size=(11, 8))), prose_tables(world(style=style))
    for name, table in small.items():
        assert table.height
        assert set(table.rows()) <= set(large[name].rows())


def test_stored_prose_is_kept_until_its_hex_becomes_something_else():
    one = world(size=(11, 8))
    stored = prose_tables(one)
    stored["hex_prose"] = stored["hex_prose"].with_columns(description=pl.lit("As written."))
    first = pl.int_range(pl.len()) == 0
    hexes = one.hexes.with_columns(biome=pl.when(first).then(pl.lit("Moor")).otherwise("biome"))
    edited = World(one.settings, one.book, one.window, {**one.tables, **stored, "hexes": hexes})
    lines = described_hexes(edited)["description"]
    assert lines[0].startswith("The country is")
    assert set(lines[1:]) == {"As written."}


def test_hooks_and_rumours_follow_a_rename_and_keep_it_as_typed():
    game = wg.Campaign(world())
    name = "<way> {few} $1 & Ёж"
    told = world().rumours.join(world().sites, left_on="site_id", right_on="hook_site_id").row(0, named=True)
    game.rename_site(told["site_id"], name)
    view = game.view()
    assert all(name in hook for hook in view.sites.filter(hook_site_id=told["site_id"])["hook"])
    rumours = view.rumours.filter(site_id=told["site_id"])
    assert name in rumours["text"][0]
    assert name in rumour_texts(world().dice, world().rules, rumours)[0]


def test_a_rumour_reads_the_same_whatever_its_truth():
    one = world()
    lies = one.rumours.with_columns(truth=pl.lit("false"))
    assert rumour_texts(one.dice, one.rules, lies).to_list() == one.rumours["text"].to_list()


def test_the_rumours_of_one_settlement_open_in_different_words():
    openings = [f"Tale {letter}: <name>, <way>." for letter in "ABCDEFGHIJKLMNOP"]
    rumours = wg.generate(42, rules={"prose": {"rumour": {"other": openings}}}).rumours
    heard = rumours.select("heard_at_id", pl.col("text").str.head(6))
    assert heard["heard_at_id"].is_duplicated().sum() > 15
    assert heard.is_unique().all()


def test_a_house_rule_adds_a_kind_with_or_without_phrases():
    rules = {
        "sites": {"Lighthouse": {"faces": 30}, "Menhir": {"faces": 30}},
        "prose": {"approach": {"Lighthouse": ["A lamp turns."]}},
    }
    one = wg.generate(1, (8, 8), "classic", rules=rules)
    sites = described_sites(one)
    assert set(sites.filter(kind="Lighthouse")["approach"]) == {"A lamp turns."}
    assert sites.filter(kind="Menhir")["secret"].str.len_chars().min() > 20
    assert slips(one) == []


def test_a_map_with_no_sites_has_no_entries():
    rules = {"styles": {"classic": {"site_percent": 0}}}
    view = wg.generate(1, (1, 1), "classic", start="wilderness", rules=rules).view()
    assert (view.hexes.height, view.sites.height, view.realms.height) == (1, 0, 0)
