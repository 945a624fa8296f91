"""The artist's paint. A stroke is a finish with the keys that say where it goes, and a later one lies on top."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

import numpy as np

from ..building.contact import point_keys
from ..building.pieces import Pieces
from ..catalogue import CELL, PLACES, Tag, tagged
from ..massing.blocks import SIDES
from ..validation import Malformed, validate
from .blocks import blocks_at
from .finish import Finish

if TYPE_CHECKING:
    from ..building.file import Building

Stroke = dict[str, Any]

WHERE = ("blocks", "storeys", "sides", "places")
_SCHEMA = [{"blocks?": [str], "storeys?": [int], "sides?": [str], "places?": [[int]]}]
_IS_OVERHEAD, _IS_ROOF, _IS_GABLE = tagged(Tag.ROOF | Tag.GABLE), tagged(Tag.ROOF), tagged(Tag.GABLE)
_FARTHEST = 100_000


def check_strokes(strokes: Any) -> None:
    """Raises Malformed."""
    from ..conditions.strengths import check_conditions

    for stroke in validate(strokes, _SCHEMA, '"paint"'):
        Finish.from_json(stroke)
        check_conditions(stroke.get("conditions", {}))
        if any(len(place) != 3 or max(map(abs, place)) > _FARTHEST for place in stroke.get("places", ())):
            raise Malformed("a place is three small whole numbers")


def places_of(items: Pieces) -> np.ndarray:
    """(n, 3) in half cells and storeys, so a piece has the place of the one that it replaces. Roofs are on -99."""
    levels = np.where(_IS_ROOF[items.classes], -99, (items.positions[:, 2] + CELL / 16) // CELL)
    return np.column_stack([np.rint(items.positions[:, :2] * 2 / CELL), levels]).astype(int)


def storeys_of(building: "Building", items: Pieces) -> np.ndarray:
    """Counting from 1. Roofs and gables are on none."""
    ground = building.massing.origin[2] if building.massing else building.pieces.positions[:, 2].min(initial=0)
    return np.where(_IS_OVERHEAD[items.classes], 0, (items.positions[:, 2] - ground + CELL / 16) // CELL + 1).astype(
        int
    )


def sides_of(items: Pieces) -> np.ndarray:
    """The turn that each wall, or slope, or thing on a wall faces; or -1. A gable faces as the wall under it does."""
    on_side = (PLACES == "side")[items.classes] & ~_IS_GABLE[items.classes]
    turns = np.select([on_side, _IS_ROOF[items.classes]], [items.turns, (items.turns + 2) % 4], -1)
    plan = point_keys(places_of(items) * [1, 1, 0])
    for turn in range(4):
        turns[_IS_GABLE[items.classes] & np.isin(plan, plan[on_side & (items.turns == turn)])] = turn
    return turns


def reach_of(stroke: Stroke, building: "Building", items: Pieces) -> np.ndarray:
    reach = np.ones(len(items), bool)
    if "blocks" in stroke:
        reach &= np.isin(blocks_at(building, items), stroke["blocks"])
    if "storeys" in stroke:
        reach &= np.isin(storeys_of(building, items), stroke["storeys"])
    if "sides" in stroke:
        reach &= np.isin(sides_of(items), [turn for turn, side in enumerate(SIDES) if side in stroke["sides"]])
    if "places" in stroke:
        reach &= np.isin(point_keys(places_of(items)), point_keys(np.reshape(stroke["places"], (-1, 3))))
    return reach


def strokes_on(building: "Building", items: Pieces) -> list[tuple[Finish, np.ndarray]]:
    """Each stroke's finish, with a mask of the items that it reaches."""
    return [(Finish.from_json(each), reach_of(each, building, items)) for each in building.look.get("paint", ())]


def without(strokes: list[Stroke], roles: Collection[str] = (), fields: Collection[str] = ()) -> list[Stroke]:
    """Less what they say of some roles or conditions in some fields. One that then says nothing goes."""
    left = []
    for stroke in strokes:
        stroke = dict(stroke)
        for name in fields:
            if isinstance(table := stroke.pop(name, None), dict):
                stroke |= {name: rest} if (rest := {k: v for k, v in table.items() if k not in roles}) else {}
        left += [stroke] * bool(stroke.keys() - {*WHERE})
    return left


def with_strokes(look: dict[str, Any], strokes: list[Stroke]) -> dict[str, Any]:
    return {key: value for key, value in look.items() if key != "paint"} | ({"paint": strokes} if strokes else {})


def carried(look: dict[str, Any], old: Pieces, new: Pieces) -> dict[str, Any]:
    """After an edit that has moved some pieces, row for row: their paint goes with them."""
    strokes = look.get("paint", [])
    if not any("places" in stroke for stroke in strokes):
        return look
    moves = dict(zip(map(tuple, places_of(old).tolist()), places_of(new).tolist(), strict=True))
    moved = [
        each | {"places": [moves.get(tuple(place), place) for place in each["places"]]} if "places" in each else each
        for each in strokes
    ]
    return with_strokes(look, moved)
