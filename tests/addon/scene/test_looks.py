"""Colours, conditions and dressing of buildings that stand in a scene."""

from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.addon.kits.keys import fields_of
from mansard.addon.scene.building import SceneBuilding, select
from mansard.addon.scene.evaluated import instances_shown, triangles_of
from mansard.addon.scene.mesh_import import import_meshes
from mansard.addon.scene.replaced import REPLACED

BLUE = "2244aa"


@pytest.fixture
def house(bpy, inn):
    select([house := mansard.place(inn, bpy.context.scene)])
    return house


def of(house, word):
    return [each for each in house.children if word in each.get("mansard_class", "")]


def dressing(house):
    standing = SceneBuilding(house)
    return standing.objects[len(standing.pieces) :]


def materials_shown(objects):
    instances = instances_shown(objects, lambda mesh, materials: materials)
    return {material.name for each in instances for material in each.geometry}


def is_blue(objects):
    return any(BLUE in name for name in materials_shown(objects))


def looks(house):
    """Of each object, by its place."""
    return {
        (each["mansard_class"], *np.round(each.location, 2).tolist()): (
            each.data["mansard_asset"],
            [slot.material.name for slot in each.material_slots],
        )
        for each in house.children
    }


def test_dressing_is_objects_that_are_read_back_but_are_no_pieces(bpy, house, inn):
    read = mansard.read_scene(house)
    assert len(house.children) == len(inn.pieces) + len(inn.dressing) > len(inn.pieces)
    assert read.pieces.same_set_as(inn.pieces) and (inn.dressing.found_in(read.dressing) >= 0).all()
    assert read.look == inn.look and read.ruled_dressing is None
    bpy.ops.mansard.select(part="dressing")
    assert set(bpy.context.selected_objects) == set(dressing(house))
    bpy.ops.object.delete()
    assert not len(mansard.read_scene(house).dressing) and bpy.ops.mansard.check() and house["mansard_sound"]


def test_recolouring_one_building_changes_no_other_and_copies_no_mesh(bpy, house, inn):
    other = mansard.place(inn, bpy.context.scene)
    meshes, before = bpy.data.meshes[:], looks(other)
    mansard.restyle(house, wall_colour=f"#{BLUE}")
    assert is_blue(house.children) and looks(other) == before and bpy.data.meshes[:] == meshes
    mansard.restyle(house, wall_colour="any")
    # Only the linings of its rooms are left in the objects' own slots.
    linked = [sum(s.link != "DATA" for each in root.children for s in each.material_slots) for root in (house, other)]
    assert looks(house) == before and linked[0] == linked[1]


def test_colours_hold_through_packing_and_edits_and_are_no_work_of_the_artists(bpy, house, inn):
    other = mansard.place(inn, bpy.context.scene)
    mansard.restyle(house, wall_colour=f"#{BLUE}")
    before, names = looks(house), materials_shown(house.children)
    assert mansard.pack(house) == mansard.pack(other) == len(before)
    assert materials_shown(house.children) == names and not is_blue(other.children)
    assert mansard.read_scene(house).ruled_dressing is None
    mansard.unpack(house)
    assert looks(house) == before
    new = mansard.apply_edit(house, mansard.add_storey(mansard.read_scene(house)))
    assert is_blue(new) and REPLACED not in bpy.data.collections
    assert mansard.swap_kit(house, "blockout") == len(house.children)


def test_a_slot_that_the_artist_filled_and_a_lock_outlast_a_new_colour(bpy, house):
    mansard.restyle(house, wall_colour=f"#{BLUE}")
    mine, locked, plain = [each for each in of(house, "window_wall") if is_blue([each])][:3]
    slot = next(each for each in mine.material_slots if each.link == "OBJECT")
    slot.material, locked["mansard_locked"] = bpy.data.materials.new("mine"), True
    mansard.restyle(house, wall_colour="red")
    assert slot.material.name == "mine" and is_blue([locked]) and not is_blue([plain])


def test_an_edited_material_stays_while_others_change(bpy, house):
    walls = of(house, "window_wall")
    glass = next(slot.material for slot in walls[0].material_slots if "glass" in slot.material.name)
    glass.diffuse_color = (1, 0, 0, 1)
    mansard.restyle(house, wall_colour=f"#{BLUE}")
    assert is_blue(walls) and all(glass in [slot.material for slot in each.material_slots] for each in walls)


@pytest.mark.parametrize("suffix", [".glb", ".fbx", ".obj", ".usdc"])
def test_an_export_has_its_own_buildings_colours_and_no_lost_piece(bpy, house, inn, tmp_path, suffix):
    mansard.place(inn, bpy.context.scene)
    mansard.restyle(house, wall_colour=f"#{BLUE}", conditions={"roofless": 1})
    names, standing = materials_shown(house.children), [each for each in house.children if each.data.vertices]
    meshes = {(each.data, *(slot.material for slot in each.material_slots)) for each in standing}
    assert len(meshes) < len(standing) < len(house.children) and is_blue(standing)
    mansard.save(house, path := tmp_path / f"a{suffix}")
    bpy.ops.wm.read_homefile(use_empty=True)
    imported = import_meshes(path)
    assert len(imported) == len(standing) and materials_shown(imported) == names
    assert suffix in (".obj", ".usdc") or len({each.data for each in imported}) == len(meshes)


