"""The words of a rumour. They never depend on whether it is true."""

import polars as pl

from worldgen.dice import Dice
from worldgen.lore.columns import Writer, filled, numbers_of, way
from worldgen.rules.book import Rules

_WORDINGS = 96


def rumour_texts(dice: Dice, rules: Rules, rumours: pl.DataFrame) -> pl.Series:
    """The text of each rumour, from its rumour_id, name, kind, bearing and miles."""
    dice = dice.stream("rumour text")
    tellers, tales = divmod(dice.roll_each(_WORDINGS**2, numbers_of(rumours["rumour_id"])) - 1, _WORDINGS)
    writer = Writer(dice, rules, rumours.select("kind"), lambda kind: (kind,))
    told = rumours.with_columns(writer.write("rumour", tellers), writer.write("tale", tales))
    values = {"way": way("miles", "bearing"), "name": pl.col("name")}
    return told.select(text=filled(pl.col("rumour") + " " + pl.col("tale"), values)).to_series()
