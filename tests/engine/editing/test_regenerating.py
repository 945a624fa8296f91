from dataclasses import replace

from mansard import inpaint, select
from mansard.tests.engine.editing.buildings import (
    BARN,
    HOUSE,
    ROOFS,
    WALLS,
    block,
    count,
    lay,
    piece,
    plus,
    within,
    without,
)


def test_a_whole_roof_takes_another_form_and_stays_pitched():
    barn = replace(lay(BARN), prompt="flat roof")
    takes = [inpaint(barn, select(barn, roof=True), seed=seed).building.massing.cells for seed in range(6)]
    assert not any(cells.terrace.all(where=cells.storeys > 0) for cells in takes)
    assert any((cells.within(barn.massing.cells.window).corners != barn.massing.cells.corners).any() for cells in takes)


def test_part_of_a_roof_comes_back_as_it_was():
    part = within(lay(HOUSE), ROOFS, x=(0, 1))
    for seed in range(4):
        assert inpaint(lay(HOUSE), part, seed=seed).added.same_set_as(lay(HOUSE).pieces[part])


def test_a_roof_keeps_its_form_if_its_gables_stay():
    slopes = within(lay(BARN), ROOFS)
    for seed in range(6):
        assert inpaint(lay(BARN), slopes, seed=seed).added.same_set_as(lay(BARN).pieces[slopes])


def test_a_prompt_changes_even_part_of_a_roof():
    edit = inpaint(lay(HOUSE), within(lay(HOUSE), ROOFS, x=(0, 1)), "flat roof")
    assert edit.report.sound and count(edit.added, "floor") == 8


def test_a_dormer_goes_with_the_roof_that_it_stood_on():
    dormered = lay((block("body", 1, (0, 6), (0, 4), "gabled_x"), block("dormer", 2, (2, 4), (2, 4), "gabled_y")))
    after = inpaint(dormered, select(dormered, roof=True), "flat roof").building
    assert after.massing.cells.terrace.sum() == 24 and [each.kind for each in after.massing.blocks] == ["body"]


def test_an_entrance_that_is_chosen_may_move():
    ground = select(lay(BARN), storey=1) & within(lay(BARN), WALLS)
    assert len(
        {inpaint(lay(BARN), ground, seed=seed).building.massing.access for seed in range(8)}
        - {lay(BARN).massing.access}
    )


def test_an_entrance_that_was_walled_up_is_made_elsewhere():
    (door,) = lay(BARN).massing.access
    closed = plus(
        without(lay(BARN), within(lay(BARN), x=door.x, y=3.5, z=0.5)), piece("window_wall", door.x, 3.5, 0.5, 1)
    )
    opened = without(closed, within(closed, x=-0.5, y=1, z=0.5))
    edit = inpaint(opened, prompt="no windows")
    assert edit.report.sound and edit.building.massing.access == (door._replace(x=0, y=1, turn=2),)


def test_the_old_roof_comes_back_if_new_ones_keep_failing(fail_attempts):
    for seed in range(3):
        fail_attempts(3)
        after = inpaint(lay(HOUSE), select(lay(HOUSE), roof=True), "flat roof", seed)
        assert after.building.pieces.same_set_as(lay(HOUSE).pieces) and after.missed == {"roof": "flat"}
