"""Which pixels of a picture are land. Each way of drawing is tried in turn, the surest first."""

from typing import NamedTuple

from worldgen.generation.own_land.pictures import heights, masks, sketches, waters
from worldgen.generation.own_land.pictures.ink import land_within
from worldgen.generation.own_land.pictures.lighting import Light, study_light
from worldgen.generation.own_land.pictures.opening import Drawing
from worldgen.generation.own_land.survey import Notes, Wishes
from worldgen.grid.cells import Column

_MOST_SPECKS = 0.05


class Coast(NamedTuple):
    land: Column
    notes: Notes
    heights: Column | None = None


def find_coast(drawing: Drawing, wishes: Wishes) -> Coast:
    light, notes = study_light(drawing.colours), Notes()
    is_told = wishes.sea_level is not None or drawing.zero is not None
    if is_told or heights.is_heightmap(drawing.colours, light.sharp, wishes.sea):
        land, above = heights.read_heights(drawing.colours.mean(axis=2), drawing.zero, wishes, notes)
        return Coast(land, notes, above)
    blue = waters.find_blue(drawing.colours, light)
    coloured = waters.land_beside(blue, drawing, light, wishes, notes)
    coast = _drawn(drawing, light, blue, wishes) if coloured is None else Coast(coloured, notes)
    specks = coast.land != (masks.blurred(coast.land, masks.share(blue, 0.01)) > 0.5)
    if specks.mean() > _MOST_SPECKS:
        coast.notes.doubts.append("Land and water are finely mixed, so check the coast on the map.")
    return coast


def _drawn(drawing: Drawing, light: Light, blue: Column, wishes: Wishes) -> Coast:
    notes = Notes()
    if (ink := _on_transparency(drawing, wishes)) is None:
        sea = wishes.sea or ("dark" if waters.is_deep_all_round(drawing.colours) else None)
        land = sketches.land_on_paper(light, sea, notes)
    else:
        land, style = land_within(ink)
        notes.facts.append(f"The land is {style}, and the sea is transparent.")
    lakes = masks.thick(blue, masks.share(blue, 0.006)) & land
    inland = masks.shrunk(land, masks.share(land, 0.02))
    if 0 < lakes.sum() < land.sum() / 2 and inland[lakes].mean() > 0.8:
        notes.facts.append("What is blue within it is water.")
        return Coast(land & ~lakes, notes)
    if lakes.sum() > land.sum() / 2:
        notes.doubts.append("The land is drawn in blue. If that is a lake, colour the land round it.")
    return Coast(land, notes)


def _on_transparency(drawing: Drawing, wishes: Wishes) -> Column | None:
    """The marks on a clear ground. White is paper, unless there is nothing else."""
    if masks.rim(drawing.opaque).mean() > 0.9 or wishes.sea == "dark":
        return None
    marks: Column = drawing.opaque & (drawing.colours.min(axis=2) < 0.9)
    if marks.sum() < drawing.opaque.sum() / 100:
        return drawing.opaque
    return marks if marks.sum() > drawing.opaque.sum() * 0.6 else None
