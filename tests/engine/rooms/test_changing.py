import json
from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.benchmarks.plan_rules import Plan
from mansard.engine.catalogue import class_mask
from mansard.engine.rooms import rooms_of
from mansard.engine.rooms.assigning import give_purposes
from mansard.engine.rooms.finding import room_counts
from mansard.engine.rooms.selecting import repurpose, rooms_beside, rooms_chosen

_INNER = class_mask("partition", "inner_door")


@pytest.fixture(scope="module")
def house(by_rules):
    return by_rules("house", "suburban", mansard.Grid.even(3.0, 3.0), (2, -3, 3, -2, 1, "gabled_x"), type="house")


def without(building, gone):
    return replace(building, pieces=building.pieces[~gone])


def test_a_new_storey_gets_rooms_and_the_rest_keep_theirs(house):
    after = mansard.add_storey(house).building
    assert [room for room in rooms_of(after) if room.storey < 2] == rooms_of(house)
    assert {"bedroom", "bathroom"} <= {room.kind for room in rooms_of(after) if room.storey == 2}
    assert all(room.kind for room in rooms_of(after)) and Plan(after).has_no_way_through()


def test_a_wing_gets_rooms_and_the_rest_keep_their_purposes(house):
    after = mansard.grow_wing(house, (-1400, 200, 0, -200, 1400, 400)).building
    old, new = (each.massing.cells.room_kinds for each in (house, after))
    assert new.items() > old.items() and all(room.kind for room in rooms_of(after))


def test_completing_brings_back_the_rooms_that_were(house):
    gone = (house.pieces.positions[:, 2] > 400) & (house.pieces.positions[:, 0] < 0)
    assert rooms_of(mansard.inpaint(without(house, gone)).building) == rooms_of(house)


def test_regenerating_all_partitions_of_a_storey_lays_out_the_same_rooms_anew(house):
    chosen = _INNER[house.pieces.classes] & (house.pieces.positions[:, 2] < 400)
    takes = [mansard.inpaint(house, chosen, seed=seed).building for seed in range(3)]
    assert all(
        room_counts(take)[kind] == count
        for take in takes
        for kind, count in room_counts(house).items()
        if kind != "corridor"
    )
    assert any(not take.pieces.same_set_as(house.pieces) for take in takes)


def test_rooms_are_counted_from_the_walls(house):
    assert room_counts(without(house, _INNER[house.pieces.classes])).total() == 2 < room_counts(house).total()


def test_a_floor_means_its_room_and_a_door_the_more_private_of_two(house):
    bedroom = next(room for room in rooms_of(house) if room.kind == "bedroom")
    beside = (rooms_beside(house, house.pieces) == bedroom.number).any(axis=1)
    for classes in (("floor", "foundation"), ("inner_door",), ("floor", "foundation", "partition")):
        assert rooms_chosen(house, house.pieces[beside & class_mask(*classes)[house.pieces.classes]]) == [bedroom]
    assert not rooms_chosen(house, house.pieces[mansard.select(house, roof=True)])


def test_a_purpose_changes_and_nothing_else_of_the_plan(house):
    first, *rest = rooms_of(house)
    changed = repurpose(house, first, "library")
    assert rooms_of(changed) == [first._replace(kind="library"), *rest] and changed.pieces == house.pieces
    for room, kind in ((999, "library"), (first, "ballroom"), ([], "library")):
        with pytest.raises(mansard.MansardError):
            repurpose(house, room, kind)


def test_an_older_building_gets_purposes_only_on_request(samples):
    old = mansard.read_building(samples / "building.json")
    assert not any(room.kind for room in rooms_of(mansard.add_storey(old).building))
    given = give_purposes(old)
    assert given.pieces == old.pieces and rooms_of(given) and all(room.kind for room in rooms_of(given))


def test_purposes_for_bare_pieces_suit_the_walls_that_stand(house):
    plan = Plan(give_purposes(replace(house, massing=None)))
    assert plan.opens_on_a_hall() and plan.has_no_way_through() and plan.counts()["bedroom"]


def test_the_file_lists_each_room(house, tmp_path):
    mansard.save(house, path := tmp_path / "house.json")
    listed, floors = json.loads(path.read_text())["rooms"], {tuple(each) for each in house.pieces.positions.tolist()}
    assert [(each["kind"], each["storey"]) for each in listed] == [(r.kind, r.storey + 1) for r in rooms_of(house)]
    bedroom = next(each for each in listed if each["kind"] == "bedroom")
    assert all((*np.multiply(cell, 400), 400 * (bedroom["storey"] - 1)) in floors for cell in bedroom["cells"])
    assert rooms_of(mansard.read_building(path)) == rooms_of(house)


@pytest.mark.parametrize(("keeps_massing", "key"), [(True, "former_rooms"), (False, "rooms")])
def test_another_programs_rooms_are_kept(house, tmp_path, keeps_massing, key):
    theirs = replace(house, header={"rooms": "theirs"}, massing=house.massing if keeps_massing else None)
    mansard.save(theirs, path := tmp_path / "house.json")
    mansard.save(mansard.read_building(path), path)
    assert json.loads(path.read_text())[key] == "theirs"


def test_a_storey_on_a_row_of_houses_keeps_them_apart():
    row = mansard.generate(brief={"type": "townhouse", "units": 3, "storeys": 2}, source="grammar").building
    plan = Plan(mansard.add_storey(row).building)
    assert len(doors := plan.entrances()) == 3 and 3 * len(plan.walk(doors[:1])) == len(plan.kinds)
