"""Unwrapping a light mesh, and baking a dense one's colour, normals and roughness onto it with Cycles."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from math import radians
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..export.blender_files import require_add_on
from ..export.merging import mesh_of
from .baked_materials import MAPS, baked_material, copy_showing, needs_map
from .evaluated import Instance
from .new_data import temporary_scene, with_ids

_SEAM_ANGLE = radians(60)
_GUTTER = 1 / 256  # between islands, as a share of the map's width
_PASSES: dict[str, dict[str, Any]] = {
    "colour": {"type": "DIFFUSE", "pass_filter": {"COLOR"}},
    "roughness": {"type": "ROUGHNESS"},
    "normal": {"type": "NORMAL"},
}


def require_cycles() -> None:
    require_add_on("cycles", "Cycles Render Engine")


@contextmanager
def _selected(scene: Any, *meshes: Any) -> Iterator[list[Any]]:
    """Objects for the meshes in a scratch scene. The first is active."""
    holders, layer = [bpy.data.objects.new("Mansard", mesh) for mesh in meshes], scene.view_layers[0]
    for holder in holders:
        scene.collection.objects.link(holder)
        holder.select_set(True, view_layer=layer)
    layer.objects.active = active = holders[0]
    with bpy.context.temp_override(
        active_object=active, object=active, selected_objects=holders, selected_editable_objects=holders
    ):
        yield holders


def unwrap(mesh: Any) -> None:
    with temporary_scene() as scene, _selected(scene, mesh) as (holder,):
        bpy.ops.object.mode_set(mode="EDIT")
        try:
            with bpy.context.temp_override(edit_object=holder):
                bpy.ops.mesh.select_all(action="SELECT")
                bpy.ops.uv.smart_project(angle_limit=_SEAM_ANGLE, island_margin=_GUTTER, margin_method="FRACTION")
        finally:
            bpy.ops.object.mode_set(mode="OBJECT")


def _baked_pixels(mesh: Any, source: Any, matrix: np.ndarray, name: str, size: int, reach: float) -> np.ndarray:
    """One map. Only copies of the source and of its materials are changed."""
    with temporary_scene() as scene, _selected(scene, mesh.copy(), source.copy()) as (light, dense):
        scene.render.engine, scene.cycles.samples, scene.cycles.device = "CYCLES", 1, "CPU"
        scene.cycles.use_denoising, dense.matrix_world = False, Matrix(matrix.tolist())
        if not source.materials:
            dense.data.materials.append(None)
        for slot, material in enumerate(dense.data.materials):
            dense.data.materials[slot] = copy_showing(material, name, bool(source.color_attributes))
        image = _image(name, name, size)
        light.data.materials.clear()
        light.data.materials.append(target := baked_material("Mansard", None, {}))
        target.node_tree.nodes.active = node = target.node_tree.nodes.new("ShaderNodeTexImage")
        node.image = image
        scene.view_layers[0].update()
        bpy.ops.object.bake(
            **_PASSES.get(name, _PASSES["colour"]),
            use_selected_to_active=True,
            cage_extrusion=reach,
            max_ray_distance=3 * reach,
            margin=max(4, size // 64),
            margin_type="EXTEND",
            use_clear=False,
        )
        image.pixels.foreach_get(pixels := np.empty(4 * size * size, np.float32))
    if name == "normal":  # a face of the source that was wound the wrong way
        vectors = pixels.reshape(-1, 4)[:, :3]
        vectors[vectors[:, 2] < 0.3] = 1 - vectors[vectors[:, 2] < 0.3]
    return pixels


def _image(title: str, name: str, size: int) -> Any:
    image: Any = bpy.data.images.new(title, size, size, is_data=name != "colour")
    image.generated_color = (0.5, 0.5, 1 if name == "normal" else 0.5, 1)
    return image


def baking(
    instances: Sequence[Instance], mesh: Any, into_its_frame: np.ndarray, size: int, reach: float
) -> Generator[None, None, None]:
    """Give an unwrapped mesh a baked material for each of the source's. It yields between maps.

    The instances hold `MeshArrays`, and no part of them is further than `reach` from the mesh.
    """
    ids = [mesh.session_uid]
    # A lone object keeps its own coordinates, which procedural textures read.
    matrix = into_its_frame @ instances[0].matrix
    placed = [each._replace(matrix=np.linalg.pinv(matrix) @ into_its_frame @ each.matrix) for each in instances]
    ids.append((source := mesh_of(placed, "Mansard")).session_uid)
    names = [name for name in MAPS if any(needs_map(each, name) for each in source.materials or [None])]
    maps = {}
    for name in names:
        yield
        mesh, source = with_ids(bpy.data.meshes, ids)
        maps[name] = _baked_pixels(mesh, source, matrix, name, size, reach)
    images = {name: _image(f"{mesh.name} {name}", name, size) for name in maps}
    for name, image in images.items():
        image.pixels.foreach_set(maps[name])
        image.pack()
    for material in source.materials or [None]:
        mesh.materials.append(baked_material(f"{material.name if material else mesh.name} baked", material, images))
    bpy.data.meshes.remove(source)
