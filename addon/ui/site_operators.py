"""The ground and blockouts: their buttons and their panel."""

from typing import Any

import bpy
from bpy.props import PointerProperty

from ...engine.errors import MansardError
from ..jobs.blockouts import fill_selected, show_blockouts
from ..jobs.grounding import fitting_all
from ..jobs.plots import NO_BLOCKOUT, has_blockout, is_blockout
from ..scene.building import root_of
from ..scene.ground import NO_GROUND, can_be_ground
from .buttons import Button, Job, Outcome, SteppedOperator
from .current import OnBuilding, current_root, first_selected, selected_roots
from .panels import SidebarPanel


class MANSARD_OT_fill_blockout(SteppedOperator):
    """Turn each selected mesh, flat face or closed curve into a building of that shape, or update its own"""

    bl_idname = "mansard.fill_blockout"
    bl_label = "Fill Blockout"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        can = any(is_blockout(each) or has_blockout(root_of(each)) for each in first_selected(context))
        return None if can else NO_BLOCKOUT

    def job(self) -> Job:
        results, faults = yield from fill_selected(self.watched)
        unsound = sum(not result.report.sound for result in results)
        lines = results[0].summary() if len(results) == 1 else [f"{len(results)} buildings, {unsound} unsound"]
        return Outcome("; ".join([*lines, *(f"skipped {fault}" for fault in faults)]), not (unsound or faults))


class MANSARD_OT_edit_blockout(Button):
    """Show the blockout that this building was made from. Change it, and press Fill Blockout"""

    bl_idname = "mansard.edit_blockout"
    bl_label = "Edit Blockout"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None if has_blockout(current_root(context)) else "Select a building that was made from a blockout"

    def act(self, context: Any) -> None:
        if not show_blockouts(selected_roots(context)):
            raise MansardError("Its blockout has been deleted, or is not in this view layer")


def _outcome(fitted: int, faults: list[str]) -> Outcome:
    return Outcome("; ".join([f"{fitted} building{'s' * (fitted != 1)} on the ground", *faults]), not faults)


class _OnGround:
    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return OnBuilding.obstacle(context) if context.scene.mansard_ground else NO_GROUND


class MANSARD_OT_fit_to_ground(_OnGround, SteppedOperator):
    """Stand each selected building on the ground where it now is, with plinths or stilts, and steps to its doors"""

    bl_idname = "mansard.fit_to_ground"
    bl_label = "Fit to Ground"

    def job(self) -> Job:
        return _outcome(*(yield from fitting_all(selected_roots(bpy.context), level=False)))


class MANSARD_OT_level_ground(_OnGround, SteppedOperator):
    """Level the ground under each selected building, by a modifier on the ground, and stand the building there"""

    bl_idname = "mansard.level_ground"
    bl_label = "Level Ground"

    def job(self) -> Job:
        return _outcome(*(yield from fitting_all(selected_roots(bpy.context), level=True)))


class MANSARD_PT_site(SidebarPanel):
    bl_label = "Ground and Blockout"
    bl_parent_id = "MANSARD_PT_generate"
    bl_order = 2
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def register(cls) -> None:
        bpy.types.Scene.mansard_ground = PointerProperty(  # type: ignore[attr-defined]
            type=bpy.types.Object,
            name="Ground",
            description="Any mesh. New buildings stand on it. It is never changed, but by Level Ground",
            poll=lambda _, candidate: can_be_ground(candidate),
        )

    @classmethod
    def unregister(cls) -> None:
        del bpy.types.Scene.mansard_ground  # type: ignore[attr-defined]

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.prop(context.scene, "mansard_ground")
        row = layout.row(align=True)
        row.operator("mansard.fit_to_ground")
        row.operator("mansard.level_ground")
        row = layout.row(align=True)
        row.operator("mansard.fill_blockout")
        row.prop(context.scene.mansard, "storeys")
        layout.operator("mansard.edit_blockout")


CLASSES = (
    MANSARD_OT_fill_blockout,
    MANSARD_OT_edit_blockout,
    MANSARD_OT_fit_to_ground,
    MANSARD_OT_level_ground,
    MANSARD_PT_site,
)
