"""A full set of decisions for one building: the traits asked for, and the type's habits for the rest."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from ..brief.parts import PARTS, Part
from ..brief.traits import TRAITS, Traits, height_of
from ..building_types import TYPES
from ..building_types.declaration import BuildingType
from ..massing import MAX_STOREYS


@dataclass(frozen=True)
class Design:
    type: BuildingType
    storeys: int
    roof: str
    scale: int  # 0 to 2
    ornament: float  # the chance of each optional block
    windows: str
    parts: frozenset[str]

    def has(self, part: str) -> bool:
        return part in self.parts


def _storeys(wishes: Traits, usual: tuple[int, ...], rng: Random) -> int:
    if "storeys" in wishes:
        return int(wishes["storeys"])
    fitting = [n for n in range(1, MAX_STOREYS + 1) if wishes.get("height") in (None, height_of(n))]
    return rng.choice([n for n in usual if n in fitting] or fitting[:3])


def _weighted(weights: Mapping[str, float], rng: Random) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def make_design(wishes: Traits, rng: Random) -> Design:
    kind = TYPES[wishes.get("type") or rng.choice(TRAITS["type"])]
    design = wishes.get("design") or rng.choice(["", "elaborate"])
    pitched = {form: weight for form, weight in kind.roofs.items() if form != "flat"}
    roofs = {"flat": {"flat": 1.0}, "pitched": pitched or dict.fromkeys(TRAITS["roof form"], 1.0)}

    def wanted(part: Part) -> bool:
        if part.name in wishes:
            return wishes[part.name] == "yes"
        return rng.random() < kind.parts.get(part.name, 0) and not (part.frill and design == "simple")

    return Design(
        type=kind,
        storeys=_storeys(wishes, kind.storeys, rng),
        roof=wishes.get("roof form") or _weighted(roofs.get(wishes.get("roof", ""), kind.roofs), rng),
        scale=TRAITS["size"].index(wishes["size"]) if "size" in wishes else rng.choices(range(3), [3, 5, 3])[0],
        ornament={"simple": 0.1, "": 0.55, "elaborate": 0.9}[design],
        windows=wishes.get("windows") or _weighted(kind.windows, rng),
        parts=frozenset(name for name, part in PARTS.items() if wanted(part)),
    )
