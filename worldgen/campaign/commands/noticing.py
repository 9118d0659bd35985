"""What parties make of an edit."""

from travel import engine
from travel.hexes import Hex
from travel.wording import listed
from worldgen.campaign.beliefs import outdated
from worldgen.campaign.state import CampaignState
from worldgen.grid.addresses import address_of

_MOST_BELIEFS = 3


def let_parties_notice(present: CampaignState, plane: str, touched: list[Hex]) -> list[str]:
    """Each sees what is in its sight. Gives the GM a line on what any of them is left believing."""
    land, advice = present.land(plane), []
    for party in present.parties:
        memory = present.memory(party.name, plane)
        if party.plane == plane:
            memory.keep(engine.look_again(present.scene(party.name, plane), party).lessons, land)
        if wrong := list(outdated(memory, land, dict.fromkeys(touched))):
            places, beliefs = zip(*wrong, strict=True)
            shown = [*beliefs[:_MOST_BELIEFS], *["so on"] * (len(beliefs) > _MOST_BELIEFS)]
            where = address_of(places[0]) if len(set(places)) == 1 else "each HEX"
            whom = f" --for {party.name!r}" * (len(present.party_names) > 1)
            advice.append(
                f"{party.name} still believes that {listed(shown)}. To tell them: edit {where} --reveal{whom}"
            )
    return advice
