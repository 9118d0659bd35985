"""Checks that span tables, so that no house rule can name what is not there."""

from collections.abc import Iterable

from travel.checks import FIRST_AID, KINDS_OF_TASK, SHELTER
from travel.errors import RuleError, choose
from travel.rulebook import TravelRules
from travel.sheets import STATS
from travel.state import Party


def _require(place: str, names: Iterable[str], table: Iterable[str], what: str) -> None:
    for name in names:
        try:
            spelling = choose(name, table, what)
        except RuleError as refusal:
            raise RuleError(f"{place}: {refusal}") from None
        if spelling != name:
            raise RuleError(f"{place}: write {name!r} as {spelling!r}.")


def check_rules(rules: TravelRules, landscapes_used: Iterable[str] = ()) -> None:
    rolls = [*rules.activities, SHELTER, FIRST_AID]
    _require("biomes", landscapes_used, rules.landscapes, "landscape")
    _require("stress.default_affliction", [rules.stress.default_affliction], rules.afflictions, "affliction")
    _require("gathering", rules.gathering, rules.activities, "activity")
    for name, background in rules.backgrounds.items():
        _require(f"backgrounds.{name}.helps", background.helps, rolls, "activity")
    for name, gear in rules.gear.items():
        _require(f"gear.{name}.helps", gear.helps, rolls, "activity")
    for name, gathering in rules.gathering.items():
        _require(f"gathering.{name}.expert", [gathering.expert], rules.backgrounds, "background")
    for name, affliction in rules.afflictions.items():
        _require(
            f"afflictions.{name}.banes", affliction.banes, ["any", *STATS, *KINDS_OF_TASK], "kind of roll"
        )
    if rules.stress.dying > rules.stress.dead:
        raise RuleError("stress.dying must not be more than stress.dead.")


def check_still_playable(rules: TravelRules, party: Party) -> None:
    """Refuse new rules that drop a row on which a party in play depends."""
    for member in party.members:
        _require(member.name, member.sheet.backgrounds, rules.backgrounds, "background")
        _require(member.name, member.sheet.gear, rules.gear, "gear")
        _require(
            member.name, filter(None, (*member.afflictions, member.mending)), rules.afflictions, "affliction"
        )
    _require(party.name, (beast.sheet.kind for beast in party.animals), rules.animals, "animal")
    _require(party.name, (vehicle.kind for vehicle in party.vehicles), rules.vehicles, "vehicle")
    _require(party.name, filter(None, [party.ship]), rules.ships, "ship")
