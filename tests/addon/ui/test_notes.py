import pytest

import mansard


@pytest.fixture
def root(bpy):
    bpy.ops.mansard.generate(prompt="small hut, white walls", furniture=0)
    return bpy.context.active_object


def walls_of(root):
    return [each for each in root.children if each["mansard_class"] == "wall"]


def shown(piece):
    return [slot.material for slot in piece.material_slots]


def test_generate_takes_its_settings_from_the_redo_panel_and_names_each_building(bpy, root):
    bpy.ops.mansard.generate(seed=4)
    settings = bpy.context.scene.mansard
    assert (settings.prompt, settings.seed, settings.furniture) == ("small hut, white walls", 4, 0)
    assert (root.name, bpy.context.active_object.name) == ("Hut", "Hut 2")


def test_a_note_unpacks_its_building_and_a_refused_one_does_not(bpy, root):
    bpy.ops.mansard.pack()
    with pytest.raises(RuntimeError, match="sing"):
        bpy.ops.mansard.note(text="make it sing")
    assert root.get("mansard_packed") and "sing" in bpy.context.window_manager.mansard_note.not_done
    bpy.ops.mansard.note(text="make it gothic")
    assert not root.get("mansard_packed") and mansard.read_scene(root).kit == "gothic"
    assert all(each.data.name.startswith("gothic") for each in walls_of(root))
    assert bpy.context.selected_objects == [root]


def test_paint_on_a_selection_copies_no_mesh_and_outlasts_a_note(bpy, root):
    first, *others = walls_of(root)
    before, meshes = {each: shown(each) for each in walls_of(root)}, len(bpy.data.meshes)
    first.select_set(True)
    bpy.context.scene.mansard_look.wall_colour = "blue"
    bpy.ops.mansard.apply_look(reach="selection")
    blue = shown(first)
    assert blue != before[first] and all(shown(each) == before[each] for each in others)
    assert len(bpy.data.meshes) == meshes
    bpy.ops.mansard.note(text="add a lantern to the building")
    assert shown(first) == blue and first.select_get()


def test_every_type_and_style_has_a_picture(bpy):
    from mansard.addon.ui.thumbnails import path_of
    from mansard.engine.brief.vocabulary import STYLES, TYPES

    for field, names in (("type", TYPES), ("style", STYLES)):
        assert [name for name in ("any", *names) if not path_of(field, name).is_file()] == []
