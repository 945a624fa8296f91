"""Sets of cells in plan: the ground that blocks cover, and where in a building it lies."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product

from ..catalogue import DIRECTIONS
from ..massing import Block

Cell = tuple[int, int]
Ground = frozenset[Cell]
Rectangle = tuple[int, int, int, int]  # x0, x1, y0 and y1, in cells. The front faces +y.

STEPS: list[Cell] = [(dx, dy) for dx, dy in DIRECTIONS.tolist()]  # by quarter turns


def edges_of(block: Block) -> Rectangle:
    return block.x0, block.x1, block.y0, block.y1


def placed(block: Block, edges: Rectangle) -> Block:
    x0, x1, y0, y1 = edges
    return block._replace(x0=x0, x1=x1, y0=y0, y1=y1)


def size_in_cells(block: Block) -> Cell:
    return block.x1 - block.x0, block.y1 - block.y0


@lru_cache(maxsize=512)
def ground_in(edges: Rectangle) -> Ground:
    return frozenset(product(range(*edges[:2]), range(*edges[2:])))


def ground_of(*blocks: Block) -> Ground:
    return frozenset().union(*(ground_in(edges_of(block)) for block in blocks))


def bounds_of(ground: Iterable[Cell]) -> Rectangle:
    xs, ys = zip(*ground, strict=True)
    return min(xs), max(xs) + 1, min(ys), max(ys) + 1


def shifted(ground: Ground, turn: int) -> Ground:
    dx, dy = STEPS[turn % 4]
    return frozenset((x + dx, y + dy) for x, y in ground)


def around(ground: Ground) -> Ground:
    """The cells that share a side with it."""
    return frozenset().union(*(shifted(ground, turn) for turn in range(4))) - ground


def areas_of(ground: Ground) -> list[Ground]:
    """Its joined parts."""
    areas, left = [], set(ground)
    while left:
        left.remove(first := min(left))
        area = [first]
        for x, y in area:
            beside = left.intersection([(x + dx, y + dy) for dx, dy in STEPS])
            left -= beside
            area += beside
        areas.append(frozenset(area))
    return areas


def notches_of(ground: Ground) -> list[tuple[Ground, set[int]]]:
    """What it leaves open of its bounding box, each with the quarter turns in which that opens to the outside."""
    box = ground_in(bounds_of(ground))
    return [(each, {turn for turn in range(4) if shifted(each, turn) - box}) for each in areas_of(box - ground)]


def sides_of(ground: Iterable[tuple[float, float]], bounds: Rectangle) -> frozenset[str]:
    """Where its middle lies in a building."""
    xs, ys = zip(*ground, strict=True)
    x0, x1, y0, y1 = bounds
    x, y = (sum(xs) / len(xs) + 0.5 - x0) / (x1 - x0), (sum(ys) / len(ys) + 0.5 - y0) / (y1 - y0)
    tests = {"left": x < 0.4, "right": x > 0.6, "back": y < 0.4, "front": y > 0.6}
    sides = {side for side, holds in tests.items() if holds}
    middle = set() if sides & {"left", "right"} else {"centre"}
    return frozenset(sides | middle | ({"corner"} if len(sides) == 2 else set()))


def centred(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """About the origin."""
    x0, x1, y0, y1 = bounds_of(ground_of(*blocks))
    return tuple(block.moved(-((x0 + x1 + 1) // 2), -((y0 + y1 + 1) // 2)) for block in blocks)
