"""A building's objects while it is dragged: they can be moved aside and put back, at little cost to Blender.

Blender goes through every shown object whenever any geometry changes. So the objects that an instance can stand for
are disabled in viewports, and instances show them. The rest, such as one with a modifier, move by their deltas.
"""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ..kits.worn import Worn, has_artists_slots, worn_by
from .building import SceneBuilding
from .instancer import new_instancer, remove_instancer, set_instances
from .mesh_import import values_of
from .piece_objects import POSE, instance_matrices
from .views import is_animated

_TOLERANCE = 1e-4


def instancer_in(standing: SceneBuilding, matrix: np.ndarray) -> Any:
    """An empty one, which shows wherever the building does."""
    instancer = new_instancer()
    instancer.parent, instancer.matrix_basis = standing.root, Matrix(matrix.tolist())
    standing.root.users_collection[0].objects.link(instancer)
    if getattr(space := bpy.context.space_data, "local_view", None):
        instancer.local_view_set(space, True)
    return instancer


def _is_plain(piece: Any) -> bool:
    layer: Any = bpy.context.view_layer
    is_shown = piece.type == "MESH" and piece.visible_get() and piece != layer.objects.active
    return is_shown and not (piece.modifiers or piece.constraints or is_animated(piece) or has_artists_slots(piece))


def _set_disabled(ids: np.ndarray, disabled: bool) -> None:
    """All at once, since Blender would go through the scene for each."""
    objects = bpy.data.objects
    own = np.isin(values_of(objects, "session_uid", 1, np.int32)[:, 0], ids)
    if own.any():
        objects.foreach_set(
            "hide_viewport", np.where(own, disabled, values_of(objects, "hide_viewport", 1, bool)[:, 0])
        )
        objects[int(own.argmax())].hide_viewport = disabled  # only this tells Blender


class Proxies:
    """Only names and ids are held. Arrays have a row for each of the building's objects."""

    def __init__(self, standing: SceneBuilding) -> None:
        objects = standing.objects
        self._names = [each.name for each in objects]
        poses = {column: np.array([getattr(each, name)[:] for each in objects]) for column, name in POSE.items()}
        poses["class"] = standing.items.classes
        is_posed = (np.abs(instance_matrices(poses) - standing.matrices) < _TOLERANCE).all(axis=(1, 2))
        self._is_instanced = is_posed & np.array(list(map(_is_plain, objects)), bool)
        plain = [objects[index] for index in np.flatnonzero(self._is_instanced)]
        numbers = dict[Worn, int]()
        which = np.array([numbers.setdefault(worn_by(each), len(numbers)) for each in plain], int)
        self._poses = {column: values[self._is_instanced] for column, values in poses.items()}
        set_instances(instancer := instancer_in(standing, np.eye(4)), list(numbers), which, self._poses)
        self._instancer, self._ids = instancer.name, np.array([each.session_uid for each in plain], int)
        self._moves = np.zeros((len(objects), 4))  # an offset, and 1 for an object that is gone
        self._deltas: dict[int, tuple[tuple[float, ...], ...]] = {}  # the delta location and scale that each had
        _set_disabled(self._ids, True)

    def displace(self, offsets: np.ndarray, gone: np.ndarray) -> None:
        """Each object moves by its offset, in the root's frame, or is gone."""
        moves = np.column_stack([offsets, gone])
        changed = (moves != self._moves).any(axis=1)
        for index in np.flatnonzero(changed & ~self._is_instanced).tolist():
            if piece := bpy.data.objects.get(self._names[index]):
                location, scale = self._deltas.setdefault(index, (piece.delta_location[:], piece.delta_scale[:]))
                piece.delta_location = np.add(location, offsets[index])
                piece.delta_scale = (0, 0, 0) if gone[index] else scale
        self._moves, own = moves, self._is_instanced
        if changed[own].any() and (instancer := bpy.data.objects.get(self._instancer)):
            poses = {
                "position": self._poses["position"] + offsets[own],
                "scale": self._poses["scale"] * ~gone[own, None],
            }
            for name, values in poses.items():
                instancer.data.attributes[name].data.foreach_set("vector", values.astype(np.float32).ravel())
            instancer.data.update()

    def close(self) -> None:
        """Every object is as it was."""
        self.displace(np.zeros((len(self._names), 3)), np.zeros(len(self._names), bool))
        _set_disabled(self._ids, False)
        if instancer := bpy.data.objects.get(self._instancer):
            remove_instancer(instancer)
