"""What materials and styles do to the shape of walls and roofs."""

import numpy as np
import pytest

import mansard
from mansard.engine.brief import vocabulary
from mansard.engine.building.grid import Size
from mansard.engine.catalogue import IS_ROOF, Tag, tagged, turned
from mansard.engine.looks.appearance import appearances_of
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


@pytest.mark.parametrize("prompt", ["brick cottage, gabled roof", "log cabin, gabled roof", "stone church"])
def test_a_gable_is_plastered_on_the_side_of_its_roof(prompt):
    building = mansard.generate(prompt, source="grammar").building
    pieces, (appearances, which) = building.pieces, appearances_of(building, building.kit)
    roofs = pieces.positions[IS_ROOF[pieces.classes]]
    gables = np.flatnonzero(tagged(Tag.GABLE)[pieces.classes])
    lined = 0
    for number in gables:
        each = appearances[which[number]]
        mesh = Kit(building.kit, finish=each.finish).mesh(*each[:3])
        if inner := {"lining", "bare"} & set(mesh.materials):
            own = np.repeat(mesh.face_materials == mesh.materials.index(inner.pop()), mesh.face_sizes)
            side = np.sign(mesh.vertices[mesh.corners[own], 0].mean())
            cell = pieces.positions[number] + turned(np.array([[200 * side, 0, 0]]), pieces.turns[number])
            assert np.abs(roofs - cell).max(axis=1).min() <= 100
            lined += 1
    assert lined > 0.7 * len(gables)


def test_each_kind_of_merlon_has_its_own_outline():
    names = ("medieval", "gothic", "fantasy", "middle eastern", "east asian", "brutalist")
    assert len({Kit(name, low_detail=True).mesh("low_wall").vertices.tobytes() for name in names}) == len(names)
