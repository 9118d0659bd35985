import json
import random
import re
import shutil
from pathlib import Path

import pytest

import worldgen as wg
from tests.campaign.games import a_town, everything, new_game
from travel.engine import ENGINE_VERSION, PURPOSES
from worldgen.campaign.commands.base import RECORDS
from worldgen.campaign.commands.edit_record import Edit
from worldgen.model.settings import GENERATOR_VERSION

RECORDED = sorted((Path(__file__).parents[2] / "seeds" / "replays").glob("*.replay"))


def lines_of(file):
    return [json.loads(line) for line in file.read_text("utf-8").splitlines()]


def rewrite(file, lines):
    file.write_text("\n".join(map(json.dumps, lines)), "utf-8")


@pytest.fixture
def replay(tmp_path):
    game = new_game()
    game.rest(2, auto=True)
    game.travel(a_town(game), days=2, auto=True)
    return game.save_replay(tmp_path / "trip.replay")


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.stem)
def test_the_recorded_replays_still_play(file):
    wg.assert_replay(file)


def test_the_recorded_replays_use_every_kind_of_command_and_edit():
    commands = [line["do"] for file in RECORDED for line in lines_of(file) if "do" in line]
    assert {each["command"] for each in commands} == set(RECORDS)
    assert {key for each in commands if each["command"] in ("edit", "edit_room") for key in each} > set(
        Edit.__struct_encode_fields__
    )


def test_a_rebuilt_campaign_writes_the_same_replay_after_a_rewind(tmp_path):
    game = new_game()
    game.rest(6, auto=True)
    game.rewind(3)
    game.search(auto=True)
    first = game.save_replay(tmp_path / "first")
    rebuilt = wg.Campaign.from_replay(first)
    assert everything(rebuilt) == everything(game)
    assert rebuilt.save_replay(tmp_path / "second").read_bytes() == first.read_bytes()


def test_a_replay_needs_none_of_the_files_that_made_the_campaign(tmp_path):
    ring = [[-9.0, 53.0], [-8.4, 53.0], [-8.4, 53.4], [-9.0, 53.4], [-9.0, 53.0]]
    land, rules, party = (tmp_path / name for name in ("land.geojson", "rules.toml", "party.toml"))
    land.write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    rules.write_text("[landscapes.Plains]\nmiles = 7")
    party.write_text('name = "Ünë"\nsupplies = 5\n[[characters]]\nname = "<Odo>"', "utf-8")
    game = wg.Campaign(wg.generate(1, land=land, rules=rules).grown(west=2), party)
    game.travel(direction="N", auto=True)
    replay = game.save_replay(tmp_path / "island.replay")
    for file in (land, rules, party):
        file.unlink()
    assert everything(wg.Campaign.from_replay(replay)) == everything(game)


def test_a_changed_value_is_named_with_its_command_day_and_field(replay):
    lines = lines_of(replay)
    next(line for line in lines if line.get("day") == 4 and "miles" in line)["miles"] = 999
    rewrite(replay, lines)
    with pytest.raises(
        wg.ReplayMismatch, match=r"command 2, travel .* day 4, in miles: recorded 999"
    ) as caught:
        wg.verify_replay(replay)
    assert (caught.value.command, caught.value.day, caught.value.field) == (2, 4, "miles")
    with pytest.raises(AssertionError, match="in miles"):
        wg.assert_replay(replay)


def test_a_change_in_the_engines_dice_is_caught_on_its_day(replay, monkeypatch):
    from worldgen.campaign.adapters.party_dice import PartyDice

    roll = PartyDice.roll
    monkeypatch.setattr(PartyDice, "roll", lambda dice, day, *rest: roll(dice, day + 99 * (day > 2), *rest))
    with pytest.raises(wg.ReplayMismatch) as caught:
        wg.verify_replay(replay)
    assert (caught.value.command, caught.value.day, caught.value.field) == (2, 3, "rolls")


def test_rewording_the_tables_breaks_no_replay(replay):
    lines = lines_of(replay)
    activities = wg.Rules.built_in().tables["activities"]
    reworded = {name: {"gain_texts": ["does well"], "cost_texts": ["does ill"]} for name in activities}
    lines[1]["do"]["house_rules"] = {"activities": reworded}
    rewrite(replay, lines)
    assert "does well" in " ".join(wg.Campaign.from_replay(replay).log["text"])


