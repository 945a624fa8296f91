"""The zip in Blender executables: those that MANSARD_BLENDER lists, as PATH does, or else `blender` if there is one."""

import os
import re
import shutil
import subprocess
from zipfile import ZipFile

import pytest

import mansard

BLENDERS = list(filter(None, os.environ.get("MANSARD_BLENDER", shutil.which("blender") or "").split(os.pathsep)))


@pytest.fixture(scope="module", params=BLENDERS, ids=os.path.basename)
def executable(request):
    return request.param


@pytest.fixture(scope="module")
def home(executable, tmp_path_factory):
    return tmp_path_factory.mktemp(os.path.basename(executable))


@pytest.fixture(scope="module")
def blender(executable, home, root):
    """With the add-on installed, and preferences of its own."""

    def run(*arguments, before=()):
        environment = os.environ | {"BLENDER_USER_RESOURCES": str(home)}
        done = subprocess.run(
            [*before, executable, *arguments], cwd=root, env=environment, capture_output=True, timeout=900
        )
        output = (done.stdout + done.stderr).decode(errors="replace")
        assert not done.returncode and "Traceback" not in output, output[-4000:]
        return output

    run("-c", "extension", "build", "--output-filepath", home / "mansard.zip")
    run("-c", "extension", "validate", home / "mansard.zip")
    run("-c", "extension", "install-file", "-r", "user_default", "-e", home / "mansard.zip")
    return run


@pytest.mark.parametrize("pattern", ["ui/pictures/*.jpg", "export/engines/*.gd", "export/engines/*.cs"])
def test_the_zip_holds_pictures_and_engine_scripts(blender, home, root, pattern):
    wanted = {path.relative_to(root).as_posix() for path in (root / "addon").glob(pattern)}
    with ZipFile(home / "mansard.zip") as archive:
        assert wanted and wanted <= set(archive.namelist())


def test_the_command(blender, tmp_path):
    blender("-c", "mansard", "generate", "small cottage", "-o", tmp_path / "a.json")
    building = mansard.read_building(tmp_path / "a.json")
    assert mansard.check(building.pieces, building.grid).sound


def test_the_command_writes_a_blend_file(blender, tmp_path):
    blender("-c", "mansard", "generate", "hut", "-o", tmp_path / "a.blend")
    assert (tmp_path / "a.blend").stat().st_size > 10_000


def test_the_interface_run_names_every_button(bpy, root):
    """The run itself fails unless it has pressed them all. This says so where there is no Blender to run it in."""
    pressed = re.findall(
        r'(?:press|press_and_confirm|undoable)\("(\w+)"', (root / "tests/interface_run.py").read_text("utf-8")
    )
    by_the_mouse = {"pick_block", "drag_block"}
    assert set(dir(bpy.ops.mansard)) == set(pressed) | by_the_mouse


def test_the_interface(blender, root, tmp_path):
    screen = ["xvfb-run", "-a", "-s", "-screen 0 640x480x24 -ac"] if shutil.which("xvfb-run") else []
    script = root / "tests/interface_run.py"
    assert "PASSED" in blender("--enable-event-simulate", "-P", script, "--", tmp_path, before=screen)
