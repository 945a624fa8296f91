"""Which of the slots that may stay empty are filled again."""

from dataclasses import replace

import numpy as np
import pytest

from mansard import inpaint
from mansard.engine.catalogue import Tag
from mansard.engine.editing.gaps import gaps
from mansard.engine.massing import Access, Massing
from mansard.engine.slots.occupancy import Occupancy, marked
from mansard.engine.slots.order import SlotOrder
from mansard.engine.slots.states import Slot
from mansard.engine.soundness.clearance import with_room
from mansard.tests.engine.editing.buildings import (
    BARN,
    BOX,
    HOUSE,
    HUT,
    PORCHED,
    POSTS,
    ROOFS,
    WALLS,
    furnish,
    lay,
    piece,
    plus,
    within,
    without,
)


def filled(building, gone, role, ours=False, chosen=False):
    """The places, in cells, of the slots of a role that are filled: when pieces were deleted, or `chosen`."""
    window, order = building.massing.cells.window, SlotOrder(building.massing)
    nowhere = np.zeros(window.slot_shape, bool)
    emptied = marked(window, Occupancy(building.pieces[gone], window).piece_slots) if chosen else nowhere
    always = (Slot.PARAPET, Slot.POST, Slot.LINTEL) * ours
    found = gaps(
        order, Occupancy(building.pieces[~gone], window), emptied, ~nowhere if chosen else None, always, nowhere
    )
    return {tuple(point) for point in (order.points[found & (order.roles == role)] / 2).tolist()}


def test_a_partition_is_sampled_again_if_it_was_chosen_and_not_if_it_was_deleted():
    gone = within(lay(BOX), x=1.5, y=1, z=0.5)
    assert filled(lay(BOX), gone, Slot.PARTITION, chosen=True) == {(1.5, 1, 0.5)}
    assert not filled(lay(BOX), gone, Slot.PARTITION)


def test_a_new_floor_gets_partitions_round_it():
    found = filled(lay(HOUSE), within(lay(HOUSE), x=3, y=2, z=1), Slot.PARTITION)
    assert found == {(2.5, 2, 1.5), (3.5, 2, 1.5), (3, 1.5, 1.5), (3, 2.5, 1.5)}


def test_partitions_are_taken_to_have_gone_with_the_walls_and_the_roof_but_not_with_the_roof_alone():
    assert (2.5, 2, 0.5) in filled(lay(BARN), within(lay(BARN), z=(0.1, 9)), Slot.PARTITION)
    assert not filled(lay(BARN), within(lay(BARN), z=(1, 9)), Slot.PARTITION)


def test_a_parapet_comes_back_if_most_of_it_stands_or_we_built_it():
    one, all_of_it = within(lay(BOX), x=0, y=-0.5, z=(2, 3)), within(lay(BOX), WALLS, z=(2, 3))
    assert filled(lay(BOX), one, Slot.PARAPET) == {(0, -0.5, 2.5)}
    assert not filled(lay(BOX), all_of_it, Slot.PARAPET)
    assert len(filled(lay(BOX), all_of_it, Slot.PARAPET, ours=True)) == 14


def test_a_parapet_comes_back_beside_other_damage():
    gone = within(lay(BOX), WALLS, z=(2, 3)) | within(lay(BOX), x=0, y=1, z=2)
    assert filled(lay(BOX), gone, Slot.PARAPET) == {(-0.5, 1, 2.5)}


def test_no_column_is_put_before_a_gate():
    porched = furnish(
        replace(Massing.of(PORCHED[::-1]), access=(Access("gate", 2, 2, 1), *lay(PORCHED).massing.access[:1]))
    )
    assert filled(porched, within(porched, Tag.COLUMN, x=(0.5, 1.5)), Slot.POST, ours=True) == {(0.5, 4.5, 0.5)}


def test_no_column_or_beam_is_put_in_an_arch():
    arched = plus(
        lay(PORCHED), *(piece("inverted_right_angle_wall", x, 4.5, 0.5, turn) for x, turn in ((1, 1), (0, 3)))
    )
    gone = within(arched, POSTS, x=(0, 1.5), y=4.5)
    assert filled(arched, gone, Slot.POST, ours=True) == {(1.5, 4.5, 0.5)}
    assert not filled(arched, gone, Slot.LINTEL, ours=True)


def test_half_of_a_ridge_gets_its_other_half():
    gone = within(lay(HUT), ROOFS, x=0, y=(0, 1))
    assert gone.sum() == 1 and inpaint(without(lay(HUT), gone)).added.same_set_as(lay(HUT).pieces[gone])


def test_an_upstairs_door_gets_its_balcony():
    opened = plus(without(lay(BOX), within(lay(BOX), x=3.5, y=1, z=1.5)), piece("door", 3.5, 1, 1.5))
    assert inpaint(opened).added.same_set_as(piece("balcony", 3.75, 1, 1.25))


@pytest.mark.parametrize(("x", "has_room"), [(0.5, False), (0.52, False), (1.5, True)])
def test_a_new_piece_needs_its_place_free(x, has_room):
    assert with_room(piece("wall", x, 0, 0.5), piece("wall", 0.5, 0, 0.5)).tolist() == [has_room]


def test_a_parapet_is_not_built_into_a_piece_in_its_way():
    crossed = plus(without(lay(BOX), within(lay(BOX), x=0, y=-0.5, z=(2, 3))), piece("railing", 0, -0.5, 2.125))
    edit = inpaint(crossed)
    assert edit.report.sound and not len(edit.added)
