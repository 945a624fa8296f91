import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import SceneBuilding, select
from mansard.engine.catalogue import IS_ROOF

BAY, STOREY = 3.25, 3.1


@pytest.fixture(scope="module")
def mansion(by_rules):
    grid, blocks = mansard.Grid.even(BAY, STOREY), ((2, -3, 3, -2, 2, "low_hipped"), (2, -1, 1, 0, 3, "gabled_y"))
    return by_rules("mansion, few windows", "plaster", grid, *blocks, type="mansion", windows="few")


@pytest.fixture
def root(bpy, mansion):
    select([root := mansard.place(mansion, bpy.context.scene)])
    return root


def pieces_of(root):
    return SceneBuilding(root).objects


def pick(bpy, root, **part):
    chosen = [
        each
        for each, wanted in zip(pieces_of(root), mansard.select(mansard.read_scene(root), **part), strict=True)
        if wanted
    ]
    select(chosen)
    return chosen


def state(bpy):
    bpy.context.view_layer.update()
    return {each.session_uid: (each.data, np.round(each.matrix_world, 3).tolist()) for each in bpy.data.objects}


def is_sound(root):
    building = mansard.read_scene(root)
    return mansard.check(building.pieces, building.grid).sound


def move_root(bpy, root, path):
    root.location, root.rotation_euler, root.scale = (30, -7, 2), (0.1, 0, 0.7), (-0.5, 0.5, 0.8)
    return root


def move_pieces(bpy, root, path):
    from mathutils import Matrix

    for piece in pieces_of(root):
        piece.matrix_basis = (
            Matrix.Translation((9, 1, 3)) @ Matrix.Rotation(0.5, 4, "Z") @ Matrix.Scale(2, 4) @ piece.matrix_basis
        )
    return root


