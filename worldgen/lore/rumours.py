"""The words of a rumour. They never depend on whether it is true."""

import polars as pl

from worldgen.dice import Dice
from worldgen.lore.phrases import compose_each, draws_for, with_columns
from worldgen.rules.book import Rules

_WORDINGS = 96


def rumour_texts(dice: Dice, rules: Rules, rumours: pl.DataFrame) -> pl.Series:
    """The text of each rumour, from its rumour_id, name, kind, bearing and miles."""
    dice = dice.stream("rumour text")
    tellers, tales = divmod(draws_for(dice, rumours["rumour_id"], _WORDINGS**2), _WORDINGS)
    told = rumours.with_columns(
        compose_each(dice, rules, "rumour", rumours.select(_any=pl.repeat("", pl.len())), tellers),
        compose_each(dice, rules, "tale", rumours.select("kind"), tales),
    )
    facts = {name: pl.col(name) for name in ("miles", "bearing", "name")}
    return told.select(text=with_columns(pl.col("rumour") + " " + pl.col("tale"), facts)).to_series()
