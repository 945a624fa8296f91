import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mansard
from mansard import Building, MansardError, add_storey, check, grow_wing, inpaint, select
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CLASS_INDEX, IS_ROOF, IS_STAIR
from mansard.engine.editing.site import Site
from mansard.engine.massing.volume import Volume


@cache
def made(prompt="small mansion, two storeys, hipped roof, few windows, no balconies", seed=2):
    return mansard.generate(prompt, seed).building


@pytest.fixture(params=["with a massing", "bare"])
def house(request):
    """The bare one has no prompt or massing, and lies off the origin and off its grid."""
    return made() if request.param != "bare" else Building(made().pieces.moved((4137, -950, 0)))


def without(building, gone):
    return replace(building, pieces=building.pieces[~gone])


def count(pieces, name):
    return int(np.sum(pieces.classes == CLASS_INDEX[name]))


def assert_sound_and_kept(before, edit, removed=None):
    staying = before.pieces if removed is None else before.pieces[~removed]
    assert edit.building.pieces[: len(staying)] == staying
    assert check(edit.building.pieces).sound and edit.report.sound


@pytest.mark.parametrize("prompt", ["castle", "temple", "courtyard", "church", "townhouse", "tower"])
def test_the_survey_finds_the_massing_in_bare_pieces(prompt):
    building = made(prompt, 11)
    site = Site(Building(building.pieces))
    found, true = site.survey().volume, Volume.of(building.massing)
    shift = (site.origin[:2] / 400).astype(int)
    for grid in ("indoor", "porch", "undercroft", "corners", "ridge"):
        assert np.array_equal(np.roll(getattr(found, grid), shift, (0, 1)), getattr(true, grid)), grid


def test_completing_a_whole_building_changes_nothing(house):
    assert inpaint(house).building.pieces == house.pieces


@given(
    piece=st.integers(0, 200), half=st.tuples(*[st.integers(200, 900)] * 3), bare=st.booleans(), delete=st.booleans()
)
def test_any_box_is_regenerated_or_filled_again(piece, half, bare, delete):
    building = Building(made().pieces) if bare else made()
    chosen = (np.abs(building.pieces.positions - building.pieces.positions[piece]) <= half).all(axis=1)
    edit = inpaint(without(building, chosen)) if delete else inpaint(building, chosen)
    assert_sound_and_kept(building, edit, chosen)


def test_a_missing_roof_comes_back_on_the_same_storeys(house):
    roofless = without(house, select(house, roof=True))
    edit = inpaint(roofless, prompt="pitched roof")
    assert_sound_and_kept(roofless, edit)
    assert IS_ROOF[edit.added.classes].any() and not IS_STAIR[edit.added.classes].any()


def test_foundations_alone_become_a_house_of_the_storeys_asked_for(house):
    ground = Building(house.pieces[house.pieces.classes == CLASS_INDEX["foundation"]])
    edit = inpaint(ground, prompt="three storeys")
    assert_sound_and_kept(ground, edit)
    assert Volume.of(edit.building.massing).indoor.max() == 3


def test_each_seed_gives_another_take_and_only_there(house):
    front = select(house, facade="front", storey=2)
    takes = [inpaint(house, front, seed=seed).added for seed in range(4)]
    assert not any(take.same_set_as(house.pieces[front]) for take in takes)
    assert len({frozenset(take.keys()) for take in takes}) > 1
    assert all(
        np.abs(take.positions[:, None] - house.pieces.positions[front]).max(2).min(1).max() <= 400 for take in takes
    )


def test_a_prompt_steers_the_region(house):
    roof, front = select(house, roof=True), select(house, facade="front")
    flat = inpaint(house, roof, "flat roof")
    assert_sound_and_kept(house, flat, roof)
    assert not IS_ROOF[flat.building.pieces.classes].any() and not flat.missed
    assert count(inpaint(house, front, "balconies").added, "balcony") > 0 == count(house.pieces, "balcony")
    assert count(inpaint(house, front, "no windows").added, "window_wall") == 0


def test_a_wish_that_the_region_cannot_meet_is_named(house):
    assert "not built there: balconies" in inpaint(house, select(house, kind="floor"), "balconies").summary()[-1]


def test_a_tilted_piece_and_a_loose_one_stay_and_are_built_around(house):
    index = np.flatnonzero(select(house, facade="left"))[0]
    rotations = house.pieces.rotations.copy()
    rotations[index] += (12, 20, 7)
    pieces = replace(house.pieces, rotations=rotations) + house.pieces[[index]].moved((-137, 0, 2500))
    edit = inpaint(replace(house, pieces=pieces))
    assert edit.building.pieces[: len(pieces)] == pieces and len(edit.added) == 1
    assert [(fault.rule, fault.pieces) for fault in edit.report.faults] == [("connected", (len(pieces) - 1,))]


def test_a_wall_turned_across_its_own_place_is_refused(house):
    rotations = house.pieces.rotations.copy()
    rotations[np.flatnonzero(select(house, facade="back", storey=2))[2], 2] += 90
    with pytest.raises(MansardError, match=r"no sound fill.*outside air"):
        inpaint(replace(house, pieces=replace(house.pieces, rotations=rotations)))


