"""Porches and colonnades that run along a whole front, or round the building."""

from ...brief.ground import edges_of, ground_of, size_in_cells
from ...brief.roles import BODY, CLOSED
from ...massing import REACH
from ...massing.roofs import form_of
from .draft import Draft, ridge_of, roofed
from .plans import make_plain
from .scaling import grow_to

_KINDS = ("porch", "columns", "arcade")
_HIGHEST_COLUMNS = 3  # storeys


def _goes_round(draft: Draft) -> bool:
    return bool(draft.wanted(*_KINDS, extent="around"))


def _wraps(draft: Draft) -> bool:
    return bool(draft.wanted("porch", form="wraparound")) or _goes_round(draft)


def _is_grand(draft: Draft) -> bool:
    is_arcaded = any(not ask.keys() & {"side", "place"} for ask in draft.wanted("arcade")) and not draft.parts(
        "courtyard"
    )
    return is_arcaded or bool(draft.wanted(*_KINDS, extent="full") or draft.wanted(*_KINDS, proportion="tall"))


def make_way_for_a_veranda(draft: Draft) -> None:
    """A long one needs straight walls."""
    if (_wraps(draft) or _is_grand(draft)) and not draft.having("canopy"):
        make_plain(draft)
        grow_to(draft, min(max((ask.get("bays", 3) for ask in draft.wanted(*_KINDS)), default=3), REACH), 0)


def renew_porch(draft: Draft) -> None:
    """The sample's own goes where it is less than was asked for, or lies back between two wings."""
    asks = [ask for ask in draft.wanted(*_KINDS) if ask.get("side") in (None, "front") and "place" not in ask]
    front = max(y for _, y in draft.ground(*BODY))
    for part in draft.parts("porch") if asks and not draft.having("canopy") else ():
        is_slight = len(part.ground) < 3 and draft.wanted("columns", "arcade")
        is_recessed = max(y for _, y in part.ground) <= front and not draft.parts("courtyard")
        is_small = any(ask.get("size") == "small" for ask in asks) and len(part.ground) > 2
        if is_slight or is_recessed or is_small or _is_grand(draft):
            draft.remove(part.blocks)


def _spread_the_roof(draft: Draft) -> bool:
    """Over a walk round the main block, on columns as high as its walls."""
    main, is_colonnade = draft.main, bool(draft.wanted("columns", extent="around"))
    form, (x0, x1, y0, y1) = form_of(main.roof).said, edges_of(main)
    is_alone = ground_of(*draft.having(*BODY)) == ground_of(main) and not draft.brief.keys() & {"width", "depth"}
    if not is_alone or main.storeys > (_HIGHEST_COLUMNS if is_colonnade else 1) or max(size_in_cells(main)) > 8:
        return False
    walk = draft.new("porch", (x0 - 1, x1 + 1, y0 - 1, y1 + 1), main.storeys, shape=main.shape)
    if main.roof in ("swept", "conical"):
        return draft.add(walk._replace(roof=main.roof))
    if form in ("gabled", "hipped") and not draft.is_curved:
        walk = roofed(walk, form, ridge_of(main), low=True)
        draft.swap(main, main._replace(roof=walk.roof))
    return draft.add(walk)


def wrap_porch(draft: Draft) -> None:
    """Along the front and round the corner along the right side; or along the left too."""
    if not _wraps(draft) or (_goes_round(draft) and draft.having("canopy")):
        return
    if draft.is_curved and _goes_round(draft):
        before = draft.blocks
        draft.remove(draft.having("porch"))
        draft.blocks = draft.blocks if _spread_the_roof(draft) else before
        return
    draft.remove(draft.having("porch"))
    if _goes_round(draft) and _spread_the_roof(draft):
        return
    closed, (x0, x1, y0, y1) = draft.ground(*CLOSED), draft.bounds(*BODY)
    # It reaches in to the walls, wherever they stand back from the corner.
    front = min(max(y for u, y in closed if u == x) for x in range(x0, x1) if any(u == x for u, _ in closed)) + 1
    side = min(max(x for x, v in closed if v == y) for y in range(y0, y1) if any(v == y for _, v in closed)) + 1
    strips = [(x0, x1 + 1, max(front, y1 - 1), y1 + 1), (max(side, x1 - 1), x1 + 1, y0, y1)]
    strips += [(x0 - 1, x0, y0, y1 + 1)] * _goes_round(draft)
    draft.add(*(draft.new("porch", each, 1) for each in strips))
