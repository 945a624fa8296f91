"""Many meshes as one, joined as arrays: UVs, colours and other attributes, materials, shading and normals."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any

import bpy
import numpy as np

from ..scene.evaluated import Instance, instances_shown, transformed
from ..scene.mesh_import import values_of

# For each type of attribute: the name of its value, its width, and its array type.
_FIELDS: dict[str, tuple[str, int, type]] = {
    "FLOAT": ("value", 1, np.float32),
    "INT": ("value", 1, np.int32),
    "BOOLEAN": ("value", 1, bool),
    "FLOAT2": ("vector", 2, np.float32),
    "FLOAT_VECTOR": ("vector", 3, np.float32),
    "FLOAT_COLOR": ("color", 4, np.float32),
    "BYTE_COLOR": ("color", 4, np.float32),
    "INT32_2D": ("value", 2, np.int32),
}
# An attribute's name, type and domain. The UV map and the colours that a material gets by default have no name here.
Key = tuple[str, str, str]
_UV, _COLOUR = ("", "FLOAT2", "CORNER"), ("", "FLOAT_COLOR", "CORNER")
_POSITION, _EDGE_ENDS = ("position", "FLOAT_VECTOR", "POINT"), (".edge_verts", "INT32_2D", "EDGE")
_CORNER_VERTEX, _CORNER_EDGE = (".corner_vert", "INT", "CORNER"), (".corner_edge", "INT", "CORNER")
_MATERIAL = ("material_index", "INT", "FACE")
# The attributes that hold indices, and the domain that they point into.
_INDICES = {_EDGE_ENDS: "POINT", _CORNER_VERTEX: "POINT", _CORNER_EDGE: "EDGE"}
_ELEMENTS = {"POINT": "vertices", "EDGE": "edges", "FACE": "polygons", "CORNER": "loops"}


def nodes_of(tree: Any) -> Iterator[Any]:
    """With those inside its groups."""
    for node in tree.nodes if tree else ():
        yield node
        yield from nodes_of(getattr(node, "node_tree", None))


def _attributes_named(materials: Iterable[Any]) -> set[str]:
    nodes = [node for material in filter(None, materials) for node in nodes_of(material.node_tree)]
    return {getattr(node, name, "") for node in nodes for name in ("uv_map", "layer_name", "attribute_name")}


class MeshArrays:
    def __init__(self, mesh: Any, materials: tuple[Any, ...]) -> None:
        self.name, self.materials = mesh.name, materials or (None,)
        self.sizes = {domain: len(getattr(mesh, elements)) for domain, elements in _ELEMENTS.items()}
        self.face_starts = values_of(mesh.polygons, "loop_start", 1, np.int32)[:, 0]
        self.attributes: dict[Key, np.ndarray] = {}
        for attribute in mesh.attributes:
            key = name, kind, _ = attribute.name, attribute.data_type, attribute.domain
            if kind in _FIELDS and (key in _INDICES or not name.startswith((".", "custom_normal"))):
                self.attributes[key] = values_of(attribute.data, *_FIELDS[kind])
        for key in [key for key in self.attributes if key[1].endswith("_COLOR") and key[2] in ("POINT", "CORNER")]:
            colours = self.attributes.pop(key)
            corners = self.values(_CORNER_VERTEX)[:, 0] if key[2] == "POINT" else slice(None)
            self.attributes[key[0], *_COLOUR[1:]] = colours[corners]
        self.default_names: dict[Key, str] = {}
        uv_names = [layer.name for layer in sorted(mesh.uv_layers, key=lambda layer: not layer.active_render)]
        colour_names = [mesh.attributes.default_color_name, *mesh.color_attributes.keys()]
        for default, names in ((_UV, uv_names), (_COLOUR, colour_names)):
            if named := next((key for name in names if (key := (name, *default[1:])) in self.attributes), None):
                self.default_names[default], self.attributes[default] = named[0], self.attributes[named]
                if named[0] not in _attributes_named(materials):
                    del self.attributes[named]
        self.has_custom_normals = mesh.has_custom_normals
        is_flat = mesh.normals_domain == "FACE" or not self.sizes["CORNER"]
        self.normals = None if is_flat else values_of(mesh.corner_normals, "vector", 3)

    @property
    def has_look(self) -> bool:
        return bool(self.sizes["FACE"] and (self.default_names or any(self.materials)))

    @property
    def slots(self) -> np.ndarray:
        """Of each face's material."""
        return self.values(_MATERIAL)[:, 0].clip(max=len(self.materials) - 1)

    def with_faces(self, faces: np.ndarray) -> "MeshArrays":
        """Only those of a mask, and the edges and vertices that they use."""
        sizes = np.diff(self.face_starts, append=self.sizes["CORNER"])
        kept = {"FACE": faces, "CORNER": np.repeat(faces, sizes)}
        for key in (_CORNER_VERTEX, _CORNER_EDGE):
            kept[_INDICES[key]] = (
                np.bincount(self.values(key)[kept["CORNER"], 0], minlength=self.sizes[_INDICES[key]]) > 0
            )
        part = copy(self)
        part.sizes = {domain: int(mask.sum()) for domain, mask in kept.items()}
        part.face_starts = sizes[faces].cumsum() - sizes[faces]
        part.attributes = {key: values[kept[key[2]]] for key, values in self.attributes.items()}
        for key, domain in _INDICES.items():
            part.attributes[key] = (kept[domain].cumsum() - 1)[part.values(key)]
        part.normals = None if self.normals is None else self.normals[kept["CORNER"]]
        return part

    def values(self, key: Key) -> np.ndarray:
        """A map that it lacks reads as its default one. Failing that, colours are white and the rest zero."""
        default = ("", *key[1:])
        if (found := self.attributes.get(key, self.attributes.get(default))) is not None:
            return found
        _, width, kind = _FIELDS[key[1]]
        return np.full((self.sizes[key[2]], width), default == _COLOUR, kind)

    def reversed_corners(self, edges: bool) -> np.ndarray:
        """The order that turns each face over. A corner's edge leads to the next corner, so edges are one step off."""
        sizes = np.diff(self.face_starts, append=self.sizes["CORNER"])
        start, size = np.repeat(self.face_starts, sizes), np.repeat(sizes, sizes)
        return start + (start - np.arange(len(start)) - edges) % size


