"""One property of a piece, its mesh or its material is changed, and is still there after every button and a save.

The properties come from Blender's own list. MANSARD_CHANGES and MANSARD_SEED give other runs; none is drawn twice.
"""

import os
from contextlib import suppress
from random import Random

import numpy as np
import pytest

from mansard.addon.scene.building import ROOT_KEY, select

CHANGES, SEED = int(os.environ.get("MANSARD_CHANGES", 25)), int(os.environ.get("MANSARD_SEED", 0))

HOLDERS = {
    "piece": lambda piece: piece,
    "piece.cycles": lambda piece: piece.cycles,
    "piece.display": lambda piece: piece.display,
    "piece.lineart": lambda piece: piece.lineart,
    "piece.light_linking": lambda piece: piece.light_linking,
    "piece.slot": lambda piece: piece.material_slots[0],
    "mesh": lambda piece: piece.data,
    "mesh.vertex": lambda piece: piece.data.vertices[0],
    "mesh.edge": lambda piece: piece.data.edges[0],
    "mesh.face": lambda piece: piece.data.polygons[0],
    "mesh.uv_layer": lambda piece: piece.data.uv_layers[0],
    "mesh.uv": lambda piece: piece.data.uv_layers[0].data[0],
    "material": lambda piece: piece.data.materials[0],
    "material.cycles": lambda piece: piece.data.materials[0].cycles,
    "material.lineart": lambda piece: piece.data.materials[0].lineart,
    "material.tree": lambda piece: piece.data.materials[0].node_tree,
    "material.shader": lambda piece: shader(piece),
    "material.input": lambda piece: shader(piece).inputs[2],
    "material.link": lambda piece: piece.data.materials[0].node_tree.links[0],
}
# By holder, or by the start of a name.
LEFT_OUT = {
    # Blender's bookkeeping, and what is selected or active
    "": ("tag", "use_extra_user", "is_runtime_data", "bl_", "select", "active", "paint_", "uv_layer_", "is_valid"),
    # A pose is not tied to the object: packing keeps it, and Add Storey changes it.
    "piece": ("location", "rotation_euler", "scale", "dimensions", "matrix_world", "matrix_local", "matrix_basis"),
    # These would corrupt the mesh.
    "mesh.edge": ("vertices",),
    "mesh.face": ("vertices", "loop_start"),
    # The layout of the node editor, and what the node's type sets
    "material.tree": ("name",),
    "material.shader": ("name", "location", "width", "height", "show_texture"),
    "material.input": ("name", "type", "enabled", "show_expanded", "display_shape", "hide_value"),
}


# The object only shows these. Its mesh holds them.
OF_THE_MESH = ("material", "use_mesh_mirror_")


def shader(piece):
    return next(node for node in piece.data.materials[0].node_tree.nodes if node.type == "BSDF_PRINCIPLED")


def value_of(holder, name):
    value = getattr(holder, name)
    if hasattr(value, "bl_rna"):
        return value.name
    return value if isinstance(value, str | set | None) else np.array(value, float).round(4).tolist()


def other_values(bpy, holder, setting):
    old = getattr(holder, setting.identifier)
    if setting.type == "POINTER":
        kinds = {"Object": [None], "Mesh": [], "Material": [], "Collection": []}
        if (kind := setting.fixed_type.identifier) in kinds:
            made = getattr(bpy.data, f"{kind.lower()}{'es' if kind == 'Mesh' else 's'}").new("mine", *kinds[kind])
            made.use_fake_user = True
            return [made]
        return []
    if setting.type == "ENUM":
        return [{each.identifier} if setting.is_enum_flag else each.identifier for each in setting.enum_items]
    if setting.type == "STRING":
        return [f"{old}.mine"]
    if setting.type == "BOOLEAN":
        return [np.logical_not(old).tolist()]
    step = 1 if setting.type == "INT" else 0.25
    values = [np.array(old) + step, np.array(old) - step]
    return [value.tolist() for value in values]


def settings_of(piece):
    for place, holder_of in HOLDERS.items():
        for setting in holder_of(piece).bl_rna.properties:
            if not (setting.is_readonly or setting.identifier.startswith(LEFT_OUT[""] + LEFT_OUT.get(place, ()))):
                yield place, setting.identifier


