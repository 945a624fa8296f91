"""What a brief did not ask for gives way to what it did."""

from ...brief.document import least_of, wants
from ...brief.ground import ground_of, size_in_cells
from .draft import Draft
from .scaling import cells_across, resize

_AGAINST_A_WALL = ("fire escape", "outside stair", "bay window", "ladder", "spiral stair", "scaffolding")
_CROWD, _ROOM_FOR_A_CROWD = 3, 4  # so many towers or domes need a body of so many cells each way


def grow_for_a_crowd(draft: Draft) -> None:
    if any(least_of(ask) >= _CROWD for kind in ("tower", "spire", "dome") for ask in draft.asks(kind)):
        is_free = not draft.brief.keys() & {"width", "depth", "size", "units"} and not draft.parts("courtyard")
        x0, x1, y0, y1 = draft.bounds("main", "range", "wing")
        more = (max(_ROOM_FOR_A_CROWD + draft.is_curved - own, 0) * is_free for own in (x1 - x0, y1 - y0))
        resize(draft, *(count + extra for count, extra in zip(cells_across(draft), more, strict=True)))


def leave_the_metres_to_the_body(draft: Draft) -> None:
    """An apse or a tower would take too many of them for the roof to have the span that it needs."""
    if draft.brief.keys() & {"width", "depth"} and draft.least_span > 1:
        lengths = (draft.brief[key] / draft.grid.bay for key in ("width", "depth") if key in draft.brief)
        if min(lengths) < draft.least_span + 2:
            draft.remove(draft.having("apse", *["tower"] * (not wants(draft.brief, "tower", "spire"))))


def bare_a_wall(draft: Draft) -> None:
    """A peristyle shrinks to a portico, and a porch that hides all of a small front goes."""
    if not wants(draft.brief, *_AGAINST_A_WALL) or wants(draft.brief, "porch", "columns", "arcade"):
        return
    main = draft.main
    for canopy in draft.having("canopy") if min(size_in_cells(main)) > 1 and not draft.is_curved else ():
        if "width" not in draft.brief and "depth" not in draft.brief:
            draft.swap(canopy, canopy._replace(x0=main.x0, x1=main.x1, y0=main.y0))
    if any(ask.get("side") == "front" and ask.get("count") != 0 for ask in draft.asks("bay window")):
        front = {(x, main.y1) for x in range(main.x0, main.x1)}
        draft.remove(each for each in draft.having("porch") if front <= ground_of(each))
