"""Cleaning, contracting and measuring, none of which needs weights."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from manifold3d import Manifold

from mansard.engine.retopology.boxes import overlapping
from mansard.engine.retopology.cleaning import LeftOut, cleaned, made_manifold
from mansard.engine.retopology.distance import Locator
from mansard.engine.retopology.metrics import boundary_edge_ratio, is_manifold, self_intersections, topology_score
from mansard.engine.retopology.quads import merge_triangles
from mansard.engine.retopology.scaffold import Scaffold
from mansard.engine.retopology.shapes import Cloud, Mesh, Surface, joined, length
from mansard.engine.steps import finish
from mansard.training.retopology.comparison import Reference
from mansard.training.retopology.modelling import boundary

CUBE = boundary(Manifold.cube((1, 1, 1)))
seeds = st.integers(0, 10_000).map(np.random.default_rng)


def moved(mesh, offset, scale=1):
    return Mesh(mesh.vertices * scale + offset, mesh.triangles)


def plain(mesh):
    return Surface(mesh, np.zeros(len(mesh.triangles), int))


@given(seeds, st.integers(3, 30), st.integers(1, 60))
def test_any_triangles_are_made_manifold_and_stay_so_when_contracted(rng, vertices, faces):
    soup = Mesh(rng.normal(size=(vertices, 3)), np.array([rng.permutation(vertices)[:3] for _ in range(faces)]))
    mesh = made_manifold(soup)
    assert is_manifold(mesh) and np.array_equal(mesh.corners, soup.corners)
    scaffold = Scaffold(finish(cleaned(plain(soup), 99))[0], (), rng)
    finish(scaffold.contract(1))
    assert is_manifold(scaffold.surface.mesh)


def test_cleaning_winds_faces_alike_and_drops_doubles_specks_and_inner_shells():
    mixed = Mesh(CUBE.vertices, np.vstack([CUBE.triangles[:7, ::-1], CUBE.triangles[7:]]))
    mesh = joined([mixed, CUBE.only(slice(3)), moved(CUBE, 0.3, 0.4), moved(CUBE, 2, 0.001), moved(CUBE, 0.8, 0.5)])
    surface, left_out = finish(cleaned(plain(mesh), 99))
    assert left_out == LeftOut(specks=1, inner_shells=1)
    assert [part.volume for part in surface.mesh.components()] == pytest.approx([1, 1 / 8])
    assert is_manifold(surface.mesh) and not boundary_edge_ratio(surface.mesh)


def test_a_shell_of_another_material_is_kept_as_it_may_be_seen_through_glass():
    bottled = Surface(joined([CUBE, moved(CUBE, 0.3, 0.4)]), np.repeat([0, 1], 12))
    assert finish(cleaned(bottled, 99))[1] == LeftOut()


def test_each_way_of_not_being_manifold_is_found():
    flipped = Mesh(CUBE.vertices, np.vstack([CUBE.triangles[:1, ::-1], CUBE.triangles[1:]]))
    sharing_a_corner, sharing_an_edge = (joined([CUBE, moved(CUBE, to)]).welded() for to in ((1, 1, 1), (1, 1, 0)))
    assert not any(map(is_manifold, (flipped, sharing_a_corner, sharing_an_edge)))
    holed = CUBE.only(slice(1, None))
    assert is_manifold(CUBE) and is_manifold(holed)
    assert (boundary_edge_ratio(CUBE), boundary_edge_ratio(holed)) == (0, 3 / 18)


def test_self_intersections_tell_cutting_from_touching():
    assert not self_intersections(joined([CUBE, moved(CUBE, (1, 0.3, 0.2))])).any()
    assert self_intersections(joined([CUBE, moved(CUBE, (0.6, 0.3, 0.2))])).sum() >= 6


def test_a_cube_merges_to_six_squares_and_a_plank_scores_less():
    _, quads, triangles, *_ = merge_triangles(plain(CUBE), 5)
    assert (len(quads), len(triangles)) == (6, 0)
    assert Mesh(CUBE.vertices, quads[:, [0, 1, 2, 2, 3, 0]].reshape(-1, 3)).volume == pytest.approx(1)
    assert topology_score(CUBE) == pytest.approx(1)
    assert topology_score(Mesh(CUBE.vertices * (9, 1, 1), CUBE.triangles)) < 0.85


def test_closeness_of_nested_cubes():
    chamfer, hausdorff, normals = Reference(CUBE).closeness(Mesh((CUBE.vertices - 0.5) * 1.02 + 0.5, CUBE.triangles))
    assert chamfer == pytest.approx(1, abs=0.02) and 1.2 < hausdorff < 1.74 and normals > 0.95


@given(seeds)
def test_distances_agree_with_dense_sampling(rng):
    mesh, points = Mesh(rng.normal(size=(9, 3)), np.arange(9).reshape(3, 3)), rng.normal(size=(20, 3))
    sampled = length(points[:, None] - mesh.sample(20_000).points).min(axis=1)
    faces, exact = (locator := Locator(mesh)).walk(Cloud(points), np.zeros(20, int))
    locator.search(Cloud(points), np.arange(20), faces, exact)
    assert (exact <= sampled + 1e-4).all() and (exact > sampled - 0.15).all()


@given(seeds, st.integers(2, 3))
def test_every_pair_of_boxes_that_overlap_is_found_once(rng, dimensions):
    low = rng.random((2, 40, dimensions))
    high = low + rng.random(low.shape) ** 4
    found = [pair for batch in overlapping(*zip(low, high, strict=True)) for pair in np.transpose(batch).tolist()]
    assert sorted(found) == np.argwhere(((low[0, :, None] <= high[1]) & (high[0, :, None] >= low[1])).all(2)).tolist()
