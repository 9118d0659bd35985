"""A settlement's sheet: the plan under its title, with its names, its numbers and their key."""

from exports.plans.sheet import Sheet, fitted, framed, head, scale_bar, whole_sheet
from exports.plans.svg import Library, box, disc, group, lettering, line, moved, patch, stroke, text
from exports.plans.towns.buildings import features, houses, roof_paint, wall
from exports.plans.towns.ground import WHOLE, country, crossings, settled_ground, wilds
from exports.plans.towns.model import BADGE, HALF_HEIGHT, HALF_WIDTH, Label, Landmark, TownPlan
from exports.plans.towns.paths import FINE, degrees

_WIDTH, _TOP = 1000, 126
_KEY_ROW, _KEY_COLUMNS, _FOOT = 23, 3, 72
_LONGEST_NAME = 60
_SCALES = (50, 100, 200, 300, 400, 500, 600, 800, 1000, 2000, 5000)
_STYLES = {
    "ward": (lettering("ink", 14, 700) + ' letter-spacing=".6"', "paper", 4.5),
    "street": (lettering("ink", 12, 600), "street", 2.5),
    "road": (lettering("accent", 15, 700) + ' font-style="italic"', "street", 3.5),
    "water": (lettering("water_name", 16, 600) + ' font-style="italic" letter-spacing=".6"', "", 0),
}
"""The lettering, and the paint and width of its halo."""


def _label(label: Label) -> str:
    style, halo, width = _STYLES[label.kind]
    words = text(label.words.upper() if label.kind == "ward" else label.words, 0, 4)
    behind = group(stroke(halo, width) + ' stroke-opacity=".92"', words) if halo else ""
    upright = (degrees(label.along) + 90) % 180 - 90
    return moved(group(style, behind, words), round(label.at.real, 1), round(label.at.imag, 1), upright)


def _badge(landmark: Landmark, at: complex) -> str:
    rim = group(stroke(roof_paint(landmark.kind), 2.2), disc("badge", BADGE - 1.4))
    number = text(str(landmark.number), 0, 4, lettering("ink", 12.5, 700))
    return moved(
        group(stroke("ink", 1.4), disc("badge", BADGE)) + rim + number, round(at.real), round(at.imag)
    )


def _key(plan: TownPlan, rows: int, top: int) -> str:
    art, room = [], (_WIDTH - 72) // _KEY_COLUMNS
    for index, each in enumerate(plan.numbered):
        x, y = 50 + index // rows * room, top + index % rows * _KEY_ROW
        name = each.landmark.name
        name = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        art += [
            _badge(each.landmark, complex(x, y)),
            group('text-anchor="start"', fitted(name, x + 16, y + 5, room - 32, "ink", 17)),
        ]
    return "".join(art)


def _scale(plan: TownPlan) -> str:
    feet = max((each for each in _SCALES if each / plan.feet <= 190), default=_SCALES[0])
    return scale_bar(feet, feet / plan.feet)


def bare_town(plan: TownPlan, library: Library) -> str:
    """With its names, but not its numbers."""
    drawing = group(
        f'transform="scale({1 / FINE})" clip-path="{library.define("frame", "clipPath", "", line(WHOLE))}"',
        country(plan, library),
        wilds(plan, library),
        settled_ground(plan, library),
        crossings(plan),
        features(plan.trees, library),
        houses(plan, library),
        *(wall(each, library) for each in plan.walls),
        features(plan.features, library),
        line(WHOLE, "ink", 8),
    )
    return drawing + "".join(map(_label, plan.labels))


def town_sheet(plan: TownPlan) -> Sheet:
    library = Library()
    rows, bottom = -(-len(plan.numbered) // _KEY_COLUMNS), _TOP + 2 * HALF_HEIGHT
    height = bottom + rows * _KEY_ROW + _FOOT
    drawing = bare_town(plan, library)
    badges = "".join(_badge(each.landmark, each.badge) for each in plan.numbered)
    note = f"Each house stands for about {plan.households}" if plan.households > 1 else ""
    art = (
        patch("paper", box(0, 0, _WIDTH, height)),
        moved(drawing + badges, _WIDTH // 2, _TOP + HALF_HEIGHT),
        framed(height),
        head(plan.title, plan.subtitle),
        _key(plan, rows, bottom + 22),
        moved(_scale(plan), 46, height - 36),
        group(
            'text-anchor="end" font-style="italic"',
            fitted(note, _WIDTH / 2 + HALF_WIDTH - 14, height - 31, 400, "faded", 15),
        ),
    )
    return whole_sheet(plan.title, library, "".join(art), _WIDTH, height)
