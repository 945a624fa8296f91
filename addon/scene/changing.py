"""Bringing a standing building's objects in line with a changed building, at no loss of the artist's work."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple

import numpy as np
from mathutils import Matrix, Vector

from ...engine.building.file import Building
from ...engine.catalogue import CLASS_INDEX, IS_THIN
from ...engine.looks.appearance import items_of
from ...engine.steps import pause
from ..kits.artists_looks import like_the_rest
from ..kits.keys import size_of
from ..kits.looks import AnyKit, Found, Look, looks_of, making_meshes, some_looks
from ..kits.marks import Inspector, is_own_mesh_of_0_1
from ..kits.worn import Worn, is_relinked, wear, worn_by
from .building import SceneBuilding
from .lights import relight
from .new_data import NewData
from .piece_objects import CLASS_KEY, LOCK_KEY, MIRROR
from .record import record
from .replaced import make_way
from .untouched import free_of_their_meshes, vertex_parents
from .views import is_animated

_PIECES_PER_STEP = 100


class Change(NamedTuple):
    """Its arrays have a row for each of the new building's pieces, and then for each item of its dressing."""

    building: Building
    kit: AnyKit
    sources: np.ndarray  # the standing object that it is, or -1
    looks: list[Look]
    which: np.ndarray
    restyled: np.ndarray  # a mask: the object is to take its look, unless it is locked or would lose work
    # To another kit. Otherwise the artist's edits to shared meshes and materials, and choices among them, hold.
    swaps: bool = False
    shelves: bool = False  # the pieces that go are all set aside


class Changed(NamedTuple):
    objects: list[Any]  # for each row of the change
    restyled: int
    refused: int  # of those that were to take their look
    set_aside: int


def change_to(
    standing: SceneBuilding,
    building: Building,
    kit: AnyKit,
    pieces: np.ndarray | None = None,
    looks: tuple[list[Look], np.ndarray] | None = None,
) -> Change:
    """All that stays takes its look. `pieces` are the sources of the new building's, if they are not the old ones."""
    old = standing.building
    found = building.dressing.found_in(old.dressing)
    # A new storey may have moved the same place in the lattice.
    offsets = building.grid.centres(building.dressing[found >= 0]) - old.grid.centres(old.dressing[found[found >= 0]])
    found[np.flatnonzero(found >= 0)[np.abs(offsets).max(axis=1, initial=0) > 0.05]] = -1
    pieces = np.arange(len(old.pieces)) if pieces is None else pieces
    sources = np.append(pieces, np.where(found < 0, -1, found + len(old.pieces)))
    return Change(building, kit, sources, *(looks or looks_of(kit, building)), sources >= 0)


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


def stretches_of(old: Building, change: Change) -> np.ndarray:
    """(rows, 3): how much larger each kept piece's cell has become, along the piece's own axes."""
    new, stretches = change.building, np.ones((len(change.sources), 3))
    rows = np.flatnonzero(change.sources[: len(new.pieces)] >= 0)
    ratios = new.grid.cell_sizes(new.pieces[rows]) / old.grid.cell_sizes(old.pieces[change.sources[rows]])
    stretches[rows] = np.where(IS_THIN[new.pieces.classes[rows]], 1, ratios.round(6))
    return stretches


def _lift_pieces(standing: SceneBuilding, change: Change) -> None:
    old, new = standing.building, change.building
    sources = change.sources[: len(new.pieces)]
    kept, shifts = sources[sources >= 0], np.zeros((len(standing.objects), 3))
    moved = new.grid.centres(new.pieces[sources >= 0]) - old.grid.centres(old.pieces[kept])
    shifts[kept] = moved.round(5) * MIRROR @ standing.frame[:3, :3].T
    if shifts.any():
        _lift(standing, dict(zip(standing.objects, shifts, strict=True)))
    stretches = stretches_of(old, change)
    for row in np.flatnonzero((stretches != 1).any(axis=1)).tolist():
        piece = standing.objects[change.sources[row]]
        piece.scale = np.array(piece.scale) * stretches[row]
    # Built further into a hill, the whole stands higher.
    if rise := new.location[2] - old.location[2]:
        standing.root.location += standing.root.matrix_basis.to_3x3() @ Vector((0, 0, rise))


