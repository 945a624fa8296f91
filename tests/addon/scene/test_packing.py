import numpy as np
import pytest

import mansard
from mansard.addon.scene.building import select
from mansard.addon.scene.mesh_import import import_meshes
from mansard.addon.scene.packing import packing
from mansard.addon.scene.restyling import swapping
from mansard.engine.looks.appearance import items_of
from mansard.engine.steps import Commitment, finish
from mansard.primitives_library import Kit


def shown(bpy):
    """Each mesh that Blender would draw, and where."""
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    return sorted(
        (each.object.original.data.name, *(np.round(each.matrix_world, 3) + 0.0).ravel())
        for each in instances
        if each.object.type == "MESH" and len(each.object.data.polygons)
    )


@pytest.fixture
def root(bpy, cottage):
    select([root := mansard.place(cottage, bpy.context.scene)])
    root.location, root.rotation_euler.z = (3, 4, 5), 0.5
    return root


def test_a_packed_building_looks_and_reads_the_same_and_unpacks_whole(bpy, census, root):
    tilted, locked = root.children[:2]
    tilted.rotation_euler, tilted.scale, locked["mansard_locked"] = (0.2, 0.4, 1), (1, 2, 0.5), True
    before, pieces, data = shown(bpy), mansard.read_scene(root).pieces, census()
    bpy.ops.mansard.pack()
    assert len(bpy.context.scene.objects) == 2 and shown(bpy) == before
    assert mansard.read_scene(root).pieces.same_set_as(pieces)
    # An edit that is refused leaves it packed.
    with pytest.raises(RuntimeError, match="Select the pieces"):
        bpy.ops.mansard.regenerate()
    assert root.get("mansard_packed")
    bpy.ops.mansard.pack(packed=False)
    assert shown(bpy) == before and census() == data and not bpy.data.node_groups
    assert sum(bool(each.get("mansard_locked")) for each in root.children) == 1


def second_prototype(bpy):
    return next(each for each in bpy.data.objects if each.get("mansard_prototype") == 1)


def test_packing_changes_nothing_before_its_last_step(bpy, census, root, cottage):
    other, before = mansard.place(cottage, bpy.context.scene), census()
    steps = packing([root.session_uid, other.session_uid])
    while next(steps) < 1:
        assert census() == before
    assert census() == before
    assert finish(steps) == 2 * len(cottage.pieces) and len(bpy.context.scene.objects) == 4


def test_a_packed_street_swaps_its_kit_as_objects_would_and_stays_packed(bpy, cottage):
    def street(instanced):
        roots = [mansard.place(cottage, bpy.context.scene, "blockout", True) for _ in range(3)]
        roots[1].children[0]["mansard_locked"] = True
        roots[2].children[1].location.z += 0.5
        for root in roots if instanced else ():
            mansard.pack(root)
        return roots

    def swapped(roots):
        counts = finish(swapping(roots, lambda _: Kit("plaster", low_detail=True)))
        return counts, shown(bpy), [root["mansard_kit"] for root in roots]

    expected = swapped(street(False))
    bpy.ops.wm.read_homefile(use_empty=True)
    roots = street(True)
    fresh = roots[0].children[0].session_uid
    assert swapped(roots) == expected and len(bpy.context.scene.objects) == 6
    assert roots[0].children[0].session_uid == fresh and all(group.users for group in bpy.data.node_groups)


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_swap_that_is_stopped_changes_every_building_or_none(bpy, cottage, has_begun):
    roots = [mansard.place(cottage, bpy.context.scene, "blockout", True, instanced=True) for _ in range(3)]
    steps = swapping(roots, lambda _: Kit("plaster", low_detail=True))
    next(steps)
    while has_begun and not Commitment.open:
        next(steps)
    steps.close()
    assert {root["mansard_kit"] for root in roots} == {"plaster" if has_begun else "blockout"} and not Commitment.open


def test_pieces_that_carry_the_artists_work_stay_objects(bpy, root):
    special = root.children[:7]
    special[0].modifiers.new("bevel", "BEVEL")
    special[1].name, special[2].color, special[3].hide_render, special[4]["note"] = "mine", (1, 0, 0, 1), True, 1
    special[5].material_slots[0].link = "OBJECT"
    bpy.data.objects.new("lamp", None).parent = special[6]
    count = len(root.children)
    assert mansard.pack(root) == count - 7
    assert {each for each in root.children if "mansard_class" in each} == set(special)


def test_a_street_shares_its_prototypes_and_one_house_is_edited_and_exported(bpy, tmp_path):
    settings = bpy.context.scene.mansard
    settings.prompt, settings.instanced = "small cottage", True
    bpy.ops.mansard.generate()
    prototypes = len(bpy.data.objects) - 2
    bpy.ops.mansard.generate()
    root, count = bpy.context.active_object, len(items_of(mansard.read_scene(bpy.context.active_object)))
    assert len(bpy.data.objects) == prototypes + 4 and len(shown(bpy)) == 2 * count
    bpy.ops.mansard.check()
    assert root["mansard_sound"]
    bpy.ops.mansard.export_building(filepath=str(tmp_path / "a.glb"))
    assert len(bpy.data.objects) == prototypes + 4 and len(shown(bpy)) == 2 * count
    bpy.ops.mansard.pack(packed=False)
    bpy.ops.mansard.add_storey()
    assert len(shown(bpy)) > 2 * count
    assert len(import_meshes(tmp_path / "a.glb")) == count


def test_prototypes_are_shared_only_up_to_a_limit(bpy, cottage, monkeypatch):
    from mansard.addon.scene import instancer

    monkeypatch.setattr(instancer, "_MOST_SHARED", 5)
    roots = [mansard.place(cottage, bpy.context.scene, "blockout", low, instanced=True) for low in (True, False, True)]
    first, second, third = (each.children[0].modifiers[0].node_group for each in roots)
    assert first == third != second and len(shown(bpy)) == 3 * len(cottage.pieces)


def test_a_new_building_does_not_inherit_a_changed_prototype(bpy, cottage):
    def new_group():
        return mansard.place(cottage, bpy.context.scene, instanced=True).children[0].modifiers[0].node_group

    first = new_group()
    assert new_group() == first
    second_prototype(bpy).modifiers.new("bevel", "BEVEL")
    assert new_group() != first


def test_a_moved_instancer_unpacks_where_it_stands_even_without_its_prototypes(bpy, cottage):
    root = mansard.place(cottage, bpy.context.scene, instanced=True)
    root.children[0].location.x = 8
    places = sorted(each[1:] for each in shown(bpy))
    bevel = root.children[0].modifiers.new("bevel", "BEVEL")
    with pytest.raises(mansard.MansardError, match="modifier of yours"):
        mansard.unpack(root)
    root.children[0].modifiers.remove(bevel)
    bpy.data.objects.remove(second_prototype(bpy))
    mansard.unpack(root)
    assert sorted(each[1:] for each in shown(bpy)) == places and len(places) == len(cottage.pieces)
    assert mansard.read_scene(root).pieces.same_set_as(cottage.pieces)


def test_a_watched_building_rises_as_instances_and_ends_as_any_other(bpy, census):
    from mansard.addon.jobs.generation import build_in_scene

    bpy.context.scene.mansard.prompt = "mansion"
    counts = {len(shown(bpy)) for _ in build_in_scene(watched=True) if len(bpy.context.scene.objects) == 2}
    watched, data = shown(bpy), census()
    assert 0 < min(counts) < len(watched) and not bpy.data.node_groups
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.context.scene.mansard.prompt = "mansion"
    bpy.ops.mansard.generate()
    assert (shown(bpy), census()) == (watched, data)
