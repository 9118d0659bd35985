"""Every colour, by what it is for. The three themes of the map, in themes.py, have the rest."""

PAGE = {
    "paper": "#faf6ea",
    "ink": "#2b2118",
    "faded": "#6b5d4a",
    "rule": "#d6c9aa",
    "wash": "#f1e9d3",
    "accent": "#8c2f23",
    "shadow": "#2b211840",
    "target": "#f7e08f",
    "print-paper": "#fff",
    "print-wash": "#f4f1e8",
}
"""Web pages, as CSS variables."""

TONES = {"aloud": "#3a8fb7", "secret": "#a560a8", "warning": "#d9902b"}
"""The rule beside a passage in a notebook."""

ATLAS = {
    "noValue": "#e4dcc6",
    "water": "#cfdde4",
    "grid": "#2b21182b",
    "riverBank": "#3f7398",
    "river": "#9ccbdc",
    "roadEdge": "#5c3d20",
    "farRoad": "#7a5230",
    "road": "#ecd9a8",
    "trail": "#c2261f",
    "otherTrail": "#d97b00",
    "rumour": "#b87400",
    "chosen": "#8c2f23",
    "paper": "#faf6ea",
    "ink": "#2b2118",
    "hiddenSiteName": "#5d3688",
    "siteName": "#6e241b",
    "waterName": "#1f4f7a",
    "roadName": "#6a4524",
    "regionName": "#33402a",
    "realmName": "#6b2440",
    "rumourName": "#7d5200",
}
"""What the atlas draws in the browser."""

NATURE = {
    "glow": "#35f0b4",
    "blue_glow": "#3fa8ff",
    "lamp": "#ffb347",
    "tundra": "#e0e4dc",
    "jungle": "#2f9160",
    "snow": "#edf2f7",
    "river": "#9ccbdc",
    "river_bank": "#12395a",
    "sand": "#f3e7bd",
    "deep": "#173f66",
    "globe_ice": "#eef3f6",
    "globe_tundra": "#babeac",
    "new_biome": "#c8c0a8",
}
"""The map's water, ice and light, by day. A theme tones them."""

CROPS = ("#f3dc80", "#9dbb5c", "#e6c070", "#b9cc70")

SCENERY_PAINTS = {
    "sun": "#fff6d8",
    "shadow": "#2a2a3c",
    "earth": "#2b2216",
    "shaded_snow": "#b4c2d8",
    "ochre": "#9a5c22",
    "pool": "#c4e4e4",
    "water": "#7dbbdc",
    "bank": "#2c5872",
}
"""The small drawings of terrain."""

# The small drawings of sites.
PAINTS = {
    "wall": "#f7eed8",
    "shade": "#cdbb9a",
    "stone": "#bdb8ae",
    "roof": "#bd4a32",
    "slate": "#55729a",
    "wood": "#a87844",
    "thatch": "#dcb45c",
    "leaf": "#79a94e",
    "gold": "#f5c842",
    "water": "#7cc0e4",
    "magic": "#9a68c4",
    "dark": "#33271c",
}

# The scale darkens steadily, so its order survives any kind of colour blindness.
SCALE = ("#fdf6cf", "#f6cf7a", "#e8925a", "#bf5560", "#74386f")
CATEGORIES = (
    "#f5ea8a",
    "#daabc2",
    "#cfe6c0",
    "#eab05a",
    "#64b091",
    "#9ed0ef",
    "#8378bb",
    "#c46a4c",
    "#817770",
)

# Hexes coloured by a column in the atlas. A band runs up to the number that is its key.
DANGERS = {"Safe": "#f3efd0", "Wild": "#f2c46d", "Dangerous": "#d9703f", "Deadly": "#7a1f2e"}
CLIMATES = {"Cold": "#a9cbe3", "Temperate": "#dfe3b4", "Hot": "#e8a15f"}
HEIGHTS = {1: "#8fb6d4", 200: "#79a874", 500: "#b5c88b", 1000: "#e6d99c", 2000: "#c39a68", 3000: "#8a6650"}
GLOWS = {21: "#232b4a", 41: "#2c4d73", 61: "#2f7f8e", 81: "#56b9a0"}

TOP_BANDS = {"elevation": "#f7f4ee", "bioluminescence": "#c8f5b5"}
"""For values beyond the last key."""

CALENDAR_SEVERITIES = {
    "Clear": "#f0d98c",
    "Foul": "#a9bccb",
    "Mild Storm": "#5f83ad",
    "Severe Storm": "#7a2e3a",
}

CHART_SEVERITIES = {"Clear": "#f0cf6a", "Foul": "#a9c0cc", "Mild Storm": "#4f7fae", "Severe Storm": "#40264f"}

SERIES = ("#b3382c", "#1f6aa5", "#e0a020", "#2b2118", "#5db7a0", "#b48ad0")
"""The lines of a chart."""

REALMS = ("#882255", "#332288", "#b8860b", "#117733", "#cc6677", "#0077bb", "#aa4499", "#b5531c")

GIS = {
    "unknown": "#c9c2b0",
    "river": "#3f7fb5",
    "road": "#7a5230",
    "trail": "#c2261f",
    "other_trail": "#e08a00",
    "settlement": "#2b2118",
    "site": "#9c2f24",
    "hidden_site": "#7b4ea3",
    "rumour": "#d98e04",
    "halo": "#faf6ea",
    "outline": "#ffffff",
    "realm_name": "#6b2440",
    "river_name": "#23557f",
    "address": "#55503f",
    "region_name": "#33452e",
    "rumour_name": "#8a5a00",
}
"""Layers for mapping tools."""
