from functools import partial
from random import Random

import numpy as np
import pytest

import mansard
from mansard.engine.brief.document import tidied
from mansard.engine.brief.wishes import wishes_of
from mansard.engine.building.grid import Grid
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue import CELL, CLASS_NAMES, IS_DOOR, IS_WALL, Tag, tagged
from mansard.engine.massing import Block, Massing
from mansard.engine.pipeline.conforming import conformed
from mansard.engine.procedural.pitch import with_pitch
from mansard.engine.shaping import height_of

CHURCH = (
    Block("hall", "", 3, -2, 2, -4, 4, "gabled_y"),
    Block("hall", "", 2, -1, 1, -5, -3, "conical", shape="round"),
    Block("tower", "", 6, -1, 1, 3, 5, "spire"),
)
CASTLE = (Block("body", "", 2, -4, 4, -3, 3, "flat"), Block("tower", "xy", 4, 3, 5, 2, 4, "conical", shape="round"))
HOUSE = (Block("body", "", 2, -3, 3, -2, 1, "gabled_x"),)


def conform(sample, name="house", **said):
    brief = tidied({"type": name, **said})
    return conformed(
        sample,
        Grid.even(3, 3),
        brief,
        wishes_of(brief),
        TYPES[name],
        partial(with_pitch, building_type=name, style=None, seed=0),
        Random(0),
    )


def of_kind(blocks, kind):
    return [block for block in blocks if block.kind == kind]


def drawn(blocks):
    """Row by row from the back, with equal rows and columns merged."""
    ground = Massing.of(tuple(blocks)).cells.indoor[1:-1, 1:-1].T > 0
    for _ in range(2):
        ground = ground[np.append(True, (ground[1:] != ground[:-1]).any(axis=1))].T
    return "/".join("".join(".#"[each] for each in row) for row in ground.tolist())


def metres(blocks, grid):
    corners = np.array([(x - 0.5, y - 0.5, 0) for b in blocks for x, y in ((b.x0, b.y0), (b.x1, b.y1))])
    return np.ptp(grid.to_metres(corners * CELL), axis=0)[:2] + grid.wall


def test_a_sample_that_agrees_with_its_brief_is_left_alone():
    blocks, _, changed = conform(CHURCH, "church", storeys=3, roof="gabled", parts=[{"kind": "tower", "count": 1}])
    assert tuple(block._replace(pitch=0) for block in blocks) == CHURCH and not changed


@pytest.mark.parametrize("size", [(12, 30), (9.5, 21), (25, 60)])
def test_a_church_of_any_size_keeps_its_tower_and_a_round_apse(size):
    blocks, grid, _ = conform(CHURCH, "church", width=size[0], depth=size[1])
    np.testing.assert_allclose(metres(blocks, grid), size, atol=0.01)
    nave, apse, tower = blocks
    assert tower.y1 > nave.y1 and apse.y0 < nave.y0 and tower.x0 + tower.x1 == nave.x0 + nave.x1
    assert np.ptp(metres([apse], grid)) < 0.01


@pytest.mark.parametrize(
    ("plan", "rows"),
    [
        ("L", "##/#."),
        ("U", "###/#.#"),
        ("T", "###/.#."),
        ("H", "#.#/###/#.#"),
        ("cross", ".#./###/.#."),
        ("ring", "###/#.#/###"),
    ],
)
def test_a_plan_opens_to_the_street_and_a_castle_keeps_its_towers(plan, rows):
    blocks, _, _ = conform(CASTLE, "castle", plan=plan)
    assert drawn(of_kind(blocks, "body")) == rows and len(of_kind(blocks, "tower")) == 4


@pytest.mark.parametrize("sample", [CASTLE, HOUSE])
@pytest.mark.parametrize("count", [0, 1, 2, 3, 6])
def test_towers_are_counted_shaped_and_kept_apart(sample, count):
    blocks, _, _ = conform(sample, parts=[{"kind": "tower", "count": count, "shape": "octagon"}])
    towers = of_kind(blocks, "tower")
    assert [each.shape for each in towers] == ["octagon"] * count and all(each.storeys > 2 for each in towers)
    assert not count or Massing.of(tuple(towers)).cells.indoor.astype(bool).sum() == sum(each.area for each in towers)