def test_a_fault_elsewhere_does_not_stop_a_regeneration(house):
    holed = without(house, np.arange(len(house.pieces)) == np.flatnonzero(IS_ROOF[house.pieces.classes])[-1])
    edit = inpaint(holed, np.flatnonzero(select(holed, facade="front", storey=1, kind="wall"))[:1])
    assert not edit.report.sound and not IS_ROOF[edit.added.classes].any()


def test_a_storey_lifts_the_roof_unchanged(house):
    edit = add_storey(house)
    rise = edit.building.pieces.positions[: len(edit.kept)] - house.pieces.positions[edit.kept]
    assert check(edit.building.pieces).sound and edit.removed <= 2
    assert {tuple(row) for row in rise.round(3).tolist()} == {(0, 0, 0), (0, 0, 400)}
    assert Volume.of(edit.building.massing).indoor.max() == Volume.of(made().massing).indoor.max() + 1
    assert check(add_storey(edit.building).building.pieces).sound
    with pytest.raises(MansardError, match="locked"):
        add_storey(house, locked=select(house, roof=True))


def wing_box(building, cells_out=3, start=-1):
    wall = building.pieces.positions[select(building, facade="right", storey=1)]
    x, y, _ = wall[np.lexsort((wall[:, 1], wall[:, 0]))[-1]]
    return [x + start * 400, y - 600, 0, x + cells_out * 400, y + 200, 800]


def test_a_wing_joins_the_building_and_spares_locked_pieces(house):
    edit = grow_wing(house, wing_box(house))
    assert check(edit.building.pieces).sound and count(edit.added, "foundation") == 6
    gone = np.setdiff1d(np.arange(len(house.pieces)), edit.kept)
    assert 0 < len(gone) < 20 and gone[0] in grow_wing(house, wing_box(house), locked=gone[:1]).kept


@pytest.mark.parametrize(
    ("out", "start", "cause"),
    [(0.3, 0, "too thin"), (0, -1, "within"), (6, 4, "does not touch"), (40, 0, "at most 24")],
)
def test_a_wing_that_cannot_be_says_why(house, out, start, cause):
    with pytest.raises(MansardError, match=cause):
        grow_wing(house, [*wing_box(house, out, start)[:5], 400])


def test_an_edited_building_survives_its_file_and_is_edited_again(house, tmp_path):
    roof = select(house, roof=True) & (house.pieces.positions[:, 0] < house.pieces.positions[:, 0].mean())
    edited = inpaint(house, roof, "flat roof").building
    mansard.save(edited, tmp_path / "a.json")
    again = mansard.read_building(tmp_path / "a.json")
    assert again == edited and again.massing.columns
    assert inpaint(without(again, IS_ROOF[again.pieces.classes])).building.pieces.same_set_as(edited.pieces)


def test_a_massing_that_no_longer_fits_is_ignored():
    stale = replace(made(), massing=made("castle", 11).massing)
    assert len(inpaint(without(stale, np.arange(len(stale.pieces)) == 0)).added) == 1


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
        inpaint(made(), **arguments)


def test_pieces_that_mark_out_nothing_are_refused():
    beam = Pieces.upright(np.array([CLASS_INDEX["beam"]]), np.zeros((1, 3)), np.zeros(1, int))
    for pieces, cause in ((beam, "no room"), (beam[:0], "no pieces")):
        with pytest.raises(MansardError, match=cause):
            inpaint(Building(pieces))


def test_the_parts_share_out_the_building(house):
    parts = [select(house, roof=True), *(select(house, storey=storey) for storey in range(1, 8))]
    assert (np.sum(parts, axis=0) == 1).all() and parts[0][IS_ROOF[house.pieces.classes]].all()
    front, back = (house.pieces.positions[select(house, facade=side), 1] for side in ("front", "back"))
    assert front.mean() > back.mean() + 400


def test_the_command_regenerates_completes_and_grows(tmp_path, monkeypatch, capsys):
    from mansard.cli import main

    monkeypatch.chdir(tmp_path)
    mansard.save(made(), "a.json")
    document = json.loads((tmp_path / "a.json").read_bytes())
    (tmp_path / "holed.json").write_text(json.dumps({"elements": document["elements"][:-9]}))
    wing = " ".join(map(str, wing_box(made())))
    for arguments in (
        "holed.json",
        "a.json --box -900 0 0 900 9000 400",
        "a.json --roof --prompt flat",
        "a.json --add-storey",
        f"a.json --wing {wing}",
    ):
        assert main(f"inpaint {arguments} -o b.json".split()) == 0 == main(["check", "b.json"]), arguments
        assert not mansard.read_building("b.json").pieces.same_set_as(
            mansard.read_building(arguments.split()[0]).pieces
        )
    assert (
        main(["inpaint", "a.json", "--roof", "--lock", "-9000", "-9000", "0", "9000", "9000", "9000", "-o", "c.json"])
        == 2
    )
    assert not (tmp_path / "c.json").exists()


def test_another_take_keeps_the_battlements_that_it_is_asked_for():
    tower = mansard.generate("watchtower, flat roof, battlements", 76).building
    for seed in range(3):
        added = mansard.inpaint(tower, mansard.select(tower, roof=True), "flat roof, battlements", seed).added
        assert (added.classes == CLASS_INDEX["low_wall"]).sum() > (added.classes == CLASS_INDEX["railing"]).sum()
