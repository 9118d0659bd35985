"""The page of a journey's chronicle."""

from exports.document.model import (
    Aside,
    Heading,
    Items,
    Line,
    Lines,
    Page,
    Paragraph,
    Strong,
    Table,
    counted,
    labelled,
)
from worldgen.base.shown import page_of
from worldgen.views.chronicle import Chronicle, Entry

_OUTCOMES = {"arrived": "Arrived", "abandoned": "Abandoned", "catastrophe": "Ended in catastrophe"}


@page_of.register
def chronicle_page(story: Chronicle) -> Page:
    departure = next(
        (place for place, entry in enumerate(story.entries, 1) if entry.stage == "travel test"),
        len(story.entries),
    )
    page: Page = [
        Heading(1, f"Journey Chronicle: {story.origin} to {story.destination}"),
        Paragraph(_summary(story)),
        Heading(2, "Roles"),
        Items([labelled(role, holders) for role, holders in story.roles.items()]),
        Heading(2, "Setting out"),
        Items([_errand(entry) for entry in story.entries[:departure]]),
    ]
    for entry in story.entries[departure:]:
        page += [
            Heading(2, f"Day {entry.day}, {entry.address}: {entry.title}"),
            Lines([*filter(None, [entry.scene])], "aloud"),
        ]
        page += [Paragraph([Aside("For the GM:"), " ", entry.note])] if entry.note else []
        page.append(Paragraph([" ".join(entry.lines)]))
    tolls = [
        [[toll.character + " (dead)" * toll.died], [f"{toll.stress:+}"], [f"{toll.exhaustion:+}"]]
        for toll in story.tolls
    ]
    return (
        [*page, Heading(2, "The toll"), Table(["Who", "Stress", "Exhaustion"], tolls, (1, 2))]
        if tolls
        else page
    )


def _summary(story: Chronicle) -> Line:
    state = _OUTCOMES.get(story.outcome, "Under way") + f" ({story.arrival})" * bool(story.arrival)
    rest = (
        f" after {counted(story.days, 'day')} and {counted(story.miles, 'mile')}, setting out on day "
        f"{story.first_day}. Supplies used: {story.supplies_used}."
    )
    if story.planned_miles is not None:
        rest += (
            f" The route was {story.planned_miles} miles. Journey Difficulty: {story.first_difficulty} "
            f"before preparations, {story.difficulty} after. Doom gathered: {story.doom}."
        )
    return [Strong(state), rest]


def _errand(entry: Entry) -> Line:
    return [Strong(entry.title), f"{', by ' * bool(entry.who)}{entry.who}. {' '.join(entry.lines)}"]
