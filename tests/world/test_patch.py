import h3
import numpy as np
import pytest

from worldgen.grid import lattice
from worldgen.grid.patch import Patch

PENTAGON = h3.cell_to_latlng(h3.get_pentagons(6)[0])
PLACES = {
    "default": None,
    "meridian": (-17, 180),
    "pole": (90, 0),
    "pentagon": (PENTAGON[0] - 0.5, PENTAGON[1]),
}


@pytest.mark.parametrize("size", [(1, 1), (6, 5), (7, 2)], ids=str)
@pytest.mark.parametrize("place", PLACES)
def test_a_maps_patch_agrees_with_h3_on_who_lies_within_each_distance(place, size):
    window, margin = lattice.regular_window(lattice.home_cell(PLACES[place]), size), 14
    patch, wanted = Patch.of_map(window, margin), lattice.cells_at(window, *lattice.every_hex(window))
    assert patch.regular == (place != "pentagon")
    assert patch.cells[: patch.wanted].tolist() == wanted.tolist()
    values = np.random.default_rng(1).permutation(len(patch))
    value_of = dict(zip((f"{cell:x}" for cell in patch.cells), values, strict=True))
    for steps in (1, 2, 5, margin):
        near = patch.within(steps)
        expected = [min(map(value_of.__getitem__, h3.grid_disk(f"{cell:x}", steps))) for cell in wanted]
        assert near.least_within(values[: len(near)], steps)[: patch.wanted].tolist() == expected
