"""Commands that write pictures and files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exports.document.model import Facts, Lines, counted, facts_of
from exports.formats import FORMATS
from exports.picture.limits import LAYERS
from worldgen.cli import options
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import Reply, nearby, wrote

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign

_MOST_NAMED = 4
_colour_by = click.option(
    "--colour-by",
    "--color-by",
    metavar="COLUMN",
    shell_complete=options.among("danger", "elevation", "realm", "climate", "bioluminescence", "landscape"),
    help="Colour the hexes by a column, such as danger, elevation or realm.",
)
_hide = options.choice("--hide", LAYERS, "Leave out a layer. Repeatable.", multiple=True)


@command("map")
@click.option(
    "--out", type=options.FILE, metavar="FILE", help="A .png, .jpg, .webp or .pdf. Default: map.png."
)
@options.theme
@click.option(
    "--site", metavar="SITE", shell_complete=options.places, help="Draw its plan: .svg, .png or .pdf."
)
@options.number("--level", "With --site: only this level.")
@options.hex_option("--around", "Only the part round this hex.")
@options.number("--radius", "How far round it, in hexes. Default: 7.")
@_colour_by
@options.hex_option("--highlight", "Outline a hex. Repeatable.", multiple=True)
@_hide
@options.number("--hex-pixels", "The size of a hex, across its flats.")
@options.flag("--bare", "No margin, title, legend, scale or compass.")
@options.flag("--animate", "A frame for each day of the trip, as .gif, .webp or .png.")
@options.plane
def map_command(
    game: Campaign, party: str | None, player: bool, out: str | None, animate: bool, **look: Any
) -> object:
    """Draw the map, any part of it, or a site's plan.

    Examples:
      worldgen map --theme ink --out print.pdf
      worldgen map --around 20.15 --radius 4 --player
      worldgen map --colour-by danger
      worldgen map --site "The Needle" --out needle.pdf
      worldgen map --animate --out trip.gif
    """
    if animate and look["site"] is not None:
        raise click.UsageError("A site's plan cannot be animated. Leave out --site or --animate.")
    if look["level"] is not None and look["site"] is None:
        raise click.UsageError("Only a site's plan has levels. Name the site with --site.")
    look["bare"] = look["bare"] or None
    drawing = game.animate if animate else game.map
    # The players' picture has a name of its own, so that the GM's never takes its place.
    default = "players-" * player + ("trip.gif" if animate else "plan.png" if look["site"] else "map.png")
    return wrote(drawing(player=player, party=party, **given(**look)).save(out or default), game, player)


@command(epilog="\n".join(f"{name:9} {kind.summary}" for name, kind in FORMATS.items()))
@click.argument("formats", metavar="[FORMAT]...", nargs=-1, shell_complete=options.among(*FORMATS))
@click.option("--out", type=options.FOLDER, metavar="DIR", help="Default: the campaign's gm/ and players/.")
@options.theme
@_colour_by
@_hide
@options.choice(
    "--tabletop",
    ("foundry", "roll20", "roll20-legacy", "owlbear"),
    "For vtt, only this program. Repeatable.",
    multiple=True,
)
@click.option(
    "--site",
    "sites",
    metavar="SITE",
    multiple=True,
    shell_complete=options.places,
    help="On a large map, a further site to write a page for, or all. Repeatable.",
)
@options.plane
def export(
    game: Campaign,
    party: str | None,
    player: bool,
    formats: tuple[str, ...],
    out: str | None,
    tabletop: tuple[str, ...],
    **look: Any,
) -> object:
    """Bring the map, the key and the data files up to date.

    With no FORMAT, it writes all but vtt and obsidian.

    Examples:
      worldgen export
      worldgen export key png --player --out handouts
      worldgen export vtt --tabletop foundry
    """
    files = game.export(out, *formats, player=player, party=party, **given(tabletops=tabletop, **look))
    if player:
        from worldgen.views import secrecy

        # Even the name of the party's own folder says whether there are other parties.
        own = None if out else game.handouts(party)
        files = [
            secrecy.path(file, own or game.folder) for file in files if not own or file.is_relative_to(own)
        ]
    whose = " for the players" if player else " for the GM, secrets included" if out else ""
    return Reply({"files": files}, [Lines([f"Wrote {counted(len(files), 'file')}{whose}."]), _listing(files)])


def _listing(files: list[Path]) -> Facts:
    """Each folder with its files. Many of one type are only counted, and a vault of notes is one folder."""
    names: dict[Path, dict[str, list[str]]] = {}
    for file in sorted(files):
        in_a_vault = file.parent.parent.name == "obsidian"
        folder = file.parent.parent if in_a_vault else file.parent
        names.setdefault(folder, {}).setdefault(file.suffix, []).append(file.name)
    return facts_of(
        [
            (
                str(nearby(folder)) if folder.name else "Files",
                [
                    alike if len(alike) <= _MOST_NAMED else f"{len(alike)} {end}"
                    for end, alike in by_type.items()
                ],
            )
            for folder, by_type in names.items()
        ]
    )
