"""The shapes of plan that have a name: as rectangles to build, and as told from the ground that is covered."""

from .ground import Ground, Rectangle, bounds_of, ground_in, notches_of

# The fewest columns and rows that show each shape.
LEAST_CELLS = {
    "rectangle": (1, 1), "square": (1, 1), "L": (2, 2), "T": (3, 2), "U": (3, 2), "H": (3, 3), "cross": (3, 3),
    "ring": (3, 3),
}  # fmt: skip
# The fewest in which each has ranges two cells deep.
ROOMY_CELLS = {"L": (4, 4), "T": (4, 4), "U": (6, 4), "H": (6, 4), "cross": (4, 4), "ring": (6, 6)}
CURVED_PLANS = ("round", "octagon")


def rectangles_of(plan: str, width: int, depth: int, least_span: int = 1) -> list[Rectangle]:
    """They overlap, so that their roofs join. The first is the main one. Arms reach toward the street."""
    columns, rows = LEAST_CELLS[plan]
    # An even span has its ridge on a grid line.
    span = (
        4 if min(width, depth) >= 11 or (min(width, depth) >= 8 and plan in ("L", "T", "cross")) else max(least_span, 2)
    )
    across, deep = min(span, (width - 1) // max(columns - 1, 1)), min(span, (depth - 1) // max(rows - 1, 1))
    if plan in ("T", "cross"):
        across = min(span + width % 2, width - 2)
    if plan in ("H", "cross"):
        deep = min(span, depth - 2)
    back, front = (0, width, 0, deep), (0, width, depth - deep, depth)
    left, right = (0, across, 0, depth), (width - across, width, 0, depth)
    # A stair would cut a ring that is one cell thick all round.
    if plan == "ring" and across == deep == 1 and depth > 3:
        back = (0, width, 0, 2)
    elif plan == "ring" and across == deep == 1 and width > 3:
        left = (0, 2, 0, depth)
    x, y = (width - across) // 2, max((depth - deep) // (3 if plan == "cross" and depth > width else 2), 1)
    stem, bar = (x, x + across, 0, depth), (0, width, y, y + deep)
    shapes = {"L": [back, left], "T": [back, stem], "U": [back, left, right], "H": [bar, left, right]}
    return (shapes | {"cross": [stem, bar], "ring": [back, front, left, right]}).get(plan, [(0, width, 0, depth)])


def plan_of(ground: Ground) -> str | None:
    """By the notches in its bounding box. A square is a rectangle here, since cells are not metres."""
    notches = notches_of(ground)
    if any(notch != ground_in(bounds_of(notch)) for notch, _ in notches):
        return None
    open_to = [opens for _, opens in notches]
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
