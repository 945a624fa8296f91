from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, IS_DOOR
from mansard.engine.doors import IS_LEAF, hung, swept_areas
from mansard.engine.doors.swings import swings_of
from mansard.engine.looks.appearance import appearances_of
from mansard.engine.looks.variants import Variant
from mansard.engine.massing import Block, Massing
from mansard.engine.rooms import rooms_of, with_purpose
from mansard.primitives_library import KIT_NAMES, Kit


def laid(*rows, storey=3.0):
    poses = np.array([row[1:] for row in rows])
    pieces = Pieces.upright(np.array([CLASS_INDEX[row[0]] for row in rows]), poses[:, :3], poses[:, 3])
    return hung(mansard.Building(pieces, grid=mansard.Grid.even(3.0, storey)))


def looks(building, kit="victorian"):
    appearances, which = appearances_of(building, kit)
    return [appearances[number] for number in which]


def names(pieces):
    return [CLASS_NAMES[index] for index in pieces.classes]


def test_a_wide_or_tall_door_has_a_pair_of_leaves():
    rows = ("door", 200, 0, 200, 0), ("wide_door", 200, 1000, 200, 0)
    assert names(laid(*rows).dressing) == ["door_leaf", "wide_door_leaf", "wide_door_second_leaf"]
    assert names(laid(rows[0], storey=4.4).dressing) == ["door_leaf", "door_second_leaf"]


def test_a_door_opens_inward_unless_a_stair_is_there():
    door = ("door", 200, 0, 200, 0)
    assert swept_areas(laid(door))[0, 1, 0] == pytest.approx(1.5)
    assert swept_areas(laid(door, ("spiral_stair", 0, 0, 200, 1)))[0, 0, 0] == pytest.approx(1.5)


def test_on_a_podium_a_door_still_keeps_off_a_stair():
    raised = laid(("door", 200, 0, 400, 0), ("low_sloped_ladder", 0, 0, 300, 1))
    raised = replace(
        raised, massing=replace(Massing.of((Block("body", "", 1, 0, 1, 0, 1, "flat"),)), origin=(0, 0, 200))
    )
    assert swings_of(raised, np.array([0]))[0].all()


@pytest.mark.parametrize("kit", KIT_NAMES)
def test_in_any_kit_an_open_leaf_stays_in_its_swept_area(kit):
    for name, storey in (("main_door", 3.0), ("inner_door", 3.4), ("wide_door", 4.0)):
        building = laid((name, 200, 200 * (name == "wide_door"), 200, 0), storey=storey)
        (low, high), centre = swept_areas(building)[0], building.grid.centres(building.pieces)[0]
        for look in looks(building, kit)[1:]:
            mesh = Kit(kit).mesh(*look[:3])
            angle = np.radians(mesh.hinge.amount * (mesh.hinge.motion == "swing"))
            turn = np.array([(np.cos(angle), np.sin(angle), 0), (-np.sin(angle), np.cos(angle), 0), (0, 0, 1)])
            points = (mesh.vertices @ turn + mesh.hinge.foot) * [1, -1, 1] + centre
            in_the_room = points[np.abs(points[:, 0] - centre[0]) > 0.16]
            assert (in_the_room >= low - 0.001).all() and (in_the_room <= high + 0.001).all(), name
            assert len(in_the_room) or mesh.hinge.motion == "slide"


def test_a_tall_barn_door_is_one_pair_of_leaves():
    building = laid(("barn_door", 200, 0, 200, 0), ("upper_barn_door", 200, 0, 600, 0))
    meshes = [Kit("western", finish=look.finish).mesh(*look[:3]) for look in looks(building, "western")]
    assert ["barn_door" in mesh.materials for mesh in meshes] == [False, False, True, True]
    assert meshes[2].vertices[:, 2].max() > 4.5


def test_a_door_that_was_never_given_a_leaf_draws_one_and_a_deleted_leaf_leaves_a_doorway():
    building = laid(("door", 200, 0, 200, 0))
    bare = replace(building, dressing=building.dressing[:0])
    deleted = replace(bare, ruled_dressing=building.dressing)
    assert [bool(looks(each)[0].variant & Variant.OPEN) for each in (building, bare, deleted)] == [True, False, True]


def test_rooms_of_one_open_plan_have_no_door_between_them():
    house = mansard.generate("house", 1, source="grammar", furniture=0).building
    inner = int((house.pieces.classes == CLASS_INDEX["inner_door"]).sum())
    for kind, leaves in (("bedroom", inner), ("dining room", 0)):
        for room in rooms_of(house):
            house = with_purpose(house, room.number, kind)
        assert inner and names(hung(house).dressing).count("inner_door_leaf") == leaves


def test_a_ruin_loses_the_leaves_of_its_broken_doors():
    ruin = mansard.generate("ruined castle", 1, source="grammar", furniture=0).building
    own, count = looks(ruin, ruin.kit), len(ruin.pieces)
    doors = {tuple(ruin.pieces.positions[n]): own[n].damage for n in np.flatnonzero(IS_DOOR[ruin.pieces.classes])}
    fates = [
        (doors[tuple(ruin.dressing.positions[n])], own[count + n].damage)
        for n in np.flatnonzero(IS_LEAF[ruin.dressing.classes])
    ]
    broken = [leaf.gone for door, leaf in fates if door.tops or door.gone]
    assert broken and all(broken)


@pytest.mark.parametrize(("name", "motions"), [("hayloft_door", ["swing", "swing"]), ("loading_dock", ["roll"])])
def test_a_hayloft_and_a_dock_have_leaves_of_their_own(name, motions):
    kit, (host, *leaves) = Kit("western"), looks(laid((name, 200, 0, 200, 0), storey=4), "western")
    assert [kit.mesh(*leaf[:3]).hinge.motion for leaf in leaves] == motions
    assert len(kit.mesh(*host[:3]).corners) < len(kit.mesh(name, 0, host.size).corners)
