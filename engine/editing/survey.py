"""The volume that a building's pieces enclose, or would once the missing ones were back."""

from typing import NamedTuple

import numpy as np

from ..graph import regions
from ..massing import MAX_STOREYS
from ..massing.volume import GRID, Volume, beside
from ..slots.states import Slot
from .standing import ARCHES, FLIGHTS, GABLES, PARAPETS, ROOFING, SLABS, STOREYS, WALLS, Standing

_TURNS = range(4)
_IN_REACH = np.pad(np.ones((GRID - 2, GRID - 2), bool), 1)
# By form (slope, hip, valley), the raised corners; by pitch (whole, lower half, upper half), the two heights.
_RAISED, _HEIGHTS = np.array([(1, 0, 0, 1), (0, 0, 1, 0), (0, 1, 1, 1)]), np.array([(0, 2), (0, 1), (1, 2)])
_GABLE_ENDS = {Slot.LOW_GABLE: (1, 0), Slot.GABLE: (2, 0), Slot.UPPER_GABLE: (2, 1)}
_WALLED_SHARE = 0.75
_DOUBT, _PLAIN = 0.05, 2.9  # votes


class Survey(NamedTuple):
    volume: Volume
    known: np.ndarray  # the columns whose roof or deck is settled
    gables: np.ndarray | None = None  # (turn, x, y, end): heights in half storeys, left end first, or -1


def _around(grid: np.ndarray) -> np.ndarray:
    """(turn, x, y): each cell's neighbours."""
    return np.stack([beside(grid, turn) for turn in _TURNS])


