"""Which page each of the API's objects has."""

from importlib import import_module

from worldgen.display.page import Page

# By name, so that showing one kind of thing does not import all the others.
_LAYOUTS = {
    "World": "lands.world_page",
    "HexEntry": "lands.hex_page",
    "SiteEntry": "lands.site_page",
    "Campaign": "play.campaign_page",
    "Status": "play.status_page",
    "PlayerStatus": "play.status_page",
    "PartyState": "play.party_page",
    "DayReport": "play.day_page",
    "Outcome": "play.outcome_page",
    "PlayerOutcome": "play.outcome_page",
    "Moved": "play.moved_page",
    "Route": "play.route_page",
    "Forecast": "forecasts.forecast_page",
}


def page_of(thing: object) -> Page:
    kind = next(kind.__name__ for kind in type(thing).__mro__ if kind.__name__ in _LAYOUTS)
    module, function = _LAYOUTS[kind].split(".")
    page: Page = getattr(import_module(f"worldgen.display.{module}"), function)(thing)
    return page
