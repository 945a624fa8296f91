import numpy as np
import pytest
from manifold3d import Manifold

from mansard.addon.scene.fingerprints import with_nodes
from mansard.addon.scene.mesh_import import import_meshes, values_of
from mansard.addon.scene.retopology_objects import original_of, read_original
from mansard.addon.ui.retopology import MANSARD_OT_retopologize
from mansard.cli import main
from mansard.training.retopology.modelling import boundary

BALL = boundary(Manifold.sphere(1, 48))


@pytest.mark.parametrize("kind", ["collection", "nodes"])
def test_instances_are_retopologised_from_a_scene_and_from_a_file(bpy, add_cube, add_instancer, tmp_path, kind):
    bpy.context.view_layer.objects.active = instancer = add_instancer(kind, add_cube("cube"))
    instancer.scale = (-2, 1, 1)
    instancer.select_set(True)
    assert not MANSARD_OT_retopologize.obstacle(bpy.context) and original_of(
        [instancer]
    ).source.volume == pytest.approx(4)
    add_cube("hidden").hide_set(True)
    bpy.context.scene.unit_settings.scale_length = 0.5
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    assert read_original(tmp_path / "a.blend").source.volume == pytest.approx(4 / 8)


@pytest.mark.parametrize("by", ["button", ".glb", ".blend"])
def test_unbaked_the_result_has_the_originals_materials_uvs_and_colours(bpy, add_cube, census, tmp_path, by):
    original = add_cube("crate", (5, 6, 7), 2)
    mesh, original.rotation_euler.z = original.data, np.pi / 2 * (by == "button")
    colours = mesh.color_attributes.new("paint", "FLOAT_COLOR", "POINT")
    for vertex in mesh.vertices:
        colours.data[vertex.index].color = (vertex.co.z > 0, 0, 1, 1)
    for name in ("sides", "lid"):
        mesh.materials.append(bpy.data.materials.new(name))
    for face in mesh.polygons:
        face.material_index = face.normal.z > 0.5
    if by == "button":
        bpy.context.view_layer.update()
        bpy.context.scene.mansard_retopology.texture_size, before = 0, census()
        bpy.ops.mansard.retopologize()
        assert census() == before | {"objects": ["crate", "crate retopo"], "meshes": ["Cube", "crate retopo"]}
        made = bpy.context.object
    else:
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "in.glb"), export_vertex_color="ACTIVE")
        bpy.ops.wm.read_homefile(use_empty=True)
        assert main(["retopo", str(tmp_path / f"in{by}"), "-o", str(tmp_path / "out.blend"), "--texture-size=0"]) == 0
        (made,) = import_meshes(tmp_path / "out.blend")
    mesh, uvs = made.data, values_of(made.data.uv_layers[0].uv, "vector", 2)
    for face in mesh.polygons:
        assert mesh.materials[face.material_index].name == ("lid" if face.normal.z > 0.5 else "sides")
        # Each side of Blender's cube has a quarter of the map's width.
        np.testing.assert_allclose(np.ptp(uvs[list(face.loop_indices)], axis=0), 0.25, atol=0.02)
    high = [(made.matrix_basis @ mesh.vertices[loop.vertex_index].co).z > 7 for loop in mesh.loops]
    np.testing.assert_allclose(values_of(mesh.color_attributes[0].data, "color", 4)[:, 0], high, atol=0.05)


def test_no_face_is_smeared_across_a_uv_seam(bpy):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=64, ring_count=32)
    bpy.context.scene.mansard_retopology.faces = 300
    bpy.context.scene.mansard_retopology.texture_size = 0
    bpy.ops.mansard.retopologize()
    mesh = bpy.context.object.data
    uvs = values_of(mesh.uv_layers[0].uv, "vector", 2)
    widths = [np.ptp(uvs[list(face.loop_indices), 0]) for face in mesh.polygons if abs(face.center.z) < 0.7]
    heights = values_of(mesh.vertices, "co", 3)[[loop.vertex_index for loop in mesh.loops], 2].clip(-1, 1)
    assert 0 < max(widths) < 0.3 and np.median(np.abs(uvs[:, 1] - np.arccos(-heights) / np.pi)) < 0.01


