"""Streets and districts: what overlaps, measured from the kit's meshes, and how time and memory grow.

python benchmarks/streets.py districts BUILDINGS.geojsonl.gz [REGION...] [--pictures FOLDER]
python benchmarks/streets.py curves [--pictures FOLDER]
python benchmarks/streets.py scale
python benchmarks/streets.py village SCENE.blend PICTURE.jpg
"""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import psutil
import shapely
from fans import fans_of
from mathutils import Matrix, Vector

import mansard
from mansard.addon.jobs.streets import Wishes, building_street
from mansard.addon.kits.looks import kit_for, looks_of
from mansard.addon.kits.materials import node_of_type
from mansard.addon.render import picture
from mansard.addon.scene.curves import lines_of
from mansard.addon.scene.evaluated import transformed
from mansard.addon.scene.piece_objects import MIRROR, columns_of, instance_matrices
from mansard.addon.scene.road_objects import new_road
from mansard.engine.building.file import Building
from mansard.engine.catalogue import CELL, IS_DRESSING
from mansard.engine.looks.appearance import items_of

REGIONS = ("karlsruhe-kirchfeld", "kempen", "miraustr")
DISTRICT = 208
ALLOWED = 0.1  # square metres
REACH, DRESSING_REACH = 1.3, 5.0  # metres beyond the circle round its box, that a mesh is taken to stay within
EYE, AIM, SUN = (-66, -205, 36), (-4, 0, 0), (0.72, -0.55, 0.42)
WINDING = [(x, 25 * np.sin(x / 45)) for x in range(-90, 91, 30)]
# Each prompt's splines, and whether they are closed.
CURVES = {
    "medieval village with a tavern, a forge and a chapel": ([WINDING, [(0, 0), (20, -35), (10, -70)]], False),
    "medieval town with a church and a market": ([[(-60, 0), (60, 5)], [(0, -55), (8, 55)]], False),
    "victorian high street with a bank and a theatre": ([[(-70, -15), (0, 0), (70, -15)]], False),
    "suburb with a school": ([[(-55, 0), (0, 42), (55, 0), (0, -42)]], True),
    "western town with a saloon, a jail and two red barns": ([[(-75, 0), (75, 0)]], False),
    "snowy fishing village": ([[(-50, -9), (35, -9), (44, 0), (35, 9), (-20, 40)]], False),
    "cyberpunk city block": ([[(-75, 0), (0, 0), (0, 75)]], False),
    "abandoned industrial estate": ([[(-100, 0), (100, 20)]], False),
    "mars colony": ([[(-50, -25), (50, 25), (50, -25), (-50, 25)]], True),
}


def _curve(splines: list[list[tuple[float, float]]], closed: bool = False) -> Any:
    data: Any = bpy.data.curves.new("street", "CURVE")
    for points in splines:
        spline = data.splines.new("BEZIER")
        spline.bezier_points.add(len(points) - 1)
        spline.use_cyclic_u = closed
        for point, place in zip(spline.bezier_points, points, strict=True):
            point.co, point.handle_left_type, point.handle_right_type = (*place, 0), "AUTO", "AUTO"
    bpy.context.scene.collection.objects.link(curve := bpy.data.objects.new("street", data))
    return curve


def _poses(building: Building) -> np.ndarray:
    whole = Matrix.Translation(MIRROR * building.location) @ Matrix.Rotation(-np.radians(building.yaw), 4, "Z")
    return np.array(whole) @ instance_matrices(columns_of(items_of(building), building.grid))


def _triangulated(look: Any) -> tuple[np.ndarray, np.ndarray]:
    mesh = look.mesh()
    vertices = transformed(mesh.vertices, mesh.hinge.matrix) if mesh.hinge else mesh.vertices
    return vertices, fans_of(mesh)[0]