@pytest.mark.parametrize("kind", ["tower", "wing", "porch"])
@pytest.mark.parametrize(("side", "edge", "sign"), [("left", "x0", -1), ("right", "x1", 1), ("back", "y0", -1)])
def test_a_part_stands_at_its_side(kind, side, edge, sign):
    main, part = conform(HOUSE, parts=[{"kind": kind, "side": side}])[0]
    assert sign * (getattr(part, edge) - getattr(main, edge)) > 0


def test_a_cone_turns_a_box_round_and_a_dome_gets_a_drum():
    (hut,), _, _ = conform(HOUSE, roof="conical")
    assert (hut.shape, hut.roof, hut.x1 - hut.x0) == ("round", "conical", hut.y1 - hut.y0)
    (body, drum), _, _ = conform(HOUSE, roof="dome")
    assert (body.shape, drum.shape, drum.roof) == ("square", "round", "dome") and drum.storeys > body.storeys


@pytest.mark.parametrize(("sample", "height"), [(HOUSE, 7), (HOUSE, 19), (CHURCH, 22), (CHURCH, 45)])
def test_the_highest_roof_reaches_the_height(sample, height):
    blocks, grid, _ = conform(sample, height=height)
    assert height_of(Massing.of(blocks), grid) == pytest.approx(height, rel=0.05)


def built(source="grammar", **brief):
    result = mansard.generate(brief=brief, source=source)
    assert result.report.sound and not result.not_built
    return result.building


def test_an_attic_has_a_floor_and_a_stair_under_the_one_roof():
    building = built(type="cottage", storeys=1.5)
    names, heights = np.array(CLASS_NAMES)[building.pieces.classes], building.pieces.positions[:, 2]
    assert (heights[names == "floor"] == CELL).any() and tagged(Tag.STAIR)[building.pieces.classes].any()
    assert heights[tagged(Tag.ROOF)[building.pieces.classes]].min() < 2 * CELL


@pytest.mark.parametrize("source", ["model", "grammar"])
def test_each_house_of_a_row_has_its_own_door_and_no_way_into_the_next(source):
    building = built(source, type="townhouse", units=4, storeys=2)
    pieces, houses = building.pieces, sorted(building.massing.blocks, key=lambda block: block.x0)
    houses = [block for block in houses if block.name.startswith("unit")]
    assert len(houses) == len([way for way in building.massing.access if way.top]) == 4
    for house in houses[1:]:
        between = (pieces.positions[:, 0] == (house.x0 - 0.5) * CELL) & (pieces.positions[:, 2] < 2 * CELL)
        walls = IS_WALL[pieces.classes] & ~IS_DOOR[pieces.classes]
        assert (between & walls).sum() == 2 * (house.y1 - house.y0)


@pytest.mark.parametrize("count", [2, 5, 8])
def test_a_portico_has_as_many_columns_as_were_asked_for(count):
    pieces = built(type="museum", parts=[{"kind": "columns", "count": count}]).pieces
    over_floor = pieces.positions[:, 2] - pieces.positions[:, 2].min()  # a museum stands on a podium
    assert (tagged(Tag.COLUMN)[pieces.classes] & (over_floor < CELL)).sum() == count


@pytest.mark.parametrize("name", ["hut", "church", "prison", "lighthouse"])
@pytest.mark.parametrize("kind", ["gateway", "courtyard", "arcade", "terrace", "dome", "spire"])
def test_any_part_goes_with_any_type(name, kind):
    assert len(built(type=name, parts=[kind]).pieces)


def test_the_network_samples_the_massing_that_is_conformed():
    shapes = {
        tuple(
            block[:8]
            for block in mansard.generate(
                seed=seed, brief={"type": "mansion", "width": 30, "depth": 21}
            ).building.massing.blocks
        )
        for seed in range(3)
    }
    assert len(shapes) == 3


def test_a_temple_keeps_its_peristyle_when_its_front_columns_are_counted():
    temple = (Block("hall", "", 2, -2, 2, -4, 3, "gabled_y"), Block("porch", "", 2, -3, 3, -5, 5, "gabled_y"))
    (cella, porch), _, _ = conform(temple, "temple", parts=[{"kind": "columns", "count": 6, "side": "front"}])
    assert (porch.x1 - porch.x0, cella.x1 - cella.x0, porch.storeys) == (5, 3, 2)


