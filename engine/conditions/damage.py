"""What conditions do to one piece's mesh."""

from typing import NamedTuple

# Heights of a cut that lie under and over any piece.
LOST, WHOLE = -9999, 9999
# What may become of a window.
PANES = ("", "lit", "broken", "boarded", "gone")
MOST_WEAR = 3


class Damage(NamedTuple):
    """Only numbers, text and tuples of them, so that it can be stored with a mesh.

    Lengths are in file units, about the centre of the class's box, unless said.
    """

    gone: bool = False
    # [x][y] how high it still stands, at points spread evenly from one side of its box to the other.
    tops: tuple[tuple[int, ...], ...] = ()
    timbers: tuple[tuple[int, ...], ...] = ()  # the two ends of each bared rafter or joist
    panes: str = ""  # one of PANES; a door can be boarded too
    wear: int = 0  # up to MOST_WEAR
    ivy: tuple[int, ...] = ()  # how high it has climbed, at points spread evenly along a wall
    moss: tuple[int, ...] = ()  # quarters of a roof that it covers, at (-, -), (-, +), (+, -) and (+, +)
    snow: int = 0  # centimetres
    seed: int = 0  # one of a few, so that pieces differ and still share meshes


NO_DAMAGE = Damage()
GONE = Damage(gone=True)
