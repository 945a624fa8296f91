import json

import numpy as np
import pytest

from mansard import MansardError
from mansard.engine.streets.lines import read_lines
from mansard.engine.streets.maps import read_map
from mansard.engine.streets.tags import read_tags

LINE = [[0, 0], [40, 0], [60, 25.5]]
BERLIN, DEGREES = np.array([13.4, 52.5]), np.array([1 / 67_910, 1 / 111_277])


def box(x, y, width, depth):
    return np.array([(x, y), (x + width, y), (x + width, y + depth), (x, y + depth), (x, y)], float)


def feature(*polygons, to_file=lambda ring: BERLIN + ring * DEGREES, **tags):
    coordinates = [[to_file(ring).tolist() for ring in rings] for rings in polygons]
    return {"properties": tags, "geometry": {"type": "MultiPolygon", "coordinates": coordinates}}


def mapped(tmp_path, *features, **more):
    (path := tmp_path / "a.geojson").write_text(json.dumps({"features": features, **more}))
    return read_map(path)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "0 0\n40 0\n60 25.5\n"),
        ("a.csv", "My street\nid;Y (m);X (m)\n1;0;0\n2;0;40\n3;25,5;60\n"),
        ("a.csv", '"x","y","z"\r\n0,0,1\r\n40,0,1\r\n60,25.5,2\r\n'),
        ("a.json", json.dumps(LINE)),
        ("a.json", json.dumps([{"x": x, "y": y} for x, y in LINE])),
        ("a.csv", "name,x,y\nA,0,0\nB,40,0\nC,60,25.5\n\n\n"),
        ("a.obj", "o Curve\nv 0 0 0\nv 40 1 0\nv 60 2 -25.5\nl 2 3\nl 1 2\n"),
        ("a.obj", "v 0 0 0\nv 40 0 1\nv 60 25.5 2\nl -3 -2 -1\n"),
    ],
)
def test_a_line_as_people_have_it(tmp_path, name, text):
    (path := tmp_path / name).write_text(text)
    assert [line.tolist() for line in read_lines(path)[0]] == [LINE]


def test_a_line_in_degrees_comes_out_in_metres(tmp_path):
    line = {"type": "LineString", "coordinates": (BERLIN + LINE * DEGREES).tolist()}
    (path := tmp_path / "a.geojson").write_text(json.dumps(line))
    assert np.allclose(read_lines(path)[0][0], LINE, atol=0.05)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "x,y\n0,n/a\n5,1\n9,9", "line 2"),
        ("a.csv", '0,0\n"1,200.5",3', "line 2"),
        ("a.obj", "v 0 0 0\nf 1 1 1\n", "no lines"),
        ("a.csv", "name,lat,lon\nA,50,10\nB,50.001,10\nC,50.001,10.002\nTotal,150.002,30.002", "line 5"),
        ("a.txt", "1 2", "two points"),
    ],
)
def test_a_bad_line_is_refused(tmp_path, name, text, cause):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(MansardError, match=cause):
        read_lines(path)


@pytest.mark.parametrize(
    ("to_file", "crs"),
    [
        (lambda ring: BERLIN + ring * DEGREES, {}),
        (lambda ring: np.add(ring[::-1], [391_000, 5_820_000]), {}),
        (lambda ring: np.add(ring / np.cos(np.radians(52.5)), [1_491_681, 6_891_042]), {"crs": "EPSG:3857"}),
    ],
)
def test_outlines_come_out_in_metres_with_their_holes(tmp_path, to_file, crs):
    block = feature([box(0, 0, 30, 20), box(5, 5, 10, 10)], [box(50, 0, 8, 6)], to_file=to_file, building="yes")
    assert [each.area for each in mapped(tmp_path, block, **crs).footprints] == pytest.approx([500, 48], rel=0.003)


def test_bad_outlines_are_named_and_parts_join_their_building(tmp_path):
    house, bow_tie = box(0, 0, 12, 8), box(20, 0, 9, 9)[[0, 2, 1, 3, 0]]
    found = mapped(
        tmp_path,
        feature([house], building="house"),
        feature([box(0, 0, 4, 4)], **{"building:part": "yes", "height": 15}),
        feature([bow_tie], building="yes") | {"id": "way/7"},
        {"properties": {"building": "yes"}, "geometry": {"type": "Polygon", "coordinates": [[["a", 1]]]}},
        feature([box(50_000, 0, 9, 9)], building="yes"),
        feature([box(40, 0, 30, 30)], leisure="park"),
        feature([house], building="house"),
    )
    (only,) = found.footprints
    assert [part.tags.height for part in only.parts] == [15]
    assert sorted(flaw.name for flaw in found.flaws) == ["feature 3 (way/7)", "feature 4", "feature 5"]


def test_a_damaged_line_of_a_file_is_skipped(tmp_path):
    rows = [json.dumps(feature([box(20 * n, 0, 9, 9)])) for n in range(3)]
    (path := tmp_path / "a.json").write_text("\n".join([rows[0], rows[1][:50], rows[2]]))
    assert (len((found := read_map(path)).footprints), [flaw.name for flaw in found.flaws]) == (2, ["feature 2"])


def test_tags_give_a_type_and_a_look():
    tags = {"building": "yes", "amenity": "pub", "building:material": "brick", "building:colour": "#FFF"}
    read = read_tags(tags | {"roof_shape": "mansard;flat", "building:roof:colour": "darkgrey"})
    assert read.type == "tavern"
    assert read.look == {
        "roof": {"form": "mansard", "colour": "#46484c"},
        "walls": {"material": "brick", "colour": "#ffffff"},
    }
