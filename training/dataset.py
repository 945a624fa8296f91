"""A data set: a folder of shards that hold whole buildings, or only the blocks of many more."""

import json
import zlib
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from tqdm import tqdm

from ..engine.brief.measuring import PART_STATES, measure, measure_massing
from ..engine.brief.parts import PARTS
from ..engine.brief.sizes import footprint, grid_for, is_in_scale
from ..engine.brief.traits import TRAITS, caption
from ..engine.building.file import Building
from ..engine.building.grid import OFFICIAL_GRID, Grid
from ..engine.building.pieces import Pieces
from ..engine.catalogue import CLASS_INDEX, CLASS_NAMES
from ..engine.catalogue.official import OFFICIAL_CLASSES
from ..engine.errors import MansardError
from ..engine.files import Arrays, read_arrays, read_json, replacing, write_json
from ..engine.massing import Block, Massing
from ..engine.massing.storage import blocks_from_json, blocks_to_json, massing_from_json, massing_to_json
from ..engine.procedural import fill_slots, plan_massing
from ..engine.procedural.design import make_design
from ..engine.procedural.pitch import with_pitch
from ..engine.soundness import check
from ..engine.validation import Malformed, require_version, validate
from .osm import Outline, read_outlines
from .surroundings import with_surroundings

DATASET_VERSION = 2
MAX_PIECES = 4000
OSM_CREDIT = "Footprints © OpenStreetMap contributors, under the Open Database License 1.0"

_MANIFEST, _TEST_OUTLINES = "dataset.json", "test-outlines.json"
_SHARD_SIZES = {"buildings": 250, "massings": 5000}
_ASKABLE = [name for name in TRAITS if name not in ("type", "outline", "style")]
_UNUSUAL_STYLE = 0.35
_FEWEST_PIECES_PER_CELL = 2.2  # nearly always; it spares furnishing what would be too large
_REAL_SHARES = {"buildings": 0.1, "massings": 0.06}


@dataclass(frozen=True)
class Record:
    traits: dict[str, str]
    blocks: tuple[Block, ...]  # as the massing network samples them
    building: Building | None
    # The traits that were asked for against the type's habits. Training never hides them, so that a model
    # builds such things when a prompt asks, and not otherwise.
    asked: list[str]

    @property
    def massing(self) -> Massing:
        return (self.building and self.building.massing) or Massing.of(self.blocks)

    @property
    def pieces(self) -> Pieces | None:
        return self.building.pieces if self.building else None


def _reoriented(blocks: tuple[Block, ...], rng: Random) -> tuple[Block, ...]:
    for axis in (0, 1):
        if rng.random() < 0.5:
            blocks = tuple(block.flipped(axis) for block in blocks)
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
        wishes[name] = rng.choice(
            TRAITS[name][: rng.choice([3, 3, 6, 6, 12, None])] if name == "storeys" else TRAITS[name]
        )
    if rng.random() < _UNUSUAL_STYLE:
        wishes["style"] = rng.choice(TRAITS["style"])
    design = make_design(wishes, rng)
    massing = Massing.of(_reoriented(outline.blocks, rng)) if outline else plan_massing(design, rng)
    grid = grid_for(massing, design.type, wishes.get("size"), (rng.random(), rng.random()))
    too_many = _FEWEST_PIECES_PER_CELL * massing.cells.storeys.sum() > max_pieces < MAX_PIECES
    # Only a courtyard or a tower that was asked for may take a building out of its type's scale.
    if too_many or not (is_in_scale(footprint(massing, grid), design.type) or "yes" in map(wishes.get, PARTS)):
        return None
    # Neither can be measured.
    source, asked = {"style": design.style} | ({"outline": "real"} if outline else {}), sorted(wishes)
    if kind == "massings":
        intended = {n: "yes" if design.has(n) and PARTS[n].has_place(massing.cells) else "no" for n in PART_STATES}
        traits = measure_massing(massing, grid, design.type.name) | intended | {"windows": design.windows}
        return Record(traits | source, massing.blocks, None, asked)
    pitched = replace(massing, blocks=with_pitch(massing.blocks, design.type.name, design.style, rng.randrange(1000)))
    order, states = fill_slots(with_surroundings(pitched, rng), design, rng)
    pieces, _ = order.pieces(states)
    if len(pieces) > max_pieces or not check(pieces, grid).sound:
        return None
    building = Building(pieces, massing=order.massing, grid=grid)
    return Record(measure(order, states, grid, design.type.name) | source, massing.blocks, building, asked)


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
            "massing": massing_to_json(r.massing) if r.building else blocks_to_json(r.blocks),
            "pieces": len(r.pieces or ()),
        }
        | ({"grid": r.building.grid.to_json()} if r.building else {})
        for r in records
    ]
    tables = [np.column_stack([r.pieces.classes, r.pieces.positions, r.pieces.turns]) for r in records if r.pieces]
    with replacing(path) as scratch:
        pieces = np.concatenate([np.zeros((0, 5)), *tables]).astype(np.int16)
        records_json, classes = (np.frombuffer(json.dumps(each).encode(), np.uint8) for each in (rows, CLASS_NAMES))
        np.savez_compressed(scratch, records=records_json, classes=classes, pieces=pieces)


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
        folder / _TEST_OUTLINES, [{"region": o.region, "type": o.type, **blocks_to_json(o.blocks)} for o in left_out]
    )


