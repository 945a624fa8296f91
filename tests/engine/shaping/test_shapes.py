"""Shapes are measured with rays on the real meshes, which know nothing of blocks or bends."""

from dataclasses import replace
from heapq import heappop, heappush
from random import Random

import numpy as np
import pytest

import mansard
from mansard.engine.building.file import Building
from mansard.engine.building.grid import Grid
from mansard.engine.catalogue import CELL, DIRECTIONS, turned
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.engine.looks.variants import Variant
from mansard.engine.massing import ROOFS, Block, Massing
from mansard.engine.massing.blocks import PROFILES, SHAPES
from mansard.engine.procedural.access import plan_access
from mansard.engine.shaping import height_of
from mansard.engine.shaping.roofs import loses_its_form
from mansard.engine.shaping.shown import shapes_shown
from mansard.engine.slots.order import SlotOrder
from mansard.engine.slots.states import IS_FACADE, Slot
from mansard.engine.soundness import check
from mansard.primitives_library import Kit
from mansard.primitives_library.collision import hulls_of

BAY = 3.0
KIT = Kit("blockout")


def block(storeys, x, y, roof, kind="body", **more):
    return Block(kind, "", storeys, *x, *y, roof, **more)


def building_of(*blocks):
    order = SlotOrder(plan_access(Massing.of(blocks), grand=False).massing())
    states = order.roles.copy()
    states[order.open] = Slot.EMPTY
    states[IS_FACADE[order.roles]] = Slot.WALL
    return Building(order.pieces(states)[0], massing=order.massing, grid=Grid.even(BAY, BAY))


def hull_faces(points):
    import bmesh

    solid = bmesh.new()
    bmesh.ops.convex_hull(solid, input=[solid.verts.new(corner) for corner in points.tolist()])
    solid.verts.index_update()
    return points, [[vertex.index for vertex in face.verts] for face in solid.faces]


def solid_of(building, collision=False):
    """A function from a start and a direction, along the file's axes, to the distance at which a ray is stopped."""
    from mathutils.bvhtree import BVHTree

    looks, which = appearances_of(building, KIT.name)
    shapes = []
    for name, variant, size, _, bend, _ in looks:
        if collision:
            shapes.append(list(map(hull_faces, hulls_of(KIT, name, size, variant | Variant.OPEN, bend))))
        else:
            mesh = KIT.mesh(name, variant, size, bend)
            loops = np.split(mesh.corners, np.cumsum(mesh.face_sizes)[:-1])
            shapes.append([(mesh.vertices, [loop.tolist() for loop in loops])])
    items, vertices, faces = items_of(building), [], []
    for look, centre, turn in zip(which, building.grid.centres(items), items.turns, strict=True):
        for points, loops in shapes[look]:
            faces += [[len(vertices) + corner for corner in loop] for loop in loops]
            vertices += (turned(points * [1, -1, 1], turn) + centre).tolist()
    tree = BVHTree.FromPolygons(vertices, faces)
    return lambda start, way: tree.ray_cast(start, way)[3] or np.inf


def radii(distance, height, count=48):
    """Of the outer faces, about the middle of a block that is centred on the lattice."""
    ways = [np.array([np.cos(angle), np.sin(angle), 0]) for angle in (np.arange(count) + 0.3) * 2 * np.pi / count]
    return np.array([50 - distance(50 * way + [-BAY / 2, -BAY / 2, height], -way) for way in ways])


def roof_heights(distance, xs, y=0.4):
    return np.array([90 - distance((x - BAY / 2, y - BAY / 2, 90), (0, 0, -1)) for x in xs])


@pytest.mark.parametrize("half", [1, 2, 3])
@pytest.mark.parametrize("collision", [False, True])
def test_a_round_block_is_a_circle(bpy, half, collision):
    building = building_of(block(2, (-half, half), (-half, half), "flat", shape="round"))
    found = radii(solid_of(building, collision), 4.5)
    assert np.abs(found - (half * BAY + 0.15)).max() < 0.08
    assert "round" in frozenset().union(*shapes_shown(building))


@pytest.mark.parametrize("half", [1, 2])
def test_an_octagon_has_eight_equal_sides(bpy, half):
    found = radii(solid_of(building_of(block(2, (-half, half), (-half, half), "flat", shape="octagon"))), 4.5, 192)
    assert np.abs(found - np.roll(found, 24)).max() < 0.03
    assert found.min() / found.max() == pytest.approx(np.cos(np.pi / 8), abs=0.01)


@pytest.mark.parametrize("pitch", [15, 35, 60])
@pytest.mark.parametrize("span", [1, 3, 4])
@pytest.mark.parametrize("roof", ["gabled_y", "hipped"])
def test_a_roof_has_its_pitch_from_the_eaves_to_the_ridge(bpy, pitch, span, roof):
    building = building_of(block(1, (0, span), (-3, 3), roof, pitch=pitch))
    xs = np.linspace(0.1, span * BAY / 2 - 0.1, 9)
    heights = roof_heights(solid_of(building), xs)
    assert np.degrees(np.arctan(np.diff(heights) / np.diff(xs))) == pytest.approx(pitch, abs=1)
    ridge = heights[-1] + 0.1 * np.tan(np.radians(pitch))
    assert height_of(building.massing, building.grid) == pytest.approx(ridge, abs=0.05)


