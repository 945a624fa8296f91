"""The doors, stairs and rooms that a player reaches in a bare building, and not in the furnished one."""

from collections import Counter, defaultdict
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage
from scipy.spatial import ConvexHull, QhullError

from mansard.engine.catalogue import CELL, Tag, turned

PIXEL, RADIUS, KNEE, HEAD = 0.04, 0.3, 0.2, 1.8


@lru_cache(maxsize=8192)
def _outline(plan):
    """Of points in plan, given as bytes."""
    points = np.frombuffer(plan).reshape(-1, 2)
    try:
        return points[ConvexHull(points).vertices]
    except QhullError:
        return None


@lru_cache(maxsize=1024)
def _shadows(pose, is_whole):
    """The foot, top and outline in pixels of each of its collision shapes, or of its `whole` mesh."""
    found = (
        (hull[:, 2].min(), hull[:, 2].max(), hull[:, :2].tobytes())
        for hull in ([pose.points] if is_whole else pose.hulls)
    )
    return [(low, high, outline / PIXEL) for low, high, plan in found if (outline := _outline(plan)) is not None]


def _eroded(free):
    """Where a player's middle can be: no pixel that is not free is within reach."""
    reach = int(limit := RADIUS / PIXEL - 0.5 - 1e-6)
    runs = [padded := np.pad(free, reach)]
    for step in range(1, reach + 1):
        runs.append(runs[-1] & np.roll(padded, step, axis=0) & np.roll(padded, -step, axis=0))
    kept = free.copy()
    for aside in range(-reach, reach + 1):
        kept &= runs[int((limit**2 - aside**2) ** 0.5)][reach:-reach, reach + aside :][:, : free.shape[1]]
    return kept


class Storey:
    """A map of where a player can stand on it, bare and furnished."""

    def __init__(self, floor, slabs, structure, furniture):
        plan, self._heights = slabs.bounds.reshape(-1, 3)[:, :2], (floor + KNEE, floor + HEAD)
        self._low = plan.min(axis=0) - 1
        self._image = Image.new("1", np.ceil((plan.max(axis=0) + 1 - self._low) / PIXEL).astype(int).tolist()[::-1])
        self._pen = ImageDraw.Draw(self._image)
        for pose, centre in slabs:
            self._draw(_shadows(pose, True), centre, 1)
        self.bare, self.furnished = self._without(structure), self._without(furniture)

    def _draw(self, shadows, centre, fill):
        for _, _, outline in shadows:
            self._pen.polygon((outline + (centre[:2] - self._low) / PIXEL)[:, ::-1].ravel().tolist(), fill=fill)

    def _without(self, things):
        """What has no collision, such as a plant, still counts if it stands on the floor."""
        knee, head = self._heights
        for pose, centre in things[(things.bounds[:, 1, 2] > knee) & (things.bounds[:, 0, 2] < head)]:
            own = _shadows(pose, not pose.shape.hulls and getattr(pose.entry, "mount", "") == "floor")
            self._draw([each for each in own if each[1] + centre[2] > knee and each[0] + centre[2] < head], centre, 0)
        return ndimage.label(_eroded(np.array(self._image)))[0]

    def between(self, low, high):
        (x0, y0), (x1, y1) = ((np.array([low[:2], high[:2]]) - self._low) / PIXEL).astype(int).clip(min=0).tolist()
        return np.s_[x0 : x1 + 1, y0 : y1 + 1]

    def about(self, point):
        return [self.between(point - 0.2, point + 0.2)]

    def cut_off(self, places):
        """Of (name, slices of the maps), those that furniture parts from most of what they were joined to."""
        joined = defaultdict(list)
        for name, slices in places:
            before, after = (
                np.concatenate([each[at].ravel() for at in slices]) for each in (self.bare, self.furnished)
            )
            if before.any():
                main = np.bincount(before)[1:].argmax() + 1
                joined[main].append((name, set(np.flatnonzero(np.bincount(after[before == main])).tolist()) - {0}))
        for own in joined.values():
            shared = Counter(label for _, labels in own for label in labels)
            best = max(shared, default=0, key=shared.get)
            yield from (name for name, labels in own if best not in labels)


def _places(building, structure, storeys):
    """For each storey: its doorways, the ends of its stairs, and its rooms."""
    massing, pieces, places, floors = building.massing, building.pieces, defaultdict(list), defaultdict(list)
    for (pose, centre), index in zip(structure, structure.indices.tolist(), strict=True):
        entry, place = pose.entry, (pieces.positions[index] - massing.origin) / CELL
        if Tag.DOOR in entry.tags and (storey := storeys.get(int(place[2]))) and pose.hulls:
            lintel = max(pose.hulls, key=lambda hull: hull[:, 2].min())
            places[storey].append((("bars a door", entry.name), storey.about(lintel.mean(axis=0) + centre)))
        for end in entry.path[:: len(entry.path) - 1] if Tag.STAIR in entry.tags else ():
            level = place[2] + end[2] / CELL
            if abs(level - round(level)) < 0.1 and (storey := storeys.get(round(level))):
                ahead = turned(
                    np.array([(1.3 * end[0], aside * CELL, 0) for aside in (-0.2, 0.2)]), pieces.turns[index]
                )
                points = building.grid.to_metres(pieces.positions[index] + ahead)
                places[storey] += [(("bars a stair", entry.name), storey.about(point)) for point in points]
        if Tag.SLAB in entry.tags and (level := round(place[2])) in storeys and level < massing.cells.window.height:
            room = int(massing.cells.room[*massing.cells.window.cell(round(place[0]), round(place[1])), level])
            floors[room, level] += [storeys[level].between(*(pose.bounds + centre))] * bool(room)
    for (room, level), slices in floors.items():
        if slices:
            places[storeys[level]].append((("cuts a room off", massing.cells.room_kinds.get(room, "")), slices))
    return places


def ways_barred(building, structure, furniture):
    """How many of each kind were looked at, and each fault with its class or room."""
    slabs, storeys = structure[structure.where(lambda pose: Tag.SLAB in pose.entry.tags)], {}
    levels = np.rint((building.pieces.positions[slabs.indices, 2] - building.massing.origin[2]) / CELL).astype(int)
    for level in np.unique(levels).tolist():
        own = slabs[levels == level]
        floor, heights = own.centres[0, 2] + building.grid.slab / 2, furniture.bounds[..., 2]
        if ((heights[:, 1] > floor + KNEE) & (heights[:, 0] < floor + HEAD)).any():
            storeys[level] = Storey(floor, own, structure, furniture)
    places = _places(building, structure, storeys)
    seen = Counter(fault for own in places.values() for (fault, _), _ in own)
    counts = {"rooms": seen["cuts a room off"], "doors": seen["bars a door"], "stair ends": seen["bars a stair"] // 2}
    return counts, [each for storey, own in places.items() for each in storey.cut_off(own)]
