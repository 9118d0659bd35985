"""Commands that pass time, or change a party's lot."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from travel import commands as c
from travel.hexes import Hex, distance, hex_at
from travel.state import Party
from travel.surroundings import OPEN_WATER
from worldgen import limits
from worldgen.campaign.actions import SetWeather
from worldgen.campaign.hearsay import Hearsay
from worldgen.campaign.methods.base import Base, Place, place_of, several
from worldgen.campaign.present import Present
from worldgen.campaign.results import Outcome
from worldgen.campaign.standing import status_of
from worldgen.errors import WorldgenError, plain_refusals

_Command = TypeVar("_Command", bound=c.Command)
RealDice = str | Sequence[str]
"""The rolls for which to ask real dice: "players", "all", a character's name or a roll's purpose."""


@plain_refusals()
def checked(kind: type[_Command], **fields: Any) -> _Command:
    """A command from a user's arguments, each checked like a value in a file. None is left out."""
    from worldgen.reading import decode

    given = {name: value for name, value in fields.items() if value is not None}
    if "dice" in given:
        given["dice"] = several(given["dice"])
    for name, least, most in (("days", 1, limits.DAYS), ("march", 0, 2)):
        if name in given:
            given[name] = limits.whole_number(given[name], name.capitalize(), least, most)
    return decode(given, kind)


def waypoints(via: Place | Iterable[Place]) -> list[Place]:
    places = [] if via is None else several(via)
    limits.whole_number(len(places), "The number of waypoints", 0, limits.WAYPOINTS)
    return places


