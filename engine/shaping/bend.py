"""How one piece's mesh departs from the square lattice."""

from typing import NamedTuple


class Bend(NamedTuple):
    """In metres, in the piece's own frame and along the file's axes."""

    rim: tuple[tuple[float, float, float], ...] = ()


NO_BEND = Bend()
