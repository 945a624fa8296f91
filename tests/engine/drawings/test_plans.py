from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import mansard
from mansard.cli import main
from mansard.engine.drawings import plans_of
from mansard.engine.drawings.storeys import storeys_of
from mansard.engine.massing import Block
from mansard.engine.rooms import rooms_of


def texts(svg, kind):
    return [each.text for each in ElementTree.fromstring(svg).findall(f".//{{*}}text[@class='{kind}']")]


def test_each_room_is_named_on_its_storey(inn):
    svg = plans_of(inn)
    assert texts(svg, "name") == [room.kind.capitalize() for room in rooms_of(inn)]
    assert texts(svg, "caption")[:2] == ["Ground floor", "Storey 2"] and "0" in texts(svg, "note")


def test_it_is_drawn_to_scale_with_doors_windows_and_stairs(by_rules):
    house = by_rules("house", "modern", mansard.Grid.even(3.0, 3.0), (2, 0, 4, 0, 3, "flat"), type="house")
    svg, upper = plans_of(house), storeys_of(house)[1]
    assert {"12.3 m", "9.3 m"} <= set(texts(svg, "note")) and sum(each.area for each in upper.labels) == pytest.approx(
        108
    )
    for storey in ElementTree.fromstring(svg).findall("{*}g"):
        assert all(len(storey.find(f"{{*}}g[@class='{kind}']")) for kind in ("wall", "glass", "swing", "stair"))


def test_a_round_tower_is_drawn_round():
    tower = mansard.generate("tower", blocks=(Block("body", "", 3, 0, 3, 0, 3, "flat", shape="round"),)).building
    ground = storeys_of(tower)[0]
    width = np.ptp(ground.walls, axis=0)[0] - tower.grid.wall
    assert sum(each.area for each in ground.labels) / width**2 == pytest.approx(np.pi / 4, abs=0.05)


def test_a_prompt_stays_text(inn):
    prompt = "</text><script>alert('&')</script>"
    assert texts(plans_of(replace(inn, prompt=prompt + "\x00\ud800")), "title") == [prompt]


def test_the_commands_write_plans_of_new_and_old_buildings(tmp_path, samples, capsys):
    assert main(["generate", "cottage", "-o", str(new := tmp_path / "new.svg")]) == 0
    assert main(["export", str(samples / "building.json"), "-o", str(old := tmp_path / "old.svg")]) == 0
    assert "Bedroom" in texts(new.read_text("utf-8"), "name") and texts(old.read_text("utf-8"), "caption")
    assert main(["generate", "cottage", "--merged", "-o", str(new)]) == 2 and "cannot hold" in capsys.readouterr().err


def test_a_building_with_no_floor_is_refused(inn):
    with pytest.raises(mansard.MansardError, match="no floor"):
        plans_of(replace(inn, pieces=inn.pieces[mansard.select(inn, roof=True)][:1], massing=None))