class Playing(Base):
    def play(self, command: c.Command, party: str | None = None) -> Outcome:
        """Carry out any command of `travel.commands`. The other methods are short ways to this one."""
        if not isinstance(command, c.Command):
            raise WorldgenError(f"{command!r} is not one of the commands in travel.commands.")
        return self._act(party, lambda *_: command)

    def travel(
        self,
        to: Place | None = None,
        *,
        via: Place | Iterable[Place] = (),
        direction: str | None = None,
        days: int | None = None,
        do: Mapping[str, str] | None = None,
        march: int | None = None,
        route: str | None = None,
        brave: bool | None = None,
        resupply: bool | None = None,
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Travel until the party arrives, its days are up, or something needs the GM.

        With no goal and no direction, it carries on with the last orders.

        Args:
            to: An address, an H3 id or a place's name. `via` lists places to pass on the way.
                A site that the party has only heard of is where the rumour puts it.
            direction: N, NE, SE, S, SW or NW, in place of a goal.
            do: Activities by character, such as `{"Wren": "foraging"}`. A chooser fills in the rest.
            march: 1 or 2 for a forced march; 0 to end one.
            route: "quickest", "safest", "road" or "sea".
            brave: Walk on through storms. `resupply` fills the packs at each settlement.
            auto: Settle whatever would need the GM.
            dice: Stop for real dice: "players", "all", a character's name or a roll's purpose.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.travel(direction="ne", days=2, auto=True).status.day
        3
        """
        command = checked(
            c.Travel,
            direction=direction,
            days=days,
            do=do,
            march=march,
            route=route,
            brave=brave,
            resupply=resupply,
            auto=auto,
            dice=dice,
        )
        return self._set_out(command, to, via, party)

    def _set_out(
        self, command: c.Command, to: Place | None, via: Place | Iterable[Place], party: str | None
    ) -> Outcome:
        hearsay = Hearsay()

        def placed(present: Present, state: Party) -> c.Command:
            find = partial(hearsay.locate, present, state)
            return replace(command, to=None if to is None else find(to), via=tuple(map(find, waypoints(via))))

        outcome = self._act(party, placed)
        return replace(outcome, notices=hearsay.notices + outcome.notices)

    def rest(
        self,
        days: int = 1,
        *,
        do: Mapping[str, str] | None = None,
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Stay in camp or at an inn, and recover."""
        return self.play(checked(c.Rest, days=days, do=do, auto=auto, dice=dice), party)

    def search(
        self,
        *,
        do: Mapping[str, str] | None = None,
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Spend a day finding whatever is hidden in this hex."""
        return self.play(checked(c.Search, do=do, auto=auto, dice=dice), party)

    def rumours(self, party: str | None = None) -> Outcome:
        """Hear the rumours of the settlement here."""
        return self.play(c.Listen(), party)

    def delve(self, minutes: int, danger: str | None = None, party: str | None = None) -> Outcome:
        """Spend time inside a site, where doom comes by the hour."""
        return self.play(checked(c.Delve, minutes=minutes, danger=danger), party)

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
        note = limits.text(note, "The note", limits.NOTE_LENGTH) if note else None
        command = checked(
            c.SpendDoom, amount=amount, complication=complication, note=note, auto=auto, dice=dice
        )
        return self.play(command, party)

    def answer(
        self,
        *values: int | str | Sequence[int],
        auto: bool = False,
        dice: RealDice = (),
        party: str | None = None,
    ) -> Outcome:
        """Settle the `pending` question with the faces of real dice, a number or a choice.

        With no value, the program rolls or chooses. With `auto`, it settles the questions that follow too.
        `dice` changes which rolls to stop for.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> _ = game.overrule(weather="Overcast")
        >>> game.travel(direction="N", do={"Tobren": "trailblazing"}, dice="Trailblazing").pending.count
        2
        >>> game.answer(1, 3, auto=True).status.day
        2
        """
        if party is None:
            waiting = [each.name for each in self._look(lambda present: present.parties) if each.pending]
            if len(waiting) > 1:
                raise WorldgenError(f"{' and '.join(waiting)} are each waiting. Say which party this is for.")
            party = waiting[0] if waiting else None
        words = " ".join(str(word) for value in values for word in several(value))
        reply = limits.text(words, "The answer") if values else None
        return self.play(replace(checked(c.Answer, auto=auto, dice=dice), value=reply), party)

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

        def crossing(present: Present, state: Party) -> c.Portal:
            name = None if plane is None else present.plane_named(plane)
            if well or name is None:
                name = _through_the_well(status_of(present, state).well_leads_to, name)
            if name == state.plane and to is None:
                raise WorldgenError(
                    f"{state.name} is already on that plane. Name another, or a hex to go to."
                )
            return c.Portal(
                name, _landing(present, name, state) if to is None else place_of(present, name, to)
            )

        return self._act(party, crossing)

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
        party: str | None = None,
    ) -> Outcome:
        """Set things outright. The `weather` lasts for `days`, from today. It is logged, and it replays.

        >>> wg.Campaign(wg.generate(seed=42)).overrule(weather="blizzard", doom=3).status.weather
        'Blizzard'
        """
        amounts = {"doom": doom, "supplies": supplies, "water": water, "hope": hope}
        command = checked(
            c.Overrule,
            stress=stress,
            exhaustion=exhaustion,
            afflictions=afflictions,
            inspiration=inspiration,
            **amounts,
        )
        if weather is None and days is not None:
            raise WorldgenError("Days are for the weather. Name the weather too.")

        def placed(present: Present, state: Party) -> c.Overrule | SetWeather:
            true, false = (
                None if each is None else place_of(present, state.plane, each) for each in (at, believed)
            )
            others = replace(command, position=true, believed=false)
            if weather is None:
                return others
            length = limits.whole_number(1 if days is None else days, "Days", 1, limits.DAYS)
            return SetWeather(
                limits.text(weather, "The weather"), length, None if others == c.Overrule() else others
            )

        return self._act(party, placed)


def _through_the_well(planes: tuple[str, ...], wanted: str | None) -> str:
    if not planes:
        raise WorldgenError(
            "The party has found no Well of Power here. To cross by magic, name the plane alone."
        )
    if wanted is None and len(planes) == 1:
        return planes[0]
    if wanted is None or wanted not in planes:
        raise WorldgenError(f"This Well of Power leads to: {', '.join(planes)}. Name one of those.")
    return wanted


def _landing(present: Present, plane: str, party: Party) -> Hex | None:
    """None where the party can simply step across."""
    land = present.land(plane)
    ground = land.ground(party.position)
    if ground is None or party.ship or ground.landscape != OPEN_WATER:
        return None
    hexes = land.world.hexes
    dry = [hex_at(*row) for row in hexes.filter(hexes["landscape"] != OPEN_WATER)["col", "row"].rows()]
    return min(dry, key=lambda place: distance(place, party.position), default=None)
