"""Edits of realms, regions, rivers, roads and the world's name, and of lines of prose."""

from collections.abc import Collection, Mapping

from travel.errors import fold
from travel.hexes import Hex, hex_at
from travel.wording import counted
from worldgen.base import limits
from worldgen.base.decoding import spelling
from worldgen.base.errors import WorldgenError
from worldgen.campaign.commands.edit_record import EditFeature
from worldgen.campaign.commands.noticing import let_parties_notice
from worldgen.campaign.overlay import FEATURES, Values
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store.records import Remark
from worldgen.model.world import WorldData


def _names(world: WorldData, kind: str) -> set[str]:
    columns = (world.tables[table][column].drop_nulls().unique() for table, column in FEATURES[kind].items())
    return {name for column in columns for name in column} if kind != "world" else {world.name}


def features_named(world: WorldData, typed: str) -> list[tuple[str, str]]:
    """The kind and name of each. The kind may be typed first, as in "realm:Arden"; "world" is the world."""
    kind, _, rest = typed.partition(":")
    kinds, wanted = ([fold(kind)], rest) if fold(kind) in FEATURES and rest else (list(FEATURES), typed)
    if fold(typed) == "world":
        return [("world", world.name)]
    bare = fold(wanted).removeprefix("the ")
    return [
        (kind, name)
        for kind in kinds
        for name in sorted(_names(world, kind))
        if fold(name).removeprefix("the ") == bare
    ]


def edit_feature(present: CampaignState, plane: str, edit: EditFeature) -> tuple[list[Remark], list[str]]:
    """What was done, for the log; and what the GM should know besides."""
    present.store_plane(plane)
    world, kind, name, remarks, touched = present.world(plane), edit.kind, edit.name, [], list[Hex]()
    if name not in _names(world, kind):
        raise WorldgenError(f"There is no {kind} called {name!r}.")
    if edit.write:
        if kind != "realm":
            raise WorldgenError(f"A {kind} has no prose. Rewrite the description of one of its hexes.")
        subject = f"realm {world.realms.filter(realm=name)['capital_id'][0]}"
        remarks += rewrite(present, plane, subject, name, edit.write, ["description"], None)
    if edit.remove:
        if kind not in ("road", "river"):
            raise WorldgenError(f"{name} is a {kind}, and not a road or a river.")
        steps = world.tables[f"{kind}s"].filter(name=name)["col", "row", "to_col", "to_row"].rows()
        touched = cut(present, plane, f"{kind}s", [(hex_at(*step[:2]), hex_at(*step[2:])) for step in steps])
        remarks.append(
            Remark("edit", ("remove", kind, name), f"{name} is gone: {counted(len(steps), 'step')}.")
        )
    if edit.rename is not None:
        new = limits.text(edit.rename, "The name")
        if new != name and new in _names(world, kind):
            raise WorldgenError(f"Another {kind} is already called {new}. Choose another name.")
        _rename(present, plane, kind, name, new)
        told = " The players' files show that too." * (kind == "world")
        remarks.append(Remark("edit", ("rename", kind, name, new), f"{name} is now called {new}.{told}"))
    if not remarks:
        raise WorldgenError(f"{name} is a {kind}. Say what to change: rename it, or give one of its hexes.")
    return remarks, let_parties_notice(present, plane, touched)


def _rename(present: CampaignState, plane: str, kind: str, old: str, new: str) -> None:
    facts, topic = present.facts, f"edited names/{plane}"
    names = facts.find(topic, kind, dict[str, str]) or {}
    generated = next((first for first, now in names.items() if now == old), old)
    facts.set(
        topic, kind, {generated: new} | {first: now for first, now in names.items() if first != generated}
    )
    for key, step in facts.about(f"added roads/{plane}", Values).items() if kind == "road" else ():
        if step["name"] == old:
            facts.set(f"added roads/{plane}", key, step | {"name": new})


def rewrite(
    present: CampaignState,
    plane: str,
    subject: str,
    name: str,
    given: Mapping[str, str],
    columns: Collection[str],
    place: Hex | None,
) -> list[Remark]:
    """Empty text brings back the line that was generated."""
    topic, remarks = f"edited prose/{plane}", []
    lines = present.facts.find(topic, subject, dict[str, str]) or {}
    for typed, text in given.items():
        column = spelling(typed, columns, f"line of {name}")
        lines.pop(column, None)
        if text.strip():
            lines[column] = limits.text(text, f"The {column}", limits.NOTE_LENGTH)
        done = "rewritten" if column in lines else "as it was made"
        remarks.append(
            Remark("edit", ("write", subject, column, text), f"The {column} of {name} is {done}.", place)
        )
    present.facts.set(topic, subject, lines or None)
    return remarks


def cut(present: CampaignState, plane: str, table: str, steps: list[tuple[Hex, Hex]]) -> list[Hex]:
    """Remove some steps of road or river. Gives the hexes at their ends."""
    facts = present.facts
    gone = set(facts.find(f"edited ways/{plane}", table, list[tuple[int, int]]) or ())
    gone |= {*steps, *((end, start) for start, end in steps)}
    facts.set(f"edited ways/{plane}", table, sorted(gone))
    for key in facts.about(f"added roads/{plane}", Values) if table == "roads" else ():
        start, end = map(int, key.split("-"))
        if (start, end) in steps or (end, start) in steps:
            facts.set(f"added roads/{plane}", key, None)
    return sorted({place for step in steps for place in step})
