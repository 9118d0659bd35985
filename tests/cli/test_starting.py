import json
from pathlib import Path

import pytest
from PIL import Image

import worldgen as wg

SMALL = "--size 6x5"


def test_new_writes_the_files_that_it_names_and_its_next_steps_work(shell):
    told = shell("new --seed 42 --size 20x15")
    for name in ("campaign.db", "gm/map.png", "gm/key.html", "players"):
        assert str(Path("world-42", name)) in told
        assert Path("world-42", name).exists()
    steps = told.partition("Try next:")[2].split("worldgen ")[1:]
    assert len(steps) == 3
    for step in steps:
        shell(step)
    assert shell.json("status")["day"] > 1


def test_new_gives_the_world_that_python_does_and_never_overwrites(shell):
    settings = "--seed 7 --style CLASSIC --start village --season winter --day 5 --year 9 --at -33,151"
    made = shell.json(f"new {settings} {SMALL} --out here")
    world = wg.generate(7, (6, 5), "classic", start="village", season="Winter", day=5, year=9, at=(-33, 151))
    assert made["fingerprint"] == world.fingerprint
    before = Path("here/campaign.db").read_bytes()
    assert "here" in shell.refusal(f"new --seed 8 {SMALL} --out here")
    assert Path("here/campaign.db").read_bytes() == before


def test_a_picked_seed_is_shown(shell):
    made = shell.json(f"new {SMALL}")
    assert made["folder"] == f"world-{made['seed']}"


@pytest.mark.parametrize("seed", ["../../up", "a/b\\c:*?", "龍 [red]$HOME", "x" * 200])
def test_any_seed_gets_a_folder_just_here(shell, tmp_path, seed):
    made = json.loads(shell(["new", "--seed", seed, "--size", "1x1", "--json"]))
    assert [path.name for path in tmp_path.iterdir()] == [made["folder"]]
    assert not set(made["folder"]) & set('/\\:*?"<>|$. ')
    assert made["seed"] == seed


def test_a_bad_party_file_leaves_no_folder(shell, tmp_path):
    Path("party.toml").write_text('name = "Us"\n[[characters]]\nname = "A"\nbackgrounds = ["Huntr"]')
    told = shell.refusal(f"new {SMALL} --party party.toml")
    assert "party.toml" in told
    assert "Did you mean 'Hunter'" in told
    assert [path.name for path in tmp_path.iterdir()] == ["party.toml"]


def test_a_party_file_is_written_to_fill_in_and_then_kept(shell):
    shell("party new")
    mine = Path("party.toml").read_text("utf-8").replace("Maren", "[bold]Ana[/bold]")
    Path("party.toml").write_text(mine, "utf-8")
    assert "party.toml" in shell.refusal("party new")
    assert "[bold]Ana[/bold]" in shell(f"new {SMALL} --party party.toml")


def test_preview_draws_the_seeds_that_it_names(shell):
    assert shell.json(f"preview 1 two {SMALL}") == {"file": str(Path("seeds.png")), "seeds": ["1", "two"]}
    with Image.open("seeds.png") as sheet:
        assert sheet.width > sheet.height


def test_rules_are_printed_checked_and_applied(shell, game):
    assert "landscapes" in shell("rules --list").split()
    shell("rules landscapes --out house.toml")
    assert "changes nothing" in shell("rules --check house.toml")
    house = Path("house.toml")
    house.write_text(house.read_text("utf-8").replace("Woods = { miles = 15", "Woods = { miles = 7"), "utf-8")
    assert "landscapes.Woods.miles = 7" in shell("rules --check house.toml")
    assert shell.json("rules landscapes")["landscapes"]["Woods"]["miles"] == 15
    shell("rules --apply house.toml")
    assert "Woods = { miles = 7" in shell("rules landscapes")


def test_with_no_campaign_the_rules_are_the_built_in_ones(shell):
    assert shell.json("rules") == wg.Rules.built_in().tables


def test_planet_wants_one_clear_world(shell, game):
    assert "not both" in shell.refusal("planet --out globe -C game --seed 1")
    assert "--seed" in shell.refusal("planet --out globe --style classic")
