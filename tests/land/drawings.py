"""A known land, drawn and photographed in the ways that people do."""

import math
import random

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFilter
from shapely import affinity

SEAS = ["#2a5caa", "#00a2e8", "#aad3df", "#c6dcf0", "#1b3a57", "#3f9a9a", "#0000ff", "#8fb0b8"]
GROUNDS = ["#6fac50", "#22b14c", "#eedcaa", "#f2efe9", "#8a6a40", "#2d5a27", "#ffffff", "#d9c24a"]
PAPERS = ["#ffffff", "#f4f1ea", "#e8d8b0", "#dcdcdc"]
INKS = ["#000000", "#303038", "#5a3a1a", "#808080", "#b02020", "#20702a", "#1a2a90"]
FORMATS = ["png", "jpg", "webp", "gif", "bmp", "tiff"]


def island(rng, size):
    """One or two islands with bays, turned to any angle, well inside the page."""
    turns = np.linspace(0, 2 * math.pi, 160, endpoint=False)

    def blob(x, y, radius):
        reach = radius * (
            1 + sum(rng.uniform(0.1, 0.5) / n * np.sin(n * turns + rng.uniform(0, 7)) for n in range(2, 9))
        )
        return shapely.Polygon(np.column_stack([x + reach * np.cos(turns), y + reach * np.sin(turns)]))

    land = blob(0, 0, 1) | blob(2.6, 0, 0.6) if rng.random() < 0.3 else blob(0, 0, 1)
    land = affinity.rotate(land, rng.uniform(0, 360))
    west, north, east, south = land.bounds
    span = rng.uniform(0.55, 0.7)
    across, down = span * size[0] / (east - west), span * size[1] / (south - north)
    return affinity.affine_transform(
        land,
        [across, 0, 0, down, (size[0] - across * (east + west)) / 2, (size[1] - down * (north + south)) / 2],
    )


def rings(land):
    return [list(part.exterior.coords) for part in shapely.get_parts(land)]


def mask(land, size):
    drawn = Image.new("L", size)
    for ring in rings(land):
        ImageDraw.Draw(drawn).polygon(ring, 255)
    return drawn


def flat(land, size, sea, ground, mode="RGB"):
    return Image.composite(Image.new(mode, size, ground), Image.new(mode, size, sea), mask(land, size))


def peaks(rng, picture, land, ink, fill=None):
    step = picture.width / 40
    for _ in range(25):
        x, y = rng.uniform(0, picture.width), rng.uniform(0, picture.height)
        if land.contains(shapely.Point(x, y).buffer(2 * step)):
            corners = [(x - step, y + step), (x, y - step), (x + step, y + step)]
            ImageDraw.Draw(picture).polygon(corners, fill, ink)


def title(picture, ink):
    at = (picture.width * 0.1, picture.height * 0.08)
    ImageDraw.Draw(picture).text(at, "Sea of Bones", ink, font_size=picture.height / 24)


def filled(rng, land, size):
    return flat(land, size, rng.choice(PAPERS), rng.choice([*INKS, "#a0a0a0", "#e0b030"]))


def outlined(rng, land, size, paper=None, ink=None):
    picture, ink = paper or Image.new("RGB", size, rng.choice(PAPERS)), ink or rng.choice(INKS)
    for ring in rings(land):
        drawn = ring[: -rng.choice([1, 2, 3])] if rng.random() < 0.4 else ring
        width = max(round(size[0] * rng.choice([0.002, 0.005, 0.012])), 1)
        ImageDraw.Draw(picture).line(drawn, ink, width, "curve")
    if rng.random() < 0.5:
        peaks(rng, picture, land, ink)
        title(picture, ink)
    return picture


