import numpy as np
import pytest

from mansard.addon.scene.mesh_import import import_meshes, values_of
from mansard.addon.scene.retopology_objects import read_source, source_of
from mansard.addon.ui.retopology import MANSARD_OT_retopologize
from mansard.cli import main


@pytest.mark.parametrize("kind", ["collection", "nodes"])
def test_instances_are_retopologised_from_a_scene_and_from_a_file(bpy, add_cube, add_instancer, tmp_path, kind):
    bpy.context.view_layer.objects.active = instancer = add_instancer(kind, add_cube("cube"))
    instancer.scale = (-2, 1, 1)
    instancer.select_set(True)
    assert not MANSARD_OT_retopologize.obstacle(bpy.context) and source_of([instancer]).volume == pytest.approx(4)
    add_cube("hidden").hide_set(True)
    bpy.context.scene.unit_settings.scale_length = 0.5
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    assert read_source(tmp_path / "a.blend").volume == pytest.approx(4 / 8)


@pytest.mark.parametrize("by", ["button", ".glb", ".blend"])
def test_the_result_has_the_originals_materials_uvs_and_colours(bpy, add_cube, census, tmp_path, by):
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
        bpy.context.scene.mansard_retopology.detail, before = 0.3, census()
        bpy.ops.mansard.retopologize()
        assert census() == before | {"objects": ["crate", "crate retopo"], "meshes": ["Cube", "crate retopo"]}
        made = bpy.context.object
    else:
        bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "in.blend"))
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "in.glb"), export_vertex_color="ACTIVE")
        bpy.ops.wm.read_homefile(use_empty=True)
        assert main(["retopo", str(tmp_path / f"in{by}"), "-o", str(tmp_path / "out.blend"), "--detail=0.3"]) == 0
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
    bpy.context.scene.mansard_retopology.detail = 0.5
    bpy.ops.mansard.retopologize()
    mesh = bpy.context.object.data
    uvs = values_of(mesh.uv_layers[0].uv, "vector", 2)
    widths = [np.ptp(uvs[list(face.loop_indices), 0]) for face in mesh.polygons if abs(face.center.z) < 0.7]
    heights = values_of(mesh.vertices, "co", 3)[[loop.vertex_index for loop in mesh.loops], 2].clip(-1, 1)
    assert 0 < max(widths) < 0.3 and np.median(np.abs(uvs[:, 1] - np.arccos(-heights) / np.pi)) < 0.01
