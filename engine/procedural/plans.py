"""How each type of building puts the parts together."""

from collections.abc import Callable
from random import Random

from ..massing import Block
from .brief import Brief
from .parts import Plan


def _towers(plan: Plan) -> None:
    if not plan.brief.towers:
        return
    if plan.half_width > 2 and plan.rng.random() < 0.65:
        plan.corner_towers(2, plan.rng.choice(["x", "xy", "xy", ""] if plan.half_depth > 1 else ["x", ""]))
    else:
        plan.entrance_tower(plan.rng.choice([1, 2]))


def _porch(plan: Plan) -> None:
    if not plan.brief.columns:
        return
    if plan.range_depth:
        plan.cloister()
        if plan.maybe(0.4):
            plan.portico()
    elif plan.front == plan.half_depth and plan.rng.random() < 0.45:
        plan.veranda()
    else:
        plan.portico(2 if plan.half_width > 4 and plan.front == plan.half_depth else 1)


def _extras(plan: Plan) -> None:
    if plan.maybe(0.7):
        plan.outbuilding()
    if plan.maybe(0.5):
        plan.side_bays()


def _bailey(plan: Plan) -> None:
    """Curtain walls round a yard, with a hall along the back."""
    brief, rng = plan.brief, plan.rng
    w, d = plan.sized((5, 6), (6, 7, 8), (9, 10)), plan.sized((4, 5), (5, 6, 7), (7, 8, 9))
    plan.centre(w, d)
    plan.range_depth = 1
    height = max(brief.storeys - rng.choice([0, 1]), min(brief.storeys, 2))
    covered = brief.roof != "flat" and (brief.roof == "gabled" or not brief.battlements)
    plan.add("body", (-w, w), (-d, 4 - d if d > 5 or not covered else 2 - d), brief.storeys, plan.roof("x"))
    plan.add("body", (w - 1, w), (1 - d, d), height, "gabled_y" if covered else "flat", "x")
    plan.add("body", (-w, w), (d - 1, d), height, "gabled_x" if covered else "flat")


