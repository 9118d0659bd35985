"""The command that changes the rules in mid-campaign."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from worldgen.base.errors import WorldgenError
from worldgen.campaign.adapters.sky import weather_tables
from worldgen.campaign.commands.base import Action, Run, handles
from worldgen.campaign.store.records import Entry, Remark
from worldgen.rules.merging import differences


class HouseRules(Action, frozen=True, tag="house_rules"):
    changes: dict[str, Any]


def _read(run: Run, options: dict[str, Any]) -> HouseRules:
    """Only what differs from the rules in force is kept."""
    rules, changes = run.present.rules, options.get("changes")
    if not isinstance(changes, Mapping | str | PathLike):
        raise WorldgenError(f"Give the house rules as a path or a dict, not {changes!r}.")
    return HouseRules(differences(rules.tables, rules.amended(changes).tables))


@handles(HouseRules, _read)
def _house_rules(run: Run, order: HouseRules) -> list[Entry]:
    present = run.present
    present.refuse_while_waiting("the rules")
    old, parties = present.rules, present.parties
    new = old.amended(order.changes)
    key = present.blobs.put_rules(new)
    present.facts.set("campaign", "rules", key)
    if weather_tables(old) != weather_tables(new):
        # A party that lags behind must still meet the weather that the others had.
        first_day = max(party.day for party in parties)
        eras = [era for era in present.weather_eras if era[0] < first_day]
        present.facts.set("campaign", "weather eras", [*eras, (first_day, key)])
    tables = tuple(name for name in new.tables if new.tables[name] != old.tables.get(name))
    text = (
        f"House rules now apply to: {', '.join(tables)}." if tables else "Those rules were already in force."
    )
    run.remarks = [Remark("house_rules", tables, text)]
    return [run.aside(run.party.plane)]
