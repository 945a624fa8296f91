"""The land that a building takes up, with its eaves and its dressing."""

from collections.abc import Collection
from dataclasses import replace
from math import degrees, radians

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, PIECE_CLASSES, PLACES, Tag, tagged
from ..conditions.kinds import IS_TRACE
from ..dressing.kinds import ENCLOSURES
from ..dressing.space import IS_RULED, boxes_of_items, items_of
from ..looks.styles import STYLES
from ..massing.blocks import ENTRANCES, FRONT
from ..restyling.dressing import with_dressing
from ..shaping import bends_of
from ..site.groundworks import Groundworks
from ..site.land import site_of
from .plane import Box

_TRIM = 0.45  # metres that gutters, verges and sills may reach beyond the eaves
_KINDS = np.array([getattr(entry, "kind", "") for entry in PIECE_CLASSES])
_IS_INDOORS = tagged(Tag.FURNITURE | Tag.LEAF)
_TO_PLAN = np.array([1, -1j, 0])  # the file's y runs south
_SIGNS = np.array([[x, y, z] for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)])


def pose_of(building: Building) -> tuple[complex, complex]:
    """Where its origin is on the plan, and how it is turned."""
    return complex(np.dot(building.location, _TO_PLAN)), complex(np.exp(-1j * radians(building.yaw)))


def posed(building: Building, offset: complex, turn: complex) -> Building:
    """At its own height."""
    location = (round(offset.real, 4), round(-offset.imag, 4), building.location[2])
    return replace(building, location=location, yaw=round(-degrees(np.angle(turn)), 3) + 0.0)


def _corners(building: Building, items: Pieces) -> np.ndarray:
    """(n, 8, 3) metres."""
    return building.grid.to_metres(items.positions[:, None] + items.half_extents()[:, None] * _SIGNS)


def walls_box(building: Building) -> Box:
    """In its own frame, as are all the boxes here. Its front faces south."""
    return Box.around(_corners(building, building.pieces) @ _TO_PLAN)


def _structure(building: Building) -> Box:
    pieces, grid = building.pieces, building.grid
    corners, centres = _corners(building, pieces), grid.centres(pieces)
    bends, which = bends_of(building, pieces)
    for index in np.flatnonzero(which).tolist():  # jetties and tapers reach beyond the lattice
        turn, bend = pieces[index : index + 1].matrices()[0], bends[which[index]]
        own = (corners[index] - centres[index]) @ turn
        corners[index] = bend.curved(bend.placed(own, np.abs(own[:, :2]).max(axis=0))) @ turn.T + centres[index]
    overhang = STYLES.get(building.kit or "", STYLES["plaster"]).overhang
    bent, plain = Box.around(corners @ _TO_PLAN), walls_box(building)
    return Box.around(np.append(bent.corners, plain.corners)).grown((grid.wall / 2 + overhang + _TRIM) * (1 + 1j))


def _dressing(building: Building) -> np.ndarray:
    """(n, 2) opposite corners of each item, on the plan."""
    items, grid = building.dressing, building.grid
    # What has no measured room, as a bush or a heap of rubble, straggles beyond its box.
    spread = np.where(_IS_INDOORS[items.classes], 0, 0.7)[:, None, None] * _SIGNS[[0, -1]]
    boxes = _corners(building, items)[:, [0, -1]] + spread
    if (ruled := IS_RULED[items.classes]).any():
        boxes[ruled] = boxes_of_items(items_of(items[ruled], grid), grid.wall / 2) + 0.1 * _SIGNS[[0, -1]]
    return boxes @ _TO_PLAN


def _steps(building: Building) -> list[np.ndarray]:
    """The corners of each flight, whose length follows from the land."""
    if not (land := (site := site_of(building)).land):
        return []
    return [plan.starts.conj() for plan in Groundworks(building, site, land).ways[0].plans]


def whole_box(building: Building) -> Box:
    return Box.around(np.concatenate([_structure(building).corners, _dressing(building).ravel(), *_steps(building)]))


def trimmed(building: Building, yard: Box, spared: Collection[str] = ()) -> Building:
    """Without what stands on the land outside its yard, as if that had been deleted by hand. A fence goes whole."""
    items = building.dressing
    kinds, outside = _KINDS[items.classes], (yard.distances(_dressing(building)) > 0).any(axis=1)
    outside &= (PLACES[items.classes] == "floor") & ~_IS_INDOORS[items.classes]
    outside &= IS_RULED[items.classes] | IS_TRACE[items.classes]
    outside &= ~np.isin(kinds, list(spared))
    outside |= np.isin(kinds, np.intersect1d(kinds[outside], ENCLOSURES))
    return with_dressing(building, items[~outside]) if outside.any() else building


def front_doors(building: Building) -> list[complex]:
    """In the world, unlike the boxes."""
    if not (massing := building.massing):
        return []
    doors = [(way.x, way.y + 0.5, 0) for way in massing.access if way.kind in ENTRANCES and way.turn == FRONT]
    points = building.grid.to_metres(np.reshape(doors, (-1, 3)) * CELL + massing.origin) @ _TO_PLAN
    origin, turn = pose_of(building)
    return (origin + turn * points).tolist()
