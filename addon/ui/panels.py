"""The Mansard tab of the 3D view's sidebar."""

import textwrap
from dataclasses import fields
from typing import Any

import bpy

from ...engine.brief.document import value_at
from ...engine.conditions import CONDITIONS
from ...engine.networks.sampling import Sampler
from ...engine.restyling import ANY
from ..scene.building import SOUND_KEY, SUMMARY_KEY, root_of
from ..scene.variations import GROUP_KEY
from ..scene.views import CUT_KEY, has_risen
from .brief_fields import LABELS, name_of, understood
from .buttons import SteppedOperator
from .current import current_root, is_packed
from .look_fields import pending
from .piece_operators import PARTS
from .settings import HAS_TORCH, OWN_KIT

_PIXELS_PER_LETTER = 6.6


class SidebarPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Mansard"


def main_button(layout: Any, operator: str, icon: str) -> None:
    """While any job runs, its progress stands in the button's place."""
    row = layout.row()
    row.scale_y = 1.6
    if SteppedOperator.progress is None:
        row.operator(operator, icon=icon)
    else:
        row.progress(factor=SteppedOperator.progress, text="Esc to cancel")


def paragraph(layout: Any, context: Any, text: str, alert: bool = False) -> None:
    letters = max(12, int((context.region.width / context.preferences.system.ui_scale - 50) / _PIXELS_PER_LETTER))
    column = layout.column(align=True)
    column.alert, column.scale_y = alert, 0.8
    for line in textwrap.wrap(text[:1].upper() + text[1:], letters):
        column.label(text=line, translate=False)


class MANSARD_PT_generate(SidebarPanel):
    bl_label = "Mansard"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings = context.scene.mansard
        column = layout.column(align=True)
        column.prop(settings, "prompt", text="", placeholder="Describe a building")
        column.operator_menu_enum("mansard.use_example", "prompt")
        row = layout.row(align=True)
        row.prop(settings, "seed")
        row.operator("mansard.new_seed", text="", icon="FILE_REFRESH")
        layout.row().prop(settings, "source", expand=True)
        layout.prop(settings, "kit")
        if settings.kit == OWN_KIT:
            layout.prop(settings, "kit_file", text="")

        main_button(layout, "mansard.generate", "HOME")
        for operator, setting in (("variations", "variations"), ("fill_blockout", "storeys")):
            row = layout.row(align=True)
            row.operator(f"mansard.{operator}")
            row.prop(settings, setting)
        if GROUP_KEY in (root_of(context.active_object) or ()):
            layout.operator("mansard.keep_variation", icon="CHECKMARK")
        row = layout.row()
        row.operator("mansard.import_building", icon="IMPORT")
        row.prop(settings, "instanced")


def _brief_fields(layout: Any, context: Any, said: bool) -> None:
    """Those that the prompt or the artist has set, or the rest."""
    fields, (brief, corrected, _) = context.scene.mansard_brief, understood(context.scene)
    column = layout.column(align=True)
    for path, label in LABELS.items():
        has_value = value_at(brief, path) is not None
        if said != (has_value or path in corrected):
            continue
        split = column.split(factor=0.4, align=True)
        split.label(text=label)
        row = split.row(align=True)
        row.prop(fields, name_of(path), text="")
        if path.endswith("colour") and has_value:
            row.prop(fields, f"{name_of(path)}_swatch", text="")
        if path in corrected:
            row.operator("mansard.follow_prompt", text="", icon="X").path = path


class MANSARD_PT_brief(SidebarPanel):
    bl_label = "Brief"
    bl_parent_id = "MANSARD_PT_generate"

    def draw_header_preset(self, context: Any) -> None:
        layout: Any = self.layout
        if understood(context.scene).corrected:
            layout.operator("mansard.follow_prompt", text="Corrected", icon="X", emboss=False)

    def draw(self, context: Any) -> None:
        _brief_fields(self.layout, context, said=True)
        for note in understood(context.scene).notes:
            paragraph(self.layout, context, note)


class MANSARD_PT_open_fields(SidebarPanel):
    bl_label = "Left Open"
    bl_parent_id = "MANSARD_PT_brief"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        _brief_fields(self.layout, context, said=False)


class MANSARD_PT_options(SidebarPanel):
    bl_label = "Sampler and Options"
    bl_parent_id = "MANSARD_PT_generate"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings = context.scene.mansard
        column = layout.column(align=True)
        column.active = settings.source == "model"
        for setting in fields(Sampler):
            column.prop(settings, setting.name)
        for name in (
            "density",
            "cell_size",
            "low_detail",
            "model",
            *["draft"] * bool(settings.model or settings.draft),
            *["backend"] * HAS_TORCH,
        ):
            layout.prop(settings, name)


class BuildingPanel(SidebarPanel):
    @classmethod
    def poll(cls, context: Any) -> bool:
        return current_root(context) is not None


