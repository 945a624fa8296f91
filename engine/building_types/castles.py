"""Castles and their parts."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _bailey(plan: "Plan") -> None:
    """Curtain walls round a yard, with a keep at the back and a gate at the front."""
    plan.ring(plan.sized((8,), (10, 12), (12, 14, 16)), plan.sized((6, 8), (8, 10), (10, 12)), 1, form="flat")
    half, rise = plan.pick(2, 2, 3) if plan.width > 8 else 2, plan.pick(2, 2, 3)
    back = plan.y0 - plan.pick(0, 1)
    plan.add("tower", (-half, half), (back, back + 4), plan.storeys + rise, "flat" if plan.maybe(0.9) else "hipped")
    plan.corner_towers("xy", plan.pick(1, 2))
    if plan.width > 8:
        plan.tower((1, 3), (plan.y1 - 1, plan.y1 + 1), 1, "x")
    if plan.maybe(0.9):
        plan.tower((half - 1, half + 1), (back - 1, back + 1), rise + plan.pick(1, 2), plan.sides)
    if plan.depth > 8 and plan.maybe(0.7):
        plan.tower((plan.x1 - 1, plan.x1 + 1), (-1, 1), 1, "x")
    # A gate as high as it is wide needs a chamber over it, which the gate towers lead to.
    raised = plan.storeys == 2 and plan.width > 8 and plan.design.has("towers")
    if raised:
        plan.add("body", (-1, 1), (plan.y1 - 1, plan.y1), 3, "flat")
    plan.gateway(2 if plan.storeys > 2 or raised else 1)


def _fairy_tale(plan: "Plan") -> None:
    """A tall house in a thicket of towers, no two pairs of one height."""
    if plan.design.has("courtyard"):
        _bailey(plan)
        return
    plan.core(plan.sized((6,), (6, 8), (8, 10)), 4, max(plan.storeys, 3), "hipped")
    plan.corner_towers("x", plan.pick(1, 2))
    plan.tower((plan.x1 - 1, plan.x1 + 1), (plan.y0 - 1, plan.y0 + 1), plan.pick(3, 4), plan.sides)
    plan.crown(2, plan.pick(2, 3))
    plan.bay(2, 1, plan.storeys - plan.pick(0, 1), "flat")
    for side in ("left", "right"):
        if plan.design.scale and plan.maybe(1.3):
            length = plan.pick(2, 3)
            plan.annex(length, 2, 2, side, "flat")
            plan.tower((plan.x1 + length, plan.x1 + length + 1), (plan.y1 - 2, plan.y1 - 1), plan.pick(0, 1), side)


def _castle(plan: "Plan") -> None:
    if plan.design.has("courtyard"):
        _bailey(plan)
        return
    plan.core(plan.sized((6,), (6, 8), (8, 10)), plan.sized((4,), (4, 6), (6, 8)), max(plan.storeys, 3))
    plan.corner_towers("xy", plan.pick(1, 2))
    if plan.maybe(1.1):
        plan.crown(2 if plan.depth < 6 else plan.pick(2, 4), plan.pick(1, 2))
    if plan.maybe():
        plan.bay(2, plan.pick(1, 2), plan.storeys - plan.pick(0, 1))
    if plan.maybe(0.9):
        plan.rear()


def _tenshu(plan: "Plan") -> None:
    """A keep in tiers, on a battered base."""
    tiers = min(plan.sized((2,), (3,), (3,)), plan.design.storeys)
    tops = [round(plan.design.storeys * tier / tiers) for tier in range(1, tiers + 1)]
    plan.tiers(2 * tiers + 2, 2 * tiers + plan.pick(0, 2), tops, "tiered")
    plan.extras()


CASTLE = BuildingType(
    name="castle",
    phrases=listed(
        "castle, fortress, fort, citadel, stronghold, keep, fortification, bastion, alcazar, kremlin, garrison, "
        "kasbah, castle keep, hill fort, burg, redoubt, fortified hall, fortified manor"
    ),
    osm_tags=listed("castle"),
    family="defence",
    bays=(3.4, 3.6),
    storey_heights=(3.2, 3.4),
    wall=0.4,
    medium=(770, 1000),
    plan=_castle,
    storeys=(2, 2, 3),
    roofs={"flat": 1},
    towers={"round conical": 2, "round conical jettied": 1, "round flat jettied": 2},
    windows={"minimal": 1},
    parts={"towers": 1, "courtyard": 0.75, "battlements": 1},
    arched=1,
    styles=("medieval",),
    facade="fortified",
    brings={"banner": 0.9, "flag": 0.9, "portcullis": 1},
    walls=("stone",),
    roofings=("slate",),
    firm=("roofs",),
    by_style={
        "east asian": {
            "plan": _tenshu,
            "storeys": (4, 5, 6),
            "roofs": {"tiered": 1},
            "windows": {"few": 1},
            "parts": {"towers": 0, "courtyard": 0, "battlements": 0},
            "walls": ("plaster",),
            "wall_colours": ("white",),
        },
        "fantasy": {
            "plan": _fairy_tale,
            "storeys": (3, 4),
            "windows": {"few": 1},
            "parts": {"courtyard": 0},
        },
        "middle eastern": {"towers": {"square flat": 2, "round flat": 1}},
    },
)


def _gatehouse(plan: "Plan") -> None:
    """An arch right through, between two towers, and often a stretch of wall to each side."""
    plan.core(4, plan.sized((2,), (2, 3), (3, 4)), max(plan.storeys, 2))
    plan.corner_towers("xy" if plan.depth > 3 else "x")
    if plan.width == 4:
        plan.gateway(2 if plan.storeys > 2 else 1)
    if plan.depth < 4 and plan.maybe(0.8):  # a stair turret
        plan.tower((plan.x1 - 1, plan.x1), (plan.y0 - 1, plan.y0), plan.pick(1, 2), plan.side)
    line, height = plan.rng.randint(plan.y0, plan.y1 - 2) + (plan.depth > 3), plan.pick(1, 2, 2)
    for side in ("left", "right"):
        if plan.maybe(0.8 + plan.design.scale):
            length = plan.sized((1, 2, 3), (2, 3, 4, 5), (3, 4, 5, 6))
            plan.add("body", (plan.x1, plan.x1 + length), (line, line + 1), height, "flat", place=side)


GATEHOUSE = BuildingType(
    name="gatehouse",
    phrases=listed("gatehouse, gate house, barbican, city gate, town gate, castle gate, gate tower"),
    near=listed("gate, gateway, triumphal arch, toll house, tollhouse"),
    like="castle",
    osm_tags=listed("gatehouse"),
    family="defence",
    bays=(3.4,),
    storey_heights=(3.0,),
    wall=0.4,
    medium=(235, 335),
    plan=_gatehouse,
    storeys=(3, 3, 4),
    roofs={"flat": 1},
    shapes={"square": 1},
    towers={"round flat jettied": 3, "round conical": 2},
    windows={"minimal": 1},
    parts={"towers": 1, "battlements": 1},
    grand=False,
    arched=1,
    styles=("medieval",),
    facade="fortified",
    brings={"portcullis": 1, "banner": 0.9, "flag": 0.4},
    walls=("stone",),
    roofings=("slate",),
    firm=("roofs",),
    by_style={"east asian": {"roofs": {"tiered": 1}, "parts": {"towers": 0, "battlements": 0}}},
)


def _tower(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 2),), ((2, 2), (3, 3)), ((3, 3),)))
    if plan.design.shape == "square":
        plan.turret(plan.side)
    if plan.design.scale and plan.maybe(0.3):
        plan.annex(2, 2, 1, plan.other_side)


def _wizard_tower(plan: "Plan") -> None:
    """Stout enough to carry its cone. Its turrets are corbelled out, and are no blocks."""
    side = plan.sized((2 if plan.storeys < 5 else 3,), (3,), (3, 4))
    plan.core(side, side)


TOWER = BuildingType(
    name="tower",
    phrases=listed("tower, tower house, campanile, donjon, belfry, bell tower"),
    near=listed("obelisk, minaret, silo, spire, turret"),
    osm_tags=listed("tower"),
    family="defence",
    stacked=True,
    bays=(3.4, 3.6),
    storey_heights=(3.0,),
    wall=0.4,
    medium=(65, 115),
    plan=_tower,
    storeys=(4, 5, 5, 6, 7),
    roofs={"flat": 5, "conical": 3, "hipped": 2},
    shapes={"square": 1, "round": 1},
    windows={"few": 3, "minimal": 1},
    parts={"towers": 0.2, "balconies": 0.05, "battlements": 0.99},
    grand=False,
    styles=("medieval",),
    facade="rustic",
    brings={"flag": 0.6, "banner": 0.5},
    walls=("stone",),
    roofings=("slate",),
    by_style={
        "medieval": {"roofs": {"flat": 5, "conical": 3, "hipped": 2}, "facade": "fortified"},
        "fantasy": {
            "plan": _wizard_tower,
            "storeys": (4, 5, 5, 6),
            "roofs": {"conical": 1},
            "shapes": {"round": 1},
            "profiles": {"jettied": 1},
            "windows": {"few": 1},
            "parts": {"towers": 0},
            "facade": "domestic",
            "walls": ("stone",),
        },
        "gothic": {"roofs": {"conical": 1}, "shapes": {"octagon": 1}},
        **{style: {"brings": {"flag": 0}} for style in ("industrial", "modern", "brutalist", "sci-fi", "cyberpunk")},
    },
)
