"""A polars frame as a table on a page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from worldgen.display.page import Table

if TYPE_CHECKING:
    import polars as pl


def table_of(frame: pl.DataFrame, *columns: str) -> Table:
    """Those of the columns that the frame has, or all of them."""
    shown = [name for name in columns or frame.columns if name in frame.columns]
    return Table([name.replace("_", " ") for name in shown], frame.select(shown).rows())
