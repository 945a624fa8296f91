"""A building's collision as convex solids in the world, for measuring it with no look at its cells or grid lines."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import ConvexHull, QhullError

from mansard.engine.catalogue import PIECE_CLASSES, Tag
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.primitives_library import Kit
from mansard.primitives_library.builders.mesh import MIRROR
from mansard.primitives_library.collision import hulls_of


class Solid(NamedTuple):
    name: str  # of its class
    tags: Tag
    item: int
    points: np.ndarray  # in Blender's frame

    def plan(self) -> shapely.Geometry:
        return shapely.multipoints(self.points[:, :2]).convex_hull

    def spans(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Its bottom and top over (..., 2) points. Beside it, they are infinity and minus infinity."""
        middle = self.points.mean(axis=0)
        try:
            planes = ConvexHull(self.points - middle).equations
        except QhullError:  # pressed flat at a party wall
            return np.full(points.shape[:-1], np.inf), np.full(points.shape[:-1], -np.inf)
        out, up = (points - middle[:2]) @ planes[:, :2].T + planes[:, 3], planes[:, 2]
        low, high = (np.where(up * side > 1e-6, -out / np.where(up, up, 1), side * np.inf) for side in (-1, 1))
        low, high = low.max(axis=-1) + middle[2], high.min(axis=-1) + middle[2]
        beside = (out[..., np.abs(up) <= 1e-6] > 1e-6).any(axis=-1) | (low > high)
        return np.where(beside, np.inf, low), np.where(beside, -np.inf, high)


@lru_cache(maxsize=2048)
def _parts(kit: str, name: str, look) -> list[np.ndarray]:
    """A foundation's collision spreads into a ramp, so its mesh is taken too."""
    own = Kit(kit, finish=look.finish)
    if name == "foundation's mesh":
        return [own.mesh("foundation", look.variant, look.size, look.bend).vertices]
    return hulls_of(own, name, look.size, look.variant, look.bend)


def in_the_world(building, points: np.ndarray) -> np.ndarray:
    """From metres along the file's axes to Blender's frame."""
    cos, sin = np.cos(np.radians(building.yaw)), np.sin(np.radians(building.yaw))
    return (points @ np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)]) + building.location) * MIRROR


def solids_of(building, wanted: np.ndarray, taken_as: dict[str, str]) -> list[Solid]:
    """For a mask of its pieces and dressing, with some classes taken as others."""
    (looks, which), items, grid = appearances_of(building, building.kit), items_of(building), building.grid
    matrices = items.matrices() * (grid.fit(items)[1] * items.scales)[:, None]
    centres, solids = grid.centres(items), []
    for index in np.flatnonzero(wanted).tolist():
        look, tags = looks[which[index]], PIECE_CLASSES[items.classes[index]].tags
        for hull in _parts(building.kit, taken_as.get(look.class_name, look.class_name), look):
            points = in_the_world(building, hull * MIRROR @ matrices[index].T + centres[index])
            solids.append(Solid(look.class_name, tags, index, points))
    return solids
