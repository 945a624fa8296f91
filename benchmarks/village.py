"""A hillside village, made in a real Blender by five actions with the mouse and the panel.

blender --enable-event-simulate -P benchmarks/village.py -- SCENE.blend [SEED]

The add-on must be installed. The hill is this script's. `streets.py picture` renders the scene.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Quaternion, Vector

sys.path.insert(0, str(Path(__file__).parent))
from blender_session import in_area, is_idle, module, run, until, window

PROMPT = "medieval village of 30 buildings with a tavern, a forge and a chapel"
# One stroke, which winds up the hill.
STROKE = [(-88, -42), (-20, -46), (32, -40), (60, -20), (40, 2), (-5, 2), (-48, 10), (-46, 40), (0, 48), (62, 52)]

context: Any = bpy.context
materials = module("addon.kits.materials")
path, *seed = sys.argv[sys.argv.index("--") + 1 :]


def height(x: Any, y: Any) -> Any:
    return 25 * np.tanh(y / 80) + 2.2 * np.sin(x / 31 + 1) * np.cos(y / 43) - 14 * np.tanh((x - 10) ** 2 / 4e4)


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


def mouse(kind: str, value: str, x: float, y: float) -> None:
    with in_area():
        across, up = location_3d_to_region_2d(context.region, context.region_data, Vector((x, y, height(x, y))))
        window().event_simulate(kind, value, x=int(context.region.x + across), y=int(context.region.y + up))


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
    with in_area():
        getattr(bpy.ops.mansard, button)("INVOKE_DEFAULT", True)  # type: ignore[attr-defined]
    yield
    yield from until(is_idle, 1800)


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


def session() -> Iterator[None]:
    with in_area():
        scene, space = context.scene, context.space_data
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
    space.show_object_viewport_mesh = False  # or, with no GPU, drawing takes longer than building
    start = time.perf_counter()
    yield from press("build_street")  # 5

    street = next(each for each in bpy.data.collections if "mansard_street_plan" in each)
    print(f"Blender {bpy.app.version_string}: {street['mansard_summary']}, in {time.perf_counter() - start:.0f} s")
    bpy.ops.wm.save_as_mainfile(filepath=str(Path(path).resolve()), compress=False)


run(session())
