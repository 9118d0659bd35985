"""Taking a job, and ending it."""

from collections.abc import Iterator

from msgspec.structs import replace

from travel.events import Recounted
from travel.hexes import Hex
from travel.party.purse import pay
from travel.turn import Turn
from worldgen.base.errors import WorldgenError
from worldgen.campaign.beliefs import reveal
from worldgen.campaign.commands.base import Run
from worldgen.campaign.commands.grow import make_room
from worldgen.campaign.commands.politics.consequences import act_on
from worldgen.campaign.commands.rooms import touch
from worldgen.campaign.commands.townlife.meeting import deal, ledger_for, note
from worldgen.campaign.store.records import Entry
from worldgen.society.powers import deeds
from worldgen.society.powers.course import Course
from worldgen.society.towns.model import Job, Person

_NOT_OPEN = {
    "later": "is offered only once job {job.after} is done",
    "taken": "has been taken, by {job.party}",
    "done": "has been done",
    "failed": "has been failed",
    "withdrawn": "has been withdrawn",
}


def take(run: Run, typed: str) -> Iterator[Entry]:
    ledger, party = ledger_for(run), run.party
    job: Job = ledger.find("job", typed)
    if job.state != "open":
        raise WorldgenError(f"That job {_NOT_OPEN[job.state].format(job=job)}.")
    patron: Person = ledger.find("person", job.person_id, job.site_id)
    ledger.require_presence(job, patron.name)
    place = ledger.holder("job", job)[0].places[job.to_site_id]
    ledger.change("job", job, state="taken", party=party.name, due=party.day + job.days if job.days else None)
    run.remarks += make_room(run.present, party.plane, [(place, 0)])
    land, memory = run.present.land(party.plane), run.present.memory(party.name, party.plane)
    goal = (
        next((site for site in land.sites(place) if site.site_id == job.to_site_id), None)
        if land.ground(place)
        else None
    )
    if goal:
        reveal(memory, land, place, party.day, goal, tales=False)
    ledger = ledger_for(run)
    job = ledger.find("job", job.job_id, job.site_id)
    note(ledger, patron)
    note(ledger, job)
    deadline = f" You have {job.days} days." if job.days else ""
    aloud = f"{patron.name}, the {patron.role}, says: '{job.offer}' You are shown the way.{deadline}"
    where = f"{ledger.name(job, job.to_site_id)} ({land.address(place)})"
    where += f", room {job.to_room}" if job.to_room else ""
    gm = f"Job {job.job_id}: {job.sought}, at {where}. {job.complication}"
    yield deal(run, lambda turn: turn.emit(Recounted("job_taken", aloud, gm)))


def end(run: Run, typed: str, done: bool) -> Iterator[Entry]:
    ledger, party = ledger_for(run), run.party
    job: Job = ledger.find("job", typed)
    # A party that has since been merged into another leaves its jobs to any.
    others = set(run.present.party_names) - {party.name}
    if job.state != "taken" or job.party in others:
        why = "has not been taken" if job.state == "open" else _NOT_OPEN[job.state].format(job=job)
        raise WorldgenError(f"That job {why}.")
    if done:
        ledger.require_presence(job, f"The patron, {ledger.name(job, job.person_id)},")
    ledger.change("job", job, state="done" if done else "failed", party=party.name)
    town = ledger.record(job.site_id)
    ledger.store(
        replace(town, favour=town.favour | {party.name: town.favour.get(party.name, 0) + (1 if done else -1)})
    )
    gm = [f"Prices in {ledger.name(job, job.site_id)} go {'down' if done else 'up'} a little for this party."]
    for sequel in (each for each in ledger.all_jobs() if each.after == job.job_id and each.state == "later"):
        ledger.change("job", sequel, state="open" if done else "withdrawn")
        gm += [f"The patron has another job: {sequel.job_id}, {sequel.title}."] * done
    if (
        job.to_room
        and run.present.stored_inside(party.plane, job.to_site_id)
        and job.to_site_id in ledger.society.site_names
    ):
        touch(run.present, party.plane, job.to_site_id, afresh=True)
    note(ledger, ledger.find("job", job.job_id, job.site_id))
    _tell_the_factions(run, job, town.places, done)
    late = job.due is not None and party.day > job.due
    reward = job.reward // (1 + late)

    def settle(turn: Turn) -> None:
        at_hand = job.site_id in ledger.here()
        aloud = (job.done if done else job.failed) if at_hand else "You give up the job."
        aloud += " You are late, and get half of the reward." * (late and done)
        turn.emit(
            Recounted(
                "job_done" if done else "job_failed",
                aloud.strip(),
                " ".join([job.failed] * (not at_hand) + gm),
            )
        )
        if done and party.purse is None:
            turn.emit(Recounted("rewarded", f"You are paid {reward:,} gp."))
        pay(turn, -100 * reward * done, "the job")

    yield deal(run, settle)


def _tell_the_factions(run: Run, job: Job, places: dict[str, Hex], done: bool) -> None:
    party = run.party

    def at_the_far_end(course: Course) -> None:
        deeds.robbed(course, job.to_site_id, party.name)
        deeds.foes_beaten(course, job.to_site_id, [job.sought] * (job.seeks == "foe"), party.name)

    act_on(
        run,
        party.plane,
        places[job.site_id],
        lambda course: deeds.served(course, job.site_id, done, party.name),
    )
    if done and job.to_room:
        act_on(run, party.plane, places[job.to_site_id], at_the_far_end)
