"""Carries out the GM's edits. Each checks what it is given, since a replay may be typed by hand."""

from __future__ import annotations

from itertools import count

from travel.errors import choose
from travel.hexes import STEPS, Hex, col_row, distance, hex_at
from travel.knowledge import SEEN, Lesson
from travel.state import Party
from travel.surroundings import OPEN_WATER, Site
from worldgen import limits
from worldgen.campaign.actions import Edit
from worldgen.campaign.edited import SiteEdit, Values
from worldgen.campaign.land import address_of
from worldgen.campaign.present import Present
from worldgen.campaign.record import Remark
from worldgen.dice import Dice
from worldgen.errors import WorldgenError
from worldgen.generation.records import DANGERS, Biome, LandRules, SiteKind

_SHALLOWS_METRES = 5


class Editor:
    """Edits of one hex, made for one party, whose knowledge `reveal` and `hide` change."""

    def __init__(self, present: Present, party: Party, edit: Edit) -> None:
        self._present, self._party, self._edit = present, party, edit
        self._plane = present.plane_named(edit.plane)
        present.store_plane(self._plane)
        self._land = present.land(self._plane)
        self._world = self._land.world
        self._rules = self._world.rules.section(LandRules)
        self._place = hex_at(*self._world.locate(edit.hex))
        self._at = address_of(self._place)
        self._hex_id: str = self._land.value("hex_id", self._place)
        self._remarks: list[Remark] = []

    def apply(self) -> list[Remark]:
        edit = self._edit
        if edit.name is not None and edit.add_site is None and edit.road_to is None:
            raise WorldgenError(
                "A name is for a site or a road that is being added. To change one, use rename."
            )
        if edit.reveal and (edit.hide or edit.remove):
            raise WorldgenError("A site cannot be revealed and also hidden or removed. Choose one.")
        if edit.reroll:
            self._reroll()
        if edit.biome is not None:
            self._set_biome(choose(edit.biome, self._rules.biomes, "biome"), self._dice("biome"))
        if edit.danger is not None:
            danger = choose(edit.danger, DANGERS, "danger")
            self._change_hex({"danger": danger})
            self._remark(f"{self._at} is now {danger}.", "danger", danger)
        added = None
        if edit.add_site is not None:
            added = self._add_site(choose(edit.add_site, self._rules.sites, "kind of site"), edit.name)
        if edit.rename is not None or edit.reveal or edit.hide or edit.remove:
            self._change_site(added if added and edit.site is None else self._site(edit.site))
        if edit.road_to is not None:
            self._add_road(hex_at(*self._world.locate(edit.road_to)), edit.name if not added else None)
        if edit.note is not None:
            self._note(edit.note)
        if not self._remarks:
            raise WorldgenError("Say what to change: a biome, a danger, a site, a road or a note, or reroll.")
        return self._remarks

    def _remark(self, text: str, *values: str) -> None:
        self._remarks.append(Remark("edit", values, text, self._place))

    def _dice(self, *purpose: str | int) -> Dice:
        return self._world.dice.stream("edit", self._hex_id, *purpose)

    def _change_hex(self, values: Values) -> None:
        topic = f"edited hexes/{self._plane}"
        self._present.facts.set(
            topic, self._place, (self._present.facts.find(topic, self._place, Values) or {}) | values
        )

    def _set_biome(self, name: str, dice: Dice) -> None:
        biome, value = self._rules.biomes[name], self._land.value
        natural = self._world.settings.style == "natural"
        climate = value("climate", self._place) if natural else None
        values: Values = {
            "biome": name,
            **_variant(biome, dice, biome.climate_variants.get(climate or "Temperate")),
        }
        values["landscape"] = biome.landscape_for(str(values["variant_name"]), climate)
        afloat = values["landscape"] == OPEN_WATER
        for party in self._present.parties:
            if afloat and (party.plane, party.position) == (self._plane, self._place) and not party.ship:
                raise WorldgenError(f"{party.name} stands in {self._at}. Move it before you flood the hex.")
        if biome.ground != value("region_kind", self._place):
            values |= {"region": None, "region_kind": None}
        if natural and afloat != (value("landscape", self._place) == OPEN_WATER):
            values["elevation"] = -_SHALLOWS_METRES if afloat else _SHALLOWS_METRES
        self._change_hex(values)
        self._remark(f"{self._at} is now {name}.", "biome", name)

    def _reroll(self) -> None:
        """Another biome, a new glow and new hidden sites. Settlements stay, since roads lead to them."""
        topic = f"rerolls/{self._plane}"
        times = (self._present.facts.find(topic, self._place, int) or 0) + 1
        self._present.facts.set(topic, self._place, times)
        dice, natural = self._dice("reroll", times), self._world.settings.style == "natural"
        biomes = {name: row for name, row in self._rules.biomes.items() if not (natural and row.role)}
        old = self._land.value("biome", self._place)
        faces = [name for name in _faces(biomes) if name != old] or _faces(biomes)
        biome = faces[dice.roll(len(faces), 0) - 1]
        self._set_biome(biome, dice)
        kinds: list[str] = []
        for site in self._land.sites(self._place):
            if site.rank or self._rules.sites[site.kind].well:
                kinds.append(site.kind)
            else:
                self._remove(site)
        style = self._rules.styles.natural if natural else self._rules.styles.classic
        die = _faces(self._rules.sites)
        for attempt in range(style.site_rolls):
            kind = die[dice.stream("site").roll(len(die), attempt) - 1]
            row = self._rules.sites[kind]
            fits = not natural or (self._rules.biomes[biome].ground in row.stands_in and not row.rank)
            if fits and dice.stream("any site").roll(100, attempt) <= style.site_percent:
                kinds.append(self._add_site(kind, None).kind)
        glow = dice.stream("bioluminescence").roll(100, 0)
        self._change_hex({"bioluminescence": glow, "danger": self._rules.danger_of(biome, kinds)})

    def _site(self, site_id: str | None) -> Site:
        for site in self._land.sites(self._place):
            if site.site_id == site_id:
                return site
        raise WorldgenError(f"That site is not in {self._at}. Give the hex where it stands.")

    def _site_edit(self, site_id: str) -> SiteEdit | None:
        return self._present.facts.find(f"edited sites/{self._plane}", site_id, SiteEdit)

    def _put_site(self, site_id: str, values: Values, added: bool = False, removed: bool = False) -> None:
        old = self._site_edit(site_id) or SiteEdit()
        new = SiteEdit(old.values | values, old.added or added, old.removed or removed)
        self._present.facts.set(f"edited sites/{self._plane}", site_id, new)

    def _add_site(self, kind: str, name: str | None) -> Site:
        row = self._rules.sites[kind]
        # An id is never used twice, or what a party knew of a removed site would pass to the new one.
        taken = {site.site_id for site in self._land.sites(self._place)}
        ids = ((number, f"{self._hex_id}-{number}") for number in count(1))
        number, site_id = next(each for each in ids if each[1] not in taken and not self._site_edit(each[1]))
        name = self._rolled_name(kind, number) if name is None else limits.text(name, "The site's name")
        col, map_row = col_row(self._place)
        values: Values = {
            "site_id": site_id,
            "hex_id": self._hex_id,
            "address": self._at,
            "col": col,
            "row": map_row,
        }
        values |= {"kind": kind, "name": name, "hidden": not row.rank, "rank": row.rank, "capital": False}
        self._put_site(site_id, values | _variant(row, self._dice("site", number)), added=True)
        self._remark(f"{name} ({kind}) now stands in {self._at}.", "add", site_id, kind, name)
        return Site(site_id, name, kind, not row.rank, row.rank)

    def _rolled_name(self, kind: str, number: int) -> str:
        import numpy as np
        import polars as pl

        from worldgen.lore.names import site_names

        cell, world = np.array([int(self._hex_id, 16)]), self._world
        return str(site_names(world.dice, world.rules, cell, pl.Series([kind]), np.array([number])).item())

    def _remove(self, site: Site) -> None:
        self._put_site(site.site_id, {}, removed=True)
        self._remark(f"{site.name} is gone from {self._at}.", "remove", site.site_id)

    def _change_site(self, site: Site) -> None:
        edit, party = self._edit, self._party
        knowledge = self._present.knowledge(party.name, self._plane)
        name = site.name
        if edit.rename is not None:
            name = limits.text(edit.rename, "The site's name")
            self._put_site(site.site_id, {"name": name})
            self._remark(f"{site.name} is now called {name}.", "rename", site.site_id, name)
        if edit.reveal:
            self._put_site(site.site_id, {"hidden": False})
            knowledge.known.learn(
                Lesson(hexes={self._place: SEEN}, sites={site.site_id: self._place}), party.day
            )
            self._remark(f"{name} is now on the map of {party.name}.", "reveal", site.site_id)
        if edit.hide:
            self._put_site(site.site_id, {"hidden": True})
            knowledge.forget(site.site_id)
            self._remark(f"{name} is now hidden, and off the map of {party.name}.", "hide", site.site_id)
        if edit.remove:
            self._remove(site)

    def _add_road(self, goal: Hex, name: str | None) -> None:
        name = None if name is None else limits.text(name, "The road's name")
        if goal == self._place:
            raise WorldgenError(f"A road needs two ends, and both of these are {self._at}.")
        here, laid = self._place, 0
        while here != goal:
            there = self._straight_on(here, goal)
            for place in (here, there):
                if self._land.value("landscape", place) == OPEN_WATER:
                    raise WorldgenError(
                        f"That road would cross open water at {address_of(place)}. Lay it in parts."
                    )
            if there not in self._land.roads(here):
                step: Values = {"name": name}
                for end, place in (("", here), ("to_", there)):
                    col, row = col_row(place)
                    step |= {
                        f"{end}hex_id": self._land.value("hex_id", place),
                        f"{end}col": col,
                        f"{end}row": row,
                    }
                self._present.facts.set(f"added roads/{self._plane}", f"{here}-{there}", step)
                laid += 1
            here = there
        if not laid:
            raise WorldgenError(f"A road already runs from {self._at} to {address_of(goal)}.")
        self._remark(f"A road now runs from {self._at} to {address_of(goal)}.", "road", address_of(goal))

    def _straight_on(self, here: Hex, goal: Hex) -> Hex:
        """The neighbour that is a step nearer the goal, and strays least from the straight line."""

        def flat(place: Hex) -> tuple[int, int]:
            col, row = col_row(place)
            return col, 2 * row - col % 2

        def off_line(place: Hex) -> int:
            (x0, y0), (x1, y1), (x, y) = flat(self._place), flat(goal), flat(place)
            return abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0))

        neighbours = [here + step for step in STEPS if self._land.ground(here + step)]
        return min(neighbours, key=lambda place: (distance(place, goal), off_line(place)))

    def _note(self, note: str) -> None:
        blank = isinstance(note, str) and not note.strip()
        text = None if blank else limits.text(note, "The note", limits.NOTE_LENGTH)
        self._change_hex({"note": text})
        self._remark(
            f"Note on {self._at}: {text}" if text else f"The note on {self._at} is cleared.", "note", note
        )


def _faces(rows: dict[str, Biome] | dict[str, SiteKind]) -> list[str]:
    return [name for name, row in rows.items() for _ in range(row.faces)]


def _variant(row: Biome | SiteKind, dice: Dice, fixed: str | None = None) -> Values:
    if not row.variants:
        return {"variant": None, "variant_name": None}
    face = row.variants.index(fixed) + 1 if fixed else dice.stream("variant").roll(len(row.variants), 0)
    return {"variant": face, "variant_name": row.variants[face - 1]}
