from dataclasses import replace

import pytest

from mansard import add_storey, check, grow_wing, inpaint, official, select
from mansard.engine.catalogue import IS_OFFICIAL, IS_ROOF, Tag
from mansard.engine.fittings import fitted
from mansard.engine.fittings.finding import find
from mansard.tests.engine.editing.buildings import (
    HOUSE,
    assert_sound_and_kept,
    bare,
    block,
    box,
    count,
    lay,
    within,
    without,
)

PARTS = [{"kind": "dormer", "count": 3}, {"kind": "chimney", "count": 2}, {"kind": "garage", "count": 1}]
LOW = (block("body", 1, (0, 4), (0, 3)),)


def house(parts=PARTS, blocks=HOUSE):
    return fitted(replace(lay(blocks), brief={"type": "house", "parts": parts}), parts)


def counts(edit):
    assert edit.report.sound
    return [len(find(edit.building.pieces, part["kind"]).indices) for part in PARTS]


@pytest.mark.parametrize("stripped", [False, True])
@pytest.mark.parametrize("part", [{"roof": True}, {"facade": "front"}, {"storey": 1}])
def test_regenerating_keeps_the_fittings(part, stripped):
    building = bare(house()) if stripped else house()
    dormers, *rest = counts(edit := inpaint(building, select(building, **part), seed=1))
    # A new roof may have fewer slopes.
    assert rest == [2, 1] and dormers == min(3, dormers + count(edit.building.pieces, "sloped_roof", "low_sloped_roof"))


def test_a_fitting_that_is_chosen_alone_gives_way():
    assert counts(inpaint(house(), select(house(), kind="garage_door"))) == [3, 2, 0]


def test_completing_gives_a_new_roof_the_dormers_of_the_brief_and_leaves_a_deleted_chimney_out():
    assert counts(inpaint(without(house(), IS_ROOF[house().pieces.classes]))) == [3, 2, 1]
    assert counts(inpaint(without(house(), select(house(), kind="chimney")))) == [3, 0, 1]


def test_a_prompt_asks_for_fittings():
    edit = inpaint(lay(HOUSE), select(lay(HOUSE), roof=True), "gabled roof with two dormers and a chimney")
    assert counts(edit) == [2, 1, 0] and not edit.beyond


def test_a_new_storey_lifts_what_is_on_the_roof():
    edit = add_storey(house())
    assert counts(edit) == [3, 2, 1]
    before, after = (each.pieces.positions[find(each.pieces, "chimney").indices] for each in (house(), edit.building))
    assert (after - before).tolist() == [[0, 0, 400]] * 2


def test_a_stair_to_a_terrace_leads_to_a_door_once_a_storey_stands_there():
    building = house([{"kind": "outside stair"}], LOW)
    assert inpaint(building).building.pieces == building.pieces
    taller = add_storey(building).building
    assert check(taller.pieces[~within(taller, Tag.STAIR, x=(0, 3), y=(0, 2))]).sound


def test_a_wing_over_the_stair_of_a_raised_house_gets_stilts_and_a_stair():
    building = house([{"kind": "stilts"}], LOW)
    wing = box((0, 4), (2, 5), 2)
    edit = grow_wing(building, wing)
    assert edit.report.sound and count(edit.building.pieces, "stilt") == 5 * 6
    assert count(edit.building.pieces, "outside_stair") == 1


def test_the_official_building_has_no_fittings_or_shapes_and_stands_on_the_land():
    blocks = (block("body", 2, (0, 3), (0, 3), "conical")._replace(shape="round", pitch=50),)
    rebuilt = official(house([*PARTS, {"kind": "stilts"}], blocks))
    assert IS_OFFICIAL[rebuilt.pieces.classes].all() and check(rebuilt.pieces).sound
    assert rebuilt.pieces.positions[:, 2].min() == 0
    assert [(each.shape, each.pitch, each.roof) for each in rebuilt.massing.blocks] == [("square", 0, "hipped")]


@pytest.mark.parametrize("edit", [add_storey, lambda each: grow_wing(each, box((3, 6), (1, 3), 1))])
def test_a_block_keeps_its_shape_and_pitch(edit):
    round_house = lay((block("body", 2, (0, 4), (0, 4), "dome")._replace(shape="round", pitch=40),))
    main = edit(round_house).building.massing.blocks[0]
    assert (main.shape, main.pitch, main.roof) == ("round", 40, "dome")


def test_both_bays_of_a_wide_piece_are_filled_again():
    building = house([{"kind": "rose window"}], (block("body", 2, (0, 4), (0, 3)),))
    assert inpaint(building, select(building, kind="wide_rose_window")).report.sound


@pytest.mark.parametrize("roof", ["flat roof", "low gabled roof", "hipped roof"])
@pytest.mark.parametrize("depth", [3, 4, 6])
def test_a_chimney_that_is_left_reaches_down_to_a_lower_roof(depth, roof):
    building = bare(house([{"kind": "chimney", "count": 2}], (block("body", 1, (0, 7), (0, depth), "gabled_x"),)))
    roofless = without(building, within(building, Tag.ROOF | Tag.GABLE | Tag.WALL, z=(1.1, 9)))
    edit = inpaint(roofless, prompt=roof)
    assert_sound_and_kept(roofless, edit)
    assert len(find(edit.building.pieces, "chimney").indices) == 2
    assert inpaint(edit.building).added.keys() == []
