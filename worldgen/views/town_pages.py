"""A settlement as the GM's page and plan, and as a first evening."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from exports.books.entries import mention
from exports.document.model import (
    Block,
    Group,
    Heading,
    Items,
    Line,
    Lines,
    Page,
    Strong,
    facts_of,
    table_of_values,
)
from travel.hexes import MILES_PER_HEX, distance
from travel.rules.journey import JourneyRules
from travel.text.encounter_english import numbers
from travel.wording import money
from worldgen.grid.addresses import address_of
from worldgen.society.towns.founding import JOB_REACH
from worldgen.society.towns.model import Job, Person, Shop, Town
from worldgen.society.towns.prices import price_of
from worldgen.society.towns.rumours import rumour_table
from worldgen.society.towns.society import Society, Teller

if TYPE_CHECKING:
    from exports.plans.towns.model import TownPlan

_AN_EVENINGS = 3
"""People, and jobs."""
_SITES_NEARBY = 6


@dataclass(frozen=True)
class Settlement:
    """With the prices of a season, for a party."""

    town: Town
    season: str
    party: str
    society: Society = field(compare=False, repr=False)

    @staticmethod
    def of(society: Society, site_id: str, season: str | None = None, party: str = "") -> Settlement:
        return Settlement(society.town(site_id), season or society.world.start_date.season, party, society)

    @cached_property
    def numbers(self) -> dict[str, tuple[int, str]]:
        """Of each named building on the plan, with its kind."""
        kinds: dict[str, str] = {each.name: each.kind for each in self.town.shops}
        kinds |= {each.place: each.building for each in self.town.people if each.place not in kinds}
        return {name: (number, kind) for number, (name, kind) in enumerate(kinds.items(), 1)}

    def plan(self, shown: Collection[str] | None = None) -> TownPlan:
        """With `shown`, only the buildings of those names are marked."""
        from exports.plans.towns.model import Landmark
        from worldgen.society.town_plans import town_plan

        row = self.society.spot(self.town.site_id).row
        landmarks = [Landmark(number, name, kind) for name, (number, kind) in self.numbers.items()]
        marked = None if shown is None else [each.number for each in landmarks if each.name in shown]
        people = f"{row['population']:,} people" if isinstance(row["population"], int) else ""
        return town_plan(
            self.society.world, row, landmarks, ", ".join(filter(None, (row["kind"], people))), marked
        )

    def _building(self, name: str) -> str:
        return f"{name} ({self.numbers[name][0]})"

    def _named(self, person_id: str) -> Person:
        return next(each for each in self.town.people if each.person_id == person_id)

    def page(self) -> Page:
        town = self.town
        return [
            *self.trouble(),
            *self.board(),
            *self.rumours(),
            Heading(2, "People"),
            *map(self.person, town.people),
            Heading(2, "Shops and services", aside=f"prices in {self.season.lower()}"),
            *map(self.shop, town.shops),
        ]

    def trouble(self) -> Page:
        if not self.town.truth or "trouble" in self.society.world.rewritten.get(self.town.site_id, {}):
            return []
        return [
            Group(
                "background",
                [facts_of([("The truth", self.town.truth), ("If nobody acts", self.town.if_left)])],
            )
        ]

    def rumours(self) -> Page:
        table = rumour_table(self.society.world, self.town)
        rows = [
            (face, f"{row.says} [{'True' if row.true else 'False'}. {row.truth}]")
            for face, row in enumerate(table, 1)
        ]
        return (
            [Heading(2, "Rumours"), table_of_values([f"d{len(rows)}", "Said, and the truth"], rows)]
            if rows
            else []
        )

    def roll_call(self) -> Block:
        rows = [
            (each.name, each.role + " (dead)" * each.dead, self._building(each.place))
            for each in self.town.people
        ]
        return table_of_values(["name", "role", "found at"], rows)

    def person(self, person: Person, briefly: bool = False) -> Block:
        about = f"{person.role}, {'dead' if person.dead else self._building(person.place)}"
        creature = self.society.country.cast.get(person.creature)
        jobs = [
            f"{job.title} ({job.job_id})"
            for job in self.town.jobs
            if job.person_id == person.person_id and job.state in ("open", "taken")
        ]
        facts: list[tuple[str, object]] = [
            ("Manner", person.manner),
            ("Wants", person.want),
            ("Secret", person.secret),
            ("Job", jobs),
        ]
        if not briefly:
            facts += [
                ("Knows", person.knows and f"'{person.knows}'"),
                ("Ties", " ".join(tie.text for tie in person.ties)),
            ]
            facts.append(("As", creature and f"{creature.name}. {numbers(creature)}"))
        return Group(
            "room background", [Heading(3, person.name, aside=about), facts_of([] if person.dead else facts)]
        )

    def shop_list(self) -> Block:
        return table_of_values(
            ["name", "kind", "keeper"],
            [
                (self._building(each.name), each.kind, self._named(each.person_id).name)
                for each in self.town.shops
            ],
        )

    def shop(self, shop: Shop) -> Block:
        prices, spot = (
            self.society.world.rules.section(JourneyRules).prices,
            self.society.spot(self.town.site_id),
        )
        market, favour = self.society.market(spot), self.town.favour.get(self.party, 0)
        wares: list[Line] = [
            [Strong(f"{ware.name}, {money(price)}."), f" {ware.text}".rstrip()]
            for ware in shop.wares
            if (price := price_of(ware, prices, spot.row["rank"], self.season, market, favour)) is not None
        ]
        heading = Heading(
            3, self._building(shop.name), aside=f"{shop.kind}, kept by {self._named(shop.person_id).name}"
        )
        return Group("room", [heading, Lines([shop.sight] * (not market.shut), "aloud"), Items(wares)])

    def board(self) -> Page:
        jobs = [job for job in self.town.jobs if job.state != "withdrawn"]
        return [Heading(2, "Jobs"), *map(self.job, jobs)] if jobs else []

    def job(self, job: Job, briefly: bool = False) -> Block:
        holder = next(
            (
                town
                for town in self.society.world.stored_towns.values()
                if job.job_id in [each.job_id for each in town.jobs]
            ),
            self.town,
        )
        teller, patron = Teller(self.society, holder), self._named(job.person_id)
        state = {"open": "", "later": f"once {job.after} is done", "taken": f"taken by {job.party}"}.get(
            job.state, job.state
        )
        terms = [
            job.job_id,
            f"{job.reward:,} gp",
            job.level and f"level {job.level}",
            job.days and f"{job.days} days",
            state,
        ]
        terms += [f"due by day {job.due}"] * bool(job.due and job.state == "taken")
        room = f", room {job.to_room}" if job.to_room else ""
        site = f"{teller.name(job.to_site_id)} ({address_of(teller.place(job.to_site_id))})"
        where = f"{job.sought}, at {site}{room}. {job.there}"
        facts = [
            ("Patron", f"{patron.name}, the {patron.role}, at {self._building(patron.place)}"),
            ("Sought", where),
            ("But", job.complication),
        ]
        facts += [] if briefly else [("Notice", job.notice), ("If done", job.done), ("If failed", job.failed)]
        heading = Heading(3, job.title, aside=", ".join(map(str, filter(None, terms))))
        return Group("room background", [heading, Lines([f"'{job.offer}'"], "aloud"), facts_of(facts)])

    def first_evening(self, level: int) -> Page:
        """What a GM needs to begin, for a party of some level."""
        jobs = [job for job in self.town.jobs if job.state == "open"]
        jobs = sorted(
            jobs,
            key=lambda job: (
                max(0, (job.level or 0) - level - 1),
                job.level is None,
                abs((job.level or 0) - level),
            ),
        )[:_AN_EVENINGS]
        living = [each for each in self.town.people if not each.dead]
        people = sorted(living, key=lambda each: each.person_id not in [job.person_id for job in jobs])[
            :_AN_EVENINGS
        ]
        return [
            *self.trouble(),
            Heading(2, "Three people"),
            *(self.person(each, briefly=True) for each in people),
            Heading(2, "Work"),
            *(self.job(each, briefly=True) for each in jobs),
            *self.rumours(),
            *self._nearby(),
        ]

    def _nearby(self) -> Page:
        here = self.society.spot(self.town.site_id).place
        spots = [
            each
            for each in self.society.country.near(here, JOB_REACH, False)
            if each.site_id in self.society.site_names
        ]
        lines: list[Line] = []
        for spot in spots[:_SITES_NEARBY]:
            miles, level = distance(here, spot.place) * MILES_PER_HEX, self.society.country.inside(spot).level
            about = f", {spot.row['kind'].lower()}, {miles} miles, level {level}. {spot.row['occupant']}"
            lines.append([mention(spot.row), about])
        return [Heading(2, "Nearby"), Items(lines)] if lines else []
