"""The buttons that change a block: the selected one, unless one is named."""

from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, FloatVectorProperty, IntProperty, StringProperty

from ...engine.massing.blocks import MAX_STOREYS, PROFILES, SHAPES, SIDES
from ...engine.reshaping import ADDED_KINDS, ROOF_FORMS, AddBlock, Blocks, Change, DeleteBlock, SetForm, SetSize
from ...engine.reshaping.changes import LEAST_PITCH, MOST_PITCH, TURNED
from ..scene.building import read_scene
from ..scene.editing import NOTHING_MISSING
from ..scene.piece_objects import CLASS_KEY
from ..scene.shaping import reshaping_in_scene
from .buttons import Job, Outcome, SteppedOperator
from .current import OnPieces, current_root, first_selected
from .settings import engine_options

_AS_IT_IS, _ANY = "same", "any"


def items_of(names: Any, first: tuple[str, str] | None = None) -> list[tuple[str, str, str]]:
    return [(*each, "") for each in [*[first] * bool(first), *((name, name.title()) for name in names)]]  # type: ignore[misc]


class BlockOperator(OnPieces, SteppedOperator):
    bl_options = {"REGISTER", "UNDO"}

    block: StringProperty(name="Block", options={"HIDDEN", "SKIP_SAVE"})

    building: StringProperty(name="Building", description="Its parent's name", options={"HIDDEN", "SKIP_SAVE"})

    def change(self, block: str) -> Change:
        raise NotImplementedError

    def job(self) -> Job:
        settings = bpy.context.scene.mansard  # type: ignore[union-attr]
        options = engine_options(settings) | {"seed": settings.edit_seed}
        steps = reshaping_in_scene(
            bpy.data.objects.get(self.building) or current_root(bpy.context), self.block, self.change, **options
        )
        del settings
        lines, sound = yield from steps
        return Outcome("It is so already" if lines == [NOTHING_MISSING] else "; ".join(lines), sound)


class MANSARD_OT_add_block(BlockOperator):
    """Add a wing, a tower or a porch on a wall of the selected block"""

    bl_idname = "mansard.add_block"
    bl_label = "Add Block"

    kind: EnumProperty(name="Kind", items=items_of(ADDED_KINDS))
    side: EnumProperty(name="Side", items=items_of(SIDES, (_ANY, "Any")), options={"SKIP_SAVE"})
    storeys: IntProperty(
        name="Storeys", description="0 suits them to the block", min=0, max=MAX_STOREYS, options={"SKIP_SAVE"}
    )
    shape: EnumProperty(name="Shape", items=items_of(SHAPES), options={"SKIP_SAVE"})
    near: FloatVectorProperty(name="Near", options={"HIDDEN", "SKIP_SAVE"})

    def change(self, block: str) -> Change:
        near = tuple(self.near) if any(self.near) else None
        return AddBlock(
            self.kind, None if self.side == _ANY else self.side, block, self.storeys or None, self.shape, near
        )


class MANSARD_OT_delete_block(BlockOperator):
    """Delete the selected block, and close the walls that it leaves open"""

    bl_idname = "mansard.delete_block"
    bl_label = "Delete Block"

    def change(self, block: str) -> Change:
        return DeleteBlock(block)

    def invoke(self, context: Any, event: Any) -> Any:
        """The Delete key still deletes whatever else is selected."""
        if not any(CLASS_KEY in each for each in first_selected(context)) and not self.block:
            if event.type in ("X", "DEL"):
                return {"PASS_THROUGH"}
            self.report({"ERROR"}, "Select a piece of the block to delete")
            return {"CANCELLED"}
        return self.run_modal(context)


class MANSARD_OT_set_block(BlockOperator):
    """Change the selected block's shape, walls or roof"""

    bl_idname = "mansard.set_block"
    bl_label = "Set Block"

    shape: EnumProperty(name="Shape", items=items_of(SHAPES, (_AS_IT_IS, "As It Is")), options={"SKIP_SAVE"})
    profile: EnumProperty(name="Walls", items=items_of(PROFILES, (_AS_IT_IS, "As They Are")), options={"SKIP_SAVE"})
    roof: EnumProperty(
        name="Roof", items=items_of((*ROOF_FORMS, TURNED), (_AS_IT_IS, "As It Is")), options={"SKIP_SAVE"}
    )
    pitch: IntProperty(
        name="Pitch", description="In degrees; 0 leaves it", min=0, max=MOST_PITCH, options={"SKIP_SAVE"}
    )

    def change(self, block: str) -> Change:
        shape, roof, profile = (None if each == _AS_IT_IS else each for each in (self.shape, self.roof, self.profile))
        return SetForm(block, shape, roof, max(self.pitch, LEAST_PITCH) if self.pitch else None, profile)


class MANSARD_OT_set_size(BlockOperator):
    """Give the whole building a width, depth or height in metres"""

    bl_idname = "mansard.set_size"
    bl_label = "Set Size"

    width: FloatProperty(name="Width", description="Metres over the outer walls", min=0, max=200, options={"SKIP_SAVE"})
    depth: FloatProperty(name="Depth", description="Metres over the outer walls", min=0, max=200, options={"SKIP_SAVE"})
    height: FloatProperty(
        name="Height", description="Metres to the top of the roof", min=0, max=300, options={"SKIP_SAVE"}
    )

    def _now(self) -> tuple[float, ...]:
        return Blocks(read_scene(current_root(bpy.context))).size()

    def invoke(self, context: Any, event: Any) -> Any:
        if self.width or self.depth or self.height:
            return self.run_modal(context)
        self.width, self.depth, self.height = self._now()
        return context.window_manager.invoke_props_dialog(self)

    def change(self, block: str) -> Change:
        """A length that was left as it stood is free to follow the others."""
        pairs = zip((self.width, self.depth, self.height), self._now(), strict=True)
        return SetSize(*(round(asked, 3) if asked and abs(asked - now) > 0.002 else None for asked, now in pairs))


CLASSES = (MANSARD_OT_add_block, MANSARD_OT_delete_block, MANSARD_OT_set_block, MANSARD_OT_set_size)
