"""Façades and fittings let no light through a joint, and share no face that can be seen."""

from dataclasses import replace

import numpy as np
import pytest

from mansard.engine.building.grid import Grid
from mansard.engine.catalogue import CLASS_INDEX, IS_SLAB, Tag
from mansard.engine.catalogue.facades import FACADES
from mansard.engine.fittings import fitted
from mansard.primitives_library import Kit
from mansard.tests.engine.editing.buildings import block, lay
from mansard.tests.primitives_library.test_joints import RAYS, directions, shared_faces

HOUSE = (block("body", 2, (0, 5), (0, 4), "gabled_y"),)
HALL = (block("hall", 2, (0, 4), (0, 5), "gabled_y"),)
WALLS = [CLASS_INDEX[entry.name] for entry in FACADES if Tag.WALL in entry.tags and Tag.ARCH not in entry.tags]


def with_parts(blocks, *kinds):
    return fitted(lay(blocks), [{"kind": kind} for kind in kinds]).pieces


def every_wall():
    pieces = lay(HOUSE).pieces
    classes, outer = pieces.classes.copy(), np.isin(pieces.classes, [CLASS_INDEX["wall"], CLASS_INDEX["window_wall"]])
    classes[outer] = np.resize(np.repeat(WALLS, 2), outer.sum())
    return replace(pieces, classes=classes)


@pytest.mark.parametrize(
    ("kit", "make"),
    [
        ("victorian", every_wall),
        ("western", lambda: with_parts(HOUSE, "false front", "shopfront", "outside stair", "dormer", "chimney")),
        ("stone", lambda: with_parts(HALL, "barn door", "hayloft door", "buttress", "rose window", "corbelled turret")),
        ("brick", lambda: with_parts(HALL, "hangar door", "loading dock", "garage")),
        ("mediterranean", lambda: with_parts(HOUSE, "outside stair", "bay window")),
        ("sci-fi", lambda: with_parts(HOUSE, "stilts")),
    ],
)
def test_no_gap_and_no_shared_face(assembled, kit, make):
    pieces, grid, rng = make(), Grid.even(3, 3), np.random.default_rng(0)
    tree, centres = assembled(Kit(kit), pieces, grid), grid.centres(pieces)
    lowest = centres[IS_SLAB[pieces.classes], 2].min()
    indoors = rng.uniform((0, 0, lowest + 0.5), (8, 8, lowest + 2.5), (RAYS, 3))
    assert all(tree.ray_cast(start, way)[0] is not None for start, way in zip(indoors, directions(rng), strict=True))

    targets = rng.choice(centres[~np.isin(pieces.classes, lay(HOUSE).pieces.classes)], RAYS) + rng.uniform(
        -1.7, 1.7, (RAYS, 3)
    )
    ways = directions(rng)
    ways[:, 2] = -np.abs(ways[:, 2]) / 2
    assert shared_faces(tree, zip(targets - 100 * ways, ways, strict=True)) == []
