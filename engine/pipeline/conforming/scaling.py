"""More or fewer cells: whole columns and rows are added or taken where that distorts the blocks least."""

from math import sqrt

import numpy as np

from ...brief.document import wants
from ...brief.ground import around, bounds_of, edges_of, ground_of, placed, size_in_cells
from ...brief.roles import BODY, DOMES, MEASURED
from ...massing import REACH, Block
from ...massing.roofs import form_of
from .draft import Draft, ridge_of, roofed

_STIFF, _VANISHING = 6.0, 0.2  # how a tower resists a change of size; the cells that a block of none counts as
_LOPSIDED = 0.5  # a cost, against the squared logs of the blocks' distortions
_FLIPPED_RIDGE = 1.5


def _keeps_its_shape(block: Block, role: str) -> bool:
    return role in ("tower", "tower tier", "drum", "apse", "stair head", "dormer") or (
        role != "main" and block.roof in DOMES
    )


def stretched(draft: Draft, axis: int, count: int, overall: float) -> tuple[float, list[tuple[int, int]]]:
    """Each block's ends along an axis, so that the closed ones span `count` cells; and what that costs."""
    ends = np.array([edges_of(block)[2 * axis : 2 * axis + 2] for block in draft.blocks])
    lines, (low, high) = np.unique(ends), draft.bounds(*MEASURED)[2 * axis : 2 * axis + 2]
    lengths, old = np.diff(lines), np.diff(ends)[:, 0]
    spans = ((ends[:, :1] <= lines[:-1]) & (lines[1:] <= ends[:, 1:])).astype(int)  # (block, stretch between lines)
    inner = (low <= lines[:-1]) & (lines[1:] <= high)
    scale = count / (high - low)
    stiff = np.array([_keeps_its_shape(*each) for each in zip(draft.blocks, draft.roles, strict=True)])
    opening = np.array([block.kind == "arch" for block in draft.blocks]) & (old <= 2)
    ideal = np.where(old <= 2, old * scale**0.4, old * scale)
    ideal = np.where(stiff | opening, np.rint(old * overall**0.45).clip(min=1), ideal)
    weights = np.where(stiff | opening, _STIFF, 1.0)
    weights[0] = 2
    first = lengths.copy()
    walks = spans[[role == "canopy" for role in draft.roles]].any(axis=0) * (1 - spans[0])  # between core and columns

    def cost(trial: np.ndarray) -> np.ndarray:
        of_blocks = np.log((trial @ spans.T).clip(min=_VANISHING) / ideal) ** 2 @ weights
        of_steps = np.log(trial.clip(min=_VANISHING) / (first * sqrt(scale))) ** 2 @ inner
        return of_blocks + 0.3 * of_steps + 50 * ((trial < 1) @ walks)

    def possible(trials: np.ndarray) -> np.ndarray:
        return (trials >= 0).all(axis=1) & (trials @ spans[0] > 0)

    # A symmetric building changes in mirrored pairs.
    single = np.eye(len(lengths), dtype=int)[inner]
    pairs = sorted(map(tuple, ends.tolist())) == sorted(map(tuple, (low + high - ends[:, ::-1]).tolist()))
    lopsided = 0.0
    while missing := count - int(lengths @ inner):
        sign = int(np.sign(missing))
        moves = np.maximum(single, single[:, ::-1]) if pairs else single
        moves = moves[(moves.sum(axis=1) <= abs(missing)) & possible(lengths + sign * moves)]
        if not len(moves):
            moves, lopsided = single[possible(lengths + sign * single)], _LOPSIDED
        trials = lengths + sign * moves
        lengths = trials[((cost(trials) - cost(lengths)) / moves.sum(axis=1)).argmin()]
    moved = np.append(0, np.cumsum(lengths))[np.searchsorted(lines, ends)]
    return float(cost(lengths)) / sqrt(len(ends)) + lopsided, [(start, stop) for start, stop in moved.tolist()]


def _squared(block: Block, middle: tuple[int, int]) -> Block:
    """Trimmed on the side toward the building's middle, which is in half cells."""
    side = min(size_in_cells(block))
    x0, y0 = (
        (low + high - side) // 2 if low + high == centre else high - side if low + high > centre else low
        for low, high, centre in ((block.x0, block.x1, middle[0]), (block.y0, block.y1, middle[1]))
    )
    return placed(block, (x0, x0 + side, y0, y0 + side))


