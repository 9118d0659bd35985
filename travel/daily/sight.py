"""What a party sees, finds and hears where it stands."""

from collections.abc import Collection
from typing import Literal

from travel import events as ev
from travel.hexes import MILES_PER_HEX, Hex, bearing, offsets_within
from travel.knowledge import SEEN, VISITED, Knowledge, Lesson
from travel.state import Day
from travel.surroundings import Land, Sight, Site
from travel.turn import Turn


def lesson_of(turn: Turn) -> Lesson:
    drift = turn.party.believed - turn.party.position
    if not turn.lessons or turn.lessons[-1].drift != drift:
        turn.lessons.append(Lesson(drift))
    return turn.lessons[-1]


def is_blinded(turn: Turn) -> bool:
    weather = turn.weather
    return weather is not None and weather.name in turn.rules.travel.blinding_weathers


def in_sight(turn: Turn) -> list[Hex]:
    """The party's own hex, and those that can be seen from it."""
    place = turn.party.position
    reach = 0 if is_blinded(turn) else turn.rules.landscapes[turn.ground.landscape].sight
    return [place + offset for offset in offsets_within(reach)]


def look(turn: Turn, level: int = VISITED) -> None:
    """Take in this hex and those in sight of it. A lost party draws them where it believes that it is."""
    party, known, sight_of = turn.party, turn.scene.knowledge, turn.land.sight
    place, lost = party.position, party.lost
    remembered: dict[Hex, Sight] = {} if lost else known.sights
    fresh = {at: sight for at in in_sight(turn) if (sight := sight_of(at)) != remembered.get(at) and sight}
    if lost:
        _check_the_map(turn)
    else:
        party.disoriented = False
    if fresh or known.hexes.get(place, 0) < level:
        lesson = lesson_of(turn)
        lesson.sights |= fresh
        lesson.hexes = dict.fromkeys(fresh, SEEN) | lesson.hexes | {place: level}
    if not lost and place in known.landmarks:
        _miss_sites(turn)


def _check_the_map(turn: Turn) -> None:
    """A party that stands on other ground than its map shows knows that it is lost, though not where."""
    party, known = turn.party, turn.scene.knowledge
    earlier = (lesson.sights.get(party.believed - lesson.drift) for lesson in turn.lessons)
    expected = known.shown_at(party.believed) or next(filter(None, earlier), None)
    found, here = turn.land.sight(party.position), {site.site_id for site in turn.land.sites(party.position)}
    missing = any(site.site_id not in here for site in known.landmarks.get(party.believed, ()))
    if not party.disoriented and (missing or (expected and found and not expected.could_be(found))):
        party.disoriented = True
        turn.emit(ev.Disoriented())
        turn.alert("astray")


def vanished(knowledge: Knowledge, land: Land, place: Hex) -> list[Site]:
    """The sites that a party's map rightly showed in a hex, and that are there no more."""
    standing = {site.site_id for site in land.sites(place)}
    misplaced = {site_id for lesson in knowledge.astray for site_id in lesson.sites}
    return [site for site in knowledge.landmarks.get(place, ()) if site.site_id not in standing | misplaced]


def _miss_sites(turn: Turn) -> None:
    for site in vanished(turn.scene.knowledge, turn.land, turn.party.position):
        if not any(site.site_id in lesson.gone for lesson in turn.lessons):
            lesson_of(turn).gone.append(site.site_id)
            turn.emit(ev.Vanished(site.name))


def glance(turn: Turn, places: Collection[Hex]) -> None:
    """Notice what has changed of those places that are in sight, without finding anything that was hidden."""
    party, known, land, lesson = turn.party, turn.scene.knowledge, turn.land, lesson_of(turn)
    turn.today = party.today or Day(turn.scene.sky.weather(turn.day, turn.ground), turn.ground)
    changed, turn.today = [at for at in in_sight(turn) if at in places], None
    remembered = known.glimpses if party.lost else known.sights
    lesson.sights = {at: sight for at in changed if at in remembered and (sight := land.sight(at))}
    if party.position in places:
        lesson.met = [site for site in land.sites(party.position) if knows(turn, site) or not site.hidden]
        lesson.sites = {site.site_id: party.position for site in lesson.met if not knows(turn, site)}
        lesson.gone = [site.site_id for site in vanished(known, land, party.position) if not party.lost]


