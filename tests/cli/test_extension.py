"""Installing it: the zip in a Blender of its own, a wheel, and a git URL."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

_INSTALL_AND_GENERATE = """
import sys, bpy
bpy.ops.extensions.package_install_files(filepath=sys.argv[1], repo="user_default", enable_on_install=True)
bpy.context.scene.mansard.prompt = "small cottage"
bpy.ops.mansard.generate()
built = len(bpy.context.active_object.children) > 20
print("RESULT", built, "mansard" in sys.modules, "torch" in sys.modules, flush=True)
bpy.ops.preferences.addon_disable(module="bl_ext.user_default.mansard")
print("RESULT", hasattr(bpy.context.scene, "mansard"), flush=True)
"""


def test_the_zip_is_small_and_generates_once_installed(bpy, root, tmp_path):
    packager = next(Path(bpy.utils.resource_path("LOCAL")).rglob("blender_ext.py"))
    archive = tmp_path / "mansard.zip"
    subprocess.run([sys.executable, packager, "build", "--source-dir", root, "--output-filepath", archive], check=True)
    subprocess.run([sys.executable, packager, "validate", archive], check=True)
    names = ZipFile(archive).namelist()
    assert archive.stat().st_size < 50e6 and not [name for name in names if name.endswith(".whl")]
    assert {name.split("/")[0] for name in names if "/" in name} == {
        "addon",
        "cli",
        "engine",
        "primitives_library",
        "weights",
    }

    environment = os.environ | {"BLENDER_USER_RESOURCES": str(tmp_path)}
    run = subprocess.run(
        [sys.executable, "-c", _INSTALL_AND_GENERATE, archive],
        env=environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert [line for line in run.stdout.splitlines() if line.startswith("RESULT")] == [
        "RESULT True False False",
        "RESULT False",
    ], run.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_pip_installs_it_and_it_generates_away_from_the_checkout(root, tmp_path, source):
    def run(*arguments, **options):
        return subprocess.check_output(list(map(str, arguments)), cwd=tmp_path, text=True, **options)

    if not shutil.which("git"):
        pytest.skip("needs git")
    # A copy, since building litters the folder, and a git URL sees only what is committed.
    shutil.copytree(
        root,
        copy := tmp_path / "project",
        ignore=shutil.ignore_patterns(".*", "docs", "runs", "dist", "build", "*.egg-info"),
    )
    pip = (sys.executable, "-m", "pip", "--quiet")
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", copy)
        (wanted,) = tmp_path.glob("*.whl")
    else:
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "copy"]):
            run("git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid", *step)
        wanted = f"git+{copy.as_uri()}"
    run(*pip, "install", "--no-deps", "--target", tmp_path / "site", wanted)
    code = "import mansard.cli as cli; print(cli.__file__); cli.main(['generate', 'small cottage', '-o', 'a.json'])"
    where, verdict = run(
        sys.executable, "-c", code, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    ).splitlines()
    assert Path(where).is_relative_to(tmp_path / "site") and verdict.startswith("a.json: sound")
