"""Writing files so that a failure leaves the old one whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import MansardError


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
