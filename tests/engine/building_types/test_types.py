"""Every type, as the shipped model builds it. Sizes are measured from the pieces."""

import numpy as np
import pytest

import mansard
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue import IS_SLAB, Tag, tagged
from mansard.engine.soundness.air import Air
from mansard.engine.soundness.surfaces import Surfaces


def covered_area(building):
    """The ground that is closed in, with half of the outer walls."""
    surfaces, bay, wall = Surfaces(building.pieces), building.grid.bay, building.grid.wall
    slabs = surfaces.positions[IS_SLAB[surfaces.classes] & (surfaces.positions[:, 2] == 0)]
    closed = {tuple(cell) for cell in (slabs[~Air(surfaces).is_outside(slabs), :2] // 400).tolist()}
    sides = sum((x + dx, y + dy) not in closed for x, y in closed for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    return len(closed) * bay**2 + sides * bay * wall / 2 + wall**2


@pytest.mark.parametrize("name", TYPES)
def test_a_type_is_built_by_its_name_at_human_scale_with_no_ladder(name):
    result = mansard.generate(name, len(name), furniture=0)
    pieces, grid = result.building.pieces, result.building.grid
    assert result.traits["type"] == name and mansard.check(pieces, grid).sound
    assert not tagged(Tag.LADDER)[pieces.classes].any()
    # On the size steps, so that no mesh is stretched.
    assert 2.4 <= grid.bay <= 4 and 2.6 <= grid.storeys[0] <= 4 and np.allclose(grid.fit(pieces)[1], 1)


@pytest.mark.parametrize(
    ("prompt", "least", "most"),
    [
        ("hut", 10, 30),
        ("cottage", 40, 120),
        ("family house", 60, 200),
        ("tiny cottage", 40, 62),
        ("big house", 150, 200),
    ],
)
def test_homes_cover_what_real_ones_do(prompt, least, most):
    areas = [covered_area(mansard.generate(prompt, seed).building) for seed in range(12)]
    assert least <= min(areas) and max(areas) <= most and len(set(areas)) > 2


@pytest.mark.parametrize("name", ["hut", "church"])
def test_a_balcony_brings_the_upper_floor_that_it_needs(name):
    for seed in range(2):
        assert mansard.select(mansard.generate(f"{name}, balconies", seed).building, kind="balcony").any()
