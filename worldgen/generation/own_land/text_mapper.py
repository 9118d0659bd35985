"""Text Mapper's maps: a line for each hex, such as `0304 dark-green fir-forest`."""

import re

import numpy as np

from travel.errors import fold
from travel.wording import counted
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.generation.own_land.survey import Notes, Survey, Wishes
from worldgen.grid import lattice
from worldgen.rules.sections.land import LandRules

_HEX = re.compile(r"^[^\S\n]*(?:(\d\d)(\d\d)(?:00)?|(\d{1,9})\.(\d{1,9}))(?:[^\S\n]+(.*))?$", re.MULTILINE)
_LABEL = re.compile(r'["“].*')
# The first of these that a hex has decides, so that a forested mountain is a mountain.
_TERRAINS = {
    "Lake": ("lake",),
    "Sea": ("water", "ocean", "sea"),
    "Mountains": ("mountain",),
    "Hills": ("hill",),
    "Canyon": ("canyon",),
    "Swamp": ("swamp", "marsh"),
    "Dark Forest": ("fir", "jungle"),
    "Tranquil Forest": ("forest", "tree"),
    "Desert": ("desert", "sand"),
    "Grasslands": ("grass", "bush", "bushe", "field", "plain"),
}


def is_map(text: str) -> bool:
    return any(re.match(r"[^\W\d]", line[5] or "") for line in _HEX.finditer(text))


def survey_map(text: str, rules: LandRules, wishes: Wishes) -> Survey:
    """Each hex keeps its address."""
    words: dict[tuple[int, int], set[str]] = {}
    for line in _HEX.finditer(text):
        found = re.findall(r"[^\W\d]+", fold(_LABEL.sub("", line[5] or "")))
        place = int(line[1] or line[3]), int(line[2] or line[4])
        words.setdefault(place, set()).update(
            word.removesuffix("s") if word != "grass" else word for word in found
        )
    terrains = [
        next((biome for biome, signs in _TERRAINS.items() if not found.isdisjoint(signs)), "")
        for found in words.values()
    ]
    biomes = np.array([biome if biome in rules.biomes or biome == "Sea" else "" for biome in terrains])
    notes = Notes(["A Text Mapper map, hex for hex, without its names, roads and rivers."])
    if plain := terrains.count(""):
        notes.doubts.append(
            f"The seed chose the terrain of {counted(plain, 'hex', 'hexes')} that named none."
        )

    cols, rows = np.array(list(words)).T
    # Two columns, so that the same ones stay half a hex lower.
    east, south = 2 * (cols.min() == 0), int(rows.min() == 0)
    if east or south:
        notes.doubts.append(f"Addresses start at 01.01 here, so each has moved by {east:02}.{south:02}.")
    cols, rows = cols + east, rows + south
    needed = int(cols.max()), int(rows.max())
    size = wishes.size or needed
    if needed[0] > min(size[0], limits.MAP_SIDE) or needed[1] > min(size[1], limits.MAP_SIDE):
        raise WorldgenError(
            f"Its hexes need a map of {needed[0]}x{needed[1]}, and are never scaled. "
            + (
                f"The largest map is {limits.MAP_SIDE}."
                if max(needed) > limits.MAP_SIDE
                else "Leave out the size."
            )
        )
    dry = biomes != "Sea"
    if not dry.any():
        raise WorldgenError("Every hex of it is water.")
    window = lattice.regular_window(lattice.home_cell(wishes.at), size)
    return Survey(lattice.cells_at(window, cols[dry], rows[dry]), biomes[dry], wishes.at, size, notes)
