"""Edits to a building in a scene. The engine works on a reading of it; only the last step touches an object."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import numpy as np
from mathutils import Vector

from ...engine.building.file import Building
from ...engine.building.pieces import Pieces
from ...engine.catalogue import CELL, IS_DOOR
from ...engine.editing.refill import Edit, EditSteps, NoSoundFill
from ...engine.errors import MansardError
from ...engine.steps import finish, showing
from ...primitives_library.variants import Variant, variants_of
from ..jobs.generation import note_verdict
from ..kits.assets import is_unedited
from ..kits.looks import AnyKit, Look, kit_for, looks_of, making_meshes
from .building import SceneBuilding, editable, record, root_of, select
from .new_data import NewData
from .piece_objects import TO_METRES


def _meshes(looks: list[Look]) -> Generator[None, None, list[Any]]:
    """All or none, since an own kit's file may be unreadable."""
    new_data = NewData()
    try:
        return (yield from making_meshes(looks))
    except BaseException:
        new_data.remove_unused()
        raise


def _variants_of_last(pieces: Pieces, count: int) -> np.ndarray:
    """Only the columns around them matter, and the lowest piece, which gives the ground."""
    if not count:
        return np.zeros(0, int)
    plan = pieces.positions[:, :2]
    near = ((plan > plan[-count:].min(axis=0) - 3 * CELL) & (plan < plan[-count:].max(axis=0) + 3 * CELL)).all(axis=1)
    near[pieces.positions[:, 2].argmin()] = True
    return variants_of(pieces[near])[-count:]


def _applying(standing: SceneBuilding, edit: Edit) -> Generator[None, None, list[Any]]:
    """Returns an object for each of the edit's pieces. One that came out as it was stays the same object."""
    old, pieces, count = standing.building.pieces, edit.building.pieces, len(edit.kept)
    gone = np.setdiff1d(np.arange(len(old)), edit.kept)
    spare = dict(zip(old[gone].keys(), gone.tolist(), strict=True))
    reused = np.array([spare.pop(key, -1) for key in edit.added.keys()], int)  # noqa: SIM118
    fresh = reused < 0
    looks, which = looks_of(standing.kit, edit.added[fresh], _variants_of_last(pieces, len(edit.added))[fresh])
    meshes = yield from standing.during(_meshes(looks))

    objects = [standing.objects[index] for index in edit.kept]
    shifts = (pieces.positions[:count] - old.positions[edit.kept]) * TO_METRES @ standing.frame[:3, :3].T
    lifted = {objects[index]: shifts[index] for index in np.flatnonzero(shifts.any(axis=1))}
    for piece, shift in lifted.items():
        if piece.parent not in lifted:
            above = standing.placed(piece.parent) @ piece.matrix_parent_inverse
            piece.location += above.inverted_safe().to_3x3() @ Vector(shift)
    added = iter(standing.add(edit.added[fresh], meshes, which))
    objects += [next(added) if index < 0 else standing.objects[index] for index in reused.tolist()]
    standing.remove([standing.objects[index] for index in np.setdiff1d(gone, reused)])
    record(standing.root, edit.building, standing.kit)
    note_verdict(standing.root, edit.summary(), edit.report.sound)
    return objects


def apply_edit(member: Any, edit: Edit) -> list[Any]:
    """Bring a building in line with an edit of what `read_scene` last gave for it. Returns the new pieces."""
    standing = editable(root_of(member))
    if len(standing.objects) != len(edit.kept) + edit.removed:
        raise MansardError("The building has changed since it was read for this edit")
    return finish(_applying(standing, edit))[len(edit.kept) :]


def edit_in_scene(root: Any, start: Callable[[SceneBuilding], EditSteps]) -> Generator[float, None, Edit]:
    """Afterwards the new pieces are selected, or else those at fault."""
    standing = editable(root)
    del root
    try:
        edit = yield from standing.during(start(standing))
    except NoSoundFill as refusal:
        names = ", ".join(standing.objects[index].name for index in refusal.pieces[:3])
        raise MansardError(refusal.explained(f", at {names}" if names else "")) from refusal
    if len(edit.added) or edit.removed:
        objects = yield from showing(1.0, _applying(standing, edit))
        select(
            [objects[index] for index in edit.report.faulty_pieces if not edit.excused] or objects[len(edit.kept) :],
            standing.root,
        )
    return edit


def _wearing_a_kit(standing: SceneBuilding) -> np.ndarray:
    worn = [each.data if each.type == "MESH" else None for each in standing.objects]
    ours = set(filter(is_unedited, set(worn)))
    return np.array([mesh in ours for mesh in worn], bool)


def dressing(
    standings: list[SceneBuilding], kits: list[AnyKit], locked_too: bool, open_doors: bool = False
) -> Generator[None, None, int]:
    """Give each building its kit, but for pieces whose mesh is the artist's work. Returns how many took a mesh."""
    chosen = [np.flatnonzero(_wearing_a_kit(each) & (~each.locked | locked_too)) for each in standings]

    def prepared() -> Generator[None, None, tuple[list[Any], list[np.ndarray]]]:
        looks, picks = list[Look](), []
        for standing, kit, some in zip(standings, kits, chosen, strict=True):
            yield
            pieces = standing.building.pieces
            variants = variants_of(pieces) | IS_DOOR[pieces.classes] * Variant.OPEN * open_doors
            own, which = looks_of(kit, pieces[some], variants[some])
            picks.append(which + len(looks))
            looks += own
        yield
        return (yield from _meshes(looks)), picks

    steps = prepared()
    for standing in standings:
        steps = standing.during(steps)
    meshes, picks = yield from steps
    for standing, some, which in zip(standings, chosen, picks, strict=True):
        for index, look in zip(some.tolist(), which.tolist(), strict=True):
            standing.objects[index].data = meshes[look]
    return sum(map(len, chosen))


def swapping(roots: list[Any], kit_of: Callable[[Building], AnyKit]) -> Generator[None, None, int]:
    standings = list(map(editable, roots))
    del roots
    kits = [kit_of(each.building) for each in standings]
    count = yield from dressing(standings, kits, locked_too=False)
    for standing, kit in zip(standings, kits, strict=True):
        record(standing.root, standing.building, kit)
    return count


def swap_kit(member: Any, kit: Path | str | AnyKit, low_detail: bool = False) -> int:
    """Locked pieces keep their look. Returns how many pieces changed."""
    return finish(swapping([root_of(member)], lambda building: kit_for(building, kit, low_detail)))
