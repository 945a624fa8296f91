from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import CLASS_NAMES, IS_ROOF
from mansard.engine.dressing import dressed
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.engine.own_kits.supplies import IS_OPTIONAL
from mansard.primitives_library.own_kits.assembly import recipes_of
from mansard.primitives_library.own_kits.pictures import clipped
from mansard.primitives_library.own_kits.rasters import raster

INN = {"type": "tavern", "storeys": 2, "plan": "L"}


class Assembled:
    def __init__(self, kit, meshes, building):
        self.building, self.items, self.meshes = building, items_of(building), meshes
        looks, which = appearances_of(building, "timber")
        self.looks = [looks[each] for each in which]
        self.recipes = recipes_of(kit, building, self.items, self.looks)

    def used(self, *classes):
        own = (
            each for each, index in zip(self.recipes, self.items.classes, strict=True) if CLASS_NAMES[index] in classes
        )
        return [{part.mesh for part in recipe.parts} for recipe in own]

    def triangles(self):
        """Of its pieces, in metres along the file's axes."""
        grid, pieces, found = self.building.grid, self.building.pieces, []
        poses = pieces.matrices(), grid.fit(pieces)[1], grid.centres(pieces)
        for recipe, look, turn, stretch, centre in zip(self.recipes, self.looks, *poses, strict=False):
            for part in recipe.parts:
                corners = self.meshes[part.mesh].corners @ np.array(part.matrix)[:, :3].T + np.array(part.matrix)[:, 3]
                corners = clipped(corners, corners, part.cuts)[0] * [1, -1, 1] + (
                    (recipe.bent and look.bend.shift) or 0
                )
                found.append(corners * stretch @ turn.T + centre)
        return np.concatenate(found)


@pytest.fixture(scope="module")
def inns(own_kits):
    return {
        name: Assembled(kit, meshes, mansard.generate("", 1, brief=INN, kit=kit, source="grammar").building)
        for name, (kit, meshes) in own_kits.items()
    }


@pytest.mark.parametrize("name", ["village", "town", "keep"])
def test_a_building_is_on_the_kits_grid_and_all_of_the_kits_meshes(own_kits, inns, name):
    inn = inns[name]
    assert inn.building.grid == own_kits[name][0].grid and mansard.check_building(inn.building).sound
    lacking = {CLASS_NAMES[index] for index, recipe in zip(inn.items.classes, inn.recipes, strict=True) if not recipe}
    assert not lacking


@pytest.mark.parametrize("name", ["village", "town", "keep"])
def test_no_room_is_open_to_the_sky(inns, name):
    building, triangles = inns[name].building, inns[name].triangles()
    cells, (bay, storey) = building.massing.cells, (building.grid.bay, building.grid.storeys[0])
    for x, y in np.argwhere(cells.indoor > 0):
        middle = np.array([x + cells.window.x, y + cells.window.y]) * bay
        tops = raster(triangles, middle - 0.4 * bay, middle + 0.4 * bay, 4).depths
        # Above its ceiling, if it has a pitched roof.
        assert tops.min() > cells.indoor[x, y] * storey + 0.05 * (-1 if cells.terrace[x, y] else 1)


@pytest.mark.parametrize("name", ["village", "town"])
def test_no_wall_window_or_door_is_stretched(own_kits, inns, name):
    inn, scale = inns[name], own_kits[name][0].scale
    for recipe, index in zip(inn.recipes, inn.items.classes, strict=True):
        for part in (
            recipe.parts if CLASS_NAMES[index] in ("wall", "window_wall", "main_door", "main_door_leaf") else ()
        ):
            assert np.linalg.norm(np.array(part.matrix)[:, :3], axis=0) == pytest.approx([scale] * 3, rel=0.01)


def test_inserts_corners_whole_roofs_and_furniture_are_used(inns):
    inn = inns["village"]
    # One in a gable gives way to the roof's own gable.
    windows = list(filter(None, inn.used("window_wall", "small_window")))
    assert len(windows) > 8 and all("Window" in each for each in windows)
    assert inn.used("main_door_leaf") == [{"Door"}] and not any("Door" in each for each in inn.used("main_door"))
    assert sum("Corner" in each for each in inn.used(*CLASS_NAMES)) >= 5
    roofs = [mesh for each in inn.used(*np.array(CLASS_NAMES)[IS_ROOF]) for mesh in each if mesh.startswith("Roof")]
    assert 1 <= len(roofs) <= len(inn.building.massing.blocks)
    assert {"chair", "bedDouble", "table"} <= set().union(*inn.used(*CLASS_NAMES))


def test_each_storey_keeps_to_one_family_and_oddities_come_only_when_asked(own_kits, inns):
    inn, (kit, meshes) = inns["village"], own_kits["village"]
    storeys = {}
    for recipe, index, floor in zip(inn.recipes, inn.items.classes, inn.items.floors, strict=True):
        if CLASS_NAMES[index] in ("wall", "window_wall", "small_window", "main_door") and floor < 2:
            storeys.setdefault(floor, set()).update(p.mesh.split("_")[1] for p in recipe.parts if "Wall" in p.mesh)
    assert storeys == {0: {"Brick"}, 1: {"Plaster"}}
    assert set().union(*inn.used("floor", "foundation")) == {"Floor"}
    asked = Assembled(kit, meshes, replace(inn.building, prompt="inn with spikes"))
    assert set().union(*asked.used("floor", "foundation")) == {"Floor", "Floor_Spikes"}


@pytest.mark.parametrize(("colour", "pitch"), [("red", 45), ("green", 27)])
def test_a_roof_has_the_colour_that_was_asked_for_and_that_familys_pitch(own_kits, colour, pitch):
    kit, meshes = own_kits["town"]
    brief = {"type": "cottage", "roof": {"colour": colour, "form": "hipped"}}
    cottage = Assembled(kit, meshes, mansard.generate("", 0, brief=brief, kit=kit, furniture=0).building)
    assert {mesh for each in cottage.used(*CLASS_NAMES) for mesh in each if "roof" in mesh} == {f"roof_{colour}"}
    assert cottage.building.massing.blocks[0].pitch == pitch


def test_a_kits_props_come_unasked_and_in_the_form_that_it_has(inns):
    building = inns["village"].building
    stock = {"props": ["crates", "lantern"], "only": ["crates", "lamp_post"]}
    for density, expected in ((1, {"crates", "lamp_post"}), (0, set())):
        bare = replace(building, look=building.look | {"stock": stock}, dressing=building.dressing[:0])
        classes = dressed(bare, None, density).dressing.classes
        assert {CLASS_NAMES[index] for index in classes[IS_OPTIONAL[classes]]} == expected


def test_what_the_kit_cannot_build_is_reported(own_kits):
    brief = {"type": "cottage", "roof": {"form": "mansard"}, "parts": [{"kind": "chimney"}]}
    result = mansard.generate("", 0, brief=brief, kit=own_kits["village"][0], furniture=0)
    missed = " ".join(result.summary()[2:])
    assert result.building.brief == brief and "mansard" in missed and "chimney" in missed
