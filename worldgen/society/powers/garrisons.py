"""A faction's people in the first room of a site that it holds."""

from collections.abc import Mapping

from msgspec.structs import replace

from travel.insides import Occupant, Treasure
from travel.surroundings import Creature
from travel.wording import in_words
from worldgen.places.inside import Inside
from worldgen.society.powers import schema
from worldgen.society.powers.model import Faction, Mark, plain

_AGENTS, _GP = 4, 120


def chief_of(faction: Faction) -> Occupant:
    """For a leader who is not of the site's own story."""
    kind = schema.kinds()[faction.kind]
    return Occupant(
        creature=kind.chief or faction.creature,
        count=1,
        name=faction.leader,
        looks=kind.chief_looks
        if kind.chief and faction.creature == kind.creature
        else f"the chief of the {faction.agents}",
        doing="giving orders over a scratched map",
        wants=kind.aim,
        hostile=True,
    )


def with_garrison(
    inside: Inside, holder: tuple[Faction, Mark] | None, cast: Mapping[str, Creature]
) -> Inside:
    """And without any earlier one. What the GM has marked of the same garrison stays marked."""
    room = inside.rooms[0]
    old = (
        [each for each in room.occupants if each.garrison],
        [each for each in room.treasures if each.garrison],
    )
    occupants, treasures = list[Occupant](), list[Treasure]()
    if holder:
        faction, mark = holder
        kind, camp, at_home = (
            schema.kinds()[faction.kind],
            f"{faction.faction_id} {mark.since}",
            faction.site_id == inside.site_id,
        )
        beaten = {each.name for each in old[0] if each.garrison == camp and each.dealt_with}
        occupants += [chief_of(faction)] * (at_home and not faction.native)
        # Those of a site's own story are in its rooms already.
        if not (at_home and mark.since == 1 and inside.lived_in):
            count, orders = (
                _AGENTS + 2 * at_home,
                f"To hold this end of the place for {plain(faction.name)}, and leave the rest alone",
            )
            looks, doing = f"{in_words(count)} {faction.agents}", "camped behind a barricade"
            occupants.append(
                Occupant(
                    creature=faction.creature,
                    count=count,
                    looks=looks,
                    doing=doing,
                    wants=orders,
                    hostile=True,
                )
            )
            taken = any(each.garrison == camp and each.taken for each in old[1])
            treasures += [Treasure(kind.plunder, _GP * (1 + at_home), taken=taken, garrison=camp)] * bool(
                kind.plunder
            )
        occupants = [replace(each, garrison=camp, dealt_with=each.name in beaten) for each in occupants]
    if not (occupants or any(old)):
        return inside
    room = replace(
        room,
        occupants=(*(each for each in room.occupants if not each.garrison), *occupants),
        treasures=(*(each for each in room.treasures if not each.garrison), *treasures),
    )
    creatures = {each.creature: cast[each.creature] for each in occupants if each.creature in cast}
    return replace(inside, rooms=(room, *inside.rooms[1:]), creatures=creatures | inside.creatures)
