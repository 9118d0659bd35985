"""The API's calls in a running program, at the usual size and at ten times it."""

from collections.abc import Callable, Iterator

import worldgen as wg
from benchmarks.harness import Row, timed

_Call = Callable[[wg.Campaign], object]
_CALLS: dict[str, _Call] = {
    "days": lambda game: game.days,
    "log": lambda game: game.log,
    "rolls": lambda game: game.rolls,
    "characters": lambda game: game.characters,
    "reports()": lambda game: game.reports(),
    "history": lambda game: game.history,
    "fingerprint": lambda game: game.fingerprint,
    "status()": lambda game: game.status(),
    "hex()": lambda game: game.hex(),
    "sites()": lambda game: game.sites(),
    "view()": lambda game: game.view(),
    "view(player=True)": lambda game: game.view(player=True),
    "map()": lambda game: game.map(),
    "animate()": lambda game: game.animate(),
    "chart()": lambda game: game.chart(),
    "explore()": lambda game: game.explore(),
    "fork()": lambda game: game.fork().close(),
    "world.shapes()": lambda game: game.world.shapes(),
    "world.fingerprint": lambda game: game.world.fingerprint,
    "world.weather_chart()": lambda game: game.world.weather_chart(),
    "world.grown(5)": lambda game: game.world.grown(5),
    "world.on('Fire')": lambda game: game.world.on("Fire"),
}


def _campaign(size: tuple[int, int], members: int, days: int) -> wg.Campaign:
    characters = [{"name": f"Walker {number}", "cunning": 4, "brawn": 4} for number in range(members)]
    world = wg.generate("calls", size, "classic", season="Summer", day=1)
    game = wg.Campaign(world, {"name": "Walkers", "characters": characters})
    rested = {character["name"]: 0 for character in characters}
    for leg in range(days // 2):
        game.overrule(stress=rested, supplies=4 * members, doom=0)
        game.travel(direction=("N", "S")[leg % 2], days=2, auto=True)
    return game


def _on_a_fork(game: wg.Campaign, call: _Call) -> float:
    """A fork has remembered nothing from the calls before."""
    with game.fork() as twin:
        return timed(lambda _: call(twin))


def rows() -> Iterator[Row]:
    usual, large = _campaign((40, 30), 4, 30), _campaign((126, 95), 40, 300)
    for name, call in _CALLS.items():
        _on_a_fork(usual, call)
        work = f"`game.{name}`, ten times the map, party and history"
        yield Row(
            work, _on_a_fork(large, call), "the usual size", _on_a_fork(usual, call), note="one run each"
        )
