"""Hands the commands of a settlement to `campaign.commands.townlife`, which is slow to import."""

from collections.abc import Iterable

from worldgen.campaign.commands.base import Run, handles
from worldgen.campaign.commands.town_records import Amend, MeetPerson, MoveJob, Purchase, Sell
from worldgen.campaign.store.records import Entry


@handles(MeetPerson)
def _meet(run: Run, order: MeetPerson) -> list[Entry]:
    from worldgen.campaign.commands.townlife.meeting import meet

    return [meet(run, order.who)]


@handles(Purchase)
def _buy(run: Run, order: Purchase) -> Iterable[Entry]:
    from worldgen.campaign.commands.townlife.trade import buy

    return buy(run, order.ware, order.count, order.shop, order.who)


@handles(Sell)
def _sell(run: Run, order: Sell) -> list[Entry]:
    from worldgen.campaign.commands.townlife.trade import sell

    return [sell(run, order.treasure)]


@handles(MoveJob)
def _job(run: Run, order: MoveJob) -> Iterable[Entry]:
    from worldgen.campaign.commands.townlife.errands import end, take

    return take(run, order.job) if order.how == "take" else end(run, order.job, order.how == "done")


@handles(Amend)
def _amend(run: Run, order: Amend) -> list[Entry]:
    from worldgen.campaign.commands.townlife.amending import Amending

    return [Amending(run, order).carry_out()]
