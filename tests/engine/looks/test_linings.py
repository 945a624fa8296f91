from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import CLASS_INDEX, IS_ROOF, IS_SLAB, PIECE_CLASSES
from mansard.engine.looks.appearance import appearances_of
from mansard.engine.looks.interiors import BARE, GROUPS
from mansard.engine.looks.materials import MATERIALS
from mansard.engine.looks.narrowing import ROLES_OF_BUILDERS
from mansard.engine.looks.palettes import coats_in
from mansard.engine.looks.sides import cells_at, offset
from mansard.engine.looks.styles import STYLES
from mansard.engine.rooms import PURPOSES, rooms_of, with_purpose
from mansard.primitives_library import Kit
from mansard.primitives_library.bonds import metres_of


@pytest.fixture(scope="module")
def house():
    return mansard.generate("two storey victorian house, no dormers", 1, source="grammar", furniture=0).building


def looks(building):
    appearances, which = appearances_of(building, building.kit)
    return [appearances[number] for number in which[: len(building.pieces)]]


def shown(building, look):
    """Each face's material, and the x of its first corner."""
    kit = Kit(building.kit, finish=look.finish)
    mesh = kit.mesh(*look[:3], look.bend)
    names = np.array([kit.material_name(role) for role in mesh.materials])[mesh.face_materials]
    return names, mesh.vertices[mesh.corners[np.cumsum(mesh.face_sizes) - 1]]


def all_of(building, kind):
    for room in rooms_of(building):
        building = with_purpose(building, room.number, kind)
    return building


def test_every_purpose_has_a_scheme_whose_textures_fit_the_shared_meshes():
    assert set(GROUPS) == set(PURPOSES)
    for interior in (style.interior for style in STYLES.values()):
        schemes = list(map(interior.scheme, PURPOSES))
        walls = {interior.soffit, interior.bare_soffit, *(each for s in schemes for each in (s.wall, s.dado))}
        for listed, metres in ((walls - {"", BARE}, 1), ({interior.hard_floor, *(s.floor for s in schemes)}, 2)):
            for coat in (coat for each in listed for coat in coats_in(each)):
                assert metres_of(MATERIALS[coat.material]) == pytest.approx([metres] * 2), coat


def test_each_face_of_a_partition_is_lined_for_its_own_room(house):
    number = int(np.flatnonzero(house.pieces.classes == CLASS_INDEX["partition"])[0])
    behind, ahead = (int(cells_at(house, offset(house.pieces[[number]], x))[1][0]) for x in (-0.5, 0.5))
    changed = with_purpose(with_purpose(house, behind, "bathroom"), ahead, "bedroom")
    names, corners = shown(changed, looks(changed)[number])
    assert (corners[names == "wall_tiles", 0] < 0).all() and (corners[names == "sprigged_paper", 0] > 0).all()
    assert {"wall_tiles", "sprigged_paper"} <= set(names)


def test_a_new_purpose_changes_floors_and_no_mesh_of_theirs(house):
    slabs = np.flatnonzero(IS_SLAB[house.pieces.classes])
    kitchens, studies = (looks(all_of(house, kind)) for kind in ("kitchen", "study"))
    assert all(kitchens[n].finish.uncoloured == studies[n].finish.uncoloured for n in slabs)
    for own, floor in ((kitchens, "quarry_tiles"), (studies, "parquet")):
        assert any(floor in shown(house, own[n])[0] for n in slabs[:5])


@pytest.mark.parametrize(("kind", "is_ceiled"), [("bedroom", True), ("workshop", False)])
def test_a_room_under_the_roof_has_a_ceiling_or_rafters(house, kind, is_ceiled):
    building, lowest = all_of(house, kind), []
    own, centres = looks(building), house.grid.centres(house.pieces)
    eaves = house.grid.storeys[0] * 2
    for number in np.flatnonzero(IS_ROOF[house.pieces.classes] & (centres[:, 2] > eaves)):
        names, corners = shown(building, own[number])
        is_level = np.isclose(corners[:, 2] + centres[number, 2], eaves - house.grid.slab / 2, atol=0.005)
        lowest.append((is_level & (names == "inner_plaster")).any())
        assert is_ceiled or "oak" in names
    assert lowest and set(lowest) == {is_ceiled}


def test_rooms_with_no_purpose_stay_as_they_were(house):
    plain = replace(house, massing=replace(house.massing, cells=replace(house.massing.cells, room_kinds={})))
    assert not any(look.finish.linings or "behind" in dict(look.finish.forms) for look in looks(plain))


def test_light_passes_a_dormer_into_its_attic(bpy):
    from mathutils.bvhtree import BVHTree

    attic = mansard.generate("cottage with two dormers", 2, source="grammar", furniture=0).building
    look = next(look for look in looks(attic) if "dormer" in look.class_name)
    mesh = Kit(attic.kit, finish=look.finish).mesh(*look[:3], look.bend)
    faces, is_glass = (
        np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1]),
        mesh.face_materials == mesh.materials.index("glass"),
    )
    tree = BVHTree.FromPolygons(
        mesh.vertices.tolist(), [face.tolist() for face, glass in zip(faces, is_glass, strict=True) if not glass]
    )
    middle = mesh.vertices[mesh.corners[is_glass.repeat(mesh.face_sizes)]].mean(axis=0)
    starts = middle + np.random.default_rng(0).uniform(-0.2, 0.2, (40, 3)) * [0, 1, 1] - [0.2, 0, 0]
    assert np.mean([tree.ray_cast(start, (1, 0, -0.2))[0] is None for start in starts.tolist()]) > 0.3


@pytest.mark.parametrize(
    "entry", [each for each in PIECE_CLASSES if each.builder in ROLES_OF_BUILDERS], ids=lambda each: each.name
)
def test_a_narrowed_finish_keeps_every_role_that_its_class_shows(entry):
    used = {
        role
        for name in list(STYLES)[::2]
        for variant in (0, 4)
        for role in Kit(name).mesh(entry.name, variant).materials
    }
    assert used <= {*ROLES_OF_BUILDERS[entry.builder], *STYLES["victorian"].interior.palette}
