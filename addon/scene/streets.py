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
from ...engine.streets.roster import seed_of
from ..kits.marks import Inspector
from .building import BOUNDS_KEY, ROOT_KEY, SceneBuilding, root_of, standing_all
from .evaluated import transformed
from .membership import Census, collections_of
from .mesh_import import values_of
from .new_data import with_ids
from .piece_objects import LOCK_KEY
from .untouched import References, building_fingerprint, untouched_building
from .variations import remove_all

# On the collection: the curve or the map's empty that it was made from, and its plan.
SOURCE_KEY, PLAN_KEY = "mansard_street_of", "mansard_street_plan"
# On a building's parent.
LOT_KEY, MADE_KEY = "mansard_lot", "mansard_lot_fingerprint"
_POSE_KEY = "mansard_lot_pose"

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


def _pose(root: Any) -> int:
    """A quick digest of where a building and its pieces stand."""
    members = collections_of(root)[0].objects
    poses = np.rint(values_of(members, "matrix_basis", 16) * 1e3).astype(np.int64)
    return seed_of(np.sort(poses, axis=0).tolist(), list(root.get(BOUNDS_KEY, ())), bool(root.parent))


def note_lot(root: Any, lot: str) -> None:
    """On a building that has just been placed."""
    root[_POSE_KEY] = _pose(root)
    standing = SceneBuilding(root, True, Census(collections_of(root)[0].objects))
    root[LOT_KEY], root[MADE_KEY] = lot, building_fingerprint(standing)


def roots_in(street: Any) -> list[Any]:
    return [each for each in (street.all_objects if street else ()) if ROOT_KEY in each and LOT_KEY in each]


def _world_box(matrix: np.ndarray, own: Box, unit: float) -> Box:
    corners = np.column_stack([own.corners.real, own.corners.imag, np.zeros(4)])
    points = transformed(corners, matrix)[:, :2] @ [unit, unit * 1j]
    return Box.around(points, complex(np.exp(1j * np.angle(points[1] - points[0]))))


def _noted_box(root: Any) -> Box:
    """Roughly, from the middles of its pieces."""
    x0, y0, _, x1, y1, _ = root.get(BOUNDS_KEY, [0] * 6)
    return Box.around(np.array([complex(x0, y0), complex(x1, y1)])).grown(3 + 3j)


def _land_of(root: Any, unit: float, census: Census) -> Box:
    matrix = np.array(root.matrix_world)
    try:
        standing = SceneBuilding(root, True, census)
    except MansardError:  # only the artist's changes make one unreadable
        return _world_box(matrix, _noted_box(root), unit)
    own = whole_box(standing.building) if len(standing.building.pieces) else _noted_box(root)
    return _world_box(matrix @ standing.frame, own, unit)


def _is_as_made(root: Any, references: References, inspector: Inspector, census: Census) -> bool:
    try:
        return untouched_building(SceneBuilding(root, True, census), root.get(MADE_KEY), references, inspector)
    except MansardError:
        return False


def finding_edited(root_ids: Iterable[int]) -> Generator[None, None, set[int]]:
    """Those that hold any work of the artist's. It is slow, so it is asked only of those that are to go."""
    references, inspector, census, edited = References(), Inspector(), Census(), set()
    for root_id in root_ids:
        yield
        if not _is_as_made(census.root(root_id), references, inspector, census):
            edited.add(root_id)
    return edited


class Survey(NamedTuple):
    scene: Scene
    others: dict[int, str]  # the lot of each building that is not known to be kept, by its parent's id
    edited: int


def surveying(street_id: int | None, near: np.ndarray, known: set[int]) -> Generator[None, None, Survey]:
    """What stands in the scene about some points. `known` are buildings that have been found to be edited."""
    scene: Any = bpy.context.scene
    street = with_ids(bpy.data.collections, [street_id])[0] if street_id else None
    unit, plan, own = scene.unit_settings.scale_length, plan_of(street) if street else Plan(), roots_in(street)
    plans = [plan_of(each) for each in streets_in(scene) if each != street]
    roads = [Roads(each.roads, each.width) for each in plans if each.roads]
    lots = {root.session_uid: str(root[LOT_KEY]) for root in own}
    edited = known | {root.session_uid for root in own if root.get(LOCK_KEY) or root.get(_POSE_KEY) != _pose(root)}
    # The rest of a terrace stays with a house that does, since their party walls are blind.
    kept = {lots[each] for each in edited}
    in_the_way = [each for each, lot in lots.items() if lot in kept] + [
        root.session_uid
        for root in scene.objects
        if ROOT_KEY in root and root.session_uid not in lots
        if _world_box(np.array(root.matrix_world), _noted_box(root), unit).distances(near).min(initial=np.inf) < _NEAR
    ]
    del scene, street, own  # they would not survive an undo
    obstacles, census = [], Census()
    for root_id in in_the_way:
        yield
        obstacles.append(_land_of(census.root(root_id), unit, census))
    others = {each: lot for each, lot in lots.items() if lot not in kept}
    return Survey(Scene(plan, kept, obstacles, roads), others, len(edited))


def remove_buildings(root_ids: Iterable[int]) -> None:
    remove_all(standing_all(with_ids(bpy.data.objects, list(root_ids)), packed_too=True))
