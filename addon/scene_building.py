"""A building as it stands in a scene: a parent empty, and an object for each piece. The objects are the truth."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Euler, Matrix

from ..engine.building import FORMAT_VERSION, Building
from ..engine.errors import MansardError
from ..engine.massing import Massing
from ..engine.piece_classes import CELL, CLASS_INDEX, IS_SLAB
from ..engine.pieces import Pieces
from ..primitives_library.mapping import OwnKit, own_kit_of
from .looks import AnyKit, kit_for, with_detail
from .mesh_import import values_of

CELL_METRES = 4.0
CLASS_KEY, LOCK_KEY, ROOT_KEY = "mansard_class", "mansard_locked", "mansard_format_version"
SUMMARY_KEY, SOUND_KEY, BOUNDS_KEY = "mansard_summary", "mansard_sound", "mansard_bounds"

# Blender's frame is the file's mirrored in y.
TO_METRES = np.array([1, -1, 1]) * CELL_METRES / CELL
_ANGLE_SIGNS = np.array([1, -1, -1])


def poses_of(pieces: Pieces) -> list[tuple[list[float], list[float]]]:
    """Each piece's location and Euler angles, in its parent's frame."""
    return list(
        zip((pieces.positions * TO_METRES).tolist(), np.radians(pieces.rotations * _ANGLE_SIGNS).tolist(), strict=True)
    )


def new_piece(root: Any, collection: Any, class_name: str, mesh: Any, pose: tuple[Any, Any]) -> Any:
    piece = bpy.data.objects.new(class_name, mesh)
    piece.parent, (piece.location, piece.rotation_euler) = root, pose
    piece[CLASS_KEY] = class_name
    collection.objects.link(piece)
    return piece


def record(root: Any, building: Building, kit: AnyKit) -> None:
    """Note on the parent how the building was made."""
    ours = kit.stand_in if isinstance(kit, OwnKit) else kit
    places = building.pieces.positions * TO_METRES
    values = {
        "format_version": FORMAT_VERSION,
        "prompt": building.prompt,
        "seed": None if building.seed is None else building.seed % 2**31,
        "kit": ours.name,
        "low_detail": ours.low_detail,
        "own_kit": json.dumps(kit.to_json()) if isinstance(kit, OwnKit) else None,
        "massing": building.massing and json.dumps(building.massing.to_json()),
        "bounds": [*places.min(axis=0), *places.max(axis=0)] if len(places) else None,
    }
    for key, value in values.items():
        if value is None:
            root.pop(f"mansard_{key}", None)
        else:
            root[f"mansard_{key}"] = value


def root_of(member: Any) -> Any:
    """The parent empty of the building that an object is, or hangs from."""
    while member is not None and ROOT_KEY not in member:
        member = member.parent
    return member


def _pieces(classes: np.ndarray, matrices: np.ndarray) -> tuple[Pieces, np.ndarray]:
    """With a mask of the pieces that are square and of their own size."""
    sizes = np.linalg.norm(matrices[:, :3, :3], axis=1)
    axes = matrices[:, :3, :3] / sizes[:, None].clip(min=1e-9)
    mirrored = np.linalg.det(axes) < 0
    axes[mirrored, :, 1] *= -1
    angles = np.column_stack(
        [
            np.arctan2(axes[:, 2, 1], axes[:, 2, 2]),
            np.arcsin(-axes[:, 2, 0].clip(-1, 1)),
            np.arctan2(axes[:, 1, 0], axes[:, 0, 0]),
        ]
    )
    positions, rotations = (matrices[:, :3, 3] / TO_METRES).round(1), (np.degrees(angles) * _ANGLE_SIGNS).round(2)
    rotations[rotations == -180] = 180
    pieces = Pieces(classes, positions + 0.0, rotations + 0.0, (positions[:, 2] // CELL).astype(int))
    return pieces, pieces.is_square & (np.abs(sizes - 1) < 0.01).all(axis=1) & ~mirrored


class SceneBuilding:
    """Holds Blender data, so it lasts for one step only. `objects` are in the order of `building.pieces`."""

    def __init__(self, root: Any) -> None:
        if root is None or ROOT_KEY not in root:
            raise MansardError("Select a building, or one of its pieces")
        if root[ROOT_KEY] > FORMAT_VERSION:
            raise MansardError("This building was made by a newer Mansard; update the add-on")
        self.root = root
        scenes = root.users_scene
        holder: Any = bpy.context.scene if bpy.context.scene in scenes else scenes[0] if scenes else bpy.data
        everything = holder.objects
        members = [(number, each, each.parent) for number, each in enumerate(everything) if CLASS_KEY in each]
        members = [row for row in members if row[2] == root or root_of(row[2]) == root]
        self.objects: list[Any] = [each for _, each, _ in members]
        classes = np.array([CLASS_INDEX.get(str(each[CLASS_KEY]), -1) for each in self.objects], int)
        if (classes < 0).any():
            raise MansardError(f"The {CLASS_KEY} of {self.objects[classes.argmin()].name} is no piece class")
        # As `placed` gives them, but all at once. Blender stores a matrix by columns.
        rows = [number for number, _, _ in members]
        inverse, basis = (
            values_of(everything, name, 16)[rows].reshape(-1, 4, 4).swapaxes(1, 2).astype(float)
            for name in ("matrix_parent_inverse", "matrix_basis")
        )
        self.matrices: np.ndarray = inverse @ basis
        for index, (_, each, parent) in enumerate(members):
            if parent != root:
                self.matrices[index] = self.placed(each)
        # The grid, in the root's frame. It has moved if the pieces were turned or scaled without their parent.
        self.frame = np.eye(4)
        pieces, regular = _pieces(classes, self.matrices)
        if 2 * regular.sum() < len(regular):
            frame = self.matrices[np.argmax(IS_SLAB[classes])]
            if abs(np.linalg.det(frame)) > 1e-12:
                reframed, now_regular = _pieces(classes, np.linalg.inv(frame) @ self.matrices)
                if now_regular.sum() > regular.sum():
                    self.frame, pieces = frame, reframed
        try:
            massing = Massing.from_json(json.loads(root["mansard_massing"]))
        except (KeyError, TypeError, ValueError):  # it is only a hint
            massing = None
        self.building = Building(
            pieces, root.get("mansard_prompt"), root.get("mansard_seed"), root.get("mansard_kit"), massing
        )

    def placed(self, member: Any) -> Any:
        """In the root's frame. Not from `matrix_world`, which is stale on hidden objects."""
        if member == self.root:
            return Matrix.Identity(4)
        matrix = member.matrix_parent_inverse @ member.matrix_basis
        return matrix if member.parent == self.root else self.placed(member.parent) @ matrix

    @property
    def kit(self) -> AnyKit:
        stored = self.root.get("mansard_own_kit")
        kit = own_kit_of(json.loads(stored), Path()) if stored else kit_for(self.building)
        return with_detail(kit, bool(self.root.get("mansard_low_detail")))

    @property
    def locked(self) -> np.ndarray:
        return np.array([bool(each.get(LOCK_KEY)) for each in self.objects], bool)

    def among(self, objects: Iterable[Any]) -> np.ndarray:
        chosen = set(objects)
        return np.array([each in chosen for each in self.objects], bool)

    def in_file_frame(self, world_points: np.ndarray) -> np.ndarray:
        inverse = np.linalg.inv(np.array(self.root.matrix_world) @ self.frame)
        return (world_points @ inverse[:3, :3].T + inverse[:3, 3]) / TO_METRES

    def add(self, class_name: str, mesh: Any, pose: tuple[Any, Any]) -> Any:
        piece = new_piece(self.root, self.root.users_collection[0], class_name, mesh, pose)
        if not np.array_equal(self.frame, np.eye(4)):
            piece.matrix_basis = Matrix(self.frame.tolist()) @ Matrix.LocRotScale(pose[0], Euler(pose[1]), None)
        return piece

    def remove(self, pieces: list[Any]) -> None:
        """What the artist has hung on them stays where it is."""
        going = set(pieces)
        for child in [each for each in bpy.data.objects if each.parent in going and each not in going]:
            above = self.placed(child.parent) @ child.matrix_parent_inverse
            child.parent, child.matrix_parent_inverse = self.root, above
        bpy.data.batch_remove(pieces)


def read_scene(member: Any) -> Building:
    """The building that an object belongs to, as its pieces now stand."""
    return SceneBuilding(root_of(member)).building


def select(objects: list[Any], active: Any = None) -> None:
    layer: Any = bpy.context.view_layer
    layer.update()
    for selected in list(layer.objects.selected):
        selected.select_set(False)
    shown = [each for each in objects if each.visible_get()]
    for each in shown:
        each.select_set(True)
    if shown or (active and active.visible_get()):
        layer.objects.active = shown[0] if shown else active
