"""Traits: what a prompt can ask for, measured from a building's geometry and put into words."""

from collections.abc import Mapping

import numpy as np

from ..graph import regions
from ..massing import MAX_STOREYS, ROOFS, Block
from ..massing.volume import Volume
from ..slots.order import Walk
from ..slots.states import FACADE_ROLES, Slot

Traits = Mapping[str, str]

_YES_NO = ("yes", "no")
TRAITS: dict[str, tuple[str, ...]] = {
    "type": (
        *("castle", "mansion", "townhouse", "apartment", "skyscraper", "courtyard"),
        *("cottage", "church", "temple", "warehouse", "tower"),
    ),
    "height": ("single-story", "multi-story", "high-rise"),
    "storeys": tuple(str(count) for count in range(1, MAX_STOREYS + 1)),
    "roof": ("flat", "pitched"),
    "roof form": ("hipped", "gabled", "mansard"),
    "size": ("small", "medium", "large"),
    "design": ("simple", "elaborate"),
    "outline": ("real",),
    "towers": _YES_NO,
    "courtyard": _YES_NO,
    "columns": _YES_NO,
    "windows": ("no", "minimal", "few", "lots of"),
    "balconies": _YES_NO,
    "battlements": _YES_NO,
    "material": ("plaster", "stone", "timber", "brick", "modern", "lacquer", "blockout"),
}
# The finer trait of each pair implies the coarser.
FINER_TRAIT = {"height": "storeys", "roof": "roof form"}
FEATURES = tuple(name for name, values in TRAITS.items() if values == _YES_NO)
_USUAL_MATERIALS = {
    "castle": ("stone",),
    "church": ("stone",),
    "tower": ("stone",),
    "cottage": ("timber",),
    "temple": ("lacquer",),
    "townhouse": ("brick", "brick", "timber"),
    "apartment": ("brick", "plaster"),
    "warehouse": ("brick",),
    "skyscraper": ("modern",),
}

# Footprints, in cells, below which a type counts as small and above which as large.
_SIZES = {
    "castle": (90, 160),
    "mansion": (56, 100),
    "townhouse": (32, 64),
    "apartment": (56, 100),
    "skyscraper": (36, 70),
    "courtyard": (90, 160),
    "cottage": (14, 28),
    "church": (50, 90),
    "temple": (60, 140),
    "warehouse": (70, 150),
    "tower": (14, 32),
}


def trait_indices(traits: Traits) -> np.ndarray:
    """One number for each trait: 0 where it is left open."""
    return np.array([values.index(traits[name]) + 1 if name in traits else 0 for name, values in TRAITS.items()])


def material_for(traits: Traits, seed: int) -> str:
    usual = _USUAL_MATERIALS.get(traits.get("type", ""), ("plaster",))
    return traits.get("material", usual[seed % len(usual)])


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


def _yes_no(condition: object) -> str:
    return "yes" if condition else "no"


def measure_massing(blocks: tuple[Block, ...], volume: Volume, building_type: str | None) -> dict[str, str]:
    """The type is a name for the plan, not a measurement; it sets the scale for size. Towers add no storeys."""
    storeys = max((block.storeys for block in blocks if block.kind == "body"), default=1)
    traits = {"height": height_of(storeys), "storeys": str(storeys)}
    in_tower = Volume(block for block in blocks if block.kind == "tower").indoor > 0
    roofs = [ROOFS[index] for index in volume.roof[(volume.indoor > 0) & ~in_tower].tolist() or [0]]
    areas = {form: sum(form in roof for roof in roofs) for form in TRAITS["roof form"]}
    traits["roof"] = "pitched" if 2 * sum(areas.values()) > len(roofs) else "flat"
    if traits["roof"] == "pitched":
        traits["roof form"] = max(areas, key=areas.__getitem__)
    if building_type:
        small, large = _SIZES[building_type]
        footprint = int((volume.storeys > 0).sum())
        traits |= {"type": building_type, "size": TRAITS["size"][(footprint >= small) + (footprint > large)]}
    if len(blocks) <= 4 and not volume.porch.any():
        traits["design"] = "simple"
    elif len(blocks) >= 5:
        traits["design"] = "elaborate"
    traits["towers"] = _yes_no(in_tower.any())
    traits["courtyard"] = _yes_no((regions(volume.indoor == 0) > 0).any())
    traits["columns"] = _yes_no(volume.porch.any())
    return traits


def measure_facades(roles: np.ndarray, fillings: np.ndarray) -> dict[str, str]:
    facade = fillings[np.isin(roles, FACADE_ROLES)]
    glazed = np.isin(facade, (Slot.WINDOW, Slot.BALCONY)).sum() / max(len(facade), 1)
    # Balcony doors add to the glazing, but are not windows by themselves.
    glazed *= Slot.WINDOW in facade
    return {
        "windows": TRAITS["windows"][np.searchsorted([0, 0.28, 0.62], glazed)],
        "balconies": _yes_no(Slot.BALCONY in fillings),
        "battlements": _yes_no(Slot.BATTLEMENT in fillings),
    }


def measure(walk: Walk, fillings: np.ndarray, building_type: str | None) -> dict[str, str]:
    return measure_massing(walk.massing.blocks, walk.volume, building_type) | measure_facades(walk.roles, fillings)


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
        if name in FEATURES:
            phrases.append(name if value == "yes" else f"no {name}")
        elif name in ("type", "height", "size", "material"):
            phrases.append(value)
        else:
            phrases.append("1 storey" if value == "1" else f"{value} {name.removesuffix(' form')}")
    return phrases
