"""Factions, their marks and the annals as the GM's pages."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from exports.document.model import Block, Group, Heading, Items, Line, Page, Strong, facts_of
from travel.hexes import col_row
from travel.wording import capital, listed, plural
from worldgen.grid.addresses import address_of
from worldgen.places.inside import Inside
from worldgen.rules.built_in import MATERIAL
from worldgen.society.annals.realms import Annal
from worldgen.society.country import Spot
from worldgen.society.powers import schema
from worldgen.society.powers.affairs import District
from worldgen.society.powers.almanac import fair_of
from worldgen.society.powers.deeds import attitude
from worldgen.society.powers.model import Faction
from worldgen.society.towns.society import Society

_STRENGTHS = ("weak", "middling", "strong")


def where(society: Society, district: District, locale_id: str) -> str:
    """A locale's name and address."""
    locale = district.locale(locale_id)
    beyond = ", off the map" * (not society.world.window.holds(*col_row(locale.place)))
    return (
        district.words(f"at {locale.mention}", society.names)[3:] + f" ({address_of(locale.place)}{beyond})"
    )


def faction_block(society: Society, district: District, faction: Faction, party: str = "") -> Block:
    day, kind = society.world.day, schema.kinds()[faction.kind]
    rival = district.factions(day).get(faction.rival)
    marks = [each for each in district.marks(day) if each.faction_id == faction.faction_id and each.is_plain]
    scheme = schema.schemes().get(faction.scheme)
    aside = (
        f"ended on day {faction.ended}"
        if faction.ended
        else f"{faction.kind}, {_STRENGTHS[faction.strength - 1]}"
    )
    facts = [
        ("Seat", where(society, district, faction.site_id)),
        ("Leader", faction.leader),
        ("Wants", kind.aim),
        ("Now", faction.goal or "Biding its time"),
        ("At", scheme and where(society, district, faction.target)),
        ("Clock", (faction.steps and f"{faction.progress} of {faction.steps}") or None),
        ("Rival", rival and capital(rival.name)),
        (
            "Agents",
            faction.agents
            + f", as {faction.creature}" * (plural(faction.creature.lower()) != faction.agents),
        ),
        (
            "Its work",
            "; ".join(
                f"{where(society, district, each.locale_id)} is {schema.marks()[each.kind].label}"
                for each in marks
            ),
        ),
        (f"To {party}", party and capital(attitude(faction, party))),
    ]
    worded = [
        (label, capital(district.words(str(text or ""), society.names)))
        for label, text in facts[: 2 if faction.ended else None]
    ]
    heading = Heading(
        3, capital(district.words(faction.name, society.names)), f"faction-{faction.faction_id}", aside
    )
    return Group("room background", [heading, facts_of(worded)])


def notes_on(society: Society, spot: Spot, inside: Inside | None) -> Page:
    """What the factions, the calendar and the annals add to a site's page."""
    if society.world.plane != MATERIAL:
        return []
    world, day, now = society.world, society.world.day, list[str]()
    if (marks := [each for each in society.marks_on(spot) if each.kind != "succession"]) or inside is None:
        district = society.affairs.at(spot.place)
        now += [district.meaning(mark, day) for mark in marks if mark.is_plain]
        for faction in (each for each in district.factions(day).values() if not each.ended):
            aim = faction.goal[:1].lower() + faction.goal[1:]
            if faction.site_id == spot.site_id:
                now.append(
                    f"The seat of {faction.name}, under {faction.leader}." + f" Now: {aim}." * bool(aim)
                )
            elif faction.scheme and faction.target == spot.site_id:
                now.append(f"Under way, by {faction.name}: {aim} ({faction.progress} of {faction.steps}).")
        now = [district.words(line, society.names) for line in now]
    sights = [row.sight for each in marks if each.is_plain and not (row := schema.marks()[each.kind]).shuts]
    fair = fair_of(world.dice, spot.site_id, spot.row["rank"])
    facts = [
        ("To be seen", " ".join(sights)),
        *(("Factions", line) for line in now),
        ("Fair", fair and f"The {fair.name}, from day {fair.date.day_of_season} of {fair.date.season}"),
        *(
            ("Annals", " ".join(_in_words(society, each)))
            for each in society.annals.of_site(spot, inside)
            if inside
        ),
    ]
    return [Group("background", [facts_of(facts)])] if any(text for _, text in facts) else []


def _in_words(society: Society, annal: Annal) -> tuple[str, str]:
    now = society.world.start_date.plus(society.world.day - 1).year
    return f"{now - annal.year} years ago.", f"{annal.text} {annal.trace}".rstrip()


def annals_page(society: Society, annals: Iterable[Annal]) -> Page:
    page: Page = []
    for realm, own in groupby(annals, lambda each: each.realm):
        alike: dict[tuple[object, ...], list[Annal]] = {}
        for annal in own:
            name = society.site_names.get(annal.site_id or "", "") * (annal.kind == "site")
            alike.setdefault((annal.year, annal.text.replace(name, "")), []).append(annal)
        page += [Heading(2, capital(realm)), Items([_annal_line(society, *each) for each in alike.values()])]
    return page


def _annal_line(society: Society, annal: Annal, *others: Annal) -> Line:
    """`others` are of other sites, of which the same is told."""
    when, text = _in_words(society, annal)
    names = [society.site_names.get(each.site_id or "", "") for each in (annal, *others)]
    if annal.kind == "treasure":
        return [f"{text.removesuffix('.')} of {names[0]}."]
    if annal.kind == "site":
        return [text + (f" The same is told of {listed(names[1:])}." if others else "")]
    return [Strong(when), f" {text}"]
