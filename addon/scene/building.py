"""A building as it stands in a scene: a parent empty, and an object for each piece. The objects are the truth."""

import json
from collections.abc import Generator, Iterable, Sequence
from functools import lru_cache
from itertools import compress
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.brief.document import Brief, tidied
from ...engine.building.file import FORMAT_VERSION, Building
from ...engine.building.grid import OFFICIAL_GRID, Grid
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CLASS_INDEX
from ...engine.errors import MansardError
from ...engine.files import parse_json
from ...engine.massing import Massing
from ...engine.massing.storage import massing_from_json, massing_to_json
from ...engine.steps import Shown, Value
from ...engine.validation import Malformed
from ...primitives_library.own_kits.mapping import OwnKit, own_kit_of
from ..kits.artists_looks import like_the_rest
from ..kits.keys import size_of
from ..kits.looks import AnyKit, kit_for, with_detail
from .frame import framed_pieces
from .instancer import INSTANCER_KEY, instances_of
from .mesh_import import values_of
from .mesh_poses import MeshPose, pose_of
from .new_data import with_ids
from .piece_objects import CLASS_KEY, LOCK_KEY, MIRROR, columns_of, instance_matrices, new_pieces

ROOT_KEY, PACKED_KEY = "mansard_format_version", "mansard_packed"
SUMMARY_KEY, SOUND_KEY, BOUNDS_KEY = "mansard_summary", "mansard_sound", "mansard_bounds"
PACKED = "This building is packed into instances. Press Unpack to edit it"


