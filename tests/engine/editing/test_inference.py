"""Reading cells from bare pieces: `evidence`, `extent` and `inference` together."""

from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import Tag
from mansard.engine.editing.context import EditContext
from mansard.engine.editing.evidence import Evidence
from mansard.engine.massing import Access, Massing
from mansard.engine.slots.occupancy import Occupancy
from mansard.tests.engine.editing.buildings import (
    ALL,
    ARCADED,
    BARN,
    BOX,
    CHURCH,
    HOUSE,
    HUT,
    JETTIED,
    PORCHED,
    POSTS,
    ROOFS,
    SHAPES,
    SLABS,
    STAIRS,
    STEEPLED,
    STEPPED,
    TURRETED,
    TWIN,
    VERANDA,
    WALLS,
    WELL,
    WINGED,
    YARD,
    bare,
    block,
    furnish,
    lay,
    piece,
    plus,
    uses,
    uses_of,
    within,
    without,
)

# Each is a building, whether it is in the official classes, and the kinds and the places of the pieces that are gone.
DAMAGE = {
    "a thick partition faces no way": (PORCHED, True, POSTS | WALLS, {"x": (0.5, 1)}),
    "beams show a colonnade": (PORCHED, True, POSTS | ROOFS, {"y": (3.5, 6.5)}),
    "a floor with a wall under it is no overhang": (JETTIED, False, ALL, {"x": (3, 9), "y": (-0.5, 0.5), "z": 0}),
    "what opens onto a slope is attic, however well walled": (
        WINGED,
        False,
        WALLS | SLABS | ROOFS,
        {"x": (4.5, 5.5), "y": (2, 2.5)},
    ),
    "a light well that has lost a slab is no room": (
        WELL,
        False,
        SLABS | ROOFS,
        {"x": (1, 2), "y": (2.5, 5.5), "z": (0.5, 1.5)},
    ),
    "a stairwell is no attic": (STEEPLED, True, WALLS | SLABS, {"y": (2.5, 3.5), "z": (2, 3)}),
    "a hole in a floor that opens onto a slope": (PORCHED, False, ALL, {"x": (1.5, 3), "y": (-9, 3.5), "z": (1, 1.5)}),
    "a hall that has lost one wall, round a tower": (STEEPLED, False, ALL, {"x": (-0.5, 0), "z": 1.5}),
    "a floor does not make a room of the attic beside it": (STEEPLED, False, POSTS | WALLS, {"x": (1.5, 9), "y": 2.5}),
    "a notch in a floor is no attic": (STEEPLED, True, WALLS | SLABS, {"y": (2.5, 3.5), "z": (2, 3)}),
    "a partition has rooms on both sides": (ARCADED, False, WALLS | SLABS, {"x": (2, 5), "y": (4, 7)}),
    "a stair lands indoors": (TURRETED, False, WALLS | SLABS | ROOFS, {"x": (-9, 1), "y": (0.5, 1.5)}),
    "a stair comes up indoors": (TWIN, False, WALLS | SLABS | ROOFS, {"x": (4, 9), "y": (-9, 0.5)}),
    "the guard of a stairwell is no parapet": (HOUSE, True, ALL, {"x": (0.5, 1.5), "y": (1, 1.5), "z": (3, 4)}),
    "gables show where a roof was": (BARN, False, ROOFS, {"y": (-9, 1)}),
    "slopes show where a roof was": (BARN, False, SLABS | ROOFS, {"x": (-9, 3.5), "y": (2, 3), "z": (2, 3)}),
    "a hole in a floor, under a hole in the roof": (TWIN, False, ALL, {"x": (0.5, 2), "y": (0.5, 1.5), "z": (0.5, 9)}),
    "a wall higher up shows where the outdoors began": (
        CHURCH,
        False,
        POSTS | WALLS,
        {"x": (-9, 2), "y": (4.5, 5), "z": (-9, 1)},
    ),
    "a gap in a low roof, between higher ones": (TWIN, False, ALL, {"x": (3, 3.5), "y": (0, 1.5), "z": (1, 3)}),
    "a terrace does not become a room where a wall is gone": (STEPPED, False, ALL, {"x": (2.5, 3.5), "z": 1.5}),
    "nothing is built beyond a colonnade": (ARCADED, False, WALLS, {"x": (2.5, 3), "z": (0, 3)}),
    "outer walls tell a yard from rooms": (YARD, False, SLABS, {"x": (1, 4), "y": (1, 9)}),
    "walls alone make a room": (HUT, False, SLABS | ROOFS, {"x": (-9, 0)}),
    "the plainest rooms are settled first": (YARD, True, SLABS | ROOFS, {"x": (0.5, 9), "y": (1.5, 3.5), "z": (0, 3)}),
    "a foundation is built on": (VERANDA, False, ROOFS, {"x": (4.5, 7.5), "y": (1.5, 2.5), "z": (0, 1.5)}),
    "a room spreads from its walls to meet the porch": (
        PORCHED,
        True,
        ALL,
        {"x": (2, 3.5), "y": (0, 9), "z": (-9, 1.5)},
    ),
    "a porch does not flood in through one missing wall": (
        VERANDA,
        False,
        WALLS | ROOFS,
        {"x": (3, 3.5), "y": (-9, 2.5), "z": (-9, 0.5)},
    ),
    "a porch ends under the wall above it": (PORCHED, False, ALL, {"y": (0.5, 2.5), "z": (0.5, 1)}),
    "a door leads to a floor": (STEEPLED, False, SLABS | STAIRS, {"x": (0, 1), "z": (2.5, 4)}),
    "a stair leads to a floor": (TURRETED, True, SLABS, {"y": (-9, 1.5), "z": 2}),
    "an unguarded hole is no hall": (BOX, False, SLABS | STAIRS, {"x": (2.5, 4.5), "y": 2, "z": (0.5, 1.5)}),
    "a hall that has lost a guard is still one": (STEEPLED, False, POSTS | WALLS, {"x": (1.5, 9), "y": 2.5}),
}
# These are misread at first, and read rightly with a retry bias.
DOUBTS = {
    "a storey with no floor is taken for attic": (-1, WELL, True, WALLS | SLABS | ROOFS, {"z": (1, 1.5)}),
    "what might be attic is taken for rooms": (1, TWIN, False, ALL, {"x": (3, 9), "y": (-0.5, 0), "z": (1, 3)}),
    "a wall higher up does not end a room": (1, WELL, False, ALL, {"x": 3, "y": (2, 3)}),
    "a room may run up to a terrace": (
        1,
        STEPPED,
        True,
        WALLS | ROOFS,
        {"x": (2, 2.5), "y": (-0.5, 0.5), "z": (1.5, 2.5)},
    ),
    "a hall may have lost all its guards": (-1, STEEPLED, True, WALLS, {"x": (1, 3), "y": (1, 4), "z": (-9, 3.5)}),
}


