import json
from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard import MansardError
from mansard.cli import main
from mansard.engine.catalogue import CELL, CLASS_NAMES
from mansard.engine.looks.appearance import appearances_of
from mansard.engine.restyling.dressing import with_dressing


def named(building, word):
    return np.array([word in CLASS_NAMES[index] for index in building.dressing.classes], bool)


def looks(building):
    appearances, which = appearances_of(building, building.kit)
    return [appearances[number] for number in which]


def test_a_colour_changes_that_colour_and_nothing_that_decides_a_mesh(inn):
    blue = mansard.restyle(inn, wall_colour="#2244aa", roof_colour="green")
    for old, new in zip(looks(inn), looks(blue), strict=True):
        assert old._replace(finish=old.finish.uncoloured) == new._replace(finish=new.finish.uncoloured)
        assert {role for role, _ in set(new.finish.colours) - set(old.finish.colours)} <= {"wall", "roof", "deck"}
    assert "2244aa" in {dict(each.finish.colours).get("wall") for each in looks(blue)}
    assert blue.brief["walls"] == {"material": "plaster", "colour": "#2244aa"}
    assert mansard.restyle(blue, wall_colour="any", roof_colour="any") == inn


def test_conditions_go_on_one_by_one_and_come_off_without_a_trace(inn):
    worn = mansard.restyle(mansard.restyle(inn, conditions={"overgrown": 0.9}), conditions={"snowy": 0.4})
    assert worn.look["conditions"] == {"overgrown": 0.9, "snowy": 0.4} and len(worn.dressing) > len(inn.dressing)
    assert mansard.restyle(worn, conditions={"overgrown": 0, "snowy": 0}) == inn


def test_an_edit_renews_the_dressing_around_what_was_done_by_hand(inn):
    barrels, lanterns = named(inn, "barrel"), named(inn, "lantern")
    moved = inn.dressing[barrels].moved((0, 900, 0))
    taller = mansard.add_storey(with_dressing(inn, inn.dressing[~barrels & ~lanterns] + moved)).building
    heights = [each.dressing[named(each, "antenna")].positions[:, 2].max() for each in (inn, taller)]
    assert heights[1] - heights[0] == pytest.approx(CELL, abs=CELL / 2)
    assert taller.dressing[named(taller, "barrel")] == moved and lanterns.any() and not named(taller, "lantern").any()
    redone = mansard.restyle(taller, dressing_seed=5)
    assert named(redone, "lantern").any() and (moved.found_in(redone.dressing) >= 0).all()
    assert redone.look["lettering"] == inn.look["lettering"] != ""


def test_an_edit_dresses_no_building_that_had_no_dressing(cottage):
    assert not len(mansard.add_storey(cottage).building.dressing)


def test_the_file_keeps_dressing_apart_from_the_elements(inn, tmp_path):
    by_hand = with_dressing(inn, inn.dressing[1:])
    mansard.save(by_hand, path := tmp_path / "a.json")
    stored, read = json.loads(path.read_bytes()), mansard.read_building(path)
    assert (len(stored["elements"]), len(stored["dressing"])) == (len(inn.pieces), len(inn.dressing) - 1)
    assert read.look == inn.look and replace(read, dressing=by_hand.dressing, ruled_dressing=inn.dressing) == by_hand
    assert read.dressing.same_set_as(by_hand.dressing) and read.ruled_dressing.same_set_as(inn.dressing)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda stored: {"dressing": stored["elements"]}, "dressing is damaged.*any dressing class"),
        (lambda stored: {"elements": stored["dressing"]}, "any piece class"),
        (lambda stored: {"dressing": 3}, "dressing is damaged"),
        (lambda stored: {"look": []}, "look is damaged"),
        (lambda stored: {"look": {"conditions": {"old": 7}}}, "look is damaged.*old"),
        (lambda stored: {"look": {"finishes": {"kit": 1}}}, "look is damaged"),
        (lambda stored: {"look": {"density": -1}}, "look is damaged"),
    ],
)
def test_a_damaged_look_is_refused_by_name(inn, tmp_path, damage, cause):
    mansard.save(inn, path := tmp_path / "a.json")
    path.write_text(json.dumps((stored := json.loads(path.read_bytes())) | damage(stored)))
    with pytest.raises(MansardError, match=cause):
        mansard.read_building(path)


def test_another_programs_look_is_neither_read_nor_lost(tmp_path):
    (path := tmp_path / "a.json").write_text('{"elements": [], "look": "shabby"}')
    mansard.save(mansard.read_building(path), path)
    assert json.loads(path.read_bytes())["former_look"] == "shabby" and mansard.read_building(path).look == {}


def test_the_commands_restyle_and_refuse_bad_names(inn, tmp_path, capsys):
    mansard.save(inn, path := tmp_path / "a.json")
    options = "--style nordic --roofing turf --wall-colour red --condition old --condition snowy=0.3 --density 0"
    for command in (["export", str(path)], ["generate", "hut", "--source", "grammar"]):
        assert main([*command, "-o", str(tmp_path / "b.json"), *options.split()]) == 0
        made = mansard.read_building(tmp_path / "b.json")
        assert (made.kit, made.brief["roof"]["material"], made.look["density"]) == ("nordic", "turf", 0)
        assert made.look["conditions"] == {"old": 0.7, "snowy": 0.3}
    wrong = {
        "--style nordik": "nordic",
        "--condition wet": "wet",
        "--condition old=2": "0 to 1",
        "--density 9": "0 to 2",
    }
    for option, cause in (wrong | {"--condition old=very": "STRENGTH", "--style nordic --kit stone": "either"}).items():
        assert main(["export", str(path), "-o", str(tmp_path / "c.json"), *option.split()]) == 2
        assert cause in capsys.readouterr().err and not (tmp_path / "c.json").exists()
