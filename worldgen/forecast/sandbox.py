"""A copy of a party and its surroundings, apart from the save, in which to try out futures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from travel.commands import RouteKind
from travel.daily.routing import plan
from travel.errors import RuleError
from travel.hexes import Hex
from travel.knowledge import Knowledge
from travel.rules.journey import JourneyRules
from travel.state import Party
from travel.surroundings import Land, Wildlife
from travel.turn import Scene
from worldgen.base.calendar import DAYS_IN_SEASON, Date
from worldgen.base.dice import Dice
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.party_dice import PartyDice
from worldgen.campaign.adapters.sky import CampaignSky
from worldgen.campaign.adapters.wildlife import WorldWildlife
from worldgen.campaign.commands.grow import shortfalls
from worldgen.campaign.state import CampaignState
from worldgen.model.weather import DayWeather

_MARGIN = 12
_MOST_GROWN = 250
"""In hexes. On a larger map, a way that is barred is not likely to be opened by its edges."""


@dataclass(frozen=True)
class Sandbox:
    party: Party
    land: WorldLand
    wildlife: Wildlife
    knowledge: Knowledge
    today: DayWeather
    """As it was rolled."""
    overruled: dict[int, DayWeather]
    troubled: Land | None = None
    """The land with the factions' work on it, as that stands today."""

    def scene(self, dice: Dice, season: str | None = None) -> Scene:
        """With new dice and weather, which carries on from today's or starts a third into another season."""
        world, day = self.land.world, self.party.day
        start, rolled, overruled = world.start_date, {day: self.today}, self.overruled
        if season is not None and season != start.plus(day - 1).season:
            start = Date(start.year + 1, season, DAYS_IN_SEASON // 3).plus(1 - day)
            rolled, overruled = {}, {}
        sky = CampaignSky(dice, start, [(1, lambda: world.rules)], overruled, rolled)
        rules = world.rules.section(JourneyRules)
        return Scene(
            rules,
            self.troubled or self.land,
            sky,
            PartyDice(dice, self.party.name),
            self.knowledge.copy(),
            None,
            self.wildlife,
        )


def sandbox_of(present: CampaignState, party: Party) -> Sandbox:
    knowledge = present.memory(party.name, party.plane).known.copy()
    today = present.sky(party.plane).as_rolled(party.day)
    land, scene = present.land(party.plane), present.scene(party.name, party.plane)
    return Sandbox(
        party,
        land,
        scene.wildlife,
        knowledge,
        today,
        dict(present.overruled_weather(party.plane)),
        scene.land,
    )


def with_room_for(sandbox: Sandbox, stops: Sequence[Hex], kinds: Sequence[RouteKind]) -> Sandbox:
    """On a larger copy of the map, if a stop lies off it or the way has to leave it."""
    world = sandbox.land.world
    lacking = shortfalls(world.window, [(place, 0) for place in stops])
    try:
        for kind in kinds:
            plan(sandbox.scene(world.dice), sandbox.party, stops[-1], stops[:-1], kind)
    except RuleError:
        from worldgen.generation.growing import grow

        if any(lacking) or max(world.size) + 2 * _MARGIN <= _MOST_GROWN:
            land = WorldLand(grow(world, *(by + _MARGIN for by in lacking)))
            return replace(sandbox, land=land, wildlife=WorldWildlife(land), troubled=None)
    return sandbox
