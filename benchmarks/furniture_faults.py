"""What is wrong with a building's furniture, told from meshes and collision shapes alone."""

from collections import defaultdict
from functools import lru_cache

import numpy as np
from mathutils.bvhtree import BVHTree
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import ConvexHull, QhullError

from mansard.engine.catalogue import CELL, IS_DOOR, IS_SLAB, IS_STAIR, PIECE_CLASSES, Tag, turned
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.engine.looks.variants import Variant
from mansard.primitives_library import Kit
from mansard.primitives_library.bending import bent_hulls, finished
from mansard.primitives_library.builders import built
from mansard.primitives_library.builders.mesh import MIRROR

FAULTS = (
    "cuts the building",
    "cuts furniture",
    "floats",
    "stops a door's leaf",
    "bars a door",
    "bars a stair",
    "cuts a room off",
)
TOUCH, GAP = 0.008, 0.03  # metres: the deepest that touches and does not cut, and the widest that does not float
PIXEL, RADIUS, KNEE, HEAD = 0.04, 0.3, 0.2, 1.8


@lru_cache(maxsize=1500)
def _made(kit, look):
    """Its mesh, the faces of that as lists, and its collision with any doorway open."""
    name, variant, size, finish, bend, damage = look
    builder = built(Kit(kit, False, finish).style, name, variant | Variant.OPEN, size, bend, damage)
    mesh = finished(builder)
    faces = [face.tolist() for face in np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1])]
    return mesh, faces, bent_hulls(builder)


class Thing:
    """A piece or an item, in the grid's metres."""

    def __init__(self, entry, made, axes, centre):
        (self.mesh, self.faces, self._hulls), self.entry, self.axes, self.centre = made, entry, axes, centre
        self.points = self.placed(self.mesh.vertices)
        self.bounds = np.array([self.points.min(axis=0), self.points.max(axis=0)])
        self._tree = None

    def placed(self, points):
        return (points * MIRROR) @ self.axes.T + self.centre

    @property
    def hulls(self):
        return [self.placed(hull) for hull in self._hulls]

    @property
    def tree(self):
        self._tree = self._tree or BVHTree.FromPolygons(self.points.tolist(), self.faces)
        return self._tree

    def shrunk(self):
        """So that what it only touches is clear of it. A rug stays where it is."""
        own = self.mesh.vertices
        middle, half = (own.min(axis=0) + own.max(axis=0)) / 2, np.ptp(own, axis=0) / 2
        inset = TOUCH / np.linalg.norm(self.axes, axis=0)
        scale = np.where(half > inset, 1 - inset / half.clip(min=1e-6), 1)
        return BVHTree.FromPolygons(self.placed(middle + (own - middle) * scale).tolist(), self.faces)


def _things(building):
    items, grid = items_of(building), building.grid
    appearances, which = appearances_of(building, building.kit)
    axes, centres = items.matrices() * (grid.fit(items)[1] * items.scales)[:, None], grid.centres(items)
    for index, number in enumerate(items.classes.tolist()):
        entry = PIECE_CLASSES[number]
        if Tag.DRESSING not in entry.tags or entry.tags & (Tag.FURNITURE | Tag.LEAF):
            made = _made(building.kit, appearances[which[index]])
            if len(made[0].corners):
                yield index, Thing(entry, made, axes[index], centres[index])


class Crowd:
    def __init__(self, things):
        self.things, self._bounds = things, np.array([each.bounds for each in things]).reshape(-1, 2, 3)

    def near(self, low, high):
        found = ((self._bounds[:, 0] < high) & (self._bounds[:, 1] > low)).all(axis=1)
        return [self.things[index] for index in np.flatnonzero(found)]

    def meets(self, start, way, reach):
        ends = np.array([start, start + way * reach])
        others = self.near(ends.min(axis=0) - 0.01, ends.max(axis=0) + 0.01)
        return any(each.tree.ray_cast(start, way, reach)[0] is not None for each in others)


