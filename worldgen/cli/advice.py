"""What to type next."""

from exports.document.model import Lines
from travel.events import Meeting, MeetingEnded
from worldgen.cli.quoting import quoted
from worldgen.views.results import Moved, Outcome, Status

_CANNOT_GO_ON = ("perished", "unreachable", "edge", "stalled")


def advice(result: object, campaign: str | None, party: str | None) -> Lines:
    """`campaign` and `party` are what was typed after -C and --for."""
    status = result.status if isinstance(result, Outcome | Moved) else result
    if not isinstance(status, Status):
        return Lines([])
    here = "" if campaign in (None, ".") else f" -C {quoted(campaign)}"
    theirs = here if party is None else f"{here} --for {quoted(party)}"
    tips = []
    if status.pending:
        reply, left = ("FACES", "rolls for you") if status.pending.sides else ("N", "takes the default")
        order = f"all {sum(roll.count for roll in status.pending.rolls)} in order; " * (
            len(status.pending.rolls) > 1
        )
        tips.append(
            f"worldgen answer{theirs} {reply}   ({order}with no {reply}, it {left}; --auto settles the rest)"
        )
    elif isinstance(result, Outcome) and result.stop not in _CANNOT_GO_ON:
        if any(isinstance(event, Meeting) and event.reaction for event in result.events) and not any(
            isinstance(event, MeetingEnded) for event in result.events
        ):
            tips.append(f"worldgen encounter{theirs} --went talked|avoided|fought|fled   (optional)")
        if status.orders and (result.stop or status.journey or status.hours_left is not None):
            tips.append(f"worldgen travel{theirs}   (carries on {status.orders})")
        elif status.hours_left is not None:
            tips.append(f"worldgen rest{theirs}   (sees the day out)")
        elif result.stop == "journey":
            tips.append(f"worldgen journey chronicle{theirs}")
    if result is status and status.stale:
        folders = " and ".join(f"{folder}/" for folder in status.stale)
        tips.append(f"worldgen export{here}   (the files in {folders} are out of date)")
    return Lines(tips, "quiet", "Next")
