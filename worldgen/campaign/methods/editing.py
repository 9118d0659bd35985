"""The GM's changes to the land and the rules. Each is one command, which can be undone and replays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from travel.errors import choose
from travel.state import Party
from worldgen import limits
from worldgen.campaign.actions import Edit, Grow, HouseRules
from worldgen.campaign.beliefs import outdated
from worldgen.campaign.growth import SIDES
from worldgen.campaign.hearsay import place_remembered
from worldgen.campaign.land import address_of
from worldgen.campaign.methods.base import Base, Place, Source, place_of, several
from worldgen.campaign.present import Present
from worldgen.campaign.results import Outcome
from worldgen.errors import WorldgenError
from worldgen.locating import find_site, site_named
from worldgen.rules.book import differences


class Editing(Base):
    def edit(
        self,
        place: Place,
        *,
        biome: str | None = None,
        danger: str | None = None,
        add_site: str | None = None,
        road_to: Place | None = None,
        name: str | None = None,
        rename: str | None = None,
        reveal: bool = False,
        hide: bool = False,
        remove_site: bool = False,
        note: str | None = None,
        reroll: bool = False,
        plane: str | None = None,
        party: str | None = None,
    ) -> Outcome:
        """Change one hex, on the party's plane unless another is named.

        Args:
            place: A hex. To rename, reveal, hide or remove one of several sites in it, the site's name.
            add_site: A kind of site. `road_to` lays a straight road. `name` names either.
            rename: The site's new name, which its rumours and hooks follow.
            reveal: Put the site on the party's map, or show it the hex as it now is. Without this, a party
                learns only of an edit in its sight. `hide` takes a site off the map, and hides it again.
            note: For the GM's eyes. An empty one clears it.
            reroll: Roll another biome, a new glow and new hidden sites. Settlements stay, and so does
                whatever you have chosen or a party knows of.

        >>> game = wg.Campaign(wg.generate(seed=42))
        >>> game.edit("03.04", biome="swamp", danger="deadly").notices
        ['03.04 is now Swamp.', '03.04 is now Deadly.']
        """
        texts = {"biome": biome, "danger": danger, "add_site": add_site, "name": name, "rename": rename}
        words = {
            key: None if text is None else limits.text(text, f"The {key}") for key, text in texts.items()
        }
        if note not in (None, ""):
            note = limits.text(note, "The note", limits.NOTE_LENGTH)

        def placed(present: Present, state: Party) -> Edit:
            where = state.plane if plane is None else present.plane_named(plane)
            of_a_site = (rename is not None or hide or remove_site) and add_site is None
            if reveal and not (of_a_site or add_site):
                of_ground = biome is not None or road_to is not None or bool(reroll)
                site, address = _to_reveal(present, state, where, place, of_ground)
            elif of_a_site:
                site, address = find_site(present.world(where), place)["site_id", "address"].row(0)
            else:
                site, address = None, address_of(place_of(present, where, place))
            road = None if road_to is None else address_of(place_of(present, where, road_to))
            flags = {"reroll": reroll, "reveal": reveal, "hide": hide, "remove": remove_site}
            given = {key: bool(flag) for key, flag in flags.items()} | words
            return Edit(where, address, site=site, road_to=road, note=note, **given)  # type: ignore[arg-type]

        return self._act(party, placed)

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
        if not isinstance(rules, Mapping | str) and not hasattr(rules, "__fspath__"):
            raise WorldgenError(f"Give the house rules as a path or a dict, not {rules!r}.")
        return self._act(
            None, lambda now, _: HouseRules(differences(now.rules.tables, now.rules.amended(rules).tables))
        )

    def grow(
        self, by: int, sides: str | Iterable[str] = SIDES, plane: str | None = None, party: str | None = None
    ) -> Outcome:
        """Add `by` hexes on some sides of the map, or on all. Addresses, edits and history stay.

        >>> game = wg.Campaign(wg.generate(seed=42, size=(12, 10)))
        >>> game.grow(3, "west").notices
        ['The map grew to 15x10, from w2.01 to 12.10.']
        """
        hexes = limits.whole_number(by, "The hexes to grow by", 1, limits.MAP_SIDE)

        def order(present: Present, state: Party) -> Grow:
            chosen = {choose(side, SIDES, "side"): hexes for side in several(sides)}
            if not chosen:
                raise WorldgenError(f"Name a side to grow on: {', '.join(SIDES)}.")
            return Grow(state.plane if plane is None else present.plane_named(plane), **chosen)

        return self._act(party, order)


def _to_reveal(
    present: Present, party: Party, plane: str, place: Place, of_ground: bool
) -> tuple[str | None, str]:
    """A site's id, if one is meant, and the hex. Putting a map right must not give away a hidden site."""
    land, memory = present.land(plane), present.memory(party.name, plane)
    if (site := site_named(land.world, place)) is None:
        try:
            at = place_of(present, plane, place)
        except WorldgenError:
            if (remembered := place_remembered(memory, place)) is None:
                raise
            at = remembered
        if of_ground or not land.sites(at) or any(outdated(memory, land, [at])):
            return None, address_of(at)
        site = find_site(land.world, place)
    return site["site_id"][0], site["address"][0]
