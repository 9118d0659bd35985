"""What the GM can set on a party: a hex's encounter table, and what doom will buy."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from travel import engine
from travel import events as ev
from travel.daily.encounters import usual_chance
from travel.hexes import Hex
from travel.state import Party
from travel.surroundings import Denizen
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import address_of
from worldgen.views.results import Chance, DoomOffers, EncounterTable, Offer

_DEFERRED = {"miles": "{} miles lost", "storm": "a storm tomorrow", "astray": "the party strays tomorrow"}


def encounter_table(present: CampaignState, party: Party, plane: str, place: Hex) -> EncounterTable:
    scene, season = present.scene(party.name, plane), present.sky(plane).date(party.day).season
    ground = scene.land.ground(place)
    assert ground
    settled = any(site.rank and not site.hidden for site in scene.land.sites(place))
    by_day, by_night = (0 if settled else usual_chance(scene, place, night) for night in (False, True))
    day, night = (_rows(scene.wildlife.table(place, season, night)) for night in (False, True))
    return EncounterTable(
        address_of(place), ground.biome, ground.danger, season, by_day, by_night, day, night
    )


def _rows(table: Sequence[Denizen]) -> list[Chance]:
    return [
        Chance(
            highest - each.weight + 1,
            highest,
            each.creature.name,
            each.creature.number,
            each.creature.cr,
            each.creature.ac,
            each.creature.hp,
            f"{each.lair.name} ({address_of(each.lair_at)})" if each.lair else None,
            each.lair.site_id if each.lair else None,
        )
        for each, highest in zip(table, accumulate(each.weight for each in table), strict=True)
    ]


def doom_offers(present: CampaignState, party: Party) -> DoomOffers:
    scene, offers = present.scene(party.name, party.plane), []
    for name, price, events in engine.doom_offers(scene, party):
        row = scene.rules.complications[name]
        later = [
            words.format(amount) for field, words in _DEFERRED.items() if (amount := getattr(row, field))
        ]
        offers.append(Offer(name, price, "; ".join([*_harms(events), *later])))
    return DoomOffers(party.doom, offers)


def _harms(events: list[ev.Event]) -> Iterator[str]:
    if stress := [event.amount or 0 for event in events if isinstance(event, ev.StressChanged)]:
        yield f"{' to '.join(map(str, sorted({min(stress), max(stress)})))} stress each"
    for event in events:
        match event:
            case ev.Meeting(band=band):
                lair = f", from {band.denizen.lair.name}" if band.denizen.lair else ""
                sign = "" if event.reaction else "the sign of "
                yield f"{sign}{band.denizen.creature.name} x{band.count} ({band.threat}){lair}"
            case ev.SuppliesChanged():
                yield f"{event.amount} supplies"
            case ev.WaterChanged():
                yield f"{event.amount} water"
            case ev.Condition(change="sick" | "lame"):
                yield f"{event.who} is {event.change}"