def _floats(thing, structure, furniture):
    """Unless it has the floor under each corner, the wall behind each end, or the ceiling over its middle."""
    own, mount, up = thing.mesh.vertices, thing.entry.mount, np.array([0, 0, 1.0])
    (x0, y0, _), (x1, y1, top) = own.min(axis=0), own.max(axis=0)
    if mount == "ceiling":
        return not structure.meets(thing.placed(np.array([0, 0, top - 0.05])), up, 0.05 + GAP)
    if mount == "wall":
        back = own[own[:, 0] < x0 + 0.012]
        ends = np.array([(x0 + 0.05, 0.95 * y, back[:, 2].mean()) for y in (back[:, 1].min(), back[:, 1].max())])
        return not all(structure.meets(start, -thing.axes[:, 0], 0.05 + GAP) for start in thing.placed(ends))
    if thing.entry.flue:
        below = Crowd([each for each in furniture.near(thing.bounds[0] - 0.1, thing.bounds[1]) if each is not thing])
        return not below.meets(thing.centre + 0.05 * up, -up, 0.05 + GAP)
    feet = thing.placed(np.array([(0.8 * x, 0.8 * y, own[:, 2].min() + 0.05) for x in (x0, x1) for y in (y0, y1)]))
    return not all(structure.meets(start, -up, 0.05 + GAP) for start in feet)


def _stopped(leaf, furniture):
    """What is in its way, at each tenth of its swing."""
    hinge, own = leaf.mesh.hinge, leaf.mesh.vertices
    for share in np.linspace(0, 1, 11) if hinge and hinge.motion != "roll" else ():
        turn = np.exp(1j * np.radians(hinge.amount * share)) if hinge.motion == "swing" else 1
        plan = (own[:, 0] + 1j * own[:, 1]) * turn + 1j * hinge.amount * share * (hinge.motion == "slide")
        points = leaf.placed(np.column_stack([plan.real, plan.imag, own[:, 2]]) @ hinge.matrix[:3, :3].T + hinge.foot)
        if others := furniture.near(points.min(axis=0), points.max(axis=0)):
            tree = BVHTree.FromPolygons(points.tolist(), leaf.faces)
            yield from (each.entry.name for each in others if tree.overlap(each.shrunk()))


class Storey:
    """A map of where a player can stand on it, bare and furnished."""

    def __init__(self, floor, slabs, structure, furniture):
        plan = np.concatenate([each.bounds for each in slabs])[:, :2]
        self._low = plan.min(axis=0) - 1
        self._size = tuple(np.ceil((plan.max(axis=0) + 1 - self._low) / PIXEL).astype(int).tolist())
        low, high = (*self._low, floor + KNEE), (*plan.max(axis=0) + 1, floor + HEAD)

        def in_the_way(hulls):
            return self.drawn(each for each in hulls if each[:, 2].max() > low[2] and each[:, 2].min() < high[2])

        bare = self.drawn(each.points for each in slabs)
        bare &= ~in_the_way(hull for each in structure.near(low, high) for hull in each.hulls)
        # What has no collision, such as a plant, still counts if it stands on the floor.
        solid = (each.hulls or [each.points] * (each.entry.mount == "floor") for each in furniture.near(low, high))
        furnished = bare & ~in_the_way(hull for hulls in solid for hull in hulls)
        self.bare, self.furnished = (
            ndimage.label(ndimage.distance_transform_edt(each) * PIXEL >= RADIUS - PIXEL / 2)[0]
            for each in (bare, furnished)
        )

    def drawn(self, hulls):
        image = Image.new("1", self._size)
        for hull in hulls:
            plan = (hull[:, :2] - self._low) / PIXEL
            try:
                ImageDraw.Draw(image).polygon(plan[ConvexHull(plan).vertices].ravel().tolist(), fill=1)
            except QhullError:
                continue
        return np.array(image).T

    def about(self, point, reach):
        x, y = ((point[:2] - self._low) / PIXEL).astype(int)
        steps = int(reach / PIXEL)
        return np.s_[max(x - steps, 0) : x + steps + 1, max(y - steps, 0) : y + steps + 1]

    def cut_off(self, places):
        """Of (name, index into the maps), those that furniture parts from most of what they were joined to."""
        joined = defaultdict(list)
        for name, where in places:
            before, after = self.bare[where], self.furnished[where]
            if before.any():
                main = np.bincount(before[before > 0]).argmax()
                joined[main].append((name, set(np.unique(after[before == main]).tolist()) - {0}))
        for own in joined.values():
            best = max(
                set().union(*(labels for _, labels in own)),
                default=0,
                key=lambda label: sum(label in each for _, each in own),
            )
            yield from (name for name, labels in own if best not in labels)


