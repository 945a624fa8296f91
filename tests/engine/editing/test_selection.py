import numpy as np
import pytest

from mansard import MansardError, add_storey, grow_wing, inpaint, select
from mansard.engine.catalogue import IS_ROOF
from mansard.tests.engine.editing.buildings import HOUSE, WALLS, WINGED, box, lay, piece, plus, within


def test_the_parts_share_out_the_building(house):
    parts = [select(house, roof=True), *(select(house, storey=storey) for storey in range(1, 8))]
    assert (np.sum(parts, axis=0) == 1).all() and parts[0][IS_ROOF[house.pieces.classes]].all()
    front, back = (house.pieces.positions[select(house, facade=side), 1] for side in ("front", "back"))
    assert front.mean() > back.mean() + 400


def test_walls_and_partitions_are_chosen_apart():
    house = lay(HOUSE)
    inner = select(house, kind="partition") | select(house, kind="inner_door")
    assert np.array_equal(inner, within(house, WALLS, x=1.5, y=(0, 3), z=(0.5, 1.5)) & ~select(house, kind="railing"))
    assert not (inner & select(house, kind="wall")).any()


@pytest.mark.parametrize(
    "edit",
    [
        lambda building: building,
        lambda building: add_storey(building).building,
        lambda building: grow_wing(building, box((1, 3), (3, 7), 2)).building,
        lambda building: inpaint(plus(building, piece("foundation", 8, 1, 0))).building,
        lambda building: inpaint(building, select(building, block="right wing", roof=True), "flat roof").building,
    ],
    ids=["as built", "a storey", "a wing", "by hand", "another roof"],
)
def test_a_block_is_chosen_by_its_name_whatever_is_edited_elsewhere(edit):
    building = edit(lay(WINGED))
    assert np.array_equal(select(building, block="left wing"), within(building, x=(-9, -1)))


def test_an_unknown_block_is_answered_with_the_known_ones():
    with pytest.raises(MansardError, match="main block, left wing, right wing"):
        select(lay(WINGED), block="tower")
