import json
import subprocess
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import mansard
from mansard.addon.scene.evaluated import triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, IS_DOOR, IS_STAIR, PIECE_CLASSES, class_mask

FORMATS = [".glb", ".fbx", ".usdc", ".obj"]
STAIRS = [PIECE_CLASSES[index] for index in np.flatnonzero(IS_STAIR)]
VALIDATE = (
    "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync(process.argv[1])))"
    ".then(report => console.log(JSON.stringify(report.issues)))"
)


def back(bpy, path):
    bpy.ops.wm.read_homefile(use_empty=True)
    return import_meshes(path)


def tree(objects):
    from mathutils.bvhtree import BVHTree

    corners = np.concatenate([vertices[triangles] for vertices, triangles in map(triangles_of, objects)])
    return BVHTree.FromPolygons(corners.reshape(-1, 3).tolist(), np.arange(corners.size // 3).reshape(-1, 3).tolist())


def walkers(building, which):
    """The middle of each piece's foot, and its forward direction, in Blender's frame."""
    pieces = building.pieces[which[building.pieces.classes]]
    feet = building.grid.centres(pieces) - building.grid.cell_sizes(pieces) * [0, 0, 0.5]
    assert len(pieces)
    return zip(feet * [1, -1, 1], pieces.matrices()[:, :, 0] * [1, -1, 1], strict=True)


def off_the_stairs(building, points):
    """A stair's collision is many ramps and unseen guards, which are tested by climbing them."""
    middles = np.array([foot[:2] for foot, _ in walkers(building, IS_STAIR)])
    return points[np.abs(points[:, None, :2] - middles).max(axis=2).min(axis=1) > building.grid.bay / 2 + 0.05]


def stair_walks(building):
    """For each flight, points 5 cm apart along its class's path, and indoors a little beyond both ends."""
    stairs = building.pieces[IS_STAIR[building.pieces.classes]]
    assert len(stairs)
    for index, turn, position in zip(stairs.classes, stairs.matrices(), stairs.positions, strict=True):
        path = np.array(PIECE_CLASSES[index].path, float)
        if CLASS_NAMES[index] == "spiral_stair":  # it is walked in a circle
            angles = np.radians(np.linspace(-135, 135, 19))
            circle = np.column_stack([125 * np.cos(angles), 125 * np.sin(angles), np.linspace(-150, 150, 19)])
            path = np.vstack([path[0], circle, path[-1]])
        if PIECE_CLASSES[index].fills:
            path[[0, -1], 0], path[[0, -1], 1] = 1.4 * path[[0, -1], 0], path[[1, -2], 1]
        path = building.grid.to_metres(path @ turn.T + position) * [1, -1, 1]
        yield np.vstack([np.linspace(a, b, int(np.linalg.norm((b - a)[:2]) / 0.05), False) for a, b in pairwise(path)])


def climbed(collision, walk):
    """The heights of a player's feet, who is never stopped by a slope or a low ceiling. The land is at 0."""
    up = np.array([0, 0, 1.0])
    feet = np.array([collision.ray_cast(point + up, -up)[0] or point * [1, 1, 0] for point in walk])
    strides = np.diff(feet, axis=0)
    assert np.degrees(np.arctan2(np.abs(strides[:, 2]), np.hypot(*strides[:, :2].T))).max() < 44.7
    assert all(collision.ray_cast(foot + up * 0.01, up, 2)[0] is None for foot in feet)
    return feet[:, 2]


@pytest.mark.parametrize("suffix", FORMATS)
def test_one_merged_mesh_has_every_triangle_and_its_textures(bpy, cottage, tmp_path, suffix):
    root = mansard.place(cottage, bpy.context.scene)
    corners = np.concatenate([vertices[triangles] for vertices, triangles in map(triangles_of, root.children)])
    mansard.save(cottage, tmp_path / f"a{suffix}", merged=True)
    (merged,) = back(bpy, tmp_path / f"a{suffix}")
    vertices, triangles = triangles_of(merged)
    assert (
        len(triangles) == pytest.approx(len(corners), rel=0.01) and merged.data.uv_layers and len(bpy.data.images) >= 3
    )
    np.testing.assert_allclose(np.ptp(vertices, axis=0), np.ptp(corners, axis=(0, 1)), atol=0.01)


@pytest.mark.parametrize("suffix", [".glb", ".fbx", ".obj"])  # USD shows one at a time
def test_levels_of_detail_get_lighter_and_keep_the_outline(bpy, cottage, tmp_path, suffix):
    mansard.save(cottage, tmp_path / f"a{suffix}", lods=True)
    levels = sorted(back(bpy, tmp_path / f"a{suffix}"), key=lambda level: level.name)
    counts = [len(triangles_of(level)[1]) for level in levels]
    assert [level.name[-5:] for level in levels] == ["_LOD0", "_LOD1", "_LOD2"] and counts[0] / 2 > counts[1] > counts[
        2
    ]
    np.testing.assert_allclose(*(np.ptp(triangles_of(level)[0], axis=0) for level in levels[1:]), atol=0.01)


@pytest.fixture
def building(request, cottage, uneven, by_rules):
    """One with each kind of stair, and one on an uneven grid."""
    classes = np.where(IS_STAIR[cottage.pieces.classes], CLASS_INDEX["spiral_stair"], cottage.pieces.classes)
    building = {
        "switchback_stair": lambda: cottage,
        "uneven": lambda: uneven,
        "spiral_stair": lambda: replace(cottage, pieces=replace(cottage.pieces, classes=classes)),
        "low_sloped_ladder": lambda: by_rules("", "plaster", cottage.grid, (2, -3, 3, -2, 2, "hipped"), type="mansion"),
        "sloped_ladder": lambda: mansard.official(cottage),
    }[request.param]()
    assert request.param == "uneven" or CLASS_INDEX[request.param] in building.pieces.classes
    return building


@pytest.mark.parametrize(
    ("building", "engine", "suffix"),
    [(name, "godot", ".glb") for name in ("uneven", *(each.name for each in STAIRS if each.fills))]
    + [("switchback_stair", "unreal", ".fbx")],
    indirect=["building"],
)
def test_a_player_passes_doors_and_climbs_stairs_but_not_walls(bpy, building, tmp_path, engine, suffix):
    mansard.save(building, tmp_path / f"a{suffix}", collision=engine)
    objects, pieces, up = back(bpy, tmp_path / f"a{suffix}"), building.pieces, np.array([0, 0, 1.0])
    solids = [each for each in objects if each.name.endswith("-colonly") or each.name.startswith("UCX_a_mesh_")]
    collision, visible = tree(solids), tree([each for each in objects if each not in solids])
    if engine == "godot":
        assert len(solids) == 1
    else:
        hulls = off_the_stairs(building, np.array([triangles_of(each)[0].mean(axis=0) for each in solids]))
        assert 20 < len(hulls) < 0.8 * len(pieces) and "a_mesh" in bpy.data.objects

    def blocked(through, foot, ahead):
        body = [foot + side * np.cross(ahead, up) + height * up for side in (-0.4, 0, 0.4) for height in (0.3, 1, 2.1)]
        return [through.ray_cast(point - ahead * 0.4, ahead, 0.8)[0] is not None for point in body]

    assert not any(any(blocked(each, *door)) for door in walkers(building, IS_DOOR) for each in (collision, visible))
    assert all(
        all(blocked(collision, *wall)) for wall in walkers(building, class_mask("wall", "window_wall", "partition"))
    )
    for walk in stair_walks(building):
        assert np.ptp(climbed(collision, walk)) > np.ptp(walk[:, 2]) - 0.03


@pytest.mark.parametrize("name", [each.name for each in STAIRS if not each.fills])
def test_a_player_climbs_an_outside_stair(bpy, cottage, tmp_path, name):
    stair = Pieces.upright(np.array([CLASS_INDEX[name]]), np.array([[0, 0, 200]]), np.zeros(1, int))
    mansard.save(alone := mansard.Building(stair, grid=cottage.grid), tmp_path / "a.glb", collision="godot")
    collision = tree([each for each in back(bpy, tmp_path / "a.glb") if each.name.endswith("-colonly")])
    (walk,) = stair_walks(alone)  # it ends in the middle of the wall
    assert np.ptp(climbed(collision, walk[:-5])) > np.ptp(walk[:, 2]) - 0.3


def test_collision_follows_a_round_ruin_and_its_door_is_open(bpy, tmp_path):
    brief = {"type": "tower", "plan": "round", "storeys": 3, "condition": ["ruined"]}
    tower = mansard.generate(brief=brief, source="grammar").building
    mansard.save(bare := replace(tower, dressing=tower.dressing[:0]), tmp_path / "a.glb", collision="godot", lods=True)
    objects = {each.name.rpartition("_")[2]: each for each in back(bpy, tmp_path / "a.glb")}
    solid, visible = (tree([objects[name]]) for name in ("collision-colonly", "LOD0"))
    corners = off_the_stairs(bare, triangles_of(objects["collision-colonly"])[0])
    # Square or whole pieces would have corners in the air.
    assert np.percentile([visible.find_nearest(corner)[3] for corner in corners], 99) < 0.35
    doors = list(walkers(bare, IS_DOOR & class_mask("door", "main_door", "wide_door")))
    for through in (solid, visible):
        assert all(through.ray_cast(foot + 2 * ahead + [0, 0, 1.2], -ahead, 3)[0] is None for foot, ahead in doors)


def test_the_panel_exports_the_artists_changes_and_leaves_the_scene_alone(bpy, census, cottage, tmp_path):
    root = mansard.place(cottage, bpy.context.scene)
    root.location, piece = (50, 50, 0), root.children[0]
    piece.material_slots[0].link, piece.material_slots[0].material = "OBJECT", bpy.data.materials.new("mine")
    bpy.ops.mesh.primitive_monkey_add()
    bpy.context.object.parent = root
    bpy.ops.mesh.primitive_cube_add()
    bpy.ops.mansard.cut_away(storey=1)
    before, meshes = census(), [each.data for each in root.children]
    for name, options in (
        ("a.glb", {}),
        ("b.glb", {"merged": True}),
        ("c.obj", {"lods": True, "collision": "godot"}),
        ("d.json", {}),
    ):
        assert bpy.ops.mansard.export_building(filepath=str(tmp_path / name), **options) == {"FINISHED"}
    assert (
        census() == before
        and meshes == [each.data for each in root.children]
        and any(each.hide_render for each in root.children)
    )
    assert mansard.read_building(tmp_path / "d.json").pieces.same_set_as(cottage.pieces)
    # A glTF mesh holds its materials, so each room's linings need their own.
    looks = len({(each.data, *(slot.material for slot in each.material_slots)) for each in root.children})
    objects = back(bpy, tmp_path / "a.glb")
    assert len(objects) == len(cottage.pieces) + 1 > len(bpy.data.meshes) == looks and "mine" in bpy.data.materials
    assert max(each.matrix_world.translation.x for each in objects) < 30
    assert "mine" in back(bpy, tmp_path / "b.glb")[0].data.materials


@pytest.mark.parametrize(
    "options",
    [{}, {"merged": True}, {"engine": "godot"}, {"lods": True, "collision": "godot", "kit": "modern"}],
    ids=str,
)
def test_the_gltf_passes_the_khronos_validator(bpy, cottage, root, tmp_path, options):
    if not (root / ".node/node_modules/gltf-validator").is_dir():
        pytest.skip("needs `npm install --no-save --prefix .node gltf-validator`")
    mansard.save(cottage, tmp_path / "a.glb", **options)
    issues = json.loads(subprocess.check_output(["node", "-e", VALIDATE, tmp_path / "a.glb"], cwd=root / ".node"))
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:3]


def test_each_of_several_buildings_has_levels_and_collision_of_its_own(bpy, cottage, tmp_path):
    roots = [mansard.place(cottage, bpy.context.scene) for _ in range(2)]
    roots[1].location.x = 60
    mansard.save(roots, tmp_path / "a.glb", lods=True, collision="godot")
    meshes = {each.name: triangles_of(each)[0] for each in back(bpy, tmp_path / "a.glb") if "_mesh_" in each.name}
    assert len(meshes) == 8 and all((points[:, 0] > 30).mean() == ("_02_" in name) for name, points in meshes.items())


def test_a_cut_away_and_a_rise_are_written(bpy, cottage, tmp_path):
    mansard.save(cottage, tmp_path / "a.blend", cut_away=1, rise=10)
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    pieces = [each for each in bpy.data.objects if each.parent]
    assert (
        10 < len(pieces) < len(cottage.pieces) / 2 and max(each.location.z for each in pieces) < cottage.grid.storeys[0]
    )
    bpy.context.scene.frame_set(6)
    assert np.mean([each.hide_render for each in pieces]) == pytest.approx(0.5, abs=0.05)


def test_a_village_takes_a_kit_and_goes_out_in_one_file_as_it_stands(bpy, cottage, tmp_path):
    for place in ((0, 0, 0), (60, 10, 0)):
        bpy.context.scene.cursor.location = place
        mansard.place(cottage, bpy.context.scene)
    bpy.ops.object.select_all(action="SELECT")
    bpy.context.scene.mansard.kit = "blockout"
    bpy.ops.mansard.swap_kit()
    assert {each.data.name.split("_")[0] for each in bpy.data.objects if each.data} == {"blockout"}
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.glb"), merged=True, collision="godot")
    with pytest.raises(RuntimeError, match="holds one building"):
        bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.json"))
    bpy.ops.wm.read_homefile(use_empty=True)
    meshes = [triangles_of(each)[0] for each in import_meshes(tmp_path / "a.glb")]
    assert len(meshes) == 2
    for points in meshes:
        near, far = points[points[:, 0] < 30], points[points[:, 0] > 30]
        np.testing.assert_allclose(far.min(axis=0) - near.min(axis=0), (60, 10, 0), atol=0.01)
