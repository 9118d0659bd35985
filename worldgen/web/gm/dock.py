"""The buttons that are always at hand: whatever can be done next."""

from exports.atlas.client import route
from travel.insides import OUTSIDE
from travel.state import AskedRoll, Orders, Question, Task
from worldgen.grid.addresses import address_of
from worldgen.web.company import asking
from worldgen.web.gm.desk import Desk
from worldgen.web.widgets import NOW, Field, Part, button, dice, fold, form, link, row, tag

ON_THE_MARCH = "do march brave resupply dice"
"""The standing orders that go with travel."""
_WHO_ROLLS = {"none": "The program rolls", "players": "The players roll", "all": "We roll everything"}
_MARCHES = {"0": "Steady", "1": "Forced march", "2": "Hard forced march"}
_EDGES = {
    "": "as it is",
    "+boon": "with a boon",
    "+bane": "with a bane",
    "+push": "pushing",
    "+safe": "safely",
}


def dock(desk: Desk) -> list[Part]:
    if question := desk.status.pending:
        return _rolls(desk, question) if question.sides else _choice(question)
    return _ways_on(desk) if desk.party.inside else _on_the_road(desk)


def _settle() -> Part:
    return button(
        "Settle the rest", "answer", {"auto": True}, then=NOW, hint="Roll and choose all that follows"
    )


def _choice(question: Question) -> list[Part]:
    answers = (
        button(option, "answer", {"value": option}, then=NOW, main=option == question.default)
        for option in question.options
    )
    return [tag("p", question.text, class_="question"), tag("div", *answers, _settle(), class_="row")]


def _rolls(desk: Desk, question: Question) -> list[Part]:
    rolls = question.rolls or [
        AskedRoll(question.key, question.text, question.who, question.count, question.sides)
    ]
    public = [roll for roll in rolls if roll.public]
    held = desk.company.faces(desk.party.name, asking(desk.party.day, public))
    boxes = (
        dice(
            place, roll.text, roll.count, roll.sides, held.get(public.index(roll), ()) if roll.public else ()
        )
        for place, roll in enumerate(rolls)
    )
    buttons = (
        button("Enter the dice", "dice", then=NOW, main=True),
        tag("small", "Blanks are rolled for you."),
    )
    return [form("rolls", *boxes, tag("div", *buttons, _settle(), class_="row spread"))]


def _ways_on(desk: Desk) -> list[Part]:
    delving = desk.party.inside
    inside = delving and desk.present.interior(desk.party.plane, delving.site_id)
    assert delving and inside
    seen = desk.eyes.memory.known.rooms.get(delving.site_id, ())
    ways = [
        button(
            f"{door.side_in(delving.room).capitalize()}: {beyond}. {inside.rooms[beyond - 1].name}"
            + " (locked)" * door.is_locked,
            "go",
            {"room": beyond},
            then=NOW,
            main=beyond not in seen,
        )
        for door in inside.doors_of(delving.room)
        if (beyond := door.beyond(delving.room)) != OUTSIDE and not door.is_hidden
    ]
    if not any(
        door.beyond(delving.room) not in (OUTSIDE, *seen) and not door.is_hidden
        for door in inside.doors_of(delving.room)
    ):
        passed = {door.beyond(room) for room in seen for door in inside.doors_of(room) if not door.is_hidden}
        ways += [
            button(
                f"Back, and on to {room}. {inside.rooms[room - 1].name}",
                "go",
                {"room": room},
                then=NOW,
                main=True,
            )
            for room in sorted(passed - {OUTSIDE, *seen})
        ]
    turn = button("Spend a turn", "go", then=NOW)
    return [row(*ways), row(turn, button("Leave", "exit", then=NOW), *_menaces(desk))]


def _menaces(desk: Desk) -> list[Part]:
    return [link("Encounter", "encounters", "button"), link(f"Doom {desk.party.doom}", "doom", "button")]


def _on_the_road(desk: Desk) -> list[Part]:
    orders, party = desk.party.orders, desk.party
    if orders and (orders.goal is not None or orders.direction):
        goal = None if orders.goal is None else address_of(orders.goal)
        day = "Finish the day" if party.today else "Travel a day"
        going = [
            button(day, "travel", {"days": 1}, then=NOW, also=ON_THE_MARCH, main=True),
            button("Travel on", "travel", then=NOW, also=ON_THE_MARCH, hint="Until something happens")
            if goal
            else None,
            tag("small", "to ", link(_named(desk, goal), route("hex", goal)))
            if goal
            else tag("small", desk.status.orders),
        ]
    else:
        going = [tag("small", "Click a hex to plan a way there.")]
    staying = (
        button("Rest a day", "rest", then=NOW, also="dice"),
        button("Search", "search", then=NOW, also="dice", hint="Spend a day finding whatever is hidden here"),
    )
    more = link("More…", "camp", "button")
    return [
        row(*going),
        row(*staying, *_menaces(desk), more),
        fold("Activities, pace and dice", _orders(desk)),
    ]


def _named(desk: Desk, address: str) -> str:
    sites = desk.world.sites.filter(address=address).sort("rank")
    known = [name for site_id, name in sites["site_id", "name"].rows() if desk.is_known(site_id)]
    return known[-1] if known else address


def activities(desk: Desk, standing: dict[str, Task]) -> list[Field]:
    choices = {"auto": "Whatever is best", "idle": "Idle"}
    choices |= {name: name for name in (*desk.rules.activities, *desk.party.activities)}
    return [
        field
        for name in desk.names
        for task in [standing.get(name)]
        for field in (
            Field(
                name,
                ("do", name),
                value=(task.activity or "idle") if task else "auto",
                choices=choices,
                edits=not task,
            ),
            Field("", ("do", name), choices=_EDGES, more={"aria_label": f"How {name} rolls"}),
        )
    ]


def _orders(desk: Desk) -> Part:
    """What is as usual, and is left so, is not sent, which keeps the history easy to read."""
    orders, real = desk.party.orders or Orders(), desk.party.dice
    who = _WHO_ROLLS | {each: each for each in real if each not in _WHO_ROLLS}
    return form(
        "orders",
        *activities(desk, orders.tasks),
        Field("Pace", "march", "number", orders.march, _MARCHES, edits=not orders.march),
        Field("Dice", "dice", value=real[0] if real else "none", choices=who, edits=True),
        Field("Walk on through storms", "brave", "check", orders.brave, edits=not orders.brave),
        Field("Fill packs in settlements", "resupply", "check", orders.resupply, edits=not orders.resupply),
        style="pairs",
    )
