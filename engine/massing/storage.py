"""A massing as JSON, in a building file, a scene or a data set."""

from collections.abc import Container, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from ..validation import Malformed, validate
from . import Massing
from .blocks import BLOCK_KINDS, ENTRANCES, MAX_STOREYS, MIRRORS, PROFILES, REACH, ROOFS, SHAPES, Access, Block, named
from .cells import OUTSIDE, PORCH, ROOF, ROOM, ROOM_KINDS, USES, Cells
from .circulation import ACCESS_KINDS, Circulation, shaft
from .roofs import DECKED, MAX_RISE, PYRAMID
from .window import Window

_MOST_ITEMS = 3000
_EDGES, _STOREYS = range(-REACH, REACH + 1), range(MAX_STOREYS + 1)
_WHOLE = Window.around(-REACH - 1, REACH + 1, -REACH - 1, REACH + 1, MAX_STOREYS)
_VALUES: dict[str, Container[object]] = {
    **dict.fromkeys(("x0", "x1", "y0", "y1"), _EDGES),
    **dict.fromkeys(("base", "bottom", "top", "indoor", "porch", "undercroft"), _STOREYS),
    **dict.fromkeys(("x", "y"), range(-REACH - 1, REACH + 1)),
    **{"mirror": MIRRORS, "storeys": _STOREYS[1:], "roof": ROOFS, "turn": range(4), "ridge": range(-1, PYRAMID + 1)},
    **{"corners": range(2 * MAX_STOREYS + MAX_RISE + 1), "use": USES, "shape": SHAPES},
    **{"room": range(1 << 24), "ground": range(-100_000, 100_000), "profile": PROFILES, "pitch": range(81)},
}
_COLUMN = {"x": int, "y": int, "corners?": [int], "ridge?": int}
_SCHEMA = {
    "blocks": [
        {"kind": str, "mirror?": str, "roof": str, "name?": str, "shape?": str, "profile?": str}
        | dict.fromkeys(("storeys", "x0", "x1", "y0", "y1", "base?", "pitch?"), int)
    ],
    "access": [{"kind": str} | dict.fromkeys(("x", "y", "turn", "bottom?", "top?"), int)],
    "cells?": [_COLUMN | {"use?": [str], "shape?": [str], "room?": [int], "ground?": int}],
    "rooms?": [{"number": int, "kind": str}],
    "origin?": [float],
    "columns?": [_COLUMN | dict.fromkeys(("indoor", "porch", "undercroft"), int)],
}


def _rows(items: Iterable[Any]) -> list[dict[str, object]]:
    usual = Block._field_defaults | Access._field_defaults | {"mirror": ""}
    return [{key: value for key, value in item._asdict().items() if usual.get(key) != value} for item in items]


def _trimmed(values: list[int]) -> list[int]:
    while values and not values[-1]:
        values.pop()
    return values


def _columns(cells: Cells) -> list[dict[str, object]]:
    """Each lists its cells from the ground up, and leaves out what is usual."""
    where, rows = cells.occupied, []
    arrays = (cells.use * (cells.use != ROOF), cells.shape, cells.room, cells.ground, cells.corners, cells.ridge)
    places = (np.argwhere(where) + cells.window[:2]).tolist()
    for (x, y), use, shape, room, ground, corners, ridge in zip(
        places, *(a[where].tolist() for a in arrays), strict=True
    ):
        row = {"use": [USES[each] for each in _trimmed(use)], "shape": [SHAPES[each] for each in _trimmed(shape)]}
        more = {"room": _trimmed(room), "ground": ground, "corners": any(corners) and corners}
        rows.append(
            {"x": x, "y": y}
            | {key: value for key, value in (row | more).items() if value}
            | ({"ridge": ridge} if ridge >= 0 else {})
        )
    return rows


def massing_to_json(massing: Massing) -> dict[str, Any]:
    rooms = [{"number": number, "kind": kind} for number, kind in sorted(massing.cells.room_kinds.items())]
    return (
        {"blocks": _rows(massing.blocks), "access": _rows(massing.access), "cells": _columns(massing.cells)}
        | ({"rooms": rooms} if rooms else {})
        | ({"origin": massing.origin} if any(massing.origin) else {})
    )


def blocks_to_json(blocks: Iterable[Block]) -> dict[str, Any]:
    return {"blocks": _rows(blocks), "access": []}


