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

LIGHTS = {"fire": "#ff9a3c", "lamp": "#ffe2b0", "day": "#ffffff", "dark": "#000000"}
"""On a virtual tabletop."""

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
    "snow": "#f4f7fa",
    "shaded_snow": "#dfe7f0",
    "glacier": "#ccd8e6",
    "ice": "#d3eaf3",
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
    "frost": "#4f7399",
    "fir": "#4c7563",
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
    "roof": "#bd4a32",
    "slate": "#55729a",
    "wood": "#a87844",
    "gold": "#f5c842",
    "flame": "#e8641e",
    "dark": "#33271c",
}
BADGES = {
    "lair": "#9e3226",
    "ruin": "#57483b",
    "dwelling": "#3a5f86",
    "wonder": "#74507f",
    "other": "#1d6b62",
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
    "faction": "#4b2a7b",
    "trouble": "#e8641e",
    "halo": "#faf6ea",
    "outline": "#ffffff",
    "realm_name": "#6b2440",
    "river_name": "#23557f",
    "address": "#55503f",
    "region_name": "#33452e",
    "rumour_name": "#8a5a00",
}
"""Layers for mapping tools."""

_PLAN_THEMES = ("atlas", "ink", "night")
_PLAN_PAINTS = {
    "paper": ("#f4ecd6", "#fff", "#0d1424"),
    "ink": ("#2b2118", "#000", "#f1e6c8"),
    "faded": ("#6b5d4a", "#333", "#a9b4c8"),
    "accent": ("#8e2a25", "#000", "#f0c274"),
    "secret": ("#6a3a86", "#000", "#cdb8f5"),
    "party": ("#d4145a", "#000", "#ff7ab0"),
    "badge": ("#fffcf2", "#fff", "#0d1424"),
    "wall": ("#33271c", "#000", "#dcd5bf"),
    "battlement": ("#b3a88f", "#fff", "#59647f"),
    "rock": ("#dccba4", "#e8e8e8", "#1a2540"),
    "hatch": ("#5a4630", "#000", "#6f80a6"),
    "floor": ("#fffaea", "#fff", "#33425f"),
    "shaded_floor": ("#e2dac6", "#dcdcdc", "#28344c"),
    "earth": ("#fbf2d8", "#fff", "#38425a"),
    "yard": ("#e6dbbd", "#f4f4f4", "#28354d"),
    "shadow": ("#4a3418", "#000", "#000"),
    "grid": ("#8a7753", "#555", "#8d9bb8"),
    # Furnishings.
    "line": ("#33271c", "#000", "#0a0f1c"),
    "trace": ("#5a4630", "#000", "#c3cbdc"),
    "dark": ("#3d3127", "#222", "#0a0f1c"),
    "stone": ("#cfc9bb", "#fff", "#97a1b5"),
    "iron": ("#85868c", "#999", "#6c7893"),
    "wood": ("#cf9f66", "#fff", "#a8855c"),
    "timber": ("#96683c", "#bbb", "#7d6044"),
    "straw": ("#e8cb82", "#fff", "#bba56d"),
    "linen": ("#fbf3dd", "#fff", "#dcd9cb"),
    "cloth": ("#b9503c", "#bbb", "#b25a55"),
    "gold": ("#f5c842", "#fff", "#f0c659"),
    "flame": ("#ee8a34", "#ddd", "#ff9a45"),
    "magic": ("#ad86d2", "#ddd", "#b99af0"),
    "leaf": ("#96b765", "#fff", "#42776a"),
    "deep_leaf": ("#648e52", "#e2e2e2", "#2c574f"),
    "water": ("#a8d3e2", "#e4e4e4", "#3b78a6"),
    "ripple": ("#3f7398", "#000", "#a9d6f5"),
    # The ground out of doors.
    "grass": ("#c6d391", "#fff", "#172c35"),
    "wood_floor": ("#b9c98b", "#fff", "#13282c"),
    "scree": ("#d6ccb8", "#fff", "#1e2740"),
    "red_rock": ("#e3bf98", "#fff", "#2c2637"),
    "sand": ("#efd9a0", "#fff", "#292b3c"),
    "mire": ("#bcc8a0", "#fff", "#152a31"),
    "snow": ("#dde7ee", "#fff", "#22304e"),
    "tuft": ("#62703a", "#000", "#5f8b86"),
    "drift": ("#8a8270", "#000", "#7282a6"),
    # Settlements.
    "street": ("#fffaea", "#fff", "#4b5878"),
    "lane": ("#fbf4de", "#fff", "#3a4664"),
    "kerb": ("#9a8763", "#000", "#0f1729"),
    "court": ("#d3d0a4", "#e6e6e6", "#1c2840"),
    "garden": ("#b5c784", "#f4f4f4", "#1d3a3d"),
    "hedge": ("#8b9159", "#8c8c8c", "#39535a"),
    "corn": ("#ead99c", "#fff", "#28323d"),
    "pasture": ("#c0d08f", "#fff", "#193238"),
    "fallow": ("#dbc8a0", "#fff", "#222a3c"),
    "hay": ("#d9dba0", "#fff", "#1e3039"),
    "tile": ("#d9936a", "#fff", "#a08a88"),
    "old_tile": ("#c7805e", "#fff", "#8c797e"),
    "clay": ("#e3b88c", "#fff", "#ab9c90"),
    "thatch": ("#dfb970", "#fff", "#a69c80"),
    "old_thatch": ("#c49f68", "#fff", "#8c8572"),
    "slate": ("#a5abb3", "#fff", "#8794b0"),
    "old_slate": ("#8d95a1", "#fff", "#73809e"),
    "turf": ("#b9b673", "#fff", "#7e9588"),
    "old_turf": ("#9ca870", "#fff", "#6b8279"),
    "landmark": ("#c8281e", "#333", "#ff7a5c"),
    "trade": ("#2f6fb8", "#333", "#62b8ff"),
    "civic": ("#8c58a8", "#555", "#c79cf2"),
    "copper": ("#3fa691", "#777", "#5fd6b8"),
    "water_name": ("#1f4c70", "#000", "#e2f2ff"),
}
PLANS = {
    theme: {paint: colours[column] for paint, colours in _PLAN_PAINTS.items()}
    for column, theme in enumerate(_PLAN_THEMES)
}
"""Plans of sites, by theme and then by paint."""
