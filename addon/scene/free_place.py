"""The free place nearest to the 3D cursor, for a new building."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import bpy
import numpy as np

from .building import BOUNDS_KEY
from .piece_objects import MIRROR

_ZOOM_STEP, _MOST_ZOOM_STEPS = 1.15, 60
_GAP = 6.0  # metres between the middles of two buildings' outer pieces


def _corners(bounds: Iterable[float]) -> np.ndarray:
    return np.array(list(product(*np.reshape(list(bounds), (2, 3)).T)))


def _world_box(root: Any, bounds: Iterable[float]) -> np.ndarray:
    matrix = np.array(root.matrix_world if root.parent else root.matrix_basis)
    corners = _corners(bounds) @ matrix[:3, :3].T + matrix[:3, 3]
    return np.array([corners.min(axis=0), corners.max(axis=0)])


def _shortest_shift(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """The point nearest the origin that is in none of the open rectangles. Of equals, the one furthest right."""
    xs, ys = (np.unique([0, *low[:, axis], *high[:, axis]])[::-1] for axis in (0, 1))
    best = np.array([np.inf, 0])
    for x in xs[np.argsort(np.abs(xs), kind="stable")]:
        if abs(x) > np.hypot(*best):
            break
        crossed = (low[:, 0] < x) & (x < high[:, 0])
        free = ys[~((low[crossed, 1] < ys[:, None]) & (ys[:, None] < high[crossed, 1])).any(axis=1)]
        best = min(best, np.array([x, free[np.abs(free).argmin()]]), key=lambda at: (np.hypot(*at).round(3), -at[0]))
    return best


def _bring_into_view(box: np.ndarray) -> None:
    """Each 3D view backs away until it shows the box. A view through a camera is left alone."""
    corners = np.column_stack([_corners(box.ravel()), np.ones(8)])
    for area in getattr(bpy.context.screen, "areas", ()) if not bpy.app.background else ():
        if area.type == "VIEW_3D" and (view := area.spaces.active.region_3d).view_perspective != "CAMERA":
            for _ in range(_MOST_ZOOM_STEPS):
                seen = corners @ np.array(view.perspective_matrix).T
                if (np.abs(seen[:, :2]) < seen[:, 3:]).all():
                    break
                view.view_distance *= _ZOOM_STEP
                view.update()


def step_aside(root: Any, places: np.ndarray, home: Any) -> None:
    """Move from `home`, as little as leaves points clear of other buildings. They are metres on the file's axes."""
    scene: Any = bpy.context.scene
    root.location, metres = home, places * MIRROR
    own = _world_box(root, [*metres.min(axis=0), *metres.max(axis=0)])
    others = [_world_box(each, each[BOUNDS_KEY]) for each in scene.objects if BOUNDS_KEY in each and each != root]
    # The shifts that would bring it into each of them.
    low, high = np.moveaxis(np.reshape(others, (-1, 2, 3)) - own[::-1], 1, 0)
    if not ((low < 0) & (high > 0)).all(axis=1).any():
        return
    level, gap = (low[:, 2] < 0) & (high[:, 2] > 0), _GAP * root.scale.x
    shift = np.append(_shortest_shift(low[level, :2] - gap, high[level, :2] + gap), 0)
    root.location = np.array(root.location) + shift
    _bring_into_view(own + shift)


def whereabouts(root: Any, home: Any) -> list[str]:
    """A line to say so, if it has stepped aside."""
    scene: Any = bpy.context.scene
    metres = (root.location - home).length * scene.unit_settings.scale_length
    return [f"placed {metres:.0f} m from the 3D cursor, where there is room"] * (metres > 1e-3)
