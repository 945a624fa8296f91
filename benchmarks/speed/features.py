"""Each feature through the API, its button and its command, on a small and a large building."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from timing import GRID, command, office, process, seconds, table

import mansard
from mansard.addon.render.batch import render_files
from mansard.addon.render.studio import Shot
from mansard.addon.scene.building import SceneBuilding, select
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.ui.buttons import SteppedOperator
from mansard.engine.editing.selection import in_box

PROMPT = "office block, few windows"
SIZES = {"small": (2, 2, 2), "large": (7, 5, 7)}
BOX = (-900, -900, 0, 0, 9000, 390)


@dataclass
class Case:
    name: str
    api: Callable[[], object] | None = None
    button: str = ""
    command: tuple[object, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)
    prepare: Callable[[], object] = lambda: None


@contextmanager
def steps_timed() -> Iterator[list[float]]:
    """Has jobs run as they do in the interface, and lists how long each step takes."""
    taken: list[float] = []
    advance = SteppedOperator._advance

    def timed(operator: Any, _: float) -> Any:
        operator.watched = True
        operator._job = operator.job()
        while True:
            start = time.perf_counter()
            state = advance(operator, 1e-5)
            taken.append(time.perf_counter() - start)
            if "RUNNING_MODAL" not in state:
                return state

    SteppedOperator._advance = timed
    try:
        yield taken
    finally:
        SteppedOperator._advance = advance


def _cases(building: mansard.Building, size: tuple[int, ...], folder: Path) -> Iterator[Case]:
    mansard.save(building, file := folder / "in/a.json")
    out = folder / "out.json"

    def settings(**values: Any) -> None:
        for name, value in values.items():
            setattr(bpy.context.scene.mansard, name, value)

    def root() -> Any:
        return next(each for each in bpy.data.objects if "mansard_kit" in each)

    def choose() -> None:
        select([SceneBuilding(root()).objects[index] for index in np.flatnonzero(in_box(building.pieces, BOX))[:20]])

    def cube() -> None:
        bpy.data.batch_remove(bpy.data.objects[:])
        bpy.ops.mesh.primitive_cube_add(scale=np.multiply(size, (GRID.bay, GRID.bay, GRID.storeys[0] / 2)))
        bpy.ops.wm.obj_export(filepath=str(folder / "cube.obj"))

    def dense() -> None:
        bpy.data.batch_remove(bpy.data.objects[:])
        bpy.ops.mesh.primitive_cone_add(vertices=3 * size[0], radius2=0.5)
        bpy.context.object.modifiers.new("", "REMESH").voxel_size = 0.12 / size[0]
        bpy.ops.wm.obj_export(filepath=str(folder / "dense.obj"))

    def shape() -> Any:
        return triangles_of(bpy.context.object)

    blockout = ("generate", PROMPT, "--blockout", folder / "cube.obj", "-o", out)
    yield Case("Fill a blockout", lambda: mansard.fill_blockout(PROMPT, *shape()), "fill_blockout", blockout, {}, cube)
    inpaint = ("inpaint", file, "--box", *BOX, "-o", out)
    yield Case("Regenerate a box", lambda: mansard.inpaint(building, box=BOX), "regenerate", inpaint, {}, choose)
    yield Case(
        "Add a storey", lambda: mansard.add_storey(building), "add_storey", ("inpaint", file, "--add-storey", "-o", out)
    )
    yield Case("Check", lambda: mansard.check(building.pieces, building.grid), "check", ("check", file))
    placing = {"filepath": str(file)}
    yield Case("Place", lambda: mansard.place(building, bpy.context.scene), "import_building", (), placing)
    yield Case("Read back", lambda: mansard.read_scene(root()))
    yield Case("Select a storey", lambda: mansard.select(building, storey=1), "select", (), {"part": "storey"}, choose)
    yield Case(
        "Swap to a new kit",
        lambda: mansard.swap_kit(root(), "stone"),
        "swap_kit",
        (),
        {},
        lambda: settings(kit="stone"),
    )
    yield Case("Pack", lambda: mansard.pack(root()), "pack")
    for suffix in (".json", ".glb", ".fbx", ".usdc", ".obj", ".blend"):
        path = out.with_suffix(suffix)
        export = ("export", file, "-o", path)
        yield Case(
            f"Export {suffix}",
            lambda p=path: mansard.save(building, p),
            "export_building",
            export,
            {"filepath": str(path)},
        )
    yield Case(
        "Render, 128 px",
        lambda: list(render_files({"a": file}, folder / "api", Shot((128, 128), 4))),
        "render_folder",
        ("render", file, "-o", folder / "command", "--size", 128, "--samples", 4),
        prepare=lambda: settings(
            render_source=str(file.parent),
            render_output=str(folder / f"{time.time_ns()}"),
            render_size=128,
            render_samples=4,
        ),
    )
    retopo = ("retopo", folder / "dense.obj", "-o", folder / "light.obj")
    yield Case("Retopology", lambda: mansard.retopologise(mansard.Mesh(*shape())), "retopologize", retopo, {}, dense)


def _row(case: Case, building: mansard.Building) -> list[str]:
    def reset() -> None:
        bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections, *bpy.data.node_groups])
        for kind in (bpy.data.meshes, bpy.data.materials, bpy.data.images):
            bpy.data.batch_remove([each for each in kind if each.name.startswith("stone")])
        bpy.context.scene.mansard.prompt, bpy.context.scene.mansard.kit = PROMPT, "prompt"
        select([mansard.place(building, bpy.context.scene)])
        case.prepare()
        bpy.context.view_layer.update()

    cells = [f"{seconds(case.api, before=reset):.3f}" if case.api else "", "", "", "", ""]
    if case.button:
        with steps_timed() as steps:
            whole = seconds(lambda: getattr(bpy.ops.mansard, case.button)(**case.options), before=reset)
        cells[1:3] = f"{whole:.3f}", f"{1000 * max(steps or [whole]):,.0f}"
    if case.command:
        cells[3:] = (format(value, style) for value, style in zip(command(*case.command), (".2f", ",.0f"), strict=True))
    return cells


def run(folder: Path) -> None:
    starts = {
        "Python and NumPy alone": ("-c", "import numpy"),
        "mansard generate --help": ("-m", "mansard", "generate", "--help"),
        "bpy alone": ("-c", "import bpy"),
        "bpy, and enabling the add-on": ("-c", "import bpy, mansard; mansard.register()"),
    }
    timed = {name: min(process(*arguments) for _ in range(3)) for name, arguments in starts.items()}
    table(
        ("Start-up", "Seconds", "MB"), ((name, f"{taken:.2f}", f"{peak:.0f}") for name, (taken, peak) in timed.items())
    )
    for name, size in SIZES.items():
        bpy.ops.wm.read_homefile(use_empty=True)
        building = office(*size)
        heads = (
            f"{len(building.pieces):,} pieces",
            "API, s",
            "Button, s",
            "Longest step, ms",
            "Command, s",
            "Its peak, MB",
        )
        table(heads, ([case.name, *_row(case, building)] for case in _cases(building, size, folder / name)))