def test_curved_roofs_have_their_outlines(bpy):
    def slopes(roof, **more):
        xs = np.array([-5.7, -5.2, -1.2, -0.7])
        heights = roof_heights(solid_of(building_of(block(1, (-2, 2), (-2, 2), roof, **more))), xs, 0.02)
        return np.degrees(np.arctan(np.diff(heights) / np.diff(xs)))[[0, 2]]

    for roof, shape in (("gambrel_y", "square"), ("barrel_y", "square"), ("dome", "round")):
        eaves, crown = slopes(roof, shape=shape)
        assert crown < 28 and eaves > crown + 25, roof
    eaves, crown = slopes("swept")
    assert crown > eaves + 15
    eaves, crown = slopes("mansard", pitch=45)
    assert eaves > 60 and crown == pytest.approx(0, abs=0.1)
    onion = solid_of(building_of(block(1, (-1, 1), (-1, 1), "onion", shape="round")))
    assert radii(onion, 4.4).min() > radii(onion, 2.0).max() + 0.4


def test_a_mansards_top_stays_out_of_a_tower(bpy):
    whole = building_of(block(1, (-3, 3), (-2, 2), "mansard"), block(3, (-1, 1), (-3, -1), "flat", "tower"))
    x, y, _ = whole.grid.centres(whole.pieces).T + BAY / 2
    distance = solid_of(replace(whole, pieces=whole.pieces[(np.abs(x) > BAY + 0.1) | (y > 0.1 - BAY)]))
    assert np.isinf(roof_heights(distance, [-2.5, 2.5], -BAY - 0.5)).all()
    assert roof_heights(distance, [-3.5, 3.5], -BAY - 0.5) == pytest.approx(roof_heights(distance, [0], 0)[0], abs=0.5)


def test_walls_taper_and_overhang(bpy):
    tapered = solid_of(building_of(block(5, (-1, 1), (-1, 1), "flat", shape="round", profile="tapered")))
    assert radii(tapered, 14).max() < 0.8 * radii(tapered, 2.8).min()
    jettied = solid_of(building_of(block(2, (-2, 2), (-1, 1), "gabled_x", profile="jettied")))
    below, above = (jettied((-4, -20, height), (0, 1, 0)) for height in (1.5, 4.5))
    assert below - above == pytest.approx(0.45, abs=0.02)


def test_a_person_passes_the_door_of_a_round_tower(bpy):
    building = building_of(block(2, (-1, 1), (-1, 1), "flat", shape="round"))
    distance, middle = solid_of(building, collision=True), np.array([-BAY / 2, -BAY / 2, 0])
    angles = np.radians(np.arange(0, 360, 0.5))
    for height in (0.4, 1.9):
        ways = (np.array([np.cos(angle), np.sin(angle), 0]) for angle in angles)
        clear = sum(distance(middle + 3.6 * way + [0, 0, height], -way) > 1.0 for way in ways)
        assert clear * np.radians(0.5) * BAY > 0.9


def random_blocks(rng):
    def roof():
        return {"roof": rng.choice(ROOFS), "pitch": rng.choice([0, 20, 40, 55])}

    width, depth = rng.randint(2, 5), rng.randint(2, 4)
    form = {"shape": rng.choice(["square", *SHAPES]), "profile": rng.choice(PROFILES[:3])}
    blocks = [block(rng.randint(1, 3), (0, width), (0, depth), **roof(), **form)]
    for _ in range(rng.randint(1, 2)):
        size = rng.choice([1, 2, 2, 3])
        x, y = rng.randint(1 - size, width - 1), rng.choice([1 - size, depth - 1, depth])
        form = {"shape": rng.choice(SHAPES), "profile": rng.choice(["plumb", *PROFILES[:3]])}
        blocks.append(block(rng.randint(1, 5), (x, x + size), (y, y + size), kind="tower", **roof(), **form))
    return blocks


def leaks(building, count=150):
    """The share of rays from the rooms' middles that get out."""
    distance, cells, rng = solid_of(building), building.massing.cells, np.random.default_rng(0)
    rooms = (np.argwhere(cells.inside) + np.array([*cells.window[:2], 0.5])) * CELL
    # A corner cell of a round block may lie outside its wall.
    square = (cells.shape == 0)[cells.inside]
    middles = [
        ((b.x0 + b.x1 - 1) / 2, (b.y0 + b.y1 - 1) / 2, z + 0.5)
        for b in building.massing.blocks
        for z in range(b.storeys)
    ]
    starts = building.grid.to_metres(np.vstack([rooms[square], np.array(middles) * CELL])) + 0.2
    return np.mean([distance(start, way) == np.inf for start in starts for way in rng.normal(size=(count, 3))])


