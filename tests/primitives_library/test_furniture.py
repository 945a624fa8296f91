import numpy as np
import pytest

from mansard.engine.catalogue.furniture import FURNITURE, WALL_GAP
from mansard.engine.furnishing.boxes import boxes, hits
from mansard.engine.furnishing.groups import GROUPS, group_of
from mansard.engine.furnishing.recipes import BEDSIT, RECIPES, lamps_of
from mansard.engine.furnishing.type_recipes import OF_TYPE
from mansard.engine.massing.purposes import PURPOSES
from mansard.primitives_library import Kit
from mansard.primitives_library.collision import hulls_of

STYLES = ("medieval", "victorian", "modern", "sci-fi")


def triangles(mesh):
    return int((mesh.face_sizes - 2).sum())


@pytest.mark.parametrize("entry", FURNITURE, ids=lambda entry: entry.name)
def test_an_item_keeps_to_its_size_in_every_set(entry):
    depth, width, height = entry.size
    # Curtains have brackets that reach back to the wall.
    back = depth / 2 + WALL_GAP * (group_of(entry.name).place == "window")
    for style in STYLES:
        mesh = Kit(style).mesh(entry.name)
        assert (mesh.vertices > np.array([-back, -width / 2, 0]) - 0.004).all(), style
        assert (mesh.vertices < np.array([depth / 2, width / 2, height]) + 0.004).all(), style
    light = Kit(style, low_detail=True).mesh(entry.name)
    assert bool(hulls_of(Kit(style), entry.name)) == bool(triangles(light)) != entry.minor
    assert triangles(light) <= min(triangles(mesh), 140)


def test_each_set_has_its_own_shapes_and_few_materials():
    for name in ("chair", "sofa", "double_bed", "wardrobe", "pendant_lamp"):
        assert len({Kit(style).mesh(name).vertices.tobytes() for style in STYLES}) == len(STYLES), name
    assert len({role for entry in FURNITURE for role in Kit("medieval").mesh(entry.name).materials}) <= 15


def test_every_purpose_has_a_recipe_and_every_class_is_in_one():
    recipes = (*RECIPES.values(), *OF_TYPE.values(), BEDSIT, tuple(map(lamps_of, PURPOSES)))
    groups = {group_of(name) for recipe in recipes for step in recipe for name in step.groups}
    assert RECIPES.keys() == PURPOSES.keys()
    assert {member.entry for group in groups for member in group.members} == set(FURNITURE)


@pytest.mark.parametrize("name", GROUPS)
def test_the_members_of_a_group_are_clear_of_one_another(name):
    """A rug lies under the rest, and a flue stands in its fire."""
    members = [each for each in GROUPS[name].members if each.entry.size[2] > 0.05 and not each.entry.flue]
    own = [
        boxes(at, way, entry.size[0] / 2, entry.size[1] / 2, entry.level, entry.level + entry.size[2])
        for entry, at, way, _ in members
    ]
    assert not [(a, b) for a in range(len(own)) for b in range(a) if hits(own[a], own[b])[0]]
