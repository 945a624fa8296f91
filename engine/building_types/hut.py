"""One room, or two."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    cramped = plan.design.storeys > 1 or plan.design.roof in ("hipped", "mansard")
    sides = [(1, 1), (1, 2), (2, 1)], [(1, 2), (2, 1)], [(2, 1), (1, 2), (3, 1), (2, 2), (2, 2)]
    plan.core(*((2, 2) if cramped else plan.rng.choice(sides[plan.design.scale])))


TYPE = BuildingType(
    name="hut",
    phrases=listed("hut, shack, hovel, shanty"),
    like="cottage",
    osm_tags=listed("hut, shed, kiosk"),
    styles=("timber",),
    bays=(2.4, 2.8, 3.2, 3.6),
    storey_heights=(2.6,),
    covers=(10, 30),
    medium=(16, 24),
    plan=_plan,
    storeys=(1,),
    roofs={"gabled": 9, "hipped": 1},
    windows={"few": 8, "lots of": 2},
    parts={"columns": 0.2},
    grand=False,
    arched=0,
)
