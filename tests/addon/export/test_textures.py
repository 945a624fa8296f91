from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.addon.scene.mesh_import import import_meshes


def paint(bpy, cube, image):
    cube.data.materials.append(material := bpy.data.materials.new("sign"))
    material.use_nodes = True
    tree = material.node_tree
    (node := tree.nodes.new("ShaderNodeTexImage")).image = image
    tree.links.new(node.outputs[0], tree.nodes["Principled BSDF"].inputs[0])
    return node


@pytest.mark.parametrize("suffixes", [(".usdc", ".usdc"), (".obj", ".obj"), (".obj", ".usdc")], ids=str)
def test_files_in_one_folder_each_keep_their_textures(bpy, cottage, add_cube, census, tmp_path, suffixes):
    paths = [tmp_path / "out" / f"{'ab'[number * (len(set(suffixes)) == 1)]}{s}" for number, s in enumerate(suffixes)]
    shades = [(0, 0.2, 0.4), (0.6, 0.8, 1)]
    for path, greys in zip(paths, shades, strict=True):
        bpy.ops.wm.read_homefile(use_empty=True)
        root = mansard.place(replace(cottage, pieces=cottage.pieces[:1]), bpy.context.scene, "blockout")
        nodes = {}
        # All are called wood.png: one on disk, one packed, and one painted and not saved.
        for kind, grey in zip(("disk", "packed", "painted"), greys, strict=True):
            (drawn := bpy.data.images.new("drawn", 4, 4)).pixels = [*[grey * (kind != "painted")] * 3, 1] * 16
            drawn.save(filepath=str(file := tmp_path / kind / "wood.png"))
            image = bpy.data.images.load(str(file))
            if kind == "packed":
                image.pack()
                file.unlink()
            if kind == "painted":
                image.pixels = [grey, grey, grey, 1] * 16
            nodes[paint(bpy, add_cube(kind, parent=root), image)] = image
        before = census()
        mansard.save(root, path)
        assert census() == before and image.is_dirty and all(node.image == own for node, own in nodes.items())
    (tmp_path / "out").rename(tmp_path / "moved")
    for path, greys in zip(paths, shades, strict=True):
        bpy.ops.wm.read_homefile(use_empty=True)
        import_meshes(tmp_path / "moved" / path.name)
        np.testing.assert_allclose(sorted(image.pixels[0] for image in bpy.data.images), greys, atol=0.01)
