import json
from colorsys import rgb_to_hsv
from dataclasses import replace

import numpy as np
import pytest

from mansard.engine.building.file import Building
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX
from mansard.engine.looks.finish import Finish
from mansard.engine.looks.painting import check_finishes, finishes_of, painted
from mansard.engine.looks.paints import names_of
from mansard.engine.looks.styles import STYLES
from mansard.engine.looks.wearing import look_finding, part_wears
from mansard.engine.massing import Block, Massing
from mansard.engine.validation import Malformed
from mansard.primitives_library import Kit


def row(kit, storeys=(2,), kinds=None, seed=0, built_type="house", **brief):
    """Blocks of one cell, side by side. Each has a roof, after a wall on its right at each storey."""
    kinds = kinds or ["body"] * len(storeys)
    blocks = [Block(kinds[x], "", top, x, x + 1, 0, 1, "hipped", name=f"block {x}") for x, top in enumerate(storeys)]
    rows = np.array(
        [(CLASS_INDEX["wall"], x + 0.5, 0, z + 0.5) for x, top in enumerate(storeys) for z in range(top)]
        + [(CLASS_INDEX["sloped_roof"], x, 0, top + 0.5) for x, top in enumerate(storeys)]
        + [(CLASS_INDEX["foundation"], 0, 0, 0)]
    )
    pieces = Pieces.upright(rows[:, 0], rows[:, 1:] * CELL, np.zeros(len(rows), int))
    return painted(Building(pieces, None, seed, kit, Massing.of(tuple(blocks)), brief=brief), built_type)


def worn(building, role="wall", class_name="wall", kit=None):
    kit = kit or building.kit
    finishes, which = finishes_of(building, building.pieces, kit)
    own = which[building.pieces.classes == CLASS_INDEX[class_name]]
    return [finishes[number].on(STYLES[kit]).material(role) for number in own]


def test_timber_stands_on_a_stone_base():
    building = row("medieval", (3,), walls={"material": "timber", "base": "stone"})
    assert [material.family for material in worn(building)] == ["stone", "timber", "timber"]
    assert look_finding(building, "walls.base", "stone")[0] and look_finding(building, "walls.material", "timber")[0]
    assert look_finding(building, "walls.material", "brick") == (False, "timber instead")


def test_a_tower_is_striped_by_storey_and_its_cottage_is_not():
    walls = {"colour": "red", "second_colour": "white", "pattern": "stripes"}
    building = row("victorian", (4, 2), built_type="lighthouse", walls=walls)
    assert [min(names_of(each.colour)) for each in worn(building)] == ["white", "red"] * 2 + ["white"] * 2
    assert all(look_finding(building, f"walls.{key}", asked)[0] for key, asked in walls.items())
    assert not look_finding(row("victorian", walls={"colour": "red"}), "walls.pattern", "stripes")[0]


@pytest.mark.parametrize(("kit", "role"), [("sci-fi", "accent"), ("suburban", "trim")])
def test_a_second_colour_is_a_band_on_panels_and_otherwise_the_trim(kit, role):
    assert worn(row(kit, walls={"second_colour": "#123456"}), role)[0].colour == "123456"


def test_each_house_of_a_row_has_its_own_colour():
    building = row("mediterranean", (1,) * 5, units=5, walls={"palette": "pastel"})
    assert len({each.colour for each in worn(building)}) == 5 and look_finding(building, "walls.palette", "pastel")[0]
    hues = sorted({360 * rgb_to_hsv(*bytes.fromhex(each.colour))[0] for each in worn(building)})
    assert min(np.diff([*hues, hues[0] + 360])) > 15


def test_a_part_takes_its_colour_and_leaves_the_rest():
    parts = [{"kind": "door", "colour": "red"}, {"kind": "tower", "material": "brick"}]
    plain, building = (row("western", (1, 1), ["body", "tower"], parts=each) for each in ([], parts))
    assert names_of(worn(building, "door")[0].colour) == {"red"} and part_wears(building, "door", "colour", "red")
    assert worn(building)[0] == worn(plain)[0] and worn(building)[1].family == "brick"
    assert part_wears(building, "tower", "material", "brick") and not part_wears(plain, "tower", "material", "brick")


def test_the_check_goes_by_what_is_worn_and_not_by_the_brief():
    building = replace(row("suburban", walls={"colour": "blue"}), brief={"walls": {"colour": "red"}})
    assert look_finding(building, "walls.colour", "red") == (False, "blue instead")


def test_seeds_vary_what_is_left_open():
    cottages = [row("medieval", seed=seed, built_type="cottage") for seed in range(12)]
    assert len({(worn(each)[-1], worn(each, "roof", "sloped_roof")[0]) for each in cottages}) >= 9
    assert cottages[3].look == row("medieval", seed=3, built_type="cottage").look


def test_cottages_differ_in_their_chimneys_and_one_of_stone_has_its_own_stone():
    def finish(seed, walls):
        building = row("medieval", seed=seed, built_type="cottage", walls={"material": walls})
        return Kit("medieval", finish=finishes_of(building, building.pieces, "medieval")[0][-1])

    assert len({len(finish(seed, "timber").mesh("chimney").corners) for seed in range(20)}) == 3
    stone = finish(0, "stone")
    assert stone.material("chimney").colour == stone.material("wall").colour


def test_another_kit_keeps_its_walls_and_takes_the_colours():
    building = row("medieval", built_type="hut", walls={"material": "planks", "colour": "#102030"})
    for each in (building, replace(building, look={})):
        wall = worn(each, kit="brick")[0]
        assert (wall.family, wall.colour) == ("brick", "102030")


def test_a_round_roof_is_laid_in_level_courses_of_the_same_colour():
    square = row("mediterranean")
    massing = Massing.of((square.massing.blocks[0]._replace(shape="round", roof="conical"),))
    (rolled,), (level,) = (
        worn(each, "roof", "sloped_roof") for each in (square, painted(replace(square, massing=massing), "house"))
    )
    assert (rolled.relief, level.relief) == ("rolls", "lapped") and rolled.colour == level.colour


def test_a_colour_changes_no_mesh():
    buildings = (row("medieval", walls={"colour": colour}) for colour in ("red", "blue"))
    (red,), (blue,) = (finishes_of(each, each.pieces, "medieval")[0] for each in buildings)
    assert red.digest != blue.digest and red.uncoloured == blue.uncoloured
    coloured, plain = (Kit("medieval", finish=each).mesh("window_wall") for each in (red, red.uncoloured))
    assert np.array_equal(coloured.vertices, plain.vertices) and np.array_equal(coloured.uvs, plain.uvs)


def test_stored_finishes_are_json_and_bad_ones_are_refused():
    finishes = json.loads(json.dumps(row("fantasy").look["finishes"]))
    check_finishes(finishes)
    for rule in ({"colours": {"wall": "red"}}, {"materials": []}, {"storey": "one"}, {"blocks": [1]}, 3):
        with pytest.raises(Malformed):
            check_finishes(finishes | {"rules": [rule]})
    later = {"materials": {"wall": "unobtainium"}, "forms": {"name": "x", "striped": [True]}}
    assert not any(Finish.from_json(later))
