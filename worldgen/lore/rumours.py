"""The words of a rumour. They never depend on whether it is true."""

import numpy as np
import polars as pl

from worldgen.base.dice import Dice
from worldgen.lore.columns import Writer, filled, numbers_of, way
from worldgen.lore.phrases import compose
from worldgen.rules.book import Rules

_OPENINGS, _TALES = 128, 16


def rumour_texts(dice: Dice, rules: Rules, rumours: pl.DataFrame) -> pl.Series:
    """The text of each rumour, from its heard_at_id, name, kind, bearing and miles."""
    dice = dice.stream("rumour text")
    first = dice.roll_each(_OPENINGS * _TALES, numbers_of(rumours["heard_at_id"]))
    # A settlement's rumours are heard together, so they take their openings and tales in turn.
    turn = rumours.select(pl.int_range(pl.len()).over("heard_at_id")).to_series().to_numpy()
    tellers, tales = (first + turn) % _OPENINGS, (first // _OPENINGS + turn) % _TALES
    draws, places = np.unique(tellers, return_inverse=True)
    openings = pl.Series(
        [compose(dice, rules, "rumour", (), draw) for draw in draws.tolist()], dtype=pl.String
    )
    writer = Writer(dice, rules, rumours.select("kind"), lambda kind: (kind,))
    told = rumours.with_columns(writer.write("tale", tales), rumour=openings.gather(places))
    values = {"way": way("miles", "bearing"), "name": pl.col("name")}
    # The built-in openings leave a quotation open.
    closing = (
        pl.when(pl.col("rumour").str.contains(": '", literal=True)).then(pl.lit("'")).otherwise(pl.lit(""))
    )
    return told.select(text=filled(pl.col("rumour") + " " + pl.col("tale") + closing, values)).to_series()
