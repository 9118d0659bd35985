"""The engine's commands in a campaign, and the GM's word on the weather."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from travel import commands as c
from travel import engine
from travel.commands import COMMANDS, Answer, Command, Overrule, Portal
from travel.errors import choose
from travel.hexes import Hex, distance, hex_at
from travel.journey.commands import StartJourney
from travel.journey.plan import Plan
from travel.state import Party
from travel.surroundings import OPEN_WATER
from worldgen.base import limits
from worldgen.base.arguments import record_of, several, waypoints
from worldgen.base.errors import WorldgenError
from worldgen.campaign.commands.base import Action, AnyAction, Run, checked, handles
from worldgen.campaign.commands.grow import make_room, room_for, shortfalls
from worldgen.campaign.commands.rooms import read_enter, touch
from worldgen.campaign.hearsay import place_as_told, site_sought
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry, Remark
from worldgen.rules.sections.weather import WeatherRules

_LONGEST_OVERRULE = 360


class SetWeather(Action, frozen=True, tag="set_weather"):
    weather: str
    days: int = 1
    also: Overrule | None = None


def _play(run: Run, command: Command) -> Iterator[Entry]:
    present, party = run.present, run.party
    plane = party.plane
    if isinstance(command, Portal) and not party.pending:
        plane = run.plane(command.plane)
        present.store_plane(plane)
        run.remarks += make_room(present, plane, [(command.to or party.position, 0)])
        if command.to in (None, party.position) and present.wells_lead_to(party) is not None:
            # Nobody has to search for the Well that they have just climbed out of.
            for well in present.land(plane).wells(party.position):
                present.memory(party.name, plane).known.draw(well, party.position)
    if isinstance(command, c.Enter):
        touch(present, plane, command.site, afresh=True, day=party.day)
    scene, land = present.scene(party.name, plane), present.land(plane)
    for step in engine.play(scene, party, command):
        if isinstance(command, c.Listen):
            from worldgen.campaign.commands.townlife.meeting import with_gossip

            step = with_gossip(run, step)
        yield run.keep(step, land)
        if any(shortfalls(land.world.window, room := room_for(step.party))):
            run.remarks += make_room(present, plane, room)
            land = present.land(plane)
        present.refresh(scene, step.party, land)


def _read(record: type[Command], run: Run, options: dict[str, Any]) -> Any:
    """Of the options that many commands share."""
    given = dict(options)
    if "dice" in given:
        given["dice"] = several(given["dice"])
    for name, least, most in (("days", 1, limits.DAYS), ("march", 0, 2)):
        if name in given:
            given[name] = limits.whole_number(given[name], name.capitalize(), least, most)
    if note := given.pop("note", None):
        given["note"] = limits.text(note, "The note", limits.NOTE_LENGTH)
    return checked(record, given)


def _read_travel(record: type[c.Travel | StartJourney], run: Run, options: dict[str, Any]) -> Command:
    def find(place: object) -> Hex:
        found, notice = place_as_told(run.present, run.party, place)
        run.advice += filter(None, [notice])
        return found

    to, via = options.pop("to", None), options.pop("via", None)
    command: Command = _read(record, run, options | {"to": 0})
    goal, seeking = (None, None) if to is None else (find(to), site_sought(run.present, run.party, to))
    return replace(command, to=goal, via=tuple(map(find, waypoints(via))), seeking=seeking)


def _read_journey(record: type[StartJourney], run: Run, options: dict[str, Any]) -> Command:
    plan = record_of(options.pop("plan", Plan()), Plan, "plan file")
    if "to" not in options:
        raise WorldgenError("A journey needs a goal. Give an address, or a place's name.")
    return replace(_read_travel(record, run, options), plan=plan)


def _read_answer(record: type[Answer], run: Run, options: dict[str, Any]) -> Command:
    words = options.pop("value", None)
    reply = None if words is None else limits.text(" ".join(map(str, several(words))), "The answer")
    command: Answer = _read(record, run, options)
    return replace(command, value=reply)


def _read_portal(record: type[Portal], run: Run, options: dict[str, Any]) -> Command:
    party, well, to = run.party, options.pop("well", False), options.pop("to", None)
    name = run.plane(options["plane"]) if "plane" in options else None
    if well or name is None:
        name = _through_the_well(run.present.wells_lead_to(party) or (), name)
    if name == party.plane and to is None:
        raise WorldgenError(f"{party.name} is already on that plane. Name another, or a hex to go to.")
    command: Portal = _read(record, run, options | {"plane": name})
    return replace(command, to=_landing(run.present, name, party) if to is None else run.place(to, name))


def _through_the_well(planes: tuple[str, ...], wanted: str | None) -> str:
    if not planes:
        raise WorldgenError(
            "The party has found no Well of Power here. To cross by magic, name the plane alone."
        )
    if wanted is None and len(planes) == 1:
        return planes[0]
    if wanted is None or wanted not in planes:
        raise WorldgenError(f"This Well of Power leads to: {', '.join(planes)}. Name one of those.")
    return wanted


def _landing(present: CampaignState, plane: str, party: Party) -> Hex | None:
    """None where the party can simply step across."""
    land = present.land(plane)
    ground = land.ground(party.position)
    if ground is None or party.ship or ground.landscape != OPEN_WATER:
        return None
    hexes = land.world.hexes
    dry = [hex_at(*row) for row in hexes.filter(hexes["landscape"] != OPEN_WATER)["col", "row"].rows()]
    return min(dry, key=lambda place: distance(place, party.position), default=None)


def _read_overrule(record: type[Overrule], run: Run, options: dict[str, Any]) -> AnyAction:
    weather, days = options.pop("weather", None), options.pop("days", None)
    places = {name: run.place(options.pop(name)) for name in ("position", "believed") if name in options}
    others: Overrule = replace(_read(record, run, options), **places)
    if weather is None:
        if days is not None:
            raise WorldgenError("Days are for the weather. Name the weather too.")
        return others
    length = limits.whole_number(1 if days is None else days, "Days", 1, limits.DAYS)
    return SetWeather(limits.text(weather, "The weather"), length, None if others == Overrule() else others)


_READERS: dict[type, Callable[[Any, Run, dict[str, Any]], AnyAction]] = {
    c.Travel: _read_travel,
    StartJourney: _read_journey,
    Answer: _read_answer,
    Portal: _read_portal,
    c.Enter: read_enter,
    Overrule: _read_overrule,
}
for _record in COMMANDS.values():
    handles(_record, partial(_READERS.get(_record, _read), _record))(_play)


@handles(SetWeather)
def _overrule_weather(run: Run, order: SetWeather) -> Iterable[Entry]:
    run.remarks = _set_weather(run.present, run.party, order)
    return _play(run, order.also) if order.also else [run.aside(run.party.plane)]


def _set_weather(present: CampaignState, party: Party, order: SetWeather) -> list[Remark]:
    present.refuse_while_waiting("the weather")
    days = limits.whole_number(order.days, "The days of that weather", 1, _LONGEST_OVERRULE)
    for other in present.parties:
        if other.day > party.day:
            raise WorldgenError(
                f"{other.name} has already lived through day {party.day}, and parties share one weather. "
                f"It can be overruled from day {other.day} on."
            )
    world = present.world(party.plane)
    name = choose(order.weather, world.rules.section(WeatherRules).weathers, "weather")
    overruled = present.overruled_weather(party.plane)
    for day in range(party.day, party.day + days):
        overruled[day] = world.sky.named(name)
    text = f"The weather is {name}, by the GM's word, " + ("today." if days == 1 else f"for {days} days.")
    return [Remark("weather_overruled", (name, str(days)), text, party.position)]
