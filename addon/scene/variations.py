"""Several takes on a prompt side by side, of which one is kept."""

from collections.abc import Generator, Iterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

import bpy

from ...engine.errors import MansardError
from ...engine.pipeline.generation import MAX_SEED
from ...engine.site.land import site_of
from ...engine.steps import relay
from ..jobs.generation import all_or_nothing, rise
from .building import SceneBuilding, select
from .instancer import remove_instancers
from .lights import lights_in, remove_lights
from .membership import collections_of
from .record import recorded
from .untouched import References, building_fingerprint, sparing, untouched_building, worn_in

GROUP_KEY = "mansard_variation_of"
_HOME_KEY, _MADE_KEY = "mansard_variation_home", "mansard_variation_fingerprint"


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
        root[_MADE_KEY] = building_fingerprint(SceneBuilding(root, packed_too=True))
    select(roots[:1])
    return count


def remove_all(standings: list[SceneBuilding]) -> None:
    if not standings:
        return
    homes = {collections_of(each.root)[0] for each in standings}
    remove_instancers([instancer for each in standings for instancer in each.instancers])
    remove_lights([light for each in standings for light in lights_in(each.root)])
    bpy.data.batch_remove([member for each in standings for member in (*each.objects, each.root)])
    # A copy of the building, or an object of the artist's, may be in it too.
    bpy.data.batch_remove([home for home in homes if not (home.objects or home.children or home.is_embedded_data)])


def _readable(roots: list[Any]) -> Iterator[SceneBuilding]:
    for root in roots:
        with suppress(MansardError):  # only the artist's changes make one unreadable
            yield SceneBuilding(root, packed_too=True)


def keep_variation(root: Any) -> tuple[int, int]:
    """Remove those of its fellows that are untouched. Returns how many went, and how many stay.

    It takes the first one's place if that is free, unless the artist has moved it or it is fitted to the ground.
    """
    scene: Any = bpy.context.scene
    others = [each for each in scene.objects if each.get(GROUP_KEY) == root[GROUP_KEY] and each != root]
    references, inspector = References(), sparing(worn for kept in _readable([root]) for worn in worn_in(kept))
    going = [
        each for each in _readable(others) if untouched_building(each, each.root.get(_MADE_KEY), references, inspector)
    ]
    home = root[_HOME_KEY][:]
    staying = set(others) - {each.root for each in going}
    first_is_there = any(each.location[:] == tuple(home[:3]) for each in staying)
    if root.location[:] == tuple(home[3:]) and not first_is_there and not site_of(recorded(root)).land:
        root.location = home[:3]
    remove_all(going)
    for each in (root, *staying):
        for key in (GROUP_KEY, _HOME_KEY, _MADE_KEY):
            each.pop(key, None)
    scene.mansard.seed = root.get("mansard_seed", scene.mansard.seed)
    return len(going), len(staying)
