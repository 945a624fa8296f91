from dataclasses import replace

import numpy as np
import pytest

from mansard import Building, Grid, MansardError, inpaint, select
from mansard.engine.catalogue import IS_ROOF, IS_STAIR
from mansard.engine.networks.model import Model
from mansard.engine.slots.states import Slot
from mansard.tests.engine.editing.buildings import (
    BARN,
    BOX,
    HOUSE,
    POSTS,
    ROOFS,
    STEEPLED,
    STEPPED,
    WALLS,
    assert_sound_and_kept,
    bare,
    block,
    count,
    lay,
    piece,
    plus,
    uses_of,
    within,
    without,
)


def test_a_missing_roof_comes_back_on_the_same_storeys(house):
    roofless = without(house, select(house, roof=True))
    edit = inpaint(roofless, prompt="pitched roof")
    assert_sound_and_kept(roofless, edit)
    assert IS_ROOF[edit.added.classes].any() and not IS_STAIR[edit.added.classes].any()


def test_foundations_alone_become_a_house_of_the_storeys_asked_for(house):
    ground = Building(house.pieces[select(house, kind="foundation")])
    edit = inpaint(ground, prompt="three storeys")
    assert_sound_and_kept(ground, edit)
    assert edit.building.massing.cells.indoor.max() == 3


def test_a_new_height_overrides_the_storeys_of_the_old_prompt():
    ground = Building(lay(HOUSE).pieces[within(lay(HOUSE), z=0)], prompt="two storeys")
    assert inpaint(ground, prompt="high-rise").building.massing.cells.indoor.max() > 2


def test_a_lone_wall_gets_a_room_behind_it():
    wall = Building(piece("window_wall", 0.5, 0, 0.5))
    edit = inpaint(wall)
    assert_sound_and_kept(wall, edit)
    assert uses_of(edit.building) == {(0, 0, 0): "room"}


def test_each_seed_gives_another_take_and_only_there(house):
    front = select(house, facade="front", storey=2)
    takes = [inpaint(house, front, seed=seed).added for seed in range(4)]
    assert not any(take.same_set_as(house.pieces[front]) for take in takes)
    assert len({frozenset(take.keys()) for take in takes}) > 1
    assert all(
        np.abs(take.positions[:, None] - house.pieces.positions[front]).max(2).min(1).max() <= 400 for take in takes
    )


def test_even_a_piece_that_the_network_is_sure_of_gets_another_take():
    railing = within(lay(BOX), x=1, y=-0.5, z=(2, 3))
    assert not all(count(inpaint(lay(BOX), railing, seed=seed).added, "railing") for seed in range(8))


def test_another_take_keeps_the_battlements_that_it_is_asked_for():
    parapet = within(lay(BOX), WALLS, z=(2, 3))
    tower = inpaint(lay(BOX), parapet, "battlements").building
    for seed in range(3):
        added = inpaint(tower, select(tower, roof=True), "flat roof, battlements", seed).added
        assert count(added, "low_wall") > count(added, "railing")


def test_a_prompt_steers_the_region(house):
    roof, front = select(house, roof=True), select(house, facade="front")
    flat = inpaint(house, roof, "flat roof")
    assert_sound_and_kept(house, flat, roof)
    assert not IS_ROOF[flat.building.pieces.classes].any() and not flat.missed
    assert count(inpaint(house, front, "balconies").added, "balcony") > 0 == count(house.pieces, "balcony")
    assert count(inpaint(house, front, "no windows").added, "window_wall") == 0


def test_a_wish_that_the_region_cannot_meet_is_named(house):
    assert "not built there: balconies" in inpaint(house, select(house, kind="floor"), "balconies").summary()[-1]


@pytest.fixture
def traits_seen(monkeypatch):
    """Completes a building, and gives the traits that the piece network was told."""
    seen, fill = [], Model.fill
    monkeypatch.setattr(Model, "fill", lambda self, *arguments: seen.append(arguments[2]) or fill(self, *arguments))
    return lambda building: inpaint(building) and seen[-1]


def test_new_facades_go_by_those_that_stand_or_else_by_the_prompt(traits_seen):
    house = replace(lay(HOUSE), prompt="no windows, balconies")
    assert traits_seen(without(house, select(house, facade="front")))["windows"] != "no"
    assert traits_seen(without(house, select(house, facade="front")))["balconies"] == "yes"
    house = replace(house, prompt="lots of windows")
    assert traits_seen(without(house, within(house, WALLS)))["windows"] == "lots of"


