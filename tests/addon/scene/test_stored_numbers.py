"""What a .blend file stores as a number keeps its meaning. These lists may grow, and never change."""

from importlib.util import module_from_spec

import numpy as np

import mansard
from mansard.addon.scene import stored_numbers
from mansard.addon.scene.stored_numbers import CLASS_NUMBERS, classes_numbered
from mansard.engine.catalogue import CLASS_NAMES, PIECE_CLASSES

CLASSES = {"foundation": 0, "wall": 1, "door": 5, "sloped_ladder": 22, "inverted_right_angle_wall": 24}
CLASSES |= {"partition": 30001000, "inner_door": 30002000, "switchback_stair": 30003000, "spiral_stair": 30004000}
KITS = ("plaster", "stone", "timber", "brick", "modern", "lacquer", "blockout")


def numbers(struct, name):
    return {item.identifier: item.value for item in struct.bl_rna.properties[name].enum_items}


def test_the_menus_have_their_stored_numbers(bpy):
    settings, draft = bpy.context.scene.mansard, bpy.context.scene.mansard_kit
    for found, stored in (
        (numbers(settings, "kit"), {name: n for n, name in enumerate(("prompt", *KITS, "own"))}),
        (numbers(draft, "stand_in"), {name: n for n, name in enumerate(KITS)}),
        (numbers(draft.entries.add(), "piece_class"), CLASSES),
    ):
        assert stored.items() <= found.items() and len(set(found.values())) == len(found)
        # Blender's menus pass a number through a float.
        assert all(int(np.float32(number)) == number for number in found.values())


def test_a_packed_building_has_them_too(bpy, cottage):
    (instancer,) = mansard.place(cottage, bpy.context.scene, instanced=True).children
    stored = [each.value for each in instancer.data.attributes["class"].data]
    assert stored == CLASS_NUMBERS[cottage.pieces.classes].tolist() and CLASSES["partition"] in stored
    assert [CLASS_NAMES[index] for index in classes_numbered(np.array([*CLASSES.values()]))] == list(CLASSES)
    assert classes_numbered(np.array([25, -1, 2**31 - 1])).tolist() == [-1] * 3


def test_they_do_not_follow_the_catalogues_order(monkeypatch):
    monkeypatch.setattr("mansard.engine.catalogue.PIECE_CLASSES", PIECE_CLASSES[::-1])
    reordered = module_from_spec(stored_numbers.__spec__)
    stored_numbers.__spec__.loader.exec_module(reordered)
    assert reordered.CLASS_NUMBERS.tolist() == CLASS_NUMBERS.tolist()[::-1]
    assert reordered.kit_number("adobe") > reordered.OWN_KIT_NUMBER
