import numpy as np
import pytest

import mansard

IMPORTERS = {
    ".glb": lambda bpy, path: bpy.ops.import_scene.gltf(filepath=path),
    ".fbx": lambda bpy, path: bpy.ops.import_scene.fbx(filepath=path),
    ".usdc": lambda bpy, path: bpy.ops.wm.usd_import(filepath=path),
    ".obj": lambda bpy, path: bpy.ops.wm.obj_import(filepath=path),
    ".blend": lambda bpy, path: bpy.ops.wm.open_mainfile(filepath=path),
}


@pytest.mark.parametrize("suffix", IMPORTERS)
def test_each_format_comes_back_with_its_pieces_and_textures(bpy, census, cottage, tmp_path, suffix):
    bpy.ops.mesh.primitive_cube_add()
    before, path = census(), tmp_path / "été #1" / f"maison{suffix}"
    mansard.save(cottage, path)
    assert census() == before

    bpy.ops.wm.read_homefile(use_empty=True)
    IMPORTERS[suffix](bpy, str(path))
    shown = bpy.context.evaluated_depsgraph_get().object_instances
    assert sum(each.object.type == "MESH" for each in shown) == len(cottage.pieces)
    # A roughness map may be nearly white.
    coloured = [image for image in bpy.data.images if "roughness" not in image.name]
    assert all(0.05 < np.mean(image.pixels[:4000]) < 0.95 for image in coloured)
    assert len(coloured) >= 3 and all(image.size[0] >= 256 for image in bpy.data.images)


def test_the_picture_is_lit_and_holds_the_whole_building(bpy, cottage, tmp_path):
    from mansard.addon.export.writers import scratch_scene
    from mansard.addon.render.picture import render

    with scratch_scene(cottage, "brick") as scene:
        render(scene, tmp_path / "a#.png", (160, 120), 4)
    pixels = np.array(bpy.data.images.load(str(tmp_path / "a#.png")).pixels).reshape(120, 160, 4)
    brick = pixels[..., 0] > 1.5 * pixels[..., 2]
    rows, columns = np.nonzero(brick)
    assert 0.3 < pixels[..., :3].mean() < 0.85
    assert np.ptp(columns) > 80 and columns.min() > 0 and columns.max() < 159 and rows.min() > 0 and rows.max() < 119
