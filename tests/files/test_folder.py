"""Files are replaced whole, and only when they are ours."""

import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from exports.errors import ExportError
from exports.files.writing import LEDGER, LOCK, write_file, write_groups


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name not in (LEDGER, LOCK))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_our_file_is_replaced(tmp_path):
    write_file(tmp_path / "new/Ĳ 東.png", b"old")
    assert write_file(tmp_path / "new/Ĳ 東.png", b"new") == tmp_path / "new/Ĳ 東.png"
    assert contents(tmp_path) == {"new/Ĳ 東.png": b"new"}


def test_a_strangers_file_stops_the_whole_export(tmp_path):
    (tmp_path / "b").write_bytes(b"theirs")
    with pytest.raises(ExportError, match="b was not written by worldgen"):
        write_groups(tmp_path, {"one": {"a": b"1", "b": b"2"}})
    assert [path.name for path in tmp_path.iterdir()] == ["b"]
    assert contents(tmp_path) == {"b": b"theirs"}


def test_a_file_of_ours_that_was_changed_is_the_users(tmp_path):
    write_file(tmp_path / "key.md", b"ours").write_bytes(b"ours, with notes")
    with pytest.raises(ExportError, match="has been changed since"):
        write_file(tmp_path / "key.md", b"newer")
    assert contents(tmp_path) == {"key.md": b"ours, with notes"}


def test_a_copy_of_what_we_would_write_is_adopted(tmp_path):
    (tmp_path / "a").write_bytes(b"same")
    write_file(tmp_path / "a", b"same")
    assert write_file(tmp_path / "a", b"next").read_bytes() == b"next"


def test_an_optional_file_gives_way_to_the_users(tmp_path):
    write_groups(tmp_path, {"gis": {"a.qml": b"ours", "a.geojson": b"1"}})
    (tmp_path / "a.qml").write_bytes(b"restyled")
    for layer in (b"2", b"3"):
        paths = write_groups(tmp_path, {"gis": {"a.qml": b"ours", "a.geojson": layer}}, optional=[".qml"])
        assert paths == [tmp_path / "a.geojson"]
        assert contents(tmp_path) == {"a.qml": b"restyled", "a.geojson": layer}


def test_only_unchanged_files_of_the_same_group_are_swept(tmp_path):
    write_groups(tmp_path, {"key": {"key/stale": b"1", "edited": b"2", "gone/x": b"3"}, "png": {"map": b"4"}})
    (tmp_path / "edited").write_bytes(b"mine")
    (tmp_path / "gone/x").unlink()
    write_groups(tmp_path, {"key": {"fresh": b"5"}})
    assert contents(tmp_path) == {"edited": b"mine", "map": b"4", "fresh": b"5"}
    assert not (tmp_path / "key").exists()


def test_a_ledger_cannot_sweep_outside_its_folder(tmp_path):
    write_groups(tmp_path, {"key": {"precious": b"1"}})
    record = json.loads((tmp_path / LEDGER).read_bytes())["precious"]
    (tmp_path / "inner").mkdir()
    (tmp_path / "inner" / LEDGER).write_text(
        json.dumps({"../precious": record, str(tmp_path / "precious"): record})
    )
    write_groups(tmp_path / "inner", {"key": {}})
    assert contents(tmp_path) == {"precious": b"1"}


def test_a_damaged_ledger_is_named(tmp_path):
    (tmp_path / LEDGER).write_bytes(b'{"\xff')
    with pytest.raises(ExportError, match="is damaged"):
        write_file(tmp_path / "a", b"1")


@pytest.mark.parametrize(
    ("name", "message"), [("folder", "is a folder"), ("file/map.png", "a file stands where")]
)
def test_something_in_the_way_is_named(tmp_path, name, message):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(ExportError, match=message):
        write_file(tmp_path / name, b"1")


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS, errno.EACCES])
def test_a_failing_disk_leaves_every_old_file(tmp_path, monkeypatch, code):
    write_groups(tmp_path, {"one": {"a": b"old", "b": b"old"}})
    real_open, opened = Path.open, []

    def failing_open(path, mode="r", *arguments, **options):
        opened.append(mode)
        if opened.count("xb") == 3:
            raise OSError(code, os.strerror(code))
        return real_open(path, mode, *arguments, **options)

    with monkeypatch.context() as patch, pytest.raises(ExportError, match=os.strerror(code)):
        patch.setattr(Path, "open", failing_open)
        write_groups(tmp_path, {"one": {"a": b"new", "b": b"new"}})
    assert contents(tmp_path) == {"a": b"old", "b": b"old"}


DIE_AT_RENAME = """
import os, pathlib, sys
from exports.files.writing import write_groups
left, real = iter(range(int(sys.argv[2]))), pathlib.Path.replace
pathlib.Path.replace = lambda *paths: os._exit(9) if next(left, None) is None else real(*paths)
write_groups(pathlib.Path(sys.argv[1]), {"one": {"a": b"new", "b": b"new"}})
"""


@pytest.mark.parametrize("renames", range(4))
def test_a_kill_leaves_whole_files_that_are_still_ours(tmp_path, renames):
    write_groups(tmp_path, {"one": {"a": b"old", "b": b"old"}})
    assert subprocess.run([sys.executable, "-c", DIE_AT_RENAME, tmp_path, str(renames)]).returncode == 9
    assert {(tmp_path / name).read_bytes() for name in "ab"} <= {b"old", b"new"}
    paths = write_groups(tmp_path, {"one": {"a": b"later", "b": b"later"}})
    assert [path.read_bytes() for path in paths] == [b"later", b"later"]


def test_what_a_killed_export_left_half_written_is_removed_once_it_is_old(tmp_path):
    old, young, theirs = (tmp_path / f".{stem}.part" for stem in ("a" * 16, "b" * 16, "download"))
    for path in (old, young, theirs):
        path.touch()
    for path in (old, theirs):
        os.utime(path, (0, 0))
    write_file(tmp_path / "map.png", b"")
    assert set(tmp_path.glob(".*.part")) == {young, theirs}


def test_a_file_that_another_program_holds_is_named_and_the_rest_are_replaced(tmp_path, monkeypatch):
    write_groups(tmp_path, {"gis": {"a": b"1", "held": b"1", "z": b"1"}})
    replace = Path.replace

    def as_on_windows(part, target):
        if target.name == "held":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(part, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    with pytest.raises(ExportError, match="held: it is open in another program"):
        write_groups(tmp_path, {"gis": {"a": b"2", "held": b"2", "z": b"2"}})
    assert contents(tmp_path) == {"a": b"2", "held": b"1", "z": b"2"}
