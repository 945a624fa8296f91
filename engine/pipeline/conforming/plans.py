"""The plan. The body takes its shape, and the towers, apses and porches that the sample had move to the new walls."""

from math import sqrt

from ...brief.document import wants
from ...brief.ground import (
    Ground,
    Rectangle,
    around,
    bounds_of,
    edges_of,
    ground_of,
    notches_of,
    placed,
    shifted,
    size_in_cells,
)
from ...brief.outlines import CURVED_PLANS, LEAST_CELLS, ROOMY_CELLS, plan_of, rectangles_of
from ...brief.roles import BODY
from ...massing import FRONT, REACH, Block
from ...massing.roofs import form_of
from .draft import Draft, ridge_of, roofed
from .scaling import cells_across, resize
from .towers import add_dome

_WIDEST_CURVE = 8  # cells
_PLAIN_NOTCH = 0.24  # of the body's area
_ATTACHED = ("tower", "tower tier", "apse", "porch", "gateway", "arcade")


def _bearing(block: Block, body: Ground) -> tuple[int, ...]:
    """How it joins: the cells that it shares with the body, and those of its walls that face the open air."""
    own = ground_of(block)
    return len(own & body), *(len(shifted(own, turn) - own - body) for turn in range(4))


def rebody(draft: Draft, body: list[Block]) -> None:
    """In place of the old body. Each attached block goes to the nearest place where it joins as it did."""
    old, new = draft.ground(*BODY), ground_of(*body)
    (a0, a1, b0, b1), (x0, x1, y0, y1) = bounds_of(old), bounds_of(new)
    moved: dict[Block, Block] = {}
    drums = draft.having("drum")
    for block, role in zip(draft.blocks, draft.roles, strict=True):
        if role not in _ATTACHED:
            continue
        own = ground_of(block)
        if carrier := next((each for each in moved if own <= ground_of(each) and each.kind == block.kind), None):
            moved[block] = block.moved(moved[carrier].x0 - carrier.x0, moved[carrier].y0 - carrier.y0)
            continue
        x, y = (block.x0 + block.x1) / 2, (block.y0 + block.y1) / 2
        dx, dy = x0 + (x - a0) * (x1 - x0) / (a1 - a0) - x, y0 + (y - b0) * (y1 - y0) / (b1 - b0) - y
        reach = range(-max(x1 - x0, y1 - y0, 4) // 2, max(x1 - x0, y1 - y0, 4) // 2 + 1)
        steps = sorted(
            ((round(dx) + u, round(dy) + v) for u in reach for v in reach),
            key=lambda s: (s[0] - dx) ** 2 + (s[1] - dy) ** 2,
        )
        taken = ground_of(*(moved[each] for each in moved if not (own | around(own)) & ground_of(each)))
        taken, bearing = taken | around(taken), _bearing(block, old)
        places = (block.moved(*step) for step in steps[:80])
        if place := next(
            (each for each in places if _bearing(each, new) == bearing and not ground_of(each) & taken), None
        ):
            moved[block] = place
    draft.blocks = (*body, *moved.values())
    draft.tidy()
    for drum in drums[:1]:
        add_dome(draft, {"shape": drum.shape}, 1, drum.roof)


def _centred(bounds: Rectangle, width: int, depth: int) -> Rectangle:
    x0, y0 = (bounds[0] + bounds[1] - width) // 2, (bounds[2] + bounds[3] - depth) // 2
    return x0, x0 + width, y0, y0 + depth


def _ranges(draft: Draft, plan: str) -> list[Block]:
    x0, x1, y0, y1 = bounds = draft.bounds(*BODY)
    width, depth = x1 - x0, y1 - y0
    if plan == "square":
        width = depth = round(sqrt(width * depth))
    # Metres that are given have been fitted already.
    width, depth = (
        min(
            max(
                count,
                (LEAST_CELLS if key in draft.brief else ROOMY_CELLS).get(plan, (1, 1))[axis]
                + (draft.least_span > 2) * (LEAST_CELLS[plan][axis] - 1) * (key not in draft.brief),
            ),
            2 * REACH - 4,
        )
        if key not in draft.brief or count < LEAST_CELLS[plan][axis]
        else count
        for axis, (key, count) in enumerate((("width", width), ("depth", depth)))
    )
    x0, _, y0, _ = _centred(bounds, width, depth)
    main = draft.main._replace(storeys=draft.storeys, shape="square", name="")
    form = draft.form if draft.is_curved or main.roof == "swept" else form_of(main.roof).said
    if len(rectangles := rectangles_of(plan, width, depth, draft.least_span)) == 1:
        block = placed(main, rectangles[0]).moved(x0, y0)
        return [roofed(block, form, ridge_of(main) if abs(width - depth) < 2 else "")]
    main = main._replace(
        kind=main.kind if main.kind != "tower" else "body", profile="jettied" if main.profile == "jettied" else "plumb"
    )
    return [roofed(placed(main, each).moved(x0, y0), form) for each in rectangles]


def has_plan(draft: Draft, plan: str) -> bool:
    """Plainly so from the street: a recess of one cell makes no L, and a U opens to the front."""
    body, wings = draft.ground(*BODY), draft.having("wing", "range")
    if plan in CURVED_PLANS or draft.is_curved:
        is_wanted = draft.is_a_tower or wants(draft.brief, "wing", "courtyard", "gateway")
        return draft.main.shape == plan and bool(is_wanted or all(each.shape == plan for each in wings))
    notches = notches_of(body)
    faces_the_street = plan not in ("L", "U") or all(FRONT in opens for _, opens in notches)
    is_plain = plan not in ROOMY_CELLS or sum(len(notch) for notch, _ in notches) >= _PLAIN_NOTCH * len(body)
    return faces_the_street and is_plain and plan_of(body) == ("rectangle" if plan == "square" else plan)


def make_curved(draft: Draft, shape: str) -> None:
    """Whatever touched a round wall would flatten it, so only what stands on top is kept."""
    main = draft.main
    if len({*size_in_cells(main)}) > 1 or not (draft.is_a_tower or draft.is_curved or draft.having("canopy", "tier")):
        x0, x1, y0, y1 = bounds = draft.bounds(*BODY)
        side = min(max(round(sqrt(len(draft.ground(*BODY)) * 1.2)), 2), _WIDEST_CURVE)
        sizes = (x1 - x0, y1 - y0) if draft.brief.keys() >= {"width", "depth"} else (side, side)
        main = placed(main, _centred(bounds, *sizes))
    inner = [
        each
        for each in draft.having("tier", "drum", "canopy")
        if _centred(edges_of(main), *size_in_cells(each)) == edges_of(each)
    ]
    inner = [
        each
        for each in inner
        if each.kind == "porch" or (ground_of(each) <= ground_of(main) and each.storeys > main.storeys)
    ]
    annexes = draft.having("wing") if draft.is_a_tower else []
    main = main if inner else main._replace(storeys=draft.storeys)
    keeps = ("flat", "conical", "dome", "onion", "tiered")
    curved = [
        each._replace(
            shape=shape,
            roof=each.roof if form_of(each.roof).said in keeps or each.roof in ("spire", "swept") else "conical",
        )
        for each in (main, *inner)
    ]
    draft.blocks = (*curved, *annexes)


def make_plan(draft: Draft, plan: str) -> None:
    if plan in CURVED_PLANS:
        make_curved(draft, plan)
    elif plan in ("rectangle", "square") and draft.main.kind == "tower" and not draft.having("wing", "range"):
        for block in draft.having("main", "tier"):
            draft.swap(block, block._replace(shape="square", roof="hipped" if block.roof == "conical" else block.roof))
    else:
        rebody(draft, _ranges(draft, plan))


def widen(draft: Draft) -> None:
    """Until the main block has the span that its roof needs. Within metres that are given, it takes in its wings."""
    if min(size_in_cells(draft.main)) >= draft.least_span:
        return
    plan = draft.brief.get("plan") or ("ring" if any(each.blocks for each in draft.parts("courtyard")) else "rectangle")
    for _ in range(draft.least_span * (plan in ("rectangle", "square", *CURVED_PLANS))):
        (width, depth), own = cells_across(draft), size_in_cells(draft.main)
        more = [
            count < draft.least_span and key not in draft.brief
            for key, count in zip(("width", "depth"), own, strict=True)
        ]
        resize(draft, width + more[0], depth + more[1])
    if "units" not in draft.brief and min(size_in_cells(draft.main)) < draft.least_span:
        make_plan(draft, plan)


def conform_plan(draft: Draft) -> None:
    if not (plan := draft.brief.get("plan")):
        return
    # A square building with a courtyard is square outside.
    hollow = plan in ("rectangle", "square") and wants(draft.brief, "courtyard")
    if hollow is None:
        hollow = any(each.blocks for each in draft.parts("courtyard"))
    if not has_plan(draft, "ring" if hollow else plan):
        make_plan(draft, "ring" if hollow else plan)
    # An L shows its inner corner to the right, unless a part is wanted at a side.
    if plan == "L" and all(2 in opens for _, opens in notches_of(draft.ground(*BODY))) and not draft.is_sided:
        draft.flip()
    if plan == "square" and not draft.brief.keys() & {"width", "depth"}:
        (x0, x1, y0, y1), (width, depth) = draft.bounds(*BODY), cells_across(draft)
        side = round(sqrt((x1 - x0) * (y1 - y0)))
        resize(draft, width + side - (x1 - x0), depth + side - (y1 - y0))
