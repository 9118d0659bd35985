import errno
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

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


def test_a_picked_seed_is_shown_and_names_no_folder(shell):
    made = shell.json(f"new {SMALL}")
    assert made["seed"] == shell.json("status")["seed"]
    assert made["folder"].startswith("world-") and made["seed"] not in made["folder"]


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


def test_a_kind_of_site_that_a_house_rule_adds_is_drawn(shell):
    Path("house.toml").write_text("[sites.Dungeon]\nfaces = 30")
    shell("new --seed 1 --size 12x10 --rules house.toml")
    assert "Dungeon" in Path("world-1/gm/key.md").read_text("utf-8")


@pytest.mark.parametrize("failing", ["pathlib.Path.replace", "os.fsync"])
@pytest.mark.parametrize("out", ["a/b", "."])
def test_new_is_whole_or_leaves_nothing(shell, monkeypatch, failing, out):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(failing, full)
        assert "No space left" in shell.refusal(f"new --seed 1 --size 3x3 --out {out}")
    assert list(Path().iterdir()) == []
    shell(f"new --seed 1 --size 3x3 --out {out}")
    assert shell.json(f"status -C {out}")["stale"] == []


@pytest.mark.parametrize("name", ["travel.py", "exports.py"])
def test_a_users_module_with_one_of_our_names_is_named_and_not_run(tmp_path, name):
    (tmp_path / name).write_text("print('ran')")
    for words in (["-m", "worldgen", "--help"], ["-c", "import worldgen"]):
        ran = subprocess.run(
            [sys.executable, *words], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert (ran.returncode, ran.stdout) == (1, "")
        assert f"Rename {tmp_path / name}" in ran.stderr.splitlines()[-1]


def test_names_stay_text_in_a_spreadsheet_and_in_the_terminal(shell, game):
    Path("=cmd.toml").write_text("difficulty = 12")
    shell("forecast --to 11.08 --runs 1 --plan =cmd.toml --csv runs.csv")
    assert ",'=cmd," in Path("runs.csv").read_text()
    assert "\u202e" not in shell("party add A\u202eb") + shell("status") + shell("status --json")
    assert shell.json("status")["members"][-1]["name"] == "A\u202eb"


def test_a_windows_console_is_told_to_show_colour(shell, monkeypatch):
    told = []
    monkeypatch.setitem(
        sys.modules, "colorama", SimpleNamespace(just_fix_windows_console=lambda: told.append(1))
    )
    monkeypatch.setattr("worldgen.cli.sys", SimpleNamespace(platform="win32", stdout=None, stderr=None))
    shell("--help")
    assert told
