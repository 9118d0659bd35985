import lzma
from collections import Counter
from pathlib import Path

import pytest
import tomli

import worldgen as wg
from worldgen.base.errors import WorldgenError
from worldgen.cli import main
from worldgen.rules.book import Rules
from worldgen.rules.sections.creatures import Creature, CreatureRules
from worldgen.rules.sections.land import CLIMATES, LandRules

ROOT = Path(__file__).parents[2]
BOOK = Rules.built_in()
CAST = BOOK.section(CreatureRules).in_play()
NUMBERS = {"cr": 1, "ac": 12, "hp": 20}


def cast_under(house_rules):
    return Rules.of(house_rules).section(CreatureRules).in_play()


def test_the_cast_is_large_and_not_all_monsters():
    sorts = Counter(row.sort for row in CAST.values())
    assert len(CAST) >= 150
    assert sorts["people"] >= 30
    assert sum(row.sort == "beast" and row.cr == 0 for row in CAST.values()) >= 15


@pytest.mark.parametrize("plane", BOOK.tables["planes"])
def test_every_biome_has_several_creatures_in_any_climate_by_day_and_night(plane):
    thin = []
    for name, biome in BOOK.on(plane).section(LandRules).biomes.items():
        for climate in CLIMATES:
            hours = [row.active for row in CAST.values() if row.roams(plane, name, biome.ground, climate)]
            if min(sum(hour in (time, "any") for hour in hours) for time in ("day", "night")) < 3:
                thin.append((name, climate))
    assert not thin, str(thin)


@pytest.mark.parametrize("plane", BOOK.tables["planes"])
def test_something_lives_in_every_kind_of_site(plane):
    kinds = BOOK.on(plane).tables["sites"]
    assert [kind for kind in kinds if not any(row.lairs_in(plane, kind) for row in CAST.values())] == []


def test_a_kind_of_site_that_planes_share_has_fitting_tenants_on_each():
    assert CAST["Young White Dragon"].lairs_in("Material", "Dragon's Lair")
    assert not CAST["Young White Dragon"].lairs_in("Fire", "Dragon's Lair")
    assert CAST["Skeleton"].lairs_in("Material", "Graveyard")
    assert not CAST["Skeleton"].roams("Material", "Hills", "hills")


def test_every_row_is_whole_lives_somewhere_and_repeats_no_line():
    lines = [line for row in CAST.values() for line in (row.wants, *row.doing, row.sign)]
    assert all(lines)
    assert len(set(lines)) == len(lines) == 4 * len(CAST)
    assert all(row.grounds or row.biomes or row.throughout or row.lairs or row.roads for row in CAST.values())


@pytest.mark.parametrize(
    ("name", "numbers", "attack"),
    [
        ("Goblin", (0.25, 15, 7), "Scimitar +4 (1d6+2)"),
        ("Commoner", (0, 10, 4), "Club +2 (1d4)"),
        ("Owlbear", (3, 13, 59), "2 attacks: Beak +7 (1d10+5)"),
        ("Cult Fanatic", (2, 13, 33), "Dagger +4 (1d4+2)"),
        ("Basilisk", (3, 15, 52), "Bite +5 (2d6+3 + 2d6 poison)"),
        ("Adult Red Dragon", (17, 19, 256), "Fire Breath DC 21 Dex (18d6)"),
    ],
)
def test_the_numbers_are_the_srds(name, numbers, attack):
    row = CAST[name]
    assert (row.cr, row.ac, row.hp) == numbers
    assert attack in row.attacks


def test_a_creature_keeps_to_its_planes_grounds_and_climates():
    assert CAST["Polar Bear"].roams("Material", "Sea", "sea", "Cold")
    assert not CAST["Polar Bear"].roams("Material", "Sea", "sea", "Hot")
    assert not CAST["Polar Bear"].roams("Fire", "Molten Sea", "sea", "Cold")
    assert not CAST["Merfolk"].roams("Material", "Hills", "hills")
    assert CAST["Merfolk"].roams("Water", "Sponge Banks", "hills")


