"""Commands that found a campaign, and that make parties or join them."""

from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import Any

from travel import engine
from travel.errors import fold
from travel.hexes import hex_at
from travel.party.muster import check_party
from travel.rules.journey import JourneyRules
from travel.sheets import Name, PartySheet
from travel.state import Party
from worldgen.base import limits
from worldgen.base.arguments import Source, record_of, several
from worldgen.base.errors import WorldgenError, user_errors
from worldgen.base.reading import blaming
from worldgen.campaign.commands.base import VERSIONS, Action, Run, checked, handles
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry, Remark
from worldgen.grid.addresses import address_of
from worldgen.grid.window import Window
from worldgen.model.settings import Settings
from worldgen.model.world import WorldData
from worldgen.rules.book import Rules


class Found(Action, frozen=True, tag="found"):
    """The first command, which holds every input in full."""

    generator: int
    engine: int
    settings: Settings
    window: Window
    plane: str
    house_rules: dict[str, Any]
    sheet: PartySheet


class AddParty(Action, frozen=True, tag="add_party"):
    """Bring in another party, on the day and the plane of the one that the command is given for."""

    sheet: PartySheet
    at: str


class Split(Action, frozen=True, tag="split"):
    """Make a new party of some of the one that the command is given for."""

    name: Name
    going: tuple[str, ...]
    supplies: int | None = None


class Merge(Action, frozen=True, tag="merge"):
    """Make another party a part of the one that the command is given for."""

    other: str


@user_errors()
def party_sheet(source: Source | PartySheet | None, rules: Rules) -> PartySheet:
    """A user's party, checked against the rules; or else the sample party."""

    if source is None:
        from importlib.resources import as_file, files

        with as_file(files("travel") / "sample_party.toml") as sample:
            source = record_of(sample, PartySheet, "party file")
    sheet = record_of(source, PartySheet, "party file")
    with nullcontext() if isinstance(source, Mapping | PartySheet) else blaming(source):
        return check_party(sheet, rules.section(JourneyRules))


def found(present: CampaignState, world: WorldData, sheet: PartySheet) -> Entry:
    run, facts = Run(present, None), present.facts
    run.begin(
        sheet.name, Found(*VERSIONS, world.settings, world.window, world.plane, world.book.changes(), sheet)
    )
    stored = present.blobs.put_world(world)
    facts.set("map", world.plane, stored)
    for key, value in (("plane", world.plane), ("rules", stored.rules), ("parties", [])):
        facts.set("campaign", key, value)
    facts.set("campaign", "weather eras", [(1, stored.rules)])
    run.remarks = [Remark("founded", (world.fingerprint,), f"The campaign in {world.name} begins.")]
    return _bring_in(run, sheet, world.plane, world.start, 1)


@handles(Found)
def _found_again(run: Run, order: Found) -> list[Entry]:
    raise WorldgenError("A campaign is founded only once, by its first command.")


def _read_newcomers(run: Run, options: dict[str, Any]) -> AddParty:
    place = run.place(options["at"]) if "at" in options else run.party.position
    return AddParty(
        party_sheet(options.get("sheet"), run.present.rules.on(run.party.plane)), address_of(place)
    )


@handles(AddParty, _read_newcomers)
def _add_party(run: Run, order: AddParty) -> list[Entry]:
    return [_bring_in(run, order.sheet, run.party.plane, order.at, run.party.day)]


def _bring_in(run: Run, sheet: PartySheet, plane: str, at: object, day: int) -> Entry:
    _enrol(run.present, sheet.name, 0)
    land = run.present.land(plane)
    step = engine.begin(
        run.present.scene(sheet.name, plane), sheet, hex_at(*land.world.locate(at)), plane, day
    )
    # A party needs no telling what its starting place looks like.
    return run.keep(step, land, described=False)


@handles(Split, lambda _, options: checked(Split, options | {"going": several(options.get("going"))}))
def _split(run: Run, order: Split) -> Iterator[Entry]:
    present, party = run.present, run.party
    present.refuse_while_waiting("the parties")
    scene, land = present.scene(party.name, party.plane), present.land(party.plane)
    staying, leaving = engine.split(scene, party, order.name, order.going, order.supplies)
    _enrol(present, leaving.party.name, party.day)
    for plane in present.planes:
        present.memory(leaving.party.name, plane).absorb(present.memory(party.name, plane))
    # The first step holds the whole change, so that no point in the history has half of it.
    present.put_party(leaving.party)
    yield run.keep(staying, land)
    yield run.keep(leaving, land, follow=False)


@handles(Merge, lambda run, options: Merge(run.present.party(str(options.get("other"))).name))
def _merge(run: Run, order: Merge) -> list[Entry]:
    present, party, others = run.present, run.party, run.present.party(order.other)
    present.refuse_while_waiting("the parties")
    for plane in present.planes:
        theirs = present.memory(others.name, plane)
        present.memory(party.name, plane).absorb(theirs)
        theirs.clear()
    step = engine.merge(present.scene(party.name, party.plane), party, others)
    present.facts.set("campaign", "parties", [name for name in present.party_names if name != others.name])
    return [run.keep(step, present.land(party.plane))]


def _enrol(present: CampaignState, name: str, resumes_by: int) -> None:
    """A party that was merged away keeps its name in the log, which only a later split may carry on."""
    names, former = present.party_names, present.facts.find("party", name, Party)
    if fold(name) in map(fold, names):
        raise WorldgenError(f"There is already a party called {name!r}. Give this one another name.")
    if former and former.day > resumes_by:
        raise WorldgenError(f"The log has an earlier party called {name!r}. Give this one another name.")
    if len(names) >= limits.PARTIES:
        raise WorldgenError(f"A campaign has at most {limits.PARTIES} parties.")
    present.facts.set("campaign", "parties", [*names, name])
