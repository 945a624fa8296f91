"""The buttons that work on a building that stands."""

import zlib
from dataclasses import replace
from itertools import product
from typing import Any

import bpy
import numpy as np
from bpy.props import BoolProperty, EnumProperty, IntProperty
from mathutils import Matrix

from ..engine.editing.growth import storey_steps, wing_steps
from ..engine.editing.inpainting import inpainting_steps
from ..engine.editing.refill import EditSteps
from ..engine.editing.selection import SIDES, Parts
from ..engine.editing.selection import select as parts_selected
from ..engine.errors import MansardError
from ..engine.generation import MAX_SEED
from ..engine.massing import MAX_STOREYS
from ..engine.piece_classes import CELL, CLASS_INDEX, CLASS_NAMES, HALF_EXTENTS
from ..engine.pieces import Pieces
from ..engine.soundness import check
from ..engine.soundness.surfaces import lattice_origin
from .current import OnBuilding, current_root
from .editing import edit_in_scene, swap_kit
from .job import note_verdict
from .looks import looks_of, mesh_of
from .scene_building import LOCK_KEY, TO_METRES, SceneBuilding, poses_of, root_of, select
from .settings import chosen_kit, engine_options
from .stepping import Button, Job, Outcome, SteppedOperator
from .views import animate_rise, cut_away

WING_KEY = "mansard_wing_box"
CLASS_ITEMS = [(name, name.replace("_", " ").title(), "") for name in CLASS_NAMES]

_LAST_KEY = "mansard_last_completed"


class _EditOperator(OnBuilding, SteppedOperator):
    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        raise NotImplementedError

    def job(self) -> Job:
        def start(standing: SceneBuilding) -> EditSteps:
            settings = bpy.context.scene.mansard  # type: ignore[union-attr]
            return self.start(standing, settings.edit_prompt, settings.edit_seed, **engine_options(settings))

        edit = yield from edit_in_scene(current_root(bpy.context), start)
        if not len(edit.added) and not edit.removed:
            return Outcome("Nothing is missing", edit.report.sound)
        settings = bpy.context.scene.mansard  # type: ignore[union-attr]
        settings.edit_seed = (settings.edit_seed + 1) % MAX_SEED
        return Outcome("; ".join(edit.summary()), edit.report.sound and not edit.missed)


class MANSARD_OT_regenerate(_EditOperator):
    """Make the selected pieces anew, except locked ones. Press again for another take"""

    bl_idname = "mansard.regenerate"
    bl_label = "Regenerate"

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        chosen = standing.among(bpy.context.selected_objects or ())
        if not chosen.any():
            raise MansardError("Select the pieces to regenerate")
        if not (chosen & ~standing.locked).any():
            raise MansardError("All of the selected pieces are locked")
        return inpainting_steps(standing.building, chosen & ~standing.locked, prompt, seed, **options)


class MANSARD_OT_complete(_EditOperator):
    """Close the holes and add what is missing. No piece that stands is changed. Press again for another take"""

    bl_idname = "mansard.complete"
    bl_label = "Complete"

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        building, selected = standing.building, standing.among(bpy.context.selected_objects or ())
        if selected.any() and standing.root.get(_LAST_KEY) == _take(standing):
            return inpainting_steps(building, selected & ~standing.locked, prompt, seed, **options)
        if not bpy.context.scene.mansard.remember_shape:  # type: ignore[union-attr]
            building = replace(building, massing=None)
        return inpainting_steps(building, None, prompt, seed, **options)

    def job(self) -> Job:
        seed = bpy.context.scene.mansard.edit_seed  # type: ignore[union-attr]
        outcome = yield from super().job()
        if outcome.fine and seed != bpy.context.scene.mansard.edit_seed:  # type: ignore[union-attr]
            root = current_root(bpy.context)
            root[_LAST_KEY] = _take(SceneBuilding(root))
        return outcome


def _take(standing: SceneBuilding) -> str:
    """Equal only while the building and the selection are as Complete left them."""
    selected = standing.among(bpy.context.selected_objects or ())
    return f"{zlib.crc32(standing.matrices.tobytes() + selected.tobytes()):x}"


class MANSARD_OT_add_storey(_EditOperator):
    """Lift the roof, and build a storey under it"""

    bl_idname = "mansard.add_storey"
    bl_label = "Add Storey"

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        return storey_steps(standing.building, prompt, seed, locked=standing.locked, **options)


