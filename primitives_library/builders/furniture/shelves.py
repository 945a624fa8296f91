"""Open shelves, and what fills them."""

from itertools import product

from . import things
from .joiner import Joiner, furniture
from .stores import crate


def _books(s: Joiner, x: tuple[float, float], w: float, top: float, count: int) -> None:
    for shelf in s.shelving(x, w, (0, top), count):
        things.books(shelf, x[1] - 0.03, w - 0.035, 0.3)


@furniture
def bookcase(s: Joiner, d: float, w: float) -> None:
    _books(s, (-d, d - 0.02), w - 0.003, 2.0, 5)
    if not s.powered:
        s.slab(d, w, (2.0, 2.07), "wood")


@furniture
def low_bookcase(s: Joiner, d: float, w: float) -> None:
    _books(s, (-d, d), w, 0.85, 2)


@furniture
def book_stack(s: Joiner, d: float, w: float) -> None:
    for side in (s, s.at(yaw=180)):
        _books(side, (0, d), w, 2.05, 5)


def _rack(s: Joiner, d: float, w: float, top: float, levels: tuple[float, ...], post: str, board: str) -> list[Joiner]:
    for x, y in product((-1, 1), repeat=2):
        s.slab((x * d, x * (d - 0.05)), (y * w, y * (w - 0.05)), (0, top), post)
    for z in levels:
        s.slab(d - 0.006, w - 0.006, (z - 0.05, z), board)
    return [s.at(z=z) for z in levels]


@furniture
def storage_shelves(s: Joiner, d: float, w: float) -> None:
    material = "metal" if s.powered else "wood"
    shelves = _rack(s, d, w, 1.93, (0.14, 0.62, 1.1, 1.58), material, material)
    for number, shelf in enumerate(shelves):
        if number == 2:
            things.row(shelf, w - 0.06, 5, things.jar)
        else:
            things.row(shelf, w - 0.05, 3, things.carton)


@furniture
def pallet_rack(s: Joiner, d: float, w: float) -> None:
    for shelf in _rack(s, d, w, 2.88, (0.14, 1.1, 2.06), *(("blue", "red") if s.powered else ("wood", "wood"))):
        for y in s.luck.sample((-0.72, 0, 0.72), s.luck.choice((2, 3, 3))):
            crate(shelf.at(y=y), 0.4, 0.32, s.luck.uniform(0.5, 0.8))


@furniture
def wall_shelf(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (0.08, 0.105), "wood")
    for y in (0.1 - w, w - 0.1):
        s.profile([(-d, 0), (d / 2, 0.08), (-d, 0.08)], (y - 0.012, y + 0.012), "metal")
    things.books(s.at(y=w / 2, z=0.105), d - 0.03, w / 2 - 0.03, 0.24)
    things.jar(s.at(y=-w / 2, z=0.105))
