from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.building.pieces import NO_PIECES, Pieces
from mansard.engine.catalogue import CELL, CLASS_INDEX, IS_DOOR, IS_ROOF, IS_WALL, Tag, tagged
from mansard.engine.conditions import CONDITIONS, conditions_of, damages_of, fallen, with_conditions
from mansard.engine.conditions.damage import NO_DAMAGE, WHOLE
from mansard.engine.conditions.finding import shown
from mansard.engine.errors import MansardError
from mansard.engine.looks.appearance import appearances_of
from mansard.engine.looks.finish import Finish
from mansard.primitives_library import Kit


def damages(building):
    table, which = damages_of(building, building.pieces)
    return [table[number] for number in which]


def is_broken(building):
    return np.array([each.gone or bool(each.tops) for each in damages(building)])


@pytest.mark.parametrize("name", CONDITIONS)
def test_a_condition_shows_keeps_the_pieces_and_comes_off_again(cottage, name, tmp_path):
    marked = with_conditions(cottage, {name: CONDITIONS[name]})
    assert name in shown(marked) and not shown(cottage)
    assert marked.pieces == cottage.pieces
    mansard.write_building(marked, tmp_path / "marked.json")
    stored = mansard.read_building(tmp_path / "marked.json")
    assert damages(stored) == damages(marked) and stored.dressing.same_set_as(marked.dressing)
    assert with_conditions(marked, {}) == with_conditions(marked, {name: 0}) == cottage
    assert appearances_of(with_conditions(stored, {}), "timber")[0] == appearances_of(cottage, "timber")[0]


def test_conditions_that_were_not_put_on_do_not_show(cottage):
    assert shown(with_conditions(cottage, {"snowy": 0.5, "lit": 0.5})) == {"snowy", "lit"}
    assert not {"abandoned", "ruined"} & shown(with_conditions(cottage, {"old": 1}))


@pytest.mark.parametrize("strengths", [{"haunted": 1}, {"old": 1.5}, {"old": "very"}, {"old": float("nan")}, ["old"]])
def test_bad_conditions_are_refused(cottage, strengths):
    with pytest.raises(MansardError):
        with_conditions(cottage, strengths)


def test_a_brief_gives_its_conditions():
    brief = {"condition": ["lit"], "roof": {"form": "none"}, "parts": [{"kind": "window", "form": "boarded"}]}
    assert set(conditions_of(brief)) == {"lit", "roofless", "boarded"} and not conditions_of(None)


def test_a_stronger_ruin_loses_more_and_the_seed_changes_where(cottage):
    counts = [is_broken(with_conditions(cottage, {"ruined": strength})).sum() for strength in (0.1, 0.5, 1)]
    assert 0 < counts[0] < counts[1] < counts[2] < len(cottage.pieces)
    ruin = with_conditions(cottage, {"ruined": 0.5})
    assert damages(ruin) != damages(replace(ruin, seed=2))


def test_the_order_of_the_pieces_makes_no_difference(cottage):
    forward = with_conditions(cottage, CONDITIONS | {"roofless": 0})
    backward = with_conditions(replace(cottage, pieces=cottage.pieces[::-1]), forward.look["conditions"])
    assert damages(forward) == damages(backward)[::-1] and forward.dressing.same_set_as(backward.dressing)


@pytest.mark.parametrize("kept", [slice(0), slice(1), slice(None, None, 3)])
def test_any_heap_of_pieces_takes_every_condition(cottage, kept):
    heap = with_conditions(mansard.Building(cottage.pieces[kept]), CONDITIONS)
    assert len(damages(heap)) == len(heap.pieces) and with_conditions(heap, {}).dressing == NO_PIECES


def test_no_roof_leaves_every_wall_and_gable(cottage):
    bare, classes = with_conditions(cottage, {"roofless": 1}), cottage.pieces.classes
    found = np.array(damages(bare), object)
    assert found[IS_ROOF[classes], 0].all() and tagged(Tag.GABLE)[classes].any()
    assert all(tuple(each) == NO_DAMAGE for each in found[IS_WALL[classes]])


def test_one_tower_loses_its_top_and_the_others_keep_theirs():
    brief = {"type": "castle", "parts": [{"kind": "tower", "count": 4}], "condition": ["ruined"]}
    castle = mansard.generate("", 1, brief=brief, source="grammar").building
    cells, broken, topless = castle.pieces.positions[:, :2] / CELL + 0.5, is_broken(castle), []
    towers = [block for block in castle.massing.blocks[1:] if block.kind == "tower"]
    for block in (each for each in towers if each.area == min(other.area for other in towers)):
        inside = ((cells > (block.x0, block.y0)) & (cells < (block.x1, block.y1))).all(axis=1)
        topless.append(broken[inside & (castle.pieces.positions[:, 2] >= block.storeys * CELL)].any())
    assert len(topless) > 2 and sum(topless) == 1


def test_dressing_falls_only_with_the_wall_that_it_hangs_on(cottage):
    ruin = with_conditions(cottage, {"ruined": 0.7})
    is_wall = ruin.pieces.classes == CLASS_INDEX["window_wall"]
    walls, own = ruin.pieces[is_wall], [each for each, wall in zip(damages(ruin), is_wall, strict=True) if wall]
    lanterns = Pieces.upright(np.full(len(walls), CLASS_INDEX["lantern"]), walls.positions, walls.turns)
    lost, falls = (
        np.array([each.gone or WHOLE > each.tops[0][4] < 0 if each.tops else each.gone for each in own]),
        fallen(ruin, lanterns),
    )
    assert lost.any() and falls[lost].all() and not falls[~is_broken(ruin)[is_wall]].any()
    assert not fallen(cottage, lanterns).any()


def test_the_way_in_stays_clear(cottage):
    marked = with_conditions(cottage, {"abandoned": 1, "overgrown": 1, "ruined": 1})
    outer = IS_DOOR[cottage.pieces.classes] & (cottage.pieces.classes != CLASS_INDEX["inner_door"])
    doors = np.flatnonzero(outer & (cottage.pieces.positions[:, 2] < CELL))
    assert any(damages(marked)[door].panes != "boarded" for door in doors)
    for door, axes in zip(cottage.pieces.positions[doors], cottage.pieces.matrices()[doors], strict=True):
        gaps = (
            np.abs(marked.dressing.positions - door - axes[:, 0] * CELL / 2)[:, :2]
            - marked.dressing.half_extents()[:, :2]
        )
        assert gaps.max(axis=1).min() > 0.1 * CELL


def test_paint_fades_and_lights_go_out_unless_lit():
    def material(role, **strengths):
        return Kit("sci-fi", finish=Finish.of(conditions=strengths, colours={"wall": "ff0000"})).material(role)

    reds = [int(material("wall", old=strength).colour[:2], 16) for strength in (0.0, 0.3, 1.0)]
    assert 255 == reds[0] > reds[1] > reds[2]
    assert not material("glow", abandoned=0.5).emission and material("glow", abandoned=0.5, lit=0.5).emission
