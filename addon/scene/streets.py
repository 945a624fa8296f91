"""A street as it stands in a scene: a collection with its road, and with a collection for each building."""

import json
from collections.abc import Generator, Iterable
from typing import Any, NamedTuple

import bpy
import numpy as np

from ...engine.errors import MansardError
from ...engine.files import parse_json
from ...engine.streets.extent import whole_box
from ...engine.streets.layout import Scene
from ...engine.streets.plan import Plan
from ...engine.streets.plane import Box
from ...engine.streets.roads import Roads
from ..kits.marks import Inspector
from .building import BOUNDS_KEY, ROOT_KEY, SceneBuilding, root_of
from .evaluated import transformed
from .new_data import with_ids
from .piece_objects import LOCK_KEY
from .untouched import References, building_fingerprint, untouched_building
from .variations import remove_building

# On the collection: the curve or the map's empty that it was made from, and its plan.
SOURCE_KEY, PLAN_KEY = "mansard_street_of", "mansard_street_plan"
# On a building's parent.
LOT_KEY, MADE_KEY = "mansard_lot", "mansard_lot_fingerprint"

_NEAR = 90.0  # metres from a road, beyond which nothing is in the way of its buildings


def streets_in(scene: Any) -> list[Any]:
    return [each for each in scene.collection.children_recursive if PLAN_KEY in each and not each.library]


def street_of(member: Any, scene: Any) -> Any:
    """The street that an object is the curve of, or stands in."""
    streets = streets_in(scene) if member else []
    own = (each for each in streets if each.get(SOURCE_KEY) == member)
    within = (each for each in streets if (root_of(member) or member).name in each.all_objects)
    return next(own, None) or next(within, None)


def source_of(street: Any) -> Any:
    """Unless it has been deleted."""
    source = street.get(SOURCE_KEY)
    return source if isinstance(source, bpy.types.Object) and source.users_collection else None


def plan_of(street: Any) -> Plan:
    try:
        return Plan.from_json(parse_json(str(street[PLAN_KEY])))
    except ValueError as error:
        raise MansardError(f"The {PLAN_KEY} of {street.name} is damaged: {error}") from error


def note_plan(street: Any, plan: Plan) -> None:
    street[PLAN_KEY] = json.dumps(plan.to_json(), separators=(",", ":"))


def note_lot(root: Any, lot: str) -> None:
    root[LOT_KEY], root[MADE_KEY] = lot, building_fingerprint(SceneBuilding(root, packed_too=True))


def roots_in(street: Any) -> list[Any]:
    return [each for each in street.all_objects if ROOT_KEY in each and LOT_KEY in each]


def _world_box(matrix: np.ndarray, own: Box, unit: float) -> Box:
    corners = np.column_stack([own.corners.real, own.corners.imag, np.zeros(4)])
    points = transformed(corners, matrix)[:, :2] @ [unit, unit * 1j]
    return Box.around(points, complex(np.exp(1j * np.angle(points[1] - points[0]))))


def _noted_box(root: Any) -> Box:
    """Roughly, from the middles of its pieces."""
    x0, y0, _, x1, y1, _ = root.get(BOUNDS_KEY, [0] * 6)
    return Box.around(np.array([complex(x0, y0), complex(x1, y1)])).grown(3 + 3j)


def _land_of(root: Any, unit: float) -> Box:
    matrix = np.array(root.matrix_world)
    try:
        standing = SceneBuilding(root, packed_too=True)
    except MansardError:  # only the artist's changes make one unreadable
        return _world_box(matrix, _noted_box(root), unit)
    own = whole_box(standing.building) if len(standing.building.pieces) else _noted_box(root)
    return _world_box(matrix @ standing.frame, own, unit)


def _is_as_made(root: Any, references: References, inspector: Inspector) -> bool:
    try:
        standing = SceneBuilding(root, packed_too=True)
    except MansardError:
        return False
    return not root.get(LOCK_KEY) and untouched_building(standing, root.get(MADE_KEY), references, inspector)


class Survey(NamedTuple):
    scene: Scene
    removable: dict[int, str]  # the lot of each building that holds no work of the artist's, by its parent's id
    edited: int


def surveying(street: Any, near: np.ndarray) -> Generator[None, None, Survey]:
    """What stands in the scene about some points. `street` is None for a new one."""
    scene: Any = bpy.context.scene
    unit, plan = scene.unit_settings.scale_length, plan_of(street) if street else Plan()
    plans = [plan_of(each) for each in streets_in(scene) if each != street]
    roads = [Roads(each.roads, each.width) for each in plans if each.roads]
    lots = {root.session_uid: str(root[LOT_KEY]) for root in (roots_in(street) if street else ())}
    others = [each.session_uid for each in scene.objects if ROOT_KEY in each and each.session_uid not in lots]
    del scene, street  # they would not survive an undo
    references, inspector, edited = References(), Inspector(), []
    for root_id in lots:
        yield
        edited += [root_id] * (not _is_as_made(with_ids(bpy.data.objects, [root_id])[0], references, inspector))
    # The rest of a terrace stays with a house that does, since their party walls are blind.
    kept, obstacles = {lots[each] for each in edited}, []
    for root_id in [*others, *(each for each, lot in lots.items() if lot in kept)]:
        yield
        (root,) = with_ids(bpy.data.objects, [root_id])
        rough = _world_box(np.array(root.matrix_world), _noted_box(root), unit)
        if root_id in lots or rough.distances(near).min(initial=np.inf) < _NEAR:
            obstacles.append(_land_of(root, unit))
        del root
    removable = {each: lot for each, lot in lots.items() if lot not in kept}
    return Survey(Scene(plan, kept, obstacles, roads), removable, len(edited))


def remove_buildings(root_ids: Iterable[int]) -> None:
    for root in with_ids(bpy.data.objects, list(root_ids)):
        remove_building(SceneBuilding(root, packed_too=True))
