"""An export is what the viewport shows, in every format and mode."""

from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.addon.kits.worn import roles_of
from mansard.addon.scene.building import select
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.addon.ui.buttons import SteppedOperator
from mansard.engine.catalogue import CLASS_INDEX

FORMATS = [".glb", ".fbx", ".usdc", ".obj", ".blend"]


def back(bpy, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    return import_meshes(path)


def moments(objects, frame=None):
    """The area, its centre, and the signed volume, which tells faces that are turned over."""
    vertices, triangles = triangles_of(*objects)
    corners = (vertices if frame is None else vertices @ frame[:3, :3].T + frame[:3, 3])[triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
    areas = np.linalg.norm(normals, axis=1)
    return [areas.sum(), *np.average(corners.mean(axis=1), 0, areas), (normals * corners[:, 0]).sum() / 3]


def is_blocked(objects, point, ahead):
    from mathutils.bvhtree import BVHTree

    vertices, triangles = triangles_of(*objects)
    tree = BVHTree.FromPolygons(vertices.tolist(), triangles.tolist())
    return tree.ray_cast(point - 0.6 * ahead, ahead, 1.2)[0] is not None


def of_class(root, name):
    return [each for each in root.children if each.get("mansard_class") == name]


@pytest.fixture(scope="module")
def few(cottage):
    """Four walls and a door."""
    walls, doors = (np.flatnonzero(cottage.pieces.classes == CLASS_INDEX[name]) for name in ("wall", "door"))
    return replace(cottage, pieces=cottage.pieces[np.r_[walls[:4], doors[0]]])


@pytest.fixture
def root(bpy, few):
    select([placed := mansard.place(few, bpy.context.scene, "blockout", low_detail=True)])
    placed.location, placed.rotation_euler.z = (50, -20, 3), 0.7
    bpy.context.view_layer.update()
    return placed


@pytest.fixture
def holed(root, add_cube, cut):
    wall = of_class(root, "wall")[0]
    cut(wall, add_cube("cutter", wall.location, 1.5, root))
    return wall


@pytest.fixture
def expected(bpy, root, holed, add_cube, add_instancer):
    """Of a building with much that an exporter could get wrong."""
    _, disabled, hidden, stretched = of_class(root, "wall")
    props = [add_instancer(kind, add_cube(kind), (x, 0, 9), root) for kind, x in (("collection", 0), ("nodes", 5))]
    props[0].scale = (-1, 2, 1)
    props.append(add_cube("on a disabled piece", (1, 0, 0), parent=disabled))
    stretched.scale = (1, 1.5, 0.7)
    props.append(sheared := add_cube("sheared", (2, 0, 0), parent=stretched))
    sheared.rotation_euler.x = 0.6
    props.append(follower := add_cube("follower", parent=root))
    follower.constraints.new("COPY_LOCATION").target = add_cube("outsider", (60, -20, 12))
    bpy.ops.object.text_add()
    props.append(text := bpy.context.object)
    text.parent, text.data.extrude = root, 0.1
    boxed = add_cube("in a hidden collection", parent=root)
    bpy.context.scene.collection.children.link(collection := bpy.data.collections.new("off"))
    boxed.users_collection[0].objects.unlink(boxed)
    collection.objects.link(boxed)
    bpy.context.view_layer.layer_collection.children["off"].hide_viewport = disabled.hide_viewport = True
    hidden.hide_set(True)
    select([root])
    bpy.context.view_layer.update()
    return moments([holed, stretched, *of_class(root, "door"), *props], np.array(root.matrix_world.inverted()))


@pytest.mark.parametrize("options", [{}, {"merged": True}, {"lods": True}], ids=str)
@pytest.mark.parametrize("suffix", FORMATS)
def test_the_file_holds_what_is_shown(bpy, root, expected, census, tmp_path, suffix, options):
    before = census()
    mansard.save(root, tmp_path / f"a{suffix}", **options)
    assert census() == before
    objects = [each for each in back(bpy, tmp_path / f"a{suffix}") if not each.name.endswith(("_LOD1", "_LOD2"))]
    assert moments(objects) == pytest.approx(expected, rel=1e-3, abs=1e-3)


@pytest.mark.parametrize("can_start", [True, False])
def test_the_button_exports_what_is_shown_with_or_without_a_second_blender(
    bpy, expected, tmp_path, monkeypatch, capfd, can_start
):
    monkeypatch.setattr(SteppedOperator, "watched", True)
    monkeypatch.setattr(*("mansard.addon.ui.file_operators.export", None) if can_start else ("sys.executable", "/"))
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.glb"))
    assert "without hidden pieces: 2" in capfd.readouterr().out
    assert moments(back(bpy, tmp_path / "a.glb")) == pytest.approx(expected, rel=1e-3, abs=1e-3)


def test_a_piece_that_is_cut_away_is_exported_with_its_modifiers(bpy, cottage, add_cube, cut, tmp_path):
    root = mansard.place(cottage, bpy.context.scene, "blockout", low_detail=True)
    root.location.x, wall = 30, max(of_class(root, "wall"), key=lambda each: each.location.z)
    cut(wall, add_cube("cutter", wall.location, 1.5, root))
    expected = moments(root.children, np.array(root.matrix_basis.inverted()))
    mansard.cut_away(root, 1)
    assert wall.hide_viewport
    mansard.save(root, tmp_path / "a.glb")
    assert moments(back(bpy, tmp_path / "a.glb")) == pytest.approx(expected, rel=1e-5)


def test_a_mirrored_building_stays_upright(bpy, root, tmp_path):
    root.scale.y = -1
    bpy.context.view_layer.update()
    expected = moments(root.children, np.diag([1, -1, 1, 1]) @ np.array(root.matrix_world.inverted()))
    mansard.save(root, tmp_path / "a.glb", merged=True)
    assert moments(back(bpy, tmp_path / "a.glb"))[:4] == pytest.approx(expected[:4], abs=1e-3)


def test_a_building_in_an_excluded_collection_is_exported_when_asked_for(bpy, root, holed, tmp_path):
    expected = moments(root.children, np.array(root.matrix_world.inverted()))
    bpy.context.view_layer.layer_collection.children[0].exclude = True
    mansard.save(root, tmp_path / "a.glb")
    assert moments(back(bpy, tmp_path / "a.glb")) == pytest.approx(expected, rel=1e-4)


def test_a_building_with_every_piece_hidden_is_refused(bpy, root, tmp_path):
    for each in root.children:
        each.hide_set(True)
    with pytest.raises(mansard.MansardError, match="Every piece is hidden"):
        mansard.save(root, tmp_path / "a.glb")


def test_a_packed_building_is_exported_with_its_modifier(bpy, few, tmp_path):
    root = mansard.place(few, bpy.context.scene, "blockout", instanced=True)
    tree = root.children[0].modifiers.new("", "NODES").node_group = bpy.data.node_groups.new("", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    first, move, last = map(tree.nodes.new, ("NodeGroupInput", "GeometryNodeTransform", "NodeGroupOutput"))
    move.inputs["Translation"].default_value.z = 7
    tree.links.new(first.outputs[0], move.inputs[0])
    tree.links.new(move.outputs[0], last.inputs[0])
    expected = moments(root.children)
    mansard.save(root, tmp_path / "a.glb")
    assert moments(back(bpy, tmp_path / "a.glb")) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize(("engine", "suffix"), [("godot", ".glb"), ("unreal", ".fbx")])
def test_collision_and_lighter_levels_have_the_hole_and_lack_the_hidden_piece(
    bpy, root, holed, tmp_path, engine, suffix
):
    hidden, whole = of_class(root, "wall")[1:3]
    hidden.hide_viewport = True
    rays = [(np.array(each.location), np.array(each.matrix_basis)[:3, 0]) for each in (holed, hidden, whole)]
    rays.append((rays[0][0] + [0, 0, 1.1], rays[0][1]))
    mansard.save(root, tmp_path / f"a{suffix}", collision=engine, lods=True)
    objects = back(bpy, tmp_path / f"a{suffix}")
    solids = [each for each in objects if "UCX_" in each.name or "colonly" in each.name]
    for some in (solids, [bpy.data.objects["a_mesh_LOD1"]]):
        assert [is_blocked(some, *ray) for ray in rays] == [False, False, True, True]


@pytest.mark.parametrize("options", [{"collision": "godot", "merged": True}, {"lods": True}], ids=str)
def test_locked_and_repainted_pieces_keep_their_materials(bpy, few, tmp_path, options):
    root = mansard.place(few, bpy.context.scene, "brick")
    (door,), (locked, by_object, by_mesh, by_face) = of_class(root, "door"), of_class(root, "wall")
    locked["mansard_locked"] = door["mansard_locked"] = True
    mansard.swap_kit(root, "modern")

    def repaint(piece, link, name):
        piece.data = piece.data.copy()
        material = bpy.data.materials.new(name)
        for slot in piece.material_slots:
            slot.link, slot.material = link, material

    repaint(by_object, "OBJECT", "by object")
    repaint(by_mesh, "DATA", "by mesh")
    repaint(door, "DATA", "door")
    by_face.data = by_face.data.copy()
    by_face.data.materials.append(bpy.data.materials.new("by face"))
    by_face.data.polygons[0].material_index = len(by_face.data.materials) - 1
    door.modifiers.new("", "TRIANGULATE")
    brick = dict(zip(roles_of(locked.data), locked.material_slots, strict=True))["wall"].name
    wanted = {"by object", "by mesh", "door", "by face", brick}
    ray = np.array(door.location) - [0, 0, 0.5], np.array(door.matrix_basis)[:3, 0]
    mansard.save(root, tmp_path / "a.glb", **options)
    levels = [each for each in back(bpy, tmp_path / "a.glb") if "colonly" not in each.name]
    for level in levels:
        assert wanted <= set(level.data.materials.keys())
        assert is_blocked([level], *ray) == ("collision" not in options)
    assert len(levels) == 1 or len(levels[1].data.polygons) < len(levels[0].data.polygons)


def test_the_last_level_keeps_props_that_are_outside(bpy, cottage, add_cube, tmp_path):
    root = mansard.place(cottage, bpy.context.scene, "blockout", low_detail=True)
    floor = of_class(root, "foundation")[0].location
    for name, height in (("indoors", 2), ("outdoors", 40)):
        add_cube(name, (floor.x, floor.y, height), parent=root).data.materials.append(bpy.data.materials.new(name))
    mansard.save(root, tmp_path / "a.glb", lods=True)
    back(bpy, tmp_path / "a.glb")
    assert {"indoors", "outdoors"} & set(bpy.data.objects["a_mesh_LOD2"].data.materials.keys()) == {"outdoors"}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize("watched", [False, True])
def test_a_library_override_is_exported(bpy, few, tmp_path, monkeypatch, packed, watched):
    root = mansard.place(few, bpy.context.scene, "blockout", instanced=packed)
    expected = moments(root.children)
    bpy.data.libraries.write(str(tmp_path / "library.blend"), set(root.users_collection))
    name = root.users_collection[0].name
    bpy.ops.wm.read_homefile(use_empty=True)
    with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (_, linked):
        linked.collections = [name]
    override = linked.collections[0].override_hierarchy_create(bpy.context.scene, bpy.context.view_layer)
    select([root := next(each for each in override.objects if not each.parent)])
    assert root.override_library
    monkeypatch.setattr(SteppedOperator, "watched", watched)
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.glb"), lods=True)
    back(bpy, tmp_path / "a.glb")
    assert moments([bpy.data.objects["a_mesh_LOD0"]]) == pytest.approx(expected, rel=1e-4)


def test_a_simulation_is_exported_as_it_stands(bpy, root, add_cube, tmp_path, monkeypatch):
    add_cube("flag", (0, 0, 30), parent=root).modifiers.new("", "CLOTH")
    for frame in range(1, 20):
        bpy.context.scene.frame_set(frame)
    expected = moments(root.children, np.array(root.matrix_world.inverted()))
    monkeypatch.setattr(SteppedOperator, "watched", True)
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.glb"))
    assert moments(objects := back(bpy, tmp_path / "a.glb")) == pytest.approx(expected, rel=1e-4)
    assert triangles_of(*objects)[0][:, 2].max() < 29.5
