"""The panel's buttons."""

import random
from typing import Any

import bpy
from bpy.props import EnumProperty, FloatProperty, IntProperty, StringProperty

from ...engine.dressing.lettering import MAX_DENSITY
from ...engine.furnishing.settings import MAX_FURNITURE
from ...engine.pipeline.generation import MAX_SEED
from ..jobs.generation import build_in_scene
from ..scene.building import root_of
from ..scene.variations import GROUP_KEY, build_variations, keep_variation
from .buttons import Button, Job, Outcome, SteppedOperator
from .settings import EXAMPLE_PROMPTS


class MANSARD_OT_generate(SteppedOperator):
    """Make a building from the prompt, at the 3D cursor"""

    bl_idname = "mansard.generate"
    bl_label = "Generate"
    bl_options = {"REGISTER", "UNDO"}
    adjustable = {"prompt": "prompt", "seed": "seed", "density": "density", "furniture": "furniture"}

    prompt: StringProperty(name="Prompt", options={"SKIP_SAVE"})
    seed: IntProperty(name="Seed", min=0, max=MAX_SEED, options={"SKIP_SAVE"})
    density: FloatProperty(name="Dressing", min=0, max=MAX_DENSITY, subtype="FACTOR", options={"SKIP_SAVE"})
    furniture: FloatProperty(name="Furniture", min=0, max=MAX_FURNITURE, subtype="FACTOR", options={"SKIP_SAVE"})

    def job(self) -> Job:
        result, place = yield from build_in_scene(self.watched)
        return Outcome("; ".join(result.summary() + place), result.report.sound)


class MANSARD_OT_variations(SteppedOperator):
    """Make several takes on the prompt, side by side"""

    bl_idname = "mansard.variations"
    bl_label = "Variations"

    def job(self) -> Job:
        return Outcome(f"{(yield from build_variations(self.watched))} variations. Select one, and press Keep This One")


class MANSARD_OT_keep_variation(Button):
    """Remove the other variations, but for those you have worked on, and move this one to the first one's place"""

    bl_idname = "mansard.keep_variation"
    bl_label = "Keep This One"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None if GROUP_KEY in (root_of(context.active_object) or ()) else "Select one of the variations"

    def act(self, context: Any) -> str:
        removed, kept = keep_variation(root_of(context.active_object))
        return f"Removed {removed} other variations" + f"; kept {kept} that may hold work of yours" * bool(kept)


class MANSARD_OT_use_example(bpy.types.Operator):
    """Fill in an example prompt, in place of your own and its corrections"""

    bl_idname = "mansard.use_example"
    bl_label = "Examples"
    bl_options = {"UNDO", "INTERNAL"}

    prompt: EnumProperty(items=[(prompt, prompt, "") for prompt in EXAMPLE_PROMPTS])

    def execute(self, context: Any) -> Any:
        context.scene.mansard.prompt, context.scene.mansard_brief.corrections = self.prompt, ""
        return {"FINISHED"}


class MANSARD_OT_new_seed(bpy.types.Operator):
    """Pick a seed at random, for another take on the prompt"""

    bl_idname = "mansard.new_seed"
    bl_label = "New Seed"
    bl_options = {"UNDO", "INTERNAL"}

    def execute(self, context: Any) -> Any:
        context.scene.mansard.seed = random.randrange(100_000)
        return {"FINISHED"}


CLASSES = (
    MANSARD_OT_generate,
    MANSARD_OT_variations,
    MANSARD_OT_keep_variation,
    MANSARD_OT_use_example,
    MANSARD_OT_new_seed,
)
