"""Map layers, beside the usual way to write H3 cells from Python."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import geopandas
import h3
import shapely

from benchmarks.harness import Row, race, timed
from exports.files.writing import write_file
from exports.formats import write
from exports.gis.geojson import geojson
from exports.gis.geoparquet import cells_parquet
from exports.gis.layers import Layers
from exports.gis.paint import painted
from worldgen.api.new_worlds import generate


def rows() -> Iterator[Row]:
    view = generate("layers", size=(400, 250)).view()
    # The peer starts from a ready pandas frame, with the colours that we work out on the clock.
    table = painted(view, "hexes", view.hexes).to_pandas()
    with TemporaryDirectory() as name:
        folder = Path(name)

        def ours(number: int) -> None:
            write_file(folder / f"ours-{number}.geojson", geojson(Layers(view), "hexes"))

        def peer(number: int) -> None:
            shapes = [shapely.Polygon([p[::-1] for p in h3.cell_to_boundary(cell)]) for cell in table.hex_id]
            geopandas.GeoDataFrame(table, geometry=shapes, crs=4326).to_file(
                folder / f"peer-{number}.geojson"
            )

        yield race("GeoJSON of 100,000 hexes", ours, "h3, shapely and geopandas", peer, target=0.1, rounds=3)
        yield Row("GeoParquet of 100,000 hexes", timed(lambda _: cells_parquet(view.hexes)))

        def export(kind: str, _: int) -> None:
            write(view, folder / kind, [kind])

        for kind in ("geojson", "parquet", "key", "html", "obsidian"):
            yield Row(f"Export {kind}, 100,000 hexes", timed(partial(export, kind)))
