"""How far a draw is from what was asked for, and drawing façades again until they agree."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from ..brief.document import Brief, part_of, wants
from ..brief.measuring import PART_STATES, measure_facades, sides_of, storeys_of, towers_of
from ..brief.parts import PARTS
from ..brief.sizes import footprint
from ..brief.traits import TRAITS, Traits, misses
from ..building.grid import Grid
from ..building_types import TYPES
from ..looks.variants import Variant, variants_of
from ..massing import Massing
from ..slots.order import SlotOrder
from ..slots.states import CHOICES, FIRST_ROLE, IS_FACADE, LEGAL, WINDOWS, Slot

_NEEDLE_CELLS, _NEEDLE_STOREYS = 5, 4
_FACADE_DRAWS = 5
_BIAS = 2.0  # logits


def massing_distance(
    wishes: Traits, traits: Traits, massing: Massing, grid: Grid, any_scale: bool
) -> tuple[int, float]:
    """How far a massing is from the wishes, and then by how many square metres it is out of its type's scale."""
    cells = massing.cells
    built = {**traits, **{name: "no" for name, part in PARTS.items() if not part.has_place(cells)}}
    # Only a tower should go on rising where it has next to no floor.
    heights = np.sort(cells.indoor, axis=None)
    needle = traits.get("towers") == "no" and traits.get("type") != "tower"
    needle &= heights[-1] - heights[-_NEEDLE_CELLS - 1] > _NEEDLE_STOREYS
    area, (least, most) = footprint(massing, grid), TYPES[traits["type"]].covers
    excess = 0 if any_scale else max(least - area, area - most, 0)
    # Size and design are matters of degree, and count for less.
    missed = sum(1 if name in ("size", "design") else 3 for name in misses(wishes, built))
    return 2 * needle + 2 * (excess > 0) + missed, excess


def _has_chimney(massing: Massing) -> bool:
    order = SlotOrder(massing)
    fixed, _ = order.pieces(order.roles, np.flatnonzero(order.roles < FIRST_ROLE))
    return bool((variants_of(fixed) & Variant.CHIMNEY).any())


def parts_distance(brief: Brief, wishes: Traits, massing: Massing) -> int:
    """What the networks are not told, and only another draw can bring: towers as they look, and a chimney."""
    cells, asked = massing.cells, part_of(brief, "tower") or {}
    towers = towers_of(cells)
    missed: list[int] = ["storeys" in brief and str(storeys_of(cells, towers, wishes["type"])) != wishes["storeys"]]
    if asked and (asked.keys() > {"kind"} or wishes["type"] != "tower"):
        places = [sides_of(cells, np.argwhere(each).mean(axis=0)) for each in towers]
        there = [sides for sides in places if asked.get("side") in (None, "top", *sides)]
        missed.append(2 * (len(there) != asked["count"] if "count" in asked else not there))
    if wants(brief, "chimney") and wishes["roof"] != "flat":
        missed.append(not _has_chimney(massing))
    return sum(missed)


def _facade_shortfall(traits: Traits, roles: np.ndarray, states: np.ndarray) -> np.ndarray:
    """For each choice: 1 where the traits call for more of it, -1 for less."""
    built, amounts = measure_facades(roles, states), TRAITS["windows"]
    traits = {**built, **traits}
    shortfall = WINDOWS[:CHOICES] * float(np.sign(amounts.index(traits["windows"]) - amounts.index(built["windows"])))
    for name, state in PART_STATES.items():
        if traits[name] != built[name] and LEGAL[roles, state].any():
            shortfall[state] = 1 if traits[name] == "yes" else -1
    if shortfall[Slot.WINDOW] < 0:
        # Balcony doors are glazed too.
        shortfall[Slot.BALCONY] = shortfall[Slot.BALCONY] or -0.5
    return shortfall


def fill_obediently(
    fill: Callable[[np.ndarray, np.ndarray], Iterator[int]],
    order: SlotOrder,
    states: np.ndarray,
    slots: np.ndarray,
    wanted: Traits,
    judged: np.ndarray | slice = slice(None),
) -> Generator[int, None, int]:
    """The network sees only its surroundings, and can misjudge a whole façade. Then that is drawn again.

    `fill(slots, logit_bias)` samples `states`. Yields the latest slot decided, and returns the number of redraws.
    """
    logit_bias = np.zeros(CHOICES)
    for redraws in range(_FACADE_DRAWS):
        yield from fill(slots, logit_bias)
        shortfall = _facade_shortfall(wanted, order.roles[judged], states[judged])
        slots = slots[IS_FACADE[order.roles[slots]] | (order.roles[slots] == Slot.PARAPET)]
        if not shortfall.any() or not len(slots):
            return redraws
        # A bias that overshot is eased, not reversed.
        logit_bias += shortfall * np.where(shortfall * logit_bias < 0, _BIAS / 2, _BIAS)
    return _FACADE_DRAWS - 1
