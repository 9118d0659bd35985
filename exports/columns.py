"""Reading the columns that a view may leave out."""

import polars as pl


def with_blanks(table: pl.DataFrame, *names: str) -> pl.DataFrame:
    """The table, with an empty text column for each of the names that it lacks."""
    return table.with_columns(pl.lit(None, pl.String).alias(name) for name in names if name not in table)


def has_values(table: pl.DataFrame, name: str) -> bool:
    return name in table and table[name].null_count() < len(table)


def within(area: tuple[int, int, int, int]) -> pl.Expr:
    """Whether a row lies between a first column and row, and a last."""
    return pl.col("col").is_between(area[0], area[2]) & pl.col("row").is_between(area[1], area[3])
