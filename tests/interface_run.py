"""Runs inside a real Blender with a window, for `test_real_blender.py`. It works as an artist does, tick by tick."""

import sys
import time
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler, Vector

sys.path.insert(0, str(Path(__file__).parents[1] / "benchmarks"))
from blender_session import PACKAGE, in_area, is_idle, module, run, until, window

FOLDER = Path(sys.argv[-1])
mansard = import_module(PACKAGE)
stepping = module("addon.ui.buttons")
Stepped = stepping.SteppedOperator
select = module("addon.scene.building").select
pressed, drawn = set(), set()


def settings():
    return window().scene.mansard


def active():
    return window().view_layer.objects.active


def census():
    return {
        kind: sorted(getattr(bpy.data, kind).keys()) for kind in ("objects", "collections", "meshes", "node_groups")
    }


@contextmanager
def ticks_of(seconds):
    usual = stepping._SHORTEST_TICK, stepping._LONGEST_TICK
    stepping._SHORTEST_TICK = stepping._LONGEST_TICK = seconds
    yield
    stepping._SHORTEST_TICK, stepping._LONGEST_TICK = usual


def finished():
    # With no graphics card, a redraw after every short tick would cost far more than the job.
    with ticks_of(10):
        yield from until(is_idle)


def key(name, **modifiers):
    window().event_simulate("MOUSEMOVE", "NOTHING", x=200, y=200)
    yield
    for value in ("PRESS", "RELEASE"):
        window().event_simulate(name, value, x=200, y=200, **modifiers)
    # Or the next button would still see Shift held.
    window().event_simulate("LEFT_SHIFT", "RELEASE", x=200, y=200)
    yield
    yield


def start(button, how="INVOKE_DEFAULT", **options):
    pressed.add(button)
    with in_area(region="UI"):
        assert getattr(bpy.ops.mansard, button)(how, True, **options) != {"CANCELLED"}, button


def press(button, **options):
    print("PRESS", button, flush=True)
    start(button, **options)
    yield from finished()


def press_and_confirm(button, **options):
    start(button, **options)
    yield from until(lambda: len(bpy.context.window_manager.windows) > 1)
    yield from (None for _ in range(5))
    with in_area("FILE_BROWSER"):
        bpy.ops.file.execute()
    yield from until(lambda: len(bpy.context.window_manager.windows) == 1)
    yield from finished()


def undoable(button, state=census, **options):
    """One Ctrl Z takes it back, and one Shift Ctrl Z brings it again."""
    with in_area():
        bpy.ops.ed.undo_push()
    before = state()
    yield from press(button, **options)
    after = state()
    assert after != before, button
    yield from key("Z", ctrl=True)
    assert state() == before, button
    yield from key("Z", ctrl=True, shift=True)
    assert state() == after, button


def root():
    return module("addon.scene.building").root_of(active())


def is_sound():
    building = mansard.read_scene(root())
    return mansard.check(building.pieces, building.grid).sound


def pick(kind):
    select([next(each for each in root().children if each.get("mansard_class") == kind)])


def open_every_panel():
    """And note which are really drawn."""
    panels = [each for each in bpy.types.Panel.__subclasses__() if each.__name__ == "SidebarPanel"]
    for panel in panels:
        panels += panel.__subclasses__()
    panels = sorted((each for each in panels if each.is_registered), key=lambda each: hasattr(each, "bl_parent_id"))
    for panel in panels[::-1]:
        bpy.utils.unregister_class(panel)
    for panel in panels:
        panel.bl_options = set()
        panel.append(lambda self, context: drawn.add(type(self).__name__))
        bpy.utils.register_class(panel)
    with in_area():
        bpy.context.space_data.show_region_ui = True
        bpy.context.space_data.shading.type = "WIREFRAME"
        overlay = bpy.context.space_data.overlay
        overlay.show_floor = overlay.show_axis_x = overlay.show_axis_y = overlay.show_relationship_lines = False
    yield from (None for _ in range(5))
    with in_area(region="UI"):
        bpy.context.region.active_panel_category = "Mansard"
    return {each.__name__ for each in panels}