def _castle(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    if not brief.courtyard:
        plan.hall(
            plan.sized((3, 4), (5, 6, 7), (7, 8, 9)),
            plan.sized((2, 3), (3, 4), (4, 5)) if brief.roof == "flat" else rng.choice([2, 2, 3]),
        )
    elif brief.towers and brief.ornament > 0.2 and rng.random() < 0.55:
        _bailey(plan)
    else:
        plan.ring(plan.sized((4, 5), (6, 7, 8), (9, 10)), plan.sized((4, 5), (5, 6, 7), (7, 8, 9)), 2)
    w, d = plan.half_width, plan.half_depth
    if brief.towers:
        plan.corner_towers(3 if w > 5 and d > 3 and brief.roof == "flat" and rng.random() < 0.5 else 2, "xy")
        if w > 5 and plan.maybe(1.3):
            plan.tower((1, 3), (d - 1, d + 1), 1, "x")
        elif w > 3 and plan.maybe(2):
            plan.entrance_tower(1)
        if plan.maybe(1.6):
            half = 3 if w > 7 and d > 5 and rng.random() < 0.4 else 2 if w > 3 and d > 2 else 1
            back = -d - rng.choice([0, 1] if d > half + 2 else [2]) if brief.courtyard else -half
            rise = rng.choice([2, 3, 3, 4])
            plan.tower((-half, half), (back, back + 2 * half), rise)
            if half > 1 and plan.maybe(0.5):
                plan.tower((half - 1, half + 1), (back - 1, back + 1), rise + 1, plan.mirror)
        if d > 5 and plan.maybe(0.6):
            plan.tower((w - 1, w + 1), (-1, 1), 1, "x")
    else:
        if plan.maybe(1.5):
            plan.bay(1, 1, brief.storeys)
        _extras(plan)
    if brief.courtyard and plan.maybe(1.2):
        plan.gateway()
    if brief.columns and plan.range_depth == 1:
        plan.portico()
    else:
        _porch(plan)


def _mansion(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    plan.hall(
        plan.sized((3, 4, 5), (5, 6, 7), (7, 8, 9)),
        2 if brief.roof == "gabled" else plan.sized((2,), (2, 2, 3), (2, 3, 3)),
    )
    w = plan.half_width
    wing = 0 if w < 4 or brief.towers or rng.random() < 0.2 else 4 if w > 6 or (w == 6 and rng.random() < 0.4) else 2
    if wing:
        plan.wings(wing, rng.choice([1, 2, 2, 3, 4]))
    if plan.maybe(1.2) and w - wing > 2:
        form = "gabled" if brief.roof == "hipped" and rng.random() < 0.5 else None
        plan.bay(2 if w - wing > 3 and rng.random() < 0.6 else 1, 1, brief.storeys, form)
    elif plan.maybe(0.6) and not brief.columns:
        plan.arcade(w - max(wing, 1))
    if plan.maybe(0.8):
        plan.dormers(w - max(wing, 1))
    if not brief.towers and plan.maybe(0.15):
        plan.bridged_pavilion()
    elif not brief.towers and plan.maybe(0.6):
        plan.annexes(rng.choice([2, 3, 4]))
    if plan.maybe(0.6):
        plan.outbuilding()
    _towers(plan)
    _porch(plan)


def _townhouse(plan: Plan) -> None:
    """A row of narrow houses that differ in height and depth."""
    brief, rng = plan.brief, plan.rng
    houses, d = plan.sized((1, 2, 3), (4, 5, 6), (6, 7, 8)), rng.choice([2, 2, 3])
    plan.centre(houses, d)
    tallest = rng.randrange(houses)
    for house in range(houses):
        left = 2 * house - houses
        storeys = brief.storeys - (house != tallest and brief.storeys > 2 and rng.random() < 0.55)
        set_back = abs(left + 1) > 1 and plan.maybe(0.5)
        plan.add("body", (left, left + 2), (-d - rng.choice([0, 0, 1]), d - set_back), storeys, plan.roof("y"))
    if plan.maybe(0.5):
        plan.outbuilding()
    if brief.towers:
        plan.corner_towers(2, "")
    _porch(plan)


def _apartment(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    w = plan.sized((3, 4, 5), (5, 6, 7), (8, 9, 10))
    if brief.roof == "flat" and brief.storeys > 3 and rng.random() < 0.35:
        plan.setbacks(w, rng.choice([3, 4]), rng.choice([1, 2]))
    else:
        plan.hall(w, 3 if brief.roof != "gabled" and rng.random() < 0.25 else 2)
        wing = 0 if w < 4 or brief.towers or rng.random() < 0.3 else 4 if w > 5 else 2
        if wing:
            plan.wings(wing, rng.randint(1, 5), plan.mirror)
        elif plan.maybe(1.5):
            left = rng.randint(min(2, w - 2), w - 2)
            form = "gabled" if brief.roof == "hipped" else None
            plan.add("body", (left, left + 2), (0, plan.half_depth + 1), brief.storeys, plan.roof("y", form), "x")
        if w - wing > 2 and plan.maybe(0.6):
            plan.bay(1, 1, brief.storeys)
        elif wing and plan.maybe(0.7) and not brief.columns:
            plan.arcade(w - wing)
        if wing and plan.maybe(0.8):
            plan.dormers(w - wing)
    if plan.maybe(0.12):
        plan.bridged_pavilion()
    else:
        _extras(plan)
    _towers(plan)
    _porch(plan)


def _skyscraper(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    w, d = plan.sized((2, 3), (3, 4, 5), (5, 6)), plan.sized((2,), (3, 4), (4, 5))
    plan.setbacks(w, d, 1 + plan.maybe() + plan.maybe(0.6) if rng.random() < 0.9 else 0)
    shoulder = brief.storeys * rng.choice([4, 5, 6]) // 8
    if w > 2 and plan.maybe(0.7):
        plan.add("body", (-1, 1), (-d, d), shoulder, plan.roof("y"))
    if d > 2 and plan.maybe(0.5):
        plan.add("body", (-w, w), (-1, 1), shoulder, plan.roof("x"))
    if plan.maybe(0.6):
        plan.outbuilding()
    if brief.towers:
        plan.tower((-1, 1), (-1, 1), 2)
    _porch(plan)


def _courtyard(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    depth = 4 if brief.scale and rng.random() < 0.2 * brief.scale else 2
    plan.ring(plan.sized((4, 5, 6), (6, 7, 8), (8, 9, 10)), plan.sized((4, 5), (5, 6, 7), (6, 7, 8)), depth)
    w, d = plan.half_width, plan.half_depth
    if plan.maybe(1.2):
        plan.bay(rng.choice([1, 1, 2]), 1, brief.storeys, "gabled" if brief.roof == "hipped" else None)
    if depth == 2 and plan.maybe(0.8):
        inset = rng.randint(2, w - 2)
        plan.add("body", (inset - w, w - inset), (-d - 2, 2 - d), brief.storeys, plan.roof("x"))
    elif plan.maybe(0.8):
        plan.outbuilding()
    if w > 7 and depth == 2 and plan.maybe(0.3):
        plan.add("body", (-1, 1), (1 - d, d - 1), brief.storeys, plan.roof("y"))
    elif plan.maybe() and not brief.columns:
        plan.gateway()
    if w > 5 and plan.maybe(0.5):
        plan.dormers(w - depth)
    if plan.maybe(0.5):
        plan.side_bays()
    _towers(plan)
    _porch(plan)


def _cottage(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    w = plan.sized((2,), (2, 3, 4), (3, 4, 5))
    if brief.scale == 0 and brief.storeys == 1 and brief.ornament < 0.2 and rng.random() < 0.4:
        plan.centre(1, 1)
        plan.add("body", (rng.choice([-1, 0]), 1), (rng.choice([-1, 0]), 1), 1, plan.roof("y"))
        return
    plan.hall(w, 2 if brief.scale == 2 and rng.random() < 0.5 else 1)
    d = plan.half_depth
    if rng.random() < 0.5 + brief.ornament:
        left = rng.randrange(-w, w - 1, 2)
        plan.add(
            "body",
            (left, left + 2),
            (rng.choice([-d, 0, -d - 1]), d + rng.choice([1, 1, 2, 3])),
            brief.storeys,
            plan.roof("y"),
        )
    if plan.maybe(0.9):
        plan.outbuilding()
    plan.mirror = ""
    if plan.maybe(0.9 if brief.storeys > 1 else 0.5):
        plan.annexes(rng.choice([1, 2, 3]))
    if plan.maybe(0.4):
        plan.outbuilding()
    if w > 2 and not brief.columns and plan.maybe(0.6):
        plan.dormers(w)
    if brief.towers:
        plan.corner_towers(2, "")
    if brief.columns:
        plan.veranda()


def _church(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    w, d = plan.sized((1,), (2,), (2,)), plan.sized((3, 4, 5), (4, 5, 6, 7), (7, 8, 9))
    plan.hall(w, d)
    if brief.storeys > 1 and plan.maybe(1.5):
        aisle = "flat" if brief.roof == "flat" else "low_gabled_y"
        width = rng.choice([1, 2]) if brief.storeys > 2 else 1
        plan.add(
            "body",
            (w - width, w + width),
            (1 - d, d - rng.choice([0, 1, 2])),
            max(1, brief.storeys - width),
            aisle,
            "x",
        )
    if d > 3 and plan.maybe(1.6):
        arm, crossing = w + rng.randint(1, 4), rng.randint(0, min(d - 3, 3)) - d
        plan.add("body", (-arm, arm), (crossing, crossing + 2 * w), brief.storeys, plan.roof("x"))
        if brief.towers and plan.maybe(0.5):
            plan.tower((-1, 1), (crossing + w - 1, crossing + w + 1), w + 1)
    if plan.maybe(1.2):
        apse = "flat" if brief.roof == "flat" else "hipped"
        plan.add("body", (-1, 1), (-d - rng.randint(1, 3), 1 - d), brief.storeys - rng.choice([0, 1]), apse)
    if brief.towers:
        rise = w + rng.choice([1, 2, 3])
        if w > 1 and rng.random() < 0.65:
            plan.tower((1, 3), (d - 1, d + 1), rise, plan.mirror)
        else:
            plan.entrance_tower(rise)
    if plan.maybe(0.5):
        near = rng.randint(-d, d - 4)
        plan.add("body", (w - 1, w + rng.randint(2, 4)), (near, near + 2), 1, plan.roof("x"), plan.mirror)
    if brief.columns:
        plan.portico()


def _temple(plan: Plan) -> None:
    """A hall in a ring of columns; when tall, a pagoda with a skirt of roof every second storey."""
    brief, rng = plan.brief, plan.rng
    tiers = min((brief.storeys + 1) // 2, 4)
    d = max(plan.sized((1, 2), (2, 3), (3, 4)), tiers) + (tiers > 2 and brief.scale > 0 and rng.random() < 0.5)
    w = d + rng.choice([0, 1, 2, 3] if tiers < 3 else [0, 0, 1])
    plan.low_pitch = True
    skirt = "flat" if brief.roof == "flat" else "low_hipped"
    roof = skirt if tiers > 1 else "low_gabled_x" if brief.roof == "gabled" else None
    plan.hall(w, d, brief.storeys - 2 * (tiers - 1), roof)
    for tier in range(1, tiers):
        plan.low_pitch = d - tier > 2
        roof = skirt if tier < tiers - 1 else plan.roof("x")
        plan.add("body", (tier - w, w - tier), (tier - d, d - tier), brief.storeys - 2 * (tiers - 1 - tier), roof)
    if plan.maybe(0.9):
        reach, half = w + rng.randint(3, 6), rng.choice([1, 1, 2]) if d > 1 else 1
        plan.add("body", (w - 1, reach), (-half, half), 1, skirt, "x")
        if plan.maybe(0.7):
            plan.add("body", (reach - 2, reach), (-rng.randint(half, d + 1), d + rng.randint(0, 3)), 1, skirt, "x")
    if plan.maybe(0.7):
        back = -d - rng.randint(2, 5)
        plan.add("body", (-1, 1), (back, 1 - d), 1, skirt)
        if plan.maybe(0.7):
            half = rng.randint(2, 5)
            plan.add("body", (-half, half), (back - 2, back), min(brief.storeys, rng.choice([1, 2])), plan.roof("x"))
    if brief.towers:
        plan.corner_towers(2, "x")
    if brief.columns:
        plan.peristyle()
        if plan.maybe(0.8):
            plan.add(
                "porch", (-1, 1), (d, d + rng.randint(2, 4)), 1, "flat" if brief.roof == "flat" else "low_gabled_y"
            )


def _warehouse(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    bays, span = plan.sized((1, 2), (2, 3, 4), (4, 5)), rng.choice([2, 4, 4])
    w, d = max(bays * span // 2, 2), plan.sized((2, 3), (3, 4, 5), (5, 6, 7))
    if brief.roof in ("flat", "mansard"):
        plan.hall(w, d, max(1, brief.storeys - 1))
        if brief.storeys > 1:
            half = rng.randint(1, w - 1)
            plan.add("body", (-half, half), (-d, d + rng.choice([-1, 0, 1])), brief.storeys, plan.roof("y"))
            plan.front = max(d, plan.blocks[-1].y1)
    else:
        plan.centre(w, d)
        plan.low_pitch = span > 2
        roof = "low_gabled_y" if brief.roof == "gabled" and span > 2 and rng.random() < 0.7 else plan.roof("y")
        for left in range(-w, w, span):
            plan.add("body", (left, left + span), (-d - rng.choice([0, 0, 1, 2]), d), brief.storeys, roof)
    plan.mirror = ""
    _extras(plan)
    if brief.towers:
        plan.corner_towers(2, "")
    if brief.columns:
        plan.veranda()


def _tower(plan: Plan) -> None:
    brief, rng = plan.brief, plan.rng
    half = plan.sized((1,), (2,), (2, 2, 3))
    plan.hall(half, half, roof="hipped" if brief.roof == "hipped" else None)
    if brief.towers:
        if half > 1 and rng.random() < 0.35:
            plan.tower((-1, 1), (-1, 1), rng.choice([2, 3]))
        else:
            mirror = rng.choice(["", "", "x", "xy"]) if half > 1 else ""
            plan.tower((half - 1, half + 1), (-half - 1, 1 - half), rng.choice([1, 2]), mirror)
    if plan.maybe(1.3):
        storeys = rng.randint(1, max(1, brief.storeys // 2))
        plan.add("body", (-half - rng.randint(1, 4), 0), (-1, 1), storeys, plan.roof("x"), rng.choice(["", "", "x"]))
    if plan.maybe(0.9):
        plan.add(
            "body", (-1, 1), (-half - rng.randint(1, 3), 0), rng.randint(1, max(1, brief.storeys - 1)), plan.roof("y")
        )
    if plan.maybe(0.7):
        plan.bay(1, rng.choice([1, 2]), rng.choice([1, 2]))
    if brief.columns:
        plan.portico()


_PLANS: dict[str, Callable[[Plan], None]] = {
    "castle": _castle,
    "mansion": _mansion,
    "townhouse": _townhouse,
    "apartment": _apartment,
    "skyscraper": _skyscraper,
    "courtyard": _courtyard,
    "cottage": _cottage,
    "church": _church,
    "temple": _temple,
    "warehouse": _warehouse,
    "tower": _tower,
}


def plan_blocks(brief: Brief, rng: Random) -> tuple[Block, ...]:
    plan = Plan(brief, rng)
    _PLANS["courtyard" if brief.courtyard and brief.type != "castle" else brief.type](plan)
    return tuple(plan.blocks)
