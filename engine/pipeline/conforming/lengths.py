"""Width and depth in metres: the number of cells gives them nearly, and the grid exactly."""

from dataclasses import replace
from itertools import product
from math import ceil, floor, log, sqrt

import numpy as np

from ...brief.document import wants
from ...brief.ground import edges_of, size_in_cells
from ...brief.outlines import CURVED_PLANS, ROOMY_CELLS
from ...brief.roles import BODY, DOMES, MEASURED
from ...brief.sizes import WIDEST_CELL
from ...catalogue.outlines import STAIRWELL
from .draft import Draft
from .scaling import cells_across, resize, room_for, stretched

_OFF_BAY, _OBLONG = 8.0, 6.0  # costs of the squared logs of a cell's misfits, against those of the blocks


def _cell_range(draft: Draft) -> tuple[float, float]:
    bay = draft.grid.bay
    return min(STAIRWELL[0], bay), max(WIDEST_CELL, 1.25 * bay)


def _counts_for(draft: Draft, axis: int, length: float, overall: float) -> list[tuple[int, float, float]]:
    """The counts of cells that come nearest to the length, each with its cell's metres and its cost."""
    inner, bay, (narrowest, widest) = length - draft.grid.wall, draft.grid.bay, _cell_range(draft)
    plan = "ring" if wants(draft.brief, "courtyard") else draft.brief.get("plan", "")
    least = max(ROOMY_CELLS.get(plan, (1, 1))[axis], draft.brief.get("units", 1) * (axis == 0), draft.least_span)
    near = {
        min(max(count, 1), room_for(draft, axis))
        for count in (*range(floor(inner / bay) - 1, ceil(inner / bay) + 2), least, floor(inner / narrowest))
    }
    cells = {count: min(max(inner / count, narrowest), widest) for count in sorted(near)}
    misfits = {count: (round(abs(count * cell - inner), 3), max(least - count, 0)) for count, cell in cells.items()}
    return [
        (count, cell, _OFF_BAY * log(cell / bay) ** 2 + stretched(draft, axis, count, overall)[0])
        for count, cell in cells.items()
        if misfits[count] == min(misfits.values())
    ]


def _is_square(draft: Draft) -> bool:
    """Whether it is to be as deep as it is wide."""
    main = draft.main
    alone = (draft.is_curved or main.kind == "tower") and size_in_cells(main) == cells_across(draft)
    return draft.brief.get("plan") in ("square", *CURVED_PLANS) or (alone and len({*size_in_cells(main)}) == 1)


def _fit_once(draft: Draft) -> None:
    """A length that is left open follows the other part of the way."""
    lengths = [draft.brief.get(key, 0) for key in ("width", "depth")]
    now, bay = cells_across(draft), draft.grid.bay
    scales = [
        length and max(length - draft.grid.wall, 1) / bay / count for length, count in zip(lengths, now, strict=True)
    ]
    given = scales[0] or scales[1]
    scales = [scale or given**0.5 for scale in scales]
    overall = sqrt(scales[0] * scales[1])
    options = [
        _counts_for(draft, axis, length, overall)
        if length
        else [(max(round(now[axis] * scales[axis]), min(now[axis], 3)), bay, 0)]
        for axis, length in enumerate(lengths)
    ]
    oblong = _OBLONG * (3 if draft.having("tower", "apse", "drum") else 1)
    best = min(product(*options), key=lambda pair: pair[0][2] + pair[1][2] + oblong * log(pair[0][1] / pair[1][1]) ** 2)
    counts = [count for count, _, _ in best]
    if _is_square(draft) and (not all(lengths) or lengths[0] == lengths[1]):
        # Towers and annexes apart.
        x0, x1, y0, y1 = draft.bounds(*BODY) if draft.brief.get("plan") == "square" else edges_of(draft.main)
        spare = np.subtract(now, (x1 - x0, y1 - y0))
        axis = int(not lengths[0])
        counts[1 - axis] = max(counts[axis] - spare[axis], 1) + spare[1 - axis] if not all(lengths) else counts[0]
    resize(draft, *map(int, counts))


def fit(draft: Draft) -> None:
    """To the metres that are given. Those of a tower are its own, so it keeps only the annexes that are asked for."""
    if not draft.brief.keys() & {"width", "depth"}:
        return
    if (
        (draft.is_a_tower or draft.is_curved)
        and not wants(draft.brief, "wing", "gateway")
        and draft.brief.get("plan") not in ROOMY_CELLS
    ):
        draft.remove(draft.having("wing"))
    for _ in range(3):  # a block that is dropped leaves cells to share out
        count = len(draft.blocks)
        _fit_once(draft)
        if len(draft.blocks) == count:
            return


def grid_for_lengths(draft: Draft) -> None:
    """The cells' metres. Those under a round block are square, unless it fills the length."""
    lengths, counts, wall = (
        [draft.brief.get(key, 0) for key in ("width", "depth")],
        cells_across(draft),
        draft.grid.wall,
    )
    if not any(lengths):
        return
    cells = [
        length and float(np.clip((length - wall) / count, *_cell_range(draft)))
        for length, count in zip(lengths, counts, strict=True)
    ]
    curved = [block for block in draft.blocks if block.shape != "square" or block.roof in (*DOMES, "conical")]
    cells = [cell or (cells[0] or cells[1] if curved or _is_square(draft) else draft.grid.bay) for cell in cells]
    sizes = [np.full(count, cell) for cell, count in zip(cells, counts, strict=True)]
    x0, _, y0, _ = draft.bounds(*MEASURED)
    if curved and abs(cells[0] - cells[1]) > 0.02:
        # The long axis gives way, since unequal cells across a roof would bend it.
        long = int(counts[1] >= counts[0])
        pinned = np.zeros(counts[long], bool)
        for block in curved:
            low, high = np.subtract(edges_of(block)[2 * long : 2 * long + 2], (x0, y0)[long])
            pinned[max(low, 0) : high] = True
        rest = (sizes[long].sum() - pinned.sum() * cells[1 - long]) / max((~pinned).sum(), 1)
        if not pinned.all() and _cell_range(draft)[0] <= rest <= _cell_range(draft)[1]:
            sizes[long] = np.where(pinned, cells[1 - long], rest)
    columns, rows = (tuple(each.round(4).tolist()) if np.ptp(each) else (round(float(each[0]), 4),) for each in sizes)
    first = (x0, y0) if len(columns) + len(rows) > 2 else (0, 0)
    draft.grid = replace(draft.grid, columns=columns, rows=rows, first=first)


def lower_the_storeys(draft: Draft) -> None:
    """Until a stair can climb them."""
    if draft.highest_storey < draft.grid.storeys[0] and (draft.is_curved or draft.brief.keys() & {"width", "depth"}):
        draft.grid = replace(draft.grid, storeys=(draft.highest_storey,))
