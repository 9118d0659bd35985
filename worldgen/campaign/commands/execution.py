"""The one way in. The shell, the API and a replay all give their commands here."""

from collections.abc import Iterator, Mapping
from typing import Any

from travel.commands import Answer
from travel.state import Party
from worldgen.base.decoding import spelling
from worldgen.base.errors import WorldgenError

# Each family registers its commands as it is imported.
from worldgen.campaign.commands import edit, factions, grow, house_rules, parties, play, strokes, towns  # noqa: F401
from worldgen.campaign.commands.base import HANDLERS, RECORDS, AnyAction, Run
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Entry

ANY_RECORD = RECORDS.union()


def prepare(
    present: CampaignState, command: AnyAction | Mapping[str, Any], party: str | None
) -> tuple[Run, AnyAction]:
    """`command` is a record, or a user's options with the tag under "command". None leaves an option out."""
    if not isinstance(command, Mapping):
        if type(command) not in HANDLERS:
            raise WorldgenError(f"{command!r} is not a command, such as those in travel.commands.")
        return Run(present, _party_for(present, type(command), party)), command
    options = {name: value for name, value in command.items() if value is not None}
    record = RECORDS[spelling(options.pop("command", ""), RECORDS, "command")]
    run = Run(present, _party_for(present, record, party))
    return run, HANDLERS[record].read(run, options)


def _party_for(present: CampaignState, record: type, name: str | None) -> Party:
    """With no name: the one that is waiting, for an answer, and otherwise the first."""
    waiting = (
        [party for party in present.parties if party.pending] if record is Answer and name is None else []
    )
    if len(waiting) > 1:
        raise WorldgenError(
            f"{' and '.join(party.name for party in waiting)} are each waiting. Say which party this is for."
        )
    return waiting[0] if waiting else present.party(name)


def steps(run: Run, action: AnyAction) -> Iterator[Entry]:
    """Carry a command out. Each step is stored as it is yielded."""
    run.begin(run.party.name, action)
    yield from HANDLERS[type(action)].handle(run, action)


def recorded(present: CampaignState, number: int) -> tuple[str, AnyAction]:
    """A command of the history, and the party that it was given for."""
    return present.history.command(number, ANY_RECORD)
