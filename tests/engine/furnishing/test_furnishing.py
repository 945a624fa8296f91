from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, CLASS_NAMES
from mansard.engine.furnishing import IS_FURNITURE, furnished
from mansard.engine.furnishing.boxes import boxes, hits
from mansard.engine.furnishing.by_hand import rooms_holding
from mansard.engine.furnishing.obstacles import boxes_of_furniture
from mansard.engine.furnishing.sights import as_seen_from_outside
from mansard.engine.furnishing.walking import Floor
from mansard.engine.restyling.dressing import carriers_of, redressed, with_dressing, with_other_take
from mansard.engine.restyling.furniture import emptied, refurnished, with_added, without
from mansard.engine.rooms import rooms_of, with_purpose


def furniture_of(building, room=None):
    items = building.dressing[IS_FURNITURE[building.dressing.classes]]
    return items if room is None else items[rooms_holding(building, items) == room]


def names(building, room=None):
    return Counter(CLASS_NAMES[index] for index in furniture_of(building, room).classes)


def outside(building, *rooms):
    items = furniture_of(building)
    return items[~np.isin(rooms_holding(building, items), rooms)]


@pytest.fixture(scope="module")
def largest(home):
    return max(rooms_of(home), key=lambda room: len(room.cells)).number


@pytest.fixture(scope="module")
def lounge(home, largest):
    return redressed(with_purpose(home, largest, "living room"))


@pytest.mark.parametrize(
    ("kind", "telling"),
    [
        ("kitchen", {"cooker", "sink", "counter"}),
        ("bathroom", {"toilet", "basin"}),
        ("dining room", {"chair", "dresser"}),
        ("library", {"bookcase"}),
        ("shop floor", {"shop_counter", "shop_shelves"}),
        ("bar", {"bar_counter"}),
        ("classroom", {"school_desk"}),
        ("nave", {"altar", "pew"}),
        ("stable", {"horse_stall"}),
    ],
)
def test_a_new_purpose_refurnishes_that_room_alone(home, largest, kind, telling):
    changed = redressed(with_purpose(home, largest, kind))
    assert telling <= names(changed, largest).keys()
    # Their doorways to it may have gained or lost a door.
    beside = [room.number for room in rooms_of(home) if room.kind in ("hall", "dining room")]
    assert outside(changed, largest, *beside) == outside(home, largest, *beside)


def test_a_type_furnishes_a_room_in_its_own_way(home, largest):
    for kind, built_type, telling in (("nave", "mosque", "prayer_carpet"), ("workshop", "forge", "smiths_anvil")):
        assert telling in names(furnished(with_purpose(home, largest, kind), built_type), largest)


def test_density_conditions_and_off(home):
    counts = [len(furniture_of(mansard.restyle(home, furniture=density))) for density in (0, 0.4, 1, 2)]
    assert 0 == counts[0] < counts[1] < counts[2] < counts[3]
    assert len(furniture_of(mansard.restyle(home, conditions={"abandoned": 1}))) < 0.7 * counts[2]
    with pytest.raises(mansard.MansardError, match="from 0 to 2"):
        mansard.generate("hut", furniture=float("nan"))


def test_a_large_building_keeps_to_the_budget(home, monkeypatch):
    monkeypatch.setattr(f"{furnished.__module__}.BUDGET", 40)
    assert len(rooms_of(home)) <= len(furniture_of(redressed(home))) <= 40 < len(furniture_of(home))


def test_an_edit_that_changes_no_room_changes_no_furniture(home, tmp_path):
    mansard.write_building(home, tmp_path / "home.json")
    assert furniture_of(redressed(mansard.read_building(tmp_path / "home.json"))) == furniture_of(home)


def test_an_emptied_room_stays_empty_until_it_is_furnished(lounge, largest):
    empty = redressed(emptied(lounge, [largest]))
    assert not names(empty, largest) and outside(empty, largest) == outside(lounge, largest)
    again = refurnished(empty, [largest])
    assert "sofa" in names(again, largest) and not again.dressing.same_set_as(lounge.dressing)
    with pytest.raises(mansard.MansardError, match="no room 999"):
        emptied(lounge, [999])


