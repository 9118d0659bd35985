import polars as pl
import pytest

import worldgen as wg
from tests.campaign.games import RIVALS, a_town, meadows, new_game, saved
from worldgen.base.paths import file_name


def test_the_tables_have_their_columns_before_any_day_and_after():
    game = new_game()
    empty = [frame.schema for frame in (game.days, game.characters, game.log, game.rolls)]
    game.travel(a_town(game), days=2, auto=True)
    days, characters, log, rolls = game.days, game.characters, game.log, game.rolls
    assert [frame.schema for frame in (days, characters, log, rolls)] == empty
    assert {"day", "party", "plane", "hex_id", "miles", "weather", "supplies", "doom", "lost"} <= {
        *days.columns
    }
    assert {"seq", "day", "party", "kind", "character", "plane", "hex_id", "amount", "text"} <= {*log.columns}
    assert {"seq", "day", "party", "character", "purpose", "sides", "faces"} <= {*rolls.columns}
    assert characters.select("day", "party", "character", "stress", "exhaustion").height == 2 * 4
    assert days["hex_id"][-1] == game.status().hex_id
    assert log.filter(kind="supplies_changed")["amount"].sum() == days["supplies"][-1]


def test_real_dice_wait_through_a_reload_and_enter_the_rolls(tmp_path):
    orders = {"direction": "N", "do": {"Pell": "foraging"}, "dice": "players"}
    question = saved(tmp_path, wg.Campaign(meadows())).travel(**orders).pending
    game = wg.Campaign.open(tmp_path)
    assert game.pending == question
    with pytest.raises(wg.WorldgenError, match="waiting for an answer"):
        game.rest()
    with pytest.raises(wg.WorldgenError, match=f"from 1 to {question.sides}"):
        game.answer(99)
    game.answer([2] * question.count, auto=True)
    assert game.pending is None
    assert game.rolls.filter("real_dice")["faces"].to_list() == [[2] * question.count]


def test_each_line_of_a_day_with_real_dice_is_read_out_once_and_the_scene_waits_in_the_status():
    game = wg.Campaign(meadows())
    outcome = game.travel(direction="N", do={"Pell": "foraging"}, dice="players")
    assert "Weather" in " ".join(game.status().draft.gm)
    assert game.reports()[-1].aloud[-1] == game.status().draft.aloud[-1]
    heard = [line for day in outcome.days for line in day.aloud]
    while game.pending:
        heard += [line for day in game.answer().days for line in day.aloud]
    assert game.status().draft is None
    assert len(heard) == len(set(heard))
    assert set(heard) <= {line for day in game.reports() for line in day.aloud}
    assert any(line.startswith("You make your way") for line in heard)


def test_a_trip_can_be_charted_for_the_gm_and_for_the_players():
    game = new_game()
    game.rest(2, auto=True)
    assert game.chart(player=True).image.height < game.chart(party="the lantern company").image.height


def test_an_answer_goes_to_the_party_that_is_waiting():
    game = wg.Campaign(meadows())
    game.add_party(RIVALS)
    game.travel(direction="N", do={"odo": "trailblazing"}, dice="all", party="rivals")
    assert game.answer(auto=True).status.party == "Rivals"


def test_two_parties_cannot_share_a_name():
    game = new_game()
    game.add_party(RIVALS)
    with pytest.raises(wg.WorldgenError, match="already a party"):
        game.add_party(RIVALS | {"name": "RIVALS"})


def test_a_lost_partys_status_and_tables_show_the_players_only_what_it_believes():
    game = new_game()
    true = game.status().address
    game.overrule(at=a_town(game))
    game.overrule(at=true, believed="01.01")
    status = game.status()
    assert (status.lost, status.address, status.believed_address) == (True, true, "01.01")
    shown = repr([getattr(status.for_players(), name) for name in status.for_players().__struct_fields__])
    assert true not in shown
    assert not hasattr(status.for_players(), "seed")


def test_a_players_question_is_never_answered_with_a_hidden_name():
    game = new_game()
    name = game.sites().filter(knowledge="hidden")["name"][0]
    for ask in (game.hex, game.route, game.sites):
        with pytest.raises(wg.WorldgenError) as refusal:
            ask(name[:-1], player=True)
        assert name not in str(refusal.value)
    with pytest.raises(wg.WorldgenError, match="knows nothing"):
        game.hex("01.01", player=True)


def test_sites_near_a_hex_come_nearest_first():
    game = new_game()
    near = game.sites(game.world.start, within=3)
    assert near["miles"].is_sorted()
    assert near.equals(game.sites().filter(pl.col("miles") <= 18))
    assert near.row(0, named=True)["knowledge"] == "discovered"


