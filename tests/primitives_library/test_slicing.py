import numpy as np
import pytest

from mansard.primitives_library import Kit
from mansard.primitives_library.slicing import sliced, sliced_hulls


def volume_and_area(mesh):
    volume = area = 0
    for face in np.split(mesh.vertices[mesh.corners], np.cumsum(mesh.face_sizes)[:-1]):
        normal = np.cross(face, np.roll(face, -1, axis=0)).sum(axis=0) / 2
        volume, area = volume + normal @ face[0] / 3, area + np.linalg.norm(normal)
    return volume, area


@pytest.mark.parametrize("name", ["window_wall", "door", "convex_roof"])
def test_slicing_keeps_the_solid_and_leaves_no_face_across_a_plane(name):
    mesh, rng = Kit("stone").mesh(name), np.random.default_rng(0)
    planes = [(*normal / np.linalg.norm(normal), 0.2) for normal in rng.normal(size=(3, 3))] + [(0, 1, 0, 0.3)]
    cut = sliced(mesh, planes)
    assert volume_and_area(cut) == pytest.approx(volume_and_area(mesh), rel=1e-3)
    for plane in planes:
        for face in np.split(cut.vertices[cut.corners] @ plane[:3] - plane[3], np.cumsum(cut.face_sizes)[:-1]):
            assert face.min() > -0.002 or face.max() < 0.002


def test_a_sliced_box_is_two_boxes():
    box = np.indices((2, 2, 2)).reshape(3, -1).T * 2.0
    halves = sliced_hulls([box], [(1, 0, 0, 0.5)])
    assert [len(np.unique(half, axis=0)) for half in halves] == [8, 8]
    assert [(half[:, 0].min(), half[:, 0].max()) for half in halves] == [(0.5, 2), (0, 0.5)]
