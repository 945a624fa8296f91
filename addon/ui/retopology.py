"""The Retopologize button, its settings and its panel."""

from dataclasses import fields
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, StringProperty
from mathutils import Matrix

from ...engine.retopology.model import load_retopology_model
from ...engine.retopology.pipeline import retopology_steps
from ...engine.retopology.settings import BakeSettings, WeaveSettings
from ...engine.steps import relay, showing
from ..scene.baking import require_cycles
from ..scene.building import select
from ..scene.mesh_import import has_shape
from ..scene.new_data import with_ids
from ..scene.retopology_objects import REPORT_KEY, Finish, making_object, original_of
from .buttons import Job, Outcome, SteppedOperator
from .panels import SidebarPanel, main_button
from .settings import add_properties

# Between the original and the result, as a share of the original's width.
_SPACING = 0.15
_WEAVING = 0.6  # of the progress; baking takes the rest
_FIRST_SETTINGS = ("faces", "texture_size")


class MansardRetopologySettings(bpy.types.PropertyGroup):
    quads: BoolProperty(name="Quads", description="Merge pairs of triangles into quads", default=True)
    in_place: BoolProperty(name="In Place", description="Put the result over the original")
    model: StringProperty(name="Model", description="Leave empty for the shipped weaver", subtype="FILE_PATH")


add_properties(MansardRetopologySettings, WeaveSettings)
add_properties(MansardRetopologySettings, BakeSettings)


class MANSARD_OT_retopologize(SteppedOperator):
    """Make a light, unwrapped and baked mesh beside the active object. The original is not changed"""

    bl_idname = "mansard.retopologize"
    bl_label = "Retopologize"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        active = context.active_object
        return None if active and has_shape(active) and active.select_get() else "Select a mesh first"

    def job(self) -> Job:
        context: Any = bpy.context
        panel, active = context.scene.mansard_retopology, context.active_object
        settings, model = WeaveSettings.from_attributes(panel), load_retopology_model(bpy.path.abspath(panel.model))
        name, in_place = f"{active.name} retopo", panel.in_place
        finish = Finish(panel.quads, BakeSettings.from_attributes(panel).texture_size)
        if finish.texture_size:
            require_cycles()
        # Remeshed along the object's own axes, at its size in the world.
        location, rotation, _ = active.matrix_world.decompose()
        placed = Matrix.LocRotScale(location, rotation, None)
        inward, active_id, in_world = np.linalg.inv(np.array(placed)), active.session_uid, original_of([active])
        original = in_world.moved(inward)
        del panel, active  # they would not survive an undo
        weaving = retopology_steps(original.source, settings, model, original.materials)
        result = yield from relay(weaving, lambda share: _WEAVING * share)

        objects = with_ids(bpy.data.objects, [active_id])
        made = yield from showing(_WEAVING, making_object(result, original, name, finish, objects, inward))
        made.matrix_basis = placed @ made.matrix_basis
        if not in_place:
            made.location.x += (1 + _SPACING) * np.ptp(in_world.source[0][:, 0])
        context.scene.collection.objects.link(made)
        select([made])
        return Outcome("; ".join(result.summary()), not result.flaws)


class MANSARD_PT_retopology(SidebarPanel):
    bl_label = "Retopology"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        settings = context.scene.mansard_retopology
        column = layout.column(align=True)
        for name in dict.fromkeys([*_FIRST_SETTINGS, *(setting.name for setting in fields(WeaveSettings))]):
            row = column.row(align=True)
            row.active = name != "detail" or not settings.faces
            row.prop(settings, name)
        row = layout.row()
        row.prop(settings, "quads")
        row.prop(settings, "in_place")
        layout.prop(settings, "model")

        main_button(layout, MANSARD_OT_retopologize.bl_idname, "MOD_DECIM")
        if report := context.active_object and context.active_object.get(REPORT_KEY):
            column = layout.column(align=True)
            for line in report.splitlines():
                column.label(text=line.capitalize(), translate=False)
            layout.operator("mansard.add_to_kit", icon="ASSET_MANAGER")


CLASSES = (MansardRetopologySettings, MANSARD_OT_retopologize, MANSARD_PT_retopology)
