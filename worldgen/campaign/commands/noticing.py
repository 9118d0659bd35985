"""What parties learn from an edit."""

from travel import engine
from travel.hexes import Hex, col_row, distance, hex_at
from travel.state import Party
from travel.wording import counted, listed
from worldgen.base import limits
from worldgen.campaign.beliefs import outdated, reveal
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import address_of

_MOST_BELIEFS = 3


def let_parties_notice(present: CampaignState, plane: str, touched: list[Hex]) -> list[str]:
    """Each sees what is in its sight. Gives the GM a line on what any of them is left believing."""
    land, advice = present.land(plane), []
    for party in present.parties:
        memory = present.memory(party.name, plane)
        if party.plane == plane:
            lessons = engine.look_again(present.scene(party.name, plane), party, touched).lessons
            memory.keep(lessons, land)
            new = [site.name for lesson in lessons for site in lesson.met if site.site_id in lesson.sites]
            advice += [f"{party.name} is there, and sees {listed(new)}."] * bool(new)
        if wrong := list(outdated(memory, land, dict.fromkeys(touched))):
            places, beliefs = zip(*wrong, strict=True)
            shown = [*beliefs[:_MOST_BELIEFS], *["so on"] * (len(beliefs) > _MOST_BELIEFS)]
            where = address_of(places[0]) if len(set(places)) == 1 else "each HEX"
            whom = f" --for {party.name!r}" * (len(present.party_names) > 1)
            advice.append(
                f"{party.name} still believes that {listed(shown)}. To tell them: edit {where} --reveal{whom}"
            )
    return advice


def chart(present: CampaignState, party: Party, plane: str, centre: Hex, radius: int, show: bool) -> str:
    """Put an area's ground on a party's map, or take it off. Gives that in words."""
    memory, land = present.memory(party.name, plane), present.land(plane)
    reach = range(-limits.whole_number(radius, "The radius", 0, limits.MAP_SIDE), radius + 1)
    col, row = col_row(centre)
    square = ((col + east, row + south) for east in reach for south in reach)
    on_the_map = (hex_at(*place) for place in square if land.world.window.holds(*place))
    area = [place for place in on_the_map if distance(place, centre) <= radius]
    for place in area:
        if show:
            reveal(memory, land, place, party.day, tales=False)
        elif place in memory.known.hexes:
            del memory.known.hexes[place], memory.known.sights[place]
    where = f"{counted(len(area), 'hex', 'hexes')} round " * bool(radius) + address_of(centre)
    return f"The map of {party.name} {'now shows' if show else 'no longer shows'} {where}."
