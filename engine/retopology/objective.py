"""What a way of filling a patch costs. Refinement keeps the cheaper of two, and training teaches the cheapest."""

import numpy as np

from .distance import Flat, squared_distances
from .draft import Draft
from .fitting import penalties
from .patches import Patches
from .shapes import area_vectors, dot, length, sides

# In usual errors. Facing away from the surface counts as a distance, which keeps the sides of a thin wall apart.
_TILT = 1
# Of a face's area, which grows when faces fold over; and of its sides squared, which prefers short edges on a flat.
_AREA, _SIDES = 0.5, 0.002


def sample_errors(patches: Patches, triangles: np.ndarray, error: float) -> np.ndarray:
    """(patches, triangles, samples), in usual errors."""
    flat, count = Flat.of(patches.corners(triangles)), triangles.shape[1]
    places = flat.frames.swapaxes(1, 2).reshape(len(triangles), 3 * count, 4) @ patches.samples
    x, y, heights = places.reshape(len(triangles), 3, count, -1).swapaxes(0, 1)
    distances = np.sqrt(squared_distances(x, y, heights, *(part[..., None] for part in flat[1:])))
    return distances / np.float32(error) + _TILT * (1 - flat.normals @ patches.sample_normals)


def sample_costs(patches: Patches, errors: np.ndarray, draft: Draft) -> np.ndarray:
    """(patches, fillings), from each sample's error to its nearest triangle of each filling."""
    areas = patches.sample_areas[:, None]
    return penalties(errors * (areas > 0), areas, draft.usual_area).sum(axis=2)


def shape_costs(corners: np.ndarray) -> np.ndarray:
    edges = sides(corners)
    return _AREA * length(area_vectors(corners)) + _SIDES * dot(edges, edges) @ np.ones(3)


def patch_costs(patches: Patches, triangles: np.ndarray, draft: Draft) -> np.ndarray:
    """For (patches, FACES, 3) triangles. What pads a row must repeat one of its triangles."""
    fitting = sample_costs(patches, sample_errors(patches, triangles, draft.error).min(axis=1)[:, None], draft)[:, 0]
    return fitting + (shape_costs(patches.corners(triangles)) * patches.has_face).sum(axis=1)
