"""The GM's changes to the land and the rules. Each is one command, which can be undone and replays."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from worldgen.api.core import Base, takes_options_of
from worldgen.base.arguments import Place, Source
from worldgen.campaign.commands.edit_record import Edit
from worldgen.campaign.commands.grow import SIDES
from worldgen.campaign.commands.strokes import Paint
from worldgen.views.results import Outcome


class Edits(Base):
    @takes_options_of(Edit)
    def edit(
        self, place: Place, *, plane: str | None = None, party: str | None = None, **options: Any
    ) -> Outcome:
        """Change one hex, on the party's plane unless another is named.

        To change one of several sites in a hex, give the site's name as `place`. A party learns of an edit
        only if it is in its sight, or with `reveal`.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.edit("03.04", biome="swamp", danger="deadly").notices
        ['03.04 is now Swamp.', '03.04 is now Deadly.']
        """
        return self._do("edit", party, place=place, plane=plane, **options)

    @takes_options_of(Paint)
    def paint(
        self, places: Iterable[Place], *, plane: str | None = None, party: str | None = None, **options: Any
    ) -> Outcome:
        """Change many hexes in one command, as a brush of the screen does.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.paint(["03.04", "03.05"], biome="swamp").changed.hexes
        ['03.04', '03.05']
        """
        return self._do("paint", party, hexes=places, plane=plane, **options)

    def set_biome(self, place: Place, biome: str, plane: str | None = None) -> Outcome:
        """Give a hex another biome, and the landscape that goes with it."""
        return self.edit(place, biome=biome, plane=plane)

    def set_danger(self, place: Place, danger: str, plane: str | None = None) -> Outcome:
        """Make a hex Safe, Wild, Dangerous or Deadly."""
        return self.edit(place, danger=danger, plane=plane)

    def add_site(self, place: Place, kind: str, name: str | None = None, plane: str | None = None) -> Outcome:
        """Add a site, with a rolled name unless one is given. All but settlements start hidden."""
        return self.edit(place, add_site=kind, name=name, plane=plane)

    def remove_site(self, site: Place, plane: str | None = None) -> Outcome:
        """Take a site away. Rumours of it are still told, and are now false."""
        return self.edit(site, remove_site=True, plane=plane)

    def rename_site(self, site: Place, name: str, plane: str | None = None) -> Outcome:
        """Rename a site. Its rumours, and the hooks that lead to it, follow."""
        return self.edit(site, rename=name, plane=plane)

    def reveal_site(self, site: Place, plane: str | None = None, party: str | None = None) -> Outcome:
        """Put a site on a party's map. From now on, anyone who enters its hex sees it."""
        return self.edit(site, reveal=True, plane=plane, party=party)

    def hide_site(self, site: Place, plane: str | None = None, party: str | None = None) -> Outcome:
        """Take a site off a party's map. From now on it has to be found."""
        return self.edit(site, hide=True, plane=plane, party=party)

    def add_road(self, place: Place, to: Place, name: str | None = None, plane: str | None = None) -> Outcome:
        """Lay a straight road between two hexes."""
        return self.edit(place, road_to=to, name=name, plane=plane)

    def note(self, place: Place, text: str, plane: str | None = None) -> Outcome:
        """Keep a note on a hex, for the GM's eyes. An empty one clears it."""
        return self.edit(place, note=text, plane=plane)

    def reroll(self, place: Place, plane: str | None = None) -> Outcome:
        """Roll another biome, a new glow and new hidden sites for a hex. Settlements stay."""
        return self.edit(place, reroll=True, plane=plane)

    def house_rules(self, rules: Source) -> Outcome:
        """Lay house rules over those in force, from today on. Past days and the stored land stay.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.house_rules({"landscapes": {"Woods": {"miles": 10}}}).notices
        ['House rules now apply to: landscapes.']
        """
        return self._do("house_rules", None, changes=rules)

    def grow(
        self, by: int, sides: str | Iterable[str] = SIDES, plane: str | None = None, party: str | None = None
    ) -> Outcome:
        """Add `by` hexes on some sides of the map, or on all. Addresses, edits and history stay.

        >>> game = wg.Campaign(wg.generate(seed=42, size=(12, 10)))
        >>> game.grow(3, "west").notices
        ['The map grew to 15x10, from w2.01 to 12.10.']
        """
        return self._do("grow", party, by=by, sides=sides, plane=plane)
