"""Stairs and entrances in a changed massing: those that still serve, and new ones where they are lacking."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..catalogue.stairs import STAIRS
from ..graph import regions
from ..massing import Access, Massing
from ..massing.blocks import ENTRANCES
from ..massing.cells import ROOM
from ..massing.circulation import TOWER_STAIR, Circulation, can_spare, landings, shaft
from ..massing.corners import stair_limits
from .draft import Carry

_NEAR = 3  # cells from a way, beyond which a change is nothing to it
_SHORT_STAIR = "switchback"


def _is_in(way: Access, carry: Carry) -> bool:
    box = carry.box
    return box.x0 <= way.x < box.x1 and box.y0 <= way.y < box.y1 and not carry.shift[2]


def _tries(way: Access, carries: Sequence[Carry]) -> Iterator[Access]:
    """A way goes with a block that moves, and otherwise only if it has to."""
    own = [carry for carry in carries if _is_in(way, carry)]
    shifts = [each.shift for each in own if each.whole] + [(0, 0, 0)] + [each.shift for each in own if not each.whole]
    return (way._replace(x=way.x + dx, y=way.y + dy) for dx, dy, _ in shifts)


class _Ways:
    def __init__(self, old: Massing, new: Massing) -> None:
        self.window = new.cells.window
        self.circulation, self.limits = Circulation(new), stair_limits(new.blocks, self.window)
        self.floored = self.circulation.floored
        self.was_room = old.cells.within(self.window).use == ROOM
        self.reserved = np.zeros_like(self.floored)

    def _cells(self, way: Access, steps: Sequence[int]) -> tuple[np.ndarray, ...]:
        return tuple(np.array([self.window.cell(way.x, way.y, way.turn, step) for step in steps], int).reshape(-1, 2).T)

    def _entrance(self, way: Access) -> Access | None:
        """A stair may stand behind one leaf of a gate."""
        is_free = False
        for left in range(1 + (way.kind == "gate")):
            x, y = np.add(self.window.cell(way.x, way.y, way.turn + 1, left), self.window[:2]).tolist()
            inside, outside = (self.window.cell(x, y, way.turn, step) for step in (0, 1))
            if not self.floored[*inside, 0] or not self.circulation.open_ground[outside]:
                return None
            is_free |= not self.circulation.blocked[*inside, 0]
        return way if is_free else None

    def _keeps_floors_whole(self, way: Access) -> bool:
        steps, storeys = shaft(way)
        free = (self.floored & ~self.circulation.blocked)[..., storeys]
        if len(steps) == 1 and can_spare(free)[self._cells(way, steps)].all():
            return True
        without = free.copy()
        without[self._cells(way, steps)] = False
        return len(np.unique(regions(without))) <= len(np.unique(regions(free)))

    def _climb(self, way: Access, old: Access) -> Access | None:
        """It goes on up through new storeys, and stops short where they are gone."""
        own, landing = self._cells(way, shaft(way)[0]), self._cells(way, landings(way))
        clear = (self.floored & ~self.reserved)[own].all(axis=0)
        clear &= (self.floored & ~self.circulation.blocked)[landing].all(axis=0)
        was_there = self.was_room[self.window.cell(old.x, old.y)][: len(clear)]
        clear &= (np.arange(len(clear)) <= way.top) | (~was_there & (way.kind in STAIRS))
        way = way._replace(top=way.bottom + int(np.append(clear[way.bottom :], False).argmin()) - 1)
        if way.top <= way.bottom or self.limits.bent[own].any():
            return None
        if self.limits.narrowed[own].any():
            if not (way.kind in STAIRS and STAIRS[way.kind].returns and self.limits.entered[way.turn][own].all()):
                return None
            way = way._replace(kind=TOWER_STAIR)
        return way if self._keeps_floors_whole(way) else None

    def fitted(self, way: Access, old: Access) -> Access | None:
        return self._entrance(way) if way.kind in ENTRANCES else self._climb(way, old)

    def add(self, way: Access) -> None:
        self.circulation.add(way)
        self.reserved[*self._cells(way, [*shaft(way)[0], *landings(way)]), way.bottom : way.top + 1] = True


def carried_ways(old: Massing, new: Massing, carries: Sequence[Carry]) -> Massing:
    """With the old ways that still serve, and no floor in storeys that are too small for a stair."""
    ways, before = _Ways(old, new), old.cells.within(new.cells.window)
    changed = ((before.use == ROOM) != (new.cells.use == ROOM)) | (before.shape != new.cells.shape)
    changed = np.argwhere(changed.any(axis=2) | (before.storeys != new.cells.storeys)) + new.cells.window[:2]

    def is_near(way: Access) -> bool:
        return bool((np.abs(changed - (way.x, way.y)) <= _NEAR).all(axis=1).any())

    near = [way for way in old.access if is_near(way) or any(each.whole and _is_in(way, each) for each in carries)]
    for way in old.access:
        if way not in near:
            ways.add(way)
    for way in sorted(near, key=lambda each: each.kind in ENTRANCES):
        if found := next(filter(None, (ways.fitted(each, way) for each in _tries(way, carries))), None):
            ways.add(found)
    massing = ways.circulation.massing()
    return replace(massing, access=tuple(sorted(dict.fromkeys(massing.access), key=lambda way: way.kind in ENTRANCES)))


def with_stairs_across(massing: Massing, stranded: np.ndarray, fits: Callable[[Access], bool]) -> Massing:
    """For `stranded` floors: a stair may take the whole width of a narrow range, if there is another way round."""
    ways = _Ways(massing, massing)
    for way in massing.access:
        ways.add(way)
    floors, added = regions(stranded), list[Access]()
    for floor in np.unique(floors[..., 1:][stranded[..., 1:]])[::-1]:
        places = (np.argwhere(floors == floor) + np.array([*ways.window[:2], 0])).tolist()
        tries = (Access(_SHORT_STAIR, x, y, turn, top - 1, top) for x, y, top in places for turn in range(4))
        if found := next(filter(fits, filter(None, (ways.fitted(each, each) for each in tries))), None):
            ways.add(found)
            added.append(found)
    return replace(massing, access=(*added, *massing.access))
