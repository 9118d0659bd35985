"""The command that writes files."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from exports.document.model import Facts, Lines, counted, facts_of
from exports.formats import FORMATS
from worldgen.cli import options
from worldgen.cli.commands.map_commands import colour_by, font, hide
from worldgen.cli.framework import command
from worldgen.cli.options import given
from worldgen.cli.output import Reply, nearby

if TYPE_CHECKING:
    from worldgen.api.campaign import Campaign

_MOST_NAMED = 4
_SECTIONS = (
    *(
        "evening",
        "map",
        "regions",
        "settlements",
        "sites",
        "factions",
        "annals",
    ),
    *("journal", "weather", "creatures"),
)


@command(epilog="\n".join(f"{name:9} {kind.summary}" for name, kind in FORMATS.items()))
@click.argument("formats", metavar="[FORMAT]...", nargs=-1, shell_complete=options.among(*FORMATS))
@click.option("--out", type=options.FOLDER, metavar="DIR", help="Default: the campaign's gm/ and players/.")
@options.theme
@colour_by
@hide
@font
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
    help="For book, uvtt and foundry, only this site. On a large map, one more to write, or all. Repeatable.",
)
@options.choice("--section", _SECTIONS, "For book, only this section. Repeatable.", multiple=True)
@click.option("--area", nargs=2, metavar="HEX HEX", help="Only the part between these two corners.")
@options.hex_option("--around", "Only the part round this hex.")
@options.number("--radius", "How far round it, in hexes. Default: 7.")
@options.choice("--paper", ("a4", "letter"), "For book. Default: as it was before, or a4.")
@options.plane
def export(
    game: Campaign,
    party: str | None,
    player: bool,
    formats: tuple[str, ...],
    out: str | None,
    tabletop: tuple[str, ...],
    section: tuple[str, ...],
    **look: Any,
) -> object:
    """Bring the map, the key and the data files up to date.

    With no FORMAT, it writes png, geojson, parquet, key, html and places, and any other that is there.

    Examples:
      worldgen export
      worldgen export key png --player --out handouts
      worldgen export book --paper letter
      worldgen export book --around 20.15 --radius 3 --out print
      worldgen export vtt --tabletop foundry
    """
    chosen = given(tabletops=tabletop, sections=section, **look)
    files = game.export(out, *formats, player=player, party=party, **chosen)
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
