"""Commands that need no campaign yet."""

from __future__ import annotations

import itertools
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exports.document.model import Lines, Page, counted, facts_of, title
from travel.hexes import distance, hex_at
from worldgen.base import limits
from worldgen.base.paths import as_path, file_name
from worldgen.cli import options
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import Reply, said
from worldgen.cli.quoting import quoted

if TYPE_CHECKING:
    from worldgen.api.world import World

_world_settings = options.together(
    options.world_settings,
    options.choice(
        "--sea", ("dark", "light"), "Which part of the --land picture is sea, if it could be either."
    ),
    click.option(
        "--sea-level", type=float, metavar="PERCENT", help="How much of a heightmap's range is under water."
    ),
    options.flag("--fit", "Scale the --land into --size, north up, at a place that has room for it."),
)


@contextmanager
def _doubts_about_land() -> Iterator[list[str]]:
    """Gathers the API's warnings, to be said once and as plain lines."""
    doubts: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        yield doubts
    doubts += dict.fromkeys(str(each.message) for each in caught)


@command()
@options.seed
@click.option(
    "--out",
    type=options.FOLDER,
    metavar="DIR",
    help="The campaign's folder. Default: world-SEED, or world-NAME if the seed is picked.",
)
@options.size
@options.choice("--season", options.SEASONS, "The first season (rolled).")
@options.number("--day", "The first day of that season, 1 to 90 (rolled).")
@options.number("--year", "The first year (rolled).")
@click.option("--party", "sheet", type=options.FILE, metavar="FILE", help="See `worldgen party new`.")
@_world_settings
def new(report: Callable[[int, int], None], out: str | None, sheet: str | None, **settings: Any) -> object:
    """Make a world, and start a campaign in it.

    It writes the save, the GM's files and the players', and never overwrites a campaign.

    Examples:
      worldgen new --seed 42
      worldgen new --seed "salt marsh" --size 60x40 --season winter --party party.toml
      worldgen new --land island.geojson --out island
      worldgen new --land heights.png --sea dark
      worldgen new --land sweden.shp --fit --size 40x60
    """
    from exports.files.audience import GM, PLAYERS, SAVE
    from exports.view import FIRST_EVENING
    from worldgen.api.campaign import Campaign
    from worldgen.api.new_worlds import generate
    from worldgen.display.places import world_facts

    with _doubts_about_land():
        world = generate(**given(**settings))
    reading = world.settings.land.reading if world.settings.land else None
    with Campaign(world, sheet) as game:
        folder = as_path(out or folder_for(world, picked=settings["seed"] is None))
        game.progress = report
        files, status = game.establish(folder), game.status()
    here = f"-C {quoted(folder)}"
    next_steps = [f"status {here}", f"travel {here} {_first_trip(world)}", f"export {here}"]
    page: Page = [
        title(world.name, "a new campaign"),
        facts_of(
            [
                *world_facts(world),
                ("Your land", reading),
                ("Party", f"{status.party}: {', '.join(m.name for m in status.members)}"),
            ]
        ),
        facts_of(
            [
                ("Tonight", evening if (evening := folder / GM / FIRST_EVENING).exists() else None),
                ("Map", folder / GM / "map.png"),
                ("Key", f"{folder / GM / 'key.html'} to read, and atlas.html to explore"),
                ("Handouts", folder / PLAYERS),
                ("Save", folder / SAVE),
            ]
        ),
        Lines([f"To play by mouse: worldgen serve {here}"]),
        Lines(["Try next:", *(f"  worldgen {step}" for step in next_steps)]),
    ]
    data = {"seed": world.seed, "folder": folder, "fingerprint": world.fingerprint, "status": status}
    return Reply(data | {"files": files} | given(land=reading), page)


def folder_for(world: World, picked: bool) -> str:
    """A picked seed is a secret, and a folder's name is seen over the GM's shoulder."""

    seed = world.seed
    if picked:
        names = (
            f"world-{file_name(world.name)}{f'-{number}' * (number > 1)}" for number in itertools.count(1)
        )
        return next(name for name in names if not Path(name).exists())

    return f"world-{seed if re.fullmatch(r'[A-Za-z0-9_-]{1,40}', seed) else file_name(seed)}"


