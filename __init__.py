"""Mansard: from a prompt to a modular building. This folder is both the Blender extension and the pip package.

Names load on first use, so that enabling the add-on costs little and a prompt to JSON needs no `bpy`.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "generate": "engine.generation",
    "check": "engine.soundness",
    "depth_first_order": "engine.ordering",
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
    "register": "addon.registration",
    "unregister": "addon.registration",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)
