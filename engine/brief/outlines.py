"""The shapes of plan that have a name: as rectangles to build, and as told from the ground that is covered."""

import numpy as np

from ..graph import regions

Rectangle = tuple[int, int, int, int]  # x0, x1, y0 and y1, in cells. The front faces +y.

# The fewest columns and rows that show each shape.
LEAST_CELLS = {
    "rectangle": (1, 1), "square": (1, 1), "L": (2, 2), "T": (3, 2), "U": (3, 2), "H": (3, 3), "cross": (3, 3),
    "ring": (3, 3),
}  # fmt: skip


def rectangles_of(plan: str, width: int, depth: int) -> list[Rectangle]:
    """They overlap, so that their roofs join. The first is the main one."""
    columns, rows = LEAST_CELLS[plan]
    # An even span has its ridge on a grid line.
    span = 4 if min(width, depth) >= 12 else 2
    across, deep = min(span, (width - 1) // max(columns - 1, 1)), min(span, (depth - 1) // max(rows - 1, 1))
    back, front = (0, width, 0, deep), (0, width, depth - deep, depth)
    left, right = (0, across, 0, depth), (width - across, width, 0, depth)
    # A stair would cut a ring that is one cell thick all round.
    if plan == "ring" and across == deep == 1 and depth > 3:
        back = (0, width, 0, 2)
    elif plan == "ring" and across == deep == 1 and width > 3:
        left = (0, 2, 0, depth)
    x, y = (width - across) // 2, (depth - deep) // 2
    stem, bar = (x, x + across, 0, depth), (0, width, y, y + deep)
    shapes = {"L": [back, left], "T": [front, stem], "U": [back, left, right], "H": [bar, left, right]}
    return (shapes | {"cross": [stem, bar], "ring": [front, back, left, right]}).get(plan, [(0, width, 0, depth)])


def plan_of(covered: np.ndarray) -> str | None:
    """By the notches in its bounding box. A square is a rectangle here, since cells are not metres."""
    (x0, y0), (x1, y1) = np.argwhere(covered).min(axis=0), np.argwhere(covered).max(axis=0) + 1
    labels = regions(~covered[x0:x1, y0:y1])
    notches = [labels == label for label in np.unique(labels[labels >= 0])]
    # For each notch, the sides of the box that it opens to, by quarter turns.
    open_to = [{turn for turn in range(4) if np.rot90(notch, turn)[0].any()} for notch in notches]
    if any(notch.sum() != notch.any(axis=0).sum() * notch.any(axis=1).sum() for notch in notches):
        return None
    match sorted(map(len, open_to)):
        case []:
            return "rectangle"
        case [0]:
            return "ring"
        case [1]:
            return "U"
        case [2]:
            return "L"
        case [1, 1] if sum(open_to[0] | open_to[1]) % 2 == 0 and open_to[0] != open_to[1]:
            return "H"
        case [2, 2] if open_to[0] & open_to[1]:
            return "T"
        case [2, 2, 2, 2]:
            return "cross"
    return None