def _reroofed(draft: Draft, old: Block, new: Block, role: str) -> Block:
    """Its roof suits its new span. The main ridge turns if it would run across."""
    form, ridge, (width, depth) = form_of(new.roof).said, ridge_of(new), size_in_cells(new)
    if role not in BODY or size_in_cells(old) == (width, depth):
        return new
    if form in ("gabled", "gambrel", "barrel"):
        along, across = (width, depth) if ridge == "x" else (depth, width)
        turns = role == "main" and across > max(_FLIPPED_RIDGE * along, 3)
        return roofed(new, form, "" if turns else ridge, draft.is_low)
    return roofed(new, form, "", draft.is_low) if new.roof.endswith("hipped") else new


def _is_a_sliver(draft: Draft, old: Block, new: Block, role: str) -> bool:
    """A wing or a tier that is left one cell wide looks like an accident."""
    needed = draft.brief.keys() & {"plan", "units"} or wants(draft.brief, "wing", "garage", "courtyard", "gateway")
    narrowed = any(now == 1 < then for now, then in zip(size_in_cells(new), size_in_cells(old), strict=True))
    return not new.area or (narrowed and (role == "tier" or (role == "wing" and not needed)))


def _mended(draft: Draft, moved: list[Block]) -> tuple[Block, ...]:
    """Towers stay square, joined to the body, and apart from each other."""
    main, body = moved[0], ground_of(*(each for each, role in zip(moved, draft.roles, strict=True) if role in BODY))
    blocks, towers = [], dict[Block, Block]()
    for old, new, role in zip(draft.blocks, moved, draft.roles, strict=True):
        if _is_a_sliver(draft, old, new, role):
            continue
        if _keeps_its_shape(old, role) and len({*size_in_cells(old)}) == 1:
            new = _squared(new, (main.x0 + main.x1, main.y0 + main.y1))
        if role == "tower":
            if not ground_of(new) & (body | around(body)):
                new = new.moved(int(np.sign(main.x0 - new.x0)), 0)
            were_apart = (now for then, now in towers.items() if not around(ground_of(old)) & ground_of(then))
            if around(ground_of(new)) & ground_of(*were_apart):
                continue
            towers[old] = new
        blocks.append(_reroofed(draft, old, new, role))
    return tuple(blocks)


def cells_across(draft: Draft) -> tuple[int, int]:
    x0, x1, y0, y1 = draft.bounds(*MEASURED)
    return x1 - x0, y1 - y0


def room_for(draft: Draft, axis: int) -> int:
    """The most cells that the closed blocks may span, with the porches beyond them."""
    low, high = bounds_of(ground_of(*draft.blocks))[2 * axis : 2 * axis + 2]
    return 2 * REACH - (high - low - cells_across(draft)[axis])


def resize(draft: Draft, width: int, depth: int) -> None:
    """To so many cells over all closed blocks."""
    now, counts = cells_across(draft), (min(width, room_for(draft, 0)), min(depth, room_for(draft, 1)))
    if counts != now:
        overall = sqrt(counts[0] * counts[1] / (now[0] * now[1]))
        xs, ys = (stretched(draft, axis, count, overall)[1] for axis, count in enumerate(counts))
        draft.blocks = _mended(draft, [placed(each, (*x, *y)) for each, x, y in zip(draft.blocks, xs, ys, strict=True)])
        draft.tidy()


def grow_to(draft: Draft, width: int, depth: int, whole: bool = False) -> None:
    """Until the main block, or the whole body, has so many cells each way that the brief gives no metres for."""
    for _ in range(3):
        x0, x1, y0, y1 = draft.bounds(*BODY) if whole else edges_of(draft.main)
        lacking = (("width", width - x1 + x0), ("depth", depth - y1 + y0))
        more = (max(cells, 0) * (not draft.brief.keys() & {key, "units"}) for key, cells in lacking)
        resize(draft, *(count + extra for count, extra in zip(cells_across(draft), more, strict=True)))
