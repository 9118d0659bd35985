"""Carries out the GM's edits. Each checks what it is given, since a replay may be typed by hand."""

from __future__ import annotations

from itertools import count

from travel.errors import choose
from travel.hexes import STEPS, Hex, col_row, distance, hex_at
from travel.knowledge import Lesson
from travel.state import Party
from travel.surroundings import OPEN_WATER, Site
from travel.wording import counted, listed
from worldgen.base import limits
from worldgen.base.decoding import matching
from worldgen.base.dice import Dice
from worldgen.base.errors import WorldgenError
from worldgen.campaign.beliefs import outdated, retell, reveal
from worldgen.campaign.commands.edit_record import Edit
from worldgen.campaign.commands.features import cut, rewrite
from worldgen.campaign.commands.noticing import chart, let_parties_notice
from worldgen.campaign.overlay import CHOSEN, RowEdit, Values
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Remark
from worldgen.grid.addresses import address_of
from worldgen.model.world import CLEARED
from worldgen.rules.sections.land import DANGERS, Biome, LandRules, SiteKind

_SHALLOWS_METRES = 5
WILD_LINES = ("approach", "occupant", "secret", "hook")
SETTLED_LINES = ("approach", "trade", "inn", "person", "trouble", "hook")


class Editor:
    """Edits of one hex, made for one party, whose knowledge `reveal` and `hide` change."""

    def __init__(self, present: CampaignState, party: Party, edit: Edit) -> None:
        self._present, self._party, self._edit = present, party, edit
        self._plane = present.rules.plane_named(edit.plane)
        present.store_plane(self._plane)
        self._land = present.land(self._plane)
        self._world = self._land.world
        self._rules = self._world.rules.section(LandRules)
        self._place = hex_at(*self._world.locate(edit.hex))
        self._at = address_of(self._place)
        self._hex_id: str = self._land.value("hex_id", self._place)
        self._remarks: list[Remark] = []
        self._advice: list[str] = []
        self._touched = [self._place]
        self._memory = present.memory(party.name, self._plane)

    def apply(self) -> tuple[list[Remark], list[str]]:
        """What was done, for the log; and what the GM should know besides."""
        return apply_together(self._present, self._plane, [self])

    def _change(self) -> None:
        edit = self._edit
        if edit.name is not None and edit.add_site is None and edit.road_to is None:
            raise WorldgenError(
                "A name is for a site or a road that is being added. To change one, use rename."
            )
        if edit.remove_road and edit.road_to is not None:
            raise WorldgenError("Remove the old roads first, and then lay the new one.")
        if edit.room is not None:
            raise WorldgenError("A room is changed by a command of its own, edit_room.")
        if edit.reveal and edit.hide:
            raise WorldgenError("A site cannot be revealed and also hidden. Choose one.")
        if edit.radius is not None and (not (edit.reveal or edit.hide) or edit.site or edit.add_site):
            raise WorldgenError(
                "A radius is for revealing or hiding ground. Add one of those, and edit sites apart."
            )
        if edit.reveal and edit.site and (gone := self._site_edit(edit.site)) and gone.removed:
            self._end_tale(edit.site)
            return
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
        site = added if edit.site is None else self._site(edit.site)
        of_ground = edit.radius is not None
        if edit.write:
            self._write(site)
        if (
            edit.rename is not None
            or edit.remove_site
            or (not of_ground and (edit.hide or (edit.reveal and site)))
        ):
            self._change_site(site or self._site(None))
        if edit.cleared is not None:
            self._clear(site or self._site(None), edit.cleared)
        for table in ["roads"] * edit.remove_road + ["rivers"] * edit.remove_river:
            self._remove_ways(table)
        if edit.road_to is not None:
            self._add_road(hex_at(*self._world.locate(edit.road_to)), edit.name if not added else None)
        if edit.note is not None:
            self._note(edit.note)
        if edit.radius is not None:
            told = chart(self._present, self._party, self._plane, self._place, edit.radius, edit.reveal)
            self._remark(told, "chart", str(edit.radius))
        elif edit.reveal:
            self._reveal(None if edit.remove_site else site)
        if not self._remarks:
            raise WorldgenError("Say what to change: a biome, a danger, a site, a road or a note, or reroll.")
        note_choices(self._present, edit, self._remarks)

    def _end_tale(self, site_id: str) -> None:
        self._touched = []
        self._memory.known.learn(Lesson(gone=[site_id]), self._party.day)
        self._remark(f"{self._party.name} now knows that the place is gone.", "reveal", site_id)

    def _reveal(self, site: Site | None) -> None:
        edit, memory, land = self._edit, self._memory, self._present.land(self._plane)
        of_ground = (
            site or edit.biome or len(self._touched) > 1 or edit.reroll or self._place in memory.known.hexes
        )
        if not of_ground and (edit.remove_site or any(outdated(memory, land, self._touched))):
            # Showing the hex would give away where a site that is only rumoured really lies.
            retell(memory, land, self._place)
            self._remark(f"{self._party.name} now has the latest news of that site.", "reveal")
            return
        for place in filter(land.sight, self._touched):
            now = next((each for each in land.sites(place) if site and each.site_id == site.site_id), None)
            reveal(self._memory, land, place, self._party.day, now)
        if site is None:
            self._remark(f"The map of {self._party.name} now shows {self._at} as it is.", "reveal")

    def _write(self, site: Site | None) -> None:
        present, lines = self._present, dict(self._edit.write)
        if site is None:
            self._remarks += rewrite(
                present, self._plane, self._hex_id, self._at, lines, ["description"], self._place
            )
            return
        columns = [*(SETTLED_LINES if site.rank else WILD_LINES), "rumour"]
        for typed in [typed for typed in lines if matching(typed, ["rumour", "rumor"])]:
            told = self._world.rumours.filter(site_id=site.site_id)["rumour_id"]
            if told.is_empty():
                raise WorldgenError(f"No rumour tells of {site.name}.")
            text = limits.text(lines.pop(typed), "The rumour", limits.NOTE_LENGTH)
            present.facts.set(f"edited rumours/{self._plane}", told[0], RowEdit({"text": text}))
            self._remark(f"The rumour of {site.name} is rewritten.", "write", told[0], text)
        self._remarks += rewrite(present, self._plane, site.site_id, site.name, lines, columns, self._place)

    def _clear(self, site: Site, cleared: bool) -> None:
        if site.rank:
            raise WorldgenError(f"{site.name} is a settlement, and only a wild site can be cleared.")
        facts, topic = self._present.facts, f"edited prose/{self._plane}"
        lines = {
            key: line
            for key, line in (facts.find(topic, site.site_id, dict[str, str]) or {}).items()
            if key != CLEARED
        }
        facts.set(topic, site.site_id, lines | dict.fromkeys([CLEARED] * cleared, "yes") or None)
        done = "cleared, and off the encounter tables" if cleared else "no longer cleared"
        self._remark(f"{site.name} is {done}.", "clear", site.site_id, str(cleared))

    def _remove_ways(self, table: str) -> None:
        ends = self._land.roads(self._place) if table == "roads" else self._land.rivers(self._place)
        if not ends:
            raise WorldgenError(f"{self._at} has no {table}.")
        self._touched += cut(self._present, self._plane, table, [(self._place, end) for end in ends])
        self._remark(f"{self._at} now has no {table}.", "remove", table)

    def _warn_of_flood(self) -> None:
        land = self._present.land(self._plane)
        sight = land.sight(self._place)
        if sight and sight.landscape == OPEN_WATER:
            ways = (len(sight.roads), "road"), (len(sight.downstream), "river")
            left = [site.name for site in land.sites(self._place)]
            if left := left + [counted(number, way) for number, way in ways if number]:
                remedy = "See --remove-site, --remove-road and --remove-river."
                self._advice.append(f"That leaves {listed(left)} on open water. {remedy}")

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
        """Another biome, a new glow and new hidden sites. What play or the GM has built on stays."""
        facts, topic = self._present.facts, f"rerolls/{self._plane}"
        times = (facts.find(topic, self._place, int) or 0) + 1
        facts.set(topic, self._place, times)
        dice, natural = self._dice("reroll", times), self._world.settings.style == "natural"
        chosen = facts.find(f"{CHOSEN}/{self._plane}", self._place, list[str]) or []
        sites = self._land.sites(self._place)
        spared = [site for site in sites if site.site_id in chosen or self._is_known(site)]
        biome = self._land.value("biome", self._place)
        if "biome" in chosen:
            self._remark(f"{self._at} is rolled afresh.", "reroll")
        else:
            dry = natural or spared
            biomes = {name: row for name, row in self._rules.biomes.items() if not (dry and row.role)}
            faces = [name for name in _faces(biomes) if name != biome] or _faces(biomes)
            biome = faces[dice.roll(len(faces), 0) - 1]
            self._set_biome(biome, dice)
        kinds: list[str] = []
        for site in sites:
            if site.rank or self._rules.sites[site.kind].well or site in spared:
                kinds.append(site.kind)
            else:
                self._remove(site)
        if kept := [f"its {name}" for name in ("biome", "danger") if name in chosen] + [
            site.name for site in spared
        ]:
            self._advice.append(f"Kept, as chosen by you or known to a party: {listed(kept)}.")
        style = self._rules.styles.natural if natural else self._rules.styles.classic
        die = _faces(self._rules.sites)
        for attempt in range(style.site_rolls):
            kind = die[dice.stream("site").roll(len(die), attempt) - 1]
            row = self._rules.sites[kind]
            fits = not natural or (self._rules.biomes[biome].ground in row.stands_in and not row.rank)
            if fits and dice.stream("any site").roll(100, attempt) <= style.site_percent:
                kinds.append(self._add_site(kind, None).kind)
        glow = dice.stream("bioluminescence").roll(100, 0)
        self._change_hex({"bioluminescence": glow})
        if "danger" not in chosen:
            self._change_hex({"danger": self._rules.danger_of(biome, kinds)})

    def _is_known(self, site: Site) -> bool:
        memories = (self._present.memory(party, self._plane).known for party in self._present.party_names)
        return any(site.site_id in known.sites or site.site_id in known.rumoured for known in memories)

    def _site(self, site_id: str | None) -> Site:
        for site in self._land.sites(self._place):
            if site.site_id == site_id:
                return site
        raise WorldgenError(f"That site is not in {self._at}. Give the hex where it stands.")

    def _site_edit(self, site_id: str) -> RowEdit | None:
        return self._present.facts.find(f"edited sites/{self._plane}", site_id, RowEdit)

    def _put_site(self, site_id: str, values: Values, added: bool = False, removed: bool = False) -> None:
        old = self._site_edit(site_id) or RowEdit()
        new = RowEdit(old.values | values, old.added or added, old.removed or removed)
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
        for party in self._present.party_names:
            memory = self._present.memory(party, self._plane)
            if tale := memory.pins().get(site.site_id):
                if self._edit.reveal and party == self._party.name:
                    memory.known.learn(Lesson(gone=[site.site_id]), self._party.day)
                else:
                    self._advice.append(
                        f"{party} still believes the tale of it. To tell them: edit {tale.name!r} --reveal"
                    )

    def _change_site(self, site: Site) -> None:
        edit, party = self._edit, self._party
        name = site.name
        if edit.rename is not None:
            name = limits.text(edit.rename, "The site's name")
            self._put_site(site.site_id, {"name": name})
            self._remark(f"{site.name} is now called {name}.", "rename", site.site_id, name)
        if edit.reveal and not edit.remove_site:
            self._put_site(site.site_id, {"hidden": False})
            self._remark(f"{name} is now on the map of {party.name}.", "reveal", site.site_id)
        if edit.hide:
            self._put_site(site.site_id, {"hidden": True})
            self._memory.forget(site.site_id)
            self._remark(f"{name} is now hidden, and off the map of {party.name}.", "hide", site.site_id)
        if edit.remove_site:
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
            self._touched.append(there)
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


