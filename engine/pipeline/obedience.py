"""What is drawn again: a massing that is malformed or out of scale, and façades that contradict their traits."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from ..brief.ground import areas_of, ground_of
from ..brief.measuring import PART_STATES, measure_facades, measure_shape
from ..brief.sizes import footprint
from ..brief.traits import TRAITS, Traits, misses
from ..building.grid import Grid
from ..building_types import TYPES, styled
from ..massing import Massing
from ..massing.blocks import unmirrored
from ..procedural.compositions import windows_of
from ..shaping.roofs import loses_its_form
from ..slots.order import SlotOrder
from ..slots.states import CHOICES, IS_FACADE, LEGAL, STATE_NAMES, WINDOWS, Slot

_NEEDLE_CELLS, _NEEDLE_STOREYS = 5, 4
_LEAST_OF_MEDIUM = 0.25  # the grammar's smallest of a type covers about a third of a medium one
_FACADE_DRAWS = 5
_BIAS, _UNUSUAL = 2.0, 6.0  # logits


def oddness(massing: Massing, grid: Grid, wishes: Traits, any_scale: bool) -> tuple[int, float]:
    """What no rule mends in a sampled massing; and then by how many square metres it is out of its type's scale."""
    kind, traits = TYPES[wishes["type"]], measure_shape(massing)
    # Only a tower should go on rising where it has next to no floor.
    heights = np.sort(massing.cells.indoor, axis=None)
    needle = traits["towers"] == "no" and not kind.stacked
    needle &= heights[-1] - heights[-_NEEDLE_CELLS - 1] > _NEEDLE_STOREYS
    apart = len(areas_of(ground_of(*unmirrored(massing.blocks)))) > 1
    area, (least, most) = footprint(massing, grid), kind.covers
    least = least if kind.small_town else max(least, _LEAST_OF_MEDIUM * kind.medium[0])
    excess = 0 if any_scale else max(least - area, area - most, 0)
    return 2 * (needle + apart + loses_its_form(massing) + (excess > 0)) + ("design" in misses(wishes, traits)), excess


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


def _unusual_windows(traits: Traits) -> np.ndarray:
    """A mask of the choices that are windows, and that the type's façades never have."""
    if "type" not in traits:
        return np.zeros(CHOICES, bool)
    usual = windows_of(styled(traits["type"], traits.get("style")).facade)
    return (WINDOWS & ~np.isin(STATE_NAMES, list(usual)))[:CHOICES]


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
    # Or a push for more windows could end in a cottage with a curtain wall.
    unusual = -_UNUSUAL * _unusual_windows(wanted)
    for redraws in range(_FACADE_DRAWS):
        yield from fill(slots, logit_bias + unusual)
        shortfall = _facade_shortfall(wanted, order.roles[judged], states[judged])
        slots = slots[IS_FACADE[order.roles[slots]] | (order.roles[slots] == Slot.PARAPET)]
        if not shortfall.any() or not len(slots):
            return redraws
        # A bias that overshot is eased, not reversed.
        logit_bias += shortfall * np.where(shortfall * logit_bias < 0, _BIAS / 2, _BIAS)
    return _FACADE_DRAWS - 1
