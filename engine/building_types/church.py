"""A tall nave, with aisles, a transept and towers."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    w, d = plan.sized((1,), (2,), (2,)), plan.sized((3, 4, 5), (4, 5, 6, 7), (7, 8, 9))
    plan.centred_body(w, d)
    if design.storeys > 1 and plan.maybe(1.5):
        aisle = "flat" if design.roof == "flat" else "low_gabled_y"
        width = rng.choice([1, 2]) if design.storeys > 2 else 1
        plan.add(
            "body",
            (w - width, w + width),
            (1 - d, d - rng.choice([0, 1, 2])),
            max(1, design.storeys - width),
            aisle,
            "x",
        )
    if d > 3 and plan.maybe(1.6):
        arm, crossing = w + rng.randint(1, 4), rng.randint(0, min(d - 3, 3)) - d
        plan.add("body", (-arm, arm), (crossing, crossing + 2 * w), design.storeys, plan.roof("x"))
        if design.has("towers") and plan.maybe(0.5):
            plan.tower((-1, 1), (crossing + w - 1, crossing + w + 1), w + 1)
    if plan.maybe(1.2):
        apse = "flat" if design.roof == "flat" else "hipped"
        plan.add("body", (-1, 1), (-d - rng.randint(1, 3), 1 - d), design.storeys - rng.choice([0, 1]), apse)
    if design.has("towers"):
        rise = w + rng.choice([1, 2, 3])
        if w > 1 and rng.random() < 0.65:
            plan.tower((1, 3), (d - 1, d + 1), rise, plan.mirror)
        else:
            plan.entrance_tower(rise)
    if plan.maybe(0.5):
        near = rng.randint(-d, d - 4)
        plan.add("body", (w - 1, w + rng.randint(2, 4)), (near, near + 2), 1, plan.roof("x"), plan.mirror)
    if design.has("columns"):
        plan.portico()


TYPE = BuildingType(
    name="church",
    phrases=listed("church, parish church, kirk, house of worship, abbey church"),
    osm_tags=listed("church, chapel, cathedral"),
    styles=("stone",),
    bays=(3.4, 3.6, 3.8),
    storey_heights=(3.8, 4.0),
    wall=0.4,
    medium=(650, 1170),
    plan=_plan,
    storeys=(2, 2, 3, 3, 3),
    roofs={"gabled": 1},
    windows={"few": 2, "lots of": 7},
    parts={"towers": 1, "columns": 0.15, "battlements": 0.5},
    kind="hall",
    arched=0.8,
    room_lengths=(24,),
)
