"""Pieces side by side leave no gap, and share no face that can be seen."""

from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.building.grid import Grid
from mansard.engine.catalogue import CLASS_INDEX, turned
from mansard.engine.soundness.air import Air
from mansard.engine.soundness.surfaces import Surfaces
from mansard.engine.soundness.tiles import Tiles
from mansard.primitives_library import Kit

RAYS = 8000


def directions(rng):
    ways = rng.normal(size=(RAYS, 3))
    return ways / np.linalg.norm(ways, axis=1, keepdims=True)


def shared_faces(tree, rays):
    shared = []
    for start, way in rays:
        point, normal, face, _ = tree.ray_cast(start, way)
        if point is not None and point.z > 0.01:
            # Another face is hit at the same depth from just above, and from a little to each side too.
            across = normal.orthogonal().normalized() * 0.004
            twins = None
            for step in (across, -across, across.cross(normal), -across.cross(normal)):
                near = {hit[2] for hit in tree.find_nearest_range(point + step, 1e-4) if hit[1].dot(normal) > 0.999999}
                twins = near if twins is None else twins & near
                if len(twins) < 2:
                    break
            if face in twins and len(twins) > 1:
                shared.append(tuple(round(value, 2) for value in point))
    return shared


def from_outside(rng, pieces, grid):
    """Aimed at the cells' corners and edges, where pieces meet."""
    targets = grid.to_metres(rng.choice(pieces.positions, RAYS) + rng.choice([-200, 0, 200], (RAYS, 3)))
    ways = directions(rng)
    ways[:, 2] = -np.abs(ways[:, 2])
    return list(zip(targets + rng.normal(0, 0.12, targets.shape) - 100 * ways, ways, strict=True))


def with_partitions(pieces):
    surfaces, classes = Surfaces(pieces), pieces.classes.copy()
    air, across = Air(surfaces), turned(np.array([[100, 0, 0]]), surfaces.turns)
    indoors = ~air.is_outside(surfaces.positions + across) & ~air.is_outside(surfaces.positions - across)
    for outer, inner in (("wall", "partition"), ("door", "inner_door")):
        classes[indoors & (classes == CLASS_INDEX[outer])] = CLASS_INDEX[inner]
    return replace(pieces, classes=classes)


@pytest.mark.parametrize(
    ("kit", "prompt", "grid"),
    [
        (Kit("plaster"), "small mansion, two storeys, mansard roof, with columns and balconies", Grid.even(3, 3.2)),
        (Kit("stone"), "small castle, two storeys, flat roof", Grid.even(3.4, 3.6, 0.4)),
        (Kit("timber"), "cottage, two storeys, gabled roof, with a porch", Grid.even(2.6, 2.8)),
        (Kit("brick"), "small townhouse, three storeys", Grid((2.5, 3.3, 1.7, 4.1), (3.1, 2.2, 4.9), (3.3, 2.9))),
        (Kit("modern"), "small apartment, three storeys, flat roof", Grid.even(3.2, 3)),
        (Kit("lacquer"), "small temple, three storeys", Grid.even(3, 3)),
        (Kit("blockout"), "small church", Grid.even(4.4, 4.4)),
        (Kit("stone", low_detail=True), "small church", Grid.even(3.6, 4.4)),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_building_has_no_gap_and_no_shared_face(assembled, kit, prompt, grid):
    pieces = with_partitions(mansard.generate(prompt, source="grammar").building.pieces)
    tree, rng, surfaces = assembled(kit, pieces, grid), np.random.default_rng(0), Surfaces(pieces)
    tiles = Tiles(surfaces, Air(surfaces))
    rooms = grid.to_metres(tiles.centres[tiles.is_room] + surfaces.origin + [30, 40, 170])
    from_rooms = list(zip(rng.choice(rooms, RAYS), directions(rng), strict=True))
    assert sum(tree.ray_cast(start, way)[0] is None for start, way in from_rooms) == 0
    assert shared_faces(tree, from_rooms + from_outside(rng, pieces, grid)) == []


def house(stair):
    """Two cells by two and three storeys, with a stairwell at (1, 0) and a closed room at (1, 1)."""
    rows = []
    for z in (0, 400, 800):
        for x, y in ((0, 0), (0, 400), (400, 0), (400, 400)):
            rows += [("foundation", x, y, 0, 0)] * (z == 0)
            rows += [("floor", x, y, z + 400, 0)] * (z == 800 or (x, y) != (400, 0))
            rows += [("window_wall", 2 * x - 200, y, z + 200, 0 if x else 2)]
            rows += [("wall", x, 2 * y - 200, z + 200, 1 if y else 3)]
        rows += [("inner_door", 200, 400, z + 200, 0), ("partition", 400, 200, z + 200, 1)]
        rows += [(stair, 400, 0, z + 200, 0)] * (z < 800)
    return rows


@pytest.mark.parametrize("stair", ["switchback_stair", "spiral_stair"])
@pytest.mark.parametrize(("name", "bay"), [("timber", 2.6), ("plaster", 3), ("modern", 4), ("blockout", 3.4)])
def test_partitions_close_a_room_and_stairs_share_no_face(assembled, laid, stair, name, bay):
    rng, tree = np.random.default_rng(0), assembled(Kit(name), laid(house(stair)), Grid.even(bay, 3))
    middles = np.array([(bay, bay, z) for z in (1.5, 4.5, 7.5)])[rng.integers(3, size=RAYS)]
    # Aimed at the room's edges and corners.
    half = np.array([bay, bay, 3]) / 2
    ways = rng.choice([-1, 0, 1], (RAYS, 3)) * (half - 0.1) + rng.normal(0, 0.1, (RAYS, 3))
    in_room = list(zip(middles, ways, strict=True))
    assert all((np.abs(np.array(tree.ray_cast(start, way)[0]) - start) < half).all() for start, way in in_room)

    # From the hall, toward the stairs.
    starts = (
        rng.uniform((0, -0.4 * bay, 0.5), (0.4 * bay, 0.4 * bay, 2.5), (RAYS, 3)) + middles * [0, 0, 1] - [0, 0, 1.5]
    )
    ways = directions(rng)
    ways[:, 0] = np.abs(ways[:, 0]) + 0.5
    assert shared_faces(tree, in_room + list(zip(starts, ways, strict=True))) == []
