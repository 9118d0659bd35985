from collections import Counter

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from tests.journey.road import RULES, story
from tests.travel import test_engine as daily
from tests.travel.table import at
from travel.commands import Answer, Travel
from travel.errors import RuleError
from travel.events import ExhaustionChanged, Roster
from travel.journey import events as ev
from travel.journey.commands import EndJourney, JourneyRest, StartJourney
from travel.journey.plan import Plan, PreparationPlan
from travel.rules.journey import ROLES

people = st.sampled_from(["Maren", "Tobren", "Isolde", "Pell"])


def wishes_for(name):
    row = RULES.preparations[name]
    return st.builds(
        PreparationPlan,
        st.just(name),
        who=st.none() | people,
        approach=st.sampled_from([None, *row.approaches]),
        kind=st.sampled_from([None, *row.kinds]),
        ally=st.just("Wren" if row.recruits else None),
        earned=st.booleans(),
    )


plans = st.builds(
    Plan,
    roles=st.dictionaries(st.sampled_from(ROLES), people | st.just(()), max_size=2),
    preparations=st.lists(
        st.sampled_from(list(RULES.preparations)).flatmap(wishes_for),
        max_size=5,
        unique_by=lambda wish: wish.name,
    ).map(tuple),
    rest=st.sampled_from(["long", "none"]),
    short_rest_after=st.sampled_from([(), 1]),
    difficulty=st.none() | st.integers(5, 30),
    haven=st.booleans(),
)
goals = st.builds(at, st.integers(2, 12)) | daily.places
starts = st.builds(StartJourney, goals, plan=plans, **daily.manner)
commands = st.one_of(
    starts,
    st.builds(Travel, **daily.manner),
    st.builds(Travel, days=st.integers(1, 2), auto=st.just(True)),
    st.builds(JourneyRest, st.booleans(), st.dictionaries(people, st.integers(0, 4), max_size=1)),
    st.builds(EndJourney, st.sampled_from(["abandoned", "catastrophe"]), **daily.manner),
)


class AnyJourney(daily.AnyPlay):
    """The daily machine's commands and invariants, with a journey's added."""

    @initialize(seed=st.integers(0, 999), start=starts)
    def begin(self, seed, start):
        self.table, self.books = daily.wilds(seed, RULES), Counter()
        self.post()
        self.play(start, None, False)

    def post(self):
        super().post()
        for event in self.table.events:
            if isinstance(event, ev.JourneyBegan):
                self.books["Supply Dice"] = self.books["Focus Dice"] = 0
            elif isinstance(event, ev.Departed):
                self.books["encounters"] = event.encounters
            elif isinstance(event, ev.Encountered):
                self.books["encounters"] -= 1
            elif isinstance(event, ev.Tallied):
                self.books[event.what] += event.amount
            elif isinstance(event, ExhaustionChanged):
                self.books["exhaustion", event.who] += event.amount
            elif isinstance(event, Roster) and event.change == "joined":
                self.books["exhaustion", event.who] = 0
            elif isinstance(event, ev.JourneyEnded):
                assert event.outcome != "arrived" or self.books["encounters"] == 0
                assert story(self.table).outcome == event.outcome
                assert story(self.table, player=True).markdown().startswith("# Journey Chronicle")

    @rule(command=commands, choices=st.lists(st.integers(0, 11), max_size=30))
    def journey(self, command, choices):
        self.play(command, None, False)
        for choice in choices:
            if pending := self.table.party.pending:
                question = pending.question
                faces = (choice % max(1, question.sides) + 1,) * question.count
                self.table.play(Answer(faces or question.options[choice % len(question.options)]))
                self.post()

    @invariant()
    def the_log_accounts_for_what_a_journey_counts(self):
        party = self.table.party
        assert party.hope == self.table.history[0].party.hope + self.books["Hope"] >= 0
        for member in party.members:
            assert member.exhaustion == self.books["exhaustion", member.name]
            assert 0 <= member.hit_dice <= member.sheet.level
        if journey := party.journey:
            counted = journey.supply_dice, journey.focus_dice, journey.encounters_left
            assert counted == tuple(self.books[what] for what in ("Supply Dice", "Focus Dice", "encounters"))
            assert min(counted) >= 0
            assert (journey.difficulty >= 10, journey.short_rests <= 1, journey.outcome) == (True, True, None)
            assert len(set(journey.inspired)) == len(journey.inspired)


AnyJourney.TestCase.settings = settings(
    derandomize=True, max_examples=60, stateful_step_count=15, deadline=None
)
test_any_commands_on_a_journey_keep_the_books = AnyJourney.TestCase


@pytest.mark.parametrize("seed", range(8))
def test_taking_every_default_gives_the_automatic_journey_its_preparations_and_travel_test(seed):
    automatic = daily.wilds(seed, RULES).play(StartJourney(at(12), auto=True)).steps[0]
    asked = daily.wilds(seed, RULES).play(StartJourney(at(12), dice=("all",)))
    while asked.party.pending:
        asked.play(Answer())
    assert (asked.events, asked.party.journey) == (automatic.events, automatic.party.journey)


def test_a_plan_in_a_pending_command_survives_being_saved():
    plan = Plan(preparations=(PreparationPlan("Procure Mounts", kind={"Pell": "Agile"}),))
    table = daily.wilds(1, RULES).play(StartJourney(at(12), plan=plan, dice=("preparation",)))
    table.party = daily.round_trip(table.party, type(table.party))
    with pytest.raises(RuleError, match="from 1 to 20"):
        table.play(Answer(21))
    assert "Agile Mount" in table.play(Answer(20, auto=True)).party.journey.benefits["Pell"]
