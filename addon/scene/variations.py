"""Several takes on a prompt side by side, of which one is kept."""

from collections.abc import Generator
from typing import Any
from uuid import uuid4

import bpy

from ...engine.pipeline.generation import MAX_SEED
from ...engine.steps import relay
from ..jobs.generation import all_or_nothing, rise
from .building import SceneBuilding, select
from .instancer import remove_instancer

GROUP_KEY = "mansard_variation_of"
_HOME_KEY = "mansard_variation_home"


def build_variations(watched: bool) -> Generator[float, None, int]:
    settings = bpy.context.scene.mansard  # type: ignore[union-attr]
    seed, count = settings.seed, settings.variations
    del settings
    with all_or_nothing() as placements:
        for number in range(count):
            steps = rise(placements, watched, (seed + number) % (MAX_SEED + 1))
            yield from relay(steps, lambda share, done=number: (done + share) / count)  # type: ignore[misc]
        roots = [placement.root for placement in placements]
    group = uuid4().hex
    for root in roots:
        root[GROUP_KEY], root[_HOME_KEY] = group, [*roots[0].location, *root.location]
    select(roots[:1])
    return count


def _remove_building(root: Any) -> None:
    """Objects of the artist's that hang from it stay where they are."""
    standing = SceneBuilding(root, packed_too=True)
    standing.remove(standing.objects)
    standing.release_children(standing.instancers)
    for instancer in standing.instancers:
        remove_instancer(instancer)
    for child in root.children:
        above = root.matrix_world @ child.matrix_parent_inverse
        basis = child.matrix_basis.copy()
        child.parent, child.matrix_basis = None, above @ basis
    collections = root.users_collection[:]
    bpy.data.objects.remove(root)
    bpy.data.batch_remove(
        [each for each in collections if not (each.is_embedded_data or each.objects or each.children)]
    )


def keep_variation(root: Any) -> int:
    """Remove its fellows and count them. It takes the first one's place, unless the artist has moved it."""
    scene: Any = bpy.context.scene
    group = root.pop(GROUP_KEY)
    others = [
        each
        for each in scene.objects
        if each.get(GROUP_KEY) == group and each.get("mansard_seed") != root.get("mansard_seed")
    ]
    for other in others:
        _remove_building(other)
    home = root.pop(_HOME_KEY)[:]
    if list(root.location) == list(home[3:]):
        root.location = home[:3]
    scene.mansard.seed = root.get("mansard_seed", scene.mansard.seed)
    return len(others)