class MANSARD_OT_add_wing_box(OnBuilding, Button):
    """Add a box beside the building. Move and scale it to where a wing should be, then press Grow Wing"""

    bl_idname = "mansard.add_wing_box"
    bl_label = "Wing Box"

    def act(self, context: Any) -> None:
        standing = SceneBuilding(current_root(context))
        places = standing.building.pieces.positions
        if not len(places):
            raise MansardError("The building has no pieces")
        origin = lattice_origin(standing.building.pieces)
        # It sticks out from a long side.
        out = np.eye(3)[np.ptp(places[:, :2], axis=0).argmin()]
        cell = np.rint((places[(places @ out).argmax()] - origin) / CELL + 1.6 * out) * [1, 1, 0] + [0, 0, 1]
        box = bpy.data.objects.new("wing", None)
        box.empty_display_type, box.show_in_front, box[WING_KEY] = "CUBE", True, True
        box.parent = standing.root
        half = np.abs(np.add(out, [1.5, 1.5, 1]) * CELL * TO_METRES)
        centre = (origin + cell * CELL) * TO_METRES
        box.matrix_basis = Matrix(standing.frame.tolist()) @ Matrix.LocRotScale(centre.tolist(), None, half.tolist())
        standing.root.users_collection[0].objects.link(box)
        select([box])


class MANSARD_OT_grow_wing(_EditOperator):
    """Grow a wing into the selected box: a Wing Box, or any mesh selected along with the building"""

    bl_idname = "mansard.grow_wing"
    bl_label = "Grow Wing"

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        selected: Any = bpy.context.selected_objects
        boxes = [each for each in selected if WING_KEY in each or (each.type == "MESH" and not root_of(each))]
        if len(boxes) != 1:
            raise MansardError("Select one box for the wing. Wing Box adds one")
        (box,) = boxes
        corners = np.array(box.bound_box if box.type == "MESH" else list(product((-1, 1), repeat=3)), float)
        matrix = np.array(box.matrix_world)
        corners *= 1 if box.type == "MESH" else box.empty_display_size
        points = standing.in_file_frame(corners @ matrix[:3, :3].T + matrix[:3, 3])
        self._box = box.session_uid
        bounds = [*points.min(axis=0), *points.max(axis=0)]
        return wing_steps(standing.building, bounds, prompt, seed, locked=standing.locked, **options)

    def job(self) -> Job:
        outcome = yield from super().job()
        layer: Any = bpy.context.view_layer
        for box in [each for each in layer.objects if each.session_uid == self._box]:
            if WING_KEY in box and not box.children:
                bpy.data.objects.remove(box)
            else:
                box.hide_set(True)
                box.hide_render = True
        return outcome


class MANSARD_OT_select(OnBuilding, Button):
    """Select the roof, or the storey, façade or class of the active piece. Shift adds to the selection"""

    bl_idname = "mansard.select"
    bl_label = "Select"

    part: EnumProperty(
        name="Part",
        items=[
            (name, label, "")
            for name, label in (
                ("storey", "Storey"),
                ("facade", "Façade"),
                ("roof", "Roof"),
                ("kind", "Class"),
                ("locked", "Locked"),
            )
        ],
    )
    extend: BoolProperty(name="Extend", options={"SKIP_SAVE"})

    def invoke(self, context: Any, event: Any) -> Any:
        self.extend |= event.shift
        return self.execute(context)

    def _wanted(self, standing: SceneBuilding, active: Any) -> dict[str, Any]:
        if self.part == "roof":
            return {"roof": True}
        if active not in standing.objects:
            raise MansardError("Click a piece first, to say which")
        index = standing.objects.index(active)
        if self.part == "kind":
            return {"kind": CLASS_NAMES[standing.building.pieces.classes[index]]}
        parts = Parts(standing.building)
        if self.part == "storey":
            return {"roof": True} if parts.roof[index] else {"storey": parts.storey[index]}
        if parts.side[index] < 0:
            raise MansardError("The active piece is not on a façade")
        return {"facade": SIDES[parts.side[index]]}

    def act(self, context: Any) -> str:
        standing, active = SceneBuilding(current_root(context)), context.active_object
        chosen = (
            standing.locked
            if self.part == "locked"
            else parts_selected(standing.building, **self._wanted(standing, active))
        )
        objects = [standing.objects[index] for index in np.flatnonzero(chosen)]
        select([active] * (active in objects) + objects + list(context.selected_objects) * self.extend, standing.root)
        return f"Selected {len(objects)} pieces"


