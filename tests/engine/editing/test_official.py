from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard import Building, Grid, MansardError, check, official, select
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building.grid import OFFICIAL_GRID
from mansard.engine.catalogue import CLASS_NAMES
from mansard.engine.catalogue.official import OFFICIAL_CLASSES
from mansard.tests.engine.editing.buildings import HOUSE, TURRETED, block, count, lay, piece, uses_of


def assert_official_and_sound(building):
    assert {CLASS_NAMES[each] for each in building.pieces.classes} <= set(OFFICIAL_CLASSES)
    assert building.grid == OFFICIAL_GRID and check(building.pieces).sound


@pytest.mark.parametrize("prompt", TRAITS["type"])
def test_every_type_is_rebuilt_soundly_in_the_official_classes(prompt):
    assert_official_and_sound(official(mansard.generate(prompt, 3, source="grammar", furniture=0).building))


def test_the_facades_the_roof_and_the_rooms_stay(house):
    rebuilt = official(house)
    assert_official_and_sound(rebuilt)
    for part in ({"roof": True}, *({"facade": side} for side in ("front", "back", "left", "right"))):
        assert rebuilt.pieces[select(rebuilt, **part)].same_set_as(house.pieces[select(house, **part)])
    assert list(uses_of(rebuilt).values()) == ["room"] * 40 and count(rebuilt.pieces, "door") == 3


def test_a_spiral_gives_way_to_a_ladder():
    assert count(lay(TURRETED).pieces, "spiral_stair") == 2
    rebuilt = official(lay(TURRETED))
    assert_official_and_sound(rebuilt)
    assert count(rebuilt.pieces, "straight_ladder") == 2 and uses_of(rebuilt) == uses_of(lay(TURRETED))


def test_a_floor_with_room_for_no_official_stair_is_left_out():
    crooked = lay((block("body", 2, (0, 2), (0, 2)), block("body", 2, (1, 3), (1, 3))))
    rebuilt = official(crooked)
    assert_official_and_sound(rebuilt)
    assert {(z, use) for (_, _, z), use in uses_of(rebuilt).items()} == {(0, "room"), (1, "hall")}


def test_an_official_building_keeps_its_pieces():
    old = lay(TURRETED, official=True)
    assert official(replace(old, grid=Grid.even(3, 3))) == old


def test_pieces_that_make_no_room_are_refused():
    with pytest.raises(MansardError, match="no room"):
        official(
            Building(piece("beam", 0, 0, 0) + replace(piece("partition", 0.5, 0, 0.5), scales=np.full((1, 3), 0.4)))
        )


def test_the_command_writes_it(tmp_path, monkeypatch):
    from mansard.cli import main

    monkeypatch.chdir(tmp_path)
    mansard.save(replace(lay(HOUSE), grid=Grid.even(3, 3)), "a.json")
    assert main(["export", "a.json", "-o", "b.json", "--official"]) == 0
    written = mansard.read_building("b.json")
    assert_official_and_sound(written)
    assert np.array_equal(written.pieces.positions, official(lay(HOUSE)).pieces.positions)
