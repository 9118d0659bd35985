"""Where a party goes when it is sent to a site of which it has only heard."""

from travel.errors import fold
from travel.hexes import Hex, hex_at
from travel.state import Party
from worldgen.campaign.knowledge import Memory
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
        memory = present.memory(party.name, party.plane)
        for site_id, tale in memory.pins().items():
            if _bare(tale.name) == _bare(place):
                col, row = tale.pin_col, tale.pin_row
                told = f"The rumour puts {tale.name} at {address(col, row)}"
                if not world.window.holds(col, row):
                    raise WorldgenError(f"{told}, which is off the map. Grow the map first.")
                if world.sites.filter(site_id=site_id, col=col, row=row).is_empty():
                    self.notices.append(f"{told}, so the party makes for there. It is not there.")
                return hex_at(col, row)
        try:
            return hex_at(*world.locate(place))
        except WorldgenError:
            if (remembered := place_remembered(memory, place)) is None:
                raise
            return remembered


def place_remembered(memory: Memory, name: object) -> Hex | None:
    """Where a party's map has a site of that name, which may since have been renamed or removed."""
    landmarks = memory.known.landmarks.copy()
    return next(
        (at for at in landmarks for site in landmarks[at] if _bare(site.name) == _bare(str(name))), None
    )


def _bare(name: str) -> str:
    return fold(name).removeprefix("the ")
