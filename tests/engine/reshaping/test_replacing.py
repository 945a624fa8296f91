import numpy as np
import pytest

import mansard
from mansard import MansardError, offers, replace_with
from mansard.engine.catalogue import CLASS_INDEX, Tag
from mansard.tests.engine.editing.buildings import BARN, BOX, ROOFS, WALLS, count, lay, within

HOUSE = lay(BOX)
GROUND, UPSTAIRS = (within(HOUSE, WALLS, x=-0.5, y=1, z=z) for z in (0.5, 1.5))


def replaced(building, chosen, what):
    edit = replace_with(building, chosen, what)
    assert mansard.check(edit.building.pieces).sound
    assert edit.building.pieces[: len(edit.kept)] == building.pieces[edit.kept]
    return edit


def test_what_is_offered_depends_on_the_place():
    assert offers(HOUSE, GROUND).keys() - offers(HOUSE, UPSTAIRS).keys() >= {"shopfront", "garage door"}
    assert offers(HOUSE, UPSTAIRS).keys() - offers(HOUSE, GROUND).keys() == {"balcony"}
    assert offers(lay(BARN), within(lay(BARN), ROOFS)).keys() == {"dormer", "chimney", "hole", "plain roof"}
    assert not offers(HOUSE, GROUND, locked=GROUND)


@pytest.mark.parametrize(("what", "piece_class"), offers(HOUSE, GROUND).items())
def test_it_gives_what_was_chosen_and_changes_nothing_else(what, piece_class):
    edit = replaced(HOUSE, GROUND, what)
    assert edit.added.classes.tolist() == [CLASS_INDEX[piece_class]] and edit.removed == 1
    assert np.array_equal(edit.added.positions, HOUSE.pieces.positions[GROUND])


def test_a_door_upstairs_brings_a_balcony():
    assert count(replaced(HOUSE, UPSTAIRS, "door").added, "door", "balcony") == 2


def test_a_stair_makes_way_for_a_door():
    stair = HOUSE.massing.access[0]
    edit = replaced(HOUSE, within(HOUSE, WALLS, x=stair.x, y=-0.5, z=0.5), "door")
    assert count(edit.added, "main_door") == 1 and stair not in edit.building.massing.access


def test_walling_up_the_entrance_opens_another():
    entrance = within(HOUSE, Tag.DOOR, y=2.5)
    edit = replaced(HOUSE, entrance, "wall")
    assert np.array_equal(edit.added.positions[:1], HOUSE.pieces.positions[entrance]) and count(edit.added, "door")


@pytest.mark.parametrize("chosen", [within(lay(BARN), WALLS, x=-0.5, z=0.5), within(lay(BARN), ROOFS, x=1, y=0)])
def test_a_hole_is_no_fault_and_complete_leaves_it(chosen, tmp_path):
    mansard.write_building(replaced(lay(BARN), chosen, "hole").building, tmp_path / "a.json")
    edit = mansard.inpaint(holed := mansard.read_building(tmp_path / "a.json"))
    assert (
        count(holed.pieces, "breached_wall", "breached_roof") == chosen.sum() and edit.building.pieces == holed.pieces
    )


def test_what_does_not_fit_is_answered_with_what_does():
    with pytest.raises(MansardError, match=r"dormer does not fit there.*door, window"):
        replace_with(HOUSE, GROUND, "dormer")
