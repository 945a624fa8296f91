"""The Street panel and its buttons."""

from dataclasses import replace
from typing import Any

import bpy
from bpy.props import StringProperty

from ...engine.brief.facts import counted
from ...engine.errors import MansardError
from ..jobs.streets import Wishes, building_street
from ..scene.building import SUMMARY_KEY, root_of, select
from ..scene.curves import is_line
from ..scene.new_data import with_ids
from ..scene.piece_objects import LOCK_KEY
from ..scene.streets import LOT_KEY, source_of
from . import street_updates
from .buttons import Button, Job, Outcome, SteppedFileButton, SteppedOperator
from .current import first_selected
from .panels import SidebarPanel, main_button, paragraph
from .settings import chosen_kit, engine_options
from .street_fields import EXAMPLE, MansardStreet, current_fields, current_street, ground_for, is_terrain, wishes_for


def _building(source: Any, wishes: Wishes, ground: Any) -> Job:
    settings = bpy.context.scene.mansard  # type: ignore[union-attr]
    options = engine_options(settings) | {"density": round(settings.density, 2)}
    steps = building_street(source, wishes, ground, chosen_kit(settings), settings.instanced, **options)
    ground_ids = [ground.session_uid] if ground else []
    del source, ground, settings  # they would not survive an undo
    street, made = yield from steps
    street.mansard_street.take(wishes, next(iter(with_ids(bpy.data.objects, ground_ids)), None))
    return Outcome("; ".join(made.summary()), not (made.missing or made.unsound))


class MANSARD_OT_draw_street(Button):
    """Start a curve, and drag in the view to draw each road. A mesh that is selected becomes the ground"""

    bl_idname = "mansard.draw_street"
    bl_label = "Draw Street"

    def act(self, context: Any) -> str:
        scene, active = context.scene, context.active_object
        if active and active.select_get() and is_terrain(active):
            scene.mansard_ground = active
        curve = bpy.data.objects.new("street", data := bpy.data.curves.new("street", "CURVE"))
        data.dimensions = "3D"
        scene.collection.objects.link(curve)
        curve.show_in_front = True
        select([curve])
        bpy.ops.object.mode_set(mode="EDIT")
        # With nothing under the stroke, Blender would draw in the plane of the view.
        paint = scene.tool_settings.curve_paint_settings
        paint.curve_type, paint.depth_mode = "BEZIER", "SURFACE" if scene.mansard_ground else "CURSOR"
        if context.area and context.area.type == "VIEW_3D":
            bpy.ops.wm.tool_set_by_id(name="builtin.draw")
            if not scene.mansard_ground:
                bpy.ops.view3d.view_axis(type="TOP")
        return "Drag to draw a road, and then press Build Street"


class MANSARD_OT_build_street(SteppedOperator):
    """Line the active curve with buildings, or bring its street up to date. Those that you edited or locked stay"""

    bl_idname = "mansard.build_street"
    bl_label = "Build Street"

    street: StringProperty(options={"HIDDEN", "SKIP_SAVE"})  # its collection's name, if it is not the current one

    @classmethod
    def poll(cls, context: Any) -> bool:
        return (context.mode != "OBJECT" and is_line(context.edit_object)) or super().poll(context)

    def job(self) -> Job:
        context: Any = bpy.context
        if context.mode != "OBJECT":
            bpy.ops.object.mode_set(mode="OBJECT")
        street = bpy.data.collections.get((self.street, None)) or current_street(context)
        source, fields = (
            source_of(street) if street else context.active_object,
            (street or context.scene).mansard_street,
        )
        if not (source if street else is_line(source)):
            raise MansardError("This street's curve has been deleted" if street else "Select a curve, or draw a street")
        steps = _building(source, wishes_for(source, fields), ground_for(street, context.scene))
        del street, source, fields
        return (yield from steps)


