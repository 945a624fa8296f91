"""Seeded runs of an artist's actions. MANSARD_ACTIONS and MANSARD_SEED give other runs."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

import mansard
from mansard.addon.scene.building import ROOT_KEY, SceneBuilding, select
from mansard.addon.scene.drag_view import DragView
from mansard.addon.ui.handles import HANDLES, change_for
from mansard.engine.looks.appearance import items_of
from mansard.engine.massing.blocks import SHAPES
from mansard.engine.reshaping import ADDED_KINDS, ROOF_FORMS
from mansard.engine.reshaping.offers import OFFERS
from mansard.engine.rooms import PURPOSES
from mansard.engine.steps import finish

ACTIONS, SEED = int(os.environ.get("MANSARD_ACTIONS", 0)), int(os.environ.get("MANSARD_SEED", 0))
MOST_BUILDINGS = 3
REFUSALS = ("There is no sound fill", "no pieces left", "mark out no room", "no upright piece")
PROMPTS = ("small cottage", "hut", "two-storey house, 6 x 9 m", "round tower", "small shop with a porch", "chapel")
NOTES = (
    "blue roof", "taller", "make this round", "add a tower", "remove this", "knock a hole in it", "3 m wider",
    "flat roof", "more windows", "swap this for a door", "two chimneys", "snow", "ruin it", "repair it", "add a bed",
    "make it gothic", "add a wing at the back", "remove the tower", "call it The Otter", "more props", "no furniture",
    "sing",
)  # fmt: skip


class Artist:
    """Each action returns the roots' names whose pieces it may have changed."""

    def __init__(self, bpy, path):
        self.bpy, self.path, self.rng, self.history = bpy, str(path), Random(SEED), []

    def roots(self):
        return sorted((each for each in self.bpy.context.scene.objects if ROOT_KEY in each), key=lambda each: each.name)

    def state(self):
        return {root.name: Counter(items_of(mansard.read_scene(root)).keys()) for root in self.roots()}

    def pick(self, most):
        root = self.rng.choice(self.roots())
        mansard.unpack(root)
        pieces = self.rng.sample(root.children, min(len(root.children), self.rng.randint(1, most)))
        select(pieces, root)
        return root, pieces

    def press(self, button):
        try:
            getattr(self.bpy.ops.mansard, button)()
        except RuntimeError as error:
            assert any(cause in str(error) for cause in REFUSALS) and "Traceback" not in str(error), error

    def prompt(self):
        return "small cottage, one storey"

    def generate(self, before):
        if len(before) >= MOST_BUILDINGS:
            return self.delete_building(before)
        settings = self.bpy.context.scene.mansard
        settings.prompt, settings.seed = self.prompt(), self.rng.randrange(1000)
        settings.kit, settings.low_detail, settings.instanced = "blockout", True, self.rng.random() < 0.2
        self.press("generate")
        return {self.bpy.context.active_object.name: self.state()[self.bpy.context.active_object.name]}

    def delete_building(self, before):
        root, _ = self.pick(1)
        name = root.name
        select([root, *root.children])
        self.bpy.ops.object.delete()
        return {name: None}

    def delete(self, before):
        root, pieces = self.pick(3)
        count = len(pieces)
        self.bpy.ops.object.delete()
        left = self.state()[root.name]
        assert left <= before[root.name] and left.total() == before[root.name].total() - count
        return {root.name: left}

    def move(self, before):
        root, pieces = self.pick(1)
        if not pieces or self.rng.random() < 0.7:
            root.location.x += self.rng.uniform(-9, 9)
            root.rotation_euler.z, root.scale.y = self.rng.uniform(0, 6), self.rng.choice([1, -1, 2])
            return {}
        pieces[0].location[self.rng.randrange(2)] += self.rng.choice(
            [-(bay := mansard.read_scene(root).grid.bay), bay, 0.7]
        )
        assert self.state()[root.name].total() == before[root.name].total()
        return {root.name: self.state()[root.name]}

    def duplicate(self, before):
        if len(before) >= MOST_BUILDINGS:
            return self.delete_building(before)
        root = self.rng.choice(self.roots())
        select([root, *root.children])
        self.bpy.ops.object.duplicate(linked=True)
        return {self.bpy.context.active_object.name: before[root.name]}

    def inpaint(self, before):
        root, pieces = self.pick(4)
        regenerating = pieces and self.rng.random() < 0.5
        spared = set(SceneBuilding(root).pieces) - set(pieces if regenerating else ())
        poses = {each.session_uid: each.matrix_basis.copy() for each in spared}
        self.press("regenerate" if regenerating else "complete")
        now = {each.session_uid: each.matrix_basis for each in root.children}
        assert all(now.get(key) == pose for key, pose in poses.items())
        return {root.name: self.state()[root.name]}

    def swap_kit(self, before):
        self.pick(1)
        self.bpy.context.scene.mansard.kit = self.rng.choice(["blockout", "modern"])
        self.press("swap_kit")
        return {}

    def restyle(self, before):
        root, _ = self.pick(1)
        look, pieces = self.bpy.context.scene.mansard_look, Counter(mansard.read_scene(root).pieces.keys())
        look.wall_colour, look.density = self.rng.choice(["red", "any"]), self.rng.choice([0, 1, 2])
        look.ruined = self.rng.choice([0, 0, 0, 0.6])
        self.press(self.rng.choice(["apply_look", "redo_dressing"]))
        assert Counter(mansard.read_scene(root).pieces.keys()) == pieces
        return {root.name: self.state()[root.name]}

    def pack(self, before):
        self.pick(1)
        self.press("pack")
        return {}

    def save(self, before):
        self.bpy.ops.wm.save_as_mainfile(filepath=self.path)
        return {}

    def reopen(self, before):
        self.save(before)
        self.bpy.ops.wm.open_mainfile(filepath=self.path)
        self.history.clear()
        return {}

    def disable_and_enable(self, before):
        prompt = self.bpy.context.scene.mansard.prompt
        mansard.unregister()
        mansard.register()
        assert self.bpy.context.scene.mansard.prompt == prompt
        return {}

    def undo(self, before):
        if len(self.history) < 2:
            return {}
        self.bpy.ops.ed.undo()
        self.history.pop()
        return dict.fromkeys(before) | self.history[-1]


