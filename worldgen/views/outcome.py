"""Carries out a command, and tells what it led to."""

from collections.abc import Mapping
from typing import Any

from travel.commands import Answer
from worldgen.base.arguments import Progress
from worldgen.campaign.adapters.memory import TOPICS
from worldgen.campaign.commands.base import AnyAction
from worldgen.campaign.commands.execution import prepare, steps
from worldgen.campaign.commands.summary import describe
from worldgen.campaign.drafts import drafts, untold
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry
from worldgen.grid.addresses import address_of
from worldgen.views.reports import day_reports
from worldgen.views.results import Changed, Outcome
from worldgen.views.status import status_of

_OF_THE_LAND = ("edited ", "added ")


def outcome_of(
    present: CampaignState,
    command: AnyAction | Mapping[str, Any],
    party: str | None,
    progress: Progress | None,
) -> Outcome:
    run, action = prepare(present, command, party)
    first_day, told = run.party.day, drafts(present, run.party) if isinstance(action, Answer) else []
    entries = []
    for entry in steps(run, action):
        entries.append(entry)
        if progress and entry.record.camp:
            played, under_way = run.party.day - first_day, run.party.run
            progress(played, played + (under_way.days_left if under_way else 0))
    news = untold(entries + (drafts(present, run.party) if run.stop == "pending" else []), told)
    status = status_of(present, run.party)
    return Outcome(
        command=describe(action),
        days=day_reports(news, present.world(run.party.plane).start_date, remarks=False),
        notices=[remark.text for entry in entries for remark in entry.record.remarks] + run.advice,
        stop=run.stop,
        pending=status.pending,
        status=status,
        events=[
            each for entry in entries for part in (entry.record.remarks, entry.record.events) for each in part
        ],
        changed=_changed(present, entries),
    )


def _changed(present: CampaignState, entries: list[Entry]) -> Changed:
    stored = present.facts.stored
    edits = (remark for entry in entries for remark in entry.record.remarks if remark.kind == "edit")
    whose = {
        f"{topic}/{plane}/{party}": party
        for topic in TOPICS
        for plane in present.planes
        for party in present.party_names
    }
    edited = {topic.partition("/")[2] for topic in stored if topic.startswith(_OF_THE_LAND)}
    return Changed(
        revision=present.save.revision,
        parties=sorted(set(stored.get("party", ()))),
        knowledge=sorted({whose[topic] for topic in stored if topic in whose}),
        planes=sorted({*stored.get("map", ()), *edited}),
        hexes=sorted({address_of(remark.place) for remark in edits if remark.place}),
        rules="rules" in stored.get("campaign", ()),
    )
