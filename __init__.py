"""Mansard: from a prompt to a modular building. This folder is both the Blender extension and the pip package.

Names load on first use, so that enabling the add-on costs little and a prompt to JSON needs no `bpy`.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "generate": "engine.generation",
    "generate_many": "engine.generation",
    "inpaint": "engine.editing.inpainting",
    "add_storey": "engine.editing.growth",
    "grow_wing": "engine.editing.growth",
    "select": "engine.editing.selection",
    "fill_blockout": "engine.blockout",
    "check": "engine.soundness",
    "depth_first_order": "engine.ordering",
    "breadth_first_order": "engine.ordering",
    "read_building": "engine.building",
    "write_building": "engine.building",
    "Building": "engine.building",
    "Sampler": "engine.networks.sampling",
    "retopologise": "engine.weaving.retopology",
    "WeaveSettings": "engine.weaving.settings",
    "Mesh": "engine.weaving.shapes",
    "Cloud": "engine.weaving.shapes",
    "MansardError": "engine.errors",
    "save": "cli.output",
    "place": "addon.placement",
    "read_scene": "addon.scene_building",
    "apply_edit": "addon.editing",
    "swap_kit": "addon.editing",
    "pack": "addon.packing",
    "unpack": "addon.packing",
    "make_kit": "addon.own_kits",
    "cut_away": "addon.views",
    "animate_rise": "addon.views",
    "register": "cli.extension",
    "unregister": "cli.extension",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
