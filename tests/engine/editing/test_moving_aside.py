import numpy as np
import pytest

import mansard
from mansard.engine.editing.faults import NoSoundFill
from mansard.tests.engine.editing.buildings import BOX, bare, lay, piece, plus

STAIR = lay(BOX).massing.access[0]
# A floor over the stair, and a harmless ledge.
BLOCKED = plus(lay(BOX), piece("floor", STAIR.x, STAIR.y, 1), piece("floor", 4, 1, 1))


@pytest.mark.parametrize("building", [BLOCKED, bare(BLOCKED)], ids=["with a massing", "bare"])
def test_only_the_piece_in_the_way_is_moved_aside(building):
    with pytest.raises(NoSoundFill):
        mansard.inpaint(building)
    edit = mansard.inpaint(building, move_aside=True)
    assert (
        mansard.check(edit.building.pieces).sound
        and edit.building.pieces[: len(edit.kept)] == building.pieces[edit.kept]
    )
    assert np.setdiff1d(range(len(building.pieces)), edit.kept).tolist() == [len(building.pieces) - 2]


def test_locked_pieces_are_not():
    with pytest.raises(NoSoundFill):
        mansard.inpaint(BLOCKED, move_aside=True, locked=np.ones(len(BLOCKED.pieces), bool))
