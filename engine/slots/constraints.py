"""The fence: for each slot of a massing, the filling that must stand there or the role that limits what may.

Slots lie on a half-cell lattice. Cell (x, y) of storey k has its centre at (2x, 2y, 2k + 1), its floor one below,
its walls one to each side and its columns at the corners.
"""

import numpy as np

from ..catalogue import DIRECTIONS
from ..massing import Access, Massing
from ..massing.circulation import STAIR_LENGTHS, Circulation
from ..massing.volume import CENTRE, GRID, Volume, beside
from .states import Slot

# The lattice index of the origin.
ORIGIN = np.array([2 * CENTRE, 2 * CENTRE, 0])


def site_of(access: Access, ahead: int, left: int = 0) -> tuple[int, int]:
    """The lattice index of a slot some half cells from a way's own cell."""
    dx, dy = DIRECTIONS[access.turn].tolist()
    return 2 * (access.x + CENTRE) + dx * ahead - dy * left, 2 * (access.y + CENTRE) + dy * ahead + dx * left


class Fence:
    def __init__(self, massing: Massing) -> None:
        self.volume = volume = Volume.of(massing)
        circulation = Circulation(volume, massing.access)
        self._storey = storey = np.arange(volume.peak.max() // 2 + 2)
        self.states = np.zeros((2 * GRID, 2 * GRID, 2 * len(storey) + 1), np.uint8)
        self.turns = np.zeros_like(self.states)

        def padded(grid: np.ndarray) -> np.ndarray:
            return np.pad(grid, ((0, 0), (0, 0), (0, len(storey) - grid.shape[2])))

        self._inside, self._porch = padded(circulation.inside), volume.porch[..., None] > storey
        self._sheltered = self._porch | (volume.undercroft[..., None] > storey)
        self._blocked = padded(circulation.blocked)
        # (x, y, storey) cells that can be stood in, all of which must stay within reach.
        self.walkable = padded(circulation.floored) & ~self._blocked

        self._lay_floors()
        self._lay_roofs()
        for step in (self._edge_terraces, self._close_roofs, self._close_ridges, self._raise_walls, self._open_porches):
            for turn in range(4):
                step(turn)
        for access, storeys in circulation.placed:
            self._fit(access, storeys)

    def _put(self, cells: np.ndarray, offset: tuple[int, int, int], state: Slot, turn: int = 0) -> None:
        x, y, storey = np.unravel_index(np.flatnonzero(cells), cells.shape)
        slots = 2 * x + offset[0], 2 * y + offset[1], 2 * storey + 1 + offset[2]
        self.states[slots], self.turns[slots] = state, turn % 4

    def _put_side(self, cells: np.ndarray, side: int, state: Slot, flip: bool = False) -> None:
        dx, dy = DIRECTIONS[side]
        self._put(cells, (dx, dy, 0), state, side + 2 * flip)

    def _at(self, columns: np.ndarray, half_storeys: np.ndarray) -> np.ndarray:
        """The cell of each chosen column that holds the given height."""
        return columns[..., None] & (half_storeys[..., None] // 2 == self._storey)

    def _lay_floors(self) -> None:
        self._put(self._inside, (0, 0, 0), Slot.ROOM_AIR)
        self._put(self._sheltered, (0, 0, 0), Slot.PORCH_AIR)
        self._put(self.walkable | self._porch, (0, 0, -1), Slot.FLOOR)
        self._put(self._sheltered & np.roll(self._inside, -1, axis=2), (0, 0, 1), Slot.FLOOR)
        self._put((self._inside | self._sheltered) & (self._storey == 0), (0, 0, -1), Slot.FOUNDATION)

    def _lay_roofs(self) -> None:
        volume = self.volume
        low, rise = volume.corners.min(axis=-1), np.ptp(volume.corners, axis=-1)
        deck = (volume.storeys > 0) & (rise == 0) & (volume.ridge < 0)
        for half in (0, 1):
            self._put(self._at(deck & (low % 2 == half), low), (0, 0, half - 1), Slot.FLOOR)
            self._put(self._at(volume.ridge == half, low), (0, 0, 0), Slot.RIDGE, 1 - half)
        pitch = np.where(rise == 2, 0, 1 + low % 2)
        for turn in range(4):
            raised = (np.roll(volume.corners, -turn, axis=-1) > low[..., None]) @ [1, 2, 4, 8]
            for form, pattern in enumerate((0b1001, 0b0100, 0b1110)):  # slope, hip, valley
                for variant in np.unique(pitch[raised == pattern]):
                    cells = self._at((raised == pattern) & (pitch == variant), low)
                    self._put(cells, (0, 0, 0), Slot(Slot.SLOPE + 3 * variant + form), turn)

    def _edges(self, turn: int) -> tuple[np.ndarray, np.ndarray]:
        """The roof's heights at both ends of each cell's side: its own, and its neighbour's."""
        corners = np.roll(self.volume.corners, -turn, axis=-1)
        return corners[..., [0, 3]], beside(corners, turn)[..., [1, 2]]

    def _edge_terraces(self, turn: int) -> None:
        own, other = self._edges(turn)
        drop = self.volume.terrace & (other.sum(axis=-1) < own.sum(axis=-1))
        self._put_side(self._at(drop, own[..., 0]), turn, Slot.PARAPET)

    def _close_roofs(self, turn: int) -> None:
        """Wall up every step in the roof surface: gables above all."""
        volume, storey = self.volume, self._storey
        own, other = self._edges(turn)
        indoor = volume.indoor > 0
        step = ((own != other).any(axis=-1) | (indoor != beside(indoor, turn))) & (
            own.sum(axis=-1) >= other.sum(axis=-1)
        )
        next_storeys = beside(volume.storeys, turn)
        bottom = np.where(next_storeys > 0, np.minimum(volume.storeys, next_storeys), volume.storeys)
        cells = step[..., None] & (storey >= bottom[..., None])
        left, right = ((np.maximum(own, other)[..., end, None] - 2 * storey).clip(0, 2) for end in (0, 1))
        self._put_side(cells & (left == 1) & (right == 1), turn, Slot.KNEE_WALL)
        self._put_side(cells & (left == 2) & (right == 2), turn, Slot.WALL)
        in_view = indoor[..., None] & (beside(volume.peak, turn)[..., None] <= 2 * storey)
        self._put_side(cells & (left + right == 4) & in_view, turn, Slot.FACADE)
        for high, low, gable in ((1, 0, Slot.LOW_GABLE), (2, 1, Slot.UPPER_GABLE), (2, 0, Slot.GABLE)):
            self._put_side(cells & (left == high) & (right == low), turn, gable)
            self._put_side(cells & (left == low) & (right == high), turn, gable, flip=True)

    def _close_ridges(self, turn: int) -> None:
        volume = self.volume
        along = volume.ridge == turn % 2
        ends = along & ~(beside(along, turn) & (beside(volume.peak, turn) == volume.peak))
        cells = self._at(ends, volume.peak - 2)
        neighbour_higher = (self._edges(turn)[1].max(axis=-1) > volume.peak - 2)[..., None]
        self._put_side(cells & ~neighbour_higher, turn, Slot.PEAK)
        self._put_side(cells & neighbour_higher, turn, Slot.WALL)

    def _raise_walls(self, turn: int) -> None:
        volume, storey = self.volume, self._storey
        outer = self._inside & ~beside(self._inside, turn)
        outlook = beside(volume.peak, turn)[..., None]
        sheltered = beside(self._sheltered, turn)
        on_porch = beside(self._porch, turn) | (sheltered & (storey == 0))
        on_terrace = beside(volume.terrace, turn)[..., None] & (outlook == 2 * storey)
        on_ground = (outlook == 0) & (storey == 0)
        # Balconies from two sides would meet in one cell.
        walls_around = np.sum([beside(volume.peak, side)[..., None] > 2 * storey for side in range(4)], axis=0)
        in_the_clear = (outlook == 0) & (storey > 0) & (beside(walls_around, turn) == 1)
        self._put_side(outer, turn, Slot.WALL)
        self._put_side(outer & ((outlook <= 2 * storey) | sheltered), turn, Slot.FACADE)
        self._put_side(outer & self.walkable & (on_porch | on_terrace | on_ground), turn, Slot.DOORWAY)
        self._put_side(outer & self.walkable & in_the_clear, turn, Slot.BALCONY_SITE)

        if turn < 2:
            self._put_side(self.walkable & beside(self.walkable, turn), turn, Slot.PARTITION)
        by_shaft = self.walkable & beside(self._blocked, turn)
        self._put_side(by_shaft, turn, Slot.GUARD)
        self._put_side(by_shaft & (storey == 0), turn, Slot.STAIR_SIDE)

    def _open_porches(self, turn: int) -> None:
        dx, dy = DIRECTIONS[turn]
        edge = self._sheltered & (beside(self.volume.storeys, turn) == 0)[..., None]
        self._put_side(edge & np.roll(self._inside, -1, axis=2), turn, Slot.ARCADE)
        self._put_side(edge & self._porch, turn, Slot.PORCH_SIDE)
        self._put(edge & self._porch, (dx, dy, 1), Slot.LINTEL, turn)
        by_wall = self._inside | beside(self._inside, turn)
        for end in (-1, 1):
            self._put(edge & ~beside(by_wall, turn + end), (dx - end * dy, dy + end * dx, 0), Slot.POST, turn)

    def _fit(self, access: Access, storeys: range) -> None:
        def put(ahead: int, left: int, levels: range, state: Slot, up: int = 0) -> None:
            x, y = site_of(access, ahead, left)
            slots = x, y, 2 * np.array(levels, int) + 1 + up
            self.states[slots], self.turns[slots] = state, access.turn

        if access.kind == "door":
            put(1, 0, storeys, Slot.DOOR)
        elif access.kind == "gate":
            put(1, 0, storeys, Slot.GATE)
            put(1, 2, storeys, Slot.PASSAGE)
            put(0, 1, storeys, Slot.PASSAGE)
        elif length := STAIR_LENGTHS.get(access.kind):
            for step, flight in enumerate([Slot.STAIR] if length == 1 else [Slot.LOWER_FLIGHT, Slot.UPPER_FLIGHT]):
                put(2 * step, 0, storeys[:-1], flight)
                if storeys.start:
                    put(2 * step, 0, storeys[:1], Slot.FLOOR, up=-1)
            put(-1, 0, storeys[:-1], Slot.PASSAGE)
            put(2 * length - 1, 0, storeys[1:], Slot.PASSAGE)
        else:
            put(1, 0, storeys[:-1], Slot.LADDER)
            put(1, 0, storeys[-1:], Slot.PASSAGE)
