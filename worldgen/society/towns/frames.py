"""People, shops and jobs as rows, and the lines that they give to a settlement's entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from worldgen.model.tables import TOWN_TABLES
from worldgen.places.inside import Inside
from worldgen.society.towns.casting import Casting, inn_sign
from worldgen.society.towns.model import Person, Town

if TYPE_CHECKING:
    from worldgen.model.world import WorldData
    from worldgen.society.country import Spot


def people_in(inside: Inside) -> Iterator[Person]:
    """Those of a wild site who have names."""
    for room in inside.rooms:
        for number, each in enumerate(room.occupants):
            if each.name:
                yield Person(
                    person_id=f"{inside.site_id}/{room.room}.{number}",
                    site_id=inside.site_id,
                    name=each.name,
                    role=each.looks,
                    place=f"Room {room.room}: {room.name}",
                    manner=each.doing,
                    want=each.wants,
                    creature=each.creature,
                )


def town_rows(table: str, towns: Iterable[Town], insides: Iterable[Inside] = ()) -> list[Any]:
    rows: list[dict[str, Any]]
    if table == "people":
        people = [
            *(each for town in towns for each in town.people),
            *(each for one in insides for each in people_in(one)),
        ]
        rows = [asdict(each) | {"ties": " ".join(tie.text for tie in each.ties)} for each in people]
    elif table == "shops":
        rows = [
            asdict(each) | {"wares": ", ".join(ware.name for ware in each.wares)}
            for town in towns
            for each in town.shops
        ]
    else:
        rows = [asdict(each) | {"text": each.offer} for town in towns for each in town.jobs]
    columns = TOWN_TABLES[table].schema
    return [[None if row[name] == "" else row[name] for name in columns] for row in rows]


def brief_lines(world: WorldData, spot: Spot) -> dict[str, Any]:
    """A settlement's notable and trouble, without the cost of founding it."""
    casting = Casting(world, spot)
    names = {str(role): each.name for role, each in casting.core.items()} | {"town": spot.row["name"]}
    leader, trouble = casting.core["leader"], casting.trouble
    return {"person": _notable(leader), "trouble": trouble and casting.of_trouble(trouble.line, names)}


def town_lines(spot: Spot, town: Town) -> dict[str, Any]:
    """Those, with its inn and its first job."""
    living, inn = [each for each in town.people if not each.dead], spot.row["inn"]
    lines: dict[str, Any] = {
        "person": _notable(living[0]) if living else None,
        "trouble": town.trouble or None,
    }
    if job := next((job for job in town.jobs if job.state == "open"), None):
        lines |= {"hook": job.notice, "hook_site_id": job.to_site_id}
    if first := next((shop for shop in town.shops if shop.kind == "inn"), None):
        own = first.shop_id == f"{spot.site_id}/shop 1" and inn_sign(inn)
        return lines | {"inn": first.name + inn.removeprefix(own) if own else f"{first.name}."}
    return lines | {"inn": None}


def _notable(person: Person) -> str:
    return f"{person.name}, the {person.role}. {person.manner}."
