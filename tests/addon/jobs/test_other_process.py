"""Render Folder says what went wrong in the second Blender, and does without one that cannot be started."""

import subprocess
import sys

import pytest

import mansard
from mansard.addon.jobs import other_process
from mansard.cli import main


@pytest.fixture
def pictures(bpy, cottage, tmp_path):
    mansard.save(cottage, tmp_path / "set/a.json")
    settings = bpy.context.scene.mansard
    settings.render_source, settings.render_output = str(tmp_path / "set"), str(tmp_path / "out")
    settings.render_size, settings.render_samples, settings.kit = 16, 1, "blockout"
    return tmp_path / "out/pictures"


@pytest.fixture
def second_blender(monkeypatch):
    """Has it run some code first. Like Blender, it would exit with 0 after an exception."""

    def prepare(code):
        script = (
            f"import bpy, runpy, sys, traceback\n{code}\n"
            "try: runpy.run_path(sys.argv[1], run_name='__main__')\nexcept Exception: traceback.print_exc()"
        )
        start = subprocess.Popen
        monkeypatch.setattr(
            other_process.subprocess, "Popen", lambda line, **more: start([line[0], "-c", script, *line[2:]], **more)
        )

    return prepare


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("bpy.ops.preferences.addon_disable(module='cycles')", "Cycles Render Engine.*enable it"),
        ("bpy.ops = None", "stopped with code 1: AttributeError"),
        ("import os; os._exit(9)", "stopped with code 9"),
    ],
)
def test_its_error_is_shown(bpy, pictures, second_blender, code, message):
    second_blender(code)
    with pytest.raises(RuntimeError, match=message):
        bpy.ops.mansard.render_folder()


def test_the_pictures_are_made_even_if_it_cannot_be_started(bpy, pictures, census, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path))
    before = census()
    assert bpy.ops.mansard.render_folder() == {"FINISHED"}
    assert census() == before and [each.name for each in pictures.iterdir()] == ["a.png"]


def test_the_command_does_the_work_of_workers_that_cannot_be_started(pictures, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path))
    small = ["--size=16", "--samples=1", "--kit=blockout", "--no-denoise"]
    assert main(["render", str(tmp_path / "set"), "-o", str(pictures.parent), "--workers=2", *small]) == 0
    assert (pictures / "a.png").is_file()
