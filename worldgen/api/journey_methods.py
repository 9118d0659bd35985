"""Journeys: daily travel with a beginning, encounters and an end."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from travel.journey.plan import Plan
from worldgen.api.play_methods import Play, RealDice
from worldgen.base.arguments import Place, Source
from worldgen.views.results import Outcome

__all__ = ["Journeys", "Plan"]


class Journeys(Play):
    def start_journey(
        self,
        to: Place,
        *,
        via: Place | Iterable[Place] = (),
        route: str | None = None,
        plan: Source | Plan | None = None,
        roles: Mapping[str, str] | None = None,
        prepare: Mapping[str, str] | None = None,
        choose: bool = False,
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Take roles, prepare and set out. `travel` then walks the journey; `auto` plays it to its end.

        `roles`, as in {"Leader": "Wren"}, and `prepare`, as in {"Wren": "Pack Up"}, are laid over the plan.
        With `choose`, play stops to ask for whatever is still open.
        """
        choices = {"plan": plan, "roles": roles, "prepare": prepare, "choose": choose}
        return self._do("start_journey", party, to=to, via=via, route=route, auto=auto, dice=dice, **choices)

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
        return self._do("journey_rest", party, long=long, hit_dice=hit_dice, auto=auto, dice=dice)

    def abandon_journey(
        self, *, catastrophe: bool = False, auto: bool = False, dice: RealDice = (), party: str | None = None
    ) -> Outcome:
        """End the journey where the party stands."""
        outcome = "catastrophe" if catastrophe else "abandoned"
        return self._do("end_journey", party, outcome=outcome, auto=auto, dice=dice)
