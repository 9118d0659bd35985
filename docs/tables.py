"""Writes tables.md from the registry of tables."""

from pathlib import Path

from worldgen.model.tables import TABLES

PAGE = Path(__file__).with_suffix(".md")
_OPENING = """# Tables

The columns of every frame and Parquet file. [The world](world.md) and [GIS](gis.md) say what they
mean, and what the exports add. Where the players' copy has a column that the GM's frame lacks,
prose or play adds it.

| Table | Holds | Key | Columns | The players' copy |
|---|---|---|---|---|
"""


def page() -> str:
    rows = [
        [
            f"`{name}`",
            table.summary,
            *(", ".join(part) or "none" for part in (table.key, table.columns, table.public)),
        ]
        for name, table in TABLES.items()
    ]
    return _OPENING + "".join(f"| {' | '.join(row)} |\n" for row in rows)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8", newline="\n")
