"""A building's pieces and items as meshes, with searches among them that take thousands of questions at a time."""

from functools import cached_property, lru_cache

import bpy  # noqa: F401  (it brings mathutils)
import numpy as np
from mathutils.bvhtree import BVHTree

from mansard.engine.catalogue import PIECE_CLASSES
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.engine.looks.variants import Variant
from mansard.primitives_library import Kit
from mansard.primitives_library.bending import bent_hulls, finished
from mansard.primitives_library.builders import built
from mansard.primitives_library.builders.mesh import MIRROR

_HAIR = np.array([[-1e-3], [1e-3]])
_CHUNK = 64  # neighbours in a list are neighbours in space, so so many boxes lie close together


class Shape:
    """A mesh and its collision, with any doorway open, along the file's axes. A leaf lies about its hinge."""

    def __init__(self, kit, look):
        style, rest = Kit(kit, False, look.finish).style, (look.size, look.bend, look.damage)
        builder = built(style, look.class_name, look.variant | Variant.OPEN, *rest)
        mesh = finished(builder)
        self.points, self.hinge, self._corners = mesh.vertices * MIRROR, mesh.hinge, mesh.corners
        self._starts = np.cumsum(mesh.face_sizes) - mesh.face_sizes
        self.hulls = [hull * MIRROR for hull in bent_hulls(builder)]

    @cached_property
    def faces(self):
        corners, starts = self._corners.tolist(), self._starts.tolist()
        return [corners[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]

    def face_bounds(self, points):
        return np.stack([each.reduceat(points[self._corners], self._starts) for each in (np.minimum, np.maximum)], 1)

    def tree_of(self, points):
        return BVHTree.FromPolygons(points.tolist(), self.faces)


_shape = lru_cache(maxsize=20_000)(Shape)


class Pose:
    """A shape, turned and stretched. Many things share one, and differ only in place."""

    def __init__(self, entry, shape, axes, points=None):
        self.entry, self.shape, self.axes = entry, shape, axes
        self.points = shape.points @ axes.T if points is None else points
        self.bounds = bounds_of(self.points)

    @cached_property
    def face_bounds(self):
        return self.shape.face_bounds(self.points)

    @cached_property
    def tree(self):
        return self.shape.tree_of(self.points)

    @cached_property
    def hulls(self):
        return [hull @ self.axes.T for hull in self.shape.hulls]


def bounds_of(points):
    return np.stack([points.min(axis=-2), points.max(axis=-2)], axis=-2)


def _meet(some, others):
    """(n, m), of boxes."""
    return np.logical_and.reduce(
        [(some[:, 0, n, None] < others[:, 1, n]) & (some[:, 1, n, None] > others[:, 0, n]) for n in range(3)]
    )


class Things:
    """Each has a pose, a place in the grid's metres, and its index among the building's items."""

    def __init__(self, poses, which, centres, indices):
        self.poses, self.which, self.centres, self.indices = poses, which, centres, indices
        self.bounds = np.reshape([pose.bounds for pose in poses], (-1, 2, 3))[which] + centres[:, None]

    @staticmethod
    def of(building, wanted):
        """Those of a mask of its items that have faces."""
        items, grid = items_of(building), building.grid
        looks, which = appearances_of(building, building.kit)
        axes, indices = items.matrices() * (grid.fit(items)[1] * items.scales)[:, None], np.flatnonzero(wanted)
        rows = np.column_stack([which, axes.reshape(-1, 9).round(5) + 0.0])[indices]
        _, firsts, own = np.unique(rows, axis=0, return_index=True, return_inverse=True)
        poses, numbers = [], np.full(len(firsts), -1)
        for number, index in enumerate(indices[firsts].tolist()):
            look = looks[which[index]]
            # Colours and a shifted bond move no vertex.
            look = look._replace(finish=look.finish.uncoloured, variant=look.variant & ~int(Variant.SHIFTED))
            if len((shape := _shape(building.kit, look)).points):
                numbers[number] = len(poses)
                poses.append(Pose(PIECE_CLASSES[items.classes[index]], shape, axes[index]))
        drawn = (own := numbers[own.ravel()]) >= 0
        return Things(poses, own[drawn], grid.centres(items)[indices[drawn]], indices[drawn])

    @staticmethod
    def joined(some):
        firsts = np.cumsum([0, *(len(each.poses) for each in some[:-1])])
        which = np.concatenate([each.which + first for each, first in zip(some, firsts, strict=True)])
        centres, indices = (np.concatenate([getattr(each, name) for each in some]) for name in ("centres", "indices"))
        order = np.argsort(indices, kind="stable")
        return Things([pose for each in some for pose in each.poses], which, centres, indices)[order]

    def __len__(self):
        return len(self.which)

    def __iter__(self):
        return zip(map(self.poses.__getitem__, self.which.tolist()), self.centres, strict=True)

    def __getitem__(self, chosen):
        return Things(self.poses, self.which[chosen], self.centres[chosen], self.indices[chosen])

    def pose(self, number):
        return self.poses[self.which[number]]

    def where(self, holds):
        """A mask, by a test of their poses."""
        return np.array([bool(holds(pose)) for pose in self.poses], bool)[self.which]

    def near(self, boxes):
        """(2, n): each of some boxes, with each thing that has a face whose own box meets it."""
        found = [np.zeros((2, 0), int)]
        for start in range(0, len(boxes), _CHUNK):
            some = boxes[start : start + _CHUNK]
            close = np.flatnonzero(_meet(bounds_of(some.reshape(1, -1, 3)), self.bounds))
            rows, columns = np.nonzero(_meet(some, self.bounds[close]))
            found.append(np.array([start + rows, close[columns]]))
        asked, things = pairs = np.hstack(found)
        kept, poses = np.zeros(len(asked), bool), self.which[things]
        for number in np.unique(poses).tolist():
            own = np.flatnonzero(poses == number)
            moved = boxes[asked[own]] - self.centres[things[own], None]
            kept[own] = _meet(moved, self.poses[number].face_bounds).any(axis=1)
        return pairs[:, kept]

    def stop(self, starts, ways, reach, own=None):
        """Whether each ray meets one of them, other than its `own`."""
        met = np.zeros(len(starts), bool)
        asked, things = self.near(bounds_of(np.stack([starts, starts + ways * reach], axis=1)) + _HAIR)
        rows = asked.tolist(), things.tolist(), (starts[asked] - self.centres[things]).tolist(), ways[asked].tolist()
        for ray, thing, start, way in zip(*rows, strict=True):
            if not met[ray] and (own is None or own[ray] != thing):
                met[ray] = self.pose(thing).tree.ray_cast(start, way, reach)[0] is not None
        return met

    def cutting(self, others):
        """Pairs of one of these and one of the others, whose faces cross. Like pairs are tried once."""
        known = {}
        asked, things = others.near(self.bounds)
        offsets = self.centres[asked] - others.centres[things]
        for one, other, offset in zip(asked.tolist(), things.tolist(), offsets.round(4).tolist(), strict=True):
            if self.indices[one] != others.indices[other]:
                own, against = self.pose(one), others.pose(other)
                if (key := (own, against, *offset)) not in known:
                    known[key] = bool(own.shape.tree_of(own.points + offset).overlap(against.tree))
                if known[key]:
                    yield one, other

    def reshaped(self, points_of):
        """With other points, which a function gives for each pose along the file's axes."""
        used, which = np.unique(self.which, return_inverse=True)
        poses = [Pose(each.entry, each.shape, each.axes, points_of(each)) for each in map(self.poses.__getitem__, used)]
        return Things(poses, which, self.centres, self.indices)
