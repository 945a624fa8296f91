"""How far a draw is from what was asked for, and drawing façades again until they agree."""

from collections.abc import Callable, Generator, Iterator

import numpy as np

from ..brief.traits import TRAITS, Traits, measure_facades, misses
from ..massing.volume import Volume
from ..slots.order import Walk
from ..slots.states import CHOICES, FACADE_ROLES, LEGAL, Slot
from ..soundness.walking import TOWER_TILES

FEATURE_FILLINGS = {"balconies": Slot.BALCONY, "battlements": Slot.BATTLEMENT}

_LADDER_STOREYS = 4
_FACADE_DRAWS = 5
_LEAN = 2.0  # logits


def massing_distance(wishes: Traits, traits: Traits, volume: Volume) -> int:
    """How far a massing is from the prompt. Size and design are matters of degree, and count for less."""
    no_place = {"battlements": not volume.terrace.any(), "balconies": volume.indoor.max() == 1}
    built = {**traits, **{name: "no" for name, lacking in no_place.items() if lacking}}
    # Only a tower should go on rising where there is no room for a stair.
    heights = np.sort(volume.indoor, axis=None)
    needle = traits.get("towers") == "no" and traits.get("type") != "tower"
    needle &= heights[-1] - heights[-TOWER_TILES - 1] > _LADDER_STOREYS
    return 2 * needle + sum(1 if name in ("size", "design") else 3 for name in misses(wishes, built))


def _facade_shortfall(traits: Traits, roles: np.ndarray, fillings: np.ndarray) -> np.ndarray:
    """For each filling: 1 where the traits call for more of it, -1 for less."""
    built, shortfall = measure_facades(roles, fillings), np.zeros(CHOICES)
    traits = {**built, **traits}
    amounts = TRAITS["windows"]
    shortfall[Slot.WINDOW] = np.sign(amounts.index(traits["windows"]) - amounts.index(built["windows"]))
    for name, filling in FEATURE_FILLINGS.items():
        if traits[name] != built[name] and LEGAL[roles, filling].any():
            shortfall[filling] = 1 if traits[name] == "yes" else -1
    if shortfall[Slot.WINDOW] < 0:
        # Balcony doors are glazed too.
        shortfall[Slot.BALCONY] = shortfall[Slot.BALCONY] or -0.5
    return shortfall


def fill_obediently(
    fill: Callable[[np.ndarray, np.ndarray], Iterator[int]],
    walk: Walk,
    fillings: np.ndarray,
    slots: np.ndarray,
    wanted: Traits,
    judged: np.ndarray | slice = slice(None),
) -> Generator[int, None, int]:
    """The network sees only its surroundings, and can misjudge a whole façade. Then that is drawn again.

    `fill(slots, lean)` samples `fillings`. Yields the latest slot decided, and returns the number of redraws.
    """
    lean = np.zeros(CHOICES)
    for redraws in range(_FACADE_DRAWS):
        yield from fill(slots, lean)
        shortfall = _facade_shortfall(wanted, walk.roles[judged], fillings[judged])
        slots = slots[np.isin(walk.roles[slots], (*FACADE_ROLES, Slot.PARAPET))]
        if not shortfall.any() or not len(slots):
            return redraws
        # A lean that overshot is eased, not reversed.
        lean += shortfall * np.where(shortfall * lean < 0, _LEAN / 2, _LEAN)
    return _FACADE_DRAWS - 1
