"""The artist's work that is no single property: layers, references, animation, and Blender's own operators."""

import zlib
from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import ROOT_KEY, SceneBuilding, select
from mansard.addon.scene.mesh_import import values_of
from mansard.addon.scene.replaced import REPLACED
from mansard.addon.scene.untouched import worn_in
from mansard.engine.building.grid import OFFICIAL_GRID


@pytest.fixture
def house(bpy, cottage):
    select([house := mansard.place(cottage, bpy.context.scene, "timber")])
    return house


def pieces(house, kind):
    return [each for each in house.children if each.get("mansard_class") == kind]


def in_edit_mode(bpy, piece, act):
    select([piece])
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    act()
    bpy.ops.object.mode_set(mode="OBJECT")


def own_material(bpy, piece):
    piece.data.materials[-1] = piece.data.materials[-1].copy()
    return piece.data.materials[-1]


def own_image(bpy, piece):
    node = next(each for each in own_material(bpy, piece).node_tree.nodes if each.type == "TEX_IMAGE")
    node.image = node.image.copy()
    return node.image


def paint_and_pack(bpy, piece):
    (image := own_image(bpy, piece)).pixels[0] = 0
    image.pack()


MESH_WORK = {
    "vertex paint": lambda bpy, piece: piece.data.color_attributes.new("paint", "BYTE_COLOR", "CORNER"),
    "a material": lambda bpy, piece: piece.data.materials.append(bpy.data.materials.new("mine")),
    "an object's material": lambda bpy, piece: setattr(piece.material_slots[0], "link", "OBJECT"),
    "new UVs": lambda bpy, piece: in_edit_mode(bpy, piece, bpy.ops.uv.cube_project),
    "a shape key": lambda bpy, piece: piece.shape_key_add(),
    "deleted faces": lambda bpy, piece: in_edit_mode(bpy, piece, lambda: bpy.ops.mesh.delete(type="ONLY_FACE")),
    "flipped faces": lambda bpy, piece: piece.data.flip_normals(),
    "normals": lambda bpy, piece: piece.data.normals_split_custom_set([(0, 0, 1)] * len(piece.data.loops)),
    "a text attribute": lambda bpy, piece: piece.data.attributes.new("note", "STRING", "FACE"),
    "weights": lambda bpy, piece: piece.vertex_groups.new().add([0], 1, "REPLACE"),
    "a custom property": lambda bpy, piece: piece.data.__setitem__("note", 1),
    "a node": lambda bpy, piece: own_material(bpy, piece).node_tree.nodes.new("ShaderNodeBump"),
    "a keyed material": lambda bpy, piece: own_material(bpy, piece).keyframe_insert("roughness"),
    "texture paint": lambda bpy, piece: own_image(bpy, piece).pixels.__setitem__(0, 0),
    "packed texture paint": paint_and_pack,
}


@pytest.mark.parametrize("made_by", ["today", "0.1"])
def test_swap_kit_keeps_any_work_on_a_mesh_and_swaps_the_rest(bpy, house, samples, made_by):
    work = MESH_WORK
    if made_by == "0.1":
        bpy.ops.wm.open_mainfile(filepath=str(samples / "scene.blend"))
        house, work = bpy.data.objects["objects"], {name: act for name, act in work.items() if "texture" not in name}
    chosen = house.children[: len(work) + 1] if made_by == "0.1" else pieces(house, "window_wall")[: len(work) + 1]
    for piece, act in zip(chosen, [*work.values(), lambda *given: in_edit_mode(*given, lambda: None)], strict=True):
        piece.data = piece.data.copy()
        act(bpy, piece)
    meshes = [each.data for each in chosen]
    swapped = mansard.swap_kit(house, "brick")
    assert [name for name, piece, mesh in zip(work, chosen, meshes, strict=False) if piece.data != mesh] == []
    assert swapped == len(house.children) - len(work)


