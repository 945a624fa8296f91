from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard import AddBlock, Blocks, DeleteBlock, Grid, MansardError, MoveBlock, MoveFace, RaiseBlock, SetForm, SetSize
from mansard.engine.catalogue import CELL, Tag
from mansard.engine.reshaping.preview import Previewer
from mansard.tests.engine.editing.buildings import (
    BOX,
    HOUSE,
    PORCHED,
    ROOFS,
    TURRETED,
    WALLS,
    WINGED,
    bare,
    count,
    lay,
    piece,
    plus,
    uses_of,
    within,
)


def reshaped(building, *changes, **options):
    edit = mansard.reshape(building, *changes, **options)
    assert mansard.check(edit.building.pieces, edit.building.grid).sound
    return edit


def moves_of(building, edit):
    """In cells, for each old piece. One that is gone has NaN."""
    moves = np.full((len(building.pieces), 3), np.nan)
    moves[edit.kept] = (edit.building.pieces.positions[: len(edit.kept)] - building.pieces.positions[edit.kept]) / CELL
    return moves


@pytest.mark.parametrize("house", [lay(HOUSE), bare(lay(HOUSE)), lay(HOUSE, True)], ids=["ours", "bare", "of 0.1"])
@pytest.mark.parametrize("cells", [2, -1])
def test_a_face_takes_its_windows_and_door_along(house, cells):
    edit = reshaped(house, MoveFace("main", "front", cells))
    moves, front = moves_of(house, edit), within(house, WALLS, y=3.5)
    assert count(house.pieces[front], "door") and (moves[front] == (0, cells, 0)).all()
    assert not moves[within(house, WALLS, y=-0.5)].any()
    assert len(uses_of(edit.building)) == 2 * 5 * (4 + cells)


def test_a_balcony_goes_with_its_door():
    house = mansard.replace_with(lay(BOX), within(lay(BOX), WALLS, x=1, y=2.5, z=1.5), "balcony").building
    assert (moves_of(house, reshaped(house, MoveBlock("main", right=1)))[-2:] == (1, 0, 0)).all()


def test_a_wall_that_grows_repeats_its_bays():
    longer = reshaped(lay(BOX), MoveFace("main", "right", 4)).building
    windows = longer.pieces.positions[within(longer, Tag.WINDOW, y=-0.5, z=1.5), 0] / CELL
    assert np.diff(np.sort(windows)).tolist() == [2, 2, 2]


def test_a_porch_goes_with_the_face_that_it_stands_on():
    house = lay(PORCHED)
    moves = moves_of(house, reshaped(house, MoveFace("main", "front", 1)))
    assert (moves[within(house, Tag.COLUMN)] == (0, 1, 0)).all()


def test_a_tower_rises_alone_and_its_stair_with_it():
    castle = lay(TURRETED)
    edit = reshaped(castle, RaiseBlock("tower", 2))
    moves = moves_of(castle, edit)
    assert [block.storeys for block in edit.building.massing.blocks] == [1, 5]
    assert (moves[within(castle, z=(3, 9))] == (0, 0, 2)).all() and not moves[within(castle, x=(2, 9))].any()
    assert count(edit.building.pieces, "spiral_stair") == 4


def test_a_moved_wing_keeps_its_pieces_and_its_name():
    house = lay(WINGED)
    edit = reshaped(house, MoveBlock("left wing", front=1))
    assert (moves_of(house, edit)[within(house, x=(-9, -2))] == (0, 1, 0)).all()
    assert Blocks(edit.building).find("left wing").y0 == 2


@pytest.mark.parametrize("kind", ["wing", "tower", "porch"])
def test_what_is_added_can_be_deleted(kind):
    larger = reshaped(lay(HOUSE), AddBlock(kind, "right")).building
    assert len(uses_of(larger)) > len(uses_of(lay(HOUSE))) and kind in Blocks(larger).labels[1]
    assert uses_of(reshaped(larger, DeleteBlock(Blocks(larger).labels[1])).building) == uses_of(lay(HOUSE))


