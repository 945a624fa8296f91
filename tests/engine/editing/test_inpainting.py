import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mansard
from mansard import Building, MansardError, check, inpaint, select
from mansard.engine.brief.traits import TRAITS
from mansard.engine.catalogue import IS_ROOF, Tag, tagged
from mansard.tests.engine.editing.buildings import (
    HOUSE,
    SHAPES,
    assert_sound_and_kept,
    bare,
    box,
    lay,
    piece,
    uses_of,
    without,
)


@pytest.mark.parametrize("blocks", SHAPES.values(), ids=SHAPES)
@pytest.mark.parametrize("official", [False, True])
def test_completing_a_whole_building_changes_nothing(blocks, official):
    whole = lay(blocks, official)
    for building in (whole, bare(whole)):
        edit = inpaint(building)
        assert edit.building.pieces == whole.pieces and uses_of(edit.building) == uses_of(whole)


@pytest.mark.parametrize("prompt", TRAITS["type"])
def test_completing_a_whole_building_of_any_type_changes_nothing(prompt):
    whole = mansard.generate(prompt, 22, source="grammar", furniture=0).building
    assert inpaint(whole).building.pieces == whole.pieces == inpaint(bare(whole)).building.pieces


def test_completing_changes_nothing_off_the_origin(house):
    assert inpaint(house).building.pieces == house.pieces


@given(
    index=st.integers(0, len(lay(HOUSE).pieces) - 1),
    half=st.tuples(*[st.integers(200, 900)] * 3),
    is_bare=st.booleans(),
    delete=st.booleans(),
)
def test_any_box_is_regenerated_or_filled_again(index, half, is_bare, delete):
    building = bare(lay(HOUSE)) if is_bare else lay(HOUSE)
    chosen = (np.abs(building.pieces.positions - building.pieces.positions[index]) <= half).all(axis=1)
    edit = inpaint(without(building, chosen)) if delete and not chosen.all() else inpaint(building, chosen)
    assert_sound_and_kept(building, edit, chosen)


def test_an_edited_building_survives_its_file_and_is_edited_again(house, tmp_path):
    roof = select(house, roof=True) & (house.pieces.positions[:, 0] < house.pieces.positions[:, 0].mean())
    edited = inpaint(house, roof, "flat roof").building
    mansard.save(edited, tmp_path / "a.json")
    again = mansard.read_building(tmp_path / "a.json")
    assert again == edited and 0 < again.massing.cells.terrace.sum() < (again.massing.cells.storeys > 0).sum()
    mended = inpaint(without(again, IS_ROOF[again.pieces.classes])).building.pieces
    # A rail beside the slope is the network's choice, either time.
    assert (edited.pieces.found_in(mended) >= 0).all()
    assert tagged(Tag.RAIL)[mended.classes[mended.found_in(edited.pieces) < 0]].all()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"chosen": []}, "No piece is chosen"),
        ({"chosen": [9999]}, "not among"),
        ({"box": [9e4] * 6}, "No piece"),
        ({"box": [np.nan] * 6}, "finite"),
    ],
)
def test_choosing_nothing_says_so(arguments, cause):
    with pytest.raises(MansardError, match=cause):
        inpaint(lay(HOUSE), **arguments)


def test_pieces_that_mark_out_nothing_are_refused():
    beam = piece("beam", 0, 0, 0)
    for pieces, cause in ((beam, "no room"), (beam[:0], "no pieces")):
        with pytest.raises(MansardError, match=cause):
            inpaint(Building(pieces))


def test_a_shrunken_wall_closes_nothing_and_is_built_around(house):
    index = np.flatnonzero(select(house, facade="left", storey=1, kind="wall"))[0]
    scales = house.pieces.scales.copy()
    scales[index] = 0.4
    shrunken = replace(house, pieces=replace(house.pieces, scales=scales))
    assert "closed" in [fault.rule for fault in check(shrunken.pieces).faults]
    edit = inpaint(shrunken)
    assert_sound_and_kept(shrunken, edit)
    assert np.allclose(edit.added.positions, house.pieces.positions[[index]]) and (edit.added.scales == 1).all()


def test_the_command_regenerates_completes_and_grows(tmp_path, monkeypatch):
    from mansard.cli import main

    monkeypatch.chdir(tmp_path)
    mansard.save(lay(HOUSE), "a.json")
    document = json.loads((tmp_path / "a.json").read_bytes())
    (tmp_path / "holed.json").write_text(json.dumps({"elements": document["elements"][:-9]}))
    wing = " ".join(map(str, box((4, 8), (2, 4), 2)))
    for arguments in (
        "holed.json",
        "a.json --box -900 0 0 900 9000 400",
        "a.json --roof --prompt flat-roofed",
        "a.json --add-storey",
        f"a.json --wing {wing}",
    ):
        assert main(f"inpaint {arguments} -o b.json".split()) == 0 == main(["check", "b.json"]), arguments
        before = mansard.read_building(arguments.split()[0])
        assert not mansard.read_building("b.json").pieces.same_set_as(before.pieces)
    assert main(["inpaint", "a.json", "--roof", "--lock", *["-9000"] * 3, *["9000"] * 3, "-o", "c.json"]) == 2
    assert not (tmp_path / "c.json").exists()
