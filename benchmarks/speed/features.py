"""Each feature through the API, its button and its command, on a house and on a mansion."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from timing import Release, now, seconds, table

import mansard

PROMPTS, SEED = ("house", "mansion"), 5107
BOX = (-900, -900, 0, 0, 9000, 390)


@dataclass
class Case:
    name: str
    api: Callable[[Any], object] | None  # given the building's parent
    button: str
    options: dict[str, Any] = field(default_factory=dict)
    prepare: Callable[[Any], object] = lambda root: None


@contextmanager
def steps_timed() -> Iterator[list[float]]:
    """Has jobs run as they do in the interface, and lists how long each step takes."""
    from mansard.addon.ui.buttons import SteppedOperator

    taken: list[float] = []
    advance = SteppedOperator._advance

    def timed(operator: Any, _: float) -> Any:
        operator.watched, state = True, {"RUNNING_MODAL"}
        while "RUNNING_MODAL" in state:
            start, state = now(own=True), advance(operator, 1e-5)
            taken.append(now(own=True) - start)
        return state

    SteppedOperator._advance = timed
    try:
        yield taken
    finally:
        SteppedOperator._advance = advance


def _cases(building: mansard.Building, file: Path) -> Iterator[Case]:
    import bpy

    from mansard.addon.scene.building import SceneBuilding, select
    from mansard.addon.scene.evaluated import triangles_of
    from mansard.engine.editing.selection import in_box

    def choose(root: Any) -> None:
        objects = SceneBuilding(root).objects
        select([objects[index] for index in np.flatnonzero(in_box(building.pieces, BOX))[:20]])

    def cube(_: Any) -> None:
        half = np.ptp(building.grid.centres(building.pieces), axis=0) / 2 * [1, 1, 0.7]
        bpy.ops.mesh.primitive_cube_add(scale=half, location=(200, 0, half[2]))

    def fill(_: Any) -> None:
        mansard.fill_blockout(building.prompt, *triangles_of(bpy.context.object))

    def stone(_: Any) -> None:
        bpy.context.scene.mansard.kit = "stone"

    yield Case("Generate", lambda _: mansard.generate(building.prompt, SEED + 1), "generate")
    yield Case("Fill a blockout", fill, "fill_blockout", prepare=cube)
    yield Case("Regenerate a box", lambda _: mansard.inpaint(building, box=BOX), "regenerate", prepare=choose)
    yield Case("Add a storey", lambda _: mansard.add_storey(building), "add_storey")
    yield Case("Check", lambda _: mansard.check_building(building), "check")
    yield Case(
        "Place", lambda _: mansard.place(building, bpy.context.scene), "import_building", {"filepath": str(file)}
    )
    yield Case("Swap to a new kit", None, "swap_kit", prepare=stone)
    yield Case("Pack", mansard.pack, "pack")
    yield Case("Unpack", mansard.unpack, "pack", {"packed": False}, mansard.pack)
    for suffix in (".json", ".glb", ".fbx"):
        path = file.with_name(f"out{suffix}")
        yield Case(
            f"Export {suffix}", lambda root, p=path: mansard.save(root, p), "export_building", {"filepath": str(path)}
        )


def measure(folder: str, prompt: str) -> list[list[str]]:
    import bpy

    from mansard.addon.scene.building import select
    from mansard.addon.ui import rehearsal

    def timed(case: Case, work: Callable[[Any], object]) -> float:
        bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections, *bpy.data.node_groups])
        settings = bpy.context.scene.mansard
        settings.prompt, settings.seed, settings.kit = prompt, SEED + 1, "prompt"
        root = mansard.place(building, bpy.context.scene)
        select([root])
        case.prepare(root)
        bpy.context.view_layer.update()
        return seconds(lambda: work(root))

    def row(case: Case) -> list[str]:
        with steps_timed() as steps:
            whole = timed(case, lambda _: getattr(bpy.ops.mansard, case.button)(**case.options))
        by_api = f"{timed(case, case.api):.2f}" if case.api else ""
        return [case.name, by_api, f"{whole:.2f}", f"{1000 * max(steps or [whole]):,.0f}"]

    while rehearsal.tick():
        pass
    mansard.save(building := mansard.generate(prompt, SEED).building, file := Path(folder, f"{prompt}.json"))
    return list(map(row, _cases(building, file)))


def _commands(file: Path, prompt: str) -> dict[str, tuple[object, ...]]:
    out = ("-o", file.with_name("out.json"))
    exports = {
        f"Export {each}": ("export", file, "-o", file.with_name(f"out{each}")) for each in (".json", ".glb", ".fbx")
    }
    return exports | {
        "Generate": ("generate", prompt, "--seed", SEED + 1, *out),
        "Regenerate a box": ("inpaint", file, "--box", *BOX, *out),
        "Add a storey": ("inpaint", file, "--add-storey", *out),
        "Check": ("check", file),
    }


def run(folder: Path, release: Release) -> None:
    for prompt in PROMPTS:
        rows, file = release.probe("of_section", "features", folder, prompt), folder / f"{prompt}.json"
        times = {name: f"{release.command(*each):.2f}" for name, each in _commands(file, prompt).items()}
        building = mansard.read_building(file)
        table(
            f"A {prompt} of {len(building.pieces):,} pieces and {len(building.dressing):,} other objects",
            ("", "API, s", "Button, s", "Its longest step, ms", "Command, s"),
            ([*row, times.get(row[0], "")] for row in rows),
        )
