"""The buttons that select, lock, add, check, dress and show a building's pieces."""

from dataclasses import replace
from itertools import compress
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, EnumProperty, IntProperty

from ...engine.brief.checking import not_built
from ...engine.brief.facts import miss_notes
from ...engine.brief.wishes import type_to_build
from ...engine.catalogue import CLASS_INDEX, CLASS_NAMES, IS_DRESSING
from ...engine.editing.selection import Places
from ...engine.editing.selection import select as parts_selected
from ...engine.errors import MansardError
from ...engine.massing.blocks import MAX_STOREYS, SIDES
from ...engine.reshaping import Blocks
from ...engine.site.checking import checking_on_site
from ...engine.soundness.surfaces import lattice_origin
from ...engine.steps import finish, showing
from ..jobs.generation import note_verdict
from ..kits.artists_looks import like_the_rest
from ..kits.looks import looks_of, making_meshes
from ..scene.building import SceneBuilding, editable, select
from ..scene.new_data import with_ids
from ..scene.packing import packing, unpack_all
from ..scene.piece_objects import LOCK_KEY
from ..scene.restyling import swapping
from ..scene.snapping import snapped
from ..scene.stored_numbers import CLASS_NUMBERS
from ..scene.views import animate_rise, cut_away
from .buttons import Button, Job, Outcome, SteppedOperator
from .current import OnBuilding, OnPieces, current_root, selected_roots
from .settings import chosen_kit

_ITEMS = [
    (name, name.replace("_", " ").title(), "", number)
    for name, number in zip(CLASS_NAMES, CLASS_NUMBERS.tolist(), strict=True)
]
# An item with no identifier heads a column.
CLASS_ITEMS: list[Any] = [
    *(("", "Pieces", ""), *compress(_ITEMS, ~IS_DRESSING)),
    *(("", "Dressing", ""), *sorted(compress(_ITEMS, IS_DRESSING))),
]
PARTS = {
    "storey": "Storey", "facade": "Façade", "roof": "Roof", "kind": "Class", "locked": "Locked", "block": "Block",
    "dressing": "Dressing",
}  # fmt: skip


class MANSARD_OT_select(OnPieces, Button):
    """Select the roof, the dressing, or the active piece's block, storey, façade or class. Shift adds"""

    bl_idname = "mansard.select"
    bl_label = "Select"

    part: EnumProperty(name="Part", items=[(name, label, "") for name, label in PARTS.items()])
    extend: BoolProperty(name="Extend", options={"SKIP_SAVE"})

    def invoke(self, context: Any, event: Any) -> Any:
        self.extend |= event.shift
        return self.execute(context)

    @staticmethod
    def _index(standing: SceneBuilding, active: Any) -> int:
        if active not in standing.objects:
            raise MansardError("Click a piece first, to say which")
        return standing.objects.index(active)

    def _masked(self, standing: SceneBuilding, active: Any) -> np.ndarray | None:
        """For the parts that take in dressing."""
        classes = standing.items.classes
        if self.part == "kind":
            return classes == classes[self._index(standing, active)]
        return {"locked": standing.locked, "dressing": IS_DRESSING[classes]}.get(self.part)

    def _wanted(self, standing: SceneBuilding, active: Any) -> dict[str, Any]:
        if self.part == "roof":
            return {"roof": True}
        index = self._index(standing, active)
        if index >= len(standing.building.pieces):
            raise MansardError("That is dressing. Click a piece of the building itself")
        places = Places(standing.building)
        if self.part == "block":
            blocks = Blocks(standing.building, places.context)
            if blocks.owners[index] < 0:
                raise MansardError("The active piece is in no block")
            return {"block": blocks.labels[blocks.owners[index]]}
        if self.part == "storey":
            return {"roof": True} if places.roof[index] else {"storey": places.storey[index]}
        if places.side[index] < 0:
            raise MansardError("The active piece is not on a façade")
        return {"facade": SIDES[places.side[index]]}

    def act(self, context: Any) -> str:
        standing, active = SceneBuilding(current_root(context)), context.active_object
        wanted: dict[str, Any] = {}
        if (chosen := self._masked(standing, active)) is None:
            chosen = parts_selected(standing.building, **(wanted := self._wanted(standing, active)))
        objects = [standing.objects[index] for index in np.flatnonzero(chosen)]
        select([active] * (active in objects) + objects + list(context.selected_objects) * self.extend, standing.root)
        return f"Selected {len(objects)} pieces" + (f" of the block “{wanted['block']}”" if "block" in wanted else "")


class MANSARD_OT_lock(OnPieces, Button):
    """Locked pieces are never replaced, lifted or given another kit"""

    bl_idname = "mansard.lock"
    bl_label = "Lock"

    locked: BoolProperty(name="Locked", default=True, options={"SKIP_SAVE"})

    def act(self, context: Any) -> str:
        standing = editable(current_root(context))
        pieces = [standing.objects[index] for index in np.flatnonzero(standing.among(context.selected_objects))]
        if not pieces:
            raise MansardError("Select the pieces to lock or unlock")
        for piece in pieces:
            piece[LOCK_KEY] = self.locked
        return f"{'Locked' if self.locked else 'Unlocked'} {len(pieces)} pieces"


