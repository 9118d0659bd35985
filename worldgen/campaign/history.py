"""The tree of steps. A command is one step, or one a day; the live steps are the path to the present.

A child's id is greater than its parent's, so the present is the live step with the greatest id.
"""

from itertools import groupby
from typing import NamedTuple

from worldgen.campaign.save import Save, sealed
from worldgen.errors import WorldgenError

_FOUNDING = 1
_DEAD_PATH = """
    WITH RECURSIVE path(id, parent, command, day) AS (
        SELECT id, parent, command, day FROM steps WHERE id = ? AND NOT live
        UNION ALL
        SELECT steps.id, steps.parent, steps.command, steps.day
        FROM path CROSS JOIN steps ON steps.id = path.parent
        WHERE NOT steps.live AND steps.id < path.id)
    SELECT id, parent, command, day FROM path ORDER BY id"""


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

    def add_command(self, party: str, command: bytes) -> int:
        return self._save.run("INSERT INTO commands VALUES (NULL, ?, ?, ?)", party, *sealed(command))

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
        path = self.path_to(future)
        self._back_to(path[0].parent)
        self._save.set("redo_towards", future)
        return self._revive(path)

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
