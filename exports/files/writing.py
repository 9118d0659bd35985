"""The one place that writes files: whole or not at all, and never over somebody else's work.

A hidden ledger in each folder holds the digest of every file that we wrote there. A file that
matches its digest is ours to replace or remove; any other is the user's.
"""

import hashlib
import os
import secrets
import shutil
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import BinaryIO
from weakref import finalize

import msgspec

from exports.errors import ExportError
from exports.files import audience
from exports.files.memo import MEMO

LEDGER, LOCK = ".worldgen-files", ".worldgen-lock"
_PATIENCE_SECONDS = 60
_ABANDONED_SECONDS = 600


class _Record(msgspec.Struct):
    group: str
    digests: list[str]
    """Both the old and the new one while files are being swapped, so that a kill disowns neither."""
    handout: bool | None = None
    """None in the ledgers of 0.1.0."""


class Spooled:
    """A file's content, waiting on the disk because it is too large to keep in memory."""

    def __init__(self, content: bytes) -> None:
        self.digest = _digest(content)
        with disk_errors(Path(gettempdir())):
            self._file = TemporaryFile()  # noqa: SIM115
            finalize(self, self._file.close)
            self._file.write(content)

    def copy_to(self, file: BinaryIO) -> None:
        self._file.seek(0)
        shutil.copyfileobj(self._file, file)


Content = bytes | Spooled


def write_file(path: str | os.PathLike[str], content: bytes, handout: bool = False) -> Path:
    """Write one file, unless that would replace one that is not ours, or put a secret among handouts."""
    target = Path(path)
    with disk_errors(target):
        if target.is_dir():
            raise ExportError(f"{target} is a folder. Name a file to write.")
    check = (lambda _: None) if handout else audience.refuse_secrets_in
    check(target.parent)
    with _locked(target.parent):
        check(target.parent)
        _write(target.parent, {"single": {target.name: content}}, (), (), handout)
    return target