@pytest.mark.parametrize("part", ["generator", "engine"])
def test_a_later_version_is_refused_with_both_named(part, replay):
    lines = lines_of(replay)
    lines[0][part] = 77
    rewrite(replay, lines)
    ours = f"has generator {GENERATOR_VERSION} and engine {ENGINE_VERSION}"
    with pytest.raises(wg.WorldgenError, match=f"{part} 77.*{ours}"):
        wg.verify_replay(replay)


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("replays/*")), ids=lambda file: file.stem)
def test_a_replay_of_an_earlier_release_passes_once_it_is_updated(file, tmp_path):
    copy = Path(shutil.copy(file, tmp_path))
    assert "engine 1, and now has" in wg.update_replay(copy).changes[0]
    assert wg.verify_replay(copy).days >= 4
    assert wg.update_replay(copy).changes == []


def test_an_earlier_version_passes_unless_it_differs_and_then_both_are_named(replay):
    lines = lines_of(replay)
    lines[0]["engine"] = 1
    rewrite(replay, lines)
    assert wg.verify_replay(replay).days == 4
    next(line for line in lines if line.get("day") == 4 and "miles" in line)["miles"] = 999
    rewrite(replay, lines)
    with pytest.raises(
        wg.ReplayMismatch, match=f"recorded 999.*engine 1, and this .* engine {ENGINE_VERSION}"
    ):
        wg.verify_replay(replay)
    updated = wg.update_replay(replay)
    assert ("on day 4, in miles: recorded 999" in updated.changes[1], updated.old_file) == (True, None)
    wg.assert_replay(replay)


def test_an_update_drops_what_is_refused_answers_what_is_new_and_keeps_the_old_file(replay):
    lines = lines_of(replay)
    next(line for line in lines if line.get("do", {}).get("command") == "rest")["do"] = {
        "command": "rest",
        "dice": ["Maren"],
        "do": {"Maren": "foraging"},
    }
    lines.append({"party": lines[1]["party"], "do": {"command": "answer"}})
    lines[0]["commands"] += 1
    rewrite(replay, lines)
    before, updated = replay.read_bytes(), wg.update_replay(replay)
    assert any("follows a question" in change for change in updated.changes)
    assert "Command 3, answer, is dropped" in updated.changes[-1]
    assert updated.old_file.read_bytes() == before
    assert wg.verify_replay(replay).days == 3


def test_a_replay_cut_short_at_any_line_does_not_pass(replay):
    lines = lines_of(replay)
    for kept in range(len(lines)):
        rewrite(replay, lines[:kept])
        with pytest.raises(wg.WorldgenError):
            wg.verify_replay(replay)


def test_windows_line_ends_a_bom_and_blank_lines_change_nothing(replay):
    expected = wg.verify_replay(replay)
    replay.write_bytes(b"\xef\xbb\xbf\r\n" + replay.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert wg.verify_replay(replay) == expected


def test_a_replay_is_never_written_over_a_users_file(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(wg.WorldgenError, match="not written by worldgen"):
        new_game().save_replay(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


def slots(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if key not in ("characters", "animals"):
            yield value, key
            if isinstance(inner, dict | list):
                yield from slots(inner)


def test_any_wrong_value_is_harmless_or_refused_with_a_worldgen_error(replay):
    chance, original, refused = random.Random(2), replay.read_bytes(), 0
    for _ in range(60):
        replay.write_bytes(original)
        lines = lines_of(replay)
        holder, key = chance.choice([slot for line in lines if "day" not in line for slot in slots(line)])
        holder[key] = chance.choice([None, -1, 0, 9, 10**12, 10**30, "", "x", "Fire", [], {}, 0.5])
        rewrite(replay, lines)
        try:
            wg.verify_replay(replay)
        except wg.WorldgenError:
            refused += 1
    assert refused >= 45


@pytest.mark.parametrize("file", RECORDED, ids=lambda file: file.stem)
def test_real_dice_can_be_asked_for_by_any_purpose_in_the_log(file):
    purposes = wg.Campaign.from_replay(file).rolls["purpose"].unique().to_list()
    tables = wg.Rules.built_in().tables
    invented = re.findall(r'"command":"invent","name":"(.*?)"', file.read_text("utf-8"))
    assert set(purposes) <= {*PURPOSES, *tables["activities"], *tables["complications"], *invented}


def test_a_campaign_on_another_campaigns_world_replays_or_is_refused(tmp_path):
    first = new_game()
    first.grow(2)
    wg.assert_replay(wg.Campaign(first.world).save_replay(tmp_path / "second.replay"))
    first.edit("02.02", add_site="Cottage")
    for world in (first.world, first.world.grown(west=1)):
        with pytest.raises(wg.WorldgenError, match="`fork`"):
            wg.Campaign(world)
