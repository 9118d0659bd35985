"""What points from one place to another: each site's hook, and the rumours told in settlements."""

from dataclasses import dataclass

import numpy as np

from travel.hexes import STEPS, col_row, hex_at
from worldgen.base.dice import Dice
from worldgen.generation.country.sites import Sites
from worldgen.generation.terrain.biomes import roll_table
from worldgen.generation.terrain.stages import Planet
from worldgen.grid import cells, lattice
from worldgen.grid.cells import Column
from worldgen.grid.patch import Patch
from worldgen.grid.spread import borders, first_of_each, in_dice_order, spread
from worldgen.rules.sections.land import RumourRules

_HOOK_HALF = 4
HOOK_REACH = 2 * _HOOK_HALF + 1
_EARSHOT = 10
RUMOUR_REACH = 2 * _EARSHOT

BEARINGS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_TAN_EIGHTH = 0.41421356
_BEARING_BY_SIGNS = np.array([[5, 6, 7], [4, 0, 0], [3, 2, 1]])


def bearings(starts: Column, ends: Column) -> Column:
    """Places in `BEARINGS`, by true north, between two sets of positions."""
    east, north = lattice.heading(starts, ends)
    across = np.sign(east) * (np.abs(east) > np.abs(north) * _TAN_EIGHTH)
    up = np.sign(north) * (np.abs(north) > np.abs(east) * _TAN_EIGHTH)
    found: Column = _BEARING_BY_SIGNS[across.astype(int) + 1, up.astype(int) + 1]
    return found


def find_hooks(dice: Dice, patch: Patch, sites: Sites) -> tuple[Column, Column]:
    """For each wanted site, another whose country borders its own (or -1), and how far it is."""
    dice = dice.stream("hooks")
    homes = in_dice_order(dice, patch, sites.cell[sites.cell < len(patch)])
    shares = spread(patch, homes, _HOOK_HALF)
    first, second = (homes[shares.owner[side]] for side in borders(patch, shares))
    here, there = np.concatenate([first, second]), np.concatenate([second, first])
    luck = dice.bits_each(patch.cells[here] * 3 + patch.cells[there])
    luckiest = np.zeros(len(patch), np.uint64)
    np.maximum.at(luckiest, here, luck)
    chosen = luck == luckiest[here]
    target = np.full(len(patch), -1)
    target[here[chosen]] = there[chosen]

    own = sites.cell[sites.cell < patch.wanted]
    steps = cells.steps_between(patch.cells[own], patch.cells[target[own]]) * (target[own] >= 0)
    return np.where(steps > 0, np.searchsorted(sites.cell, target[own]), -1), steps


@dataclass(frozen=True)
class Rumours:
    teller: Column
    """The settlement where each is heard, and the site that it tells of, as indexes of `Sites`."""
    subject: Column
    truth: Column


def find_rumours(planet: Planet, patch: Patch, sites: Sites) -> Rumours:
    """The wild sites that are talked of in the wanted cells' settlements, each in the nearest."""
    dice, rules = planet.dice.stream("rumours"), planet.rules.rumours
    sites = sites.where(sites.cell < len(patch))
    settled = np.flatnonzero(sites.rank > 0)
    settled = settled[first_of_each(sites.cell[settled], -sites.rank[settled])]
    homes = in_dice_order(dice, patch, sites.cell[settled])
    owner = spread(patch, homes, _EARSHOT).owner

    wild = np.flatnonzero(sites.rank == 0)
    heard_in = np.append(homes, len(patch) - 1)[owner[sites.cell[wild]]]
    percent = np.where(patch.cells[heard_in] == planet.start, rules.start_percent, rules.percent)
    subjects = sites.subjects(patch)[wild]
    told = (dice.stream("told").roll_each(100, subjects) <= percent) & (heard_in < patch.wanted)
    told &= heard_in != sites.cell[wild]
    order = np.flatnonzero(told)
    order = order[np.lexsort((subjects[order], heard_in[order]))]
    truth = roll_table(dice.stream("truth"), list(rules.truths.values()), subjects[order])[1]
    return Rumours(settled[np.searchsorted(sites.cell[settled], heard_in[order])], wild[order], truth)


def pins(
    dice: Dice, rules: RumourRules, truth: Column, subjects: Column, teller: Column, site: Column
) -> Column:
    """Where each tale puts its site, given 2 x N columns and rows. A distorted tale is a hex or two out;
    a false one has the right distance and the wrong direction."""
    dice = dice.stream("rumours", "pin")
    steps = np.array(STEPS)
    origin, target = hex_at(*teller), hex_at(*site)

    slip = steps[dice.stream("slip").roll_each(6, subjects) - 1] * dice.stream("far").roll_each(2, subjects)
    distorted = np.where(target + slip == origin, target - slip, target + slip)

    across = site[0] - teller[0]
    down = target - origin - across * steps[2]
    turns = dice.stream("turn").roll_each(3, subjects) + 1
    false = origin + across * steps[(2 + turns) % 6] + down * steps[(3 + turns) % 6]

    places = {"true": target, "distorted": distorted, "false": false}
    return np.array(col_row(np.choose(truth, [places[name] for name in rules.truths])))  # type: ignore[arg-type]
