"""The colours of the atlas and the screen, as CSS variables: by day, and then in the dark."""

SCREEN = {
    "paper": ("#faf6ea", "#1f1b17"),
    "card": ("#fffdf6", "#2a2520"),
    "wash": ("#f0e8d2", "#332d26"),
    "rule": ("#d9ccad", "#4a4135"),
    "ink": ("#2b2118", "#eee4cf"),
    "faded": ("#6b5d4a", "#b5a78f"),
    "accent": ("#8c2f23", "#eba981"),
    "on-accent": ("#fffaf0", "#24160f"),
    "bar": ("#33261c", "#15120f"),
    "on-bar": ("#f6edd8", "#eee4cf"),
    "bar-faded": ("#cbbb9d", "#b5a78f"),
    "bar-wash": ("#ffffff1c", "#ffffff14"),
    "aloud": ("#2f7497", "#7db9d8"),
    "aloud-wash": ("#eaf1f0", "#212d33"),
    "secret": ("#7d4a8c", "#c9a2d8"),
    "secret-wash": ("#f3ecee", "#2c2430"),
    "warning": ("#a8620a", "#e8b25a"),
    "warning-wash": ("#fbeecb", "#3a2e18"),
    "shadow": ("#2b211838", "#00000080"),
}

FOG_TINT = "#2b2118"

QR_CODE = {"dark": "#2b2118", "light": "#ffffff"}
"""A camera wants dark on light, whatever the page."""
