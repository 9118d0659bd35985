"""The players' view: the one list of what a party may be shown.

A column that is not named here never reaches a player, so a new one is secret until it is added. Places
are those at which the party believes things to be. Ids are made afresh, since the GM's hold true cells.
Elevations, glow levels and the names of regions stay out: each would tell a lost party where it really is.
"""

from __future__ import annotations

from hashlib import blake2b
from typing import TYPE_CHECKING

import polars as pl

from exports.view import View
from worldgen.generation.records import LandRules
from worldgen.grid.addresses import address
from worldgen.views.legend import looks, site_symbols, subtitle

if TYPE_CHECKING:
    from worldgen.campaign.record import Play
    from worldgen.grid.window import Window
    from worldgen.world import World

_HEX = ("biome", "variant", "variant_name", "landscape")
_SITE = ("kind", "name", "rank")
_SITE_ONCE_VISITED = ("approach", "population", "trade", "inn")
_RUMOUR = ("day", "heard_at", "name", "kind", "text", "bearing", "miles")
_TRAIL = ("party", "track", "leg", "day", "hex_id", "col", "row", "camp")
_WHERE = ("plane", "hex_id", "address")
_TABLES = {
    "weather": ("day", "year", "season", "day_of_season", "weather", "severity"),
    "days": ("day", "date", "party", *_WHERE, "miles", "weather", "severity", "supplies", "water"),
    "characters": ("day", "party", "character", "stress", "exhaustion"),
    "log": ("seq", "day", "party", "kind", "character", *_WHERE, "amount", "text"),
    "rolls": ("seq", "day", "party", "character", "purpose", "sides", "faces"),
}
_PLACE = ["col", "row"]
_TO_PLACE = ["to_col", "to_row"]
_TRUE_PLACE = ["true_col", "true_row"]


def player_view(world: World, play: Play, prose: bool) -> View:
    """What one party knows of one plane, and nothing else."""
    hexes, sites = _hexes(world, play), _sites(world, play, prose)
    rumours = _rumours(world, play, sites)
    biomes, kinds = set(hexes["biome"]), {*sites["kind"], *rumours["kind"]}
    return View(
        title=world.name,
        subtitle=subtitle(f"As known to {play.party}", world, play.day),
        hexes=hexes,
        sites=sites,
        rivers=_rivers(world, play, hexes),
        roads=_roads(world, play),
        rumours=rumours,
        trail=play.trail.filter(party=play.party, track="believed").select(_TRAIL).rechunk(),
        realms=pl.DataFrame(schema={"realm": pl.String}),
        looks={biome: look for biome, look in looks(world).items() if biome in biomes},
        site_symbols={kind: symbol for kind, symbol in site_symbols(world).items() if kind in kinds},
        tables={name: player_table(name, frame) for name, frame in play.perceived.items() if name in _TABLES},
        north_degrees=world.window.north_degrees,
    )


def player_table(name: str, perceived: pl.DataFrame) -> pl.DataFrame:
    """The columns of a party's weather, days, characters, log or rolls that its players may see."""
    return perceived.select(column for column in _TABLES[name] if column in perceived).rechunk()


def _placed(window: Window, frame: pl.DataFrame) -> pl.DataFrame:
    """The frame with the id and address of each row's col and row."""
    addresses = [address(col, row) for col, row in frame.select(_PLACE).iter_rows()]
    ids = window.cell_ids(frame["col"], frame["row"])
    return frame.select(ids.alias("hex_id"), pl.Series("address", addresses, pl.String), pl.all()).rechunk()


def _moved(col: str, row: str) -> list[pl.Expr]:
    """A true place, moved as far as `true_col` and `true_row` are from `drawn_col` and `drawn_row`."""

    def slope(column: pl.Expr) -> pl.Expr:
        return (column - 1) // 2

    new_col = pl.col(col) + pl.col("drawn_col") - pl.col("true_col")
    down = pl.col("drawn_row") - slope(pl.col("drawn_col")) - pl.col("true_row") + slope(pl.col("true_col"))
    return [new_col, pl.col(row) - slope(pl.col(col)) + down + slope(new_col)]


def _hexes(world: World, play: Play) -> pl.DataFrame:
    land = world.hexes.select(*_HEX, true_col="col", true_row="row")
    known = play.hexes.join(land, on=_TRUE_PLACE).select(*_PLACE, *_HEX, "knowledge")
    return _placed(world.window, known.sort(_PLACE))


