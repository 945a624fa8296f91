"""`mansard render` beside the usual script, at one size and sample count, and its memory over many buildings."""

import argparse
import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import bpy

import mansard
from mansard.addon import rendering
from mansard.addon.batch import named_files, render_files
from mansard.addon.scene_building import poses_of
from mansard.addon.studio import Shot
from mansard.engine.piece_classes import CLASS_NAMES
from mansard.engine.traits import TRAITS

SHOT = Shot((256, 256), 8, denoise=False, kit="plaster")


def write_piece_files(folder: Path) -> None:
    from mansard.addon.assets import kit_mesh
    from mansard.primitives_library import Kit

    for name in CLASS_NAMES:
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.context.scene.collection.objects.link(bpy.data.objects.new(name, kit_mesh(Kit(SHOT.kit), name, 0)))
        bpy.ops.export_scene.gltf(filepath=str(folder / f"{name}.glb"))


def usual_script(path: Path, folder: Path) -> None:
    """Import a mesh file for each piece into an empty file, and render that."""
    bpy.ops.wm.read_homefile(use_empty=True)
    pieces = mansard.read_building(path).pieces
    for index, pose in zip(pieces.classes, poses_of(pieces), strict=True):
        bpy.ops.import_scene.gltf(filepath=str(folder / f"{CLASS_NAMES[index]}.glb"), loglevel=40)
        piece = bpy.context.object
        piece.rotation_mode, (piece.location, piece.rotation_euler) = "XYZ", pose
    rendering.render(bpy.context.scene, folder / "usual.png", SHOT.size, SHOT.samples, SHOT.elevation, denoise=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compared", type=int, default=4)
    parser.add_argument("--buildings", type=int, default=2000, help="for memory, at 32 pixels")
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for seed in range(max(options.buildings, options.compared)):
            building = mansard.generate(
                TRAITS["type"][(seed + 1) % len(TRAITS["type"])], seed, source="grammar"
            ).building
            mansard.save(building, folder / "in" / f"{seed:06}.json")
        files = named_files(folder / "in", folder / "out")
        for tally in render_files(
            dict(list(files.items())[: options.buildings]), folder / "small", Shot((32, 32), 1, False)
        ):
            if tally.done % max(1, options.buildings // 8) == 0:
                print(
                    f"After {tally.done}: peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB",
                    flush=True,
                )

        compared = dict(list(files.items())[: options.compared])
        write_piece_files(folder)
        start = time.perf_counter()
        list(render_files(compared, folder / "out", SHOT))
        middle = time.perf_counter()
        for path in compared.values():
            usual_script(path, folder)
        ours, usual = (seconds / len(compared) for seconds in (middle - start, time.perf_counter() - middle))
        print(
            f"Seconds a picture: {ours:.2f}, against {usual:.1f} for the usual script: {usual / ours:.0f} times as many"
        )


if __name__ == "__main__":
    main()
