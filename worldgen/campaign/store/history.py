"""The tree of steps. A command is one step, or one a day; the live steps are the path to the present.

A child's id is greater than its parent's, so the present is the live step with the greatest id.
"""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

from exports.once import Once
from worldgen.base.errors import WorldgenError
from worldgen.campaign.store.errors import DamagedSave
from worldgen.campaign.store.facts import decoded
from worldgen.campaign.store.records import Entry, Record
from worldgen.campaign.store.save import Save, sealed

_Value = TypeVar("_Value")
_FOUNDING = 1
_ENTRIES = "SELECT id, command, party, day, record, crc FROM steps"
_PATH_TO = f"""
    WITH RECURSIVE path(step) AS (
        SELECT ? UNION ALL SELECT parent FROM path CROSS JOIN steps ON id = step WHERE parent < step)
    {_ENTRIES} WHERE id IN path ORDER BY id"""
_DEAD_PATH = """
    WITH RECURSIVE path(id, parent, command, day) AS (
        SELECT id, parent, command, day FROM steps WHERE id = ? AND NOT live
        UNION ALL
        SELECT steps.id, steps.parent, steps.command, steps.day
        FROM path CROSS JOIN steps ON steps.id = path.parent
        WHERE NOT steps.live AND steps.id < path.id)
    SELECT id, parent, command, day FROM path ORDER BY id"""


class Versions(NamedTuple):
    generator: int
    engine: int

    def __str__(self) -> str:
        return f"generator {self.generator} and engine {self.engine}"


class Step(NamedTuple):
    id: int
    parent: int
    command: int
    day: int


