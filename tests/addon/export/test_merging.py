import numpy as np
import pytest

from mansard.addon.export.merging import merged_mesh
from mansard.addon.scene.mesh_import import values_of


def corners(mesh, matrix):
    """Each corner's face centre, place, normal and default UV, in an order that depends on the first two."""
    matrix = np.array(matrix)
    points = values_of(mesh.vertices, "co", 3) @ matrix[:3, :3].T + matrix[:3, 3]
    normals = values_of(mesh.corner_normals, "vector", 3) @ np.linalg.inv(matrix[:3, :3])
    centres = [points[list(face.vertices)].mean(axis=0) for face in mesh.polygons for _ in face.vertices]
    uvs = values_of(next(each for each in mesh.uv_layers if each.active_render).uv, "vector", 2)
    places = points[values_of(mesh.loops, "vertex_index", 1, np.int32)[:, 0]]
    return np.hstack([centres, places, normals / np.linalg.norm(normals, axis=1, keepdims=True), uvs])


@pytest.mark.parametrize("scale", [(1, 1, 1), (-1, 1, 1), (1, 3, 0.5), (2, -1, 0.5)], ids=str)
@pytest.mark.parametrize("shading", ["flat", "smooth", "by angle", "custom"])
def test_every_corner_keeps_its_place_normal_and_uv(bpy, add_cube, scale, shading):
    cube = add_cube("cube", (9, 0, 0))
    bpy.ops.mesh.primitive_cylinder_add(vertices=12, rotation=(0.3, 0.2, 0.1))
    column = bpy.context.object
    column.scale, column.data.uv_layers[0].name = scale, "map1"
    if shading != "flat":
        column.data.shade_smooth()
    if shading == "by angle":
        column.data.set_sharp_from_angle(angle=0.8)
    if shading == "custom":
        column.data.normals_split_custom_set_from_vertices([(v.co * 2).normalized() for v in column.data.vertices])
    merged = merged_mesh([cube, column], "merged")
    found = corners(merged, np.eye(4))
    expected = np.vstack([corners(each.data, each.matrix_world) for each in (cube, column)])
    nearest = np.linalg.norm(expected[:, None, :6] - found[:, :6], axis=2).argmin(axis=1)
    np.testing.assert_allclose(found[nearest], expected, atol=2e-3)
    assert len(found) == len(expected) and len(merged.uv_layers) == 1 and not merged.validate()


def test_colours_materials_and_named_maps_are_kept(bpy, add_cube):
    plain, by_vertex, by_corner = (add_cube("cube", (x, 0, 0)) for x in (0, 2, 4))
    layers = {by_vertex: ("a", "FLOAT_COLOR", "POINT"), by_corner: ("b", "BYTE_COLOR", "CORNER")}
    for colour, (cube, layer) in enumerate(layers.items()):
        for each in cube.data.color_attributes.new(*layer).data:
            each.color = (colour, 1 - colour, 0, 1)
    by_vertex.data.uv_layers[0].name = "map1"
    by_vertex.data.uv_layers.new(name="UVMap").uv.foreach_set("vector", [0.25] * 48)
    by_vertex.data.materials.append(material := bpy.data.materials.new("mine"))
    material.use_nodes = True
    material.node_tree.nodes.new("ShaderNodeUVMap").uv_map = "map1"
    merged = merged_mesh([plain, by_vertex, by_corner], "merged")
    cube_of = np.array([round(merged.vertices[loop.vertex_index].co.x / 2) for loop in merged.loops])
    (colours,) = merged.color_attributes
    expected = np.array([(1, 1, 1), (0, 1, 0), (1, 0, 0)])[cube_of]
    np.testing.assert_allclose(values_of(colours.data, "color", 4)[:, :3], expected, atol=1e-3)
    uvs = {layer.name: values_of(layer.uv, "vector", 2)[cube_of == 1] for layer in merged.uv_layers}
    assert (uvs["UVMap"] == 0.25).all() and np.ptp(uvs["map1"]) == 1 == np.ptp(uvs[merged.uv_layers[0].name])
    for face in merged.polygons:
        assert merged.materials[face.material_index] == (material if cube_of[face.loop_start] == 1 else None)