def change(bpy, holder, name):
    """Returns whether Blender took another value."""
    before = value_of(holder, name)
    for value in other_values(bpy, holder, holder.bl_rna.properties[name]):
        with suppress(TypeError, AttributeError, ValueError, RuntimeError):
            setattr(holder, name, value)
        if value_of(holder, name) != before:
            return True
    return False


@pytest.fixture
def start(bpy, tmp_path):
    """Opens a file with two variations, and returns a piece of the first that has a mesh and a material to itself."""
    settings = bpy.context.scene.mansard
    settings.prompt, settings.kit, settings.low_detail = "tiny cottage, one storey, lots of windows", "blockout", True
    settings.variations, settings.furniture = 2, 0
    bpy.ops.mansard.variations()
    piece = next(each for each in bpy.context.active_object.children if each["mansard_class"] == "window_wall")
    name, piece.data = piece.name, piece.data.copy()
    piece.data.materials[0] = piece.data.materials[0].copy()
    settings.kit = "modern"
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "start.blend"))

    def reopen():
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "start.blend"))
        return bpy.data.objects[name]

    return reopen


def buttons(bpy, wearer, root):
    """Yields after each. Pressing one that cannot be done is a refusal, which must lose nothing either."""
    operators = bpy.ops.mansard
    select([next(each for each in bpy.data.objects if ROOT_KEY in each and each != root)])
    operators.keep_variation()
    yield "keep_variation"
    presses = [("swap_kit", {}), ("pack", {}), ("pack", {"packed": False}), ("check", {}), ("generate", {})]
    presses += [("cut_away", {"storey": 1}), ("cut_away", {"storey": 0}), ("animate_rise", {"frames": 2})]
    presses += [("animate_rise", {"frames": 0}), ("complete", {}), ("add_storey", {}), ("regenerate", {})]
    bpy.context.scene.mansard.edit_prompt = "no windows"
    for button, options in presses:
        select([wearer(), root] if button == "regenerate" else [root])
        try:
            getattr(operators, button)(**options)
        except RuntimeError as error:
            assert "Traceback" not in str(error), error
        yield button


def test_any_change_survives_every_button_and_a_save(bpy, start, tmp_path):
    drawn, made, lost = list(settings_of(start())), 0, []
    Random(SEED).shuffle(drawn)
    for place, name in drawn:
        root = (piece := start()).parent
        if not change(bpy, HOLDERS[place](piece), name):
            continue
        value, button = value_of(HOLDERS[place](piece), name), "keep_variation"

        on_object = "piece" in place and not name.startswith(OF_THE_MESH)

        def wearer(piece=piece, mesh=piece.data, on_object=on_object):
            """Packing may hand a mesh to another object."""
            return piece if on_object else next((each for each in bpy.data.objects if each.data == mesh), None)

        try:
            for button in buttons(bpy, wearer, root):  # noqa: B007
                assert wearer() and value_of(HOLDERS[place](wearer()), name) == value
            button, piece_name = "save", wearer().name
            bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "end.blend"))
            bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "end.blend"))
            assert value_of(HOLDERS[place](bpy.data.objects[piece_name]), name) == value
        except (AssertionError, ReferenceError, KeyError) as error:
            lost.append(f"{place}.{name} at {button}: {error!r:.300}")
        if (made := made + 1) == CHANGES:
            break
    print(f"{made} properties changed")
    assert made >= min(CHANGES, 100) and not lost, "\n".join(lost)


@pytest.mark.parametrize("button", ["keep_variation", "pack", "regenerate", "swap_kit"])
def test_with_no_change_the_same_piece_goes(bpy, start, button):
    piece = start()
    name, mesh = piece.name, piece.data.name
    other = next(each for each in bpy.data.objects if ROOT_KEY in each and each != piece.parent)
    select([other if button == "keep_variation" else piece])
    bpy.context.scene.mansard.edit_prompt = "no windows"
    getattr(bpy.ops.mansard, button)()
    assert not bpy.data.meshes[mesh].users if button == "swap_kit" else name not in bpy.data.objects
