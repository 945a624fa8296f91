"""Subtypes of small homes."""

from typing import TYPE_CHECKING, Any

from .cottages import BUNGALOW, CABIN, COTTAGE, HUT
from .houses import HOUSE, stacked_house

if TYPE_CHECKING:
    from ..procedural.plan import Plan


def _chalet(plan: "Plan") -> None:
    """One wide gable to the front."""
    plan.core(*plan.sized(((3, 3),), ((4, 3), (4, 4)), ((4, 5), (6, 4))), ridge="y")
    if plan.design.scale and plan.maybe(0.7):
        plan.annex(plan.pick(1, 2), 2, 1, plan.side)


CHALET = CABIN.subtype(
    "chalet",
    "chalet, ski lodge, alpine lodge, mountain lodge",
    covers=(60, 260),
    medium=(88, 155),
    plan=_chalet,
    storeys=(2,),
    profiles={"plumb": 1},
    pitch=(27, 30),
    eaves="wide",
    windows={"lots of": 1},
    parts={"towers": 0, "columns": 0, "balconies": 1},
    facade="domestic",
    brings={"chimney": 1, "balcony": 1, "flower box": 0.9, "shutters": 0.9, "woodpile": 0.8},
    details={"balcony": {"extent": "full"}},
    walls=("logs", "planks"),
    firm=("pitch",),
)


def _one_room(plan: "Plan") -> None:
    plan.core(*plan.sized(((2, 1), (2, 2)), ((2, 2),), ((3, 2), (2, 3))))
    if plan.design.scale and plan.maybe():
        plan.annex(1, 1, 1, plan.side, ahead=plan.pick(0, -1))


STILT_HOUSE = CABIN.subtype(
    "stilt house",
    "stilt house",
    "treehouse, tree house",
    covers=(12, 70),
    medium=(36, 44),
    plan=_one_room,
    pitch=(40, 45),
    parts={"columns": 0},
    brings={"stilts": 1, "lantern": 0.9, "bench": 0},
    walls=("planks",),
    roofings=("shingles", "thatch"),
)

SHACK = HUT.subtype(
    "shack",
    "shack, shanty, lean to",
    covers=(10, 60),
    medium=(32, 42),
    plan=_one_room,
    roofs={"shed": 1, "gabled": 1},
    pitch=(22, 28),
    styles=("western",),
    brings={"scrap patches": 0.6, "barrels": 0.8, "crates": 0.8, "woodpile": 0.4, "chimney": 0},
    walls=("planks", "planks", "metal"),
    wall_colours=("#8d8a82/#5c5a54", "#7a6650/#4f4234"),
    roofings=("metal",),
    firm=("roofs",),
)

TRAILER = BUNGALOW.subtype(
    "trailer",
    "mobile home, trailer, trailer home, caravan",
    "camper",
    osm_tags=("static_caravan",),
    bays=(2.8, 3.0),
    storey_heights=(2.6,),
    covers=(20, 70),
    medium=(34, 46),
    plan=lambda plan: plan.core(plan.sized((3,), (4,), (5, 6)), 1),
    roofs={"flat": 1},
    parts={"towers": 0, "columns": 0},
    facade="plain",
    brings={"trailer hitch": 1, "awning": 0.7, "air conditioner": 0.8, "antenna": 0.8, "shutters": 0, "fence": 0},
    walls=("metal",),
    wall_colours=("white/#2f9c9a", "#ece3c8/brown", "#d9dde0/orange"),
    firm=("roofs",),
)


def _round_room(plan: "Plan") -> None:
    side = plan.sized((2,), (2, 3), (3, 4))
    plan.core(side, side)


_ROUND: dict[str, Any] = {"covers": (15, 130), "shapes": {"round": 1}, "firm": ("roofs", "pitch", "walls", "roofings")}

IGLOO = HUT.subtype(
    "igloo",
    "igloo",
    **_ROUND,
    bays=(2.4,),
    medium=(25, 51),
    plan=_round_room,
    roofs={"dome": 1},
    profiles={"tapered": 1},
    windows={"no": 1},
    styles=("brutalist",),
    facade="blind",
    brings={"roof vents": 0, "antenna": 0},
    walls=("marble",),
    roofings=("masonry",),
)

YURT = HUT.subtype(
    "yurt",
    "yurt, ger",
    "tent",
    **_ROUND,
    medium=(36, 77),
    plan=_round_room,
    roofs={"conical": 1},
    pitch=(24,),
    windows={"no": 1},
    styles=("middle eastern",),
    facade="blind",
    brings={"woodpile": 0.5, "awning": 0, "lantern": 0},
    details={"door": {"colour": "orange"}},
    walls=("plaster",),
    wall_colours=("#eee7d6/red",),
    roofings=("masonry",),
)


