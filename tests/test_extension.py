"""The zip, built by Blender's own packager and installed in a Blender of its own."""

import os
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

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
