"""What materials and styles do to the shape of walls and roofs."""

import numpy as np
import pytest

from mansard.engine.brief import vocabulary
from mansard.engine.building.grid import Size
from mansard.engine.looks.finish import Finish
from mansard.engine.looks.variants import Variant
from mansard.primitives_library import Kit


def wearing(name, **materials):
    return Kit(name, finish=Finish.of(materials=materials))


def points(mesh, role):
    own = np.repeat(mesh.face_materials == mesh.materials.index(role), mesh.face_sizes)
    return mesh.vertices[mesh.corners[own]]


def test_no_two_styles_have_the_same_window_wall():
    meshes = [wearing(name, wall="red_brick").mesh("window_wall") for name in vocabulary.STYLES]
    assert len({mesh.vertices.tobytes() for mesh in meshes}) == len(meshes)


@pytest.mark.parametrize(("wall", "least"), [("logs", 0.2), ("rubble", 0.02), ("siding", 0.02)])
def test_a_corner_has_log_ends_quoins_or_boards(wall, least):
    kit = wearing("western", wall=wall)
    straight, corner = (-kit.mesh("wall", variant).vertices[:, 1].min() for variant in (0, Variant.CORNER))
    assert corner - straight > least


def test_plaster_shows_indoors_and_the_cladding_outdoors():
    mesh = Kit("brick").mesh("wall")
    assert points(mesh, "lining")[:, 0].max() < -0.14 and points(mesh, "wall")[:, 0].max() > 0.14


def test_thatch_is_thick_and_a_roof_overhangs_its_gable_unless_that_is_coped():
    thatch, slate = (wearing("medieval", roof=roof).mesh("sloped_roof") for roof in ("thatch", "grey_slates"))
    assert thatch.vertices[:, 2].max() - slate.vertices[:, 2].max() > 0.25
    free, coped = (
        Kit(name).mesh("sloped_roof", Variant.LEFT_VERGE).vertices[:, 1].max() for name in ("medieval", "gothic")
    )
    assert free > 1.9 and coped == pytest.approx(1.5, abs=0.02)


@pytest.mark.parametrize("degrees", [10, 30, 55, 78])
@pytest.mark.parametrize("name", ["suburban", "fantasy", "mediterranean"])
def test_eaves_end_in_a_thin_edge_above_the_windows_at_any_pitch(name, degrees):
    rise = 3 * np.tan(np.radians(degrees))
    vertices = Kit(name).mesh("sloped_roof", Variant.EAVE, Size(3, 3, rise)).vertices
    edge = vertices[vertices[:, 0] < vertices[:, 0].min() + 0.01]
    assert edge[0, 0] < -1.75 and np.ptp(edge[:, 2]) < 0.35 and vertices[:, 2].min() > -rise / 2 - 0.8
