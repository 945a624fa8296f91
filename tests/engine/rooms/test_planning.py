from collections import Counter
from random import Random

import numpy as np
import pytest

import mansard
from mansard.benchmarks.plan_rules import Plan, broken_rules
from mansard.engine.brief.vocabulary import ROOMS
from mansard.engine.building.grid import Grid
from mansard.engine.building_types import MAIN_TYPES, TYPES
from mansard.engine.catalogue import class_mask
from mansard.engine.massing import Block, Massing
from mansard.engine.procedural.access import plan_access
from mansard.engine.rooms import PURPOSES, rooms_in, rooms_of
from mansard.engine.rooms.planning import Request, planned
from mansard.engine.rooms.programme import Floor
from mansard.engine.rooms.programmes import FLAT, PROGRAMMES
from mansard.engine.slots.order import SlotOrder
from mansard.engine.soundness import too_small


def plan_of(building_type, width, depth, storeys=1, style=None, grid=None, kind="body", **asks):
    blocks = (Block(kind, "", storeys, 0, width, 0, depth, "flat"),)
    order = SlotOrder(plan_access(Massing.of(blocks), False).massing())
    return planned(order, grid or Grid.even(3.0, 3.0), Request(building_type, style, asks), Random(0))


def kinds_of(plan):
    return Counter(room.kind for room in rooms_in(plan.order.cells))


def asking(building_type, more=None, **counts):
    rooms = [{"kind": kind.replace("_", " "), "count": count} for kind, count in counts.items()]
    return mansard.generate(brief={"type": building_type, "rooms": rooms, **(more or {})}, source="grammar")


def test_every_type_has_a_programme_of_known_rooms():
    assert set(MAIN_TYPES) <= PROGRAMMES.keys() <= TYPES.keys() and set(ROOMS) <= PURPOSES.keys()
    for programme in PROGRAMMES.values():
        floors = [each for each in programme if isinstance(each, Floor)]
        named = {kind for each in floors for kind in (*each.needs, *each.extras, *each.repeats, each.hub)}
        assert named | {programme.tall, *programme.turret, *programme.spare} <= {*PURPOSES, FLAT, ""}


@pytest.mark.parametrize("name", ["house", "cottage", "tavern", "school", "hotel", "apartment", "church", "tower"])
def test_a_plan_keeps_the_rules(name):
    result = mansard.generate(brief={"type": name}, source="grammar")
    assert result.report.sound and not broken_rules(Plan(result.building), TYPES[name].family == "home")


def test_the_judge_sees_a_bedroom_that_is_a_way_through():
    building = mansard.generate(brief={"type": "house"}, source="grammar").building
    hall = next(room for room in rooms_of(building) if room.kind == "hall")
    spoiled = mansard.engine.rooms.with_purpose(building, hall.number, "bedroom")
    assert {"entrance", "no way through"} <= set(broken_rules(Plan(spoiled), True))


def test_counts_are_exact_and_the_building_grows_to_hold_them():
    plain, result = asking("cottage", bedroom=1), asking("cottage", bedroom=4, bathroom=2, study=1)
    counts = Plan(result.building).counts()
    assert [counts[kind] for kind in ("bedroom", "bathroom", "study", "kitchen")] == [4, 2, 1, 1]
    assert not result.not_built and len(Plan(result.building).kinds) > len(Plan(plain.building).kinds)


def test_a_size_that_is_given_wins_and_what_does_not_fit_is_named():
    result = asking("cottage", {"width": 6, "depth": 6, "storeys": 1}, bedroom=9)
    assert [miss.fact.key for miss in result.not_built] == ["rooms.bedroom"] and result.report.sound


def test_a_count_of_none_leaves_a_room_out():
    assert "bathroom" in kinds_of(plan_of("house", 5, 3, 2))
    assert "bathroom" not in kinds_of(plan_of("house", 5, 3, 2, bathroom=0))


def test_a_count_beyond_all_reason_is_a_shortage():
    assert len(plan_of("house", 3, 2, bedroom=10**9).shortage.unplaced) > 1000


def test_a_medieval_house_has_a_bathroom_only_if_asked():
    assert "bathroom" not in kinds_of(plan_of("house", 5, 3, 2, "medieval"))
    assert kinds_of(plan_of("house", 5, 3, 2, "medieval", bathroom=None))["bathroom"] == 1


def test_the_smallest_homes_open_on_the_living_room():
    assert kinds_of(plan_of("hut", 2, 2)) == {"living room": 1}
    assert kinds_of(plan_of("cottage", 2, 2)) == {"living room": 1, "bedroom": 1, "kitchen": 1}


def test_a_tall_hall_stays_whole_and_its_rooms_go_in_an_annex():
    assert kinds_of(plan_of("church", 4, 8, 2, kind="hall")) == {"nave": 1}
    result = asking("warehouse", office=3)
    cells = result.building.massing.cells
    under_the_hall = set(cells.room[..., 1][cells.room[..., 1] > 0].tolist())
    assert not result.not_built and [cells.room_kinds[number] for number in under_the_hall] == ["store room"]


def test_typical_floors_repeat():
    floors = [set() for _ in range(6)]
    for room in rooms_in(plan_of("hotel", 10, 4, 6).order.cells):
        floors[room.storey].add((room.kind, room.cells))
    assert floors[1] == floors[2] == floors[4] != floors[0]


def test_each_flat_has_its_own_rooms():
    kinds = kinds_of(plan_of("apartment", 12, 5, 3))
    assert 9 <= kinds["living room"] <= kinds["kitchen"] + 2 and kinds["bathroom"] >= 0.8 * kinds["living room"]


def test_each_house_of_a_row_has_the_rooms_asked_for():
    assert Plan(asking("townhouse", {"units": 3}, bedroom=2).building).counts()["bedroom"] == 6


def test_no_door_goes_in_a_narrow_strip():
    grid = Grid((3.0, 0.8, 3.0, 3.0, 0.9, 3.0), (3.0, 0.7, 3.0, 3.0), (3.0,))
    order, states, _ = plan_of("house", 6, 4, grid=grid)
    pieces = order.pieces(states, np.flatnonzero(states != order.roles))[0]
    doors = pieces[class_mask("inner_door")[pieces.classes]]
    assert len(doors) > 3 and not too_small(doors, grid).any()
