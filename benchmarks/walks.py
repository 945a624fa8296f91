"""A player in Godot: how much of the indoor floor it can reach from the land, and whether it gets to the top.

python benchmarks/walks.py GODOT types [--seeds 0 1] [--types NAME...] [--exported]
python benchmarks/walks.py GODOT street [--exported]

Godot is given the buildings' collision, or with --exported their whole .glb files, which takes ten times as long.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import bpy
import numpy as np
import shapely
from solids import in_the_world
from terrain import Hill

import mansard
from mansard.addon.export.collision import solid
from mansard.addon.export.writers import export
from mansard.addon.kits.looks import kit_for, looks_of
from mansard.addon.scene.evaluated import local_shape
from mansard.addon.scene.piece_objects import MIRROR, columns_of, instance_matrices
from mansard.engine.building_types import MAIN_TYPES
from mansard.engine.catalogue import CELL, IS_DRESSING
from mansard.engine.looks.appearance import items_of
from mansard.engine.rooms import rooms_of
from mansard.primitives_library.collision import hulls_of
from mansard.primitives_library.export_options import ExportOptions

VILLAGE = "medieval village of 30 buildings with a tavern, a forge and a chapel"
ROAD = [(-75, -60), (0, -62), (60, -45), (55, -10), (-10, 0), (-60, 15), (-50, 50), (10, 62), (75, 60)]
SLOPE = 15  # degrees


class Level(NamedTuple):
    buildings: list[mansard.Building]
    starts: list[np.ndarray] | None  # on the land; None for 4 m before the front
    land: np.ndarray  # triangles


def _for_godot(points: np.ndarray) -> np.ndarray:
    return points[..., [0, 2, 1]] * [1, 1, -1]


def _write(triangles: np.ndarray, path: Path) -> str:
    _for_godot(triangles[:, ::-1]).astype(np.float32).tofile(path)
    return path.name


def _collision(building: mansard.Building) -> tuple[np.ndarray, np.ndarray]:
    """Its triangles in the world, and a mask of those that are not dressing."""
    (looks, which), items = looks_of(kit_for(building), building), items_of(building)
    matrices, found, is_structure = instance_matrices(columns_of(items, building.grid)), [], []
    for number, look in enumerate(looks):
        if hulls := hulls_of(look.kit, look.class_name, look.size, look.variant, look.bend, look.damage):
            vertices, faces, _ = local_shape(mesh := solid("hulls", hulls), None)
            bpy.data.meshes.remove(mesh)
            for index in np.flatnonzero(which == number):
                turn, shift = matrices[index, :3, :3], matrices[index, :3, 3]
                found.append((vertices @ turn.T + shift)[faces[:, :: int(np.sign(np.linalg.det(turn)))]])
                is_structure += [not IS_DRESSING[items.classes[index]]] * len(faces)
    return in_the_world(building, np.concatenate(found) * MIRROR), np.array(is_structure)


def _job(level: Level, path: Path, options: argparse.Namespace) -> dict[str, Any]:
    solids, places = list(map(_collision, level.buildings)), []
    for number, (triangles, is_structure) in enumerate(solids):
        points = _for_godot(triangles)
        low, high = points.min(axis=(0, 1)), points.max(axis=(0, 1))
        start = _for_godot(level.starts[number]) if level.starts else np.array([(low + high)[0] / 2, 0, high[2] + 4])
        outline = shapely.multipoints(points[is_structure].reshape(-1, 3)[:, ::2]).convex_hull.exterior.coords[:-1]
        places.append({"low": low.tolist(), "high": high.tolist(), "start": start.tolist(), "outline": outline})
    job = {"land": _write(level.land, path.with_suffix(".land")), "buildings": places, "search": options.search}
    if not options.exported:
        return job | {"solids": _write(np.concatenate([each for each, _ in solids]), path.with_suffix(".solids"))}
    export(level.buildings, path.with_suffix(".glb"), ExportOptions(engine="godot"))
    return job | {"scene": path.with_suffix(".glb").name}


def _walked(levels: list[Level], options: argparse.Namespace) -> list[dict[str, Any]]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        jobs = [_job(level, folder / f"level{number}", options) for number, level in enumerate(levels)]
        (folder / "jobs.json").write_text(json.dumps(jobs))
        (folder / "project.godot").write_text("config_version=5\n")
        shutil.copy(Path(__file__).with_suffix(".gd"), folder)
        for arguments in [["--import"]] * options.exported + [["--fixed-fps", "60", "--script", "walks.gd"]]:
            command = [options.godot, "--headless", "--path", name, *arguments]
            output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines() if line.startswith("{")]


def types(options: argparse.Namespace) -> Iterator[Level]:
    land = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])[[(0, 1, 2), (0, 2, 3)],] * 150.0
    for name in options.types:
        for seed in options.seeds:
            yield Level([mansard.generate(name, seed, brief={"type": name}).building], None, land)


def street(options: argparse.Namespace) -> Iterator[Level]:
    """Each walk starts in the middle of the road."""
    for seed in options.seeds[:1]:
        ground = Hill(SLOPE, np.random.default_rng(seed)).ground
        made = mansard.build_street(VILLAGE, ROAD, seed, ground=ground, furniture=1.0)
        anchors = {lot.key: (lot.anchor.real, lot.anchor.imag) for lot in made.plan.lots}
        starts = [np.append(anchors[each.lot], ground.heights(anchors[each.lot])) for each in made.built]
        yield Level(made.buildings, starts, ground.vertices[ground.triangles])


def _highest_room(building: mansard.Building) -> float:
    assert building.massing
    storey = max((room.storey for room in rooms_of(building)), default=0)
    return building.location[2] + building.grid.to_metres(np.add(building.massing.origin, [0, 0, storey * CELL]))[2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("godot", help="its executable, 4.5 or later")
    parser.add_argument("levels", choices=(runs := {each.__name__: each for each in (types, street)}))
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1])
    parser.add_argument("--types", nargs="+", default=list(MAIN_TYPES))
    parser.add_argument("--exported", action="store_true")
    parser.add_argument("--search", type=int, default=4096, help="polygons for one path, as in Godot; 0 for all")
    options = parser.parse_args()
    levels, rows = list(runs[options.levels](options)), []
    walks = _walked(levels, options)
    for building, walk in zip([each for level in levels for each in level.buildings], walks, strict=True):
        floor, lost, arrived = walk["floor"], len(walk["lost"]), walk["arrived"]
        in_a_room = arrived and walk["feet"][1] > _highest_room(building) - 0.5
        rows.append((arrived and walk["has_path"], in_a_room, floor, floor - lost, walk["draw_calls"]))
        if not all(rows[-1][:2]) or lost > max(0.05 * floor, 2):
            print(f"{building.prompt}, seed {building.seed}: {walk | {'lost': lost}}", file=sys.stderr)
    top, in_a_room, floor, reached, calls = np.sum(rows, axis=0)
    figures = {"Buildings": len(rows), "Top reached": top, "Highest room reached": in_a_room, "Floor, m²": floor}
    figures |= {"Reachable": f"{reached / floor:.1%}"} | ({"Draw calls": calls} if options.exported else {})
    print("|", " | ".join(figures), "|\n" + "|---" * len(figures) + "|\n|", " | ".join(map(str, figures.values())), "|")


if __name__ == "__main__":
    main()