def test_a_0_1_scene_is_packed_and_unpacked_with_nothing_left_over(bpy, samples):
    bpy.ops.wm.open_mainfile(filepath=str(samples / "scene.blend"))
    assert mansard.pack(bpy.data.objects["objects"]) == mansard.unpack(bpy.data.objects["packed"]) == 20
    assert REPLACED not in bpy.data.collections and len(bpy.data.node_groups) == 1
    mansard.place(mansard.read_building(samples / "building.json"), bpy.context.scene, "blockout", low_detail=True)
    keys = [each["mansard_asset"] for each in bpy.data.meshes if each.name.startswith("blockout")]
    assert len(keys) == len(set(keys))


def test_an_own_kit_of_0_1_is_swapped_and_its_meshes_stay_in_the_file(bpy, cottage, samples):
    cottage = replace(cottage, grid=OFFICIAL_GRID)
    house = mansard.place(cottage, bpy.context.scene, samples / "kit.json")
    first, second, *_ = (each for each in pieces(house, "wall") if each.data == pieces(house, "wall")[0].data)
    shared = first.data
    del shared["mansard_mark"]
    shared["mansard_fingerprint"] = f"{zlib.crc32(values_of(shared.vertices, 'co', 3).tobytes()):x}"
    assert pieces(other := mansard.place(cottage, bpy.context.scene, samples / "kit.json"), "wall")[0].data == shared
    second.data = copy = shared.copy()
    assert mansard.swap_kit(house, "brick") == len(house.children) - 1 and second.data == copy
    assert mansard.swap_kit(other, "brick") == len(other.children) and shared.use_fake_user


def test_a_mesh_stays_ours_when_the_kit_is_built_another_way(bpy, house, monkeypatch):
    from mansard.primitives_library import Kit

    build = Kit.mesh
    monkeypatch.setattr(Kit, "mesh", lambda *_: build(Kit("stone"), "beam"))
    assert mansard.swap_kit(house, "stone") == len(house.children)


def test_a_new_building_has_the_kits_look_and_new_pieces_have_their_buildings(bpy, house, cottage):
    wall = max((each.data for each in pieces(house, "floor")), key=lambda mesh: mesh.users)
    wall.vertices[0].co.z += 0.1
    for material in (edited := set(bpy.data.materials)):
        material.diffuse_color = (1, 0, 0, 1)
    other = mansard.place(cottage, bpy.context.scene, "timber")
    assert not edited & {slot.material for each in other.children for slot in each.material_slots}
    users, theirs = wall.users, {material["mansard_asset"] for material in edited}
    bpy.ops.mansard.add_storey()
    worn = {slot.material for each in house.children for slot in each.material_slots}
    assert wall.users > users and {each for each in worn if each["mansard_asset"] in theirs} == edited


def nla_only(bpy, piece):
    piece.keyframe_insert("location")
    animation = piece.animation_data
    animation.nla_tracks.new().strips.new("strip", 1, animation.action)
    animation.action = None


def camera_focus(bpy, piece):
    bpy.data.cameras.new("camera").dof.focus_object = piece


def point_attribute(bpy, instancer):
    instancer.data.attributes.new("mine", "INT", "POINT")


def drives_the_scene(bpy, piece):
    bpy.context.scene.driver_add("gravity", 0).driver.variables.new().targets[0].id = piece


def maps_a_texture(bpy, piece):
    from mansard.addon.scene.fingerprints import with_nodes

    with_nodes(bpy.data.materials.new("mine")).node_tree.nodes.new("ShaderNodeTexCoord").object = piece


OBJECT_WORK = (
    *(nla_only, camera_focus, drives_the_scene, maps_a_texture),
    lambda bpy, piece: setattr(piece, "name", f"{piece.name.partition('.')[0]}.hero"),
    lambda bpy, piece: setattr(piece, "is_holdout", True),
    lambda bpy, piece: setattr(piece, "lightgroup", "key"),
    lambda bpy, piece: setattr(piece.cycles, "use_camera_cull", True),
    lambda bpy, piece: piece.hide_set(True, view_layer=bpy.context.scene.view_layers.new("other")),
    lambda bpy, piece: piece.constraints.new("LIMIT_SCALE"),
    lambda bpy, piece: bpy.context.scene.collection.objects.link(piece),
    lambda bpy, piece: piece.asset_mark(),
)