@pytest.mark.parametrize("seed", range(12))
def test_what_is_closed_on_the_lattice_is_closed_when_bent(bpy, seed):
    building = building_of(*random_blocks(Random(seed)))
    assert not [fault for fault in check(building.pieces, building.grid).faults if fault.rule != "walkable"]
    assert leaks(building) == 0


def highest_climbed(building, step=0.12):
    """By a search over the collision alone, about the stair: at under 45 degrees, with room for a body throughout."""
    distance, stair = solid_of(building, collision=True), next(way for way in building.massing.access if way.top)
    around = [(np.cos(angle), np.sin(angle), 0) for angle in np.arange(8) * np.pi / 4]
    middle = np.array([stair.x, stair.y]) * BAY
    foot = np.rint((middle - DIRECTIONS[stair.turn] * BAY + BAY / 2) * 0.8 / step - BAY / 2 / step).tolist()
    waiting, seen, highest = [(-0.12, *foot)], set(), 0

    def floor_at(x, y, level):
        return level + 0.5 - distance((x, y, level + 0.5), (0, 0, -1))

    while waiting and highest <= stair.top * BAY:
        depth, column, row = heappop(waiting)
        for ahead, left in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            x, y = (column + ahead) * step + 0.003, (row + left) * step + 0.007
            floor = floor_at(x, y, -depth)
            if not abs(floor + depth) < step or (key := (column + ahead, row + left, round(floor * 2))) in seen:
                continue
            seen.add(key)
            slope = np.hypot(floor_at(x + 0.01, y, floor) - floor, floor_at(x, y + 0.01, floor) - floor) / 0.01
            headroom, room = (
                distance((x, y, floor + 0.02), (0, 0, 1)),
                (distance((x, y, floor + 0.9), way) for way in around),
            )
            if (
                np.abs((x, y) - middle).max() < 1.3 * BAY
                and slope < 1
                and headroom > 1.8
                and all(each > 0.3 for each in room)
            ):
                heappush(waiting, (-floor, column + ahead, row + left))
                highest = max(highest, floor)
    return highest


@pytest.mark.parametrize(
    ("cells", "shape", "profile"),
    [
        (2, "square", "plumb"),
        (2, "round", "plumb"),
        (2, "octagon", "plumb"),
        (2, "round", "tapered"),
        (2, "octagon", "tapered"),
        (3, "round", "tapered"),
        (3, "octagon", "plumb"),
        (4, "round", "plumb"),
        (5, "round", "plumb"),
        (3, "square", "tapered"),
    ],
)
def test_a_person_climbs_to_the_top_of_a_tower(bpy, cells, shape, profile):
    span = (-(cells // 2), cells - cells // 2)
    assert (
        highest_climbed(building_of(block(5 if cells < 4 else 2, span, span, "flat", shape=shape, profile=profile)))
        > (4 if cells < 4 else 1) * BAY
    )


@pytest.mark.parametrize(("storeys", "lost"), [(4, True), (6, False)])
def test_a_dome_that_is_sunk_in_a_hipped_roof_loses_its_form(storeys, lost):
    body = Block("body", "", 2, -7, 7, -3, 3, "hipped")
    dome = Block("tower", "", storeys, -2, 2, -2, 2, "dome", shape="round")
    assert loses_its_form(Massing.of([body, dome])) == lost


@pytest.mark.parametrize("left", [0, 1])
def test_a_ridge_that_ends_against_half_a_gable_leaves_it_whole(bpy, left):
    main, wing = (
        block(1, (0, 2), (0, 2), "gabled_y", pitch=58),
        block(1, (left, left + 1), (2, 3), "gabled_y", pitch=58),
    )
    building = building_of(main, wing)
    assert leaks(building, 1500) == 0
    across = np.linspace(0.3, 2 * BAY - 0.3, 12)
    at_the_gable, behind = (roof_heights(solid_of(building), across, y) for y in (2 * BAY, BAY))
    assert (at_the_gable < behind + 0.5).all()


def test_a_wing_whose_roof_runs_into_a_higher_one_opens_neither(bpy):
    main = block(2, (0, 4), (0, 3), "gambrel_x", pitch=14)
    assert leaks(building_of(main, block(1, (4, 6), (1, 4), "gabled_x", pitch=14)), 400) == 0


@pytest.mark.parametrize("plan", ["round", "octagon"])
def test_an_inner_door_of_a_large_round_plan_is_as_wide_as_any(plan):
    brief = {"type": "villa", "plan": plan, "width": 19, "depth": 19, "storeys": 1}
    building = mansard.generate(brief=brief, source="grammar", furniture=0).building
    looks, widths = [each for each in appearances_of(building, building.kit)[0] if each.class_name == "inner_door"], []
    for name, variant, size, _, bend, _ in looks:
        hulls = hulls_of(Kit(building.kit), name, size, variant, bend)
        feet = np.vstack(hulls)
        feet = feet[feet[:, 2] < feet[:, 2].min() + 0.01]
        along = np.linalg.svd(feet - feet.mean(axis=0))[2][0]
        widths.append(np.diff(np.sort(feet @ along)).max())
    assert any(each.bend.corners for each in looks) and min(widths) > 0.9
