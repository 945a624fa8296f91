import json

import pytest

from mansard.engine.massing import Cells
from mansard.engine.massing.cells import PORCH
from mansard.engine.streets.tags import read_tags
from mansard.training.osm import read_outlines

L_SHAPE = [(0, 0), (24, 0), (24, 9), (9, 9), (9, 24), (0, 24)]
CORNER, PASSAGE = [(0, 0), (9, 0), (9, 9), (0, 9)], [(15, 0), (18, 0), (18, 9), (15, 9)]
HOUSE = {"building": "house", "building:levels": "3"}


@pytest.mark.parametrize(
    ("tags", "storeys"),
    [
        ({"height": "30'"}, 3),
        ({"height": "34'11\""}, 4),
        ({"height": "60 ft"}, 6),
        ({"height": "10,6 m"}, 4),
        ({"height": 12, "roof:height": "6"}, 2),
        ({"height": 12, "roof:levels": "1"}, 3),
        ({"height": 30, "building:levels": 5.0, "building:min_level": 2}, 5),
        ({"height": 12, "building:levels": None}, 4),
        ({"height": float("nan"), "building:levels": ""}, None),
    ],
)
def test_storeys_run_from_the_ground_to_the_eaves(tags, storeys):
    assert read_tags(tags).storeys == storeys


def outlines(tmp_path, *features, as_table=False):
    empty = {key: None for _, tags in features for key in tags} if as_table else {}
    rings = ([[x / 111_320, y / 111_320] for x, y in (*ring, ring[0])] for ring, _ in features)
    rows = [
        {"properties": empty | tags, "geometry": {"type": "Polygon", "coordinates": [ring]}}
        for ring, (_, tags) in zip(rings, features, strict=True)
    ]
    (path := tmp_path / "a.geojson").write_text(json.dumps({"features": rows}))
    return read_outlines(path)


def test_null_is_absent(tmp_path):
    park = [(100 + 2 * x, y) for x, y in L_SHAPE], {"leisure": "park"}
    features = (L_SHAPE, HOUSE), (CORNER, {"building:part": "yes", "building:levels": 5}), park
    (outline,) = outlines(tmp_path, *features, as_table=True)
    assert [outline] == outlines(tmp_path, *features) and Cells.of(outline.blocks).indoor.max() == 5


@pytest.mark.parametrize("tags", [{"building:part": "no"}, {"building:part": "yes", "location": "underground"}])
def test_what_is_no_part_changes_nothing(tmp_path, tags):
    plain = outlines(tmp_path, (L_SHAPE, HOUSE))
    assert plain and outlines(tmp_path, (L_SHAPE, HOUSE), (CORNER, tags | {"building:levels": 5})) == plain


@pytest.mark.parametrize("tags", [{"location": "underground"}, {"building:min_level": 1}])
def test_a_building_off_the_ground_is_left_out(tmp_path, tags):
    assert not outlines(tmp_path, (L_SHAPE, HOUSE | tags))


@pytest.mark.parametrize("raised", [{"building:min_level": "1"}, {"min_height": "10'"}])
def test_a_raised_part_leaves_a_passage_unless_it_stands_on_something(tmp_path, raised):
    tower = CORNER, {"building:part": "yes", "building:min_level": 3, "building:levels": 6}
    (outline,) = outlines(tmp_path, (L_SHAPE, HOUSE), tower, (PASSAGE, {"building:part": "yes"} | raised))
    cells = Cells.of(outline.blocks)
    assert (cells.use == PORCH).nonzero()[2].tolist() == [0, 0, 0] and not cells.porch.any()
    assert (cells.indoor == 6).sum() == 9


@pytest.mark.parametrize(("scale", "building_type"), [(2 / 3, "house"), (1, "apartment")])
def test_a_tag_gives_the_type_only_at_that_type_s_scale(tmp_path, scale, building_type):
    (outline,) = outlines(tmp_path, ([(x * scale, y * scale) for x, y in L_SHAPE], HOUSE))
    assert outline.type == building_type
