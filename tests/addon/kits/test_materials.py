import numpy as np

from mansard.engine.looks.finish import Finish
from mansard.engine.steps import finish
from mansard.primitives_library import Kit


def made(kit, role):
    from mansard.addon.kits.marks import Inspector
    from mansard.addon.kits.materials import kit_material

    return finish(kit_material(kit, role, Inspector()))


def images(material):
    return {node.image for node in material.node_tree.nodes if node.type == "TEX_IMAGE"}


def test_another_colour_shares_all_but_the_colour_map(bpy):
    plain, blue = (made(Kit("brick", finish=Finish.of(colours=each)), "wall") for each in ({}, {"wall": "2040a0"}))
    assert made(Kit("victorian"), "wall") == plain and len(images(plain) & images(blue)) == 2
    assert all(image.colorspace_settings.is_data for image in images(plain) & images(blue))
    (colour,) = images(blue) - images(plain)
    assert blue.node_tree.nodes.active.image == colour and blue.use_backface_culling
    colour.pixels.foreach_get(values := np.empty(len(colour.pixels), np.float32))
    np.testing.assert_allclose(np.median(values.reshape(-1, 4), axis=0), (0.125, 0.25, 0.63, 1), atol=0.05)


def test_a_pane_passes_most_of_the_light(bpy, tmp_path):
    """Rendered against an even sky, with black behind the camera so that nothing is reflected."""
    from mansard.addon.kits.materials import node_of_type, plain_material
    from mansard.addon.render import picture

    scene = bpy.data.scenes.new("pane")
    for level, material in (
        (0, made(Kit("suburban"), "glass")),
        (0.016, made(Kit("suburban"), "glass")),
        (2, plain_material("black", "000000", 1)),
    ):
        mesh = bpy.data.meshes.new("face")
        mesh.from_pydata([(99 * x, 99 * y, level) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))], [], [(0, 1, 2, 3)])
        mesh.materials.append(material)
        scene.collection.objects.link(bpy.data.objects.new("face", mesh))
    scene.world = bpy.data.worlds.new("sky")
    node_of_type(scene.world, "BACKGROUND").inputs["Color"].default_value = (1, 1, 1, 1)
    picture.add_camera(scene)
    scene.camera.location.z = 1
    picture.use_cycles(scene, (8, 8), 32, False)
    scene.render.image_settings.file_format = "OPEN_EXR"
    picture.shoot(scene, tmp_path / "pane.exr")
    passed = np.array(bpy.data.images.load(str(tmp_path / "pane.exr")).pixels).reshape(-1, 4)[:, :3].mean()
    assert 0.65 < passed < 0.85
