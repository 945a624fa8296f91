"""The panel's settings, stored on the scene."""

from collections.abc import Callable
from dataclasses import fields
from importlib.util import find_spec
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ...engine.building.file import Building
from ...engine.dressing.lettering import MAX_DENSITY
from ...engine.errors import MansardError
from ...engine.furnishing.settings import MAX_FURNITURE
from ...engine.massing import MAX_STOREYS
from ...engine.networks.sampling import Sampler
from ...engine.pipeline.generation import MAX_SEED
from ...engine.renders import PASS_SUFFIXES, RENDER_SAMPLES
from ...engine.settings import Settings
from ...primitives_library import KIT_NAMES
from ...primitives_library.own_kits.mapping import OwnKit, read_kit
from ..kits.looks import AnyKit, kit_for, with_detail
from ..scene.stored_numbers import OWN_KIT_NUMBER, kit_number

EXAMPLE_PROMPTS = (
    "castle, three storeys, pitched roof",
    "castle, single-story, flat roof, simple design",
    "mansion, multi-story, flat roof, lots of windows",
    "apartment, multi-story, pitched roof, minimal windows",
    "courtyard, single-story, pitched roof, few windows",
    "a grand manor with a mansard roof and a portico",
    "brick townhouses with balconies",
    "red barn with a green roof, 12 x 20 m",
    "little half-timbered cottage with a porch",
    "large cathedral with towers",
    "five-storey pagoda",
    "glass skyscraper, 18 floors",
)
KIT_FROM_PROMPT, OWN_KIT = "prompt", "own"
HAS_TORCH = find_spec("torch") is not None

_SOURCES = [
    ("model", "Trained Model", "The neural model samples the massing and the pieces"),
    ("grammar", "Procedural", "Fixed rules make the building"),
]
_KITS = [(KIT_FROM_PROMPT, "From Prompt", "Choose by the style, the walls or the type of building", 0)]
_KITS += [(name, name.title(), f"The {name} kit", 1 + kit_number(name)) for name in KIT_NAMES]
_KITS += [(OWN_KIT, "Own Kit", "A kit made of your own meshes, from its file", 1 + OWN_KIT_NUMBER)]
_BACKENDS = [
    ("numpy", "NumPy", "Blender's own; the quicker for the shipped model"),
    ("torch", "torch", "On a CUDA or Apple GPU if there is one"),
    ("torch-half", "torch, 16-bit", "For large models on a GPU"),
    ("torch-int8", "torch, 8-bit", "For large models on the CPU"),
]


class MansardSettings(bpy.types.PropertyGroup):
    prompt: StringProperty(name="Prompt", description="The building to make, in English", default=EXAMPLE_PROMPTS[0])
    seed: IntProperty(name="Seed", description="The same prompt and seed give the same building", min=0, max=MAX_SEED)
    source: EnumProperty(name="Source", items=_SOURCES)
    kit: EnumProperty(name="Kit", items=_KITS)
    kit_file: StringProperty(name="Kit File", description="A kit saved from the Own Kit panel", subtype="FILE_PATH")
    variations: IntProperty(name="Variations", description="How many variations to make", default=4, min=2, max=16)
    storeys: IntProperty(
        name="Storeys", description="For a flat blockout; 0 takes them from the prompt", min=0, max=MAX_STOREYS
    )
    edit_prompt: StringProperty(name="Change", description="Optional: steers only the pieces that an edit makes")
    edit_seed: IntProperty(name="Take", description="The next edit's seed; it counts up by itself", min=0, max=MAX_SEED)
    remember_shape: BoolProperty(
        name="Restore Shape",
        description="Complete brings back storeys and wings that are wholly gone. Off, it closes what is left",
        default=True,
    )
    render_source: StringProperty(name="Buildings", description="A folder of building files", subtype="DIR_PATH")
    render_output: StringProperty(name="Pictures", description="A folder for the pictures", subtype="DIR_PATH")
    render_size: IntProperty(name="Size", subtype="PIXEL", default=512, min=16, max=8192)
    render_samples: IntProperty(name="Samples", default=RENDER_SAMPLES, min=1, max=4096)
    render_views: IntProperty(name="Views", description="Evenly around the building", default=1, min=1, max=36)
    render_passes: EnumProperty(
        name="Passes", items=[(name, name.title(), "") for name in PASS_SUFFIXES], options={"ENUM_FLAG"}
    )
    instanced: BoolProperty(
        name="Packed", description="Make new buildings of instances, which keep a street light. An edit unpacks one"
    )
    density: FloatProperty(
        name="Dressing",
        description="How much new buildings get: 1 is usual, and 0 only what the prompt asks for",
        default=1,
        min=0,
        max=MAX_DENSITY,
    )
    furniture: FloatProperty(
        name="Furniture", description="How much new buildings get: 1 is usual", default=1, min=0, max=MAX_FURNITURE
    )
    lights: BoolProperty(name="Lights", description="Give the lamps of new buildings real lights")
    low_detail: BoolProperty(name="Low Detail", description="Use the kit's light meshes")
    cell_size: FloatProperty(
        name="Cell (m)",
        description="Scales the building so that a cell is this wide; 0 keeps its real size",
        min=0,
        max=100,
    )
    model: StringProperty(name="Model", description="Leave empty for the shipped model", subtype="FILE_PATH")
    draft: StringProperty(
        name="Draft", description="A small model of the paper's layout, for SlowFast", subtype="FILE_PATH"
    )
    backend: EnumProperty(name="Back End", items=_BACKENDS)


def add_properties(group: type, kind: type[Settings]) -> None:
    for setting in fields(kind):
        options = {"name": setting.name.replace("_", " ").title(), "default": setting.default, **setting.metadata}
        options["description"] = options.pop("help")
        if choices := options.pop("choices", None):
            options["items"] = [(choice, choice.capitalize(), "") for choice in choices]
        make: Any = EnumProperty if choices else IntProperty if setting.type is int else FloatProperty
        group.__annotations__[setting.name] = make(**options)


add_properties(MansardSettings, Sampler)


def engine_options(settings: Any) -> dict[str, Any]:
    return {
        "sampler": Sampler.from_attributes(settings),
        "model": bpy.path.abspath(settings.model) or None,
        "draft": bpy.path.abspath(settings.draft) or None,
        "backend": settings.backend if HAS_TORCH else "numpy",
    }


def own_kit(settings: Any) -> OwnKit | None:
    """If one is chosen. Its file is read now, so that a bad one is refused before any work."""
    if settings.kit != OWN_KIT:
        return None
    if not settings.kit_file:
        raise MansardError("Choose the own kit's file, or make one in the Own Kit panel")
    return read_kit(bpy.path.abspath(settings.kit_file))


def chosen_kit(settings: Any) -> Callable[[Building], AnyKit]:
    """The kit for a building."""
    name, low_detail = None if settings.kit == KIT_FROM_PROMPT else settings.kit, settings.low_detail
    if own := own_kit(settings):
        return lambda _: with_detail(own, low_detail)
    return lambda building: kit_for(building, name, low_detail)


CLASSES = (MansardSettings,)
