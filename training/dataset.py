"""A data set: a folder of shards that hold whole buildings, or only the blocks of many more."""

import json
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from tqdm import tqdm

from ..engine.brief.traits import TRAITS, caption, measure, measure_massing
from ..engine.building.pieces import Pieces
from ..engine.catalogue import CLASS_NAMES
from ..engine.errors import MansardError
from ..engine.files import Arrays, read_arrays, read_json, replacing, write_json
from ..engine.massing import Block, Massing
from ..engine.massing.volume import Volume
from ..engine.procedural import furnish, massing_of
from ..engine.procedural.brief import make_brief
from ..engine.procedural.plans import plan_blocks
from ..engine.soundness import check
from ..engine.validation import Malformed, require_version, validate
from .osm import Outline, read_outlines

DATASET_VERSION = 1
MAX_PIECES = 4000
OSM_CREDIT = "Footprints © OpenStreetMap contributors, under the Open Database License 1.0"

_MANIFEST, _TEST_OUTLINES = "dataset.json", "test-outlines.json"
_SHARD_SIZES = {"buildings": 250, "massings": 5000}
_ASKABLE = [name for name in TRAITS if name not in ("type", "outline", "material")]
_FEWEST_PIECES_PER_CELL = 2.2  # nearly always; it spares furnishing what would be too large
_REAL_SHARES = {"buildings": 0.35, "massings": 0.12}


@dataclass(frozen=True)
class Record:
    traits: dict[str, str]
    massing: Massing
    pieces: Pieces | None
    # The traits that were asked for against the type's habits. Training never hides them, so that a model
    # builds such things when a prompt asks, and not otherwise.
    asked: list[str]


def _reoriented(blocks: tuple[Block, ...], rng: Random) -> tuple[Block, ...]:
    if rng.random() < 0.5:
        blocks = tuple(b._replace(x0=-b.x1, x1=-b.x0) for b in blocks)
    if rng.random() < 0.5:
        blocks = tuple(b._replace(y0=-b.y1, y1=-b.y0) for b in blocks)
    if rng.random() < 0.5:
        swapped = {"_x": "_y", "_y": "_x"}
        blocks = tuple(
            b._replace(x0=b.y0, x1=b.y1, y0=b.x0, y1=b.x1, roof=b.roof[:-2] + swapped.get(b.roof[-2:], b.roof[-2:]))
            for b in blocks
        )
    return blocks


def _record(kind: str, outline: Outline | None, max_pieces: int, rng: Random) -> Record | None:
    wishes = {"type": outline.type, "outline": "real"} if outline else {}
    for name in rng.sample(_ASKABLE, rng.choice([0, 0, 0, 1, 1, 2, 2, 3, 4])):
        wishes[name] = rng.choice(TRAITS[name][: rng.choice([3, 6, None])] if name == "storeys" else TRAITS[name])
    brief = make_brief(wishes, rng)
    blocks = _reoriented(outline.blocks, rng) if outline else plan_blocks(brief, rng)
    volume = Volume(blocks)
    if _FEWEST_PIECES_PER_CELL * volume.storeys.sum() > max_pieces < MAX_PIECES:
        return None
    source = {"outline": "real"} if outline else {}
    asked = sorted(wishes)
    if kind == "massings":
        intended = {
            "windows": brief.windows,
            "balconies": "yes" if brief.balconies and volume.indoor.max() > 1 else "no",
            "battlements": "yes" if brief.battlements and volume.terrace.any() else "no",
        }
        return Record(measure_massing(blocks, volume, brief.type) | intended | source, Massing(blocks), None, asked)
    walk, fillings = furnish(massing_of(blocks, volume, brief), brief, rng)
    pieces, _ = walk.pieces(fillings)
    if len(pieces) > max_pieces or not check(pieces).sound:
        return None
    return Record(measure(walk, fillings, brief.type) | source, walk.massing, pieces, asked)


def _write_shard(outlines: Sequence[Outline], manifest: dict[str, Any], job: tuple[Path, str, int]) -> None:
    path, kind, count = job
    rng = Random(f"{manifest['seed']} {path.name}")
    records: list[Record] = []
    while len(records) < count:
        outline = rng.choice(outlines) if outlines and rng.random() < _REAL_SHARES[kind] else None
        if record := _record(kind, outline, manifest.get("max_pieces", MAX_PIECES), rng):
            records.append(record)
    rows = [
        {
            "caption": caption(r.traits),
            "traits": r.traits,
            "asked": r.asked,
            "massing": r.massing.to_json(),
            "pieces": len(r.pieces or ()),
        }
        for r in records
    ]
    tables = [np.column_stack([r.pieces.classes, r.pieces.positions, r.pieces.turns]) for r in records if r.pieces]
    with replacing(path) as scratch:
        pieces = np.concatenate([np.zeros((0, 5)), *tables]).astype(np.int16)
        np.savez_compressed(scratch, records=np.frombuffer(json.dumps(rows).encode(), np.uint8), pieces=pieces)


