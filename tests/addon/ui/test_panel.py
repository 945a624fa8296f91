import json
import math

import numpy as np
import pytest

import mansard
from mansard.addon.kits.hinges import off_hinges
from mansard.engine.building.file import Building
from mansard.engine.building.pieces import Pieces
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, PIECE_CLASSES
from mansard.engine.looks.appearance import items_of
from mansard.engine.soundness import Fault, Report

PROMPT = "large cottage, two storeys, château 建物"


def press_generate(bpy, **settings):
    for name, value in {"prompt": PROMPT, **settings}.items():
        setattr(bpy.context.scene.mansard, name, value)
    assert bpy.ops.mansard.generate() == {"FINISHED"}
    return bpy.context.active_object


@pytest.mark.parametrize("source", ["model", "grammar"])
def test_generate_makes_a_collection_of_linked_pieces_at_the_cursor(bpy, source):
    bpy.context.scene.cursor.location = (5, 6, 7)
    root = press_generate(bpy, seed=3, source=source)
    (collection,) = bpy.context.scene.collection.children
    building = mansard.generate(PROMPT, 3, source=source).building
    expected, (bay,), (storey,) = items_of(building), building.grid.columns, building.grid.storeys
    assert root.type == "EMPTY" and tuple(root.location) == (5, 6, 7) and tuple(root.scale) == (1, 1, 1)
    pieces = collection.objects[1:]
    assert all(piece.parent == root for piece in pieces)
    assert [piece["mansard_class"] for piece in pieces] == [CLASS_NAMES[index] for index in expected.classes]
    # A door leaf stands on its hinge, and not in the middle of its door.
    places = off_hinges(np.array([piece.matrix_basis for piece in pieces]), [piece.data for piece in pieces])[:, :3, 3]
    np.testing.assert_allclose(places, expected.positions / 400 * [bay, -bay, storey], atol=1e-5)
    assert len(bpy.data.meshes) < len(pieces) / 1.5 and all(mesh.users for mesh in bpy.data.meshes)
    assert not any(mesh.validate() for mesh in bpy.data.meshes)
    assert all(mesh.uv_layers and all(mesh.materials) for mesh in bpy.data.meshes)


def test_a_second_building_shares_the_first_ones_meshes_even_if_renamed(bpy, census):
    press_generate(bpy)
    for mesh in bpy.data.meshes[:]:
        mesh.name = "mine"
    before = census()
    press_generate(bpy)
    assert [census()[kind] == before[kind] for kind in ("meshes", "materials", "images", "objects")] == [
        True,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize("rotation", [(0, 0, 0), (0, 0, 90), (0, 0, -90), (20, 35, 50)])
@pytest.mark.parametrize(
    "name", ["sloped_roof", "convex_roof", "concave_roof", "right_angle_wall", "sloped_ladder", "high_sloped_roof"]
)
def test_meshes_lie_where_the_file_says(bpy, name, rotation):
    pieces = Pieces(
        np.array([CLASS_INDEX[name]]), np.array([[400.0, 800, 200]]), np.array([rotation], float), np.zeros(1, int)
    )
    (piece,) = mansard.place(Building(pieces), bpy.context.scene).children
    vertices = np.array([piece.matrix_basis @ vertex.co for vertex in piece.data.vertices])
    corners = np.concatenate(PIECE_CLASSES[CLASS_INDEX[name]].surface) @ pieces.matrices()[0].T + pieces.positions
    assert np.linalg.norm(corners[:, None] * [0.01, -0.01, 0.01] - vertices, axis=2).min(axis=1).max() < 0.5


def test_the_building_has_its_real_size_in_any_scene_units(bpy):
    bpy.context.scene.unit_settings.scale_length = 0.01
    assert math.isclose(press_generate(bpy).scale.x, 100, rel_tol=1e-5)
    root = press_generate(bpy, cell_size=2)
    assert math.isclose(root.scale.x * mansard.read_scene(root).grid.bay, 200, rel_tol=1e-5)


def test_prompt_seed_and_textures_are_saved(bpy, tmp_path):
    name = press_generate(bpy, seed=12).name
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    root = bpy.data.objects[name]
    assert (root["mansard_prompt"], root["mansard_seed"]) == (PROMPT, 12)
    assert json.loads(root["mansard_massing"])["blocks"]
    assert bpy.data.images and all(image.packed_file and np.std(image.pixels[:][::4]) > 0 for image in bpy.data.images)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"prompt": ""}, "is empty"),
        ({"prompt": "castle " * 9999}, "limit is 4,000"),
        ({"model": __file__}, "damaged"),
        ({"model": "/no/such"}, "Cannot read"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(bpy, census, settings, cause):
    before = census()
    with pytest.raises(RuntimeError, match=cause):
        press_generate(bpy, **settings)
    assert census() == before


def half_done(bpy):
    from mansard.addon.jobs.generation import build_in_scene

    count, job = len(bpy.data.objects), build_in_scene(watched=True)
    while len(bpy.data.objects) < count + 4:
        next(job)
    return job


def test_cancelling_takes_back_only_what_was_added(bpy, census):
    press_generate(bpy, kit="stone")
    bpy.data.materials.new("the artist's, unused")
    before = census()
    bpy.context.scene.mansard.prompt = "castle"
    job = half_done(bpy)
    bpy.context.scene.collection.objects.link(bpy.data.objects.new("added meanwhile", None))
    job.close()
    bpy.data.objects.remove(bpy.data.objects["added meanwhile"])
    assert census() == before


def test_deleting_the_building_midway_ends_the_job(bpy, census):
    before, job = census(), half_done(bpy)
    bpy.data.collections.remove(bpy.data.collections[0])
    with pytest.raises(ReferenceError, match="changed or removed"):
        list(job)
    assert census() == before


def test_an_unsound_building_has_its_faulty_pieces_selected(bpy, plant_check):
    plant_check(lambda pieces: Report((Fault("closed", "planted", (2, 4)),)))
    root = press_generate(bpy).parent
    pieces = root.users_collection[0].objects[1:]
    assert set(bpy.context.selected_objects) == {pieces[2], pieces[4]} and not root["mansard_sound"]
    # Restarts took pieces back along the way.
    assert len(bpy.data.objects) - 1 == len(pieces) == len(items_of(mansard.generate(PROMPT).building))


def test_in_edit_mode_the_button_says_why_not(bpy):
    bpy.ops.mesh.primitive_cube_add(enter_editmode=True)
    with pytest.raises(RuntimeError, match="Object Mode"):
        bpy.ops.mansard.generate()


def test_every_example_is_understood(bpy):
    from mansard.addon.ui.settings import EXAMPLE_PROMPTS

    for prompt in EXAMPLE_PROMPTS:
        bpy.ops.mansard.use_example(prompt=prompt)
        brief = mansard.read_brief(bpy.context.scene.mansard.prompt)
        assert "type" in brief and len(brief) > 1 and "ignored" not in brief, prompt
