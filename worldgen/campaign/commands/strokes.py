"""The command that changes many hexes at once, so that one undo takes back a whole stroke of a brush."""

from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Annotated, Any

from travel.options import option
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.campaign.commands.base import Action, Run, checked, handles
from worldgen.campaign.commands.edit_record import Edit
from worldgen.campaign.drafts import keeping_drafts
from worldgen.campaign.store.records import Entry
from worldgen.grid.addresses import address_of


class Paint(Action, frozen=True, tag="paint"):
    plane: str
    hexes: tuple[str, ...]
    biome: Annotated[str | None, option("Set their biome.")] = None
    danger: Annotated[str | None, option("Set their danger.")] = None
    reveal: Annotated[bool, option("Put their ground on the party's map.")] = False
    hide: Annotated[bool, option("Take their ground off the party's map.")] = False
    road: Annotated[bool, option("Lay a road from each to the next.")] = False


def _read(run: Run, options: dict[str, Any]) -> Paint:
    plane, places = run.plane(options.get("plane")), options.get("hexes", ())
    if isinstance(places, str) or not isinstance(places, Iterable):
        raise WorldgenError(f"Give a list of hexes to paint, not {places!r}.")
    hexes = [address_of(run.place(each, plane)) for each in islice(places, limits.HEXES_IN_A_STROKE + 1)]
    return checked(Paint, options | {"plane": plane, "hexes": hexes})


def _edits(run: Run, paint: Paint, plane: str) -> list[Edit]:
    if not paint.road:
        radius = 0 if paint.reveal or paint.hide else None
        return [
            Edit(
                plane,
                at,
                False,
                paint.biome,
                paint.danger,
                reveal=paint.reveal,
                hide=paint.hide,
                radius=radius,
            )
            for at in dict.fromkeys(paint.hexes)
        ]
    land, places = run.present.land(plane), [run.place(each, plane) for each in paint.hexes]
    steps = dict.fromkeys((min(step), max(step)) for step in pairwise(places))
    new = [(one, other) for one, other in steps if one != other and other not in land.roads(one)]
    if not new:
        raise WorldgenError("A road needs two hexes that no road joins yet.")
    return [Edit(plane, address_of(one), road_to=address_of(other)) for one, other in new]


@handles(Paint, _read)
def _handle(run: Run, paint: Paint) -> list[Entry]:
    from worldgen.campaign.commands.editor import Editor, apply_together

    limits.whole_number(len(paint.hexes), "The number of hexes to paint", 1, limits.HEXES_IN_A_STROKE)
    if sum(map(bool, (paint.biome, paint.danger, paint.reveal, paint.hide, paint.road))) != 1:
        raise WorldgenError("Paint one thing at a time: a biome, a danger, a road, reveal or hide.")
    plane = run.plane(paint.plane)
    with keeping_drafts(run.present):
        editors = [Editor(run.present, run.party, edit) for edit in _edits(run, paint, plane)]
        run.remarks, run.advice = apply_together(run.present, plane, editors)
    return [run.aside(plane)]
