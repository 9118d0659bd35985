"""Journeys: daily travel with a beginning, encounters and an end."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from travel.journey.commands import EndJourney, JourneyRest, StartJourney
from travel.journey.plan import Plan
from worldgen.campaign.methods.base import Place, Source, record_of
from worldgen.campaign.methods.playing import Playing, RealDice, checked
from worldgen.campaign.results import Outcome
from worldgen.errors import WorldgenError


class Journeys(Playing):
    def start_journey(
        self,
        to: Place,
        *,
        via: Place | Iterable[Place] = (),
        route: str | None = None,
        plan: Source | Plan | None = None,
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Take roles, prepare and set out. `travel` then walks the journey; `auto` plays it to its end."""
        command = checked(StartJourney, to=0, route=route, auto=auto, dice=dice)
        command = replace(command, plan=record_of(Plan() if plan is None else plan, Plan, "plan file"))
        if to is None:
            raise WorldgenError("A journey needs a goal. Give an address, or a place's name.")
        return self._set_out(command, to, via, party)

    def journey_rest(
        self,
        *,
        long: bool = False,
        hit_dice: Mapping[str, int] | None = None,
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Take the journey's one Short Rest. `hit_dice` is how many each character spends."""
        return self.play(checked(JourneyRest, long=long, hit_dice=hit_dice, auto=auto, dice=dice), party)

    def abandon_journey(
        self, *, catastrophe: bool = False, auto: bool = False, dice: RealDice = (), party: str | None = None
    ) -> Outcome:
        """End the journey where the party stands."""
        outcome = "catastrophe" if catastrophe else "abandoned"
        return self.play(checked(EndJourney, outcome=outcome, auto=auto, dice=dice), party)
