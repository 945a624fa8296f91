"""Dormers, chimneys, and what is fixed on a gable or at the eaves."""

import numpy as np

from ..brief.document import Brief, least_of
from ..catalogue import CELL, DIRECTIONS, HALF_EXTENTS, class_mask, turned
from ..catalogue.fittings import STAND_OFF
from ..massing import FRONT, Cells
from ..massing.blocks import SIDES
from ..massing.surface import roof_height
from ..massing.window import beside
from ..rooms import over_a_hearth
from .bays import PROMINENCE, spread
from .shell import Shell

_DORMERS = {"sloped_roof": "dormer", "low_sloped_roof": "low_dormer"}
_QUADRANTS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])  # in the order of a cell's corners
_FROM_A_GABLE = 60
_SIGHT = np.outer(np.arange(1, 7), (0.54, 0.84, 0.25))  # cells toward someone at the front right


def _positions(cells: Cells, columns: np.ndarray, offsets: np.ndarray, half_storeys: np.ndarray) -> np.ndarray:
    return np.column_stack([(columns + cells.window[:2]) * CELL + offsets, half_storeys * CELL / 2])


def _off_side(cells: Cells, positions: np.ndarray, side: str | None) -> np.ndarray:
    """How far each place is from lying on a side of the building, in tenths of its size; 0 if it does."""
    columns = np.argwhere(cells.indoor > 0) + cells.window[:2]
    x, y = ((positions[:, :2] / CELL + 0.5 - columns.min(axis=0)) / (np.ptp(columns, axis=0) + 1) - 0.5).T
    beyond = {"right": 0.11 - x, "left": x + 0.11, "front": 0.11 - y, "back": y + 0.11}
    beyond |= {"centre": np.maximum(abs(x), abs(y)) - 0.09, "corner": 0.11 - np.minimum(abs(x), abs(y))}
    return np.ceil(10 * beyond.get(side or "", 0 * x)).clip(min=0)


def _round_corner(grid: np.ndarray, turn: int) -> np.ndarray:
    """The three neighbours of each column that share one of its corners."""
    return np.array([beside(grid, turn), beside(grid, turn + 1), beside(beside(grid, turn), turn + 1)])


def _gable_tops(cells: Cells, columns: tuple[np.ndarray, ...], turns: np.ndarray | int) -> np.ndarray:
    """The roof's greatest height over one side of each of some columns, in half storeys."""
    ends = np.maximum(cells.corners[*columns, turns], cells.corners[*columns, turns - 1])
    return ends + 2 * (cells.ridge[columns] == turns % 2)


