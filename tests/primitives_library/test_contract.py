"""What every catalogue entry must give, in every style and at any size. Sizes are measured with rays."""

from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest

from mansard.engine.building.grid import OFFICIAL_GRID, Grid, Size
from mansard.engine.catalogue import CELL, CLASS_INDEX, CLASS_NAMES, IS_THIN, PIECE_CLASSES, Tag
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


def entries(tags):
    return pytest.mark.parametrize("entry", [each for each in PIECE_CLASSES if each.tags & tags], ids=lambda e: e.name)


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


@entries(~Tag(0))
def test_every_class_is_a_closed_mesh_with_uvs_and_materials(entry):
    index = CLASS_INDEX[entry.name]
    heeded = int(HEEDED[index])
    for number, name in enumerate(KIT_NAMES):
        # Each style gets a house's cell, and two more; between them, they try every size and detail.
        for size, variant, low_detail in (
            (SIZES[0], heeded, False),
            (SIZES[number % len(SIZES)], 0, False),
            (SIZES[(number + 3) % len(SIZES)], heeded, number % 2 == 1),
        ):
            kit = Kit(name, low_detail)
            mesh, hulls = kit.mesh(entry.name, variant, size), hulls_of(kit, entry.name, size, variant)
            assert_solid(mesh)
            assert mesh.uvs.shape == (len(mesh.corners), 2) and np.isfinite(mesh.uvs).all()
            assert len(mesh.face_materials) == len(mesh.face_sizes) and all(map(kit.material, mesh.materials))
            assert bool(hulls) != (Tag.LADDER in entry.tags)
            assert all(np.linalg.matrix_rank(hull - hull[0]) == 3 for hull in hulls), (name, size)
            half = np.where(IS_THIN[index], 0.2, np.multiply(entry.half_extents, size[:3]) / CELL)
            # A coping runs on over the eaves. Rails stand above their box, and so do tiles, the more the steeper.
            reach_y = 1.1 if Tag.GABLE in entry.tags else 0.6
            reach_z = 0.6 + 0.65 * size.rise / min(size[:2]) if entry.tags & (Tag.ROOF | Tag.GABLE) else 1.45
            for points in () if variant else (mesh.vertices, *hulls):
                assert (np.abs(points) <= half + np.array([0.6, reach_y, reach_z])).all(), (name, size)


@entries(~Tag(0))
def test_every_variant_that_an_entry_names_changes_its_mesh(entry):
    def look(name, flags):
        mesh = Kit(name).mesh(entry.name, flags)
        return mesh.vertices.tobytes(), mesh.materials

    for flag in (Variant[name.upper()] for name in entry.variants):
        # A chimney needs a ridge.
        settings = ((name, others & ~flag) for name in KIT_NAMES for others in (Variant(0), Variant.RIDGE))
        assert any(look(name, others | flag) != look(name, others) for name, others in settings), flag


@entries(Tag.DOOR)
@pytest.mark.parametrize("name", KIT_NAMES)
def test_a_person_passes_every_door(assembled, laid, entry, name):
    for bay, storey, wall in ((3, 3, 0.3), (2.6, 2.8, 0.4), (1.6, 2.4, 0.3), (4.4, 4.4, 0.3)):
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
            assert width * 0.92 >= 0.9 and 2 <= height < storey, (bay, storey)
            clear.append(width)
            if storey == 3 and entry.span == 1:
                assert width < 1.3 and height < 2.45
        assert clear[1] == pytest.approx(clear[0], abs=0.05)
        assert distance(assembled(Kit(name), pieces, grid), middle + np.array([-1, 0.2, 1]), (1, 0, 0)) < 1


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


@entries(Tag.STAIR)
@pytest.mark.parametrize(
    ("bay", "storey"), [(2.3, 2.5), (2.6, 2.8), (3, 3), (3, 3.1), (2.6, 4.4), (4.4, 4.4), (5, 2.8)]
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
        if collision and bay > storey - 0.25 and bay > 2.3:
            assert climbs.max() / 0.03 < 1, line[climbs.argmax()]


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


@pytest.mark.parametrize("name", [name for name in KIT_NAMES if Kit(name).style.detailed])
def test_low_detail_is_much_lighter(name):
    full, light = (sum(len(Kit(name, low).mesh(each).corners) for each in CLASS_NAMES) for low in (False, True))
    assert light < full / 2
