"""Size and proportions, where a brief gives them in words."""

from math import sqrt

from ...brief.sizes import SIZES, footprint, size_of
from ...massing import Massing
from .draft import Draft
from .scaling import cells_across, resize


def conform_size(draft: Draft) -> None:
    brief, (low, high) = draft.brief, draft.kind.medium
    if brief.keys() & {"width", "depth", "units"}:
        return
    width, depth = cells_across(draft)
    if "narrow" in brief.get("proportions", ()) and not draft.is_a_tower:
        resize(draft, min(width, max(2 * depth // 3, 2)), max(depth, 3))
    elif "long" in brief.get("proportions", ()):
        resize(draft, *((max(width, 2 * depth + 1), depth) if width >= depth else (width, max(depth, 2 * width + 1))))
    for _ in range(4 if "size" in brief else 0):
        area = footprint(Massing.of(draft.blocks), draft.grid)
        if size_of(area, draft.kind) == brief["size"]:
            return
        scale = sqrt((0.8 * low, sqrt(low * high), 1.2 * high)[SIZES.index(brief["size"])] / area)
        now = cells_across(draft)
        counts = [max(round(count * scale), 1) for count in now]
        if tuple(counts) == now:
            counts[now[1] > now[0]] += 1 if scale > 1 else -(max(now) > 1)
        resize(draft, *((counts[0],) * 2 if now[0] == now[1] and draft.is_curved else counts))
