"""A full set of decisions for one building: the traits asked for, and the type's habits for the rest."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ..massing import MAX_STOREYS
from ..traits import TRAITS, Traits, height_of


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
    "castle": _Habits((1, 1, 2, 2, 2, 3, 3, 4), (6, 2, 2, 0.4), (0.3, 4, 4, 1), 0.95, 0.65, 0.12, 0.08, 0.95),
    "mansion": _Habits((1, 2, 2, 2, 3, 3, 3, 4), (3, 4, 2, 2), (0.1, 1, 2, 7), 0.22, 0.06, 0.7, 0.5, 0.06),
    "townhouse": _Habits((2, 3, 3, 3, 4, 4, 5), (2, 1, 6, 2), (0.1, 1, 2, 7), 0.08, 0.03, 0.2, 0.35, 0.03),
    "apartment": _Habits((3, 3, 4, 4, 4, 5, 5, 6, 7, 9), (4, 3, 2, 2), (0.1, 2, 2, 6), 0.1, 0.1, 0.2, 0.65, 0.03),
    "skyscraper": _Habits(tuple(range(9, 21)), (8, 1, 0.4, 1), (0.1, 0.6, 1, 9), 0.1, 0.02, 0.25, 0.25, 0.03),
    "courtyard": _Habits((1, 1, 1, 2, 2, 3), (2, 4, 3, 0.6), (0.1, 1, 4, 4), 0.15, 1.0, 0.65, 0.15, 0.08),
    "cottage": _Habits((1, 1, 1, 2, 2), (0.6, 3, 7, 0.5), (0.1, 1, 4, 5), 0.06, 0.02, 0.45, 0.15, 0.03),
    "church": _Habits((1, 2, 2, 2, 3, 3), (0.6, 1, 9, 0.3), (0.1, 1, 4, 5), 0.92, 0.02, 0.2, 0.03, 0.3),
    "temple": _Habits((1, 1, 2, 3, 3, 5, 5), (0.8, 8, 2, 0.4), (0.4, 2, 4, 3), 0.06, 0.04, 0.88, 0.08, 0.03),
    "warehouse": _Habits((1, 1, 2, 2, 3), (3, 1, 6, 0.3), (0.5, 3, 4, 2), 0.1, 0.03, 0.3, 0.03, 0.03),
    "tower": _Habits((3, 4, 4, 5, 5, 6, 7, 8), (4, 5, 1, 0.5), (0.3, 3, 4, 2), 0.3, 0.0, 0.15, 0.25, 0.8),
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
    # Any type at any height now and then, so that a model learns to obey unusual prompts.
    return rng.choices(fitting, [usual.count(n) / len(usual) + 0.035 / n for n in fitting])[0]


def make_brief(wishes: Traits, rng: Random) -> Brief:
    building_type = wishes.get("type") or rng.choice(TRAITS["type"])
    habits = _HABITS[building_type]
    design = wishes.get("design") or rng.choices(["simple", "", "elaborate"], [1.3, 4, 4])[0]
    first = int(wishes.get("roof") == "pitched")
    roof = "flat" if wishes.get("roof") == "flat" else rng.choices(_ROOFS[first:], habits.roofs[first:])[0]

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