class MANSARD_OT_add_piece(OnPieces, Button):
    """Add a piece, or an item of dressing, in the cell that holds the 3D cursor. A wall goes on the nearest side"""

    bl_idname = "mansard.add_piece"
    bl_label = "Add Piece"

    kind: EnumProperty(name="Class", items=CLASS_ITEMS, default=CLASS_NAMES[0])

    def act(self, context: Any) -> None:
        standing = editable(current_root(context))
        cursor = standing.in_file_frame(np.array(context.scene.cursor.location))
        piece = snapped(CLASS_INDEX[self.kind], cursor, lattice_origin(standing.building.pieces))
        field = "dressing" if IS_DRESSING[piece.classes[0]] else "pieces"
        building = replace(standing.building, **{field: piece + getattr(standing.building, field)})
        looks, which = looks_of(standing.kit, building)
        look = looks[which[0 if field == "pieces" else len(building.pieces)]]
        worn = like_the_rest(finish(making_meshes([look])), standing.unmoved)
        select(standing.add(piece, worn, np.zeros(1, int), building.grid))


class MANSARD_OT_check(OnBuilding, SteppedOperator):
    """Check the building as it now stands, against its brief too, and select the pieces at fault"""

    bl_idname = "mansard.check"
    bl_label = "Check"

    def job(self) -> Job:
        standing = SceneBuilding(current_root(bpy.context), packed_too=True)
        pieces = standing.building.pieces
        report = yield from showing(0.5, standing.during(checking_on_site(standing.building)))
        lines = [f"{'sound' if report.sound else 'UNSOUND'}, {len(pieces)} pieces, {report.rooms} rooms"]
        lines += [fault.message for fault in report.faults]
        if strays := standing.strays:
            lines.append(f"{len(strays)} joined or displaced objects, such as {strays[0]}, count as no piece")
        if brief := standing.building.brief:
            lines += miss_notes(not_built(standing.building, type_to_build(brief)))
        note_verdict(standing.root, lines, report.sound)
        objects = standing.pieces
        if faulty := [objects[index] for index in report.faulty_pieces if index < len(objects)]:
            select(faulty, standing.root)
        return Outcome("; ".join(lines), report.sound)


class MANSARD_OT_swap_kit(OnPieces, SteppedOperator):
    """Dress the selected buildings in the kit chosen above. Locked pieces, and those you have changed, keep theirs"""

    bl_idname = "mansard.swap_kit"
    bl_label = "Swap Kit"
    on_each = True

    def job(self) -> Job:
        context: Any = bpy.context
        count, kept, _ = yield from showing(0.5, swapping(selected_roots(context), chosen_kit(context.scene.mansard)))
        return Outcome(f"{count} pieces took the kit" + f"; {kept} that are locked or changed kept theirs" * bool(kept))


class MANSARD_OT_pack(OnBuilding, SteppedOperator):
    """Turn the selected buildings' pieces into instances, which keep a street light, or back into objects to edit"""

    bl_idname = "mansard.pack"
    bl_label = "Pack"

    packed: BoolProperty(name="Packed", default=True, options={"SKIP_SAVE"})

    def job(self) -> Job:
        ids = [root.session_uid for root in selected_roots(bpy.context)]
        if self.packed:
            count = yield from packing(ids)
        else:
            count = unpack_all(with_ids(bpy.data.objects, ids))
        select(with_ids(bpy.data.objects, ids))
        return Outcome(f"{count:,} pieces are now {'instances' if self.packed else 'objects'}")


class MANSARD_OT_cut_away(OnPieces, Button):
    """Hide the roof and everything above a storey"""

    bl_idname = "mansard.cut_away"
    bl_label = "Cut Away"

    storey: IntProperty(name="Storey", description="0 shows all again", min=0, max=MAX_STOREYS, default=1)

    def act(self, context: Any) -> None:
        cut_away(current_root(context), self.storey)


class MANSARD_OT_animate_rise(OnPieces, Button):
    """Make the pieces appear one after another, in the order they were generated. Play the timeline to watch"""

    bl_idname = "mansard.animate_rise"
    bl_label = "Animate Rise"
    bl_options = {"REGISTER", "UNDO"}

    frames: IntProperty(name="Frames", description="0 removes the animation", min=0, max=10_000, default=100)

    def act(self, context: Any) -> None:
        animate_rise(current_root(context), self.frames)


CLASSES = (
    *(MANSARD_OT_select, MANSARD_OT_lock, MANSARD_OT_add_piece, MANSARD_OT_check),
    *(MANSARD_OT_swap_kit, MANSARD_OT_pack, MANSARD_OT_cut_away, MANSARD_OT_animate_rise),
)