def _checked(rows: list[dict[str, Any]], kinds: Container[str] = ()) -> list[dict[str, Any]]:
    if len(rows) > _MOST_ITEMS:
        raise Malformed(f"it has over {_MOST_ITEMS:,} parts")
    for key, value in (pair for row in rows for pair in row.items()):
        values, allowed = value if isinstance(value, list) else [value], kinds if key == "kind" else _VALUES.get(key)
        wrong_length = len(values) != 4 if key == "corners" else len(values) > MAX_STOREYS
        if allowed and (wrong_length or any(each not in allowed for each in values)):
            raise Malformed(f"{key} cannot be {value!r:.40}")
    return rows


def _known(row: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    return {key: row[key] for key in keys if key in row}


def blocks_from_json(data: Any) -> tuple[Block, ...]:
    rows = [_known(row, Block._fields) for row in validate(data, _SCHEMA, "the massing")["blocks"]]
    blocks = tuple(Block(**{"mirror": "", **row}) for row in _checked(rows, BLOCK_KINDS))
    if any(block.x0 >= block.x1 or block.y0 >= block.y1 or block.base >= block.storeys for block in blocks):
        raise Malformed("a block has no size")
    return blocks


def _with_columns(cells: Cells, rows: list[dict[str, Any]]) -> Cells:
    arrays = cells.arrays()
    for row in _checked([_known(row, ("x", "y", *arrays)) for row in rows]):
        column = cells.window.cell(row["x"], row["y"])
        arrays["use"][column] = OUTSIDE
        for name, names in (("use", USES), ("shape", SHAPES), ("room", ())):
            values = [names.index(each) if names else each for each in row.get(name, ())]
            arrays[name][column][: len(values)] = values
        for name, usual in (("ground", 0), ("corners", 0), ("ridge", -1)):
            arrays[name][column] = row.get(name, usual)
    cells = replace(cells, **arrays)
    eaves = 2 * cells.storeys
    if ((cells.corners.min(axis=-1) < eaves) | ((eaves == 0) & (cells.peak > 0))).any():
        raise Malformed("a roof does not lie on its cells")
    return cells


def _from_version_1(blocks: tuple[Block, ...], access: tuple[Access, ...], columns: list[dict[str, Any]]) -> Massing:
    """It kept heights, for the columns that edits had changed, and left out how far each stair went."""
    rows = []
    for row in _checked([_known(row, ("indoor", "porch", "undercroft")) for row in columns]) and columns:
        open_storeys = row["undercroft"] if row["indoor"] else row["porch"]
        rows.append(row | {"use": [USES[PORCH]] * open_storeys + [USES[ROOM]] * (row["indoor"] - open_storeys)})
    cells = Cells.of((block._replace(roof=DECKED + block.roof) for block in blocks), _WHOLE)
    circulation = Circulation(Massing(blocks, _with_columns(cells, rows)), official=True)
    for way in access:
        if way.top >= circulation.floored.shape[2]:
            raise Malformed("a stair goes higher than the building")
        circulation.add(way if way.top or way.kind in ENTRANCES else circulation.as_needed(way))
    return circulation.massing()


def massing_from_json(data: Any, as_sampled: bool = False) -> Massing:
    """Raises Malformed on anything but what `massing_to_json` writes, or once wrote.

    Blocks get their names, unless they are to stay `as_sampled`, with their mirror images folded away.
    """
    blocks = blocks_from_json(data)
    ways = _checked([_known(row, Access._fields) for row in data["access"]], ACCESS_KINDS)
    access = tuple(Access(**row) for row in ways)
    if "cells" in data:
        kinds = {row["number"]: row["kind"] for row in _checked(data.get("rooms", []), ROOM_KINDS)}
        cells = _with_columns(replace(Cells.empty(_WHOLE), room_kinds=kinds), data["cells"])
        massing = Massing(blocks, cells, access)
    else:
        massing = _from_version_1(blocks, access, data.get("columns", []))
    for way in massing.access:
        columns = [massing.cells.window.cell(way.x, way.y, way.turn, step) for step in {0, *shaft(way)[0]}]
        if not way.bottom <= way.top < min(massing.cells.indoor[column] for column in columns):
            raise Malformed(f"the {way.kind} at {way.x}, {way.y} is not within the building")
    origin = tuple(float(value) for value in data.get("origin", (0, 0, 0)))
    if len(origin) != 3 or not all(abs(value) < 1e9 for value in origin):
        raise Malformed("origin is not a point")
    cells = massing.cells.within(Window.of(blocks) | massing.cells.least_window)
    return Massing(blocks if as_sampled else named(blocks), cells, massing.access, origin)
