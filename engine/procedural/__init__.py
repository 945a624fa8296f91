"""Buildings made by rules: the grammar that the model learns from, and the paper's boxes."""

from random import Random

import numpy as np

from ..massing import Block, Massing
from ..massing.volume import Volume
from ..slots.order import Walk
from .access import plan_access
from .brief import Brief
from .facades import dress
from .rooms import partition

_OPEN_PLAN = ("church", "temple", "warehouse")
_HUMBLE = ("cottage", "townhouse", "tower")


def massing_of(blocks: tuple[Block, ...], volume: Volume, brief: Brief) -> Massing:
    return plan_access(blocks, volume, grand=brief.type not in _HUMBLE)


def furnish(massing: Massing, brief: Brief, rng: Random) -> tuple[Walk, np.ndarray]:
    """A walk, and the filling of each of its slots."""
    walk = Walk(massing)
    fillings = walk.roles.copy()
    dress(walk, fillings, brief, rng)
    partition(walk, fillings, 24 if brief.type in _OPEN_PLAN else rng.choice([3, 4]), rng)
    return walk, fillings
