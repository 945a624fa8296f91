"""A full disk or a kill tears no file, no file runs code, and nothing goes online unasked."""

import json
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import mansard
from mansard import MansardError
from mansard.engine.pipeline.loading import load_model
from mansard.primitives_library.export_options import SUFFIXES


@pytest.mark.parametrize("share", [0.1, 0.98])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_full_disk_leaves_the_old_file_whole(bpy, samples, tmp_path, monkeypatch, suffix, share):
    resource = pytest.importorskip("resource")
    from mansard.addon.export import writers as export
    from mansard.addon.render import picture as rendering

    monkeypatch.setitem(
        export._WRITERS, ".png", lambda scene, path: rendering.render(scene, path, (96, 96), 1, None, False)
    )
    building, path = mansard.read_building(samples / "building.json"), tmp_path / f"a{suffix}"
    mansard.save(building, path, "blockout")
    old, limits = (
        {each: each.read_bytes() for each in tmp_path.iterdir() if each.is_file()},
        resource.getrlimit(resource.RLIMIT_FSIZE),
    )
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(share * len(old[path])), limits[1]))
    try:
        with pytest.raises(MansardError, match="Cannot write"):
            mansard.save(building, path, "blockout")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert {each: each.read_bytes() for each in tmp_path.iterdir() if each.is_file()} == old


def test_an_export_writes_nothing_into_a_scene_that_is_gone(bpy, samples, tmp_path, monkeypatch):
    from mansard.addon.export import writers

    _ = bpy.context.layer_collection
    if not bpy.context.id_data:
        pytest.skip("only in Blender 4 does the context take an owner")
    write, owners = writers._WRITERS[".glb"], []
    monkeypatch.setitem(writers._WRITERS, ".glb", lambda *given: (owners.append(bpy.context.id_data), write(*given)))
    mansard.save(mansard.read_building(samples / "building.json"), tmp_path / "a.glb", "blockout")
    assert owners == [None] and bpy.context.id_data is None


def test_a_kill_leaves_the_old_file_whole(tmp_path):
    (path := tmp_path / "a.json").write_text("old")
    code = (
        "import os, sys, pathlib; from mansard.engine.files import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as scratch: scratch.write_text('half'); os.kill(os.getpid(), 9)"
    )
    assert abs(subprocess.run([sys.executable, "-c", code, path]).returncode) == getattr(signal, "SIGKILL", 9)
    assert path.read_text() == "old"


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


def test_a_model_is_never_unpickled(samples, tmp_path):
    sprung = tmp_path / "sprung"
    np.savez(tmp_path / "a.npz", **dict(np.load(samples / "compact.npz")) | {"pieces.norm": np.array([Trap(sprung)])})
    with pytest.raises(MansardError, match="damaged"):
        load_model(tmp_path / "a.npz")
    assert not sprung.exists()
    pickle.loads(pickle.dumps(Trap(sprung)))
    assert sprung.exists()


def test_a_kits_drivers_and_scripts_do_not_run_even_with_auto_run(bpy, samples, tmp_path):
    sprung = tmp_path / "sprung"
    bpy.ops.mesh.primitive_cube_add(scale=(0.1, 1, 1))
    wall = bpy.context.object
    wall.name, wall.data["script"] = "wall", bpy.data.texts.new("a.py")
    wall.data["script"].use_module = True
    wall.driver_add("location", 2).driver.expression = f"open({str(sprung)!r}, 'w').write('')"
    bpy.data.libraries.write(str(tmp_path / "kit.blend"), {wall})
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.preferences.filepaths.use_scripts_auto_execute = True
    try:
        kit = mansard.make_kit(tmp_path / "kit.blend", tmp_path / "kit.json")
        mansard.place(mansard.read_building(samples / "building.json"), bpy.context.scene, kit)
        assert not sprung.exists() and not any(text.use_module for text in bpy.data.texts)
        bpy.ops.wm.append(directory=str(tmp_path / "kit.blend/Object"), filename="wall")
        assert sprung.exists()
    finally:
        bpy.context.preferences.filepaths.use_scripts_auto_execute = False


_WATCHED = """
import json, sys
import bpy
events = []
sys.addaudithook(lambda event, _: event.startswith(("socket.", "urllib.", "http.")) and events.append(event))
import mansard
mansard.register()
loaded = [name for name in ("torch", "transformers") if name in sys.modules]
from mansard.engine.networks.model_file import _read
weights = _read.cache_info().misses
from mansard.cli import main
print("RESULT", json.dumps([loaded, weights, [main(command.split()) for command in sys.argv[1:]], events]), flush=True)
mansard.unregister()
"""


def test_enabling_loads_no_weights_and_no_command_touches_the_network(tmp_path, monkeypatch):
    # Nor does a name that the console cannot spell stop one.
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    commands = ["generate hut -o 建物.json", "check 建物.json", "inpaint 建物.json --roof -o a.glb --kit blockout"]
    commands += ["render 建物.json -o out --size 8 --samples 1 --no-denoise --kit blockout", "caption out -o out"]
    output = subprocess.check_output([sys.executable, "-c", _WATCHED, *commands], cwd=tmp_path).decode()
    assert json.loads(output.partition("RESULT")[2].splitlines()[0]) == [[], 0, [0] * 5, []]
