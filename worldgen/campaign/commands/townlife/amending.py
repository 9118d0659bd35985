"""The GM's changes to people, shops and jobs. Whatever named them follows, or is mended."""

import re
from itertools import count
from typing import Any, get_args

from msgspec.structs import replace

from travel.errors import choose, fold
from worldgen.base import limits
from worldgen.base.decoding import spelling
from worldgen.base.errors import WorldgenError
from worldgen.campaign.commands.base import Run
from worldgen.campaign.commands.politics.consequences import person_lost
from worldgen.campaign.commands.town_records import Amend
from worldgen.campaign.commands.townlife.ledger import Ledger, Record, id_of, label
from worldgen.campaign.commands.townlife.meeting import note
from worldgen.campaign.store.records import Entry, Remark
from worldgen.society.towns import schema
from worldgen.society.towns.casting import Casting
from worldgen.society.towns.founding import NEIGHBOUR_REACH, Founding
from worldgen.society.towns.jobs import JOB_LINES, Broker, job_id, quiet_room
from worldgen.society.towns.model import Job, Person, Shop, Town, Ware
from worldgen.society.towns.renewing import is_the_gms

LINES = {
    "person": ("name", "role", "place", "manner", "want", "knows", "secret", "creature"),
    "shop": ("name", "kind", "keeper", "sight", "ware"),
    "job": (*JOB_LINES, "sought", "reward", "days", "patron", "to", "room"),
}
SHORT = ("name", "role", "place", "title", "sought")
_UNFINISHED = ("open", "later", "taken")