def test_the_attribution_is_in_the_notice_the_manual_and_the_printed_table(capsys, tmp_path, monkeypatch):
    statement = (ROOT / "NOTICE").read_text("utf-8").splitlines()[0]
    assert statement.startswith("This work includes material taken from the System Reference Document 5.1")
    monkeypatch.chdir(tmp_path)
    assert main(["rules", "creatures"]) == 0
    assert statement in capsys.readouterr().out
    assert statement in (ROOT / "docs/creatures.md").read_text("utf-8")
    changed = Rules.of({"creatures": {"Wolf": {"hp": 15}, "Bog Wife": NUMBERS}})
    assert statement in (printed := changed.toml("creatures"))
    assert tomli.loads(printed)["creatures"] == changed.tables["creatures"]


def test_house_rules_change_add_and_switch_off_rows():
    new = NUMBERS | {"biomes": ["moor", "ash plain"], "lairs": ["barrow"], "planes": ["fire"]}
    cast = cast_under(
        {
            "biomes": {"Moor": {"landscape": "Hills"}},
            "sites": {"Barrow": {}},
            "creatures": {"goblin": {"hp": 9}, "Orc": {"weight": 0}, "Giant Cat": new},
        }
    )
    assert (cast["Goblin"].hp, cast["Goblin"].ac) == (9, 15)
    assert "Orc" not in cast
    added = cast["Giant Cat"]
    assert (added.biomes, added.lairs, added.planes) == (("Moor", "Ash Plain"), ("Barrow",), ("Fire",))


def test_house_rules_replace_the_whole_cast():
    rules = {
        "cast": {"without": ["srd 5.1", "worldgen"]},
        "creatures": {"Wolf": {"source": "kept"}, "Grue": NUMBERS},
    }
    assert list(cast_under(rules)) == ["Wolf", "Grue"]


def test_the_frame_has_every_field_even_with_no_cast_and_the_land_is_the_same():
    usual, empty = (
        wg.generate(1, (3, 3), rules=r) for r in (None, {"cast": {"without": ["SRD 5.1", "worldgen"]}})
    )
    assert set(usual.creatures.columns) == {"creature", "here", *Creature.__struct_fields__}
    assert (usual.creatures.height, empty.creatures.height) == (len(CAST), 0)
    assert empty.creatures.schema == usual.creatures.schema
    assert empty.fingerprint == usual.fingerprint


def test_the_frame_follows_the_rules_of_the_worlds_plane():
    rules = {"planes": {"Fire": {"changes": {"creatures": {"Magmin": {"hp": 20}}}}}}
    world = wg.generate(1, (3, 3), rules=rules)
    assert world.creatures.filter(creature="Magmin").select("hp", "here").row(0) == (9, False)
    assert world.on("Fire").creatures.filter(creature="Magmin").select("hp", "here").row(0) == (20, True)


def test_an_old_save_gains_the_table(tmp_path):
    save = lzma.decompress((ROOT / "tests/campaign/saves/format-1.db.xz").read_bytes())
    (tmp_path / "campaign.db").write_bytes(save)
    with wg.Campaign.open(tmp_path) as game:
        assert game.world.creatures.height == len(CAST)


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ({"Wolf": {"biomes": ["Swomp"]}}, "creatures.Wolf.biomes.*Swamp"),
        ({"Wolf": {"lairs": ["Gravyard"]}}, "creatures.Wolf.lairs.*Graveyard"),
        ({"Wolf": {"planes": ["Fyre"]}}, "creatures.Wolf.planes.*Fire"),
        ({"Wolf": {"throughout": ["Watter"]}}, "creatures.Wolf.throughout.*Water"),
        ({"Wolf": {"grounds": ["forrest"]}}, "creatures.Wolf.grounds.*forest"),
        ({"Wolf": {"morale": 13}}, "creatures.Wolf.morale.*2 to 12"),
        ({"Wolf": {"number": "lots"}}, "creatures.Wolf.number.*lots"),
        ({"Gobblin": {"hp": 9}}, "Did you mean 'Goblin'"),
        ({"Grue": {"cr": 1}}, "creatures.Grue.*Missing ac, hp"),
    ],
)
def test_a_mistake_is_refused_by_name(row, said):
    with pytest.raises(WorldgenError, match=said):
        Rules.of({"creatures": row})


def test_an_unknown_source_is_refused():
    with pytest.raises(WorldgenError, match=r"cast\.without.*SRD 5\.1"):
        Rules.of({"cast": {"without": ["SRD 5.2"]}})
