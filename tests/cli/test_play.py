import json
import re
from pathlib import Path

import pytest
from PIL import Image

import worldgen as wg
from tests.cli.commands import COMMANDS

FRIENDS = 'name = "Rivals"\nsupplies = 8\n[[characters]]\nname = "Oda"\n'


@pytest.mark.parametrize(
    ("line", "call"),
    [
        (
            "travel --to 13.08 --via 11.07 --days 2 --march 1 --do maren=scouting --route safest --auto",
            lambda game: game.travel(
                "13.08", via=["11.07"], days=2, march=1, do={"Maren": "Scouting"}, route="safest", auto=True
            ),
        ),
        ("travel --dir ne --days 1", lambda game: game.travel(direction="NE", days=1)),
        ("rest --days 2", lambda game: game.rest(2)),
        ("search", lambda game: game.search()),
        ("rumours", lambda game: game.rumours()),
        ("delve 120 --danger deadly", lambda game: game.delve(120, "Deadly")),
        ("portal ethereal", lambda game: game.portal("Ethereal")),
        ("journey start --to 13.08 --auto", lambda game: game.start_journey("13.08", auto=True)),
        (
            "overrule --weather blizzard --days 2 --stress Pell=12 --afflictions Pell=bitter --doom 3",
            lambda game: game.overrule(
                weather="Blizzard", days=2, stress={"Pell": 12}, afflictions={"Pell": ["Bitter"]}, doom=3
            ),
        ),
        ("edit 3.3 --biome swamp --note wet", lambda game: game.edit("03.03", biome="Swamp", note="wet")),
        ("grow --by 2 --side north", lambda game: game.grow(2, ["north"])),
        ("party buy -5 --water 2", lambda game: game.buy(-5, 2)),
        ("party split Scouts pell --supplies 2", lambda game: game.split("Scouts", "pell", supplies=2)),
        (
            "overrule --hope 3 --inspiration Pell=yes",
            lambda game: game.overrule(hope=3, inspiration={"Pell": True}),
        ),
        (
            "party set pell --level 4 --class bard --background sage --drop scholar --skill nature",
            lambda game: game.set_character(
                "Pell", level=4, class_="Bard", backgrounds="Sage", drop="Scholar", skills=["Nature"]
            ),
        ),
        ("party remove pell", lambda game: game.leave("Pell")),
        ("party mount Pell thistle", lambda game: game.mount("Pell", "Thistle")),
        (
            "party add Oda --stat brawn=5 --background scout",
            lambda game: game.join({"characters": [{"name": "Oda", "brawn": 5, "backgrounds": ["Scout"]}]}),
        ),
        (
            "party add Cart --vehicle wagon --drawn-by Thistle",
            lambda game: game.join({"vehicles": [{"name": "Cart", "kind": "Wagon", "drawn_by": "Thistle"}]}),
        ),
        (
            "party invent Praying --stat bold --against 8 --gain doom=-1",
            lambda game: game.invent("Praying", {"stat": "bold", "against": 8, "gain": {"doom": -1}}),
        ),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_command_does_what_its_call_does_and_can_be_undone(shell, game, line, call):
    first = game.fingerprint
    with game.fork() as twin:
        call(twin)
        assert shell(line).strip()
        assert game.fingerprint == twin.fingerprint != first
        assert "Undone" in shell("undo")
        assert game.fingerprint == first
        assert shell.json(line)["status"]["day"] == twin.status().day


def test_the_players_see_a_characters_class_and_extras_but_not_the_gms_notes(shell, game):
    oda = {"name": "Oda", "class": "Monk", "race": "Gnome", "gear": ["Whip"], "notes": "A spy"}
    game.join({"characters": [oda]})
    page = shell("party --player")
    assert "Level 1 Gnome Monk" in page
    assert "Notes: Whip" in page
    assert "A spy" not in page + shell("party --player --json")


def test_real_dice_are_asked_for_and_used(shell, game):
    idle = " ".join(f"--do {name}=idle" for name in ("Tobren", "Isolde", "Pell"))
    asked = shell(f"search -C game --do Maren=foraging {idle} --dice Maren")
    assert "Maren" in asked
    assert "worldgen answer -C game" in asked
    assert "Maren rolls" in shell("status")
    assert "Weather: warm" in shell("status")
    assert "2" in shell.refusal("answer 1")
    assert "Weather: warm" in asked
    assert "Weather: warm" not in shell("answer 1 2")
    rolls = shell.json("log --rolls")
    assert [roll["faces"] for roll in rolls if roll["character"] == "Maren"] == [[1, 2]]


def test_a_future_is_listed_restored_and_forked(shell, game):
    shell("rest --days 3 --auto")
    later = game.fingerprint
    assert shell.json("rewind 2")["status"]["day"] == 2
    shell("search --auto")
    (future,) = shell.json("futures")
    assert shell.json(f"fork twin --future {future['id']}")["fingerprint"] == later
    shell(f"restore {future['id']} -C game")
    assert game.fingerprint == later
    assert "rest" in shell("history -C game")


def test_a_replay_is_saved_verified_and_rebuilt(shell, game):
    shell("travel --to 13.08 --auto")
    shell("replay save trip.replay")
    assert game.fingerprint in shell("replay verify trip.replay")
    shell("replay rebuild trip.replay --out again")
    with wg.Campaign.open("again") as again:
        assert again.fingerprint == game.fingerprint


def test_a_replay_that_plays_otherwise_fails_and_says_where(shell, game):
    shell("rest --days 2 --auto")
    shell("replay save trip.replay")
    recorded = Path("trip.replay").read_text("utf-8")
    changed = re.sub(r'("days": ?)2', r"\g<1>3", recorded)
    assert changed != recorded
    Path("trip.replay").write_text(changed, "utf-8")
    ran = shell.attempt("replay verify trip.replay --json")
    assert ran.status == 1
    assert json.loads(ran.out).keys() == {"error", "command", "day", "field"}


def test_for_picks_among_parties(shell, game):
    Path("rivals.toml").write_text(FRIENDS)
    shell("party start rivals.toml --at 11.08")
    shell("rest --days 2 --auto --for rivals")
    listed = {status["party"]: status["day"] for status in shell.json("party list")}
    assert listed == {"The Lantern Company": 1, "Rivals": 3}
    assert "Oda" in shell("party --for rivals")


def test_a_journey_is_planned_played_and_chronicled(shell, game):
    shell("journey plan")
    shell("journey start --to 14.08 --plan plan.toml --auto")
    assert "Journey Chronicle" in shell("journey")
    shell("journey chronicle --out story.md")
    assert Path("story.md").read_text("utf-8") == shell("journey chronicle --markdown")


def test_a_forecast_compares_and_changes_nothing(shell, game):
    before = game.fingerprint
    told = shell.json(
        "forecast --to 13.08 --runs 5 --season spring --season winter --csv r.csv --chart r.png"
    )
    assert [odds["season"] for odds in told["odds"]] == ["Spring", "Winter"]
    assert len(Path("r.csv").read_text("utf-8").splitlines()) == 1 + 2 * 5
    assert "Arrives" in shell("forecast --to 13.08 --runs 5")
    assert game.fingerprint == before


def test_status_says_when_the_files_are_out_of_date(shell, game):
    shell("export")
    assert "out of date" not in shell("status")
    shell("rest")
    assert "out of date" in shell("status")


def test_maps_are_drawn_and_a_strangers_file_is_kept(shell, game):
    shell("travel --to 13.08 --auto")
    shell("map --around 10.08 --radius 2 --theme INK --hide grid --highlight 11.08")
    shell("map --player --animate")
    assert {path.name for path in Path().glob("[a-z]*.*")} == {"map.png", "players-trip.gif"}
    Image.new("RGB", (1, 1)).save("mine.png")
    assert "mine.png" in shell.refusal("map --radius 2 --around 10.08 --out mine.png")


def test_nothing_shown_to_players_differs_between_campaigns_that_differ_only_in_secrets(shell, game):
    game.rest(1)
    with game.fork("other") as other:
        other.edit("10.08", add_site="Dragon's Lair", name="Secret Lair", note="A secret note")
        other.edit("01.01", biome="Desert")
        other.grow(5)
        other.overrule(doom=4)
    lines = ["status", "hex", "hex 01.01", "hex secret lair", "sites", "sites --within 9", "weather", "log"]
    lines += [
        "log --rolls",
        "route --to 11.08",
        "route --to 23.08",
        "party",
        "party list",
        "rumours",
        "rest",
        "undo",
    ]
    lines += ["travel --to 'secret lai'", "journey start --to 'secret lai'", "doom spend 9"]
    for line in lines:
        for form in ("", "--json"):
            ours, theirs = (shell.attempt(f"{line} --player {form} -C {each}") for each in ("game", "other"))
            assert ours == theirs, line
            assert "secret-seed" not in ours.out + ours.err
    assert "Secret Lair" in shell("hex -C other")


def test_a_refusal_tells_the_players_of_no_secret_roll_and_no_rival(shell, game):
    game.add_party({"name": "Rivals", "characters": [{"name": "Odo"}]})
    game.overrule(doom=9)
    asked = game.spend_doom(dice="all").pending.text
    for line, secret in (("rest", asked), ("answer 99", asked), ("status --for x", "Rivals")):
        assert secret in shell.refusal(line)
        assert secret not in shell.refusal(f"{line} --player")
    assert "Rivals" not in shell("party list --player")


def test_a_lost_party_is_shown_only_where_it_believes_that_it_is(shell, game):
    game.overrule(at="03.03", believed="05.05")
    assert "03.03" in shell("status")
    for line in ("status", "party list", "rest", "log", "route --to 10.08"):
        shown = shell(f"{line} --player") + json.dumps(shell.json(f"{line} --player"))
        assert "05.05" in shown
        assert "03.03" not in shown
        assert "lost" not in shown.lower()


def test_a_forgotten_player_option_puts_no_secret_among_the_handouts(shell, game):
    shell("export png --player --out handouts")
    before = Path("handouts/map.png").read_bytes()
    lines = ["export png --out handouts", "map --out handouts/map.png", "replay save handouts/so-far.replay"]
    for line in [*lines, "forecast --to 11.08 --csv handouts/odds.csv"]:
        assert "--player" in shell.refusal(line)
    assert Path("handouts/map.png").read_bytes() == before


def test_status_gives_the_gm_a_journeys_figures(shell, game):
    game.start_journey("14.08", plan={"difficulty": 30, "others_prepare": False})
    while game.pending:
        game.answer()
    assert "Difficulty 30" in shell("status")
    assert "30" not in shell("status --player").partition("Weather")[2]


def test_commands_for_the_gm_alone_do_not_take_player():
    for name in ("forecast", "edit", "overrule", "history", "replay save"):
        assert "player" not in COMMANDS[name].wants