class _Batch:
    """All the instances of one mesh that are mirrored, or all that are not."""

    def __init__(self, mesh: MeshArrays, mirrored: bool, matrices: np.ndarray, starts: Counter[str]) -> None:
        self.mesh, self._mirrored, self._matrices = mesh, mirrored, matrices
        # Where each instance's elements begin, in each domain.
        self.starts = {name: starts[name] + size * np.arange(len(matrices)) for name, size in mesh.sizes.items()}
        starts.update({name: size * len(matrices) for name, size in mesh.sizes.items()})

    def values(self, key: Key, materials: list[Any]) -> np.ndarray:
        values = self.mesh.values(key)
        if self._mirrored and key[2] == "CORNER":
            values = values[self.mesh.reversed_corners(key == _CORNER_EDGE)]
        if key == _POSITION:
            return transformed(values, self._matrices)
        if key in _INDICES:
            return values + self.starts[_INDICES[key]][:, None, None]
        if key == _MATERIAL:
            values = np.take([materials.index(each) for each in self.mesh.materials], values, mode="clip")
        return np.broadcast_to(values, (len(self._matrices), *values.shape))

    @property
    def needs_normals(self) -> bool:
        """Blender would work out other normals for a smooth mesh that is stretched than it shows for the object."""
        if self.mesh.normals is None:
            return False
        stretches = np.linalg.svd(self._matrices[:, :3, :3], compute_uv=False)
        return bool(self.mesh.has_custom_normals or (stretches[:, 0] > 1.001 * stretches[:, 2]).any())

    def normals(self) -> np.ndarray:
        """Zero leaves a normal to Blender."""
        if (normals := self.mesh.normals) is None or not self.needs_normals:
            return np.zeros((len(self._matrices), self.mesh.sizes["CORNER"], 3))
        normals = normals[self.mesh.reversed_corners(False)] if self._mirrored else normals
        normals = normals @ np.linalg.pinv(self._matrices[:, :3, :3])
        return normals / np.linalg.norm(normals, axis=2, keepdims=True).clip(min=1e-30)


