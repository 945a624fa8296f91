"""How hard a ruin is struck at each place, and what that takes, before anything is asked to hold itself up."""

from typing import NamedTuple

import numpy as np

from ..catalogue import CELL, IS_ROOF
from ..massing import Massing
from .fabric import Fabric
from .footprint import Footprint, Lookup
from .kinds import IS_GABLE, IS_INNER, IS_RAIL, IS_SHEET
from .noise import chance, noise, ranks

_AROUND = np.indices((5, 5)).reshape(2, -1).T - 2
_FRONT_RIGHT = np.array([0.6, 0.8])


class Towers(NamedTuple):
    """The (2, 2) least and greatest corners of each in plan."""

    struck: list[np.ndarray]  # the front right one, or none
    sheltered: list[np.ndarray]


def towers_of(massing: Massing | None, is_asked_for: bool) -> Towers:
    """Tiers count as one tower. An only one that `is_asked_for` keeps its top."""
    boxes: list[np.ndarray] = []
    blocks = [copy for block in massing.blocks[1:] for copy in block.copies()] if massing else []
    for block in sorted((each for each in blocks if each.kind == "tower"), key=lambda each: -each.area):
        box = (np.array([(block.x0, block.y0), (block.x1, block.y1)]) - 0.5) * CELL + massing.origin[:2]  # type: ignore[union-attr]
        if all(_distances(box.mean(axis=0, keepdims=True), other)[0] for other in boxes):
            boxes.append(box)
    # A keep among lesser towers is the body of its castle.
    areas = [np.ptp(box, axis=0).prod() for box in boxes]
    boxes = [box for box, area in zip(boxes, areas, strict=True) if area <= 2 * np.median(areas)]
    boxes.sort(key=lambda box: -box.mean(axis=0) @ _FRONT_RIGHT)
    return Towers([], boxes) if is_asked_for and len(boxes) == 1 else Towers(boxes[:1], boxes[1:])


def _distances(points: np.ndarray, box: np.ndarray) -> np.ndarray:
    return np.linalg.norm(points - points.clip(*box), axis=1)


def eaves_of(fabric: Fabric, footprint: Footprint) -> np.ndarray:
    """For each sample, the top of the walls in its part of the building."""
    is_sheet = IS_SHEET[fabric.classes]
    walls = ~(IS_SHEET | IS_GABLE | IS_RAIL)[fabric.classes]
    cells, which = np.unique(footprint.cells(fabric.points) @ [1, 1j], return_inverse=True)
    tops = Lookup(footprint.cells(fabric.points[walls]), fabric.high[walls], footprint.lowest_floor)
    near = tops(np.column_stack([cells.real, cells.imag])[:, None] + _AROUND).max(axis=1)[which]
    cover = Lookup(fabric.plan[is_sheet], fabric.low[is_sheet], footprint.lowest_floor)(fabric.plan)
    return np.maximum(np.minimum(near, cover), Lookup(fabric.plan[walls], fabric.high[walls])(fabric.plan))


def _blow(plan: np.ndarray, is_floor: np.ndarray, towers: Towers, seed: int) -> np.ndarray:
    """From 0 to 1, each value over as much of the plan. It is hardest at the front, where it will be seen."""
    low, high = plan.min(axis=0), plan.max(axis=0)
    size, (first, second) = float(np.linalg.norm(high - low)) + 1, chance(np.arange(2)[:, None], seed, "centre")
    along = np.interp(first, (0, 0.2, 0.21, 1), (0, 0.2, 0.7, 1))
    centre = towers.struck[0].mean(axis=0) if all(towers) else low + (high - low) * [along, 0.8 + 0.2 * second]
    rough = noise(plan, 0.33 * size, seed, "lobes") * 0.17 + noise(plan, 1.3 * CELL, seed, "bays") * 0.11
    rough += noise(plan, 0.4 * CELL, seed, "edge") * min(0.16 * CELL / size, 0.05)
    blow = rough - np.linalg.norm(plan - centre, axis=1) / size
    return ranks(blow, blow[is_floor] if is_floor.any() else blow)


def struck(
    fabric: Fabric, footprint: Footprint, eaves: np.ndarray, towers: Towers, strength: float, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """For each sample, the height above which all is lost, and whether a timber would outlast a sheet there."""
    plan, floor, is_sheet = fabric.points[:, :2], footprint.lowest_floor, IS_SHEET[fabric.classes]
    is_cover = is_sheet & (IS_ROOF[fabric.classes] | (fabric.low >= eaves))
    blow = _blow(plan, is_sheet & (fabric.low <= floor), towers, seed)
    # The blows at which the roofing goes, and the walls begin to.
    roofing, walls = np.interp(strength, (0, 0.7, 1), (0.95, 0.2, -0.05)), np.interp(strength, (0, 0.7, 1), (1, 0.4, 0))
    height = np.maximum(eaves - floor, CELL)
    depth = np.minimum(height, 0.4 * height + 1.6 * CELL) * np.interp(strength, (0, 0.7, 1), (0.2, 0.7, 0.95))
    fall = (blow - walls) / max(1 - walls, 0.2) * (0.75 if all(towers) else 1)
    for box in towers.sheltered:
        shelter = (_distances(plan, box) / (0.8 * CELL)).clip(max=1)
        fall, blow = np.minimum(fall, 1.6 * shelter - 0.5), np.where(shelter > 0, blow, -1)
    for box in towers.struck:
        inside, (low, high) = (_distances(plan, box) == 0) & (blow >= 0), box
        toward = ((plan - low) / (high - low)) @ _FRONT_RIGHT / _FRONT_RIGHT.sum()
        fall[inside], blow[inside] = (0.15 + (0.5 + 0.3 * all(towers)) * toward)[inside], 1
    # Walls that are barely touched keep their gables, so the line rises steeply there.
    line = eaves - np.where(fall > 0, depth * np.abs(fall) ** 1.4, 5 * CELL * fall)
    line += CELL * (0.2 * noise(plan, 0.55 * CELL, seed, "crags") + 0.13 * chance(fabric.plan, seed, "teeth") - 0.14)
    line = np.where(blow > roofing, line.clip(min=floor + 0.12 * CELL), np.inf)
    # What is indoors falls sooner than the outer walls.
    inner = np.maximum(line - CELL * (0.25 + 0.5 * noise(plan, CELL, seed, "floors") ** 2), floor + 0.08 * CELL)
    tops = np.where(is_sheet | IS_INNER[fabric.classes], inner, line)
    holes = (noise(plan, 0.6 * CELL, seed, "holes") > 0.95 - 0.55 * strength) & (blow >= 0)
    tops[is_cover & ((blow > roofing) | holes) & (fabric.low > floor)] = -np.inf
    outlasts = np.where(is_cover, fall < 0.14, fabric.low < inner + 0.45 * CELL)
    return tops, outlasts & is_sheet
