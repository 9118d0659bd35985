"""What a picture can leave out, and how large it can be. The command line reads these without drawing."""

LAYERS = (
    "grid",
    "addresses",
    "borders",
    "rivers",
    "roads",
    "sites",
    "labels",
    "rumours",
    "trail",
    "factions",
)
MAX_PIXELS = 64_000_000
"""Below the size at which Pillow and browsers balk at opening a picture."""