def read(building, retry_bias=0):
    context = EditContext(bare(building))
    return uses(context.infer(retry_bias).cells, context.origin)


def assert_read_whole(building):
    context, true = EditContext(bare(building)), building.massing.cells
    found = context.infer().cells.moved(*(context.origin[:2] // 400).astype(int).tolist()).within(true.window)
    for name in ("use", "corners", "ridge"):
        assert np.array_equal(getattr(found, name), getattr(true, name)), name


@pytest.mark.parametrize("blocks", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("official", [False, True])
def test_the_cells_are_found_in_bare_pieces(blocks, official):
    assert_read_whole(lay(blocks, official))


@pytest.mark.parametrize(("blocks", "official", "tags", "where"), DAMAGE.values(), ids=DAMAGE)
def test_the_cells_are_found_though_pieces_are_gone(blocks, official, tags, where):
    whole = lay(blocks, official)
    assert read(without(whole, within(whole, tags, **where))) == uses_of(whole)


@pytest.mark.parametrize(("retry_bias", "blocks", "official", "tags", "where"), DOUBTS.values(), ids=DOUBTS)
def test_a_retry_reads_what_is_in_doubt_another_way(retry_bias, blocks, official, tags, where):
    whole = lay(blocks, official)
    left = without(whole, within(whole, tags, **where))
    assert read(left) != uses_of(whole) == read(left, retry_bias)


def test_a_retry_may_leave_a_bare_floor_a_terrace():
    left = without(lay(BOX), within(lay(BOX), z=(1.9, 9)) | within(lay(BOX), WALLS, y=(2.5, 9), z=1.5))
    left = without(left, within(left, WALLS, x=(0, 9), z=1.5))
    assert read(left, -1).items() < read(left).items()


def test_a_slab_that_juts_from_a_wall_is_a_ledge():
    assert read(plus(lay(BOX), piece("floor", 4, 1, 1))) == uses_of(lay(BOX))


def test_a_floor_over_a_partition_is_no_overhang():
    left = without(lay(BOX), within(lay(BOX), x=(2, 9), z=(0, 0.9)))
    assert read(left) == uses_of(lay(BOX))


def test_floors_with_no_ground_storey_at_all_are_no_overhang():
    low = lay((block("body", 1, (0, 3), (0, 3)),))
    assert read(without(low, within(low, z=(0, 0.9)))) == uses_of(low)


@pytest.mark.parametrize("edge", ["railing", "inverted_right_angle_wall"])
def test_railings_or_arches_alone_show_a_porch(edge):
    sides = (piece(edge, x, 4.5, 0.125 if edge == "railing" else 0.5, 1) for x in range(4))
    assert read(plus(without(lay(PORCHED), within(lay(PORCHED), POSTS)), *sides)) == uses_of(lay(PORCHED))


def test_a_foundation_with_a_railing_is_a_patio_unless_it_has_columns():
    patio = plus(lay(BOX), piece("foundation", 4, 1, 0), piece("railing", 4.5, 1, 0.125))
    assert read(patio) == uses_of(lay(BOX))
    assert read(plus(patio, piece("rectangular_column", 4.5, 1.5, 0.5)))[4, 1, 0] == "porch"


@pytest.mark.parametrize(
    "outer", [piece("window_wall", 5.5, 1, 1.5), piece("wall", 5.5, 1, 1.5), piece("balcony", 5.75, 1, 1.25)]
)
def test_a_floor_behind_an_outer_wall_is_indoors(outer):
    decked = without(lay(STEPPED), within(lay(STEPPED), WALLS, x=(4, 9), z=(1, 2)))
    assert read(plus(decked, outer))[5, 1, 1] == "room"


def test_half_a_long_stair_shows_where_the_other_half_was():
    house = furnish(replace(Massing.of(BOX), access=(Access("long_stair", 1, 0, 0, 0, 1), Access("door", 0, 2, 1))))
    left = without(house, within(house, x=2, y=0))
    window = house.massing.cells.window
    assert Evidence(Occupancy(left.pieces, window)).in_shaft[*window.cell(2, 0), :2].all()


def test_a_tower_whose_stair_ends_in_the_air_had_floors_beneath():
    assert read(without(lay(STEEPLED), within(lay(STEEPLED), x=(0.5, 2.5), y=(2.5, 4), z=(0.1, 1.9)))) == uses_of(
        lay(STEEPLED)
    )


def test_a_storey_under_a_floor_is_no_attic():
    tall = lay((*TURRETED[1:], block("body", 1, (0, 4), (0, 2), "gabled_x")))
    assert (
        read(without(tall, within(tall, x=(0, 1.5), y=(0, 1), z=(1, 1.9)) | within(tall, STAIRS))).keys()
        == uses_of(tall).keys()
    )


def test_a_terrace_is_not_walled_in_through_a_gap_in_the_wall():
    set_back = lay((block("body", 1, (0, 10), (0, 3)), block("body", 2, (0, 9), (0, 3))))
    assert read(without(set_back, within(set_back, x=(8.5, 9), y=1, z=(1, 1.9)))) == uses_of(set_back)


@pytest.mark.parametrize("prompt", ["castle", "temple", "courtyard", "church", "townhouse", "tower", "hut"])
def test_the_cells_of_each_type_are_found_in_bare_pieces(prompt):
    assert_read_whole(mansard.generate(prompt, 11, source="grammar").building)


def test_the_storey_over_an_arch_is_no_hall():
    arched = lay((block("body", 2, (0, 4), (0, 3)), block("arch", 1, (0, 2), (0, 3))))
    closed = plus(
        without(arched, within(arched, x=(-0.4, 1.5), y=(0, 2), z=(1, 1.9))),
        *(piece("partition", 1.5, y, 1.5) for y in range(3)),
    )
    assert read(closed) == uses_of(arched)


def test_a_deck_that_windows_overlook_is_no_room():
    niche = lay((*YARD[::2], YARD[3], WELL[-1]))
    shaded = plus(without(niche, within(niche, WALLS, x=(2, 3), y=5.5, z=(1, 2))), piece("wall", 2, 5.5, 1.5, 1))
    assert read(shaded).keys() - uses_of(niche).keys() <= {(2, 5, 1), (3, 5, 1)}


def test_plain_outer_walls_show_a_light_well_as_windows_do():
    well = lay(WELL)
    classes = np.where(within(well, Tag.WINDOW), piece("wall", 0, 0, 0).classes, well.pieces.classes)
    blind = replace(well, pieces=replace(well.pieces, classes=classes))
    assert read(without(blind, within(blind, SLABS, x=(2, 3), y=(2, 3), z=1))) == uses_of(well)
