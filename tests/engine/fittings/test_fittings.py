from dataclasses import replace

import numpy as np
import pytest

from mansard import check
from mansard.engine.catalogue import CELL, Tag
from mansard.engine.fittings import FITTINGS, fitted
from mansard.engine.fittings.bays import spread
from mansard.engine.fittings.finding import CLASSES, find
from mansard.engine.looks.variants import Variant, variants_of
from mansard.tests.engine.editing.buildings import BARN, BOX, HOUSE, SHAPES, WINGED, block, count, lay, within

HALL = (block("hall", 2, (0, 6), (0, 8), "gabled_y"),)
TOWER = (block("tower", 5, (0, 2), (0, 2), "conical")._replace(shape="round"),)
RIGHT, FRONT, LEFT, BACK = range(4)


def with_parts(blocks, *parts):
    building = fitted(lay(blocks), [{"kind": part} if isinstance(part, str) else part for part in parts])
    assert check(building.pieces).faults == ()
    return building


def only(building, *names):
    return building.pieces[
        np.array([count(building.pieces[n : n + 1], *names) for n in range(len(building.pieces))]) > 0
    ]


@pytest.mark.parametrize("number", [0, 1, 2, 3])
@pytest.mark.parametrize(
    ("kind", "name", "blocks"),
    [
        ("dormer", "dormer", HOUSE),
        ("chimney", "chimney", HOUSE),
        ("chimney", "chimney", BOX),
        ("bay window", "bay_window", HOUSE),
        ("balcony", "balcony", HOUSE),
        ("garage", "garage_door", HOUSE),
        ("corbelled turret", "corbelled_turret", BOX),
        ("buttress", "buttress", BARN),
        ("window", "window_wall", HOUSE),
    ],
)
def test_a_count_is_exact(kind, name, blocks, number):
    pieces = with_parts(blocks, {"kind": kind, "count": number}).pieces
    assert count(pieces, name) == len(find(pieces, kind).indices) == number


@pytest.mark.parametrize("kind", FITTINGS)
def test_every_kind_is_built_and_found_and_leaves_any_shape_sound(kind):
    assert kind in CLASSES
    built = [len(find(with_parts(blocks, kind).pieces, kind).indices) for blocks in (*SHAPES.values(), HALL, TOWER)]
    assert np.count_nonzero(built) >= 5


@pytest.mark.parametrize("seed", range(12))
def test_many_kinds_at_once_leave_it_sound(seed):
    rng = np.random.default_rng(seed)
    with_parts([*SHAPES.values()][seed], *map(str, rng.choice(list(FITTINGS), 9, replace=False)))


