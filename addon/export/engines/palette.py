"""Few materials to a mesh, since each is a draw call. The least seen become swatches of one shared picture."""

from collections.abc import Callable
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...kits.marks import Inspector
from ...kits.materials import node_of_type
from ...scene.fingerprints import with_nodes
from ...scene.mesh_import import values_of

# A swatch is one block of a compressed texture, so its colour survives.
_SWATCH, _COLUMNS = 4, 64
_SIZE = _SWATCH * _COLUMNS
_PIXELS_A_REPEAT = 0.2  # faces keep a trace of their UVs, without which they would have no tangents
_DARK_GLASS = 0.12  # of its colour


class _Swatch(NamedTuple):
    colour: tuple[float, ...]  # linear, with alpha
    surface: tuple[float, ...]  # as glTF packs them: nothing, roughness and metallic
    emission: tuple[float, ...]


def _swatch_of(material: Any, glazed: bool) -> _Swatch:
    """Our materials keep their mean colour under their picture."""
    inputs = node_of_type(material, "BSDF_PRINCIPLED").inputs
    colour, alpha = np.array(inputs["Base Color"].default_value[:3]), inputs["Alpha"].default_value
    if alpha < 1 and not glazed:
        colour, alpha = colour * _DARK_GLASS, 1
    glow = np.array(inputs["Emission Color"].default_value[:3]) * inputs["Emission Strength"].default_value
    surface = 1, inputs["Roughness"].default_value, inputs["Metallic"].default_value, 1
    return _Swatch((*colour, alpha), surface, (*glow / max(glow.max(), 1), 1))


def _encoded(linear: np.ndarray) -> np.ndarray:
    return np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def _is_textured(material: Any) -> bool:
    inputs = node_of_type(material, "BSDF_PRINCIPLED").inputs
    return inputs["Base Color"].is_linked and inputs["Alpha"].default_value == 1


class Palette:
    """One for each file. The artist's own materials, and ours that they have changed, are never replaced."""

    def __init__(self) -> None:
        self._swatches: dict[_Swatch, int] = {}
        self._is_ours: Callable[[Any], bool] = Inspector().is_as_made
        self._opaque, self._clear = (with_nodes(bpy.data.materials.new(name)) for name in ("palette", "palette_glass"))

    def apply(self, mesh: Any, textured: int, glazed: bool = True) -> None:
        """Ours that cover most keep their pictures, up to `textured`. Unless `glazed`, glass is dark and opaque."""
        materials = list(mesh.materials)
        if not (materials and mesh.uv_layers and mesh.polygons):
            return
        slots = values_of(mesh.polygons, "material_index", 1, np.int32)[:, 0].clip(max=len(materials) - 1)
        areas = dict.fromkeys(materials, 0.0)
        for material, area in zip(
            materials, np.bincount(slots, values_of(mesh.polygons, "area", 1)[:, 0]), strict=False
        ):
            areas[material] += area
        ours = [each for each in sorted(areas, key=areas.__getitem__, reverse=True) if self._is_ours(each)]
        kept = [each for each in ours if _is_textured(each)][:textured]

        places, worn = np.full(len(materials), -1), list(materials)
        for slot, material in enumerate(materials):
            if material in ours and material not in kept and len(self._swatches) < _COLUMNS**2:
                swatch = _swatch_of(material, glazed)
                places[slot] = self._swatches.setdefault(swatch, len(self._swatches))
                worn[slot] = self._clear if swatch.colour[3] < 1 else self._opaque
        self._point_at(mesh, places[slots])
        used = list(dict.fromkeys(worn[slot] for slot in np.unique(slots)))
        mesh.materials.clear()
        for material in used:
            mesh.materials.append(material)
        renumbered = np.array([used.index(each) if each in used else 0 for each in worn], np.int32)
        mesh.polygons.foreach_set("material_index", renumbered[slots])

    @staticmethod
    def _point_at(mesh: Any, places: np.ndarray) -> None:
        """`places` has each face's swatch, or -1."""
        starts, sizes = (values_of(mesh.polygons, name, 1, np.int32)[:, 0] for name in ("loop_start", "loop_total"))
        uvs, places = values_of(mesh.uv_layers[0].uv, "vector", 2), np.repeat(places, sizes)
        traces = ((uvs - np.repeat(uvs[starts], sizes, axis=0)) * _PIXELS_A_REPEAT).clip(-1, 1)
        middles = (np.column_stack([places % _COLUMNS, places // _COLUMNS]) + 0.5) * _SWATCH
        uvs = np.where(places[:, None] < 0, uvs, (middles + traces) / _SIZE)
        mesh.uv_layers[0].uv.foreach_set("vector", uvs.astype(np.float32).ravel())

    def _image(self, field: str) -> Any:
        values = np.zeros((_COLUMNS**2, 4), np.float32)
        values[: len(self._swatches)] = np.reshape([getattr(each, field) for each in self._swatches], (-1, 4))
        values[len(self._swatches) :, 3] = 1
        image: Any = bpy.data.images.new(f"palette_{field}", _SIZE, _SIZE, alpha=True, is_data=field == "surface")
        if field != "surface":
            values[:, :3] = _encoded(values[:, :3])
        image.pixels.foreach_set(values.reshape(_COLUMNS, _COLUMNS, 4).repeat(_SWATCH, 0).repeat(_SWATCH, 1).ravel())
        image.filepath_raw = f"//textures/{image.name}.png"
        image.pack()
        return image

    def paint(self) -> None:
        """Once every mesh has its swatches."""
        images = {field: self._image(field) for field in _Swatch._fields}
        for material in (self._opaque, self._clear):
            tree: Any = material.node_tree
            inputs = node_of_type(material, "BSDF_PRINCIPLED").inputs
            nodes = {field: tree.nodes.new("ShaderNodeTexImage") for field in images}
            for field, node in nodes.items():
                node.image, node.interpolation = images[field], "Closest"
            tree.nodes.active, channels = nodes["colour"], tree.nodes.new("ShaderNodeSeparateColor")
            links = [
                (nodes["colour"].outputs["Color"], inputs["Base Color"]),
                (nodes["surface"].outputs["Color"], channels.inputs[0]),
                (channels.outputs["Green"], inputs["Roughness"]),
                (channels.outputs["Blue"], inputs["Metallic"]),
                (nodes["emission"].outputs["Color"], inputs["Emission Color"]),
                *[(nodes["colour"].outputs["Alpha"], inputs["Alpha"])] * (material == self._clear),
            ]
            for source, target in links:
                tree.links.new(source, target)
            inputs["Emission Strength"].default_value, material.use_backface_culling = 1, True
        self._clear.surface_render_method = "BLENDED"
