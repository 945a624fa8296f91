"""What may be written over. `files.replacing` asks here about every file that it is to put in place.

An input never may. A file that the user named may. Any other may only if it is as Mansard last wrote it, which a hidden
ledger of digests tells.
"""

import hashlib
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from .errors import MansardError

LEDGER = ".mansard.sha256"

_FOLDER_LEDGERS = ".ledger"
_inputs: ContextVar[set[tuple[int, int]] | None] = ContextVar("inputs", default=None)
_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


class Protected(MansardError):
    """A write was refused, and nothing was changed."""


def digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_of_all(paths: Iterable[Path]) -> str:
    return hashlib.sha256("".join(map(digest, paths)).encode()).hexdigest()


def _identity(path: Path | str) -> tuple[int, int]:
    """The same by any link or spelling."""
    status = os.stat(path)
    return status.st_dev, status.st_ino


def protect(inputs: Iterable[Path | str]) -> None:
    """Add to the inputs of the enclosing `guarded`."""
    if (known := _inputs.get()) is not None:
        known.update(_identity(path) for path in inputs if os.path.isfile(path))


@contextmanager
def guarded(inputs: Iterable[Path | str] = (), folder: Path | None = None) -> Iterator[None]:
    """One command. If the user named only a `folder`, no file in it counts as named. Do not yield from within."""
    tokens = _inputs.set(set(_inputs.get() or ())), _folder.set(folder.resolve() if folder else _folder.get())
    try:
        protect(inputs)
        yield
    finally:
        _inputs.reset(tokens[0])
        _folder.reset(tokens[1])


def _within_folder(path: Path) -> Path | None:
    path, folder = path.parent.resolve() / path.name, _folder.get()
    return path.relative_to(folder) if folder and folder in path.parents else None


def _ledger_of(path: Path) -> Path:
    """An output folder has one for each file, so that workers on several machines need no lock."""
    if (folder := _folder.get()) and (name := _within_folder(path)):
        return folder / _FOLDER_LEDGERS / f"{name}.sha256"
    return path.with_name(LEDGER)


def _digests_on_record(path: Path) -> list[bytes]:
    lines = ledger.read_bytes().splitlines() if (ledger := _ledger_of(path)).is_file() else []
    return [found for found, _, name in (line.partition(b"  ") for line in lines) if name == os.fsencode(path.name)]


def is_named(path: Path) -> bool:
    """Hidden files are our own caches and records, and need no ledger either."""
    return not (name := _within_folder(path)) or any(part.startswith(".") for part in name.parts)


def is_on_record(path: Path) -> bool:
    return bool(_digests_on_record(path))


def is_free(path: Path) -> bool:
    """Whether there is no such file, or it is as we wrote it."""
    return not path.exists() or (path.is_file() and digest(path).encode() in _digests_on_record(path))


def record(path: Path, contents: Path) -> None:
    """Before `contents` goes to `path`. Earlier contents stay on record, in case a kill comes between."""
    if (new := digest(contents).encode()) not in _digests_on_record(path):
        (ledger := _ledger_of(path)).parent.mkdir(parents=True, exist_ok=True)
        with ledger.open("ab") as file:
            file.write(b"%s  %s\n" % (new, os.fsencode(path.name)))


def adopt(paths: Iterable[Path]) -> None:
    """Put on record what release 0.1, which kept no ledger, is known to have written in the folder."""
    if (folder := _folder.get()) and not (folder / _FOLDER_LEDGERS).exists() and os.access(folder, os.W_OK):
        for path in filter(Path.is_file, paths):
            record(path, path)


def require_writable(path: Path) -> None:
    if not os.path.isfile(path):
        return
    if _identity(path) in (_inputs.get() or ()):
        raise Protected(f"{path} is an input, and is never changed: you would lose it. Choose another output")
    if not (os.access(path, os.W_OK) and path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)):
        raise Protected(f"Cannot write {path}: it is read-only")


def require_free(*paths: Path) -> None:
    for path in paths:
        require_writable(path)
        if not is_free(path):
            cause = "has been changed since Mansard wrote it" if is_on_record(path) else "holds other work"
            raise Protected(f"{path} {cause}, and is kept. Move or delete it, or choose another output")
