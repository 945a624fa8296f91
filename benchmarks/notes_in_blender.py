"""Seven notes in a real Blender, by mouse and keys alone, with a picture before and after each.

With the add-on installed:

    xvfb-run -s "-screen 0 1400x850x24 -fbdir FOLDER" blender --enable-event-simulate -P THIS_FILE -- FOLDER

An action is a click in the view, a click on the note's field, or typing the note and Enter.
"""

import shutil
import sys
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler, Vector

sys.path.insert(0, str(Path(__file__).parent))
from blender_session import PACKAGE, Ticks, in_area, is_idle, module, run, until, window

mansard = import_module(PACKAGE)
FOLDER = Path(sys.argv[-1])
_KEYS = {" ": "SPACE", "1": "ONE", "2": "TWO"}


def _blocks(root: Any) -> Any:
    return module("engine.reshaping").Blocks(mansard.read_scene(root))


def _count(root: Any, piece_class: str) -> int:
    return sum(piece_class in each.get("mansard_class", "") for each in root.children)


def _tower(root: Any) -> tuple[str, int]:
    return next((block.shape, block.storeys) for block in _blocks(root).blocks if block.kind == "tower")


def _roof_colours(root: Any) -> set[str]:
    roofs = [each for each in root.children if each["mansard_class"].endswith("sloped_roof")]
    return {slot.material.name for each in roofs for slot in each.material_slots}


def _on_tower(root: Any) -> list[Any]:
    blocks = _blocks(root)
    own = blocks.pieces(next(block.name for block in blocks.blocks if block.kind == "tower"))
    return [each for each, is_own in zip(root.users_collection[0].objects[1:], own, strict=False) if is_own]


def _low_windows(root: Any) -> list[Any]:
    return [each for each in root.children if "window" in each["mansard_class"] and each.location.z < 2]


# A prompt and a seed, the pieces of which one is clicked, the note, and a measure that it must change.
CASES: list[tuple[str, int, Callable[[Any], list[Any]] | None, str, Callable[[Any], Any]]] = [
    ("two-storey house, red roof", 1, None, "make the roof blue", _roof_colours),
    ("small stone house with a square tower on the right", 1, _on_tower, "make this tower round and taller", _tower),
    ("three-storey brick townhouse", 2, None, "shopfront on the ground floor", lambda root: _count(root, "shop")),
    (
        "white cottage with no porch",
        2,
        _low_windows,
        "swap this window for a door",
        lambda root: _count(root, "main_door"),
    ),
    ("farmhouse with a wing on the left", 1, None, "remove the left wing", lambda root: _blocks(root).labels),
    ("stone chapel", 1, None, "knock a hole in it", lambda root: _count(root, "breached")),
    ("red barn, 8 x 12 m", 0, None, "make it 12 m wide", lambda root: round(_blocks(root).size()[0], 1)),
]


def _area() -> Any:
    return next(area for area in window().screen.areas if area.type == "VIEW_3D")


def _region(kind: str = "WINDOW") -> Any:
    return next(region for region in _area().regions if region.type == kind)


def wait(ticks: int = 2) -> Ticks:
    yield from (None for _ in range(ticks))
    yield from until(is_idle)


def click(x: int, y: int, button: str = "LEFTMOUSE") -> Ticks:
    window().event_simulate("MOUSEMOVE", "NOTHING", x=x, y=y)
    yield
    for value in ("PRESS", "RELEASE"):
        window().event_simulate(button, value, x=x, y=y)
        yield
    yield


def typing(text: str, x: int, y: int) -> Ticks:
    for key, letter in [*((_KEYS.get(each, each.upper()), {"unicode": each}) for each in text), ("RET", {})]:
        window().event_simulate(key, "PRESS", x=x, y=y, **letter)
        window().event_simulate(key, "RELEASE", x=x, y=y)
    yield from wait(4)


def note_field() -> Iterator[Any]:
    """Where it is, found as an artist finds it: in view, with no scrolling."""
    sidebar = _region("UI")
    for y in range(sidebar.y + sidebar.height - 350, sidebar.y, -20):
        window().event_simulate("MOUSEMOVE", "NOTHING", x=sidebar.x + 60, y=y)
        yield
        with in_area(region="UI"):
            if (under := bpy.context.property) and under[0] == bpy.context.window_manager:
                return sidebar.x + 60, y
    raise AssertionError("the note's field is out of view")


