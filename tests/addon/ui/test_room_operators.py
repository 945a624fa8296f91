from dataclasses import replace

import pytest

import mansard
from mansard.addon.scene.building import SceneBuilding, select
from mansard.engine.catalogue import IS_SLAB
from mansard.engine.rooms import rooms_of
from mansard.engine.rooms.selecting import rooms_beside


def select_floor(root, room):
    standing = SceneBuilding(root)
    pieces = standing.building.pieces
    own = IS_SLAB[pieces.classes] & (rooms_beside(standing.building, pieces)[:, 0] == room.number)
    select([standing.objects[own.argmax()]], root)


def test_a_selected_room_takes_another_purpose(bpy, cottage):
    root = mansard.place(cottage, bpy.context.scene)
    *rest, last = rooms_of(cottage)
    select_floor(root, last)
    assert bpy.ops.mansard.select_room() == {"FINISHED"} and len(bpy.context.selected_objects) > 4
    assert bpy.ops.mansard.set_room_purpose(kind="library") == {"FINISHED"}
    assert rooms_of(mansard.read_scene(root)) == [*rest, last._replace(kind="library")]


def test_with_no_room_selected_it_says_what_to_select(bpy, cottage):
    select([mansard.place(cottage, bpy.context.scene)])
    with pytest.raises(RuntimeError, match="Select a room's floor"):
        bpy.ops.mansard.set_room_purpose(kind="library")


def test_bare_pieces_are_given_purposes_and_exported_as_plans(bpy, cottage, tmp_path):
    select([root := mansard.place(replace(cottage, massing=None), bpy.context.scene)])
    assert bpy.ops.mansard.give_purposes() == {"FINISHED"}
    assert len(rooms := rooms_of(mansard.read_scene(root))) > 1 and all(room.kind for room in rooms)
    assert bpy.ops.mansard.export_building(filepath=str(path := tmp_path / "a.svg"), format=".svg") == {"FINISHED"}
    assert rooms[0].kind.capitalize() in path.read_text("utf-8")
