"""Where a party goes when it is sent to a site of which it has only heard."""

from travel.errors import fold
from travel.hexes import Hex, hex_at
from travel.state import Party
from worldgen.campaign.present import Present
from worldgen.errors import WorldgenError
from worldgen.grid.addresses import address, parse_address


class Hearsay:
    """Finds places as the party would. Sending it to a site's true hex would give a false rumour away."""

    def __init__(self) -> None:
        self.notices: list[str] = []
        """For the GM, wherever that is not the true place."""

    def locate(self, present: Present, party: Party, place: object) -> Hex:
        world = present.world(party.plane)
        if not isinstance(place, str) or parse_address(place):
            return hex_at(*world.locate(place))
        known = present.knowledge(party.name, party.plane).known
        tales = [tale for site, tale in known.rumoured.copy().items() if site not in known.sites]
        heard = world.rumours.filter(world.rumours["rumour_id"].is_in(tales))
        for name, site_id, col, row in heard["name", "site_id", "pin_col", "pin_row"].rows():
            if _bare(name) == _bare(place):
                told = f"The rumour puts {name} at {address(col, row)}"
                if not world.window.holds(col, row):
                    raise WorldgenError(f"{told}, which is off the map. Grow the map first.")
                if world.sites.filter(site_id=site_id, col=col, row=row).is_empty():
                    self.notices.append(f"{told}, so the party makes for there. It is not there.")
                return hex_at(col, row)
        return hex_at(*world.locate(place))


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")
