"""What a party learns of people, shops, jobs and gossip, and writes in its journal."""

from collections.abc import Callable
from textwrap import shorten

from msgspec.structs import replace

from travel import engine
from travel.events import NoNews, Recounted
from travel.turn import Step, Turn
from worldgen.base.errors import WorldgenError
from worldgen.campaign.adapters.memory import Note
from worldgen.campaign.commands.base import Run
from worldgen.campaign.commands.townlife.ledger import Ledger, Record, id_of, label
from worldgen.campaign.store.records import Entry
from worldgen.society.towns.model import Job, Person, Shop
from worldgen.society.towns.rumours import gossip_of

_STATES = {"open": "on offer", "later": "on offer"}
_QUOTED = 36
_AT_A_TIME = 4
"""Pieces of gossip. A party that asks again hears more."""


def ledger_for(run: Run) -> Ledger:
    return Ledger(run.present, run.party, run.party.plane)


def deal(run: Run, dealings: Callable[[Turn], None]) -> Entry:
    party = run.party
    step = engine.deal(run.present.scene(party.name, party.plane), party, dealings)
    return run.keep(step, run.present.land(party.plane))


def note(ledger: Ledger, record: Record, spoken: bool = False) -> None:
    """Only what anyone could see or be told. With `spoken`, a person has told what they know."""
    journal, key = ledger.present.memory(ledger.party.name, ledger.plane).journal, id_of(record)
    if isinstance(record, Person):
        section, text = "People", f"The {record.role}, {'now dead' if record.dead else f'at {record.place}'}."
        told = f" Told you: '{record.knows}'" if spoken and record.knows else ""
        text += told or "".join(journal[key].text.partition(" Told you: ")[1:] if key in journal else ())
    elif isinstance(record, Shop):
        section, text = "Shops", f"{record.sight} It has: {', '.join(ware.name for ware in record.wares)}."
    else:
        due = f", due by day {record.due}" if record.state == "taken" and record.due else ""
        state = (
            _STATES.get(record.state, record.state)
            if record.party in (None, ledger.party.name)
            else "taken by others"
        )
        words = (
            f"{ledger.name(record, record.person_id)}: '{record.offer}'"
            if record.party == ledger.party.name
            else record.notice
        )
        section, text = "Jobs", f"{state.capitalize()}{due}. {record.reward:,} gp. {words}"
    town = ledger.name(record, record.site_id)
    journal[key] = Note(section, label(record), text, town, ledger.party.day)


def with_gossip(run: Run, step: Step) -> Step:
    """Add the talk of the town and its notice board to the rumours that a step has heard."""
    ledger, party = ledger_for(run), step.party
    site, journal = ledger.settlement(), run.present.memory(party.name, party.plane).journal
    if site.site_id not in ledger.society.world.stored_towns:
        ledger.store(ledger.record(site.site_id))
    town = ledger.society.town(site.site_id)
    news: list[Recounted] = []
    for row in gossip_of(ledger.society.world, town):
        if (key := f"talk: {row.says}") not in journal and len(news) < _AT_A_TIME:
            journal[key] = Note("Gossip", "", row.says, site.name, party.day)
            opening = shorten(row.says, _QUOTED, placeholder="...")
            truth = f"'{opening}' is {'true' if row.true else 'false'}. {row.truth}"
            news.append(Recounted("gossip", f"Someone says: '{row.says}'", truth))
    for job in town.jobs:
        if job.state == "open" and (job.job_id not in journal or journal[job.job_id].heading != job.title):
            note(ledger, job)
            news.append(
                Recounted("notice", f"A notice reads: '{job.notice}'", f"Job {job.job_id}: {job.title}.")
            )
    for event in news:
        event.place, event.believed = party.position, party.believed
    return replace(
        step, events=[event for event in step.events if not (news and isinstance(event, NoNews))] + news
    )


def meet(run: Run, who: str) -> Entry:
    ledger = ledger_for(run)
    person: Person = ledger.find("person", who)
    ledger.require_presence(person, person.name)
    if person.dead:
        raise WorldgenError(f"{person.name} is dead.")
    ledger.change("person", person)
    note(ledger, person, spoken=True)
    said = [f"At {person.place} you find {person.name}, the {person.role}."]
    said += [f"'{person.knows}'"] * bool(person.knows)
    gm = [f"Manner: {person.manner}. Wants: {person.want}.", *(tie.text for tie in person.ties)]
    gm += [f"Secret: {person.secret}"] * bool(person.secret)
    offered: list[Job] = [
        job
        for job in ledger.society.town(person.site_id).jobs
        if (job.person_id, job.state) == (person.person_id, "open")
    ]
    for job in offered:
        note(ledger, job)
        said.append(f"There is work, too: '{job.offer}'")
        gm.append(f"Job {job.job_id}: {job.title}. {job.complication}")
    return deal(run, lambda turn: turn.emit(Recounted("met", " ".join(said), "\n".join(gm))))
