"""What is left standing of a ruined or roofless building. Whatever has lost its support falls too."""

import numpy as np

from ..catalogue import CELL, IS_ROOF, IS_SLAB, PIECE_CLASSES, Tag, tagged
from ..graph import components
from .collapse import Towers, eaves_of, struck
from .damage import GONE, LOST, WHOLE, Damage
from .fabric import STEP, Fabric, pattern_of
from .footprint import Footprint, Lookup
from .kinds import IS_ARCH, IS_PIERCED, IS_SHEET
from .noise import chance

_LEAST_STUB = 25  # a wall that would keep less, or lose less, keeps nothing or all
_LOAD = 6  # lengths of timber, for each sample that holds them
_IS_HALF_ARCH = IS_ARCH & [sum(map(len, entry.surface)) == 3 for entry in PIECE_CLASSES]
_IS_OPENWORK = tagged(Tag.RAIL) & ~tagged(Tag.WALL)


def _firsts(labels: np.ndarray) -> np.ndarray:
    """For each place, where its run of equal labels begins."""
    return np.maximum.accumulate(np.arange(len(labels)) * (labels != np.roll(labels, 1)))


class Ruin:
    def __init__(self, footprint: Footprint, towers: Towers, strength: float, roofless: bool, seed: int) -> None:
        self.footprint, self.fabric = footprint, (fabric := Fabric(footprint))
        self._is_sheet, self._seed = IS_SHEET[fabric.classes], seed
        # How high each sample still stands.
        self.tops, outlasts = np.full(len(fabric.low), np.inf), np.zeros(len(fabric.low), bool)
        eaves = eaves_of(fabric, footprint)
        if strength and len(eaves):
            self.tops, outlasts = struck(fabric, footprint, eaves, towers, strength, seed)
        if roofless:
            least = np.full(len(footprint.pieces), np.inf)
            np.minimum.at(least, fabric.owners, eaves)
            is_cover = IS_ROOF[fabric.classes] | (self._is_sheet & (fabric.low >= least[fabric.owners]))
            is_cover &= fabric.low > footprint.lowest_floor
            self.tops[is_cover], outlasts[is_cover] = -np.inf, False
        self._settle()
        self._timbers = self._bared(outlasts)

    @property
    def whole(self) -> np.ndarray:
        return self.tops == np.inf

    def _settle(self) -> None:
        fabric, tops = self.fabric, self.tops
        tops[tops >= fabric.high - _LEAST_STUB * (fabric.high > fabric.low + 2 * _LEAST_STUB) / 2] = np.inf
        tops[(tops < fabric.low + _LEAST_STUB) | (_IS_OPENWORK[fabric.classes] & (tops < np.inf))] = -np.inf
        below, above = np.concatenate([fabric.joints, fabric.joints[:, ::-1]]).T
        bears = ~self._is_sheet[above] & (np.abs(fabric.high[below] - fabric.low[above]) <= 1)
        bears &= self._is_sheet[below] | (fabric.low[below] < fabric.low[above])
        below, above = below[bears], above[bears]
        # A wall that stood on a wall does not stay up on the edge of a floor.
        on_wall = np.bincount(above, ~self._is_sheet[below], len(tops)) > 0
        below, above = np.array([below, above])[:, ~(on_wall[above] & self._is_sheet[below])]
        was_borne, was_rooted = np.bincount(above, minlength=len(tops)) > 0, self._rooted(np.full(len(tops), np.inf))
        while True:
            before = tops.copy()
            self._drop_lintels()
            tops[was_borne & (np.bincount(above, self.whole[below], len(tops)) == 0)] = -np.inf
            if np.array_equal(before, tops):
                tops[was_rooted & ~self._rooted(tops)] = -np.inf
                if np.array_equal(before, tops):
                    return

    def _drop_lintels(self) -> None:
        """Masonry over an opening holds only as far as it runs unbroken from a pier."""
        for index, rows in self.fabric.rows.items():
            if IS_PIERCED[index]:
                tops = self.tops[rows]
                from_left, from_right = (np.minimum.accumulate(tops[:, ::way], axis=1)[:, ::way] for way in (1, -1))
                if _IS_HALF_ARCH[index]:
                    from_right = from_left
                self.tops[rows] = np.maximum(from_left, from_right)
            if _IS_OPENWORK[index]:
                self.tops[rows] = self.tops[rows].min(axis=1, keepdims=True)

    def _meeting(self, pairs: np.ndarray, tops: np.ndarray) -> np.ndarray:
        """Those of some pairs of samples that still touch."""
        return pairs[tops[pairs].min(axis=1) >= self.fabric.low[pairs].max(axis=1) + _LEAST_STUB]

    def _rooted(self, tops: np.ndarray) -> np.ndarray:
        fabric = self.fabric
        labels = components(len(tops), *self._meeting(np.concatenate([fabric.links, fabric.joints]), tops).T)
        return np.isin(labels, labels[(fabric.low <= self.footprint.lowest_floor) & (tops > -np.inf)])

    def _bared(self, outlasts: np.ndarray) -> np.ndarray:
        """The rows of the fabric's frame that show, and still reach something that stands."""
        fabric, whole = self.fabric, self.whole
        frame = fabric.frame[(outlasts | whole)[fabric.frame[:, :2]].all(axis=1)]
        frame = frame[~whole[frame[:, :2]].all(axis=1)]
        # Some are missing, and some have snapped off short.
        starts = fabric.starts[fabric.owners[frame[:, 0]]]
        line = fabric.points[starts] + (frame[:, 2] - starts)[:, None]
        luck, along = chance(line, self._seed), (np.arange(len(frame)) - _firsts(frame[:, 2])) * STEP / CELL
        frame = frame[(luck > 0.3) | ((luck > 0.1) & (along > 4 * luck - 0.4))]
        tops = self.tops.copy()
        tops[frame[:, :2]] = np.inf
        joints, slabs = self._meeting(fabric.joints, tops), IS_SLAB[fabric.classes]
        uppermost = Lookup(fabric.plan[self._is_sheet], fabric.low[self._is_sheet])(fabric.plan)
        # A joist has to reach a wall or its own piece's floor, and one of a deck, which may be bent, the latter.
        holds = ~(self._is_sheet[joints].all(axis=1) & slabs[joints].any(axis=1))
        joints = joints[holds & ~(slabs & (fabric.low >= uppermost))[joints].any(axis=1)]
        labels = components(len(tops), *np.concatenate([frame[:, :2], joints]).T)
        # A whole roof's frame does not stay up on one rafter.
        own = labels[frame[:, 0]]
        holds, loads = (np.bincount(each, minlength=len(tops)) for each in (labels[self.tops > -np.inf], own))
        return frame[(holds * _LOAD >= loads)[own]]

    def share_left(self) -> np.ndarray:
        """Of each piece's samples, those that are whole."""
        owners, count = self.fabric.owners, len(self.footprint.pieces)
        return 1 - np.bincount(owners, ~self.whole, count) / np.bincount(owners, minlength=count).clip(min=1)

    def of_bearers(self) -> dict[int, Damage]:
        """By piece, for the walls, posts, floors and roofs that have lost anything."""
        fabric, pieces, found = self.fabric, self.footprint.pieces, {}
        timbers: dict[int, list[list[int]]] = {}
        for first, second, _ in self._timbers.tolist():
            runs = timbers.setdefault(int(fabric.owners[first]), [])
            if runs and runs[-1][1] == first and runs[-1][2] == second - first:
                runs[-1][1] = second
            else:
                runs.append([first, second, second - first])
        for piece in np.unique(fabric.owners[~self.whole]).tolist():
            pattern, start = pattern_of(int(pieces.classes[piece])), fabric.starts[piece]
            tops = (self.tops[start : start + len(pattern.points)] - pieces.positions[piece, 2]).clip(LOST, WHOLE)
            ends = [pattern.points[[a - start, b - start]].ravel().astype(int) for a, b, _ in timbers.get(piece, ())]
            grid = tuple(map(tuple, tops.astype(int).reshape(pattern.shape).tolist()))
            damage = Damage(tops=grid, timbers=tuple(tuple(each.tolist()) for each in ends))
            found[piece] = damage if ends or (tops > LOST).any() else GONE
        return found
