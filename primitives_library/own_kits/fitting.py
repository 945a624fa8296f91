"""Fitting an outside mesh to a piece class, and guessing which class it is. All in metres and Blender's frame."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from ...engine.catalogue import CLASS_INDEX, CLASS_NAMES, HALF_EXTENTS, IS_ROOF, IS_SLAB, IS_STAIR, turned
from ...engine.errors import MansardError
from ...engine.soundness.surfaces import triangles
from .mapping import Entry

Corners = np.ndarray  # (triangles, 3, 3)

_CELL = 4.0
_THIN = 0.2
_OVERHANG = 0.16  # cells that a mesh may reach past its place on the grid
_MISFIT, _AS_GOOD = 0.6, 0.12  # metres
_WALLS = ("wall", "low_wall", "right_angle_wall", "low_right_angle_wall", "triangular_wall")
# The first of these words in a mesh's name leaves its shape to choose among some classes.
# No word leads to a partition, an inner door or a stair that turns: their shapes are too like others' to guess.
_WORDS = {
    "broken ruined damaged": (),
    "roof": tuple(np.array(CLASS_NAMES)[IS_ROOF].tolist()),
    "ladder": ("straight_ladder",),
    "stair stairs steps": ("sloped_ladder", "low_sloped_ladder"),
    "balcony": ("balcony",),
    "fence railing rail balustrade": ("railing",),
    "window": ("window_wall",),
    "door doorway gate": ("door", "wide_door"),
    "arch": (),
    "column pillar post": ("rectangular_column",),
    "beam": ("beam",),
    "foundation": ("foundation",),
    "floor planks slab": ("floor",),
    "wall gable": _WALLS,
}
# A class with no mesh of its own takes a stretched one of these.
_KIN = {"foundation": "floor", "floor": "foundation", "high_sloped_roof": "sloped_roof"}
_KIN |= {name: name.removeprefix("low_") for name in CLASS_NAMES if name.startswith("low_") and name != "low_wall"}
_KIN |= {name.removeprefix("low_"): name for name in _KIN if name.startswith("low_")}


class Fit(NamedTuple):
    matrix: np.ndarray  # (4, 4)
    misfit: float  # the mean distance between the fitted mesh and the class's surface, plus a charge for stretching


def _samples(corners: Corners, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Points spread by area, and their normals."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas, rng = np.linalg.norm(normals, axis=1), np.random.default_rng(0)
    if not 0 < areas.sum() < np.inf:
        raise MansardError("it has no faces")
    which = rng.choice(len(corners), count, p=areas / areas.sum())
    return np.einsum("ni,nij->nj", rng.dirichlet([1, 1, 1], count), corners[which]), normals[which] / areas[which, None]


@cache
def _class_samples(index: int) -> tuple[np.ndarray, np.ndarray]:
    return _samples(np.array(list(triangles(index, 0))) * [0.01, -0.01, 0.01], 200)


def _fit(
    corners: Corners, points: np.ndarray, normals: np.ndarray, index: int, cell: float, turn: int, fit: str
) -> Fit:
    corners, points, normals = (turned(values, turn) for values in (corners, points, normals))
    halves = HALF_EXTENTS[index] / 100
    ends = np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])
    if fit == "grid":
        snapped = np.rint(ends / (cell / 2)) * (cell / 2)
        on_grid = (np.abs(snapped - ends) < _OVERHANG * cell).all(axis=0) & (snapped[1] > snapped[0])
        ends = np.where(on_grid, snapped, ends)
    size, centre = np.maximum(ends[1] - ends[0], 1e-6 * cell), ends.mean(axis=0)
    thin = (halves <= _THIN) & ~IS_SLAB[index]
    scale = np.where(thin | (fit == "scale"), _CELL / cell, 2 * halves / size)
    for axis in np.flatnonzero(thin):
        # Shutters and sills stick out, and should not push a wall off its line.
        faces = points[np.abs(normals[:, axis]) > 0.7, axis]
        centre[axis] = np.percentile(faces, [20, 80]).mean() if len(faces) else centre[axis]

    surface, surface_normals = _class_samples(index)
    own = (points - centre) * scale
    if IS_ROOF[index] or IS_STAIR[index]:
        own = own[normals[:, 2] > 0.3] if (normals[:, 2] > 0.3).any() else own
    elif (along := np.abs(normals @ surface_normals[0]) > 0.5).any():
        own = own[along]
    distances = np.linalg.norm(own[:, None] - surface, axis=2)
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = scale[:, None] * turned(np.eye(3), turn).T, -centre * scale
    # Stairs come in any width.
    stretch = np.abs(np.log(scale * cell / _CELL)) @ ((halves > _THIN) * [1, 0.1 if IS_STAIR[index] else 1, 1])
    # Where both ways round fit alike, the side that is away from the pivot is the outside.
    inside_out = 0.05 * (halves[0] <= _THIN and centre[0] < -0.1 * cell) + 0.002 * turn
    return Fit(
        matrix, float((distances.min(axis=0).mean() + distances.min(axis=1).mean()) / 2 + inside_out + stretch / 2)
    )


def fit_to_class(corners: Corners, entry: Entry, cell: float) -> Fit:
    points, normals = _samples(corners, 1200)
    turns = range(4) if entry.turn is None else [entry.turn]
    fits = (_fit(corners, points, normals, CLASS_INDEX[entry.piece_class], cell, turn, entry.fit) for turn in turns)
    return min(fits, key=lambda fit: fit.misfit)


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name.rsplit(".", 1)[0])]


def classes_named(name: str) -> tuple[str, ...]:
    return next((classes for words, classes in _WORDS.items() if set(words.split()) & set(_words(name))), ())


def guess_cell(meshes: Mapping[str, Corners]) -> float:
    """The commonest width among the walls, or failing them, among all."""
    walls = [corners for name, corners in meshes.items() if "wall" in classes_named(name)] or list(meshes.values())
    widths = [float(f"{np.ptp(corners[..., :2], axis=(0, 1)).max():.3g}") for corners in walls]
    return max(sorted(set(widths)), key=widths.count) or 1.0


def guess_entries(meshes: Mapping[str, Corners], cell: float) -> tuple[Entry, ...]:
    """A name narrows the class and the shape settles it. Of the best fits, the plainest names are on, at weight 1."""
    found: dict[str, dict[str, float]] = {}
    for name, corners in meshes.items():
        misfits = {each: fit_to_class(corners, Entry(name, each), cell).misfit for each in classes_named(name)}
        if misfits and misfits[best := min(misfits, key=misfits.__getitem__)] < _MISFIT:
            found.setdefault(best, {})[name] = misfits[best]
    found |= {each: found[kin] for each, kin in _KIN.items() if each not in found and kin in found}
    entries: list[Entry] = []
    for each in sorted(found, key=CLASS_NAMES.index):
        close = [name for name, misfit in found[each].items() if misfit < min(found[each].values()) + _AS_GOOD]
        fewest = min(len(_words(name)) for name in close)
        entries += [Entry(name, each, float(name in close and len(_words(name)) == fewest)) for name in found[each]]
    return tuple(entries)
