"""A copy of a party and its surroundings, apart from the save, in which to try out futures."""

from dataclasses import dataclass

from travel.knowledge import Knowledge
from travel.rules.journey import JourneyRules
from travel.state import Party
from travel.surroundings import Wildlife
from travel.turn import Scene
from worldgen.base.calendar import DAYS_IN_SEASON, Date
from worldgen.base.dice import Dice
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.party_dice import PartyDice
from worldgen.campaign.adapters.sky import CampaignSky
from worldgen.campaign.state import CampaignState
from worldgen.model.weather import DayWeather


@dataclass(frozen=True)
class Sandbox:
    party: Party
    land: WorldLand
    wildlife: Wildlife
    knowledge: Knowledge
    today: DayWeather
    """As it was rolled."""
    overruled: dict[int, DayWeather]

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
            self.land,
            sky,
            PartyDice(dice, self.party.name),
            self.knowledge.copy(),
            None,
            self.wildlife,
        )


def sandbox_of(present: CampaignState, party: Party) -> Sandbox:
    knowledge = present.memory(party.name, party.plane).known.copy()
    today = present.sky(party.plane).as_rolled(party.day)
    land = present.land(party.plane)
    return Sandbox(
        party,
        land,
        present.wildlife(party.plane),
        knowledge,
        today,
        dict(present.overruled_weather(party.plane)),
    )
