"""Who is in the campaign: its parties, their members and what they ride and carry."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from travel import commands as c
from travel.party.characters import LISTS
from travel.sheets import PartySheet
from worldgen.api.core import takes_options_of
from worldgen.api.play_methods import Play
from worldgen.base.arguments import Place, Source, record_of, several
from worldgen.views.results import Outcome, PartyState
from worldgen.views.status import party_state


class Parties(Play):
    @property
    def parties(self) -> list[str]:
        """The names of the parties. A method that is given no `party` means the first."""
        return self._look(lambda present: present.party_names)

    def party(self, name: str | None = None) -> PartyState:
        """A party's members, animals and load."""
        return self._look(lambda present: party_state(present, present.party(name)))

    def add_party(
        self, party: Source | PartySheet, at: Place | None = None, beside: str | None = None
    ) -> Outcome:
        """Bring in another party, on the day of the party named in `beside`, and in its hex unless `at`.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.add_party({"name": "Rivals", "characters": [{"name": "Odo"}]}).status.party
        'Rivals'
        """
        return self._do("add_party", beside, sheet=party, at=at)

    def split(
        self, name: str, going: str | Iterable[str], *, supplies: int | None = None, party: str | None = None
    ) -> Outcome:
        """Make a new party, called `name`, of some characters and animals. It has a copy of the map.

        Mounts go with their riders. Stores are shared by head, unless `supplies` says how many they take.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.split("Scouts", ["Isolde", "Pell"]).status.parties
        ['The Lantern Company', 'Scouts']
        >>> game.merge("Scouts").status.supplies
        60
        """
        return self._do("split", party, name=name, going=going, supplies=supplies)

    def merge(self, other: str, party: str | None = None) -> Outcome:
        """Take in a party that is in the same hex on the same day, with all that it has and knows."""
        return self._do("merge", party, other=other)

    def join(self, newcomers: Source, party: str | None = None) -> Outcome:
        """Add the `characters`, `animals` and `vehicles` of a file or a dict, written as in a party file."""
        return self.play(record_of(newcomers, c.Join, "file of newcomers"), party)

    @takes_options_of(c.SetCharacter)
    def set_character(self, name: str, *, party: str | None = None, **options: Any) -> Outcome:
        """Change a character's sheet. Stress, wounds and the rest of their state stay as they are.

        Gear, backgrounds, skills, tools, saves and extras are added to, and `drop` takes any of them away.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> _ = game.set_character("Isolde", level=4, gear="Longbow", drop="Bow")
        >>> game.party().sheets[2].gear
        ('Tent', 'Weather Cloak', 'Longbow')
        """
        lists = {key: several(options[key]) for key in (*LISTS, "drop") if options.get(key) is not None}
        return self._do("set_character", party, name=name, **options | lists)

    def leave(self, name: str, party: str | None = None) -> Outcome:
        """Part with a character, an animal or a vehicle."""
        return self._do("leave", party, name=name)

    def buy(self, supplies: int = 0, water: int = 0, party: str | None = None) -> Outcome:
        """Buy supplies or water in a settlement. Below zero, leave them behind anywhere."""
        return self._do("buy", party, supplies=supplies, water=water)

    def mount(self, character: str, animal: str | None = None, party: str | None = None) -> Outcome:
        """Put a character on an animal, or with none on foot."""
        return self._do("mount", party, character=character, animal=animal)

    def board(self, ship: str | None = None, party: str | None = None) -> Outcome:
        """Take ship, on a coast."""
        return self._do("board", party, ship=ship)

    def disembark(self, party: str | None = None) -> Outcome:
        """Leave the ship, on a coast."""
        return self._do("disembark", party)

    def invent(self, name: str, activity: Mapping[str, Any], party: str | None = None) -> Outcome:
        """Give a party an activity of the GM's own, written like a row of the `activities` table."""
        return self._do("invent", party, name=name, activity=activity)
