"""Where a party's memory and the world have parted, and how the GM brings them together."""

from collections.abc import Iterable, Iterator

from travel.daily.sight import vanished
from travel.hexes import Hex, hex_at
from travel.knowledge import SEEN, VISITED, Lesson
from travel.surroundings import Sight, Site
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.memory import Memory, visit_to
from worldgen.grid.addresses import address_of


def outdated(memory: Memory, land: WorldLand, places: Iterable[Hex]) -> Iterator[tuple[Hex, str]]:
    """What a party wrongly believes of some hexes. Each clause follows "still believes that"."""
    known = memory.known
    for place in places:
        at, then, now = (
            address_of(place),
            known.glimpses.get(place) or known.sights.get(place),
            land.sight(place),
        )
        if then and now and then != now:
            yield place, f"{at} {_as_it_was(then, now)}"
        for site in vanished(known, land, place):
            yield place, f"{site.name} stands in {at}"
        for site in land.sites(place):
            rumour_id = known.rumoured.get(site.site_id)
            remembered = known.site(site.site_id) or (memory.tales[rumour_id] if rumour_id else site)
            if remembered.name != site.name:
                yield place, f"{site.name} is called {remembered.name}"
            if site.site_id in land.world.rewritten and memory.visits.get(site.site_id) not in (
                None,
                visit_to(site, land),
            ):
                yield place, f"{site.name} is as it was described"


def _as_it_was(then: Sight, now: Sight) -> str:
    if then.biome != now.biome:
        return f"is {then.biome}"
    if then.roads != now.roads:
        return "has the roads that it had" if then.roads else "has no road"
    if (then.downstream, then.upstream) != (now.downstream, now.upstream):
        return "has its river"
    return f"is {then.variant_name or then.landscape}"


def all_outdated(memory: Memory, land: WorldLand) -> list[str]:
    """Of the whole map."""
    known = memory.known
    told_of = land.world.sites.filter(land.world.sites["site_id"].is_in(list(known.rumoured)))
    places = {*known.sights, *known.landmarks, *(hex_at(*place) for place in told_of["col", "row"].rows())}
    return [belief for _, belief in outdated(memory, land, sorted(places))]


def reveal(
    memory: Memory, land: WorldLand, place: Hex, day: int, site: Site | None = None, tales: bool = True
) -> None:
    """Tell a party how a hex looks now, what has become of the sites that it knows there, and of `site`."""
    known, sight = memory.known, land.sight(place)
    assert sight
    met = [each for each in land.sites(place) if each == site or each.site_id in known.sites]
    lesson = Lesson(hexes={place: SEEN}, sights={place: sight}, met=met)
    lesson.sites = {site.site_id: place} if site else {}
    lesson.gone = [each.site_id for each in vanished(known, land, place)]
    known.learn(lesson, day)
    for each in met if known.hexes[place] >= VISITED else ():
        memory.visit(each, land)
    if tales:
        retell(memory, land, place)


def retell(memory: Memory, land: WorldLand, place: Hex) -> None:
    """Bring up to date the tales that a party has heard of a hex's sites."""
    for site in land.sites(place):
        if rumour_id := memory.known.rumoured.get(site.site_id):
            memory.hear(rumour_id, land)