def test_a_tilted_piece_and_a_loose_one_stay_and_are_built_around(house):
    index = np.flatnonzero(select(house, facade="left"))[0]
    rotations = house.pieces.rotations.copy()
    rotations[index] += (12, 20, 7)
    pieces = replace(house.pieces, rotations=rotations) + house.pieces[[index]].moved((-137, 0, 2500))
    edit = inpaint(replace(house, pieces=pieces))
    assert edit.building.pieces[: len(pieces)] == pieces and len(edit.added) == 1
    assert [(fault.rule, fault.pieces) for fault in edit.report.faults] == [("connected", (len(pieces) - 1,))]


def test_a_wall_turned_across_its_own_place_is_refused(house):
    rotations = house.pieces.rotations.copy()
    rotations[np.flatnonzero(select(house, facade="back", storey=2))[2], 2] += 90
    with pytest.raises(MansardError, match=r"no sound fill.*outside air"):
        inpaint(replace(house, pieces=replace(house.pieces, rotations=rotations)))


def test_a_fault_elsewhere_does_not_stop_a_regeneration(house):
    holed = without(house, np.arange(len(house.pieces)) == np.flatnonzero(IS_ROOF[house.pieces.classes])[-1])
    edit = inpaint(holed, np.flatnonzero(select(holed, facade="front", storey=1, kind="wall"))[:1])
    assert not edit.report.sound and not IS_ROOF[edit.added.classes].any()


def test_a_porch_that_lets_in_the_air_gets_its_columns_back():
    # Walled on two sides, it counts as a room unless its open sides have a colonnade.
    corner = lay((*STEPPED[1:], block("body", 2, (0, 6), (0, 2), "gabled_x"), block("porch", 1, (3, 5), (2, 3))))
    left = plus(without(bare(corner), within(corner, POSTS)), piece("railing", 3, 2.5, 0.125, 1))
    edit = inpaint(left)
    assert edit.report.sound and edit.repairs and count(edit.added, "rectangular_column", "beam")


def test_no_door_is_put_in_a_bay_that_is_too_narrow():
    narrow = replace(lay(BOX), grid=Grid((3.0,), (3.0, 3.0, 1.0), (3.0,)))
    edit = inpaint(narrow, within(narrow, x=3.5, y=2, z=1.5), "balconies")
    assert edit.repairs == 0 and not count(edit.added, "balcony") and edit.missed == {"balconies": "yes"}


def test_a_retry_reads_the_pieces_another_way():
    edit = inpaint(without(bare(lay(STEEPLED)), within(lay(STEEPLED), x=(3, 9), y=(3, 4.5), z=(0, 3))))
    assert edit.report.sound and edit.repairs


def test_a_flat_roof_is_the_last_resort(fail_attempts):
    slopes_gone = without(bare(lay(BARN)), within(lay(BARN), ROOFS))
    assert IS_ROOF[inpaint(slopes_gone).added.classes].all()
    fail_attempts(5)
    assert count(inpaint(slopes_gone).added, "floor") == 16


def test_takes_that_shun_the_old_pieces_still_differ_from_each_other(monkeypatch):
    def fill_mostly_with_railings(self, order, states, traits, sampler, rng, slots, logit_bias):
        choices = np.array([Slot.RAILING, Slot.BATTLEMENT])
        logits = logit_bias[slots][:, choices] + [6, 0] + rng.gumbel(size=(len(slots), 2))
        states[slots] = choices[logits.argmax(axis=1)]
        yield from ()

    monkeypatch.setattr(Model, "fill", fill_mostly_with_railings)
    parapet = within(lay(BOX), WALLS, y=-0.5, z=(2, 3))
    assert len({frozenset(inpaint(lay(BOX), parapet, seed=seed).added.keys()) for seed in range(8)}) > 1


def test_another_take_does_not_shun_what_it_is_asked_for(monkeypatch):
    parapet = within(lay(BOX), WALLS, z=(2, 3))
    battlements = piece("low_wall", 0, 0, 0).classes.repeat(parapet.sum())
    tower = plus(without(lay(BOX), parapet), replace(lay(BOX).pieces[parapet].moved((0, 0, 50)), classes=battlements))
    biases = []

    def fill_with_battlements(self, order, states, traits, sampler, rng, slots, logit_bias):
        states[slots] = Slot.BATTLEMENT
        biases.append(logit_bias[slots, Slot.BATTLEMENT].min())
        yield from ()

    monkeypatch.setattr(Model, "fill", fill_with_battlements)
    inpaint(tower, select(tower, kind="low_wall"), "battlements")
    assert len(biases) > 1 and min(biases) == 0
