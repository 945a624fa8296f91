"""Reading text, JSON and arrays within limits, and writing any file so that a failure leaves the old one whole."""

import gzip
import json
import os
import shutil
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tokenize import TokenError
from typing import Any, TypeVar
from zipfile import BadZipFile, ZipFile

import numpy as np

from . import output_guard as guard
from .errors import MansardError
from .validation import Malformed

MAX_TEXT_BYTES = 32 << 20

_ALWAYS_FINE = 128 << 20  # bytes in an archive
_DAMAGE = (
    *(BadZipFile, zlib.error, EOFError, TokenError, SyntaxError, MemoryError),
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError),
)

Parsed = TypeVar("Parsed")


def _whole_if_possible(text: str) -> float:
    """Some writers put a point on every number."""
    return int(value) if (value := float(text)).is_integer() else value


def read_text(path: Path | str, most: int = MAX_TEXT_BYTES) -> str:
    """UTF-8, UTF-16 or UTF-32, told apart as JSON's are. A name that ends in .gz is unzipped."""
    try:
        with (gzip.open if str(path).endswith(".gz") else open)(path, "rb") as file:
            data = file.read(most + 1)
        if len(data) > most:
            raise MansardError(f"Cannot read {path}: it is larger than {most >> 20:,} MB")
        return data.decode(json.detect_encoding(data))
    except UnicodeError as error:
        raise MansardError(f"Cannot read {path} as UTF-8 or UTF-16 text: {error}") from error
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise MansardError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}") from error


def parse_json(text: str | bytes) -> Any:
    if not text or text.isspace():
        raise Malformed("it is empty")
    try:
        return json.loads(text, parse_float=_whole_if_possible)
    except (ValueError, RecursionError) as error:
        raise Malformed(error) from error


def read_json(path: Path | str, what: str, parse: Callable[[Any], Parsed], most: int = MAX_TEXT_BYTES) -> Parsed:
    """`parse` raises Malformed on a document that is not `what`."""
    try:
        return parse(parse_json(read_text(path, most)))
    except Malformed as error:
        raise MansardError(f"Cannot read {path} as {what}: {error}") from error


@contextmanager
def _unpacking() -> Iterator[None]:
    """For calls to zipfile and NumPy alone, which have no one error for damaged bytes."""
    try:
        yield
    except _DAMAGE as error:
        raise Malformed(error) from error


class Arrays:
    """An open .npz file. It never unpickles, and holds no more than its size on disk makes likely."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive, members = archive, archive.infolist()
        if sum(each.file_size for each in members) > _ALWAYS_FINE + 4 * os.path.getsize(archive.filename or ""):
            raise Malformed("it unpacks to far more than its size")

    def __len__(self) -> int:
        return len(self._archive.namelist())

    def read(self, name: str, shape: tuple[int, ...] | None = None) -> np.ndarray:
        with _unpacking(), self._archive.open(name + ".npy") as member:
            values = np.lib.format.read_array(member, allow_pickle=False)
        if shape not in (None, values.shape) or values.dtype.kind not in "fiu" or not np.isfinite(values).all():
            raise Malformed(f"{name} has the wrong shape, or values that are not finite numbers")
        return values

    def json(self, name: str) -> Any:
        return parse_json(self.read(name).tobytes())


def read_arrays(path: Path, what: str, parse: Callable[[Arrays], Parsed]) -> Parsed:
    """`parse` raises Malformed on a file that is not `what`."""
    try:
        with _unpacking():
            archive = ZipFile(path)
        with archive:
            return parse(Arrays(archive))
    except OSError as error:
        raise MansardError(f"Cannot read {path}: {error.strerror or error}") from error
    except Malformed as error:
        raise MansardError(f"{path} is damaged, or is not {what}: {error!s:.200}") from error


def relative_path(path: Path, folder: Path) -> str:
    """From the folder if they are on one drive, so that the two can move together."""
    path, folder = path.resolve(), folder.resolve()
    return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()


def write_text(path: Path | str, text: str, derived: bool = False) -> None:
    with replacing(Path(path), derived) as scratch:
        scratch.write_text(text, "utf-8")


def write_json(path: Path | str, document: object, indent: int | None = None, derived: bool = False) -> None:
    write_text(path, json.dumps(document, indent=indent) + "\n", derived)


def _put(written: Path, target: Path) -> None:
    """As writing to it would: links still lead to it, and it keeps its mode and owner."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists():
        old = target.stat()
        if old.st_nlink > 1 or old.st_dev != written.stat().st_dev or not target.is_file():
            with written.open("rb") as source, target.open("wb") as file:
                shutil.copyfileobj(source, file)
            return
        if os.name == "posix":
            with suppress(PermissionError):  # only root may give a file away
                os.chown(written, -1, old.st_gid)
                os.chown(written, old.st_uid, -1)
        shutil.copymode(target, written)
    os.replace(written, os.path.realpath(target))


def _deliver(scratch: Path, path: Path, derived: bool) -> None:
    """All of the scratch folder or, if the guard refuses any file, none of it."""
    folder = Path(os.path.realpath(path)).parent
    names = (each.relative_to(scratch.parent) for each in sorted(scratch.parent.rglob("*")) if each.is_file())
    moves = {scratch.parent / name: folder / name for name in names if name.name != guard.LEDGER}
    # The named file goes last: it is the one that refers to the others.
    if moves.pop(scratch, None):
        moves[scratch] = path
    named = not derived and guard.is_named(path)
    unnamed = {written: target for written, target in moves.items() if written != scratch or not named}
    for written, target in moves.items():
        guard.require_writable(target)
        if written not in unnamed or not target.is_file() or guard.digest(written) == guard.digest(target):
            continue
        # Release 0.1 kept no ledger. What it wrote beside a file has that file's name.
        goes_with_it = named and path.is_file() and target.relative_to(folder).parts[0].startswith(path.stem)
        if guard.is_on_record(target) or not goes_with_it:
            guard.require_free(target)
    for written, target in moves.items():
        if written in unnamed:
            guard.record(target, written)
        _put(written, target)


@contextmanager
def replacing(path: Path, derived: bool = False) -> Iterator[Path]:
    """Yield a scratch path. On success it, and files written beside it, move to `path`'s folder.

    A `derived` file is one that the user is meant to edit, and so is guarded as if they had not named it.
    """
    # Not `mkdtemp`, whose files on Windows stay closed to all but their owner.
    folder = Path(os.path.realpath(path)).parent / f".mansard-{os.urandom(6).hex()}"
    try:
        guard.require_writable(path)
        folder.mkdir(parents=True)
        yield folder / path.name
        _deliver(folder / path.name, path, derived)
    except OSError as error:
        raise MansardError(f"Cannot write {path}: {error.strerror or error}") from error
    finally:
        shutil.rmtree(folder, ignore_errors=True)
