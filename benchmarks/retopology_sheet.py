"""The sheet of benchmarks/retopology.py: each painted source, its baked result, and the result's wireframe."""

import tempfile
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix
from PIL import Image, ImageDraw

import mansard
from mansard.addon.scene.mesh_import import values_of
from mansard.engine.retopology.quads import Polygons
from mansard.engine.retopology.shapes import bounds, size_of
from mansard.training.retopology.wireframes import FILL, VIEW, wireframe

SIZE, ACROSS, MAP_SIZE = 240, 2, 512


def _material(pattern, scale):
    """The pattern gives its colour and its roughness."""
    material = bpy.data.materials.new(pattern)
    nodes, links = material.node_tree.nodes, material.node_tree.links
    texture, shader = nodes.new(f"ShaderNodeTex{pattern}"), nodes["Principled BSDF"]
    texture.inputs["Scale"].default_value = scale
    links.new(nodes.new("ShaderNodeTexCoord").outputs["Object"], texture.inputs["Vector"])
    for name in ("Base Color", "Roughness"):
        links.new(texture.outputs["Color"], shader.inputs[name])
    return material


def _painted(dense, number):
    """In turn: a texture, vertex colours, and two materials."""
    vertices = (dense.vertices - np.mean(bounds(dense.vertices), axis=0)) / size_of(dense.vertices)
    mesh = bpy.data.meshes.new("Source")
    mesh.from_pydata(vertices.tolist(), [], dense.triangles.tolist(), shade_flat=False)
    if number % 3 == 1:
        colours = np.insert(
            0.4 + 0.35 * np.sin(vertices @ np.array([(31, 9, 0), (0, 23, 17), (13, 0, 41)])), 3, 1, axis=1
        )
        mesh.color_attributes.new("Color", "FLOAT_COLOR", "POINT").data.foreach_set("color", colours.ravel())
        mesh.materials.append(material := bpy.data.materials.new("Paint"))
        nodes = material.node_tree.nodes
        material.node_tree.links.new(nodes.new("ShaderNodeVertexColor").outputs[0], nodes["Principled BSDF"].inputs[0])
    else:
        mesh.materials.append(_material("Voronoi", 14))
    if number % 3 == 2:
        mesh.materials.append(_material("Checker", 17))
        along = vertices[dense.triangles, np.ptp(vertices, axis=0).argmax()].mean(axis=1)
        mesh.polygons.foreach_set("material_index", (along > 0.1).astype(np.int32))
    return bpy.data.objects.new("Source", mesh), vertices


def _stage(scene, vertices):
    """Seen as the wireframe is."""
    seen, turn = vertices @ VIEW.T, (VIEW * np.array([[1], [-1], [1]])).T
    scene.camera = camera = bpy.data.objects.new("Camera", bpy.data.cameras.new("Camera"))
    camera.data.type, camera.data.ortho_scale = "ORTHO", np.ptp(seen[:, :2], axis=0).max() / FILL
    camera.location = (np.mean(bounds(seen), axis=0) + np.array([0, 0, 3])) @ VIEW
    camera.rotation_euler = Matrix(turn.tolist()).to_euler()
    sun = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
    sun.data.energy, sun.rotation_euler = 2.5, (0.8, 0, 0.1)
    for each in (camera, sun):
        scene.collection.objects.link(each)
    scene.world = bpy.data.worlds.new("World")
    scene.world.node_tree.nodes["Background"].inputs[0].default_value = (0.4, 0.4, 0.4, 1)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 8, False
    scene.render.resolution_x = scene.render.resolution_y = SIZE
    scene.cycles.max_bounces, scene.render.film_transparent, scene.view_settings.view_transform = 0, True, "Standard"


def _rendered(scene, shown):
    for each in scene.objects:
        each.hide_render = each.type == "MESH" and each != shown
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder) / "picture.png")
        bpy.ops.render.render(write_still=True)
        return Image.alpha_composite(Image.new("RGBA", (SIZE, SIZE), "white"), Image.open(scene.render.filepath))


def _polygons(mesh):
    quads, triangles = (
        np.array([face.vertices for face in mesh.polygons if len(face.vertices) == n], int).reshape(-1, n)
        for n in (4, 3)
    )
    return Polygons(values_of(mesh.vertices, "co", 3).astype(float), quads, triangles, None, None)


def write_sheet(path, cases):
    """Each case is a name, a kind of input, a dense mesh and a number of triangles."""
    sheet = Image.new("RGB", (3 * ACROSS * SIZE, -(-len(cases) // ACROSS) * SIZE), "white")
    mansard.register()
    for number, (name, kind, dense, faces) in enumerate(cases):
        bpy.ops.wm.read_homefile(use_empty=True)
        scene, (source, vertices) = bpy.context.scene, _painted(dense, number)
        scene.collection.objects.link(source)
        source.select_set(True)
        bpy.context.view_layer.objects.active, panel = source, scene.mansard_retopology
        panel.faces, panel.texture_size, panel.in_place = faces, MAP_SIZE, True
        bpy.ops.mansard.retopologize()
        polygons = _polygons((result := bpy.context.active_object).data)
        _stage(scene, vertices)
        pictures = {
            f"{name}, {kind}: {len(dense.triangles):,}": _rendered(scene, source),
            f"baked: {len(polygons.mesh.triangles):,}": _rendered(scene, result),
            "": wireframe(polygons, SIZE),
        }
        for column, (title, picture) in enumerate(pictures.items()):
            ImageDraw.Draw(picture).text((4, 1), title, "black")
            sheet.paste(picture, ((number % ACROSS * 3 + column) * SIZE, number // ACROSS * SIZE))
        sheet.save(path, quality=88)
