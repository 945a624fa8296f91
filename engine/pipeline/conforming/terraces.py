"""A terrace: a flat roof beside a room."""

from ...brief.document import Brief
from ...brief.ground import Rectangle, bounds_of, edges_of, ground_in, ground_of, placed, size_in_cells
from ...brief.roles import CLOSED, CORE, OVERHANG
from ...massing.blocks import SIDES
from .counting import Rule
from .draft import Draft
from .wings import at_a_side


def _roof_terrace(draft: Draft) -> bool:
    """The top storey is set back, or if that would leave too little of it, a stair comes up on the roof."""
    top = max(draft.having(*CORE), key=lambda each: each.storeys)
    (width, depth), (x0, x1, y0, y1) = size_in_cells(top), edges_of(top)
    if top.roof != "flat" or top.kind == "hall" or top.area < 4 or top.shape != "square":
        return False
    upper: Rectangle = (x0, x1 - width // 2, y0, y1) if width > depth else (x0, x1, y0, y1 - depth // 2)
    if (top.storeys > 1 or "storeys" not in draft.brief) and not draft.having(OVERHANG, "arcade"):
        draft.swap(top, top._replace(storeys=max(top.storeys - 1, 1)))
        return draft.add(placed(top, upper)._replace(kind="body", storeys=max(top.storeys, 2), name=""))
    return draft.add(draft.new("tower", (x0, x0 + 2, y0, y0 + 1), top.storeys + 1))


def _add_terrace(draft: Draft, ask: Brief, lacking: int) -> None:
    if ask.get("side") != "top" and draft.storeys == 1 and max(draft.kind.storeys) == 1:
        return  # it is a deck on the ground
    if ask.get("side") not in SIDES and not draft.parts("terrace") and _roof_terrace(draft) and draft.parts("terrace"):
        return

    def add(side: str) -> bool:
        """Over a porch, so that it adds nothing to the plan."""
        upstairs = ground_of(*(each for each in draft.having(*CLOSED) if each.storeys > 1 and each.kind != "hall"))
        runs = [run for run in draft.frontages(*CLOSED) if ground_in(run) & upstairs]
        x0, x1, _, y = bounds_of(ground_in(runs[0]) & upstairs) if runs else (0, 0, 0, 0)
        width = min(x1 - x0, 4 - (x1 - x0) % 2)
        x = (x0 + x1 - width) // 2
        return bool(runs) and draft.add(draft.new("porch", (x, x + width, y, y + 1 + (width == 1)), 1))

    for porch in draft.parts("porch"):
        if ask.get("side") in (None, "top", *porch.sides) and any(each.roof != "flat" for each in porch.blocks):
            for block in porch.blocks:
                draft.swap(block, block._replace(roof="flat", storeys=1))
            return
    at_a_side(draft, "terrace", ask, ("front", "right", "left", "back"), add)


# One too many keeps its flat roof, and only has no door onto it.
TERRACE = Rule(_add_terrace, lambda draft, part: None)
