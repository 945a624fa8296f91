"""A building as it stands in a scene: a parent empty, and an object for each piece. The objects are the truth."""

import json
from collections.abc import Generator, Iterable, Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.building.file import FORMAT_VERSION, Building
from ...engine.building.grid import Grid
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CLASS_INDEX, IS_DRESSING
from ...engine.errors import MansardError
from ...engine.looks.appearance import items_of
from ...engine.restyling.dressing import with_dressing
from ...engine.steps import Shown, Value
from ...primitives_library.own_kits.mapping import own_kit_of
from ..kits.hinges import off_hinges
from ..kits.keys import size_of
from ..kits.looks import AnyKit, kit_for, with_detail
from ..kits.worn import Worn
from .frame import framed_pieces
from .instancer import INSTANCER_KEY, instances_of
from .membership import ROOT_KEY, Census, collections_of, members_of, root_of
from .mesh_import import values_of
from .mesh_poses import MeshPose, pose_of
from .new_data import with_ids
from .piece_objects import CLASS_KEY, LOCK_KEY, MIRROR, instance_matrices, new_pieces, pieces_of, worn_columns
from .record import recorded

PACKED_KEY = "mansard_packed"
SUMMARY_KEY, SOUND_KEY, BOUNDS_KEY = "mansard_summary", "mansard_sound", "mansard_bounds"
PACKED = "This building is packed into instances. Press Unpack to edit it"


def checked_root(root: Any) -> Any:
    if root is None or ROOT_KEY not in root:
        raise MansardError("Select a building, or one of its pieces")
    if root[ROOT_KEY] > FORMAT_VERSION:
        raise MansardError("This building was made by a newer Mansard; update the add-on")
    return root


def _cells_made_for(meshes: list[Any]) -> np.ndarray:
    cells = {mesh: (size_of(mesh) or [np.nan] * 3)[:3] for mesh in set(meshes)}
    return np.array([cells[mesh] for mesh in meshes]).reshape(-1, 3)