class Director(Artist):
    """Also shapes, writes notes, paints, furnishes, and builds on the ground and along a street."""

    def prompt(self):
        self.bpy.context.scene.mansard.furniture = self.rng.choice([0, 1])
        return self.rng.choice(PROMPTS)

    def direct(self, before, button, **options):
        """A refusal changes nothing, a sound building stays so, and a locked piece stays where it is."""
        root, _ = self.pick(2)
        name, was_sound = root.name, mansard.check_building(mansard.read_scene(root)).sound
        locked = {each.name: each.matrix_basis.copy() for each in root.children if each.get("mansard_locked")}
        try:
            getattr(self.bpy.ops.mansard, button)(**options)
        except RuntimeError as error:
            assert "Traceback" not in str(error), error
            return {}
        root = self.bpy.data.objects[name]
        assert not was_sound or mansard.check_building(mansard.read_scene(root)).sound, (button, options)
        assert all(self.bpy.data.objects[each].matrix_basis == pose for each, pose in locked.items()), (button, options)
        return {name: self.state()[name]}

    def lock(self, before):
        return self.direct(before, "lock", locked=self.rng.random() < 0.5)

    def preview(self, before):
        """A drag that is given up."""
        root, _ = self.pick(1)
        with suppress(mansard.MansardError):
            block = self.rng.choice(mansard.Blocks(mansard.read_scene(root)).blocks).name
            view = DragView(SceneBuilding(root), block)
            with suppress(mansard.MansardError):
                view.show(change_for(self.rng.choice(HANDLES), block, (self.rng.choice([-1, 2]), 0), 40))
                finish(view.refining())
            view.close()
            view.new_data.remove_unused()
        assert not any(each.hide_viewport or each.delta_scale.x != 1 for each in root.children)
        return {}

    def drag(self, before):
        return self.direct(before, "drag_block", handle=self.rng.choice(HANDLES), by=self.rng.choice([-1, 1]), pitch=40)

    def shape(self, before):
        choose = self.rng.choice
        buttons = {
            "add_block": {"kind": choose(ADDED_KINDS)},
            "delete_block": {},
            "set_block": choose([{"shape": choose(SHAPES)}, {"roof": choose(ROOF_FORMS)}]),
            "set_size": {choose(["width", "depth", "height"]): self.rng.uniform(5, 12)},
            "add_storey": {},
        }
        button = choose(list(buttons))
        return self.direct(before, button, **buttons[button])

    def replace(self, before):
        return self.direct(before, "replace_with", what=self.rng.choice([*OFFERS][: self.rng.choice([7, None])]))

    def note(self, before):
        return self.direct(before, "note", text=", and ".join(self.rng.sample(NOTES, self.rng.randint(1, 2))))

    def paint(self, before):
        look, choose = self.bpy.context.scene.mansard_look, self.rng.choice
        self.pick(1)
        fields = {
            "style": "nordic",
            "roof_colour": "green",
            "walls": "brick",
            "snowy": 0.5,
            "furniture": 1,
            "density": 2,
        }
        setattr(look, field := choose(list(fields)), fields[field])
        changed = self.direct(before, "apply_look", reach=choose(["selection", "block", "building"]))
        self.bpy.ops.mansard.drop_look()
        return changed

    def room(self, before):
        button = self.rng.choice(["select_room", "furnish_room", "empty_room", "give_purposes", "set_room_purpose"])
        return self.direct(before, button, **{"kind": self.rng.choice([*PURPOSES])} if "set" in button else {})

    def ground(self, before):
        scene = self.bpy.context.scene
        if not scene.mansard_ground:
            self.bpy.ops.mesh.primitive_grid_add(x_subdivisions=30, y_subdivisions=30, size=160)
            scene.mansard_ground = self.bpy.context.active_object
        scene.mansard_ground.rotation_euler[:2] = self.rng.uniform(-0.2, 0.2), self.rng.uniform(-0.2, 0.2)
        return self.direct(before, self.rng.choice(["fit_to_ground", "level_ground"]))

    def street(self, before):
        """Buildings that are not its own, or that were worked on, stay."""
        scene = self.bpy.context.scene
        if not (curve := scene.objects.get("street")):
            self.bpy.ops.curve.primitive_nurbs_path_add(radius=8, location=(0, 50, 0))
            (curve := self.bpy.context.active_object).name = "street"
        curve.location.x += self.rng.uniform(-5, 5)
        scene.mansard_street.prompt, scene.mansard_street.most = "hamlet of huts", 2
        own = {root.name for root in self.roots() if "mansard_lot" in root}
        select([curve])
        self.press("build_street")
        now = self.state()
        return {name: now.get(name) for name in own | (now.keys() - before.keys())}