def _ways(building, things, storeys):
    """For each storey: its doorways, the ends of its stairs, and its rooms."""
    massing, pieces, places, floors = building.massing, building.pieces, defaultdict(list), defaultdict(list)
    for index, thing in things.items():
        if index >= len(pieces):
            continue
        number, place = pieces.classes[index], (pieces.positions[index] - massing.origin) / CELL
        if IS_DOOR[number] and (storey := storeys.get(int(place[2]))) and thing.hulls:
            lintel = max(thing.hulls, key=lambda hull: hull[:, 2].min())
            places[storey].append((("bars a door", thing.entry.name), storey.about(lintel.mean(axis=0), 0.2)))
        for end in thing.entry.path[:: len(thing.entry.path) - 1] if IS_STAIR[number] else ():
            step = place + turned(np.array(end), pieces.turns[index]) / CELL
            if abs(step[2] - round(step[2])) < 0.1 and (storey := storeys.get(round(step[2]))):
                for aside in (-0.2, 0.2):
                    point = pieces.positions[index] + turned(
                        np.array([1.3 * end[0], aside * CELL, 0]), pieces.turns[index]
                    )
                    places[storey].append(
                        (("bars a stair", thing.entry.name), storey.about(building.grid.to_metres(point), 0.2))
                    )
        if IS_SLAB[number] and round(place[2]) < massing.cells.window.height:
            cell = (*massing.cells.window.cell(round(place[0]), round(place[1])), round(place[2]))
            floors[int(massing.cells.room[cell]), cell[2]].append(thing.points)
    for (room, level), slabs in floors.items():
        if room and (storey := storeys.get(level)):
            places[storey].append((("cuts a room off", massing.cells.room_kinds.get(room, "")), storey.drawn(slabs)))
    return places


def faults_of(building):
    """How many things were looked at, and for each fault, the classes or rooms that have it."""
    things, found, grid = dict(_things(building)), defaultdict(list), building.grid
    structure = Crowd([each for each in things.values() if Tag.DRESSING not in each.entry.tags])
    furniture = Crowd([each for each in things.values() if Tag.FURNITURE in each.entry.tags])
    leaves = [each for each in things.values() if Tag.LEAF in each.entry.tags]
    for thing in furniture.things:
        name, tree, bounds = (
            thing.entry.name,
            thing.shrunk(),
            thing.bounds + np.array([[TOUCH], [-TOUCH]]) * [1, 1, 0.2],
        )
        # A flue is built in, through the cornice and the joists.
        others = [] if thing.entry.flue else structure.near(*bounds)
        found["cuts the building"] += [f"{name} in {each.entry.name}" for each in others if tree.overlap(each.tree)][:1]
        others = [each for each in furniture.near(*bounds) if id(each) < id(thing)]
        found["cuts furniture"] += [f"{name} in {each.entry.name}" for each in others if tree.overlap(each.shrunk())]
        found["floats"] += [name] * _floats(thing, structure, furniture)
    for leaf in leaves:
        found["stops a door's leaf"] += set(_stopped(leaf, furniture))
    slabs, storeys = defaultdict(list), {}
    for index, thing in things.items():
        if Tag.SLAB in thing.entry.tags:
            slabs[round((building.pieces.positions[index, 2] - building.massing.origin[2]) / CELL)].append(thing)
    for level, own in slabs.items():
        floor = own[0].centre[2] + grid.slab / 2
        if furniture.near((-np.inf, -np.inf, floor + KNEE), (np.inf, np.inf, floor + HEAD)):
            storeys[level] = Storey(floor, own, structure, furniture)
    places = _ways(building, things, storeys)
    for storey, own in places.items():
        for fault, name in storey.cut_off(own):
            found[fault].append(name)
    looked_at = [fault for own in places.values() for (fault, _), _ in own]
    counts = {
        "rooms": looked_at.count("cuts a room off"),
        "doors": looked_at.count("bars a door"),
        "leaves": len(leaves),
    }
    return counts | {"stair ends": looked_at.count("bars a stair") // 2, "items": len(furniture.things)}, found