def knows(turn: Turn, site: Site) -> bool:
    site_id = site.site_id
    return site_id in turn.scene.knowledge.sites or any(site_id in lesson.sites for lesson in turn.lessons)


def is_trailing(turn: Turn, site: Site) -> bool:
    site_id = site.site_id
    return site_id in turn.scene.knowledge.clues or any(site_id in lesson.clues for lesson in turn.lessons)


def disprove_rumours(turn: Turn) -> None:
    """The party has looked for whatever its map has pinned here."""
    here = {site.site_id for site in turn.land.sites(turn.party.position)}
    for site_id, name in turn.scene.pins(turn.party.believed):
        if site_id not in here and not any(site_id in lesson.disproved for lesson in turn.lessons):
            lesson_of(turn).disproved.append(site_id)
            turn.emit(ev.Disproved(name))


def find_sites(turn: Turn, effort: Literal["scout", "search"] | None = None) -> list[Site]:
    """Notice the sites of this hex. A hidden one needs an effort, or a rumour to follow."""
    found = []
    for site in turn.land.sites(turn.party.position):
        if knows(turn, site):
            lesson_of(turn).met.append(site)
            turn.emit(ev.Reached(site))
            continue
        by: Literal["sight", "rumour", "scout", "search", "trail"] | None = effort
        if not site.hidden:
            by = "sight"
        elif site.site_id in turn.scene.knowledge.rumoured:
            by = "rumour"
        elif is_trailing(turn, site):
            by = "trail"
        elif by == "scout" and turn.roll("", "Noticing", 1, 100)[0] > turn.rules.travel.scout_finds:
            by = None
        if by is None:
            turn.emit(ev.Missed(site))
            continue
        lesson_of(turn).sites[site.site_id] = turn.party.position
        lesson_of(turn).met.append(site)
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
        lesson_of(turn).rumours[rumour.rumour_id] = rumour.site_id
        lesson_of(turn).names[rumour.site_id] = rumour.name
        turn.emit(ev.Heard(rumour, where.name))
    return len(news)


def ask_the_way(turn: Turn) -> bool:
    """Learn the roads from this settlement to its neighbours. Gives whether any of those was new."""
    land, home, known = turn.land, turn.party.position, turn.scene.knowledge
    ways, seen, news = [[home]] * (not turn.party.lost), {home}, []
    for way in ways:
        place = way[-1]
        towns = [site for site in land.sites(place) if site.rank and not site.hidden and place != home]
        for town in towns:
            if not knows(turn, town) and town.site_id not in known.gone:
                lesson = lesson_of(turn)
                unseen = {at: sight for at in way if at not in known.hexes and (sight := land.sight(at))}
                lesson.sights |= unseen
                lesson.hexes = dict.fromkeys(unseen, SEEN) | lesson.hexes
                lesson.sites[town.site_id] = place
                lesson.told_of.append(town)
                news.append((town.name, bearing(home, place), MILES_PER_HEX * (len(way) - 1)))
        if not towns and len(way) <= turn.rules.travel.townsfolk_know:
            onward = [at for at in land.roads(place) if at not in seen]
            seen.update(onward)
            ways += [[*way, at] for at in onward]
    if news:
        turn.emit(ev.Directed(tuple(news)))
    return bool(news)


def put_right(turn: Turn) -> None:
    """The party learns where it truly is, and mends its map."""
    turn.party.believed = turn.party.position
    turn.party.progress = 0
    turn.party.disoriented = False
    turn.lessons.append(Lesson(put_right=True))
