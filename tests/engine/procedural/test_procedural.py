from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mansard import check, generate
from mansard.engine.brief.measuring import measure
from mansard.engine.brief.traits import TRAITS, caption
from mansard.engine.building.grid import Grid
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, IS_ROOF, IS_SLAB, PIECE_CLASSES, Tag
from mansard.engine.catalogue.breaches import BREACHES
from mansard.engine.catalogue.fittings import FITTINGS
from mansard.engine.massing import ROOFS, Block, Massing
from mansard.engine.procedural import fill_slots, plan_massing
from mansard.engine.procedural.design import make_design
from mansard.engine.slots.legality import Legality
from mansard.engine.slots.occupancy import states_of
from mansard.engine.slots.states import WINDOWS, Slot

GRID = Grid.even(3, 3)


def build(wishes, seed=0, blocks=None):
    rng = Random(seed)
    design = make_design(wishes, rng)
    return fill_slots(Massing.of(blocks) if blocks else plan_massing(design, rng), design, rng)


def test_the_grammar_is_sound_and_uses_every_class_but_ladders_and_steep_stairs():
    used = set()
    every_type = [{"type": name} for name in TRAITS["type"]]
    for seed, wishes in enumerate(2 * every_type + 6 * [{"type": "house", "style": "victorian"}]):
        order, states = build(wishes, seed)
        pieces, _ = order.pieces(states)
        assert check(pieces, GRID).faults == (), seed
        assert np.array_equal(states_of(order, pieces), states), seed
        used |= {CLASS_NAMES[index] for index in pieces.classes}
    placed_by_rule = {entry.name for entry in PIECE_CLASSES if entry in FITTINGS or Tag.DRESSING in entry.tags}
    only_when_asked = {entry.name for entry in BREACHES}
    assert set(CLASS_NAMES) - placed_by_rule - used == {"straight_ladder", "sloped_ladder"} | only_when_asked


@st.composite
def any_block(draw, kinds):
    x, y, width, depth = draw(st.tuples(st.integers(-3, 1), st.integers(-3, 1), st.integers(1, 6), st.integers(1, 6)))
    return Block(
        draw(st.sampled_from(kinds)),
        "",
        draw(st.integers(1, 3)),
        x,
        x + width,
        y,
        y + depth,
        draw(st.sampled_from(ROOFS)),
    )


@given(any_block(["body"]), st.lists(any_block(["body", "hall", "tower", "dormer"]), max_size=4))
def test_any_heap_of_blocks_gets_a_closed_roof(first, others):
    order, states = build({"type": "mansion"}, blocks=(first, *others))
    assert {fault.rule for fault in check(order.pieces(states)[0]).faults} <= {"walkable"}


def test_one_cell_is_a_building():
    order, states = build({"type": "cottage"}, blocks=(Block("body", "", 1, 0, 1, 0, 1, "gabled_y"),))
    report = check(order.pieces(states)[0])
    assert report.sound and report.rooms == 1


def test_the_mask_keeps_rooms_reachable_however_many_walls_go_up():
    order, states = build({"type": "courtyard", "storeys": "2"})
    slots = np.flatnonzero(order.roles == Slot.PARTITION)
    states[slots] = Slot.PARTITION
    legality = Legality(order, states)
    for slot in np.random.default_rng(0).permutation(slots):
        states[slot] = Slot.WALL if legality.mask(slot)[Slot.WALL] else Slot.DOOR
        legality.record(slot, states[slot])
    assert check(order.pieces(states)[0]).sound
    states[slots] = Slot.WALL
    assert not check(order.pieces(states)[0]).sound


@pytest.mark.parametrize(
    ("storeys", "roof", "windows", "expected"),
    [
        (1, "flat", "no", "mansion, single-story, flat roof, no windows"),
        (3, "gabled_x", "few", "mansion, multi-story, pitched roof, few windows"),
        (6, "hipped", "lots of", "mansion, high-rise, pitched roof, lots of windows"),
    ],
)
def test_captions_are_read_from_the_geometry(storeys, roof, windows, expected):
    order, states = build(
        {"type": "mansion", "windows": windows, "balconies": "no"},
        blocks=(Block("body", "", storeys, -4, 4, -2, 2, roof),),
    )
    assert caption(measure(order, states, GRID, "mansion")) == expected
    states[WINDOWS[states]] = Slot.WALL
    assert measure(order, states, GRID, "mansion")["windows"] == "no"


@pytest.mark.parametrize("seed", range(12))
def test_algorithm_1_makes_sound_boxes_of_their_own_height(seed):
    result = generate("box", seed, source="boxes")
    pieces, (block,) = result.building.pieces, result.building.massing.blocks
    assert result.report.sound
    assert CLASS_INDEX["window_wall"] in pieces.classes
    assert (pieces.classes == CLASS_INDEX["sloped_ladder"]).sum() == block.storeys - 1
    assert IS_ROOF[pieces.classes].any() == (block.roof != "flat")
    whole_floors = (
        np.bincount(pieces.floors[IS_SLAB[pieces.classes]]) >= (block.x1 - block.x0) * (block.y1 - block.y0) - 1
    )
    assert whole_floors.sum() == block.storeys + (block.roof == "flat")
