"""The panel's settings, stored on the scene."""

from dataclasses import fields
from importlib.util import find_spec

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from ..engine.generation import MAX_SEED
from ..engine.networks.sampling import Sampler
from ..primitives_library import KIT_NAMES
from .placement import CELL_METRES

EXAMPLE_PROMPTS = (
    "castle, three storeys, pitched roof",
    "castle, single-story, flat roof, simple design",
    "mansion, multi-story, flat roof, lots of windows",
    "apartment, multi-story, pitched roof, minimal windows",
    "courtyard, single-story, pitched roof, few windows",
    "a grand manor with a mansard roof and a portico",
    "a row of brick townhouses with balconies",
    "little half-timbered cottage with a porch",
    "large cathedral with towers",
    "five-storey pagoda",
    "glass skyscraper, 18 floors",
)
KIT_FROM_PROMPT = "prompt"
HAS_TORCH = find_spec("torch") is not None

_SOURCES = [
    ("model", "Trained Model", "The neural model samples the massing and the pieces"),
    ("grammar", "Procedural", "Fixed rules make the building; the model only reads the prompt"),
]
_KITS = [(KIT_FROM_PROMPT, "From Prompt", "Choose by the material or the type of building")]
_KITS += [(name, name.title(), f"The {name} kit") for name in KIT_NAMES]
_BACKENDS = [
    ("numpy", "NumPy", "Blender's own; the quicker for the shipped model"),
    ("torch", "torch", "Uses a CUDA GPU if there is one"),
]


class MansardSettings(bpy.types.PropertyGroup):
    prompt: StringProperty(name="Prompt", description="The building to make, in English", default=EXAMPLE_PROMPTS[0])
    seed: IntProperty(name="Seed", description="The same prompt and seed give the same building", min=0, max=MAX_SEED)
    source: EnumProperty(name="Source", items=_SOURCES)
    kit: EnumProperty(name="Kit", items=_KITS)
    low_detail: BoolProperty(name="Low Detail", description="Use the kit's light meshes")
    cell_size: FloatProperty(
        name="Cell (m)", description="A piece's width and height, in metres", default=CELL_METRES, min=0.01, max=100
    )
    model: StringProperty(name="Model", description="Leave empty for the shipped model", subtype="FILE_PATH")
    backend: EnumProperty(name="Back End", items=_BACKENDS)


for _setting in fields(Sampler):
    MansardSettings.__annotations__[_setting.name] = (IntProperty if _setting.type is int else FloatProperty)(
        name=_setting.name.replace("_", " ").title(),
        description=_setting.metadata["help"],
        default=_setting.default,  # type: ignore[arg-type]
        min=_setting.metadata["min"],
        max=_setting.metadata["max"],
    )

CLASSES = (MansardSettings,)
