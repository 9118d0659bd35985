"""Who goes out from a site. Its entry has the first word, so that an encounter never contradicts the key."""

import re
from functools import cached_property

from travel.surroundings import Site
from travel.wording import plural
from worldgen.base.dice import Dice
from worldgen.rules.sections.creatures import HOUSE, Creature, CreatureRules, Lair
from worldgen.rules.sections.land import Climate, Ground


class Tenancy:
    def __init__(self, dice: Dice, rules: CreatureRules, plane: str) -> None:
        self._dice, self._lairs, self._plane = dice.stream("tenant"), rules.lairs, plane
        self._cast = rules.in_play()

    @cached_property
    def _by_word(self) -> dict[str, str]:
        names = {word: name for name in self._cast for word in (name.lower(), plural(name.lower()))}
        return {word.lower(): name for name, row in self._cast.items() for word in row.called} | names

    def _named_in(self, text: str) -> list[str]:
        """A longer name hides the shorter one within it."""
        words, found = re.findall(r"[\w'-]+", text.lower()), []
        while words:
            length = next((length for length in (4, 3, 2, 1) if " ".join(words[:length]) in self._by_word), 0)
            found += [self._by_word[" ".join(words[:length])]] if length else []
            words = words[length or 1 :]
        return found

    def tenant(
        self, site: Site, occupant: str, by_the_gm: bool, biome: str, ground: Ground, climate: Climate | None
    ) -> str | None:
        """`occupant` is that line of the site's entry. The GM's own may put any creature anywhere."""
        row, plane = self._lairs.get(site.kind), self._plane

        def may_lair(creature: Creature) -> bool:
            in_a_den = row is not None and row.den and creature.sort != "people" and creature.cr > 0
            return by_the_gm or in_a_den or creature.lairs_in(plane, site.kind)

        if named := [name for name in self._named_in(occupant) if may_lair(self._cast[name])]:
            # The master stays at home, and sends the servants out.
            return min(named, key=lambda name: self._cast[name].cr)
        usual = (row or Lair()).usual
        fitting = [
            name
            for name, creature in self._cast.items()
            if name in usual
            or ((row is None or creature.source == HOUSE) and creature.lairs_in(plane, site.kind))
        ]
        at_home = [name for name in fitting if self._cast[name].roams(plane, biome, ground, climate)]
        choices = at_home or fitting
        return choices[self._dice.stream(site.site_id).roll(len(choices), 0) - 1] if choices else None
