from dataclasses import replace

import numpy as np
import pytest

from mansard.engine.looks.finish import Finish
from mansard.primitives_library import HOUSE_CELL, Kit
from mansard.primitives_library.builders import built
from mansard.primitives_library.parting import parted


def fronts_of(*boxes):
    """The x of each one's front, once they are one item of dressing."""
    builder = built(Kit("modern").style, "lantern", 0, HOUSE_CELL)
    builder.solids = []
    for y, z in boxes:
        builder.box((0, 0.1), y, z, "metal")
    return parted(builder.finish(), builder).vertices[:, 0].reshape(-1, 8).max(axis=1)


def test_faces_that_overlap_in_a_plane_are_parted_and_the_smaller_shows():
    board, letter, dot, beside = fronts_of(
        ((0, 1), (0, 1)), ((0.2, 0.6), (0.2, 0.6)), ((0.3, 0.4), (0.3, 0.4)), ((2, 3), (0, 1))
    )
    assert board + 3e-4 < letter < dot - 3e-4 < board + 1e-3
    assert beside == pytest.approx(board)


@pytest.mark.parametrize("name", ["medieval", "victorian", "industrial"])
def test_a_spare_window_wall_is_lighter_and_as_large(name):
    usual = Kit(name)
    spare = replace(usual, finish=Finish.of(forms={"coarse": 3}))
    full, light = (kit.mesh("window_wall") for kit in (usual, spare))
    assert (light.face_sizes - 2).sum() < (full.face_sizes - 2).sum()
    assert np.ptp(light.vertices, axis=0) == pytest.approx(np.ptp(full.vertices, axis=0), abs=0.01)
