"""Chooses, among the planets that a seed could be, one whose starting country is worth playing in."""

import numpy as np

from worldgen.base.dice import Dice
from worldgen.generation.terrain import climate, relief
from worldgen.generation.terrain.biomes import odds
from worldgen.generation.terrain.noise import Noise
from worldgen.grid import cells
from worldgen.grid.cells import Column
from worldgen.rules.sections.land import LandRules

_CANDIDATES = 600
_FINALISTS = 64
_PROBE_RADIUS = 16
_PROBE_THINNING = 9
_COASTAL_PERCENT = 88


def planet_shift(dice: Dice, noise: Noise, home: int, rules: LandRules) -> Column:
    """Where in the noise the planet lies. It is judged on a probe of fixed size, never on the map."""
    centre = np.array([home])
    probe = cells.positions(np.append(centre, cells.disks(centre, _PROBE_RADIUS)[::_PROBE_THINNING]))
    points = noise.place(probe)
    shifts = dice.stream("shift").roll_each(8000, np.arange(3 * _CANDIDATES)).astype(np.float32)
    shifts = shifts.reshape(3, _CANDIDATES) - 4000

    coastal = dice.stream("coast").roll(100, 0) <= _COASTAL_PERCENT
    centres = points[:, :1] + shifts
    from_ideal = np.abs(relief.inland(noise, centres, rules.terrain) - (0.08 if coastal else 0.35))
    # A large map should show more of a continent, and not a speck in the ocean.
    from_ideal += np.maximum(0.04 - relief.continents(noise, centres, rules.terrain), 0)
    shifts = shifts[:, np.argsort(from_ideal, kind="stable")[:_FINALISTS]]

    everywhere = (shifts[:, :, None] + points[:, None, :]).reshape(3, -1)
    lie = relief.lay_relief(noise, everywhere, rules.terrain)
    scales = climate.measure(noise, everywhere, np.tile(probe[2], _FINALISTS), lie.ridge, rules.terrain)
    biome = np.where(lie.sea, rules.biome_for("sea"), odds(scales, rules).argmax(axis=0)).reshape(
        _FINALISTS, -1
    )
    share = np.stack([(biome == row).sum(axis=1) for row in range(len(rules.biomes))]) * 100 // biome.shape[1]

    sea = share[rules.biome_for("sea")]
    dry = np.delete(share, rules.biome_for("sea"), axis=0)
    rugged = np.where(lie.sea, 0, scales["relief"]).reshape(biome.shape)
    peaks = (rugged >= 56).sum(axis=1) * 100 // biome.shape[1]
    merits = [
        (30, ~lie.sea.reshape(biome.shape)[:, 0]),
        (20, sea <= 30),
        (16, peaks >= 4),
        (6, rugged[:, 0] < 35),
        (9, (sea >= 12) == coastal),
        (4, peaks <= 16),
        (3, dry.max(axis=0) <= 34),
        (6, dry.max(axis=0) <= 45),
        (2, np.minimum((dry >= 3).sum(axis=0), 6)),
    ]
    chosen: Column = shifts[:, [np.argmax(sum(weight * met for weight, met in merits))]]
    return chosen
