"""Faults that the users of other add-ons have met. Each kind has a test here, or one that is named here."""

import json
import subprocess
import sys

import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import SceneBuilding, select

COVERED_ELSEWHERE = {
    "a moved, turned, mirrored or duplicated building": "test_delete_then_complete_puts_the_pieces_back",
    "a scene at another unit scale": "test_the_building_has_its_real_size_in_any_scene_units",
    "a hole in one seed of many": "test_an_unsound_building_has_its_faulty_pieces_selected",
    "a face with no material": "test_every_class_is_a_closed_mesh_with_uvs_and_materials",
    "textures or instances lost on export": "test_each_format_comes_back_with_its_pieces_and_textures",
    "a building that floats": "test_the_building_takes_the_blockouts_place_and_facing",
    "an interface in another language": "test_the_interface",
    "an API that has gone": "test_the_zip_is_small_and_generates_once_installed",
    "no progress and no way out": "test_cancelling_takes_back_only_what_was_added",
}


def test_those_tests_exist(root):
    sources = "".join(path.read_text("utf-8") for path in (root / "tests").rglob("test_*.py"))
    assert not [name for name in COVERED_ELSEWHERE.values() if f"def {name}" not in sources]


@pytest.fixture
def hut(bpy):
    settings = bpy.context.scene.mansard
    settings.prompt, settings.kit = "small cottage, one storey", "blockout"
    bpy.ops.mansard.generate()
    return bpy.context.active_object


def buttons(bpy):
    return [getattr(bpy.ops.mansard, name) for name in dir(bpy.ops.mansard)]


def is_sound(root):
    building = mansard.read_scene(root)
    return mansard.check(building.pieces, building.grid).sound


def test_each_action_is_one_undo_step_and_the_buttons_work_afterwards(bpy, hut, census):
    name, states = hut.name, []
    bpy.ops.ed.undo_push()
    for button in ("add_storey", "generate", "pack", "variations"):
        states.append(census())
        getattr(bpy.ops.mansard, button)("EXEC_DEFAULT", True)
        assert census() != states[-1]
    for state in reversed(states):
        bpy.ops.ed.undo()
        assert census() == state
    bpy.ops.mansard.add_storey()
    assert is_sound(bpy.data.objects[name])


def test_an_undo_in_the_middle_of_any_job_ends_it_cleanly(bpy, hut, census):
    from mansard.addon.jobs.generation import build_in_scene
    from mansard.addon.scene.editing import edit_in_scene
    from mansard.addon.scene.restyling import swapping
    from mansard.engine.editing.growth import storey_steps
    from mansard.primitives_library import Kit

    name = hut.name
    bpy.ops.wm.save_as_mainfile(filepath=bpy.app.tempdir + "hut.blend")
    jobs = (
        lambda root: build_in_scene(watched=True),
        lambda root: edit_in_scene(root, lambda standing: storey_steps(standing.building)),
        lambda root: swapping([root], lambda _: Kit("blockout", True)),
    )
    for job in jobs:
        bpy.ops.wm.open_mainfile(filepath=bpy.app.tempdir + "hut.blend")
        everything = [*bpy.data.objects, *bpy.data.collections]
        bpy.data.batch_remove(everything)
        bpy.ops.ed.undo_push()
        empty = census()["objects"]
        bpy.ops.mansard.generate("EXEC_DEFAULT", True)
        steps = job(bpy.data.objects[name])
        next(steps)
        bpy.ops.ed.undo()
        with pytest.raises(ReferenceError, match="changed or removed"):
            list(steps)
        assert census()["objects"] == empty


def test_a_scene_in_feet_keeps_the_real_size(bpy):
    units = bpy.context.scene.unit_settings
    units.system, units.scale_length, bpy.context.scene.mansard.prompt = "IMPERIAL", 0.3048, "small cottage"
    bpy.ops.mansard.generate()
    assert bpy.context.active_object.scale.x * 0.3048 == pytest.approx(1)


@pytest.mark.parametrize("linked", [False, True])
def test_a_copy_is_edited_without_its_original(bpy, hut, linked):
    before = mansard.read_scene(hut)
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.duplicate(linked=linked)
    bpy.ops.mansard.add_storey()
    bpy.context.scene.mansard.low_detail = True
    bpy.ops.mansard.swap_kit()
    assert mansard.read_scene(hut) == before and not [each for each in hut.children if "lod" in each.data.name]
    assert len(mansard.read_scene(bpy.context.active_object).pieces) > len(before.pieces)


@pytest.mark.parametrize("mode", ["EDIT", "SCULPT", "nothing"])
def test_in_other_modes_or_with_nothing_selected_a_button_works_or_says_why(bpy, mode):
    if mode != "nothing":
        bpy.ops.mesh.primitive_cube_add()
        bpy.ops.object.mode_set(mode=mode)
    greyed = [button for button in buttons(bpy) if not button.poll()]
    assert len(greyed) > 15
    for button in greyed:
        with pytest.raises(RuntimeError, match=r"poll\(\) (Switch|Select|Choose|Set|Map) "):
            button()


