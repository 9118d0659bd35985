"""A district's roster: its locales, and the factions with which it begins."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TypeAlias

from msgspec.structs import replace

from travel.hexes import Hex, col_row, distance, hex_at
from worldgen.base.dice import Dice
from worldgen.model.world import WorldData
from worldgen.places.draws import Draws
from worldgen.places.inside import situation_named, wording_for
from worldgen.places.wording import Wording
from worldgen.society.country import Spot, generated, spots_of
from worldgen.society.districts import Tile, tile_at
from worldgen.society.powers import schema
from worldgen.society.powers.model import Faction, Locale, Mark, Roster, Sort, Week

Leaders: TypeAlias = Callable[[WorldData, Spot, str], tuple[str, str]]
"""Gives the id and the name of a settlement's person of some calling."""
CAMPERS = ("bandits", "warband", "cult", "necromancer")
_OF_THE_TOWNS = ("guild", "temple", "temple", "guild")
_CROWNS, _NATIVES, _WILD = 4, 3, 6
_PREY_WITHIN, _APART, _CLEAR_OF_THE_MIDDLE = 5, 4, 3
"""In hexes. The last leaves the ruins round the start to beginners."""
_SPARE_NAMES = 40
NOWHERE = Roster({}, {}, (), Week(0, (), ()))


