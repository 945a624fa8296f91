"""In the Godot that MANSARD_GODOT names."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import mansard

GODOT = os.environ.get("MANSARD_GODOT")


@pytest.mark.skipif(not GODOT, reason="MANSARD_GODOT names no Godot")
def test_a_player_walks_from_the_land_to_every_room_and_the_levels_switch(bpy):
    with TemporaryDirectory() as folder:

        def godot(*arguments):
            done = subprocess.run(
                [GODOT, "--headless", "--path", folder, *arguments], capture_output=True, text=True, timeout=240
            )
            assert not done.returncode and "SCRIPT ERROR" not in done.stderr, done.stderr
            return done.stdout

        house = mansard.generate("two storey medieval house", 1).building
        mansard.save(house, Path(folder, "building.glb"), engine="godot")
        Path(folder, "project.godot").write_text("config_version=5\n")
        shutil.copy(Path(__file__).with_name("walk.gd"), folder)
        godot("--import")
        settings = Path(folder, "building.glb.import").read_text()
        mansard.save(house, Path(folder, "building.glb"), engine="godot")
        assert "uid://" in settings and Path(folder, "building.glb.import").read_text() == settings
        output = godot("--fixed-fps", "60", "--script", "walk.gd")
    meshes, reached = json.loads(next(line for line in output.splitlines() if line.startswith("{"))).values()

    assert len(reached) >= 4 and all(reached.values()), reached
    shell, far, interior = (meshes[f"building_{name}"] for name in ("shell_LOD0", "shell_LOD1", "interior_LOD0"))
    assert shell["surfaces"] <= 8 and far["surfaces"] <= 3 and all(each["lightmap"] for each in meshes.values())
    assert far["visible"] and far["from"] > 25 and shell["gives_way"] and interior["gives_way"]
    doors, props = ([each for name, each in meshes.items() if word in name] for word in ("_door_", "_prop_"))
    assert doors and not any(each["solid"] for each in doors)
    assert any(each["solid"] for each in props) and all(each["to"] for each in props)