def _restyle(piece: Any, worn: Worn) -> None:
    """At the size that it has now, although it may have been moved to a cell of another."""
    if is_own_mesh_of_0_1(piece.data):
        piece.data.use_fake_user = True  # it may have been painted
    if (old := size_of(piece.data)) and (new := size_of(worn.mesh)) and old != new:
        thin = IS_THIN[CLASS_INDEX[piece[CLASS_KEY]]]
        piece.scale = np.array(piece.scale) * np.where(thin, 1, np.divide(old[:3], new[:3]))
    wear(piece, worn)


def _apply(
    standing: SceneBuilding,
    change: Change,
    rows: np.ndarray,
    which: np.ndarray,
    wanted: list[Worn],
    inspector: Inspector,
) -> Changed:
    """Each of the change's `rows` is to wear `wanted[which]`."""
    building, sources = change.building, change.sources
    if not change.swaps:
        wanted = like_the_rest(wanted, standing.unmoved)
    _lift_pieces(standing, change)
    is_new = sources[rows] < 0
    added = iter(standing.add(items_of(building)[rows[is_new]], wanted, which[is_new], building.grid))
    objects = [next(added) if source < 0 else standing.objects[source] for source in sources.tolist()]
    pairs = [(objects[row], wanted[look]) for row, look in zip(rows[~is_new], which[~is_new], strict=True)]
    steps = [(worn_by(piece), worn) for piece, worn in pairs]
    harmless = {(old, new): inspector.loses_nothing(old.materials, new.materials) for old, new in set(steps)}
    for (piece, worn), step in zip(pairs, steps, strict=True):
        if harmless[step] and step[0] != worn:
            _restyle(piece, worn)
    count = sum(map(harmless.__getitem__, steps))
    going = np.setdiff1d(np.arange(len(standing.objects)), sources)
    going = going[(going < len(standing.building.pieces)) | ~standing.locked[going]]
    aside = make_way(standing, going.tolist(), range(len(standing.building.pieces) * change.shelves))
    record(standing.root, building, change.kit)
    relight(standing.root, building, standing.frame)
    return Changed(objects, count, int(change.restyled.sum()) - count, aside)


def _planning(
    standing: SceneBuilding, change: Change, found: Found, pinned: set[int]
) -> Generator[None, None, tuple[np.ndarray, list[Look], np.ndarray]]:
    """The rows that are to take their look, the looks that those have, and which. Their meshes are then `found`."""
    free, restyled = change.restyled.copy(), np.flatnonzero(change.restyled)
    for first in range(0, len(restyled), _PIECES_PER_STEP):
        yield from standing.during(pause())
        sources = change.sources[some := restyled[first : first + _PIECES_PER_STEP]]
        objects = [standing.objects[each] for each in sources]
        is_kept = np.array([each.get(LOCK_KEY) or (not change.swaps and is_relinked(each)) for each in objects], bool)
        free[some] = free_of_their_meshes(objects, found.inspector, pinned) & ~is_kept
    rows = np.flatnonzero(free | (change.sources < 0))
    looks, which = some_looks(change.looks, change.which[rows])
    yield from standing.during(making_meshes(looks, found))
    return rows, looks, which


def changing(
    standings: list[SceneBuilding], change_of: Callable[[SceneBuilding], Change]
) -> Generator[None, None, list[Changed]]:
    """All or none, since an own kit's file may be unreadable. Only the last step touches an object."""
    plans, found, pinned, new_data = [], Found(), vertex_parents(), NewData()
    for standing in standings:
        standing.let_go()
    try:
        for standing in standings:
            yield
            standing.take_back()
            change = change_of(standing)
            plans.append((standing, change, *(yield from _planning(standing, change, found, pinned))))
            standing.let_go()
            yield
        for standing in standings:
            standing.take_back()
        return [
            _apply(standing, change, rows, which, found.worn(looks), found.inspector)
            for standing, change, rows, looks, which in plans
        ]
    finally:
        new_data.remove_unused()
