"""One scene that renders building after building. Its light, and whatever they share, are made once."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building
from ...engine.building.pieces import NO_PIECES
from ...engine.errors import MansardError
from ...engine.looks.appearance import items_of
from ...engine.renders import PASS_SUFFIXES, RENDER_SAMPLES
from ...engine.steps import finish
from ..kits.looks import Look, kit_for, looks_of, making_meshes
from ..kits.materials import node_of_type
from ..scene.instancer import forget_prototypes, new_instancer, set_instances
from ..scene.mesh_import import values_of
from ..scene.new_data import NewData
from ..scene.piece_objects import rotations_of, worn_columns
from .picture import FRONT_RIGHT, add_camera, add_light_and_ground, frame, shoot, use_cycles

_GPU_KINDS = ("OPTIX", "CUDA", "HIP", "METAL", "ONEAPI")
_MOST_LOOKS = 1000
_SIGNS = np.indices((2, 2, 2)).reshape(3, -1).T


@dataclass(frozen=True)
class Shot:
    """All that decides how a building's pictures look."""

    size: tuple[int, int] = (512, 512)
    samples: int = RENDER_SAMPLES
    denoise: bool = True
    views: int = 1
    elevation: float = 25.0
    kit: str | None = None
    low_detail: bool = False
    passes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not all(4 <= side <= 16_384 for side in self.size) or not 1 <= self.samples <= 65_536:
            raise MansardError("A picture has 4 to 16,384 pixels a side, and 1 to 65,536 samples")
        if not 1 <= self.views <= 360 or not 0 <= self.elevation <= 89:
            raise MansardError("There can be 1 to 360 views, from 0 to 89 degrees above the ground")


def _has_gpu() -> bool:
    """A GPU that the artist has set up, or with no interface, any. Preferences are never saved in that case."""
    preferences: Any = bpy.context.preferences.addons["cycles"].preferences  # type: ignore[union-attr]
    if preferences.compute_device_type == "NONE" and bpy.app.background:
        offered = [kind for kind, *_ in preferences.get_device_types(bpy.context) if kind in _GPU_KINDS]
        for kind in sorted(offered, key=_GPU_KINDS.index):
            if any(device.type == kind for device in preferences.get_devices_for_type(kind)):
                preferences.compute_device_type = kind
                break
    return bool(preferences.has_active_device())


def class_colours(classes: np.ndarray) -> np.ndarray:
    """The index + 1 as a grey, or from 255 on, in green and blue. Many readers cut 16 bits a channel down to 8."""
    numbers = classes[:, None] + 1
    return np.where(numbers < 255, numbers, np.hstack([np.full_like(numbers, 255), *divmod(numbers, 256)]))


def _pass_material(name: str) -> Any:
    material: Any = bpy.data.materials.new(name)
    output = node_of_type(material, "OUTPUT_MATERIAL")
    nodes, link = material.node_tree.nodes, material.node_tree.links.new

    def plus_one(socket: Any, scale: float) -> Any:
        node = nodes.new("ShaderNodeVectorMath")
        node.operation = "MULTIPLY_ADD"
        node.inputs[1].default_value = node.inputs[2].default_value = (scale,) * 3
        link(socket, node.inputs[0])
        return node.outputs[0]

    if name == "depth":
        value = nodes.new("ShaderNodeCameraData").outputs["View Z Depth"]
    elif name == "class":
        index = nodes.new("ShaderNodeAttribute")
        index.attribute_type, index.attribute_name = "INSTANCER", "label"
        value = index.outputs["Vector"]
    else:
        value = plus_one(nodes.new("ShaderNodeNewGeometry").outputs["Normal"], 0.5)
    emission = nodes.new("ShaderNodeEmission")
    link(value, emission.inputs["Color"])
    link(emission.outputs[0], output.inputs["Surface"])
    material.cycles.emission_sampling = "NONE"
    return material


def _stage(scene: Any, shot: Shot, threads: int) -> Any:
    use_cycles(scene, shot.size, shot.samples, shot.denoise)
    scene.cycles.device = "GPU" if _has_gpu() else "CPU"
    scene.render.use_persistent_data, scene.render.image_settings.color_mode = True, "RGB"
    if threads:
        scene.render.threads_mode, scene.render.threads = "FIXED", threads
    return scene


