"""A road's surface as an object."""

import json
from typing import Any

import bpy
import numpy as np

from ...engine.steps import finish
from ...engine.streets.surface import Surface
from ...primitives_library import Kit
from ...primitives_library.bonds import metres_of
from ...primitives_library.builders.mesh import Mesh
from ..kits.assets import new_mesh
from ..kits.marks import Inspector
from ..kits.materials import kit_material
from .fingerprints import description, fingerprint

_KIT = Kit("plaster")  # any that has textures
ROAD_KEY = "mansard_road"


def road_mesh(surface: Surface, origin: np.ndarray) -> Any:
    """In metres about an origin. Its texture lies as on a map, so that it runs on across a junction."""
    inspector, vertices, corners = Inspector(), surface.vertices - origin, surface.triangles.ravel()
    materials = [finish(kit_material(_KIT, name, inspector)) for name in surface.materials]
    spans = np.array([metres_of(_KIT.material(name)) for name in surface.materials])[surface.slots]
    source = Mesh(
        vertices=vertices,
        corners=corners,
        face_sizes=np.full(len(surface.slots), 3),
        face_materials=surface.slots,
        uvs=vertices[corners, :2] / np.repeat(spans, 3, axis=0),
        materials=surface.materials,
        smooth=True,
    )
    return new_mesh("road", source, materials)


def new_road(surface: Surface, collection: Any, unit: float = 1.0) -> Any:
    """`unit` is the metres in one of the scene's."""
    origin = surface.vertices.mean(axis=0).round()
    road = bpy.data.objects.new("road", road_mesh(surface, origin))
    road.location, road.scale = origin / unit, [1 / unit] * 3
    collection.objects.link(road)
    return road


def _digest(mesh: Any) -> str:
    return fingerprint({path: each for path, each in description(mesh).items() if not path.startswith("materials")})


def lay_road(surface: Surface | None, collection: Any, unit: float) -> bool:
    """Gives a street's road this surface, with the materials that it has. False if the artist has edited its mesh."""
    surface = surface if surface and len(surface.slots) else None
    road: Any = next((each for each in collection.objects if ROAD_KEY in each and each.type == "MESH"), None)
    if road:
        old, (digest, origin, kinds) = road.data, json.loads(road[ROAD_KEY])
        if digest != _digest(old) or (not surface and (road.modifiers or road.children)):
            return False
        if surface:
            road.data = road_mesh(surface, np.array(origin))
            for slot, material in enumerate(old.materials[: len(kinds)] if kinds == list(surface.materials) else ()):
                road.data.materials[slot] = material
        else:
            bpy.data.objects.remove(road)
        bpy.data.batch_remove([old] * (not old.users))
    elif surface:
        origin = ((road := new_road(surface, collection, unit)).location * unit)[:]
    if surface:
        road[ROAD_KEY] = json.dumps([_digest(road.data), origin, surface.materials])
    return True
