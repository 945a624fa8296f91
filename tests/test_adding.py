"""The worked examples of docs/adding.md, in a copy of the source. They go first, so every old index moves."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

import mansard
from mansard.engine.catalogue import CLASS_NAMES

EXAMPLE = re.compile(r"^In `(\S+)`, (?:add to `(\w+)`)?[^\n]*\n\n```python\n(.*?)```", re.MULTILINE | re.DOTALL)
# Past any count that fits a byte, or the bits of an integer.
FILLER = """*(
    PieceClass(
        f"wall_{n}", 40000000 + n, Tag.WALL, "side", WALL, panel(200, 200),
        fills=(Fill(f"wall_{n}", ("facade",)),), builder="walls.wall", stand_ins=("wall",),
    )
    for n in range(300)
)
"""
PREAMBLE = """
import json, dataclasses, numpy as np, mansard
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, IS_DOOR, Tag, tagged
def names(building): return [CLASS_NAMES[each] for each in building.pieces.classes]
def swapped(building, which, name):
    classes = np.where(which, CLASS_INDEX[name], building.pieces.classes)
    return dataclasses.replace(building, pieces=dataclasses.replace(building.pieces, classes=classes))
"""


@pytest.fixture(scope="module")
def run(root, tmp_path_factory):
    """Runs code with the extended Mansard, and returns the value of its last line."""
    copy = tmp_path_factory.mktemp("extended") / "mansard"
    for folder in ("engine", "primitives_library", "addon", "cli", "weights"):
        shutil.copytree(root / folder, copy / folder)
    shutil.copy(root / "__init__.py", copy)
    examples = EXAMPLE.findall((root / "docs/adding.md").read_text("utf-8"))
    assert len(examples) == 4
    for name, table, code in [*examples, ("engine/catalogue/entries.py", "PIECE_CLASSES", FILLER)]:
        old = (copy / name).read_text("utf-8") if (copy / name).exists() else ""
        assert not table or f"\n{table} = (\n" in old
        (copy / name).write_text(
            old.replace(f"\n{table} = (\n", f"\n{table} = (\n{code},\n") if table else old + code, "utf-8"
        )

    def run(code):
        *body, last = (line.removeprefix("        ") for line in code.strip("\n ").splitlines())
        program = "\n".join([PREAMBLE, *body, f"print('RESULT', json.dumps({last}))"])
        environment = os.environ | {"PYTHONPATH": str(copy.parent)}
        done = subprocess.run(
            [sys.executable, "-c", program], env=environment, cwd=copy.parent, capture_output=True, text=True
        )
        assert not done.returncode, done.stderr
        return json.loads(re.search("^RESULT (.*)", done.stdout, re.MULTILINE)[1])

    return run


def test_the_shipped_model_builds_what_it_did_and_the_checks_have_no_ceiling(run):
    built, count, faults = run("""
        house = mansard.generate("house, two storeys", 5).building
        shut = swapped(house, IS_DOOR[house.pieces.classes], "wall_299")
        (names(house), len(CLASS_NAMES), [fault.message for fault in mansard.check(shut.pieces).faults])
    """)
    assert built == [CLASS_NAMES[each] for each in mansard.generate("house, two storeys", 5).building.pieces.classes]
    assert count == len(CLASS_NAMES) + 301 and faults == ["there is no entrance"]


def test_a_new_class_is_checked_edited_and_replaced_by_its_stand_in(run):
    sound, windows, kept, official = run("""
        house = mansard.generate("house, flat roof, no porch, lots of windows", source="grammar").building
        shop = swapped(house, mansard.select(house, storey=1, kind="window_wall"), "display_window")
        taller = mansard.add_storey(shop).building
        counts = [int(tagged(Tag.WINDOW)[house.pieces.classes].sum()), names(shop).count("display_window")]
        kept = names(taller).count("display_window")
        (mansard.check(taller.pieces).sound, counts, kept, names(mansard.official(shop)))
    """)
    assert sound and kept == windows[1] > 0 and official.count("window_wall") == windows[0]


def test_a_new_type_and_style_are_read_and_built(run):
    by_model, by_grammar = run("""
        results = [mansard.generate("a flemish net store", source=source) for source in ("model", "grammar")]
        built = [(result.traits["type"], result.report.sound, result.building) for result in results]
        [(name, each.kit, each.grid.storeys, sound, each.massing.blocks[0]) for name, sound, each in built]
    """)
    assert by_model[:4] == by_grammar[:4] == ["netloft", "dutch", [3.4], True] and by_grammar[4][3:5] == [-1, 1]


def test_they_are_in_the_menus_have_meshes_and_collision_and_leave_an_old_scene_as_it_was(run, samples, tmp_path):
    kit, unpacked, in_menu, faces = run(f"""
        import bpy
        mansard.register()
        bpy.ops.wm.open_mainfile(filepath={str(samples / "scene.blend")!r})
        kit = bpy.context.scene.mansard.kit
        old = [mansard.read_scene(bpy.data.objects[n]).pieces for n in ("objects", "packed")]
        root = mansard.place(mansard.generate("small house").building, bpy.context.scene, "dutch")
        bpy.context.view_layer.objects.active = root
        bpy.ops.mansard.add_piece(kind="display_window")
        added = bpy.context.active_object
        mansard.save(root, {str(tmp_path / "a.glb")!r}, collision="godot")
        in_menu = "dutch" in bpy.context.scene.mansard.bl_rna.properties["kit"].enum_items
        (kit, old[0].same_set_as(old[1]), in_menu, [each.name for each in added.data.materials])
    """)
    assert (kit, unpacked, in_menu) == ("brick", True, True)
    assert all(any(material in face for face in faces) for material in ("red_brick", "glass")), faces
