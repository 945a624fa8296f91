from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.brief import vocabulary
from mansard.engine.brief.look import style_of
from mansard.engine.brief.wishes import type_to_build
from mansard.engine.building.grid import Grid
from mansard.engine.building.pieces import NO_PIECES
from mansard.engine.catalogue import CELL, IS_ROOF, IS_SLAB, IS_WALL, Tag, tagged
from mansard.engine.looks.appearance import appearances_of
from mansard.engine.looks.materials import MATERIALS
from mansard.engine.shaping.bend import NO_BEND
from mansard.primitives_library import Kit


def missing(result, **changes):
    changed = replace(result, building=replace(result.building, **changes))
    return {miss.fact.key: miss.instead for miss in changed.not_built}


def built(source="model", **brief):
    result = mansard.generate(brief=brief, source=source)
    assert result.report.sound
    return result


@pytest.mark.parametrize("source", ["model", "grammar"])
@pytest.mark.parametrize(("name", "width", "depth"), [("hut", 3, 4), ("house", 8.5, 6), ("castle", 41, 27.3)])
def test_the_walls_stand_where_the_metres_say(source, name, width, depth):
    result = built(source, type=name, width=width, depth=depth, parts=["porch"])
    pieces, grid = result.building.pieces, result.building.grid
    walls = pieces[(tagged(Tag.WALL | Tag.DOOR) & ~tagged(Tag.RAIL | Tag.ARCH | Tag.GABLE))[pieces.classes]]
    np.testing.assert_allclose(np.ptp(grid.centres(walls), axis=0)[:2] + grid.wall, [width, depth], atol=0.01)
    assert not result.not_built


@pytest.mark.parametrize(("name", "height"), [("house", 9), ("tower", 31), ("castle", 22)])
def test_the_highest_roof_reaches_the_height(name, height):
    building = (result := built(type=name, height=height, roof="hipped")).building
    pieces, (looks, which), tops = building.pieces, appearances_of(building, building.kit), []
    (_, stretches), centres = building.grid.fit(pieces), building.grid.centres(pieces)
    for index in np.flatnonzero(IS_ROOF[pieces.classes] & (pieces.positions[:, 2] > np.median(pieces.positions[:, 2]))):
        look = looks[which[index]]
        mesh = Kit(building.kit, True, look.finish).mesh(look.class_name, look.variant, look.size, look.bend)
        tiles = mesh.corners[np.repeat(mesh.face_materials, mesh.face_sizes) == mesh.materials.index("roof")]
        tops.append(centres[index, 2] + mesh.vertices[tiles, 2].max() * stretches[index, 2])
    tops.append(centres[IS_SLAB[pieces.classes], 2].max())  # a tower may end in a deck
    assert max(tops) == pytest.approx(height, rel=0.05) and not result.not_built


@pytest.mark.parametrize("plan", sorted(vocabulary.PLANS.keys() - {"rectangle"}))
def test_a_plan_is_told_from_the_others(plan):
    result = built(type="house", storeys=1, plan=plan, width=18, depth=18)
    others = {"ring": {"square"}}.get(plan, set()) | {plan, "rectangle"}
    assert not result.not_built
    assert all(missing(result, brief={"plan": other}) for other in vocabulary.PLANS.keys() - others)


def test_shapes_are_told_from_the_bends_that_the_pieces_wear(monkeypatch):
    result = built(type="tower", plan="round", roof="onion")
    monkeypatch.setattr(
        "mansard.engine.shaping.shown.bends_of", lambda _, items: ([NO_BEND], np.zeros(len(items), int))
    )
    assert missing(result).keys() == {"plan", "roof.form"}


def test_a_part_is_missed_once_its_pieces_or_its_dressing_are_gone():
    parts = [{"kind": "tower", "count": 2}, {"kind": "sign", "text": "Café"}, {"kind": "chimney", "count": 1}]
    result = built("grammar", type="tavern", storeys=2, parts=parts, condition=["snowy"])
    building, tower = result.building, next(each for each in result.building.massing.blocks if each.kind == "tower")
    x, y, z = building.pieces.positions.T / CELL + [[0.5], [0.5], [0]]
    its_top = (tower.x0 <= x) & (x <= tower.x1) & (tower.y0 <= y) & (y <= tower.y1) & (z > 2)
    assert not result.not_built
    assert missing(result, pieces=building.pieces[~its_top])["parts.tower"] == "1 instead"
    assert missing(result, dressing=NO_PIECES).keys() == {"parts.sign"}
    assert missing(result, look=building.look | {"lettering": "Bar"}) == {"parts.sign": "without those words"}
    assert missing(result, look=building.look | {"conditions": {}}).keys() == {"condition"}


