"""What to type next."""

from worldgen.campaign.results import Moved, Outcome, Status
from worldgen.display.page import Lines

_CANNOT_GO_ON = ("", "perished", "unreachable", "edge", "stalled")


def advice(result: object, here: str) -> Lines:
    """`here` is the options that name this campaign and party, as they were typed."""
    status = result.status if isinstance(result, Outcome | Moved) else result
    if not isinstance(status, Status):
        return Lines([])
    tips = []
    if status.pending:
        reply = "FACES" if status.pending.sides else "N"
        left = "rolls for you" if status.pending.sides else "takes the default"
        tips.append(
            f"worldgen answer{here} {reply}   (with no {reply}, it {left}; --auto settles the rest too)"
        )
    elif isinstance(result, Outcome) and status.orders and result.stop not in _CANNOT_GO_ON:
        tips.append(f"worldgen travel{here}   (carries on {status.orders})")
    elif isinstance(result, Outcome) and result.stop == "journey":
        tips.append(f"worldgen journey chronicle{here}")
    if result is status and status.stale:
        folders = " and ".join(f"{folder}/" for folder in status.stale)
        tips.append(f"worldgen export{here}   (the files in {folders} are out of date)")
    return Lines(tips, "quiet", "Next")
