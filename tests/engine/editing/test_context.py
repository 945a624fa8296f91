"""Stored cells are trusted, and changed only where an edit is."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import mansard
from mansard import Building, Grid, add_storey, check, grow_wing, inpaint, select
from mansard.engine.catalogue import Tag
from mansard.engine.editing.context import EditContext
from mansard.engine.massing import Cells, Massing
from mansard.engine.massing.cells import NEIGHBOUR
from mansard.engine.massing.window import Window
from mansard.tests.engine.editing.buildings import (
    BARN,
    BOX,
    CHURCH,
    HOUSE,
    HUT,
    PORCHED,
    POSTS,
    SLABS,
    TURRETED,
    WALLS,
    WINGED,
    assert_sound_and_kept,
    bare,
    block,
    box,
    count,
    furnish,
    lay,
    piece,
    plus,
    uses,
    uses_of,
    within,
    without,
)

WIDE = Window.around(-9, 13, -6, 9, 6)


@cache
def estate():
    """A hall and a jettied bay on the left, a wing on the right, a neighbour behind, sloping land and unequal cells."""
    blocks = (
        block("body", 2, (0, 7), (0, 4), "hipped"),
        block("hall", 2, (-4, 0), (1, 3), "gabled_x"),
        block("body", 2, (0, 2), (3, 5), "gabled_y", base=1),
        block("body", 1, (6, 9), (1, 3), "gabled_x"),
    )
    cells = Cells.of(blocks, WIDE)
    arrays = cells.arrays()
    arrays["use"][*WIDE.area(block("", 0, (0, 9), (-2, 0))), :2] = NEIGHBOUR
    arrays["ground"][WIDE.area(block("", 0, (-6, -3), (0, 4)))] = 150
    grid = Grid((3.0, 2.6, 3.4, 2.8), (2.6, 3.2, 3.0), (3.6, 3.0, 2.6, 2.8))
    building = furnish(Massing(blocks, replace(cells, **arrays)), grid=grid)
    cells = building.massing.cells
    kinds = {int(cells.room[*WIDE.cell(-2, 1), 0]): "nave", int(cells.room[*WIDE.cell(0, 4), 1]): "bedroom"}
    return replace(building, massing=replace(building.massing, cells=replace(cells, room_kinds=kinds)))


def cells_of(building):
    dx, dy, _ = (round(each / 400) for each in building.massing.origin)
    return building.massing.cells.moved(dx, dy).within(WIDE)


def blocks_of(building):
    dx, dy, _ = (round(each / 400) for each in building.massing.origin)
    return {each.name: each.moved(dx, dy) for each in building.massing.blocks}


def unguarded(building):
    return without(building, within(building, WALLS, x=-0.5, y=(1, 2), z=(1, 2)))


EDITS = {
    "regenerate": lambda b: inpaint(b, within(b, x=(4, 9))),
    "complete": lambda b: inpaint(without(b, within(b, x=(4, 9)))),
    "another roof": lambda b: inpaint(b, within(b, x=(7, 9), z=(1, 9)), "flat roof"),
    "foundations by hand": lambda b: inpaint(plus(unguarded(b), piece("foundation", 7, 0, 0))),
    "a floor and walls by hand": lambda b: inpaint(
        plus(
            without(b, within(b, x=(7, 9), z=(1, 9))),
            piece("floor", 7, 1, 1),
            piece("floor", 8, 1, 1),
            piece("floor", 7, 2, 1),
            *(piece("window_wall", 8.5, y, 1.5) for y in (1, 2)),
            piece("window_wall", 8, 2.5, 1.5, 1),
        )
    ),
    "a wing": lambda b: grow_wing(b, box((4, 6), (3, 7), 3)),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_an_edit_leaves_the_cells_and_blocks_away_from_it(edit):
    before, result = estate(), edit(estate())
    after, away = result.building, np.s_[: WIDE.cell(2, 0)[0]]
    assert result.report.sound and after.grid == before.grid
    old, new = cells_of(before), cells_of(after)
    for name, array in old.arrays().items():
        assert np.array_equal(array[away], getattr(new, name)[away]), name
    assert np.array_equal(new.use == NEIGHBOUR, old.use == NEIGHBOUR) and np.array_equal(new.ground, old.ground)
    assert new.room_kinds.items() >= old.room_kinds.items() and len(old.room_kinds) == 2
    assert list(blocks_of(after).items())[:3] == list(blocks_of(before).items())[:3]


def test_a_hall_that_has_lost_its_guards_stays_one_when_a_room_is_added_beside_it():
    after = inpaint(plus(unguarded(estate()), piece("foundation", -1, 3, 0))).building
    assert uses_of(after) == uses_of(estate()) | {(-1, 3, 0): "room"}


def test_a_new_storey_leaves_what_is_under_it_and_beside_it():
    before, after = estate(), add_storey(estate()).building
    old, new = cells_of(before), cells_of(after)
    assert check(after.pieces, after.grid).sound and after.grid.storeys == (3.6, 3.0, 2.6, 2.6, 2.8)
    for name in ("use", "room"):
        assert np.array_equal(getattr(old, name)[..., :2], getattr(new, name)[..., :2])
    assert np.array_equal(new.ground, old.ground) and new.room_kinds.items() >= old.room_kinds.items()
    assert np.array_equal(new.use == NEIGHBOUR, old.use == NEIGHBOUR)
    assert [uses_of(after).get((-2, 1, z)) for z in range(3)] == ["room", "hall", "hall"]
    assert [uses_of(after).get((0, 4, z)) for z in range(3)] == [None, "room", "room"]
    raised = {name: b._replace(storeys=b.storeys + (b.storeys == 2)) for name, b in blocks_of(before).items()}
    assert blocks_of(after) == raised


def test_a_room_made_by_hand_joins_the_cells():
    after = inpaint(plus(lay(BOX), piece("foundation", 4, 1, 0))).building
    assert uses_of(after) == uses_of(lay(BOX)) | {(4, 1, 0): "room"}
    assert after.massing.blocks[0] == lay(BOX).massing.blocks[0] and len(after.massing.blocks) == 2


def test_a_massing_that_no_longer_fits_is_ignored():
    stale = replace(lay(HOUSE), massing=lay(CHURCH).massing)
    assert len(inpaint(without(stale, np.arange(len(stale.pieces)) == 0)).added) == 1


def test_what_was_deleted_comes_back_though_a_piece_was_added_beside_it():
    changed = plus(without(lay(WINGED), within(lay(WINGED), x=(5, 9))), piece("foundation", 5, 0, 0))
    assert uses_of(inpaint(changed).building) == uses_of(lay(WINGED)) | {(5, 0, 0): "room"}


def test_a_porch_that_was_deleted_comes_back_as_a_porch_beside_a_new_room():
    changed = plus(without(lay(PORCHED), within(lay(PORCHED), y=(3, 9))), piece("foundation", 4, 2, 0))
    found = uses_of(inpaint(plus(changed, piece("window_wall", 4, 2.5, 0.5, 1))).building)
    assert uses_of(lay(PORCHED)).items() <= found.items()


def test_the_old_roof_does_not_come_back_where_the_artist_builds_higher():
    roofless = without(lay(BARN), select(lay(BARN), roof=True))
    floors = lay(BARN).pieces[within(lay(BARN), SLABS)].moved((0, 0, 400))
    floors = replace(floors, classes=floors.classes * 0 + piece("floor", 0, 0, 0).classes)
    walls = lay(BARN).pieces[within(lay(BARN), Tag.WINDOW, z=0.5)].moved((0, 0, 400))
    after = inpaint(plus(roofless, floors[1:], walls)).building
    assert list(uses_of(after).values()) == ["room"] * 32


def test_a_misreading_far_from_the_artists_pieces_changes_nothing():
    # With no colonnade, the porch of a bare file would be taken for a room that has lost its walls.
    canopy = without(lay(PORCHED), within(lay(PORCHED), POSTS))
    canopy = plus(canopy, *(piece("window_wall", x, 4.5, 0.5, 1) for x in range(4)))
    canopy = plus(canopy, *(piece("wall", x, y, 0.5, turn) for x, turn in ((-0.5, 2), (3.5, 0)) for y in (3, 4)))
    context = EditContext(plus(canopy, piece("foundation", 0, -1, 0)))
    assert uses(context.infer().cells, context.origin) == uses_of(lay(PORCHED)) | {(0, -1, 0): "room"}


def test_a_stray_piece_far_away_is_left_alone():
    far = plus(lay(BOX), piece("rectangular_column", 40.5, 0.5, 0.5))
    assert len(inpaint(without(far, within(far, x=0, y=0, z=2))).added) == 1


def test_a_piece_that_hangs_below_the_ground_does_not_lower_it():
    assert EditContext(plus(bare(lay(BOX)), piece("wall", -0.5, 0, -0.5))).origin[2] == 0
    raised = Building((lay(BOX).pieces + piece("wall", -0.5, 0, -0.5)).moved((0, 0, 800)))
    assert EditContext(raised).origin[2] == 800


@pytest.mark.parametrize("blocks", [HUT, BOX])
def test_what_is_left_in_the_air_is_built_up_to_from_the_ground(blocks):
    left = without(bare(lay(blocks)), within(lay(blocks), z=(0, 0.9)))
    edit = inpaint(left)
    assert_sound_and_kept(left, edit)
    assert uses_of(edit.building) == uses_of(lay(blocks))


LADDERED = (*TURRETED, block("tower", 3, (3, 4), (3, 4)))
OLD_EDITS = {
    "regenerate": lambda b: inpaint(b, select(b, storey=1)),
    "another roof": lambda b: inpaint(b, select(b, roof=True), "pitched roof"),
    "complete": lambda b: inpaint(without(b, within(b, x=(-9, 0), z=(0.1, 9)))),
    "roof it": lambda b: inpaint(without(b, select(b, roof=True))),
    "by hand": lambda b: inpaint(plus(b, piece("foundation", 0, b.massing.blocks[0].y0 - 1 if b.massing else -1, 0))),
    "a storey": add_storey,
    "a wing": lambda b: grow_wing(b, box((-3, 1), (0, 2), 2)),
}


@pytest.mark.parametrize("edit", OLD_EDITS.values(), ids=OLD_EDITS)
def test_a_building_of_the_first_release_can_be_edited_in_every_way(edit, samples):
    laddered = lay(LADDERED, official=True)
    assert count(laddered.pieces, "straight_ladder") and uses_of(laddered)[3, 3, 1] == "hall"
    for old in (mansard.read_building(samples / "building.json"), laddered, bare(laddered)):
        after = edit(old).building
        assert check(after.pieces).sound and after.grid == old.grid
