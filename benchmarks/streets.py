"""Streets and districts: what overlaps, measured from the scene's meshes, and how time and memory grow.

python benchmarks/streets.py districts BUILDINGS.geojsonl.gz [REGION...] [--pictures FOLDER]
python benchmarks/streets.py curves [--pictures FOLDER]
python benchmarks/streets.py scale
"""

import argparse
import gzip
import json
import subprocess
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from typing import Any

import bpy
import numpy as np
import psutil
import shapely

import mansard
from mansard.addon.render import picture
from mansard.addon.scene.building import root_of
from mansard.addon.scene.curves import lines_of
from mansard.addon.scene.evaluated import instances_shown, local_shape, transformed

REGIONS = ("karlsruhe-kirchfeld", "kempen", "miraustr")
DISTRICT = 210
ALLOWED = 0.1  # square metres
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


class Plans:
    """Every mesh of every building as seen from above: walls, roofs, eaves and dressing."""

    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        self.shown = instances_shown(filter(root_of, bpy.context.scene.objects), self._read)
        self.roots = [root_of(each.owner).name for each in self.shown]
        self.hulls = [shapely.convex_hull(shapely.multipoints(self._points(n))) for n in range(len(self.shown))]
        self.tree = shapely.STRtree(self.hulls)

    def _read(self, mesh: Any, materials: Any) -> Any:
        self.names[id(shape := local_shape(mesh, materials))] = mesh.name
        return shape

    def _points(self, index: int) -> np.ndarray:
        return transformed(self.shown[index].geometry.vertices.astype(float), self.shown[index].matrix)[:, :2]

    def _exact(self, indices: Any) -> Any:
        triangles = shapely.polygons(np.vstack([self._points(n)[self.shown[n].geometry.triangles] for n in indices]))
        return shapely.union_all(triangles[shapely.area(triangles) > 1e-7], grid_size=1e-4)

    def overlaps(self) -> dict[tuple[str, str], float]:
        """Hulls find the pairs. Those that come near the limit are then measured triangle by triangle."""
        pairs: dict[tuple[str, str], list[tuple[int, int]]] = {}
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
                    *(self.names[id(self.shown[n].geometry)] for n in worst),
                    file=sys.stderr,
                )
        return areas

    def on(self, road: Any) -> float:
        found = self.tree.query(road, "intersects")
        return shapely.intersection(self._exact(found), road).area if len(found) else 0.0


def _timed(*arguments: Any, **options: Any) -> tuple[Any, float]:
    start = time.process_time()
    street = mansard.street_in_scene(*arguments, **options)
    bpy.context.view_layer.update()
    return street, time.process_time() - start


def _picture(path: Path, plans: Plans) -> None:
    scene, corners = bpy.context.scene, shapely.get_coordinates(plans.hulls)
    picture.add_camera(scene)
    picture.frame(scene.camera, np.column_stack([corners, np.resize([0, 8], len(corners))]), 16 / 10, 32, 20)
    picture.add_light_and_ground(scene)
    picture.use_cycles(scene, (1000, 625), 3, denoise=True)
    picture.shoot(scene, path)


def _row(name: str, street: Any, seconds: float, plans: Plans, *more: object) -> None:
    areas = list(plans.overlaps().values())
    cells = [name, len(street.built), len(street.missing), street.unsound, sum(each > ALLOWED for each in areas)]
    print("|", *(f"{each} |" for each in (*cells, f"{max(areas, default=0):.3f}", *more, f"{seconds:.0f}")), flush=True)
    print(*(f"    {line}" for line in street.missing), sep="\n", end="\n" * bool(street.missing), file=sys.stderr)


def _pictures_in(folder: Path | None) -> Any:
    """Returns what takes the next one. They have neutral names, and the key lies beside the folder."""
    numbers, key = count(1), {}

    def take(name: str, plans: Plans) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            _picture(path := folder / f"{next(numbers):02}.png", plans)
            key[path.name] = name
            folder.with_suffix(".key.json").write_text(json.dumps(key, indent=1))

    return take


def districts(options: argparse.Namespace) -> None:
    print("| Region | Buildings | Skipped | Unsound | Pairs over 0.1 m² | Worst, m² | CPU s |")
    with gzip.open(options.file, "rt", encoding="utf-8") as file:
        rows = [(json.loads(line)["region"], line) for line in file]
    take = _pictures_in(options.pictures)
    for region in options.regions or REGIONS:
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.context.scene.collection.objects.link(middle := bpy.data.objects.new(region, None))
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "a.geojsonl")).write_text("".join(x for own, x in rows if own == region), "utf-8")
            settings = mansard.StreetSettings(most=options.most)
            street, seconds = _timed(middle, "district", map_file=path, settings=settings)
        _row(region, street, seconds, plans := Plans())
        take(region, plans)


def curves(options: argparse.Namespace) -> None:
    print("| Prompt | Buildings | Missing | Unsound | Pairs over 0.1 m² | Worst, m² | On the road, m² | CPU s |")
    take = _pictures_in(options.pictures)
    for prompt, shape in CURVES.items():
        if options.only in prompt:
            bpy.ops.wm.read_homefile(use_empty=True)
            street, seconds = _timed(curve := _curve(*shape), prompt, options.seed)
            road = shapely.buffer(shapely.MultiLineString(lines_of(curve, 1)), street.plan.width / 2)
            _row(prompt, street, seconds, plans := Plans(), f"{plans.on(road):.3f}")
            take(prompt, plans)


def _one_size(buildings: int) -> None:
    """After a hut, so that loading the networks is not counted."""
    prompt, settings, memory = next(iter(CURVES)), mansard.StreetSettings(most=buildings), psutil.Process().memory_info
    bpy.ops.wm.read_homefile(use_empty=True)
    mansard.place(mansard.generate("sci-fi hut").building, bpy.context.scene).location.y = 5000
    curve = _curve([[(x * 40.0, 30 * np.sin(x)) for x in range(-buildings // 7, buildings // 7 + 1)]])
    before, start = memory().rss, time.process_time()
    made = mansard.build_street(prompt, lines_of(curve, 1), settings=settings)
    making, made_in = time.process_time() - start, memory().rss - before
    del made
    street, whole = _timed(curve, prompt, settings=settings)
    held = memory().rss - before
    updating = _timed(curve, prompt, settings=settings)[1]
    cells = [making, whole - making, updating, made_in / 2**20, held / 2**20]
    print(
        "|",
        len(street.built),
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
    on_maps, on_curves, sizes = (commands.add_parser(each.__name__) for each in (districts, curves, scale))
    for own, run in ((on_maps, districts), (on_curves, curves), (sizes, scale)):
        own.set_defaults(run=run)
    on_maps.add_argument("file", type=Path)
    on_maps.add_argument("regions", nargs="*")
    on_maps.add_argument("--most", type=int, default=DISTRICT)
    on_curves.add_argument("--only", default="", help="the prompts that hold these words")
    on_curves.add_argument("--seed", type=int, default=0)
    for own in (on_maps, on_curves):
        own.add_argument("--pictures", type=Path)
    sizes.add_argument("buildings", type=int, nargs="?")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
