"""A full set of decisions for one building: the traits asked for, and the habits of its type and style for the rest."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from ..brief.parts import PARTS, Part
from ..brief.traits import TRAITS, Traits, height_of, storeys_wished
from ..building_types import TYPES, styled
from ..building_types.declaration import BuildingType, Weights
from ..building_types.style_habits import STYLE_HABITS
from ..building_types.styling import in_small_town
from ..massing import MAX_STOREYS
from .roofs import CENTRAL_FORMS

CENTRAL_SHAPES = ("round", "octagon")
_SMALL_TOWN_STOREYS = 3
_SHARES = {name: 0.5 if kind.parent else 1 for name, kind in TYPES.items()}  # of a data set


class TowerForm(NamedTuple):
    shape: str
    roof: str
    profile: str = "plumb"


@dataclass(frozen=True)
class Design:
    type: BuildingType  # as it is in this style
    style: str
    storeys: int
    roof: str  # its form
    shape: str  # of the main block
    profile: str
    tower: TowerForm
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


def _weighted(weights: Weights, rng: Random) -> str:
    return rng.choices(list(weights), list(weights.values()))[0]


def _roof_and_shape(wishes: Traits, kind: BuildingType, rng: Random) -> tuple[str, str]:
    """A cone or a dome goes with a round plan, and a ridge with a square one. Either may be asked for."""
    pitched = {form: weight for form, weight in kind.roofs.items() if form != "flat"} or {"gabled": 1, "hipped": 1}
    roofs = {"flat": {"flat": 1.0}, "pitched": pitched}.get(wishes.get("roof", ""), kind.roofs)
    roof, shapes = wishes.get("roof form") or _weighted(roofs, rng), kind.shapes or {"square": 1}
    if roof in CENTRAL_FORMS:
        shapes = {shape: shapes[shape] for shape in CENTRAL_SHAPES if shape in shapes} or {"round": 3, "octagon": 1}
    elif roof not in ("flat", "hipped", "tiered"):
        shapes = {"square": 1}
    shape = wishes.get("shape") or _weighted(shapes, rng)
    if shape in CENTRAL_SHAPES and "roof form" not in wishes and roof not in ("flat", "tiered", *CENTRAL_FORMS):
        roof = "conical" if shape == "round" else "hipped"
    return roof, shape


def implies_small_town(wishes: Traits) -> bool:
    """Whether a big type's style, or its having one storey, calls for its small form where no size is given."""
    kind, style, storeys = TYPES[wishes["type"]], wishes.get("style"), storeys_wished(wishes)
    if not kind.small_town or "size" in wishes or wishes.get("courtyard") == "yes" or storeys > _SMALL_TOWN_STOREYS:
        return False
    is_low = (storeys == 1 or wishes.get("height") == height_of(1)) and 1 not in kind.storeys
    return is_low or (style in STYLE_HABITS and style not in kind.styles and STYLE_HABITS[style].small_town)


def _scale(wishes: Traits, rng: Random) -> int:
    if "size" in wishes:
        return TRAITS["size"].index(wishes["size"])
    if implies_small_town(wishes):
        return 0
    # The full form is the one that people know a type by.
    return rng.choices(range(3), [1, 6, 3] if TYPES[wishes["type"]].small_town else [3, 5, 3])[0]


def make_design(wishes: Traits, rng: Random) -> Design:
    name = wishes.get("type") or _weighted(_SHARES, rng)
    style = wishes.get("style") or rng.choice(TYPES[name].styles)
    kind, design = styled(name, style), wishes.get("design") or rng.choice(["", "elaborate"])
    scale = _scale({**wishes, "type": name}, rng)
    if kind.small_town and not scale and wishes.get("courtyard") != "yes":
        kind = in_small_town(kind)

    def wanted(part: Part) -> bool:
        if part.name in wishes:
            return wishes[part.name] == "yes"
        chance = kind.parts.get(part.name, 0)
        return rng.random() < chance and not (part.frill and design == "simple" and chance < 1)

    storeys, (roof, shape) = _storeys(wishes, kind.storeys, rng), _roof_and_shape(wishes, kind, rng)
    profile = _weighted(kind.profiles or {"plumb": 1}, rng)
    return Design(
        type=kind,
        style=style,
        storeys=storeys,
        roof=roof,
        shape=shape,
        profile="plumb" if profile == "jettied" and storeys == 1 else profile,
        tower=TowerForm(*_weighted(kind.towers, rng).split()),
        scale=scale,
        ornament={"simple": 0.1, "": 0.55, "elaborate": 0.9}[design],
        windows=wishes.get("windows") or _weighted(kind.windows, rng),
        parts=frozenset(name for name, part in PARTS.items() if wanted(part)),
    )
