"""The calendar, the history, and the players' links."""

import segno
from markupsafe import Markup

from exports.document.model import Heading, Lines, table_of_frame
from exports.style.palette import CALENDAR_SEVERITIES
from exports.style.screen import QR_CODE
from worldgen.base.calendar import DAYS_IN_SEASON
from worldgen.rules.sections.weather import WeatherRules
from worldgen.web.gm.desk import Desk, page
from worldgen.web.leaves import Leaf
from worldgen.web.widgets import NOW, Field, Part, button, form, number, row, tag

_DAYS_AHEAD, _COMMANDS_SHOWN = 10, 60


@page("calendar")
def _calendar(desk: Desk) -> Leaf:
    day = desk.party.day
    date = desk.present.sky(desk.party.plane).date(day)
    first = max(1, day - date.day_of_season + 1)
    season = desk.eyes.weather(day - date.day_of_season + 1 + DAYS_IN_SEASON - first, first)
    cells = [
        tag(
            "span",
            of_season,
            title=f"Day {number}: {weather}",
            class_="today" if number == day else "past" if number < day else None,
            style=f"--colour:{CALENDAR_SEVERITIES[severity]};grid-column:{(of_season - 1) % 10 + 1}",
        )
        for number, of_season, weather, severity in season[
            "day", "day_of_season", "weather", "severity"
        ].rows()
    ]
    legend = (tag("span", name, style=f"--colour:{colour}") for name, colour in CALENDAR_SEVERITIES.items())
    weathers = desk.world.rules.section(WeatherRules).weathers.keys()
    overrule = (
        Field("Weather", "weather", value=desk.status.weather, choices=weathers),
        number("Days", "days", 1),
    )
    parts: list[Part] = [
        tag("div", *cells, class_="season"),
        tag("div", *legend, class_="season legend"),
        Heading(2, "The days ahead", aside="where the party is"),
        table_of_frame(desk.eyes.weather(_DAYS_AHEAD, None), "day", "weather", "severity"),
        form("weather", *overrule, button("Make it so", "overrule")),
    ]
    return Leaf(f"{date.season}, year {date.year}", desk.status.date, parts)


@page("history")
def _history(desk: Desk) -> Leaf:
    commands = desk.game.history.tail(_COMMANDS_SHOWN).reverse()["number", "day", "command"].rows()
    parts: list[Part] = [
        _offer(
            button("Undo", "undo", {"count": count}, off=not number, hint="This, and all since"), day, command
        )
        for count, (number, day, command) in enumerate(commands, 1)
    ]
    if futures := desk.game.futures[-_COMMANDS_SHOWN:]:
        parts += [Heading(2, "Left behind", aside="nothing undone is lost")]
        parts += [
            _offer(button("Restore", "restore", {"future": each.id}, then=NOW), each.day, each.last_command)
            for each in reversed(futures)
        ]
    return Leaf("History", "the latest first", parts)


def _offer(deed: Markup, day: int, command: str) -> Markup:
    return tag("div", deed, tag("div", tag("small", f"Day {day} "), command), class_="offer")


@page("players")
def _players(desk: Desk) -> Leaf:
    parts: list[Part] = []
    for party in desk.status.parties:
        url = desk.link_for(party)
        code = segno.make(url).svg_data_uri(
            border=3, omitsize=True, dark=QR_CODE["dark"], light=QR_CODE["light"]
        )
        parts += [
            Heading(3, party),
            tag("img", src=code, alt=f"The link of {party}, as a QR code", class_="code"),
            row(tag("a", "Open their page", href=url, target="_blank", class_="button"), tag("code", url)),
        ]
    alone = "These open only on this machine. For phones, start the screen with: worldgen serve --share"
    warning = Lines([alone] * desk.link_for(desk.party.name).startswith("http://127."), "warning")
    return Leaf("The players' page", "their own map and journal, and no secret", [warning, *parts])
