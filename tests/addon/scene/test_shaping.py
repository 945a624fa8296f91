import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import SceneBuilding, editable, select
from mansard.addon.scene.drag_view import DragView
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.replaced import REPLACED
from mansard.addon.scene.shaping import active_outline
from mansard.addon.ui.handles import dragged_to, steps_for
from mansard.engine.steps import finish
from mansard.tests.engine.editing.test_moving_aside import BLOCKED


@pytest.fixture
def root(bpy, cottage):
    select([root := mansard.place(cottage, bpy.context.scene)])
    return root


def state(bpy):
    poses = {
        each.name: (
            each.data,
            each.matrix_basis.copy(),
            each.delta_scale[:],
            each.delta_location[:],
            each.hide_viewport,
        )
        for each in bpy.data.objects
    }
    return poses, [sorted(getattr(bpy.data, kind).keys()) for kind in ("meshes", "collections", "node_groups")]


def extent(bpy, root):
    bpy.context.view_layer.update()
    vertices, triangles = triangles_of(*root.children)
    return np.array([vertices[triangles].min(axis=(0, 1)), vertices[triangles].max(axis=(0, 1))])


def test_a_drag_shows_what_it_will_build_and_leaves_no_trace(bpy, root):
    before, view = state(bpy), DragView(editable(root), "main")
    view.show(mansard.RaiseBlock("main", 3))
    view.show(mansard.MoveFace("main", "back", 2))
    rough = extent(bpy, root)
    finish(view.refining())
    refined = extent(bpy, root)
    view.close()
    view.new_data.remove_unused()
    assert state(bpy) == before
    bpy.ops.mansard.drag_block(block="main", handle="back", by=2)
    assert rough[:, :2] == pytest.approx(extent(bpy, root)[:, :2], abs=0.1)
    assert refined == pytest.approx(extent(bpy, root), abs=0.05)


def test_in_a_drag_a_piece_that_no_instance_can_show_stays_itself_and_a_hidden_one_hidden(bpy, root, cottage):
    wall = np.take(SceneBuilding(root).objects, np.flatnonzero(mansard.select(cottage, facade="back", block="main")))
    bevelled, hidden, plain = wall[:3]
    bevelled.modifiers.new("bevel", "BEVEL")
    hidden.hide_viewport = True
    before, view = state(bpy), DragView(editable(root), "main")
    assert bevelled.visible_get() and not plain.visible_get()
    view.show(mansard.MoveFace("main", "back", 1))
    assert bevelled.delta_scale.x == 0
    view.close()
    view.new_data.remove_unused()
    assert state(bpy) == before and plain.visible_get()


def test_a_dragged_wall_is_the_same_objects_with_what_hangs_on_them(bpy, root, cottage, add_cube, leaks):
    wall = np.take(
        SceneBuilding(root).objects, np.flatnonzero(mansard.select(cottage, facade="left", block="main"))
    ).tolist()
    cube, places = add_cube("lamp", parent=wall[0]), np.array([each.location for each in wall])
    select([root])
    bpy.ops.mansard.drag_block(handle="left", by=1)
    assert np.array([each.location for each in wall]) - places == pytest.approx(
        np.tile([-3.05, 0, 0], (len(wall), 1)), abs=1e-4
    )
    assert cube.parent == wall[0] and not leaks(root)


def test_a_size_in_metres_stretches_the_pieces_that_stay(bpy, root, leaks):
    pieces = set(root.children)
    bpy.ops.mansard.set_size(width=13.5, depth=13.1)
    building = mansard.read_scene(root)
    assert pieces == set(root.children) and (building.pieces.scales == 1).all() and not leaks(root)
    assert mansard.Blocks(building).size()[:2] == pytest.approx((13.5, 13.1), abs=0.005)


def test_add_storey_raises_the_selected_tower_alone(bpy, root):
    bpy.ops.mansard.add_block(kind="tower", side="left")
    storeys = [block.storeys for block in mansard.Blocks(mansard.read_scene(root)).blocks]
    for _ in range(2):
        bpy.ops.mansard.add_storey()
    assert [block.storeys for block in mansard.Blocks(mansard.read_scene(root)).blocks] == [
        *storeys[:-1],
        storeys[-1] + 2,
    ]


def test_a_handle_follows_the_mouse_in_whole_cells(root, cottage):
    outline, eye = active_outline(root, root), np.array([20.0, 30, 15])
    start = outline.box.mean(axis=0)
    aim = start + np.array([5.5, 0, 0]) - eye
    offset = dragged_to("right", start, (eye, aim / np.linalg.norm(aim))) - start
    assert [steps_for(outline, handle, offset, cottage.grid) for handle in ("right", "left")] == [(2, 0), (-2, 0)]


def test_a_packed_building_has_an_outline(bpy, root):
    main = mansard.Blocks(mansard.read_scene(root)).blocks[0]
    bpy.ops.mansard.pack()
    assert active_outline(root, root).block == main


def test_complete_moves_a_piece_aside_without_losing_it(bpy):
    select([root := mansard.place(BLOCKED, bpy.context.scene)])
    culprit = SceneBuilding(root).objects[-2]
    with pytest.raises(RuntimeError, match="no sound fill"):
        bpy.ops.mansard.complete()
    bpy.ops.mansard.complete(move_aside=True)
    assert culprit.users_collection == (bpy.data.collections[REPLACED],) and root["mansard_sound"]
