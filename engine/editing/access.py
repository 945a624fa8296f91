"""The stairs, ladders and entrances that stand, and where there is room for more."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ..building.grid import Grid
from ..building.pieces import Pieces
from ..catalogue import CELL, DIRECTIONS, turned
from ..catalogue.stairs import STAIRS
from ..graph import regions
from ..massing import Access, Massing
from ..massing.blocks import ENTRANCES
from ..massing.circulation import LADDER, Circulation, can_spare, landings, shaft
from ..massing.window import Window
from ..slots.constraints import slot_index
from ..slots.occupancy import Occupancy
from ..slots.states import DOORS, FILL_OF, POSES, SLABS, STATE, Slot, state_mask
from ..soundness import too_small

# For a state: the kind of way that it is of, and how many half cells ahead of that way's own cell it stands.
_WAY_OF = {
    STATE[flight]: (kind, 2 * step) for kind, stair in STAIRS.items() for step, flight in enumerate(stair.flights)
}
_WAY_OF |= {Slot.LADDER: (LADDER, 1), Slot.DOOR: ("door", 1), Slot.GATE: ("gate", 1)}
IS_WAY = state_mask(*_WAY_OF)
_PASSABLE = state_mask(Slot.EMPTY, Slot.LADDER) | DOORS


def is_clear(occupancy: Occupancy, way: Access) -> bool:
    """Whether a way could be built without touching what stands."""
    storeys = way.storeys

    def at(ahead: int, levels: range, left: int = 0, up: int = 0) -> np.ndarray:
        return occupancy.states[*slot_index(occupancy.window, way, ahead, left), 2 * np.array(levels, int) + 1 + up]

    if way.kind in ENTRANCES:
        return not any(at(1, storeys, left).any() for left in (0, 2)[: 1 + (way.kind == "gate")])
    steps = shaft(way)[0]
    if any(SLABS[at(2 * step, storeys[1:], up=-1)].any() for step in steps):
        return False
    if way.kind == LADDER:
        return bool(np.isin(at(1, storeys[:-1]), (Slot.EMPTY, Slot.LADDER)).all() and _PASSABLE[at(1, storeys)].all())
    ends = np.concatenate([at(-1, storeys[:-1]), at(max(2 * STAIRS[way.kind].head - 1, -1), storeys[1:])])
    return bool(_PASSABLE[ends].all()) and not any(at(2 * step - 1, storeys).any() for step in steps[1:])


def barriers(occupancy: Occupancy, ways: Sequence[Access]) -> np.ndarray:
    """(turn, x, y, storey): the sides that cannot be walked through. A stair is entered only at its foot and head."""
    barred = ~_PASSABLE[occupancy.sides]

    def bar(way: Access, ahead: int, side: int, storeys: range) -> None:
        turn = (way.turn + side) % 4
        x, y = occupancy.window.cell(way.x, way.y, way.turn, ahead)
        beyond = (x + DIRECTIONS[turn, 0], y + DIRECTIONS[turn, 1])
        barred[turn, x, y, storeys] = barred[turn - 2, *beyond, storeys] = True

    for way in ways:
        if stair := STAIRS.get(way.kind):
            steps, storeys = shaft(way)
            for step, side in product(steps, (1, 3)):
                bar(way, step, side, storeys)
            bar(way, steps[-1], 0, storeys if stair.returns else storeys[:1])
            if not stair.returns:
                bar(way, 0, 2, storeys[-1:])
    return barred


def large_enough(window: Window, origin: np.ndarray, grid: Grid, kind: str, turn: int) -> np.ndarray:
    """The columns in which a person could use a way of this kind."""
    state = next(state for state, (own, _) in _WAY_OF.items() if own == kind)
    cells = np.indices((*window.plan, 1)).reshape(3, -1).T + np.array([window.x, window.y, 0.5])
    piece_class, *offset, _ = POSES[FILL_OF[0, state], -1]
    positions = cells * CELL + origin + turned(np.array(offset), turn)
    probes = Pieces.upright(np.full(len(cells), piece_class), positions, np.full(len(cells), turn))
    return ~too_small(probes, grid).reshape(window.plan)


def cuts_a_floor(occupancy: Occupancy, barred: np.ndarray, free: np.ndarray, way: Access) -> bool:
    """Whether a flight or its hole would, with the `barred` sides, part some `free` cells from the rest."""
    taken, (steps, storeys) = np.zeros(free.shape[:2], bool), shaft(way)
    for step in steps:
        taken[occupancy.window.cell(way.x, way.y, way.turn, step)] = True
    for storey in storeys if steps else ():
        floor, walls = free[..., storey], barred[..., storey]
        if (walls & floor).any():
            before, after = (len(np.unique(regions(cells, walls)[cells])) for cells in (floor, floor & ~taken))
            if after > before:
                return True
    return False


def _found(occupancy: Occupancy) -> Iterator[tuple[Access, int]]:
    """A way, and a storey, for each piece of one."""
    slots = np.argwhere(IS_WAY[occupancy.states])
    for x, y, z in slots[(slots[:, 2] == 1) | ~DOORS[occupancy.states[*slots.T]]].tolist():
        (kind, ahead), turn = _WAY_OF[occupancy.states[x, y, z]], int(occupancy.turns[x, y, z])
        # A door may be hung either way round.
        for facing in (turn, (turn + 2) % 4) if kind in ENTRANCES else (turn,):
            cell = (np.array([x, y]) - ahead * DIRECTIONS[facing]) // 2 + occupancy.window[:2]
            cell -= DIRECTIONS[(facing + 1) % 4] * (kind == "gate" and facing != turn)
            yield Access(kind, int(cell[0]), int(cell[1]), facing), z // 2


def climbs(occupancy: Occupancy) -> list[Access]:
    """Each storey's worth of stair or ladder of which a piece stands."""
    found = (way._replace(bottom=storey, top=storey + 1) for way, storey in _found(occupancy))
    return [way for way in found if way.kind not in ENTRANCES]


