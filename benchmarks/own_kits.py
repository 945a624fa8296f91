"""Cottages and inns in outside kits, with no mapping by hand.

python benchmarks/own_kits.py KIT_FOLDER... --furniture FOLDER [--seeds 3] [--picture OUT.jpg]
"""

import argparse
import shutil
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from mathutils import Vector
from PIL import Image

import mansard
from mansard.addon.export.writers import scratch_scene
from mansard.addon.render import picture
from mansard.addon.scene.mesh_import import MESH_SUFFIXES
from mansard.engine.catalogue import CLASS_INDEX, DIRECTIONS, IS_DRESSING, Tag, tagged

PROMPTS = ("cottage", "inn")
_IS_FURNITURE = tagged(Tag.FURNITURE)
_TILE = 720, 540
_KNEE = 0.35  # metres above a floor, which is below any sill


def _structure(kit):
    own = (each for each in kit.entries if each.weight and not each.pack)
    return {each.mesh: each.piece_class for each in own if not IS_DRESSING[CLASS_INDEX.get(each.piece_class, 0)]}


def agreement_when_numbered(source, kit, folder):
    """How many of the meshes of its structure keep their role when files have numbers for names, and of how many."""
    numbered, names = Path(shutil.copytree(source, folder / "numbered", copy_function=shutil.copyfile)), {}
    for number, path in enumerate(sorted(each for each in numbered.rglob("*") if each.suffix in MESH_SUFFIXES)):
        names[path.rename(numbered / f"{number:04}{path.suffix}").name] = path.relative_to(numbered).as_posix()
    found = {names[mesh]: role for mesh, role in _structure(mansard.make_kit(numbered, folder / "n.json")).items()}
    return len(found.items() & _structure(kit).items()), len(_structure(kit))


def leaks(scene, building):
    """Rays from the middle of each indoor cell, upward and at knee height to each side: those that escape, and all."""
    cells, graph = building.massing.cells, scene.view_layers[0].depsgraph
    places = (np.argwhere(cells.inside) + np.append(cells.window[:2], 0)) * 400 + building.massing.origin
    starts = building.grid.to_metres(places) * [1, -1, 1] + [0.3, 0.3, _KNEE]
    ways = [(0, 0, 1), *((x, y, 0) for x, y in DIRECTIONS)]
    hits = [scene.ray_cast(graph, Vector(start), Vector(way))[0] for start in starts for way in ways]
    return hits.count(False), len(hits)


def tile(scene, folder):
    picture.add_camera(scene)
    picture.frame(scene.camera, picture._corners(scene), 4 / 3, 16, 33)
    picture.add_light_and_ground(scene)
    picture.use_cycles(scene, _TILE, 6, denoise=True)
    picture.shoot(scene, folder / "tile.png")
    return Image.open(folder / "tile.png").convert("RGB")


def measure(source, options, folder, tiles):
    start, counts = time.process_time(), Counter()
    kit = mansard.make_kit(source, folder / "kit.json", furniture=options.furniture)
    counts["seconds to map"] = time.process_time() - start
    for seed, prompt in ((seed, prompt) for seed in range(options.seeds) for prompt in PROMPTS):
        start = time.process_time()
        result = mansard.generate(prompt, seed, kit=kit)
        with scratch_scene(result.building) as scene:
            counts["seconds a building"] += (time.process_time() - start) / options.seeds / len(PROMPTS)
            scene.view_layers[0].update()
            shown = [each for each in scene.objects if each.type == "MESH" and each.data.polygons]
            escaped, rays = leaks(scene, result.building)
            ours = sum(not each.data["mansard_asset"].startswith("own_") for each in shown)
            furniture = sum(_IS_FURNITURE[CLASS_INDEX[each["mansard_class"]]] for each in shown)
            counts.update(buildings=1, sound=result.report.sound, objects=len(shown), ours=ours, furniture=furniture)
            counts.update(rays=rays, escaped=escaped)
            if options.picture and not seed:
                tiles.append(tile(scene, folder))
    same, used = agreement_when_numbered(source, kit, folder)
    figures = ", ".join(f"{name} {count:.4g}" for name, count in counts.items())
    return f"{source.name}: {kit.grid.bay:g} x {kit.grid.storeys[0]:g} m, {figures}, numbered {same} of {used}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kits", type=Path, nargs="+")
    parser.add_argument("--furniture", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--picture", type=Path, help="of the first seed")
    options, tiles, lines = parser.parse_args(), [], []
    for source in options.kits:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        with TemporaryDirectory() as folder:
            lines.append(measure(source, options, Path(folder), tiles))
    print("\n".join(lines))
    if options.picture:
        sheet = Image.new("RGB", (_TILE[0] * len(options.kits), _TILE[1] * len(PROMPTS)))
        for number, each in enumerate(tiles):
            sheet.paste(each, tuple(np.multiply(divmod(number, len(PROMPTS)), _TILE).tolist()))
        sheet.save(options.picture, quality=86)


if __name__ == "__main__":
    main()
