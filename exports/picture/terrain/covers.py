"""What the ground looks like: a biome, or a landscape that changes its look."""

from dataclasses import dataclass

from exports.style.palette import NATURE
from exports.style.themes import Colour, mix, rgb
from exports.view import Look

FROZEN = "Snow & Ice"


@dataclass(frozen=True)
class Cover:
    name: str
    colour: Colour
    symbol: str


# By landscape and the biome's symbol: the name, the symbol instead, a colour to lean towards and by how much.
_LANDSCAPES = {
    ("Tundra", "grass"): ("Tundra", "tundra", "tundra", 0.62),
    ("Jungle", "conifers"): ("Jungle", "palms", "jungle", 0.6),
    (FROZEN, "peaks"): ("Icy {}", "snow", "glacier", 0.85),
    (FROZEN, "grass"): (FROZEN, "drifts", "snow", 0.98),
    (FROZEN, "dunes"): ("Frozen {}", "drifts", "snow", 0.85),
    (FROZEN, "hills"): ("Snowy {}", "snowy hills", "shaded_snow", 0.95),
    (FROZEN, "canyon"): ("Frozen {}", "canyon", "shaded_snow", 0.85),
    (FROZEN, "trees"): ("Snowy {}", "bare trees", "snow", 0.84),
    (FROZEN, "conifers"): ("Snowy {}", "snowy conifers", "snow", 0.8),
    (FROZEN, "reeds"): ("Frozen {}", "reeds", "snow", 0.78),
    (FROZEN, "river"): ("Frozen {}", "cracks", "ice", 0.9),
    (FROZEN, "lake"): ("Frozen {}", "ice", "ice", 0.7),
}


def cover_of(biome: str, look: Look, landscape: str) -> Cover:
    if (landscape, look.symbol) not in _LANDSCAPES:
        return Cover(biome, rgb(look.colour), look.symbol)
    name, symbol, tint, share = _LANDSCAPES[landscape, look.symbol]
    return Cover(name.format(biome), mix(rgb(look.colour), rgb(NATURE[tint]), share), symbol)
