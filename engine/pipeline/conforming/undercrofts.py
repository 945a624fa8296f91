"""Upper floors that stand over open air: on posts, or on nothing."""

from ...brief.ground import Rectangle, areas_of, bounds_of, edges_of, ground_in, ground_of, shifted, size_in_cells
from ...brief.roles import OPEN, OVERHANG
from .draft import Draft
from .plans import make_plain
from .scaling import cells_across, grow_to, resize
from .storeys import set_storeys

_CANTILEVER = 2  # cells
_ON_POSTS = ("posts", "arcade")


def _wish(draft: Draft) -> tuple[str, int, int, int] | None:
    """With the storeys, and the cells each way, that it needs."""
    if draft.is_curved or "units" in draft.brief:
        return None
    if draft.brief.get("profile") == "flared":
        return "flared", 3, 6, 5
    if draft.wanted("columns", "arcade", place="beneath"):
        return "posts", 2, 4, 3
    if draft.wanted("arcade", storey=1) and draft.kind.family != "sacred" and not draft.wanted("courtyard"):
        return "arcade", 2, 7 if draft.wanted("tower") else 4, 3
    return ("cantilever", 2, 5, 3) if draft.wanted("jetty", size="large") else None


def prepare_undercroft(draft: Draft) -> None:
    if wish := _wish(draft):
        _, storeys, width, depth = wish
        make_plain(draft)
        own = draft.storeys
        draft.remove(draft.having(*OPEN, "arcade", "stair head", "tier", *["drum"] * (not draft.wanted("dome"))))
        draft.swap(draft.main, draft.main._replace(kind="body"))
        set_storeys(draft, own if "storeys" in draft.brief else max(storeys, own * (wish[0] in ("flared", "arcade"))))
        grow_to(draft, width, depth)
        if wish[0] not in _ON_POSTS and not draft.brief.keys() & {"width", "depth"} and len(draft.blocks) == 1:
            resize(draft, *map(min, cells_across(draft), (width + 2, depth + 1)))


def _flares(edges: Rectangle, storeys: int) -> list[tuple[Rectangle, int]]:
    """Each ring of the front and the sides is open to one storey less than the ring outside it."""
    x0, x1, y0, y1 = edges
    rings = min(storeys - 1, (x1 - x0 - 2) // 2, y1 - y0 - 2, 3)
    return [
        (strip, round((storeys - 1) * (rings - n) / rings))
        for n in range(rings)
        for strip in (
            (x0 + n, x1 - n, y1 - n - 1, y1 - n),
            (x0 + n, x0 + n + 1, y0, y1 - n - 1),
            (x1 - n - 1, x1 - n, y0, y1 - n - 1),
        )
    ]


def add_undercroft(draft: Draft) -> None:
    main, wish = draft.main, _wish(draft)
    (x0, x1, y0, y1), (width, depth) = edges_of(main), size_in_cells(main)
    if not wish or main.storeys < 2 or width < 3 or depth < 2:
        return
    others = ground_of(*draft.having("tower", "gateway"))
    runs = [bounds_of(run) for run in areas_of(ground_in((x0, x1, y1 - 1, y1)) - others)]
    if bays := next((ask["bays"] for ask in draft.wanted("arcade") if "bays" in ask), 0):
        left, right, *rest = max(runs, key=lambda run: run[1] - run[0], default=(x0, x1, y1 - 1, y1))
        left += max(right - left - bays, 0) // 2
        runs = [(left, min(left + bays, right), rest[0], rest[1])]
    strips = {
        "arcade": [(run, 1) for run in runs],
        "flared": _flares(edges_of(main), main.storeys),
        "posts": [((x0, x1, y0 + 1, y1), 1)],
        "cantilever": [((x1 - min(_CANTILEVER, width - 2), x1, y0, y1), 1)],
    }[wish[0]]
    under = frozenset().union(*(ground_in(edges) for edges, _ in strips))
    rim = [cell for turn in range(4) for cell in shifted(under, turn) - under]
    # With more of its rim walled, it would pass for a room that has lost a wall, and so it stands on posts.
    is_bare = wish[0] not in _ON_POSTS and 3 * sum(cell in ground_of(main) for cell in rim) <= len(rim)
    for number, (edges, storeys) in enumerate(strips, 1):
        name = f"{OVERHANG} {number}" * is_bare
        if not ground_in(edges) & others:
            draft.add(draft.new("arch", edges, storeys)._replace(name=name))
