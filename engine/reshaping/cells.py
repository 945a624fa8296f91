"""The cells of changed blocks. Those that the change does not reach stay as they were, with their rooms."""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ..brief.ground import edges_of, ground_of
from ..brief.roles import BODY, standing_on_roofs, with_role
from ..catalogue import CELL
from ..errors import MansardError
from ..massing import Block, Cells, Massing
from ..massing.cells import HALL, NEIGHBOUR, OUTSIDE, ROOF, ROOM
from ..massing.window import Window
from .draft import Carry

_MARGIN = 2  # cells about the blocks, for what stands before their walls


def cells_of(positions: np.ndarray, window: Window) -> tuple[np.ndarray, ...]:
    """The index of the cell that each of some points is in. One beyond the window reads as its empty rim."""
    cells = np.floor(positions / CELL + [0.5 - window.x, 0.5 - window.y, 0.01]).astype(int)
    return tuple(cells.clip(0, np.array(window.shape) - 1).T)


def window_for(cells: Cells, blocks: Sequence[Block]) -> Window:
    x, y, width, depth, height = Window.of(blocks)
    return cells.window | Window(x - _MARGIN, y - _MARGIN, width + 2 * _MARGIN, depth + 2 * _MARGIN, height)


@lru_cache(maxsize=4)  # each step of a drag starts from the same blocks
def _as_cells(blocks: tuple[Block, ...]) -> Cells:
    return Cells.of(blocks)


def _painted(blocks: tuple[Block, ...], window: Window, floored: Container[str] | None) -> dict[str, np.ndarray]:
    """A tower that stands on a roof is hollow, unless it is named as `floored`."""
    arrays = _as_cells(blocks).within(window).arrays()
    arrays["use"][arrays["use"] == ROOF] = OUTSIDE
    hollow = [each for each in blocks if each.kind == "tower" and floored is not None and each.name not in floored]
    for block in set(hollow) & set(standing_on_roofs(blocks)) if hollow else ():
        roof = max(each.storeys for each in with_role(blocks, *BODY) if ground_of(each) & ground_of(block))
        arrays["use"][*window.area(block), roof : block.storeys] = HALL
    return arrays


def _carried_rooms(room: np.ndarray, gained: np.ndarray, window: Window, carries: Sequence[Carry]) -> np.ndarray:
    """Rooms go with a block that moves, and grow into one more line of cells. Others are yet to be planned."""
    carried = room * ~gained
    for box, (dx, dy, dz), whole in carries:
        if not dz and (whole or abs(dx + dy) == 1):
            within = window.covered_by([box])[..., None] & (np.arange(window.height) < box.storeys)
            arriving = np.roll(room * within, (dx, dy), (0, 1))
            left_behind = within & ~np.isin(room, room[~within]) if whole else False
            carried = np.where(gained | left_behind, np.where(arriving > 0, arriving, carried * gained), carried)
    return carried


def repainted(massing: Massing, blocks: tuple[Block, ...], carries: Sequence[Carry] | None) -> Cells:
    """With no `carries`, only the outside is of account: rooms and floors may be wrong."""
    window = window_for(massing.cells, blocks)
    old = massing.cells.within(window)
    tops = {block.name: old.use[*window.area(block), block.storeys - 1] for block in massing.blocks}
    floored = None if carries is None else [name for name, top in tops.items() if (top == ROOM).any()]
    arrays, before, after = (
        old.arrays(),
        *(_painted(each, window, floored) for each in (massing.blocks, blocks)),
    )
    use = arrays["use"]
    use[use == ROOF] = OUTSIDE
    changed = before["use"] != after["use"]
    if (use[changed & (after["use"] != OUTSIDE)] == NEIGHBOUR).any():
        raise MansardError("The building next door is in the way")
    # A hollow tower stays hollow as it rises, and may have floors once it is wider.
    plans = {edges_of(block) for block in massing.blocks}
    widened = window.covered_by(block for block in blocks if edges_of(block) not in plans)[..., None]
    hollow = (use == HALL) & (before["use"] == ROOM)
    use[changed] = after["use"][changed]
    use[hollow & widened & (after["use"] == ROOM)] = ROOM
    use[np.logical_or.accumulate(hollow, axis=2) & ~widened & changed & (use == ROOM)] = HALL

    reroofed = changed.any(axis=2) | (before["corners"] != after["corners"]).any(axis=2)
    reroofed |= before["ridge"] != after["ridge"]
    for name in ("corners", "ridge"):
        arrays[name][reroofed] = after[name][reroofed]
    # Where the stored cells differed from their blocks, the blocks now have their way.
    use[reroofed[..., None] & (after["use"] == OUTSIDE) & (use != NEIGHBOUR)] = OUTSIDE
    np.copyto(use, after["use"], where=reroofed[..., None] & (use == OUTSIDE))
    reshaped = before["shape"] != after["shape"]
    arrays["shape"][reshaped] = after["shape"][reshaped]
    if carries is not None:
        inside = (use == ROOM) | (use == HALL)
        arrays["room"] = _carried_rooms(old.room, inside & (use != old.use), window, carries) * inside
    return replace(old, **arrays)