def editing():
    settings().prompt = "house, two storeys, hipped roof, few windows"
    yield from undoable("generate")
    assert is_sound()
    pick("window_wall")
    yield from press("select", part="block")
    assert len({each["mansard_class"] for each in window().view_layer.objects.selected}) > 3
    for part in ("storey", "facade", "kind", "roof"):
        yield from press("select", part=part)
    assert len(window().view_layer.objects.selected) > 3
    yield from key("DEL")
    yield from undoable("complete")
    pick("window_wall")
    yield from press("lock")
    assert active()["mansard_locked"]
    yield from press("select", part="kind")
    settings().edit_prompt = "no windows"
    yield from undoable("regenerate")
    settings().edit_prompt = ""
    pick("foundation")
    yield from press("select_room")
    pick("inner_door")
    yield from press("furnish_room")
    yield from press("empty_room")
    yield from press("set_room_purpose", kind="library")
    yield from press("give_purposes")
    yield from undoable("add_storey")
    yield from undoable("add_wing_box")
    yield from undoable("grow_wing")
    yield from press("check")
    assert is_sound() and root()["mansard_sound"] and "Replaced pieces" not in bpy.data.collections
    look = window().scene.mansard_look
    look.roofing = "turf"
    yield from press("drop_look")
    look = window().scene.mansard_look
    look.style, look.wall_colour, look.overgrown, look.density = "nordic", "red", 0.6, 2
    yield from undoable("apply_look")
    assert root()["mansard_kit"] == "nordic" and not window().scene.mansard_look.changes
    yield from press("select", part="dressing")
    yield from press("regenerate")
    yield from key("DEL")
    yield from undoable("redo_dressing")
    settings().kit = "brick"
    yield from undoable("swap_kit")
    yield from undoable("pack")
    yield from undoable("pack", packed=False)
    for storey in (1, 0):
        yield from press("cut_away", storey=storey)
        assert any(each.hide_render for each in root().children) == bool(storey)
    yield from undoable("add_piece", kind="foundation")


def mouse(kind, value, pixel, **modifiers):
    window().event_simulate(kind, value, x=round(pixel[0]), y=round(pixel[1]), **modifiers)
    yield
    yield


def pixel_of(point):
    """Of a point in the current building's metres."""
    with in_area():
        world = Vector((outline().to_world(root()) @ [*point, 1])[:3])
        region = bpy.context.region
        return np.add(location_3d_to_region_2d(region, bpy.context.region_data, world), (region.x, region.y))


def outline():
    return module("addon.scene.shaping").active_outline(root(), active())


def dragging(point, offset):
    pixels = np.linspace(pixel_of(point), pixel_of(point + offset), 4)
    yield from mouse("MOUSEMOVE", "NOTHING", pixels[0])
    yield from mouse("LEFTMOUSE", "PRESS", pixels[0])
    for pixel in pixels[1:]:
        yield from mouse("MOUSEMOVE", "NOTHING", pixel)
    return pixels[-1]


def shaping():
    """With the mouse: a click selects, a handle or a wall drags, Esc puts it back, and a drag is one undo step."""
    handles = module("addon.ui.handles")
    settings().prompt, settings().kit = "rectangular house, two storeys, gabled roof, no porch, no wing", "prompt"
    yield from press("generate")
    with in_area():
        bpy.ops.wm.tool_set_by_id(name="mansard.shape")
        view = bpy.context.region_data
        view.view_location, view.view_distance = root().location + Vector((0, 0, 3)), 36
        view.view_rotation = Euler((1.2, 0, 0.6)).to_quaternion()
    yield
    yield
    wall = handles.place_of(outline(), "front") + np.array([2.5, 0, 1.6])
    for value in ("PRESS", "RELEASE"):
        yield from mouse("LEFTMOUSE", value, pixel_of(wall))
    assert len(window().view_layer.objects.selected) > 20
    pressed.update(("pick_block", "drag_block"))

    before, block, bay = census(), outline().block, mansard.read_scene(root()).grid.bay
    end = yield from dragging(wall, np.array([0, 2 * bay, 0]))
    instancers = [each.data for each in root().children if "mansard_instances" in each]
    scales = [scale.vector.x for each in instancers for scale in each.attributes["scale"].data]
    assert 0 in scales and all(each.vertices for each in instancers), "the building does not follow the drag"
    yield from key("ESC")
    yield from mouse("LEFTMOUSE", "RELEASE", end)
    assert census() == before and all(each.delta_scale.x == 1 and each.visible_get() for each in root().children)

    end = yield from dragging(handles.place_of(outline(), "right"), np.array([2 * bay, 0, 0]))
    yield from mouse("LEFTMOUSE", "RELEASE", end)
    assert outline().block == block._replace(x1=block.x1 + 2) and is_sound()
    yield from key("Z", ctrl=True)
    assert census() == before

    yield from undoable("add_block", kind="tower", side="left")
    assert outline().label == "tower"
    storeys = outline().block.storeys
    yield from undoable("add_storey")
    assert (outline().block.storeys, mansard.Blocks(mansard.read_scene(root())).blocks[0]) == (storeys + 1, block)
    yield from undoable("set_block", shape="round")
    yield from undoable("delete_block")
    yield from undoable("set_size", width=21)
    pick("window_wall")
    with in_area():
        bpy.ops.mansard.replace_with("INVOKE_DEFAULT")
    yield from key("ESC")
    yield from undoable("replace_with", what="hole")
    assert is_sound()
    with in_area():
        bpy.ops.wm.tool_set_by_id(name="builtin.select_box")


