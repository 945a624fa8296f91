"""Generating buildings into a scene, a small step at a time."""

import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.building.file import Building
from ...engine.building.grid import Grid
from ...engine.catalogue import CELL
from ...engine.looks.appearance import items_of
from ...engine.massing import Massing
from ...engine.pipeline.generation import generation_steps
from ...engine.pipeline.results import Progress, Result
from ...engine.site.blockout import Blockout
from ...engine.site.building import filling
from ...engine.site.ground import Ground, NoGround
from ...engine.steps import showing
from ...primitives_library.own_kits.mapping import OwnKit
from ..scene.building import SOUND_KEY, SUMMARY_KEY, select
from ..scene.free_place import step_aside, whereabouts
from ..scene.ground import chosen_ground, fitting_at
from ..scene.new_data import NewData
from ..scene.placement import Placement
from ..ui.brief_fields import corrected_brief
from ..ui.settings import chosen_kit, engine_options, own_kit

Rising = Generator[float, None, Result]

_PREVIEW_SECONDS = 0.03


@contextmanager
def all_or_nothing() -> Iterator[list[Placement]]:
    """Takes back the placements in the list, and their data, unless the job reaches its end."""
    new_data, placements = NewData(), list[Placement]()
    try:
        yield placements
    except BaseException:
        for placement in placements:
            placement.discard()
        raise
    finally:
        # After success too: some pieces changed their variant once their neighbours were known.
        new_data.remove_unused()


def _extent(massing: Massing, grid: Grid) -> np.ndarray:
    copies = [copy for block in massing.blocks for copy in block.copies()]
    corners = np.array([((b.x0, b.y0, 0.5), (b.x1, b.y1, b.storeys + 0.5)) for b in copies]).reshape(-1, 3)
    return grid.to_metres(CELL * (corners - 0.5))


def note_verdict(root: Any, lines: list[str], sound: bool) -> None:
    root[SUMMARY_KEY], root[SOUND_KEY] = "\n".join(lines), sound


def _preview(placement: Placement, progress: Progress) -> Generator[float, None, None]:
    if len(pieces := progress.so_far()):
        yield progress.fraction
        yield from showing(progress.fraction, placement.preview(Building(pieces, grid=progress.grid)))


def options_of(scene: Any) -> tuple[str, dict[str, Any]]:
    """The prompt, and the rest of what the panel gives to `generate`."""
    settings = scene.mansard
    options = {"brief": corrected_brief(scene), "source": settings.source, "density": round(settings.density, 2)}
    options |= {"furniture": round(settings.furniture, 2), "lights": settings.lights}
    return settings.prompt, options | engine_options(settings)


def _grounded(result: Result, placement: Placement, ground: Ground) -> Generator[float, None, Result]:
    """Beside the ground's mesh, it stays as it is."""
    before = result.building.location[2]
    try:
        edit = yield from fitting_at(result.building, np.array(placement.root.matrix_basis), ground)
    except NoGround:
        return result
    placement.root.location.z += (edit.building.location[2] - before) * placement.root.scale.z
    return replace(result, building=replace(edit.building, location=result.building.location), report=edit.report)


def rise(
    placements: list[Placement],
    watched: bool,
    seed: int,
    blockout: Blockout | None = None,
    matrix: Matrix | None = None,
    ground: Ground | None = None,
) -> Rising:
    """One building, by the scene's settings. A blockout's stands at `matrix`, and any other by the 3D cursor.

    A blockout's `ground` is in its metres. Any other building stands on the scene's, if one is chosen.
    """
    scene: Any = bpy.context.scene
    settings = scene.mansard
    prompt, options = options_of(scene)
    steps = (
        filling(blockout, prompt, seed, ground, **options)
        if blockout
        else generation_steps(prompt, seed, kit=own_kit(settings), **options)
    )
    ground = None if blockout else chosen_ground(scene, 1.0)
    cursor = scene.cursor.location.copy()
    kit_of, instanced = chosen_kit(settings), settings.instanced
    placements.append(placement := Placement(scene, settings.prompt, settings.cell_size))
    if matrix:
        placement.root.matrix_basis = matrix
    del scene, settings  # they would not survive an undo
    massing, next_preview = None, 0.0
    while True:
        try:
            progress = next(steps)
        except StopIteration as end:
            result: Result = end.value
            break
        if progress.massing is not massing and progress.massing and not matrix:
            placement.scale_to(progress.grid)
            step_aside(placement.root, _extent(massing := progress.massing, progress.grid), cursor)
        elif not (matrix or massing) and progress.fraction:
            placement.scale_to(progress.grid)
        if watched and progress.fraction and time.perf_counter() > next_preview:
            yield from _preview(placement, progress)
            next_preview = time.perf_counter() + _PREVIEW_SECONDS
        yield progress.fraction
    if not matrix:  # again, since its dressing may reach further than its blocks
        placement.scale_to(result.building.grid)
        step_aside(placement.root, result.building.grid.centres(items_of(result.building)), cursor)
    if ground:
        result = yield from showing(1.0, _grounded(result, placement, ground))
    if blockout:
        placement.root.location.z = result.building.location[2] * placement.root.scale.z
    kit = kit_of(result.building)
    # What was not built depends on the kit.
    result = replace(
        result, building=replace(result.building, kit=str(kit.file) if isinstance(kit, OwnKit) else kit.name)
    )
    yield from showing(1.0, placement.complete(result.building, kit, instanced))
    yield 1.0
    lines = result.summary()
    yield 1.0
    root, *pieces = placement.collection.objects
    note_verdict(root, lines, result.report.sound)
    select([pieces[index * (not instanced)] for index in result.report.faulty_pieces if not result.excused] or [root])
    return result


def build_in_scene(watched: bool) -> Generator[float, None, tuple[Result, list[str]]]:
    """Yields the share done, and returns its `whereabouts` too. Closing it early takes back all it made.

    If it is `watched`, it rises as it is sampled.
    """
    with all_or_nothing() as placements:
        result = yield from rise(placements, watched, bpy.context.scene.mansard.seed)  # type: ignore[union-attr]
        root, home = placements[0].root, bpy.context.scene.cursor.location.copy()  # type: ignore[union-attr]
        home.z = root.location.z
        return result, whereabouts(root, home)
