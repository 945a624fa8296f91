from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import CLASS_INDEX
from mansard.tests.engine.editing.buildings import BARN, BOX, lay, piece, plus


@pytest.mark.parametrize("name", ["sloped_roof", "convex_roof"])
def test_complete_closes_a_slope_that_lies_on_the_ground_by_a_wall(name):
    building = plus(lay(BOX), piece(name, -1, 1, 0.5))
    assert "roofed" in {fault.rule for fault in mansard.check(building.pieces).faults}
    edit = mansard.inpaint(building)
    assert mansard.check(edit.building.pieces).sound
    assert edit.building.pieces[: len(building.pieces)] == building.pieces and len(edit.added) <= 5


@pytest.mark.parametrize("yaw", [90, 180, 270])
def test_complete_closes_a_slope_that_was_turned_against_its_gable(yaw):
    pieces = lay(BARN).pieces
    slopes = np.flatnonzero(pieces.classes == CLASS_INDEX["sloped_roof"])
    corner = np.arange(len(pieces)) == slopes[pieces.positions[slopes].sum(axis=1).argmin()]
    turned = replace(pieces, rotations=pieces.rotations + np.outer(corner, (0, 0, yaw)))
    edit = mansard.inpaint(mansard.Building(turned))
    assert mansard.check(edit.building.pieces).sound and edit.building.pieces[: len(turned)] == turned
