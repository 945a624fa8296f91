"""What a condition takes from one piece's mesh."""

from typing import NamedTuple


class Damage(NamedTuple):
    """Only numbers, text and tuples of them, so that it can be stored with a mesh."""

    gone: bool = False


NO_DAMAGE = Damage()
