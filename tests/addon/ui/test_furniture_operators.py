import json
import struct
from itertools import compress

import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import SceneBuilding, select
from mansard.engine.furnishing.by_hand import rooms_holding
from mansard.engine.rooms import rooms_of


def by_room(root, number):
    """Its furniture's objects, and the rest."""
    standing = SceneBuilding(root)
    own = rooms_holding(standing.building, standing.items) == number
    return list(compress(standing.objects, own)), {each.session_uid for each in compress(standing.objects, ~own)}


def test_a_room_is_furnished_anew_and_emptied_around_the_artist_s_things(bpy, home, add_cube):
    root, number = mansard.place(home, bpy.context.scene), max(rooms_of(home), key=lambda room: len(room.cells)).number
    assert mansard.read_scene(root).ruled_dressing is None
    (locked, *rest), others = by_room(root, number)
    locked["mansard_locked"] = True
    spot = max(rest, key=lambda each: np.prod(each.dimensions)).location.copy()
    add_cube("safe", spot, 0.8)
    select([locked], root)
    assert bpy.ops.mansard.furnish_room() == {"FINISHED"}
    own, kept = by_room(root, number)
    assert kept == others and locked in own and len(own) > 4
    assert min((each.location - spot).length for each in own if each != locked) > 0.4
    assert bpy.ops.mansard.empty_room() == {"FINISHED"}
    assert by_room(root, number) == ([locked], others)


def test_lamps_have_real_lights_when_asked_and_keep_those_that_were_changed(bpy, home, tmp_path):
    root = mansard.place(mansard.restyle(home, lights=True), bpy.context.scene)
    first, *rest = (each for each in bpy.data.objects if each.type == "LIGHT")
    assert len(rest) + 1 >= len(rooms_of(home))
    mansard.save(root, path := tmp_path / "lit.glb")
    data = path.read_bytes()
    nodes = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["nodes"]
    assert sum("KHR_lights_punctual" in node.get("extensions", ()) for node in nodes) == len(rest) + 1
    first.location.z += 0.1
    mansard.restyle(root, lights=False)
    assert [each for each in bpy.context.scene.objects if each.type == "LIGHT"] == [first]


@pytest.mark.parametrize("name", ["home", "tower"])
def test_real_meshes_show_no_fault(bpy, home, root, monkeypatch, name):
    monkeypatch.syspath_prepend(root / "benchmarks")
    from furniture_faults import faults_of

    building = home if name == "home" else mansard.generate("small round tower", source="grammar").building
    counts, found = faults_of(building)
    assert counts["items"] > 20 and not any(found.values()), found
