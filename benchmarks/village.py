"""A hillside village, made in a real Blender by five actions with the mouse and the panel, and then pictured.

blender --enable-event-simulate -P benchmarks/village.py -- PICTURE.jpg [SEED]

The add-on must be installed. The hill, the camera and the light are this script's; all else is the five actions'.
"""

import os
import sys
import time
import traceback
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Quaternion, Vector

PACKAGE = "bl_ext.user_default.mansard"
PROMPT = "medieval village of 30 buildings with a tavern, a forge and a chapel"
# One stroke, which winds up the hill.
STROKE = [
    (-75, -48),
    (-30, -46),
    (20, -40),
    (55, -25),
    (58, -2),
    (25, 6),
    (-15, 4),
    (-48, 14),
    (-46, 40),
    (-5, 50),
    (50, 56),
]
EYE, AIM = (38, -158, 58), (0, -6, 3)

context: Any = bpy.context
picture, materials = (import_module(f"{PACKAGE}.addon.{name}") for name in ("render.picture", "kits.materials"))
Stepped = import_module(f"{PACKAGE}.addon.ui.buttons").SteppedOperator
path, *seed = sys.argv[sys.argv.index("--") + 1 :]


def height(x: Any, y: Any) -> Any:
    swell = 22 * np.tanh(y / 95) + 2.2 * np.sin(x / 31 + 1) * np.cos(y / 43)
    return swell + 26 * np.sin(x / 130 + 2.4) ** 2 * (1 - np.exp(-(np.maximum(y - 70, 0) ** 2) / 2e4))


def hill() -> Any:
    steps = np.sinh(np.linspace(-3, 3, 160)) * 60
    x, y = np.meshgrid(steps, steps, indexing="ij")
    at, mesh = np.arange(x.size).reshape(x.shape), bpy.data.meshes.new("hill")
    faces = np.stack([at[:-1, :-1], at[1:, :-1], at[1:, 1:], at[:-1, 1:]], axis=-1)
    mesh.from_pydata(np.dstack([x, y, height(x, y)]).reshape(-1, 3).tolist(), [], faces.reshape(-1, 4).tolist())
    mesh.shade_smooth()
    mesh.materials.append(grass := materials.plain_material("grass", "74864a", 1))
    tree, shader = grass.node_tree, materials.node_of_type(grass, "BSDF_PRINCIPLED")
    place, noise, ramp = (tree.nodes.new(f"ShaderNode{kind}") for kind in ("NewGeometry", "TexNoise", "ValToRGB"))
    for name, value in {"Scale": 0.045, "Detail": 12, "Roughness": 0.72}.items():
        noise.inputs[name].default_value = value
    for stop, values in zip(
        ramp.color_ramp.elements, [(0.35, (0.07, 0.13, 0.03, 1)), (0.68, (0.26, 0.28, 0.08, 1))], strict=True
    ):
        stop.position, stop.color = values
    for source, target in ((place, noise), (noise, ramp), (ramp, shader)):
        tree.links.new(source.outputs[0], target.inputs[0])
    shader.inputs["Specular IOR Level"].default_value = 0
    context.scene.collection.objects.link(made := bpy.data.objects.new("hill", mesh))
    return made


def view() -> dict[str, Any]:
    window = context.window_manager.windows[0]
    area = next(each for each in window.screen.areas if each.type == "VIEW_3D")
    return {"window": window, "area": area, "region": next(each for each in area.regions if each.type == "WINDOW")}


def mouse(kind: str, value: str, x: float, y: float) -> None:
    window, area, region = view().values()
    across, up = location_3d_to_region_2d(region, area.spaces[0].region_3d, Vector((x, y, height(x, y))))
    window.event_simulate(kind, value, x=int(region.x + across), y=int(region.y + up))


def drag(points: list[Any]) -> Iterator[None]:
    for kind, value, point in [
        ("MOUSEMOVE", "NOTHING", points[0]),
        ("LEFTMOUSE", "PRESS", points[0]),
        *(("MOUSEMOVE", "NOTHING", each) for each in points[1:]),
        ("LEFTMOUSE", "RELEASE", points[-1]),
    ]:
        mouse(kind, value, *point)
        yield
    yield from [None] * 3


def press(button: str) -> Iterator[None]:
    with context.temp_override(**view()):
        getattr(bpy.ops.mansard, button)("INVOKE_DEFAULT", True)  # type: ignore[attr-defined]
    yield
    while Stepped.progress is not None:
        yield


def rounded(points: Any) -> list[Any]:
    """As a hand would draw it."""
    for _ in range(3):
        line = np.array(points)
        points = [
            line[0],
            *np.stack([3 * line[:-1] + line[1:], line[:-1] + 3 * line[1:]], 1).reshape(-1, 2) / 4,
            line[-1],
        ]
    return list(points)


def shoot(scene: Any) -> None:
    picture.add_camera(scene)
    scene.camera.location, scene.camera.data.lens = EYE, 38
    scene.camera.rotation_euler = (Vector(AIM) - Vector(EYE)).to_track_quat("-Z", "Y").to_euler()
    bpy.data.objects.remove(picture.add_light_and_ground(scene))
    picture.use_cycles(scene, (1500, 820), 20, denoise=True)
    scene.render.image_settings.file_format, scene.render.image_settings.quality = "JPEG", 85
    picture.shoot(scene, Path(path).resolve())


def session() -> Iterator[None]:
    scene, space = context.scene, view()["area"].spaces[0]
    bpy.data.batch_remove(scene.objects[:])
    hill()
    scene.mansard_street.seed = int(*seed)
    space.clip_end, looking = 5000, space.region_3d
    looking.view_rotation, looking.view_location, looking.view_distance = Quaternion(), (0, 0, 0), 330
    yield from [None] * 3

    yield from drag([(60, -70)])  # 1: click the hill
    yield from press("draw_street")  # 2
    yield from drag(rounded(STROKE))  # 3
    scene.mansard_street.prompt = PROMPT  # 4
    start = time.perf_counter()
    yield from press("build_street")  # 5

    street = next(each for each in bpy.data.collections if "mansard_street_plan" in each)
    print(f"Blender {bpy.app.version_string}: {street['mansard_summary']}, in {time.perf_counter() - start:.0f} s")
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(bpy.app.tempdir).parent / "village.blend"), copy=True)
    shoot(scene)


def tick(steps: Iterator[None] = session()) -> float:  # noqa: B008
    try:
        next(steps)
        return 0.05
    except StopIteration:
        status = 0
    except Exception:
        traceback.print_exc()
        status = 1
    sys.stdout.flush()
    os._exit(status)


context.preferences.view.show_splash = False
bpy.app.timers.register(tick, first_interval=1)
