"""For each slot of a massing, the state that must stand there, or the role that limits what may.

Slots lie on a half-cell lattice. Cell (x, y) of storey k has its centre at (2x, 2y, 2k + 1), its floor one below,
its walls one to each side and its columns at the corners.
"""

import numpy as np

from ..catalogue import CELL, DIRECTIONS
from ..catalogue.stairs import STAIRS
from ..massing import Access, Massing
from ..massing.cells import HALL, NEIGHBOUR, OUTSIDE, PORCH, ROOM
from ..massing.circulation import LADDER, LEVEL_GROUND, shaft
from ..massing.window import Window, above, below, beside
from .states import GABLE_ENDS, ROOF_CORNERS, STATE, STATE_TYPE, Slot

_GENTLE_PITCH = 16  # degrees; a lean-to of no more ends below the sills of the next storey
_WAYS = DIRECTIONS.tolist()
_SILL = CELL // 4  # land that is higher than this above a floor would bury its windows


def _roof_table() -> np.ndarray:
    """By a cell's four corner heights within its storey: the state and turn of the piece that has them."""
    table = np.zeros((3, 3, 3, 3, 2), int)
    for state, corners in reversed(ROOF_CORNERS.items()):
        for turn in range(4):
            table[tuple(np.roll(corners, turn))] = state, turn
    return table


_ROOF_OF_CORNERS = _roof_table()
# The state and turn of each of the values that `Cells.ridge` can have.
RIDGE_PIECES = (
    (Slot.RIDGE, 1),
    (Slot.RIDGE, 0),
    *((STATE["ridge_hip"], turn) for turn in range(4)),
    (STATE["pyramid"], 0),
)


def slot_index(window: Window, way: Access, ahead: int, left: int = 0) -> tuple[int, int]:
    """In plan, of the slot that lies some half cells from a way's own cell."""
    dx, dy = _WAYS[way.turn]
    return 2 * (way.x - window.x) + dx * ahead - dy * left, 2 * (way.y - window.y) + dy * ahead + dx * left


