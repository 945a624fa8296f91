"""The nodes of one building, named and hung as its engine expects."""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ....primitives_library.export_options import Engine
from ....primitives_library.lightmaps import lightmap_uvs
from ...scene.building import SceneBuilding
from ...scene.evaluated import Instance, transformed
from ...scene.mesh_import import values_of
from ...scene.piece_objects import CLASS_KEY
from ..collision import add_colliders, collision_hulls, own_hulls
from ..levels import LEVEL_KEY
from ..merging import mesh_of
from ..staging import Stage
from .markers import markers_of
from .palette import Palette
from .parts import Parts, Sides

Shown = dict[Any, list[Instance]]

# How many of our materials keep their pictures. The palette and its glass make two draw calls more.
_TEXTURED = {"shell": 5, "far": 2, "interior": 12, "item": 1}
# Metres from the camera. The far level takes over this much beyond the building's own diagonal.
_NEAR, _INDOORS = 25.0, 30.0
_DISTANCE_KEY, _LIGHTMAP_KEY = "mansard_distance", "mansard_lightmap"


def _add_lightmap(mesh: Any) -> None:
    """As the second UV map, which is where every engine looks."""
    if not mesh.polygons:
        return
    points = values_of(mesh.vertices, "co", 3)[values_of(mesh.loops, "vertex_index", 1, np.int32)[:, 0]]
    sizes, normals = values_of(mesh.polygons, "loop_total", 1, np.int32)[:, 0], values_of(mesh.polygons, "normal", 3)
    uvs, mesh[_LIGHTMAP_KEY] = lightmap_uvs(points, sizes, normals)
    if not mesh.uv_layers:
        mesh.uv_layers.new(name="UVMap")
    later = {layer.name: values_of(layer.uv, "vector", 2) for layer in mesh.uv_layers[1:]}
    for name in later:
        mesh.uv_layers.remove(mesh.uv_layers[name])
    for name, values in ({"Lightmap": uvs} | later).items():
        if layer := mesh.uv_layers.new(name=name, do_init=False):  # a mesh holds eight at most
            layer.uv.foreach_set("vector", values.astype(np.float32).ravel())


