"""A stereographic view of the globe, which keeps the shape of a coast."""

import numpy as np

from worldgen.grid.cells import Column


def _positions(degrees: Column) -> Column:
    longitude, latitude = np.radians(degrees).T
    flat = np.cos(latitude)
    return np.column_stack([flat * np.cos(longitude), flat * np.sin(longitude), np.sin(latitude)])


class Globe:
    """Seen from above one place, north up. Degrees are rows of longitude and latitude; the radius is 1."""

    def __init__(self, latitude: float, longitude: float) -> None:
        east_north_up = [(longitude + 90, 0), (longitude, latitude + 90), (longitude, latitude)]
        self._axes = _positions(np.array(east_north_up))

    def flattened(self, degrees: Column) -> Column:
        turned = _positions(degrees) @ self._axes.T
        flat: Column = 2 * turned[:, :2] / (1 + turned[:, 2:])
        return flat

    def in_degrees(self, flat: Column) -> Column:
        x, y, z = (np.column_stack([flat, 1 - (flat**2).sum(axis=1) / 4]) @ self._axes).T
        return np.asarray(np.degrees(np.column_stack([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])))
