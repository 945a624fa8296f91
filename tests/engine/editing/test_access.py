from dataclasses import replace

import numpy as np
import pytest

from mansard.engine.catalogue import Tag
from mansard.engine.editing.access import barriers, cuts_a_floor, is_clear, with_standing_access
from mansard.engine.graph import regions
from mansard.engine.massing import Access, Massing
from mansard.engine.massing.cells import ROOM
from mansard.engine.slots.occupancy import Occupancy
from mansard.tests.engine.editing.buildings import BOX, STAIRS, block, furnish, piece, plus, within, without

DOOR = Access("door", 1, 2, 1)


def tall(kind="switchback"):
    stair = Access(kind, 3, 0, 3, 0, 3) if kind == "switchback" else Access(kind, 1, 0, 0, 0, 3)
    return furnish(replace(Massing.of((block("body", 4, (0, 4), (0, 3)),)), access=(stair, DOOR)))


def occupancy_of(building):
    return Occupancy(building.pieces, building.massing.cells.window)


def standing(building):
    return with_standing_access(building.massing, occupancy_of(building)).access


@pytest.mark.parametrize("kind", ["switchback", "long_stair"])
def test_one_flight_is_carried_up_and_down_through_the_holes_that_are_left(kind):
    whole = tall(kind)
    assert standing(without(whole, within(whole, STAIRS) & ~within(whole, z=(1, 2)))) == whole.massing.access


def test_a_stair_stops_under_a_floor():
    capped = plus(without(tall(), within(tall(), STAIRS, z=2.5)), piece("floor", 3, 0, 3))
    assert standing(capped)[0].top == 2


def test_a_ladder_is_not_carried_up_to_a_floor_that_has_room_for_a_stair():
    shell = without(tall(), within(tall(), z=(0.9, 9)) | within(tall(), STAIRS))
    assert standing(plus(shell, piece("straight_ladder", 0.5, 1, 0.5)))[0] == Access("ladder", 0, 1, 0, 0, 1)


def test_a_stair_is_not_carried_up_through_the_middle_of_a_narrow_floor():
    stair = Access("switchback", 1, 0, 2, 0, 1)
    lower = furnish(replace(Massing.of(BOX), access=(stair, DOOR)))
    narrowing = Massing.of((*BOX, block("body", 3, (0, 4), (0, 1))))
    left = Occupancy(lower.pieces[within(lower, z=(0, 1.9))], narrowing.cells.window)
    assert with_standing_access(narrowing, left).access[0] == stair


def test_a_door_may_be_hung_either_way_round():
    turned = plus(without(tall(), within(tall(), x=1, y=2.5, z=0.5)), piece("door", 1, 2.5, 0.5, 3))
    assert standing(turned) == tall().massing.access


def test_a_way_is_clear_only_where_nothing_stands():
    whole, gutted = occupancy_of(tall()), occupancy_of(without(tall(), within(tall(), x=0, y=(0, 9), z=(0.1, 9))))
    for way in (Access("switchback", 0, 2, 1, 0, 1), Access("door", 0, 2, 1)):
        assert is_clear(gutted, way) and not is_clear(whole, way)


def test_a_stair_may_not_take_the_only_way_through_a_partition():
    building, occupancy = tall(), occupancy_of(tall())
    door_y = round(building.pieces.positions[within(building, Tag.DOOR, x=1.5, z=0.5)][0, 1] / 400)
    free, barred = building.massing.cells.use == ROOM, barriers(occupancy, ())
    assert cuts_a_floor(occupancy, barred, free, Access("switchback", 1, door_y, 0, 0, 1))
    assert not cuts_a_floor(occupancy, barred, free, Access("switchback", 0, 0, 3, 0, 1))


@pytest.mark.parametrize("kind", ["switchback", "long_stair"])
def test_a_stair_cannot_be_crossed_from_side_to_side(kind):
    window, stair = tall().massing.cells.window, Access(kind, 1, 1, 0, 0, 1)
    corridor = np.zeros(window.shape, bool)
    corridor[window.cell(1, 0)[0], 1:4, 0] = True
    parts = regions(corridor, barriers(Occupancy(tall().pieces[:0], window), [stair]))
    assert len(set(parts[corridor])) == 3