def test_facts_are_checked_against_the_pieces_the_grid_and_the_look():
    parts = ["balcony", {"kind": "tower", "count": 2, "side": "left", "shape": "square"}]
    result = built(type="mansion", storeys=2, width=24, depth=18, roof="hipped", walls={"colour": "blue"}, parts=parts)
    pieces = result.building.pieces
    assert not result.not_built
    assert missing(result, pieces=pieces[~tagged(Tag.BALCONY | Tag.RAIL)[pieces.classes]]).keys() == {"parts.balcony"}
    assert missing(result, grid=Grid.even(9, 3)).keys() == {"width", "depth"}
    assert missing(result, kit="own.json") == {"walls.colour": "your own kit instead"}
    taller = mansard.add_storey(result.building).building
    assert missing(result, pieces=taller.pieces) == {"storeys": "3 instead"}
    for asked, instead in (
        ({"side": "right"}, "elsewhere instead"),
        ({"count": 3}, "2 instead"),
        ({"count": 0}, ""),
        ({"shape": "round"}, "square instead"),
        ({"colour": "red"}, "of another colour"),
    ):
        assert missing(result, brief={"parts": [{"kind": "tower", **asked}]}) == {"parts.tower": instead}
    assert not missing(result, brief={"parts": [{"kind": "tower", "count": 0, "side": "right"}]})


@pytest.mark.parametrize("count", [1, 2, 3])
def test_a_castle_has_as_many_towers_as_were_asked_for(count):
    result = built(type="castle", parts=[{"kind": "tower", "count": count}])
    assert sum(block.kind == "tower" for block in result.building.massing.blocks) == count and not result.not_built


@pytest.mark.parametrize(("width", "depth", "missed"), [(9, 12, {}), (12, 8, {}), (8, 8, {"plan": "square instead"})])
def test_a_narrow_ring_gets_a_stair_or_is_given_up(width, depth, missed):
    assert missing(built(type="house", plan="ring", storeys=3, width=width, depth=depth)) == missed


def test_what_cannot_be_built_or_measured_is_listed():
    result = built(
        type="barn", storeys=1.5, roof="sawtooth", outline="real", parts=[{"kind": "fence", "count": 0}],
    )  # fmt: skip
    assert result.summary()[2:] == ["Not built: 1.5 storeys (1 instead)", "Not checked: real footprint"]


def test_too_large_a_wish_is_built_at_the_limit():
    assert missing(built(type="tower", storeys=60, width=6, depth=6)) == {"storeys": "40, the limit"}
    ((key, instead),) = missing(built(type="warehouse", storeys=1, width=500, depth=9)).items()
    assert key == "width" and instead.endswith(" m, the limit") and float(instead.split()[0]) >= 105


def test_a_brief_with_no_type_gets_one_that_suits_it():
    briefs = [{}, {"width": 3, "depth": 4}, {"storeys": 5}, {"height": 60}, {"parts": [{"kind": "battlements"}]}]
    assert list(map(type_to_build, briefs)) == ["house", "hut", "apartment", "skyscraper", "castle"]


def test_an_edit_keeps_to_the_stored_brief_and_names_what_it_cannot_do():
    building = replace(built(type="house", roof="flat", width=9, depth=6).building, prompt="house, gabled roof")
    for seed in range(3):
        edit = mansard.inpaint(building, mansard.select(building, roof=True), seed=seed)
        assert not IS_ROOF[edit.building.pieces.classes].any() and edit.building.brief == building.brief
    edit = mansard.inpaint(building, IS_WALL[building.pieces.classes], "red walls, few windows")
    assert edit.summary()[-1] == "an edit cannot build: red walls"


def test_red_brick_is_not_painted_red():
    result = mansard.generate(brief={"type": "hut", "walls": {"material": "brick", "colour": "red"}})
    assert style_of(result.brief, result.building.kit).material("wall") == MATERIALS["red_brick"]
    assert not result.not_built
