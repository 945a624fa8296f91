"""Pictures of furnished rooms: from a doorway, and from above."""

from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import bpy
import numpy as np
from mathutils import Vector
from PIL import Image, ImageDraw

import mansard
from mansard.addon.export.writers import scratch_scene
from mansard.addon.render import picture
from mansard.addon.scene.views import cut_away as hide_above
from mansard.engine.building_types import MAIN_TYPES
from mansard.engine.catalogue import IS_DOOR
from mansard.engine.furnishing import style_of
from mansard.engine.furnishing.boxes import COS, SIN, centres_of
from mansard.engine.furnishing.plans import plans_of
from mansard.engine.massing.purposes import PURPOSES
from mansard.engine.rooms.programme import Floor
from mansard.engine.rooms.programmes import programme_of

KINDS = tuple(kind for kind in PURPOSES if kind not in ("corridor", "stair", "garage"))
SIZE, EYE, LENS = (440, 330), 1.6, 15


def _may_have(built_type, kind):
    floors = [each for each in programme_of(built_type) if isinstance(each, Floor)]
    return any(kind in (*each.needs, *each.extras, *each.repeats, each.hub or "hall") for each in floors)


def _doorways(building, room):
    """Where each is, in the grid's metres, and the way in."""
    doors = building.grid.centres(building.pieces[IS_DOOR[building.pieces.classes]])
    doors = doors[(doors[:, 2] > room.floor) & (doors[:, 2] < room.floor + room.plan.height)] @ [1, 1j, 0]
    ways = room.plan.ways
    inward, places = ways[:, COS] + 1j * ways[:, SIN], centres_of(ways) + room.origin
    is_door = (abs(places[:, None] - doors) < 1.1).any(axis=1)
    return list(zip((places - 0.42 * inward)[is_door], inward[is_door], strict=True))


def unpicked_room(kind, seed):
    """Any room of a kind that has a door, in a building of any type that may have one, in that type's usual style."""
    rng, types = Random(f"{kind} {seed}"), [name for name in MAIN_TYPES if _may_have(name, kind)]
    for _ in count():
        building = mansard.generate("", rng.randrange(10**6), brief={"type": (name := rng.choice(types))}).building
        rooms = plans_of(building, style_of(building))
        if rooms := [each for each in rooms if each.room.kind == kind and _doorways(building, each)]:
            return name, building, rng.choice(rooms)


def _in_blender(point, z):
    return Vector((point.real, -point.imag, z))


def _shot(scene, size, samples):
    picture.use_cycles(scene, size, samples, denoise=True)
    scene.cycles.max_bounces, scene.cycles.use_light_tree = 2, False
    for material in bpy.data.materials:
        material.cycles.emission_sampling = "NONE"
    with TemporaryDirectory() as folder:
        picture.shoot(scene, Path(folder, "tile.png"))
        return Image.open(Path(folder, "tile.png")).convert("RGB")


def doorway(building, room, seed, size=SIZE):
    """From any of its doors, toward the middle of what shows from there. By day, with soft light from the camera."""
    (place, inward), up = Random(seed).choice(_doorways(building, room)), Vector((0, 0, 1))
    eye = _in_blender(place, room.floor + EYE)
    with scratch_scene(building) as scene:
        scene.view_layers[0].update()
        leaves = [each for each in scene.objects if each.get("mansard_class", "").endswith("_leaf")]
        bpy.data.batch_remove(
            [each for each in leaves if (each.matrix_world.translation - eye + up * EYE).length < 2.2]
        )
        low, high = room.plan.bounds
        toward = room.origin + (low + high) / 2 - place
        way = _in_blender(inward * np.exp(1j * np.clip(np.angle(toward / inward), -0.9, 0.9)), 0)
        picture.add_camera(scene)
        camera = scene.camera
        camera.location, camera.rotation_euler = eye, (way - 0.13 * up).to_track_quat("-Z", "Y").to_euler()
        camera.data.lens, camera.data.shift_y, camera.data.clip_start = LENS, -0.05, 0.03
        picture.add_light_and_ground(scene)
        # It does not fade with distance, and so stands for the daylight that many bounces would spread.
        fill = bpy.data.lights.new("fill", "POINT")
        fill.energy, fill.shadow_soft_size, fill.specular_factor, fill.use_nodes = 24, 0.15, 0, True
        falloff = fill.node_tree.nodes.new("ShaderNodeLightFalloff")
        falloff.inputs["Strength"].default_value = 1
        emission = next(node for node in fill.node_tree.nodes if node.type == "EMISSION")
        fill.node_tree.links.new(falloff.outputs["Constant"], emission.inputs["Strength"])
        scene.collection.objects.link(lamp := bpy.data.objects.new("fill", fill))
        lamp.location = eye + _in_blender((0.5 + 0.25j) * inward, 0.4)
        return _shot(scene, size, 4)


def cut_away(building, storey=1, size=(600, 450)):
    with scratch_scene(building) as scene:
        hide_above(next(each for each in scene.objects if each.parent is None), storey)
        bpy.data.batch_remove([each for each in scene.objects if each.hide_render])
        with TemporaryDirectory() as folder:
            picture.render(scene, Path(folder, "tile.png"), size, 4, 63)
            return Image.open(Path(folder, "tile.png")).convert("RGB")


def captioned(tile, words):
    ImageDraw.Draw(tile).text((5, 3), words, "black", font_size=14, stroke_width=2, stroke_fill="#dfe3e4")
    return tile
