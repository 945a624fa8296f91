"""Which cells of one storey are built, though some of their pieces are missing. Grids are (x, y) or (turn, x, y)."""

import numpy as np

from ..graph import regions
from ..massing.window import beside
from ..slots.states import GABLES, PARAPETS
from .evidence import TURNS, Evidence, around, total
from .gaps import widened

_WALLED_SHARE = 0.75  # of a space's sides, for it to count as enclosed
_DOUBT, _PLAIN = 0.05, 2.9  # sums of votes


class Extent:
    """`below` are the cells built in the storey beneath. No others can be."""

    def __init__(self, seen: Evidence, storey: int, below: np.ndarray, retry_bias: int) -> None:
        self.seen, self.storey, self.retry_bias = seen, storey, retry_bias
        self.sides, self.walled = seen.sides[..., storey], seen.walled[..., storey]
        self.floored = seen.slabs[..., storey]
        self.covered = below & (seen.ceiling > storey)
        self.open_top = below & ~seen.roofed & (seen.top_slab <= storey)
        self.by_a_slope = seen.by_a_slope(storey)

    def _light_wells(self) -> np.ndarray:
        """The spaces under the sky that outer walls look into, and none out of."""
        outer, outward = self.seen.outer_walls[..., self.storey], self.seen.outward[..., self.storey]
        labels, rim = regions(self.open_top, self.walled), self.walled | ~around(self.open_top)
        walled_round = total(labels, self.walled) >= _WALLED_SHARE * total(labels, rim)
        return (
            self.open_top & walled_round & (total(labels, outer & ~outward) > 0) & (total(labels, outer & outward) == 0)
        )

    def _enclosed(self, cells: np.ndarray) -> np.ndarray:
        """The spaces that are walled nearly all round, from the roofs beside them too."""
        labels, walled = regions(cells, self.walled), self.walled

        def mostly_walled(sides: np.ndarray) -> np.ndarray:
            return total(labels, sides & walled) >= _WALLED_SHARE * total(labels, sides)

        return cells & mostly_walled(walled | ~around(cells)) & mostly_walled(self.by_a_slope)

    def _under_cover(self) -> np.ndarray:
        """The cells under a floor or roof that are not attic."""
        seen, storey, cells = self.seen, self.storey, self.covered
        if storey == 0:
            return cells
        used = self.floored | seen.in_shaft[..., storey] | seen.floor_above(storey)
        labels = regions(cells, self.walled)
        # A space that runs on under a slope is attic where it has no floor, unless most of it has one.
        closed = total(labels, self.by_a_slope & ~self.walled) == 0
        mostly_floored = 2 * total(labels, used) >= total(labels, cells)
        rooms = cells & (used | mostly_floored | (closed & (total(labels, used) > 0)))
        while (notches := cells & ~rooms & ((around(rooms) & ~self.walled).sum(axis=0) > 1)).any():
            rooms |= notches
        return rooms

    def _surely_indoors(self) -> np.ndarray:
        """Cells beside a partition, where a stair lands, or with a floor behind an outer wall."""
        seen, storey = self.seen, self.storey
        behind_a_wall = (seen.outer_walls & seen.outward)[..., storey].any(axis=0) & self.floored
        shown = seen.partitions[..., storey].any(axis=0) | seen.landings[..., storey] | behind_a_wall
        return shown & (self.covered | self.open_top)

    def _terraces(self, built: np.ndarray) -> np.ndarray:
        """Cells under the sky with a parapet on a side that looks out, and so is no guard of a stairwell."""
        if self.storey:
            has_parapet = PARAPETS[self.sides] & ~around(built | self.open_top)
        else:
            has_parapet = PARAPETS[self.sides] & ~around(built | self.floored) & ~self.seen.posts[..., 0] & self.floored
        return self.open_top & ~built & has_parapet.any(axis=0)

    def _attic(self, unfloored: np.ndarray, floors: np.ndarray) -> np.ndarray:
        """The floorless cells under the sky that belong to a roof, going by the slopes and gables that are left."""
        if self.retry_bias:
            return unfloored & (self.retry_bias < 0)
        sloping = GABLES[self.sides] | (self.by_a_slope & ~self.walled)
        # A space that a floor opens onto is a hole in that floor.
        is_hole = total(regions(unfloored, self.walled), around(floors) & ~self.walled) >= 2
        return unfloored & (total(regions(unfloored), sloping) > 0) & ~is_hole

    def _votes(self, built: np.ndarray, undecided: np.ndarray, outdoors: np.ndarray) -> np.ndarray:
        """A ray goes each way from a cell, and what it meets votes for indoors (above zero) or outdoors. The sums."""
        seen, storey, walled, by_built = self.seen, self.storey, self.walled, around(built)
        outer, outward = seen.outer_walls[..., storey], seen.outward[..., storey]
        if self.retry_bias < 1:
            # A wall higher up shows where one is missing.
            walled = walled | (by_built & seen.walled[..., storey:].any(axis=3))
        # Rays that end at a cell that is not built: a wall there holds something in.
        open_air = np.where(around(seen.ceiling) > storey, -1.0, -0.3) if storey else -0.6
        at_unbuilt = np.where(walled, 1.0, np.where(around(outdoors) & (self.retry_bias < 1), -2.0, open_air))
        # Rays that end at a built one: it would have a wall or a colonnade, if this side of it were outdoors.
        at_a_wall = np.where(outer, -1, 0.1 if storey else -0.4)
        at_built = np.where(walled, at_a_wall, np.where(seen.colonnade[..., storey], -2, 1))
        votes, goes_on = np.where(by_built, at_built, at_unbuilt), around(undecided)
        # Rays go on through undecided cells, one step a round. An outer wall ends them, and shows which side is in.
        for _ in range(max(seen.window.plan)):
            beyond = np.stack([beside(votes[turn], turn) for turn in TURNS])
            beyond = np.where(outer, np.where(outward, 1, -1), np.where(walled, np.maximum(beyond, 0.5), beyond))
            votes, before = np.where(goes_on, beyond, votes), votes
            if (votes == before).all():
                break
        return votes.sum(axis=0)

    def _closable(self, built: np.ndarray, doubtful: np.ndarray) -> np.ndarray:
        """Without the doubtful cells whose outer wall would have to stand where a parapet or gable does."""
        low = (PARAPETS | GABLES)[self.sides]
        while (leaky := built & doubtful & (low & ~around(built)).any(axis=0)).any():
            built = built & ~leaky
        return built

    def built_and_terraces(self) -> tuple[np.ndarray, np.ndarray]:
        storey, open_top, floored = self.storey, self.open_top, self.floored
        stairs = open_top & self.seen.in_shaft[..., storey]
        built = self._under_cover() | stairs | self._surely_indoors()
        wells = self._light_wells() & ~built
        if storey:
            built |= self._enclosed(self.covered | open_top) & ~floored & ~wells
        terraces = self._terraces(built) | (wells & floored & (storey > 0))
        if storey:
            attic = self._attic(open_top & ~floored & ~built, floored & ~terraces & (built | open_top))
        else:
            built, attic = built | (open_top & floored & ~terraces), np.zeros_like(built)
        while (undecided := open_top & ~built & ~terraces & ~attic).any():
            votes = self._votes(built, undecided, terraces | attic) * undecided
            if storey and self.retry_bias < 0:
                # A bare floor stays a terrace, but for the landing of a stair or ladder.
                votes *= (votes > _PLAIN) | widened(stairs, (0, 1))
            if votes.max() <= _DOUBT:
                break
            # The plain cases first: their walls then face the others from inside.
            built |= votes > (_PLAIN if votes.max() > _PLAIN else _DOUBT)
        if storey:
            built = self._closable(built, open_top & ~stairs)
            terraces |= self._terraces(built)
        elif self.retry_bias > 0 and not built.any():
            # A lone wall is better built behind than refused.
            built = open_top & (self.walled & self.seen.outward[..., 0]).any(axis=0)
        return built, terraces
