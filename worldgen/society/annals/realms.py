"""Each realm's past, from its capital's dice alone; and the place in it of old sites and named treasures."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from travel.hexes import col_row
from worldgen.model.world import WorldData
from worldgen.places.draws import Draws
from worldgen.places.inside import Inside
from worldgen.places.library import common, read_tables
from worldgen.places.schema import Row
from worldgen.places.wording import Wording, filled
from worldgen.rules.built_in import MATERIAL
from worldgen.society.country import Spot

_YEARS_BETWEEN, _SINCE_THE_LAST = (22, 48), (60, 90)
"""The last is before any site's present story."""
_MORE_EVENTS = 2
"""Besides one of each sort."""


class _EventRow(Row, frozen=True, kw_only=True):
    sort: str
    name: str
    text: str
    relic: str


class _SiteRow(Row, frozen=True, kw_only=True):
    kinds: tuple[str, ...]
    sort: str
    text: str
    trace: str


class _Tables(Row, frozen=True, kw_only=True):
    lost_realm: str
    epithets: tuple[str, ...]
    events: tuple[_EventRow, ...]
    sites: tuple[_SiteRow, ...]
    treasures: dict[str, str]


@cache
def _tables() -> _Tables:
    return read_tables(Path(__file__).parent / "tables" / "annals.toml", _Tables)


class Annal(NamedTuple):
    year: int
    site_id: str | None
    """Where its `trace` can be found. None if that is off the map."""
    text: str
    realm: str
    kind: str
    event: str
    ruler: str
    trace: str


class Annals:
    def __init__(self, world: WorldData) -> None:
        self._world = world
        self.of_realm = cache(self._of_realm)

    @cached_property
    def _realms(self) -> dict[str, tuple[str, str, str]]:
        return {
            realm: tuple(row)
            for realm, *row in self._world.realms["realm", "capital_id", "capital", "capital_hex_id"].rows()
        }

    def _of_realm(self, realm: str | None) -> list[Annal]:
        """The oldest first. Land that no realm holds has the past of a lost one, with no relics."""
        from worldgen.lore.prose import folk_at

        world, tables = self._world, _tables()
        capital_id, capital, hex_id = self._realms.get(realm or "", ("", "", ""))
        dice = world.dice.stream("annals", capital_id)
        draws, facts = Draws(dice), [folk_at(world, hex_id)] if hex_id else []
        rows = draws.shuffled(tables.events)
        firsts = {row.sort: row for row in rows}
        founding = firsts.pop("founding")
        more = [row for row in rows if row.sort != "founding" and row not in firsts.values()][:_MORE_EVENTS]
        rows = [founding, *draws.shuffled([*firsts.values(), *more])]
        year, annals = world.start_date.year - draws.between(*_SINCE_THE_LAST), list[Annal]()
        on_the_map = capital_id if capital_id in world.tables["sites"]["site_id"] else None
        for number, (row, epithet) in enumerate(
            zip(rows[::-1], draws.shuffled(tables.epithets), strict=False)
        ):
            words = Wording(dice.stream(number), world.rules, facts)
            names = {"ruler": f"{words.phrase('{given}')} {epithet}", "event": words.phrase(row.name)}
            text, relic = (
                filled(words.sentences(row.text), names),
                f"In {capital}: {row.relic}" * bool(capital),
            )
            annals.append(
                Annal(
                    year,
                    on_the_map,
                    text,
                    realm or tables.lost_realm,
                    row.sort,
                    names["event"],
                    names["ruler"],
                    relic,
                )
            )
            year -= draws.between(*_YEARS_BETWEEN)
        return annals[::-1]

    def _round(self, spot: Spot) -> list[Annal]:
        """Of the realm that held its hex at the start."""
        world = self._world.archive.generated if self._world.archive else self._world
        realm = world.tables["hexes"]["realm"][world.window.index(*col_row(spot.place))]
        capital_id = dict(world.tables["realms"]["realm", "capital_id"].rows()).get(realm)
        return self.of_realm(next((name for name, row in self._realms.items() if row[0] == capital_id), None))

    def _tied(self, spot: Spot, subject: str, sort: str | None, text: str, trace: str, kind: str) -> Annal:
        dice = self._world.dice.stream("annals", spot.site_id, subject)
        event = Draws(dice).pick([each for each in self._round(spot) if sort in (None, each.kind)])
        words = Wording(dice, self._world.rules, spot.facts)
        names = {
            "site": spot.row["name"],
            "treasure": subject,
            "event": event.event,
            "ruler": event.ruler,
            "RULER": event.ruler.upper(),
        }
        text, trace = (
            filled(words.phrase(line), names) for line in (text or _tables().treasures[event.kind], trace)
        )
        return event._replace(site_id=spot.site_id, text=text, kind=kind, trace=trace)

    def of_site(self, spot: Spot, inside: Inside | None) -> list[Annal]:
        """Of one on the map: a capital's relics, or a wild site's older story and its named treasures."""
        if self._world.plane != MATERIAL:
            return []
        if inside is None:
            realms = [realm for realm, row in self._realms.items() if row[0] == spot.site_id]
            return [each for realm in realms for each in self.of_realm(realm)]
        annals = []
        if rows := [row for row in _tables().sites if spot.row["kind"] in row.kinds]:
            row = Draws(self._world.dice.stream("annals", spot.site_id)).pick(rows)
            annals.append(self._tied(spot, "", row.sort, row.text, row.trace, "site"))
        named = {each.name for each in common().heirlooms}
        return annals + [
            self._tied(spot, prize.name, None, "", f"It lay last in room {room.room}.", "treasure")
            for room in inside.rooms
            for prize in room.treasures
            if prize.name in named
        ]

    def whole(self, sites: Iterable[tuple[Spot, Inside]]) -> Iterator[Annal]:
        """By realm and year, with some wild sites."""
        tied = [each for site in sites for each in self.of_site(*site)]
        realms: list[str | None] = [*self._realms] if self._world.plane == MATERIAL else []
        for realm in realms + [None] * any(each.realm == _tables().lost_realm for each in tied):
            events = self.of_realm(realm)
            yield from sorted(
                events + [each for each in tied if each.realm == events[0].realm], key=lambda each: each.year
            )
