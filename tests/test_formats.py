"""Files as each released format stored them. The samples never change: a new version adds a folder."""

import json
import runpy
import shutil

import numpy as np
import pytest

import mansard
from mansard import MansardError
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CLASS_INDEX
from mansard.engine.pipeline.loading import load_model
from mansard.engine.renders import read_renders
from mansard.engine.retopology.model import load_retopology_model
from mansard.primitives_library.own_kits.mapping import read_kit
from mansard.training.dataset import read_records


@pytest.fixture(params=["1", "2"])
def each_version(request, samples):
    return samples.with_name(request.param)


def test_the_examples_of_the_first_manual_run(bpy, samples, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    left = runpy.run_path(str(samples / "examples.py"))
    assert left["result"].traits["storeys"] == "4" and left["edit"].report.sound
    assert (tmp_path / "street.glb").read_bytes().startswith(b"glTF")


def test_a_building_at_real_size_opens_whole_from_a_file_and_a_scene(bpy, samples):
    stored = mansard.read_building(samples.with_name("2") / "building.json")
    assert (len(stored.pieces), stored.yaw, stored.location) == (116, 30, (5, -2, 0))
    assert (stored.grid.columns, stored.grid.storeys) == ((2.8, 3.2, 3.0), (3.2, 2.8))
    assert [block.name for block in stored.massing.blocks] == ["main", "left wing", "front right tower", "front porch"]
    assert (stored.pieces.classes == CLASS_INDEX["spiral_stair"]).sum() == 2 and mansard.check(stored.pieces).sound
    bpy.ops.wm.open_mainfile(filepath=str(samples.with_name("2") / "scene.blend"))
    assert mansard.unpack(bpy.data.objects["packed"]) == 116
    for root in (bpy.data.objects["objects"], bpy.data.objects["packed"]):
        building = mansard.read_scene(root)
        assert building.pieces.same_set_as(stored.pieces)
        assert (building.massing, building.grid) == (stored.massing, stored.grid)
        assert mansard.apply_edit(root, mansard.add_storey(building))


def test_a_look_and_its_dressing_open_whole_from_a_file_and_a_scene(bpy, samples):
    stored = mansard.read_building(samples.with_name("2") / "dressed.json")
    assert (len(stored.pieces), len(stored.dressing), len(stored.ruled_dressing)) == (16, 15, 16)
    assert (stored.look["lettering"], stored.look["conditions"]) == ("SWAN", {"snowy": 0.4})
    placed = mansard.place(stored, bpy.context.scene, low_detail=True)
    assert any("2244aa" in slot.name for each in placed.children for slot in each.material_slots)
    bpy.ops.wm.open_mainfile(filepath=str(samples.with_name("2") / "dressed.blend"))
    for root in (bpy.data.objects["objects"], bpy.data.objects["packed"]):
        building = mansard.read_scene(root)
        assert building.pieces.same_set_as(stored.pieces) and building.look == stored.look
        for name in ("dressing", "ruled_dressing"):
            assert sorted(getattr(building, name).found_in(own := getattr(stored, name))) == list(range(len(own)))
    assert mansard.swap_kit(bpy.data.objects["objects"], "nordic", True) == len(stored.pieces + stored.dressing)


def test_a_building_opens_whole(samples):
    building = mansard.read_building(samples / "building.json")
    assert (len(building.pieces), building.prompt, building.seed, building.kit) == (20, "cottage", 3, "timber")
    assert building.massing.blocks[0].roof == "gabled_x" and mansard.check(building.pieces).sound
    assert mansard.inpaint(building, [0, 1, 2]).report.sound


def test_a_kit_dresses_a_building(bpy, samples):
    building = mansard.Building(Pieces.upright(np.array([1, 2]), np.zeros((2, 3)), np.zeros(2, int)))
    root = mansard.place(building, bpy.context.scene, samples / "kit.json")
    worn = {(each["mansard_class"] == "wall", each.data.name.split("_")[0]) for each in root.children}
    assert worn == {(True, "wall"), (False, "blockout")}


def test_models_load_and_run(samples, each_version):
    """Their weights are random."""
    blocks = mansard.read_building(samples / "building.json").massing.blocks
    assert len(mansard.generate("cottage", model=each_version / "compact.npz", blocks=blocks).building.pieces) >= 12
    assert len(mansard.generate("cottage", model=each_version / "paper.npz").building.pieces)
    assert load_retopology_model(each_version / "weaver.npz").architecture.width == 8


def test_a_data_set_opens_whole(each_version):
    records = list(read_records(each_version / "dataset", "buildings"))
    assert [mansard.check(record.pieces).sound for record in records] == [True, True]
    assert len(list(read_records(each_version / "dataset", "massings"))) == 3


def test_renders_open_whole(samples):
    settings, (rendered,) = read_renders(samples / "renders")
    assert settings["size"] == [16, 16] and rendered.picture.is_file() and rendered.file.is_file()


def test_a_scene_opens_with_its_settings_and_can_be_edited(bpy, samples):
    bpy.ops.wm.open_mainfile(filepath=str(samples / "scene.blend"))
    settings, stored = bpy.context.scene.mansard, mansard.read_building(samples / "building.json")
    assert (settings.prompt, settings.kit, settings.method) == ("tower", "brick", "top-p")
    assert mansard.unpack(bpy.data.objects["packed"]) == 20
    for root in (bpy.data.objects["objects"], bpy.data.objects["packed"]):
        building = mansard.read_scene(root)
        assert building.pieces.same_set_as(stored.pieces) and building.massing == stored.massing
        assert mansard.apply_edit(root, mansard.add_storey(building))
    root["mansard_format_version"] = 3
    with pytest.raises(MansardError, match="newer Mansard"):
        mansard.read_scene(root)


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("building.json", mansard.read_building),
        ("kit.json", read_kit),
        ("renders/manifest.json", lambda path: read_renders(path.parent)),
        ("dataset/dataset.json", lambda path: list(read_records(path.parent, "buildings"))),
        ("compact.npz", load_model),
        ("paper.npz", load_model),
        ("weaver.npz", load_retopology_model),
    ],
)
def test_a_newer_version_is_refused_by_name(samples, tmp_path, name, read):
    path = shutil.copytree(samples, tmp_path / "copy") / name
    if path.suffix == ".json":
        path.write_text(path.read_text().replace('version": 1', 'version": 3'))
    else:
        arrays = dict(np.load(path))
        newer = json.dumps(json.loads(arrays["manifest"].tobytes()) | {"version": 3})
        np.savez(path, **arrays | {"manifest": np.frombuffer(newer.encode(), np.uint8)})
    with pytest.raises(MansardError, match=f"{path.name}.*version is 3; update Mansard"):
        read(path)
