"""The pages of the party and of each character."""

from typing import get_args, get_origin

from exports.atlas.client import route
from exports.document.model import Heading, facts_of
from travel.commands import SetCharacter
from travel.errors import choose
from travel.options import Option, options_of
from travel.sheets import Character
from worldgen.base.shown import page_of
from worldgen.display.play import sheet_text
from worldgen.views.status import party_state
from worldgen.web.gm.desk import Desk, page
from worldgen.web.leaves import Leaf, untitled
from worldgen.web.widgets import Field, Part, button, choice, fold, form, number, row


@page("party")
def _party(desk: Desk) -> Leaf:
    party, rules = desk.party, desk.rules
    title, aside, body = untitled(page_of(party_state(desk.present, party)))
    others = [name for name in desk.status.parties if name != party.name]
    animals, name = [each.name for each in party.animals], Field("Name", "name")
    newcomers = (
        form(
            "joins",
            name,
            choice("Class", "class", rules.classes, "None"),
            number("Level", "level"),
            button("Joins", "join", {"as": "characters"}),
        ),
        form(
            "animal",
            name,
            Field("Animal", "kind", choices=rules.animals.keys()),
            button("Add", "join", {"as": "animals"}),
        ),
    )
    riding = Field("Rider", "character", choices=desk.names), choice("On", "animal", animals, "Foot")
    parts: list[Part] = [
        *body,
        fold("Someone joins", *newcomers),
        fold("Mounts", form("mount", *riding, button("Mount", "mount"))) if animals else None,
        fold(
            "Someone leaves",
            form("leave", Field("Who", "name", choices=party.names), button("Leaves", "leave")),
        ),
        fold(
            "Other parties",
            form(
                "split",
                Field("A new party's name", "name"),
                Field("Who goes, with commas", "going", "list"),
                button("Split", "split"),
            ),
            form("merge", Field("Take in", "other", choices=others), button("Merge", "merge"))
            if others
            else None,
            form("rivals", Field("A party file", "file", "file"), button("Bring them in", "add_party")),
        ),
    ]
    return Leaf(
        title, aside, parts, links={each.name: route("character", each.name) for each in party.members}
    )


def _field(option: Option, sheet: Character) -> Field:
    name = option.name.rstrip("_")
    label, hint = name.replace("_", " ").capitalize(), {"title": option.summary}
    if get_origin(option.annotation) is tuple:
        return Field(label if name == "drop" else f"Add {name}", name, "list", more=hint)
    kind = "number" if int in get_args(option.annotation) else "text"
    return Field(label, name, kind, getattr(sheet, option.name, None), edits=True, more=hint)  # type: ignore[arg-type]


@page("character")
def _character(desk: Desk, typed: str) -> Leaf:
    members = {member.name: member for member in desk.party.members}
    member = members[name := choose(typed, members, "character")]
    options = [each for each in options_of(SetCharacter) if each.name not in ("auto", "dice")]
    parts: list[Part] = [
        facts_of(
            [("Sheet", sheet_text(member.sheet)), ("Gear", member.sheet.gear), ("Notes", member.sheet.notes)]
        ),
        Heading(2, "How they are"),
        form(
            "state",
            number("Stress", ("stress", name), member.stress, True),
            number("Exhaustion", ("exhaustion", name), member.exhaustion, True),
            Field("Afflictions", ("afflictions", name), "list", ", ".join(member.afflictions), edits=True),
            button("Set", "overrule"),
        ),
        form(
            "wounds",
            number(f"Hit points, of {member.sheet.max_hit_points}", "current_hit_points", member.hit_points),
            button("Set", "set_character", {"name": name}),
        ),
        Heading(2, "Change the sheet"),
        form(
            "sheet",
            *(_field(each, member.sheet) for each in options if each.name != "current_hit_points"),
            row(button("Save", "set_character", {"name": name}, main=True)),
        ),
    ]
    return Leaf(name, desk.party.name, parts, [(desk.party.name, "party")], tab="party")
