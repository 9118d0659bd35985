"""The whole inside of one site, from the seed, the site and nothing else."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from exports.plans.model import Plan
from travel.insides import Door, Interior, Occupant, Room
from travel.surroundings import Creature
from worldgen.base.dice import Dice
from worldgen.lore.phrases import Facts
from worldgen.places.doors import doors_of
from worldgen.places.draws import Draws
from worldgen.places.layout.shapes import Layout
from worldgen.places.layout.whole import deepen, lay_out
from worldgen.places.library import common, kind_named
from worldgen.places.plans import plan_of
from worldgen.places.schema import Depths, Dweller, Kind, Position, Situation
from worldgen.places.stocking import Setting, Stocker, placed
from worldgen.places.wording import Wording
from worldgen.rules.book import Rules

_WANDERING_DIE = 6
_HEIRLOOM_FROM = 10
_SEASONED_CR = 4


class Brief(NamedTuple):
    """What the map and the key say of a site."""

    site_id: str
    name: str
    kind: str
    """That whose tables it uses."""
    facts: Facts
    surroundings: str
    situation: str | None
    great: bool
    tenant: str | None
    """For a site with no situation, the creature that its entry or its kind puts there."""


class Inside(Interior, frozen=True, kw_only=True):
    name: str
    layout: Layout
    surroundings: str
    lived_in: bool = False

    @property
    def plan(self) -> Plan:
        """The GM's."""
        return plan_of(self, self.layout, self.name, f"For level {self.level}", self.surroundings)


def situation_named(kind: str, name: str | None) -> Situation | None:
    tables = kind_named(kind) if name else None
    return next((each for each in tables.situations if each.id == name), None) if tables else None


def wording_for(dice: Dice, rules: Rules, site_id: str, facts: Facts, story: Situation | None) -> Wording:
    return Wording(dice.stream("inside", site_id), rules, facts, story.vars if story else {})


