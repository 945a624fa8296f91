"""Fittings after an edit: those that it took away go back where they can, and the new pieces keep to the brief."""

from collections.abc import Sequence

import numpy as np

from ..brief.document import Brief
from ..building.contact import point_keys
from ..building.pieces import Pieces
from ..catalogue import (
    CELL,
    CLASS_INDEX,
    CLASS_NAMES,
    HALF_EXTENTS,
    IS_DOOR,
    IS_ROOF,
    IS_SLAB,
    IS_SLOTLESS,
    SPANS,
    TWINS,
    class_mask,
)
from ..catalogue.fittings import FITTINGS as FITTING_CLASSES
from ..catalogue.fittings import FLUES
from ..massing import Cells
from ..massing.surface import roof_height
from ..slots.occupancy import slots_of, stair_heads
from ..slots.states import Slot
from . import FITTINGS, doors, fit, grounds
from .finding import CLASSES, find, form_of
from .shell import Shell

_IS_FITTING = class_mask(*(entry.name for entry in FITTING_CLASSES))
_ON_THE_ROOF = ("false front", "hayloft door", "corbelled turret", "dormer", "chimney")
# The piece network chooses these too, and must not change what a brief has said of them.
_SAMPLED_TOO = ("balcony", "bay window", "shopfront")
# Into each of the cells that may meet at a point.
_NUDGES = 1e-3 * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])


def _back_in_walls(shell: Shell, lost: Pieces) -> None:
    window = shell.cells.window
    bays = shell.at(slots_of(lost, window)[0] - window.slot_origin)
    for bay, index in zip(bays.tolist(), lost.classes.tolist(), strict=True):
        taken = [bay, shell.left[bay]][: SPANS[index]]
        if min(taken) < 0 or shell.settled[taken].any() or shell.parapet[bay]:
            continue
        if (shell.roles[taken] == Slot.DOORWAY).all() if IS_DOOR[index] else not shell.entrance[taken].any():
            shell.put([bay], CLASS_NAMES[index])


def _back_on_slopes(shell: Shell, lost: Pieces) -> None:
    pieces, keys = shell.pieces, point_keys(np.rint(shell.pieces.positions))
    for index, key, turn in zip(lost.classes, point_keys(np.rint(lost.positions)), lost.turns, strict=True):
        same = shell.free & (keys == key) & (pieces.turns == turn) & (pieces.classes == TWINS[index])
        shell.swap(np.flatnonzero(same), CLASS_NAMES[index])


def _back_outside(shell: Shell, lost: Pieces, changed: np.ndarray) -> None:
    """Those that stand by no column that has `changed`."""
    window = shell.cells.window
    reach = (lost.upright_half_extents()[:, :2] + CELL / 4) / CELL
    places = lost.positions[:, :2] / CELL + 0.5 - window[:2]
    lows, highs = (np.floor(places + side * reach).astype(int).clip(min=0).tolist() for side in (-1, 1))
    for number, ((x0, y0), (x1, y1)) in enumerate(zip(lows, highs, strict=True)):
        name, position, turn = CLASS_NAMES[lost.classes[number]], lost.positions[number], lost.turns[number]
        near = changed[x0 : x1 + 1, y0 : y1 + 1]
        if near.size and not near.any() and shell.clear(name, position, turn).all():
            shell.add(name, position, turn)


def _count(pieces: Pieces, kind: str) -> int:
    found = find(pieces, kind)
    return len(found.indices) if found else 0


def _keep_stairs_open(shell: Shell, raised: bool) -> None:
    heads = shell.at(stair_heads(shell.standing()))
    for bay in heads[heads >= 0].tolist():
        if not shell.settled[bay] and not IS_DOOR[shell.classes[bay]]:
            shell.put([bay], "" if shell.parapet[bay] else "door")
    if raised:
        grounds.steps_down(shell)
        grounds.posts_under(shell)


def _flues(shell: Shell) -> None:
    """A new roof may be lower than the one that bore a kept chimney, which is then carried down to it."""
    pieces, cells = shell.pieces, shell.cells
    covers = pieces.positions[shell.free & (IS_ROOF | IS_SLAB)[pieces.classes], :2]
    for n in np.flatnonzero(~shell.free & class_mask(*FLUES)[pieces.classes] & pieces.is_square):
        name, (*plan, z), turn = FLUES[CLASS_NAMES[pieces.classes[n]]], pieces.positions[n], pieces.turns[n]
        if (np.abs(covers - plan) <= CELL / 2).all(axis=1).any():
            roof = CELL * roof_height(cells, np.divide(plan, CELL) + 0.5 - cells.window[:2] + _NUDGES).max()
            foot, half = z - HALF_EXTENTS[pieces.classes[n], 2], HALF_EXTENTS[CLASS_INDEX[name], 2]
            heights = np.arange(foot, roof + 1, -2 * half) - half
            positions = np.column_stack([np.tile(plan, (len(heights), 1)), heights])
            shell.add(name, positions[shell.clear(name, positions, turn)], turn)


def refit(shell: Shell, lost: Pieces, old_cells: Cells, brief: Brief, asked: Sequence[Brief], raised: bool) -> None:
    """`lost` are the pieces that the edit removed, and `asked` the parts that its prompt speaks of."""
    shell.settled |= (shell.classes < 0) & ~shell.parapet
    spoken_of = {part["kind"] for part in asked}
    stated = [part for part in brief.get("parts", []) if part["kind"] in FITTINGS and part["kind"] not in spoken_of]
    # A fitting that is chosen alone is to give way to something else.
    returns = _IS_FITTING & (IS_SLOTLESS | (not _IS_FITTING[lost.classes].all()))
    for part in (each for each in stated if each["kind"] in _SAMPLED_TOO):
        if part.keys() & {"count", "side", "storey"}:
            shell.put(shell.holds(*CLASSES[part["kind"]]) & ~shell.settled, "window_wall", settle=False)
        returns |= class_mask(*CLASSES[part["kind"]])
    for kind in spoken_of & CLASSES.keys():
        returns &= ~class_mask(*CLASSES[kind], *CLASSES["rose window"] * (kind == "window"))
    had = {kind: _count(shell.pieces[~shell.free] + lost[returns[lost.classes]], kind) for kind in _ON_THE_ROOF}
    lost, changed = lost[returns[lost.classes]], shell.cells.differs_from(old_cells.within(shell.cells.window))
    _back_in_walls(shell, lost[~(IS_ROOF | IS_SLOTLESS)[lost.classes]])
    _back_on_slopes(shell, lost[IS_ROOF[lost.classes]])
    _back_outside(shell, lost[IS_SLOTLESS[lost.classes]], changed)
    _keep_stairs_open(shell, raised)
    _flues(shell)

    again = [{key: value for key, value in part.items() if key != "count"} for part in stated if form_of(part)]
    again = [part for part in again if part["kind"] == "window"] + [part for part in stated if part.get("count") == 0]
    if IS_ROOF[shell.pieces.classes[shell.free]].any() or len(lost):
        for kind in _ON_THE_ROOF:
            wish: Brief = next((each for each in stated if each["kind"] == kind), {"kind": kind, "count": 0})
            if (lacking := max(had[kind], wish.get("count", 1)) - _count(shell.standing(), kind)) > 0:
                again.append(wish | {"count": lacking})
    fit(shell, [*again, *asked])
    if brief:
        doors.entrance(shell)
