"""Jobs: each from a person of a settlement to something that really is at another place."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from travel.hexes import MILES_PER_HEX, distance
from travel.insides import Occupant, Room, Treasure
from travel.wording import capital
from worldgen.base.dice import Dice
from worldgen.model.world import WorldData
from worldgen.places.draws import Draws
from worldgen.places.inside import Inside
from worldgen.society.country import Country, Spot
from worldgen.society.districts import HOME, tile_at
from worldgen.society.towns import schema
from worldgen.society.towns.casting import CORE, Casting
from worldgen.society.towns.model import Job, Person
from worldgen.society.towns.schema import JobRow

_GP_A_LEVEL = {1: 15, 2: 25, 3: 35}
"""By the settlement's rank, for each step of `pay`."""
_MILES_A_DAY = 12
"""A slow pace, so that a deadline leaves time for bad weather."""
_CARDS = 4
_FIRST_LAPSE = (100, 180)
"""The days between which a first job is given up, if nobody has taken it."""


def job_id(world: WorldData, spot: Spot, number: int | str) -> str:
    """Short enough to type, and unlike an address the same on a map of any size."""
    # Far from home, two settlements may share a name.
    far = tile_at(world.window, spot.place) != HOME
    return (
        job_prefix(spot.row["name"]) + f"{Dice.from_seed(spot.site_id).key % 16**5:05x}-" * far + str(number)
    )


def job_prefix(settlement: str) -> str:
    return "".join(f"{word}-" for word in re.findall(r"\w+", settlement.lower()))


def worst_foe(inside: Inside) -> tuple[int, Occupant] | None:
    """With its room. What lies under a great site is no part of a job."""
    foes = [
        (room.room, each)
        for room in inside.rooms
        for each in room.occupants
        if each.hostile and not room.deep and each.creature in inside.creatures
    ]
    return max(foes, key=lambda foe: (inside.creatures[foe[1].creature].cr, foe[0]), default=None)


def as_told_of(inside: Inside, foe: Occupant) -> str:
    """A room may show only a part of a beast, which is not how people speak of it."""
    creature = inside.creatures[foe.creature]
    return foe.looks if creature.sort == "people" else creature.seen(foe.count)


def quiet_room(inside: Inside, draws: Draws) -> int:
    rooms = [room for room in inside.rooms if not room.deep]
    rooms.sort(key=lambda room: (room.ordinary and not room.occupants and room.room > 1, room.room))
    best = [room for room in rooms[-2:] if room.ordinary and not room.occupants and room.room > 1]
    return draws.pick(best or rooms[-1:]).room


