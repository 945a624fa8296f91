"""What is wrong with a building's furniture and door leaves, told from meshes and collision shapes alone."""

from collections import defaultdict
from functools import partial

import numpy as np
from furniture_ways import ways_barred
from things import Things, bounds_of

from mansard.engine.catalogue import Tag, class_mask, tagged
from mansard.engine.looks.appearance import items_of
from mansard.primitives_library.builders.mesh import MIRROR

FAULTS = (
    "cuts the building",
    "cuts furniture",
    "floats",
    "stops a door's leaf",
    "bars a door",
    "bars a stair",
    "cuts a room off",
    "a leaf strikes",
)
TOUCH, GAP = 0.008, 0.03  # metres: the deepest that touches and does not cut, and the widest that does not float
SLACK = 0.03  # metres that a leaf may be in its own frame
_BACK_OFF = 0.05  # from a surface, at which a ray toward it starts
_BY_A_DOOR = 5.0  # metres between the origins of a leaf and of dressing that it might strike
_UP = np.array([0, 0, 1.0])


def _shrunk(pose):
    """So that what it only touches is clear of it. A rug stays where it is."""
    own = pose.shape.points
    middle, half = (own.min(axis=0) + own.max(axis=0)) / 2, np.ptp(own, axis=0) / 2
    inset = TOUCH / np.linalg.norm(pose.axes, axis=0)
    return (middle + (own - middle) * np.where(half > inset, 1 - inset / half.clip(min=1e-6), 1)) @ pose.axes.T


def _bearings(pose):
    """Rays to what should hold it: the floor under each corner, the wall behind each end, or the ceiling."""
    own, mount = pose.shape.points, pose.entry.mount
    (x0, y0, foot), (x1, y1, top) = bounds_of(own)
    if mount == "ceiling":
        starts, way = [(0, 0, top - _BACK_OFF)], _UP
    elif mount == "wall":
        back = own[own[:, 0] < x0 + 0.012]
        starts = [(x0 + _BACK_OFF, 0.95 * y, back[:, 2].mean()) for y in (back[:, 1].min(), back[:, 1].max())]
        way = -pose.axes[:, 0] / np.linalg.norm(pose.axes[:, 0])
    elif pose.entry.flue:
        return np.array([[_BACK_OFF * _UP, -_UP]])
    else:
        starts, way = [(0.8 * x, 0.8 * y, foot + _BACK_OFF) for x in (x0, x1) for y in (y0, y1)], -_UP
    return np.stack(np.broadcast_arrays(starts @ pose.axes.T, way), axis=1)


def _floating(furniture, structure):
    """A stovepipe stands on its stove."""
    rays = {number: _bearings(furniture.poses[number]) for number in set(furniture.which.tolist())}
    own = [rays[number] for number in furniture.which.tolist()]
    owners, rays = np.repeat(np.arange(len(own)), list(map(len, own))), np.concatenate([np.zeros((0, 2, 3)), *own])
    starts, ways = rays[:, 0] + furniture.centres[owners], rays[:, 1]
    held = structure.stop(starts, ways, _BACK_OFF + GAP)
    pipes = furniture.where(lambda pose: getattr(pose.entry, "flue", False) and pose.entry.mount == "floor")[owners]
    held[pipes] = furniture.stop(starts[pipes], ways[pipes], _BACK_OFF + GAP, owners[pipes])
    return np.unique(owners[~held]).tolist()


def _opened(pose, share, trimmed=False):
    """A leaf's points, a share of the way open. One that is `trimmed` has lost its rim and its handles."""
    hinge, own = pose.shape.hinge, pose.shape.points * MIRROR
    if trimmed:
        # Its own axes, since a slanting wall turns it.
        axes = np.eye(3)
        axes[:2, :2] = np.linalg.eigh(np.cov(own[:, :2].T))[1]
        low, high = bounds_of(own := own @ axes)
        own = ((low + high) / 2 + (own - (low + high) / 2) * [0.2, *(1 - 2 * SLACK / (high - low)[1:])]) @ axes.T
    turn = np.exp(1j * np.radians(hinge.amount * share)) if hinge.motion == "swing" else 1
    plan = (own[:, 0] + 1j * own[:, 1]) * turn + 1j * hinge.amount * share * (hinge.motion == "slide")
    return (
        (np.column_stack([plan.real, plan.imag, own[:, 2]]) @ hinge.matrix[:3, :3].T + hinge.foot)
        * MIRROR
        @ pose.axes.T
    )


def _struck(leaves, fixed):
    """By each leaf that swings: pieces and dressing, and other leaves at any stage of their own swing."""
    stages = [leaves.reshaped(partial(_opened, share=share, trimmed=True)) for share in (0.25, 0.5, 0.75, 1)]
    swung = Things.joined(stages)
    return {
        swung.indices[one]: _clash(swung, one, others, other)
        for others in (swung, fixed)
        for one, other in swung.cutting(others)
    }.values()


def _clash(some, one, others, other):
    return f"{some.pose(one).entry.name} in {others.pose(other).entry.name} at {some.centres[one].round(1).tolist()}"


def _wanted(building):
    """All items, but for the dressing that is far from any outer door."""
    items = items_of(building)
    wanted, places = (~tagged(Tag.DRESSING) | tagged(Tag.FURNITURE | Tag.LEAF))[items.classes], items.positions
    outer = tagged(Tag.LEAF) & ~class_mask("inner_door_leaf")
    doors, rest = (building.grid.to_metres(places[mask]) for mask in (outer[items.classes], ~wanted))
    wanted[~wanted] = (np.linalg.norm(rest[:, None] - doors, axis=2) < _BY_A_DOOR).any(axis=1)
    return wanted


def faults_of(building):
    """How many things were looked at, and for each fault, the classes or rooms that have it."""
    things, found = Things.of(building, _wanted(building)), defaultdict(list)
    is_dressing, is_furniture, is_leaf = (
        things.where(lambda pose, tag=tag: tag in pose.entry.tags) for tag in (Tag.DRESSING, Tag.FURNITURE, Tag.LEAF)
    )
    structure, furniture, leaves = things[~is_dressing], things[is_furniture], things[is_leaf]
    shrunk = furniture.reshaped(_shrunk)
    # A flue is built in, through the cornice and the joists.
    free = shrunk[shrunk.where(lambda pose: not pose.entry.flue)]
    found["cuts the building"] = [
        _clash(free, one, structure, other) for one, other in dict(free.cutting(structure)).items()
    ]
    found["cuts furniture"] = [_clash(shrunk, a, shrunk, b) for a, b in shrunk.cutting(shrunk) if a < b]
    found["floats"] = [_clash(furniture, one, furniture, one) for one in _floating(furniture, structure)]
    moving = leaves[leaves.where(lambda pose: pose.shape.hinge and pose.shape.hinge.motion != "roll")]
    moved = Things.joined([moving.reshaped(partial(_opened, share=share)) for share in np.linspace(0, 1, 11)])
    found["stops a door's leaf"] = list({_clash(shrunk, b, moved, a) for a, b in moved.cutting(shrunk)})
    swinging = moving[moving.where(lambda pose: pose.shape.hinge and pose.shape.hinge.motion == "swing")]
    found["a leaf strikes"] = list(_struck(swinging, things[~is_leaf]))
    counts, barred = ways_barred(building, structure, furniture)
    for fault, name in barred:
        found[fault].append(name)
    return counts | {"leaves": len(leaves), "that swing": len(swinging), "items": len(furniture)}, found
