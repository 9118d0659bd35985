"""A campaign in its tenth and its fourteenth year, beside a new one."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import worldgen as wg
from benchmarks.harness import Job, Row, race, timed, typical
from travel.hexes import DIRECTIONS

_TEN_YEARS = 3600


def _play_until(game: wg.Campaign, day: int) -> None:
    """Trips from settlement to settlement, so that the party's map and the history both keep growing."""
    towns = game.world.sites.filter(game.world.sites["rank"] > 0)["address"].to_list()
    trips = 0
    while (status := game.status()).day < day:
        trips += 1
        fresh = dict.fromkeys((member.name for member in status.members), 0)
        game.overrule(stress=fresh, supplies=60, doom=0)
        try:
            game.travel(towns[trips * 7 % len(towns)], days=min(6, day - status.day), auto=True)
        except wg.WorldgenError:  # An island, or the town that the party is in.
            game.rest(auto=True)


def _rested(game: wg.Campaign) -> None:
    """Both campaigns are timed from the same hex, in the same health and under the same sky."""
    fresh = dict.fromkeys((member.name for member in game.status().members), 0)
    game.overrule(at=game.world.start, stress=fresh, supplies=60, doom=0, weather="Overcast", days=30)


def _a_day(game: wg.Campaign) -> None:
    game.travel(direction="N", days=1, auto=True)
    game.undo()


def _opened(folder: Path, work: Callable[[wg.Campaign], object]) -> Job:
    def job(_: int) -> None:
        with wg.Campaign.open(folder) as game:
            work(game)

    return job


def _whole_days() -> Row:
    """`Campaign` adds to the engine's day the history, the fog's look-ups and the reports in English."""
    world = wg.generate(seed="plain", size=(120, 120), style="classic", season="Summer", day=1)
    games = [wg.Campaign(world) for _ in DIRECTIONS]

    def trip(number: int) -> None:
        games[number].travel(direction=DIRECTIONS[number], days=20, auto=True)

    for number, game in enumerate(games):
        trip(number)  # Reads that part of the land.
        game.undo()

    return typical("20 days through `Campaign`, stored and told in English", trip)


def rows() -> Iterator[Row]:
    yield _whole_days()
    world = wg.generate(seed="decade", size=(100, 80), season="Spring")
    young, old = wg.Campaign(world), wg.Campaign(world)
    _play_until(young, 5)
    _play_until(old, _TEN_YEARS)
    with TemporaryDirectory() as name:
        new, aged = Path(name, "new"), Path(name, "aged")
        for game, folder in ((wg.Campaign(world), new), (old.fork(), aged)):
            with game:
                _rested(game)
                game.save(folder)
        work = "Open a ten-year campaign, play a day, undo it"
        yield race(work, _opened(aged, _a_day), "a new campaign", _opened(new, _a_day), 1.5, rounds=21)

        def players_view(game: wg.Campaign) -> object:
            return game.view(player=True)

        with wg.Campaign(world) as game:
            _play_until(game, _TEN_YEARS // 10)
            game.save(first_year := Path(name, "first year"))
        ours, theirs = (_opened(folder, players_view) for folder in (aged, first_year))
        yield race("Ten years: the players' view", ours, "one year", theirs, 1.0, rounds=21)

        megabytes = (aged / "campaign.db").stat().st_size / 1e6
        yield Row(
            "Ten years: `log`",
            timed(_opened(aged, lambda game: game.log)),
            note=f"a save of {megabytes:.0f} MB",
        )
        replay = Path(name, "replay")
        yield Row("Ten years: `replay save`", timed(_opened(aged, lambda game: game.save_replay(replay))))
        yield Row("Ten years: `replay verify`", timed(lambda _: wg.verify_replay(replay)))

    _play_until(old, 5000)
    for game in (young, old):
        _rested(game)

    def days_of(game: wg.Campaign) -> Job:
        return lambda _: _a_day(game)

    yield race(
        "Day 5,000 of a campaign, and its undo", days_of(old), "day 5", days_of(young), None, rounds=201
    )
