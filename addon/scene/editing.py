"""Edits to a building in a scene. The engine works on a reading of it; only the last step touches an object."""

from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any

import numpy as np
from mathutils import Matrix, Vector

from ...engine.building.file import Building
from ...engine.catalogue import CLASS_INDEX, IS_THIN
from ...engine.editing.refill import NoSoundFill
from ...engine.errors import MansardError
from ...engine.pipeline.results import Edit, EditSteps
from ...engine.steps import finish, showing
from ..jobs.generation import note_verdict
from ..kits.keys import size_of
from ..kits.looks import AnyKit, Look, kit_for, looks_of, making_meshes, some_looks
from ..kits.marks import Inspector, is_own_mesh_of_0_1
from .building import SceneBuilding, editable, record, root_of, select
from .new_data import NewData
from .piece_objects import CLASS_KEY, MIRROR
from .replaced import REPLACED, make_way
from .untouched import free_of_their_meshes
from .views import is_animated


def _meshes(looks: list[Look]) -> Generator[None, None, list[Any]]:
    """All or none, since an own kit's file may be unreadable."""
    new_data = NewData()
    try:
        return (yield from making_meshes(looks))
    except BaseException:
        new_data.remove_unused()
        raise


def _lift(standing: SceneBuilding, shifts: dict[Any, np.ndarray]) -> None:
    """Move each piece by its shift, in the root's frame, whatever the piece that it hangs from does."""
    for piece, shift in shifts.items():
        carrier = piece.parent
        while carrier != standing.root and carrier not in shifts:
            carrier = carrier.parent
        if not (own := shift - shifts.get(carrier, 0)).any():
            continue
        in_parent = standing.placed(piece.parent).inverted_safe().to_3x3() @ Vector(own)
        if is_animated(piece):
            # Keyframes, strips and drivers all set the location, and none of them can set this.
            piece.matrix_parent_inverse = Matrix.Translation(in_parent) @ piece.matrix_parent_inverse
        else:
            piece.location += piece.matrix_parent_inverse.inverted_safe().to_3x3() @ in_parent


def _applying(standing: SceneBuilding, edit: Edit) -> Generator[None, None, tuple[list[Any], list[str]]]:
    """Returns the edit's new pieces, and a summary. One that came out as it was stays the same object."""
    old, pieces, count = standing.building.pieces, edit.building.pieces, len(edit.kept)
    gone = np.setdiff1d(np.arange(len(old)), edit.kept)
    spare = dict(zip(old[gone].keys(), gone.tolist(), strict=True))
    reused = np.array([spare.pop(key, -1) for key in edit.added.keys()], int)  # noqa: SIM118
    fresh = reused < 0
    grid = edit.building.grid
    looks, which = looks_of(standing.kit, edit.building)
    looks, which = some_looks(looks, which[count : len(pieces)][fresh])
    meshes = yield from standing.during(_meshes(looks))

    moved = grid.centres(pieces[:count]) - standing.building.grid.centres(old[edit.kept])
    shifts = moved.round(5) * MIRROR @ standing.frame[:3, :3].T
    if shifts.any():
        every = np.zeros((len(old), 3))
        every[edit.kept] = shifts
        _lift(standing, dict(zip(standing.objects, every, strict=True)))
    added = iter(standing.add(edit.added[fresh], meshes, which, grid))
    objects = [next(added) if index < 0 else standing.objects[index] for index in reused.tolist()]
    lines = edit.summary()
    if aside := make_way(standing, np.setdiff1d(gone, reused).tolist()):
        lines.append(f"{aside} that carried your work went to the hidden collection {REPLACED}")
    record(standing.root, edit.building, standing.kit)
    note_verdict(standing.root, lines, edit.report.sound)
    return objects, lines


def apply_edit(member: Any, edit: Edit) -> list[Any]:
    """Bring a building in line with an edit of what `read_scene` last gave for it. Returns the new pieces."""
    standing = editable(root_of(member))
    if len(standing.objects) != len(edit.kept) + edit.removed:
        raise MansardError("The building has changed since it was read for this edit")
    return finish(_applying(standing, edit))[0]


def edit_in_scene(
    root: Any, start: Callable[[SceneBuilding], EditSteps]
) -> Generator[float, None, tuple[Edit, list[str]]]:
    """Returns a summary too. The new pieces are left selected, never those at a fault that the artist made."""
    standing = editable(root)
    del root
    try:
        edit = yield from standing.during(start(standing))
    except NoSoundFill as refusal:
        names = ", ".join(standing.objects[index].name for index in refusal.pieces[:3])
        raise MansardError(refusal.explained(f", at {names}" if names else "")) from refusal
    if not len(edit.added) and not edit.removed:
        return edit, ["Nothing is missing"]
    added, lines = yield from showing(1.0, _applying(standing, edit))
    select(added, standing.root)
    return edit, lines


def _wear(piece: Any, mesh: Any) -> None:
    """At the size that it has now, although it may have been moved to a cell of another."""
    if (old := size_of(piece.data)) and (new := size_of(mesh)) and old != new:
        thin = IS_THIN[CLASS_INDEX[piece[CLASS_KEY]]]
        piece.scale = np.array(piece.scale) * np.where(thin, 1, np.divide(old[:3], new[:3]))
    piece.data = mesh


def swapping(roots: list[Any], kit_of: Callable[[Building], AnyKit]) -> Generator[None, None, tuple[int, int]]:
    """Returns how many pieces took the kit, and how many kept their mesh."""
    standings, inspector = list(map(editable, roots)), Inspector()
    del roots
    kits = [kit_of(each.building) for each in standings]
    chosen = [np.flatnonzero(free_of_their_meshes(each.objects, inspector) & ~each.locked) for each in standings]

    def prepared() -> Generator[None, None, tuple[list[Any], list[np.ndarray]]]:
        looks, picks = list[Look](), []
        for standing, kit, some in zip(standings, kits, chosen, strict=True):
            yield
            own, which = looks_of(kit, standing.building)
            own, which = some_looks(own, which[some])
            picks.append(which + len(looks))
            looks += own
        yield
        return (yield from _meshes(looks)), picks

    steps = prepared()
    for standing in standings:
        steps = standing.during(steps)
    meshes, picks = yield from steps
    for standing, kit, some, which in zip(standings, kits, chosen, picks, strict=True):
        pieces = [standing.objects[index] for index in some.tolist()]
        for old in filter(is_own_mesh_of_0_1, {each.data for each in pieces}):
            old.use_fake_user = True  # it may have been painted
        for piece, look in zip(pieces, which.tolist(), strict=True):
            _wear(piece, meshes[look])
        record(standing.root, standing.building, kit)
    count = sum(map(len, chosen))
    return count, sum(len(each.objects) for each in standings) - count


def swap_kit(member: Any, kit: Path | str | AnyKit, low_detail: bool = False) -> int:
    """Returns how many pieces changed. Locked ones keep their look, as do those whose mesh is the artist's work."""
    return finish(swapping([root_of(member)], lambda building: kit_for(building, kit, low_detail)))[0]
