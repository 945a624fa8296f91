"""Reading JSON files, and writing any file so that a failure leaves the old one whole."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from .errors import MansardError

MAX_JSON_BYTES = 32 << 20

Parsed = TypeVar("Parsed")


def _whole_if_possible(text: str) -> float:
    """Some writers put a point on every number."""
    return int(value) if (value := float(text)).is_integer() else value


def read_json(path: Path | str, what: str, parse: Callable[[Any], Parsed]) -> Parsed:
    """`parse` raises ValueError on a document that is not `what`."""
    try:
        with open(path, "rb") as file:
            data = file.read(MAX_JSON_BYTES + 1)
        if len(data) > MAX_JSON_BYTES:
            raise ValueError(f"it is larger than {MAX_JSON_BYTES >> 20} MB")
        return parse(json.loads(data, parse_float=_whole_if_possible))
    except OSError as error:
        raise MansardError(f"Cannot read {path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise MansardError(f"Cannot read {path} as {what}: {error}") from error


def read_text(path: Path | str) -> str:
    """UTF-8, UTF-16 or UTF-32, told apart as JSON's are."""
    try:
        data = Path(path).read_bytes()
        return data.decode(json.detect_encoding(data))
    except (OSError, UnicodeError) as error:
        raise MansardError(
            f"Cannot read {path} as UTF-8 or UTF-16 text: {getattr(error, 'strerror', error)}"
        ) from error


def relative_path(path: Path, folder: Path) -> str:
    """From the folder if they are on one drive, so that the two can move together."""
    path, folder = path.resolve(), folder.resolve()
    return (Path(os.path.relpath(path, folder)) if path.drive == folder.drive else path).as_posix()


def write_text(path: Path | str, text: str) -> None:
    with replacing(Path(path)) as scratch:
        scratch.write_text(text, "utf-8")


def write_json(path: Path | str, document: object, indent: int | None = None) -> None:
    write_text(path, json.dumps(document, indent=indent) + "\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path. On success it, and files written beside it, move to `path`'s folder."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=path.parent, prefix=".mansard-") as scratch:
            yield Path(scratch, path.name)
            for written in sorted(p for p in Path(scratch).rglob("*") if p.is_file()):
                target = path.parent / written.relative_to(scratch)
                target.parent.mkdir(parents=True, exist_ok=True)
                os.replace(written, target)
    except OSError as error:
        raise MansardError(f"Cannot write {path}: {error.strerror or error}") from error