@pytest.mark.parametrize("end", ["hard_min", "hard_max"])
def test_every_setting_at_its_limit_gives_a_building(bpy, cottage, end):
    settings = bpy.context.scene.mansard
    settings.prompt, settings.kit = "small cottage, one storey", "blockout"
    for setting in settings.bl_rna.properties:
        if setting.type in ("INT", "FLOAT"):
            setattr(settings, setting.identifier, getattr(setting, end))
    bpy.ops.mansard.generate()
    root = bpy.context.active_object.parent or bpy.context.active_object
    assert root["mansard_sound"] == is_sound(root) and len(root.children) > 10
    select([root := mansard.place(cottage, bpy.context.scene, "blockout")])
    bpy.ops.mansard.add_storey()
    assert is_sound(root)


def test_names_and_paths_in_any_script(bpy, cottage, tmp_path):
    root = mansard.place(cottage, bpy.context.scene, instanced=True)
    root.name = "城堡 été"
    for material in bpy.data.materials:
        for node in material.node_tree.nodes:
            node.name = "节点"
    mansard.save(root, path := tmp_path / "城堡 été" / "屋 #1.obj")
    assert path.read_text("utf-8").count("\no ") == len(cottage.pieces) and list(path.parent.glob("*/*.png"))


@pytest.mark.parametrize("state", ["hide_viewport", "exclude"])
def test_a_hidden_or_excluded_building_is_still_read_and_edited(bpy, hut, state, tmp_path):
    count = len(hut.children)
    bpy.ops.mansard.check()
    setattr(bpy.context.view_layer.layer_collection.children[0], state, True)
    bpy.ops.mansard.add_storey()
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.obj"))
    shown = [each for each in hut.children if each.data.polygons]  # the blockout kit draws no rugs or curtains
    assert (tmp_path / "a.obj").read_text().count("\no ") == len(shown) and set(shown) >= set(SceneBuilding(hut).pieces)
    assert len(hut.children) > count and is_sound(hut)


def test_a_linked_building_is_refused_by_cause(bpy, hut, census, tmp_path):
    name = hut.name
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "a.blend"), link=True) as (source, target):
        target.collections = source.collections
    bpy.context.scene.collection.children.link(target.collections[0])
    select([bpy.data.objects[name]])
    before = census()
    for button in ("add_storey", "swap_kit", "pack", "add_piece", "add_wing_box", "cut_away", "animate_rise", "lock"):
        with pytest.raises(RuntimeError, match="linked from another file"):
            getattr(bpy.ops.mansard, button)()
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.json"))
    assert census() == before and is_sound(bpy.data.objects[name])


_RENDER = """
import bpy, json, sys
bpy.ops.wm.open_mainfile(filepath=sys.argv[1])
bpy.context.scene.render.filepath = sys.argv[2]
bpy.ops.render.render(write_still=True)
print("RESULT", json.dumps("mansard" in sys.modules), flush=True)
"""


def test_a_saved_file_renders_the_same_without_the_add_on(bpy, cottage, tmp_path):
    from mansard.addon.render.picture import render

    mansard.place(cottage, bpy.context.scene)
    bpy.context.scene.cursor.location = (0, -3, 4)
    mansard.place(cottage, bpy.context.scene, "brick", instanced=True)
    render(bpy.context.scene, tmp_path / "with.png", (48, 48), 1, denoise=False)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    run = subprocess.run(
        [sys.executable, "-c", _RENDER, tmp_path / "a.blend", tmp_path / "without.png"], capture_output=True
    )
    assert json.loads(run.stdout.partition(b"RESULT")[2].splitlines()[0]) is False
    first, second = (
        np.array(bpy.data.images.load(str(tmp_path / f"{name}.png")).pixels) for name in ("with", "without")
    )
    assert first.std() > 0.1 and np.abs(first - second).max() < 0.02


class Layout:
    """Stands in for a panel's, and polls each button as Blender does."""

    def __init__(self, bpy):
        self.bpy = bpy

    def __getattr__(self, name):
        return lambda *arguments, **options: self

    def operator(self, name, **options):
        getattr(self.bpy.ops.mansard, name.partition(".")[2]).poll()
        return self


@pytest.mark.parametrize("selected", ["SELECT", "DESELECT"])
def test_drawing_the_panels_takes_the_same_calls_for_any_size(bpy, cottage, selected):
    from types import SimpleNamespace

    from mansard.addon.ui import panels

    def calls(copies):
        bpy.ops.wm.read_homefile(use_empty=True)
        pieces = cottage.pieces[np.tile(np.arange(len(cottage.pieces)), copies)]
        mansard.place(mansard.Building(pieces), bpy.context.scene, "blockout")
        bpy.ops.object.select_all(action=selected)
        context = SimpleNamespace(**bpy.context.copy())
        context.region, context.space_data = SimpleNamespace(width=300), SimpleNamespace(shading=None)
        context.preferences = SimpleNamespace(system=SimpleNamespace(ui_scale=1))
        lines = []

        def trace(frame, event, argument):
            lines.append(event)
            return trace

        for traced in (None, trace):
            sys.settrace(traced)
            for panel in panels.CLASSES:
                panel.draw(SimpleNamespace(layout=Layout(bpy)), context)
            sys.settrace(None)
        return len(lines)

    assert 500 < calls(1) == calls(5)
