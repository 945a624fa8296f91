"""A seeded run of an artist's actions. MANSARD_ACTIONS and MANSARD_SEED give other runs."""

import os
from collections import Counter
from random import Random

import mansard
from mansard.addon.scene.building import ROOT_KEY, SceneBuilding, select
from mansard.engine.looks.appearance import items_of

ACTIONS, SEED = int(os.environ.get("MANSARD_ACTIONS", 1000)), int(os.environ.get("MANSARD_SEED", 0))
MOST_BUILDINGS = 3
REFUSALS = ("There is no sound fill", "no pieces left", "mark out no room", "no upright piece")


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

    def generate(self, before):
        if len(before) >= MOST_BUILDINGS:
            return self.delete_building(before)
        settings = self.bpy.context.scene.mansard
        settings.prompt, settings.seed = "small cottage, one storey", self.rng.randrange(1000)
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


def test_no_exception_no_lost_piece_and_no_pile_of_orphans(bpy, tmp_path):
    artist = Artist(bpy, tmp_path / "a.blend")
    weights = {"generate": 3, "delete": 6, "move": 6, "duplicate": 3, "inpaint": 5, "swap_kit": 4, "pack": 3}
    weights |= {"undo": 6, "save": 2, "reopen": 1, "disable_and_enable": 2, "delete_building": 2, "restyle": 1}
    expected = {}
    for number in range(ACTIONS):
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
