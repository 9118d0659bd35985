"""The badges on which wild sites are shown. Shape and colour both tell the group, so either will do."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Group:
    title: str
    paint: str
    outline: str
    """A shape, written as in site_art.py."""
    kinds: tuple[str, ...]
    middle: complex = 0
    """Where on the badge the drawing stands."""


GROUPS = (
    Group(
        "Lairs",
        "lair",
        "0.4,0.6 ^5,1.6 10,-0.4 ^15,1.6 19.6,0.6 19.6,10 ^19.6,18 10,21.8 ^0.4,18 0.4,10",
        (
            "Bandit Hideout",
            "Dragon's Lair",
            "Goblin Tunnels",
            "Necromancer's Tower",
            "Orc Fortification",
            "Spawning Ground",
        ),
        -0.5j,
    ),
    Group(
        "Ruins and delves",
        "ruin",
        "2,0.6 18,0.6 19.4,2 19.4,18 18,19.4 2,19.4 0.6,18 0.6,2",
        (
            "Abandoned Mine",
            "Ancient Observatory",
            "Ancient Temple",
            "Cave / Cavern",
            "Graveyard",
            "Old Battlefield",
            "Ruined Keep / Tower",
        ),
    ),
    Group(
        "Dwellings",
        "dwelling",
        "0.6,19.6 0.6,5 10,-1.8 19.4,5 19.4,19.6",
        ("Castle / Keep", "Cottage", "Gnome Workshops", "Monastery", "Windmill", "Wizard's Tower"),
        0.9j,
    ),
    Group(
        "Wonders",
        "wonder",
        "10,10,10.6",
        (
            "Broken Landscape",
            "Druid Cult",
            "Dryad Tree",
            "Fairy Glade",
            "Fountain",
            "Giant Bones",
            "Sacred Grove",
            "Standing Stones",
            "Well of Power",
        ),
    ),
    Group("Other sites", "other", "10,-1.6 21.6,10 10,21.6 -1.6,10", ("plain",)),
)
GROUP_OF = {kind: group for group in GROUPS for kind in group.kinds}

GREAT = frozenset(
    {
        "Castle / Keep",
        "Dragon's Lair",
        "Necromancer's Tower",
        "Orc Fortification",
        "Spawning Ground",
        "Well of Power",
    }
)
"""The deadly lairs and the seats of power, whose badges are larger and rimmed with gold."""