class History:
    """Each move returns the ids of the commands that it took back or brought back, in order."""

    def __init__(self, save: Save) -> None:
        self._save = save

    @property
    def head(self) -> int:
        return self._save.one("SELECT max(id) FROM steps WHERE live = 1") or 0

    @property
    def last_command(self) -> int:
        return self._save.one("SELECT command FROM steps WHERE id = ?", self.head) or 0

    def add_command(self, party: str, command: bytes, versions: Versions) -> int:
        values = (party, *sealed(command), *versions)
        return self._save.run("INSERT INTO commands VALUES (NULL, ?, ?, ?, ?, ?)", *values)

    def command(self, number: int, kind: type[_Value]) -> tuple[str, _Value]:
        """The party that a command was given for, and the command."""
        for party, command, crc in self._save.rows(
            "SELECT party, command, crc FROM commands WHERE id = ?", number
        ):
            return party, decoded(self._save, command, crc, kind)
        raise DamagedSave(self._save.path, f"command {number} is missing")

    def entries(self, party: str | None = None, since_day: int = 0) -> list[Entry]:
        """The live steps in order: all of them, or one party's from a day on."""
        if party is None:
            return self._decoded(self._save.rows(f"{_ENTRIES} WHERE live ORDER BY id"))
        query = f"{_ENTRIES} INDEXED BY steps_by_day WHERE live AND party = ? AND day >= ? ORDER BY id"
        return self._decoded(self._save.rows(query, party, since_day))

    def entry(self, step: int) -> Entry:
        return self._decoded(self._save.rows(f"{_ENTRIES} WHERE id = ?", step))[0]

    def entries_later(self) -> Callable[[], list[Entry]]:
        """The steps that are live now, to be read only if they are wanted, whatever is undone meanwhile."""
        head = self.head
        rows = self._save.later(lambda: self._save.rows(_PATH_TO, head))
        return Once(lambda: self._decoded(rows()))

    def _decoded(self, rows: list[Any]) -> list[Entry]:
        return [
            Entry(step, command, party, day, decoded(self._save, record, crc, Record))
            for step, command, party, day, record, crc in rows
        ]

    def day_reached(self, party: str) -> int:
        query = f"{_ENTRIES} WHERE live AND party = ? ORDER BY day DESC, id DESC LIMIT 1"
        last = self._decoded(self._save.rows(query, party))
        return last[0].day + bool(last[0].record.camp) if last else 0

    def last_step_not_under(self, versions: Versions) -> int:
        """The last live step that another release played; 0 if none did."""
        query = """SELECT max(steps.id) FROM steps JOIN commands ON commands.id = steps.command
            WHERE live = 1 AND (generator, engine) != (?, ?)"""
        return self._save.one(query, *versions) or 0

    def cut_back_to(self, step: int) -> None:
        """Delete every step but the live ones up to this. It is for a copy: a save itself forgets nothing."""
        self._save.run("DELETE FROM steps WHERE id > ? OR NOT live", step)
        self._save.run("DELETE FROM facts WHERE step NOT IN (SELECT id FROM steps)")
        self._save.run("DELETE FROM commands WHERE id NOT IN (SELECT command FROM steps)")
        self._save.run("DELETE FROM meta")
        self._save.set("revision", 0)
        self._save.set("redo_towards", step)

    def visit_each_step(self) -> Iterator[int]:
        """Make each step the present in turn, futures and all, parents first. Then all is as it was."""
        head = self.head
        for step, parent in self._save.rows("SELECT id, parent FROM steps ORDER BY id"):
            self._go_to(parent or 0)
            self._revive(self.path_to(step))
            yield step
        self._go_to(head)

    def _go_to(self, step: int) -> list[int]:
        path = self.path_to(step)
        self._back_to(path[0].parent if path else step)
        return self._revive(path)

    def add_step(self, command: int, party: str, day: int, record: bytes) -> int:
        values = (self.head or None, command, party, day, *sealed(record))
        step = self._save.run("INSERT INTO steps VALUES (NULL, ?, ?, 1, ?, ?, ?, ?)", *values)
        self._save.set("redo_towards", step)
        return step

    def undo(self, count: int) -> list[int]:
        undone: list[int] = []
        while len(undone) < count and (head := self.head) != _FOUNDING:
            earlier = """SELECT id FROM steps WHERE live = 1
                AND command < (SELECT command FROM steps WHERE id = ?) ORDER BY id DESC LIMIT 1"""
            undone += self._back_to(self._save.one(earlier, head) or _FOUNDING)
        if not undone:
            raise WorldgenError("There is nothing to undo: the campaign is at its beginning.")
        return undone

    def redo(self, count: int) -> list[int]:
        ahead = self.path_to(self._save.number("redo_towards"))
        if not ahead:
            raise WorldgenError(
                "There is nothing to redo. Abandoned futures, if any, are listed by `futures`."
            )
        commands = [list(steps) for _, steps in groupby(ahead, lambda step: step.command)]
        return self._revive([step for steps in commands[:count] for step in steps])

    def rewind(self, party: str, day: int) -> list[int]:
        """Go back to before the party's first step of that day, unless that step brought it in."""
        query = "SELECT id FROM steps WHERE live AND party = ? AND day = ? ORDER BY id LIMIT 1 OFFSET ?"
        arrival = day == self.first_day(party)
        first = self._save.one(query, party, day, int(arrival))
        if first is None:
            raise WorldgenError(f"It is already the start of day {day}.")
        return self._back_to(first - 1)

    def first_day(self, party: str) -> int:
        return self._save.one("SELECT min(day) FROM steps WHERE live AND party = ?", party) or 1

    def commands(self) -> list[tuple[int, int]]:
        """Each live command, and the day on which it was given."""
        return self._save.rows(
            "SELECT command, min(day) FROM steps WHERE live = 1 GROUP BY command ORDER BY 1"
        )

    def restore(self, future: int) -> list[int]:
        if future not in (futures := self.futures()):
            choices = (
                f"Choose from: {', '.join(map(str, futures))}." if futures else "None has been abandoned."
            )
            raise WorldgenError(f"There is no future {future}. {choices}")
        self._save.set("redo_towards", future)
        return self._go_to(future)

    def futures(self) -> list[int]:
        """The last step of each abandoned line, oldest first."""
        query = """SELECT id FROM steps WHERE live = 0
            EXCEPT SELECT parent FROM steps WHERE live = 0 ORDER BY 1"""
        return [step for (step,) in self._save.rows(query)]

    def path_to(self, step: int) -> list[Step]:
        """The dead steps that lead from the live path to `step`."""
        return [Step(*row) for row in self._save.rows(_DEAD_PATH, step)]

    def _back_to(self, step: int) -> list[int]:
        later = "live = 1 AND id > ?"
        commands = self._save.rows(f"SELECT DISTINCT command FROM steps WHERE {later} ORDER BY 1 DESC", step)
        self._save.run(f"UPDATE steps SET live = 0 WHERE {later}", step)
        return [command for (command,) in commands]

    def _revive(self, steps: list[Step]) -> list[int]:
        self._save.run_each("UPDATE steps SET live = 1 WHERE id = ?", [(step.id,) for step in steps])
        return list(dict.fromkeys(step.command for step in steps))
