"""A small table to play at: a map drawn as text, a fixed sky, and dice that show what a test says."""

import tomllib
from collections import defaultdict
from functools import cache
from importlib.resources import files
from itertools import pairwise

import msgspec

from travel import engine
from travel.commands import Travel
from travel.hexes import col_row, digits_to, hex_at
from travel.knowledge import Knowledge
from travel.rules.daily import TravelRules
from travel.sheets import Character, PartySheet
from travel.surroundings import Ground, Sight, Weather
from travel.text.english import tell
from travel.turn import Scene

GROUNDS = {
    ".": Ground("Grasslands", "Plains", grazing=True),
    "w": Ground("Tranquil Forest", "Woods", hexes=-1),
    "W": Ground("Dark Forest", "Woods", "Wild", -1),
    "!": Ground("Dark Forest", "Woods", "Dangerous", -1),
    "X": Ground("Dark Forest", "Woods", "Deadly", -1),
    "h": Ground("Hills", "Hills", grazing=True),
    "t": Ground("Grasslands", "Tundra"),
    "d": Ground("Desert", "Desert", hexes=-1),
    "s": Ground("Swamp", "Swamp", hexes=-1),
    "m": Ground("Mountains", "Mountains", hexes=-2),
    "j": Ground("Dark Forest", "Jungle", hexes=-1),
    "i": Ground("Mountains", "Snow & Ice", hexes=-2),
    "r": Ground("River", "Plains", grazing=True, landmark=True),
    "~": Ground("Sea", "Open Water"),
}
CLEAR = Weather("Warm & Clear", "Clear", "Summer")
DRIZZLE = Weather("Drizzling", "Foul", "Spring")
MIST = Weather("Thick Mist", "Foul", "Spring")
RAINSTORM = Weather("Rainstorm", "Mild Storm", "Autumn", -1)
BLIZZARD = Weather("Blizzard", "Severe Storm", "Winter", -2)


def at(row, col=1):
    """A place. The first column, down which most tests walk south, needs only its row."""
    return hex_at(col, row)


class TextLand:
    """Each string is a column, from north to south, in the letters of `GROUNDS`."""

    def __init__(self, *columns, road=False):
        self.grounds = {
            hex_at(col, row): GROUNDS[letter]
            for col, column in enumerate(columns, 1)
            for row, letter in enumerate(column, 1)
        }
        self.road_links, self.river_links = defaultdict(list), defaultdict(list)
        self.site_lists, self.rumour_lists = defaultdict(list), defaultdict(list)
        self.ground = self.grounds.get
        if road:
            self.join([at(row) for row in range(1, len(columns[0]) + 1)])

    def join(self, places, river=False):
        links = self.river_links if river else self.road_links
        for start, end in pairwise(places):
            links[start].append(end)
            links[end].append(start)
        return self

    def put(self, place, site, *rumours):
        self.site_lists[place].append(site)
        self.rumour_lists[place].extend(rumours)
        return self

    def sight(self, place):
        ground, ways = self.ground(place), (self.roads(place), self.rivers(place))
        return ground and Sight(
            ground.biome, ground.landscape, None, None, *(digits_to(place, to) for to in ways)
        )

    def roads(self, place):
        return self.road_links.get(place, ())

    def rivers(self, place):
        return self.river_links.get(place, ())

    def sites(self, place):
        return self.site_lists.get(place, ())

    def rumours(self, place):
        return self.rumour_lists.get(place, ())

    def address(self, place):
        return "{:02}.{:02}".format(*col_row(place))


class FixedSky:
    """The given weathers from day 1, and the last for ever. The wind blows toward the south."""

    def __init__(self, *weathers, wind=3):
        self.weathers, self.toward = weathers or (CLEAR,), wind

    def weather(self, day, ground):
        return self.weathers[min(day, len(self.weathers)) - 1]

    def usual(self, day, ground):
        return self.weathers, 0

    def wind(self, day):
        return self.toward


class ScriptedDice:
    """Faces by purpose, or by "purpose/who". A list goes by repeat, a dict by day. Others show 1."""

    def __init__(self, script=None):
        self.script = script or {}

    def roll(self, day, who, purpose, repeat, count, sides):
        faces = self.script.get(f"{purpose}/{who}", self.script.get(purpose, 1))
        if isinstance(faces, dict):
            faces = faces.get(day, 1)
        if isinstance(faces, list):
            faces = faces[min(repeat % (1 << 16), len(faces) - 1)]
        return (min(faces, sides),) * count if isinstance(faces, int) else (faces * count)[:count]


@cache
def _tables():
    folder = sorted((files("travel") / "tables").iterdir(), key=lambda file: file.name)
    return tomllib.loads("\n".join(file.read_text("utf-8") for file in folder))


def rules_with(**changes):
    """The built-in rules with some rows replaced: `rules_with(travel={"pace": "hexes"})`."""
    tables = {name: table | changes.get(name, {}) for name, table in _tables().items()}
    return msgspec.convert(tables, TravelRules)


RULES = rules_with()
SAMPLE = msgspec.toml.decode((files("travel") / "sample_party.toml").read_bytes(), type=PartySheet)


def person(name, **fields):
    return Character(name, **{"agility": 3, "brawn": 3, "cunning": 3, "serious": 3} | fields)


def party_of(*characters, **fields):
    """By default Ada, Bo, Cy and Di, with 3 in every stat, no background, 20 supplies and no water."""
    characters = characters or [person(name) for name in ("Ada", "Bo", "Cy", "Di")]
    return PartySheet("Testers", tuple(characters), **{"supplies": 20} | fields)


class Table:
    """`events`, `rolls`, `steps` and `stop` are those of the last command."""

    def __init__(self, land, party=None, sky=None, dice=None, rules=RULES, start=None):
        land = TextLand(land, road=False) if isinstance(land, str) else land
        sky = FixedSky(sky) if isinstance(sky, Weather) else sky or FixedSky()
        dice = dice if hasattr(dice, "roll") else ScriptedDice(dice)
        self.scene = Scene(rules, land, sky, dice, Knowledge())
        self.history = []
        self._keep([engine.begin(self.scene, party or party_of(), start or at(1), "Material")])

    def _keep(self, steps):
        self.steps, self.party, self.stop = steps, steps[-1].party, steps[-1].stop
        self.events = [event for step in steps for event in step.events]
        self.rolls = [roll for step in steps for roll in step.rolls]
        self.history += steps
        return self

    def play(self, command):
        return self._keep(list(engine.play(self.scene, self.party, command)))

    def idle(self, **do):
        return dict.fromkeys((member.name for member in self.party.living), "idle") | do

    def go(self, days=1, do=None, navigator="Di", **orders):
        """Travel south. All are idle but those in `do` and the navigator, who succeeds unless scripted."""
        names = [member.name for member in self.party.living]
        tasks = self.idle(**({navigator: "navigating"} if navigator in names else {}) | (do or {}))
        course = {} if "to" in orders else {"direction": "S"}
        return self.play(Travel(days=days, do=tasks, **course | orders))

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def changes(self, kind, who=None):
        """The sum of the last command's changes, by cause."""
        sums = defaultdict(int)
        for event in self.of(kind):
            if who in (None, event.who):
                sums[event.cause] += event.amount
        return dict(sums)

    def member(self, name):
        return next(member for member in self.party.members if member.name == name)

    @property
    def miles(self):
        return sum(step.played.miles for step in self.steps if step.played)

    @property
    def stresses(self):
        return [member.stress for member in self.party.members]

    def told(self):
        return [tell(event, self.scene.land.address) for event in self.events]
