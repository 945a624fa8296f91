from dataclasses import replace
from random import Random

import pytest

from mansard import Building, check
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue import CLASS_NAMES, Tag
from mansard.engine.massing import Massing
from mansard.engine.procedural import fill_slots
from mansard.engine.procedural.compositions import COMPOSITIONS
from mansard.engine.procedural.design import make_design
from mansard.engine.slots.states import LEGAL
from mansard.tests.engine.editing.buildings import SHAPES, block, count, within

BLOCK = (block("body", 3, (0, 7), (0, 5)),)


def composed(facade, blocks, windows="few", seed=0, **habits):
    rng = Random(seed)
    design = make_design({"type": "mansion", "windows": windows, "balconies": "no"}, rng)
    design = replace(design, type=replace(design.type, facade=facade, brings={}, **habits))
    order, states = fill_slots(Massing.of(blocks), design, rng)
    assert LEGAL[order.roles[order.open], states[order.open]].all()
    return Building(order.pieces(states)[0])


def windows(building, **where):
    return [CLASS_NAMES[each] for each in building.pieces.classes[within(building, Tag.WINDOW, **where)]]


def test_every_type_names_a_composition():
    assert {kind.facade for kind in TYPES.values()} == COMPOSITIONS.keys()


@pytest.mark.parametrize(("number", "facade"), list(enumerate(COMPOSITIONS)))
def test_a_composition_is_sound_and_keeps_to_no_windows(number, facade):
    blocks = [*SHAPES.values()][number % len(SHAPES)]
    for amount in ("no", "lots of"):
        building = composed(facade, blocks, amount)
        assert check(building.pieces).sound and bool(windows(building)) == (amount != "no")


@pytest.mark.parametrize("seed", range(4))
def test_a_castle_is_blind_below_and_has_slits_under_its_top_storey(seed):
    keep = composed("fortified", BLOCK, seed=seed)
    assert not windows(keep, z=0.5) and set(windows(keep, z=1.5)) == {"slit_window"}
    assert "window_wall" in windows(keep, z=2.5)


@pytest.mark.parametrize("seed", range(4))
def test_a_front_has_more_windows_than_the_back(seed):
    house = composed("domestic", BLOCK, seed=seed)
    assert len(windows(house, y=4.5, z=(1, 3))) > len(windows(house, y=-0.5, z=(1, 3))) > 0


def test_a_nave_has_tall_windows_in_line_and_a_shop_a_glazed_street_front():
    nave = composed("sacred", (block("hall", 2, (0, 3), (0, 7), "gabled_y"),))
    lower, upper = (nave.pieces.positions[within(nave, Tag.WINDOW, x=2.5, z=z), 1].tolist() for z in (0.5, 1.5))
    assert sorted(lower) == sorted(upper) != [] and set(windows(nave, x=2.5)) == {"tall_window"}
    assert set(windows(composed("shop", BLOCK), y=4.5, z=0.5)) == {"shop_window"}


def test_an_arcade_of_odd_length_has_an_arch_to_each_bay_and_no_columns():
    blocks = (block("body", 2, (0, 5), (0, 3)), block("porch", 1, (0, 5), (3, 4)))
    pieces = composed("domestic", blocks, arched=1, grand=False).pieces
    assert count(pieces, "arch") == 7 and not count(pieces, "rectangular_column", "beam") and check(pieces).sound


def test_a_gateway_two_storeys_high_is_open_on_purpose_only_while_it_is_spanned():
    gatehouse = composed("fortified", (block("body", 3, (0, 8), (0, 3)), block("arch", 2, (3, 5), (0, 3))))
    assert check(gatehouse.pieces).sound
    assert "closed" in {fault.rule for fault in check(gatehouse.pieces[~within(gatehouse, Tag.ARCH)]).faults}