class Studio:
    """It holds Blender data, so it must be closed before an undo or another file."""

    def __init__(self, shot: Shot, threads: int = 0) -> None:
        self.shot, self._kit = shot, kit_for(Building(NO_PIECES), shot.kit, shot.low_detail) if shot.kit else None
        self._new_data = NewData()
        self._instancer = new_instancer()
        self._scene = _stage(bpy.data.scenes.new("Mansard studio"), shot, threads)
        self._scene.collection.objects.link(self._instancer)
        add_camera(self._scene)
        self._ground = add_light_and_ground(self._scene)
        self._boxes: dict[Look, np.ndarray] = {}  # the corners around each mesh
        # A scene for each pass, so that none makes the others compile their shaders again.
        self._passes = {name: self._pass_scene(name, threads) for name in shot.passes}
        self._kit_data = NewData()

    def _pass_scene(self, name: str, threads: int) -> Any:
        scene = _stage(bpy.data.scenes.new(name), self.shot, threads)
        scene.collection.objects.link(self._instancer)
        scene.camera, scene.view_layers[0].material_override = self._scene.camera, _pass_material(name)
        # One sample at each pixel's centre: a blend of two depths or classes is neither.
        scene.cycles.samples, scene.cycles.filter_width, scene.cycles.use_denoising = 1, 0.01, False
        scene.cycles.sample_clamp_direct = scene.render.dither_intensity = 0
        scene.view_settings.view_transform = "Raw"
        if name == "depth":
            scene.render.image_settings.file_format, scene.render.image_settings.color_depth = "OPEN_EXR", "32"
        return scene

    @property
    def device(self) -> str:
        return self._scene.cycles.device

    def close(self) -> None:
        self._new_data.remove()

    def _forget_looks(self) -> None:
        forget_prototypes(self._instancer)
        self._kit_data.remove_unused()
        self._boxes.clear()
        # Cycles knows what it kept by address, and would give a new material the shader of a freed one.
        for scene in (self._scene, *self._passes.values()):
            scene.render.use_persistent_data = False
            scene.render.use_persistent_data = True

    def _show(self, building: Building) -> np.ndarray:
        """Returns points that bound it. Its `yaw` is left out, so that every building is seen from its own front."""
        pieces, grid = items_of(building), building.grid
        looks, which = looks_of(self._kit or kit_for(building, None, self.shot.low_detail), building)
        if len(self._boxes) > _MOST_LOOKS:  # few buildings look alike, so a long run would fill the memory
            self._forget_looks()
        meshes = finish(making_meshes(looks))
        for look, (mesh, _) in zip(looks, meshes, strict=True):
            if look not in self._boxes:
                points = values_of(mesh.vertices, "co", 3) if mesh.vertices else np.full((1, 3), np.nan)
                self._boxes[look] = points.min(axis=0) + _SIGNS * np.ptp(points, axis=0)
        columns = worn_columns(pieces, grid, meshes, which)
        set_instances(self._instancer, meshes, which, columns | {"label": class_colours(pieces.classes) / 255})
        corners = (
            np.array([self._boxes[look] for look in looks])[which]
            * columns["scale"][:, None]
            @ rotations_of(pieces).swapaxes(1, 2)
        )
        points = (corners + columns["position"][:, None]).reshape(-1, 3)
        points = points[~np.isnan(points[:, 0])]  # of pieces that a ruin has lost
        self._ground.location.z = points[:, 2].min()
        return points

    def render(self, building: Building, stem: Path) -> list[dict[str, Any]]:
        """Write each view and its passes beside `stem`. Returns their names and cameras."""
        points, camera, (width, height) = self._show(building), self._scene.camera, self.shot.size
        views = []
        for view in range(self.shot.views):
            azimuth = FRONT_RIGHT + 360 * view / self.shot.views
            frame(camera, points, width / height, self.shot.elevation, azimuth)
            name = stem.name + f".view{view}" * (self.shot.views > 1)
            files = {"picture": f"{name}.png"} | {each: f"{name}.{each}{PASS_SUFFIXES[each]}" for each in self._passes}
            for scene, file in zip((self._scene, *self._passes.values()), files.values(), strict=True):
                shoot(scene, stem.with_name(file))
            focal_length = camera.data.lens / camera.data.sensor_width * max(width, height)
            lens = {"azimuth": azimuth % 360, "focal_length": focal_length}
            views.append(files | lens | {"camera_to_world": np.round(camera.matrix_basis, 5).tolist()})
        return views
