"""The plan."""

from math import sqrt

from ...brief.conflicts import ON_STRAIGHT_WALLS
from ...brief.document import wants
from ...brief.ground import (
    Rectangle,
    around,
    edges_of,
    ground_of,
    notches_of,
    placed,
    size_in_cells,
)
from ...brief.outlines import CURVED_PLANS, LEAST_CELLS, ROOMY_CELLS, plan_of, rectangles_of
from ...brief.roles import BODY
from ...massing import FRONT, REACH, Block
from ...massing.roofs import form_of
from .draft import Draft, ridge_of, roofed
from .rebodying import rebody
from .scaling import cells_across, resize
from .storeys import has_attic

_WIDEST_CURVE = 8  # cells
_PLAIN_NOTCHES = {"L": 0.24, "U": 0.2, "H": 0.24, "T": 0.4, "cross": 0.4}  # their share of the body's area
_ROUND_ROOFS = ("flat", "conical", "spire", "dome", "onion", "swept", "tiered")


def _centred(bounds: Rectangle, width: int, depth: int) -> Rectangle:
    x0, y0 = (bounds[0] + bounds[1] - width) // 2, (bounds[2] + bounds[3] - depth) // 2
    return x0, x0 + width, y0, y0 + depth


def _cells_for(draft: Draft, plan: str, axis: int, count: int) -> int:
    """Metres that are given have been fitted already. Any other length grows until the ranges have room."""
    least = LEAST_CELLS[plan][axis]
    if ("width", "depth")[axis] in draft.brief:
        return max(count, least)
    roomy = ROOMY_CELLS.get(plan, (1, 1))[axis] + (draft.least_span > 2) * (least - 1)
    return min(max(count, roomy), 2 * REACH - 4)


def _ranges(draft: Draft, plan: str) -> list[Block]:
    x0, x1, y0, y1 = bounds = draft.bounds(*BODY)
    counts = [round(sqrt((x1 - x0) * (y1 - y0)))] * 2 if plan == "square" else [x1 - x0, y1 - y0]
    width, depth = (_cells_for(draft, plan, axis, count) for axis, count in enumerate(counts))
    x0, _, y0, _ = _centred(bounds, width, depth)
    main = draft.main._replace(storeys=draft.storeys, shape="square", name="")
    form = draft.form if draft.is_curved or main.roof == "swept" else form_of(main.roof).said
    ranges = [placed(main, each).moved(x0, y0) for each in rectangles_of(plan, width, depth, draft.least_span)]
    if len(ranges) == 1:
        return [roofed(ranges[0], form, ridge_of(main) if abs(width - depth) < 2 else "")]
    if plan == "ring" and main.storeys > 1:  # so that the courtyard shows from the street
        ranges[1] = ranges[1]._replace(storeys=1 + (main.storeys > 3), x0=ranges[2].x1, x1=ranges[3].x0)
    kind, profile = main.kind.replace("tower", "body"), "jettied" if main.profile == "jettied" else "plumb"
    along = ["x" if each.x1 - each.x0 == width or each.y1 - each.y0 < depth else "y" for each in ranges]
    return [
        roofed(each._replace(kind=kind, profile=profile), form, ridge * (form != "sawtooth"))
        for each, ridge in zip(ranges, along, strict=True)
    ]


def has_plan(draft: Draft, plan: str) -> bool:
    """Plainly so from the street: a recess of one cell makes no L, and a U opens to the front."""
    body, wings = draft.ground(*BODY), draft.having("wing", "range")
    if plan in CURVED_PLANS or draft.is_curved:
        is_wanted = draft.is_a_tower or wants(draft.brief, "wing", "courtyard", "gateway")
        return draft.main.shape == plan and bool(is_wanted or all(each.shape == plan for each in wings))
    notches = notches_of(body)
    faces_the_street = plan not in ("L", "U") or all(FRONT in opens for _, opens in notches)
    is_plain = sum(len(notch) for notch, _ in notches) >= _PLAIN_NOTCHES.get(plan, 0) * len(body)
    return faces_the_street and is_plain and plan_of(body) == ("rectangle" if plan == "square" else plan)


def make_curved(draft: Draft, shape: str) -> None:
    """Whatever touched a round wall would flatten it, so only what stands on top is kept."""
    main = draft.main
    if len({*size_in_cells(main)}) > 1 or not (draft.is_a_tower or draft.is_curved or draft.having("canopy", "tier")):
        x0, x1, y0, y1 = bounds = draft.bounds(*BODY)
        side = min(max(round(sqrt(len(draft.ground(*BODY)) * 1.2)), 2), _WIDEST_CURVE)
        sizes = (x1 - x0, y1 - y0) if draft.brief.keys() >= {"width", "depth"} else (side, side)
        main = placed(main, _centred(bounds, *sizes))
    concentric = [
        b for b in draft.having("tier", "drum", "canopy") if _centred(edges_of(main), *size_in_cells(b)) == edges_of(b)
    ]
    on_top = [each for each in concentric if ground_of(each) <= ground_of(main) and each.storeys > main.storeys]
    kept = [
        main if on_top else main._replace(storeys=draft.storeys),
        *on_top,
        *(b for b in concentric if b.kind == "porch"),
    ]
    annexes = draft.having("wing") if draft.is_a_tower else []
    draft.blocks = (
        *(b._replace(shape=shape, roof=b.roof if b.roof in _ROUND_ROOFS else "conical") for b in kept),
        *annexes,
    )


def free_the_curve(draft: Draft) -> None:
    """Of the sample's own blocks that would keep its walls square up to the eaves. Any that are asked for come back."""
    if draft.brief.get("plan") in CURVED_PLANS and not draft.is_a_tower:
        own = ground_of(draft.main)
        high = (each for each in draft.having("apse", "wing", "porch", "tower") if each.storeys >= draft.main.storeys)
        draft.remove(each for each in high if ground_of(each) & around(own) - own)


def straighten(draft: Draft) -> None:
    """A type that is round by habit gives way to a part that needs a straight wall."""
    if draft.is_curved and "plan" not in draft.brief and (wants(draft.brief, *ON_STRAIGHT_WALLS) or has_attic(draft)):
        for block in draft.having("main", "tier", "canopy"):
            draft.swap(block, block._replace(shape="square", roof="hipped" if block.roof == "conical" else block.roof))


def make_plan(draft: Draft, plan: str) -> None:
    if plan in CURVED_PLANS:
        make_curved(draft, plan)
    elif plan in ("rectangle", "square") and draft.main.kind == "tower" and not draft.having("wing", "range"):
        for block in draft.having("main", "tier"):
            draft.swap(block, block._replace(shape="square", roof="hipped" if block.roof == "conical" else block.roof))
    else:
        rebody(draft, _ranges(draft, plan))


def make_plain(draft: Draft, despite_wings: bool = False) -> None:
    """A rectangle, unless the brief says anything of the plan."""
    is_said = draft.brief.keys() & {"plan", "units"} or draft.wanted("courtyard", *["wing"] * (not despite_wings))
    if not (is_said or draft.is_curved or len(draft.having(*BODY)) == 1):
        make_plan(draft, "rectangle")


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
