from dataclasses import replace
from random import Random

import pytest

import mansard


@pytest.fixture
def soak(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "benchmarks")
    import soak

    return soak


def test_the_meshes_show_each_planted_fault_and_no_other(soak, by_rules):
    grid, block = mansard.Grid.even(3.0, 2.8), (2, -1, 1, -1, 1, "flat")
    house = by_rules("house", "blockout", grid, block, type="house", windows="lots of")
    house = mansard.restyle(house, density=1)
    faults = soak.spoiled(house.pieces, Random(0))
    assert soak.broken_rules(house) == set()
    assert {name: soak.broken_rules(replace(house, pieces=pieces)) for name, pieces in faults.items()} == {
        "a slab doubled": {"clean"},
        "a slab in the air": {"connected"},
        "doors walled up": {"walkable"},
        "a window's wall gone": {"closed"},
        "stairs gone": {"walkable"},
    }
