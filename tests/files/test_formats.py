"""Writing several formats at once."""

import subprocess
import sys
from dataclasses import fields, replace

import polars as pl
import pytest
from PIL import Image

from exports import picture
from exports.errors import ExportError
from exports.formats import FORMATS, write
from exports.picture import drawing
from tests.files.views import bare_view, gm_view


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_large_maps_files_wait_on_the_disk_and_come_out_the_same(tmp_path, monkeypatch):
    usual = write(gm_view(), tmp_path / "usual", ["geojson", "parquet", "key"])
    monkeypatch.setattr("exports.formats._LARGE_MAP", 10)
    monkeypatch.setattr("exports.formats._LARGE_FILE", 10)
    large = write(gm_view(), tmp_path / "large", ["geojson", "parquet", "key"])
    assert [path.read_bytes() for path in large] == [path.read_bytes() for path in usual]


def test_the_names_of_the_formats_cost_no_heavy_import():
    script = "import sys, exports.formats, exports.atlas; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"numpy", "polars", "PIL", "shapely"} & set(loaded.stdout.split())


def test_equal_views_give_equal_bytes_however_their_rows_are_stored(tmp_path):
    view = gm_view()
    frames = {f.name: getattr(view, f.name) for f in fields(view) if f.type is pl.DataFrame}
    pieces = {name: pl.concat(frame.iter_slices(2), rechunk=False) for name, frame in frames.items()}
    paths = write(view, tmp_path / "one", FORMATS)
    write(replace(view, **pieces), tmp_path / "two", reversed(FORMATS))
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    assert set(paths) == {path for path in (tmp_path / "one").rglob("[!.]*") if path.is_file()}


def test_the_picture_is_drawn_once_for_all_formats(tmp_path, monkeypatch):
    calls, draw = [], drawing.draw
    monkeypatch.setattr(drawing, "draw", lambda view: calls.append(view) or draw(view))
    names = {path.name for path in write(gm_view(), tmp_path)}
    assert {"map.png", "key.html", "key.md", "atlas.html", "hexes.geojson", "log.parquet"} <= names
    assert len(calls) == 1


def test_no_two_formats_encode_one_image_object(tmp_path, monkeypatch):
    """They run side by side, and Pillow would mix up their options."""
    saved, save = [], Image.Image.save
    monkeypatch.setattr(
        Image.Image, "save", lambda image, *a, **k: saved.append(image) or save(image, *a, **k)
    )
    write(gm_view(), tmp_path, ["png", "key", "html"])
    assert len({id(image) for image in saved}) == len(saved) >= 3


def test_a_table_that_has_gone_takes_its_file_along(tmp_path):
    write(gm_view(), tmp_path, ["parquet", "geojson"])
    write(bare_view(), tmp_path, [" Parquet"])
    assert not (tmp_path / "log.parquet").exists()
    assert (tmp_path / "hexes.geojson").exists()


def test_options_reach_the_picture(tmp_path):
    (path,) = write(gm_view(), tmp_path, ["png"], theme="ink")
    assert path.read_bytes() == picture.draw(gm_view(), theme="ink").png()


@pytest.mark.parametrize(
    ("formats", "options", "message"),
    [
        (["geojson", "pdf"], {}, "no format 'pdf'. The formats are png, "),
        (["geojson"], {"them": "ink"}, "no option 'them'. The options are theme, "),
        (["geojson", "png"], {"theme": "neon"}, "neon"),
    ],
)
def test_a_mistake_writes_nothing(tmp_path, formats, options, message):
    with pytest.raises(ExportError, match=message):
        write(gm_view(), tmp_path / "out", formats, **options)
    assert not (tmp_path / "out").exists()
