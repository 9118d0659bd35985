"""Hands the GM's word on the factions to `campaign.commands.politics`, which is slow to import."""

from collections.abc import Iterable

from worldgen.campaign.commands.base import Run, handles
from worldgen.campaign.commands.faction_records import AmendFaction, SetPace, StrikeNews
from worldgen.campaign.store.records import Entry


@handles(AmendFaction)
def _amend(run: Run, order: AmendFaction) -> Iterable[Entry]:
    from worldgen.campaign.commands.politics.overruling import amend

    return [amend(run, order)]


@handles(SetPace)
def _pace(run: Run, order: SetPace) -> Iterable[Entry]:
    from worldgen.campaign.commands.politics.overruling import set_pace

    return [set_pace(run, order.pace)]


@handles(StrikeNews)
def _strike(run: Run, order: StrikeNews) -> Iterable[Entry]:
    from worldgen.campaign.commands.politics.overruling import strike

    return [strike(run, order.item)]
