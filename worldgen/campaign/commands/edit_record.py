"""The record of an edit, which declares its options for the shell, the API and replays alike."""

from typing import Annotated, Literal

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
    rename: Annotated[str | None, option("Rename the site, realm, region, river, road or world.")] = None
    reveal: Annotated[bool, option("Show the party the site, or the hex as it now is.")] = False
    hide: Annotated[bool, option("Take the site off the party's map, and hide it again.")] = False
    remove_site: Annotated[bool, option("Remove the site.")] = field(default=False, name="remove")
    note: Annotated[str | None, option('A note for the GM alone. "" removes it.', word="TEXT")] = None
    write: Annotated[
        dict[str, str],
        option("Rewrite a line of prose, such as description, secret, inn or rumour.", word="LINE=TEXT"),
    ] = {}
    remove_road: Annotated[bool, option("Remove the roads of the hex, or the whole road that is named.")] = (
        False
    )
    remove_river: Annotated[bool, option("The same for a river.")] = False
    room: Annotated[int | None, option("With reroll, rename or write: one room of the site.")] = None
    cleared: Annotated[bool | None, option("Mark the site as cleared, so that nothing goes out from it.")] = (
        None
    )
    radius: Annotated[
        int | None, option("With reveal or hide: the ground within this many hexes, and no site.")
    ] = None


class EditFeature(Action, frozen=True, tag="edit_feature"):
    """The edit of something that lies in many hexes."""

    plane: str
    kind: Literal["world", "realm", "region", "river", "road"]
    name: str
    rename: str | None = None
    write: dict[str, str] = {}
    remove: bool = False
