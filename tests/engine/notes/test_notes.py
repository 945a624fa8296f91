import numpy as np
import pytest

import mansard
from mansard.cli import main
from mansard.engine.catalogue import IS_ROOF, Tag, class_mask, tagged
from mansard.engine.conditions import damages_of
from mansard.engine.conditions.kinds import IS_OUTER_WALL
from mansard.engine.dressing import dressing_found
from mansard.engine.editing.selection import select
from mansard.engine.looks.appearance import appearances_of
from mansard.engine.looks.blocks import blocks_at
from mansard.engine.looks.painting import finishes_of
from mansard.engine.looks.paints import names_of
from mansard.engine.looks.styles import STYLES
from mansard.engine.notes import NotUnderstood
from mansard.engine.reshaping import Blocks
from mansard.engine.restyling.paint import worn
from mansard.engine.rooms import rooms_of


@pytest.fixture(scope="module")
def house():
    prompt = (
        "two-storey white plaster house, red gabled roof, a square tower on the right, a wing on the left, a kitchen"
    )
    return mansard.generate(prompt, 1, furniture=0).building


def tower_of(building):
    return next(block for block in Blocks(building).blocks if block.kind == "tower")


def in_tower(building):
    return blocks_at(building, building.pieces) == tower_of(building).name


def colours(building, role, where):
    finishes, which = finishes_of(building, building.pieces, building.kit)
    shown = (IS_ROOF if role == "roof" else IS_OUTER_WALL)[building.pieces.classes] & where
    styles = (finishes[number].on(STYLES[building.kit]) for number in np.unique(which[shown]))
    return {name for style in styles for name in names_of(style.material(role).colour)}


def count(building, *names):
    return int(class_mask(*names)[building.pieces.classes].sum())


def test_a_colour_changes_no_piece_and_no_mesh(house):
    edit = mansard.edit(house, "make the roof blue")
    blue = edit.building
    assert colours(blue, "roof", True) == {"blue"} and colours(blue, "wall", True) == colours(house, "wall", True)
    assert blue.pieces == house.pieces and blue.dressing == house.dressing and edit.done == ("the roof: blue",)
    meshes = [
        {a._replace(finish=a.finish.uncoloured) for a in appearances_of(each, house.kit)[0]} for each in (house, blue)
    ]
    assert meshes[0] == meshes[1]


def test_a_click_on_a_tower_means_that_tower_even_on_its_window(house):
    window = np.flatnonzero(Blocks(house).pieces(tower_of(house).name) & tagged(Tag.WINDOW)[house.pieces.classes])[-1:]
    edit = mansard.edit(house, "make this round and taller", window)
    assert (tower_of(edit.building).shape, tower_of(edit.building).storeys) == ("round", tower_of(house).storeys + 1)
    assert edit.report.sound and Blocks(edit.building).blocks[0] == Blocks(house).blocks[0]
    assert (edit.building.pieces.classes[: len(edit.kept)] == house.pieces.classes[edit.kept]).all()


def test_a_block_keeps_its_paint_as_it_grows_and_through_a_file(house, tmp_path):
    painted = mansard.edit(house, "paint the tower green, then add two storeys to it").building
    mansard.write_building(painted, tmp_path / "a.json")
    read = mansard.read_building(tmp_path / "a.json")
    assert colours(read, "wall", in_tower(read)) == {"green"} and "green" not in colours(read, "wall", ~in_tower(read))
    assert colours(mansard.restyle(read, wall_colour="pink"), "wall", in_tower(read)) == {"pink"}


def test_a_condition_and_a_style_may_be_one_block_s(house):
    aged = mansard.edit(house, "ruin the tower, and make the wing gothic").building
    damages, which = damages_of(aged, aged.pieces)
    is_broken = np.array([bool(damages[number].gone or damages[number].tops) for number in which])
    assert is_broken[in_tower(aged)].any() and not is_broken[~in_tower(aged)].any()
    assert {finish.style for finish in finishes_of(aged, aged.pieces, aged.kit)[0]} == {"", "gothic"}
    assert mansard.restyle(aged, conditions={"ruined": 0}).dressing.same_set_as(house.dressing)