def rewrite_file(path: Path, content: bytes) -> None:
    """Replace a file of the GM's that the user has named for that, whoever wrote it."""
    with _locked(path.parent):
        audience.refuse_secrets_in(path.parent)
        with disk_errors(path):
            ledger = _read_ledger(path.parent) | {path.name: _Record("single", [_digest(content)], False)}
        _swap(path.parent, [(path.name, content), (LEDGER, _encoded(ledger))], remove=())


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    from filelock import FileLock, Timeout

    lock = FileLock(folder / LOCK, timeout=_PATIENCE_SECONDS)
    with disk_errors(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise ExportError(f"Another program is writing to {folder}. Try again when it ends.") from None
    try:
        yield
    finally:
        lock.release()


def check_audience(folder: Path, handout: bool) -> None:
    """Refuse to mix the GM's files with the players'."""
    if not handout:
        audience.refuse_secrets_in(folder)
        return
    with disk_errors(folder):
        audience.refuse_handouts_in(folder)
        if not os.path.lexists(folder / audience.PLAYERS_MARK):
            for name, record in _read_ledger(folder).items():
                if not record.handout and (folder / name).exists():
                    whose = "may be" if record.handout is None else "is"
                    raise ExportError(
                        f"{folder / name} {whose} the GM's. Move it, or name another folder for the players'."
                    )


@contextmanager
def claimed(folder: Path, handout: bool) -> Iterator[None]:
    """Have a folder to oneself, for the GM's files or the players'. If all goes well, it is marked so."""
    check_audience(folder, handout)
    with _locked(folder):
        check_audience(folder, handout)
        yield
        if not all(os.path.lexists(folder / name) for name in audience.mark(handout)):
            replace_files(folder, audience.mark(handout))


def remove_if_bare(folder: Path) -> bool:
    """Remove a folder that holds nothing but our own hidden files: even its name may be a secret."""
    ours = (LEDGER, LOCK, MEMO, audience.GM_MARK, audience.PLAYERS_MARK)
    with suppress(OSError):
        if all(path.name in ours for path in folder.iterdir()):
            shutil.rmtree(folder)
            return True
    return False


def write_groups(
    folder: Path,
    groups: Mapping[str, Mapping[str, Content]],
    optional: Collection[str] = (),
    handout: bool = False,
) -> list[Path]:
    """Write each group's files, and remove those of ours that the group no longer has.

    A file of the user's in the way stops everything, unless its suffix is among the `optional`: then
    the user's version stays, and the other files are written.
    """
    return _write(folder, groups, groups, optional, handout)


def replace_files(folder: Path, files: Mapping[str, bytes], remove: Iterable[str] = ()) -> list[Path]:
    """Put files in place without asking whose they are. None is replaced until all are on the disk."""
    _swap(folder, files.items(), remove)
    return [folder / name for name in files]


@contextmanager
def disk_errors(place: Path) -> Iterator[None]:
    """Report a full disk, a read-only folder and the like as the user's to mend."""
    try:
        yield
    except OSError as failure:
        in_the_way = isinstance(failure, FileExistsError | NotADirectoryError)
        cause = "a file stands where a folder is needed" if in_the_way else failure.strerror
        raise ExportError(f"Cannot write to {place}: {cause}. Mend that, or write somewhere else.") from None


def _write(
    folder: Path,
    groups: Mapping[str, Mapping[str, Content]],
    sweep: Collection[str],
    optional: Collection[str],
    handout: bool,
) -> list[Path]:
    contents = {name: content for files in groups.values() for name, content in files.items()}
    wanted = {
        name: _Record(group, [_digest(files[name])], handout)
        for group, files in groups.items()
        for name in files
    }
    with disk_errors(folder):
        _remove_leavings({(folder / name).parent for name in wanted})
        ledger = _read_ledger(folder)
        stale = [name for name, record in ledger.items() if record.group in sweep and name not in wanted]
        found = {name: _digest_on_disk(folder / name) for name in [*wanted, *stale]}

    def is_ours(name: str) -> bool:
        return name in ledger and found[name] in ledger[name].digests

    changed = [name for name, record in wanted.items() if found[name] not in record.digests]
    theirs = [name for name in changed if found[name] is not None and not is_ours(name)]
    if in_the_way := [name for name in theirs if Path(name).suffix not in optional]:
        raise _refusal(folder, in_the_way, ledger)
    for name in theirs:
        del wanted[name]

    after = {name: record for name, record in ledger.items() if name not in stale} | wanted
    during = ledger | {
        name: _Record(record.group, [*record.digests, *filter(None, [found[name]])], handout)
        for name, record in wanted.items()
    }
    files = [(name, contents[name]) for name in changed if name in wanted]
    _swap(folder, [(LEDGER, _encoded(during)), *files], remove=filter(is_ours, stale))
    _swap(folder, [(LEDGER, _encoded(after))], remove=())
    return [folder / name for name in wanted]


def _remove_leavings(folders: Iterable[Path]) -> None:
    """Files that a killed program left half written. A young one may be a running program's."""
    for part in (part for folder in folders for part in folder.glob(f".{'[0-9a-f]' * 16}.part")):
        with suppress(OSError):
            if time.time() - part.stat().st_mtime > _ABANDONED_SECONDS:
                part.unlink()


def _refusal(folder: Path, names: list[str], ledger: Mapping[str, _Record]) -> ExportError:
    reason = (
        "has been changed since worldgen wrote it" if names[0] in ledger else "was not written by worldgen"
    )
    others = f" The same goes for {len(names) - 1} more." if len(names) > 1 else ""
    return ExportError(
        f"{folder / names[0]} {reason}, so nothing was written. "
        f"Move or delete it, or write somewhere else.{others}"
    )


def _in_use(files: list[Path]) -> ExportError:
    others = f", nor {len(files) - 1} more" if len(files) > 1 else ""
    return ExportError(
        f"Could not replace {files[0]}{others}: it is open in another program, such as QGIS, or is "
        "read-only. Close it there, and export again."
    )


def _read_ledger(folder: Path) -> dict[str, _Record]:
    path = folder / LEDGER
    if not path.exists():
        return {}
    try:
        ledger = msgspec.json.decode(path.read_bytes(), type=dict[str, _Record])
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise ExportError(f"{path}, the list of files written there, is damaged. Delete it.") from None
    # A folder may come from anyone, and its ledger must not point our sweeping outside it.
    return {name: ledger[name] for name in ledger if not Path(name).anchor and ".." not in Path(name).parts}


def _encoded(ledger: Mapping[str, _Record]) -> bytes:
    return msgspec.json.encode(ledger, order="sorted")


def _digest(content: Content) -> str:
    return content.digest if isinstance(content, Spooled) else hashlib.sha256(content).hexdigest()


def _digest_on_disk(path: Path) -> str | None:
    """None where there is nothing. A folder, link or device has a digest that no file matches."""
    if not os.path.lexists(path):
        return None
    if path.is_symlink() or not path.is_file():
        return ""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _swap(folder: Path, files: Iterable[tuple[str, Content]], remove: Iterable[str]) -> None:
    staged: dict[Path, Path] = {}
    with disk_errors(folder):
        try:
            for name, content in files:
                target = folder / name
                target.parent.mkdir(parents=True, exist_ok=True)
                part = target.with_name(f".{secrets.token_hex(8)}.part")
                staged[part] = target
                with part.open("xb") as file:
                    if isinstance(content, Spooled):
                        content.copy_to(file)
                    else:
                        file.write(content)
                    # Only a replacement has anything to lose in a power cut.
                    if target.exists():
                        file.flush()
                        os.fsync(file.fileno())
            for part, target in list(staged.items()):
                # Windows will not replace a file that another program has open. The rest need not wait.
                try:
                    part.replace(target)
                except PermissionError:
                    if target.name == LEDGER:
                        raise
                else:
                    del staged[part]
            if staged:
                raise _in_use(list(staged.values()))
        finally:
            for part in staged:
                with suppress(OSError):
                    part.unlink()
        for name in remove:
            path = folder / name
            path.unlink(missing_ok=True)
            if path.parent != folder and not any(path.parent.iterdir()):
                path.parent.rmdir()
