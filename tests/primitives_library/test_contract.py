"""What every catalogue entry must give, in every style and at any size. Sizes are measured with rays."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import cycle, pairwise

import numpy as np
import pytest

from mansard.engine.building.grid import OFFICIAL_GRID, Grid, Size
from mansard.engine.catalogue import CELL, CLASS_INDEX, IS_THIN, PIECE_CLASSES, Tag
from mansard.engine.catalogue.stairs import TURNS
from mansard.engine.looks.finish import Finish
from mansard.engine.looks.variants import HEEDED, Variant
from mansard.primitives_library import KIT_NAMES, Kit, builders
from mansard.primitives_library.collision import hulls_of

SIZES = (
    Size(3, 3, 3),
    Size(2.6, 2.6, 4.4, 0.4),
    Size(5, 1.6, 2.8),
    Size(0.6, 0.6, 0.6, 0.4),
    Size(0.6, 8, 1.4),
    Size(8, 0.8, 8),
    Size(4, 4, 4, OFFICIAL_GRID.wall, OFFICIAL_GRID.slab),
)
UP = np.array([0, 0, 1.0])


STRUCTURE = [entry for entry in PIECE_CLASSES if Tag.DRESSING not in entry.tags]
# Metres in (x, y, z) that a class may stand out from its box in a cell of 3 m, where that is its purpose.
PROJECTIONS = {
    **dict.fromkeys(("buttress", "buttressed_wall", "bay_window", "main_door", "hayloft_door"), (1.3, 0.9, 1.45)),
    **dict.fromkeys(("ring_balcony", "stilt", "loading_dock"), (3, 3, 1.45)),
    **dict.fromkeys(("chimney", "great_chimney", "corbelled_turret"), (1.6, 1.6, 3.9)),
    **dict.fromkeys(("dormer", "low_dormer"), (0.6, 0.6, 2)),
    "outside_stair": (3.5, 0, 0),
    "false_front": (1.1, 0.6, 1.45),
}


def each_of(some):
    return pytest.mark.parametrize("entry", list(some), ids=lambda entry: entry.name)


def entries(tags):
    return each_of(entry for entry in STRUCTURE if entry.tags & tags)


def kits_for(entry, count):
    """Each class starts further along, so that between them the classes try every style."""
    first = count * CLASS_INDEX[entry.name]
    return [KIT_NAMES[(first + number) % len(KIT_NAMES)] for number in range(count)]


def distance(tree, start, way):
    found = tree.ray_cast(start, way)[3]
    return np.inf if found is None else found


def assert_solid(mesh):
    starts, following = np.cumsum(mesh.face_sizes) - mesh.face_sizes, np.arange(1, len(mesh.corners) + 1)
    following[starts + mesh.face_sizes - 1] = starts
    ends, count = mesh.corners[following], len(mesh.vertices)
    edges = np.sort(mesh.corners * count + ends)
    assert np.diff(edges).all() and np.array_equal(edges, np.sort(ends * count + mesh.corners)), "not closed"
    fans = np.column_stack([np.repeat(mesh.corners[starts], mesh.face_sizes), mesh.corners, ends])
    assert np.linalg.det(mesh.vertices[fans]).sum() > 0, "inside out"


def assert_textured(kit, mesh):
    assert mesh.uvs.shape == (len(mesh.corners), 2) and np.isfinite(mesh.uvs).all() and np.isfinite(mesh.vertices).all()
    assert len(mesh.face_materials) == len(mesh.face_sizes) and all(map(kit.material, mesh.materials))


@each_of(STRUCTURE)
def test_every_class_is_a_closed_mesh_with_uvs_and_materials(entry):
    index = CLASS_INDEX[entry.name]
    heeded = int(HEEDED[index])
    # Every size plain, and a house's cell and two more with every variant.
    cases = [(size, 0, False) for size in SIZES] + [(SIZES[0], heeded, False), (SIZES[0], 0, True)]
    cases += [(SIZES[(index + number) % len(SIZES)], heeded, number == 3) for number in (0, 3)]
    for name, (size, variant, low_detail) in zip(kits_for(entry, len(cases)), cases, strict=True):
        kit = Kit(name, low_detail)
        mesh, hulls = kit.mesh(entry.name, variant, size), hulls_of(kit, entry.name, size, variant)
        # A kit then drops the faces that nobody sees.
        assert_solid(builders.built(kit.style, entry.name, variant, size).finish())
        assert_textured(kit, mesh)
        assert bool(hulls) != (Tag.LADDER in entry.tags)
        assert all(np.linalg.matrix_rank(hull - hull[0]) == 3 for hull in hulls), (name, size)
        half = np.where(IS_THIN[index], 0.2, np.multiply(entry.half_extents, size[:3]) / CELL)
        # A coping runs on over the eaves. Rails stand above their box, and so do tiles, the more the steeper.
        reach_y = 1.1 if Tag.GABLE in entry.tags else 0.6
        reach_z = 0.6 + 0.65 * size.rise / min(size[:2]) if entry.tags & (Tag.ROOF | Tag.GABLE) else 1.45
        reach = np.maximum([0.6, reach_y, reach_z], np.multiply(PROJECTIONS.get(entry.name, 0), max(*size[:3], 3) / 3))
        for points in () if variant else (mesh.vertices, *hulls):
            assert (np.abs(points) <= half + reach).all(), (name, size)


@each_of(entry for entry in PIECE_CLASSES if Tag.DRESSING in entry.tags)
def test_every_item_of_dressing_has_uvs_and_materials(entry):
    """Leaves and cloth are open meshes."""
    for name, low_detail in zip(kits_for(entry, 2), (False, True), strict=True):
        kit = Kit(name, low_detail)
        mesh = kit.mesh(entry.name)
        assert_textured(kit, mesh)
        assert low_detail or len(mesh.face_sizes)


@each_of(entry for entry in STRUCTURE if entry.variants)
def test_every_variant_that_an_entry_names_changes_its_mesh(entry):
    @cache
    def look(name, flags, flag):
        mesh = Kit(name, finish=Finish.of(forms={"chimneys": True})).mesh(entry.name, flags, SIZES[-1])
        return mesh.vertices.tobytes(), mesh.materials, flag == Variant.SHIFTED and mesh.uvs.tobytes()

    for flag in (Variant[name.upper()] for name in entry.variants):
        # A chimney needs a ridge, and eaves a wall's top.
        others = Variant(0), Variant.RIDGE | Variant.TOP
        settings = ((name, each & ~flag) for name in ("stone", "brick", *KIT_NAMES) for each in others)
        assert any(look(name, each | flag, flag) != look(name, each, flag) for name, each in settings), flag


@entries(Tag.DOOR)
def test_a_person_passes_every_door(assembled, laid, entry):
    cells = ((3, 3, 0.3), (2.6, 2.8, 0.4), (1.6, 2.4, 0.3), (4.4, 4.4, 0.3))
    # The doors that each style shapes are tried in all of them.
    names = KIT_NAMES if entry.name in ("door", "main_door", "wide_door") else kits_for(entry, len(cells))
    for name, (bay, storey, wall) in zip(names, cycle(cells)):
        grid, pieces = Grid.even(bay, storey, wall), laid([(entry.name, 200, 200 * (entry.span - 1), 200, 0)])
        middle, floor = grid.centres(pieces)[0] * [1, 1, 0], grid.slab / 2
        clear = []
        for collision in (False, True):
            tree = assembled(Kit(name), pieces, grid, Variant.OPEN, collision)
            depths = np.linspace(-0.25, 0.25, 21)
            width = min(
                sum(distance(tree, middle + np.array([x, 0, floor + z]), (0, side, 0)) for side in (-1, 1))
                for x in depths
                for z in (0.1, 1, 1.7)
            )
            height = min(
                1 + distance(tree, middle + np.array([x, y, floor + 1]), UP) for x in depths for y in (-0.3, 0.01, 0.3)
            )
            assert width * 0.92 >= 0.9 and 2 <= height < storey, (name, bay, storey)
            clear.append(width)
            if storey == 3 and entry.name in ("door", "inner_door"):
                assert width < 1.3 and height < 2.45
        assert clear[1] == pytest.approx(clear[0], abs=0.05)
        assert distance(assembled(Kit(name), pieces, grid), middle + np.array([-1, 0.2, 1]), (1, 0, 0)) < 1.2


@entries(Tag.WINDOW)
def test_light_passes_every_window(bpy, entry):
    """Nothing but glass lies on some straight line through it."""
    from mathutils.bvhtree import BVHTree

    (name,) = kits_for(entry, 1)
    mesh = Kit(name).mesh(entry.name)
    faces = np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1])
    opaque = [
        face.tolist() for face, n in zip(faces, mesh.face_materials, strict=True) if "glass" not in mesh.materials[n]
    ]
    tree = BVHTree.FromPolygons(mesh.vertices.tolist(), opaque)
    lines = [(3, y, z) for y in (0.07, 0.23, 0.41) for z in (-0.23, 0.03, 0.11, 0.37)]
    assert any(distance(tree, start, (-1, 0, 0)) == np.inf for start in lines), name


@pytest.mark.parametrize("name", ["gothic", "nordic", "medieval", "modern"])
def test_tall_windows_on_one_another_make_one_opening(assembled, laid, name):
    def depth_between_storeys(*rows):
        windows = [("tall_window", 200, 0, z, 0) for z in (200, 600)]
        tree = assembled(Kit(name), laid([*windows, *rows]), Grid.even(3, 3))
        return min(distance(tree, (3, 0.2, z), (-1, 0, 0)) for z in np.linspace(2.6, 3.4, 17))

    assert depth_between_storeys() > 1.44 and depth_between_storeys(("floor", 0, 0, 400, 0)) < 1.4


@pytest.mark.parametrize("name", KIT_NAMES)
def test_a_house_has_thin_partitions_a_low_step_and_rails_at_the_waist(assembled, laid, name):
    def reach(row, start, way):
        return distance(assembled(Kit(name), laid([row]), Grid.even(3, 3)), start, way)

    assert 1.5 - reach(("partition", 200, 0, 200, 0), (0, 0.4, 0.3), (1, 0, 0)) == pytest.approx(0.06, abs=0.005)
    floor = 2 - reach(("foundation", 0, 0, 0, 0), (0, 0, 2), -UP)
    assert floor - (reach(("foundation", 0, 0, 0, 0), (0, 0, -1), UP) - 1) < 0.13
    # Between its merlons, if it has any.
    rail = min(2 - reach(("railing", 200, 0, 50, 0), (1.5, y, 2), -UP) for y in (0.1, 0.3))
    assert rail - floor == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize("name", KIT_NAMES)
def test_official_cells_keep_the_faces_that_old_scenes_have(assembled, laid, name):
    # Barrel tiles, thatch and turf stand higher.
    kit = Kit(name, finish=Finish.of(materials={"roof": "grey_slates"}))

    def reach(row, start, way):
        return distance(assembled(kit, laid([row]), OFFICIAL_GRID), start, way)

    assert 2 - reach(("wall", 200, 0, 200, 0), (0, 0.3, 2.1), (1, 0, 0)) == pytest.approx(0.17, abs=0.001)
    for slab in ("foundation", "floor"):
        assert [1 - reach((slab, 0, 0, 0, 0), side * UP, -side * UP) for side in (-1, 1)] == pytest.approx([0.2, 0.2])
    assert 3 - reach(("sloped_roof", 0, 0, 200, 0), (-0.01, 0, 5), -UP) == pytest.approx(0.36, abs=0.015)


def walking_line(entry, bay):
    """From the floor before a stair to the floor after it, a point every 3 cm."""
    half = bay / 2
    if entry.path[-1][0] > 0:
        corners = np.array([(-half - 0.8, 0.01), (half + 0.3, 0.01)])
    else:
        angles = np.linspace(-np.pi / 2, np.pi / 2, 30)
        turn = np.column_stack([(half - 0.6) * np.cos(angles), half / 2 * np.sin(angles)])
        corners = np.vstack([(-half - 0.8, -half / 2), turn, (-half - 0.3, half / 2)])
    lengths = np.append(0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum())
    return np.column_stack([np.interp(np.arange(0.001, lengths[-1], 0.03), lengths, each) for each in corners.T])


def stairwell(entry):
    """One stair above another, with floors at both ends."""
    rise = 2 * entry.half_extents[2]
    floors = [("floor", -CELL, 0, z, 0) for z in (0, CELL, 2 * CELL)] + [("floor", 0, 0, 0, 0)]
    floors += [("floor", CELL, 0, z + rise, 0) for z in (0, CELL)]
    return floors + [(entry.name, 0, 0, z + rise // 2, 0) for z in (0, CELL)]


@each_of(entry for entry in STRUCTURE if Tag.STAIR in entry.tags and entry.fills)
@pytest.mark.parametrize(
    ("bay", "storey"), [(2.3, 2.5), (2.6, 2.8), (3, 3), (3, 3.1), (3, 3.6), (2.6, 4.4), (4.4, 4.4), (5, 2.8)]
)
def test_a_person_climbs_every_stair(assembled, laid, entry, bay, storey):
    grid, pieces, line = Grid.even(bay, storey), laid(stairwell(entry)), walking_line(entry, bay)
    kit = Kit(KIT_NAMES[round(10 * (bay + storey)) % len(KIT_NAMES)])
    for collision in (False, True):
        tree, levels = assembled(kit, pieces, grid, collision=collision), [grid.slab / 2]
        for (x, y), (along, across) in zip(line, np.gradient(line, axis=0), strict=True):
            levels.append(levels[-1] + 0.5 - distance(tree, (x, y, levels[-1] + 0.5), -UP))
            assert distance(tree, (x, y, levels[-1] + 0.01), UP) > 2, (x, y, collision)
            assert sum(distance(tree, (x, y, levels[-1] + 0.8), (s * across, -s * along, 0)) for s in (-1, 1)) > 0.65
        climbs = np.diff(levels)
        assert climbs.sum() == pytest.approx(storey * 2 * entry.half_extents[2] / CELL, abs=0.002)
        assert climbs.min() > -0.01 and climbs.max() <= 0.19
        if collision and (storey < 1.4 * bay if TURNS[CLASS_INDEX[entry.name]] else bay > max(storey - 0.25, 2.3)):
            assert climbs.max() / 0.03 < 1, line[climbs.argmax()]


@each_of(entry for entry in STRUCTURE if Tag.STAIR in entry.tags and not entry.fills)
@pytest.mark.parametrize(("name", "bay", "storey"), [("mediterranean", 2.6, 3), ("western", 3, 3), ("sci-fi", 4, 4.4)])
def test_a_person_climbs_every_outside_stair_to_its_wall(assembled, laid, entry, name, bay, storey):
    grid, pieces = Grid.even(bay, storey), laid([(entry.name, 0, 0, 200, 0)])
    foot, head = np.array(entry.path)[[0, -1], :2] * bay / CELL
    # One along a wall keeps close to it.
    beside_the_wall = np.array([head[0] + 0.7, head[1]])
    corners = [np.array([beside_the_wall[0], foot[1]]) if foot[1] else foot, beside_the_wall, head + np.array([0.2, 0])]
    line = np.vstack([np.linspace(a, b, int(np.linalg.norm(b - a) / 0.05)) for a, b in pairwise(corners)]) + 0.003
    for collision in (False, True):
        tree, levels = assembled(Kit(name), pieces, grid, collision=collision), [0.0]
        for x, y in line:
            levels.append(max(levels[-1] + 0.5 - distance(tree, (x, y, levels[-1] + 0.5), -UP), 0))
            assert distance(tree, (x, y, levels[-1] + 0.01), UP) > 2
        assert levels[-1] == pytest.approx(storey + grid.slab / 2, abs=0.01)
        assert np.diff(levels).min() > -0.01 and np.diff(levels).max() <= (0.05 if collision else 0.19)


@pytest.mark.parametrize("entry", [each for each in PIECE_CLASSES if Tag.STAIR in each.tags and "top" in each.variants])
@pytest.mark.parametrize("collision", [False, True])
def test_a_stair_leaves_no_hole_and_only_the_top_one_is_guarded(assembled, laid, entry, collision):
    tree = assembled(Kit("brick"), laid(stairwell(entry)), Grid.even(3, 3), collision=collision)
    across = np.linspace(-1.43, 1.43, 24)
    assert all(distance(tree, (x, y, 6.2), -UP) < 3.1 for x in across for y in across)
    rails = [distance(tree, (-2, -0.75, floor + 0.96), (1, 0, 0)) < 1.4 for floor in (3.12, 6.12)]
    assert rails == [False, True]


def test_a_new_builder_gets_collision_from_its_entry(monkeypatch):
    def slab_of_wall(mesh, spec):
        mesh.box(*((-half, half) for half in spec.half), "wall")

    monkeypatch.setattr(import_module(f"{builders.__name__}.walls"), "new", slab_of_wall, raising=False)
    monkeypatch.setattr(builders, "PIECE_CLASSES", [replace(each, builder="walls.new") for each in PIECE_CLASSES])
    (wall,), door = (hulls_of.__wrapped__(Kit("brick"), name) for name in ("wall", "door"))
    np.testing.assert_allclose(np.ptp(wall, axis=0), (0.3, 3, 3))
    assert len(door) == 3 and not any(((hull.min(axis=0) < 0) & (hull.max(axis=0) > 0)).all() for hull in door)


@pytest.mark.parametrize("name", ["timber", "modern", "gothic"])
def test_low_detail_is_much_lighter(name):
    full, light = (sum(len(Kit(name, low).mesh(each.name).corners) for each in STRUCTURE) for low in (False, True))
    assert light < full / 2