def test_pack_leaves_a_piece_that_differs_or_is_referred_to(bpy, house):
    special = pieces(house, "window_wall")[: len(OBJECT_WORK)]
    for piece, act in zip(special, OBJECT_WORK, strict=True):
        act(bpy, piece)
    names = {each.name for each in special}
    mansard.pack(house)
    assert {each.name for each in house.children if "mansard_class" in each} == names and len(bpy.data.scenes) == 1


@pytest.mark.parametrize("work", [nla_only, camera_focus, point_attribute])
def test_unpacking_sets_aside_an_instancer_that_carries_work(bpy, house, cottage, work):
    mansard.pack(house)
    work(bpy, instancer := house.children[0])
    mansard.unpack(house)
    assert bpy.data.collections[REPLACED].objects[1:] == [instancer] and len(house.children) == len(cottage.pieces)


def test_a_replaced_piece_that_carries_work_is_set_aside_where_it_stood(bpy, house):
    house.location, house.rotation_euler.z = (5, 6, 7), 1
    windows = pieces(house, "window_wall")
    mansard.animate_rise(house)
    mansard.cut_away(house, 1)
    mansard.cut_away(house, 0)
    camera_focus(bpy, mine := windows[0])
    bpy.context.view_layer.update()
    place = np.array(mine.matrix_world)
    select(windows)
    bpy.context.scene.mansard.edit_prompt = "no windows"
    bpy.ops.mansard.regenerate()
    assert bpy.data.collections[REPLACED].objects[1:] == [mine] and REPLACED in house["mansard_summary"]
    assert not mine.visible_get() and mine not in SceneBuilding(house).objects
    np.testing.assert_allclose(mine.parent.matrix_basis @ mine.matrix_basis, place, atol=1e-5)


def roots(bpy):
    return sorted((each for each in bpy.data.objects if ROOT_KEY in each), key=lambda each: each.name)


def duplicate(bpy, house):
    select([house, *house.children])
    bpy.ops.object.duplicate()
    return bpy.context.active_object


def hang_a_flag(bpy, house):
    bpy.data.objects.new("flag", None).parent = house.children[0]


@pytest.mark.parametrize("packed", [False, True])
def test_only_untouched_variations_go(bpy, packed):
    touches = [
        lambda bpy, house: setattr(house.children[0], "location", (1, 2, 3)),
        lambda bpy, house: bpy.data.objects.remove(house.children[0]),
        lambda bpy, house: setattr(house.children[0], "color", (1, 0, 0, 1)),
        lambda bpy, house: setattr(house, "name", "zz favourite"),
        lambda bpy, house: setattr(house.users_collection[0], "color_tag", "COLOR_01"),
        *(hang_a_flag, camera_focus),
    ]
    settings = bpy.context.scene.mansard
    settings.prompt, settings.variations, settings.instanced = "tiny cottage", len(touches) + 3, packed
    bpy.ops.mansard.variations()
    _, copied, chosen, *touched = roots(bpy)
    for house, touch in zip(touched, touches, strict=True):
        touch(bpy, house)
    copy, seed = duplicate(bpy, copied), chosen["mansard_seed"]
    # A change that the chosen one shares is not lost with the others.
    shared = set.intersection(
        *(
            {each for worn in worn_in(SceneBuilding(house, True)) for each in worn.materials}
            for house in (chosen, copied)
        )
    )
    min(shared, key=lambda each: each.name).diffuse_color = (1, 0, 0, 1)
    select([chosen])
    bpy.ops.mansard.keep_variation()
    assert set(roots(bpy)) == {chosen, copy, *touched} and copy.children
    assert chosen.location[:] == (0, 0, 0) and settings.seed == seed


def test_a_joined_building_is_no_piece_and_spoils_no_new_one(bpy, house, cottage):
    def faces(house):
        return sum(len(each.data.polygons) for each in house.children)

    whole = faces(house)
    select(list(house.children))
    bpy.ops.object.join()
    assert not len(mansard.read_scene(house).pieces)
    assert faces(mansard.place(cottage, bpy.context.scene, "timber")) == whole


