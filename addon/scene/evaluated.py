"""What a scene shows: the meshes of the evaluated dependency graph, with its instances."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import bpy
import numpy as np

from .mesh_import import values_of

# Takes what it needs from a short-lived mesh, and from the materials that it is shown with.
Reader = Callable[[Any, tuple[Any, ...]], Any]


class Instance(NamedTuple):
    owner: Any  # the object in the scene that shows it
    geometry: Any  # shared by all the instances of one mesh with the same materials
    matrix: np.ndarray  # to the world


class Shape(NamedTuple):
    vertices: np.ndarray
    triangles: np.ndarray
    edges: np.ndarray


def boolean_operands(objects: Iterable[Any]) -> set[Any]:
    operands = set()
    for modifier in (modifier for each in objects for modifier in each.modifiers if modifier.type == "BOOLEAN"):
        if modifier.operand_type == "OBJECT":
            operands.add(modifier.object)
        elif modifier.collection:
            operands.update(modifier.collection.all_objects)
    return operands - {None}


def cutters(objects: Iterable[Any]) -> set[Any]:
    """The Boolean operands among them that are drawn as a cage, or never rendered: tools, and no part of the scene."""
    cages = {each for each in objects if each.hide_render or each.display_type in ("WIRE", "BOUNDS")}
    return cages and cages & boolean_operands(bpy.data.objects)


def in_shown_collections(layer: Any) -> set[Any]:
    """The objects in the collections that are hidden neither from the viewport nor from renders."""

    def within(branch: Any) -> Iterator[Any]:
        collection = branch.collection
        if not (branch.exclude or branch.hide_viewport or collection.hide_viewport or collection.hide_render):
            yield from collection.objects
            for child in branch.children:
                yield from within(child)

    return set(within(layer.layer_collection))


def instances_shown(objects: Iterable[Any], read: Reader) -> list[Instance]:
    """All that these objects show in the current view layer."""
    owners, found = set(objects), []
    geometries: dict[tuple[int, tuple[Any, ...]], Any] = {}
    instance: Any
    for instance in bpy.context.evaluated_depsgraph_get().object_instances if owners else ():
        shown = instance.object
        owner = (instance.parent or shown).original
        # The faces of a curve or a text come as an instance of a mesh. A bare line does not.
        if owner not in owners or shown.type not in ("MESH", "CURVE") or not instance.show_self:
            continue
        materials = tuple(material and material.original for material in (s.material for s in shown.material_slots))
        if (key := (shown.data.as_pointer(), materials)) not in geometries:
            try:
                mesh = shown.to_mesh()
                wanted = mesh and len(mesh.vertices) and (shown.type == "MESH" or not len(mesh.polygons))
                geometries[key] = read(mesh, materials) if wanted else None
            finally:
                shown.to_mesh_clear()
        if geometries[key] is not None:
            found.append((shown.original, Instance(owner, geometries[key], np.array(instance.matrix_world))))
    tools = cutters({source for source, _ in found})
    return [instance for source, instance in found if source not in tools]


def by_owner(instances: Iterable[Instance]) -> dict[Any, list[Instance]]:
    owned: dict[Any, list[Instance]] = {}
    for instance in instances:
        owned.setdefault(instance.owner, []).append(instance)
    return owned


def transformed(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """(n, 3) points by a matrix, or by each of a stack of them."""
    return points @ matrix[..., :3, :3].swapaxes(-1, -2) + matrix[..., None, :3, 3]


def joined_shapes(shapes: Sequence[Shape]) -> Shape:
    starts = np.cumsum([0, *(len(shape.vertices) for shape in shapes)])[:-1]
    moved = [(v, t + start, e + start) for (v, t, e), start in zip(shapes, starts, strict=True)]
    empty = np.zeros((0, 3)), np.zeros((0, 3), int), np.zeros((0, 2), int)
    return Shape(*map(np.concatenate, zip(empty, *moved, strict=True)))


def local_shape(mesh: Any, _: object) -> Shape:
    return Shape(
        values_of(mesh.vertices, "co", 3),
        values_of(mesh.loop_triangles, "vertices", 3, np.int32),
        values_of(mesh.edges, "vertices", 2, np.int32),
    )


def _world_shape(instance: Instance) -> Shape:
    vertices, triangles, edges = instance.geometry
    mirrored = np.linalg.det(instance.matrix) < 0
    return Shape(transformed(vertices, instance.matrix), triangles[:, ::-1] if mirrored else triangles, edges)


def shapes_of(objects: Iterable[Any]) -> dict[Any, Shape]:
    """In world space, for each of them that shows anything."""
    owned = by_owner(instances_shown(objects, local_shape))
    return {owner: joined_shapes(list(map(_world_shape, instances))) for owner, instances in owned.items()}


def triangles_of(*objects: Any) -> tuple[np.ndarray, np.ndarray]:
    """The vertices, in world space, and triangles of all that they show."""
    return joined_shapes(list(shapes_of(objects).values()))[:2]
