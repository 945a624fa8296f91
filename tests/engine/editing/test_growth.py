from dataclasses import replace

import numpy as np
import pytest

from mansard import MansardError, add_storey, check, grow_wing, inpaint, select
from mansard.engine.massing import Access, Massing
from mansard.tests.engine.editing.buildings import (
    BARN,
    BOX,
    HOUSE,
    ROOFS,
    SHAPES,
    SLABS,
    STAIRS,
    TURRETED,
    WALLS,
    WELL,
    WINGED,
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


def gone_in(building, edit):
    return building.pieces[np.setdiff1d(np.arange(len(building.pieces)), edit.kept)]


def test_a_storey_lifts_the_roof_unchanged(house):
    edit = add_storey(house)
    rise = edit.building.pieces.positions[: len(edit.kept)] - house.pieces.positions[edit.kept]
    assert check(edit.building.pieces).sound and edit.removed <= 2
    assert {tuple(row) for row in rise.round(3).tolist()} == {(0, 0, 0), (0, 0, 400)}
    assert edit.building.massing.cells.indoor.max() == 3
    assert check(add_storey(edit.building).building.pieces).sound
    with pytest.raises(MansardError, match="locked"):
        add_storey(house, locked=select(house, roof=True))


def test_a_storey_goes_on_the_widest_part_and_lifts_a_tower():
    found = uses_of(add_storey(lay(TURRETED)).building)
    assert [max(z for x, y, z in found if (x, y) == column) for column in ((3, 3), (0, 0))] == [1, 3]


@pytest.mark.parametrize("blocks", SHAPES.values(), ids=SHAPES)
def test_any_shape_takes_a_storey_and_a_wing(blocks):
    assert add_storey(lay(blocks)).report.sound and grow_wing(lay(blocks), box((1, 3), (-3, 2), 2)).report.sound


def test_the_guard_at_the_foot_of_the_next_flight_gives_way_and_the_stair_goes_on():
    stair = Access("long_stair", 1, 0, 0, 0, 1)
    house = furnish(replace(Massing.of(BOX), access=(stair, Access("door", 0, 2, 1))))
    edit = add_storey(house)
    assert edit.building.massing.access[0] == stair._replace(top=2) and count(gone_in(house, edit), "railing") == 1


def test_partitions_give_way_if_they_leave_no_room_for_a_stair():
    corridor = lay((block("body", 1, (0, 4), (0, 1)),))
    rooms = plus(
        without(corridor, within(corridor, x=1.5, z=0.5)), *(piece("partition", x, 0, 0.5) for x in (0.5, 1.5, 2.5))
    )
    doors = within(rooms, WALLS, y=0.5, z=0.5)
    rooms = plus(without(rooms, doors), *(piece("door", x, 0.5, 0.5, 1) for x in range(4)))
    edit = add_storey(rooms)
    assert edit.report.sound and count(gone_in(rooms, edit), "partition") == edit.removed > 0


def test_a_ladder_into_a_tower_starts_from_the_new_storey():
    after = add_storey(lay(TURRETED, official=True)).building
    assert [(way.bottom, way.top) for way in after.massing.access if way.kind == "ladder"] == [(1, 3)]


def wing_box(building, cells_out=3, start=-1):
    wall = building.pieces.positions[select(building, facade="right", storey=1)]
    x, y, _ = wall[np.lexsort((wall[:, 1], wall[:, 0]))[-1]]
    return [x + start * 400, y - 600, 0, x + cells_out * 400, y + 200, 800]


def test_a_wing_joins_the_building_and_spares_locked_pieces(house):
    edit = grow_wing(house, wing_box(house))
    assert check(edit.building.pieces).sound and count(edit.added, "foundation") == 6
    gone = np.setdiff1d(np.arange(len(house.pieces)), edit.kept)
    assert 0 < len(gone) < 20 and gone[0] in grow_wing(house, wing_box(house), locked=gone[:1]).kept


@pytest.mark.parametrize(
    ("out", "start", "cause"),
    [(0.3, 0, "too thin"), (0, -1, "within"), (6, 4, "does not touch"), (40, 0, "at most 24")],
)
def test_a_wing_that_cannot_be_says_why(house, out, start, cause):
    with pytest.raises(MansardError, match=cause):
        grow_wing(house, [*wing_box(house, out, start)[:5], 400])


@pytest.mark.parametrize(("blocks", "flat"), [(BOX, True), (BARN, False)])
def test_a_wing_is_roofed_like_the_building(blocks, flat):
    building = replace(lay(blocks), prompt="pitched roof" if flat else "flat roof")
    for seed in range(3):
        after = grow_wing(building, box((3, 7), (0, 2), 1), seed=seed).building
        assert within(after, ROOFS, x=(5, 6)).any() != flat


def test_a_wall_stays_where_it_still_can():
    edit = grow_wing(lay(BOX), box((4, 7), (0, 3), 1))
    assert edit.report.sound and within(lay(BOX), x=3.5, z=1.5)[edit.kept].sum() == 3


def test_a_plain_wall_stays_behind_the_wings_roof():
    edit = grow_wing(lay(HOUSE), box((5, 8), (0, 4), 1))
    plain = within(lay(HOUSE), x=4.5, z=1.5) & select(lay(HOUSE), kind="wall")
    assert edit.report.sound and plain[edit.kept].sum() == plain.sum() == 2


def test_a_partition_does_not_become_an_outer_wall():
    half = without(lay(BARN), within(lay(BARN), x=(2, 9)))
    after = grow_wing(half, box((2, 4), (0, 3), 1)).building
    assert not (
        select(after, facade="right")
        & within(after, x=1.5)
        & (select(after, kind="partition") | select(after, kind="inner_door"))
    ).any()
    assert within(after, x=1.5, y=3, z=0.5).any()


def test_a_new_stair_may_pass_through_the_floors_that_a_wing_shares():
    edit = grow_wing(lay(WELL), box((0, 4), (4, 6), 4))
    assert edit.report.sound and uses_of(edit.building)[3, 5, 3] == "room"


def test_nothing_far_from_a_wing_is_taken_away():
    half = without(lay(BARN), within(lay(BARN), x=(2, 9)))
    assert np.isin(np.flatnonzero(within(half, y=(2, 9))), grow_wing(half, box((2, 4), (0, 1), 1)).kept).all()


def test_a_first_stair_is_built_in_the_storey_beneath():
    edit = add_storey(lay(BARN))
    assert edit.report.sound and within(edit.building, STAIRS, z=(0, 1)).any()


DELETIONS = {
    "all of it": {},
    "its ground floor": {"z": (0, 0.9)},
    "half of it": {"y": (2, 9)},
    "its far end": {"x": (7, 9)},
    "all but its foundations": {"z": (0.1, 9)},
    "its foundations": {"z": 0},
}


@pytest.mark.parametrize("part", DELETIONS.values(), ids=DELETIONS)
@pytest.mark.parametrize("completed", [False, True], ids=["at once", "after Complete"])
@pytest.mark.parametrize("restore_shape", [False, True])
def test_a_wing_grown_where_one_was_deleted_is_whole(part, completed, restore_shape):
    whole = lay((*HOUSE, block("body", 2, (4, 9), (1, 3), "gabled_x")))
    left = without(whole if restore_shape else bare(whole), within(whole, x=(5, 9)) & within(whole, **part))
    left = inpaint(left).building if completed else left
    # Where Complete has brought the wing back, the box has to stick out of it.
    storeys = 2 + (completed and uses_of(left) == uses_of(whole))
    after = grow_wing(left if restore_shape else bare(left), box((5, 9), (1, 3), storeys)).building
    assert check(after.pieces).sound
    assert (
        within(after, SLABS, x=(5, 8), y=(1, 2), z=0).sum()
        == 8
        <= within(after, SLABS | STAIRS, x=(5, 8), y=(1, 2), z=(0.5, 1)).sum()
    )
    assert all(uses_of(after)[x, y, z] == "room" for x in range(5, 9) for y in (1, 2) for z in range(storeys))


def test_a_smaller_wing_does_not_bring_back_the_one_that_was_deleted():
    left = without(lay(WINGED), within(lay(WINGED), x=(5, 9)))
    after = grow_wing(left, box((5, 6), (1, 3), 1)).building
    assert check(after.pieces).sound and not within(after, x=(6, 9)).any() and (7, 1, 0) not in uses_of(after)