def with_standing_access(massing: Massing, occupancy: Occupancy) -> Massing:
    """Each stair and ladder is carried up and down through whatever floors are open to it."""
    circulation = Circulation(replace(massing, access=()))
    floored, spare = circulation.floored, can_spare(circulation.floored)

    def cell(way: Access, ahead: int) -> tuple[int, int]:
        return occupancy.window.cell(way.x, way.y, way.turn, ahead)

    def joins(way: Access, lower: int, built: bool) -> bool:
        steps = (*shaft(way)[0], *(() if built else landings(way)))
        if not 0 <= lower < floored.shape[2] - 1 or not all(
            floored[cell(way, s)][lower : lower + 2].all() for s in steps
        ):
            return False
        if way.kind in STAIRS and STAIRS[way.kind].returns:
            suits = spare[cell(way, 0)][lower + 1]
        else:
            suits = circulation.roomy[cell(way, 0)][lower + 1] == (way.kind in STAIRS)
        return built or (suits and is_clear(occupancy, way._replace(bottom=lower, top=lower + 1)))

    ways: dict[Access, None] = {}
    found = dict.fromkeys(_found(occupancy))
    for way, storey in found:
        if way.kind in ENTRANCES:
            if floored[cell(way, 0)][0] and circulation.open_ground[cell(way, 1)]:
                ways[way] = None
        elif joins(way, storey, built=True):
            bottom, top = storey, storey + 1
            while joins(way, bottom - 1, (way, bottom - 1) in found):
                bottom -= 1
            while joins(way, top, (way, top) in found):
                top += 1
            ways[way._replace(bottom=bottom, top=top)] = None
    # In the order that a new building gets them.
    return replace(massing, access=tuple(sorted(ways, key=lambda way: (way.kind not in STAIRS, way.kind != LADDER))))
