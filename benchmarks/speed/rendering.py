"""`mansard render` beside the usual script, at one size and sample count, and its memory over many buildings."""

from pathlib import Path

import bpy
from timing import megabytes, seconds, table

import mansard
from mansard.addon.render import picture as rendering
from mansard.addon.render.batch import named_files, render_files
from mansard.addon.render.studio import Shot
from mansard.addon.scene.piece_objects import columns_of
from mansard.engine.brief.traits import TRAITS
from mansard.engine.catalogue import CLASS_NAMES

COMPARED, MANY, DISTINCT = 2, 2000, 110
SHOT = Shot((256, 256), 8, denoise=False, kit="plaster")


def write_piece_files(folder: Path) -> None:
    from mansard.addon.kits.assets import built_mesh
    from mansard.addon.kits.keys import Origin
    from mansard.engine.looks.variants import Variant
    from mansard.primitives_library import HOUSE_CELL, Kit

    for name in CLASS_NAMES:
        bpy.ops.wm.read_homefile(use_empty=True)
        bpy.context.scene.collection.objects.link(
            bpy.data.objects.new(name, built_mesh(Origin(Kit(SHOT.kit), name, Variant(0), HOUSE_CELL)))
        )
        bpy.ops.export_scene.gltf(filepath=str(folder / f"{name}.glb"))


def usual_script(path: Path, folder: Path) -> None:
    """Import a mesh file for each piece into an empty file, and render that."""
    bpy.ops.wm.read_homefile(use_empty=True)
    building = mansard.read_building(path)
    for index, *pose in zip(*columns_of(building.pieces, building.grid).values(), strict=True):
        bpy.ops.import_scene.gltf(filepath=str(folder / f"{CLASS_NAMES[index]}.glb"), loglevel=40)
        piece = bpy.context.object
        piece.rotation_mode, (piece.location, piece.rotation_euler, piece.scale) = "XYZ", pose
    rendering.render(bpy.context.scene, folder / "usual.png", SHOT.size, SHOT.samples, SHOT.elevation, denoise=False)


def run(folder: Path) -> None:
    types = TRAITS["type"]
    for seed in range(DISTINCT):
        building = mansard.generate(types[(seed + 1) % len(types)], seed, source="grammar").building
        mansard.save(building, folder / "in" / f"{seed:06}.json")
    paths = list(named_files(folder / "in", folder / "out").values())
    bpy.ops.wm.read_homefile(use_empty=True)
    steps = render_files({str(n): paths[n % DISTINCT] for n in range(MANY)}, folder / "small", Shot((16, 16), 1, False))
    held = {tally.done: f"{megabytes():,.0f}" for tally in steps if tally.done in (250, 500, 1000, MANY)}
    table(("Buildings rendered", *map(str, held)), [("Megabytes", *held.values())])

    compared = paths[:COMPARED]
    write_piece_files(folder)
    ours = seconds(lambda: list(render_files({path.stem: path for path in compared}, folder / "out", SHOT))) / COMPARED
    usual = seconds(lambda: [usual_script(path, folder) for path in compared]) / COMPARED
    pieces = sum(len(mansard.read_building(path).pieces) for path in compared) // COMPARED
    table(
        ("Mean pieces", "Seconds a picture", "The usual script's", "Ratio"),
        [(pieces, f"{ours:.2f}", f"{usual:.1f}", f"{usual / ours:.0f}x")],
    )
