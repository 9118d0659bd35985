"""The command that changes one hex or one site."""

from typing import Any

from msgspec.structs import replace

from worldgen.base import limits
from worldgen.campaign.beliefs import outdated
from worldgen.campaign.commands.base import Run, checked, handles
from worldgen.campaign.commands.edit_record import Edit
from worldgen.campaign.drafts import keeping_drafts
from worldgen.campaign.hearsay import place_remembered
from worldgen.campaign.store.records import Entry
from worldgen.grid.addresses import address_of
from worldgen.model.locating import names_a_site


def _read(run: Run, options: dict[str, Any]) -> Edit:
    """`place` is a hex, or a site by its name."""
    place, road_to, plane = (
        options.pop("place", None),
        options.pop("road_to", None),
        run.plane(options.pop("plane", None)),
    )
    remove = bool(options.pop("remove_site", False))
    for name in ("biome", "danger", "add_site", "name", "rename", "note"):
        if name in options and (name, options[name]) != ("note", ""):
            longest = limits.NOTE_LENGTH if name == "note" else limits.NAME_LENGTH
            options[name] = limits.text(options[name], f"The {name}", longest)
    edit = checked(Edit, options | {"plane": plane, "hex": "", "remove": remove})
    if road_to is not None:
        edit = replace(edit, road_to=address_of(run.place(road_to, plane)))
    if edit.add_site is None and (edit.rename is not None or edit.hide or edit.remove_site):
        return _of_a_site(run, edit, place)
    if edit.add_site is None and edit.reveal:
        return _to_reveal(run, edit, place)
    return replace(edit, hex=address_of(run.place(place, plane)))


def _of_a_site(run: Run, edit: Edit, place: object) -> Edit:
    site, address = run.present.world(edit.plane).find_site(place)["site_id", "address"].row(0)
    return replace(edit, site=site, hex=address)


def _to_reveal(run: Run, edit: Edit, place: object) -> Edit:
    """A hex means its one site, unless the party's map is being put right: that must give nothing away."""
    land, memory = run.present.land(edit.plane), run.present.memory(run.party.name, edit.plane)
    if not names_a_site(land.world.sites, place):
        at = place_remembered(memory, place) or run.place(place, edit.plane)
        if (
            edit.biome
            or edit.road_to
            or edit.reroll
            or not land.sites(at)
            or any(outdated(memory, land, [at]))
        ):
            return replace(edit, hex=address_of(at))
    return _of_a_site(run, edit, place)


@handles(Edit, _read)
def _handle(run: Run, edit: Edit) -> list[Entry]:
    from worldgen.campaign.commands.editor import Editor

    with keeping_drafts(run.present):
        run.remarks, run.advice = Editor(run.present, run.party, edit).apply()
    return [run.aside(run.plane(edit.plane))]
