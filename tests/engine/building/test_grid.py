import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mansard
from mansard import Grid, MansardError
from mansard.engine.building.grid import OFFICIAL_GRID
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES

sizes = st.lists(st.floats(1.6, 6).map(lambda size: round(size, 3)), min_size=1, max_size=5).map(tuple)
grids = st.builds(Grid, sizes, sizes, sizes, st.tuples(st.integers(-3, 1), st.integers(-3, 1)))
UNEVEN = Grid((2.0, 3.0, 5.0), (4.0,), (3.5, 2.5), first=(-1, 0))


def piece(name, position, turn=0):
    return Pieces.upright(np.array([CLASS_INDEX[name]]), np.array([position]), np.array([turn]))


def test_lines_lie_where_the_sizes_put_them_and_go_on_past_the_ends():
    units = np.array([(0, 0, 0), (-600, 200, 400), (600, -600, 800), (1000, 0, 1200), (-1000, 0, -400)])
    metres = [(0, 0, 0), (-3.5, 2, 3.5), (6.5, -6, 6), (11.5, 0, 8.5), (-5.5, 0, -3.5)]
    np.testing.assert_allclose(UNEVEN.to_metres(units), metres)
    np.testing.assert_allclose(OFFICIAL_GRID.to_metres(units), units / 100)


def test_a_gate_across_two_unequal_cells_fills_both():
    gate = piece("wide_door", (200, 200, 200), turn=1)
    np.testing.assert_allclose(UNEVEN.centres(gate), [(2.5, 2, 1.75)])
    np.testing.assert_allclose(UNEVEN.cell_sizes(gate)[0, 1:], (4, 3.5))


@given(grids, st.sampled_from(CLASS_NAMES), st.tuples(*[st.integers(-12, 12)] * 3), st.integers(0, 3))
def test_a_piece_is_read_back_from_its_real_place_and_is_never_stretched_much(grid, name, place, turn):
    one = piece(name, np.multiply(place, 100), turn)
    np.testing.assert_allclose(grid.positions(one, grid.centres(one)), one.positions, atol=0.05)
    assert np.abs(grid.fit(one)[1] - 1).max() < 0.07


def test_a_new_storey_leaves_those_above_it_their_heights():
    assert Grid((3,), (3,), (4, 3.5, 3)).with_storey(1).storeys == (4, 3.5, 3.5, 3)


def test_a_door_or_stair_in_too_small_a_cell_is_not_walkable():
    pieces = mansard.generate("house, two storeys", source="grammar").building.pieces
    assert mansard.check(pieces, Grid.even(2.4, 2.6)).sound
    for grid in (Grid.even(3, 2), Grid.even(1.2, 3)):
        assert [fault.message for fault in mansard.check(pieces, grid).faults] == [
            "doors or stairs are too small for a person"
        ]


def test_the_grid_the_place_and_a_pieces_scale_survive_the_file(tmp_path):
    shrunk = replace(piece("wall", (200, 0, 200)), scales=np.array([(1, 0.4, 0.4)]))
    building = mansard.Building(shrunk, grid=UNEVEN, location=(531_204.25, -5_180_377.5, 12), yaw=31.5)
    mansard.save(building, tmp_path / "a.json")
    assert mansard.read_building(tmp_path / "a.json") == building


@pytest.mark.parametrize(
    "change", [{"rows": []}, {"columns": [0.1]}, {"storeys": ["3"]}, {"first": [0.5, 0]}, {"wall": 9}, {"rows": 3}]
)
def test_a_damaged_grid_is_refused_by_its_key(tmp_path, change):
    (tmp_path / "a.json").write_text(json.dumps({"grid": UNEVEN.to_json() | change, "elements": []}))
    with pytest.raises(MansardError, match=f'its grid is damaged \\("{next(iter(change))}"'):
        mansard.read_building(tmp_path / "a.json")