def test_two_joined_walls_are_no_piece_but_a_wall_with_an_awning_is(bpy, house, cottage):
    first, second, third = pieces(house, "window_wall")[:3]
    first.data, third.data = first.data.copy(), third.data.copy()
    third.data.vertices[0].co.x += 2
    select([first, second])
    bpy.ops.object.join()
    bpy.ops.mansard.check()
    assert len(mansard.read_scene(house).pieces) == len(cottage.pieces) - 2 and first.name in house["mansard_summary"]


def apply_all_transforms(bpy, objects):
    select(objects)
    bpy.ops.object.make_single_user(obdata=True)
    bpy.ops.object.transform_apply()


@pytest.mark.parametrize("how", ["pieces", "everything", "origins"])
def test_pieces_are_read_where_they_stand_after_their_transforms_are_applied(bpy, house, cottage, tmp_path, how):
    house.location, house.rotation_euler.z, house.scale = (30, 8, 0), 0.5, (0.75,) * 3
    if how == "origins":
        select(list(house.children))
        bpy.ops.object.make_single_user(obdata=True)
        bpy.ops.object.origin_set(type="ORIGIN_GEOMETRY")
    else:
        apply_all_transforms(bpy, [*house.children, *[house] * (how == "everything")])
    mansard.save(house, tmp_path / "a.json")
    assert mansard.read_building(tmp_path / "a.json") == cottage
    mansard.pack(house)
    assert mansard.read_scene(house).pieces.same_set_as(cottage.pieces)


def test_applied_transforms_in_a_0_1_scene_are_named_as_the_cause(bpy, samples):
    bpy.ops.wm.open_mainfile(filepath=str(samples / "scene.blend"))
    apply_all_transforms(bpy, list((house := bpy.data.objects["objects"]).children))
    with pytest.raises(mansard.MansardError, match=r"transforms .* have been applied"):
        mansard.read_scene(house)


@pytest.mark.parametrize("how", ["keys", "strip", "keys on a rise"])
def test_an_animated_roof_piece_rises_with_its_animation(bpy, house, cottage, how):
    def heights():
        return [bpy.context.scene.frame_set(frame) or tile.matrix_world.translation.z for frame in (10, 20)]

    tile = max(house.children, key=lambda each: each.location.z)
    if how == "keys on a rise":
        mansard.animate_rise(house, 2)
        tile.animation_data.action = tile.animation_data.action.copy()
    for frame in (20, 10):
        tile.location.z += 1 if frame == 20 else -1
        tile.keyframe_insert("location", frame=frame)
    if how == "strip":
        tile.animation_data.nla_tracks.new().strips.new("strip", 10, tile.animation_data.action)
        tile.animation_data.action = None
    before = heights()
    bpy.context.scene.frame_set(10)
    bpy.ops.mansard.add_storey()
    mansard.animate_rise(house, 0)
    assert heights() == pytest.approx(before[0] + cottage.grid.storeys[0] + np.array([0, 1]))
    bpy.context.scene.frame_set(10)
    assert mansard.check(mansard.read_scene(house).pieces, cottage.grid).sound


def test_a_hole_that_was_meant_stays_through_two_takes_elsewhere(bpy, house):
    standing = SceneBuilding(house)
    back, front = (
        [standing.objects[n] for n in np.flatnonzero(mansard.select(standing.building, facade=side, storey=2))]
        for side in ("back", "front")
    )
    hole = back[0].location.copy()
    bpy.data.objects.remove(back[0])
    select([window := max(front, key=lambda each: (each.location - hole).length)])
    place = window.location.copy()
    for _ in range(2):
        bpy.ops.mansard.regenerate()
        assert 0 < len(chosen := bpy.context.selected_objects) <= 2
        assert all((each.location - place).length < 2.2 for each in chosen)
    assert all((each.location - hole).length > 0.1 for each in house.children)
