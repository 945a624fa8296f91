"""A street's settings. Each street has its own on its collection, and the scene has those for the next."""

from dataclasses import fields
from typing import Any

import bpy
from bpy.props import BoolProperty, IntProperty, PointerProperty, StringProperty

from ...engine.pipeline.generation import MAX_SEED
from ...engine.streets.settings import StreetSettings
from ..jobs.streets import Wishes
from ..scene.curves import is_line
from ..scene.ground import can_be_ground
from ..scene.road_objects import ROAD_KEY
from ..scene.streets import street_of
from .settings import add_properties

EXAMPLE = "medieval village with a tavern, a forge and a chapel"


def is_terrain(candidate: Any) -> bool:
    return can_be_ground(candidate) and not (is_line(candidate) or ROAD_KEY in candidate)


class MansardStreet(bpy.types.PropertyGroup):
    prompt: StringProperty(name="Prompt", description="The settlement, and any buildings in it", default=EXAMPLE)
    seed: IntProperty(name="Seed", description="Another gives other buildings", min=0, max=MAX_SEED)
    ground: PointerProperty(
        name="Ground",
        description="The mesh that it stands on, which is not changed",
        type=bpy.types.Object,
        poll=lambda _, candidate: is_terrain(candidate),
    )
    map_file: StringProperty(name="Map", description="GeoJSON outlines of buildings", subtype="FILE_PATH")
    furnished: BoolProperty(name="Furnish", description="Furnish every building, which makes the street heavier")
    live: BoolProperty(
        name="Live", description="Update the street when its curve or its settings have been changed", default=True
    )

    def take(self, wishes: Wishes, ground: Any) -> None:
        self.prompt, self.seed, self.map_file, self.furnished = (
            wishes.prompt,
            wishes.seed,
            wishes.map_file,
            wishes.furnished,
        )
        self.ground = ground
        for each in fields(StreetSettings):
            setattr(self, each.name, getattr(wishes.settings, each.name))


add_properties(MansardStreet, StreetSettings)


def current_street(context: Any) -> Any:
    return street_of(context.view_layer.objects.active, context.scene)


def current_fields(context: Any) -> Any:
    return (current_street(context) or context.scene).mansard_street


def ground_for(street: Any, scene: Any) -> Any:
    """A street keeps its own, and a new one takes the scene's. None if it has been deleted."""
    ground = street.mansard_street.ground if street else getattr(scene, "mansard_ground", None)
    return ground if ground and ground.users_collection else None


def wishes_for(source: Any, own: Any) -> Wishes:
    settings, map_file = StreetSettings.from_attributes(own), "" if is_line(source) else own.map_file
    return Wishes(own.prompt, own.seed, settings, map_file, own.furnished)
