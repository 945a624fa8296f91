"""A wide, symmetric house, with wings."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    plan.centred_body(
        plan.sized((3, 4, 5), (5, 6, 7), (7, 8, 9)),
        2 if design.roof == "gabled" else plan.sized((2,), (2, 2, 3), (2, 3, 3)),
    )
    w = plan.half_width
    wing = (
        0
        if w < 4 or design.has("towers") or rng.random() < 0.2
        else 4
        if w > 6 or (w == 6 and rng.random() < 0.4)
        else 2
    )
    if wing:
        plan.wings(wing, rng.choice([1, 2, 2, 3, 4]))
    if plan.maybe(1.2) and w - wing > 2:
        form = "gabled" if design.roof == "hipped" and rng.random() < 0.5 else None
        plan.bay(2 if w - wing > 3 and rng.random() < 0.6 else 1, 1, design.storeys, form)
    elif plan.maybe(0.6) and not design.has("columns"):
        plan.arcade(w - max(wing, 1))
    if plan.maybe(0.8):
        plan.dormers(w - max(wing, 1))
    if not design.has("towers") and plan.maybe(0.15):
        plan.bridged_pavilion()
    elif not design.has("towers") and plan.maybe(0.6):
        plan.annexes(rng.choice([2, 3, 4]))
    if plan.maybe(0.6):
        plan.outbuilding()


TYPE = BuildingType(
    name="mansion",
    phrases=listed("mansion, manor, manor house, estate, chateau, stately home, country house, plantation house"),
    osm_tags=listed("school, university, civic, public, embassy, museum, palace, villa, kindergarten"),
    bays=(3.0, 3.2),
    storey_heights=(3.2, 3.4),
    medium=(540, 960),
    plan=_plan,
    storeys=(2, 2, 3, 3, 3, 4),
    roofs={"flat": 1.5, "hipped": 4, "gabled": 2, "mansard": 3},
    windows={"few": 1, "lots of": 9},
    parts={"towers": 0.2, "columns": 0.7, "balconies": 0.55},
)
