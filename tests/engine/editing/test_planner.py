from dataclasses import replace

import numpy as np
import pytest

from mansard import Grid, check, grow_wing, inpaint
from mansard.engine.massing import Access, Massing
from mansard.tests.engine.editing.buildings import (
    BARN,
    BOX,
    HOUSE,
    ROOFS,
    STAIRS,
    bare,
    block,
    box,
    count,
    furnish,
    lay,
    piece,
    plus,
    uses_of,
    within,
    without,
)


def test_new_roofing_meets_the_old_where_no_block_has_such_a_roof():
    # The valley is where two roofs cross.
    crossed = bare(lay((block("body", 1, (0, 4), (0, 6), "gabled_y"), block("body", 1, (0, 4), (2, 4), "gabled_x"))))
    gone = within(crossed, ROOFS, x=0, y=2)
    assert inpaint(without(crossed, gone)).added.same_set_as(crossed.pieces[gone])


def test_new_roofing_meets_the_gables_that_stand():
    crossed = bare(lay((block("body", 1, (0, 4), (0, 6), "gabled_y"), block("body", 1, (0, 4), (2, 4), "gabled_x"))))
    gone = within(crossed, ROOFS, x=0, y=(2, 3))
    assert inpaint(without(crossed, gone)).added.same_set_as(crossed.pieces[gone])


@pytest.mark.parametrize("seed", range(3))
def test_new_stairs_and_doors_keep_out_of_cells_that_are_too_narrow(seed):
    grid = Grid((1.0, 1.0, 3.0, 1.0), (1.0, 3.0, 1.0), (3.0,))
    ground = replace(without(bare(lay(BOX)), ~within(lay(BOX), z=0)), grid=grid)
    edit = inpaint(ground, prompt="two storeys, balconies", seed=seed)
    assert edit.repairs == 0 and check(edit.building.pieces, grid).sound
    assert edit.added.positions[within(edit.building, STAIRS)[len(ground.pieces) :], :2].tolist() == [[800, 400]]


def test_a_new_stair_goes_where_the_floor_is_open():
    for seed in range(3):
        stairless = without(bare(lay(HOUSE)), within(lay(HOUSE), STAIRS))
        edit = inpaint(stairless, seed=seed)
        assert edit.repairs == 0 and np.array_equal(
            edit.added.positions, lay(HOUSE).pieces.positions[within(lay(HOUSE), STAIRS)]
        )


def test_a_wing_that_joins_only_behind_a_stair_gets_a_way_of_its_own():
    house = furnish(replace(Massing.of(BOX), access=(Access("long_stair", 1, 0, 0, 0, 1), Access("door", 0, 2, 1))))
    edit = grow_wing(house, box((1, 3), (-2, 0), 2))
    assert edit.report.sound and count(edit.added, "door", "wide_door")
    assert count(edit.added, "switchback_stair", "spiral_stair")


def test_a_floor_that_walls_part_from_the_entrance_gets_its_own():
    parted = plus(
        without(bare(lay(BARN)), within(lay(BARN), x=1.5, y=(0, 3), z=0.5)),
        *(piece("partition", 1.5, y, 0.5) for y in range(4)),
    )
    opened = without(parted, within(parted, x=-0.5, y=1, z=0.5) | within(parted, x=3.5, y=1, z=0.5))
    for seed in range(3):
        edit = inpaint(opened, seed=seed)
        assert (
            edit.report.sound
            and edit.repairs == 0
            and len([way for way in edit.building.massing.access if way.kind == "door"]) == 2
        )


def test_a_turret_that_no_stair_can_reach_is_left_hollow():
    house = furnish(replace(Massing.of(BOX), access=(Access("long_stair", 1, 0, 0, 0, 1), Access("door", 0, 2, 1))))
    edit = grow_wing(house, box((1, 3), (0, 1), 3))
    assert edit.report.sound and uses_of(edit.building)[1, 0, 2] == "hall"


@pytest.mark.parametrize("seed", range(4))
def test_a_new_stair_does_not_cut_a_floor_in_two(seed):
    edit = grow_wing(lay(HOUSE), box((2, 5 + seed % 2), (0, 1), 4), seed=seed // 2)
    assert edit.report.sound and edit.repairs == 0
