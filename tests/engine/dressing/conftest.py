"""Dressed buildings as real meshes, to cast rays at. Nothing here uses the boxes that the rules go by."""

from functools import cached_property

import numpy as np
import pytest

from mansard.engine.catalogue import CLASS_NAMES, IS_DOOR, Tag, tagged, turned
from mansard.engine.catalogue.dressing import ENTRIES, RUN
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.primitives_library import Kit

# They stand before windows on purpose.
SCREENS = ("awning", "fire escape", "water wheel", "sails", "gallery", "marquee", "airlock", "flower box", "portcullis")


class Meshes:
    def __init__(self, building):
        self.building, self.items = building, items_of(building)
        self.looks, self.which = appearances_of(building, building.kit)
        self.centres, self.stretch = building.grid.centres(self.items), building.grid.fit(self.items)[1]
        self.names, self._made = [CLASS_NAMES[index] for index in self.items.classes], {}
        self.dressing = [n for n, name in enumerate(self.names) if name in ENTRIES]

    def mesh(self, n):
        """Its vertices along the file's axes, its faces, and their materials. The structure is in low detail."""
        if (number := self.which[n]) not in self._made:
            name, variant, size, finish, bend, _ = self.looks[number]
            mesh = Kit(self.building.kit, name not in ENTRIES, finish).mesh(name, variant, size, bend)
            loops = [loop.tolist() for loop in np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1]) if len(loop)]
            self._made[number] = (
                mesh.vertices,
                loops,
                [mesh.materials[each] for each in mesh.face_materials.astype(int)],
            )
        vertices, *rest = self._made[number]
        own = vertices * [1, -1, 1] * self.stretch[n] * self.items.scales[n]
        return turned(own, self.items.turns[n]) + self.centres[n], *rest

    def tree(self, numbers):
        """With the item that each face is of."""
        from mathutils.bvhtree import BVHTree

        vertices, faces, owners = [], [], []
        for n in numbers:
            points, loops, _ = self.mesh(n)
            faces += [[len(vertices) + corner for corner in loop] for loop in loops]
            vertices += points.tolist()
            owners += [n] * len(loops)
        return BVHTree.FromPolygons(vertices, faces), owners

    @cached_property
    def structure(self):
        return self.tree(n for n, name in enumerate(self.names) if name not in ENTRIES)

    @cached_property
    def dressed(self):
        return self.tree(self.dressing)

    def floating(self):
        """Those that touch neither the land, nor the structure, nor an item that does."""
        loose = []
        for n in self.dressing:
            points, (tree, _) = self.mesh(n)[0], self.structure
            if points[:, 2].min() > 0.02 and not self.tree([n])[0].overlap(tree):
                loose += [n] * all(tree.find_nearest(point, 0.04)[0] is None for point in points.tolist())
        held, _ = self.tree(n for n in self.dressing if n not in loose)
        return [
            self.names[n] for n in loose if all(held.find_nearest(p, 0.04)[0] is None for p in self.mesh(n)[0].tolist())
        ]

    def overlaps(self):
        """The lengths of one run may meet."""
        tree, owners = self.dressed
        runs = {entry.kind for entry in ENTRIES.values() if not entry.counts or entry.half_extents == RUN}
        pairs = {(owners[a], owners[b]) for a, b in tree.overlap(tree) if owners[a] < owners[b]}
        kinds = [{ENTRIES[self.names[n]].kind for n in pair} for pair in pairs]
        return [
            [self.names[n] for n in pair] for pair, own in zip(pairs, kinds, strict=True) if len(own) > 1 or own - runs
        ]

    def _met(self, start, way, reach):
        tree, owners = self.dressed
        face = tree.ray_cast(start, way, reach)[2]
        return [] if face is None else [self.names[owners[face]]]

    def _plane(self, n, points):
        """The way out of a piece, and the way along it, from the spread of some of its points."""
        along = np.append(np.linalg.svd(points[:, :2] - points[:, :2].mean(axis=0), full_matrices=False)[2][0], 0)
        out = np.cross(along, [0, 0, 1])
        return out * np.sign(out @ turned(np.array([1.0, 0, 0]), self.items.turns[n])), along

    def in_the_way(self):
        """Of a person who steps out of a door, or on to an outside stair."""
        met = []
        for n in np.flatnonzero(IS_DOOR[self.items.classes]):
            points = self.mesh(n)[0]
            (out, along), low = self._plane(n, points), points[:, 2].min()
            middle = np.append((points.min(axis=0) + points.max(axis=0))[:2] / 2, low)
            reach = 1.0 if low > 1 else 2.0
            for y in (-0.3, 0, 0.3):
                met += [name for z in (0.35, 1, 1.9) for name in self._met(middle + y * along + [0, 0, z], out, reach)]
        for n in (n for n, name in enumerate(self.names) if name.endswith("outside_stair")):
            points = self.mesh(n)[0]
            met += [name for point in points[:: len(points) // 40 + 1] for name in self._met(point, (0, 0, 1), 1.0)]
        return sorted(set(met))

    def over_windows(self):
        met = []
        for n in np.flatnonzero(tagged(Tag.WINDOW)[self.items.classes]):
            points, loops, materials = self.mesh(n)
            if corners := [
                corner for loop, role in zip(loops, materials, strict=True) if role == "glass" for corner in loop
            ]:
                glass = points[corners]
                out, middle = self._plane(n, glass)[0], (glass.min(axis=0) + glass.max(axis=0)) / 2
                for point in (middle, *(middle + 0.55 * (glass[:: len(glass) // 6 + 1] - middle))):
                    met += [
                        f"{name} {self.names[n]}"
                        for name in self._met(point, out, 0.45)
                        if ENTRIES[name].kind not in SCREENS
                    ]
        return sorted(set(met))


@pytest.fixture
def meshes(bpy):
    return Meshes
