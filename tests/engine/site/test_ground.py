import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, DIRECTIONS, IS_DOOR, NET_EXTENTS
from mansard.engine.furnishing import IS_FURNITURE
from mansard.engine.massing.cells import PORCH
from mansard.engine.restyling.dressing import with_furniture
from mansard.engine.shaping import bends_of
from mansard.engine.shaping.on_site import IS_GROUNDWORK, STANDS_ON_LAND
from mansard.engine.site.cellar_rooms import cellar_rooms
from mansard.engine.site.router import IS_STEPS

SQUARE = np.array([(-90, -90), (90, -90), (90, 90), (-90, 90)], float)


def slope(x, y, height=20):
    return mansard.Ground(np.column_stack([SQUARE, SQUARE @ (x, y) + height]), [(0, 1, 2), (0, 2, 3)])


@cache
def made(prompt):
    return mansard.generate(prompt, 1, furniture=0).building


def names(items):
    return set(np.array(CLASS_NAMES)[items.classes])


def over_the_land(building, items, ground):
    """Metres from the foot of each item's box down to the ground."""
    feet = building.grid.to_metres(items.positions - NET_EXTENTS[items.classes] * [0, 0, 1]) + building.location
    return feet[:, 2] - ground.heights(feet[:, :2] * [1, -1])


def test_heights_are_those_of_the_highest_layer_and_nan_beyond_the_mesh():
    low, deck = slope(0.1, 0.2), np.column_stack([SQUARE / 9, np.full(4, 50)])
    ground = mansard.Ground(np.vstack([low.vertices, deck]), np.vstack([low.triangles, low.triangles + 4]))
    np.testing.assert_allclose(ground.heights([(0, 0), (30, 30), (90, 90), (91, 0)]), [50, 29, 47, np.nan])


@pytest.mark.parametrize(
    "mesh", [([], []), ([(0, 0, 0)], [(0, 1, 2)]), ([(0, 0, np.inf)] * 3, [(0, 1, 2)]), ("a", "b")]
)
def test_a_bad_mesh_is_refused(mesh):
    with pytest.raises(mansard.MansardError):
        mansard.Ground(*mesh)


def test_a_building_beside_the_ground_is_refused():
    with pytest.raises(mansard.MansardError, match="no ground under"):
        mansard.fit_to_ground(replace(made("hut"), location=(500, 0, 0)), slope(0, 0))


def test_level_ground_only_sets_the_height():
    building = mansard.fit_to_ground(made("medieval cottage"), slope(0, 0)).building
    assert building.location == (0, 0, 20) and building.dressing.same_set_as(made("medieval cottage").dressing)


@pytest.mark.parametrize(
    ("prompt", "work"),
    [("medieval cottage", "cellar_wall"), ("log cabin", "land_post"), ("japanese house", "battered_wall")],
)
def test_it_meets_a_slope_as_its_style_suggests_and_all_reaches_the_land(prompt, work):
    edit = mansard.fit_to_ground(made(prompt), ground := slope(0.1, 0.35))
    building, items = edit.building, edit.building.dressing
    assert edit.report.sound and work in names(items) and IS_STEPS[items.classes].any()
    assert over_the_land(building, building.pieces[building.pieces.positions[:, 2] == 0], ground).min() > 0
    bends, which = bends_of(building, works := items[IS_GROUNDWORK[items.classes]])
    depths = np.array([bend.drop[0] if bend.drop else np.inf for bend in bends])[which]
    assert (depths > over_the_land(building, works, ground)).all()


def test_a_lower_storey_that_clears_the_land_is_a_furnished_room_with_a_door(by_rules):
    deep = by_rules("", "timber", mansard.Grid.even(3, 3), (1, -2, 2, -3, 3, "gabled_y"), type="tavern")
    gentle, steep = (mansard.fit_to_ground(with_furniture(deep), slope(0, rise)).building for rise in (0.1, 0.3))
    (room,), items = cellar_rooms(steep), steep.dressing
    assert not cellar_rooms(gentle) and 8 <= len(room.cells) < 24 and mansard.check_building(steep).sound
    assert (items.classes == CLASS_INDEX["cellar_door"]).sum() == 1 and "cellar_window" in names(items)
    assert over_the_land(steep, items[items.classes == CLASS_INDEX["cellar_floor"]], slope(0, 0.3)).min() > 0
    stores = items[IS_FURNITURE[items.classes] & (items.positions[:, 2] < 0)]
    assert len(stores) > 5 and set(map(tuple, np.rint(stores.positions[:, :2] / 400).tolist())) <= set(room.cells)