def test_reports_read_back_what_play_told():
    game = new_game()
    told = game.travel(a_town(game), days=2, auto=True).days
    assert game.reports(1) == told[-1:]
    assert game.reports(1, player=True)[0].gm == []


def test_status_says_when_the_files_are_out_of_date(tmp_path):
    game = saved(tmp_path)
    game.export(None, "geojson", "parquet")
    assert game.status().stale == []
    assert game.rest(auto=True).status.stale == ["gm", "players"]
    assert game.undo().status.stale == []
    game.redo()
    game.export(tmp_path / "elsewhere", "geojson")
    game.export(None, "geojson", "parquet", player=True)
    assert game.status().stale == ["gm"]


def test_each_party_and_plane_has_a_folder_and_an_undone_ones_files_go(tmp_path):
    game = saved(tmp_path, wg.Campaign(meadows((3, 3))))
    game.export()
    game.add_party(RIVALS | {"name": "../Rivals"})
    game.portal("Astral", party="../rivals")
    game.export()

    def folders():
        return {file.parent.relative_to(tmp_path).as_posix() for file in tmp_path.rglob("map.png")}

    rivals = f"players/{file_name('../Rivals')}"
    first = "players/the-lantern-company"
    assert folders() == {"gm", "gm/planes/astral", first, rivals, f"{rivals}/planes/astral"}
    game.undo(2)
    game.export()
    assert folders() == {"gm", "players"}
    assert game.status().stale == []


def test_the_gms_files_never_replace_the_players(tmp_path):
    game = saved(tmp_path)
    game.add_party(RIVALS)
    game.export(None, "geojson")
    before = {file: file.read_bytes() for file in game.export(tmp_path / "handouts", "geojson", player=True)}
    for folder in ("handouts", "players", "players/rivals"):
        with pytest.raises(wg.WorldgenError, match="Add --player"):
            game.export(tmp_path / folder, "geojson")
    assert {file: file.read_bytes() for file in before} == before


def test_parties_with_like_names_get_folders_of_their_own():
    names = ["a b", "a-b", "a/b", "a\\b", "ab", "..", ".", "CON", "x" * 99, "x" * 100, "Гуси"]
    folders = [file_name(name) for name in names]
    assert len(set(folders)) == len(names)
    assert all(folder.replace("-", "").isalnum() and folder != "con" for folder in folders)


def test_a_forecast_changes_nothing():
    game = new_game()
    before = game.fingerprint
    assert game.forecast(a_town(game), runs=5).runs.height == 5
    assert game.fingerprint == before


def test_the_weather_is_described_aloud_and_named_for_the_gm():
    game = wg.Campaign(meadows())
    game.overrule(weather="Hurricane")
    (day,) = game.rest(auto=True).days
    assert day.aloud[0] == "The wind is a solid thing, and full of wreckage."
    assert "Weather" not in " ".join(day.aloud)
    assert day.gm[0] == "Weather: hurricane (severe storm)."


@pytest.mark.parametrize("added", [False, True])
def test_a_discovery_is_described_as_the_players_key_describes_it(added):
    game = new_game()
    address = game.world.sites.filter(hidden=True)["address"][0]
    if added:
        game.edit(address, add_site="Windmill", name="Old Grinder")
    game.overrule(at=address, weather="Overcast")
    game.search(auto=True)
    aloud = " ".join(line for day in game.reports() for line in day.aloud)
    sites = game.hex(address).sites
    assert [site.approach for site in sites] == [
        site.approach for site in game.hex(address, player=True).sites
    ]
    for site in sites:
        assert f"{site.name}. {site.approach}" in aloud
        assert site.secret not in aloud and site.occupant not in aloud


def test_a_complication_may_be_rolled_with_real_dice():
    game = new_game()
    game.overrule(doom=5)
    assert game.spend_doom(complication="Thieves", dice="all").pending.sides == 10
    assert game.answer(7).status.supplies == 53


def test_an_animal_worn_to_ten_stress_is_shown_lame():
    game = new_game()
    game.overrule(stress={"Thistle": 10})
    assert game.party().animals[0].lame


def test_only_a_site_that_must_be_found_is_listed_as_hidden():
    unknown = new_game().sites().filter(pl.col("knowledge") != "discovered")
    assert set(unknown["hidden", "knowledge"].rows()) == {(True, "hidden"), (False, "unvisited")}


def test_a_look_with_no_place_is_from_where_the_party_stands():
    game = new_game()
    assert game.hex().address == game.status().address
    assert game.sites(within=2).equals(game.sites(game.status().address, within=2))


def test_a_dead_party_is_not_told_to_rest():
    game = new_game()
    game.overrule(stress={member.name: 60 for member in game.status().members})
    with pytest.raises(wg.WorldgenError, match="left alive"):
        game.start_journey(a_town(game))
