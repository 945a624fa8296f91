"""Edits to a building in a scene. The engine works on a reading of it; only the last step touches an object."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Vector

from ..engine.editing.refill import Edit, EditSteps, NoSoundFill
from ..engine.errors import MansardError
from ..engine.piece_classes import CELL, IS_DOOR
from ..engine.pieces import Pieces
from ..primitives_library.variants import Variant, variants_of
from .assets import is_unedited
from .job import note_verdict
from .looks import AnyKit, Look, kit_for, looks_of, mesh_of
from .new_data import NewData
from .scene_building import TO_METRES, SceneBuilding, poses_of, record, root_of, select


def _meshes(looks: list[Look]) -> dict[Look, Any]:
    """All or none, since an own kit's file may be unreadable."""
    new_data = NewData()
    try:
        return {look: mesh_of(look) for look in dict.fromkeys(looks)}
    except MansardError:
        new_data.remove()
        raise


def _editable(root: Any) -> SceneBuilding:
    standing = SceneBuilding(root)
    if root.library or root.override_library or any(each.library for each in root.users_collection):
        raise MansardError("This building is linked from another file; make it local first")
    return standing


def _variants_of_last(pieces: Pieces, count: int) -> np.ndarray:
    """Only the columns around them matter, and the lowest piece, which gives the ground."""
    if not count:
        return np.zeros(0, int)
    plan = pieces.positions[:, :2]
    near = ((plan > plan[-count:].min(axis=0) - 3 * CELL) & (plan < plan[-count:].max(axis=0) + 3 * CELL)).all(axis=1)
    near[pieces.positions[:, 2].argmin()] = True
    return variants_of(pieces[near])[-count:]


def _apply(standing: SceneBuilding, edit: Edit) -> list[Any]:
    """Returns an object for each of the edit's pieces. One that came out as it was stays the same object."""
    old, pieces, count = standing.building.pieces, edit.building.pieces, len(edit.kept)
    gone = np.setdiff1d(np.arange(len(old)), edit.kept)
    spare = dict(zip(old[gone].keys(), gone.tolist(), strict=True))
    reused = [spare.pop(key, None) for key in edit.added.keys()]  # noqa: SIM118
    looks = looks_of(standing.kit, edit.added, _variants_of_last(pieces, len(edit.added)))
    meshes = _meshes([look for look, index in zip(looks, reused, strict=True) if index is None])

    objects = [standing.objects[index] for index in edit.kept]
    shifts = (pieces.positions[:count] - old.positions[edit.kept]) * TO_METRES @ standing.frame[:3, :3].T
    lifted = {objects[index]: shifts[index] for index in np.flatnonzero(shifts.any(axis=1))}
    for piece, shift in lifted.items():
        if piece.parent not in lifted:
            above = standing.placed(piece.parent) @ piece.matrix_parent_inverse
            piece.location += above.inverted_safe().to_3x3() @ Vector(shift)
    for look, pose, index in zip(looks, poses_of(edit.added), reused, strict=True):
        objects.append(standing.add(look[1], meshes[look], pose) if index is None else standing.objects[index])
    standing.remove(
        [standing.objects[index] for index in np.setdiff1d(gone, [i for i in reused if i is not None]).astype(int)]
    )
    record(standing.root, edit.building, standing.kit)
    note_verdict(standing.root, edit.summary(), edit.report.sound)
    return objects


def apply_edit(member: Any, edit: Edit) -> list[Any]:
    """Bring a building in line with an edit of what `read_scene` last gave for it. Returns the new pieces."""
    standing = _editable(root_of(member))
    if len(standing.objects) != len(edit.kept) + edit.removed:
        raise MansardError("The building has changed since it was read for this edit")
    return _apply(standing, edit)[len(edit.kept) :]


def edit_in_scene(root: Any, start: Callable[[SceneBuilding], EditSteps]) -> Generator[float, None, Edit]:
    """Afterwards the new pieces are selected, or else those at fault."""
    standing = _editable(root)
    steps, ids = start(standing), [each.session_uid for each in (root, *standing.objects)]
    standing.root, standing.objects = None, []  # they would not survive an undo
    del root

    def reattach() -> None:
        by_id = {each.session_uid: each for each in bpy.data.objects}
        if not by_id.keys() >= set(ids):
            raise ReferenceError("The building was changed or removed while it was being edited")
        standing.root, *standing.objects = (by_id[each] for each in ids)

    try:
        edit = yield from steps
    except NoSoundFill as refusal:
        reattach()
        names = ", ".join(standing.objects[index].name for index in refusal.pieces[:3])
        raise MansardError(refusal.explained(f", at {names}" if names else "")) from refusal
    reattach()
    if len(edit.added) or edit.removed:
        objects = _apply(standing, edit)
        select(
            [objects[index] for index in edit.report.faulty_pieces if not edit.excused] or objects[len(edit.kept) :],
            standing.root,
        )
    return edit


def dress(standing: SceneBuilding, kit: AnyKit, skipped: np.ndarray | bool = False, open_doors: bool = False) -> int:
    """Give the pieces a kit's meshes, but for those whose mesh is the artist's work. Returns how many took one."""
    pieces = standing.building.pieces
    looks = looks_of(kit, pieces, variants_of(pieces) | IS_DOOR[pieces.classes] * Variant.OPEN * open_doors)
    ours = {mesh for mesh in {each.data for each in standing.objects if each.type == "MESH"} if is_unedited(mesh)}
    chosen = np.flatnonzero(np.array([each.data in ours for each in standing.objects], bool) & ~np.array(skipped))
    meshes = _meshes([looks[index] for index in chosen])
    for index in chosen:
        standing.objects[index].data = meshes[looks[index]]
    return len(chosen)


def swap_kit(member: Any, kit: Path | str | AnyKit, low_detail: bool = False) -> int:
    """Locked pieces keep their look. Returns how many pieces changed."""
    standing = _editable(root_of(member))
    chosen = kit_for(standing.building, kit, low_detail)
    count = dress(standing, chosen, standing.locked)
    record(standing.root, standing.building, chosen)
    return count
