"""A party's days in the engine, and routes."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import cycle

import msgspec

from benchmarks.harness import Row, timed, typical
from travel import engine
from travel.commands import Overrule, Travel
from travel.daily.routing import plan
from travel.errors import RuleError
from travel.hexes import Hex, distance, hex_at
from travel.knowledge import Knowledge
from travel.rules.journey import JourneyRules
from travel.sheets import PartySheet
from travel.turn import Scene
from worldgen.api.new_worlds import generate
from worldgen.api.world import World
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.party_dice import PartyDice
from worldgen.campaign.adapters.sky import CampaignSky
from worldgen.campaign.adapters.wildlife import WorldWildlife
from worldgen.generation.describing import prose_tables

_DAYS = 400


class _Tour:
    """The sample party, going from town to town. Between trips it is fed and healed, so that it lasts."""

    def __init__(self, world: World, land: WorldLand) -> None:
        sheet = msgspec.toml.decode((files("travel") / "sample_party.toml").read_bytes(), type=PartySheet)
        rules, dice = world.rules.section(JourneyRules), PartyDice(world.dice, sheet.name)
        sky = CampaignSky(world.dice, world.start_date, [(1, lambda: world.rules)], {})
        self.scene = Scene(rules, land, sky, dice, Knowledge(), wildlife=WorldWildlife(land))
        self.party = engine.begin(self.scene, sheet, hex_at(*world.start), world.plane).party
        self.refit = Overrule(
            stress=dict.fromkeys((each.name for each in sheet.characters), 0), supplies=sheet.supplies
        )
        self.towns = [hex_at(*place) for place in world.sites.filter(rank=2)["col", "row"].rows()]
        self._goals = cycle(self.towns)

    def _next_goal(self) -> Hex:
        return next(goal for goal in self._goals if goal != self.party.believed)

    def play(self, days: int) -> None:
        """Planning each trip is counted in."""
        last_day = self.party.day + days
        while self.party.day < last_day:
            trip = Travel(to=self._next_goal(), days=last_day - self.party.day, auto=True, route="quickest")
            for command in self.refit, trip:
                try:
                    *_, step = engine.play(self.scene, self.party, command)
                except RuleError:
                    continue  # A town over the sea.
                self.party = step.party


def _as_saved(world: World) -> World:
    """With the sites' prose among its tables, where the engine's land looks for it."""
    world.tables = {**world.tables, **prose_tables(world, "site_prose")}
    return world


def rows() -> Iterator[Row]:
    world = _as_saved(generate(7001))
    usual = _Tour(world, WorldLand(world))
    yield typical(f"{_DAYS} days of a party of four", lambda _: usual.play(_DAYS))

    world = _as_saved(generate(7001, size=(400, 400)))
    tour = _Tour(world, WorldLand(world))
    for hexes in 30, 150:
        goal = min(tour.towns, key=lambda town: abs(distance(town, tour.party.position) - hexes))
        work = f"A route over {hexes} hexes of a 400x400 map, ships allowed"
        seconds = timed(lambda _, goal=goal: plan(tour.scene, tour.party, goal, kind="sea"))
        yield Row(work, seconds, note="includes reading that part of the land")
