import json
import struct

import numpy as np

import mansard
from mansard.addon.export import gltf
from mansard.addon.kits.marks import Inspector


def document(path):
    data = path.read_bytes()
    return json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])


def nodes_in(found):
    parents = {child: node["name"] for node in found["nodes"] for child in node.get("children", ())}
    rest = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}
    return {
        node["name"]: ((parents.get(number), found["meshes"][node["mesh"]]["name"], node.get("extras")), rest | node)
        for number, node in enumerate(found["nodes"])
        if "mesh" in node
    }


def test_repeated_nodes_are_as_blenders_exporter_writes_them(bpy, cottage, tmp_path, monkeypatch):
    root = mansard.place(cottage, bpy.context.scene, "blockout", low_detail=True)
    for number, piece in enumerate(root.children[-6:]):
        piece.rotation_euler, piece.scale, piece["note"] = (0.3, -0.5, number), (1, 2 - number % 2 * 3, 0.5), number
    mansard.save(root, tmp_path / "ours/a.glb")
    monkeypatch.setattr(gltf, "take_out_repeats", lambda scene: [])
    mansard.save(root, tmp_path / "its/a.glb")
    ours, its = (nodes_in(document(tmp_path / name / "a.glb")) for name in ("ours", "its"))
    assert ours.keys() == its.keys() and len(ours) == len(root.children)
    for name, (facts, node) in ours.items():
        other_facts, other = its[name]
        assert facts == other_facts and abs(np.dot(node["rotation"], other["rotation"])) > 1 - 1e-5
        assert np.allclose(node["translation"] + node["scale"], other["translation"] + other["scale"], atol=1e-4)


def test_roughness_maps_are_copied_whole_and_the_materials_stay_as_made(bpy, cottage, tmp_path):
    root = mansard.place(cottage, bpy.context.scene, "brick", low_detail=True)
    mansard.save(root, path := tmp_path / "a.glb")
    textured = [each["pbrMetallicRoughness"] for each in document(path)["materials"] if "normalTexture" in each]
    assert textured and all(each["metallicFactor"] == 0 and "metallicRoughnessTexture" in each for each in textured)
    maps = [each.packed_file.data for each in bpy.data.images if "roughness" in each.name]
    assert maps and all(each in path.read_bytes() for each in maps)
    assert all(map(Inspector().is_as_made, bpy.data.materials))
