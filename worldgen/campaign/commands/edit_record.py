"""The record of an edit, which declares its options for the shell, the API and replays alike."""

from typing import Annotated

from msgspec import field

from travel.options import option
from worldgen.campaign.commands.base import Action
from worldgen.rules.sections.land import DANGERS


class Edit(Action, frozen=True, tag="edit"):
    plane: str
    hex: str
    reroll: Annotated[
        bool, option("Roll another biome, glow and hidden sites. What you chose, or a party knows, stays.")
    ] = False
    biome: Annotated[str | None, option("Set its biome.", kind="biomes")] = None
    danger: Annotated[str | None, option("Set its danger.", choices=tuple(map(str.lower, DANGERS)))] = None
    add_site: Annotated[str | None, option("Add a site.", kind="sites", word="KIND")] = None
    road_to: Annotated[str | None, option("Lay a straight road from here to there.", kind="place")] = None
    name: Annotated[str | None, option("The name of the added site or road. Default: one is made up.")] = None
    site: str | None = None
    """The id of the site to rename, reveal, hide or remove."""
    rename: Annotated[str | None, option("Rename the site; its rumours and hooks follow.")] = None
    reveal: Annotated[bool, option("Show the party the site, or the hex as it now is.")] = False
    hide: Annotated[bool, option("Take the site off the party's map, and hide it again.")] = False
    remove_site: Annotated[bool, option("Remove the site.")] = field(default=False, name="remove")
    note: Annotated[str | None, option('A note for the GM alone. "" removes it.', word="TEXT")] = None
