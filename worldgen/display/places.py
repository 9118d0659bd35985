"""The pages of a world, a hex, a site and a room."""

from __future__ import annotations

from exports.document.model import Lines, Page, counted, facts_of, title
from worldgen.base.shown import page_of
from worldgen.grid.addresses import address
from worldgen.model.entries import HexEntry, SiteEntry
from worldgen.model.world import WorldData
from worldgen.views.entries import RoomEntry, WholeSite


def world_facts(world: WorldData) -> list[tuple[str, object]]:
    col, row = world.start
    settlements = world.sites.filter(hidden=False)
    home = (
        settlements.filter(col=col, row=row).sort("rank", maintain_order=True)["name"].last()
        or "The wilderness"
    )
    holds = (
        counted(settlements.height, "settlement"),
        counted(world.sites.height - settlements.height, "hidden site"),
        counted(world.rumours.height, "rumour"),
        counted(world.realms.height, "realm"),
    )
    return [
        ("Seed", world.seed),
        ("Land", f"{world.size[0]}x{world.size[1]} hexes, {world.settings.style}: {', '.join(holds)}"),
        ("Start", f"{home!s} ({address(col, row)}), on {world.start_date}"),
    ]


@page_of.register
def world_page(world: WorldData) -> Page:
    return [title(world.name, f"{world.plane} plane"), facts_of(world_facts(world))]


def _kind(variant: str | None, kind: str) -> str:
    return f"{kind} ({variant.lower()})" if variant else kind


@page_of.register
def hex_page(entry: HexEntry) -> Page:
    names = ", ".join(name for name in (entry.region, entry.realm) if name)
    height = None if entry.elevation is None else f"{entry.elevation:,} m"
    page: Page = [
        title(f"{entry.address} {_kind(entry.variant_name, entry.biome)}", names),
        Lines([entry.description] if entry.description else [], "aloud"),
        facts_of(
            [
                ("Land", [fact for fact in (entry.landscape, entry.climate, height) if fact]),
                ("Danger", entry.danger),
                ("Glow", entry.bioluminescence and f"{entry.bioluminescence} of 100"),
                ("River", entry.river),
                ("Roads", [f"{way}: {name}" for way, name in entry.roads.items()]),
                ("Next to", [f"{way} {place}" for way, place in entry.neighbours.items()]),
                ("Known as", entry.knowledge),
                ("Note", entry.note),
            ]
        ),
    ]
    for site in entry.sites:
        page += site_page(site)
    if entry.rumours:
        page += [
            title("Rumours here"),
            facts_of([(rumour.truth or "-", rumour.text) for rumour in entry.rumours]),
        ]
    return page


@page_of.register
def site_page(site: SiteEntry) -> Page:
    about = [_kind(site.variant_name, site.kind), site.address]
    about += [
        word
        for word, applies in (("capital", site.capital), ("hidden", site.hidden), ("cleared", site.cleared))
        if applies
    ]
    people = f"{site.population:,}" if isinstance(site.population, int) else site.population
    return [
        title(site.name, ", ".join(about)),
        Lines([site.approach] if site.approach else [], "aloud"),
        facts_of(
            [
                ("People", people),
                ("Trade", site.trade),
                ("Inn", site.inn),
                ("Notable", site.person),
                ("For level", site.level),
                ("Here", site.occupant),
                ("Lair of", site.lair_of),
                ("Trouble", site.trouble),
                ("Secret", site.secret),
                ("Hook", site.hook),
            ]
        ),
    ]


@page_of.register
def whole_site_page(site: WholeSite) -> Page:
    from worldgen.views.site_pages import inside_page

    rooms, people = (
        inside_page(site.inside) if site.inside else [],
        site.settlement.page() if site.settlement else [],
    )
    return site_page(site) + site.notes + rooms + people


@page_of.register
def one_room_page(entry: RoomEntry) -> Page:
    from worldgen.views.site_pages import room_page

    return [room_page(entry.inside, entry.room)]
