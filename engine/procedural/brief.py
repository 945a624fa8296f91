"""A full set of decisions for one building: the traits asked for, and the type's habits for the rest."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ..brief.traits import TRAITS, Traits, height_of
from ..massing import MAX_STOREYS


class _Habits(NamedTuple):
    storeys: tuple[int, ...]
    roofs: tuple[float, ...]  # weights of flat, hipped, gabled, mansard
    windows: tuple[float, ...]  # weights of no, minimal, few, lots of
    towers: float
    courtyard: float
    columns: float
    balconies: float
    battlements: float


_HABITS = {
    "castle": _Habits((2, 2, 2, 3, 3, 3, 4), (5, 3, 2, 0), (0, 1, 5, 1.5), 1, 0.7, 0.08, 0.03, 1),
    "mansion": _Habits((2, 2, 3, 3, 3, 4), (1.5, 4, 2, 3), (0, 0, 1, 9), 0.2, 0, 0.7, 0.55, 0),
    "townhouse": _Habits((3, 3, 4, 4, 4, 5), (1.5, 0.5, 8, 0), (0, 0, 0, 1), 0.05, 0, 0.15, 0.35, 0),
    "apartment": _Habits((4, 4, 5, 5, 5, 6, 7, 8), (4, 3, 2, 3), (0, 0, 1, 9), 0.08, 0.08, 0.2, 0.8, 0),
    "skyscraper": _Habits(tuple(range(10, 21)), (1, 0, 0, 0), (0, 0, 0, 1), 0.2, 0, 0.25, 0.1, 0),
    "courtyard": _Habits((1, 2, 2, 2, 3), (0.7, 4, 3, 0), (0, 0, 3, 6), 0.2, 1, 0.7, 0.25, 0),
    "cottage": _Habits((1, 1, 2, 2), (0, 2, 8, 0), (0, 0, 2, 7), 0.04, 0, 0.45, 0.2, 0),
    "church": _Habits((2, 2, 3, 3, 3), (0, 0, 1, 0), (0, 0, 2, 7), 1, 0, 0.15, 0, 0.5),
    "temple": _Habits((2, 3, 3, 5, 5, 5, 7), (0, 8, 1.5, 0), (0, 0, 3, 6), 0, 0, 0.95, 0, 0),
    "warehouse": _Habits((2, 2, 3, 3, 4), (1, 0, 7, 0), (0, 0.5, 4, 4), 0.15, 0, 0.35, 0, 0),
    "tower": _Habits((4, 5, 5, 6, 7, 8), (5, 5, 0, 0), (0, 0.5, 5, 3), 0.45, 0, 0.15, 0.25, 1),
}
_ROOFS = ("flat", *TRAITS["roof form"])


@dataclass(frozen=True)
class Brief:
    type: str
    storeys: int
    roof: str
    scale: int  # 0 to 2
    ornament: float  # the chance of each optional part
    windows: str
    towers: bool
    courtyard: bool
    columns: bool
    balconies: bool
    battlements: bool


def _storeys(wishes: Traits, usual: tuple[int, ...], rng: Random) -> int:
    if "storeys" in wishes:
        return int(wishes["storeys"])
    fitting = [n for n in range(1, MAX_STOREYS + 1) if wishes.get("height") in (None, height_of(n))]
    return rng.choice([n for n in usual if n in fitting] or fitting[:3])


def make_brief(wishes: Traits, rng: Random) -> Brief:
    building_type = wishes.get("type") or rng.choice(TRAITS["type"])
    habits = _HABITS[building_type]
    design = wishes.get("design") or rng.choice(["", "elaborate"])
    first = int(wishes.get("roof") == "pitched")
    weights = habits.roofs[first:] if any(habits.roofs[first:]) else None
    roof = "flat" if wishes.get("roof") == "flat" else rng.choices(_ROOFS[first:], weights)[0]

    def feature(name: str, frill: bool = False) -> bool:
        if name in wishes:
            return wishes[name] == "yes"
        return rng.random() < getattr(habits, name) and not (frill and design == "simple")

    return Brief(
        type=building_type,
        storeys=_storeys(wishes, habits.storeys, rng),
        roof=wishes.get("roof form", roof),
        scale=TRAITS["size"].index(wishes["size"]) if "size" in wishes else rng.choices(range(3), [2, 5, 4])[0],
        ornament={"simple": 0.1, "": 0.55, "elaborate": 0.9}[design],
        windows=wishes.get("windows") or rng.choices(TRAITS["windows"], habits.windows)[0],
        towers=feature("towers"),
        courtyard=feature("courtyard"),
        columns=feature("columns", frill=True),
        balconies=feature("balconies", frill=True),
        battlements=feature("battlements"),
    )