class Builder:
    def __init__(self, dice: Dice, rules: Rules, cast: Mapping[str, Creature], brief: Brief) -> None:
        self._dice, self._cast, self._brief = dice.stream("inside", brief.site_id), cast, brief
        self._kind = kind_named(brief.kind) or Kind(
            kind=brief.kind, style="open", size=(3, 5), rooms=common().deep_rooms["open"]
        )
        self._story = situation_named(brief.kind, brief.situation)
        self._words = wording_for(dice, rules, brief.site_id, brief.facts, self._story)
        self._setting = self._own_setting()
        self._depths = self._deep_story() if brief.great and self._story else None

    def _own_setting(self) -> Setting:
        kind, story = self._kind, self._story
        tenant = self._cast.get(self._brief.tenant or "")
        style = (story and story.style) or kind.style
        state = story.state if story else "kept" if tenant and tenant.sort == "people" else "ruined"
        rooms = [row for row in kind.rooms if row.state in (None, state) and row.style in (None, style)]
        if story:
            # Nobody sets traps in their own kitchen.
            traps = story.traps and not (state == "kept" and style in ("stronghold", "building"))
            return Setting(style, story.level, rooms, story.dwellers, traps, state == "kept")
        level = 1 if tenant is None else max(1, round(min(2 * tenant.cr, max(_SEASONED_CR + 1, tenant.cr))))
        return Setting(
            style,
            min(20, level),
            rooms,
            [_as_dweller(tenant)] if tenant else [],
            state == "ruined",
            state == "kept",
        )

    def _deep_story(self) -> Depths:
        harder = [each for each in common().depths if each.level >= self._setting.level]
        return Draws(self._dice.stream("depths")).pick(
            harder or [max(common().depths, key=lambda each: each.level)]
        )

    def _deep_setting(self, depths: Depths, below: int, levels: int) -> Setting:
        """The upper levels lead from the site's own danger to that of the depths."""
        level = depths.level - (depths.level - self._setting.level) * (levels - 1 - below) // (levels + 1)
        return Setting(depths.style, level, common().deep_rooms[depths.style], depths.dwellers, True, False)

    def build(self) -> Inside:
        story, setting, depths, brief = self._story, self._setting, self._depths, self._brief
        draws, own = Draws(self._dice.stream("layout")), story.rooms if story else ()
        layout = lay_out(setting.style, max(draws.between(*self._kind.size), len(own)), draws)
        parts = [range(len(layout.chambers))]
        places = placed(own, len(parts[0]), setting.style == "stronghold", draws)
        settings = [setting]
        if depths:
            parts += deepen(layout, depths.style, depths.name, draws)
            settings += [self._deep_setting(depths, below, len(parts) - 1) for below in range(len(parts) - 1)]
            places[parts[-1][-1]] = depths.goal
        words = self._words.about("rooms")
        doors = doors_of(
            layout, parts, {at + 1 for at in places if setting.lit and at in parts[0]}, words, draws
        )
        stocker = Stocker(words, draws, self._cast, {row.key: at + 1 for at, row in places.items()})
        stocker.spare([row.name for row in places.values()])
        rooms = []
        for part, each in zip(parts, settings, strict=True):
            for at in part:
                level = layout.chambers[at].floor + 1
                rooms.append(
                    stocker.own_room(at + 1, level, places[at], each)
                    if at in places
                    else stocker.ordinary_room(at + 1, level, _position(layout, at), _depth(at, part), each)
                )
        if len(rooms) >= _HEIRLOOM_FROM or not story:
            at = draws.pick(range(len(rooms))[-max(1, len(rooms) // 3) :])
            rooms[at] = replace(rooms[at], treasures=(*rooms[at].treasures, stocker.heirloom(settings[-1])))
        doors = [_with_key_put(door, layout, stocker) for door in doors]
        wanderers = _wanderers(stocker, story.omens if story else (), setting)
        deep_wanderers = _wanderers(stocker, depths.omens, settings[1]) if depths else ()
        met = [each for room in rooms for each in room.occupants]
        met += [each for each in (*wanderers, *deep_wanderers) if isinstance(each, Occupant)]
        history = stocker.text(story.history) if story else ""
        if depths:
            below = f"From room {parts[1].start + 1} on lies {depths.name}, for level {depths.level}."
            history += "\n" + stocker.text(f"{below} {depths.history}")
            rooms[parts[1].start :] = [replace(room, deep=True) for room in rooms[parts[1].start :]]
        return Inside(
            site_id=brief.site_id,
            name=brief.name,
            level=setting.level,
            history=history,
            if_left=stocker.text(story.if_left) if story else "",
            rooms=tuple(rooms),
            doors=tuple(doors),
            wanderers=wanderers,
            deep_wanderers=deep_wanderers,
            creatures=self.creatures(met),
            layout=layout,
            surroundings=brief.surroundings,
            lived_in=setting.lit,
        )

    def creatures(self, occupants: Iterable[Occupant]) -> dict[str, Creature]:
        """Those that the rules in force have."""
        return {
            name: self._cast[name]
            for name in sorted({each.creature for each in occupants} & self._cast.keys())
        }

    def rerolled(self, inside: Inside, number: int, times: int) -> Room:
        """Another ordinary room in the place of one. Its doors, and any key that lies there, stay."""
        layout, at = inside.layout, number - 1
        below = [floor for floor in layout.floors if floor.height < 0]
        height = layout.floors[layout.chambers[at].floor].height
        setting = (
            self._deep_setting(self._depths, -height - 1, len(below))
            if self._depths and height < 0
            else self._setting
        )
        draws = Draws(self._dice.stream("reroll", number, times))
        stocker = Stocker(self._words.about(f"reroll {number} {times}"), draws, self._cast, {})
        stocker.spare([room.name for room in inside.rooms])
        depth = _depth(at, range(len(inside.rooms)))
        room = stocker.ordinary_room(number, inside.rooms[at].level, _position(layout, at), depth, setting)
        return replace(room, deep=inside.rooms[at].deep)


def _wanderers(stocker: Stocker, omens: Sequence[str], setting: Setting) -> tuple[Occupant | str, ...]:
    """As many rows as some die has faces."""
    rows: dict[object, Occupant | str] = {omen: stocker.text(omen) for omen in omens[: _WANDERING_DIE // 2]}
    for _ in range(2 * _WANDERING_DIE):
        if len(rows) < _WANDERING_DIE and (band := stocker.band(setting, 0.3, afresh=False)):
            rows.setdefault((band.creature, band.doing), band)
    table = tuple(rows.values())
    return table[:-1] if len(table) == _WANDERING_DIE - 1 else table


def _as_dweller(creature: Creature) -> Dweller:
    doing = tuple(line[:1].lower() + line[1:] for line in creature.doing) or ("on watch",)
    hostile = creature.temper not in ("peaceable", "proud", "timid", "stolid")
    looks = creature.seems or creature.name.lower()
    return Dweller(
        creature=creature.name,
        looks=looks,
        plural=creature.plural,
        doing=doing,
        wants=creature.wants,
        hostile=hostile,
    )


def _position(layout: Layout, at: int) -> Position | None:
    return (
        "goal"
        if at == layout.goal
        else "entrance"
        if not at
        else "yard"
        if layout.chambers[at].unroofed
        else None
    )


def _depth(at: int, part: range) -> float:
    return (at - part.start) / max(1, len(part) - 1)


def _with_key_put(door: Door, layout: Layout, stocker: Stocker) -> Door:
    if door.key_room is None:
        return door
    return replace(door, text=stocker.cache(layout.floors[layout.chambers[door.key_room - 1].floor].style))