def is_data_set(folder: Path) -> bool:
    """Whether `mansard dataset` made it. Any other folder is read as building files."""
    return (folder / _MANIFEST).is_file()


def _manifest(folder: Path) -> dict[str, Any]:
    def parse(manifest: Any) -> dict[str, Any]:
        require_version(validate(manifest, dict).get("version"), DATASET_VERSION)
        return validate(manifest, dict.fromkeys(_SHARD_SIZES, int))

    return read_json(folder / _MANIFEST, "the manifest of `mansard dataset`", parse)


def _shard(version: int, arrays: Arrays) -> list[Record]:
    rows, table = arrays.json("records"), arrays.read("pieces").astype(int)
    validate(rows, [{"traits": {str: str}, "asked": [str], "massing": dict, "pieces": int}])
    if not rows or table.shape != (sum(row["pieces"] for row in rows), 5):
        raise Malformed("its records and pieces do not match")
    names = OFFICIAL_CLASSES if version == 1 else validate(arrays.json("classes"), [str])
    classes = np.array([CLASS_INDEX.get(name, -1) for name in names], int)
    if not np.isin(table[:, 0], np.flatnonzero(classes >= 0)).all():
        raise Malformed("a piece has no known class")
    records = []
    for row, own in zip(rows, np.split(table, np.cumsum([row["pieces"] for row in rows])[:-1]), strict=True):
        if any(value not in TRAITS.get(name, [value]) for name, value in row["traits"].items()):
            raise Malformed("a trait has no known value")
        building = None
        if len(own):
            pieces, massing = Pieces.upright(classes[own[:, 0]], own[:, 1:4], own[:, 4]), row["massing"]
            grid = Grid.from_json(row["grid"]) if "grid" in row else OFFICIAL_GRID
            building = Building(pieces, massing=massing_from_json(massing, as_sampled=True), grid=grid)
        records.append(Record(row["traits"], blocks_from_json(row["massing"]), building, row["asked"]))
    return records


@dataclass(frozen=True)
class Shards:
    """Records that are read as they are iterated over, so that processes can share the reading."""

    version: int
    paths: Sequence[Path]

    def apart(self) -> list["Shards"]:
        return [replace(self, paths=[path]) for path in self.paths]

    def __iter__(self) -> Iterator[Record]:
        for path in self.paths:
            try:
                yield from read_arrays(path, "a shard", partial(_shard, self.version))
            except MansardError as error:
                raise MansardError(f"{error}. Without it, `mansard dataset` makes it again") from error


def read_records(folder: Path, *kinds: str) -> Shards:
    manifest = _manifest(folder)
    paths = []
    for kind in kinds:
        for number, _ in enumerate(range(0, manifest[kind], _SHARD_SIZES[kind])):
            paths.append(folder / f"{kind}-{number:04}.npz")
            if not paths[-1].exists():  # reading it says so, and the manifest may claim any number
                break
    return Shards(manifest["version"], paths)


def read_test_outlines(folder: Path) -> list[Outline]:
    def parse(rows: Any) -> list[Outline]:
        validate(rows, [{"region": str, "type": str}])
        return [Outline(row["region"], row["type"], blocks_from_json(row)) for row in rows]

    return read_json(folder / _TEST_OUTLINES, "outlines", parse)
