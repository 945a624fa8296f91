"""A second opinion on soundness, from the drawn meshes in voxels. It shares no code or tolerance with `check`.

`check` reads the catalogue's flat surfaces on the square lattice, and finds the rooms itself. This takes the
triangles as they are bent and placed in metres, and asks about the rooms that the building was meant to have.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from assembly import placed, room_middles
from scipy import ndimage, sparse

import mansard
from mansard.engine.catalogue import CLASS_INDEX, Tag, class_mask, tagged
from mansard.engine.catalogue.dressing import DRESSING, RAISING
from mansard.engine.shaping.on_site import IS_GROUNDWORK

VOXEL = 0.15  # metres
MOST_VOXELS = 30_000_000

_SPACING = 0.11  # between the points that stand for a triangle
_TALL, _STEP = 11, 2  # a player, and the highest step, in voxels. The player is three wide.
_SHARED = 0.8  # of their voxels, for two pieces to be in each other's place
_IS_LEAF = tagged(Tag.LEAF)
_IS_PODIUM = class_mask(*(entry.name for entry in DRESSING if entry.kind in RAISING))

Land = Callable[[np.ndarray], np.ndarray]  # heights at (..., 2) points of the building's own frame


def _points_on(triangles: np.ndarray) -> np.ndarray:
    """In rows from each one's longest edge to the corner that faces it."""
    edges = np.linalg.norm(triangles - np.roll(triangles, -1, axis=1), axis=2)
    a, b, c = (triangles[np.arange(len(edges)), (edges.argmax(axis=1) + n) % 3] for n in range(3))
    length = edges.max(axis=1) + 1e-9
    height = np.linalg.norm(np.cross(b - a, c - a), axis=1) / length
    along, across = (np.ceil(each / _SPACING + 1e-3).astype(int) + 1 for each in (length, height))
    owner = np.repeat(np.arange(len(a)), counts := along * across)
    row, column = np.divmod(np.arange(len(owner)) - (counts.cumsum() - counts)[owner], along[owner])
    u, v = (column / (along - 1)[owner])[:, None], (row / (across - 1)[owner])[:, None]
    points = (a[owner] + u * (b - a)[owner]) * (1 - v) + v * c[owner]
    return points[np.unique(np.rint(points / (VOXEL / 3)) @ [1, 1e3, 1e6], return_index=True)[1]]


def _clouds(building: mansard.Building) -> list[tuple[int, np.ndarray]]:
    """The class and points of each piece, door leaf, groundwork and part of a podium."""
    wanted = (_IS_LEAF | _IS_PODIUM | IS_GROUNDWORK)[building.dressing.classes]
    own, clouds = {}, []
    for part in placed(replace(building, dressing=building.dressing[wanted])):
        turn, shift = part.matrix[:3, :3], part.matrix[:3, 3]
        if part.look not in own:
            own[part.look] = _points_on(part.triangles - shift) @ np.linalg.inv(turn).T
        clouds.append((CLASS_INDEX[part.name], (own[part.look] @ turn.T + shift).astype(np.float32)))
    return clouds


def _grown(mask: np.ndarray, axis: int, before: int, after: int) -> np.ndarray:
    """True where the mask is, from so many voxels before to so many after."""
    grown, mask = np.zeros_like(mask).swapaxes(0, axis), mask.swapaxes(0, axis)
    for shift in range(-before, after + 1):
        grown[max(-shift, 0) : len(mask) - max(shift, 0)] |= mask[max(shift, 0) : len(mask) + min(shift, 0)]
    return grown.swapaxes(0, axis)


def _from_outside(mask: np.ndarray) -> np.ndarray:
    labels, count = ndimage.label(mask)
    outer = np.zeros(count + 1, bool)
    outer[labels[[0, -1]]] = outer[labels[:, [0, -1]]] = True
    return outer[labels] & mask


def _walked(solid: np.ndarray) -> np.ndarray:
    """The voxels that a player comes to stand on, from the land around."""
    body = _grown(_grown(_grown(solid, 2, -2 * _STEP - 1, _TALL), 0, 1, 1), 1, 1, 1)
    stands = solid & ~_grown(solid, 2, -1, _TALL) & ~body
    return _from_outside(_grown(stands, 2, _STEP, 0)) & stands


def _contact_faults(voxels: list[np.ndarray], land: np.ndarray) -> set[str]:
    """`voxels` has each item's flat indices."""
    solid = land.copy()
    solid.flat[np.concatenate(voxels)] = True
    labels = ndimage.label(solid, np.ones((3, 3, 3)))[0]
    floats = any((labels.flat[own] != labels[0, 0, 0]).all() for own in voxels)
    sizes = np.array([len(own) for own in voxels])
    columns = np.unique(np.concatenate(voxels), return_inverse=True)[1]
    owned = sparse.csr_array((np.ones(len(columns)), columns, np.append(0, sizes.cumsum())))
    shared = sparse.triu(owned @ owned.T, 1).tocoo()
    doubled = (shared.data > _SHARED * np.maximum(sizes[shared.row], sizes[shared.col])).any()
    return {rule for rule, broken in (("connected", floats), ("clean", doubled)) if broken}


def broken_rules(building: mansard.Building, land: Land | None = None) -> set[str] | None:
    """Some of connected, clean, closed and walkable; or None if it is too large. Holes that were meant are left out."""
    building = replace(building, look={key: each for key, each in building.look.items() if key != "conditions"})
    clouds = _clouds(building)
    ends = np.array([(points.min(axis=0), points.max(axis=0)) for _, points in clouds])
    # Off the whole metres, on which so many faces lie.
    low = np.minimum(ends[:, 0].min(axis=0), [np.inf, np.inf, 0]) - (1.017, 1.017, 0.317)
    shape = np.ceil((ends[:, 1].max(axis=0) + 1 - low) / VOXEL).astype(int)
    if shape.prod() > MOST_VOXELS:
        return None
    plan = low[:2] + VOXEL * (np.moveaxis(np.indices(shape[:2]), 0, -1) + 0.5)
    heights = np.maximum(land(plan) if land else np.zeros(shape[:2]), low[2])
    ground = low[2] + VOXEL * np.arange(shape[2]) <= heights[..., None]
    strides = np.array([shape[1] * shape[2], shape[2], 1])
    voxels = [(index, np.unique(((points - low) / VOXEL).astype(int) @ strides)) for index, points in clouds]
    broken = _contact_faults([own for index, own in voxels if not _IS_LEAF[index]], ground)

    opened, shut = ground.copy(), ground.copy()
    for index, own in voxels:
        shut.flat[own] = True
        opened.flat[own] |= not _IS_LEAF[index]
    # Thickened, since the points leave pinholes: a gap counts from about 0.4 m.
    air, walked = (
        _from_outside(~(_grown(shut, 0, 1, 1) | _grown(shut, 1, 1, 1) | _grown(shut, 2, 1, 1))),
        _walked(opened),
    )
    rooms = mansard.rooms_of(building)
    middles = ((room_middles(building) - low) / VOXEL).astype(int)
    for cells in np.split(middles, np.cumsum([len(room.cells) for room in rooms]))[:-1]:
        if air[*cells.T].mean() > 0.5:
            broken.add("closed")
        drop = round(0.53 * building.grid.storeys[0] / VOXEL)
        floors = (
            walked[max(x - 8, 0) : x + 9, max(y - 8, 0) : y + 9, max(z - drop - 4, 0) : z - drop + 5]
            for x, y, z in cells
        )
        if not any(floor.any() for floor in floors):
            broken.add("walkable")
    return broken
