"""What is timed inside a process of its own, where Blender's messages stay out of the tables.

Those that `ratios.py` asks for use only what both releases have.
"""

import compileall
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import bpy
from timing import seconds

import mansard

FORMATS = (".glb", ".fbx", ".usdc", ".obj")
_SEEDS = range(5100, 5107)


def _export_a_hut(folder: Path) -> None:
    hut = mansard.generate("small cottage", source="grammar").building
    for suffix in FORMATS:
        mansard.save(hut, folder / f"hut{suffix}", "blockout", low_detail=True)


def warm_up(folder: str) -> None:
    """Compiles the modules."""
    for name in ("addon", "cli", "engine", "primitives_library"):
        compileall.compile_dir(Path(mansard.__file__).with_name(name), quiet=1)
    _export_a_hut(Path(folder))


def merged(file: str) -> dict[str, float]:
    """Seconds for each format, of a building that stands in the scene; and its triangles."""
    bpy.ops.wm.read_homefile(use_empty=True)
    _export_a_hut(folder := Path(file).parent)
    root = mansard.place(mansard.read_building(file), bpy.context.scene)
    bpy.context.view_layer.update()
    triangles = sum(len(each.data.loop_triangles) for each in bpy.context.scene.objects if each.type == "MESH")
    times = {each: seconds(lambda s=each: mansard.save(root, folder / f"one{s}", merged=True)) for each in FORMATS}
    return times | {"triangles": triangles}


def presses(prompt: str, rehearsed: str = "", count: str = str(len(_SEEDS))) -> list[float]:
    """Seconds from each press of Generate until the scene is ready to draw. Each has a new seed."""
    bpy.ops.wm.read_homefile(use_empty=True)
    mansard.register()
    while rehearsed and import_module("mansard.addon.ui.rehearsal").tick():
        pass

    def press(seed: int) -> None:
        bpy.context.scene.mansard.prompt, bpy.context.scene.mansard.seed = prompt, seed
        bpy.ops.mansard.generate()
        bpy.context.view_layer.update()

    return [seconds(lambda seed=seed: press(seed)) for seed in _SEEDS[: int(count)]]


def of_section(module: str, *arguments: str) -> Any:
    """What that section's `measure` returns."""
    bpy.ops.wm.read_homefile(use_empty=True)
    mansard.register()
    _export_a_hut(Path(arguments[0]))
    return import_module(module).measure(*arguments)


if __name__ == "__main__":
    answer, name, *given = sys.argv[1:]
    Path(answer).write_text(json.dumps(globals()[name](*given)))