USUAL = {"generate": 3, "delete": 6, "move": 6, "duplicate": 3, "inpaint": 5, "swap_kit": 4, "pack": 3, "undo": 6}
USUAL |= {"save": 2, "reopen": 1, "disable_and_enable": 2, "delete_building": 2, "restyle": 1}
DIRECTING = dict.fromkeys(USUAL, 1) | {"generate": 2, "undo": 3, "lock": 1, "preview": 2, "drag": 3, "shape": 4}
DIRECTING |= {"replace": 3, "note": 5, "paint": 3, "room": 3, "ground": 2, "street": 1}


@pytest.mark.parametrize(
    ("who", "weights", "count"), [(Artist, USUAL, 300), (Director, DIRECTING, 40)], ids=["pieces", "directing"]
)
def test_no_exception_no_lost_piece_and_no_pile_of_orphans(bpy, tmp_path, who, weights, count):
    artist = who(bpy, tmp_path / "a.blend")
    expected = {}
    for number in range(ACTIONS or count):
        before = expected
        (action,) = artist.rng.choices(list(weights), weights.values()) if before else ["generate"]
        expected = {
            name: pieces for name, pieces in (before | getattr(artist, action)(before)).items() if pieces is not None
        }
        assert artist.state() == expected, (number, action)
        bpy.ops.ed.undo_push()
        artist.history = [*artist.history[-8:], expected]
        kinds = ("objects", "collections", "meshes", "materials", "images", "node_groups")
        unused = [block for kind in kinds for block in getattr(bpy.data, kind) if not block.users]
        # A kit's data may wait to be worn again, but there is never a second of it.
        keys = [
            (kind, each["mansard_asset"])
            for kind in kinds
            for each in getattr(bpy.data, kind)
            if "mansard_asset" in each
        ]
        assert len(keys) == len(set(keys)), (number, action)
        assert not [block for block in unused if "mansard_asset" not in block], (number, action)