class SceneBuilding:
    """Holds Blender data, so it lasts for one step only, unless `during` lets go of it.

    `objects` has the pieces, then the dressing. `items` has those in order, then any instances; only work that asks
    for them is given those.
    """

    def __init__(self, root: Any, packed_too: bool = False, census: Census | None = None) -> None:
        self.root = checked_root(root)
        everything, family = members_of(root, census)
        members = [row for row in family if CLASS_KEY in row[1]]
        self.instancers: list[Any] = [each for _, each in family if INSTANCER_KEY in each and each.type == "MESH"]
        if self.instancers and not packed_too:
            raise MansardError(PACKED)
        classes = np.array([CLASS_INDEX.get(str(each[CLASS_KEY]), -1) for _, each in members], int)
        if (classes < 0).any():
            raise MansardError(f"The {CLASS_KEY} of {members[classes.argmin()][1].name} is no piece class")
        order = np.argsort(IS_DRESSING[classes], kind="stable")
        members, classes = [members[index] for index in order.tolist()], classes[order]
        self.objects: list[Any] = [each for _, each in members]
        # As `placed` gives them, but all at once. Blender stores a matrix by columns.
        rows = [number for number, _ in members]
        inverse, basis = (
            values_of(everything, name, 16)[rows].reshape(-1, 4, 4).swapaxes(1, 2).astype(float)
            for name in ("matrix_parent_inverse", "matrix_basis")
        )
        self.matrices: np.ndarray = inverse @ basis
        for index, each in enumerate(self.objects):
            if each.parent != root:
                self.matrices[index] = self.placed(each)
        classes = classes[self._read_meshes(classes)]
        worn = [each.data if each.type == "MESH" else None for each in self.objects]
        for instancer in self.instancers:
            prototypes, columns = instances_of(instancer)
            worn += map({number: each.mesh for number, each in prototypes.items()}.get, columns["prototype"].tolist())
            if (columns["class"] < 0).any():
                raise MansardError(f"The class attribute of {instancer.name} is damaged")
            classes = np.append(classes, columns["class"])
            self.matrices = np.vstack([self.matrices, np.array(self.placed(instancer)) @ instance_matrices(columns)])
        stored, made_for, dressing = recorded(root), _cells_made_for(worn), IS_DRESSING[classes]
        self.frame, pieces = framed_pieces(
            classes[~dressing], self.matrices[~dressing], made_for[~dressing], stored.grid, stored.massing
        )
        in_frame = np.linalg.inv(self.frame) @ off_hinges(self.matrices[dressing], list(compress(worn, dressing)))
        self.building = with_dressing(
            replace(stored, pieces=pieces), pieces_of(classes[dressing], in_frame, made_for[dressing], stored.grid)[0]
        )
        # Where each of the `items` comes among the building's pieces and dressing.
        self.rows = np.argsort(np.argsort(dressing, kind="stable"))
        self.items = items_of(self.building)[self.rows]

    def _read_meshes(self, classes: np.ndarray) -> np.ndarray:
        """Allow for transforms that were applied to meshes. Returns a mask of the objects that are still pieces."""
        worn = [each.data if each.type == "MESH" else None for each in self.objects]
        at_origin = (np.abs(self.matrices - np.eye(4)) < 1e-5).all(axis=(1, 2))
        kinds = list(zip(worn, classes.tolist(), at_origin.tolist(), strict=True))
        known = {kind: pose_of(*kind) if kind[0] else MeshPose() for kind in set(kinds)}
        poses = [known[kind] for kind in kinds]
        # One piece may well stand at the origin.
        lost = np.array([pose.lost for pose in poses], bool) & (at_origin.sum() > 1)
        if 2 * lost.sum() > len(lost):
            raise MansardError(
                f"The transforms of the pieces of {self.root.name} have been applied, and their places can no longer "
                "be told. Undo that, or use Blender's own exporters"
            )
        for index, pose in enumerate(poses):
            if pose.matrix is not None:
                self.matrices[index] = self.matrices[index] @ pose.matrix
        pieces = ~lost & ~np.array([pose.joined for pose in poses], bool)
        # The names of objects that were pieces, and a mask of the pieces whose pose is partly in their mesh.
        self.strays: list[str] = [each.name for each in compress(self.objects, ~pieces)]
        self.reposed = np.array([pose.matrix is not None for pose in poses], bool)[pieces]
        self.objects, self.matrices = list(compress(self.objects, pieces)), self.matrices[pieces]
        return pieces

    def placed(self, member: Any) -> Any:
        """In the root's frame. Not from `matrix_world`, which is stale on hidden objects."""
        if member == self.root:
            return Matrix.Identity(4)
        matrix = member.matrix_parent_inverse @ member.matrix_basis
        return matrix if member.parent == self.root else self.placed(member.parent) @ matrix

    @property
    def pieces(self) -> list[Any]:
        """The objects that are no dressing."""
        return list(compress(self.objects, ~IS_DRESSING[self.items.classes]))

    @property
    def unmoved(self) -> list[Any]:
        """The objects whose mesh has had no transform applied, and so could be shared with a new one."""
        return list(compress(self.objects, ~self.reposed))

    @property
    def low_detail(self) -> bool:
        return bool(self.root.get("mansard_low_detail"))

    @property
    def kit(self) -> AnyKit:
        stored = self.root.get("mansard_own_kit")
        kit = own_kit_of(json.loads(stored), Path()) if stored else kit_for(self.building)
        return with_detail(kit, self.low_detail)

    @property
    def locked(self) -> np.ndarray:
        return np.array([bool(each.get(LOCK_KEY)) for each in self.objects], bool)

    def among(self, objects: Iterable[Any]) -> np.ndarray:
        chosen = set(objects)
        return np.array([each in chosen for each in self.objects], bool)

    def in_file_frame(self, world_points: np.ndarray) -> np.ndarray:
        inverse = np.linalg.inv(np.array(self.root.matrix_world) @ self.frame)
        return self.building.grid.to_units((world_points @ inverse[:3, :3].T + inverse[:3, 3]) * MIRROR)

    def let_go(self) -> None:
        """Hold only the objects' ids until `take_back`, since a reference dies at an undo."""
        self._ids = [each.session_uid for each in (self.root, *self.objects, *self.instancers)]
        self._count, self._home = len(self.objects), self.root.name
        self.root, self.objects, self.instancers = None, [], []

    def take_back(self) -> None:
        try:
            self.root, *members = with_ids(bpy.data.collections[self._home].objects, self._ids)
        except (KeyError, ReferenceError):  # they are not all in a collection of the parent's name
            self.root, *members = with_ids(bpy.data.objects, self._ids)
        self.objects, self.instancers = members[: self._count], members[self._count :]

    def during(self, steps: Generator[Shown, None, Value]) -> Generator[Shown, None, Value]:
        """Run steps, having let go."""
        self.let_go()
        try:
            value = yield from steps
        except MansardError:
            self.take_back()
            raise
        self.take_back()
        return value

    def add(self, pieces: Pieces, worn: Sequence[Worn], which: np.ndarray, grid: Grid) -> list[Any]:
        added = new_pieces(
            self.root, collections_of(self.root)[0], worn, which, worn_columns(pieces, grid, worn, which)
        )
        for piece in () if np.array_equal(self.frame, np.eye(4)) else added:
            piece.matrix_basis = Matrix(self.frame.tolist()) @ piece.matrix_basis
        return added

    def release_children(self, members: list[Any], children: Iterable[Any] | None = None) -> None:
        """What the artist has hung on them moves to the root, and stays where it is. It is among the `children`."""
        going, children = set(members), bpy.data.objects if children is None else children
        for child in [each for each in children if each.parent in going and each not in going]:
            above = self.placed(child.parent) @ child.matrix_parent_inverse
            child.parent, child.matrix_parent_inverse = self.root, above

    def remove(self, pieces: list[Any]) -> None:
        self.release_children(pieces)
        bpy.data.batch_remove(pieces)


def editable(root: Any, packed_too: bool = False, census: Census | None = None) -> SceneBuilding:
    standing = SceneBuilding(root, packed_too, census)
    if root.library or root.override_library or any(each.library for each in collections_of(root)):
        raise MansardError("This building is linked from another file; make it local first")
    return standing


def standing_all(roots: list[Any], packed_too: bool = False) -> list[SceneBuilding]:
    census = Census() if len(roots) > 1 else None
    return [SceneBuilding(root, packed_too, census) for root in roots]


def read_scene(member: Any) -> Building:
    """The building that an object belongs to, as its pieces now stand."""
    return SceneBuilding(root_of(member), packed_too=True).building


def select(objects: list[Any], active: Any = None) -> None:
    layer: Any = bpy.context.view_layer
    # Asking what is visible also brings the layer's list up to date, at a fraction of an update's cost.
    shown, fallback = ([each for each in some if each and each.visible_get()] for some in (objects, [active]))
    for selected in list(filter(None, layer.objects.selected)):
        selected.select_set(False)
    for each in shown:
        each.select_set(True)
    if shown or fallback:
        layer.objects.active = (shown or fallback)[0]
