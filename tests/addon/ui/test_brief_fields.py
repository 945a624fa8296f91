import pytest

import mansard
from mansard.addon.kits.worn import roles_of

RED_BARN = {"type": "barn", "width": 12, "depth": 9, "storeys": 1, "walls": {"colour": "#b03020"}}


def wall_colours(objects):
    """Of the materials in the walls' slots, as sRGB hex."""
    slots = (zip(roles_of(each.data), each.material_slots, strict=True) for each in objects)
    return {slot.material.name.split(".")[0][-6:] for rows in slots for role, slot in rows if role == "wall"}


def test_the_fields_show_the_prompt_and_a_correction_wins(bpy):
    scene = bpy.context.scene
    scene.mansard.prompt, fields = "red barn with a silo, 12 x 20 m, at sunset", scene.mansard_brief
    assert (fields.type, fields.width, fields.depth, fields.walls_colour, fields.style) == (
        "barn",
        12,
        20,
        "red",
        "any",
    )
    fields.depth, fields.storeys, fields.roof_form, fields.walls_colour_swatch = 9.3, 1, "flat", (0.2, 0.4, 1)
    scene.mansard.prompt = "red barn with a silo, 15 x 20 m, at sunset"
    assert (fields.width, fields.depth, fields.walls_colour) == (15, pytest.approx(9.3), "shade")
    assert bpy.ops.mansard.generate() == {"FINISHED"}
    root = bpy.context.active_object
    brief = mansard.read_scene(root).brief
    assert (brief["width"], brief["depth"], brief["roof"]) == (15, 9.3, {"form": "flat"})
    assert wall_colours(root.children) == {"3366ff"} and "silo" in {each["mansard_class"] for each in root.children}

    bpy.ops.mansard.follow_prompt(path="depth")
    fields.width = 0
    assert (fields.width, fields.depth, fields.roof_form) == (0, 20, "flat")
    bpy.ops.mansard.follow_prompt()
    assert (fields.width, fields.roof_form) == (15, "any")


def test_a_prompt_is_read_once_however_often_its_fields_are_drawn(bpy, monkeypatch):
    from mansard.addon.ui import brief_fields

    read = []
    monkeypatch.setattr(brief_fields, "read_brief", lambda prompt: read.append(prompt) or {"ignored": [prompt]})
    bpy.context.scene.mansard.prompt = "read once"
    for number in range(5):
        bpy.context.scene.mansard_brief.storeys = number
        assert brief_fields.understood(bpy.context.scene).doubts == ['Ignored: "read once"']
    assert read == ["read once"]


def test_a_colour_is_one_building_s_and_is_kept_by_edits_reopening_and_exports(bpy, tmp_path):
    red, scene = "b03020", bpy.context.scene
    plain = mansard.place(mansard.generate(brief=RED_BARN | {"walls": {}}).building, scene)
    unpainted = wall_colours(plain.children)
    name = mansard.place(mansard.generate("barn", brief=RED_BARN).building, scene).name
    assert wall_colours(plain.children) == unpainted != {red}
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))

    root = bpy.data.objects[name]
    added = mansard.apply_edit(root, mansard.add_storey(mansard.read_scene(root)))
    assert wall_colours(added) == wall_colours(root.children) == {red}
    bpy.context.view_layer.objects.active = root
    bpy.ops.mansard.check()
    assert "Not built: 1 storey (2 instead)" in root["mansard_summary"]
    mansard.swap_kit(root, "brick")
    mansard.pack(root)
    mansard.unpack(root)
    assert wall_colours(root.children) == {red}

    mansard.save(root, tmp_path / "a.json")
    assert wall_colours(mansard.place(mansard.read_building(tmp_path / "a.json"), bpy.context.scene).children) == {red}
    mansard.save(root, tmp_path / "a.obj", lods=True)
    assert f"newmtl red_brick_{red}" in (tmp_path / "a.mtl").read_text()
