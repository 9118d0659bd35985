"""Who is in the campaign: its parties, their members and what they ride and carry."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from importlib.resources import as_file, files
from typing import Any

from travel import commands as c
from travel.journey.rules import JourneyRules
from travel.sheets import PartySheet
from travel.state import Party
from worldgen.campaign.actions import AddParty, Merge, Split
from worldgen.campaign.land import address_of
from worldgen.campaign.methods.base import Place, Source, place_of, record_of, several
from worldgen.campaign.methods.playing import Playing, checked
from worldgen.campaign.present import Present
from worldgen.campaign.results import Outcome, PartyState
from worldgen.campaign.standing import party_state
from worldgen.errors import user_errors
from worldgen.rules import Rules


@user_errors()
def party_sheet(source: Source | PartySheet | None, rules: Rules) -> PartySheet:
    """A user's party, checked against the rules; or else the sample party."""
    from travel.mustering import check_party
    from worldgen.reading import blaming

    if source is None:
        with as_file(files("travel") / "sample_party.toml") as sample:
            source = record_of(sample, PartySheet, "party file")
    sheet = record_of(source, PartySheet, "party file")
    with nullcontext() if isinstance(source, Mapping | PartySheet) else blaming(source):
        return check_party(sheet, rules.section(JourneyRules))


class Parties(Playing):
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

        def arrival(present: Present, host: Party) -> AddParty:
            place = host.position if at is None else place_of(present, host.plane, at)
            return AddParty(party_sheet(party, present.rules.on(host.plane)), address_of(place))

        return self._act(beside, arrival)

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
        from worldgen.reading import decode

        order = decode({"name": name, "going": several(going), "supplies": supplies}, Split)
        return self._act(party, lambda *_: order)

    def merge(self, other: str, party: str | None = None) -> Outcome:
        """Take in a party that is in the same hex on the same day, with all that it has and knows."""
        return self._act(party, lambda present, _: Merge(present.party(str(other)).name))

    def join(self, newcomers: Source, party: str | None = None) -> Outcome:
        """Add the `characters`, `animals` and `vehicles` of a file or a dict, written as in a party file."""
        return self.play(record_of(newcomers, c.Join, "file of newcomers"), party)

    def leave(self, name: str, party: str | None = None) -> Outcome:
        """Part with a character, an animal or a vehicle."""
        return self.play(checked(c.Leave, name=name), party)

    def buy(self, supplies: int = 0, water: int = 0, party: str | None = None) -> Outcome:
        """Buy supplies or water in a settlement. Below zero, leave them behind anywhere."""
        return self.play(checked(c.Buy, supplies=supplies, water=water), party)

    def mount(self, character: str, animal: str | None = None, party: str | None = None) -> Outcome:
        """Put a character on an animal, or with none on foot."""
        return self.play(checked(c.Mount, character=character, animal=animal), party)

    def board(self, ship: str | None = None, party: str | None = None) -> Outcome:
        """Take ship, on a coast."""
        return self.play(checked(c.Board, ship=ship), party)

    def disembark(self, party: str | None = None) -> Outcome:
        """Leave the ship, on a coast."""
        return self.play(c.Disembark(), party)

    def invent(self, name: str, activity: Mapping[str, Any], party: str | None = None) -> Outcome:
        """Give a party an activity of the GM's own, written like a row of the `activities` table."""
        return self.play(checked(c.Invent, name=name, activity=activity), party)
