"""The panel's buttons."""

import random
from typing import Any

import bpy
from bpy.props import EnumProperty

from .job import build_in_scene
from .settings import EXAMPLE_PROMPTS
from .stepping import Job, Outcome, SteppedOperator


class MANSARD_OT_generate(SteppedOperator):
    """Make a building from the prompt, at the 3D cursor"""

    bl_idname = "mansard.generate"
    bl_label = "Generate"

    def job(self) -> Job:
        result = yield from build_in_scene()
        return Outcome("; ".join(result.summary()), result.report.sound)


class MANSARD_OT_use_example(bpy.types.Operator):
    """Fill in an example prompt"""

    bl_idname = "mansard.use_example"
    bl_label = "Examples"
    bl_options = {"UNDO", "INTERNAL"}

    prompt: EnumProperty(items=[(prompt, prompt, "") for prompt in EXAMPLE_PROMPTS])

    def execute(self, context: Any) -> Any:
        context.scene.mansard.prompt = self.prompt
        return {"FINISHED"}


class MANSARD_OT_new_seed(bpy.types.Operator):
    """Pick a seed at random, for another take on the prompt"""

    bl_idname = "mansard.new_seed"
    bl_label = "New Seed"
    bl_options = {"UNDO", "INTERNAL"}

    def execute(self, context: Any) -> Any:
        context.scene.mansard.seed = random.randrange(100_000)
        return {"FINISHED"}


CLASSES = (MANSARD_OT_generate, MANSARD_OT_use_example, MANSARD_OT_new_seed)