def notes():
    settings().kit = "prompt"
    yield from press("use_preset", preset="Shell")
    yield from press("add_preset", how="EXEC_DEFAULT", name="Mine")  # as its panel does, which asks for the name
    assert settings().density == 0
    yield from press("use_preset", preset="Hero")
    bpy.ops.script.execute_preset(filepath=bpy.utils.preset_find("Mine", "mansard"), menu_idname="MANSARD_PT_presets")
    assert settings().density == 0
    yield from press("use_preset", preset="Usual")
    yield from undoable("generate", prompt="cottage", seed=2)
    assert root().name == "Cottage"
    yield from undoable("note", text="add a tower")
    assert "tower" in bpy.context.window_manager.mansard_note.done and is_sound()
    # No Enter ended this, so nothing is carried out.
    bpy.context.window_manager.mansard_note.text, before = "remove the tower", census()
    yield from press("enter_note")
    assert census() == before


def files():
    yield from press("animate_rise")
    assert bpy.data.actions
    (FOLDER / "set").mkdir()
    yield from press_and_confirm("export_building", filepath=str(FOLDER / "été.json"), format=".json")
    yield from press_and_confirm("export_building", filepath=str(FOLDER / "a.obj"), format=".obj")
    assert (FOLDER / "a.obj").read_text().count("\no ") == len(root().children)
    yield from press_and_confirm("export_building", filepath=str(FOLDER / "a.glb"), format=".glb", lods=True)
    assert b"a_mesh_LOD2" in (FOLDER / "a.glb").read_bytes()
    yield from press_and_confirm("save_to_data_set", directory=f"{FOLDER}/set/")
    count = len(root().children)
    yield from press_and_confirm("import_building", filepath=str(FOLDER / "été.json"))
    assert len(root().children) == count and not root().children[0].animation_data
    settings().render_source, settings().render_output = str(FOLDER / "set"), str(FOLDER / "out")
    settings().render_size, settings().render_samples = 32, 1
    yield from press("render_folder")
    assert (FOLDER / "out/pictures/building-0001.png").is_file()

    window().scene.mansard_kit.folder = str(Path(__file__).parent / "samples/1/meshes")
    yield from press("guess_kit")
    yield from press("review_kit")
    for add in (True, False):
        yield from press("change_kit_entries", add=add)
    yield from press_and_confirm("save_kit", filepath=str(FOLDER / "kit.json"))
    yield from press("load_kit")
    assert settings().kit == "own" and window().scene.mansard_kit.entries[0].mesh == "wall.obj"
    shown = active().name
    with in_area():
        bpy.ops.mesh.primitive_cube_add()
    cube = active().name
    yield from press("add_to_kit")
    assert window().scene.mansard_kit.added
    bpy.data.objects.remove(bpy.data.objects[cube])
    select([bpy.data.objects[shown]])


def making():
    settings().kit, settings().variations = "blockout", 2
    yield from undoable("variations")
    yield from undoable("keep_variation")
    for corner in np.reshape(root()["mansard_bounds"], (2, 3)) + root().location:
        with in_area():
            seen = bpy.context.region_data.perspective_matrix @ Vector([*corner, 1])
        assert max(abs(seen.x), abs(seen.y)) < seen.w, "a building that stepped aside is out of view"
    with in_area():
        bpy.ops.mesh.primitive_cube_add(size=8, location=(0, -60, 4))
    name = active().name
    yield from undoable("retopologize")
    select([bpy.data.objects[name]])
    yield from undoable("fill_blockout")
    assert is_sound()
    filled = root().name
    yield from undoable("edit_blockout", state=lambda: bpy.data.objects[name].hide_get())
    assert active().name == name and active().visible_get()
    bpy.data.objects[name].scale.x = 1.4
    yield from undoable("fill_blockout")
    assert is_sound() and root().name == filled
    with in_area():
        bpy.ops.mesh.primitive_grid_add(x_subdivisions=40, y_subdivisions=40, size=60, location=(0, -60, 5))
    active().rotation_euler.x, window().scene.mansard_ground = 0.3, active()
    select([bpy.data.objects[filled]])
    yield from undoable("fit_to_ground")
    assert is_sound() and root().location.z > 5.5
    yield from undoable("level_ground")
    assert is_sound() and abs(root().location.z - 5) < 0.3
    window().scene.mansard_ground = None
    yield from press("use_example", prompt="five-storey pagoda")
    yield from press("new_seed")
    assert settings().prompt == "five-storey pagoda"
    window().scene.mansard_brief.storeys = 3
    yield from press("follow_prompt", path="storeys")
    assert window().scene.mansard_brief.storeys == 5


