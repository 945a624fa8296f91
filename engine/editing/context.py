"""A building as an edit sees it: where its lattice lies, what stands on it, and which cells those pieces are of."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_SLAB, IS_SLOTLESS, Tag, class_mask, tagged
from ..errors import MansardError
from ..graph import regions
from ..massing import MAX_STOREYS, REACH, Massing
from ..massing.blocks import named
from ..massing.cells import NEIGHBOUR, PORCH
from ..massing.outline import describing
from ..massing.window import Window, beside
from ..slots.occupancy import Occupancy
from ..slots.order import SlotOrder
from ..slots.rooms import with_rooms
from ..slots.states import IS_FACADE, PIECE_COUNTS, ROOFING, SLABS, STATE_TYPE, WALLS, Slot
from ..soundness.surfaces import lattice_origin
from .access import with_standing_access
from .gaps import widened
from .inference import InferredCells, infer_cells

_TRUSTED_SHARE = 0.6
# What an empty slot of each role is assumed to have held.
ASSUMED = (np.arange(len(PIECE_COUNTS)) * (PIECE_COUNTS > 0)).astype(STATE_TYPE)
ASSUMED[IS_FACADE] = Slot.WALL
ASSUMED[[Slot.POST, Slot.LINTEL, Slot.GUARD]] = Slot.COLUMN, Slot.BEAM, Slot.RAILING


def _ground_origin(square: Pieces) -> np.ndarray:
    """A stray piece may hang lower than the ground, and the whole ground storey may be gone."""
    origin = lattice_origin(square)
    slabs = square.positions[IS_SLAB[square.classes], 2]
    if len(foundations := square.positions[tagged(Tag.FOUNDATION)[square.classes], 2]):
        origin[2] = np.sort(foundations)[len(foundations) // 2]
    else:
        level = slabs.min() - CELL * np.rint((slabs.min() - origin[2]) / CELL) if len(slabs) else origin[2]
        # What lies whole storeys above zero stood on zero.
        origin[2] = level if level % CELL or level < 0 else 0
    return origin


def _cell_range(points: np.ndarray) -> np.ndarray:
    """(2, 2): the first and last cell in x and y that some points lie in or on the side of."""
    cells = points[:, :2] / CELL
    return np.array([np.floor(cells.min(axis=0) + 0.8), np.ceil(cells.max(axis=0) - 0.8)], int)


def _span(cell_range: np.ndarray) -> int:
    return int(np.ptp(cell_range, axis=0).max()) + 1


class EditContext:
    """The pieces are the truth. Stored cells that still agree with them say what the missing ones were."""

    def __init__(self, building: Building, must_hold: Sequence[np.ndarray] = ()) -> None:
        """`must_hold` are further points, in the file's frame, that the window has to reach."""
        if not len(building.pieces):
            raise MansardError("The building has no pieces left to build on")
        self.building, self._square = (
            building,
            building.pieces[building.pieces.is_square & ~IS_SLOTLESS[building.pieces.classes]],
        )
        if not len(self._square):
            raise MansardError("The building has no upright piece to build on")
        self._must_hold, self._storeys = must_hold, 0
        self.reach_up_to(0)

    def reach_up_to(self, storeys: int) -> None:
        """Lay the window anew, if it has no room for a building of so many storeys. It always has for one more."""
        if self._storeys and storeys <= self._storeys:
            return
        self._storeys, must_hold = storeys, self._must_hold
        self.stored = self._trusted(must_hold)
        if not self.stored:
            origin = _ground_origin(self._square)
            if self._square.positions[:, 2].max() - origin[2] > (MAX_STOREYS + 4) * CELL:
                raise MansardError(f"The building is taller than the limit of {MAX_STOREYS} storeys")
            self._place(origin, _cell_range(np.vstack([self._square.positions, *must_hold]) - origin), centred=True)

    def _place(
        self, origin: np.ndarray, cell_range: np.ndarray, centred: bool, least: Window | None = None
    ) -> np.ndarray:
        """Lay the window over a range of cells. Returns what that adds to their numbers, to keep them within reach."""
        if (span := _span(cell_range)) > 2 * REACH:
            raise MansardError(f"The building would span {span} cells; at most {2 * REACH} can be edited")
        centred |= cell_range.min() < -REACH or cell_range.max() >= REACH
        shift = -((cell_range.sum(axis=0) + 1) // 2) * centred
        (x0, y0), (x1, y1) = (cell_range + shift).tolist()
        top = np.vstack([self._square.positions, *self._must_hold])[:, 2].max() - origin[2]
        self._storeys = min(max(self._storeys, int(top // CELL) + 2, least.height if least else 0), MAX_STOREYS)
        self.window = Window.around(x0 - 1, x1 + 2, y0 - 1, y1 + 2, self._storeys)
        if least:
            self.window |= least._replace(x=least.x + int(shift[0]), y=least.y + int(shift[1]))
        self.origin = origin - np.append(shift, 0) * CELL
        self.pieces = self.building.pieces.moved(-self.origin)
        self.occupancy = Occupancy(self.pieces, self.window)
        return shift

    def _trusted(self, must_hold: Sequence[np.ndarray]) -> SlotOrder | None:
        massing = self.building.massing
        if not massing or not massing.blocks or not massing.cells.storeys.any():
            return None
        origin, cells = np.array(massing.origin, float), massing.cells
        columns = np.argwhere((cells.storeys > 0) | cells.window.covered_by(massing.blocks)) + cells.window[:2]
        needed = np.vstack([np.pad(columns * CELL, ((0, 0), (0, 1))), *(point - origin for point in must_hold)])
        # A stray piece far away is left out of the window.
        wanted = _cell_range(np.vstack([needed, self._square.positions - origin]))
        if _span(cell_range := wanted if _span(wanted) <= 2 * REACH else _cell_range(needed)) > 2 * REACH:
            return None
        massing = massing.renumbered(*self._place(origin, cell_range, False, cells.least_window).tolist())
        order = SlotOrder(replace(massing, cells=massing.cells.within(self.window), origin=(0, 0, 0)))
        foreseen = self.occupancy.expected_by(order)
        self.foreign = ~foreseen & (self.occupancy.piece_states > 0)
        return (
            order
            if foreseen.sum() >= _TRUSTED_SHARE * (~IS_SLOTLESS[self.pieces.classes]).sum() and foreseen.any()
            else None
        )

    @property
    def is_raised(self) -> bool:
        """Whether it stands on stilts, under the lattice."""
        return bool((class_mask("stilt")[self.pieces.classes] & (self.pieces.positions[:, 2] < 0)).any())

    def _columns_of(self, pieces: np.ndarray, at_least: np.ndarray | int = 0) -> np.ndarray:
        """The columns that some pieces stand in or beside, `at_least` so many storeys up."""
        x, y, z = self.occupancy.piece_slots[pieces].T
        columns, storeys = np.zeros(self.window.plan, bool), np.broadcast_to(at_least, self.window.plan)
        for cell in ((x // 2, y // 2), ((x + 1) // 2, (y + 1) // 2)):
            columns[tuple(np.compress(z >= 2 * storeys[cell], cell, axis=1))] = True
        return columns

    def with_assumed_pieces(self) -> Occupancy:
        """What stands, and in each gap what the stored massing had there."""
        if not self.stored:
            return self.occupancy
        order, whole = self.stored, Occupancy(self.pieces, self.window)
        slots, storeys = order.within(self.window), order.massing.cells.storeys
        # Where the artist has built above the old eaves, the old roof is not wanted back.
        built_on = self._columns_of(self.foreign & (WALLS | SLABS)[self.occupancy.piece_states], storeys)
        unroofed = regions((storeys > 0) & ~ROOFING[self.occupancy.grid()].any(axis=2))
        unwanted = (unroofed >= 0) & np.isin(unroofed, unroofed[built_on])
        unwanted |= beside(unwanted, 0) | beside(unwanted, 1)
        column = slots[0] // 2, slots[1] // 2
        of_that_roof = unwanted[column] & (slots[2] >= 2 * storeys[column]) & (slots[2] > 0)
        missing = (whole.states[slots] == Slot.EMPTY) & ~of_that_roof
        gaps = tuple(axis[missing] for axis in slots)
        whole.states[gaps], whole.turns[gaps] = ASSUMED[order.roles[missing]], order.turns[missing]
        return whole

    def infer(self, retry_bias: int = 0) -> InferredCells:
        """The stored cells, but for the changes that the artist's own pieces make to those around them."""
        if not self.stored:
            return infer_cells(self.occupancy, retry_bias)
        stored = self.stored.massing.cells
        if not self.foreign.any():
            return InferredCells(stored, np.ones(self.window.plan, bool))
        found, known, gables = infer_cells(self.with_assumed_pieces(), retry_bias)
        next_door = (stored.use == NEIGHBOUR) & ~(found.inside | (found.use == PORCH))
        found = replace(found, use=np.where(next_door, NEIGHBOUR, found.use))
        changes = regions(found.differs_from(stored) | ~known)
        changed = (changes >= 0) & np.isin(changes, changes[widened(self._columns_of(self.foreign), (0, 1))])
        return InferredCells(stored.with_columns(changed, found, "use", "corners", "ridge"), known | ~changed, gables)

    @cached_property
    def massing(self) -> Massing:
        """As far as it can be told without the networks: a roof that is not known is flat."""
        if self.stored and not self.foreign.any():
            return replace(self.stored.massing, blocks=named(self.stored.massing.blocks))
        cells = self.infer().cells
        massing = Massing(describing(cells, self.stored.massing.blocks if self.stored else ()), cells)
        return with_standing_access(massing, self.with_assumed_pieces())

    def building_of(self, pieces: Pieces, massing: Massing) -> Building:
        """From pieces in the file's frame, and a massing in this window."""
        massing = with_rooms(massing, pieces.moved(-self.origin))
        cells = massing.cells.within(Window.of(massing.blocks) | massing.cells.least_window)
        return replace(
            self.building, pieces=pieces, massing=replace(massing, cells=cells, origin=tuple(self.origin.tolist()))
        )
