"""A world's settlements as they now stand, in today's names, and the jobs that lead to each site."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from travel.hexes import MILES_PER_HEX, Hex, bearing, col_row, distance
from travel.wording import COMPASS
from worldgen.model.world import WorldData
from worldgen.places.inside import Inside
from worldgen.places.wording import filled, in_its_place
from worldgen.society.annals.realms import Annals
from worldgen.society.country import Country, Spot
from worldgen.society.powers.affairs import Affairs, Archive, people_names, realm_names
from worldgen.society.powers.almanac import is_fair_day
from worldgen.society.powers.founding import could_be_held
from worldgen.society.powers.garrisons import with_garrison
from worldgen.society.powers.markets import Market, market_of
from worldgen.society.powers.model import Mark, first_day, week_of
from worldgen.society.powers.schema import marks
from worldgen.society.towns.casting import person_of_calling
from worldgen.society.towns.founding import JOB_REACH, Founding
from worldgen.society.towns.jobs import JOB_LINES, with_jobs
from worldgen.society.towns.model import Gossip, Job, Person, Town, home_of
from worldgen.society.towns.renewing import with_bounties, with_fresh_jobs, with_heirs

_MENTION = re.compile(r"<([@~])([^<>]+)>")
_Record = TypeVar("_Record", Person, Job, Gossip, Town)


class Society:
    def __init__(self, world: WorldData) -> None:
        self.world, self.country = world, Country(world)
        self._records: dict[str, Town] = {}
        self.affairs = Affairs(world.archive or Archive(world), person_of_calling, world.recall)
        self.lived = self.affairs.archive.terms.lived(first_day(week_of(world.day)))

    @staticmethod
    def of(world: WorldData) -> Society:
        """It is kept with the world, so nothing is made twice."""
        society: Society = vars(world).setdefault("_society", Society(world))
        return society

    def __reduce__(self) -> tuple[Any, ...]:
        return Society, (self.world,)

    def record(self, spot: Spot) -> Town:
        """As stored or generated, and as time has changed it. Those made there may since have moved."""
        if spot.site_id not in self._records:
            town = self.world.stored_towns.get(spot.site_id) or self.world.recall(
                f"town {spot.site_id}", Town, lambda: Founding(self.country, spot).town()
            )
            if week_of(day := self.world.day):
                country, district = self.country, self.affairs.at(spot.place)
                town = with_fresh_jobs(
                    country, spot, with_heirs(country, spot, town, district, day), self.lived
                )
                town = with_bounties(country, spot, town, district, day, self._held)
            self._records[spot.site_id] = town
        return self._records[spot.site_id]

    def marks_on(self, spot: Spot) -> list[Mark]:
        """Until the first turn, there are only camps."""
        untouched = not (week_of(self.world.day) or self.affairs.archive.latest)
        if untouched and not could_be_held(spot):
            return []
        return [
            each
            for each in self.affairs.at(spot.place).marks(self.world.day)
            if each.locale_id == spot.site_id
        ]

    def lines_in_ruin(self, spot: Spot) -> dict[str, str | None]:
        """Those of a settlement's entry that no longer hold."""
        sights = [row.sight for each in self.marks_on(spot) if (row := marks()[each.kind]).shuts]
        return {"approach": sights[0], "inn": None} if sights else {}

    def market(self, spot: Spot) -> Market:
        world = self.world
        fair = is_fair_day(world.dice, spot.site_id, spot.row["rank"], world.start_date.plus(world.day - 1))
        return market_of(self.marks_on(spot), fair and week_of(world.day) > 0)

    @cached_property
    def names(self) -> dict[str, str]:
        """Of whatever news may mention."""
        return self.site_names | realm_names(self.world) | people_names(self.world.stored_towns.values())

    @cached_property
    def annals(self) -> Annals:
        return Annals(self.world)

    def _held(self, spot: Spot) -> Inside:
        """As the save has it, or else as generated; with any faction's camp."""
        inside = self.world.stored_insides.get(spot.site_id) or self.country.inside(spot)
        camp = next((each for each in self.marks_on(spot) if each.kind == "held"), None)
        holder = (
            (self.affairs.at(spot.place).factions(self.world.day)[camp.faction_id], camp) if camp else None
        )
        return with_garrison(inside, holder, self.country.cast)

    def spot(self, site_id: str) -> Spot:
        """Of a site on the map."""
        return self.country.named([site_id])[0]

    @cached_property
    def site_names(self) -> dict[str, str]:
        return dict(self.world.sites["site_id", "name"].rows())

    @cached_property
    def stored_people(self) -> dict[str, Person]:
        return {each.person_id: each for town in self.world.stored_towns.values() for each in town.people}

    def town(self, site_id: str) -> Town:
        """With those who live there now, in plain words."""
        stored = self.world.stored_towns
        own = self.record(self.spot(site_id)) if site_id in self.site_names else stored[site_id]
        tellers = [
            Teller(self, each) for each in (own, *(town for key, town in stored.items() if key != site_id))
        ]
        teller = tellers[0]
        return replace(
            teller.worded(own, site_id, "trouble", "truth", "if_left"),
            people=tuple(
                by.person(each) for by in tellers for each in by.town.people if each.site_id == site_id
            ),
            shops=tuple(each for by in tellers for each in by.town.shops if each.site_id == site_id),
            jobs=tuple(job for by in tellers for job in by.jobs(site_id=site_id)),
            gossip=tuple(
                teller.worded(each, site_id, "says", "truth")
                for each in own.gossip
                if teller.is_news(each.says)
            ),
        )

    def patrons_of(self, spot: Spot) -> list[Town]:
        """The records with a job that leads to a wild site, on the map or off it."""
        near = {each.site_id: self.record(each) for each in self.country.near(spot.place, JOB_REACH, True)}
        towns = (near | dict(self.world.stored_towns) | near).values()
        return [town for town in towns if any(job.to_site_id == spot.site_id for job in town.jobs)]

    def inside(self, spot: Spot) -> Inside:
        """With the objects of the jobs that lead to it."""
        jobs = {}
        for teller in (Teller(self, town) for town in self.patrons_of(spot)):
            for job in teller.jobs(to_site_id=spot.site_id):
                if job.state != "withdrawn":
                    patron = f"{teller.name(job.person_id)} of {teller.name(job.site_id)}"
                    note = f"Job {job.job_id}, for {patron}: {job.title}. {job.there} {job.complication}"
                    jobs[job.job_id] = job, note.strip()
        inside = with_jobs(self._held(spot), jobs)
        met = (
            {job.occupant.creature for job, _ in jobs.values() if job.occupant} & self.country.cast.keys()
            if jobs
            else ()
        )
        creatures = {name: self.country.cast[name] for name in sorted(met)} | inside.creatures
        return replace(inside, name=spot.row["name"], creatures=creatures)