class Broker:
    def __init__(
        self,
        country: Country,
        casting: Casting,
        people: Sequence[Person],
        roles: Mapping[str, Person],
        anew: bool = False,
    ) -> None:
        """`roles` has the first person of each role. With `anew` the jobs are rolled, and not dealt."""
        self._country, self._casting, self._people, self._roles = country, casting, people, roles
        self._rows = casting.dealt([row for row in schema.jobs().values() if not row.sequel], "jobs", _CARDS)
        if anew:
            self._rows = casting.draws("jobs anew").shuffled(self._rows)
        self.names: dict[str, str] = {}

    def _suits(self, row: JobRow, goal: Spot) -> bool:
        if goal.row["rank"] or row.seeks == "neighbour":
            return bool(goal.row["rank"]) and row.seeks == "neighbour"
        inside = self._country.inside(goal)
        state = "kept" if inside.lived_in else "ruined"
        return row.state in (None, state) and (row.seeks != "foe" or worst_foe(inside) is not None)

    def board(self, goals: Sequence[Spot], spares: Sequence[Spot]) -> list[Job]:
        """A job for each goal, and its sequels, which lead to the `spares`."""
        jobs, sequels, left = list[Job](), list[Job](), list(spares)
        for number, goal in enumerate(goals, 1):
            row, job = self.job(number, goal)
            jobs.append(job)
            while row.next and (
                far := next((each for each in left if self._suits(schema.jobs()[row.next], each)), None)
            ):
                left.remove(far)
                row, patron = schema.jobs()[row.next], job.person_id
                sequel = self._job(len(goals) + len(sequels) + 1, row, far, patron)
                sequels.append(job := replace(sequel, after=job.job_id, state="later"))
        draws = self._casting.draws("lapses")
        return [replace(job, lapses=draws.between(*_FIRST_LAPSE)) for job in jobs] + sequels

    def job(self, number: int, goal: Spot) -> tuple[JobRow, Job]:
        used, draws = self._casting.used, self._casting.draws(f"patron {number}")
        rows = [
            row
            for row in self._rows
            if self._suits(row, goal) and (not row.patrons or self._roles.keys() & row.patrons)
        ]
        row = next((row for row in rows if row.kind not in used), rows[0])
        used.add(row.kind)
        patrons = [self._roles[role] for role in row.patrons if role in self._roles] or self._people
        return row, self._job(
            number, row, goal, self._casting.fresh([each.person_id for each in patrons], draws)
        )

    def _job(self, number: int, row: JobRow, goal: Spot, patron: str) -> Job:
        casting = self._casting
        words, draws = casting.wording(f"job {number}", row.vars), casting.draws(f"job {number}")
        miles = distance(casting.spot.place, goal.place) * MILES_PER_HEX
        job = Job(
            job_id=job_id(casting.world, casting.spot, number),
            site_id=casting.spot.site_id,
            person_id=patron,
            kind=row.kind,
            seeks=row.seeks,
            to_site_id=goal.site_id,
            to_room=None,
            sought=words.sentences(row.thing),
            reward=0,
            days=row.days and row.days + 2 * -(-miles // _MILES_A_DAY),
            **{line: words.sentences(getattr(row, line)) for line in JOB_LINES},  # type: ignore[arg-type]
        )
        if row.seeks == "neighbour":
            other = Casting(casting.world, goal).core[draws.pick(CORE)]
            self.names[other.person_id] = other.name
            job = replace(job, sought=f"<@{other.person_id}>", to_person_id=other.person_id)
            job = replace(
                job, **{line: getattr(job, line).replace("<role>", other.role) for line in JOB_LINES}
            )
        else:
            inside = self._country.inside(goal)
            job = replace(
                job, level=inside.level, to_room=quiet_room(inside, draws), called=words.phrase(row.thing)
            )
        if row.seeks == "thing":
            job = replace(job, sought=capital(job.called))
        elif row.seeks == "person":
            looks, doing, wants = words.phrase(row.looks), words.phrase(row.doing), words.sentences(row.wants)
            lost = Occupant(
                creature=row.creature, count=1, name=casting.name(), looks=looks, doing=doing, wants=wants
            )
            job = replace(job, sought=lost.name, occupant=lost, role=words.phrase(row.role))
        elif row.seeks == "foe" and (foe := worst_foe(inside)):
            room, who = foe
            job = replace(
                job,
                to_room=room,
                sought=who.name or who.creature,
                called=as_told_of(inside, who),
                occupant=who,
            )
        gp = _GP_A_LEVEL[casting.rank] * (job.level or 0) * row.pay + miles * row.pay // 2
        return replace(job, reward=max(10, gp // 5 * 5))


JOB_LINES = ("title", "offer", "notice", "talk", "there", "complication", "done", "failed")


def with_jobs(inside: Inside, jobs: Mapping[str, tuple[Job, str]]) -> Inside:
    """With these jobs' objects in their rooms, and no others. Each job has its note for the GM."""

    def stocked(room: Room) -> Room:
        here = {key: job for key, (job, _) in jobs.items() if job.to_room == room.room}
        if not (here or room.jobs):
            return room
        occupants = [each for each in room.occupants if not each.job]
        treasures = [each for each in room.treasures if not each.job]
        marked = {each.job for each in room.occupants if each.dealt_with} | {
            each.job for each in room.treasures if each.taken
        }
        for key, job in here.items():
            gone = key in marked or job.state == "done"
            if job.occupant is None:
                treasures.append(Treasure(job.sought, 0, taken=gone, job=key))
            elif job.seeks == "person":
                occupants.append(replace(job.occupant, name=job.sought, dealt_with=gone, job=key))
            else:
                if not any((each.name or each.creature) == job.sought for each in occupants):
                    occupants.append(replace(job.occupant, dealt_with=gone, job=key))
                beaten = job.sought if job.state == "done" else None
                occupants = [
                    replace(each, dealt_with=each.dealt_with or (each.name or each.creature) == beaten)
                    for each in occupants
                ]
        notes = tuple(jobs[key][1] for key in here)
        return replace(room, occupants=tuple(occupants), treasures=tuple(treasures), jobs=notes)

    return replace(inside, rooms=tuple(map(stocked, inside.rooms)))