def roster_of(world: WorldData, tile: Tile, leaders: Leaders, gone: Collection[str]) -> Roster:
    """`world` is as generated. It need not show the whole district."""
    window, own = tile.window(world.window), world.window
    whole = own.holds(window.first_col, window.first_row) and own.holds(window.last_col, window.last_row)
    source = world if whole else generated(world, window)
    if source is None:
        return NOWHERE

    def within(source: WorldData) -> dict[str, Spot]:
        sites = source.sites
        sites = sites.filter(
            sites["col"].is_between(window.first_col, window.last_col)
            & sites["row"].is_between(window.first_row, window.last_row)
        )
        return {spot.site_id: spot for spot in spots_of(source, sites) if tile_at(own, spot.place) == tile}

    # A map's own prose stands, which in an old save is not today's.
    spots = within(source) if whole else within(source) | within(world)
    middle = hex_at((window.first_col + window.last_col) // 2, (window.first_row + window.last_row) // 2)
    kept = [spot for site_id, spot in sorted(spots.items()) if site_id not in gone]
    return _Founding(source, tile, middle, kept, leaders).roster()


def new_faction(
    faction_id: str,
    kind: str,
    site_id: str,
    leader: str,
    words: Wording,
    draws: Draws,
    taken: Collection[str],
) -> Faction:
    row = schema.kinds()[kind]
    names = [words.phrase(name).replace("<leader>", leader) for name in draws.shuffled(row.names * 4)]
    return Faction(
        faction_id=faction_id,
        name=next((name for name in names if name not in taken), f"{leader}'s {row.agents}"),
        kind=kind,
        site_id=site_id,
        leader=leader,
        creature=row.creature,
        agents=row.agents,
        strength=row.strength,
    )


def nearest_rival(faction: Faction, others: Sequence[Faction], locales: Mapping[str, Locale]) -> str:
    """A crown's is another crown if there is one, and otherwise law and outlaw are paired."""
    kinds, seat = schema.kinds(), locales[faction.site_id].place

    def fitness(other: Faction) -> tuple[object, ...]:
        opposed = bool(kinds[faction.kind].calling) != bool(kinds[other.kind].calling)
        unlike = faction.kind == "crown" != other.kind
        return unlike, not opposed, distance(seat, locales[other.site_id].place), other.faction_id

    living = [each for each in others if each.faction_id != faction.faction_id and not each.ended]
    return min(living, key=fitness).faction_id if living else ""


def could_be_held(spot: Spot) -> bool:
    tables, story = schema.factions(), spot.row["situation"]
    return (
        spot.row["kind"] in tables.ruin_kinds
        if story is None
        else story in tables.ruins or story in tables.natives
    )


def has_prey(locale: Locale, locales: Mapping[str, Locale]) -> bool:
    """Whether a settlement is near, but not in the same hex."""
    return (
        0 < min(distance(locale.place, each.place) for each in locales.values() if each.rank) <= _PREY_WITHIN
    )


def dice_of(world: WorldData, tile: Tile) -> Dice:
    return world.dice.stream("district", tile.key)


class _Founding:
    def __init__(
        self, world: WorldData, tile: Tile, middle: Hex, spots: list[Spot], leaders: Leaders
    ) -> None:
        self._world, self._tile, self._middle, self._leaders = world, tile, middle, leaders
        self._spots = {spot.site_id: spot for spot in spots}
        self._dice = dice_of(world, tile)
        self._draws, self._factions = Draws(self._dice), list[Faction]()
        self._capitals = dict(world.realms["realm", "capital_id"].rows())
        self._names = {f"realm {capital}": realm for realm, capital in self._capitals.items()}
        self._locales = {each.locale_id: each for each in self._sites()}
        self._locales |= {each.locale_id: each for each in self._ways()}

    def _realm_at(self, place: Hex) -> str:
        return str(
            self._capitals.get(
                self._world.tables["hexes"]["realm"][self._world.window.index(*col_row(place))], ""
            )
        )

    def _sites(self) -> Iterator[Locale]:
        for site_id, spot in self._spots.items():
            if (rank := spot.row["rank"]) or could_be_held(spot):
                self._names[site_id], realm = spot.row["name"], self._realm_at(spot.place)
                sort: Sort = "lair" if spot.row["situation"] in schema.factions().natives else "ruin"
                yield Locale(site_id, "settlement" if rank else sort, spot.place, rank, realm)

    def _ways(self) -> Iterator[Locale]:
        """From each settlement along the roads to the next, without leaving the district."""
        window, links = self._tile.window(self._world.window), dict[Hex, list[Hex]]()
        roads = self._world.roads
        roads = roads.filter(
            roads["col"].is_between(window.first_col, window.last_col)
            & roads["row"].is_between(window.first_row, window.last_row)
        )
        for step in sorted(roads["col", "row", "to_col", "to_row"].rows()):
            ends = hex_at(*step[:2]), hex_at(*step[2:])
            if all(tile_at(self._world.window, end) == self._tile for end in ends):
                for one, other in ends, ends[::-1]:
                    links.setdefault(one, []).append(other)
        towns = {each.place: each.locale_id for each in self._locales.values() if each.rank}
        for start, town in towns.items():
            paths, queue = {start: tuple[Hex, ...]()}, [start]
            for place in queue:
                if place in towns and place != start:
                    if (between := paths[place][:-1]) and town < towns[place]:
                        middle, both = between[len(between) // 2], (town, towns[place])
                        yield Locale(" ".join(both), "way", middle, 0, self._realm_at(middle), both, between)
                    continue
                for beyond in links.get(place, ()):
                    if beyond not in paths:
                        paths[beyond] = (*paths[place], beyond)
                        queue.append(beyond)

    def _words(self, site_id: str, subject: str) -> Wording:
        return Wording(self._dice.stream(site_id, subject), self._world.rules, self._spots[site_id].facts)

    def _add(self, kind: str, seat: Locale, leader: str, **values: object) -> None:
        site_id, taken = seat.locale_id, [each.name for each in self._factions]
        faction_id = f"{self._tile.key}/{len(self._factions) + 1}"
        faction = new_faction(
            faction_id, kind, site_id, leader, self._words(site_id, kind), self._draws, taken
        )
        name = faction.name.replace("<realm>", f"<@realm {seat.realm}>")
        self._factions.append(replace(faction, name=name, **values))

    def _add_in_town(self, kind: str, seat: Locale) -> None:
        calling = schema.kinds()[kind].calling or ""
        person_id, name = self._leaders(self._world, self._spots[seat.locale_id], calling)
        self._names[person_id] = name
        self._add(kind, seat, f"<@{person_id}>", person_id=person_id)

    def _of_the_towns(self, settlements: list[Locale]) -> None:
        realms: dict[str, list[Locale]] = {}
        for each in sorted(settlements, key=lambda each: (each.locale_id != each.realm, -each.rank)):
            realms.setdefault(each.realm, []).append(each)
        realms.pop("", None)
        for own in sorted(realms.values(), key=lambda own: -len(own))[:_CROWNS]:
            self._add_in_town("crown", own[0])
        seats = sorted(settlements, key=lambda each: each.rank < 2)
        for kind, seat in zip(_OF_THE_TOWNS, seats, strict=False):
            self._add_in_town(kind, seat)

    def _of_the_wild(self, sites: list[Locale]) -> None:
        wild = list[Faction]()
        for lair in (each for each in sites if each.sort == "lair"):
            row = self._spots[lair.locale_id].row
            native, story = (
                schema.factions().natives[row["situation"]],
                situation_named(row["kind"], row["situation"]),
            )
            if story and len(wild) < _NATIVES and native.kind not in [each.kind for each in wild]:
                world, facts = self._world, self._spots[lair.locale_id].facts
                leader = wording_for(world.dice, world.rules, lair.locale_id, facts, story).phrase(
                    f"{{{native.leader}}}"
                )
                self._add(
                    native.kind, lair, leader, creature=native.creature, agents=native.agents, native=True
                )
                wild.append(self._factions[-1])
        for ruin in (each for each in sites if each.sort == "ruin"):
            apart = all(distance(ruin.place, self._locales[each.site_id].place) >= _APART for each in wild)
            if len(wild) < _WILD and apart and distance(ruin.place, self._middle) > _CLEAR_OF_THE_MIDDLE:
                kind = min(CAMPERS, key=[each.kind for each in wild].count)
                names = schema.kinds()[kind].leaders or "{someone}"
                self._add(kind, ruin, self._words(ruin.locale_id, "leader").phrase(names))
                wild.append(self._factions[-1])

    def roster(self) -> Roster:
        locales = self._locales
        inward = sorted(
            locales.values(), key=lambda each: (distance(each.place, self._middle), each.locale_id)
        )
        settlements = [each for each in inward if each.rank]
        if not settlements:
            return NOWHERE
        self._of_the_towns(settlements)
        self._of_the_wild(
            [each for each in inward if each.sort in ("lair", "ruin") and has_prey(each, locales)]
        )
        factions = [
            replace(each, rival=nearest_rival(each, self._factions, locales)) for each in self._factions
        ]
        camps = [Mark("held", each.site_id, each.faction_id, 1) for each in factions if not each.person_id]
        spare = [
            self._words(settlements[number % len(settlements)].locale_id, f"spare {number}").phrase(
                "{someone}"
            )
            for number in range(_SPARE_NAMES)
        ]
        spare = [name for name in dict.fromkeys(spare) if name not in self._names.values()] or spare
        return Roster(locales, self._names, tuple(spare), Week(0, tuple(factions), tuple(camps)))
