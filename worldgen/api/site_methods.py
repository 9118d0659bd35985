"""Play inside a site, in turns of ten minutes."""

from __future__ import annotations

from worldgen.api.core import Base
from worldgen.base.arguments import Place
from worldgen.base.decoding import spelling
from worldgen.base.errors import WorldgenError
from worldgen.views.results import Outcome

MARKS = ("door", "foe", "treasure", "cleared")


class Exploring(Base):
    def enter(
        self, site: Place | None = None, *, room: int = 1, light: str | None = None, party: str | None = None
    ) -> Outcome:
        """Go into a site that the party has found in its hex. `room` picks another way in.

        `light` is a row of the `lights` table, such as "lantern"; the first is the default.
        """
        return self._do("enter", party, site=site, room=room, light=light)

    def go(self, room: int | None = None, *, party: str | None = None) -> Outcome:
        """Go to a room, through those that the party knows. With no room, spend a turn in this one."""
        return self._do("go", party, room=room)

    def exit(self, *, party: str | None = None) -> Outcome:
        """Come out of the site, by the shortest way that the party knows."""
        return self._do("exit", party)

    def mark(
        self,
        what: str,
        which: str | int | None = None,
        *,
        site: Place | None = None,
        room: int | None = None,
        undone: bool = False,
        party: str | None = None,
    ) -> Outcome:
        """Record a "door" found or opened, a "foe" dealt with, a "treasure" taken, or the site "cleared".

        It is in the party's room, unless `site` and `room` say otherwise. `which` is the room beyond the
        door, or one foe or treasure by name. `undone` takes a mark off again.
        """
        what = spelling(what, MARKS, "mark")
        if what != "cleared":
            return self._do("mark", party, what=what, which=which, site=site, room=room, undone=undone)
        if which is not None or room is not None:
            raise WorldgenError(
                "A site is cleared as a whole. To name another than this, use the site option."
            )
        return self._do("edit", party, place=site, cleared=not undone)
