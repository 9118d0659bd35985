"""The GM's commands for encounters."""

from travel import commands as cmd
from travel.daily import encounters
from travel.daily.foes import cast_here, drawn, season_of
from travel.errors import RuleError, choose
from travel.orders.perform import perform, require_survivors
from travel.turn import Turn

_MOST_STRESS = 40


@perform.register
def _meet(command: cmd.Meet, turn: Turn) -> None:
    require_survivors(turn.party)
    if command.creature is not None:
        # A lair's own come last, and so stand for their kind.
        about = sorted([*cast_here(turn), *cast_here(turn, True)], key=lambda each: each.lair is not None)
        cast = {each.creature.name: each for each in (*turn.scene.wildlife.everyone(), *about)}
        denizen = cast[choose(command.creature, cast, "creature")]
        encounters.meet(turn, denizen, command.night, may_be_a_sign=False)
    elif table := turn.scene.wildlife.table(turn.party.position, season_of(turn), command.night):
        encounters.meet(turn, drawn(turn, table), command.night, may_be_a_sign=False)
    else:
        raise RuleError("No creature of the rules lives here. Name one, or add one by a house rule.")


@perform.register
def _end(command: cmd.EndMeeting, turn: Turn) -> None:
    if not turn.party.met:
        raise RuleError(f"{turn.party.name} has had no encounter yet.")
    if not 0 <= command.stress <= _MOST_STRESS:
        raise RuleError(f"An encounter's stress is from 0 to {_MOST_STRESS}, not {command.stress}.")
    encounters.end(turn, command.went, command.stress, command.note)
