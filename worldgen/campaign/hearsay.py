"""Where a party goes when it is sent to a site of which it has only heard."""

from travel.errors import fold
from travel.hexes import Hex, col_row, hex_at
from travel.state import Party
from worldgen.base.errors import WorldgenError
from worldgen.campaign.adapters.memory import Memory, Tale
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import address, parse_address
from worldgen.model.locating import names_a_site


def place_as_told(present: CampaignState, party: Party, place: object) -> tuple[Hex, str]:
    """Finds a place as the party would, with a word for the GM if that is not where it really is.

    Sending the party to a site's true hex would give a false rumour away.
    """
    world, memory = present.world(party.plane), present.memory(party.name, party.plane)
    if not isinstance(place, str) or parse_address(place):
        return hex_at(*world.locate(place)), ""
    if tale := tale_named(memory, place):
        col, row = col_row(memory.pin_of(tale)[1])
        told = f"The rumour puts {tale.name} at {address(col, row)}"
        if not world.window.holds(col, row):
            raise WorldgenError(f"{told}, which is off the map. Grow the map first.")
        wrong = world.sites.filter(site_id=tale.site_id, col=col, row=row).is_empty()
        return hex_at(col, row), f"{told}, so the party makes for there. It is not there." * wrong
    remembered = None if names_a_site(world.sites, place) else place_remembered(memory, place)
    return remembered or hex_at(*world.locate(place)), ""


def site_sought(present: CampaignState, party: Party, place: object) -> str | None:
    """The id of a site that the GM has named, and of which the party has no tale to go by."""
    world, memory = present.world(party.plane), present.memory(party.name, party.plane)
    if not names_a_site(world.sites, place):
        return None
    site_id, hidden = world.find_site(place)["site_id", "hidden"].row(0)
    return site_id if hidden and site_id not in memory.known.sites and site_id not in memory.pins() else None


def tale_named(memory: Memory, name: object) -> Tale | None:
    return next((tale for tale in memory.pins().values() if _bare(tale.name) == _bare(str(name))), None)


def place_remembered(memory: Memory, name: object) -> Hex | None:
    """Where a party's map has a site of that name, which may since have been renamed or removed."""
    landmarks = memory.known.landmarks.copy()
    return next(
        (at for at in landmarks for site in landmarks[at] if _bare(site.name) == _bare(str(name))), None
    )


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")
