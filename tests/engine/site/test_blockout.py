from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mansard
from mansard.engine.brief.sizes import footprint
from mansard.engine.catalogue import IS_ROOF, IS_SLAB
from mansard.engine.massing.cells import PORCH
from mansard.engine.shaping import height_of

CORNERS = np.array(list(product((0, 1), repeat=3)), float)
QUADS = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
BOX = QUADS[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def outer_box(building):
    """Of the slabs and half a wall, in Blender's frame."""
    slabs, grid = building.pieces[IS_SLAB[building.pieces.classes]], building.grid
    halves = (grid.cell_sizes(slabs) + grid.wall) / 2 * [1, 1, 0]
    corners = (np.vstack([grid.centres(slabs) - halves, grid.centres(slabs) + halves]) + building.location) * [1, -1, 1]
    return np.array([corners.min(axis=0), corners.max(axis=0)])


@given(st.tuples(st.floats(2, 18), st.floats(2, 18), st.floats(2.3, 10)))
def test_a_box_of_any_size_gives_a_sound_building_of_that_size(size):
    result = mansard.fill_blockout("house, flat roof", CORNERS * size + (3, 4, 1), BOX, furniture=0)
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


def joined(*meshes):
    firsts = np.cumsum([0, *(len(vertices) for vertices, _ in meshes)])
    return np.vstack([v for v, _ in meshes]), np.vstack([t + n for (_, t), n in zip(meshes, firsts, strict=False)])


def box(corner, size):
    return CORNERS * size + corner, BOX


def roofed_box(size, ridge):
    """`ridge` is its two ends, the first nearer to y = 0."""
    roof = [(1, 3, 9), (1, 9, 8), (5, 8, 9), (5, 9, 7), (1, 8, 5), (3, 7, 9)]
    return np.vstack([CORNERS * size, ridge]), np.vstack([BOX[:10], roof])


def cylinder(x, y, radius, height, tip=0):
    ring, n = radius * np.exp(2j * np.pi * np.arange(16) / 16) + complex(x, y), np.arange(16)
    rims = [np.column_stack([ring.real, ring.imag, np.full(16, z)]) for z in (0, height)]
    after = (n + 1) % 16
    faces = [(n, after, after + 16), (n, after + 16, n + 16), (n + 16, after + 16, 0 * n + 32)]
    return np.vstack([*rims, (x, y, height + tip)]), np.vstack([np.column_stack(each) for each in faces])


def built(prompt, *meshes, **options):
    result = mansard.fill_blockout(prompt, *joined(*meshes), furniture=0, **options)
    assert result.report.sound
    return result


@pytest.mark.parametrize(
    ("prompt", "is_flat"),
    [("house", True), ("office", True), ("cottage", False), ("medieval house", False), ("house, tiled roof", False)],
)
def test_a_flat_top_stays_flat_unless_such_a_building_never_has_one(prompt, is_flat):
    assert IS_ROOF[built(prompt, box(0, (7, 6, 3))).building.pieces.classes].any() != is_flat


@pytest.mark.parametrize(
    ("ridge", "roof"),
    [
        ([(5, 0, 7), (5, 7, 7)], "gabled_y"),
        ([(5, 3.4, 5), (5, 3.6, 5)], "hipped"),
        ([(0, 0, 5), (0, 7, 5)], "shed_right"),
    ],
)
def test_the_roof_has_the_form_and_the_ridge_that_the_blockout_shows(ridge, roof):
    building = built("house", roofed_box((10, 7, 3), ridge)).building
    assert [block.roof for block in building.massing.blocks] == [roof]
    assert height_of(building.massing, building.grid) == pytest.approx(ridge[0][2], abs=0.3)


def test_a_cylinder_with_a_cone_is_a_round_tower_beside_a_flat_body():
    building = built("castle", box(0, (12, 9, 6)), cylinder(12, 0, 3, 12, 5)).building
    assert [(b.shape, b.roof) for b in building.massing.blocks] == [("square", "flat"), ("round", "conical")]
    np.testing.assert_allclose(outer_box(building)[:, :2], [(0, -3), (15, 9)], atol=0.01)


def test_each_part_has_its_own_eaves():
    grid = built("office", box(0, (9, 6, 9.4)), box((8, 0, 0), (7, 6, 4.1))).building.grid
    assert {4.1, 9.4} <= set(np.cumsum(grid.storeys).round(2))


@pytest.mark.parametrize("tower", [box((9, 0, 3), (6, 6, 9)), box((3, 0, 6), (6, 6, 6))])
def test_a_tower_on_an_overhang_is_sound_and_open_beneath(tower):
    cells = built("castle", box(0, (6, 6, 6)), box((0, 0, 3), (15, 6, 3)), tower).building.massing.cells
    assert (cells.use[..., 0] == PORCH).sum() >= 4 and cells.indoor.max() >= 3


def test_parts_come_where_they_fit_and_leave_the_outline_alone():
    result = built("farmhouse with a porch and a tower", box(0, (12, 8, 6)))
    assert not result.not_built and footprint(result.building.massing, result.building.grid) == pytest.approx(
        96, abs=0.1
    )
    road = mansard.Neighbour([(-9, -0.5), (21, -0.5), (21, -9), (-9, -9)], 0)
    result = built("farmhouse with a front porch", box(0, (12, 8, 6)), neighbours=[road])
    assert outer_box(result.building)[0, 1] == pytest.approx(0, abs=0.01) and result.not_built