class Plans:
    """The kit's meshes of the buildings as seen from above: walls, roofs, eaves, steps and dressing.

    Only those are built that come near another building, or near the `road`.
    """

    def __init__(self, buildings: list[Building], road: Any = None) -> None:
        items, poses = [items_of(each) for each in buildings], list(map(_poses, buildings))
        reaches = [
            np.hypot(*(own.half_extents()[:, :2] / CELL * each.grid.cell_sizes(own)[:, :2].max(axis=1)[:, None]).T)
            + np.where(IS_DRESSING[own.classes], DRESSING_REACH, REACH)
            for each, own in zip(buildings, items, strict=True)
        ]
        owners, matrices = np.repeat(np.arange(len(items)), list(map(len, items))), np.vstack(poses)
        points, reach = shapely.points(matrices[:, :2, 3]), np.concatenate(reaches)
        discs = shapely.buffer(points, reach, quad_segs=3)
        wholes = [shapely.union_all(discs[owners == number]) for number in range(len(items))]
        found, near = shapely.STRtree(discs).query(wholes, "intersects")
        wanted = np.isin(np.arange(len(owners)), near[owners[near] != found])
        wanted |= shapely.intersects(discs, road) if road else False
        self.roots, self.names, self._shapes, made = owners[wanted], list[str](), list[Any](), cache(_triangulated)
        for number, building in enumerate(buildings):
            looks, which = looks_of(kit_for(building), building)
            for index in np.flatnonzero(wanted[owners == number]):
                vertices, triangles = made(look := looks[which[index]])
                self._shapes.append((transformed(vertices, poses[number][index])[:, :2], triangles))
                self.names.append(f"{look.class_name} of {number}")  # type: ignore[union-attr]
        self.hulls = [shapely.convex_hull(shapely.multipoints(vertices)) for vertices, _ in self._shapes]
        self.tree = shapely.STRtree(self.hulls)

    def _exact(self, indices: Any) -> Any:
        triangles = shapely.polygons(np.vstack([self._shapes[n][0][self._shapes[n][1]] for n in indices]))
        return shapely.union_all(triangles[shapely.area(triangles) > 1e-7], grid_size=1e-4)

    def overlaps(self) -> dict[tuple[int, int], float]:
        """Hulls find the pairs. Those that come near the limit are then measured triangle by triangle."""
        pairs: dict[tuple[int, int], list[tuple[int, int]]] = {}
        for a, b in self.tree.query(self.hulls, "intersects").T.tolist():
            if self.roots[a] < self.roots[b]:
                pairs.setdefault((self.roots[a], self.roots[b]), []).append((a, b))
        areas = {}
        for names, members in pairs.items():
            sides = [set(side) for side in zip(*members, strict=True)]
            areas[names] = shapely.intersection(*(shapely.union_all([self.hulls[n] for n in s]) for s in sides)).area
            if areas[names] > ALLOWED / 2:
                areas[names] = shapely.intersection(*map(self._exact, sides)).area
            if areas[names] > ALLOWED:
                worst = max(members, key=lambda pair: shapely.intersection(*(self._exact([n]) for n in pair)).area)
                print(
                    f"    {areas[names]:.2f}:",
                    *(self.names[n] for n in worst),
                    file=sys.stderr,
                )
        return areas

    def on(self, road: Any) -> float:
        found = self.tree.query(road, "intersects")
        return shapely.intersection(self._exact(found), road).area if len(found) else 0.0


