"""Real lights in a building's lamps. They hang from its parent, in a collection of their own."""

import json
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.building.file import Building
from ...engine.catalogue.furniture import ENTRIES
from ...engine.furnishing import style_of
from ...engine.furnishing.sets import is_powered, set_of
from ...engine.furnishing.sights import lights_of
from .comparison import Settings
from .piece_objects import MIRROR

# On a light: the lamp and the pose that it was made for. On a parent: the lamps that have been given one.
_LAMP_KEY, _POSE_KEY, _LIT_KEY = "mansard_lamp", "mansard_lamp_pose", "mansard_lights"
_FLAME, _BULB = (1.0, 0.74, 0.48), (1.0, 0.92, 0.8)


def lights_in(root: Any) -> list[Any]:
    return [each for each in root.children if _LAMP_KEY in each] if _LIT_KEY in root else []


def _shared_light(name: str, colour: tuple[float, ...]) -> Any:
    """One for each class of lamp, so that a change to it reaches them all."""
    key = f"{name} {'bulb' if colour == _BULB else 'flame'}"
    if light := next((each for each in bpy.data.lights if each.get(_LAMP_KEY) == key and not each.library), None):
        return light
    made: Any = bpy.data.lights.new(key, "POINT")
    made.energy, made.color, made.shadow_soft_size = (ENTRIES[name].light or (0, 0))[1], colour, 0.06
    made[_LAMP_KEY] = key
    return made


def is_as_made(light: Any) -> bool:
    """Whether it can be removed with no loss of the artist's work."""
    fresh = bpy.data.objects.new("light", light.data)
    fresh.parent, fresh.location = light.parent, light.get(_POSE_KEY, (0, 0, 0))
    # Cut Away hides it.
    changes = Settings(fresh, ignored=("hide_viewport", "hide_render")).changes(light)
    bpy.data.objects.remove(fresh)
    return not changes and _LAMP_KEY in light.data and not light.children


def remove_lights(lights: list[Any]) -> None:
    """With the collection that was made for them, if that is then empty."""
    homes = {home for light in lights for home in light.users_collection if _LAMP_KEY in home}
    bpy.data.batch_remove(lights)
    bpy.data.batch_remove([home for home in homes if not (home.objects or home.children)])


def _home(root: Any, standing: list[Any]) -> Any:
    if homes := [home for light in standing for home in light.users_collection if _LAMP_KEY in home]:
        return homes[0]
    home = bpy.data.collections.new(f"{root.name} lights")
    home[_LAMP_KEY] = True
    root.users_collection[0].children.link(home)
    return home


def relight(root: Any, building: Building, frame: np.ndarray | None = None) -> None:
    """A light for each lamp, if its look asks for them. One that the artist has changed or deleted stays so."""
    wanted = {json.dumps(each): each for each in lights_of(building)}
    if not wanted and _LIT_KEY not in root:
        return
    remove_lights([each for each in lights_in(root) if each[_LAMP_KEY] not in wanted and is_as_made(each)])
    standing = lights_in(root)
    lit = {*str(root.get(_LIT_KEY, "")).splitlines(), *(each[_LAMP_KEY] for each in standing)}
    root[_LIT_KEY] = "\n".join(wanted)
    if not (lacking := [key for key in wanted if key not in lit]):
        return
    home, colour = _home(root, standing), _BULB if is_powered(set_of(style_of(building).name)) else _FLAME
    for key in lacking:
        name, place = wanted[key]
        light = bpy.data.objects.new(f"{name}_light", _shared_light(name, colour))
        pose = Matrix((np.eye(4) if frame is None else frame).tolist()) @ Matrix.Translation(place * MIRROR)
        light.parent, light.location = root, pose.translation
        light[_LAMP_KEY], light[_POSE_KEY] = key, light.location[:]
        home.objects.link(light)


def height_of(light: Any) -> float:
    """That it was made at, in the grid's metres."""
    return float(json.loads(light[_LAMP_KEY])[1][2])