def _burrow(plan: "Plan") -> None:
    """A low mound, longer than it is deep."""
    plan.frame(plan.sized((3,), (4, 5), (5, 6)), 3, 3)
    plan.add("body", (plan.x0, plan.x1), (plan.y0, plan.y1), plan.storeys, plan.design.roof, shape=plan.design.shape)


BURROW = COTTAGE.subtype(
    "burrow",
    "burrow, hobbit hole, hobbit house, halfling house, earth house, dugout",
    bays=(2.4, 2.6),
    storey_heights=(2.6,),
    covers=(40, 150),
    medium=(76, 92),
    plan=_burrow,
    roofs={"dome": 1},
    shapes={"round": 1},
    parts={"towers": 0},
    styles=("fantasy",),
    facade="portholes",
    brings={"round door": 1, "chimney": 1, "fence": 0.8, "bench": 0.8, "pots": 0.9, "dormer": 0, "weathervane": 0},
    details={"door": {"colour": "green"}},
    walls=("plaster",),
    wall_colours=("#e8cf8f",),
    roofings=("turf",),
    firm=("roofs", "roofings"),
)

MUSHROOM_HOUSE = COTTAGE.subtype(
    "mushroom house",
    "mushroom house, toadstool house, mushroom cottage, mushroom hut",
    covers=(20, 130),
    medium=(40, 80),
    plan=_round_room,
    storeys=(1, 2),
    roofs={"dome": 1},
    shapes={"round": 1},
    windows={"few": 1},
    parts={"towers": 0},
    styles=("fantasy",),
    facade="portholes",
    brings={"mushroom cap": 1, "toadstools": 0.9, "pots": 0.6, "chimney": 0, "dormer": 0, "weathervane": 0},
    walls=("plaster",),
    wall_colours=("#f1e8d2",),
    roofings=("shingles",),
    roof_colours=("red",),
    firm=("roofs",),
)

A_FRAME = CABIN.subtype(
    "a frame cabin",
    "a frame cabin, a frame house, a frame chalet",
    storey_heights=(2.6,),
    medium=(40, 55),
    plan=lambda plan: plan.core(2, plan.sized((2,), (3,), (4,)), ridge="y"),
    profiles={"plumb": 1},
    pitch=(64,),
    windows={"lots of": 1},
    parts={"towers": 0, "columns": 0},
    kind="hall",
    styles=("nordic",),
    facade="glazed",
    brings={"chimney": 0.7, "woodpile": 0.7, "deck": 0.8, "dragon heads": 0},
    walls=("planks",),
    roofings=("shingles", "metal"),
    firm=("roofs", "pitch"),
)


def _containers(plan: "Plan") -> None:
    """Long boxes side by side, stacked to unequal heights."""
    plan.core(plan.sized((3,), (4,), (4, 5)), 2)
    shift = plan.pick(1, 2)
    plan.add(
        "body", (plan.x0 + shift, plan.x1 + shift), (plan.y1, plan.y1 + 1), max(plan.storeys - 1, 1), place=plan.side
    )


CONTAINER_HOME = HOUSE.subtype(
    "container home",
    "container home, container house, shipping container home, shipping container house",
    bays=(2.6,),
    storey_heights=(2.6,),
    covers=(50, 150),
    medium=(77, 88),
    plan=_containers,
    storeys=(2, 2, 3),
    roofs={"flat": 1},
    windows={"few": 1},
    parts={"towers": 0, "columns": 0},
    styles=("industrial",),
    facade="plain",
    brings={"solar panel": 0.6, "outside stair": 0.6, "pipes": 0, "fire escape": 0, "water tank": 0},
    walls=("metal",),
    wall_colours=("#b5532f", "#2f6690", "#4d7c57"),
    firm=("roofs", "walls"),
)

PUEBLO = HOUSE.subtype(
    "pueblo",
    "pueblo, pueblo house",
    plan=stacked_house,
    roofs={"flat": 1},
    windows={"few": 1},
    parts={"towers": 0, "columns": 0},
    styles=("middle eastern",),
    facade="plain",
    brings={"roof beams": 1, "ladder": 1, "pots": 0.8, "awning": 0},
    walls=("adobe",),
    firm=("roofs",),
)

MINKA = HOUSE.subtype(
    "minka",
    "minka, hanok",
    storeys=(1, 1, 1, 2),
    styles=("east asian",),
    brings={"bamboo grove": 0.4, "woodpile": 0.4},
    walls=("timber", "planks"),
    wall_colours=("/#4a3626",),
    roofings=("tiles", "thatch"),
    by_style={"east asian": {"roofs": {"hipped": 1}}},
)
