"""How many miles a day a party makes in a hex, as a sum that can be shown."""

from travel.events import Terms
from travel.hexes import MILES_PER_HEX
from travel.party.load import Outfit
from travel.rules.daily import CLEAR, SEVERE_STORM, TravelRules, memoised
from travel.surroundings import Ground, Weather

FAIR = Weather("", CLEAR, "")
_WINDS = ("wind astern", "wind on the quarter", "wind on the bow", "wind ahead")


def _by_miles(rules: TravelRules, outfit: Outfit, ground: Ground, road: bool, weather: Weather) -> Terms:
    return (
        (ground.landscape.lower(), rules.landscapes[ground.landscape].miles),
        ("road", rules.paces.miles.road * road),
        (weather.name.lower(), rules.severities[weather.severity].miles),
    )


def _by_hexes(rules: TravelRules, outfit: Outfit, ground: Ground, road: bool, weather: Weather) -> Terms:
    pace = rules.paces.hexes
    on_foot, sky = (pace.walking + ground.hexes) * MILES_PER_HEX, weather.hexes * MILES_PER_HEX
    shortfall = 0 if weather.severity == SEVERE_STORM else max(0, pace.least_miles - on_foot - sky)
    return (
        (ground.landscape.lower(), on_foot),
        (weather.name.lower(), sky),
        ("to a crawl", shortfall),
        ("road", pace.road * MILES_PER_HEX * road),
        ("mounted", pace.mounted * MILES_PER_HEX * outfit.mounted),
    )


def _total(terms: Terms) -> int:
    return sum(miles for _, miles in terms)


def _shown(terms: Terms) -> tuple[Terms, int]:
    return (terms[0], *(term for term in terms[1:] if term[1])), _total(terms)


@memoised
def on_land(
    rules: TravelRules,
    outfit: Outfit,
    ground: Ground,
    road: bool,
    weather: Weather,
    extras: Terms,
    march: int,
    encumbered: bool,
) -> tuple[Terms, int]:
    """The terms and their sum. A forced march is added after the rest has been held at zero."""
    in_miles = rules.travel.pace == "miles"
    terms = (_by_miles if in_miles else _by_hexes)(rules, outfit, ground, road, weather)
    drags = [(wagon.road if road else wagon.off_road, kind.lower()) for kind, wagon in outfit.wagons]
    drag, slowest = min(drags, default=(0, ""))
    terms += ((slowest, drag), ("injured leg", outfit.limp), *extras)
    terms += (("to a standstill", max(0, -_total(terms))),)
    if march:
        gain = (
            rules.paces.miles.marches[march - 1].miles
            if in_miles
            else rules.paces.hexes.march * MILES_PER_HEX
        )
        terms += (("forced march", gain),)
    for cause, halved in (("encumbered", encumbered), ("exhaustion", outfit.spent)):
        terms += ((cause, -(_total(terms) // 2) * halved),)
    return _shown(terms)


def points_off(off_wind: int) -> int:
    """From 0, with the wind astern, to 3, with it ahead."""
    return min(off_wind % 6, -off_wind % 6)


@memoised
def at_sea(
    rules: TravelRules, kind: str, off_wind: int, weather: Weather, extras: Terms
) -> tuple[Terms, int]:
    """`off_wind` is the heading less the wind's direction, in sixths of a circle."""
    ship = rules.ships[kind]
    angle = points_off(off_wind)
    terms: Terms = (
        (kind.lower(), ship.miles),
        (_WINDS[angle], ship.wind[angle]),
        (weather.name.lower(), rules.severities[weather.severity].miles),
        *extras,
    )
    return _shown((*terms, ("to a standstill", max(0, -_total(terms)))))