@pytest.mark.parametrize(("side", "turn"), [("right", RIGHT), ("front", FRONT), ("left", LEFT), ("back", BACK)])
@pytest.mark.parametrize("kind", ["balcony", "bay window"])
def test_a_side_and_a_storey_hold(kind, side, turn):
    placed = only(with_parts(HOUSE, {"kind": kind, "side": side, "storey": 2, "count": 2}), *CLASSES[kind])
    assert placed.turns.tolist() == [turn] * 2 and (placed.positions[:, 2] // CELL == 1).all()


def test_dormers_face_the_street_first_and_are_evenly_spaced():
    long = (block("body", 1, (0, 7), (0, 4), "mansard"),)
    dormers = only(with_parts(long, {"kind": "dormer", "count": 3}), "dormer")
    assert sorted(dormers.positions[:, :2].tolist()) == [[x * CELL, 3 * CELL] for x in (1, 3, 5)]


def test_half_a_storey_brings_dormers():
    assert count(fitted(replace(lay(BARN), brief={"storeys": 1.5}), []).pieces, "dormer")


def test_a_garage_takes_the_low_wing_on_its_side():
    doors = only(with_parts(WINGED, {"kind": "garage", "side": "left", "count": 2}), "garage_door")
    assert sorted(doors.positions[:, 0] / CELL) == [-3, -2] and (doors.turns == FRONT).all()


def test_a_hangar_door_is_one_wide_and_high_door_and_the_only_entrance():
    building = with_parts(HALL, "hangar door")
    assert count(building.pieces, "hangar_door") == count(building.pieces, "upper_hangar_door") == 4
    assert len(find(building.pieces, "door").indices) == 1 and not count(building.pieces, "door", "main_door")


def test_no_windows_at_the_back_leaves_the_rest():
    before, after = lay(HOUSE), with_parts(HOUSE, {"kind": "window", "count": 0, "side": "back"})
    assert within(before, Tag.WINDOW, y=-0.5).any() and not within(after, Tag.WINDOW, y=-0.5).any()
    assert within(after, Tag.WINDOW).sum() == within(before, Tag.WINDOW, y=(0, 9)).sum()


@pytest.mark.parametrize(("form", "name"), [("slit", "slit_window"), ("barred", "barred_window")])
def test_a_form_changes_every_window(form, name):
    pieces = with_parts(HOUSE, {"kind": "window", "form": form}).pieces
    assert count(pieces, name) == count(lay(HOUSE).pieces, "window_wall") and not count(pieces, "window_wall")


def test_a_false_front_is_as_high_as_the_gable_behind_it():
    building = with_parts((block("body", 1, (0, 3), (0, 4), "gabled_y"),), "false front")
    tops = building.pieces.positions[:, 2] + building.pieces.half_extents()[:, 2]
    assert only(building, "false_front").positions[:, 2].max() + CELL / 4 == tops[within(building, Tag.ROOF)].max()


def test_a_tower_is_ringed_at_the_top():
    building = with_parts(TOWER, {"kind": "balcony", "side": "top"})
    assert (only(building, "ring_balcony").positions[:, 2] // CELL).tolist() == [4] * 8
    assert len(find(building.pieces, "balcony").indices) == within(building, Tag.DOOR, z=4.5).sum() == 1


def test_chimney_pieces_put_an_end_to_the_drawn_ones():
    drawn = [(variants_of(each.pieces) & Variant.CHIMNEY).any() for each in (lay(BARN), with_parts(BARN, "chimney"))]
    assert drawn == [True, False]


def test_stilts_lift_the_building_and_only_their_stair_leads_in():
    building = with_parts(HOUSE, "stilts")
    assert (only(building, "foundation").positions[:, 2] == CELL).all() and building.massing.origin[2] == CELL
    assert count(building.pieces, "stilt") == 6 * 5
    faults = check(building.pieces[~within(building, Tag.STAIR, z=0.5)]).faults
    assert [fault.message for fault in faults] == ["there is no entrance"]


def test_an_outside_stair_is_a_way_to_the_upper_floor():
    def is_sound_without_inner_stairs(building):
        return check(building.pieces[~within(building, Tag.STAIR, x=(0, 4), y=(0, 3))]).sound

    assert is_sound_without_inner_stairs(with_parts(HOUSE, "outside stair"))
    assert not is_sound_without_inner_stairs(lay(HOUSE))


def test_an_outside_stair_opens_the_parapet_of_a_terrace():
    low = (block("body", 1, (0, 4), (0, 3)),)
    assert count(with_parts(low, "outside stair").pieces, "railing") == count(lay(low).pieces, "railing") - 1


@pytest.mark.parametrize(("places", "number", "chosen"), [(5, 1, [2]), (5, 2, [1, 3]), (4, 2, [0, 3]), (2, 3, [0, 1])])
def test_a_row_is_filled_symmetrically(places, number, chosen):
    assert spread(np.ones(places, bool), number, np.zeros(places), np.arange(places)).tolist() == chosen


def test_shutters_get_windows_that_they_fit():
    slitted = with_parts(HOUSE, {"kind": "window", "form": "slit"})
    assert count(fitted(slitted, [{"kind": "shutters"}]).pieces, "window_wall") == count(slitted.pieces, "slit_window")
    assert not count(fitted(slitted, [{"kind": "shutters", "usual": True}]).pieces, "window_wall")


def test_on_stilts_each_entrance_has_a_stair():
    apart = tuple(block("body", 1, (x, x + 2), (0, 2)) for x in (0, 3))
    assert count(with_parts(apart, "stilts").pieces, "outside_stair") == 2


def test_a_clock_gets_a_blank_wall_on_its_tower():
    tower = with_parts(SHAPES["steepled"], "clock")
    assert within(tower, Tag.WALL, y=4.5, z=3.5).sum() == 2 and not within(tower, Tag.WINDOW, y=4.5, z=3.5).any()


@pytest.mark.parametrize(("bays", "name"), [(3, "barn_door"), (4, "wide_barn_door")])
def test_a_barn_door_is_two_storeys_high_in_a_hall_only(bays, name):
    hall, house = (
        with_parts((block(kind, 2, (0, bays), (0, 5), "gabled_y"),), "barn door") for kind in ("hall", "body")
    )
    assert (only(hall, f"upper_{name}").positions - only(hall, name).positions).tolist() == [[0, 0, CELL]]
    (door,) = find(hall.pieces, "barn door").indices
    assert variants_of(hall.pieces)[door] & Variant.JOINS_UP
    assert (count(house.pieces, name), count(house.pieces, f"upper_{name}")) == (1, 0)
