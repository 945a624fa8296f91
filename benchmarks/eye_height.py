"""Pictures from 1.65 m above the floor, with a figure 1.8 m tall, for the gallery."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import bmesh
import bpy
import numpy as np
from mathutils import Matrix, Vector
from PIL import Image

from mansard.addon.export.writers import scratch_scene
from mansard.addon.kits.materials import plain_material
from mansard.addon.render.picture import add_camera, add_light_and_ground, shoot, use_cycles
from mansard.engine.catalogue.fittings import ENTRANCE_DOORS

OUTSIDE = ("hut", "cottage", "house", "townhouse", "mansion", "church")
INSIDE = (
    ("house, two storeys", "inner_door"),
    ("house, two storeys", "switchback_stair"),
    ("tower", "spiral_stair"),
    ("apartment", "inner_door"),
    ("mansion", "window_wall"),
    ("church", "tall_window"),
)
EYE, UP = 1.65, Vector((0, 0, 1))
# Ellipsoids: across, height, and three radii. The head's top is at 1.8 m.
_FIGURE = (
    (0, 1.68, (0.09, 0.1, 0.12)),
    (0, 1.21, (0.2, 0.13, 0.37)),
    *((side * 0.1, 0.5, (0.09, 0.09, 0.5)) for side in (-1, 1)),
    *((side * 0.23, 1.13, (0.055, 0.06, 0.36)) for side in (-1, 1)),
)


def _add(scene, name, data, location):
    added = bpy.data.objects.new(name, data)
    scene.collection.objects.link(added)
    added.location = location
    return added


def _picture(scene, figure_at, eye, target, lens):
    body, mesh = bmesh.new(), bpy.data.meshes.new("figure")
    for across, height, radii in _FIGURE:
        matrix = Matrix.LocRotScale((across, 0, height), None, radii)
        bmesh.ops.create_icosphere(body, subdivisions=3, radius=1, matrix=matrix)
    body.to_mesh(mesh)
    mesh.materials.append(plain_material("figure", "e0561e", 0.8))
    add_camera(scene)
    level = (target - eye) * Vector((1, 1, 0))
    scene.camera.location, scene.camera.rotation_euler = eye, level.to_track_quat("-Z", "Y").to_euler()
    # Shifted and not tilted, so that walls stay upright.
    scene.camera.data.lens, scene.camera.data.shift_y = lens, (target.z - eye.z) / level.length * lens / 36
    _add(scene, "figure", mesh, figure_at).rotation_euler.z = scene.camera.rotation_euler.z
    add_light_and_ground(scene)
    use_cycles(scene, (480, 360), 5, denoise=True)
    with TemporaryDirectory() as folder:
        shoot(scene, Path(folder, "tile.png"))
        return Image.open(Path(folder, "tile.png")).convert("RGB")


def _feet(scene, grid, classes):
    """Of the lowest pieces of these classes, the frontmost first."""
    scene.view_layers[0].update()
    places = np.array([each.matrix_world.translation for each in scene.objects if each.get("mansard_class") in classes])
    lowest = places[places[:, 2] < places[:, 2].min() + 0.5]
    drop = (grid.storeys[0] - grid.slab) / 2
    return [Vector((x, y, z - drop)) for x, y, z in sorted(lowest.tolist(), key=lambda place: place[::-1])]


def _clear(scene, origin, direction):
    """Metres to what lies that way, or 0 if nothing does."""
    hit, place, *_ = scene.ray_cast(scene.view_layers[0].depsgraph, origin, direction)
    return (place - origin).length if hit else 0


def outside(building):
    with scratch_scene(building) as scene:
        doors = _feet(scene, building.grid, ENTRANCE_DOORS)
        door = min(doors, key=lambda door: _clear(scene, door + Vector((0, -0.6, EYE)), Vector((0, -1, 0))) > 0)
        front = min(each.matrix_world.translation.y for each in scene.objects if each.type == "MESH")
        away = np.clip(1.2 * max(each.matrix_world.translation.z for each in scene.objects), 8, 16)
        eye = Vector((door.x + 0.55 * away, front - away, EYE))
        return _picture(scene, door + Vector((1.1, -1.2, -door.z)), eye, door + UP * 0.33 * away, 26)


def inside(building, piece_class):
    with scratch_scene(building) as scene:
        places = _feet(scene, building.grid, {piece_class})
        feet = places[len(places) // 2]
        room = partial(_clear, scene)
        # Stand back along the longest clear line that stays indoors.
        lines = []
        for turn in np.radians(np.arange(10, 360, 20)):
            way = Vector((np.cos(turn), np.sin(turn), 0))
            start = feet + way * (2 if "stair" in piece_class else 1) + UP * EYE
            if room(start, UP) and room(start, -UP) > EYE - 0.2:
                lines.append((min(room(start, way), 5) + min(room(start, -way) or 2, 1) * 9, start, way))
        _, start, way = max(lines, key=lambda line: line[0])
        eye = start + way * (min(room(start, way), 5) - 0.4)
        lamp = bpy.data.lights.new("lamp", "POINT")
        lamp.energy, lamp.shadow_soft_size = 70, 0.2
        _add(scene, "lamp", lamp, eye.lerp(start, 0.2) - UP * 0.1)
        aside = max(way.cross(UP), UP.cross(way), key=partial(room, start))
        return _picture(scene, start - UP * EYE + aside * 0.8, eye, feet + UP * 1.5, 18)
