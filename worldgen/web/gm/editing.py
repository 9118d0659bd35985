"""The forms that change things. Each shows how they stand, and sends only what was changed."""

from collections.abc import Iterable

from markupsafe import Markup

from travel.insides import Room
from worldgen.campaign.commands.editor import SETTLED_LINES, WILD_LINES
from worldgen.campaign.commands.rooms import ROOM_LINES
from worldgen.campaign.commands.townlife.amending import LINES, SHORT
from worldgen.campaign.commands.townlife.ledger import Record, id_of
from worldgen.model.entries import HexEntry, SiteEntry
from worldgen.rules.sections.land import DANGERS
from worldgen.web.gm.desk import Desk
from worldgen.web.widgets import Field, button, fold, form, row

_LABELS = {"aloud": "Read aloud", "text": "For you", "to": "Leads to (a site's name)", "ware": "A new ware"}
_NEEDED = {"person": ("name", "role"), "shop": ("name", "kind"), "job": ("title", "to", "offer", "reward")}


def _lines(under: str, thing: object, lines: Iterable[str]) -> list[Field]:
    fields = []
    for line in lines:
        value = getattr(thing, line, "")
        long = (
            line not in (*SHORT, "kind", "creature") and hasattr(thing, line) and not isinstance(value, int)
        )
        label = _LABELS.get(line, line.capitalize())
        fields.append(Field(label, (under, line), "prose" if long else "text", value, edits=True))
    return fields


def of_a_hex(desk: Desk, entry: HexEntry) -> Markup:
    at, rules = {"place": entry.address}, desk.land_rules
    return fold(
        "Change this hex",
        form(
            "hex",
            Field("Biome", "biome", value=entry.biome, choices=rules.biomes.keys(), edits=True),
            Field("Danger", "danger", value=entry.danger, choices=DANGERS, edits=True),
            *_lines("write", entry, ["description"]),
            Field("Your note", "note", "prose", entry.note, edits=True),
            button("Save", "edit", at, main=True),
        ),
        form(
            "new site",
            Field("A new site", "add_site", choices=sorted(rules.sites)),
            Field("Called", "name", more={"placeholder": "Make one up"}),
            button("Add", "edit", at),
        ),
        row(
            button("Reveal", "edit", at | {"reveal": True, "radius": 0}),
            button("Hide", "edit", at | {"hide": True, "radius": 0}),
            button("Reroll", "edit", at | {"reroll": True}),
            button("Remove its roads", "edit", at | {"remove_road": True}) if entry.roads else None,
            button("Remove its river", "edit", at | {"remove_river": True}) if entry.river else None,
            button("Put the party here", "overrule", {"position": entry.address}),
        ),
    )


def of_a_site(desk: Desk, site: SiteEntry) -> Markup:
    at, known = {"place": site.site_id}, desk.is_known(site.site_id)
    tale = desk.world.rumours.filter(site_id=site.site_id)["text"].first()
    return fold(
        "Change this place",
        form(
            "site",
            Field("Name", "rename", value=site.name, edits=True),
            *_lines("write", site, SETTLED_LINES if site.rank else WILD_LINES),
            Field("The rumour of it", ("write", "rumour"), "prose", tale, edits=True) if tale else None,
            button("Save", "edit", at, main=True),
        ),
        row(
            button("Hide from the party", "edit", at | {"hide": True}) if known else None,
            button("Reveal to the party", "edit", at | {"reveal": True}),
            button("Remove", "edit", at | {"remove_site": True}, then=f"hex/{site.address}"),
        ),
    )


def of_a_room(site_id: str, room: Room) -> Markup:
    at = {"place": site_id, "room": room.room}
    name = Field("Name", "rename", value=room.name, edits=True)
    return fold(
        "Change this room",
        form("room", name, *_lines("write", room, ROOM_LINES), button("Save", "edit", at, main=True)),
        row(button("Reroll", "edit", at | {"reroll": True})),
    )


def of_a_record(record: Record) -> Markup:
    what = type(record).__name__.lower()
    which = {"what": what, "name": id_of(record), "at": record.site_id}
    return fold(
        f"Change this {what}",
        form(what, *_lines("set", record, LINES[what]), button("Save", "amend", which, main=True)),
        row(
            button("Put in the party's journal", "amend", which | {"reveal": True}),
            button("Reroll", "amend", which | {"reroll": True}),
            button(
                "They die" if what == "person" else "Remove",
                "amend",
                which | {"remove": True},
                then=f"site/{record.site_id}",
            ),
        ),
    )


def addition(what: str, site_id: str) -> Markup:
    add = button("Add", "amend", {"what": what, "at": site_id, "add": True}, main=True)
    return fold(f"Add a {what}", form(f"new {what}", *_lines("set", None, _NEEDED[what]), add))


def of_a_feature(kind: str, name: str, description: str | None = None) -> Markup:
    at = {"place": f"{kind}:{name}" if kind != "world" else kind}
    prose = (
        Field("Description", ("write", "description"), "prose", description, edits=True)
        if description
        else None
    )
    removal = (
        button("Remove", "edit", at | {f"remove_{kind}": True}, then="world")
        if kind in ("road", "river")
        else None
    )
    return fold(
        f"Change this {kind}",
        form(
            kind,
            Field("Name", "rename", value=name, edits=True),
            prose,
            button("Save", "edit", at, then="world", main=True),
        ),
        row(removal),
    )
