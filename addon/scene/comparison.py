"""How Blender data differs from a fresh one of its kind, by Blender's own list of its properties.

A property counts unless it is listed here, so one that a later Blender or another add-on brings is seen too.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import bpy

# By type: what is no work of the artist's. It is the interface's state, or follows from other properties.
UNCOUNTED = {
    "ID": {"name", "original", "tag", "use_extra_user", "is_runtime_data", "preview", "library_weak_reference"},
    "Object": {
        *("dimensions", "matrix_world", "matrix_local", "matrix_basis"),
        *("active_material", "active_material_index", "active_shape_key", "active_shape_key_index"),
    },
    "Collection": {"objects", "all_objects", "collection_objects"},
    # The elements and their layers are views of the attributes.
    "Mesh": {
        *("vertices", "edges", "loops", "polygons", "loop_triangles", "loop_triangle_polygons"),
        *("vertex_normals", "polygon_normals", "corner_normals"),
        *("attributes", "color_attributes", "vertex_colors", "uv_layers"),
        *("uv_layer_clone", "uv_layer_clone_index", "uv_layer_stencil", "uv_layer_stencil_index"),
        *("texspace_location", "texspace_size"),
    },
    "Material": {
        *("texture_paint_images", "texture_paint_slots", "paint_active_slot", "paint_clone_slot"),
        *["use_nodes"] * (bpy.app.version >= (5, 0)),
    },
    # All that describes its content, which reading would load.
    "Image": {
        *("pixels", "resolution", "filepath", "filepath_raw", "file_format", "packed_file", "packed_files"),
        *("tiles", "render_slots", "generated_width", "generated_height", "generated_color"),
    },
    "NodeTree": {"nodes", "links", "interface"},
    "Node": {"name", "select", "location", "location_absolute", "width", "height", "internal_links", "show_texture"},
    "NodeSocket": {"name", "node", "enabled", "show_expanded", "display_shape"},
    "Modifier": {"is_active", "show_expanded", "bakes", "panels", "node_warnings"},
}
_OURS = "mansard_"
_DEEPEST = 5


_counted: dict[type, list["Property"]] = {}


class Property(NamedTuple):
    name: str
    kind: str  # POINTER, COLLECTION, ARRAY or SCALAR


def counted(struct: Any) -> list[Property]:
    """Blender's own properties that can hold an artist's work. An add-on's are among the custom ones once set."""
    if type(struct) not in _counted:
        rna, skipped = struct.bl_rna, {"rna_type"}
        while rna:
            skipped |= UNCOUNTED.get(rna.identifier, set())
            rna = rna.base
        _counted[type(struct)] = [
            Property(each.identifier, each.type if is_part else "ARRAY" if getattr(each, "is_array", 0) else "SCALAR")
            for each in struct.bl_rna.properties
            if ((is_part := each.type in ("POINTER", "COLLECTION")) or not each.is_readonly)
            and not (each.is_runtime or each.identifier in skipped or each.identifier.startswith("bl_"))
        ]
    return _counted[type(struct)]


def is_block(value: Any) -> bool:
    return isinstance(value, bpy.types.ID) and not value.is_embedded_data


def _getter(names: list[str]) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*names) if len(names) > 1 else lambda struct: tuple(getattr(struct, name) for name in names)


def _copied(array: Any) -> tuple[Any, ...]:
    values = array[:]
    return tuple(row[:] for row in values) if values and hasattr(values[0], "__len__") else values


def _custom(holder: Any) -> Iterator[tuple[str, Any]]:
    """Custom properties, and those of add-ons, enabled or not. Merely looking at an add-on's leaves an empty group."""
    # Blender 5 keeps the two apart.
    stores = (holder, holder.bl_system_properties_get()) if bpy.app.version >= (5, 0) else (holder,)
    for store in stores:
        for name, value in store.items() if store is not None else ():
            if not name.startswith(_OURS) and (plain := _without_empty_groups(value)) != {}:
                yield f'["{name}"]', plain


def _without_empty_groups(value: Any) -> Any:
    if hasattr(value, "to_dict"):
        return {name: plain for name, each in value.items() if (plain := _without_empty_groups(each)) != {}}
    return value.to_list() if hasattr(value, "to_list") else value


def _part(struct: Any, name: str) -> Any:
    part = getattr(struct, name)
    # Removing the last keyframe leaves this behind.
    if name == "animation_data" and part and not (part.action or part.drivers or part.nla_tracks):
        return None
    return part


class Settings:
    """A copy of a struct's values, and of its parts' values. It holds no reference to Blender data."""

    def __init__(self, struct: Any, ignored: Collection[str] = (), depth: int = 0) -> None:
        names = defaultdict(list)
        for name, kind in counted(struct):
            if name not in ignored:
                names[kind].append(name)
        self._scalars, self._arrays = names["SCALAR"], names["ARRAY"]
        self._get_scalars, self._get_arrays = _getter(self._scalars), _getter(self._arrays)
        self._values = self._read(struct)
        self._kind, self._has_custom = type(struct), isinstance(struct, bpy.types.ID | bpy.types.Node)
        self._custom = dict(_custom(struct)) if self._has_custom else {}

        def copy(part: Any) -> "Settings | int | None":
            if part is None or depth == _DEEPEST:
                return None
            return part.session_uid if is_block(part) else Settings(part, depth=depth + 1)

        self._parts = {name: copy(_part(struct, name)) for name in names["POINTER"]}
        self._lists = {name: list(map(copy, getattr(struct, name))) for name in names["COLLECTION"]}

    def _read(self, struct: Any) -> tuple[Any, ...]:
        return (*self._get_scalars(struct), *map(_copied, self._get_arrays(struct)))

    def changes(self, struct: Any) -> dict[str, Any]:
        """By path, the struct's value wherever it differs. Where the copy has no such part, that is the part itself."""
        found = {}
        if (values := self._read(struct)) != self._values:
            rows = zip(self._scalars + self._arrays, values, self._values, strict=True)
            found = {name: value for name, value, fresh in rows if value != fresh}
        if self._has_custom and (custom := dict(_custom(struct))) != self._custom:
            found |= {name: custom.get(name) for name in custom | self._custom}
        for name, fresh in self._parts.items():
            if (part := _part(struct, name)) is not None or fresh is not None:
                found |= self._part_changes(name, part, fresh)
        for name, fresh_parts in self._lists.items():
            if len(parts := getattr(struct, name)) != len(fresh_parts):
                found[name] = list(parts)
            elif fresh_parts:
                for index, (part, fresh) in enumerate(zip(parts, fresh_parts, strict=True)):
                    found |= self._part_changes(f"{name}[{getattr(part, 'identifier', index)}]", part, fresh)
        return found

    @staticmethod
    def _part_changes(path: str, part: Any, fresh: "Settings | int | None") -> dict[str, Any]:
        if isinstance(fresh, Settings) and type(part) is fresh._kind:
            return {f"{path}.{name}": value for name, value in fresh.changes(part).items()}
        return {} if (part.session_uid if is_block(part) else part) == fresh else {path: part}

    def values(self) -> list[Any]:
        """All of them, but for which blocks it points to."""
        parts = [*self._parts.values(), *(part for parts in self._lists.values() for part in parts)]
        return [self._values, self._custom, *(part.values() for part in parts if isinstance(part, Settings))]
