"""Finds people, shops and jobs by what the GM types, and stores changes to them."""

from typing import Any

from msgspec.structs import replace

from travel.errors import fold
from travel.hexes import hex_at
from travel.state import Party
from travel.surroundings import Site
from worldgen.base.errors import WorldgenError
from worldgen.campaign.state import TOWNS, CampaignState
from worldgen.society.towns.jobs import job_prefix
from worldgen.society.towns.model import Job, Person, Shop, Town
from worldgen.society.towns.society import Society, Teller

Record = Person | Shop | Job
LISTS = {"person": "people", "shop": "shops", "job": "jobs"}
_MOST_SEARCHED = 200
"""On a map of more settlements, one that play has not touched must be named."""


def id_of(record: Record) -> str:
    return str(getattr(record, record.__struct_fields__[0]))


class Ledger:
    """On one plane, from beside one party."""

    def __init__(self, present: CampaignState, party: Party, plane: str) -> None:
        self.present, self.party, self.plane = present, party, plane
        self.society = Society.of(present.world_with_insides(plane, party.day))

    def settlement(self, place: object = None) -> Site:
        """The one named, or the greatest in the hex named or in the party's."""
        world = self.society.world
        if place is None:
            if self.plane != self.party.plane:
                raise WorldgenError("The party is on another plane. Name a settlement.")
            sites = self.present.land(self.plane).sites(self.party.position)
        else:
            sites = self.present.land(self.plane).sites(hex_at(*world.locate(place)))
            sites = (
                tuple(site for site in sites if fold(str(place)) in (fold(site.name), fold(site.site_id)))
                or sites
            )
        site = max(sites, key=lambda site: site.rank, default=None)
        if not (site and site.rank):
            raise WorldgenError(
                "There is no settlement here." if place is None else f"{place} is not a settlement."
            )
        return site

    def here(self) -> list[str]:
        sites = (
            self.present.land(self.plane).sites(self.party.position) if self.plane == self.party.plane else ()
        )
        return [site.site_id for site in sites if site.rank]

    def require_presence(self, record: Record, name: str) -> None:
        if record.site_id not in self.here():
            town = self.society.site_names.get(record.site_id, "another place")
            raise WorldgenError(f"{name} is in {town}, and {self.party.name} is not.")

    def find(self, what: str, typed: str, at: object = None) -> Any:
        """In plain words. It is sought `at` a settlement; or else here, in those touched, and anywhere."""
        society, key = self.society, fold(typed)
        settled = society.world.sites.filter(society.world.sites["rank"] > 0)
        owners = [
            site_id
            for site_id, name in settled["site_id", "name"].rows()
            if typed.lower().startswith((job_prefix(name), f"{site_id}/"))
        ]
        touched = [site_id for site_id in society.world.stored_towns if site_id in society.site_names]
        everywhere = settled["site_id"].to_list() if settled.height <= _MOST_SEARCHED else []
        for towns in (
            [[self.settlement(at).site_id]] if at is not None else [owners, self.here(), touched, everywhere]
        ):
            records = [each for site_id in towns for each in getattr(society.town(site_id), LISTS[what])]
            numbered = what == "job" and typed.isdigit()
            exact = [each for each in records if key in map(fold, _spellings(each, numbered))]
            # A role means whoever has it now.
            exact = [each for each in exact if not getattr(each, "dead", False)] or exact
            found = exact or [each for each in records if key and not numbered and key in fold(label(each))]
            if len(found) == 1:
                return found[0]
            if found:
                choices = [f"{label(each)} ({society.site_names[each.site_id]})" for each in found[:6]]
                raise WorldgenError(
                    f"That could be {' or '.join(choices)}. Give more of the name, or the settlement."
                )
        raise WorldgenError(
            f"There is no {what} {typed!r}{'' if everywhere or at else ' here. Name its settlement'}."
        )

    def record(self, site_id: str) -> Town:
        society = self.society
        return (
            society.record(society.spot(site_id))
            if site_id in society.site_names
            else society.world.stored_towns[site_id]
        )

    def holder(self, what: str, told: Record) -> tuple[Town, Any]:
        """The record that holds something, and the thing as it is stored there."""
        towns = [self.record(told.site_id), *self.society.world.stored_towns.values()]
        return next(
            (town, each)
            for town in towns
            for each in getattr(town, LISTS[what])
            if id_of(each) == id_of(told)
        )

    def store(self, town: Town) -> None:
        self.present.store_plane(self.plane)
        self.present.facts.set(f"{TOWNS}/{self.plane}", town.site_id, town)
        self.society = Society.of(self.present.world_with_insides(self.plane, self.party.day))

    def change(self, what: str, told: Record, **values: Any) -> None:
        town, stored = self.holder(what, told)
        records = tuple(
            replace(each, **values) if each is stored else each for each in getattr(town, LISTS[what])
        )
        self.store(replace(town, **{LISTS[what]: records}))

    def name(self, told: Record, key: str) -> str:
        """The present name of a person or a site that something mentions."""
        what = type(told).__name__.lower()
        return Teller(self.society, self.holder(what, told)[0]).name(key)

    def all_jobs(self) -> list[Job]:
        """Of the settlements that play has touched."""
        return [
            job
            for town in self.society.world.stored_towns.values()
            for job in Teller(self.society, town).jobs()
        ]


def label(record: Record) -> str:
    return record.title if isinstance(record, Job) else record.name


def _spellings(record: Record, numbered: bool) -> tuple[str, ...]:
    if isinstance(record, Job):
        return (record.job_id.rpartition("-")[2],) if numbered else (record.job_id, record.title)
    callings = (record.role, record.calling) if isinstance(record, Person) else (record.kind,)
    return id_of(record), record.name, *callings
