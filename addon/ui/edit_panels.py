"""The panels for a building that stands, and the common edits in the right-click menu."""

from dataclasses import fields
from typing import Any

import bpy

from ...engine.conditions import CONDITIONS
from ...engine.networks.sampling import Sampler
from ...engine.restyling import ANY
from ..scene.building import root_of
from ..scene.views import CUT_KEY, has_risen
from .current import current_root, is_packed, selected_pieces
from .look_fields import pending
from .note_operators import stamp_of
from .panels import BuildingPanel, SidebarPanel, paragraph, thumbnail
from .piece_operators import PARTS
from .settings import HAS_TORCH

_SELECTED = ("block", "storey", "facade", "roof", "kind", "dressing")


class MANSARD_PT_edit(BuildingPanel):
    bl_label = "Edit"

    def draw_header_preset(self, context: Any) -> None:
        layout: Any = self.layout
        row = layout.row()
        row.active = False
        row.label(text=selected_pieces(context) or "whole building")

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        note = context.window_manager.mansard_note
        row = layout.row(align=True)
        row.scale_y = 1.2
        row.prop(note, "text", text="", placeholder="Say a change: blue roof")
        row.operator("mansard.note", text="", icon="PLAY")
        if note.stamp == stamp_of(current_root(context)):
            for text, icon in ((note.done, "CHECKMARK"), (note.not_done, "ERROR")):
                if text:
                    paragraph(layout, context, text, icon=icon, most=5)
        column = layout.column(align=True)
        row = column.row(align=True)
        row.scale_y = 1.3
        row.operator("mansard.regenerate", icon="FILE_REFRESH")
        row.operator("mansard.complete", icon="MOD_BUILD")
        row = column.row(align=True)
        row.operator("mansard.replace_with", text="Replace With…")
        row.operator("mansard.add_storey")


class _EditPanel(BuildingPanel):
    bl_parent_id = "MANSARD_PT_edit"
    bl_options = {"DEFAULT_CLOSED"}


def draw_paint(layout: Any, context: Any) -> None:
    look = context.scene.mansard_look
    row = layout.split(factor=0.28)
    thumbnail(row, look, "style")
    column = row.column(align=True)
    column.prop(look, "style", text="")
    for icon, material, colour in (("MOD_BUILD", "walls", "wall_colour"), ("HOME", "roofing", "roof_colour")):
        row = column.row(align=True)
        row.prop(look, material, text="", icon=icon)
        row.prop(look, colour, text="")
        if getattr(look, colour) != ANY:
            swatch = row.row(align=True)
            swatch.ui_units_x = 0.8
            swatch.prop(look, f"{colour}_swatch", text="")
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    for name in CONDITIONS:
        grid.prop(look, name, slider=True)
    column = layout.column(align=True)
    row = column.row(align=True)
    row.prop(look, "density", slider=True)
    row.operator("mansard.redo_dressing", text="", icon="FILE_REFRESH")
    row = column.row(align=True)
    row.prop(look, "furniture", slider=True)
    row.prop(look, "lights", text="", icon="LIGHT")
    row = layout.row(align=True)
    row.scale_y = 1.3
    for reach in ("selection", "block", "building"):
        row.operator("mansard.apply_look", text=reach.title(), depress=bool(pending(context.scene))).reach = reach
    if pending(context.scene):
        row.operator("mansard.drop_look", text="", icon="X")


class MANSARD_PT_paint(_EditPanel):
    bl_label = "Paint"
    bl_order = 2

    def draw(self, context: Any) -> None:
        draw_paint(self.layout, context)


