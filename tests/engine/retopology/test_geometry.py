"""Tokens, masks and measures, none of which needs weights."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from manifold3d import Manifold

from mansard.engine.retopology.distance import nearest_triangles
from mansard.engine.retopology.fans import detokenise, tokenise
from mansard.engine.retopology.grid import Frame, quantised
from mansard.engine.retopology.metrics import boundary_edge_ratio, is_manifold, self_intersections, topology_score
from mansard.engine.retopology.partial_mesh import PartialMesh
from mansard.engine.retopology.quads import merge_triangles
from mansard.engine.retopology.shapes import Mesh, joined, length
from mansard.engine.retopology.snapping import snapped
from mansard.engine.retopology.surface import FAR, Surface
from mansard.engine.steps import finish
from mansard.training.retopology.comparison import Reference
from mansard.training.retopology.modelling import boundary
from mansard.training.retopology.synthetic import synthetic_shape

CUBE = boundary(Manifold.cube((1, 1, 1)))
seeds = st.integers(0, 10_000).map(np.random.default_rng)


def moved(mesh, offset):
    return Mesh(mesh.vertices + offset, mesh.triangles)


def faces_of(mesh):
    """As places, with their winding."""
    triangles = [tuple(map(tuple, corners)) for corners in mesh.corners.tolist()]
    return sorted(min(each[n:] + each[:n] for n in range(3)) for each in triangles)


@given(seeds, st.integers(3, 30), st.integers(1, 60))
def test_tokens_are_lossless_for_any_triangles(rng, vertices, faces):
    soup = quantised(Mesh(rng.normal(size=(vertices, 3)), rng.integers(vertices, size=(faces, 3))))
    assert faces_of(detokenise(tokenise(soup))) == faces_of(soup)


@given(seeds)
def test_tokens_are_lossless_and_short_for_solids(rng):
    for part in synthetic_shape(rng).components():
        mesh = quantised(part)
        tokens = tokenise(mesh)
        assert faces_of(detokenise(tokens)) == faces_of(mesh)
        assert 0 <= mesh.vertices.min() <= mesh.vertices.max() <= 127
        assert tokens[:, 0].max() < 16**3 and tokens[:, 1].max() < 8**3
        if is_manifold(mesh) and not boundary_edge_ratio(mesh):
            assert len(tokens) == len(mesh.triangles) + 2 * len(mesh.components())


def test_quantising_components_apart_does_not_bridge_them():
    cubes = joined([CUBE, moved(CUBE, (1.001, 1.001, 0)), moved(CUBE, (3.5, 2.2, 0))])
    assert not is_manifold(quantised(cubes))
    assert [is_manifold(quantised(part)) for part in cubes.components()] == [True] * 3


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
    quads, triangles = merge_triangles(CUBE, 5)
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
    exact = nearest_triangles(points, mesh.corners)[0]
    assert (exact <= sampled + 1e-4).all() and (exact > sampled - 0.15).all()


@given(seeds)
def test_the_masks_keep_any_weaver_manifold_and_unpierced(rng):
    partial = PartialMesh(rng.uniform(0, 128, (9, 3)))
    for _ in range(150):
        face = tuple(rng.permutation(9)[:3].tolist())
        if partial.stays_manifold(face) and not partial.clash(face):
            partial.add(face)
        elif partial.faces and rng.random() < 0.03 and not partial.enclosed.any():
            partial.remove(next(iter(partial.faces)))
    partial.unpinch()
    mesh = Mesh(partial.points, np.array(list(partial.faces)))
    assert is_manifold(mesh) and not self_intersections(mesh).any()
    assert len(partial.open_edges) == (mesh.edges()[1] == 1).sum()


def test_a_face_may_not_lie_over_another_but_may_back_it():
    corners = np.array([(0, 0, 0), (20, 0, 0), (0, 20, 0)])
    partial = PartialMesh(np.vstack([corners, corners + np.array([3, 3, 1])]))
    partial.add((0, 1, 2))
    assert partial.clash((3, 4, 5), layered=True) == (0, 1, 2)
    assert not partial.clash((5, 4, 3), layered=True) and not partial.clash((3, 4, 5))


def test_a_surface_answers_by_facing_and_pulls_vertices_onto_itself():
    frame = Frame.around(CUBE.vertices, 40)
    surface, placed = finish(Surface.sampling(CUBE, frame)), frame.to_grid(CUBE.vertices)
    above = frame.to_grid(np.array([(0.5, 0.5, 1.05)]))
    assert surface.near(above, 2).gaps == pytest.approx(2, abs=0.01) and surface.near(above, 5).gaps == FAR
    shaken = Mesh(placed + np.random.default_rng(0).uniform(-0.8, 0.8, placed.shape), CUBE.triangles)
    assert np.abs(snapped(shaken, surface).vertices - placed).max() < 0.05
