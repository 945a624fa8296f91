"""A framed, lit Cycles picture of a building."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

from ..export.blender_files import require_add_on
from ..kits.materials import node_of_type, plain_material

PICTURE_SIZE = (1280, 960)
SAMPLES = 5
FRONT_RIGHT = 33.0

_LENS, _SENSOR = 50.0, 36.0
_SUN = (-0.45, -0.62, 0.64)


def _add(scene: Any, name: str, data: Any) -> Any:
    added = bpy.data.objects.new(name, data)
    scene.collection.objects.link(added)
    return added


def _corners(scene: Any) -> np.ndarray:
    """Of every piece's bounding box."""
    scene.view_layers[0].update()
    pieces = [each for each in scene.objects if each.type == "MESH" and each.data.vertices]
    matrices, boxes = np.array([each.matrix_world for each in pieces]), np.array([each.bound_box for each in pieces])
    return (boxes @ matrices[:, :3, :3].swapaxes(1, 2) + matrices[:, None, :3, 3]).reshape(-1, 3)


def add_camera(scene: Any) -> None:
    camera = bpy.data.cameras.new("camera")
    camera.lens, camera.sensor_width, camera.clip_end = _LENS, _SENSOR, 1e5
    scene.camera = _add(scene, "camera", camera)


def frame(camera: Any, points: np.ndarray, aspect: float, elevation: float, azimuth: float = FRONT_RIGHT) -> None:
    """As near as shows every point. The azimuth is in degrees from the front, toward the right."""
    turn = np.radians(azimuth)
    rotation = Vector((np.sin(turn), -np.cos(turn), np.tan(np.radians(elevation)))).to_track_quat("Z", "Y")
    axes = np.array(rotation.to_matrix())
    local = points @ axes
    # For each axis of the picture, the nearest place from which its two edges clear every point.
    slopes = _SENSOR / _LENS / 2 * np.array([1, 1 / aspect]) * min(aspect, 1) * 0.92
    high, low = ((sign * local[:, :2] + slopes * local[:, 2:]).max(axis=0) for sign in (1, -1))
    distance = ((high + low) / (2 * slopes)).max()
    camera.location, camera.rotation_euler = axes @ [*(high - low) / 2, distance], rotation.to_euler()


def add_light_and_ground(scene: Any) -> Any:
    """Returns the ground."""
    sun: Any = bpy.data.lights.new("sun", "SUN")
    sun.energy, sun.angle, sun.color = 3.3, 0.04, (1.0, 0.93, 0.82)
    _add(scene, "sun", sun).rotation_euler = Vector(_SUN).to_track_quat("Z", "Y").to_euler()
    scene.world = bpy.data.worlds.new("sky")
    node_of_type(scene.world, "BACKGROUND").inputs["Color"].default_value = (0.56, 0.65, 0.78, 1)
    require_cycles()
    # Bounces find an even sky as well as aimed rays would, and leave all of those to the sun.
    scene.world.cycles.sampling_method = "NONE"
    ground = bpy.data.meshes.new("ground")
    ground.from_pydata([(x * 2e4, y * 2e4, 0.01) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], [], [(0, 1, 2, 3)])
    ground.materials.append(material := plain_material("ground", "a9a995", 1.0))
    # It fills most of the picture, and is quicker and less noisy with no gloss.
    matt = material.node_tree.nodes.new("ShaderNodeBsdfDiffuse")
    matt.inputs["Color"].default_value = material.diffuse_color
    material.node_tree.links.new(matt.outputs[0], node_of_type(material, "OUTPUT_MATERIAL").inputs["Surface"])
    return _add(scene, "ground", ground)


def require_cycles() -> None:
    require_add_on("cycles", "Cycles Render Engine")


def use_cycles(scene: Any, size: tuple[int, int], samples: int, denoise: bool) -> None:
    require_cycles()
    import _cycles

    settings, cycles = scene.render, scene.cycles
    settings.engine = "CYCLES"
    settings.resolution_x, settings.resolution_y, settings.resolution_percentage = *size, 100
    scene.view_settings.view_transform = "Standard"
    # Some Linux distributions build Blender without the denoiser.
    cycles.use_denoising = denoise and _cycles.with_openimagedenoise
    cycles.denoising_prefilter, cycles.denoising_quality = "FAST", "BALANCED"
    cycles.samples, cycles.max_bounces, cycles.adaptive_threshold = samples, 3, 0.03
    cycles.caustics_reflective = cycles.caustics_refractive = False
    cycles.sampling_pattern = "AUTOMATIC"  # blue noise, which the denoiser removes best


def shoot(scene: Any, path: Path) -> None:
    # A "#" in the path would become a frame number.
    plain = path.with_name(f"picture{path.suffix}")
    scene.render.filepath = str(plain)
    bpy.ops.render.render(write_still=True, scene=scene.name)
    plain.replace(path)


def render(
    scene: Any,
    path: Path,
    size: tuple[int, int] = PICTURE_SIZE,
    samples: int = SAMPLES,
    elevation: float | None = None,
    denoise: bool = True,
) -> None:
    """`scene` is a scratch scene that holds only the building."""
    points = _corners(scene)
    if elevation is None:
        # Look down into a wide, low building, and less steeply at a tall one.
        *plan, height = np.ptp(points, axis=0)
        elevation = float(np.interp(height / min(plan), [0.15, 0.35, 2], [32, 21, 18]))
    add_camera(scene)
    frame(scene.camera, points, size[0] / size[1], elevation)
    add_light_and_ground(scene).location.z = points[:, 2].min()
    use_cycles(scene, size, samples, denoise)
    shoot(scene, path)
