"""Edits to a building in a scene. The engine works on a reading of it; only the last step touches an object."""

from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from ...engine.building.file import Building
from ...engine.editing.faults import NoSoundFill
from ...engine.errors import MansardError
from ...engine.looks.appearance import items_of
from ...engine.looks.linings import lined_finishes_of
from ...engine.pipeline.results import Edit, EditSteps
from ...engine.steps import finish, showing
from ..jobs.generation import note_verdict
from ..kits.looks import is_outgrown, kit_for, looking, stand_in_of
from .building import SceneBuilding, editable, root_of, select
from .changing import Change, change_to, changing, stretches_of
from .replaced import set_aside_note

NOTHING_MISSING = "Nothing is missing"


def locked_pieces(standing: SceneBuilding) -> np.ndarray:
    return standing.locked[: len(standing.building.pieces)]


def changes_nothing(edit: Edit, before: Building) -> bool:
    after = edit.building
    if (
        len(edit.added)
        or edit.removed
        or after.pieces != before.pieces
        or not after.dressing.same_set_as(before.dressing)
    ):
        return False
    shapes = [each.massing and (each.massing.blocks, each.massing.cells.room_kinds) for each in (before, after)]
    return (after.grid, after.look, after.kit) == (before.grid, before.look, before.kit) and (
        not shapes[0] or shapes[0] == shapes[1]
    )


def _finishes(kit: str, *buildings: Building) -> Generator[None, None, list[list[Any]]]:
    """Of each item of each."""
    found = []
    for building in buildings:
        yield
        finishes, which = lined_finishes_of(building, items_of(building), kit)
        found.append([finishes[number] for number in which.tolist()])
    yield
    return found


def _only_outgrown(standing: SceneBuilding, change: Change, old: list[Any], new: list[Any]) -> Change:
    """Of what stays, only that is restyled whose place now calls for another look or size, by its finishes."""
    restyled, verdicts = np.zeros(len(new), bool), dict[tuple[Any, int, bool], bool]()
    for row, (source, look) in enumerate(zip(change.sources.tolist(), change.which.tolist(), strict=True)):
        if source >= 0 and (piece := standing.objects[source]).type == "MESH":
            if (case := (piece.data, look, old[source] != new[row])) not in verdicts:
                verdicts[case] = is_outgrown(piece.data, change.looks[look], repainted=case[2])
            restyled[row] = verdicts[case]
    return change._replace(restyled=restyled | (stretches_of(standing.building, change) != 1).any(axis=1))


def _applying(
    standing: SceneBuilding, edit: Edit, shelves: bool = False
) -> Generator[None, None, tuple[list[Any], list[str]]]:
    """Returns the edit's new pieces, and a summary. One that came out as it was stays the same object."""
    old = standing.building.pieces
    gone = np.setdiff1d(np.arange(len(old)), edit.kept)
    spare = dict(zip(old[gone].keys(), gone.tolist(), strict=True))
    reused = np.array([spare.pop(key, -1) for key in edit.added.keys()], int)  # noqa: SIM118
    same_kit = edit.building.kit == standing.building.kit
    kit = standing.kit if same_kit else kit_for(edit.building, None, standing.low_detail)
    looks = yield from standing.during(looking(kit, edit.building))
    change = change_to(standing, edit.building, kit, np.append(edit.kept, reused), looks)._replace(shelves=shelves)
    if same_kit:
        finishes = yield from standing.during(_finishes(stand_in_of(kit).name, standing.building, edit.building))
        change = _only_outgrown(standing, change, *finishes)
    (changed,) = yield from changing([standing], lambda _: change)
    lines = edit.summary() + set_aside_note(changed.set_aside, carried_work=not shelves)
    lines += [f"{changed.refused} pieces that are locked or changed kept their look"] * bool(changed.refused)
    note_verdict(standing.root, lines, edit.report.sound)
    return changed.objects[len(edit.kept) : len(edit.building.pieces)], lines


def apply_edit(member: Any, edit: Edit) -> list[Any]:
    """Bring a building in line with an edit of what `read_scene` last gave for it. Returns the new pieces."""
    standing = editable(root_of(member))
    if len(standing.building.pieces) != len(edit.kept) + edit.removed:
        raise MansardError("The building has changed since it was read for this edit")
    return finish(_applying(standing, edit))[0]


def edit_in_scene(
    root: Any, start: Callable[[SceneBuilding], EditSteps], selects: bool = True, shelves: bool = False
) -> Generator[float, None, tuple[Edit, list[str]]]:
    """Returns a summary too. The new pieces are left selected, never those at a fault that the artist made.

    If it `shelves` the pieces that go, they are set aside and not deleted.
    """
    standing = editable(root)
    del root
    try:
        edit = yield from standing.during(start(standing))
    except NoSoundFill as refusal:
        names = ", ".join(standing.objects[index].name for index in refusal.pieces[:3])
        raise MansardError(refusal.explained(f", at {names}" if names else "")) from refusal
    if changes_nothing(edit, standing.building):
        return edit, [NOTHING_MISSING]
    added, lines = yield from showing(1.0, _applying(standing, edit, shelves))
    if added and selects:
        select(added, standing.root)
    return edit, lines