def test_after_an_edit_a_building_looks_as_if_it_were_placed_anew(bpy, house):
    before = {each: each.data for each in SceneBuilding(house).pieces}
    bpy.ops.mansard.add_storey()
    assert [each for each in house.children if before.get(each, each.data) != each.data]
    assert looks(house) == looks(mansard.place(mansard.read_scene(house), bpy.context.scene))


def test_an_edit_leaves_what_the_artist_chose_moved_and_locked(bpy, house):
    modelled, relinked, *rest = [each for each in of(house, "wall") if "_top" in each.data.name]
    modelled.data = modelled.data.copy()
    modelled.data.vertices[0].co.z += 0.1
    relinked.data = next(each.data for each in rest if each.data != relinked.data)
    (moved := of(house, "barrel")[0]).location.y -= 3
    (locked := of(house, "antenna")[0])["mansard_locked"] = True
    bpy.data.batch_remove(of(house, "lantern"))
    kept = {each: (each.data, each.location[:]) for each in (modelled, relinked, moved, locked)}
    bpy.ops.mansard.add_storey()
    assert kept == {each: (each.data, each.location[:]) for each in kept} and not of(house, "lantern")
    bpy.ops.mansard.redo_dressing()
    assert kept == {each: (each.data, each.location[:]) for each in kept} and of(house, "lantern")


def test_regenerate_gives_selected_dressing_another_place(bpy, house):
    barrels, before = of(house, "barrel"), looks(house)
    select(barrels)
    places = set()
    for _ in range(4):
        bpy.ops.mansard.regenerate()
        assert set(bpy.context.selected_objects) == set(of(house, "barrel")) and len(house.children) == len(before)
        places.add(frozenset(each.location[:] for each in of(house, "barrel")))
    assert (
        len(places) > 1
        and {key: before[key] for key in before if "barrel" not in key[0]}.items() <= looks(house).items()
    )


def test_dressing_can_be_added_and_is_cut_away_with_what_carries_it(bpy, house):
    count = len(mansard.read_scene(house).pieces)
    bpy.ops.mansard.add_piece(kind=of(house, "barrel")[0]["mansard_class"])
    assert bpy.context.active_object in dressing(house) and len(mansard.read_scene(house).pieces) == count
    mansard.cut_away(house, 1)
    assert all(each.hide_render for each in of(house, "antenna"))
    assert not any(each.hide_render for each in of(house, "barrel") + of(house, "lantern"))


def test_the_panels_fields_show_the_building_and_apply_changes_only(bpy, house):
    look, before = bpy.context.scene.mansard_look, looks(house)
    assert (look.style, look.walls, look.density, look.snowy) == ("medieval", "plaster", 1, 0)
    look.roofing = "turf"
    bpy.ops.mansard.drop_look()
    assert look.roofing == "any" and not bpy.ops.mansard.apply_look.poll()
    look.snowy, look.ruined = 0.5, 0.75
    bpy.ops.mansard.apply_look()
    assert mansard.read_scene(house).look["conditions"] == {"ruined": 0.75, "snowy": 0.5} and look.snowy == 0.5
    assert looks(house) == looks(mansard.place(mansard.read_scene(house), bpy.context.scene)) != before
    look.snowy = look.ruined = 0
    bpy.ops.mansard.apply_look()
    assert looks(house) == before and REPLACED not in bpy.data.collections
    look.style, look.wall_colour_swatch = "nordic", [channel / 255 for channel in bytes.fromhex(BLUE)]
    bpy.ops.mansard.apply_look()
    assert house["mansard_kit"] == "nordic" and is_blue(house.children)


def test_an_own_kit_is_bent_round_a_tower_as_ours_is(bpy, samples):
    brief = {"type": "tower", "plan": "round", "storeys": 2, "windows": "minimal", "roof": {"form": "flat"}}
    tower = mansard.generate(brief=brief, source="grammar").building
    house = mansard.place(replace(tower, dressing=tower.dressing[:0]), bpy.context.scene, samples / "kit.json")
    walls = [each for each in house.children if each.data["mansard_asset"].startswith("own_")]
    assert walls and any(fields_of(each.data)[1].is_curved for each in walls)
    whole, plan = triangles_of(*house.children)[0][:, :2], triangles_of(*walls)[0][:, :2]
    radii = np.linalg.norm(plan - (whole.min(axis=0) + whole.max(axis=0)) / 2, axis=1)
    # A square's corners would be 1.41 times as far out as its sides.
    assert radii.max() < 1.1 * np.ptp(plan, axis=0).max() / 2