class Amending:
    def __init__(self, run: Run, order: Amend) -> None:
        self._run, self._order, self._what = run, order, order.what
        self._ledger = Ledger(run.present, run.party, run.plane(order.plane))
        self._values = {
            spelling(line, LINES[order.what], f"line of a {order.what}"): text
            for line, text in order.set.items()
        }
        self._notices: list[str] = []

    def carry_out(self) -> Entry:
        order, ledger = self._order, self._ledger
        if not (order.add or order.set or order.move or order.reroll or order.remove or order.reveal):
            raise WorldgenError(
                f"Say what to do with the {order.what}: set a line, move, reroll, remove or reveal."
            )
        if order.remove and (order.add or order.move or order.reroll or order.set):
            raise WorldgenError("Remove it alone, and make other changes apart.")
        record = self._added() if order.add else ledger.find(order.what, order.name, order.at)
        if order.reroll:
            record = self._rerolled(record)
        if self._values:
            record = self._changed(record, **self._checked(record))
            self._notices += [f"{label(record)} is changed."] * (not order.add)
        if order.move:
            record = self._moved(record, ledger.settlement(order.move).site_id)
        if order.add:
            self._notices.insert(0, f"{label(record)} is added to {ledger.name(record, record.site_id)}.")
        if order.remove:
            record = self._removed(record)
        if order.reveal and not (order.remove and order.what == "shop"):
            note(ledger, record)
            self._notices.append(f"It is in the journal of {ledger.party.name}.")
        self._run.remarks[:0] = [
            Remark(order.what, (id_of(record), label(record)), text) for text in self._notices
        ]
        return self._run.aside(ledger.plane)

    def _changed(self, record: Record, **values: Any) -> Any:
        what = type(record).__name__.lower()
        self._ledger.change(what, record, **values)
        return self._ledger.find(what, id_of(record), values.get("site_id", record.site_id))

    def _founding(self, site_id: str) -> tuple[Founding, Town, int]:
        """With fresh dice; the town's record, which can speak of all in reach; and an unused number."""
        ledger, facts = self._ledger, self._run.present.facts
        topic = f"rerolls in towns/{ledger.plane}"
        facts.set(topic, site_id, times := (facts.find(topic, site_id, int) or 0) + 1)
        founding = Founding(ledger.society.country, ledger.society.spot(site_id), "again", times)
        town, near = ledger.record(site_id), founding.mentioned()
        now = ledger.society.town(site_id)
        founding.casting.used.update([each.name for each in now.people], [each.name for each in now.shops])
        founding.casting.used.update(job.kind for job in now.jobs)
        return (
            founding,
            replace(town, names=near.names | town.names, places=near.places | town.places),
            100 + times,
        )

    def _new_person(self, site_id: str, role: schema.Role | None = None, **values: Any) -> Person:
        founding, town, number = self._founding(site_id)
        role = role or founding.casting.draws("role").pick(founding.casting.other_roles())
        person = replace(founding.casting.person(number, role), knows=founding.knowledge(1)[0], **values)
        self._ledger.store(replace(town, people=(*town.people, person)))
        found: Person = self._ledger.find("person", person.person_id, site_id)
        return found

    def _added(self) -> Any:
        ledger, site_id = self._ledger, self._ledger.settlement(self._order.at).site_id
        if self._order.name:
            self._values.setdefault("title" if self._what == "job" else "name", self._order.name)
        if self._what == "person":
            return self._new_person(site_id)
        if self._what == "shop":
            kind = choose(self._values.pop("kind", "store"), get_args(schema.ShopKind), "kind of shop")
            keeper = self._new_person(site_id, schema.roles()[schema.shops()[kind].keeper])  # type: ignore[index]
            founding, town, number = self._founding(site_id)
            shop, moved_in = founding.casting.shop(number, kind, keeper)  # type: ignore[arg-type]
            ledger.store(replace(town, shops=(*town.shops, shop)))
            ledger.change("person", keeper, place=moved_in.place, building=kind)
            return ledger.find("shop", shop.shop_id, site_id)
        job = self._new_job(site_id)
        town = ledger.record(site_id)
        ledger.store(replace(town, jobs=(*town.jobs, job)))
        return ledger.find("job", job.job_id, site_id)

    def _new_job(self, site_id: str, goal: str | None = None) -> Job:
        ledger = self._ledger
        founding, town, number = self._founding(site_id)
        named = self._values.pop("to", None)
        goal = goal if named is None else ledger.society.world.find_site(named)["site_id"][0]
        near = [each for each in (*founding.sites, *founding.neighbours) if goal in (None, each.site_id)]
        near = near or ([ledger.society.spot(goal)] if goal in ledger.society.site_names else [])
        people = [each for each in ledger.society.town(site_id).people if not each.dead]
        if not (near and people) or goal == site_id:
            raise WorldgenError(
                "A job needs a living patron, and another place to lead to. Name one with to=SITE."
            )
        spot = founding.casting.draws("goal").pick(near)
        broker = Broker(ledger.society.country, founding.casting, people, {}, anew=True)
        job = broker.job(number, spot)[1]
        names = town.names | broker.names | {spot.site_id: spot.row["name"]}
        ledger.store(replace(town, names=names, places=town.places | {spot.site_id: spot.place}))
        ids = (
            job_id(ledger.society.world, founding.casting.spot, each) for each in count(1) if is_the_gms(each)
        )
        return replace(job, job_id=next(key for key in ids if key not in [each.job_id for each in town.jobs]))

    def _rerolled(self, record: Record) -> Any:
        """It keeps its id, and so its ties, its keeper or its patron."""
        was = label(record)
        if isinstance(record, Job):
            record = self._redirected(record, None)
        else:
            founding, town, number = self._founding(record.site_id)
            self._ledger.store(town)
            if isinstance(record, Shop):
                keeper = self._ledger.find("person", record.person_id, record.site_id)
                shop = founding.casting.shop(number, record.kind, keeper)[0]
                record = self._changed(record, name=shop.name, sight=shop.sight, wares=shop.wares)
            else:
                fresh = founding.casting.person(number, schema.roles()[record.calling])
                record = self._changed(record, name=fresh.name, manner=fresh.manner, want=fresh.want)
        self._notices.append(f"{was} is now {label(record)}.")
        return record

    def _redirected(self, job: Job, goal: str | None) -> Any:
        if job.state not in ("open", "later"):
            raise WorldgenError("Only a job that has not been taken can be rolled again, or sent elsewhere.")
        fresh = self._new_job(job.site_id, goal)
        holder, own = self._ledger.holder("job", job)[0], self._ledger.record(job.site_id)
        self._ledger.store(replace(holder, names=own.names | holder.names, places=own.places | holder.places))
        kept = ("job_id", "site_id", "person_id", "after", "state")
        return self._changed(
            job, **{field: getattr(fresh, field) for field in Job.__struct_fields__ if field not in kept}
        )

    def _checked(self, record: Record) -> dict[str, Any]:
        ledger, values = self._ledger, dict[str, Any]()
        for line, text in self._values.items():
            if text.strip() or line in SHORT:
                text = limits.text(
                    text, f"The {line}", limits.NAME_LENGTH if line in SHORT else limits.NOTE_LENGTH
                )
            if line in ("reward", "days", "room"):
                values[line] = limits.whole_number(
                    int(text) if text.strip().isdecimal() and len(text) < 12 else text,
                    f"The {line}",
                    0,
                    limits.AMOUNT,
                )
            elif line in ("keeper", "patron"):
                person = ledger.find("person", text, record.site_id)
                if person.dead:
                    raise WorldgenError(f"{person.name} is dead.")
                ledger.change("person", person)
                values["person_id"] = person.person_id
            else:
                choices = {"creature": ledger.society.country.cast, "kind": get_args(schema.ShopKind)}.get(
                    line
                )
                values[line] = choose(text, choices, line) if choices else text.strip()
        if isinstance(record, Person) and "name" in values:
            self._refuse_namesake(values["name"], record.person_id, record.site_id)
        if isinstance(record, Shop) and "ware" in values:
            values["wares"] = _restocked(record.wares, values.pop("ware"))
        return self._aimed(record, values) if isinstance(record, Job) else values

    def _refuse_namesake(self, name: str, person_id: str, site_id: str) -> None:
        if any(
            fold(each.name) == fold(name) and each.person_id != person_id
            for each in self._ledger.society.town(site_id).people
        ):
            raise WorldgenError(
                f"{self._ledger.society.site_names[site_id]} already has someone called {name}."
            )

    def _aimed(self, job: Job, values: dict[str, Any]) -> dict[str, Any]:
        """What is sought goes with the job to its new site or room."""
        ledger = self._ledger
        if job.to_room is None and values.keys() & {"to", "room", "sought"}:
            raise WorldgenError(
                "That job leads to a person of a settlement. Amend that person, or reroll the job."
            )
        if "sought" in values:
            values |= {"called": ""} | (
                {"occupant": replace(job.occupant, name=values["sought"])} if job.occupant else {}
            )
        if not values.keys() & {"to", "room"}:
            return values
        site = ledger.society.world.find_site(values.pop("to", job.to_site_id))
        if site["rank"][0]:
            raise WorldgenError("That job leads to a wild site, and cannot be sent to a settlement.")
        spot, town = ledger.society.spot(site["site_id"][0]), ledger.holder("job", job)[0]
        inside = ledger.society.inside(spot)
        room = (
            values.pop("room")
            if "room" in values
            else quiet_room(inside, Casting(ledger.society.world, spot).draws(job.job_id))
        )
        limits.whole_number(room, "The room", 1, len(inside.rooms))
        ledger.store(
            replace(
                town,
                names=town.names | {spot.site_id: spot.row["name"]},
                places=town.places | {spot.site_id: spot.place},
            )
        )
        return values | {"to_site_id": spot.site_id, "to_room": room, "level": inside.level}

    def _moved(self, record: Record, site_id: str) -> Any:
        """A shop takes its keeper along, and a person their jobs. A job passes to someone who lives there."""
        ledger, spot = self._ledger, self._ledger.society.spot(site_id)
        if site_id == record.site_id:
            raise WorldgenError(f"{label(record)} is in {spot.row['name']} already.")
        self._notices.append(f"{label(record)} is now in {spot.row['name']}.")
        ledger.store(ledger.record(site_id))
        for town in list(ledger.society.world.stored_towns.values()):
            ledger.store(replace(town, places=town.places | {site_id: spot.place}))
        if isinstance(record, Job):
            living = [each for each in ledger.society.town(site_id).people if not each.dead]
            if not living:
                raise WorldgenError(f"Nobody lives in {spot.row['name']} to offer it.")
            return self._changed(record, site_id=site_id, person_id=living[0].person_id)
        person: Person = ledger.find("person", record.person_id, record.site_id)
        self._refuse_namesake(person.name, person.person_id, site_id)
        if isinstance(record, Shop):
            record = self._changed(record, site_id=site_id)
        self._hand_on_shops(person)
        self._leaves(person)
        for job in self._jobs_of(person):
            ends = {"site_id": job.person_id, "to_site_id": job.to_person_id}
            ledger.change(
                "job", job, **{end: site_id for end, who in ends.items() if who == person.person_id}
            )
        lodged = {} if isinstance(record, Shop) else {"place": "Lodgings", "building": "house"}
        person = self._changed(person, site_id=site_id, **lodged)
        return record if isinstance(record, Shop) else person

    def _jobs_of(self, person: Person) -> list[Job]:
        """Those that they offer, or that lead to them, and that are not yet over."""
        ledger = self._ledger
        for spot in ledger.society.country.near(
            ledger.society.spot(person.site_id).place, NEIGHBOUR_REACH, True
        ):
            town = ledger.society.record(spot)
            if any(person.person_id in (job.person_id, job.to_person_id) for job in town.jobs):
                ledger.store(town)
        return [
            job
            for job in ledger.all_jobs()
            if person.person_id in (job.person_id, job.to_person_id) and job.state in _UNFINISHED
        ]

    def _hand_on_shops(self, person: Person) -> None:
        for shop in self._ledger.society.town(person.site_id).shops:
            if shop.person_id == person.person_id:
                role = schema.roles()[schema.shops()[shop.kind].keeper]
                heir = self._new_person(shop.site_id, role, place=f"<@{shop.shop_id}>", building=shop.kind)
                self._ledger.change("shop", shop, person_id=heir.person_id)
                self._notices.append(f"{shop.name} passes to {heir.name}.")

    def _removed(self, record: Record) -> Any:
        ledger = self._ledger
        if isinstance(record, Shop):
            for person in ledger.society.town(record.site_id).people:
                if person.place == record.name:
                    ledger.change("person", person, place="Lodgings", building="house")
            town, stored = ledger.holder("shop", record)
            ledger.store(replace(town, shops=tuple(each for each in town.shops if each is not stored)))
            self._notices.append(f"{record.name} has closed.")
            return record
        if isinstance(record, Job):
            return self._withdrawn(record)
        if record.dead:
            raise WorldgenError(f"{record.name} is dead already.")
        self._notices.append(f"{record.name} is dead.")
        self._hand_on_shops(record)
        for job in self._jobs_of(record):
            if job.job_id in [each.job_id for each in self._jobs_of(record)]:
                self._withdrawn(job)
        self._leaves(record)
        return self._changed(record, dead=True)

    def _leaves(self, person: Person) -> None:
        """Any faction that they led passes to the first of those who stay."""
        people = self._ledger.society.town(person.site_id).people
        others = [each for each in people if not each.dead and each.person_id != person.person_id]
        heir = (others[0].person_id, f"<@{others[0].person_id}>") if others else None
        self._ledger.store(self._ledger.record(person.site_id))
        person_lost(self._run, self._ledger.plane, person.site_id, person.person_id, heir)

    def _withdrawn(self, job: Job) -> Job:
        self._ledger.change("job", job, state="withdrawn")
        self._notices.append(f"Job {job.job_id}, {job.title}, is withdrawn.")
        for sequel in self._ledger.all_jobs():
            if sequel.after == job.job_id and sequel.state == "later":
                self._withdrawn(sequel)
        return replace(job, state="withdrawn")


def _restocked(wares: tuple[Ware, ...], typed: str) -> tuple[Ware, ...]:
    """From "NAME=GP", which adds or reprices a ware, or "NAME=", which takes one away."""
    name, equals, gold = (part.strip() for part in typed.rpartition("="))
    if not (name and equals and re.fullmatch(r"(\d{1,7}(\.\d\d?)?)?", gold)):
        raise WorldgenError('Give a ware as NAME=GP, such as "Rope=1.5", or as NAME= to take it away.')
    old = next((ware for ware in wares if fold(ware.name) == fold(name)), None)
    if not (gold or old):
        raise WorldgenError(f"The shop has no {name!r}.")
    new = [replace(old or Ware(name, 0), cp=round(100 * float(gold)))] if gold else []
    return (*(ware for ware in wares if ware is not old), *new)