def test_a_round_tower_gets_a_stair_that_fits_it():
    edit = reshaped(lay((BOX[0]._replace(x1=3),)), SetForm("main", "round", "conical"))
    assert count(edit.building.pieces, "spiral_stair") and not count(edit.building.pieces, "switchback_stair")


def test_a_pitch_changes_no_piece():
    edit = reshaped(lay(HOUSE), SetForm("main", pitch=25))
    assert edit.building.pieces == lay(HOUSE).pieces and Blocks(edit.building).size()[2] < Blocks(lay(HOUSE)).size()[2]


@pytest.mark.parametrize("grid", [Grid.even(3.0, 3.0), Grid((2.6, 3.4, 2.9), (3.1, 2.5, 3.3), (3.0,), (-1, 0))])
@pytest.mark.parametrize("size", [(24.0, 13.1), (41.3, 8.0)])
def test_a_size_is_exact(grid, size):
    building = reshaped(replace(lay(WINGED), grid=grid), SetSize(*size, height=16)).building
    walls = building.grid.centres(building.pieces[within(building, Tag.WALL, z=0.5)])
    assert np.ptp(walls[:, :2], axis=0) + grid.wall == pytest.approx(size, abs=0.005)
    assert Blocks(building).size()[2] == pytest.approx(16, abs=0.005)


def test_a_wing_does_not_inherit_a_narrow_last_cell():
    narrow = replace(lay(BOX), grid=Grid((3.0, 3.0, 3.0, 2.3), (3.0,), (3.0,)))
    assert Blocks(reshaped(narrow, MoveFace("main", "right", 2)).building).size()[0] == pytest.approx(17.6)


def test_locked_pieces_and_the_artists_own_stay():
    house = plus(lay(HOUSE), piece("floor", 5, 1, 1))
    locked = within(house, Tag.WINDOW, y=3.5, x=1, z=1.5)
    moves = moves_of(house, reshaped(house, MoveFace("main", "front", 1), locked=locked))
    assert locked.any() and not moves[locked].any() and not moves[-1].any()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (MoveFace("left wing", "left", -4), "less than one bay"),
        (MoveFace("main", "right", 20), "limit of 24 bays"),
        (MoveFace("main", "right", 10**9), "limit of 24 bays"),
        (MoveFace("main", "right", 0.5), "whole bays"),
        (MoveBlock("left wing", -3), "standing apart"),
        (RaiseBlock("main", -2), "less than one storey"),
        (RaiseBlock("main", 1), "locked convex roof|locked sloped roof"),
        (RaiseBlock("keep", 1), "main block, left wing, right wing"),
        (SetForm("main", roof="thatched"), "one of flat"),
        (SetSize(width=3), "cannot be less than"),
        (SetSize(width=float("nan")), "number of metres"),
        (SetSize(width=45), "locked"),
    ],
)
def test_a_refusal_says_why(change, reason):
    with pytest.raises(MansardError, match=reason):
        mansard.reshape(lay(WINGED), change, locked=within(lay(WINGED), ROOFS, z=(2, 9)))


@pytest.mark.parametrize(
    "change", [MoveFace("right wing", "right", 2), RaiseBlock("main"), MoveBlock("left wing", 0, 1)]
)
def test_a_preview_shows_the_outside_that_the_edit_builds(change):
    house = lay(WINGED)
    preview, built = Previewer(house).of(change), reshaped(house, change).building
    shown = replace(house, pieces=house.pieces[~preview.gone] + preview.building.pieces)
    outer = Tag.WINDOW | Tag.ROOF | Tag.GABLE
    assert shown.pieces[within(shown, outer)].same_set_as(built.pieces[within(built, outer)])


def test_a_roof_deck_is_not_taken_from_under_a_piece_of_the_artist_s():
    box = lay(BOX)
    beam = replace(piece("beam", 3, 1, 2.15), rotations=np.array([(0.0, 20, 30)]))
    with pytest.raises(MansardError, match="left in the air"):
        Previewer(plus(box, beam)).of(MoveFace("main", "right", -2))
