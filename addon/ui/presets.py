"""Presets of the settings for new buildings: ours, and the artist's own, which Blender keeps."""

from typing import Any

import bpy
from bl_operators.presets import AddPresetBase
from bpy.props import EnumProperty

_FOLDER = "mansard"
_USUAL = {"density": 1.0, "furniture": 1.0, "lights": False, "low_detail": False, "instanced": False}
PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "Usual": ("The settings that Mansard comes with", {}),
    "Hero": (
        "For a building that is seen close up: fully dressed and lit",
        {"density": 2.0, "furniture": 1.5, "lights": True},
    ),
    "Shell": ("Only what the prompt asks for, and no furniture", {"density": 0.0, "furniture": 0.0}),
    "Background": (
        "Light meshes, packed into instances",
        {"density": 0.5, "furniture": 0.0, "low_detail": True, "instanced": True},
    ),
}


class MANSARD_OT_use_preset(bpy.types.Operator):
    bl_idname = "mansard.use_preset"
    bl_label = "Preset"
    bl_options = {"UNDO", "INTERNAL"}

    preset: EnumProperty(items=[(name, name, about) for name, (about, _) in PRESETS.items()])

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        return PRESETS[properties.preset][0]

    def execute(self, context: Any) -> Any:
        for name, value in (_USUAL | PRESETS[self.preset][1]).items():
            setattr(context.scene.mansard, name, value)
        return {"FINISHED"}


class MANSARD_OT_add_preset(AddPresetBase, bpy.types.Operator):  # type: ignore[misc]
    """Save the settings as a preset of your own, or remove one"""

    bl_idname = "mansard.add_preset"
    bl_label = "Add Preset"
    preset_menu = "MANSARD_PT_presets"
    preset_subdir = _FOLDER
    # Whole paths, since Blender 4.3 on Python 3.13 forgets what `preset_defines` names.
    preset_values = [
        f"bpy.context.scene.mansard.{name}" for name in (*_USUAL, "kit", "kit_file", "cell_size", "variations")
    ]


class MANSARD_PT_presets(bpy.types.Panel):
    bl_label = "Presets"
    bl_space_type = "VIEW_3D"
    bl_region_type = "HEADER"
    preset_subdir = _FOLDER
    preset_operator = "script.execute_preset"
    preset_add_operator = MANSARD_OT_add_preset.bl_idname
    path_menu = bpy.types.Menu.path_menu

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.emboss, layout.operator_context = "PULLDOWN_MENU", "EXEC_DEFAULT"
        column = layout.column(align=True)
        for name in PRESETS:
            column.operator(MANSARD_OT_use_preset.bl_idname, text=name).preset = name
        layout.separator()
        if bpy.utils.preset_paths(_FOLDER):
            bpy.types.Menu.draw_preset(self, context)  # type: ignore[arg-type]
            return
        # Before the first is saved, Blender's own list would say "Missing Paths".
        row, names = layout.row(align=True), context.window_manager
        row.prop(names, "preset_name", text="")
        row.operator(self.preset_add_operator, text="", icon="ADD").name = names.preset_name


CLASSES = (MANSARD_OT_use_preset, MANSARD_OT_add_preset, MANSARD_PT_presets)
