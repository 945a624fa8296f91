"""The zip in a Blender executable: `blender`, or the one that MANSARD_BLENDER names. Skipped where there is none."""

import os
import shutil
import subprocess

import pytest

import mansard

BLENDER = shutil.which(os.environ.get("MANSARD_BLENDER", "blender"))
pytestmark = pytest.mark.skipif(not BLENDER, reason="no Blender executable")


@pytest.fixture(scope="module")
def blender(root, tmp_path_factory):
    """With the add-on installed, and preferences of its own."""
    home = tmp_path_factory.mktemp("blender")

    def run(*arguments, before=()):
        environment = os.environ | {"BLENDER_USER_RESOURCES": str(home)}
        done = subprocess.run(
            [*before, BLENDER, *arguments], cwd=root, env=environment, capture_output=True, timeout=900
        )
        output = (done.stdout + done.stderr).decode(errors="replace")
        assert not done.returncode and "Traceback" not in output, output[-4000:]
        return output

    run("-c", "extension", "build", "--output-filepath", home / "mansard.zip")
    run("-c", "extension", "validate", home / "mansard.zip")
    run("-c", "extension", "install-file", "-r", "user_default", "-e", home / "mansard.zip")
    return run


def test_the_command(blender, tmp_path):
    blender("-c", "mansard", "generate", "small cottage", "-o", tmp_path / "a.json")
    assert mansard.check(mansard.read_building(tmp_path / "a.json").pieces).sound


def test_the_interface(blender, root, tmp_path):
    screen = ["xvfb-run", "-a", "-s", "-screen 0 900x1600x24 -ac"] if shutil.which("xvfb-run") else []
    script = root / "tests/interface_run.py"
    assert "PASSED" in blender("--enable-event-simulate", "-P", script, "--", tmp_path, before=screen)
