"""A straight road, four ordinary travellers, and a GM who spends nothing unless a test says so."""

from functools import cache

import msgspec

from tests.travel.table import Table, TextLand, at, party_of
from travel.commands import Answer, Travel
from travel.journey import events as ev
from travel.journey.commands import StartJourney
from travel.journey.plan import Plan
from travel.rules.journey import ROLES, JourneyRules
from travel.sheets import ABILITIES, Character
from travel.surroundings import Site
from worldgen.display import chronicles  # noqa: F401 (it registers the chronicle's page)
from worldgen.rules.book import Rules
from worldgen.views import gm_outlook, secrecy
from worldgen.views.chronicle import chronicle

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal", "Ivy")
RULES = Rules.built_in().section(JourneyRules)
TOWN = Site("town", "Ashford", "Town", False, 2)
PASS, FAIL = 13, 12
"""Faces for an ordinary traveller, against the usual DC of these tests."""
FACES = {
    "A Chance Meeting": 1, "Hidden Reserves": 3, "A Bump in the Road": 5, "Needing Assistance": 7,
    "Danger Afoot": 9, "Natural Wonders": 11, "Monster Hunt": 13, "A Place to Rest": 14, "Old Memories": 16,
    "A Dark Place": 18, "Deadly Fight": 19, "Fateful Encounter": 20,
}  # fmt: skip
_QUIET_DICE = {
    "Preparation": PASS,
    "Group Travel Test": PASS,
    "Group Travel Test/Di": FAIL,
    "Encounter type": FACES["Fateful Encounter"],
    "Encounter": PASS,
    "Journey's End": PASS,
    "Arrival": 8,
}
_THRIFTY = {"Spend": "nothing", "Find the Path": "no"}


def traveller(name, **fields):
    return Character(name, **dict.fromkeys(ABILITIES, 10) | {"cunning": 5, "brawn": 5} | fields)


def company(size=4, hope=0, haven="", **sheets):
    """Every modifier is 0, but as in `company(Ada={"wisdom": 16})`."""
    people = [traveller(name, **sheets.get(name, sheets.get("everyone", {}))) for name in NAMES[:size]]
    return party_of(*people, supplies=10 * size, hope=hope, haven=haven)


def faces(purpose, *shown):
    """For Ada, Bo, Cy and Di in turn. A list gives one person's successive rolls."""
    return {f"{purpose}/{name}": face for name, face in zip(NAMES, shown, strict=False)}


@cache
def _amended(changes):
    return Rules.built_in().amended(msgspec.json.decode(changes)).section(JourneyRules)


def rules_with(**changes):
    return _amended(msgspec.json.encode(changes))


class Road(Table):
    """Ada leads, Bo is Outrider, Cy Quartermaster and Di Sentry. The way is 36 miles, at Difficulty 13.

    `answers` are by the purpose of a question: one for every time, or a list that is used up.
    """

    def __init__(self, party=None, dice=None, answers=None, land="." * 7, rules=RULES, sky=None, town=True):
        land = TextLand(land, road=True) if isinstance(land, str) else land
        if town:
            land.put(at(1), TOWN)
        script = _QUIET_DICE | (dice or {}) if not hasattr(dice, "roll") else dice
        super().__init__(land, party or company(), sky, script, rules)
        self.answers, self.asked = _THRIFTY | (answers or {}), []
        self.goal = max(place for place in land.grounds if place - at(1) < 1000)

    def command(self, *preparations, auto=False, **plan):
        usual = {"others_prepare": False, "difficulty": 13, "preparations": preparations}
        if len(self.party.members) == 4:
            usual["roles"] = dict(zip(ROLES, NAMES, strict=False))
        return StartJourney(self.goal, plan=msgspec.convert(usual | plan, Plan), auto=auto)

    def start(self, *preparations, **plan):
        return self.do(self.command(*preparations, **plan))

    def do(self, command):
        """Play a command, and answer whatever it asks."""
        steps = self.play(command).steps
        while self.party.pending:
            question = self.party.pending.question
            self.asked.append(question)
            answer = self.answers.get(question.key.split("/")[0])
            if isinstance(answer, list):
                answer = answer.pop(0) if answer else _THRIFTY.get(question.key.split("/")[0])
            steps = steps + self.play(Answer(answer)).steps
        self.events = [event for step in steps for event in step.events]
        self.rolls = [roll for step in steps for roll in step.rolls]
        return self

    def walk(self, days=None):
        """On to the next stop. One day takes the usual party past its encounter, and short of its goal."""
        return self.do(Travel(days=days, do=self.idle()))

    def finish(self):
        events = []
        while self.party.journey:
            events += self.walk().events
        self.events = events
        return self

    @property
    def journey(self):
        return self.party.journey

    def tested(self, who=None):
        return [event for event in self.of(ev.Tested) if who in (None, event.who)]

    def each(self, field):
        return [getattr(member, field) for member in self.party.members]

    def offers(self, purpose="Spend"):
        return [question.options for question in self.asked if question.key.startswith(purpose + "/")]

    def said(self):
        return " ".join(f"{told.aloud} {told.gm}" for told in self.told())


def story(table, player=False):
    dated = [(step.day, event) for step in table.history for event in step.events]
    return (
        secrecy.chronicle(chronicle(dated, secrecy.witness))
        if player
        else chronicle(dated, gm_outlook.witness)
    )


def meeting(name, *shown, party=None, dice=None, answers=None, prepare=(), before=None, **plan):
    """A party that has just had its first encounter, of the named type, with the given faces."""
    script = {"Encounter type": FACES[name]} | faces("Encounter", *shown) | (dice or {})
    road = Road(party, script, answers).start(*prepare, **plan)
    for member in road.party.members:
        for field, value in (before or {}).items():
            setattr(member, field, value)
    road.asked.clear()
    while not road.journey.encounters_met and road.walk(1).journey:
        pass
    return road
