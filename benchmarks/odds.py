"""How automatic trips turn out, by the built-in rules: `python -m benchmarks.odds`."""

import random
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import polars as pl

import worldgen as wg
from travel import engine, events
from travel.commands import Travel
from travel.daily.provisions import reckon
from travel.daily.routing import plan
from travel.errors import RuleError
from travel.hexes import Hex, distance, hex_at
from travel.state import Party
from travel.turn import Scene

_PARTIES = (None, *sorted(Path("seeds/parties").glob("*.toml")))
_SEASONS = ("Spring", "Summer", "Autumn", "Winter")
_WORLDS, _TRIPS, _TRIES = 16, 8, 4


def _trip(scene: Scene, party: Party, goal: Hex) -> dict[str, Any]:
    """A party that is lost or stalled is sent on again, as a GM would."""
    route = plan(scene, party, goal)
    advised = reckon(scene, party, route.path).supplies
    appetites = {beast.name: scene.rules.animals[beast.sheet.kind].eats for beast in party.animals}
    larder = lowest = 0
    days, command, met = [], Travel(to=goal, auto=True), False
    for _ in range(_TRIES):
        for step in engine.play(scene, party, command):
            party = step.party
            for event in step.events:
                met |= isinstance(event, events.Meeting)
                if isinstance(event, events.SuppliesChanged) and event.cause != "too much to carry":
                    larder += event.amount
                elif isinstance(event, events.StressChanged) and event.cause == "hunger":
                    larder -= appetites.get(event.who, 1)
                lowest = min(lowest, larder)
            if step.played:
                if (danger := scene.land.ground(party.position).danger) == step.played.dawned_on.danger:
                    days.append(
                        {
                            "danger": danger,
                            "met": met,
                            "storm": "storm" in step.played.weather.severity.lower(),
                        }
                    )
                met = False
        if step.stop not in ("lost", "stalled") or not party.orders:
            break
        command = Travel(auto=True)
    return {
        "mountains": any(scene.land.ground(place).biome == "Mountains" for place in route.places),
        "a death": any(member.dead for member in party.members),
        "needed more than advised": -lowest > advised,
        "turned back": step.stop == "turned back",
        "days": days,
    }


def _trips() -> Iterator[dict[str, Any]]:
    chooser = random.Random(1)
    for seed in range(_WORLDS):
        world = wg.generate(f"odds {seed}")
        land = world.hexes.filter(pl.col("landscape") != "Open Water")["col", "row"].rows()
        goals = [
            hex_at(*place) for place in land if 4 <= distance(hex_at(*place), hex_at(*world.start)) <= 14
        ]
        for party in _PARTIES:
            trial = wg.Campaign(world, party=party).trial()
            for season, number in product(_SEASONS, range(_TRIPS)):
                scene = trial.scene(world.dice.stream("odds", season, number), season)
                try:
                    yield {"season": season} | _trip(scene, trial.party.copy(), chooser.choice(goals))
                except RuleError:
                    continue  # There is no way there by land.


def main() -> None:
    trips = pl.DataFrame(list(_trips()))
    shares = pl.len(), pl.col("a death", "needed more than advised", "turned back").mean().round(3)
    print("All trips", trips.select(shares))
    print("Through mountains in winter", trips.filter("mountains", season="Winter").select(shares))
    days = trips.select("days").explode("days").unnest("days").drop_nulls()
    print(
        "Days with an encounter",
        days.group_by("storm", "danger").agg(pl.len(), pl.col("met").mean().round(2)).sort("storm", "met"),
    )


if __name__ == "__main__":
    main()