class MANSARD_OT_lock(OnBuilding, Button):
    """Locked pieces are never replaced, lifted or given another kit"""

    bl_idname = "mansard.lock"
    bl_label = "Lock"

    locked: BoolProperty(name="Locked", default=True, options={"SKIP_SAVE"})

    def act(self, context: Any) -> str:
        standing = SceneBuilding(current_root(context))
        pieces = [standing.objects[index] for index in np.flatnonzero(standing.among(context.selected_objects))]
        if not pieces:
            raise MansardError("Select the pieces to lock or unlock")
        for piece in pieces:
            piece[LOCK_KEY] = self.locked
        return f"{'Locked' if self.locked else 'Unlocked'} {len(pieces)} pieces"


class MANSARD_OT_add_piece(OnBuilding, Button):
    """Add a piece to the building, on its grid by the 3D cursor"""

    bl_idname = "mansard.add_piece"
    bl_label = "Add Piece"

    kind: EnumProperty(name="Class", items=CLASS_ITEMS)

    def act(self, context: Any) -> None:
        standing, index = SceneBuilding(current_root(context)), CLASS_INDEX[self.kind]
        run, width, rise = HALF_EXTENTS[index]
        # On a cell's side or corner if it is thin that way, and resting on the floor.
        offset = np.array([CELL / 2 * (run < 200), CELL / 2 * (width != 200), rise * (rise > 20)])
        origin = lattice_origin(standing.building.pieces)
        cursor = standing.in_file_frame(np.array([context.scene.cursor.location])) - origin
        cell = np.floor(cursor / CELL + [0.5, 0.5, 0.1] - offset * [1, 1, 0] / CELL)
        piece = Pieces.upright(np.array([index]), origin + cell * CELL + offset, np.zeros(1, int))
        (look,) = looks_of(standing.kit, piece, np.zeros(1, int))
        select([standing.add(self.kind, mesh_of(look), poses_of(piece)[0])])


class MANSARD_OT_check(OnBuilding, Button):
    """Check the building as it now stands, and select the pieces at fault"""

    bl_idname = "mansard.check"
    bl_label = "Check"

    def act(self, context: Any) -> str:
        standing = SceneBuilding(current_root(context))
        report = check(standing.building.pieces)
        lines = [f"{'sound' if report.sound else 'UNSOUND'}, {len(standing.objects)} pieces, {report.rooms} rooms"]
        lines += [fault.message for fault in report.faults]
        note_verdict(standing.root, lines, report.sound)
        if report.faulty_pieces:
            select([standing.objects[index] for index in report.faulty_pieces], standing.root)
        return "; ".join(lines)


class MANSARD_OT_swap_kit(OnBuilding, Button):
    """Dress the building in the kit chosen above. Locked pieces, and those whose mesh you have edited, keep theirs"""

    bl_idname = "mansard.swap_kit"
    bl_label = "Swap Kit"

    def act(self, context: Any) -> str:
        root = current_root(context)
        return f"{swap_kit(root, chosen_kit(context.scene.mansard)(SceneBuilding(root).building))} pieces took the kit"


class MANSARD_OT_cut_away(OnBuilding, Button):
    """Hide the roof and everything above a storey"""

    bl_idname = "mansard.cut_away"
    bl_label = "Cut Away"

    storey: IntProperty(name="Storey", description="0 shows all again", min=0, max=MAX_STOREYS, default=1)

    def act(self, context: Any) -> None:
        cut_away(current_root(context), self.storey)


class MANSARD_OT_animate_rise(OnBuilding, Button):
    """Make the pieces appear one after another, in the order they were generated. Play the timeline to watch"""

    bl_idname = "mansard.animate_rise"
    bl_label = "Animate Rise"
    bl_options = {"REGISTER", "UNDO"}

    frames: IntProperty(name="Frames", description="0 removes the animation", min=0, max=10_000, default=100)

    def act(self, context: Any) -> None:
        animate_rise(current_root(context), self.frames)


CLASSES = (
    *(MANSARD_OT_regenerate, MANSARD_OT_complete, MANSARD_OT_add_storey, MANSARD_OT_add_wing_box, MANSARD_OT_grow_wing),
    *(MANSARD_OT_select, MANSARD_OT_lock, MANSARD_OT_add_piece, MANSARD_OT_check, MANSARD_OT_swap_kit),
    *(MANSARD_OT_cut_away, MANSARD_OT_animate_rise),
)