def test_paint_on_a_selection_reaches_no_further(house):
    walls = np.flatnonzero(IS_OUTER_WALL[house.pieces.classes])[:2]
    painted, chosen = (
        mansard.restyle(house, chosen=walls, wall_colour="purple"),
        np.isin(range(len(house.pieces)), walls),
    )
    assert colours(painted, "wall", chosen) == {"purple"} and "purple" not in colours(painted, "wall", ~chosen)


def test_openings(house):
    shop = mansard.edit(house, "shopfront on the ground floor, and knock a hole in the back")
    assert shop.report.sound and count(shop.building, "shop_window") and count(shop.building, "breached_wall") == 1
    low = np.flatnonzero(class_mask("window_wall")[house.pieces.classes] & (house.pieces.floors == 0))[:1]
    edit = mansard.edit(house, "swap this window for a door", low)
    (door,) = edit.added[np.array(edit.heirs)].classes
    assert tagged(Tag.DOOR)[door] and edit.report.sound


def test_blocks_and_metres(house):
    assert Blocks(mansard.edit(house, "make it 21 m wide").building).size()[0] == pytest.approx(21, abs=0.1)
    assert not any(
        "left wing" in label for label in Blocks(mansard.edit(house, "remove the left wing").building).labels
    )


def test_a_length_says_which_side_it_was_taken_for(house):
    assert "longer side" in mansard.edit(house, "make it 27 m long").remarks[0]


def test_dressing_lettering_and_rooms(house):
    changed = mansard.edit(
        house, 'add a sign saying "Otter" and two lanterns; turn the kitchen into a library'
    ).building
    assert changed.look["lettering"] == "OTTER" and dressing_found(changed, "sign")
    assert len(dressing_found(changed, "lantern")) == len(dressing_found(house, "lantern")) + 2
    kinds = [sum(room.kind == "library" for room in rooms_of(each)) for each in (house, changed)]
    assert kinds[1] == kinds[0] + 1 and changed.pieces == house.pieces


def test_a_clause_that_is_not_understood_says_so_and_changes_nothing(house):
    edit = mansard.edit(house, "paint the gutters green and make the roof blue")
    assert (
        edit.building.look == mansard.edit(house, "make the roof blue").building.look and "gutters" in edit.not_done[0]
    )
    for note, cause in (
        ("make it sing", "sing"),
        ("remove the silo", "no silo"),
        ("swap this window for a door", "Select"),
    ):
        with pytest.raises(NotUnderstood, match=cause):
            mansard.edit(house, note)


def test_locked_pieces_stay(house):
    windows = tagged(Tag.WINDOW)[house.pieces.classes]
    with pytest.raises(NotUnderstood, match="locked"):
        mansard.edit(house, "remove all the windows", locked=windows)


def test_the_command(house, tmp_path, capsys):
    mansard.write_building(house, source := tmp_path / "a.json")
    runs = {"make the roof blue": 0, "blue roof, and make it sing": 1, "make it sing": 2}
    for number, (note, status) in enumerate(runs.items()):
        assert main(["edit", str(source), note, "-o", str(tmp_path / f"{number}.json")]) == status
        assert (tmp_path / f"{number}.json").exists() == (status < 2)
    assert colours(mansard.read_building(tmp_path / "0.json"), "roof", True) == {"blue"}
    assert "sing" in capsys.readouterr().err


def test_a_selection_that_is_to_be_left_alone_keeps_its_paint(inn):
    front = select(inn, facade="front")
    painted = mansard.edit(inn, "leave this alone and paint everything else blue", front).building
    before, after = (worn(each, {"sides": ["front"]}, "wall") for each in (inn, painted))
    assert after == before and worn(painted, {"sides": ["back"]}, "wall") != worn(inn, {"sides": ["back"]}, "wall")


def test_a_roundabout_note_is_carried_out_and_put_plainly(house):
    edit = mansard.edit(house, "the roof vanishes against the night sky, it should be the colour of a banana")
    assert "yellow" in colours(edit.building, "roof", True) and not edit.not_done
    assert edit.remarks == ("took the note to mean “make the roof yellow”",)


def test_another_material_and_another_shape_of_roof_are_others(house):
    edit = mansard.edit(house, "make the walls another material; make the roof another shape")
    assert "plaster" not in {each.family for each in worn(edit.building, {}, "wall")}
    assert "gabled" not in Blocks(edit.building).blocks[0].roof and edit.report.sound
