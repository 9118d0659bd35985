"""Hands a button's order to the campaign, and words the answer."""

import re
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from msgspec import Struct, ValidationError, convert, to_builtins

from travel.sheets import PartySheet
from travel.text.report import STOPS
from worldgen.base.arguments import record_of
from worldgen.base.errors import PlainRefusal, WorldgenError, user_errors
from worldgen.base.reading import read_toml
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.errors import LostRace
from worldgen.grid.addresses import address, parse_address
from worldgen.views.players_sight import PlayersSight
from worldgen.views.results import Moved, Outcome
from worldgen.web.company import asking
from worldgen.web.table import Table

_Record = TypeVar("_Record")
Faces = dict[int, dict[int, int]]
"""By roll, and by die."""
_MOST_NOTICES = 5
_FILES = ("sheet", "plan", "changes")
"""Options that may name a file on the GM's machine. From a browser, they must hold its content instead."""
_FOR_THE_SHELL = {
    r"To tell them: edit .*": "Reveal it to tell them.",
    r" See --remove-site.*": "",
}
_STALE = (
    "The campaign changed just before that, so it was not carried out. Look again, and repeat it if you like."
)


class Order(Struct):
    order: dict[str, Any]
    revision: int = -1
    party: str | None = None


class Upload(Struct):
    name: str
    base64: str


def shaped(value: object, kind: type[_Record]) -> _Record:
    try:
        return convert(value, kind, str_keys=True)
    except ValidationError as error:
        raise PlainRefusal(f"That is not a whole order: {error}.") from None


def uploaded(value: object, read: Callable[[Path], _Record]) -> _Record:
    """A file that the browser has sent, read as one on disk would be."""
    if value is None:
        raise WorldgenError("Choose a file first.")
    upload = shaped(value, Upload)
    with TemporaryDirectory() as folder:
        file = Path(folder, "upload.toml")
        try:
            file.write_bytes(b64decode(upload.base64))
            with user_errors():
                return read(file)
        except (WorldgenError, ValueError) as error:
            raise WorldgenError(str(error).replace(str(file), upload.name)) from None


def party_file(value: object) -> PartySheet:
    return uploaded(value, lambda file: record_of(file, PartySheet, "party file"))


def _told(result: Outcome | Moved) -> list[str]:
    if isinstance(result, Moved):
        lines = [f"{result.how.capitalize()}: {command}" for command in result.commands]
    else:
        usual = result.stop in ("days", "pending")
        lines = [
            *result.notices,
            *(text for stop, text in STOPS.items() if stop == result.stop and not usual),
        ]
    lines = list(filter(None, lines))
    if (more := len(lines) - _MOST_NOTICES) > 1:
        lines = [*lines[: _MOST_NOTICES - 1], f"And {more} more.", lines[-1]]
    for advice, instead in _FOR_THE_SHELL.items():
        lines = [re.sub(advice, instead, line) for line in lines]
    return lines


def _answer(table: Table, party: str | None, faces: Faces) -> dict[str, Any]:
    """A die that is left blank shows what the program rolled."""
    pending = table.game._look(lambda present: present.party(party).pending)
    if not pending or not faces:
        return {"command": "answer"}
    question = pending.question
    rolled = iter(question.default if isinstance(question.default, tuple) else [question.default])
    counts = [roll.count for roll in question.rolls] or [question.count]
    given = [
        faces.get(roll, {}).get(die, next(rolled))
        for roll, count in enumerate(counts)
        for die in range(count)
    ]
    return {"command": "answer", "value": given}


def _command(table: Table, party: str | None, order: dict[str, Any]) -> dict[str, Any]:
    """In the shape that `execute` takes."""
    match order:
        case {"command": "dice"}:
            return _answer(table, party, shaped(order.get("faces", {}), Faces))
        case {"command": "add_party"}:
            return {"command": "add_party", "sheet": to_builtins(party_file(order.get("file")))}
        case {"command": "house_rules"}:
            rules = uploaded(order.get("file"), lambda file: read_toml(file, "file of house rules"))
            return {"command": "house_rules", "changes": rules}
        case {"command": "join", "as": str(group), **sheet}:
            return {"command": "join", group: [sheet]}
    if any(isinstance(order.get(name), str) for name in _FILES):
        raise WorldgenError("The screen reads no file by its path.")
    return order


def for_the_gm(table: Table, given: Order) -> list[str]:
    game, order, party = table.game, given.order, given.party
    guard = {"expected_revision": given.revision}
    moves: dict[str, Callable[[], Moved]] = {
        "undo": lambda: game.undo(order.get("count", 1), **guard),
        "redo": lambda: game.redo(order.get("count", 1), **guard),
        "rewind": lambda: game.rewind(order.get("day", 0), party, **guard),
        "restore": lambda: game.restore(order.get("future", 0), **guard),
    }
    name = shaped(order.get("command"), str)
    if name == "export":
        files = game.export(None, *shaped(order.get("formats", []), list[str]))
        return [f"{len(files):,} files are up to date in {game.folder}."]
    try:
        if name in moves:
            result: Outcome | Moved = moves[name]()
        else:
            result = game.execute(_command(table, party, order), given.revision, party=party)
    except LostRace:
        raise WorldgenError(_STALE) from None
    if name in (*moves, "dice", "answer"):
        table.company.forget_faces(result.status.party)
        table.forget_pages()
    return _told(result)


class _Roll(Struct):
    asked: str
    faces: Faces = {}


def for_the_players(table: Table, party: str, order: dict[str, Any]) -> list[str]:
    """They may point, and enter a roll that is being asked of a character. Nothing else."""
    if order.get("command") == "roll":
        return _roll(table, party, shaped(order, _Roll))
    if order.get("command") != "point" or not (place := parse_address(shaped(order.get("hex"), str))):
        raise PlainRefusal("Only the GM can do that.")
    table.company.point(party, address(*place))
    return []


def _roll(table: Table, party: str, given: _Roll) -> list[str]:
    """Faces are held until the last is in, and then go as one answer."""

    def hold(present: CampaignState) -> tuple[int, list[int]] | None:
        sight = PlayersSight(present, party)
        rolls = sight.rolls_wanted()
        if not rolls or given.asked != asking(sight.status.day, rolls):
            raise PlainRefusal("That roll is no longer wanted.")
        held = table.company.faces(party, given.asked)
        if len(given.faces) != 1 or not 0 <= (place := min(given.faces)) < len(rolls):
            raise PlainRefusal("Type what each die shows.")
        roll, faces = rolls[place], tuple(face for _, face in sorted(given.faces[place].items()))
        if place in held:
            raise PlainRefusal("That roll has been entered already.")
        if len(faces) != roll.count or not all(1 <= face <= roll.sides for face in faces):
            raise PlainRefusal(f"Type what each die shows, from 1 to {roll.sides}.")
        held[place] = faces
        table.forget_pages()
        pending = present.party(party).pending
        # If the question has secret rolls too, it is for the GM to send them all.
        if not pending or len(held) < len(pending.question.rolls):
            return None
        return present.save.revision, [face for place in sorted(held) for face in held[place]]

    if whole := table.game._look(hold):
        table.game.execute({"command": "answer", "value": whole[1]}, whole[0], party=party)
        table.company.forget_faces(party)
        table.forget_pages()
    return []