def _in_sight(pieces: list[Any]) -> tuple[int, int]:
    """A pixel at which one of them shows, the highest first."""
    region, view = _region(), _area().spaces.active.region_3d
    eye = view.view_matrix.inverted().translation
    with in_area():
        graph = bpy.context.evaluated_depsgraph_get()
    for piece in sorted(
        (each for each in pieces if each["mansard_class"].endswith(("wall", "window"))),
        key=lambda each: -each.location.z,
    ):
        point = piece.matrix_world @ (sum(map(Vector, piece.bound_box), Vector()) / 8 + Vector((0, 0, -0.9)))
        if window().scene.ray_cast(graph, eye, (point - eye).normalized())[4] == piece:
            x, y = location_3d_to_region_2d(region, view, point)
            return round(region.x + x), round(region.y + y)
    raise AssertionError("none of them is in sight")


def shoot(name: str) -> Ticks:
    yield from wait()
    # Blender's own screenshot is black on a virtual screen.
    if (screen := FOLDER / "Xvfb_screen0").exists():
        shutil.copy(screen, FOLDER / f"{name}.xwd")


def set_up() -> Ticks:
    space = _area().spaces.active
    space.show_region_ui, space.shading.color_type = True, "TEXTURE"
    space.overlay.show_relationship_lines = space.overlay.show_cursor = space.overlay.show_extras = False
    bpy.context.preferences.system.viewport_aa = "FXAA"
    space.shading.background_type, space.shading.background_color = "VIEWPORT", (0.55, 0.58, 0.6)
    space.overlay.show_floor = space.overlay.show_axis_x = space.overlay.show_axis_y = False
    yield from wait(4)
    _region("UI").active_panel_category = "Mansard"


def generated(prompt: str, seed: int, turn: float = 0.55) -> Iterator[Any]:
    bpy.data.batch_remove([*bpy.data.objects, *bpy.data.collections])
    with in_area(region="UI"):
        bpy.ops.mansard.generate("EXEC_DEFAULT", True, prompt=prompt, seed=seed, furniture=0)
    root, view = window().view_layer.objects.active, _area().spaces.active.region_3d
    places = [each.location for each in root.users_collection[0].objects[1 : 1 + len(mansard.read_scene(root).pieces)]]
    low, high = np.min(places, axis=0), np.max(places, axis=0)
    view.view_rotation = Euler((1.33, 0, turn)).to_quaternion()
    view.view_distance = 1.2 * np.linalg.norm(high - low) + 9
    view.view_location = Vector((low + high) / 2 + (0, 0, 1)) + view.view_rotation @ Vector(
        (0.16 * view.view_distance, 0, 0)
    )
    yield from wait()
    return root


def session() -> Ticks:
    yield from set_up()
    for number, (prompt, seed, pieces, note, measure) in enumerate(CASES, 1):
        root = yield from generated(prompt, seed, -0.4 if "left" in note else 0.55)
        name, before, actions = root.name, measure(root), 2
        field = yield from note_field()
        if pieces:
            yield from click(*_in_sight(pieces(root)))
            actions += 1
        yield from shoot(f"{number}-before")
        yield from click(*field)
        yield from typing(note, *field)
        yield from shoot(f"{number}-after")
        answer, after = bpy.context.window_manager.mansard_note, measure(bpy.data.objects[name])
        assert after != before and not answer.not_done, (note, answer.not_done)
        for value in ("PRESS", "RELEASE"):
            window().event_simulate("Z", value, x=400, y=400, ctrl=True)
        window().event_simulate("LEFT_CTRL", "RELEASE", x=400, y=400)
        yield from wait(3)
        assert measure(bpy.data.objects[name]) == before, f"one undo did not take back: {note}"
        print(f"NOTE {note!r}: {actions} actions, one undo step; {answer.done}", flush=True)


if __name__ == "__main__":
    run(session(), 0.02)