def test_a_porch_with_no_door_gets_steps_too():
    forge = mansard.generate("forge", 1, source="grammar", furniture=0).building
    building, cells = mansard.fit_to_ground(forge, slope(-0.3, 0)).building, forge.massing.cells
    steps = building.dressing[IS_STEPS[building.dressing.classes]]
    behind = np.rint(steps.positions[:, :2] / 400 - DIRECTIONS[steps.turns] / 2).astype(int) - cells.window[:2]
    assert PORCH in cells.use[*behind.T, 0]


def test_a_causeway_leads_out_of_a_recess_where_no_steps_would_fit():
    castle = mansard.generate("small castle with round towers", 1, source="grammar", furniture=0).building
    edit = mansard.fit_to_ground(castle, slope(0, 0.45))
    assert edit.report.sound and names(edit.building.dressing) & {"left_causeway", "right_causeway"}


def test_dressing_and_traces_stand_on_the_land():
    building = mansard.fit_to_ground(made("overgrown hut with a fence"), ground := slope(0.3, 0.1)).building
    items = building.dressing[STANDS_ON_LAND[building.dressing.classes]]
    items = items[np.abs(items.positions[:, :2]).max(axis=1) > np.abs(building.pieces.positions[:, :2]).max() + 50]
    assert {"fence_length", "long_grass"} <= names(items)
    assert np.abs(over_the_land(building, items, ground)).max() < 0.45


def test_the_walk_starts_from_the_real_land():
    building = mansard.fit_to_ground(made("medieval cottage"), slope(0, 0.35)).building
    bare = replace(building, dressing=building.dressing[~IS_STEPS[building.dressing.classes]])
    assert mansard.check(bare.pieces, bare.grid).sound
    assert [fault.message for fault in mansard.check_building(bare).faults] == ["there is no entrance"]


def test_a_door_over_a_cliff_moves_to_where_the_land_is():
    building = made("medieval cottage")
    edge = -building.grid.centres(building.pieces)[:, 1].max() + 0.5
    rows = [(x, y, z) for y, z in ((-90, -40), (edge - 0.5, -40), (edge, 0), (90, 0)) for x in (-90, 90)]
    cliff = mansard.Ground(rows, [(n, n + 1, n + 2) for n in range(6)])
    edit = mansard.fit_to_ground(
        building, cliff, [mansard.Neighbour([(x, -9), (2 * x, -9), (2 * x, edge), (x, edge)]) for x in (-7, 7)]
    )
    outer = edit.building.pieces[
        IS_DOOR[edit.building.pieces.classes] & (np.array(CLASS_NAMES)[edit.building.pieces.classes] != "inner_door")
    ]
    assert edit.report.sound and len(outer) and 1 not in outer.turns


def test_a_wing_that_grows_into_the_hill_raises_the_building():
    building = mansard.fit_to_ground(made("medieval cottage"), ground := slope(0, 0.3)).building
    back = building.pieces.positions[:, 1].min()
    grown = mansard.grow_wing(building, np.array([(-200, back - 800, 0), (200, back, 400)])).building
    floors = grown.pieces[grown.pieces.positions[:, 2] == 0]
    assert grown.location[2] > building.location[2] + 1 and over_the_land(grown, floors, ground).min() > 0
    assert mansard.check_building(grown).sound


def test_its_site_survives_a_file_and_damage_to_it_is_named(tmp_path):
    building = mansard.fit_to_ground(made("log cabin"), slope(0.2, 0.2)).building
    mansard.write_building(building, path := tmp_path / "a.json")
    read = mansard.read_building(path)
    assert bends_of(read, read.dressing)[0] == bends_of(building, building.dressing)[0]
    document = json.loads(path.read_text())
    document["look"]["site"]["land"]["rows"] = 7919
    path.write_text(json.dumps(document))
    with pytest.raises(mansard.MansardError, match="land's heights"):
        mansard.read_building(path)
