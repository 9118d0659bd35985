"""The page on which a campaign is begun."""

import re
from typing import Any

from markupsafe import Markup
from msgspec import Struct

from exports.atlas.tiles import as_jpeg
from exports.document.model import Heading, Lines
from exports.picture.drawing import draw
from travel.rules.journey import JourneyRules
from travel.sheets import ABILITIES, PartySheet
from worldgen.base.arguments import record_of
from worldgen.base.calendar import SEASONS
from worldgen.base.errors import WorldgenError, user_errors
from worldgen.model.settings import seed_text
from worldgen.rules.book import Rules
from worldgen.web.game import Founder, Game
from worldgen.web.orders import party_file, shaped
from worldgen.web.widgets import Field, button, choice, fold, form, markup, number, tag

_SEEDS, _ROWS = 6, 6
_SIZES = {"": "40 × 30 hexes", "24x18": "24 × 18", "60x45": "60 × 45", "100x75": "100 × 75"}
_SUPPLIES_EACH, _WATER_EACH = 6, 1
"""Light enough for anyone to carry, with some gear."""
_SCORES = {"placeholder": "15 14 13 12 10 8", "pattern": r"\s*(\d\d?[\s,]+){5}\d\d?\s*"}


class _Founding(Struct):
    picked: str = ""
    seed: str = ""
    size: str | None = None
    season: str | None = None
    start: str = "town"
    party: dict[str, Any] = {}
    characters: dict[int, dict[str, Any]] = {}
    file: Any = None


def lobby() -> Markup:
    seeds = [
        tag(
            "label",
            tag("input", type="radio", name="seed", value=seed, checked=not place, data_path='["picked"]'),
            tag("img", src=f"preview/{seed}", alt=f"World {place + 1}"),
        )
        for place in range(_SEEDS)
        for seed in [seed_text(None)]
    ]
    classes = Rules.of(None).section(JourneyRules).classes
    characters = [
        tag(
            "div",
            Field("Name", ("characters", str(place), "name")).labelled("new"),
            choice("Class", ("characters", str(place), "class"), classes, "None").labelled("new"),
            number("Level", ("characters", str(place), "level")).labelled("new"),
            Field(
                "Gear", ("characters", str(place), "gear"), "list", more={"placeholder": "Bow, Tent"}
            ).labelled("new"),
            Field("Str Dex Con Int Wis Cha", ("characters", str(place), "scores"), more=_SCORES).labelled(
                "new"
            ),
            class_="character",
        )
        for place in range(_ROWS)
    ]
    own_party = [
        Field("The party's name", ("party", "name")),
        number("Gold, if they pay their way", ("party", "purse")),
        *characters,
        Field("Or a party file", "file", "file", more={"accept": ".toml"}),
    ]
    return form(
        "new",
        markup([Heading(2, "Choose a world"), tag("div", *seeds, class_="seeds")]),
        tag("a", "Show me others", href="", class_="button"),
        Field("Or a seed of your own", "seed", more={"placeholder": "Any word or number"}),
        Field("Size", "size", choices=_SIZES),
        choice("Season", "season", SEASONS, "Rolled"),
        Field("Start", "start", choices={kind: f"In a {kind}" for kind in ("town", "village", "city")}),
        markup(
            [Heading(2, "Who sets out?"), Lines(["Four ready-made travellers, unless you bring your own."])]
        ),
        fold(
            "Our own party",
            tag(
                "div",
                *(each.labelled("new") if isinstance(each, Field) else each for each in own_party),
                class_="row",
            ),
        ),
        button("Begin", "found", main=True),
    )


def preview(founder: Founder, seed: str) -> bytes:
    hidden = ("grid", "addresses", "rumours", "trail")
    return as_jpeg(draw(founder.preview(seed), hex_pixels=20, hide=hidden, bare=True).image)


def _with_scores(sheet: dict[str, Any]) -> dict[str, Any]:
    """The form has the six in one field."""
    scores = re.findall(r"[0-9]{1,2}", str(sheet.pop("scores", "")))
    return sheet | dict(zip(ABILITIES, map(int, scores), strict=False))


@user_errors()
def found(founder: Founder, order: dict[str, Any]) -> Game:
    given = shaped(order, _Founding)
    party, people = None, [_with_scores(sheet) for _, sheet in sorted(given.characters.items())]
    if given.file and people:
        raise WorldgenError("Give the party as a file or in the form, and not both.")
    if given.file:
        party = party_file(given.file)
    elif people or given.party:
        packs = {"supplies": _SUPPLIES_EACH * len(people), "water": _WATER_EACH * len(people)}
        party = record_of(
            {"name": "The Party", **packs, **given.party, "characters": people}, PartySheet, "party"
        )
    seed = given.seed.strip() or given.picked or None
    return founder.found(
        party, not given.seed.strip(), seed=seed, size=given.size, season=given.season, start=given.start
    )