def record(root: Any, building: Building, kit: AnyKit) -> None:
    """Note on the parent how the building was made."""
    ours = kit.stand_in if isinstance(kit, OwnKit) else kit
    places = building.grid.centres(building.pieces) * MIRROR
    values = {
        "format_version": FORMAT_VERSION,
        "prompt": building.prompt,
        "brief": None if building.brief is None else json.dumps(building.brief),
        "seed": None if building.seed is None else building.seed % 2**31,
        "kit": ours.name,
        "kit_file": kit.file and str(kit.file) if isinstance(kit, OwnKit) else None,
        "low_detail": ours.low_detail,
        "own_kit": json.dumps(kit.to_json()) if isinstance(kit, OwnKit) else None,
        "massing": building.massing and json.dumps(massing_to_json(building.massing)),
        "grid": None if building.grid == OFFICIAL_GRID else json.dumps(building.grid.to_json()),
        "location": list(map(float, building.location)) if any(building.location) else None,
        "yaw": building.yaw or None,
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


def checked_root(root: Any) -> Any:
    if root is None or ROOT_KEY not in root:
        raise MansardError("Select a building, or one of its pieces")
    if root[ROOT_KEY] > FORMAT_VERSION:
        raise MansardError("This building was made by a newer Mansard; update the add-on")
    return root


@lru_cache(maxsize=8)
def _massing(stored: str) -> Massing | None:
    try:
        return massing_from_json(parse_json(stored))
    except Malformed:  # the pieces can do without it
        return None


def _grid(root: Any) -> Grid:
    try:
        return Grid.from_json(parse_json(str(root["mansard_grid"]))) if "mansard_grid" in root else OFFICIAL_GRID
    except Malformed as error:
        raise MansardError(f"The mansard_grid of {root.name} is damaged: {error}") from error


def _brief(root: Any) -> Brief | None:
    try:
        return tidied(parse_json(str(root["mansard_brief"]))) if "mansard_brief" in root else None
    except Malformed as error:
        raise MansardError(f"The mansard_brief of {root.name} is damaged: {error}") from error


def _cells_made_for(meshes: list[Any]) -> np.ndarray:
    cells = {mesh: (size_of(mesh) or [np.nan] * 3)[:3] for mesh in set(meshes)}
    return np.array([cells[mesh] for mesh in meshes]).reshape(-1, 3)


class SceneBuilding:
    """Holds Blender data, so it lasts for one step only, unless `during` lets go of it.

    `building.pieces` has the `objects` in order, then any instances. Only work that asks for them is given those.
    """

    def __init__(self, root: Any, packed_too: bool = False) -> None:
        self.root = checked_root(root)
        scenes = root.users_scene
        holder: Any = bpy.context.scene if bpy.context.scene in scenes else scenes[0] if scenes else bpy.data
        everything = holder.objects
        family = [(number, each, each.parent) for number, each in enumerate(everything)]
        family = [row for row in family if row[2] == root or (row[2] and root_of(row[2]) == root)]
        members = [row for row in family if CLASS_KEY in row[1]]
        self.instancers: list[Any] = [each for _, each, _ in family if INSTANCER_KEY in each and each.type == "MESH"]
        if self.instancers and not packed_too:
            raise MansardError(PACKED)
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
        classes = classes[self._read_meshes(classes)]
        worn = [each.data if each.type == "MESH" else None for each in self.objects]
        for instancer in self.instancers:
            prototypes, columns = instances_of(instancer)
            worn += map(prototypes.get, columns["prototype"].tolist())
            if (columns["class"] < 0).any():
                raise MansardError(f"The class attribute of {instancer.name} is damaged")
            classes = np.append(classes, columns["class"])
            self.matrices = np.vstack([self.matrices, np.array(self.placed(instancer)) @ instance_matrices(columns)])
        massing, grid = _massing(str(root.get("mansard_massing"))), _grid(root)
        self.frame, pieces = framed_pieces(classes, self.matrices, _cells_made_for(worn), grid, massing)
        self.building = Building(
            pieces,
            root.get("mansard_prompt"),
            root.get("mansard_seed"),
            root.get("mansard_kit_file") or root.get("mansard_kit"),
            massing,
            float(root.get("mansard_yaw", 0)),
            grid,
            tuple(root.get("mansard_location", (0, 0, 0))),
            _brief(root),
        )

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
        return self.building.grid.to_units((world_points @ inverse[:3, :3].T + inverse[:3, 3]) * MIRROR)

    def during(self, steps: Generator[Shown, None, Value]) -> Generator[Shown, None, Value]:
        """Run steps while holding only the objects' ids, since a reference dies at an undo."""
        ids, count = [each.session_uid for each in (self.root, *self.objects, *self.instancers)], len(self.objects)
        self.root, self.objects, self.instancers = None, [], []

        def reattach() -> None:
            self.root, *members = with_ids(bpy.data.objects, ids)
            self.objects, self.instancers = members[:count], members[count:]

        try:
            value = yield from steps
        except MansardError:
            reattach()
            raise
        reattach()
        return value

    def add(self, pieces: Pieces, meshes: Sequence[Any], which: np.ndarray, grid: Grid) -> list[Any]:
        meshes = like_the_rest(list(meshes), list(compress(self.objects, ~self.reposed)))
        added = new_pieces(self.root, self.root.users_collection[0], meshes, which, columns_of(pieces, grid))
        for piece in () if np.array_equal(self.frame, np.eye(4)) else added:
            piece.matrix_basis = Matrix(self.frame.tolist()) @ piece.matrix_basis
        return added

    def release_children(self, members: list[Any]) -> None:
        """What the artist has hung on them moves to the root, and stays where it is."""
        going = set(members)
        for child in [each for each in bpy.data.objects if each.parent in going and each not in going]:
            above = self.placed(child.parent) @ child.matrix_parent_inverse
            child.parent, child.matrix_parent_inverse = self.root, above

    def remove(self, pieces: list[Any]) -> None:
        self.release_children(pieces)
        bpy.data.batch_remove(pieces)


def editable(root: Any, packed_too: bool = False) -> SceneBuilding:
    standing = SceneBuilding(root, packed_too)
    if root.library or root.override_library or any(each.library for each in root.users_collection):
        raise MansardError("This building is linked from another file; make it local first")
    return standing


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
