"""The buttons that furnish and empty rooms. The panel for rooms shows them."""

from itertools import compress

import bpy
import numpy as np

from ...engine.catalogue import IS_SLAB
from ...engine.rooms.selecting import rooms_beside
from ...engine.steps import showing
from ..scene.building import SceneBuilding, select
from ..scene.furnishing import furnishing
from ..scene.replaced import set_aside_note
from .buttons import Job, Outcome, SteppedOperator
from .current import OnPieces, current_root
from .room_operators import selected_rooms


def _furnishing(density: float | None) -> Job:
    floors: list[str] = []

    def rooms_in(standing: SceneBuilding) -> list[int]:
        numbers, building = [room.number for room in selected_rooms(standing)], standing.building
        is_floor = IS_SLAB[building.pieces.classes] & np.isin(rooms_beside(building, building.pieces), numbers).any(
            axis=1
        )
        floors.extend(each.name for each in compress(standing.objects, is_floor))
        return numbers

    added, gone, aside = yield from showing(0.5, furnishing(current_root(bpy.context), rooms_in, density))
    # What was selected may be gone, and the next press should mean the same rooms.
    select([bpy.data.objects[name] for name in floors])
    return Outcome("; ".join([f"{added} items of furniture placed, and {gone} removed", *set_aside_note(aside)]))


class MANSARD_OT_furnish_room(OnPieces, SteppedOperator):
    """Furnish the selected rooms anew. What you moved, added or locked stays. Press again for another take"""

    bl_idname = "mansard.furnish_room"
    bl_label = "Furnish"

    def job(self) -> Job:
        return _furnishing(None)


class MANSARD_OT_empty_room(OnPieces, SteppedOperator):
    """Take the furniture out of the selected rooms, and keep it out. What you moved, added or locked stays"""

    bl_idname = "mansard.empty_room"
    bl_label = "Empty"

    def job(self) -> Job:
        return _furnishing(0)


CLASSES = (MANSARD_OT_furnish_room, MANSARD_OT_empty_room)
