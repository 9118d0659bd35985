import random
import subprocess
import sys
from collections import Counter

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.travel.table import (
    BLIZZARD,
    CLEAR,
    DRIZZLE,
    MIST,
    RAINSTORM,
    RULES,
    SAMPLE,
    FixedSky,
    Table,
    TextLand,
    at,
    party_of,
    person,
    rules_with,
)
from travel import commands as cmd
from travel import engine
from travel import events as ev
from travel.errors import RuleError
from travel.sheets import Animal, Vehicle
from travel.state import Party
from travel.surroundings import Rumour, Site
from travel.text.report import STOPS, report
from worldgen.base.dice import Dice
from worldgen.campaign.adapters.party_dice import PartyDice

OTHER_BOOKS = rules_with(travel={"pace": "hexes", "hunting": "table", "doom": "literal"})


def wilds(seed, rules=RULES):
    chance = random.Random(seed)
    columns = ["".join(chance.choices("...wW!hhtddsmjir~~", k=12)) for _ in range(9)]
    land = TextLand("..whh.ww..h.", *columns, road=True)
    land.put(
        at(1),
        Site("home", "Ashford", "Town", False, 2),
        Rumour("r", "2", "Pit", "Cave", "east", 6, "A pit.", "false"),
    )
    for number in range(12):
        place = at(chance.randint(1, 12), chance.randint(2, 10))
        if land.ground(place).biome != "Sea":
            land.put(place, Site(str(number), f"Site {number}", "Cave", number > 2, int(number <= 2)))
    sky = FixedSky(*chance.choices([CLEAR, CLEAR, DRIZZLE, MIST, RAINSTORM, BLIZZARD], k=400))
    return Table(land, SAMPLE, sky, PartyDice(Dice(seed), "Testers"), rules)


