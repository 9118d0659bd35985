"""The command that draws the map, and the options that say how it looks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from exports.picture.limits import LAYERS
from worldgen.cli import options
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import wrote

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign

colour_by = click.option(
    "--colour-by",
    "--color-by",
    metavar="COLUMN",
    shell_complete=options.among("danger", "elevation", "realm", "climate", "bioluminescence", "landscape"),
    help="Colour the hexes by a column, such as danger, elevation or realm.",
)
hide = options.choice("--hide", LAYERS, "Leave out a layer. Repeatable.", multiple=True)
font = click.option(
    "--font", type=options.FILE, metavar="FILE", help="A .ttf, .otf or .ttc with letters that ours lack."
)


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
@colour_by
@options.hex_option("--highlight", "Outline a hex. Repeatable.", multiple=True)
@hide
@options.number("--hex-pixels", "The size of a hex, across its flats.")
@font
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
