"""A site's own clock starts when a party finds it, and stops if one goes in before it has run out."""

from msgspec import Struct

from travel.events import Discovered, Reached
from travel.turn import Step
from worldgen.campaign.store.facts import Facts


class Clock(Struct, frozen=True):
    found: int
    entered: int | None = None


def clocks(facts: Facts, plane: str) -> dict[str, Clock]:
    return facts.about(f"clocks/{plane}", Clock)


def wind_clocks(facts: Facts, step: Step) -> None:
    topic, inside = f"clocks/{step.party.plane}", step.party.inside
    for event in step.events:
        if (
            isinstance(event, Discovered | Reached)
            and not event.site.rank
            and facts.find(topic, event.site.site_id, Clock) is None
        ):
            facts.set(topic, event.site.site_id, Clock(step.day))
    if inside and (clock := facts.find(topic, inside.site_id, Clock) or Clock(step.day)).entered is None:
        facts.set(topic, inside.site_id, Clock(clock.found, step.day))