class MANSARD_OT_import_map(SteppedFileButton):
    """Build a district about the 3D cursor, on the outlines of a GeoJSON file such as OpenStreetMap's"""

    bl_idname = "mansard.import_map"
    bl_label = "From Map"

    filter_glob: StringProperty(default="*.*json*", options={"HIDDEN"})

    def job(self) -> Job:
        scene: Any = bpy.context.scene
        fields = current_fields(bpy.context)
        wishes = replace(wishes_for(None, fields), map_file=self.filepath)
        # The example names buildings that no map is likely to have.
        wishes = replace(wishes, prompt="district") if wishes.prompt == EXAMPLE else wishes
        handle = bpy.data.objects.new(bpy.path.display_name_from_filepath(self.filepath), None)
        handle.location, handle.empty_display_size = scene.cursor.location, 10
        scene.collection.objects.link(handle)
        handle_id, steps = handle.session_uid, _building(handle, wishes, ground_for(current_street(bpy.context), scene))
        del scene, fields, handle
        try:
            outcome = yield from steps
        except BaseException:
            bpy.data.batch_remove([each for each in bpy.data.objects if each.session_uid == handle_id])
            raise
        select(with_ids(bpy.data.objects, [handle_id]))
        return outcome


def _of_a_street(objects: list[Any]) -> set[Any]:
    return {root for root in map(root_of, objects) if root and LOT_KEY in root}


class MANSARD_OT_lock_building(Button):
    """Keep the selected buildings as they stand when the street is updated, or free them again"""

    bl_idname = "mansard.lock_building"
    bl_label = "Lock Building"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None if _of_a_street(first_selected(context)) else "Select a building of a street"

    def act(self, context: Any) -> str:
        roots = _of_a_street(context.selected_objects)
        locking = not all(root.get(LOCK_KEY) for root in roots)
        for root in roots:
            root[LOCK_KEY] = locking
        return f"{'Locked' if locking else 'Unlocked'} {counted(len(roots), 'building')}"


class MANSARD_PT_street(SidebarPanel):
    bl_label = "Street"
    bl_parent_id = "MANSARD_PT_generate"
    bl_options = {"DEFAULT_CLOSED"}
    bl_order = 3

    @classmethod
    def register(cls) -> None:
        street_updates.register()

    @classmethod
    def unregister(cls) -> None:
        street_updates.unregister()

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        street, fields = current_street(context), current_fields(context)
        row = layout.row(align=True)
        row.operator("mansard.draw_street", icon="GREASEPENCIL")
        row.operator("mansard.import_map", icon="WORLD")
        layout.prop(fields, "prompt", text="", placeholder="Describe a settlement")
        layout.prop(*((fields, "ground") if street else (context.scene, "mansard_ground")))
        main_button(layout, "mansard.build_street", "OUTLINER_OB_CURVE")
        if street:
            row = layout.row()
            is_locked = any(root.get(LOCK_KEY) for root in _of_a_street(first_selected(context)))
            row.operator("mansard.lock_building", icon="LOCKED" if is_locked else "UNLOCKED", depress=is_locked)
            row.prop(fields, "live")
            for line in str(street.get(SUMMARY_KEY, "")).splitlines():
                paragraph(layout, context, line)


class MANSARD_PT_street_layout(SidebarPanel):
    bl_label = "Layout"
    bl_parent_id = "MANSARD_PT_street"

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        fields = current_fields(context)
        layout.use_property_split, layout.use_property_decorate = True, False
        column = layout.column(align=True)
        along = ("map_file",) if fields.map_file else ("density", "setback", "terraces", "sides")
        for name in ("seed", *along, "road", "road_width", "most", "furnished"):
            column.prop(fields, name)


CLASSES = (
    MansardStreet,
    MANSARD_OT_draw_street,
    MANSARD_OT_build_street,
    MANSARD_OT_import_map,
    MANSARD_OT_lock_building,
    MANSARD_PT_street,
    MANSARD_PT_street_layout,
)
