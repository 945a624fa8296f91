import pytest

import mansard
from mansard.tests.engine.editing.buildings import BOX, lay, piece, plus


@pytest.mark.parametrize("name", ["sloped_roof", "convex_roof"])
def test_complete_closes_a_slope_that_lies_on_the_ground_by_a_wall(name):
    building = plus(lay(BOX), piece(name, -1, 1, 0.5))
    assert "roofed" in {fault.rule for fault in mansard.check(building.pieces).faults}
    edit = mansard.inpaint(building)
    assert mansard.check(edit.building.pieces).sound
    assert edit.building.pieces[: len(building.pieces)] == building.pieces and len(edit.added) <= 5