@pytest.mark.parametrize("count", [2, 6, 12])
def test_no_count_of_columns_costs_a_temple_its_peristyle(count):
    temple = (Block("hall", "", 2, -2, 2, -4, 3, "gabled_y"), Block("porch", "", 2, -3, 3, -5, 5, "gabled_y"))
    (cella, porch), _, _ = conform(temple, "temple", parts=[{"kind": "columns", "count": count}])
    assert porch.storeys == 2 and porch.x0 < cella.x0 and porch.x1 > cella.x1 and porch.y0 < cella.y0


def test_a_portico_keeps_its_height_when_its_columns_are_counted():
    portico = Block("porch", "", 2, -2, 2, 1, 2, "gabled_y")
    blocks, _, _ = conform((*HOUSE, portico), "mansion", parts=[{"kind": "columns", "count": 2}])
    assert [each.storeys for each in of_kind(blocks, "porch")] == [2]


def test_a_block_that_stands_apart_is_dropped():
    blocks, _, changed = conform((*HOUSE, Block("body", "", 1, 5, 7, 0, 2, "hipped")))
    assert changed and [each.area for each in blocks] == [HOUSE[0].area]


def test_a_dome_gives_up_its_ridge_and_its_width_for_a_low_height():
    blocks, grid, _ = conform(HOUSE, storeys=1, height=7.2, parts=[{"kind": "dome"}])
    assert any(each.roof == "dome" for each in blocks)
    assert height_of(Massing.of(blocks), grid) == pytest.approx(7.2, rel=0.05)


def test_a_round_plan_loses_the_wings_that_would_keep_it_square():
    drum = Block("body", "", 2, -2, 2, -2, 2, "conical", shape="round")
    blocks, _, _ = conform((drum, Block("tower", "xy", 4, 2, 3, 1, 2, "spire")), plan="round")
    assert [(each.kind, each.shape) for each in blocks] == [("body", "round")]


def test_jettied_towers_do_not_stand_for_the_body():
    blocks, _, _ = conform((CASTLE[0], CASTLE[1]._replace(profile="jettied")), "castle", parts=["jetty"])
    assert blocks[0].profile == "jettied"


@pytest.mark.parametrize("seed", range(3))
def test_curtain_walls_without_towers_still_hold_a_stair(seed):
    assert mansard.generate("towerless castle with a big central courtyard", seed).report.sound


def test_an_arcade_on_the_ground_storey_lies_under_the_front_rooms():
    main, arch = conform(HOUSE, "town hall", parts=[{"kind": "arcade", "storey": 1}])[0]
    assert (arch.kind, arch.x0, arch.x1, arch.y0, arch.y1) == ("arch", main.x0, main.x1, main.y1 - 1, main.y1)


def test_more_domes_on_a_domed_base_are_modules_at_the_ends_of_passages():
    hub = (Block("body", "", 1, -2, 1, -2, 1, "dome", shape="round"),)
    blocks = conform(hub, "outpost", parts=[{"kind": "dome", "count": 3}])[0]
    assert sorted((block.roof, block.area) for block in blocks) == [("dome", 9)] * 3 + [("flat", 1)] * 2


def test_a_dome_that_is_asked_for_has_no_tower_to_rival_it():
    sample = (*HOUSE, Block("tower", "", 5, -1, 1, -1, 1, "conical", shape="round"))
    blocks = conform(sample, "library", walls="marble", parts=["dome"])[0]
    assert [block.roof for block in of_kind(blocks, "tower")] == ["dome"]


def standing(name, **brief):
    pieces = mansard.generate(brief=brief, source="grammar", furniture=0, density=0).building.pieces
    return pieces[np.array(CLASS_NAMES)[pieces.classes] == name]


def test_loading_doors_and_long_balconies_may_be_on_every_upper_floor():
    doors = standing("hayloft_door", type="warehouse", storeys=4, parts=[{"kind": "hayloft door", "amount": "many"}])
    assert len(np.unique(doors.positions[:, :2], axis=0)) == 1 and {1, 2, 3} <= set(doors.positions[:, 2] // CELL)
    runs = standing("ring_balcony", type="hotel", storeys=3, plan="rectangle",
                    parts=[{"kind": "balcony", "amount": "many", "extent": "around"}])  # fmt: skip
    assert set(runs.positions[:, 2] // CELL) == {1, 2}
