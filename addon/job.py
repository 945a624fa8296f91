"""Generating a building into a scene, a small step at a time."""

from collections.abc import Generator
from typing import Any

import bpy

from ..engine.generation import Result, generation_steps
from ..engine.networks.sampling import Sampler
from ..primitives_library import Kit
from .new_data import NewData
from .placement import Placement, kit_for
from .settings import HAS_TORCH, KIT_FROM_PROMPT

SUMMARY_KEY = "mansard_summary"


def _select(objects: list[Any]) -> None:
    layer: Any = bpy.context.view_layer
    for selected in list(layer.objects.selected):
        selected.select_set(False)
    for each in objects:
        each.select_set(True)
    layer.objects.active = objects[0]


def build_in_scene() -> Generator[float, None, Result]:
    """Follows the current scene's settings, and yields the share done. Closing it early takes back all it made."""
    scene: Any = bpy.context.scene
    settings = scene.mansard
    steps = generation_steps(
        settings.prompt,
        settings.seed,
        source=settings.source,
        sampler=Sampler.from_attributes(settings),
        model=bpy.path.abspath(settings.model) or None,
        backend=settings.backend if HAS_TORCH else "numpy",
    )
    kit_name, low_detail = None if settings.kit == KIT_FROM_PROMPT else settings.kit, settings.low_detail
    new_data = NewData()
    placement = Placement(scene, settings.prompt, settings.cell_size)
    del scene, settings  # they would not survive an undo
    try:
        while True:
            try:
                progress = next(steps)
            except StopIteration as end:
                result: Result = end.value
                break
            if len(progress.pieces):
                yield from (
                    progress.fraction
                    for _ in placement.show(progress.pieces, Kit(kit_name or progress.kit, low_detail))
                )
            yield progress.fraction
        yield from (1.0 for _ in placement.complete(result.building, kit_for(result.building, kit_name, low_detail)))
        root, *pieces = placement.objects()
        root[SUMMARY_KEY] = "\n".join(result.summary())
        root["mansard_sound"] = result.report.sound
        _select([pieces[index] for index in result.report.faulty_pieces] or [root])
    except BaseException:
        placement.discard()
        raise
    finally:
        # After success too: some pieces changed their variant once their neighbours were known.
        new_data.remove(only_unused=True)
    return result
