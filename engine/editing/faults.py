"""Which faults an edit answers for, and its refusal when it cannot avoid one."""

from functools import cached_property

import numpy as np

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_NAMES
from ..errors import MansardError
from ..soundness import Fault, Report, check

_MOST_COMPARED = 200  # of a fault's pieces


class NoSoundFill(MansardError):
    def __init__(self, cause: str, where: str, pieces: np.ndarray) -> None:
        self.cause, self.pieces = cause, pieces  # the old pieces at fault
        super().__init__(self.explained(where))

    def explained(self, where: str) -> str:
        return (
            f"There is no sound fill around the pieces that stay: {self.cause}{where}. "
            "Move, unlock or regenerate the pieces in the way"
        )


def refusal(fault: Fault, pieces: Pieces, kept: np.ndarray) -> NoSoundFill:
    """The first of the `pieces` are the old ones at the indices `kept`."""
    where = ""
    if fault.pieces:
        index = fault.pieces[0]
        x, y, z = pieces.positions[index]
        where = f", at the {CLASS_NAMES[pieces.classes[index]].replace('_', ' ')} at ({x:g}, {y:g}, {z:g})"
    return NoSoundFill(fault.message, where, kept[[index for index in fault.pieces if index < len(kept)]])


class OldFaults:
    """Those of a building before an edit. It is checked only if an attempt has a fault."""

    def __init__(self, building: Building) -> None:
        self._building = building

    @cached_property
    def _report(self) -> Report:
        return check(self._building.pieces, self._building.grid)

    def excuse(self, fault: Fault, pieces: Pieces, kept: np.ndarray, confined: bool) -> bool:
        """The artist's loose and overlapping pieces stay so. An edit `confined` to a region mends nothing far off."""
        faulty = np.array(fault.pieces, int)
        before = [piece for old in self._report.faults if old.rule == fault.rule for piece in old.pieces]
        if not len(faulty) or (faulty >= len(kept)).any() or not np.isin(kept[faulty], before).all():
            return False
        if fault.rule in ("connected", "clean"):
            return True
        some, new = pieces.positions[faulty[:: len(faulty) // _MOST_COMPARED + 1]], pieces.positions[len(kept) :]
        return confined and not (np.abs(some[:, None] - new).max(axis=2) <= CELL).any()
