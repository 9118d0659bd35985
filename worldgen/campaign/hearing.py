"""What a party sees of the factions' work where it stands, and hears of it in a settlement."""

from collections.abc import Iterator

from travel.events import Recounted
from travel.state import Party
from travel.surroundings import Site
from worldgen.campaign.adapters.memory import Condition, Memory, Note
from worldgen.campaign.descriptions import RUIN
from worldgen.campaign.world_affairs import WorldAffairs
from worldgen.society.powers import schema
from worldgen.society.powers.affairs import District
from worldgen.society.powers.almanac import fair_of, next_feast
from worldgen.society.powers.model import Item

_AT_A_TIME = 3
"""The rest is heard on the next days."""


def perceived(affairs: WorldAffairs, memory: Memory, party: Party, at_dawn: bool) -> list[Recounted]:
    """It goes into the party's memory too. `at_dawn` is whether the party's day has just changed."""
    district = affairs.at(party.position)
    sites = [site for site in affairs.land.sites(party.position) if site.site_id in memory.known.sites]
    events = [*_sights(affairs, district, memory, party, sites)]
    for town in (site for site in sites if site.rank):
        events += _talk(affairs, district, memory, party, town)
        events += _festivities(affairs, party, town) if at_dawn else ()
    for event in events:
        event.place, event.believed = party.position, party.believed
    return events


def _sights(
    affairs: WorldAffairs, district: District, memory: Memory, party: Party, sites: list[Site]
) -> Iterator[Recounted]:
    locales = [site.site_id for site in sites] + district.ways_through(party.position)
    for locale_id in locales:
        marks = [each for each in district.marks(party.day) if each.locale_id == locale_id and each.is_plain]
        known = memory.conditions.get(locale_id)
        seen = known.kinds if known and known.seen else ()
        for mark in (each for each in marks if each.kind not in seen):
            gm = affairs.words(district, district.meaning(mark, party.day))
            yield Recounted(
                RUIN if schema.marks()[mark.kind].shuts else "sight", schema.marks()[mark.kind].sight, gm
            )
        _remember(memory, locale_id, tuple(each.kind for each in marks), True)


def _remember(memory: Memory, locale_id: str, kinds: tuple[str, ...], seen: bool) -> None:
    if kinds:
        memory.conditions[locale_id] = Condition(kinds, seen)
    elif locale_id in memory.conditions:
        del memory.conditions[locale_id]


def _talk(
    affairs: WorldAffairs, district: District, memory: Memory, party: Party, town: Site
) -> Iterator[Recounted]:
    def key(item: Item) -> str:
        return f"news {district.tile.key} {item.news_id}"

    fresh = [
        each
        for each in affairs.grapevine(district).heard_in(town.site_id, party.day)
        if key(each.item) not in memory.journal
    ]
    for item, garbled in fresh[:_AT_A_TIME]:
        text, cause, rumour = (affairs.words(district, line) for line in (item.text, item.cause, item.rumour))
        said = rumour if garbled else text
        memory.journal[key(item)] = Note("News", f"Day {party.day}", said, town.name, party.day)
        yield Recounted(
            "news", f"{'A rumour' if garbled else 'News'}: '{said}'", f"The truth: {text} " * garbled + cause
        )
        if not garbled and item.locale_id != town.site_id:
            _believe(memory, item)


def _believe(memory: Memory, item: Item) -> None:
    scheme, known = schema.schemes().get(item.kind), memory.conditions.get(item.locale_id)
    over = {*(each.kind for each in item.lifted), item.kind.removeprefix("no longer ")}
    kinds = [kind for kind in (known.kinds if known else ()) if kind not in over]
    kinds += [scheme.leaves] if scheme and scheme.leaves and scheme.leaves not in kinds else []
    if tuple(kinds) != (known.kinds if known else ()):
        _remember(memory, item.locale_id, tuple(kinds), False)


def _festivities(affairs: WorldAffairs, party: Party, town: Site) -> Iterator[Recounted]:
    world = affairs.land.world
    date = world.start_date.plus(party.day - 1)
    days, feast = next_feast(date)
    if not days:
        yield Recounted("feast", f"The next day is {feast.name}. {feast.sight}")
    if (fair := fair_of(world.dice, town.site_id, town.rank)) and fair.day_of_year == date.day_of_year:
        lasts = schema.calendar().fair_days
        yield Recounted(
            "fair",
            f"Booths are going up for the {fair.name} of {town.name}.",
            f"Prices are down a tenth for {lasts} days.",
        )
