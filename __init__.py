"""Mansard: from a prompt to a modular building. This folder is both the Blender extension and the pip package.

Names load on first use, so that enabling the add-on costs little and a prompt to JSON needs no `bpy`.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "generate": "engine.pipeline.generation",
    "generate_many": "engine.pipeline.generation",
    "read_brief": "engine.brief.reading",
    "brief_schema": "engine.brief.schema",
    "inpaint": "engine.editing.inpainting",
    "add_storey": "engine.editing.growth",
    "grow_wing": "engine.editing.growth",
    "reshape": "engine.reshaping",
    "Blocks": "engine.reshaping",
    "MoveFace": "engine.reshaping",
    "RaiseBlock": "engine.reshaping",
    "MoveBlock": "engine.reshaping",
    "AddBlock": "engine.reshaping",
    "DeleteBlock": "engine.reshaping",
    "SetForm": "engine.reshaping",
    "SetSize": "engine.reshaping",
    "offers": "engine.reshaping",
    "replace_with": "engine.reshaping",
    "select": "engine.editing.selection",
    "edit": "engine.notes",
    "rooms_of": "engine.rooms",
    "repurpose": "engine.rooms.selecting",
    "give_purposes": "engine.rooms.assigning",
    "fill_blockout": "engine.site.building",
    "build_on": "engine.site.building",
    "Plot": "engine.site.plot",
    "Neighbour": "engine.site.plot",
    "Ground": "engine.site.ground",
    "fit_to_ground": "engine.site.fitting",
    "check_building": "engine.site.checking",
    "ground_of": "addon.scene.ground",
    "build_street": "engine.streets.street",
    "build_district": "engine.streets.district",
    "StreetSettings": "engine.streets.settings",
    "street_in_scene": "addon.jobs.streets",
    "check": "engine.soundness",
    "official": "engine.editing.official",
    "Grid": "engine.building.grid",
    "depth_first_order": "engine.building.ordering",
    "breadth_first_order": "engine.building.ordering",
    "read_building": "engine.building.file",
    "write_building": "engine.building.file",
    "Building": "engine.building.file",
    "Sampler": "engine.networks.sampling",
    "retopologise": "engine.retopology.pipeline",
    "WeaveSettings": "engine.retopology.settings",
    "Mesh": "engine.retopology.shapes",
    "Cloud": "engine.retopology.shapes",
    "MansardError": "engine.errors",
    "save": "cli.output",
    "restyle": "cli.output",
    "furnish_rooms": "cli.output",
    "place": "addon.scene.placement",
    "read_scene": "addon.scene.building",
    "apply_edit": "addon.scene.editing",
    "swap_kit": "addon.scene.restyling",
    "pack": "addon.scene.packing",
    "unpack": "addon.scene.packing",
    "make_kit": "addon.kits.own_kits",
    "cut_away": "addon.scene.views",
    "animate_rise": "addon.scene.views",
    "register": "cli.extension",
    "unregister": "cli.extension",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