def apply_together(
    present: CampaignState, plane: str, editors: list[Editor]
) -> tuple[list[Remark], list[str]]:
    """Edits of different hexes. The land is made anew, and the parties look at it, only once."""
    for editor in editors:
        editor._change()
    for editor in editors:
        if editor._edit.biome is not None and editor._touched:
            editor._warn_of_flood()
    touched = [place for editor in editors for place in editor._touched]
    advice = [line for editor in editors for line in editor._advice]
    remarks = [remark for editor in editors for remark in editor._remarks]
    return remarks, advice + (let_parties_notice(present, plane, touched) if touched else [])


def note_choices(present: CampaignState, edit: Edit, remarks: list[Remark]) -> None:
    """Keep apart what the GM chose from what a reroll gave, so that the next reroll can spare it."""
    chosen = [column for column in ("biome", "danger") if getattr(edit, column) is not None]
    added = [remark.values[1] for remark in remarks if remark.values[0] == "add"]
    chosen += added[-1:] * (edit.add_site is not None) + ([edit.site] if edit.site else [])
    if chosen:
        topic, place = f"{CHOSEN}/{present.rules.plane_named(edit.plane)}", remarks[0].place
        present.facts.set(
            topic, place, sorted({*chosen, *(present.facts.find(topic, place, list[str]) or ())})
        )


def _faces(rows: dict[str, Biome] | dict[str, SiteKind]) -> list[str]:
    return [name for name, row in rows.items() for _ in range(row.faces)]


def _variant(row: Biome | SiteKind, dice: Dice, fixed: str | None = None) -> Values:
    if not row.variants:
        return {"variant": None, "variant_name": None}
    face = row.variants.index(fixed) + 1 if fixed else dice.stream("variant").roll(len(row.variants), 0)
    return {"variant": face, "variant_name": row.variants[face - 1]}
