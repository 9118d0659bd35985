"""Commands that pass time, or change a party's lot."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from travel import commands as c
from worldgen.api.core import Base, takes_options_of
from worldgen.base.arguments import Place, several
from worldgen.views.results import Outcome

RealDice = str | Sequence[str]
"""The rolls for which to ask real dice from now on: "players", "all", a name, a roll's purpose, or "none"."""


class Play(Base):
    @takes_options_of(c.Travel)
    def travel(self, to: Place | None = None, *, party: str | None = None, **options: Any) -> Outcome:
        """Travel until the party arrives, its days are up, or something needs the GM.

        With no goal and no direction, it carries on with the last orders.

        A site that the party has only heard of is where the rumour puts it. `do` is by character, such as
        `{"Wren": "foraging"}`, and a chooser fills in the rest.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.travel(direction="ne", days=2, auto=True).status.day
        3
        """
        return self._do("travel", party, to=to, **options)

    @takes_options_of(c.Rest)
    def rest(self, days: int = 1, *, party: str | None = None, **options: Any) -> Outcome:
        """Stay in camp or at an inn, and recover."""
        return self._do("rest", party, days=days, **options)

    @takes_options_of(c.Search)
    def search(self, *, party: str | None = None, **options: Any) -> Outcome:
        """Spend a day finding whatever is hidden in this hex."""
        return self._do("search", party, **options)

    def rumours(self, party: str | None = None) -> Outcome:
        """Hear the rumours of the settlement here."""
        return self._do("listen", party)

    def delve(self, minutes: int, danger: str | None = None, party: str | None = None) -> Outcome:
        """Spend time inside a site, where doom comes by the hour."""
        return self._do("delve", party, minutes=minutes, danger=danger)

    def encounter(
        self,
        creature: str | None = None,
        *,
        night: bool = False,
        auto: bool = False,
        party: str | None = None,
    ) -> Outcome:
        """Have an encounter now: with a creature of this hex's table, or the one named.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> _ = game.encounter("goblin")
        >>> game.encounters["creature"].to_list()
        ['Goblin']
        """
        return self._do("meet", party, creature=creature, night=night, auto=auto)

    def end_encounter(
        self, went: str, *, stress: int = 0, note: str | None = None, party: str | None = None
    ) -> Outcome:
        """Record that the party "talked", "avoided", "fought" or "fled", and the stress that it cost each."""
        return self._do("end_meeting", party, went=went, stress=stress, note=note)

    def spend_doom(
        self,
        amount: int | None = None,
        *,
        complication: str | None = None,
        note: str | None = None,
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Buy a complication, which is rolled unless it is named. With only a `note`, the GM supplies it."""
        return self._do(
            "spend_doom", party, amount=amount, complication=complication, note=note, auto=auto, dice=dice
        )

    def answer(
        self,
        *values: int | str | Sequence[int],
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Settle the `pending` question with the faces of real dice, a number or a choice.

        Several rolls are answered in the order asked. With no value, the program rolls or chooses.
        With `auto`, it settles the questions that follow too.
        `dice` changes which rolls to stop for.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> _ = game.overrule(weather="Overcast")
        >>> game.travel(direction="N", do={"Tobren": "trailblazing"}, dice="Trailblazing").pending.count
        2
        >>> game.answer(1, 3, auto=True).status.day
        2
        """
        words = [word for value in values for word in several(value)] if values else None
        return self._do("answer", party, value=words, auto=auto, dice=dice)

    def portal(
        self,
        plane: str | None = None,
        *,
        to: Place | None = None,
        well: bool = False,
        party: str | None = None,
    ) -> Outcome:
        """Cross to another plane, in the same hex or on the nearest dry land, unless `to` says where.

        Magic reaches any plane. With `well`, or with no plane named, the party must have found a Well of
        Power here, and goes only where that leads.

        >>> wg.Campaign(wg.generate(seed=42, size=(12, 10))).portal("shadow realm").status.plane
        'Shadow Realm'
        """
        return self._do("portal", party, plane=plane, to=to, well=well)

    def overrule(
        self,
        *,
        weather: str | None = None,
        days: int | None = None,
        at: Place | None = None,
        believed: Place | None = None,
        stress: Mapping[str, int] | None = None,
        exhaustion: Mapping[str, int] | None = None,
        afflictions: Mapping[str, Sequence[str]] | None = None,
        doom: int | None = None,
        supplies: int | None = None,
        water: int | None = None,
        inspiration: Mapping[str, bool] | None = None,
        hope: int | None = None,
        purse: float | None = None,
        party: str | None = None,
    ) -> Outcome:
        """Set things outright. The `weather` lasts for `days`, from today. It is logged, and it replays.

        >>> wg.Campaign(wg.generate(seed=42)).overrule(weather="blizzard", doom=3).status.weather
        'Blizzard'
        """
        return self._do(
            "overrule",
            party,
            weather=weather,
            days=days,
            position=at,
            believed=believed,
            stress=stress,
            exhaustion=exhaustion,
            afflictions=afflictions,
            doom=doom,
            supplies=supplies,
            water=water,
            inspiration=inspiration,
            hope=hope,
            purse=purse,
        )
