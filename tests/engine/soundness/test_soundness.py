"""The five rules, on buildings laid out here piece by piece, apart from any generator."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mansard import MansardError, check
from mansard.engine.building.grid import Grid
from mansard.engine.building.pieces import NO_PIECES, Pieces
from mansard.engine.catalogue import CLASS_INDEX, turned


def pieces(rows):
    """From {(x, y, z): (class, turn)}, or a list of such pairs."""
    rows = list(rows.items()) if isinstance(rows, dict) else rows
    classes = np.array([CLASS_INDEX[name] for _, (name, _) in rows])
    return Pieces.upright(classes, np.array([place for place, _ in rows]), np.array([turn for _, (_, turn) in rows]))


def storey(width, depth, level):
    z = 400 * level
    rows = {(400 * i, 400 * j, z): ("floor", 0) for i in range(width) for j in range(depth)}
    rows |= {(x, 400 * j, z + 200): ("window_wall", 0) for x in (-200, 400 * width - 200) for j in range(depth)}
    return rows | {(400 * i, y, z + 200): ("wall", 1) for y in (-200, 400 * depth - 200) for i in range(width)}


DOOR, STAIR, STAIRWELL = (0, -200, 200), (400, 400, 200), (400, 400, 400)


def house():
    """Three cells by two, of two storeys, under a gabled roof."""
    rows = storey(3, 2, 0) | storey(3, 2, 1) | {DOOR: ("door", 1), STAIR: ("sloped_ladder", 0)}
    del rows[STAIRWELL]
    rows |= {(400 * i, y, 1000): ("sloped_roof", turn) for i in range(3) for y, turn in ((0, 1), (400, 3))}
    return rows | {(x, y, 1000): ("right_angle_wall", turn) for x in (-200, 1000) for y, turn in ((0, 0), (400, 2))}


def without(rows, *places):
    assert set(places) <= set(rows)
    return {place: piece for place, piece in rows.items() if place not in places}


def broken(rows):
    return {fault.rule for fault in check(pieces(rows)).faults}


def test_a_house_is_sound_with_a_room_on_each_storey():
    report = check(pieces(house()))
    assert report.sound and report.rooms == 2


@given(st.integers(0, 3), st.tuples(*[st.integers(-9999, 9999)] * 3), st.integers(0, 99), st.booleans())
def test_the_verdict_ignores_place_turn_order_and_rounding(turn, shift, seed, holed):
    rng = np.random.default_rng(seed)
    plain = pieces(without(house(), (800, 600, 600)) if holed else house())
    positions = turned(plain.positions, turn) + shift + rng.uniform(-0.01, 0.01, plain.positions.shape)
    moved = Pieces.upright(plain.classes, positions, plain.turns + turn)[rng.permutation(len(plain))]
    assert {fault.rule for fault in check(moved).faults} == ({"closed"} if holed else set())


def test_a_floating_piece_is_named():
    rows = house() | {(2000, 0, 800): ("beam", 0)}
    (fault,) = check(pieces(rows)).faults
    assert (fault.rule, fault.pieces) == ("connected", (len(rows) - 1,))


def test_a_separate_part_on_the_ground_does_not_float():
    assert not broken(house() | {(2000, 0, 200): ("rectangular_column", 0)})


@pytest.mark.parametrize(
    "extra",
    [
        ((800, 600, 600), ("window_wall", 1)),
        ((700, 600, 600), ("wall", 3)),
        ((800, 600, 500), ("low_wall", 1)),
        ((0, 0, 0), ("foundation", 2)),
        ((0, 0, 1000), ("convex_roof", 2)),
    ],
)
def test_pieces_in_each_others_place(extra):
    assert "clean" in broken([*house().items(), extra])


def test_two_triangles_make_a_wall_only_if_they_complement_each_other():
    rows = [*without(house(), (800, 600, 600)).items(), ((800, 600, 600), ("right_angle_wall", 1))]
    assert broken(rows) == {"closed"}
    assert not broken([*rows, ((800, 600, 600), ("inverted_right_angle_wall", 1))])
    assert broken([*rows, ((800, 600, 600), ("inverted_right_angle_wall", 3))]) == {"closed", "clean"}


@pytest.mark.parametrize("place", [place for place, (name, _) in house().items() if "wall" in name or "roof" in name])
def test_any_missing_wall_or_roof_lets_air_in_and_is_located(place):
    built = pieces(without(house(), place))
    (fault,) = (fault for fault in check(built).faults if fault.rule == "closed")
    # Daylight through a roof also falls down the stairwell, so the pieces named may lie lower.
    offsets = np.abs(built.positions[list(fault.pieces)] - place)
    assert offsets[:, :2].max() <= 600 and offsets.max(axis=1).min() <= 400


@pytest.mark.parametrize("filler", [((800, 600, 500), ("low_wall", 1)), ((800, 600, 450), ("railing", 1))])
def test_a_half_wall_does_not_close(filler):
    assert broken([*without(house(), (800, 600, 600)).items(), filler]) == {"closed"}


def test_a_storey_with_no_roof_at_all_is_not_a_terrace():
    assert broken({place: piece for place, piece in house().items() if place[2] < 1000}) == {"closed"}


def test_a_porch_is_open_on_purpose():
    porch = {(0, -400, 0): ("foundation", 0), (0, -400, 400): ("floor", 0)}
    porch |= {(x, -600, 200): ("rectangular_column", 0) for x in (-200, 200)}
    report = check(pieces(house() | porch))
    assert report.sound and report.rooms == 2


def test_a_roof_that_juts_out():
    assert broken(house() | {(1200, 0, 1000): ("sloped_roof", 1)}) == {"roofed"}


def test_an_open_gable():
    assert broken(without(house(), (-200, 0, 1000))) == {"roofed", "closed"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({DOOR: ("wall", 1)}, "there is no entrance"),
        ({STAIRWELL: ("floor", 0)}, "stairs have no headroom"),
        ({STAIR: ("sloped_ladder", 1)}, "rooms cannot be reached from an entrance"),
        ({(600, 400, 450): ("railing", 0)}, "rooms cannot be reached from an entrance"),
        ({(600, 0, 200): ("wall", 0), (600, 400, 200): ("wall", 0)}, "rooms cannot be reached from an entrance"),
    ],
)
def test_unwalkable(change, message):
    faults = check(pieces(house() | change)).faults
    assert {fault.rule for fault in faults} == {"walkable"}
    assert message in [fault.message for fault in faults]


def test_a_partition_with_a_door_makes_another_room():
    report = check(pieces(house() | {(600, 0, 200): ("door", 0), (600, 400, 200): ("wall", 0)}))
    assert report.sound and report.rooms == 3


def test_a_door_to_an_enclosed_courtyard_is_no_entrance():
    rows = storey(3, 3, 0) | {(400 * i, 400 * j, 400): ("floor", 0) for i in range(3) for j in range(3)}
    rows = without(rows, (400, 400, 0), (400, 400, 400))
    rows |= {(200, 400, 200): ("door", 0), (600, 400, 200): ("wall", 0)}
    rows |= {(400, y, 200): ("wall", 1) for y in (200, 600)}
    assert broken(rows) == {"walkable"}
    assert not broken(rows | {DOOR: ("door", 1)})


@pytest.mark.parametrize(("width", "sound"), [(2, True), (4, False)])
def test_a_ladder_will_do_only_for_a_tower(width, sound):
    rows = storey(width, 2, 0) | storey(width, 2, 1) | {DOOR: ("door", 1), (200, 400, 200): ("straight_ladder", 0)}
    rows |= {(400 * i, 400 * j, 800): ("floor", 0) for i in range(width) for j in range(2)}
    assert broken(without(rows, (0, 400, 400))) == (set() if sound else {"walkable"})
    assert broken(rows) == {"walkable"}


def test_a_tilted_wall_seals_nothing():
    built = pieces(house())
    built.rotations[list(house()).index((800, 600, 600)), 1] = 10
    assert {fault.rule for fault in check(built).faults} == {"closed"}


def test_nothing_is_not_sound():
    assert not check(NO_PIECES).sound


@given(
    st.lists(
        st.tuples(
            st.tuples(*[st.integers(-1500, 1500)] * 3), st.tuples(st.sampled_from(list(CLASS_INDEX)), st.integers(0, 3))
        ),
        min_size=1,
        max_size=5,
    )
)
def test_a_few_stray_pieces_get_a_verdict(rows):
    assert not check(pieces(rows)).sound


def test_a_building_too_wide_to_check_is_refused():
    with pytest.raises(MansardError, match="at most 64"):
        check(pieces(house() | {(400_000, 0, 0): ("floor", 0)}))


@pytest.mark.parametrize(("bay", "storey", "sound"), [(2.4, 3.3, True), (2.4, 4.2, False), (3, 4.2, True)])
def test_a_stair_that_turns_needs_a_cell_long_enough_for_its_storey(bay, storey, sound):
    report = check(pieces(house() | {STAIR: ("switchback_stair", 0)}), Grid.even(bay, storey))
    assert [fault.message for fault in report.faults] == ["doors or stairs are too small for a person"] * (not sound)
