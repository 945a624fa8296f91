"""Pieces and dressing as the building file lists them: the official JSON's elements."""

from typing import Any

import numpy as np

from ..catalogue import IS_DRESSING, PIECE_CLASSES
from ..validation import Malformed
from .pieces import Pieces

MAX_PIECES = 50_000
MAX_MAGNITUDE = 10_000_000

_NOISE = 0.05  # units or degrees from a whole number: what a trip through floats leaves
_CLASS_OF_ID = {piece_class.building_id: index for index, piece_class in enumerate(PIECE_CLASSES)}
_VECTORS = {"location": ("x", "y", "z"), "rotation": ("roll", "pitch", "yaw")}


def number_at(holder: Any, key: str, most: int = MAX_MAGNITUDE) -> float:
    if not isinstance(holder, dict) or key not in holder:
        raise Malformed(f'"{key}" is missing')
    value = holder[key]
    if type(value) not in (int, float) or not abs(value) <= most:
        raise Malformed(f'"{key}" is {value!r:.40}, not a number within range')
    return value


def _row(element: Any, dressing: bool) -> list[float]:
    building_id = number_at(element, "building_id", 10 * MAX_MAGNITUDE)
    index = _CLASS_OF_ID.get(building_id, -1)  # type: ignore[call-overload]
    if index < 0 or IS_DRESSING[index] != dressing:
        raise Malformed(f"{building_id} is not the building_id of any {'dressing' if dressing else 'piece'} class")
    row = [index, number_at(element, "floor") if "floor" in element else 0]
    for vector, keys in _VECTORS.items():
        if vector not in element:
            raise Malformed(f'"{vector}" is missing')
        row += [number_at(element[vector], key) for key in keys]
    scale = [number_at(element["scale"], key) for key in "xyz"] if "scale" in element else [1, 1, 1]
    return row + scale


def from_elements(elements: Any, dressing: bool = False) -> Pieces:
    """Raises Malformed."""
    if not isinstance(elements, list):
        raise Malformed("it is not a list")
    if len(elements) > MAX_PIECES:
        raise Malformed(f"it has {len(elements):,} pieces, and the limit is {MAX_PIECES:,}")
    rows = np.zeros((len(elements), 11))
    for index, element in enumerate(elements):
        try:
            rows[index] = _row(element, dressing)
        except Malformed as error:
            raise Malformed(f"element {index}: {error}") from error
    rows, scales = rows[:, :8], np.abs(rows[:, 8:])
    rows = np.where(np.abs(rows - rows.round()) < _NOISE, rows.round(), rows)
    angles = rows[:, 5:]
    angles -= 360 * np.ceil((angles - 180) / 360)
    rows += 0.0  # no minus zero
    return Pieces(rows[:, 0].astype(int), rows[:, 2:5], rows[:, 5:], rows[:, 1].astype(int), scales, np.array(elements))


def _with_unknown_keys(element: dict[str, Any], source: dict[str, Any]) -> dict[str, Any]:
    vectors = {vector: source.get(vector, {}) | element[vector] for vector in _VECTORS}
    return {key: value for key, value in source.items() if key != "scale"} | element | vectors


def to_elements(pieces: Pieces) -> list[dict[str, Any]]:
    poses = np.hstack([pieces.positions, pieces.rotations])
    numbers, is_whole = poses.astype(object), poses % 1 == 0
    numbers[is_whole] = poses[is_whole].astype(int)
    columns, elements = (pieces.elements, pieces.classes, numbers, pieces.floors, pieces.scales), []
    for source, index, (x, y, z, roll, pitch, yaw), floor, scale in zip(*(c.tolist() for c in columns), strict=True):
        element = {
            "building_id": PIECE_CLASSES[index].building_id,
            "location": {"x": x, "y": y, "z": z},
            "rotation": {"roll": roll, "pitch": pitch, "yaw": yaw},
            "floor": floor,
        }
        if scale != [1, 1, 1]:
            element["scale"] = dict(zip("xyz", scale, strict=True))
        elements.append(_with_unknown_keys(element, source) if source else element)
    return elements