def _public_ids(names: pl.Series) -> pl.Series:
    """Ids that say no more than the names do, and stay the same from one export to the next."""
    return pl.Series([blake2b(name.encode(), digest_size=6).hexdigest() for name in names], dtype=pl.String)


def _sites(world: World, play: Play, prose: bool) -> pl.DataFrame:
    found = play.sites.filter(knowledge="discovered").select("site_id", *_PLACE)
    sites = world.sites.join(found, on="site_id", how="semi")
    details: list[pl.Expr] = []
    if prose:
        from worldgen.lore.prose import described_sites

        sites = described_sites(world, sites)
        details = [pl.when(pl.col("knowledge") != "seen").then(pl.col(*_SITE_ONCE_VISITED))]
    known = (
        sites.drop(_PLACE)
        .join(found, on="site_id")
        .join(play.hexes, on=_PLACE, how="left")
        .select(*_PLACE, *_SITE, *details)
        .sort(pl.all())
    )
    namesakes = known.select(pl.format("{} {}", "name", pl.int_range(pl.len()).over("name"))).to_series()
    return _placed(world.window, known).insert_column(0, _public_ids(namesakes).alias("site_id"))


def _rumours(world: World, play: Play, sites: pl.DataFrame) -> pl.DataFrame:
    """A pin is reckoned from the settlement where the tale was told, wherever the party has drawn that."""
    tellers = play.sites.select(heard_at_id="site_id", drawn_col="col", drawn_row="row")
    heard = (
        world.rumours.rename(dict(zip(_PLACE, _TRUE_PLACE, strict=True)))
        .join(play.rumours, on="rumour_id")
        .join(tellers, on="heard_at_id", how="left")
        .with_columns(pl.coalesce("drawn_col", "true_col"), pl.coalesce("drawn_row", "true_row"))
        .select(*_RUMOUR, *_moved("pin_col", "pin_row"), col="drawn_col", row="drawn_row")
        .sort(pl.all())
    )
    found = sites.select("name", "kind", "site_id").unique(["name", "kind"], keep="first")
    return (
        _placed(world.window, heard)
        .with_columns(pin_hex_id=world.window.cell_ids(heard["pin_col"], heard["pin_row"]))
        .join(found, on=["name", "kind"], how="left", maintain_order="left")
        .select(pl.int_range(1, pl.len() + 1).cast(pl.String).alias("rumour_id"), pl.all())
        .rechunk()
    )


def _steps_seen(steps: pl.DataFrame, play: Play) -> pl.DataFrame:
    """The steps that enter or leave a known hex, drawn where that hex is."""
    chart = play.hexes.select(*_TRUE_PLACE, drawn_col="col", drawn_row="row")
    ends = steps.select(*_PLACE, *_TO_PLACE)
    seen = [
        ends.join(chart, left_on=end, right_on=_TRUE_PLACE, coalesce=False) for end in (_PLACE, _TO_PLACE)
    ]
    return pl.concat(seen).select(*_moved(*_PLACE), *_moved(*_TO_PLACE))


def _lines(window: Window, steps: pl.DataFrame) -> pl.DataFrame:
    steps = steps.unique().sort(pl.all())
    return steps.with_columns(
        hex_id=window.cell_ids(steps["col"], steps["row"]),
        to_hex_id=window.cell_ids(steps["to_col"], steps["to_row"]),
        name=pl.lit(None, pl.String),
    ).rechunk()


def _roads(world: World, play: Play) -> pl.DataFrame:
    """Every step runs left to right, or top to bottom: the GM's lead away from settlements as yet unseen."""
    steps = _steps_seen(world.roads, play)
    backward = (pl.col("to_col") - pl.col("col")) * 2 + pl.col("to_row") - pl.col("row") < 0
    turned = steps.filter(backward).select(col="to_col", row="to_row", to_col="col", to_row="row")
    return _lines(world.window, pl.concat([steps.filter(~backward), turned]))


def _rivers(world: World, play: Play, hexes: pl.DataFrame) -> pl.DataFrame:
    """A river is only small or great: its true flow counts springs in country that nobody has seen."""
    rules = world.rules.section(LandRules)
    great = pl.col("biome") == list(rules.biomes)[rules.biome_for("river")]
    flow = pl.when(great).then(rules.terrain.great_river_springs).otherwise(1).cast(pl.Int32)
    steps = _steps_seen(world.rivers, play).join(hexes.select(*_PLACE, "biome"), on=_PLACE, how="left")
    return _lines(world.window, steps.select(*_PLACE, *_TO_PLACE, flow=flow))
