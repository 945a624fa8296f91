"""Bounds that generating and editing share."""

from ..dressing.lettering import MAX_DENSITY
from ..errors import MansardError

MAX_SEED = 2**31 - 1
MAX_REPAIRS = 6


def checked_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise MansardError(f"The seed must be between 0 and {MAX_SEED}")
    return seed


def checked_density(density: float) -> float:
    if not 0 <= density <= MAX_DENSITY:
        raise MansardError(f"The density of dressing must be between 0 and {MAX_DENSITY:g}")
    return density
