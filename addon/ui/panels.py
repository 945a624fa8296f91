"""The Mansard tab of the 3D view's sidebar: the bases of its panels, and the one that generates."""

import textwrap
from typing import Any

import bpy

from ...engine.brief.document import value_at
from ..scene.building import SOUND_KEY, SUMMARY_KEY, root_of
from ..scene.variations import GROUP_KEY
from . import rehearsal
from .brief_fields import LABELS, name_of, understood
from .buttons import SteppedOperator
from .current import current_root
from .settings import OWN_KIT

_PIXELS_PER_LETTER = 6.2
_THUMBNAIL, _GALLERY = 3.2, 3.1  # rows high
_PICTURED = 0.52  # of the panel's width
# Lines of a summary that the result shows besides its first. The rest say again what was understood.
_NEWS = ("Not built", "Not checked", "No type", "asked for", "an edit cannot")


class SidebarPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Mansard"


class BuildingPanel(SidebarPanel):
    @classmethod
    def poll(cls, context: Any) -> bool:
        return current_root(context) is not None


def main_button(layout: Any, operator: str, icon: str) -> None:
    """While any job runs, its progress stands in the button's place."""
    row = layout.row()
    row.scale_y = 1.5
    if SteppedOperator.progress is None:
        row.operator(operator, icon=icon)
    else:
        row.progress(factor=SteppedOperator.progress, text="Esc to cancel")


def paragraph(
    layout: Any,
    context: Any,
    text: str,
    alert: bool = False,
    icon: str = "NONE",
    most: int | None = None,
    share: float = 1.0,
) -> None:
    """Of at `most` so many lines, in a column that has a `share` of the panel's width."""
    width = share * (context.region.width / context.preferences.system.ui_scale - 46) - 22 * (icon != "NONE")
    column = layout.column(align=True)
    column.alert, column.scale_y = alert, 0.8
    letters = max(12, int(width / _PIXELS_PER_LETTER))
    for number, line in enumerate(textwrap.wrap(text[:1].upper() + text[1:], letters, max_lines=most, placeholder="…")):
        column.label(text=line, translate=False, icon="BLANK1" if number and icon != "NONE" else icon)


def thumbnail(layout: Any, fields: Any, name: str) -> None:
    """Of a field's value. A click shows them all."""
    layout.template_icon_view(fields, name, show_labels=True, scale=_THUMBNAIL, scale_popup=_GALLERY)


def _understood(layout: Any, context: Any) -> None:
    row, (_, _, said, doubts) = layout.split(factor=_PICTURED), understood(context.scene)
    thumbnails = row.row(align=True)
    for name in ("type", "style"):
        thumbnail(thumbnails, context.scene.mansard_brief, name)
    words = row.column()
    words.active = bool(said)
    paragraph(words, context, said or "Describe a building, or pick its type", most=4, share=1 - _PICTURED)
    if doubts:
        paragraph(layout, context, ". ".join(doubts), icon="QUESTION", most=2)


def _result(layout: Any, context: Any, root: Any) -> None:
    # A console may not spell "²", and Blender can.
    first, *rest = str(root.get(SUMMARY_KEY, "")).replace(" sq m", "\N{NO-BREAK SPACE}m²").splitlines() or [""]
    is_sound, box = root.get(SOUND_KEY, True), layout.box().column(align=True)
    row = box.row(align=True)
    row.alert = not is_sound
    row.label(text=root.name, icon="CHECKMARK" if is_sound else "ERROR", translate=False)
    row.operator("mansard.check", text="", icon="VIEWZOOM", emboss=False)
    paragraph(box, context, first, most=2, share=0.96)
    if news := [line for line in rest if line.startswith(_NEWS) or not is_sound]:
        paragraph(box, context, ". ".join(news), icon="INFO", most=4, share=0.96)


class MANSARD_PT_generate(SidebarPanel):
    bl_label = "Generate"

    def draw_header_preset(self, context: Any) -> None:
        layout: Any = self.layout
        layout.emboss = "NONE"
        layout.popover("MANSARD_PT_presets", text="", icon="PRESET")

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings = context.scene.mansard
        if not bpy.app.background:
            rehearsal.begin()
        row = layout.row(align=True)
        row.scale_y = 1.2
        row.prop(settings, "prompt", text="", placeholder="Describe a building")
        row.operator_menu_enum("mansard.use_example", "prompt", text="", icon="DOWNARROW_HLT")
        _understood(layout, context)
        column = layout.column(align=True)
        main_button(column, "mansard.generate", "HOME")
        row = column.row(align=True)
        row.prop(settings, "seed")
        row.operator("mansard.new_seed", text="", icon="FILE_REFRESH")
        if GROUP_KEY in (root_of(context.active_object) or ()):
            row.operator("mansard.keep_variation", icon="CHECKMARK")
        else:
            row.operator("mansard.variations")
        if root := current_root(context):
            _result(layout, context, root)


class MANSARD_PT_brief(SidebarPanel):
    bl_label = "Brief and Settings"
    bl_parent_id = "MANSARD_PT_generate"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 1

    def draw_header_preset(self, context: Any) -> None:
        layout: Any = self.layout
        if understood(context.scene).corrected:
            layout.operator("mansard.follow_prompt", text="Corrected", icon="X", emboss=False)

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        fields, (brief, corrected, said, doubts) = context.scene.mansard_brief, understood(context.scene)
        for line in (said, *doubts):
            paragraph(layout, context, line)
        column = layout.column(align=True)
        for path, label in LABELS.items():
            split = column.split(factor=0.4, align=True)
            split.label(text=label)
            row = split.row(align=True)
            row.active = (has_value := value_at(brief, path) is not None) or path in corrected
            row.prop(fields, name_of(path), text="")
            if path.endswith("colour") and has_value:
                row.prop(fields, f"{name_of(path)}_swatch", text="")
            if path in corrected:
                row.operator("mansard.follow_prompt", text="", icon="X").path = path
        settings, column = context.scene.mansard, layout.column()
        column.use_property_split, column.use_property_decorate = True, False
        for name in ("kit", *["kit_file"] * (settings.kit == OWN_KIT), *_SETTINGS):
            column.prop(settings, name)


_SETTINGS = ("density", "furniture", "variations", "cell_size", "lights", "low_detail", "instanced")

CLASSES = (MANSARD_PT_generate, MANSARD_PT_brief)
