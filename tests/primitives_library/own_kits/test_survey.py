from dataclasses import replace
from pathlib import Path

import pytest

from mansard import MansardError
from mansard.primitives_library.own_kits.survey import guessed_kit
from mansard.tests import small_kits


def roles(kit):
    return {entry.mesh: entry.piece_class for entry in kit.entries if entry.weight and not entry.pack}


def test_inserts_corners_and_whole_roofs_are_told_from_walls(own_kits):
    kit, _ = own_kits["village"]
    assert (kit.grid.bay, kit.grid.storeys, kit.only) == (2, (3,), True)
    expected = {
        "Wall_Brick": "wall", "Wall_Brick_Window": "window_wall", "Wall_Brick_Door": "door", "Door": "door_insert",
        "Window": "window_insert", "Corner": "corner_post", "Floor": "floor", "Stairs": "sloped_ladder",
        "Crate": "crates", "Roof_2x3": "gabled_roof",
    }  # fmt: skip
    assert roles(kit).items() >= expected.items()
    assert [each.cells for each in kit.measures("gabled_roof")] == [(1, 2), (2, 3), (3, 4)]
    assert {entry.mesh for entry in kit.entries if entry.oddity and not entry.weight} == {"Wall_Broken", "Floor_Spikes"}
    assert {entry.mesh for entry in kit.having("wall", "door", family="Brick")} == {"Wall_Brick", "Wall_Brick_Door"}


@pytest.mark.parametrize("name", ["village", "town", "keep"])
def test_shape_decides_where_names_say_nothing(own_kits, name):
    named, meshes = own_kits[name][0], small_kits.specimens(getattr(small_kits, name)())
    kit = guessed_kit(Path(), {"": [replace(each, name=f"{number:03}.obj") for number, each in enumerate(meshes)]})
    found = {meshes[int(mesh[:3])].name: role for mesh, role in roles(kit).items()}
    assert kit.grid == named.grid and found == {mesh: role for mesh, role in roles(named).items() if mesh != "Crate"}


def test_a_kit_that_is_not_in_metres_is_scaled_for_its_doors(own_kits):
    kit, _ = own_kits["town"]
    assert kit.grid.bay == kit.grid.storeys[0] == 2.8 and kit.measures("door")[0].gap[1] * kit.scale >= 2.1 - 1e-6


def test_blocks_lend_their_faces_and_tops(own_kits):
    kit, _ = own_kits["keep"]
    assert {"wall", "door", "low_wall", "floor"} <= kit.classes and all(each.solid for each in kit.measures("wall"))


def test_families_go_by_names_where_materials_are_alike():
    wall = small_kits.town()["wall"]
    kit = guessed_kit(Path(), {"": small_kits.specimens({"wall_red": wall, "wall_green": wall})})
    assert [entry.family for entry in kit.entries] == ["red", "green"] and not kit.only


def test_a_kit_with_no_wall_is_an_error():
    meshes = small_kits.specimens({name: small_kits.town()[name] for name in ("planks", "roof_red", "window")})
    with pytest.raises(MansardError, match="No mesh in town is mapped to a wall"):
        guessed_kit(Path("town"), {"": meshes})