def write_shards(folder: Path, outlines: Sequence[Outline], workers: int | None, **settings: Any) -> None:
    """`settings` has the two counts and a seed. Shards that are already there are kept, so a stopped run carries on."""
    manifest = {"version": DATASET_VERSION, **settings} | ({"credit": OSM_CREDIT} if outlines else {})
    if folder.is_dir() and any(folder.glob("[!.]*")) and _manifest(folder) != manifest:
        raise MansardError(f"{folder} holds a data set made with other settings; choose another folder")
    write_json(folder / _MANIFEST, manifest)
    jobs = [
        (path, kind, min(size, settings[kind] - first))
        for kind, size in _SHARD_SIZES.items()
        for first in range(0, settings[kind], size)
        if not (path := folder / f"{kind}-{first // size:04}.npz").exists()
    ]
    with ProcessPoolExecutor(workers, get_context("spawn")) as pool:
        list(tqdm(pool.map(partial(_write_shard, outlines, manifest), jobs), "shards", len(jobs), mininterval=2))


def build_dataset(
    folder: Path,
    buildings: int,
    massings: int,
    seed: int,
    osm: Path | None,
    test_regions: Sequence[str],
    workers: int | None,
) -> None:
    outlines = read_outlines(osm) if osm else []
    if absent := set(test_regions) - {outline.region for outline in outlines}:
        raise MansardError(f"No usable building lies in the test region {min(absent)!r}")
    left_out = [outline for outline in outlines if outline.region in test_regions]
    training = [outline for outline in outlines if outline.region not in test_regions]
    print(f"{len(training):,} real outlines for training, {len(left_out):,} left out for testing")
    source: dict[str, Any] = {"osm": osm and osm.name, "test_regions": sorted(test_regions)}
    source |= {"osm_checksum": zlib.crc32(repr(outlines).encode())} if osm else {}  # the file may have changed
    write_shards(folder, training, workers, buildings=buildings, massings=massings, seed=seed, **source)
    write_json(
        folder / _TEST_OUTLINES, [{"region": o.region, "type": o.type, **Massing(o.blocks).to_json()} for o in left_out]
    )


def is_data_set(folder: Path) -> bool:
    """Whether `mansard dataset` made it. Any other folder is read as building files."""
    return (folder / _MANIFEST).is_file()


def _manifest(folder: Path) -> dict[str, Any]:
    def parse(manifest: Any) -> dict[str, Any]:
        require_version(validate(manifest, dict).get("version"), DATASET_VERSION)
        return validate(manifest, dict.fromkeys(_SHARD_SIZES, int))

    return read_json(folder / _MANIFEST, "the manifest of `mansard dataset`", parse)


def _shard(arrays: Arrays) -> list[Record]:
    rows, table = arrays.json("records"), arrays.read("pieces").astype(int)
    validate(rows, [{"traits": {str: str}, "asked": [str], "massing": dict, "pieces": int}])
    if not rows or table.shape != (sum(row["pieces"] for row in rows), 5):
        raise Malformed("its records and pieces do not match")
    if not np.isin(table[:, 0], range(len(CLASS_NAMES))).all():
        raise Malformed("a piece has no known class")
    records = []
    for row, own in zip(rows, np.split(table, np.cumsum([row["pieces"] for row in rows])[:-1]), strict=True):
        if any(value not in TRAITS.get(name, [value]) for name, value in row["traits"].items()):
            raise Malformed("a trait has no known value")
        pieces = Pieces.upright(own[:, 0], own[:, 1:4], own[:, 4]) if len(own) else None
        records.append(Record(row["traits"], Massing.from_json(row["massing"]), pieces, row["asked"]))
    return records


def read_records(folder: Path, kind: str) -> Iterator[Record]:
    for number, _ in enumerate(range(0, _manifest(folder)[kind], _SHARD_SIZES[kind])):
        try:
            yield from read_arrays(folder / f"{kind}-{number:04}.npz", "a shard", _shard)
        except MansardError as error:
            raise MansardError(f"{error}. Without it, `mansard dataset` makes it again") from error


def read_test_outlines(folder: Path) -> list[Outline]:
    def parse(rows: Any) -> list[Outline]:
        validate(rows, [{"region": str, "type": str}])
        return [Outline(row["region"], row["type"], Massing.from_json(row).blocks) for row in rows]

    return read_json(folder / _TEST_OUTLINES, "outlines", parse)