class Teller:
    """Puts one record's texts into words. Whatever speaks of a place that is gone is left out."""

    def __init__(self, society: Society, town: Town) -> None:
        self._society, self.town = society, town

    @cached_property
    def _names(self) -> dict[str, str]:
        town = self.town
        return town.names | {each.shop_id: each.name for each in town.shops}

    @cached_property
    def _people(self) -> dict[str, Person]:
        return {each.person_id: each for each in self.town.people}

    def name(self, key: str) -> str:
        if person := self._people.get(key) or self._society.stored_people.get(key):
            return f"the late {person.name}" if person.dead else person.name
        return self._society.site_names.get(key) or self._names.get(key, "someone")

    def place(self, site_id: str) -> Hex:
        return self.town.places[site_id]

    def exists(self, key: str) -> bool:
        person = self._society.stored_people.get(key)
        site_id = person.site_id if person else home_of(key)
        place = self.town.places.get(site_id)
        return site_id in self._society.site_names or (
            place is not None and not self._society.world.window.holds(*col_row(place))
        )

    def holds(self, text: str) -> bool:
        return all(self.exists(key) for _, key in _MENTION.findall(text))

    def is_news(self, text: str) -> bool:
        """Nobody gossips about the dead."""
        people = [
            self._people.get(key) or self._society.stored_people.get(key) for _, key in _MENTION.findall(text)
        ]
        return self.holds(text) and not any(person and person.dead for person in people)

    def way(self, start: str, end: str) -> str:
        here, there = self.place(start), self.place(end)
        miles = distance(here, there) * MILES_PER_HEX
        return f"{miles} miles to the {COMPASS[bearing(here, there)]}" if miles else "close by"

    def words(self, text: str, at: str) -> str:
        def mention(found: re.Match[str]) -> str:
            sign, key = found.groups()
            words = (
                self.name(key) if sign == "@" else self.way(at, key) if key in self.town.places else found[0]
            )
            return in_its_place(words, found)

        return _MENTION.sub(mention, text)

    def worded(self, record: _Record, at: str, *lines: str) -> _Record:
        return replace(record, **{line: self.words(getattr(record, line), at) for line in lines})

    def person(self, person: Person) -> Person:
        ties = tuple(
            replace(tie, text=self.words(tie.text, person.site_id))
            for tie in person.ties
            if self.holds(tie.text)
        )
        person = replace(person, ties=ties, knows=person.knows if self.holds(person.knows) else "")
        return self.worded(person, person.site_id, "place", "knows", "secret")

    def jobs(self, **wanted: str) -> Iterator[Job]:
        lived = self._society.lived
        lapsed = set[str]()
        for job in self.town.jobs:
            if job.has_lapsed(lived) or job.after in lapsed:
                lapsed.add(job.job_id)
            asked_for = all(getattr(job, field) == value for field, value in wanted.items())
            if asked_for and job.posted <= lived and self.exists(job.site_id):
                stands = self.exists(job.to_site_id) and job.job_id not in lapsed
                yield self._job(job if stands or job.state == "done" else replace(job, state="withdrawn"))

    def _job(self, job: Job) -> Job:
        names = {
            "patron": f"<@{job.person_id}>",
            "town": f"<@{job.site_id}>",
            "site": f"<@{job.to_site_id}>",
            "way": f"<~{job.to_site_id}>",
            "sought": job.called or job.sought,
            "reward": f"{job.reward:,} gp",
        }
        job = replace(job, **{line: filled(getattr(job, line), names) for line in JOB_LINES})
        return self.worded(job, job.site_id, "sought", *JOB_LINES)