def reopen(bpy, root, path):
    name = root.name
    bpy.ops.wm.save_as_mainfile(filepath=str(path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(path / "a.blend"))
    return bpy.data.objects[name]


def duplicate(bpy, root, path):
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.duplicate()
    return bpy.context.active_object


def import_bare(bpy, root, path):
    building = mansard.read_scene(root)
    mansard.save(mansard.Building(building.pieces, grid=building.grid), path / "a.json")
    bpy.ops.mansard.import_building(filepath=str(path / "a.json"))
    return bpy.context.active_object


@pytest.mark.parametrize("before", [move_root, move_pieces, reopen, duplicate, import_bare])
def test_delete_then_complete_puts_the_pieces_back_and_touches_nothing_else(bpy, root, tmp_path, before):
    root = before(bpy, root, tmp_path)
    gone = pick(bpy, root, roof=True)[-5:] + pick(bpy, root, kind="floor")[:3]
    bpy.context.view_layer.update()
    places = [each.matrix_world.translation[:] for each in gone]
    bpy.ops.object.select_all(action="DESELECT")
    for each in gone:
        each.select_set(True)
    bpy.context.view_layer.objects.active = gone[0]
    assert bpy.ops.mansard.complete.poll()
    bpy.ops.object.delete()
    untouched = state(bpy)
    assert not is_sound(root) and bpy.ops.mansard.complete() == {"FINISHED"} and is_sound(root)
    assert untouched.items() <= state(bpy).items()
    added = np.array([each.matrix_world.translation for each in bpy.context.selected_objects])
    assert np.linalg.norm(np.array(places)[:, None] - added, axis=2).min(axis=1).max() < 0.01


def test_regenerate_spares_locked_pieces_and_the_artists_work(bpy, root):
    kept = pick(bpy, root, facade="back", storey=1)[0]
    kept.modifiers.new("bevel", "BEVEL")
    kept.material_slots[0].link, kept.material_slots[0].material = "OBJECT", bpy.data.materials.new("mine")
    front = pick(bpy, root, kind="window_wall", storey=2)
    lamp = bpy.data.objects.new("lamp", None)
    bpy.context.scene.collection.objects.link(lamp)
    lamp.parent, lamp.location = front[1], (1, 2, 3)
    front[0]["mansard_locked"] = True
    before, doomed = state(bpy), {each.session_uid for each in front[1:]}
    bpy.context.scene.mansard.edit_prompt = "no windows"
    assert bpy.ops.mansard.regenerate() == {"FINISHED"} and is_sound(root)
    after = state(bpy)
    assert before.keys() - after.keys() == doomed
    assert all(after[uid] == was for uid, was in before.items() if uid not in doomed)
    assert kept.modifiers and kept.material_slots[0].material.name == "mine" and lamp.parent == root


@pytest.mark.parametrize("button", ["regenerate", "complete"])
def test_pressing_again_gives_another_take(bpy, root, button):
    pick(bpy, root, facade="front")
    if button == "complete":
        bpy.ops.object.delete()
    takes = []
    for _ in range(3):
        getattr(bpy.ops.mansard, button)()
        takes.append(frozenset(mansard.read_scene(root).pieces.keys()))
    assert takes[0] != takes[1] != takes[2] and is_sound(root)


def test_an_edit_that_cannot_be_made_says_why_and_changes_nothing(bpy, census, root):
    wall = pick(bpy, root, facade="back", storey=2)[2]
    wall.rotation_euler.z += np.pi / 2
    bpy.ops.mansard.lock()
    before = state(bpy), census()
    for button, cause in (
        ("complete", f"no sound fill.*{wall.name[:4]}"),
        ("regenerate", "locked"),
        ("grow_wing", "one box"),
    ):
        with pytest.raises(RuntimeError, match=cause):
            getattr(bpy.ops.mansard, button)()
    bpy.ops.object.select_all(action="DESELECT")
    with pytest.raises(RuntimeError, match="Select the pieces"):
        bpy.ops.mansard.regenerate()
    assert (state(bpy), census()) == before


def test_cancelling_an_edit_changes_nothing(bpy, root):
    from mansard.addon.scene.editing import edit_in_scene
    from mansard.engine.editing.growth import storey_steps

    before, job = state(bpy), edit_in_scene(root, lambda standing: storey_steps(standing.building))
    next(job), next(job)
    job.close()
    assert state(bpy) == before


def test_a_storey_and_a_wing_on_a_turned_building(bpy, root):
    root.rotation_euler.z, root.scale = 1, (2, 2, 2)
    tile = pick(bpy, root, roof=True)[-1]
    height, count = tile.location.z, len(pieces_of(root))
    bpy.ops.mansard.add_storey()
    assert tile.location.z == pytest.approx(height + STOREY) and is_sound(root) and len(pieces_of(root)) > count + 50
    width = np.ptp(mansard.read_scene(root).pieces.positions[:, :2], axis=0).sum()
    bpy.ops.mansard.add_wing_box()
    bpy.ops.mansard.grow_wing()
    assert np.ptp(mansard.read_scene(root).pieces.positions[:, :2], axis=0).sum() >= width + 800 and is_sound(root)
    assert "wing" not in bpy.data.objects


def test_the_select_buttons_follow_the_active_piece(bpy, root):
    for part, same in (
        ("storey", {"storey": 2}),
        ("facade", {"facade": "left"}),
        ("kind", {"kind": "window_wall"}),
        ("roof", {"roof": True}),
        ("block", {"block": "main"}),
    ):
        expected = set(pick(bpy, root, **same))
        bpy.context.view_layer.objects.active = pick(
            bpy, root, storey=2, facade="left", kind="window_wall", block="main"
        )[0]
        bpy.ops.mansard.select(part=part)
        assert set(bpy.context.selected_objects) == expected


def test_added_pieces_snap_to_the_grid_and_are_built_on(bpy, root):
    bpy.context.scene.cursor.location = (10 * BAY + 1, 1, 0.2)
    bpy.ops.mansard.add_piece(kind="foundation")
    assert bpy.context.active_object.location[:] == pytest.approx((10 * BAY, 0, 0))
    bpy.ops.mansard.complete()
    assert is_sound(root) and len(bpy.context.selected_objects) >= 5


def test_a_piece_parented_to_another_is_read_where_it_stands(bpy, root):
    whole, (first, *_, last) = mansard.read_scene(root), pieces_of(root)
    bpy.context.view_layer.update()
    first.parent, first.matrix_parent_inverse = last, last.matrix_world.inverted()
    assert mansard.read_scene(root).pieces.same_set_as(whole.pieces)


def test_new_pieces_take_the_variants_of_their_places(bpy, root):
    def meshes():
        return {each.location[:]: each.data.name.removesuffix("_chimney") for each in pick(bpy, root, roof=True)}

    before = meshes()
    bpy.data.batch_remove(pick(bpy, root, roof=True)[-6:])
    bpy.ops.mansard.complete()
    assert meshes() == before


def test_the_api_edits_a_scene(bpy, root):
    building = mansard.read_scene(root)
    edit = mansard.inpaint(building, mansard.select(building, roof=True), "flat roof")
    assert mansard.apply_edit(root, edit) and not IS_ROOF[mansard.read_scene(root).pieces.classes].any()
    with pytest.raises(mansard.MansardError, match="has changed"):
        mansard.apply_edit(root, edit)


def test_a_cut_away_hides_only_for_a_while_and_hidden_pieces_still_count(bpy, root):
    own = pick(bpy, root, roof=True)[0]
    own.hide_render, whole = True, mansard.read_scene(root)
    bpy.ops.mansard.cut_away(storey=1)
    assert max(each.location.z for each in pieces_of(root) if not each.hide_render) < STOREY
    assert mansard.read_scene(root) == whole
    bpy.ops.mansard.cut_away(storey=0)
    assert [each for each in pieces_of(root) if each.hide_render or each.hide_viewport] == [own]


def test_the_rise_shows_pieces_in_order_and_can_be_removed(bpy, root):
    bpy.ops.mansard.animate_rise(frames=20)
    for frame, share in ((1, 0), (11, 0.5), (21, 1)):
        bpy.context.scene.frame_set(frame)
        shown = [not each.hide_render for each in pieces_of(root)]
        assert shown == sorted(shown, reverse=True) and np.mean(shown) == pytest.approx(share, abs=0.02)
    bpy.context.scene.frame_set(5)
    bpy.ops.mansard.animate_rise(frames=0)
    assert not bpy.data.actions and not any(each.hide_viewport for each in pieces_of(root))


def test_adding_to_a_data_set_replaces_no_file(bpy, root, mansion, tmp_path):
    (tmp_path / "building-0001.json").write_text("mine")
    bpy.ops.mansard.save_to_data_set(directory=str(tmp_path))
    assert (tmp_path / "building-0001.json").read_text() == "mine"
    assert mansard.read_building(tmp_path / "building-0002.json") == mansion
