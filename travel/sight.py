"""What a party sees, finds and hears where it stands."""

from functools import cache
from itertools import product
from typing import Literal

from travel import events as ev
from travel.hexes import STEPS, distance
from travel.knowledge import SEEN, VISITED, Lesson
from travel.surroundings import Site
from travel.turn import Turn

_ANYWHERE = 1 << 27 | 1 << 13


@cache
def _offsets_within(radius: int) -> tuple[int, ...]:
    span = range(-radius, radius + 1)
    offsets = (across * STEPS[2] + down * STEPS[3] for across, down in product(span, span))
    return tuple(offset for offset in offsets if 0 < distance(_ANYWHERE, _ANYWHERE + offset) <= radius)


def _lesson(turn: Turn) -> Lesson:
    drift = turn.party.believed - turn.party.position
    if not turn.lessons or turn.lessons[-1].drift != drift:
        turn.lessons.append(Lesson(drift))
    return turn.lessons[-1]


def look(turn: Turn, level: int = VISITED) -> None:
    """Mark this hex and those in sight of it. A lost party draws them all anew, where it believes it is."""
    party, land = turn.party, turn.land
    place = party.position
    blind = turn.today is not None and turn.today.weather.name in turn.rules.travel.blinding_weathers
    offsets = _offsets_within(0 if blind else turn.rules.landscapes[turn.ground.landscape].sight)
    known = turn.scene.knowledge.hexes if place == party.believed else {}
    fresh = [place + offset for offset in offsets if place + offset not in known]
    if fresh or known.get(place, 0) < level:
        hexes = _lesson(turn).hexes
        hexes[place] = level
        for seen in fresh:
            if seen not in hexes and land.ground(seen) is not None:
                hexes[seen] = SEEN


def knows(turn: Turn, site: Site) -> bool:
    site_id = site.site_id
    return site_id in turn.scene.knowledge.sites or any(site_id in lesson.sites for lesson in turn.lessons)


def find_sites(turn: Turn, effort: Literal["scout", "search"] | None = None) -> list[Site]:
    """Notice the sites of this hex. A hidden one needs an effort, or a rumour to follow."""
    found = []
    for site in turn.land.sites(turn.party.position):
        if knows(turn, site):
            turn.emit(ev.Reached(site))
            continue
        by: Literal["sight", "rumour", "scout", "search"] | None = effort
        if not site.hidden:
            by = "sight"
        elif site.site_id in turn.scene.knowledge.rumoured:
            by = "rumour"
        elif by == "scout" and turn.roll("", "Noticing", 1, 100)[0] > turn.rules.travel.scout_finds:
            by = None
        if by is None:
            turn.emit(ev.Missed(site))
            continue
        _lesson(turn).sites[site.site_id] = turn.party.position
        turn.emit(ev.Discovered(site, by))
        found.append(site)
    return found


def settlement(turn: Turn) -> Site | None:
    """The greatest one in this hex, unless it is hidden from the party."""
    greatest = None
    for site in turn.land.sites(turn.party.position):
        if site.rank > (greatest.rank if greatest else 0) and (not site.hidden or knows(turn, site)):
            greatest = site
    return greatest


def hear(turn: Turn, where: Site, most: int | None = None) -> int:
    """Hear rumours that are new to the party. Gives how many."""
    known = turn.scene.knowledge.rumours
    news = [rumour for rumour in turn.land.rumours(turn.party.position) if rumour.rumour_id not in known][
        :most
    ]
    for rumour in news:
        _lesson(turn).rumours[rumour.rumour_id] = rumour.site_id
        turn.emit(ev.Heard(rumour, where.name))
    return len(news)


def put_right(turn: Turn) -> None:
    """The party learns where it truly is, and mends its map."""
    turn.party.believed = turn.party.position
    turn.party.progress = 0
    turn.lessons.append(Lesson(put_right=True))
