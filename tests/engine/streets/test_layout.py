import json
from itertools import pairwise

import numpy as np
import pytest
import shapely

import mansard
from mansard import MansardError, StreetSettings
from mansard.engine.catalogue import IS_DOOR, Tag, tagged
from mansard.engine.streets.layout import Scene
from mansard.engine.streets.plan import Plan
from mansard.engine.streets.roads import Roads, as_lines
from mansard.engine.streets.surface import surface_of

PROMPT = "village with a forge and two red sheds"
CROSSING = [[(-45, 0), (10, 0), (45, 12)], [(0, -4), (0, 28)]]


def in_world(building, items):
    """Their middles."""
    x, y, _ = building.grid.centres(items).T
    return ((x + 1j * y) * np.exp(1j * np.radians(building.yaw)) + complex(*building.location[:2])).conj()


def plan_of(building):
    points = in_world(building, building.pieces + building.dressing)
    return shapely.MultiPoint(np.column_stack([points.real, points.imag])).convex_hull


@pytest.fixture(scope="module")
def village():
    return mansard.build_street(PROMPT, CROSSING)


def test_named_buildings_are_there_among_others_of_one_style(village):
    types = [each.brief["type"] for each in village.buildings]
    assert types.count("forge") == 1 and len(types) > 7 and not village.missing
    assert [each.brief["walls"] for each in village.buildings if each.brief["type"] == "shed"] == [
        {"colour": "red"}
    ] * 2
    assert {each.kit for each in village.buildings} == {"medieval"}
    assert len({each.seed for each in village.buildings}) == len(types)


def test_each_has_a_door_toward_a_road_and_stands_clear(village):
    roads, plans = shapely.MultiLineString(CROSSING), list(map(plan_of, village.buildings))
    for building, plan in zip(village.buildings, plans, strict=True):
        doors = in_world(building, building.pieces[IS_DOOR[building.pieces.classes]])
        assert shapely.distance(roads, shapely.points(doors.real, doors.imag)).min() < roads.distance(plan.centroid)
        assert roads.distance(plan) > village.plan.width / 2
        assert sum(plan.intersects(other) for other in plans) == 1


def test_only_what_a_change_touches_is_built_again(village):
    before = Scene(Plan.from_json(json.loads(json.dumps(village.plan.to_json()))))
    assert not mansard.build_street(PROMPT, [line[::-1] for line in CROSSING], scene=before).built
    bent = mansard.build_street(PROMPT, [[*CROSSING[0][:2], (45, -14)], CROSSING[1]], scene=before)
    keys = {lot.key for lot in bent.plan.lots}
    assert bent.built and all((lot.key in keys) for lot in village.plan.lots if lot.box.corners.real.max() < 0)
    assert not any(lot.key in keys for lot in village.plan.lots if lot.anchor.real > 15)


def test_what_finds_no_room_is_named():
    street = mansard.build_street("hamlet with a cathedral", [(0, 0), (14, 0)], settings=StreetSettings(sides="left"))
    assert street.missing == ["no room for a cathedral"]
    assert street.built and all(plan_of(each).centroid.y > 0 for each in street.buildings)


def test_a_terrace_has_blind_party_walls_and_keeps_its_setback():
    settings = StreetSettings(terraces="all", sides="right", setback=6, road_width=8, most=3)
    street = mansard.build_street("victorian street with no theatre", [(0, 0), (50, 0)], settings=settings)
    plans = sorted(map(plan_of, street.buildings), key=lambda each: each.centroid.x)
    walls = sorted((in_world(each, each.pieces) for each in street.buildings), key=lambda each: each.real.mean())
    assert len(plans) == 3 and all(abs(b.real.min() - a.real.max()) < 0.5 for a, b in pairwise(walls))
    middle = sorted(street.buildings, key=lambda each: each.location[0])[1]
    openings = middle.pieces[tagged(Tag.WINDOW | Tag.DOOR)[middle.pieces.classes] & (middle.pieces.floors == 0)]
    places = in_world(middle, openings)
    assert walls[1].real.min() + 0.5 < places.real.min() and places.real.max() < walls[1].real.max() - 0.5
    assert places.imag.max() == pytest.approx(-10.15, abs=0.1)


def test_a_road_that_crosses_itself_has_no_overlap_and_lies_on_the_ground():
    line = [(0, 0), (40, 0), (40, 20), (20, 20), (20, -20)]
    ground = mansard.Ground([(-99, -99, -20), (199, -99, 40), (0, 199, 0)], [(0, 1, 2)])
    surface = surface_of(Roads(as_lines(line), 6), "asphalt", 2, [], ground)
    faces, meant = shapely.polygons(surface.vertices[surface.triangles, :2]), shapely.LineString(line)
    assert shapely.area(faces[surface.slots == 0]).sum() == pytest.approx(meant.buffer(3).area, rel=0.02)
    assert shapely.area(faces).sum() == pytest.approx(meant.buffer(5).area, rel=0.02)
    assert (np.abs(surface.vertices[:, 2] - ground.heights(surface.vertices) - 0.07) < 0.03).all()


@pytest.mark.parametrize("line", [[], [(0, 0)], [(0, 0), (0, 0.2)], [(0, 0), (np.nan, 1)], [(0, 0), (1e6, 0)], "road"])
def test_a_bad_line_is_refused(line):
    with pytest.raises(MansardError, match="street"):
        mansard.build_street("village", line)
