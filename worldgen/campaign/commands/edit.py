"""The command that changes one hex or one site."""

from typing import Any

from msgspec.structs import replace

from travel.errors import fold
from travel.hexes import hex_at
from worldgen.base import limits
from worldgen.base.errors import WorldgenError
from worldgen.campaign.beliefs import outdated
from worldgen.campaign.commands.base import Run, checked, handles
from worldgen.campaign.commands.edit_record import Edit, EditFeature
from worldgen.campaign.commands.rooms import EditRoom, site_meant, touch
from worldgen.campaign.drafts import keeping_drafts
from worldgen.campaign.hearsay import place_remembered, tale_named
from worldgen.campaign.store.records import Entry
from worldgen.grid.addresses import address_of, parse_address
from worldgen.model.locating import names_a_site


def _read(run: Run, options: dict[str, Any]) -> Edit | EditFeature | EditRoom:
    """`place` is a hex, or a site or a feature by its name."""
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
    if edit.room is not None:
        if replace(edit, room=None, reroll=False, rename=None, write={}) != Edit(plane, ""):
            raise WorldgenError("A room can be rerolled, renamed or rewritten. Make other changes apart.")
        return EditRoom(plane, site_meant(run, place, plane), edit.room, edit.reroll, edit.rename, edit.write)
    if place is None and edit.cleared is not None:
        place = site_meant(run, None, plane)
    if feature := _as_feature(run, edit, place):
        return feature
    if road_to is not None:
        edit = replace(edit, road_to=address_of(run.place(road_to, plane)))
    land = run.present.land(plane)
    by_name = names_a_site(land.world.sites, place) if edit.write or edit.hide else False
    if (
        edit.hide
        and edit.radius is None
        and not (by_name or edit.add_site or land.sites(run.place(place, plane)))
    ):
        edit = replace(edit, radius=0)
    of_ground = edit.radius is not None
    of_a_site = (
        edit.rename is not None
        or edit.cleared is not None
        or edit.remove_site
        or (edit.hide and not of_ground)
    )
    if edit.add_site is None and (
        of_a_site or (edit.write and set(map(fold, edit.write)) != {"description"})
    ):
        return _of_a_site(run, edit, place)
    if edit.add_site is None and edit.reveal and not of_ground:
        return _to_reveal(run, edit, place)
    return replace(edit, hex=address_of(run.place(place, plane)))


def _as_feature(run: Run, edit: Edit, place: object) -> EditFeature | None:
    """None unless the place is the name of a feature, and of no site."""
    world, remove = run.present.world(edit.plane), edit.remove_road or edit.remove_river
    if not isinstance(place, str) or parse_address(place) or names_a_site(world.sites, place):
        return None
    from worldgen.campaign.commands.features import features_named

    found = features_named(world, place)
    if len(found) > 1:
        choices = " or ".join(repr(f"{kind}:{name}") for kind, name in found)
        raise WorldgenError(f"{place!r} could be {choices}. Give one of those.")
    for kind, name in found:
        if replace(edit, rename=None, write={}, remove_road=False, remove_river=False) != Edit(
            edit.plane, ""
        ):
            raise WorldgenError(
                f"{name} is a {kind}, which lies in many hexes. For that change, give one of them."
            )
        return checked(
            EditFeature,
            {
                "plane": edit.plane,
                "kind": kind,
                "name": name,
                "rename": edit.rename,
                "write": edit.write,
                "remove": remove,
            },
        )
    return None


def _of_a_site(run: Run, edit: Edit, place: object) -> Edit:
    site, address = run.present.world(edit.plane).find_site(place)["site_id", "address"].row(0)
    return replace(edit, site=site, hex=address)


def _to_reveal(run: Run, edit: Edit, place: object) -> Edit:
    """A hex means its one site, unless the party's map is being put right: that must give nothing away."""
    land, memory = run.present.land(edit.plane), run.present.memory(run.party.name, edit.plane)
    if not names_a_site(land.world.sites, place):
        if (tale := tale_named(memory, place)) and land.world.sites.filter(site_id=tale.site_id).is_empty():
            return replace(edit, site=tale.site_id, hex=address_of(hex_at(tale.col, tale.row)))
        at = place_remembered(memory, place) or run.place(place, edit.plane)
        ways = edit.road_to or edit.remove_road or edit.remove_river
        of_ground = edit.biome or edit.reroll or edit.write or ways
        if of_ground or not land.sites(at) or any(outdated(memory, land, [at])):
            return replace(edit, hex=address_of(at))
    return _of_a_site(run, edit, place)


@handles(Edit, _read)
def _handle(run: Run, edit: Edit) -> list[Entry]:
    from worldgen.campaign.commands.editor import Editor

    plane = run.plane(edit.plane)
    place = run.place(edit.hex, plane)
    before = run.present.land(plane).sites(place)
    with keeping_drafts(run.present):
        run.remarks, run.advice = Editor(run.present, run.party, edit).apply()
    left = [site.site_id for site in run.present.land(plane).sites(place)]
    removed = [site.site_id for site in before if site.site_id not in left]
    cleared = [each.values[-2] for each in run.remarks if each.values[-3::2] == ("clear", "True")]
    if removed or cleared:
        from worldgen.campaign.commands.politics.consequences import sites_changed

        sites_changed(run, plane, place, cleared, removed)
        for site_id in cleared:
            if run.present.stored_inside(plane, site_id):
                touch(run.present, plane, site_id, afresh=True)
    return [run.aside(plane)]


@handles(EditFeature)
def _handle_feature(run: Run, edit: EditFeature) -> list[Entry]:
    from worldgen.campaign.commands.features import edit_feature

    with keeping_drafts(run.present):
        run.remarks, run.advice = edit_feature(run.present, run.plane(edit.plane), edit)
    return [run.aside(run.plane(edit.plane))]
