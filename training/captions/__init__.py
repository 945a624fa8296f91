"""`mansard caption`: the paper's four phrases for each building, from geometry or from its picture."""

import hashlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ...engine.building.file import building_files
from ...engine.errors import MansardError
from ...engine.files import parse_json, read_json, read_text, write_json, write_text
from ...engine.output_guard import Protected, adopt, guarded, require_free
from ...engine.renders import MANIFEST, Rendered, checksum_of, read_renders
from ...engine.validation import Malformed, validate
from .geometry import geometry_caption
from .scheme import AGREEMENTS, Rejected, Unusable

Row = dict[str, Any]

_TABLE, _CACHE = "captions.jsonl", ".replies"
_MAX_TABLE_BYTES = 512 << 20
_REJECTIONS_IN_A_ROW = 3  # then the fault is in the request, not in a picture
_USERS_OWN, _TYPE_ALONE = "the user's own file", "measured from geometry, with the type "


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
    return read_json(path, "a reply", lambda reply: validate(reply, str))


def _earlier_rows(output: Path) -> dict[str, Row]:
    """Those whose .txt files still say the same."""
    if not (path := output / _TABLE).exists():
        return {}
    try:
        lines = filter(str.strip, read_text(path, _MAX_TABLE_BYTES).split("\n"))
        rows = validate([parse_json(line) for line in lines], [dict.fromkeys(("name", "caption", "source"), str)])
    except Malformed as error:
        raise Protected(f"{path} holds other work, and is kept ({error}); choose another output") from error

    def stands(row: Row) -> bool:
        file = output / f"{row['name']}.txt"
        return file.is_file() and file.read_bytes().strip() == row["caption"].encode(errors="replace")

    return {row["name"]: row for row in filter(stands, rows)}


def _caption(building: Rendered, output: Path, labeller: Any) -> Row:
    path, beside = output / f"{building.name}.txt", output / f"{building.name}.json"
    if beside.exists() and checksum_of(beside) != checksum_of(building.file):
        raise Unusable(f"its caption would lie beside {beside}, which is another building")
    caption = measured = geometry_caption(building.file)
    source = f"model-labelled by {labeller.name}" if labeller else "measured from geometry"
    try:
        require_free(path)
    except Protected:
        try:
            caption, source = read_text(path).strip(), _USERS_OWN
        except MansardError as error:
            raise Unusable(str(error)) from error
    else:
        if labeller:
            caption = _cached(labeller.describe, labeller.identity, output / _CACHE, building.picture)
            if "," not in caption:
                caption, source = f"{caption},{measured.partition(',')[2]}", f"{_TYPE_ALONE}{source}"
        write_text(path, caption + "\n")
    return {"name": building.name, "caption": caption, "source": source, "geometry": measured}


def write_captions(source: Path, output: Path, labeller: Any = None) -> tuple[list[Row], int, int]:
    """A .txt file for each building, and one table of the whole folder.

    Returns the rows of the captions made, how many of the user's own were kept, and how many buildings were skipped.
    `labeller` has a `name`, an `identity` and `describe(picture)`, which gives a caption or only a type. With none,
    geometry gives the captions.
    """
    buildings, earlier = _buildings(source, labeller is not None), _earlier_rows(output)
    rows, skipped, rejections = dict[str, Row](), 0, 0
    with guarded(folder=output):
        ours = (output / f"{name}.txt" for name, row in earlier.items() if row["source"] != _USERS_OWN)
        adopt([output / _TABLE, *ours])
        require_free(output / _TABLE)
        try:
            for building in tqdm(buildings, "captions", mininterval=2):
                try:
                    rows[building.name], rejections = _caption(building, output, labeller), 0
                except Unusable as error:
                    skipped, rejections = skipped + 1, rejections + isinstance(error, Rejected)
                    if rejections == _REJECTIONS_IN_A_ROW:
                        raise MansardError(
                            f"The service rejected {rejections} requests in a row; nothing is lost. {error}"
                        ) from error
                    print(f"mansard: skipping {building.name}: {error}", file=sys.stderr)
        finally:
            if rows:
                write_text(output / _TABLE, "".join(json.dumps(row) + "\n" for row in (earlier | rows).values()))
    made = [row for row in rows.values() if row["source"] != _USERS_OWN]
    return made, len(rows) - len(made), skipped


def agreement(rows: list[dict[str, Any]]) -> dict[str, tuple[float, float]]:
    """For each phrase: how often the caption has geometry's, and how often its commonest answer alone would."""
    shares = {}
    for place, name in enumerate(AGREEMENTS[:1] if rows[0]["source"].startswith(_TYPE_ALONE) else AGREEMENTS):
        measured = [row["geometry"].split(", ")[place] for row in rows]
        same = sum(phrase in row["caption"].split(", ") for phrase, row in zip(measured, rows, strict=True))
        shares[name] = same / len(rows), max(map(measured.count, measured)) / len(rows)
    return shares