def dormers(shell: Shell, part: Brief) -> None:
    """On the slopes that rise from the eaves, front first."""
    pieces, cells = shell.pieces, shell.cells
    slopes = np.flatnonzero(class_mask(*_DORMERS)[pieces.classes] & shell.free & ~shell.gone)
    facing, positions = (pieces.turns[slopes] + 2) % 4, pieces.positions[slopes]
    columns = np.rint(positions[:, :2] / CELL).astype(int) - cells.window[:2]
    own, ahead = tuple(columns.T), tuple((columns + DIRECTIONS[facing]).T)
    foot = (positions[:, 2] - HALF_EXTENTS[pieces.classes[slopes], 2]) * 2 / CELL
    above_eaves, hidden = foot - 2 * cells.storeys[own], cells.peak[ahead] > foot
    sites = (cells.indoor[own] > 0) & (facing == SIDES.index(part["side"]) if part.get("side") in SIDES else True)
    low = cells.indoor[own] < cells.indoor[own].max(initial=0) - 2
    lesser = 2 * hidden + shell.shaped_columns[own] + shell.tower_columns[own] + low
    keys = lesser, above_eaves > 0, PROMINENCE[facing], -cells.indoor[own], above_eaves
    along = (positions * turned(np.array([0, 1, 0]), facing)).sum(axis=1)
    count = part.get("count")
    if count is None:
        table, first = np.column_stack(keys), spread(sites, 1, *keys, along)
        row = int((sites & (table == table[first]).all(axis=1)).sum()) if len(first) else 0
        count = max(row if row < 3 or part.get("amount") == "many" else (row + 1) // 2, least_of(part))
    chosen = slopes[spread(sites, count, *keys, along)]
    for slope, dormer in _DORMERS.items():
        shell.swap(chosen[class_mask(slope)[pieces.classes[chosen]]], dormer)


def chimney_sites(cells: Cells) -> np.ndarray:
    """Rows of a column, a position, a turn and a rank: ridges by a gable, ridges, slopes and decks, then the eaves."""
    covered, rows = cells.indoor > 0, []

    def offer(where: np.ndarray, offset: np.ndarray, heights: np.ndarray, turn: int, rank: int) -> None:
        columns = np.argwhere(where & covered)
        positions = _positions(cells, columns, offset, heights[where & covered] + 0.5 * cells.terrace[where & covered])
        rows.append(np.column_stack([columns, positions, np.full((len(columns), 2), (turn, rank))]))

    for turn in range(4):
        corner, ahead, left = cells.corners[..., turn], DIRECTIONS[turn], DIRECTIONS[turn - 3]
        # A ridge that runs along this way, on the left side of a cell or over its middle.
        top = (corner == cells.corners[..., turn - 3]) & (corner == cells.peak) & ~cells.terrace
        on_side = top & (beside(cells.peak, turn + 1) == cells.peak) & (np.ptp(cells.corners, axis=2) > 0)
        for ridge, across in ((on_side, left * CELL // 2), (cells.ridge == turn % 2, 0 * left)):
            ends = beside(cells.peak, turn) < cells.peak - 1
            offer(ridge & ends, across + ahead * (CELL // 2 - _FROM_A_GABLE), cells.peak, turn, 0)
            offer(ridge, across, cells.peak, turn, 1)
        around = _round_corner(cells.storeys, turn)
        inner, alone = (around == cells.storeys).all(axis=0), around.max(axis=0) <= cells.storeys
        offer(inner, _QUADRANTS[turn] * CELL // 2, corner, 0, 2)
        offer(~inner & alone, _QUADRANTS[turn] * (CELL // 2 - STAND_OFF), corner, 0, 3)
    return np.vstack(rows)


def _is_behind_a_roof(cells: Cells, positions: np.ndarray) -> np.ndarray:
    """Whether a chimney at each place would be hidden from the street."""
    sight = positions / CELL + [0.5 - cells.window.x, 0.5 - cells.window.y, 0.4] + _SIGHT[:, None]
    return (roof_height(cells, sight.clip(0, [*cells.window.plan, np.inf])) > sight[..., 2]).any(axis=0)


def chimneys(shell: Shell, part: Brief) -> None:
    cells, name = shell.cells, "great_chimney" if part.get("size") == "large" else "chimney"
    sites = chimney_sites(cells)
    column, positions, (turns, rank) = tuple(sites[:, :2].T.astype(int)), sites[:, 2:5], sites[:, 5:].T.astype(int)
    lofty = shell.tower_columns[column] | shell.shaped_columns[column]
    main = cells.indoor[column][~lofty].max(initial=0)
    # The lower the better. The right shows from the street.
    off_side = _off_side(cells, positions, part.get("side"))
    cost = 100 * off_side + 30 * lofty + 3 * rank + 4 * (cells.indoor[column] < main)
    cost = cost - positions[:, 2] / CELL - positions[:, 0] / CELL / 50 + positions[:, 1] / CELL / 60
    cost += 7 * (2 - over_a_hearth(cells, column))
    cost += 5 * ((rank == 0) & (turns == FRONT))  # a gable to the street is the entrance's
    if not part.get("usual"):
        cost += 12 * _is_behind_a_roof(cells, positions)
    else:  # unasked, it spoils no dome or cone
        cost[shell.shaped_columns[column] & ~cells.terrace[column]] = np.inf
    standing = shell.standing()
    others = standing.positions[class_mask("chimney", "great_chimney", "dormer", "low_dormer")[standing.classes]]
    large = (cells.indoor > 0).sum() >= 15 and "side" not in part and name == "chimney"
    lacking, apart = part.get("count", max(least_of(part), 1 + large)), np.full(len(sites), 5.0)
    for other in others:
        cost[np.abs(positions - other)[:, :2].max(axis=1) < 0.3 * CELL] = np.inf
    while lacking and np.isfinite(cost).any():
        best = int((cost - apart).argmin())
        distance = np.abs(positions - positions[best])[:, :2].max(axis=1) / CELL
        cost[best] = np.inf
        if shell.clear(name, positions[best], turns[best]).all():
            shell.add(name, positions[best], turns[best])
            lacking, apart, cost[distance < 0.45] = lacking - 1, np.minimum(apart, 2 * distance), np.inf
            cost[distance < 1] += 20 * ("count" in part)  # those that are counted must be told apart


def corbelled_turrets(shell: Shell, part: Brief) -> None:
    """At the outer corners of the highest block, a square one if there is any."""
    cells, unsuited, rows = shell.cells, shell.tower_columns + 2 * shell.shaped_columns, []
    for turn in range(4):
        where = (cells.indoor > 0) & (_round_corner(cells.peak, turn).max(axis=0) < 2 * cells.indoor)
        positions = _positions(cells, np.argwhere(where), _QUADRANTS[turn] * CELL // 2, 2 * cells.indoor[where])
        rows.append(np.column_stack([positions, np.full(len(positions), turn), unsuited[where]]))
    sites = np.vstack(rows).astype(int)
    positions, turns = sites[:, :3], sites[:, 3]
    keys = _off_side(cells, positions, part.get("side")), sites[:, 4], -positions[:, 2], turns, positions[:, 0]
    count = part.get("count", 1 if part.get("side") in SIDES else 4 if cells.terrace.any() else 2)
    chosen = spread(shell.clear("corbelled_turret", positions, turns), count, *keys)
    shell.add("corbelled_turret", positions[chosen], turns[chosen])


def _doors_beneath(shell: Shell, bay: int, top: np.ndarray) -> None:
    """One to each upper floor, as a warehouse has under its hoist."""
    for height in np.arange(1.5, top[2] / CELL - 0.5) * CELL:
        position = np.array([*top[:2], height])
        hidden = np.abs(shell.points * CELL / 2 - position).max(axis=1) < 0.7 * CELL
        if hidden.any() and shell.open[hidden].all():
            shell.put(hidden, "wall")
            shell.add("hayloft_door", position, shell.turns[bay])


def hayloft_doors(shell: Shell, part: Brief) -> None:
    """In the middle of a gable, or else under the eaves."""
    rise = _gable_tops(shell.cells, shell.column(-1), shell.turns) - 2 * shell.storeys
    top = ~shell.parapet & (shell.storey == shell.storeys - 1) & ((rise > 0) | (shell.storey > 0))
    # It hangs before the storey above in a gable, and otherwise before its own.
    taken = np.append(shell.holds("upper_barn_door", "upper_wide_barn_door", "rose_window", "wide_rose_window"), False)
    top &= ~np.isin(shell.row, shell.row[np.where(rise > 0, taken[shell.above], taken[:-1])])
    top &= shell.facing(part) | (part.get("side") not in SIDES)
    for _ in range(part.get("count", 1)):
        gabled = np.isin(shell.row, shell.row[top & (rise > 0)])
        for bay in shell.best(top, 1, shell.shaped, ~gabled, PROMINENCE[shell.turns], -rise, shell.off_centre).tolist():
            row = top & (shell.row == shell.row[bay])
            # An apex may lie between two bays. Under level eaves, the whole row counts.
            peak = row & (rise == rise[bay]) & ((np.abs(shell.along - shell.along[bay]) <= 2) | (rise[bay] == 0))
            middle, top = shell.points[peak].mean(axis=0), top & ~row
            height = (0.55 + min(rise[bay], 2) * 0.14) * CELL if rise[bay] else 0
            position = np.rint(middle * CELL / 2 + turned(np.array([STAND_OFF, 0, height]), shell.turns[bay]))
            hidden = np.abs(shell.points * CELL / 2 - position).max(axis=1) < 0.7 * CELL
            shell.put(hidden & shell.open, "wall")
            shell.add("hayloft_door", position, shell.turns[bay])
            if "amount" in part:
                _doors_beneath(shell, bay, position)


def false_front(shell: Shell, part: Brief) -> None:
    """Over the whole of the foremost wall, up to the top of its gable."""
    cells, turn = shell.cells, SIDES.index(part["side"]) if part.get("side") in SIDES else FRONT
    square = cells.indoor * ~shell.shaped_columns
    faces = np.argwhere((square > 0) & (beside(cells.indoor, turn) < square))
    if not len(faces):
        return
    # The longest stretch of one height in one line.
    lines = np.column_stack([faces @ DIRECTIONS[turn], square[*faces.T]])
    kinds, which, counts = np.unique(lines, axis=0, return_inverse=True, return_counts=True)
    columns = faces[which.ravel() == np.lexsort((kinds[:, 0], counts * kinds[:, 1]))[-1]]
    eaves, own = 2 * square[*columns[0]], tuple(columns.T)
    ends = _gable_tops(cells, own, turn)
    offset = DIRECTIONS[turn] * (CELL // 2 - STAND_OFF)
    for level in range(eaves, max(int(ends.max()), eaves + 1)):
        # Its top row spans only the part where the gable is as high.
        some = columns[(ends > level) | (level < max(ends.max() - 1, eaves + 1))]
        shell.add("false_front", _positions(cells, some, offset, np.full(len(some), level + 0.5)), np.array(turn))
    behind = np.zeros(cells.window.plan, bool)
    behind[own] = True
    hidden = behind[shell.column(-1)] & (shell.turns == turn) & ~shell.settled
    shell.put(hidden & shell.attic, "wall")
    shell.put(hidden & shell.parapet, "")
