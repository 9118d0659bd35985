"""Where a journey joins the daily travel: its encounters, its Short Rest, and the ways in which it ends."""

from travel.commands import Portal, Travel
from travel.errors import RuleError, choose
from travel.hexes import MILES_PER_HEX, Hex
from travel.journey.aid import lapse, settle_one
from travel.journey.commands import EndJourney, JourneyRest
from travel.journey.d20 import attempt
from travel.journey.encounters import meet
from travel.journey.ending import disband, end
from travel.journey.resting import rest, spend_hit_dice
from travel.journey.setting_out.arranging import short_rest_rule
from travel.journey.trip import Trip, able, is_broken
from travel.orders.perform import perform
from travel.party.health import settle_thresholds
from travel.state import Member, Orders, Party
from travel.turn import Hooks, Turn


class JourneyHooks(Hooks):
    def allow(self, turn: Turn, command: object) -> None:
        if isinstance(command, Portal):
            raise RuleError("A journey cannot leave its plane. Finish it or abandon it first.")
        # After a detour, carrying on means making for the journey's goal again.
        if isinstance(command, Travel) and turn.party.orders is None:
            turn.party.orders = Orders(Trip(turn).journey.goal)

    def entered(self, turn: Turn) -> None:
        journey = turn.party.journey
        assert journey
        journey.walked += MILES_PER_HEX
        if not journey.outcome and journey.encounters_left and journey.walked >= journey.next_encounter_mile:
            _next_encounter(Trip(turn))

    def evening(self, turn: Turn) -> None:
        _arrive(turn)

    def turns_back(self, turn: Turn) -> None:
        end(Trip(turn), "abandoned")

    def checks_for_encounters(self) -> bool:
        return False

    def closing(self, turn: Turn) -> None:
        _arrive(turn)
        trip = Trip(turn)
        if not trip.journey.outcome and is_broken(turn.party, trip.journey.dead_before):
            end(trip, "catastrophe")
        if trip.journey.outcome:
            # The last night, or the saves at the end, may kill those who have reached the goal.
            settle_thresholds(turn)
            disband(trip, trip.journey.outcome if turn.party.living else "catastrophe")

    def settles_march(self, turn: Turn, member: Member, dc: int) -> bool:
        trip = Trip(turn)
        if trip.journey.outcome:
            return False
        rolled = attempt(trip, member, [("constitution", "")], dc, "Forced march", label="forced march")
        settle_one(trip, rolled)
        if not rolled.passed:
            trip.tire(member, "forced march")
        return True

    def gathers(self, turn: Turn, member: Member, purpose: str, dc: int) -> int | None:
        """Most hunts fail, so play stops to offer dice and rerolls only when supper depends on it."""
        trip = Trip(turn)
        rolled = attempt(trip, member, [("wisdom", "Perception")], dc, purpose, label=purpose.lower())
        if turn.party.supplies < len(turn.party.living):
            settle_one(trip, rolled)
        else:
            lapse(trip, [rolled])
        return rolled.face + rolled.added

    def allows_long_rest(self, turn: Turn) -> bool:
        """Nor on the night of the last day, when the Arrival roll has said what rest there is."""
        return False


def _arrive(turn: Turn) -> None:
    party, journey = turn.party, turn.party.journey
    assert journey
    if _at_goal(party, journey.goal) and not is_broken(party, journey.dead_before):
        while journey.encounters_left and not journey.outcome:
            _next_encounter(Trip(turn))
        if not journey.outcome:
            end(Trip(turn), "arrived")


def _at_goal(party: Party, goal: Hex) -> bool:
    """A party that is lost, or has waypoints left, may cross its goal without arriving."""
    return party.position == party.believed == goal and not (party.orders and party.orders.via)


def _next_encounter(trip: Trip) -> None:
    meet(trip)
    journey = trip.journey
    if trip.routed:
        end(trip, "catastrophe")
        trip.turn.camp_here = True
    elif (
        journey.encounters_met in journey.rest_after and journey.short_rests < trip.rules.journey.short_rests
    ):
        _short_rest(trip, offers_hit_dice=True)


def _short_rest(trip: Trip, offers_hit_dice: bool) -> None:
    journey = trip.journey
    journey.short_rests += 1
    journey.spaced_from = journey.walked
    rest(trip, "short", offers_hit_dice=offers_hit_dice)
    trip.add_encounters(trip.rules.journey.short_rest_encounters, "Short Rest")


def _under_way(turn: Turn) -> Trip:
    if not turn.party.journey:
        raise RuleError("The party is not on a journey. Start one first.")
    return Trip(turn)


@perform.register
def _rest(command: JourneyRest, turn: Turn) -> None:
    trip = _under_way(turn)
    if command.long:
        raise RuleError(
            "A journey allows no Long Rest unless an encounter grants one. Take the Short Rest, or go on."
        )
    if trip.journey.short_rests >= trip.rules.journey.short_rests:
        raise RuleError(f"{short_rest_rule(trip.rules)}, and the party has none left.")
    _short_rest(trip, offers_hit_dice=False)
    members = {member.name: member for member in able(turn.party)}
    for name, count in command.hit_dice.items():
        member = members[choose(name, members, "character")]
        if not 0 <= count <= member.hit_dice:
            raise RuleError(f"{member.name} can spend from 0 to {member.hit_dice} Hit Dice, not {count}.")
        if count:
            spend_hit_dice(trip, member, count)


@perform.register
def _end(command: EndJourney, turn: Turn) -> None:
    end(_under_way(turn), command.outcome)
