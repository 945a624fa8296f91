from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.brief.look import finish_of, kit_of, style_of
from mansard.engine.brief.wishes import type_to_build
from mansard.engine.building.grid import Grid
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, IS_ROOF, IS_WALL
from mansard.engine.looks.materials import MATERIALS
from mansard.engine.looks.variants import Variant, variants_of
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
    walls = pieces[np.isin(pieces.classes, [CLASS_INDEX[each] for each in ("wall", "window_wall", "door")])]
    np.testing.assert_allclose(np.ptp(grid.centres(walls), axis=0)[:2] + grid.wall, [width, depth], atol=0.01)
    assert not result.not_built


@pytest.mark.parametrize(("name", "height"), [("house", 9), ("tower", 31), ("castle", 22)])
def test_the_highest_roof_reaches_the_height(name, height):
    building = (result := built(type=name, height=height, roof="hipped")).building
    pieces, grid, kit = building.pieces, building.grid, Kit(building.kit)
    (cells, stretches), centres, variants, tops = grid.fit(pieces), grid.centres(pieces), variants_of(pieces), []
    for index in np.flatnonzero(IS_ROOF[pieces.classes] & (centres[:, 2] > height / 2)):
        mesh = kit.mesh(
            CLASS_NAMES[pieces.classes[index]], int(variants[index] & ~Variant.CHIMNEY), grid.size(cells[index])
        )
        tiles = mesh.corners[np.repeat(mesh.face_materials, mesh.face_sizes) == mesh.materials.index("roof")]
        tops.append(centres[index, 2] + mesh.vertices[tiles, 2].max() * stretches[index, 2])
    assert max(tops) == pytest.approx(height, rel=0.05) and not result.not_built


@pytest.mark.parametrize(
    ("plan", "rows"),
    [
        ("square", "######/######/######/######/######/######"),
        ("L", "######/######/##..../##..../##..../##...."),
        ("U", "######/######/##..##/##..##/##..##/##..##"),
        ("T", "..##../..##../..##../..##../######/######"),
        ("H", "##..##/##..##/######/######/##..##/##..##"),
        ("cross", "..##../..##../######/######/..##../..##.."),
        ("ring", "######/######/##..##/##..##/######/######"),
    ],
)
def test_a_plan_is_built_and_told_from_the_others(plan, rows):
    result = built(type="house", storeys=1, plan=plan, width=18, depth=18)
    indoor = result.building.massing.cells.indoor[1:-1, 1:-1].T
    assert "/".join("".join(".#"[each] for each in row) for row in indoor.tolist()) == rows
    assert not result.not_built and missing(result, brief={"plan": "round"}) == {"plan": f"{plan} instead"}


def test_facts_are_checked_against_the_pieces_the_grid_and_the_look():
    parts = ["balcony", {"kind": "tower", "count": 2, "side": "left"}]
    result = built(type="mansion", storeys=2, width=24, depth=18, roof="hipped", walls={"colour": "blue"}, parts=parts)
    pieces = result.building.pieces
    assert not result.not_built
    assert missing(result, pieces=pieces[pieces.classes != CLASS_INDEX["balcony"]]).keys() == {"parts.balcony"}
    assert missing(result, grid=Grid.even(9, 3)).keys() == {"width", "depth"}
    assert missing(result, kit="own.json") == {"walls.colour": "your own kit instead"}
    taller = mansard.add_storey(result.building).building
    assert missing(result, pieces=taller.pieces) == {"storeys": "3 instead"}
    for asked, instead in (
        ({"side": "right"}, "elsewhere instead"),
        ({"count": 3}, "2 instead"),
        ({"count": 0}, ""),
        ({"shape": "round"}, "square instead"),
        ({"colour": "red"}, "in the kit's colour instead"),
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
        type="cabin", storeys=1.5, style="sci-fi", outline="real", units=3, walls="logs", condition=["snowy"],
        rooms=[{"kind": "bedroom", "count": 2}], parts=["stilts", {"kind": "fence", "count": 0}],
    )  # fmt: skip
    assert result.summary()[2:] == [
        "Not built: sci-fi style (the modern kit instead), 1.5 storeys (1 instead), a row of 3, "
        "walls of logs (planks instead), stilts, 2 bedrooms, snowy",
        "Not checked: real footprint",
        "A cabin was built as a cottage",
    ]


def test_too_large_a_wish_is_built_at_the_limit():
    assert missing(built(type="tower", storeys=60, width=6, depth=6)) == {"storeys": "20, the limit"}
    assert missing(built(type="warehouse", storeys=1, width=500, depth=9)) == {"width": "105.9 m, the limit"}


def test_a_brief_with_no_type_gets_one_that_suits_it():
    briefs = [{}, {"width": 3, "depth": 4}, {"storeys": 5}, {"height": 60}, {"parts": [{"kind": "battlements"}]}]
    assert list(map(type_to_build, briefs)) == ["house", "hut", "apartment", "skyscraper", "castle"]


@pytest.mark.parametrize(
    ("brief", "kit", "wall"),
    [
        ({"type": "castle", "style": "medieval"}, "stone", "coursed_stone"),
        ({"type": "cottage", "style": "medieval"}, "timber", "limewash"),
        ({"style": "modern", "walls": {"material": "brick"}}, "modern", "red_brick"),
        ({"style": "victorian", "walls": {"material": "timber"}}, "timber", "limewash"),
        ({"walls": {"material": "planks"}}, "timber", "weatherboards"),
        ({"kit": "blockout", "walls": {"material": "brick"}}, "blockout", "light_grey"),
    ],
)
def test_the_style_picks_the_kit_and_the_walls_their_material(brief, kit, wall):
    assert kit_of(brief) == kit and style_of(brief, kit).material_name("wall") == wall


def test_another_kit_keeps_its_walls_and_takes_the_colours():
    brief = {"walls": {"material": "planks", "colour": "#102030"}}
    style = style_of(brief, "brick")
    assert (style.material_name("wall"), style.material("wall").colour) == ("red_brick", "102030")


def test_a_chimney_comes_and_goes():
    def materials(**part):
        building = (result := built(type="cottage", parts=[{"kind": "chimney", **part}])).building
        pieces, kit = building.pieces, Kit(building.kit, finish=finish_of(building.brief, building.kit))
        slopes = variants_of(pieces)[pieces.classes == CLASS_INDEX["sloped_roof"]]
        assert not result.not_built and len(slopes)
        return {name for variant in set(slopes.tolist()) for name in kit.mesh("sloped_roof", variant).materials}

    assert "plinth" in materials() and "plinth" not in materials(count=0)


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
