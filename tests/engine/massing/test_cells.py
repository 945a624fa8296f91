import json
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from mansard import check
from mansard.engine.catalogue import CLASS_NAMES, IS_DOOR, IS_SLAB, Tag, tagged
from mansard.engine.massing import Block, Cells, Massing
from mansard.engine.massing.blocks import named
from mansard.engine.massing.cells import HALL, NEIGHBOUR, OUTSIDE, PORCH, ROOF, ROOM
from mansard.engine.massing.storage import massing_from_json, massing_to_json
from mansard.engine.massing.window import Window
from mansard.engine.procedural import fill_slots
from mansard.engine.procedural.design import make_design
from mansard.engine.slots.order import SlotOrder
from mansard.engine.slots.rooms import with_rooms
from mansard.engine.slots.states import IS_FACADE
from mansard.engine.validation import Malformed

MAIN = Block("body", "", 3, -2, 2, -1, 1, "gabled_x")


def built(massing):
    design = make_design({"type": "house", "windows": "lots of", "balconies": "no"}, Random(0))
    order, states = fill_slots(massing, design, Random(0))
    pieces, _ = order.pieces(states)
    assert check(pieces).faults == ()
    return with_rooms(order.massing, pieces), pieces


def column(cells, x, y):
    return np.trim_zeros(cells.use[cells.window.cell(x, y)], "b").tolist()


def changed(massing, name, index, value):
    arrays = massing.cells.arrays()
    arrays[name][index] = value
    cells = replace(massing.cells, **arrays)
    return replace(massing, cells=cells.within(cells.window | cells.least_window))


def test_each_cell_has_its_use():
    hall, porch = Block("hall", "", 2, 2, 4, -1, 1, "flat"), Block("porch", "", 1, -2, 0, 0, 2, "flat")
    cells = Cells.of([MAIN, hall, porch, Block("arch", "", 1, 0, 1, -1, 1, "flat")])
    assert column(cells, 1, 0) == [ROOM, ROOM, ROOM, ROOF] and column(cells, 0, 0) == [PORCH, ROOM, ROOM, ROOF]
    assert column(cells, 3, 0) == [ROOM, HALL] and column(cells, -1, 1) == [PORCH] and not column(cells, 3, 1)


def test_cells_are_equal_whatever_their_windows():
    cells = Cells.of([MAIN])
    wider = cells.within(Window.around(-9, 9, -9, 9, 12))
    assert wider == cells and hash(wider) == hash(cells) and wider.moved(1, 0) != cells


def test_a_hall_has_no_upper_floor_and_is_one_room():
    massing, pieces = built(Massing.of((MAIN._replace(kind="hall"),)))
    assert IS_SLAB[pieces.classes].sum() == 8 and [way.kind for way in massing.access] == ["door"]
    assert set(massing.cells.room[massing.cells.inside]) == {1}


def test_a_body_keeps_its_floors_where_it_rises_through_a_hall():
    cells = Cells.of([MAIN, Block("hall", "", 2, -3, 3, -2, 2, "flat")])
    assert cells.use[*cells.window.cell(0, 0), :3].tolist() == [ROOM] * 3
    assert cells.use[*cells.window.cell(2, 1), :2].tolist() == [ROOM, HALL]


def test_a_block_may_hang_over_open_air_or_over_another_roof():
    bridge, shed = Block("body", "", 3, 1, 4, -1, 1, "flat", base=2), Block("body", "", 1, 1, 3, -1, 1, "flat")
    massing, pieces = built(Massing.of((MAIN, shed, bridge)))
    assert column(massing.cells, 3, 0) == [OUTSIDE, OUTSIDE, ROOM] and column(massing.cells, 2, 0) == [
        ROOM,
        OUTSIDE,
        ROOM,
    ]
    slabs = pieces.positions[IS_SLAB[pieces.classes]]
    assert [sorted(slabs[(slabs[:, :2] == (x, 0)).all(axis=1), 2]) for x in (800, 1200)] == [
        [0, 400, 800, 1200],
        [800, 1200],
    ]


def test_a_party_wall_is_blind_up_to_the_neighbours_top():
    massing, pieces = built(changed(Massing.of((MAIN,)), "use", np.s_[0, 1:3, :2], NEIGHBOUR))
    x, _, z = pieces.positions.T
    assert {CLASS_NAMES[each] for each in pieces.classes[(x == -1000) & (z < 800)]} == {"wall"}
    order = SlotOrder(massing)
    assert IS_FACADE[order.roles[(order.points[:, [0, 2]] == (-5, 5)).all(axis=1)]].tolist() == [True, True]


def test_no_window_is_buried_and_the_door_is_where_the_land_is_level():
    _, pieces = built(changed(Massing.of((MAIN,)), "ground", np.s_[:, 3], 300))
    _, y, z = pieces.positions.T
    assert {CLASS_NAMES[each] for each in pieces.classes[(y == 200) & (z == 200)]} == {"wall"}
    assert (
        tagged(Tag.WINDOW)[pieces.classes[(y == 200) & (z == 600)]].any() and IS_DOOR[pieces.classes[y == -600]].any()
    )


def test_a_tower_gets_a_spiral_and_the_house_a_switchback():
    massing, _ = built(Massing.of((MAIN, Block("tower", "", 6, 1, 3, 0, 2, "hipped"))))
    assert [(way.kind, way.bottom, way.top) for way in massing.access[:2]] == [("switchback", 0, 2), ("spiral", 2, 5)]


def test_blocks_are_named_for_where_they_stand_and_keep_their_names():
    wing, tower = Block("body", "x", 2, 2, 5, -1, 1, "flat"), Block("tower", "", 5, -3, -1, 0, 2, "flat")
    blocks = named([MAIN, wing, tower, tower._replace(storeys=6)])
    assert [b.name for b in blocks] == ["main", "right wing", "left wing", "front left tower", "front left tower 2"]
    renamed = blocks[2]._replace(name="kitchen")
    assert named([MAIN, renamed._replace(name="", x0=-6)], [renamed])[1].name == "kitchen"


@pytest.fixture(scope="module")
def stored():
    massing = changed(changed(Massing.of((MAIN,)), "ground", np.s_[:, 0], -120), "use", np.s_[0, 1:3, :2], NEIGHBOUR)
    massing, _ = built(massing)
    return replace(massing, blocks=named(massing.blocks), cells=replace(massing.cells, room_kinds={1: "kitchen"}))


def test_a_massing_survives_its_json(stored):
    assert massing_from_json(json.loads(json.dumps(massing_to_json(stored)))) == stored


@pytest.mark.parametrize(
    ("key", "change", "cause"),
    [
        ("cells", {"use": ["cellar"]}, "use cannot be"),
        ("cells", {"use": ["room"] * 41}, "use cannot be"),
        ("cells", {"x": 99}, "x cannot be"),
        ("cells", {"use": ["room"], "corners": [0, 0, 2, 2]}, "does not lie on"),
        ("cells", {"corners": [2, 2]}, "corners cannot be"),
        ("blocks", {"base": 3}, "no size"),
        ("access", {"top": 7}, "not within the building"),
        ("access", {"x": 9}, "not within the building"),
        ("rooms", {"kind": "dungeon"}, "kind cannot be"),
    ],
)
def test_a_damaged_massing_names_its_fault(stored, key, change, cause):
    document = json.loads(json.dumps(massing_to_json(stored)))
    document[key][0] |= change
    with pytest.raises(Malformed, match=cause):
        massing_from_json(document)