def _timed(work: Any, *arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    street = work(*arguments, **options)
    bpy.context.view_layer.update()
    return street, time.process_time() - start


def _light_and_shoot(path: Path, size: tuple[int, int], samples: int) -> None:
    picture.use_cycles(bpy.context.scene, size, samples, denoise=True)
    picture.shoot(bpy.context.scene, path.resolve())


def _picture(path: Path, street: Any) -> None:
    bpy.ops.wm.read_homefile(use_empty=True)
    scene: Any = bpy.context.scene
    for building in street.buildings:
        mansard.place(building, scene, instanced=True)
    if street.surface:
        new_road(street.surface, scene.collection)
    picture.add_camera(scene)
    picture.frame(scene.camera, np.vstack([_poses(each)[:, :3, 3] for each in street.buildings]), 16 / 10, 32, 20)
    picture.add_light_and_ground(scene)
    _light_and_shoot(path, (1000, 625), 3)


def village(options: argparse.Namespace) -> None:
    """Adds only a camera, a sun and a sky."""
    bpy.ops.wm.open_mainfile(filepath=str(options.scene))
    scene: Any = bpy.context.scene
    picture.add_camera(scene)
    scene.camera.location, scene.camera.data.lens = EYE, 46
    scene.camera.rotation_euler = (Vector(AIM) - Vector(EYE)).to_track_quat("-Z", "Y").to_euler()
    bpy.data.objects.remove(picture.add_light_and_ground(scene))
    sun = scene.objects["sun"]
    sun.rotation_euler, sun.data.color, sun.data.energy = (
        Vector(SUN).to_track_quat("Z", "Y").to_euler(),
        (1, 0.87, 0.7),
        4.2,
    )
    node_of_type(scene.world, "BACKGROUND").inputs["Color"].default_value = (0.45, 0.6, 0.82, 1)
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 86
    _light_and_shoot(options.picture, (options.width, options.width * 9 // 16), options.samples)


def _row(name: str, street: Any, seconds: float, plans: Plans, *more: object) -> None:
    areas = list(plans.overlaps().values())
    cells = [name, len(street.built), len(street.missing), street.unsound, sum(each > ALLOWED for each in areas)]
    print("|", *(f"{each} |" for each in (*cells, f"{max(areas, default=0):.3f}", *more, f"{seconds:.0f}")), flush=True)
    print(*(f"    {line}" for line in street.missing), sep="\n", end="\n" * bool(street.missing), file=sys.stderr)


def _pictures_in(folder: Path | None) -> Any:
    """Returns what takes the next one. They have neutral names, and the key lies beside the folder."""
    numbers, key = count(1), {}

    def take(name: str, street: Any) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            _picture(path := folder / f"{next(numbers):02}.png", street)
            key[path.name] = name
            folder.with_suffix(".key.json").write_text(json.dumps(key, indent=1))

    return take


def districts(options: argparse.Namespace) -> None:
    print("| Region | Buildings | Skipped | Unsound | Pairs over 0.1 m² | Worst, m² | CPU s |")
    with gzip.open(options.file, "rt", encoding="utf-8") as file:
        rows = [(json.loads(line)["region"], line) for line in file]
    take = _pictures_in(options.pictures)
    for region in options.regions or REGIONS:
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "a.geojsonl")).write_text("".join(x for own, x in rows if own == region), "utf-8")
            settings = mansard.StreetSettings(most=options.most)
            street, seconds = _timed(mansard.build_district, "district", path, settings=settings)
        _row(region, street, seconds, Plans(street.buildings))
        take(region, street)


def curves(options: argparse.Namespace) -> None:
    print("| Prompt | Buildings | Missing | Unsound | Pairs over 0.1 m² | Worst, m² | On the road, m² | CPU s |")
    take = _pictures_in(options.pictures)
    for prompt, shape in CURVES.items():
        if options.only in prompt:
            lines = lines_of(_curve(*shape), 1)
            street, seconds = _timed(mansard.build_street, prompt, lines, options.seed)
            road = shapely.buffer(shapely.MultiLineString(lines), street.plan.width / 2)
            _row(prompt, street, seconds, plans := Plans(street.buildings, road), f"{plans.on(road):.3f}")
            take(prompt, street)


def _one_size(buildings: int) -> None:
    """After a hut, so that loading the networks is not counted."""
    prompt, settings, memory = next(iter(CURVES)), mansard.StreetSettings(most=buildings), psutil.Process().memory_info
    bpy.ops.wm.read_homefile(use_empty=True)
    mansard.place(mansard.generate("sci-fi hut").building, bpy.context.scene).location.y = 5000
    curve = _curve([[(x * 40.0, 30 * np.sin(x)) for x in range(-buildings // 7, buildings // 7 + 1)]])
    collections = len(bpy.data.collections)
    before, start = memory().rss, time.process_time()
    steps, making = building_street(curve, Wishes(prompt, settings=settings)), 0.0
    for _ in steps:
        if not making and len(bpy.data.collections) > collections:
            making, made_in = time.process_time() - start, memory().rss - before
    bpy.context.view_layer.update()
    whole, held = time.process_time() - start, memory().rss - before
    street, updating = _timed(mansard.street_in_scene, curve, prompt, settings=settings)
    cells = [making, whole - making, updating, made_in / 2**20, held / 2**20]
    print(
        "|",
        sum(lot.count for lot in street.plan.lots),
        *(f"| {each:.1f}" for each in cells),
        "|",
        len(bpy.data.meshes),
        "|",
        len(bpy.data.materials),
        "|",
    )


def scale(options: argparse.Namespace) -> None:
    if options.buildings:
        _one_size(options.buildings)
        return
    print("| Buildings | Making, s | Placing, s | Update, s | Making, MB | In the scene, MB | Meshes | Materials |")
    sys.stdout.flush()
    for buildings in (30, 300):
        subprocess.run([sys.executable, __file__, "scale", str(buildings)], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    runs = (districts, curves, scale, village)
    on_maps, on_curves, sizes, pictured = parsers = [commands.add_parser(each.__name__) for each in runs]
    for own, run in zip(parsers, runs, strict=True):
        own.set_defaults(run=run)
    on_maps.add_argument("file", type=Path)
    on_maps.add_argument("regions", nargs="*")
    on_maps.add_argument("--most", type=int, default=DISTRICT)
    on_curves.add_argument("--only", default="", help="the prompts that hold these words")
    on_curves.add_argument("--seed", type=int, default=0)
    for own in (on_maps, on_curves):
        own.add_argument("--pictures", type=Path)
    sizes.add_argument("buildings", type=int, nargs="?")
    for name in ("scene", "picture"):
        pictured.add_argument(name, type=Path)
    pictured.add_argument("--width", type=int, default=1440)
    pictured.add_argument("--samples", type=int, default=8)
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
