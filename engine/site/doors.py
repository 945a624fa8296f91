"""Making a building's doors suit its land: one that no steps can reach is walled up, and another opened if need be."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..catalogue import CELL, Tag
from ..catalogue.leaves import UPPER_DOORS
from ..fittings import doors
from ..fittings.shell import Shell
from ..massing import FRONT
from ..slots.order import SlotOrder
from ..slots.states import Slot
from .groundworks import Groundworks
from .ways_in import heads_at

_SIDE_COSTS = {FRONT: 0, (FRONT + 2) % 4: 8}  # in risers; 4 for the others


class Doors:
    """Only the `free` pieces may change."""

    def __init__(self, building: Building, free: np.ndarray) -> None:
        assert building.massing
        self._building, self._massing, self._origin = building, building.massing, np.array(building.massing.origin)
        self.shell = Shell(building.pieces.moved(-self._origin), SlotOrder(building.massing), free)
        self._positions = self.shell.points * CELL / 2 + self._origin

    def building(self) -> Building:
        """The kept pieces, and then the new."""
        massing = replace(self._massing, access=self.shell.access())
        return replace(self._building, pieces=self.shell.standing().moved(self._origin), massing=massing)

    def close(self, positions: np.ndarray) -> None:
        shell = self.shell
        near = (np.abs(self._positions[:, None] - positions).sum(axis=2) <= CELL / 2 + 1).any(axis=1)
        bays = np.flatnonzero(near & shell.has(Tag.DOOR) & ~shell.settled)
        shell.put(bays, "window_wall" if shell.has(Tag.WINDOW).any() else "wall")
        while len(bays := shell.above[bays][shell.above[bays] >= 0]):
            shell.put(bays := bays[shell.holds(*UPPER_DOORS)[bays] & ~shell.settled[bays]], "wall")

    def open(self, works: Groundworks, unreached: np.ndarray) -> bool:
        """Into one of some floor tiles, where its steps would be the shortest. Returns whether one was opened."""
        shell, platform = self.shell, works.platform
        sides = np.flatnonzero(platform.marked(unreached)[*platform.rim[:, :2].T])
        bays = shell.at(np.rint((platform.ports[sides] - self._origin) * 2 / CELL).astype(int) + np.array([0, 0, 1]))
        suits = (bays >= 0) & (shell.open & (shell.roles == Slot.DOORWAY) & ~shell.covered)[bays]
        sides, bays = sides[suits], bays[suits]
        ways = works.ways[0].best(heads_at(platform, sides), platform.rim[sides, 2])
        costs = [
            way.cost + _SIDE_COSTS.get(shell.turns[bay], 4) + shell.off_centre[bay] if way else np.inf
            for way, bay in zip(ways, bays, strict=True)
        ]
        if min(costs, default=np.inf) == np.inf:
            return False
        shell.put([bay := int(bays[np.argmin(costs)])], "door", settle=False)
        shell.entrance[bay] = True
        doors.entrance(shell)
        return True