def round_trip(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def test_the_engine_loads_no_heavy_library():
    code = "import sys, travel.engine, travel.text.report;"
    code += "print({'numpy', 'polars', 'worldgen'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_partys_dice_are_fair_and_an_extra_die_moves_no_other():
    dice = PartyDice(Dice.from_seed("42"), "Testers")
    throws = [dice.roll(day, "Ada", "Scouting", 0, 8, 6) for day in range(3600)]
    for first, second in (0, 1), (5, 6):
        pairs = Counter((faces[first], faces[second]) for faces in throws)
        # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
        assert len(pairs) == 36 and sum((count - 100) ** 2 / 100 for count in pairs.values()) < 66.6
    assert dice.roll(7, "Ada", "Scouting", 0, 2, 6) == throws[7][:2]


@pytest.mark.parametrize("seed", range(5))
def test_a_run_broken_by_saving_equals_an_unbroken_one(seed):
    whole = wilds(seed).play(cmd.Travel(to=at(12), via=(at(8), at(2)), days=6, auto=True))
    broken = wilds(seed).play(cmd.Travel(to=at(12), via=(at(8), at(2)), days=3, auto=True))
    broken.party = round_trip(broken.party, Party)
    broken.play(cmd.Travel(days=3, auto=True))
    assert broken.party == whole.party
    assert [step.events for step in broken.history if step.events] == [step.events for step in whole.history]


def asking():
    return Table("." * 30).go(do={"Ada": "foraging", "Bo": "trailblazing"}, dice=("players",))


def entered(table):
    return [(roll.who, roll.faces) for roll in table.rolls if roll.entered]


def test_a_days_rolls_are_asked_for_in_one_question_with_their_targets():
    table = asking()
    assert (table.stop, table.party.day) == ("pending", 1)
    assert table.party.pending.question.text.splitlines() == [
        "Ada rolls 2d6 for foraging: each 3 or under succeeds.",
        "Bo rolls 2d6 for trailblazing: each 3 or under succeeds.",
    ]
    assert [type(each) for each in engine.draft(table.scene, table.party).draft] == [
        ev.Dawn,
        ev.MarchingOrder,
    ]
    table.party = round_trip(table.party, Party)
    table.play(cmd.Answer("6, 2 / 5 5"))
    assert entered(table) == [("Ada", (6, 2)), ("Bo", (5, 5))]
    assert (table.stop, table.miles, table.party.supplies, table.party.doom) == ("days", 20, 17, 1)


def test_rolls_left_out_of_an_answer_are_asked_for_again():
    table = asking().play(cmd.Answer("6 2"))
    assert table.party.pending.question.who == "Bo"
    assert entered(table.play(cmd.Answer((5, 5)))) == [("Ada", (6, 2)), ("Bo", (5, 5))]


@pytest.mark.parametrize(("reply", "whose"), [("6 2 5", "Bo"), ("6 2 5 5 5", "Bo"), ("6 7 5 5", "Ada")])
def test_a_wrong_face_is_blamed_on_its_own_roll(reply, whose):
    with pytest.raises(RuleError, match=f"^{whose} rolls"):
        asking().play(cmd.Answer(reply))


def test_a_roll_that_cannot_fail_is_asked_for_only_by_name():
    def stop(dice):
        expert = party_of(person("Ada", cunning=4, backgrounds=("Herbalist",)))
        return Table(TextLand("." * 9), expert).play(cmd.Rest(do={"Ada": "foraging"}, dice=(dice,))).stop

    assert [stop("players"), stop("all"), stop("Ada")] == ["days", "days", "pending"]


def test_the_choice_of_real_dice_stays_until_it_is_changed_and_automatic_play_passes_it_by():
    table = asking().play(cmd.Answer())
    assert table.play(cmd.Travel()).stop == "pending"
    assert table.play(cmd.Answer()).play(cmd.Travel(auto=True)).stop == "days"
    assert table.play(cmd.Travel()).stop == "pending"
    assert table.play(cmd.Answer()).play(cmd.Travel(dice=("none",))).stop == "days"
    assert table.party.dice == ()


def test_a_forced_march_and_the_search_for_shelter_are_in_the_days_one_question():
    marching = Table("." * 9, rules=rules_with(travel={"pace": "hexes"})).go(
        do={"Ada": "foraging"}, march=1, dice=("players",)
    )
    assert [roll.sides for roll in marching.party.pending.question.rolls] == [6, 20, 20, 20, 20]
    assert marching.play(cmd.Answer("1 1 20 20 20 20")).stop == "days"
    sheltering = Table("." * 9, sky=RAINSTORM).go(do={"Bo": "foraging"}, dice=("players",))
    assert [roll.text.split(" for ")[1][:7] for roll in sheltering.party.pending.question.rolls][-1:] == [
        "shelter"
    ]
    assert sheltering.play(cmd.Answer()).stop == "days"


@pytest.mark.parametrize(("dice", "asked"), [("all", "Di"), ("NAVIGATING", "Di"), ("ada", "Ada")])
def test_any_roll_can_be_made_with_real_dice(dice, asked):
    assert (
        Table("." * 9).go(do={"Ada": "foraging"}, dice=(dice,)).party.pending.question.rolls[-1].who == asked
    )


@pytest.mark.parametrize("reply", ["3", "3 7", "0 1", "three 4", "1 2 3", "", 4])
def test_a_reply_that_does_not_fit_the_dice_is_refused(reply):
    table = Table("." * 9).go(dice=("all",))
    with pytest.raises(RuleError, match="Give 2 numbers, each from 1 to 6"):
        table.play(cmd.Answer(reply))


@pytest.mark.parametrize(
    ("typed", "meant"), [("player", "players"), ("foragin", "Foraging"), ("fite", "Fight")]
)
def test_a_misspelt_choice_of_real_dice_is_refused(typed, meant):
    with pytest.raises(RuleError, match=f"Did you mean '{meant}'"):
        Table("..").go(dice=(typed,))


def test_while_a_question_waits_only_an_answer_is_taken():
    with pytest.raises(RuleError, match="Nothing is waiting"):
        Table("..").play(cmd.Answer(1))
    with pytest.raises(RuleError, match="waiting for an answer"):
        Table("." * 9).go(dice=("all",)).play(cmd.Rest())


def test_taking_every_default_equals_never_being_asked():
    plain, asked = (
        wilds(1).play(cmd.Travel(to=at(12), days=2, do={"Pell": "foraging"})),
        wilds(1).play(cmd.Travel(to=at(12), days=2, do={"Pell": "foraging"}, dice=("all",))),
    )
    assert asked.stop == "pending"
    while asked.party.pending:
        asked.play(cmd.Answer())
    asked.party.dice = ()
    assert (asked.party, asked.scene.knowledge) == (plain.party, plain.scene.knowledge)


def test_an_automatic_answer_settles_the_rest_of_the_command():
    table = Table("." * 30).go(days=3, dice=("all",)).play(cmd.Answer(auto=True))
    assert (table.stop, table.miles) == ("days", 60)


def test_two_commands_on_one_day_roll_afresh():
    table = wilds(3).play(cmd.Overrule(doom=100))
    assert len({table.play(cmd.SpendDoom(5)).rolls[0].faces for _ in range(8)}) > 1


def test_a_report_merges_a_day_into_a_part_for_each_audience():
    table = Table(TextLand("WWWWh", road=True), sky=DRIZZLE, dice={"Foraging": (2, 8)}).go(
        do={"Ada": "foraging"}
    )
    aloud, gm, tally, quiet = report(table.steps[-1].events, table.scene.land.address)
    assert aloud == [
        "Weather: drizzling (foul).",
        "You follow the road through dark forest.",
        "Ada comes back with roots and greens, but leaves a trail that anything could follow.",
        "You make camp.",
    ]
    assert (tally, quiet) == (["15 miles; at 01.03. Supplies: 17."], False)
    assert "Ada, foraging: 2d8 vs 3: 2, 8, mixed." in gm
    assert gm[-1] == "Supplies: 17 (+1 foraging, -4 supper). Doom: 2 (+1 wild country, +1 foraging)."


places = st.builds(at, st.integers(0, 12), st.integers(1, 10))
names = st.sampled_from(["Maren", "Tobren", "Isolde", "Pell", "Thistle", "Wren", "Bess", "Cart"])
tasks = st.dictionaries(
    names, st.sampled_from([*RULES.activities, "idle", "auto", "hauling+push"]), max_size=2
)
manner = {"auto": st.booleans(), "dice": st.sampled_from([(), (), (), ("players",), ("all",)])}
days = st.none() | st.integers(1, 12)
amounts = st.integers(0, 45)
commands = st.one_of(
    st.builds(cmd.Travel, to=places, days=days, auto=st.just(True), route=st.sampled_from(["sea", "safest"])),
    st.builds(
        cmd.Travel, to=places, via=st.lists(places, max_size=1).map(tuple), days=days, do=tasks, **manner
    ),
    st.builds(
        cmd.Travel, direction=st.sampled_from(["S", "SE", "E", "N"]), days=days, brave=st.booleans(), **manner
    ),
    st.builds(cmd.Travel, days=days, march=st.integers(0, 2), resupply=st.booleans(), **manner),
    st.builds(cmd.Rest, st.integers(1, 9), tasks, **manner),
    st.builds(
        cmd.SpendDoom, st.integers(1, 9), st.none() | st.sampled_from(list(RULES.complications)), **manner
    ),
    st.builds(cmd.Overrule, position=places, believed=st.none() | places),
    st.builds(
        cmd.Overrule,
        stress=st.dictionaries(names, amounts, max_size=2),
        doom=amounts,
        supplies=amounts,
        **manner,
    ),
    st.builds(
        cmd.Overrule,
        afflictions=st.dictionaries(names, st.tuples(st.sampled_from(list(RULES.afflictions))), max_size=1),
    ),
    st.builds(cmd.Leave, names),
    st.builds(cmd.Mount, names, st.none() | names),
    st.builds(cmd.Buy, st.integers(-20, 60), st.integers(-5, 5)),
    st.sampled_from(
        [
            cmd.Search(),
            cmd.Listen(),
            cmd.Board(),
            cmd.Disembark(),
            cmd.Delve(90),
            cmd.Portal("Material"),
            cmd.Join((person("Wren"),)),
            cmd.Join(animals=(Animal("Bess", "Horse"),)),
            cmd.Join(vehicles=(Vehicle("Cart", "Thistle"),)),
        ]
    ),
)


class AnyPlay(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 999), rules=st.sampled_from([RULES, RULES, OTHER_BOOKS]))
    def begin(self, seed, rules):
        self.table, self.books = wilds(seed, rules), Counter()
        self.post()

    def post(self):
        for step in self.table.steps:
            report(step.events + step.draft, self.table.scene.land.address)
            assert step.stop in STOPS and round_trip(step.events, list[engine.AnyEvent]) == step.events
        for event in self.table.events:
            if isinstance(event, ev.Roster) and event.change == "joined":
                self.books["stress", event.who] = 0
            elif isinstance(event, ev.StressChanged | ev.SuppliesChanged | ev.WaterChanged | ev.DoomChanged):
                what = event.event_kind.removesuffix("_changed")
                key = (what, event.who) if what == "stress" else what
                self.books[key] += event.amount
                assert self.books[key] == event.total >= 0

    @rule(command=commands, face=st.none() | st.integers(1, 4), settle=st.booleans())
    def play(self, command, face, settle):
        table = self.table
        if table.party.pending:
            command = cmd.Answer(face and (face,) * table.party.pending.question.count, auto=settle)
        given, party, knowledge = table.party, round_trip(table.party, Party), table.scene.knowledge.copy()
        assert party == given
        try:
            table.play(round_trip(command, engine.AnyCommand))
        except RuleError:
            assert table.scene.knowledge == knowledge
        else:
            self.post()
        assert given == party

    @invariant()
    def the_log_accounts_for_everything(self):
        party = self.table.party
        assert [self.books[what] for what in ("supplies", "water", "doom")] == [
            party.supplies,
            party.water,
            party.doom,
        ]
        for bearer in (*party.members, *party.animals):
            assert self.books["stress", bearer.name] == bearer.stress

    @invariant()
    def the_party_is_somewhere_it_can_be(self):
        party, land = self.table.party, self.table.scene.land
        assert land.ground(party.believed)
        assert land.ground(party.position).biome != "Sea" or (party.ship and not party.lost)
        assert party.pending or not party.run


AnyPlay.TestCase.settings = settings(derandomize=True, max_examples=60, stateful_step_count=25, deadline=None)
test_any_commands_keep_the_books = AnyPlay.TestCase
