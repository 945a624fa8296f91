"""A block's handles: where each is, and what a drag of it to some place means. Points are in the file's metres."""

from math import atan, degrees, radians, tan

import numpy as np

from ...engine.building.grid import Grid
from ...engine.catalogue import CELL, DIRECTIONS
from ...engine.massing.blocks import SIDES
from ...engine.massing.roofs import form_of
from ...engine.reshaping import Change, MoveBlock, MoveFace, RaiseBlock, SetForm
from ...engine.reshaping.changes import LEAST_PITCH, MOST_PITCH
from ..scene.shaping import Outline

TOP, MOVE, PITCH = "top", "move", "pitch"
HANDLES = (*SIDES, TOP, MOVE, PITCH)
UP = np.array([0.0, 0.0, 1.0])

_PITCH_STEP = 5  # degrees
_EDGE_ON = 0.02  # the squared sine of the angle within which a view looks along a line

Ray = tuple[np.ndarray, np.ndarray]


def axis_of(handle: str) -> np.ndarray:
    return np.append(DIRECTIONS[SIDES.index(handle)], 0.0) if handle in SIDES else UP


def place_of(outline: Outline, handle: str) -> np.ndarray | None:
    """None if the block has no such handle."""
    middle, halves, block = outline.box.mean(axis=0), np.ptp(outline.box, axis=0) / 2, outline.block
    if handle == PITCH:
        has_pitch = block.roof not in ("flat", "mansard") and not form_of(block.roof).curve
        return np.append(middle[:2], outline.ridge) if has_pitch else None
    return middle + halves * (-UP if handle == MOVE else axis_of(handle))


def dragged_to(handle: str, start: np.ndarray, ray: Ray) -> np.ndarray | None:
    """The point under the mouse, on the line or the level that a handle moves in. None if the view is along that."""
    (origin, way), axis = ray, axis_of(handle)
    if handle == MOVE:
        along = (start[2] - origin[2]) / way[2] if way[2] ** 2 > _EDGE_ON**2 else -1
        return origin + along * way if along > 0 else None
    if (apart := 1 - (cosine := axis @ way) ** 2) < _EDGE_ON:
        return None
    return start + axis * ((origin - start) @ (axis - cosine * way)) / apart


def steps_for(outline: Outline, handle: str, offset: np.ndarray, grid: Grid) -> tuple[int, int]:
    """In cells, storeys or degrees. Only a move has a second."""
    if handle == PITCH:
        run = (outline.ridge - outline.box[1, 2]) / tan(radians(outline.pitch))
        pitch = _PITCH_STEP * round(degrees(atan(tan(radians(outline.pitch)) + offset[2] / max(run, 1))) / _PITCH_STEP)
        is_moved = abs(offset[2]) > 0.1
        return (min(max(pitch, LEAST_PITCH), MOST_PITCH) - outline.pitch) * is_moved, 0
    place = outline.box.mean(axis=0) + np.ptp(outline.box, axis=0) / 2 * axis_of(handle)
    cells = np.rint((grid.to_units(place + offset) - grid.to_units(place)) / CELL).astype(int)
    return (int(cells[0]), int(cells[1])) if handle == MOVE else (int(cells @ axis_of(handle)), 0)


def change_for(handle: str, block: str, steps: tuple[int, int], pitch: int) -> Change:
    """`pitch` is the roof's before the drag."""
    if handle == MOVE:
        return MoveBlock(block, *steps)
    if handle == PITCH:
        return SetForm(block, pitch=pitch + steps[0])
    return RaiseBlock(block, steps[0]) if handle == TOP else MoveFace(block, handle, steps[0])


def handle_at(outline: Outline, point: np.ndarray, normal: np.ndarray) -> str:
    """The face or top that a point on the block's skin belongs to."""
    if point[2] > outline.box[1, 2] - 0.05 and (abs(normal[2]) > 0.3):
        return TOP
    beyond = [(point - outline.box[int(turn < 2)]) @ axis_of(side) for turn, side in enumerate(SIDES)]
    return SIDES[int(np.argmax(np.array(beyond) + 0.5 * DIRECTIONS @ normal[:2]))]


def readout(outline: Outline) -> str:
    width, depth, _ = np.ptp(outline.box, axis=0)
    storeys = f"{outline.block.storeys} storey{'s' * (outline.block.storeys > 1)}"
    pitch = f", {outline.pitch}°" * (place_of(outline, PITCH) is not None)
    return f"{outline.label.capitalize()}: {width:.1f} x {depth:.1f} m, {storeys}{pitch}"
