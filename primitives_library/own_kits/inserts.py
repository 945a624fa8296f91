"""How well a leaf, frame, window or pair of shutters fits a wall's opening."""

from math import log

from ...engine.own_kits.entries import Measures

# The least and most that its width, and its height, may be of the opening's.
_RANGES = {
    "door_insert": ((0.8, 1.3), (0.88, 1.15)),
    "door_frame": ((0.7, 1.2), (0.85, 1.15)),
    "window_insert": ((0.85, 1.5), (0.85, 1.4)),
    "shutters": ((0.6, 1.4), (0.75, 1.4)),
}
_OTHER_HEAD = 1.0


def misfit_in(insert: Measures, wall: Measures) -> float | None:
    """None if it does not. One with a round head for a square one, or the reverse, counts as over 1."""
    if wall.closed or wall.leaf >= 0 or not all(wall.gap):
        return None
    size = insert.gap if insert.role in ("door_frame", "shutters") else insert.extent[1:]
    ratios = [own / gap for own, gap in zip(size, wall.gap, strict=True)]
    if not all(least <= ratio <= most for ratio, (least, most) in zip(ratios, _RANGES[insert.role], strict=True)):
        return None
    other_head = insert.arched != wall.arched and insert.role != "shutters"
    return sum(abs(log(ratio)) for ratio in ratios) + _OTHER_HEAD * other_head
