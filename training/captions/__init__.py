"""`mansard caption`: the paper's four phrases for each building, from geometry or from its picture."""

import hashlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ...engine.building.file import building_files
from ...engine.files import read_json, write_json, write_text
from ...engine.renders import MANIFEST, Rendered, read_renders
from .geometry import geometry_caption
from .scheme import AGREEMENTS, Unusable

_TABLE, _CACHE = "captions.jsonl", ".replies"


def _buildings(source: Path, needs_pictures: bool) -> list[Rendered]:
    if needs_pictures or (source / MANIFEST).is_file():
        return read_renders(source)[1]
    return [Rendered(name, path, Path(), None) for name, path in building_files(source).items()]


def _cached(describe: Callable[[bytes], str], identity: str, folder: Path, picture: Path) -> str:
    """A reply is paid for once. Its key is the picture and who was asked what, and holds no secret."""
    try:
        data = picture.read_bytes()
    except OSError as error:
        raise Unusable(f"cannot read {picture}: {error.strerror}") from error
    path = folder / f"{hashlib.sha256(identity.encode() + data).hexdigest()}.reply"
    if not path.exists():
        write_json(path, describe(data))
    return read_json(path, "a reply", str)


def write_captions(source: Path, output: Path, labeller: Any = None) -> tuple[list[dict[str, Any]], int]:
    """A .txt file for each building, and one table. Returns its rows, and how many buildings were skipped.

    `labeller` has a `name`, an `identity` and `describe(picture)`. With none, geometry gives the captions.
    """
    rows, skipped = [], 0
    for building in tqdm(_buildings(source, labeller is not None), "captions", mininterval=2):
        try:
            measured = geometry_caption(building.file)
            caption = (
                _cached(labeller.describe, labeller.identity, output / _CACHE, building.picture)
                if labeller
                else measured
            )
        except Unusable as error:
            print(f"mansard: skipping {building.name}: {error}", file=sys.stderr)
            skipped += 1
            continue
        write_text(output / f"{building.name}.txt", caption + "\n")
        label = f"model-labelled by {labeller.name}" if labeller else "measured from geometry"
        rows.append({"name": building.name, "caption": caption, "source": label, "geometry": measured})
    write_text(output / _TABLE, "".join(json.dumps(row) + "\n" for row in rows))
    return rows, skipped


def agreement(rows: list[dict[str, Any]]) -> dict[str, tuple[float, float]]:
    """For each phrase: how often the caption has geometry's, and how often its commonest answer alone would."""
    shares = {}
    for place, name in enumerate(AGREEMENTS):
        measured = [row["geometry"].split(", ")[place] for row in rows]
        same = sum(phrase in row["caption"].split(", ") for phrase, row in zip(measured, rows, strict=True))
        shares[name] = same / len(rows), max(map(measured.count, measured)) / len(rows)
    return shares
