"""Completing a building whose own pieces leave no sound fill, by taking out as few of them as will do."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, IS_SLOTLESS, mask_of
from ..errors import MansardError
from ..massing import Massing
from ..massing.outline import describing
from ..pipeline.results import Edit, EditSteps
from ..slots.order import SlotOrder
from .access import with_standing_access
from .context import EditContext
from .faults import NoSoundFill
from .reaching import in_the_way

_MOST_SPARED = 8  # pieces that are each tried in their place again
_REACHES = (0, 1, 2)  # cells about the fault


def _unexpected(context: EditContext) -> list[np.ndarray]:
    """Masks of the pieces that have no place in the stored massing, or in each reading of bare pieces."""
    pieces, occupancy = context.pieces, context.occupancy
    orders = [context.stored] if context.stored else []
    for cells in () if orders else (context.infer(bias).cells for bias in (0, -1, 1)):
        if cells.indoor.any():
            orders.append(SlotOrder(with_standing_access(Massing(describing(cells), cells), occupancy)))
    is_fitting, masks = IS_SLOTLESS[pieces.classes] & pieces.is_square, []
    for order in orders:
        strays = ~occupancy.expected_by(order) & ~is_fitting
        masks.append(strays | in_the_way(order, pieces, ~strays))
    return masks


def _suspects(building: Building, refusal: NoSoundFill) -> Iterator[np.ndarray]:
    """Masks, from the likeliest culprits to all that is about the fault."""
    pieces, masks = building.pieces, _unexpected(EditContext(building))
    yield from sorted(masks, key=np.count_nonzero)
    strays = np.any([np.zeros(len(pieces), bool), *masks], axis=0)
    faulty = pieces.positions[refusal.pieces[:: len(refusal.pieces) // 64 + 1]]
    apart = np.abs(pieces.positions[:, None] - faulty).max(axis=2).min(axis=1, initial=np.inf)
    for reach in _REACHES:
        yield strays | (apart <= reach * CELL)


def moving_aside(building: Building, locked: np.ndarray, completing: Callable[[Building], EditSteps]) -> EditSteps:
    """The edit's removed pieces are those to move aside. If none will help, it raises what `completing` does."""

    def without(aside: np.ndarray) -> Generator[float, None, Edit | None]:
        staying = np.flatnonzero(~aside)
        try:
            edit = yield from completing(replace(building, pieces=building.pieces[staying]))
        except MansardError:
            return None
        return replace(edit, kept=staying[edit.kept], removed=int(aside.sum())) if edit.report.sound else None

    try:
        return (yield from completing(building))
    except NoSoundFill as refusal:
        tried = {np.zeros_like(locked).tobytes()}
        for aside in (each & ~locked for each in _suspects(building, refusal)):
            if aside.tobytes() not in tried and (edit := (yield from without(aside))):
                break
            tried.add(aside.tobytes())
        else:
            raise
    # A piece that came back as it was did no harm.
    returned = np.flatnonzero(aside)[building.pieces[aside].found_in(edit.added) >= 0]
    trials = [returned] * bool(len(returned))
    others = np.setdiff1d(np.flatnonzero(aside), returned)
    for spared in trials + np.array_split(others, min(max(len(others), 1), _MOST_SPARED)):
        if (fewer := aside & ~mask_of(spared, len(aside))).any() and (better := (yield from without(fewer))):
            aside, edit = fewer, better
    return edit
