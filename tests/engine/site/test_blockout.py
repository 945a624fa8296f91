from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mansard
from mansard.engine.catalogue import IS_ROOF, IS_SLAB

CORNERS = np.array(list(product((0, 1), repeat=3)), float)
QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
BOX = QUADS[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def outer_box(building):
    """Of the slabs and half a wall, in Blender's frame."""
    slabs, grid = building.pieces[IS_SLAB[building.pieces.classes]], building.grid
    halves = (grid.cell_sizes(slabs) + grid.wall) / 2 * [1, 1, 0]
    corners = (np.vstack([grid.centres(slabs) - halves, grid.centres(slabs) + halves]) + building.location) * [1, -1, 1]
    return np.array([corners.min(axis=0), corners.max(axis=0)])


@given(st.tuples(st.floats(2, 25), st.floats(2, 25), st.floats(2.6, 12)))
def test_a_box_of_any_size_gives_a_sound_building_of_that_size(size):
    result = mansard.fill_blockout("house, flat roof", CORNERS * size + (3, 4, 1), BOX)
    assert result.report.sound
    np.testing.assert_allclose(outer_box(result.building), [(3, 4, 1), np.add(size, (3, 4, 1))], atol=0.01)


def test_a_blockout_in_map_coordinates_is_written_and_read_back_in_its_place(tmp_path):
    place = np.array([531_204.25, 5_180_377.5, 412])
    mansard.save(
        mansard.fill_blockout("house, flat roof", CORNERS * (10, 8, 6) + place, BOX).building, tmp_path / "a.json"
    )
    building = mansard.read_building(tmp_path / "a.json")
    assert mansard.check(building.pieces, building.grid).sound
    np.testing.assert_allclose(outer_box(building) - place, [(0, 0, 0), (10, 8, 6)], atol=0.01)


@pytest.mark.parametrize("prompt", ["house", "house, hipped roof", "house, mansard roof"])
def test_a_narrow_pitched_blockout_gets_a_roof_and_the_summary_says_which(prompt):
    ridged = np.vstack([CORNERS * (4, 16, 4), [(2, 0, 6), (2, 16, 6)]])
    triangles = np.vstack([BOX[:10], [(1, 3, 9), (1, 9, 8), (5, 8, 9), (5, 9, 7), (1, 8, 5), (3, 7, 9)]])
    for seed in range(4):
        result = mansard.fill_blockout(prompt, ridged, triangles, seed)
        assert IS_ROOF[result.building.pieces.classes].any() and result.traits["roof form"] in ("gabled", "hipped")
        assert ("roof form" in result.missed) == ("mansard" in prompt)


def test_a_mansard_with_no_room_for_its_slopes_is_reported_as_the_flat_roof_that_it_is():
    from mansard.engine.massing import Block

    result = mansard.generate("house, mansard roof", blocks=[Block("body", "", 1, 0, 1, 0, 4, "mansard")])
    assert not IS_ROOF[result.building.pieces.classes].any()
    assert result.traits["roof"] == "flat" and "mansard roof" in result.summary()[2]
