import json
import subprocess
import sys
from dataclasses import replace

import pytest

import mansard
from mansard.cli import main
from mansard.engine.building.grid import OFFICIAL_GRID
from mansard.engine.catalogue import IS_OFFICIAL
from mansard.engine.soundness import Fault, Report


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_generate_then_check(capsys, tmp_path):
    assert main(["generate", "small cottage", "-o", "out", "--count", "2", "--seed", "7", "--kit", "brick"]) == 0
    files = sorted((tmp_path / "out").iterdir())
    assert mansard.read_building(files[1]) == replace(mansard.generate("small cottage", 8).building, kit="brick")
    assert main(["check", *map(str, files)]) == 0
    assert capsys.readouterr().out.count(": sound") == 4


def test_check_says_what_and_where_and_goes_on_past_a_bad_file(capsys, cottage, tmp_path):
    mansard.save(replace(cottage, pieces=cottage.pieces[:-1]), "holed.json")
    (tmp_path / "bad.json").write_text("{")
    assert main(["check", "holed.json"]) == 1
    assert main(["check", "bad.json", "holed.json"]) == 2
    out, err = capsys.readouterr()
    assert out.count("not roofed") == 2 and "roof at (" in out and "bad.json" in err


def test_an_unsound_building_is_written_and_exits_1(plant_check, capsys, tmp_path):
    plant_check(lambda pieces: Report((Fault("closed", "planted", (0,)),)))
    assert main(["generate", "small cottage", "-o", "a.json"]) == 1
    assert "UNSOUND" in capsys.readouterr().out and json.loads((tmp_path / "a.json").read_bytes())["elements"]


@pytest.mark.parametrize(
    "command",
    [
        "",
        "generate castle",
        "generate -o a.json",
        "generate castle -o a.txt",
        "generate castle -o a.json --count 2",
        "generate castle -o a --count 0",
        "generate castle -o a.json --seed -1",
        "generate castle -o a.json --temperature 9",
        "generate castle -o a.json --model missing.npz",
        "generate castle -o a.json --kit gold",
        "check missing.json",
        "export missing.json -o a.glb",
        "train missing -o run --networks pieces",
        "dataset -o data --osm missing.geojson",
    ],
)
def test_bad_input_exits_2_with_one_line_and_writes_nothing(command, capsys, tmp_path):
    assert main(command.split()) == 2
    assert capsys.readouterr().err.splitlines()[-1].startswith("mansard: ")
    assert not list(tmp_path.iterdir())


def test_a_prompt_to_json_needs_only_numpy():
    code = (
        "import sys; from mansard.cli import main; main(['generate', 'hut', '-o', 'a.json']);"
        "print(sorted({'bpy', 'torch', 'transformers', 'shapely', 'matplotlib'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).endswith("[]\n")


def test_the_script_runs_outside_its_package(root, tmp_path):
    subprocess.run(
        [sys.executable, "-P", root / "__main__.py", "-b", "--", "generate", "hut", "-o", "a.json"], check=True
    )
    assert mansard.read_building(tmp_path / "a.json").prompt == "hut"


def test_without_the_training_side_its_commands_say_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "mansard.training.dataset", None)
    assert main(["train", "data", "-o", "run"]) == 2
    assert "[training]" in capsys.readouterr().err


def test_a_block_is_regenerated_by_name_and_the_rest_stays(capsys, cottage):
    mansard.save(cottage, "a.json")
    assert main(["inpaint", "a.json", "--block", "front wing", "--prompt", "no windows", "-o", "b.json"]) == 0
    after, wing = mansard.read_building("b.json"), mansard.select(cottage, block="front wing")
    assert set(cottage.pieces[~wing].keys()) <= set(after.pieces.keys()) and after.grid == cottage.grid
    windows = [mansard.select(each, block="front wing", kind="window_wall").sum() for each in (cottage, after)]
    assert windows[0] > windows[1] == 0
    assert main(["inpaint", "a.json", "--block", "tower", "-o", "b.json"]) == 2
    assert "this building has main block, front wing" in capsys.readouterr().err


def test_an_official_export_has_only_official_classes_on_their_grid(cottage):
    mansard.save(cottage, "a.json")
    assert main(["export", "a.json", "--official", "-o", "b.json"]) == 0 == main(["check", "b.json"])
    official = mansard.read_building("b.json")
    assert IS_OFFICIAL[official.pieces.classes].all() and not IS_OFFICIAL[cottage.pieces.classes].all()
    assert official.grid == OFFICIAL_GRID and official.massing.cells.inside.sum() == cottage.massing.cells.inside.sum()