def streets():
    def built():
        return {each.name for each in bpy.data.objects if "mansard_lot" in each}

    select([])
    window().scene.mansard_ground = None
    window().scene.mansard_street.prompt = "blockout hamlet of huts"
    yield from press("draw_street")
    with in_area():
        for x in (0, 30):
            bpy.ops.curve.vertex_add(location=(x, 300, 0))
    yield from press("build_street")
    before = built()
    with in_area():
        bpy.ops.transform.translate("EXEC_DEFAULT", True, value=(0, 50, 0))
    yield from until(lambda: built() != before and Stepped.progress is None)
    yield from key("Z", ctrl=True)
    deadline = time.monotonic() + 2
    yield from until(lambda: time.monotonic() > deadline)
    assert built() == before and len(before) > 2, "an update is one undo step, and an undo starts none"
    select([bpy.data.objects[min(before)]])
    yield from press("lock_building")
    assert root()["mansard_locked"]
    ring = [[0, 0], [9, 0], [9, 7], [0, 7], [0, 0]]
    (path := FOLDER / "map.geojson").write_text(f'{{"type": "Polygon", "coordinates": [{ring}]}}')
    yield from press_and_confirm("import_map", filepath=str(path))
    assert len(built()) == len(before) + 1


def an_old_scene():
    """Saved by 0.1 in Blender 4.2. What is untouched is swapped and packed, and the artist's work is not."""
    with in_area():
        bpy.ops.wm.open_mainfile(filepath=str(Path(__file__).parent / "samples/1/scene.blend"), load_ui=False)
    yield
    select([bpy.data.objects["packed"]])
    yield from press("pack", packed=False)
    assert "Replaced pieces" not in bpy.data.collections
    painted, focus, driving = bpy.data.objects["objects"].children[:3]
    painted.data = painted.data.copy()
    painted.data.color_attributes.new("paint", "BYTE_COLOR", "CORNER")
    bpy.data.cameras.new("camera").dof.focus_object = focus
    window().scene.driver_add("gravity", 0).driver.variables.new().targets[0].id = driving
    select([painted.parent])
    yield from press("swap_kit")
    assert [each for each in root().children if not each.data.name.startswith("brick")] == [painted]
    yield from press("pack")
    assert [each for each in root().children if "mansard_class" in each] == [focus, driving]
    assert next(each for each in bpy.data.meshes if each.color_attributes).users


def interruptions():
    def half_built():
        settings().prompt, count = "small castle", len(bpy.data.objects)
        start("generate")
        yield from until(lambda: len(bpy.data.objects) > count + 3)
        assert Stepped.progress is not None

    # Between slow redraws, a quick machine would finish the building before the key arrives.
    longest, stepping._LONGEST_TICK = stepping._LONGEST_TICK, stepping._SHORTEST_TICK
    settings().kit, before = "prompt", census()
    yield from half_built()
    yield from key("ESC")
    yield from finished()
    assert census() == before

    yield from half_built()
    bpy.data.objects.remove(next(each for each in bpy.data.objects if each.name.lower().startswith("small castle")))
    yield from finished()
    assert census() == before

    with in_area():
        bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "a.blend"))
    yield from half_built()
    with in_area():
        bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "a.blend"))
    yield from finished()
    assert set(census()["objects"]) == set(before["objects"])
    stepping._LONGEST_TICK = longest

    view = bpy.context.preferences.view
    view.language, view.use_translate_new_dataname = "zh_HANS", True
    settings().prompt, settings().kit, settings().instanced = "small cottage", "lacquer", True
    yield from press("generate")
    with in_area():
        instances = sum(each.is_instance for each in bpy.context.evaluated_depsgraph_get().object_instances)
    assert is_sound() and instances == len((made := mansard.read_scene(root())).pieces + made.dressing)
    assert bpy.app.translations.pgettext_data("Material") != "Material"


def session():
    panels = yield from open_every_panel()
    for part in (shaping, editing, notes, files, making, streets, interruptions, an_old_scene):
        # What is done with stays in the scene, and need not be drawn.
        for each in window().view_layer.layer_collection.children[1:]:
            each.hide_viewport = not active() or active().name not in each.collection.all_objects
        yield from part()
    assert pressed == set(dir(bpy.ops.mansard)), set(dir(bpy.ops.mansard)) - pressed
    assert drawn == panels, panels - drawn


# With no graphics card, a redraw costs by the pixel.
bpy.context.preferences.system.viewport_aa = "OFF"
bpy.context.preferences.view.ui_scale = 0.5
run(session())
