"""Brings a deed to bear on its district, on the latest day that any party has reached."""

from collections.abc import Callable

from travel.hexes import Hex, hex_at
from worldgen.campaign.commands.base import Run
from worldgen.campaign.drafts import keeping_drafts
from worldgen.campaign.store.records import Remark
from worldgen.rules.built_in import MATERIAL
from worldgen.society.powers import deeds
from worldgen.society.powers.course import Course
from worldgen.society.powers.deeds import attitude


def act_on(run: Run, plane: str, place: Hex, deed: Callable[[Course], object]) -> None:
    """Its news, and any change of heart, go into the run's remarks."""
    if plane != MATERIAL:
        return
    present, party = run.present, run.party.name
    present.store_plane(plane)
    with keeping_drafts(present):
        district = present.affairs().at(place)
        course = district.open(present.latest_day)
        told, before = len(course.news), dict(course.factions)
        deed(course)
        district.close(course)
    lines = [(item.news_id, item.text) for item in course.news[told:]] + [
        (each.faction_id, f"The attitude of {each.name} to {party} is now: {attitude(each, party)}.")
        for each in course.living
        if each.faction_id in before and attitude(each, party) != attitude(before[each.faction_id], party)
    ]
    run.remarks += [Remark("faction", (key,), present.affairs().words(district, text)) for key, text in lines]


def _place_of(run: Run, plane: str, site_id: str) -> Hex:
    return hex_at(*run.present.world(plane).sites.filter(site_id=site_id)["col", "row"].row(0))


def leaders_beaten(run: Run, plane: str, site_id: str, names: list[str]) -> None:
    act_on(
        run,
        plane,
        _place_of(run, plane, site_id),
        lambda course: deeds.foes_beaten(course, site_id, names, run.party.name),
    )


def person_lost(run: Run, plane: str, site_id: str, person_id: str, heir: tuple[str, str] | None) -> None:
    act_on(
        run, plane, _place_of(run, plane, site_id), lambda course: deeds.person_lost(course, person_id, heir)
    )


def sites_changed(run: Run, plane: str, place: Hex, cleared: list[str], removed: list[str]) -> None:
    def deed(course: Course) -> None:
        for site_id in cleared:
            deeds.site_cleared(course, site_id, run.party.name)
        for site_id in removed:
            deeds.site_removed(course, site_id)

    act_on(run, plane, place, deed)