def _total(labels: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each cell, the sum over all cells with its label."""
    return np.bincount(labels.ravel() + 1, values.ravel(), labels.size + 1)[labels + 1]


def _enclosed(cells: np.ndarray, walled: np.ndarray) -> np.ndarray:
    labels, rim = regions(cells, walled), walled | ~_around(cells)
    return _total(labels, walled.sum(axis=0)) >= _WALLED_SHARE * _total(labels, rim.sum(axis=0))


def _highest(grid: np.ndarray) -> np.ndarray:
    return (grid * np.arange(1, grid.shape[-1] + 1)).max(axis=-1) - 1


class _Surveyor:
    def __init__(self, standing: Standing, daring: int) -> None:
        self.daring = daring

        def sides(ahead: int = 1, left: int = 0, up: int = 0, turns: bool = False) -> np.ndarray:
            return np.stack([standing.grid(ahead, left, up, turn, turns) for turn in _TURNS])

        self.sides, self.walled = standing.sides, WALLS[standing.sides]
        self.outward = sides(turns=True) == np.arange(4)[:, None, None, None]
        self.posts = (sides(left=1) == Slot.COLUMN) | (sides(left=-1) == Slot.COLUMN)
        self.colonnade = self.posts | ARCHES[self.sides] | (sides(up=1) == Slot.BEAM)
        self.slabs = SLABS[standing.grid(up=-1)]
        cells, turns = standing.grid(), standing.grid(turns=True)
        ladders = self.sides == Slot.LADDER
        self.climbed = FLIGHTS[cells] | (ladders & self.outward).any(axis=0)
        self.arrived = np.roll(self.climbed, 1, axis=2)

        level = _highest(ROOFING[cells] | (cells == Slot.FLOOR))
        self.top_slab = _highest(self.slabs)
        self.roofed = (level >= 0) & (level >= self.top_slab) & _IN_REACH
        state, turn = (np.take_along_axis(grid, level[..., None], 2)[..., 0].astype(int) for grid in (cells, turns))
        pitch, form = np.divmod((state - Slot.SLOPE).clip(0, 8), 3)
        raised = _RAISED[form[..., None], (np.arange(4) - turn[..., None]) % 4]
        rise = np.where((state >= Slot.SLOPE)[..., None], _HEIGHTS[pitch[..., None], raised], 0)
        self.volume = Volume()
        self.volume.corners[self.roofed] = (rise + (2 * level + (state == Slot.FLOOR))[..., None])[self.roofed]
        self.volume.ridge[:] = np.where(self.roofed & (state == Slot.RIDGE), 1 - turn % 2, -1)
        self.top_slab[self._ledges() | ~_IN_REACH] = -1
        self.ceiling = np.where(self.roofed, self.volume.corners.min(axis=-1) // 2, self.top_slab)

    def _ledges(self) -> np.ndarray:
        """Slabs that jut from a closed wall, with nothing under them."""
        grounded = self.slabs[..., 0]
        hanging = (self.top_slab > 0) & ~grounded & ~self.roofed
        beneath = np.arange(STOREYS) < self.top_slab[..., None]
        by_building = _around(grounded)[..., None]
        neighbour_there = _around(beneath | self.roofed[..., None])
        held = np.where(by_building, ~self.walled & neighbour_there, self.walled) | self.colonnade
        labels = regions(hanging)
        touches = _total(labels, by_building.any(axis=(0, 3))) > 0
        return hanging & touches & (_total(labels, (held & beneath).any(axis=(0, 3))) == 0)

    def _under_slope(self, storey: int) -> np.ndarray:
        return ~self.walled[..., storey] & _around(self.roofed & (self.ceiling == storey))

    def _covered(self, storey: int, below: np.ndarray) -> np.ndarray:
        """The cells under a floor or roof that are not attic."""
        cells, walled = below & (self.ceiling > storey), self.walled[..., storey]
        if storey == 0:
            return cells
        floor_above = np.minimum(self.top_slab, self.ceiling - 1) > storey
        used = self.slabs[..., storey] | self.climbed[..., storey] | self.arrived[..., storey] | floor_above
        labels, enclosed = regions(cells, walled), _enclosed(cells, walled)
        # A space that runs on under a slope is attic where it has no floor, unless most of it has one.
        closed = _total(labels, self._under_slope(storey).any(axis=0)) == 0
        mostly_floored = 2 * _total(labels, used) >= _total(labels, cells)
        rooms = cells & (used | mostly_floored | (closed & ((_total(labels, used) > 0) | enclosed)))
        while (corners := cells & ~rooms & ((_around(rooms) & ~walled).sum(axis=0) > 1)).any():
            rooms |= corners
        return rooms

    def _votes(self, storey: int, built: np.ndarray, undecided: np.ndarray, outdoors: np.ndarray) -> np.ndarray:
        """Each cell looks four ways. What it sees says whether it is in a room: above zero, it is."""
        walled, outward = self.walled[..., storey], self.outward[..., storey]
        window = self.sides[..., storey] == Slot.WINDOW
        if self.daring < 1:
            # A wall higher up shows where one is missing.
            walled = walled | (_around(built) & self.walled[..., storey:].any(axis=3))
        nothing = np.where(_around(self.ceiling) > storey, -1.0, -0.3) if storey else -0.6
        seen = np.where(walled, 1.0, np.where(_around(outdoors) | PARAPETS[self.sides[..., storey]], -2.0, nothing))
        seen = np.where(_around(built), np.where(walled, np.where(window, -1, 0.1 if storey else -0.4), 1), seen)
        seen[_around(built) & ~walled & self.colonnade[..., storey]] = -2
        goes_on = _around(undecided)
        for _ in range(GRID):
            beyond = np.stack([beside(seen[turn], turn) for turn in _TURNS])
            beyond = np.where(window, np.where(outward, 1, -1), np.where(walled, np.maximum(beyond, 0.5), beyond))
            seen, before = np.where(goes_on, beyond, seen), seen
            if (seen == before).all():
                break
        return seen.sum(axis=0) * ((seen > 0).sum(axis=0) > (storey == 0 and self.daring < 1))

    def _uncovered(self, storey: int, below: np.ndarray, built: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of the cells under the sky: those that belong to rooms, and those that are terraces."""
        open_top = below & ~self.roofed & (self.top_slab <= storey)
        sides, slab = self.sides[..., storey], self.top_slab == storey
        in_use = open_top & (self.climbed | self.arrived)[..., storey]
        overlooks = ~_around(built | in_use | open_top) if storey else ~_around(built | slab) & ~self.posts[..., 0]
        terrace = open_top & ~in_use & (PARAPETS[sides] & overlooks).any(axis=0) & (slab | (storey > 0))
        built = built | in_use | (open_top & slab & ~terrace & (storey == 0))
        unfloored = open_top & ~slab & ~built
        sloping = (GABLES[sides] | self._under_slope(storey)).any(axis=0) | (self.daring < 0)
        walled = self.walled[..., storey]
        turret = _enclosed(unfloored, walled) & (_total(regions(unfloored, walled), sloping) == 0)
        attic = unfloored & ~turret & (storey > 0) & (_total(regions(unfloored), sloping) > 0)
        # A space that a floor opens onto is a hole in that floor.
        onto_floor = (_around(self.slabs[..., storey] & ~terrace & (built | open_top)) & ~walled).sum(axis=0)
        attic &= (self.daring < 0) | ((self.daring == 0) & (_total(regions(unfloored, walled), onto_floor) < 2))
        while (undecided := open_top & ~built & ~terrace & ~attic).any():
            votes = self._votes(storey, built, undecided, terrace | attic) * undecided
            if storey and self.daring < 0:
                # A bare floor stays a terrace, but for the landing of a stair or ladder.
                across = in_use | beside(in_use, 0) | beside(in_use, 2)
                votes *= (votes > _PLAIN) | across | beside(across, 1) | beside(across, 3)
            if votes.max() <= _DOUBT:
                break
            # The plain cases first: their walls then face the others from inside.
            built |= votes > (_PLAIN if votes.max() > _PLAIN else _DOUBT)
        return built, terrace

    def _sheltered(self, storey: int, built: np.ndarray, allowed: np.ndarray) -> np.ndarray:
        """Porches spread from their colonnades, and rooms from their walls, until they meet."""
        walled, rim = self.walled[..., storey], ~_around(built)
        open_side = rim & ~walled & (self.colonnade[..., storey] | PARAPETS[self.sides[..., storey]])
        porch = built & allowed & open_side.any(axis=0)
        rooms = built & ~porch & (~allowed | (rim & walled).any(axis=0) | self.climbed[..., storey])
        # A wall higher up, over a step in the roof, shows where one is missing.
        walled = walled | (self.walled[..., storey:].any(axis=3) & (_around(self.ceiling) != self.ceiling))
        while porch.any():
            free = built & ~porch & ~rooms
            more_porch, more_rooms = (free & (_around(cells) & ~walled).any(axis=0) for cells in (porch, rooms))
            if not more_porch.any():
                break
            porch, rooms = porch | (more_porch & ~more_rooms), rooms | more_rooms
        return porch

    def survey(self) -> Survey:
        built, sheltered = _IN_REACH, _IN_REACH
        storeys, open_storeys, terraces = np.zeros((3, GRID, GRID), int)
        for storey in range(MAX_STOREYS):
            built, terrace = self._uncovered(storey, built, self._covered(storey, built))
            terraces |= terrace
            if not built.any():
                break
            sheltered = self._sheltered(storey, built, sheltered)
            storeys += built
            open_storeys += sheltered

        volume, porch = self.volume, open_storeys == storeys
        volume.indoor, volume.porch, volume.undercroft = storeys * ~porch, storeys * porch, open_storeys * ~porch
        deck = ~self.roofed & ((self.top_slab >= storeys) | (terraces > 0))
        volume.corners[deck] = 2 * np.maximum(self.top_slab, storeys)[deck, None]
        volume.corners[storeys == 0], volume.ridge[storeys == 0] = 0, -1
        return Survey(volume, self.roofed | deck | (storeys == 0), self._gables(storeys))

    def _gables(self, storeys: np.ndarray) -> np.ndarray:
        found = GABLES[self.sides] & (_around(storeys) < storeys)[..., None]
        level = _highest(found)
        gable, outward = (np.take_along_axis(grid, level[..., None], 3) for grid in (self.sides, self.outward))
        ends = np.select([gable == kind for kind in _GABLE_ENDS], list(_GABLE_ENDS.values()))
        return np.where(level[..., None] >= 0, 2 * level[..., None] + np.where(outward, ends, ends[..., ::-1]), -1)


def survey(standing: Standing, daring: int = 0) -> Survey:
    """Where the pieces leave doubt, a `daring` of 1 assumes more building, and -1 as little as will do."""
    return _Surveyor(standing, daring).survey()
