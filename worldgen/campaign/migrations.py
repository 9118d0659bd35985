"""Brings a save of an older format up to date: whole or not at all, and with a copy of the old file kept."""

from collections.abc import Callable

from travel.hexes import hex_at
from travel.knowledge import VISITED
from worldgen.campaign.adapters.land import WorldLand
from worldgen.campaign.adapters.memory import Memory
from worldgen.campaign.commands.edit_record import Edit
from worldgen.campaign.commands.editor import note_choices
from worldgen.campaign.commands.execution import recorded
from worldgen.campaign.overlay import Edits
from worldgen.campaign.state import CampaignState
from worldgen.campaign.store import schema
from worldgen.campaign.store.blobs import BlobStore
from worldgen.campaign.store.errors import DamagedSave, LostRace, SaveError
from worldgen.campaign.store.facts import UPGRADE
from worldgen.campaign.store.save import Save
from worldgen.campaign.trail import leave_footprints
from worldgen.rules.built_in import MATERIAL
from worldgen.society.powers.model import Terms


def upgrade(save: Save) -> None:
    """A file that cannot be written is upgraded in memory instead, where it can be read but not played."""

    def migrate(keep_a_copy: bool) -> None:
        # Another program may have got here first.
        old = schema.format_of(save)
        if old < schema.FORMAT:
            save.check_whole()
            if keep_a_copy:
                save.keep_a_copy()
            schema.reshape(save, schema.FORMAT)
            blobs = BlobStore(save)
            blobs.complete_rules()
            for version in range(old + 1, schema.FORMAT + 1):
                _MIGRATIONS[version](blobs)

    try:
        save.write(lambda: migrate(keep_a_copy=save.path is not None))
    except (DamagedSave, LostRace):
        raise
    except SaveError as refusal:
        save.alone(lambda: save.load(save.image()))
        save.write(lambda: migrate(keep_a_copy=False))
        save.refusal = refusal


def _add_memories(blobs: BlobStore) -> None:
    """Format 1 showed a party the world as it stood, so that is what it remembers at each step."""
    first = CampaignState(blobs)
    changes = first.facts.keys_by_step()
    for step in first.history.visit_each_step():
        present, changed = CampaignState(blobs), changes.get(step, {})
        entry = present.history.entry(step)
        leave_footprints(present.facts, entry)
        if entry.record.remarks and isinstance(action := recorded(present, entry.command)[1], Edit):
            note_choices(present, action, entry.record.remarks)
        edited = any(remark.kind in ("edit", "house_rules") for remark in entry.record.remarks)
        for plane in present.planes:
            for party in {*present.party_names, *_merged_away(changed, plane)}:
                whose = f"{plane}/{party}"
                learned = {
                    topic.removesuffix(f"/{whose}"): keys
                    for topic, keys in changed.items()
                    if topic.endswith(f"/{whose}")
                }
                if party not in present.party_names:
                    present.memory(party, plane).clear()
                elif edited or learned or whose in changed.get("astray", ()):
                    _remember(present.memory(party, plane), present.land(plane), None if edited else learned)
        present.facts.store(step)


def _to_format_2(blobs: BlobStore) -> None:
    _add_memories(blobs)
    _add_factions(blobs)


def _add_factions(blobs: BlobStore) -> None:
    """The world stood still until now, and what the GM has removed can be no faction's seat."""
    present = CampaignState(blobs)
    gone = tuple(Edits.of(present.facts, MATERIAL).removed)
    present.facts.set(UPGRADE, "terms", Terms(((1, "still"), (present.latest_day, "steady")), gone))
    present.facts.store(min(present.facts.keys_by_step()))


def _merged_away(changed: dict[str, list[str]], plane: str) -> list[str]:
    prefix = f"known hexes/{plane}/"
    return [topic.removeprefix(prefix) for topic in changed if topic.startswith(prefix)]


def _remember(memory: Memory, land: WorldLand, learned: dict[str, list[str]] | None) -> None:
    """Of the keys that a step has `learned`, by topic; or with None, of everything."""
    known = memory.known
    places = list(known.hexes) if learned is None else [int(key) for key in learned.get("known hexes", ())]
    strayings = {place for lesson in known.astray for place in lesson.hexes}
    for seen, looks in ((places, known.sights), (strayings, known.glimpses)):
        looks.update({place: sight for place in seen if (sight := land.sight(place))})
    for place in set(known.glimpses) - strayings:
        del known.glimpses[place]
    for rumour_id in list(known.rumours) if learned is None else learned.get("heard rumours", ()):
        memory.hear(rumour_id, land)
    if (
        learned is None
        or "known sites" in learned
        or strayings
        or any(place in known.landmarks for place in places)
    ):
        _remember_sites(memory, land)


def _remember_sites(memory: Memory, land: WorldLand) -> None:
    known, sites = memory.known, land.world.tables["sites"]
    drawn = known.sites.copy()
    standing = sites.filter(sites["site_id"].is_in(list(drawn)))["col", "row"].unique().rows()
    found = {
        site.site_id: site
        for place in standing
        for site in land.sites(hex_at(*place))
        if site.site_id in drawn
    }
    for place, shown in known.landmarks.copy().items():
        kept = tuple(site for site in shown if site.site_id in found and drawn[site.site_id] == place)
        if kept:
            known.landmarks[place] = kept
        else:
            del known.landmarks[place]
    visited_astray = {
        place + each.drift for each in known.astray for place, level in each.hexes.items() if level >= VISITED
    }
    for site_id, site in found.items():
        known.draw(site, place := drawn[site_id])
        if site_id not in memory.visits and (known.hexes.get(place, 0) >= VISITED or place in visited_astray):
            memory.visit(site, land)


# What each format needs besides its tables. These run on the newest tables, oldest first.
_MIGRATIONS: dict[int, Callable[[BlobStore], None]] = {2: _to_format_2}