def _first_trip(world: World) -> str:
    """Options that take the party to the nearest other settlement that a road reaches."""

    start = hex_at(*world.start)
    on_roads = {*world.roads["hex_id"], *world.roads["to_hex_id"]}
    goals = [
        (distance(start, hex_at(site["col"], site["row"])), site["name"])
        for site in world.sites.filter(hidden=False).to_dicts()
        if site["hex_id"] in on_roads and (site["col"], site["row"]) != world.start
    ]
    return f"--to {quoted(min(goals)[1])}" if goals else "--dir N --days 1"


@command()
@click.argument("seeds", nargs=-1)
@options.number("--count", "With no SEEDS, how many to pick.", default=12, show_default=True)
@click.option("--out", type=options.FILE, metavar="FILE", default="seeds.png", show_default=True)
@options.theme
@options.size
@_world_settings
def preview(seeds: tuple[str, ...], count: int, out: str, **settings: Any) -> object:
    """Draw several seeds side by side, to choose one.

    Examples:
      worldgen preview
      worldgen preview 1 2 3 dragon --size 20x15 --out four.png
    """
    from worldgen.api.new_worlds import contact_sheet
    from worldgen.model.settings import seed_text

    picked = range(limits.whole_number(count, "The count", 1, limits.SEEDS_ON_A_SHEET))
    chosen = list(seeds) or [seed_text(None) for _ in picked]
    with _doubts_about_land() as doubts:
        path = contact_sheet(chosen, **given(**settings)).save(out)
    return said(
        {"file": path, "seeds": chosen},
        f"Wrote {path}, with the seeds {', '.join(chosen)}.",
        *doubts,
        "Next:",
        f"  worldgen new --seed {quoted(chosen[0])}",
    )


@command()
@click.option("--out", type=options.FOLDER, metavar="DIR", required=True, help="Run it again to resume.")
@options.flag("--overview", "Only draw the globe, as DIR/overview.png.")
@options.number("--near", "Only the N tiles nearest home.")
@options.number("--tile", "Only this tile, 0 to 121. Repeatable.", multiple=True)
@options.number("--memory", "How many gigabytes it may use.", default=2, show_default=True)
@click.option("-C", "campaign", type=options.FILE, metavar="DIR", help="A campaign, instead of a seed.")
@options.seed
@_world_settings
def planet(
    report: Callable[[int, int], None],
    out: str,
    overview: bool,
    near: int | None,
    memory: int,
    tile: tuple[int, ...],
    campaign: str | None,
    **settings: Any,
) -> object:
    """Write all 14 million hexes of the planet as GeoParquet.

    With no seed and no other setting, it is the planet of the campaign here.

    Examples:
      worldgen planet --out planet --overview
      worldgen planet --seed 42 --out planet --near 2
    """
    from worldgen.api.campaign import Campaign
    from worldgen.api.new_worlds import generate
    from worldgen.generation.planet.tiles import tiles_near

    settings = given(**settings | {"fit": settings["fit"] or None})
    if settings and campaign:
        raise click.UsageError("Give a campaign with -C or the settings of a new world, not both.")
    if settings and "seed" not in settings:
        raise click.UsageError("Give --seed too, so that the same planet can be made again.")
    with ExitStack() as stack:
        with _doubts_about_land() as doubts:
            world = (
                generate(**settings)
                if settings
                else stack.enter_context(Campaign.open(campaign or ".")).world
            )
        if overview:
            path = world.globe().save(Path(out, "overview.png"))
            return said({"file": path}, f"Wrote {path}.", *doubts)
        part = [*tile, *([] if near is None else tiles_near(world, near))]
        written = world.write_planet(out, part=part or None, progress=report, gigabytes=memory)
    kept = f" {counted(written.skipped, 'tile')} had been written before." if written.skipped else ""
    return said(
        written,
        f"Wrote {counted(written.tiles, 'tile')} to {written.folder}:"
        f" {written.hexes:,} hexes and {written.sites:,} sites.{kept}",
        *doubts,
    )


@command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
def completion(shell: str) -> object:
    """Print the script that makes Tab complete in your shell.

    Examples:
      eval "$(worldgen completion bash)"     # in ~/.bashrc; likewise zsh
      worldgen completion fish > ~/.config/fish/completions/worldgen.fish
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    script = completer(click.get_current_context().find_root().command, {}, "worldgen", "_WORLDGEN_COMPLETE")
    return Reply({"script": script.source()}, script.source())
