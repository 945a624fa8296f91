"""The Retopologize button, its settings and its panel."""

from dataclasses import fields
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, StringProperty
from mathutils import Matrix

from ...engine.retopology.model import load_retopology_model
from ...engine.retopology.pipeline import retopology_steps
from ...engine.retopology.settings import WeaveSettings
from ..export.merging import MeshArrays
from ..scene.building import select
from ..scene.evaluated import instances_shown
from ..scene.mesh_import import has_shape
from ..scene.new_data import with_ids
from ..scene.retopology_objects import REPORT_KEY, result_object, source_of
from .buttons import Job, Outcome, SteppedOperator
from .panels import SidebarPanel, main_button
from .settings import add_properties

# Between the original and the result, as a share of the original's width.
_SPACING = 0.15


class MansardRetopologySettings(bpy.types.PropertyGroup):
    quads: BoolProperty(name="Quads", description="Merge pairs of triangles that lie in one plane", default=True)
    in_place: BoolProperty(name="In Place", description="Put the result over the original, as for baking")
    model: StringProperty(name="Model", description="Leave empty for the shipped weaver", subtype="FILE_PATH")


add_properties(MansardRetopologySettings, WeaveSettings)


class MANSARD_OT_retopologize(SteppedOperator):
    """Make a light mesh from the active object, and put it beside it. The original is not changed"""

    bl_idname = "mansard.retopologize"
    bl_label = "Retopologize"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        active = context.active_object
        return None if active and has_shape(active) and active.select_get() else "Select a mesh first"

    def job(self) -> Job:
        context: Any = bpy.context
        panel, original = context.scene.mansard_retopology, context.active_object
        settings, model = WeaveSettings.from_attributes(panel), load_retopology_model(bpy.path.abspath(panel.model))
        name, quads, in_place = original.name, panel.quads, panel.in_place
        # Remeshed along the object's own axes, at its size in the world.
        location, rotation, _ = original.matrix_world.decompose()
        turn = np.array(rotation.to_matrix())
        points, rest = source = source_of([original])
        local = type(source)((points - location) @ turn, rest @ turn if rest.dtype.kind == "f" else rest)
        original_id = original.session_uid
        del panel, original  # they would not survive an undo
        result = yield from retopology_steps(local, settings, model)

        placed = Matrix.LocRotScale(location, rotation, None)
        originals = instances_shown(with_ids(bpy.data.objects, [original_id]), MeshArrays)
        made = result_object(result, f"{name} retopo", quads, originals, np.array(placed.inverted()))
        made.matrix_basis = placed @ made.matrix_basis
        if not in_place:
            made.location.x += (1 + _SPACING) * np.ptp(points[:, 0])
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
        for setting in fields(WeaveSettings):
            column.prop(settings, setting.name)
        row = layout.row()
        row.prop(settings, "quads")
        row.prop(settings, "in_place")
        layout.prop(settings, "model")

        main_button(layout, MANSARD_OT_retopologize.bl_idname, "MOD_DECIM")
        column = layout.column(align=True)
        for line in context.active_object.get(REPORT_KEY, "").splitlines() if context.active_object else ():
            column.label(text=line.capitalize(), translate=False)


CLASSES = (MansardRetopologySettings, MANSARD_OT_retopologize, MANSARD_PT_retopology)
