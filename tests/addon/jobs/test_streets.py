import json

import numpy as np
import pytest
import shapely

import mansard
from mansard import StreetSettings
from mansard.addon.jobs.streets import Wishes, building_street
from mansard.addon.scene.building import select
from mansard.addon.scene.curves import lines_of
from mansard.addon.scene.streets import roots_in, street_of
from mansard.addon.ui.street_updates import outdated_street
from mansard.cli import main

PROMPT = "blockout hamlet of huts"


@pytest.fixture
def add_curve(bpy):
    def add(points, kind="POLY", closed=False):
        data = bpy.data.curves.new("road", "CURVE")
        spline = data.splines.new(kind)
        spline.points.add(len(points) - 1)
        for point, place in zip(spline.points, points, strict=True):
            point.co = (*place, 0, 1)
        spline.use_cyclic_u, spline.use_endpoint_u = closed, not closed
        bpy.context.scene.collection.objects.link(curve := bpy.data.objects.new("road", data))
        select([curve])
        return curve

    return add


@pytest.fixture
def hamlet(bpy, add_curve):
    curve, fields = add_curve([(0, 0), (42, 0)]), bpy.context.scene.mansard_street
    fields.prompt, fields.sides = PROMPT, "left"
    assert bpy.ops.mansard.build_street() == {"FINISHED"}
    return curve, street_of(curve, bpy.context.scene)


def test_a_bevelled_loop_is_read_by_its_centre_line(add_curve):
    curve = add_curve([(-9, -9), (9, -9), (9, 9), (-9, 9)], "NURBS", closed=True)
    curve.data.bevel_depth, curve.location.x = 3, 100
    curve.users_scene[0].view_layers[0].update()
    (line,) = lines_of(curve, 0.5)
    assert (line[0] == line[-1]).all() and np.allclose(np.hypot(*(line - [50, 0]).T), 4.2, atol=0.1)


def test_edited_and_locked_buildings_stay_when_the_curve_moves(bpy, hamlet):
    curve, street = hamlet
    edited, locked, painted, *rest = roots_in(street)
    assert rest and all(mansard.read_scene(each).kit == "blockout" for each in rest)
    bpy.data.objects.remove(edited.children[0])
    painted.children[0].color = (1, 0, 0, 1)
    select([locked])
    bpy.ops.mansard.lock_building()
    before = {each.session_uid: each.location.copy() for each in (edited, locked, painted)}
    curve.location.y = 60
    bpy.ops.mansard.build_street()
    assert {each.session_uid: each.location for each in roots_in(street) if each.location.y < 60} == before
    assert len(roots_in(street)) > 5 and "kept 3" in street["mansard_summary"]


def test_a_deleted_building_leaves_a_gap_and_the_rest_is_not_touched(bpy, hamlet, census):
    gone = roots_in(hamlet[1])[0]
    bpy.data.batch_remove([gone, *gone.children])
    before = census()["objects"]
    bpy.ops.mansard.build_street()
    assert census()["objects"] == before


def test_a_second_street_keeps_off_the_first(bpy, hamlet, add_curve):
    def plans(street):
        bpy.context.view_layer.update()
        places = ([piece.matrix_world.translation[:2] for piece in root.children] for root in roots_in(street))
        return shapely.union_all([shapely.MultiPoint(each).convex_hull for each in places])

    mansard.street_in_scene(curve := add_curve([(21, -22), (21, 14)]), PROMPT)
    second = plans(street_of(curve, bpy.context.scene))
    assert second.distance(shapely.LineString([(0, 0), (42, 0)])) > 2.3 and second.distance(plans(hamlet[1])) > 1


def test_a_change_asks_for_one_update(bpy, hamlet):
    scene, (_, street) = bpy.context.scene, hamlet
    assert [outdated_street(scene) for _ in range(2)] == [None, None]
    street.mansard_street.setback = 9
    assert [outdated_street(scene) for _ in range(3)] == [None, street, None]


@pytest.mark.parametrize("share", [0.2, 0.55])
def test_cancelling_leaves_the_scene_as_it_was(add_curve, census, share):
    curve, before = add_curve([(0, 0), (30, 0)]), census()
    steps = building_street(curve, Wishes(PROMPT, settings=StreetSettings(sides="left")), packed=True)
    assert any(done > share for done in steps)
    steps.close()
    assert census() == before


@pytest.fixture
def town(tmp_path):
    def house(x, width, **tags):
        ring = [[x, 0], [x + width, 0], [x + width, 8], [x, 8], [x, 0]]
        geometry = {"type": "Polygon", "coordinates": [np.add(ring, [391_000, 5_820_000]).tolist()]}
        return {"properties": {"building": "house", **tags}, "geometry": geometry}

    houses = [house(0, 7, height=6.5, **{"roof:shape": "flat"}), house(7, 6, **{"building:levels": 1}), house(30, 0.4)]
    (path := tmp_path / "town.geojson").write_text(json.dumps({"features": houses}))
    return path


def test_a_map_is_built_about_the_cursor_and_a_bad_outline_is_named(bpy, town):
    bpy.context.scene.cursor.location.x = 500
    bpy.context.scene.mansard_street.prompt = "blockout district"
    bpy.ops.mansard.import_map(filepath=str(town))
    street = street_of(bpy.context.object, bpy.context.scene)
    assert [abs(each.location.x - 500) < 10 for each in roots_in(street)] == [True, True]
    assert "skipped feature 3" in street["mansard_summary"]
    before = {each.session_uid for each in roots_in(street)}
    bpy.ops.mansard.build_street()
    assert {each.session_uid for each in roots_in(street)} == before


def test_the_command_keeps_map_coordinates_and_heights_and_guards_its_folder(town, tmp_path, capsys):
    arguments = ["street", "district", "--osm", str(town), "-o", str(folder := tmp_path / "out")]
    assert main(arguments) == 0 and "feature 3" in capsys.readouterr().out
    flat = mansard.read_building(folder / "0001.json")
    assert flat.location[:2] == pytest.approx((391_003.5, -5_820_004), abs=3)
    assert flat.grid.centres(flat.pieces[flat.pieces.floors == 2])[:, 2].min() == pytest.approx(6.5, abs=0.3)
    (folder / "0002.json").write_text("mine")
    assert main(arguments) == 2 and (folder / "0002.json").read_text() == "mine"


def test_the_command_writes_one_mesh_file_with_the_road(bpy, tmp_path):
    (line := tmp_path / "line.csv").write_text("0,0\n20,0\n")
    assert main(["street", PROMPT, "--along", str(line), "--most", "2", "-o", str(tmp_path / "a.obj")]) == 0
    text = (tmp_path / "a.obj").read_text()
    assert "\no road" in text and len({row.split("_")[0] for row in text.splitlines() if row.startswith("o B")}) == 2