def baked(material, name):
    """The map behind an input of the shader."""
    node = material.node_tree.nodes["Principled BSDF"].inputs[name].links[0].from_node
    image = (node if node.type == "TEX_IMAGE" else node.inputs["Color"].links[0].from_node).image
    assert image.packed_file
    return np.reshape(image.pixels, (*image.size, 4))[..., :3]


def at_centres(mesh, pixels):
    uvs = values_of(mesh.uv_layers[0].uv, "vector", 2)
    x, y = (np.array([uvs[list(face.loop_indices)].mean(axis=0) for face in mesh.polygons]) * len(pixels)).astype(int).T
    return pixels[y, x]


@pytest.mark.parametrize("paint", ["texture", "vertex colours"])
def test_colour_roughness_and_normals_are_baked(bpy, census, paint):
    bpy.ops.mesh.primitive_uv_sphere_add(location=(5, 6, 7))
    source, panel = bpy.context.object.data, bpy.context.scene.mansard_retopology
    source.shade_smooth()
    source.materials.append(material := with_nodes(bpy.data.materials.new("Paint")))
    nodes, links = material.node_tree.nodes, material.node_tree.links
    texture, shader = nodes.new("ShaderNodeTexImage"), nodes["Principled BSDF"]
    texture.image, texture.interpolation = bpy.data.images.new("Halves", 1, 2), "Closest"
    texture.image.pixels = (0, 0, 0, 1, 1, 1, 1, 1)
    links.new(texture.outputs["Color"], shader.inputs["Roughness"])
    if paint == "texture":
        links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    else:
        for vertex, entry in zip(
            source.vertices, source.color_attributes.new("Paint", "FLOAT_COLOR", "POINT").data, strict=True
        ):
            entry.color = (*[vertex.co.z > 0] * 3, 1)
    panel.faces, panel.texture_size, before, wiring = 60, 96, census(), (len(nodes), len(links))
    panel.effort, panel.tolerance = 1, 20
    bpy.ops.mansard.retopologize()
    assert {kind: len(names) - len(before[kind]) for kind, names in census().items() if names != before[kind]} == {
        "objects": 1,
        "meshes": 1,
        "materials": 1,
        "images": 3,
    }
    assert (len(nodes), len(links)) == wiring
    mesh = bpy.context.object.data
    heights = values_of(mesh.polygons, "center", 3)[:, 2]
    clear = np.abs(heights) > 0.3
    for name in ("Base Color", "Roughness"):
        np.testing.assert_allclose(
            at_centres(mesh, baked(mesh.materials[0], name))[clear, 0], heights[clear] > 0, atol=0.02
        )
    normals = baked(mesh.materials[0], "Normal")
    assert np.ptp(normals[..., 0]) > 0.03 and at_centres(mesh, normals)[:, 2].min() > 0.9


def test_a_scans_colours_reach_the_exported_file(bpy, tmp_path):
    points = BALL.sample(3000).points
    np.savetxt(tmp_path / "scan.xyz", np.column_stack([points, 255 * (points > 0)]))
    assert (
        main(["retopo", str(tmp_path / "scan.xyz"), "-o", str(tmp_path / "a.glb"), "--faces=100", "--texture-size=96"])
        == 0
    )
    bpy.ops.import_scene.gltf(filepath=str(tmp_path / "a.glb"))
    mesh = bpy.context.object.data
    centres, colours = values_of(mesh.polygons, "center", 3), at_centres(mesh, baked(mesh.materials[0], "Base Color"))
    assert np.mean(((colours > 0.5) == (centres > 0))[np.abs(centres) > 0.2]) > 0.98


def test_one_more_click_puts_the_result_in_the_own_kit(bpy, add_cube):
    bpy.context.view_layer.objects.active = crate = add_cube("crate")
    crate.select_set(True)
    bpy.context.scene.mansard_retopology.texture_size = 16
    bpy.ops.mansard.retopologize()
    bpy.ops.mansard.add_to_kit()
    assert [entry.mesh for entry in bpy.context.scene.mansard_kit.entries] == ["crate retopo"]
