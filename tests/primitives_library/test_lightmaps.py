import numpy as np
import pytest
import shapely

from mansard.primitives_library import Kit
from mansard.primitives_library.lightmaps import lightmap_uvs


def laid_out(faces):
    normals = np.array([np.cross(face, np.roll(face, -1, axis=0)).sum(axis=0) for face in faces])
    areas, sizes = np.linalg.norm(normals, axis=1), np.array(list(map(len, faces)))
    uvs, side = lightmap_uvs(np.concatenate(faces), sizes, normals / areas[:, None].clip(min=1e-12))
    return uvs, side, [shapely.Polygon(each) for each in np.split(uvs, sizes.cumsum()[:-1])], areas / 2


@pytest.mark.parametrize("name", ["window_wall", "spiral_stair", "door"])
def test_no_two_faces_overlap_and_all_lie_in_the_square(name):
    mesh = Kit("victorian").mesh(name)
    uvs, _, charts, _ = laid_out(np.split(mesh.vertices[mesh.corners], np.cumsum(mesh.face_sizes)[:-1]))
    charts = shapely.make_valid(charts)
    assert 0 < uvs.min() < uvs.max() < 1 and shapely.area(charts).sum() > 0.1
    assert shapely.union_all(charts).area == pytest.approx(shapely.area(charts).sum(), rel=1e-3)


def test_bays_of_one_wall_have_no_seam_between_them_and_a_corner_has():
    bay = np.array([(0, 0, 0), (3, 0, 0), (3, 0, 3), (0, 0, 3.0)])
    _, side, (left, right, corner), _ = laid_out([bay, np.add(bay, (3, 0, 0)), bay[::-1, [1, 0, 2]]])
    assert left.distance(right) < 1e-9 and min(corner.distance(left), corner.distance(right)) * side > 1.99
    assert left.area * side**2 == pytest.approx(9 * 8**2, rel=0.1)
