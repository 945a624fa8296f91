"""How far a draw is from what was asked for."""

import numpy as np

from .fillings import CHOICES, LEGAL, Slot
from .massing.volume import Volume
from .soundness.walking import TOWER_TILES
from .traits import TRAITS, Traits, measure_facades, misses
from .walk import Walk

_LADDER_STOREYS = 4


def massing_distance(wishes: Traits, traits: Traits, volume: Volume) -> int:
    """How far a massing is from the prompt. Size and design are matters of degree, and count for less."""
    no_place = {"battlements": not volume.terrace.any(), "balconies": volume.indoor.max() == 1}
    built = {**traits, **{name: "no" for name, lacking in no_place.items() if lacking}}
    # Only a tower should go on rising where there is no room for a stair.
    heights = np.sort(volume.indoor, axis=None)
    needle = traits.get("towers") == "no" and traits.get("type") != "tower"
    needle &= heights[-1] - heights[-TOWER_TILES - 1] > _LADDER_STOREYS
    return 2 * needle + sum(1 if name in ("size", "design") else 3 for name in misses(wishes, built))


def facade_shortfall(traits: Traits, walk: Walk, fillings: np.ndarray) -> np.ndarray:
    """For each filling: 1 where the traits call for more of it, -1 for less."""
    built, shortfall = measure_facades(walk, fillings), np.zeros(CHOICES)
    amounts = TRAITS["windows"]
    shortfall[Slot.WINDOW] = np.sign(amounts.index(traits["windows"]) - amounts.index(built["windows"]))
    for name, filling in (("balconies", Slot.BALCONY), ("battlements", Slot.BATTLEMENT)):
        if traits[name] != built[name] and LEGAL[walk.roles, filling].any():
            shortfall[filling] = 1 if traits[name] == "yes" else -1
    if shortfall[Slot.WINDOW] < 0:
        # Balcony doors are glazed too.
        shortfall[Slot.BALCONY] = shortfall[Slot.BALCONY] or -0.5
    return shortfall
