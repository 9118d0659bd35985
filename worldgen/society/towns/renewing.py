"""What time does to a settlement's record: heirs, fresh jobs each season, and prices on outlaws' heads."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from travel.hexes import distance
from worldgen.base.calendar import DAYS_IN_SEASON, DAYS_IN_YEAR
from worldgen.places.inside import Inside
from worldgen.society.country import Country, Spot
from worldgen.society.powers.affairs import District
from worldgen.society.powers.garrisons import chief_of
from worldgen.society.powers.model import Faction, plain
from worldgen.society.powers.turns import heir_id
from worldgen.society.towns import schema
from worldgen.society.towns.casting import Casting
from worldgen.society.towns.founding import JOB_REACH, Founding
from worldgen.society.towns.jobs import Broker, job_id, job_prefix
from worldgen.society.towns.model import Job, Town

_SEASONS_ON_OFFER, _MOST_A_SEASON = 2, 4
_NUMBERS_A_SEASON = 10
_BOUNTY = {"dragon": 5000}
_BOUNTY_A_STRENGTH = 150
_CATCHES = (
    "A spy in <town> will have warned <sought> by the second day.",
    "Another company took the same notice yesterday, and would rather rob the winners than go in first.",
    "The child of a family in <town> has gone over to <sought>. They beg the party to spare that one.",
    "<sought> will offer twice the price to be reported dead, and has a body ready.",
    "<patron> once took money from <sought>, who has kept the receipt and would show it at a trial.",
)


def is_the_gms(number: int) -> bool:
    """Whether no season's job will ever have that number."""
    return number <= 2 * _NUMBERS_A_SEASON or not 0 < number % _NUMBERS_A_SEASON <= _MOST_A_SEASON


def with_heirs(country: Country, spot: Spot, town: Town, district: District, day: int) -> Town:
    """Each takes over the jobs of the one who died."""
    for mark in district.marks(day):
        person_id = heir_id(spot.site_id, mark.since)
        if (mark.kind, mark.locale_id) == ("succession", spot.site_id) and person_id not in [
            each.person_id for each in town.people
        ]:
            heir = Casting(country.world, spot, "heir", mark.since).person(0, schema.roles()["leader"])
            last = [each for each in town.people if each.calling == "leader"][-1]
            heir = replace(
                heir, person_id=person_id, name=mark.heir, role=last.role, place=last.place, knows=last.knows
            )
            people = [replace(each, dead=True) if each is last else each for each in town.people]
            jobs = [
                replace(job, person_id=person_id) if job.person_id == last.person_id else job
                for job in town.jobs
            ]
            town = replace(town, people=(*people, heir), jobs=tuple(jobs))
    return town


def with_fresh_jobs(country: Country, spot: Spot, town: Town, lived: int) -> Town:
    """Those of the last two seasons. Any that lapsed a year ago, untaken, are forgotten."""
    jobs = [job for job in town.jobs if not (job.has_lapsed(lived - DAYS_IN_YEAR) and job.posted)]
    now, ids = (lived - 1) // DAYS_IN_SEASON, {job.job_id for job in town.jobs}
    people = [each for each in town.people if not each.dead and each.site_id == spot.site_id]
    for season in range(max(1, now - _SEASONS_ON_OFFER + 1), now + 1) if people else ():
        first = _NUMBERS_A_SEASON * (season + 1) + 1
        if job_id(country.world, spot, first) in ids:
            continue
        founding = Founding(country, spot, "season", season)
        draws, near = founding.casting.draws("goals"), founding.mentioned()
        roles = {each.calling: each for each in people[::-1]}
        broker = Broker(country, founding.casting, people, roles, anew=True)
        goals = draws.shuffled([*founding.sites, *founding.neighbours[:1]])[
            : min(_MOST_A_SEASON, spot.row["rank"] + 1)
        ]
        for number, goal in enumerate(goals, first):
            posted = season * DAYS_IN_SEASON + 1 + draws.below(DAYS_IN_SEASON // 3)
            lapses = (season + _SEASONS_ON_OFFER) * DAYS_IN_SEASON - draws.below(DAYS_IN_SEASON * 2 // 3)
            jobs.append(replace(broker.job(number, goal)[1], posted=posted, lapses=lapses))
        town = replace(town, names=near.names | broker.names | town.names, places=near.places | town.places)
    return replace(town, jobs=tuple(jobs))


def with_bounties(
    country: Country,
    spot: Spot,
    town: Town,
    district: District,
    day: int,
    inside_of: Callable[[Spot], Inside],
) -> Town:
    """The nearest settlement offers it. Until it is taken, it stands or falls with its outlaw."""
    kept = [job for job in town.jobs if not (job.kind == "outlaw" and job.state == "open")]
    ids, living = {job.job_id for job in kept}, [each for each in town.people if not each.dead]
    patron = min(living, key=lambda each: each.calling != "leader", default=None)
    for faction, lair in _outlaws(country, spot, district, day) if patron else ():
        if patron and (key := job_id(country.world, spot, job_prefix(faction.leader)[:-1])) not in ids:
            kept.append(_bounty(key, town, patron.person_id, faction, inside_of(lair)))
            town = replace(
                town,
                names={lair.site_id: lair.row["name"]} | town.names,
                places=town.places | {lair.site_id: lair.place},
            )
    return replace(town, jobs=tuple(kept))


def _outlaws(country: Country, spot: Spot, district: District, day: int) -> Iterator[tuple[Faction, Spot]]:
    for faction in district.factions(day).values():
        if not 0 < faction.notorious <= day or faction.ended:
            continue
        seat, locales = district.locale(faction.site_id).place, district.roster.locales.values()
        if (
            min((distance(seat, each.place), each.locale_id) for each in locales if each.rank)[1]
            == spot.site_id
        ):
            lairs = country.near(spot.place, JOB_REACH, False)
            yield from ((faction, each) for each in lairs if each.site_id == faction.site_id)


def _bounty(key: str, town: Town, patron: str, faction: Faction, inside: Inside) -> Job:
    found = [
        (room.room, each) for room in inside.rooms for each in room.occupants if each.name == faction.leader
    ]
    room, chief = found[0] if found else (1, chief_of(faction))
    whose = "" if faction.leader in faction.name else f", of {plain(faction.name)}"
    return Job(
        job_id=key,
        site_id=town.site_id,
        person_id=patron,
        kind="outlaw",
        title=f"A price on {faction.leader}",
        seeks="foe",
        to_site_id=faction.site_id,
        to_room=room,
        sought=faction.leader,
        occupant=chief,
        level=inside.level,
        reward=_BOUNTY.get(faction.kind, _BOUNTY_A_STRENGTH * faction.strength),
        offer=f"We have had enough of <sought>{whose}. The {faction.agents} come from <site>, <way>. "
        "<reward>, and I do not ask how.",
        notice=f"Wanted, dead or in irons: <sought>{whose}. <reward> from <patron>.",
        talk="They have put a price on <sought> at last. Nobody here means to earn it.",
        complication=_CATCHES[len(faction.leader) % len(_CATCHES)],
        done="<patron> has the bell rung, and the notice is torn up for keepsakes.",
        failed="The notice is found nailed to the door of <patron>, with the price crossed out and doubled.",
    )
