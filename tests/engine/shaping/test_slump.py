"""Leaning, crooked and sagging buildings, on real meshes."""

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import IS_ROOF, IS_SLAB
from mansard.tests.engine.dressing.conftest import Meshes


def points_of(which, **said):
    brief = {"type": "house", "style": "medieval", "storeys": 3, "plan": "rectangle", "width": 12, "depth": 6}
    result = mansard.generate(
        "", 0, brief=brief | {"roof": {"form": "gabled"} | said.pop("roof", {})} | said, source="grammar"
    )
    real = Meshes(result.building)
    assert not result.not_built
    return [real.mesh(n)[0] for n in np.flatnonzero(which[result.building.pieces.classes])]


def test_the_floors_of_a_leaning_house_slide_with_their_height_and_stay_level():
    for plumb, leaning in zip(points_of(IS_SLAB), points_of(IS_SLAB, stance="leaning"), strict=True):
        assert np.ptp(leaning[:, 2]) == pytest.approx(np.ptp(plumb[:, 2]), abs=0.01)
        assert leaning[:, 0].min() - plumb[:, 0].min() == pytest.approx(0.15 * plumb[:, 2].mean(), abs=0.06)


def test_a_sagging_ridge_is_lowest_in_its_middle():
    def ridge(**roof):
        points = np.vstack(points_of(IS_ROOF, roof=roof))
        along = points[:, np.ptp(points[:, :2], axis=0).argmax()]
        return points[:, 2].max() - points[np.abs(along - (along.min() + along.max()) / 2) < 1.6, 2].max()

    assert ridge(stance="sagging") > ridge() + 0.4