class Nodes:
    """No name ends in a user's word or a class's: Godot takes an ending such as `_col` or `_wheel` for a request."""

    def __init__(
        self, stage: Stage, standing: SceneBuilding, parts: Parts, name: str, engine: Engine, palette: Palette
    ) -> None:
        self.parts, self._scene, self._engine, self._palette = parts, stage.scene, engine, palette
        self._name = engine.mesh_prefix + name
        self._to_local = np.linalg.inv(np.array(standing.root.matrix_world))
        self.node = self._add(f"{name}_building", None, pose=np.array(standing.root.matrix_world))
        fixed = ~standing.among(parts.furniture + parts.outer_doors + parts.inner_doors)
        self._hulls = [transformed(hull, self._to_local) for hull in collision_hulls(stage, standing, fixed)]
        self._own_hulls = dict(zip(standing.objects, own_hulls(standing), strict=True))
        self._levels = self.node
        for marker in markers_of(standing.building):
            added = self._add(f"{name}_{marker.name}", self.node, pose=standing.frame @ marker.matrix)
            added.id_properties_ensure().update(marker.properties)
        for each in parts.loose:
            pose = Matrix((self._to_local @ np.array(each.matrix_world)).tolist())
            each.parent, each.matrix_basis = self.node, pose
            each.matrix_parent_inverse.identity()

    def _add(self, name: str, parent: Any, mesh: Any = None, pose: np.ndarray | None = None, **properties: Any) -> Any:
        self._scene.collection.objects.link(added := bpy.data.objects.new(name, mesh))
        added.parent = parent
        if pose is not None:
            added.matrix_basis = Matrix(pose.tolist())
        if mesh and _LIGHTMAP_KEY in mesh:
            added[_LIGHTMAP_KEY] = mesh[_LIGHTMAP_KEY]
        added.id_properties_ensure().update(properties)
        return added

    def _mesh(self, name: str, instances: list[Instance], frame: np.ndarray, part: str) -> Any:
        mesh = mesh_of([each._replace(matrix=frame @ each.matrix) for each in instances], name)
        _add_lightmap(mesh)
        self._palette.apply(mesh, _TEXTURED[part], glazed=part != "far")
        return mesh

    def _merged(self, label: str, parent: Any, instances: list[Instance], part: str, level: int) -> Any:
        if not any(each.geometry.sizes["FACE"] for each in instances):
            return None
        name = f"{self._name}_{label}"
        return self._add(name, parent, self._mesh(name, instances, self._to_local, part), None, **{LEVEL_KEY: level})

    def _collide(self, holder: Any, parent: Any, hulls: list[np.ndarray], mesh: Any = None) -> Any:
        """Returns the mesh of them all, if the engine takes that, for a like holder to share."""
        if not (holder and hulls):
            return None
        name = holder.name if self._engine.convex else holder.name.removesuffix("_LOD0")
        colliders = add_colliders(self._scene, self._engine, name, hulls, mesh)
        for each in colliders:
            each.parent, each.hide_viewport = parent, self._engine.hides_colliders
        if self._engine.convex:
            return None
        colliders[0]["mansard_collider"] = 1
        return colliders[0].data

    def _add_items(self, label: str, word: str, items: list[Any], shown: Shown, shared: dict[Any, Any]) -> None:
        """Each with its own origin. Like ones share a mesh, and a collider."""
        group = self._add(f"{self._name}_{label}", self.node, None, None, **{LEVEL_KEY: 0}) if items else None
        for number, item in enumerate(items, 1):
            world = np.array(item.matrix_world)
            instances = [each for member in self.parts.families[item] for each in shown.get(member, ())]
            is_plain = len(instances) == 1 and np.allclose(instances[0].matrix, world, atol=1e-5)
            if not (known := shared.get(key := instances[0].geometry if is_plain else item)):
                mesh = self._mesh(f"{item[CLASS_KEY]}_mesh", instances, np.linalg.pinv(world), "item")
            mesh, collider = known or (mesh, None)
            properties = dict(item.items()) | ({} if item in self.parts.outer_doors else {_DISTANCE_KEY: _INDOORS})
            name = f"{self._name}_{item[CLASS_KEY][:16] + '_' if word == 'prop' else ''}{word}_{number}"
            added = self._add(name, group, mesh, self._to_local @ world, **properties)
            # Unreal gives all the users of a mesh the collision of the first.
            if word == "prop" and not (known and self._engine.convex):
                collider = self._collide(added, added, self._own_hulls[item], collider)
            shared[key] = mesh, collider

    def add_near_level(self, shown: Shown, sides: Sides, shared: dict[Any, Any]) -> None:
        parts = self.parts
        outer, inner = sides.of([each for piece in parts.outer for each in shown.get(piece, ())])
        inner += [each for piece in parts.inner for each in shown.get(piece, ())]
        if self._engine.groups_levels:
            self._levels = self._add(f"{self._name}_shell", self.node, fbx_type="LodGroup")
        shell = self._merged("shell_LOD0", self._levels, outer, "shell", 0)
        interior = self._merged(
            "interior" + "_LOD0" * (not self._engine.groups_levels), self.node, inner, "interior", 0
        )
        self._collide(shell or interior, self.node, self._hulls)
        self._add_items("doors", "door", parts.outer_doors + parts.inner_doors, shown, shared)
        self._add_items("furniture", "prop", parts.furniture, shown, shared)

    def add_far_level(self, shown: Shown, sides: Sides, with_doors: bool) -> None:
        pieces = self.parts.outer + self.parts.outer_doors * with_doors
        outer, _ = sides.of([each for piece in pieces for each in shown.get(piece, ())])
        if far := self._merged("shell_LOD1", self._levels, outer, "far", 1):
            points = transformed(values_of(far.data.vertices, "co", 3), np.linalg.inv(self._to_local))
            far[_DISTANCE_KEY] = round(_NEAR + float(np.linalg.norm(np.ptp(points, axis=0))), 1)