class SlotConstraints:
    def __init__(self, massing: Massing) -> None:
        self.cells = cells = massing.cells.within(massing.cells.least_window)
        window = cells.window
        self._storey = np.arange(window.height)
        self.states, self.turns = np.zeros(window.slot_shape, STATE_TYPE), np.zeros(window.slot_shape, np.uint8)
        self._centres = np.arange(self.states.size).reshape(window.slot_shape)[::2, ::2, 1::2]  # as flat indices

        self._walls_around = np.sum([beside(cells.use != OUTSIDE, side) for side in range(4)], axis=0)
        self._sheltered = cells.use == PORCH
        self._porch = self._sheltered & (cells.indoor == 0)[..., None]
        # Under a pitched roof its columns rise through all its storeys.
        self._decked_porch = self._porch & (cells.terrace[..., None] | (self._storey == 0))
        gentle = window.covered_by(block for block in massing.blocks if 0 < block.pitch <= _GENTLE_PITCH)
        self._under_sills = gentle[..., None] & (cells.peak[..., None] == 2 * self._storey + 1)
        self._floorless = cells.use == HALL
        for way in massing.access:
            steps, storeys = shaft(way)
            for step in steps:
                self._floorless[*window.cell(way.x, way.y, way.turn, step), storeys] = True
        # (x, y, storey) cells that can be stood in, all of which must stay within reach.
        self.walkable = (cells.use == ROOM) & ~self._floorless

        self._lay_floors()
        self._lay_roofs()
        for stage, is_needed in (
            (self._edge_terraces, cells.terrace.any()),
            (self._close_roofs, True),
            (self._close_ridges, (cells.ridge >= 0).any()),
            (self._raise_walls, True),
            (self._open_porches, self._sheltered.any()),
        ):
            for turn in range(4) if is_needed else ():
                stage(turn)
        for way in massing.access:
            self._fit(way)

    def _put(self, cells: np.ndarray, offset: tuple[int, int, int], state: int, turn: int = 0) -> None:
        if np.count_nonzero(cells):
            x, y, z = offset
            slots = self._centres[cells] + (x * self.states.shape[1] + y) * self.states.shape[2] + z
            self.states.put(slots, state)
            self.turns.put(slots, turn % 4)

    def _put_side(self, cells: np.ndarray, side: int, state: int, flip: bool = False) -> None:
        dx, dy = _WAYS[side]
        self._put(cells, (dx, dy, 0), state, side + 2 * flip)

    def _at(self, columns: np.ndarray, half_storeys: np.ndarray) -> np.ndarray:
        """The cell of each chosen column that holds the given height."""
        return columns[..., None] & (half_storeys[..., None] // 2 == self._storey)

    def _lay_floors(self) -> None:
        cells = self.cells
        built = cells.inside | self._sheltered
        self._put(cells.inside, (0, 0, 0), Slot.ROOM_AIR)
        self._put(self._sheltered, (0, 0, 0), Slot.PORCH_AIR)
        self._put(self.walkable | self._decked_porch | (cells.inside & ~below(cells.inside)), (0, 0, -1), Slot.FLOOR)
        # A part that has open air between it and a higher one is decked over.
        under_a_gap = built & ~above(built) & (self._storey + 1 < cells.storeys[..., None])
        self._put(under_a_gap | (cells.inside & above(self._sheltered)), (0, 0, 1), Slot.FLOOR)
        self._put(built & (self._storey == 0), (0, 0, -1), Slot.FOUNDATION)

    def _lay_roofs(self) -> None:
        cells = self.cells
        low, rise = cells.corners.min(axis=-1), np.ptp(cells.corners, axis=-1)
        deck = (cells.storeys > 0) & (rise == 0) & (cells.ridge < 0)
        for half in (0, 1):
            self._put(self._at(deck & (low % 2 == half), low), (0, 0, half - 1), Slot.FLOOR)
        for ridge, (state, turn) in enumerate(RIDGE_PIECES):
            self._put(self._at(cells.ridge == ridge, low), (0, 0, 0), state, turn)
        x, y = np.nonzero(rise)
        storey = low[x, y] // 2
        state, turn = _ROOF_OF_CORNERS[*(cells.corners[x, y].T - 2 * storey).clip(max=2)].T
        self.states[2 * x, 2 * y, 2 * storey + 1], self.turns[2 * x, 2 * y, 2 * storey + 1] = state, turn

    def _edge_terraces(self, turn: int) -> None:
        own, other = self.cells.edges(turn)
        drop = self.cells.terrace & (other.sum(axis=-1) < own.sum(axis=-1))
        self._put_side(self._at(drop, own[..., 0]), turn, Slot.PARAPET)

    def _close_roofs(self, turn: int) -> None:
        """Wall up every step in the roof surface: gables above all."""
        cells, storey = self.cells, self._storey
        own, other = self.cells.edges(turn)
        indoor = cells.indoor > 0
        parts_from_next = (own != other).any(axis=-1) | (indoor != beside(indoor, turn))
        step = parts_from_next & (own.sum(axis=-1) >= other.sum(axis=-1))
        next_storeys = beside(cells.storeys, turn)
        bottom = np.where(next_storeys > 0, np.minimum(cells.storeys, next_storeys), cells.storeys)
        in_open_air = (cells.use == OUTSIDE) & (beside(cells.use, turn) == OUTSIDE)
        sides = step[..., None] & (storey >= bottom[..., None]) & ~in_open_air
        if not sides.any():
            return
        ends = (np.maximum(own, other)[..., None] - 2 * storey).clip(0, 2)
        # The heights of each side's left and right ends, as the digits of a number.
        heights = np.where(sides, 10 * ends[:, :, 0] + ends[:, :, 1], 0)
        self._put_side(heights == 11, turn, Slot.KNEE_WALL)
        self._put_side(heights == 22, turn, Slot.WALL)
        # A sawtooth's upright side looks out over the foot of the next tooth.
        over_a_foot = (other.max(axis=-1, keepdims=True) == 2 * storey) & beside(indoor, turn)[..., None]
        in_view = indoor[..., None] & ((beside(cells.use, turn) == OUTSIDE) | over_a_foot)
        self._put_side((heights == 22) & in_view, turn, Slot.FACADE)
        for gable, (high, low) in reversed(GABLE_ENDS.items()):
            self._put_side(heights == 10 * high + low, turn, gable)
            self._put_side(heights == 10 * low + high, turn, gable, flip=True)

    def _close_ridges(self, turn: int) -> None:
        cells = self.cells
        along = cells.ridge_ends(turn)
        # Where one runs on from a room over a porch, the room's side closes it.
        runs_on = beside(cells.ridge_ends(turn + 2), turn) & (beside(cells.peak, turn) == cells.peak)
        runs_on &= (cells.indoor == 0) | (beside(cells.indoor, turn) > 0)
        ends = self._at(along & ~runs_on, cells.peak - 2)
        neighbour_higher = (self.cells.edges(turn)[1].max(axis=-1) > cells.peak - 2)[..., None]
        self._put_side(ends & ~neighbour_higher, turn, Slot.PEAK)
        self._put_side(ends & neighbour_higher, turn, Slot.WALL, flip=True)

    def _raise_walls(self, turn: int) -> None:
        cells, storey = self.cells, self._storey
        outer, ahead = cells.inside & ~beside(cells.inside, turn), beside(cells.use, turn)
        outlook, land = beside(cells.peak, turn)[..., None], beside(cells.ground, turn)[..., None] - storey * CELL
        in_view = outer & ((ahead == OUTSIDE) | (ahead == PORCH) | beside(self._under_sills, turn)) & (land <= _SILL)
        on_terrace = beside(cells.terrace, turn)[..., None] & (outlook == 2 * storey)
        on_ground = (storey == 0) & (np.abs(land) <= LEVEL_GROUND)
        # Balconies from two sides would meet in one cell.
        in_the_clear = (outlook == 0) & (storey > 0) & (land < 0) & (beside(self._walls_around, turn) == 1)
        self._put_side(outer, turn, Slot.WALL)
        self._put_side(outer & (ahead == NEIGHBOUR), turn, Slot.PARTY_WALL)
        self._put_side(in_view, turn, Slot.FACADE)
        self._put_side(
            in_view & self.walkable & (beside(self._decked_porch, turn) | on_terrace | on_ground), turn, Slot.DOORWAY
        )
        self._put_side(in_view & self.walkable & in_the_clear, turn, Slot.BALCONY_SITE)

        if turn < 2:
            self._put_side(self.walkable & beside(self.walkable, turn), turn, Slot.PARTITION)
        by_a_drop = self.walkable & beside(self._floorless, turn)
        self._put_side(by_a_drop, turn, Slot.GUARD)
        self._put_side(by_a_drop & (storey == 0), turn, Slot.STAIR_SIDE)

    def _open_porches(self, turn: int) -> None:
        dx, dy = _WAYS[turn]
        inside = self.cells.inside
        edge = self._sheltered & (beside(self.cells.storeys, turn) == 0)[..., None]
        self._put_side(edge & above(inside), turn, Slot.ARCADE)
        self._put_side(edge & self._decked_porch, turn, Slot.PORCH_SIDE)
        self._put(
            edge & self._porch & (self._decked_porch & above(self._decked_porch) | ~above(self._porch)),
            (dx, dy, 1),
            Slot.LINTEL,
            turn,
        )
        by_wall = inside | beside(inside, turn)
        for end in (-1, 1):
            self._put(edge & ~beside(by_wall, turn + end), (dx - end * dy, dy + end * dx, 0), Slot.POST, turn)

    def _fit(self, way: Access) -> None:
        storeys = way.storeys

        def put(ahead: int, left: int, levels: range, state: int, up: int = 0) -> None:
            slots = *slot_index(self.cells.window, way, ahead, left), 2 * np.array(levels, int) + 1 + up
            self.states[slots], self.turns[slots] = state, way.turn

        if stair := STAIRS.get(way.kind):
            for step, flight in enumerate(stair.flights):
                put(2 * step, 0, storeys[:-1], STATE[flight])
                if way.bottom:
                    put(2 * step, 0, storeys[:1], Slot.FLOOR, up=-1)
            put(-1, 0, storeys[:-1], Slot.PASSAGE)
            put(max(2 * stair.head - 1, -1), 0, storeys[1:], Slot.PASSAGE)
        elif way.kind == LADDER:
            put(1, 0, storeys[:-1], Slot.LADDER)
            put(1, 0, storeys[-1:], Slot.PASSAGE)
        elif way.kind == "gate":
            put(1, 0, storeys, Slot.GATE)
            put(1, 2, storeys, Slot.PASSAGE)
            put(0, 1, storeys, Slot.PASSAGE)
        else:
            put(1, 0, storeys, Slot.DOOR)
