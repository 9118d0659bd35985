"""Makes the bulk of a large atlas small."""

import gzip
from base64 import b64encode
from typing import Any

import msgspec
import polars as pl

_BETWEEN_SENTENCES = ". "


def squeezed(value: object) -> str:
    """JSON that the browser unpacks when it first needs it."""
    return b64encode(gzip.compress(msgspec.json.encode(value), 1, mtime=0)).decode()


def coded(column: pl.Series) -> dict[str, Any]:
    """Prose is made of sentences that come many times over. Each is kept once, and a row lists its own."""
    if column.dtype.is_integer():
        return {"rows": _raw(column)}
    sentences = column.cast(pl.String).str.split(_BETWEEN_SENTENCES)
    kept = sentences.explode().drop_nulls().unique().sort()
    rows = sentences.cast(pl.List(pl.Enum(kept))).to_physical()
    return {"sentences": kept.to_list(), "rows": _raw(rows)}


def _raw(column: pl.Series) -> msgspec.Raw:
    """Polars writes a long list many times sooner than Python does."""
    return msgspec.Raw(pl.DataFrame({"": column.implode()}).write_ndjson().strip()[len('{"":') : -1])
