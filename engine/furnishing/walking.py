"""Where a player can stand in a room, as the bits of one integer: a flood fill is then a few shifts."""

from math import ceil, floor

import numpy as np

from .boxes import COS, HALF_DEPTH, HALF_HEIGHT, HALF_WIDTH, REACH_X, REACH_Y, SIN, X, Y, Z

_STEP = 0.1
_RADIUS = 0.43  # of a player 0.6 m wide, with what a navigation mesh loses to its grid
_LARGEST_POCKET = 15  # steps of floor that furniture may shut in
_STEPPED_OVER, _PASSED_UNDER = 0.16, 1.8
_ARM = 0.8  # within which furniture can be used


class Floor:
    def __init__(self, low: complex, high: complex, solids: np.ndarray, ways: np.ndarray) -> None:
        """The `solids` enclose it. The `ways` in and out that are joined now have to stay so."""
        self._origin = low
        # A spare column ends each row, so that no fill runs on into the next.
        self._columns, self._rows = ceil((high - low).real / _STEP) + 2, ceil((high - low).imag / _STEP) + 1
        self._free = self._rectangle(0, self._columns - 1, 0, self._rows) & ~self._covered(solids)
        self._used: list[int] = []
        self._circuits: list[list[int]] = []
        self._reached = 0
        waiting = [mask for way in ways.tolist() if (mask := self._mask(way, 0) & self._free)]
        while waiting:
            reached = self._flood(waiting[0], self._free)
            self._reached |= reached
            self._circuits.append([mask for mask in waiting if mask & reached])
            waiting = [mask for mask in waiting if not mask & reached]

    def _rectangle(self, x0: int, x1: int, y0: int, y1: int) -> int:
        if x1 <= x0 or y1 <= y0:
            return 0
        mask, rows = (1 << x1 - x0) - 1, 1
        while rows < y1 - y0:
            more = min(rows, y1 - y0 - rows)
            mask, rows = mask | mask << more * self._columns, rows + more
        return mask << y0 * self._columns + x0

    def _mask(self, box: list[float], margin: float) -> int:
        x, y, grown = box[X] - self._origin.real, box[Y] - self._origin.imag, margin * (abs(box[COS]) + abs(box[SIN]))
        x0, y0 = max(ceil((x - box[REACH_X] - grown) / _STEP), 0), max(ceil((y - box[REACH_Y] - grown) / _STEP), 0)
        x1 = min(floor((x + box[REACH_X] + grown) / _STEP) + 1, self._columns - 1)
        y1 = min(floor((y + box[REACH_Y] + grown) / _STEP) + 1, self._rows)
        if not box[COS] * box[SIN] or x1 <= x0 or y1 <= y0:
            return self._rectangle(x0, x1, y0, y1)
        points = (np.arange(x0, x1) * _STEP - x) + 1j * (np.arange(y0, y1)[:, None] * _STEP - y)
        points *= complex(box[COS], -box[SIN])
        bits = np.zeros((y1 - y0, self._columns), bool)
        bits[:, x0:x1] = (abs(points.real) <= box[HALF_DEPTH] + margin) & (abs(points.imag) <= box[HALF_WIDTH] + margin)
        return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little") << y0 * self._columns

    def _covered(self, solids: np.ndarray) -> int:
        covered = 0
        for box in solids.tolist():
            if box[Z] + box[HALF_HEIGHT] > _STEPPED_OVER and box[Z] - box[HALF_HEIGHT] < _PASSED_UNDER:
                covered |= self._mask(box, _RADIUS)
        return covered

    def _flood(self, seed: int, free: int) -> int:
        """Each pass runs as far as it can each way, in strides that double."""
        reached, before, strides = seed & free, -1, []
        for stride in (1, self._columns):
            ahead = behind = free
            while ahead:
                strides.append((stride, ahead, behind))
                ahead, behind, stride = ahead & ahead << stride, behind & behind >> stride, 2 * stride
        while reached != before and reached != free:
            before = reached
            for stride, ahead, behind in strides:
                reached |= ahead & reached << stride | behind & reached >> stride
        return reached

    def take(self, solids: np.ndarray, used: bool = False) -> bool:
        """Stands these on it, unless that would cut off a way, a corner, or what is used."""
        free = self._free & ~self._covered(solids)
        if free == self._free and not used:
            return True
        wanted, anywhere = [*self._used, *([self._mask(solids[0].tolist(), _ARM)] if used else ())], 0
        for ways in self._circuits:
            anywhere |= (reached := self._flood(ways[0], free & self._reached))
            if not all(way & reached for way in ways):
                return False
        if self._circuits and not all(mask & anywhere for mask in wanted):
            return False
        if (self._reached & free & ~anywhere).bit_count() > _LARGEST_POCKET:
            return False
        self._free, self._used, self._reached = free, wanted, anywhere
        return True
