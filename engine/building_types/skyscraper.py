"""A tall block that steps in as it rises."""

from typing import TYPE_CHECKING

from .declaration import BuildingType, listed

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _plan(plan: "Plan") -> None:
    design, rng = plan.design, plan.rng
    w, d = plan.sized((2, 3), (3, 4, 5), (5, 6)), plan.sized((2,), (3, 4), (4, 5))
    plan.setbacks(w, d, 1 + plan.maybe() + plan.maybe(0.6) if rng.random() < 0.9 else 0)
    shoulder = design.storeys * rng.choice([4, 5, 6]) // 8
    if w > 2 and plan.maybe(0.7):
        plan.add("body", (-1, 1), (-d, d), shoulder, plan.roof("y"))
    if d > 2 and plan.maybe(0.5):
        plan.add("body", (-w, w), (-1, 1), shoulder, plan.roof("x"))
    if plan.maybe(0.6):
        plan.outbuilding()
    if design.has("towers"):
        plan.tower((-1, 1), (-1, 1), 2)


TYPE = BuildingType(
    name="skyscraper",
    phrases=listed(
        "skyscraper, office tower, tower block, corporate tower, sky scraper, megatower, downtown tower, "
        "residential tower, apartment tower, high rise, highrise"
    ),
    styles=("modern",),
    bays=(3.4, 3.6),
    storey_heights=(3.4, 3.6),
    medium=(440, 860),
    plan=_plan,
    storeys=tuple(range(10, 21)),
    roofs={"flat": 1},
    windows={"lots of": 1},
    parts={"towers": 0.2, "columns": 0.25, "balconies": 0.1},
    arched=0.0,
    room_lengths=(3, 4),
)