def hatched(rng, land, size):
    paper, ink = rng.choice(PAPERS), rng.choice(INKS)
    lines, slant = Image.new("RGB", size, paper), rng.uniform(-1, 1) * size[1]
    for x in range(-size[1], size[0] + size[1], round(size[0] * rng.uniform(0.012, 0.022))):
        ImageDraw.Draw(lines).line([(x, 0), (x + slant, size[1])], ink, max(size[0] // 250, 1))
    picture = Image.composite(lines, Image.new("RGB", size, paper), mask(land, size))
    return outlined(rng, land, size, picture, ink) if rng.random() < 0.5 else picture


def tinted(rng, land, size):
    picture = flat(land, size, "white", rng.choice(["#d0d0d0", "#b8dca0", "#e8d090"]))
    peaks(rng, picture, land, "black", "black")
    return outlined(rng, land, size, picture, "black") if rng.random() < 0.5 else picture


def squared(rng, land, size):
    paper, step = Image.new("RGB", size, "white"), size[0] // rng.choice([24, 36])
    ruling = rng.choice(["#c8d8e8", "#d0d0d0"])
    for at in range(step // 2, max(size), step):
        ImageDraw.Draw(paper).line([(at, 0), (at, size[1])], ruling)
        ImageDraw.Draw(paper).line([(0, at), (size[0], at)], ruling)
    return outlined(rng, land, size, paper, rng.choice(INKS[:3]))


def framed(rng, land, size):
    picture = rng.choice([filled, outlined, coloured])(rng, land, size)
    edge = size[0] // 25
    box = (edge, edge, size[0] - edge, size[1] - edge)
    page = Image.new("RGB", size, picture.getpixel((0, 0)) if rng.random() < 0.5 else "white")
    page.paste(picture.crop(box), box)
    ImageDraw.Draw(page).rectangle(box, outline="black", width=rng.choice([1, 3]))
    return page


def coloured(rng, land, size):
    picture = flat(land, size, rng.choice(SEAS), rng.choice(GROUNDS))
    if rng.random() < 0.6:
        peaks(rng, picture, land, "black", rng.choice(["#705030", "#204020", "white"]))
        outlined(rng, land, size, picture, "#303030")
    return picture


def transparent(rng, land, size):
    if rng.random() < 0.3:
        return outlined(rng, land, size, Image.new("RGBA", size), "black")
    return flat(land, size, (0, 0, 0, 0), rng.choice([*GROUNDS, "black"]), "RGBA")


def chalked(rng, land, size):
    return outlined(rng, land, size, Image.new("RGB", size, rng.choice(["black", "#26402c"])), "white")


def heightmap(rng, land, size):
    shore = mask(land, size)
    inland = np.asarray(shore.filter(ImageFilter.GaussianBlur(size[0] / 10)), float) / 255
    bumps = Image.fromarray(np.random.default_rng(rng.getrandbits(32)).random((9, 12), np.float32))
    rise = np.maximum(inland - 0.35, 0) * (0.5 + np.asarray(bumps.resize(size, Image.Resampling.BICUBIC)))
    cliff = rng.choice([0.04, 0.2])
    heights = (cliff + (1 - cliff) * rise / rise.max()).clip(cliff) * (np.asarray(shore) > 0)
    depth = rng.choice([np.uint8, np.uint16])
    return Image.fromarray((heights * np.iinfo(depth).max).astype(depth))


ON_PAPER = [filled, outlined, hatched, tinted, squared, coloured]
STYLES = [*ON_PAPER, framed, transparent, chalked, heightmap]


def photographed(rng, picture):
    """In light that falls off to a side and the corners, perhaps with a shadow and the table round it."""
    width, height = picture.size
    if rng.random() < 0.5:
        corners = [
            (abs(x - rng.uniform(-0.01, 0.07)) * width, abs(y - rng.uniform(0.01, 0.07)) * height)
            for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))
        ]
        table = Image.new("RGB", picture.size, rng.choice(["#303030", "#7a5230", "#a08060"]))
        picture = Image.composite(picture, table, mask(shapely.Polygon(corners), picture.size))
    y, x = np.mgrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    light = (
        0.72
        + rng.uniform(-0.13, 0.13) * x
        + rng.uniform(-0.13, 0.13) * y
        - rng.uniform(0, 0.08) * (x * x + y * y)
    )
    if rng.random() < 0.4:
        shadow = mask(shapely.Point(rng.uniform(0, width), height).buffer(height * 0.5), picture.size)
        light *= (
            1
            - np.asarray(shadow.filter(ImageFilter.GaussianBlur(width * rng.uniform(0.02, 0.06)))) / 255 * 0.3
        )
    tint = rng.choice([(1, 1, 1), (1, 0.94, 0.82), (0.92, 0.96, 1)])
    soft = np.asarray(picture.filter(ImageFilter.GaussianBlur(width / 1000)))
    noise = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.uniform(0, 4), (height, width, 1))
    return Image.fromarray((soft * light[..., None] * tint + noise).clip(0, 255).astype(np.uint8))


def drawn(folder, style, is_photo, seed, widths=(400, 520)):
    """The file, the land in it, and its size in pixels."""
    rng = random.Random(f"{style.__name__} {is_photo} {seed}")
    width = rng.choice(widths)
    size = (width, round(width * rng.choice([0.7, 0.75, 1, 1.3])))
    land = island(rng, size)
    picture = style(rng, land, size)
    suffix = rng.choice(FORMATS if picture.mode == "RGB" else ["png", "tiff"])
    options = {}
    if is_photo:
        picture, suffix = photographed(rng, picture), "jpg"
        if rng.random() < 0.5:
            picture, options = picture.rotate(90, expand=True), {"exif": Image.Exif()}
            options["exif"][0x0112] = 6
    path = folder / f"{style.__name__}-{int(is_photo)}-{seed}.{suffix}"
    picture.save(path, **options)
    return path, land, size


def overlap(dry, map_size, land, size):
    """Intersection over union of some (column, row) pairs and the hexes whose centres lie on the land."""
    columns, rows = map_size
    step = math.sqrt(3) / 2
    scale = max(size[0] / (columns * step), size[1] / rows)
    true = {
        (col, row)
        for col in range(1, columns + 1)
        for row in range(1, rows + 1)
        if shapely.contains_xy(
            land,
            size[0] / 2 + (col - 0.5 - columns / 2) * step * scale,
            size[1] / 2 + (row - 0.5 + (col % 2 == 0) / 2 - rows / 2) * scale,
        )
    }
    return len(true & dry) / len(true | dry)
