"""No command loses a file that it reads, that the user did not name, or that they have changed."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import mansard
from mansard.cli import main
from mansard.engine.files import write_text


@pytest.fixture(autouse=True)
def in_a_folder_of_samples(samples, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(samples, tmp_path / "work"))


def run(command):
    return main(command.split())


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "generate hut --blockout scene.blend -o scene.blend",
        "generate hut --blockout meshes/wall.obj -o link.obj",
        "generate hut --kit kit.json -o meshes/../kit.json",
        "inpaint building.json --kit kit.json -o kit.json",
        "export building.json --kit kit.json -o meshes/wall.obj",
        "export own.json -o meshes/wall.obj",
        "export own.json -o kit.json",
        "export scene.blend -o scene.blend",
        "retopo meshes/wall.obj -o meshes/wall.obj",
        "convert paper.npz -o paper.npz",
        "convert paper.npz --prompts own.json -o own.json",
        "train meshes --from run/model.npz -o run",
    ],
)
def test_no_command_writes_over_an_input(bpy, command, capsys):
    os.link("meshes/wall.obj", "link.obj")
    mansard.save(mansard.read_building("building.json"), "own.json", "kit.json")
    shutil.copy("building.json", "meshes")
    shutil.copytree("meshes", "run")
    shutil.copy("compact.npz", "run/model.npz")
    before = contents()
    assert run(command) == 2 and "is an input" in capsys.readouterr().err
    assert contents() == before


def test_a_set_keeps_its_buildings_and_their_captions(capsys):
    assert run("generate hut --count 2 -o set") == run("caption set -o set") == 0
    before = contents("set")
    assert run("generate hut --count 2 -o set") == 0
    assert run("generate chapel --count 2 -o set") == 2 and "--seed 2" in capsys.readouterr().err
    assert contents("set") == before
    Path("set/000000.json").unlink()
    assert run("generate chapel --count 1 -o set") == 2 and run("generate chapel --count 1 --seed 2 -o set") == 0


def test_a_kit_is_guessed_again_only_until_it_is_tuned(bpy, capsys):
    assert run("kit meshes -o town.json") == 0
    shutil.copy("meshes/wall.obj", "meshes/wall_b.obj")
    assert run("kit meshes -o town.json") == 0
    guessed = Path("town.json").read_text()
    assert "wall_b" in guessed
    Path("town.json").write_text(tuned := guessed.replace('"weight": 1.0', '"weight": 3'))
    assert run("kit meshes -o town.json") == 2 and "has been changed" in capsys.readouterr().err
    assert Path("town.json").read_text() == tuned
    assert run("kit meshes -o building.json") == 2 and mansard.read_building("building.json")


def test_save_kit_replaces_only_meshes_that_it_wrote(bpy):
    bpy.ops.mesh.primitive_cube_add(scale=(0.1, 1, 1))
    bpy.context.object.name = "wall"
    draft = bpy.context.scene.mansard_kit
    draft.collection = bpy.data.collections.new("town")
    draft.collection.objects.link(bpy.context.object)
    Path("town-meshes.blend").write_text("other work")
    bpy.ops.mansard.guess_kit()
    for weight in (2, 3):
        draft.entries[0].weight = bpy.context.object.location.x = weight
        bpy.ops.mansard.save_kit(filepath=str(Path("town.json").resolve()))
        saved = json.loads(Path("town.json").read_bytes())
        assert (saved["source"], saved["entries"][0]["weight"]) == ("town-meshes-2.blend", weight)
    assert Path("town-meshes.blend").read_text() == "other work"
    assert run("kit meshes -o town.json") == 2


def test_what_lies_beside_an_export_is_replaced_only_if_it_is_as_we_wrote_it(bpy, capsys):
    Path("a.mtl").write_text("other work")
    assert run("export building.json --kit blockout -o a.obj") == 2 and "a.mtl" in capsys.readouterr().err
    assert not Path("a.obj").exists()
    assert run("export building.json --kit blockout -o b.obj") == run("export building.json --kit modern -o b.obj") == 0
    Path("b.mtl").write_text("tuned")
    before = contents()
    assert run("export building.json --kit blockout -o b.obj") == 2 and contents() == before


@pytest.mark.parametrize(
    ("command", "name"), [("eval renders -o out", "report.html"), ("train dataset -o out", "model.npz")]
)
def test_other_work_in_an_output_folder_is_kept(command, name, capsys):
    write_text(f"out/{name}", "other work")
    assert run(command) == 2 and f"{name} holds other work" in capsys.readouterr().err
    assert list(contents("out").values()) == [b"other work"]


def test_a_run_is_not_resumed_on_other_buildings(capsys):
    assert run("generate hut --count 1 -o set") == 0
    assert run(command := "train set -o run --networks pieces --length 0.001 --samples 1") == run(command) == 0
    assert run("generate chapel -o set/000000.json") == 0
    assert run(command) == 2 and "other data" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="modes and links are POSIX's")
def test_modes_and_links_are_treated_as_by_any_program(capsys):
    real = Path("meshes/real.json")
    real.touch(0o600)
    Path("soft.json").symlink_to(real)
    assert run("export building.json -o soft.json") == 0
    assert Path("soft.json").is_symlink() and mansard.read_building(real).kit == "timber"
    os.link(real, "hard.json")
    assert run("export building.json --kit brick -o hard.json") == 0 and mansard.read_building(real).kit == "brick"
    assert stat.S_IMODE(real.stat().st_mode) == 0o600
    real.chmod(0o444)
    assert run("export building.json -o soft.json") == 2 and "read-only" in capsys.readouterr().err
    assert mansard.read_building(real).kit == "brick"


def test_a_closed_pipe_ends_a_command_quietly():
    command = [sys.executable, "-u", "-m", "mansard", "generate", "hut", "--count", "500", "-o", "set"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b"" and process.wait() == 141
