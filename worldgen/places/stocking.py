"""Fills rooms: the story's own in their places, and ordinary ones by their depth."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from travel.insides import Occupant, Room, Treasure
from travel.surroundings import Creature
from travel.wording import in_words, plural
from worldgen.places.doors import suiting
from worldgen.places.draws import Draws
from worldgen.places.library import common
from worldgen.places.schema import Dweller, Position, RoomRow, Style
from worldgen.places.wording import Wording

_PEOPLED, _TRAPPED, _WITH_LOOT = 34, 18, 26
"""Percentages of the ordinary rooms."""
_MOST_IN_A_ROOM = 8
_SEASONED_LEVEL = 5
_UNDERGROUND = ("halls", "mine", "cave")


class Setting(NamedTuple):
    """What a part of a site is stocked from."""

    style: Style
    level: int
    rooms: Sequence[RoomRow]
    dwellers: Sequence[Dweller]
    traps: bool
    lit: bool


def placed(own: Sequence[RoomRow], count: int, has_a_yard: bool, draws: Draws) -> dict[int, RoomRow]:
    """The story's rooms, by their places among rooms that are in order of depth."""
    fixed: dict[Position | None, int] = {"goal": count - 1, "entrance": 0}
    if has_a_yard:
        fixed["yard"] = 1
    places: dict[int, RoomRow] = {}
    for row in sorted(own, key=lambda row: (row.at != "goal", row.at not in fixed)):
        free = [at for at in range(count) if at not in places]
        if fixed.get(row.at) in free:
            places[fixed[row.at]] = row
            continue
        inner = [at for at in free if at not in fixed.values()] or free
        half = (len(inner) + 1) // 2
        places[draws.pick(inner[-half:] if row.at == "far" else inner[:half])] = row
    return places


class Stocker:
    def __init__(
        self, words: Wording, draws: Draws, cast: Mapping[str, Creature], keys: Mapping[str, int]
    ) -> None:
        """`keys` has the numbers of the story's rooms."""
        self._words, self._draws, self._cast, self._keys = words, draws, cast, keys
        self._used: set[object] = set()

    def text(self, text: str) -> str:
        return self._words.sentences(
            re.sub(r"<(\w+)>", lambda key: f"room {self._keys.get(key[1], '?')}", text)
        )

    def spare(self, names: Sequence[str]) -> None:
        """Keep ordinary rooms of these names out of the site."""
        self._used.update(name.lower() for name in names)

    def own_room(self, number: int, level: int, row: RoomRow, setting: Setting) -> Room:
        words = self._words
        occupants = [
            Occupant(
                creature=each.creature,
                count=each.count,
                name=words.phrase(each.name),
                looks=words.phrase(each.looks),
                doing=words.phrase(each.doing),
                wants=self.text(each.wants),
                hostile=each.hostile,
            )
            for each in row.cast
        ]
        return Room(
            room=number,
            level=level,
            name=words.sentences(row.name),
            aloud=words.sentences(row.aloud),
            text=self.text(row.text),
            features=row.features,
            dark=setting.style in _UNDERGROUND and not setting.lit,
            ordinary=False,
            occupants=tuple(occupants),
            treasures=tuple(
                Treasure(self.text(each.name), each.gp, self.text(each.text)) for each in row.treasure
            ),
        )

    def ordinary_room(
        self, number: int, level: int, at: Position | None, depth: float, setting: Setting
    ) -> Room:
        """`depth` runs from 0 at the entrance to 1 at the goal."""
        draws = self._draws
        unused = [row for row in setting.rooms if row.name.lower() not in self._used] or setting.rooms
        row = draws.pick(
            [row for row in unused if row.at == at] or [row for row in unused if not row.at] or unused
        )
        self.spare([row.name])
        room = replace(self.own_room(number, level, row, setting), ordinary=True)
        if (
            at != "entrance"
            and (at == "goal" or draws.chance(_PEOPLED))
            and (met := self.band(setting, depth))
        ):
            room = replace(room, occupants=(met,))
        elif setting.traps and at != "yard" and draws.chance(_TRAPPED + int(depth * _TRAPPED)):
            room = self._trapped(room, setting, depth)
        if at != "entrance" and (at == "goal" or draws.chance(_WITH_LOOT + int(depth * _WITH_LOOT))):
            room = replace(room, treasures=(self._loot(setting, depth, 5 if at == "goal" else 1),))
        return room

    def band(self, setting: Setting, depth: float, afresh: bool = True) -> Occupant | None:
        """None once all of the dwellers' doings have been used."""
        doings = [(each, doing) for each in setting.dwellers for doing in each.doing]
        if not (doings := [pair for pair in doings if not afresh or pair[1] not in self._used]):
            return None
        dweller, doing = self._draws.pick(doings)
        self._used.add(doing)
        count, creature = self._draws.between(1, 3), self._cast.get(dweller.creature)
        if creature and creature.cr:
            strength = setting.level * (2 if setting.level >= _SEASONED_LEVEL else 1)
            most = max(1, min(_MOST_IN_A_ROOM, int(strength * (0.25 + depth / 2) / creature.cr)))
            count = self._draws.between((most + 1) // 2, most) if dweller.hostile else min(count, most)
        one = self._words.phrase(dweller.looks)
        several = f"{in_words(count)} {self._words.phrase(dweller.plural) or plural(one)}"
        return Occupant(
            creature=dweller.creature,
            count=count,
            looks=several if count > 1 else f"{'an' if one[0] in 'aeiou' else 'a'} {one}",
            doing=self._words.phrase(doing),
            wants=self.text(dweller.wants),
            hostile=dweller.hostile,
        )

    def _trapped(self, room: Room, setting: Setting, depth: float) -> Room:
        for trap in suiting(common().traps, setting.style, self._draws):
            if trap not in self._used:
                self._used.add(trap)
                dc, dice = 11 + setting.level // 3 + round(2 * depth), 1 + setting.level // 2 + round(depth)
                text = trap.text.replace("{dc}", str(dc)).replace("{damage}", f"{dice}d6")
                return replace(room, warning=self._words.sentences(trap.warning), trap=self.text(text))
        return room

    def cache(self, style: Style) -> str:
        unused = [each for each in common().caches[style] if each not in self._used] or common().caches[style]
        self._used.add(where := self._draws.pick(unused))
        return self._words.phrase(where)

    def _loot(self, setting: Setting, depth: float, times: int) -> Treasure:
        worth = setting.level * (6 + 34 * depth) * times
        unused = [row for row in common().loot if row not in self._used]
        nearest = sorted(unused, key=lambda row: max(worth / row.gp[1], row.gp[0] / worth, 1))[:8]
        self._used.add(row := self._draws.pick(nearest))
        where = self.text(f"{self.cache(setting.style)}.")
        return Treasure(self.text(row.name), self._draws.between(*row.gp), where)

    def heirloom(self, setting: Setting) -> Treasure:
        level = setting.level
        nearest = sorted(
            common().heirlooms, key=lambda row: max(row.gp / (150 * level), 150 * level / row.gp)
        )
        row = self._draws.pick(
            [row for row in nearest[: len(nearest) // 2] if row.gp <= 500 * level] or nearest[:1]
        )
        return Treasure(self.text(row.name), row.gp, self.text(f"{self.cache(setting.style)}. {row.text}"))
