"""The Shape tool in the toolbar, with its header, its menus and its part of the sidebar."""

from typing import Any

import bpy

from ...engine.errors import MansardError
from ...engine.massing.blocks import PROFILES, SHAPES
from ...engine.massing.roofs import form_of
from ...engine.reshaping import ADDED_KINDS, ROOF_FORMS
from ...engine.reshaping.changes import LEAST_PITCH, MOST_PITCH, TURNED
from ..scene.building import root_of
from ..scene.shaping import Outline, active_outline
from . import block_operators, drag_operators, replace_with, shape_gizmos
from .handles import PITCH, place_of
from .panels import BuildingPanel

_SET, _DRAG = "mansard.set_block", {"handle": drag_operators.UNDER_THE_MOUSE}


def _outline(context: Any) -> Outline | None:
    active = context.view_layer.objects.active
    if dragged := drag_operators.MANSARD_OT_drag_block.showing:
        return dragged[0]
    try:
        return active_outline(root, active) if (root := root_of(active)) and active.select_get() else None
    except MansardError:
        return None


class MANSARD_MT_block_shape(bpy.types.Menu):
    bl_label = "Shape"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for setting, names in (("shape", SHAPES), ("profile", PROFILES[:-1])):
            for name in names:
                setattr(layout.operator(_SET, text=name.title()), setting, name)
            layout.separator()


class MANSARD_MT_block_roof(bpy.types.Menu):
    bl_label = "Roof"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for name in ROOF_FORMS:
            layout.operator(_SET, text=name.title()).roof = name
        layout.separator()
        layout.operator(_SET, text="Turn the Ridge").roof = TURNED


class MANSARD_MT_block_pitch(bpy.types.Menu):
    bl_label = "Pitch"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for pitch in range(LEAST_PITCH, MOST_PITCH + 1, 5):
            layout.operator(_SET, text=f"{pitch}°").pitch = pitch


def _block_menus(layout: Any, outline: Outline) -> None:
    block = outline.block
    layout.menu("MANSARD_MT_block_shape", text=block.shape.title())
    family = block.roof if block.roof in ROOF_FORMS else form_of(block.roof).said
    layout.menu("MANSARD_MT_block_roof", text=family.title())
    if place_of(outline, PITCH) is not None:
        layout.menu("MANSARD_MT_block_pitch", text=f"{outline.pitch}°")


class ShapeTool(bpy.types.WorkSpaceTool):
    bl_space_type = "VIEW_3D"
    bl_context_mode = "OBJECT"
    bl_idname = "mansard.shape"
    bl_label = "Shape"
    bl_description = (
        "Click a block of a building to select it. Drag its walls or its roof, or Shift drag to move it.\n"
        "Ctrl click a wall to add a block there"
    )
    bl_icon = "ops.mesh.extrude_region_move"
    bl_widget = shape_gizmos.MANSARD_GGT_shape.bl_idname
    bl_keymap = (
        ("mansard.pick_block", {"type": "LEFTMOUSE", "value": "CLICK"}, None),
        ("mansard.pick_block", {"type": "LEFTMOUSE", "value": "CLICK", "ctrl": True}, {"properties": [("add", True)]}),
        ("mansard.drag_block", {"type": "LEFTMOUSE", "value": "CLICK_DRAG"}, {"properties": [*_DRAG.items()]}),
        (
            "mansard.drag_block",
            {"type": "LEFTMOUSE", "value": "CLICK_DRAG", "shift": True},
            {"properties": [*_DRAG.items(), ("grab", True)]},
        ),
        *(("mansard.delete_block", {"type": key, "value": "PRESS"}, None) for key in ("X", "DEL")),
    )

    @staticmethod
    def draw_settings(context: Any, layout: Any, _tool: Any) -> None:
        if not (outline := _outline(context)):
            layout.label(text="Click a block of a building")
            return
        layout.label(text=outline.label.capitalize(), translate=False)
        _block_menus(layout.row(align=True), outline)
        row = layout.row(align=True)
        row.prop(context.scene, "mansard_added_kind", text="")
        row.operator("mansard.add_block", text="", icon="ADD").kind = context.scene.mansard_added_kind
        layout.operator("mansard.delete_block", text="", icon="TRASH")
        layout.operator("mansard.set_size", text="Size")


class MANSARD_PT_shape(BuildingPanel):
    bl_label = "Shape"
    bl_parent_id = "MANSARD_PT_edit"
    bl_order = 1
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        row = layout.row(align=True)
        row.operator("wm.tool_set_by_id", text="Shape Tool", icon="MOD_BUILD").name = ShapeTool.bl_idname
        row.operator("mansard.set_size", text="Size")
        if outline := _outline(context):
            layout.label(text=outline.label.capitalize(), translate=False)
            _block_menus(layout.row(align=True), outline)
        row = layout.row(align=True)
        row.operator_menu_enum("mansard.add_block", "kind", text="Add")
        row.operator("mansard.delete_block", text="Delete")


CLASSES = (
    *(*block_operators.CLASSES, *drag_operators.CLASSES, *replace_with.CLASSES, *shape_gizmos.CLASSES),
    *(MANSARD_MT_block_shape, MANSARD_MT_block_roof, MANSARD_MT_block_pitch, MANSARD_PT_shape),
)


def register() -> None:
    """After its classes. With no interface there is no toolbar."""
    bpy.types.Scene.mansard_added_kind = bpy.props.EnumProperty(  # type: ignore[attr-defined]
        name="Add", description="What a Ctrl click or a + adds", items=block_operators.items_of(ADDED_KINDS)
    )
    if not bpy.app.background:
        bpy.utils.register_tool(ShapeTool, separator=True)


def unregister() -> None:
    if not bpy.app.background:
        bpy.utils.unregister_tool(ShapeTool)
    replace_with.forget_thumbnails()
    del bpy.types.Scene.mansard_added_kind  # type: ignore[attr-defined]
