"""Between pieces in the file's frame, and objects or instances in Blender's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import bpy
import numpy as np

from ...engine.building.grid import Grid
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CELL, CLASS_NAMES, IS_THIN
from ...engine.doors import IS_LEAF
from ..kits.hinges import hinge_of, on_hinge
from ..kits.worn import Worn, has_artists_slots, wear
from .comparison import Settings
from .mesh_import import values_of

CLASS_KEY, LOCK_KEY, PREFIX_KEY = "mansard_class", "mansard_locked", "mansard_prefix"
# The object's property for each column.
POSE = {"position": "location", "rotation": "rotation_euler", "scale": "scale"}

# Blender's frame is the file's mirrored in y.
MIRROR = np.array([1, -1, 1])
_ANGLE_SIGNS = np.array([1, -1, -1])
_SAME_SIZE = 0.005
_NAME_RANKS = np.argsort(np.argsort(CLASS_NAMES))


def new_prefix() -> str:
    """Blender keeps objects sorted by name, and looks for a new one's place from the end. So each is to sort last."""
    return f"B{len(bpy.data.collections):03}_"


def rotations_of(pieces: Pieces) -> np.ndarray:
    """(n, 3, 3), in Blender's frame."""
    return MIRROR[:, None] * pieces.matrices() * MIRROR


def columns_of(pieces: Pieces, grid: Grid) -> dict[str, np.ndarray]:
    """Each piece's class, and its location, Euler angles and scale in its parent's frame."""
    return {
        "class": pieces.classes,
        "position": grid.centres(pieces) * MIRROR,
        "rotation": np.radians(pieces.rotations * _ANGLE_SIGNS),
        "scale": grid.fit(pieces)[1] * pieces.scales,
    }


def worn_columns(pieces: Pieces, grid: Grid, worn: Sequence[Worn], which: np.ndarray) -> dict[str, np.ndarray]:
    """As `columns_of`, with each door leaf at the hinge of the mesh that it wears."""
    columns = columns_of(pieces, grid)
    for number in np.unique(which[IS_LEAF[pieces.classes]]).tolist():
        if (hinge := hinge_of(worn[number].mesh)) is not None:
            own = which == number
            matrices = on_hinge(instance_matrices({name: each[own] for name, each in columns.items()}), hinge)
            columns["position"][own] = matrices[:, :3, 3]
            if hinge[2, 2] < 1:
                columns["rotation"][own] = _angles_of(matrices[:, :3, :3] / columns["scale"][own, None])
    return columns


def _angles_of(axes: np.ndarray) -> np.ndarray:
    return np.column_stack(
        [
            np.arctan2(axes[:, 2, 1], axes[:, 2, 2]),
            np.arcsin(-axes[:, 2, 0].clip(-1, 1)),
            np.arctan2(axes[:, 1, 0], axes[:, 0, 0]),
        ]
    )


def new_pieces(
    root: Any, collection: Any, worn: Sequence[Worn], which: np.ndarray, columns: Mapping[str, np.ndarray]
) -> list[Any]:
    """An object for each, from what `set_instances` takes."""
    firsts: dict[tuple[int, int, bool], Any] = {}
    locked = columns.get("locked", np.zeros(len(which), bool))
    kinds = list(zip(which.tolist(), columns["class"].tolist(), locked.tolist(), strict=True))
    pieces: list[Any] = [None] * len(kinds)
    prefix = root.get(PREFIX_KEY, "")
    # In the order of their names, as `new_prefix` explains.
    for index in np.argsort(_NAME_RANKS[columns["class"]], kind="stable").tolist():
        if (kind := kinds[index]) in firsts:
            pieces[index] = firsts[kind].copy()
            continue
        piece = bpy.data.objects.new(f"{prefix}{CLASS_NAMES[kind[1]]}", worn[kind[0]].mesh)
        pieces[index] = firsts[kind] = wear(piece, worn[kind[0]])
        piece.parent, piece[CLASS_KEY] = root, CLASS_NAMES[kind[1]]
        if kind[2]:
            piece[LOCK_KEY] = True
    link = collection.objects.link
    for piece in pieces:
        link(piece)
    for column, name in POSE.items():
        if column in columns and pieces:
            values = values_of(collection.objects, name, 3)
            values[-len(pieces) :] = columns[column]
            collection.objects.foreach_set(name, values.ravel())
    return pieces


@cache
def _fresh_object() -> Settings:
    fresh = bpy.data.objects.new("fresh", mesh := bpy.data.meshes.new("fresh"))
    settings = Settings(fresh, ignored=("data", "material_slots"))
    bpy.data.batch_remove([fresh, mesh])
    return settings


def is_fresh(holder: Any, but_for: Collection[str] = ()) -> bool:
    """Whether a mesh object equals a new one that `wear` has dressed, but for some properties."""
    return not has_artists_slots(holder) and all(name in but_for for name in _fresh_object().changes(holder))


def pieces_of(classes: np.ndarray, matrices: np.ndarray, made_for: np.ndarray, grid: Grid) -> tuple[Pieces, np.ndarray]:
    """With a mask of the pieces that are square and of their own size.

    `made_for` has the cell that each one's mesh was built for, or NaN where that is taken to be the one it stands in.
    """
    sizes = np.linalg.norm(matrices[:, :3, :3], axis=1)
    axes = matrices[:, :3, :3] / sizes[:, None].clip(min=1e-9)
    mirrored = np.linalg.det(axes) < 0
    axes[mirrored, :, 1] *= -1
    rotations = (np.degrees(_angles_of(axes)) * _ANGLE_SIGNS).round(2) + 0.0
    rotations[rotations == -180] = 180
    centres = matrices[:, :3, 3] * MIRROR
    pieces = Pieces(classes, centres, rotations, classes)
    positions = grid.positions(pieces, centres).round(1) + 0.0
    pieces = replace(pieces, positions=positions, floors=(positions[:, 2] // CELL).astype(int))
    cells, stretch = grid.fit(pieces)
    as_built = np.where(np.isnan(made_for) | IS_THIN[classes], 1, made_for / cells)
    scales = sizes * as_built / stretch
    pieces = replace(pieces, scales=np.where(np.abs(scales - 1) < _SAME_SIZE, 1, scales.round(4)))
    return pieces, pieces.is_square & (pieces.scales == 1).all(axis=1) & ~mirrored


def instance_matrices(columns: Mapping[str, np.ndarray]) -> np.ndarray:
    turned = Pieces(
        columns["class"], columns["position"], np.degrees(columns["rotation"]) * _ANGLE_SIGNS, columns["class"]
    )
    matrices = np.tile(np.eye(4), (len(turned), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = rotations_of(turned) * columns["scale"][:, None], columns["position"]
    return matrices
