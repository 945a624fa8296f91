"""The Mansard tab of the 3D view's sidebar."""

import textwrap
from dataclasses import fields
from typing import Any

import bpy

from ..engine.networks.sampling import Sampler
from .job import SUMMARY_KEY
from .settings import HAS_TORCH
from .stepping import SteppedOperator

_PIXELS_PER_LETTER = 6.6


class SidebarPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Mansard"


def _building_of(context: Any) -> Any:
    """The parent empty of the building that the active object is, or is a piece of."""
    active = context.active_object
    return next((each for each in (active, active and active.parent) if each and SUMMARY_KEY in each), None)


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

        row = layout.row()
        row.scale_y = 1.6
        if SteppedOperator.progress is None:
            row.operator("mansard.generate", icon="HOME")
        else:
            row.progress(factor=SteppedOperator.progress, text="Esc to cancel")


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
        for name in ("cell_size", "low_detail", "model", *["backend"] * HAS_TORCH):
            layout.prop(settings, name)


class MANSARD_PT_building(SidebarPanel):
    bl_label = "Building"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return _building_of(context) is not None

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        root = _building_of(context)
        letters = max(12, int((context.region.width / context.preferences.system.ui_scale - 50) / _PIXELS_PER_LETTER))
        for paragraph in (
            f"“{root.get('mansard_prompt')}”, seed {root.get('mansard_seed')}",
            *root[SUMMARY_KEY].split("\n"),
        ):
            column = layout.column(align=True)
            column.alert, column.scale_y = not root.get("mansard_sound", True), 0.8
            for line in textwrap.wrap(paragraph[:1].upper() + paragraph[1:], letters):
                column.label(text=line, translate=False)


CLASSES = (MANSARD_PT_generate, MANSARD_PT_options, MANSARD_PT_building)