class MANSARD_PT_pieces(_EditPanel):
    bl_label = "Pieces"
    bl_order = 5

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings, root = context.scene.mansard, current_root(context)
        layout.label(text="Select")
        grid = layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
        for part in _SELECTED:
            grid.operator("mansard.select", text=PARTS[part]).part = part
        row = layout.row(align=True)
        row.operator("mansard.lock", icon="LOCKED").locked = True
        row.operator("mansard.lock", text="Unlock", icon="UNLOCKED").locked = False
        row.operator("mansard.select", text="", icon="RESTRICT_SELECT_OFF").part = "locked"
        layout.label(text="Regenerate and Complete")
        layout.prop(settings, "edit_prompt", text="", placeholder="Steer: flat roof, balconies")
        row = layout.row()
        row.prop(settings, "remember_shape")
        row.prop(settings, "edit_seed")
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.operator("mansard.add_wing_box")
        grid.operator("mansard.grow_wing")
        grid.operator_menu_enum("mansard.add_piece", "kind")
        grid.operator("mansard.swap_kit")
        layout.operator("mansard.pack", text="Unpack" if is_packed(root) else "Pack").packed = not is_packed(root)


class MANSARD_PT_output(SidebarPanel):
    bl_label = "View and Export"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        if root := current_root(context):
            storey = root.get(CUT_KEY, 0)
            row = layout.row(align=True)
            label = f"Storey {storey}" if storey else "Cut Away"
            row.operator("mansard.cut_away", text=label, depress=bool(storey)).storey = int(not storey)
            for icon, next_storey in (("TRIA_DOWN", max(storey - 1, 1)), ("TRIA_UP", storey + 1)):
                row.operator("mansard.cut_away", text="", icon=icon).storey = next_storey
            row.prop(context.space_data.shading, "show_xray", text="", icon="XRAY")
            risen = has_risen(root)
            layout.operator("mansard.animate_rise", icon="PLAY", depress=risen).frames = 0 if risen else 100
        row = layout.row(align=True)
        row.operator("mansard.import_building", icon="IMPORT")
        row.operator("mansard.export_building", icon="EXPORT")


class MANSARD_PT_research(SidebarPanel):
    bl_label = "Research"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 9

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings = context.scene.mansard
        layout.row().prop(settings, "source", expand=True)
        column = layout.column(align=True)
        column.active = settings.source == "model"
        for setting in fields(Sampler):
            column.prop(settings, setting.name)
        for name in ("model", *["draft"] * bool(settings.model or settings.draft), *["backend"] * HAS_TORCH):
            layout.prop(settings, name)
        layout.operator("mansard.save_to_data_set")


class MANSARD_PT_render(SidebarPanel):
    bl_label = "Render a Data Set"
    bl_parent_id = "MANSARD_PT_research"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for name in ("source", "output", "size", "samples", "views"):
            layout.prop(context.scene.mansard, f"render_{name}")
        layout.row().prop(context.scene.mansard, "render_passes")
        layout.operator("mansard.render_folder", icon="RENDER_STILL")


class MANSARD_MT_select(bpy.types.Menu):
    bl_label = "Select Its"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for part in _SELECTED:
            layout.operator("mansard.select", text=PARTS[part]).part = part


def context_menu(menu: Any, context: Any) -> None:
    """At the head of Blender's own, on a building."""
    if root_of(context.active_object) is None:
        return
    layout = menu.layout.column()
    layout.operator_context = "INVOKE_DEFAULT"
    popup = layout.operator("wm.call_panel", text="Note…", icon="GREASEPENCIL")
    popup.name, popup.keep_open = "MANSARD_PT_note", False
    layout.operator("mansard.replace_with", text="Replace With…")
    layout.operator("mansard.regenerate", icon="FILE_REFRESH")
    layout.operator("mansard.complete", icon="MOD_BUILD")
    layout.menu("MANSARD_MT_select")
    layout.separator()
    layout.operator("mansard.add_storey")
    layout.operator_menu_enum("mansard.add_block", "kind")
    layout.operator("mansard.delete_block")
    layout.operator("mansard.fit_to_ground")
    layout.separator()


CLASSES = (
    MANSARD_PT_edit,
    MANSARD_PT_paint,
    MANSARD_PT_pieces,
    MANSARD_PT_output,
    MANSARD_PT_research,
    MANSARD_PT_render,
    MANSARD_MT_select,
)