def _flat(arrays: Iterable[np.ndarray], kind: type) -> np.ndarray:
    return np.concatenate([np.zeros(0, kind), *(array.astype(kind, copy=False).ravel() for array in arrays)])


def _default_name(key: Key, meshes: Sequence[MeshArrays], usual: str) -> str:
    """One that a mesh gave it, unless another mesh means something else by that."""
    taken = {name for mesh in meshes for name, *_ in mesh.attributes if name != mesh.default_names.get(key)}
    names = [*(mesh.default_names.get(key) for mesh in meshes), usual]
    return next((name for name in names if name and name not in taken), f"merged {usual}")


def mesh_of(instances: Sequence[Instance], name: str) -> Any:
    """A new mesh, from instances whose geometry is `MeshArrays`."""
    matrices = np.array([each.matrix for each in instances]).reshape(-1, 4, 4)
    groups: dict[tuple[MeshArrays, bool], list[int]] = {}
    for number, (each, mirrored) in enumerate(zip(instances, (np.linalg.det(matrices) < 0).tolist(), strict=True)):
        groups.setdefault((each.geometry, mirrored), []).append(number)
    sizes = Counter[str]()
    batches = [_Batch(*group, matrices[numbers], sizes) for group, numbers in groups.items()]
    sources = [batch.mesh for batch in batches]

    mesh: Any = bpy.data.meshes.new(name)
    for domain, elements in _ELEMENTS.items():
        getattr(mesh, elements).add(sizes[domain])
    face_starts = (batch.mesh.face_starts + batch.starts["CORNER"][:, None] for batch in batches)
    mesh.polygons.foreach_set("loop_start", _flat(face_starts, np.int32))
    materials = list(dict.fromkeys(material for each in sources if each.sizes["FACE"] for material in each.materials))
    for material in materials if any(materials) else ():
        mesh.materials.append(material)

    keys = dict.fromkeys([_MATERIAL, *(key for source in sources for key in source.attributes)])
    defaults = {_UV: _default_name(_UV, sources, "UVMap"), _COLOUR: _default_name(_COLOUR, sources, "Color")}
    written = set()
    # The default maps come first, which is where game engines look.
    for key in sorted(keys, key=lambda key: key not in defaults):
        if (label := defaults.get(key, key[0])) in written or not sizes[key[2]]:
            continue
        written.add(label)
        field, _, kind = _FIELDS[key[1]]
        values = _flat((batch.values(key, materials) for batch in batches if batch.mesh.sizes[key[2]]), kind)
        (mesh.attributes.get(label) or mesh.attributes.new(label, *key[1:])).data.foreach_set(field, values)
    if mesh.uv_layers:
        mesh.uv_layers.active_index, mesh.uv_layers[0].active_render = 0, True
    if mesh.color_attributes:
        mesh.attributes.default_color_name = mesh.attributes.active_color_name = defaults[_COLOUR]
    mesh.update()
    if any(batch.needs_normals for batch in batches):
        mesh.normals_split_custom_set(_flat((batch.normals() for batch in batches), np.float32).reshape(-1, 3))
    return mesh


def merged_mesh(objects: Iterable[Any], name: str, then: np.ndarray | None = None) -> Any:
    """All that they show, in world space, or moved on from there by a matrix."""
    instances = instances_shown(objects, MeshArrays)
    return mesh_of(instances if then is None else [e._replace(matrix=then @ e.matrix) for e in instances], name)
