"""Traits: what the networks can be asked for, and how they are put into words."""

from collections.abc import Mapping

from ..building_types import TYPES
from ..building_types.style_habits import STYLE_HABITS
from ..massing import MAX_STOREYS
from ..massing.blocks import SHAPES
from .parts import PARTS
from .sizes import SIZES

Traits = Mapping[str, str]

TRAITS: dict[str, tuple[str, ...]] = {
    "type": tuple(TYPES),
    "height": ("single-story", "multi-story", "high-rise"),
    "storeys": tuple(str(count) for count in range(1, MAX_STOREYS + 1)),
    "roof": ("flat", "pitched"),
    "roof form": (
        *("hipped", "gabled", "mansard", "gambrel", "shed", "sawtooth", "barrel"),
        *("conical", "dome", "onion", "tiered"),
    ),
    "shape": SHAPES,  # of the main block
    "style": tuple(STYLE_HABITS),
    "size": SIZES,
    "design": ("simple", "elaborate"),
    "outline": ("real",),
    "windows": ("no", "minimal", "few", "lots of"),
    **dict.fromkeys(PARTS, ("yes", "no")),
}
# The finer trait of each pair implies the coarser.
FINER_TRAIT = {"height": "storeys", "roof": "roof form"}
# For "trait=value", the one that a model reads in its place until it has been trained on it.
KIN = {f"type={name}": f"type={kind.like}" for name, kind in TYPES.items() if kind.like}
KIN |= {f"roof form={form}": "roof form=gabled" for form in ("gambrel", "shed", "sawtooth", "barrel")}
KIN |= {f"roof form={form}": "roof form=hipped" for form in ("conical", "dome", "onion", "tiered")}
KIN |= {f"storeys={count}": f"storeys={count - 1}" for count in range(2, MAX_STOREYS + 1)}


def misses(wishes: Traits, built: Traits) -> list[str]:
    """The wishes that a measurement contradicts."""
    implied = {"roof form": "none"} if built.get("roof") == "flat" else {}
    return [name for name, value in wishes.items() if {**implied, **built}.get(name, value) != value]


def height_of(storeys: int) -> str:
    # The paper's captions call more than five storeys high-rise.
    return TRAITS["height"][(storeys > 1) + (storeys > 5)]


def storeys_wished(wishes: Traits) -> int:
    """The fewest that would do, or 0 if the height is left open."""
    return int(wishes.get("storeys", {"multi-story": 2, "high-rise": 6}.get(wishes.get("height", ""), 0)))


def caption(traits: Traits) -> str:
    """The paper's four phrases: type, height, and two features."""
    return f"{traits.get('type', 'building')}, {traits['height']}, {traits['roof']} roof, {traits['windows']} windows"


def describe(traits: Traits) -> list[str]:
    """A phrase for each trait that no finer one implies."""
    phrases = []
    for name in TRAITS:
        if name not in traits or FINER_TRAIT.get(name) in traits:
            continue
        value = traits[name]
        if name in PARTS:
            phrases.append(name if value == "yes" else f"no {name}")
        elif name in ("type", "height", "size", "style", "shape"):
            phrases += [value] * (value != "square")
        else:
            phrases.append("1 storey" if value == "1" else f"{value} {name.removesuffix(' form')}")
    return phrases