def test_what_was_moved_stays_and_new_furniture_keeps_clear_of_it(lounge, largest):
    items = lounge.dressing
    (index, *_) = np.flatnonzero((items.classes == CLASS_INDEX["sofa"]) & (rooms_holding(lounge, items) == largest))
    is_sofa = np.arange(len(items)) == index
    sofa = items[is_sofa].moved(items.matrices()[index, :, 0] * CELL / 4)
    moved = with_dressing(lounge, items[~is_sofa] + sofa)
    assert redressed(moved).dressing.same_set_as(moved.dressing)
    for changed in (refurnished(moved, [largest]), redressed(with_purpose(moved, largest, "library"))):
        own = furniture_of(changed, largest)
        others = boxes_of_furniture(own[own.found_in(sofa) < 0], lounge.grid)
        assert len(others) == len(own) - 1 > 4 and redressed(changed).dressing.same_set_as(changed.dressing)
        assert not hits(others, boxes_of_furniture(sofa.moved((0, 0, 2)), lounge.grid)).any()
    assert furniture_of(emptied(moved, [largest]), largest) == sofa


def test_items_are_added_removed_and_moved_one_by_one(lounge, largest):
    more = redressed(with_added(lounge, largest, "globe"))
    assert names(more) - names(lounge) == {"globe": 1}
    assert not names(redressed(without(more, ["sofa"])))["sofa"]
    globe = (more.dressing.classes == CLASS_INDEX["globe"]) & (more.dressing.found_in(lounge.dressing) < 0)
    take = with_other_take(more, globe, 3)
    assert names(take, largest) == names(more, largest) and (take.dressing.found_in(more.dressing) < 0).sum() == 1
    with pytest.raises(mansard.MansardError, match="has space for"):
        with_added(lounge, largest, "great_stage")


def test_a_hearth_needs_a_chimney_and_stands_under_it(lounge, largest):
    assert not names(lounge).keys() & {"fireplace", "stove"}
    cells = next(room.cells for room in rooms_of(lounge) if room.number == largest)
    place = np.array([[*max(cells), 3]]) * CELL + lounge.massing.origin
    chimney = Pieces.upright(np.array([CLASS_INDEX["chimney"]]), place, np.zeros(1, int))
    items = furniture_of(redressed(replace(lounge, pieces=lounge.pieces + chimney)), largest)
    (fire,) = items.positions[np.isin(items.classes, [CLASS_INDEX["fireplace"], CLASS_INDEX["stove"]])]
    assert np.abs(fire - place[0])[:2].max() < 0.55 * CELL


def test_furniture_goes_with_its_floor_in_a_cut_away_and_is_left_out_of_an_outside_view(home):
    is_furniture = IS_FURNITURE[home.dressing.classes]
    floors = home.pieces.positions[carriers_of(home)[is_furniture], 2]
    assert np.array_equal(floors, furniture_of(home).positions[:, 2] // CELL * CELL)
    assert names(as_seen_from_outside(home)).keys() <= {"curtains", "blind"}


@pytest.mark.parametrize(
    "look", [{"furniture": 3}, {"lights": 1}, {"furnished_rooms": {"1": {"around": [{"class": "", "box": [1]}]}}}]
)
def test_a_damaged_look_is_refused(home, look, tmp_path):
    mansard.write_building(replace(home, look=home.look | look), tmp_path / "bad.json")
    with pytest.raises(mansard.MansardError, match="look is damaged"):
        mansard.read_building(tmp_path / "bad.json")


def test_turned_boxes_overlap_only_where_their_sides_do():
    diamond = boxes(0j, np.exp(0.25j * np.pi), 1, 1, 0, 1)
    assert hits(boxes(np.array([1.1 + 1.1j, 1.3 + 0j, 1.7 + 0j]), 1 + 0j, 0.2, 0.2, 0, 1), diamond).tolist() == [
        0,
        1,
        0,
    ]


def test_a_floor_refuses_what_would_part_its_doors():
    walls = boxes(np.array([3, 3 + 2.2j]), 1j, 0.1, 3.5, 0, 3)
    floor = Floor(0j, 6 + 2.2j, walls, boxes(np.array([0.5 + 1.1j, 5.5 + 1.1j]), 1 + 0j, 0.1, 0.1, 0, 1))
    assert floor.take(boxes(3 + 0.6j, 1j, 0.5, 0.5, 0, 1))
    assert not floor.take(boxes(3 + 1.9j, 1j, 0.2, 0.2, 0, 1))
    assert floor.take(boxes(3 + 1.9j, 1j, 0.2, 0.2, 2, 2.4))
