"""The buttons that work on rooms, and their sub-panel."""

from itertools import compress
from typing import Any

import bpy
import numpy as np
from bpy.props import EnumProperty

from ...engine.building.file import Building
from ...engine.errors import MansardError
from ...engine.looks.appearance import items_of
from ...engine.pipeline.results import Edit, EditSteps
from ...engine.rooms import PURPOSES, Room, rooms_of
from ...engine.rooms.assigning import give_purposes
from ...engine.rooms.selecting import repurpose, rooms_beside, rooms_chosen
from ...engine.soundness import checking_steps
from ...engine.steps import showing
from ..scene.building import SceneBuilding, editable, select
from ..scene.editing import apply_edit, edit_in_scene
from .buttons import Button, Job, Outcome, SteppedOperator
from .current import OnPieces, current_root
from .panels import BuildingPanel


def selected_rooms(standing: SceneBuilding) -> list[Room]:
    """Raises MansardError if the selection means none."""
    chosen = standing.among(bpy.context.selected_objects or ())
    if rooms := rooms_chosen(standing.building, items_of(standing.building)[chosen]):
        return rooms
    if not rooms_of(standing.building):
        raise MansardError("This building's rooms are not known yet. Press Give Purposes first")
    raise MansardError("Select a room's floor, a wall of it, or some of its furniture")


def _named(rooms: list[Room]) -> str:
    if len(rooms) > 1:
        return f"{len(rooms)} rooms"
    return f"The {rooms[0].kind or 'room'} on storey {rooms[0].storey + 1}"


def same_pieces(building: Building) -> EditSteps:
    report = yield from showing(0.5, checking_steps(building.pieces, building.grid))
    return Edit(building, report, 0, np.arange(len(building.pieces)), 0, excused=not report.sound)


class MANSARD_OT_select_room(OnPieces, Button):
    """Select the floor, walls and furniture of the rooms that the selection is in"""

    bl_idname = "mansard.select_room"
    bl_label = "Select Room"

    def act(self, context: Any) -> str:
        standing = editable(current_root(context))
        rooms, building = selected_rooms(standing), standing.building
        within = np.isin(rooms_beside(building, items_of(building)), [room.number for room in rooms]).any(axis=1)
        select(list(compress(standing.objects, within)), standing.root)
        return _named(rooms)


class MANSARD_OT_set_room_purpose(OnPieces, SteppedOperator):
    """Make the selected rooms into another kind, with its finishes and furniture. What you moved or added stays"""

    bl_idname = "mansard.set_room_purpose"
    bl_label = "Room Purpose"
    bl_property = "kind"

    kind: EnumProperty(name="Purpose", items=[(kind, kind.title(), "") for kind in PURPOSES])

    def job(self) -> Job:
        rooms, kind = list[Room](), self.kind

        def start(standing: SceneBuilding) -> EditSteps:
            rooms.extend(selected_rooms(standing))
            return same_pieces(repurpose(standing.building, rooms, kind))

        yield from edit_in_scene(current_root(bpy.context), start)
        return Outcome(f"{_named(rooms)}: now {kind}")


class MANSARD_OT_give_purposes(OnPieces, SteppedOperator):
    """Give a purpose to each room that has none, as in an imported or older building. No wall changes"""

    bl_idname = "mansard.give_purposes"
    bl_label = "Give Purposes"

    def job(self) -> Job:
        before = editable(current_root(bpy.context)).building
        after = give_purposes(before)
        if not (count := sum(bool(room.kind) for room in set(rooms_of(after)) - set(rooms_of(before)))):
            return Outcome("Every room has a purpose already")
        edit = yield from same_pieces(after)
        apply_edit(current_root(bpy.context), edit)
        return Outcome(f"{count} rooms have been given a purpose")


class MANSARD_PT_rooms(BuildingPanel):
    bl_label = "Rooms"
    bl_parent_id = "MANSARD_PT_edit"
    bl_order = 3
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.operator("mansard.select_room", icon="RESTRICT_SELECT_OFF")
        layout.operator_menu_enum("mansard.set_room_purpose", "kind", text="Purpose")
        row = layout.row(align=True)
        row.operator("mansard.furnish_room")
        row.operator("mansard.empty_room")
        layout.operator("mansard.give_purposes")


CLASSES = (MANSARD_OT_select_room, MANSARD_OT_set_room_purpose, MANSARD_OT_give_purposes, MANSARD_PT_rooms)