class MANSARD_PT_building(BuildingPanel):
    bl_label = "Building"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        root = current_root(context)
        row = layout.row(align=True)
        row.operator("mansard.check")
        row.operator("mansard.swap_kit")
        row.operator("mansard.pack", text="Unpack" if is_packed(root) else "Pack").packed = not is_packed(root)
        made = f"“{root['mansard_prompt']}”, seed {root.get('mansard_seed')}" if "mansard_prompt" in root else root.name
        # A console may not spell "²", and Blender can.
        for line in (*root.get(SUMMARY_KEY, "").replace(" sq m", "\N{NO-BREAK SPACE}m²").splitlines(), made):
            paragraph(layout, context, line, not root.get(SOUND_KEY, True))


class MANSARD_PT_look(BuildingPanel):
    bl_label = "Look"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        look = context.scene.mansard_look
        column = layout.column(align=True)
        for label, *names in (
            ("Style", "style"),
            ("Walls", "walls", "wall_colour"),
            ("Roof", "roofing", "roof_colour"),
        ):
            split = column.split(factor=0.2, align=True)
            split.label(text=label)
            row = split.row(align=True)
            for name in names:
                row.prop(look, name, text="")
                if name.endswith("colour") and getattr(look, name) != ANY:
                    swatch = row.row(align=True)
                    swatch.ui_units_x = 1
                    swatch.prop(look, f"{name}_swatch", text="")
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        for name in CONDITIONS:
            grid.prop(look, name, slider=True)
        row = layout.row(align=True)
        row.prop(look, "density", slider=True)
        row.operator("mansard.redo_dressing", text="", icon="FILE_REFRESH")
        row = layout.row(align=True)
        row.scale_y = 1.4
        row.operator("mansard.apply_look", icon="BRUSH_DATA", depress=bool(pending(context.scene)))
        if pending(context.scene):
            row.operator("mansard.drop_look", text="", icon="X")


class MANSARD_PT_edit(BuildingPanel):
    bl_label = "Edit"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings = context.scene.mansard
        layout.label(text="Select:")
        grid = layout.grid_flow(row_major=True, columns=3, even_columns=True, align=True)
        for part in ("block", "storey", "facade", "roof", "kind", "dressing"):
            grid.operator("mansard.select", text=PARTS[part]).part = part
        row = layout.row(align=True)
        row.operator("mansard.lock", icon="LOCKED").locked = True
        row.operator("mansard.lock", text="Unlock", icon="UNLOCKED").locked = False
        row.operator("mansard.select", text="", icon="RESTRICT_SELECT_OFF").part = "locked"
        layout.prop(settings, "edit_prompt", text="", placeholder="Optional: flat roof, balconies")
        row = layout.row(align=True)
        row.scale_y = 1.4
        row.operator("mansard.regenerate", icon="FILE_REFRESH")
        row.operator("mansard.complete", icon="MOD_BUILD")
        row = layout.row()
        row.prop(settings, "remember_shape")
        row.prop(settings, "edit_seed")
        grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
        grid.operator("mansard.add_storey")
        grid.operator_menu_enum("mansard.add_piece", "kind")
        grid.operator("mansard.add_wing_box")
        grid.operator("mansard.grow_wing")


class MANSARD_PT_output(BuildingPanel):
    bl_label = "View and Export"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        root = current_root(context)
        storey = root.get(CUT_KEY, 0)
        row = layout.row(align=True)
        row.operator(
            "mansard.cut_away", text=f"Storey {storey}" if storey else "Cut Away", depress=bool(storey)
        ).storey = int(not storey)
        for icon, next_storey in (("TRIA_DOWN", max(storey - 1, 1)), ("TRIA_UP", storey + 1)):
            row.operator("mansard.cut_away", text="", icon=icon).storey = next_storey
        row.prop(context.space_data.shading, "show_xray", text="", icon="XRAY")
        risen = has_risen(root)
        layout.operator("mansard.animate_rise", icon="PLAY", depress=risen).frames = 0 if risen else 100
        row = layout.row(align=True)
        row.operator("mansard.export_building", icon="EXPORT")
        row.operator("mansard.save_to_data_set")


class MANSARD_PT_render(SidebarPanel):
    bl_label = "Render a Data Set"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        for name in ("source", "output", "size", "samples", "views"):
            layout.prop(context.scene.mansard, f"render_{name}")
        layout.row().prop(context.scene.mansard, "render_passes")
        layout.operator("mansard.render_folder", icon="RENDER_STILL")


# The Building panel's height varies, so it comes after the buttons that are pressed again and again.
CLASSES = (
    MANSARD_PT_generate,
    MANSARD_PT_brief,
    MANSARD_PT_open_fields,
    MANSARD_PT_options,
    MANSARD_PT_building,
    MANSARD_PT_look,
    MANSARD_PT_edit,
    MANSARD_PT_output,
    MANSARD_PT_render,
)
