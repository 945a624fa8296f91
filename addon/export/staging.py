"""Buildings as they are shown, copied into a scratch scene as plain objects that every exporter reads alike.

Modifiers and constraints depend on where things stand, so the originals are evaluated, and only the results move.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.errors import MansardError
from ..scene.building import PACKED_KEY, ROOT_KEY, SceneBuilding, root_of
from ..scene.evaluated import Instance, Reader, by_owner, cutters, in_shown_collections, instances_shown
from ..scene.instancer import INSTANCER_KEY
from ..scene.membership import collections_of, scenes_of
from ..scene.mesh_import import has_shape
from ..scene.packing import unpack_all
from ..scene.piece_objects import CLASS_KEY
from ..scene.views import CUT_KEY, clear_rise, is_hidden_by_view
from .merging import MeshArrays, mesh_of
from .plain_meshes import set_mesh


def home_of(roots: Sequence[Any]) -> tuple[Any, Any]:
    """The scene and view layer that they are seen in: the current ones if possible."""
    scenes = [scene for scene in scenes_of(roots[0]) if all(scene in scenes_of(root) for root in roots[1:])]
    if not scenes:
        raise MansardError("Buildings that are exported together must stand in one scene")
    if bpy.context.scene in scenes:
        return bpy.context.scene, bpy.context.view_layer
    return scenes[0], scenes[0].view_layers[0]


class Families:
    """What hangs from what, from one pass over the file. It lasts until any of that changes."""

    def __init__(self) -> None:
        self._children: dict[Any, list[Any]] = {}
        for each in bpy.data.objects:
            self._children.setdefault(each.parent, []).append(each)

    def of(self, roots: Iterable[Any]) -> list[Any]:
        """The roots and all that hangs from them, parents first."""
        members = list(roots)
        for member in members:
            members += self._children.get(member, ())
        return list(dict.fromkeys(members))


def families_of(roots: Iterable[Any]) -> list[Any]:
    return Families().of(roots)


def hidden_among(members: Sequence[Any], layer: Any) -> list[Any]:
    """Those that an export leaves out. Cut Away and the rise only change the view.

    A building whose own collection is hidden was asked for all the same, so no collection hides its members.
    """
    in_view, tools = in_shown_collections(layer), cutters(members)

    def is_hidden(each: Any) -> bool:
        if each in tools or ((each.hide_viewport or each.hide_render) and not is_hidden_by_view(each)):
            return True
        return each.hide_get(view_layer=layer) if each in in_view else root_of(each) in in_view

    return [each for each in members if is_hidden(each) and ROOT_KEY not in each]


def _outermost(roots: list[Any]) -> list[Any]:
    """A building that hangs from another goes along with it."""

    def hangs(root: Any) -> bool:
        above = root_of(root.parent)
        return bool(above) and (above in roots or hangs(above))

    return [root for root in roots if not hangs(root)]


def _at_origin(root: Any) -> Matrix:
    """Its size, and any mirroring. Blender would give that as three negative sizes, which is upside down."""
    sizes = np.copysign(root.matrix_world.to_scale(), root.scale)
    sizes[0] *= -1 if (sizes.prod() < 0) != root.matrix_world.is_negative else 1
    return Matrix.Diagonal((*sizes, 1))


def _unsheared(matrix: Any) -> Any:
    """The nearest that location, rotation and scale can express, which is all that glTF and FBX store."""
    return Matrix.LocRotScale(*matrix.decompose())


def _has_shear(matrix: Any) -> bool:
    return not np.allclose(_unsheared(matrix), matrix, atol=1e-4)


def _shown_locally(objects: Iterable[Any], read: Reader = MeshArrays) -> dict[Any, list[Instance]]:
    """What each shows, in its own frame."""
    owned = by_owner(instances_shown(objects, read))
    for owner, instances in owned.items():
        world = np.array(owner.matrix_world)
        inverse = np.linalg.pinv(world)
        instances[:] = [
            each._replace(matrix=np.eye(4) if np.array_equal(each.matrix, world) else inverse @ each.matrix)
            for each in instances
        ]
    return owned


def _is_own(instance: Instance) -> bool:
    return np.allclose(instance.matrix, np.eye(4), atol=1e-6)


class Stage:
    """The current scene, to be filled. Its objects are in metres, and have no modifiers, constraints or instances."""

    def __init__(self, scene: Any) -> None:
        self.scene = scene
        self.roots: list[Any] = []
        self.originals: dict[Any, Any] = {}  # of the pieces whose look is the result of evaluating them
        self._instances: dict[Any, list[Any]] = {}  # the objects that stand for what each one instanced
        self._meshes: dict[MeshArrays, Any] = {}

    def add(self, roots: list[Any], pieces_needed: bool) -> None:
        """One building alone goes to the origin. With `pieces_needed`, a packed one is unpacked or refused.

        Their view layer must be up to date.
        """
        source, layer = home_of(roots := _outermost(roots))
        self.scene.frame_current, self.scene.render.fps = source.frame_current, source.render.fps
        members = families_of(roots)
        hidden = set(hidden_among(members, layer))
        if not any(has_shape(each) for each in members if each not in hidden):
            raise MansardError("Every piece is hidden, so there is nothing to export")

        def is_evaluated(each: Any) -> bool:
            if INSTANCER_KEY in each:
                return len(each.modifiers) > 1 and not pieces_needed
            return has_shape(each) and bool(each.type != "MESH" or each.modifiers or each.instance_type != "NONE")

        evaluated = [each for each in members if each not in hidden and is_evaluated(each)]
        with bpy.context.temp_override(scene=source, view_layer=layer):
            shown: dict[Any, list[Instance]] = {each: [] for each in evaluated} | _shown_locally(evaluated)
        in_view = in_shown_collections(layer) if evaluated else set()
        out_of_view = [each for each in evaluated if each.hide_viewport or each not in in_view]
        shown |= zip(out_of_view, self.evaluate([(each, each.data) for each in out_of_view]), strict=True)

        copies = {each: self._copy(each, shown.get(each)) for each in members if each not in hidden}
        self._house(copies)
        clear_rise(list(copies.values()))
        for copy in copies.values():
            copy.pop(CUT_KEY, None)
            if copy.hide_viewport or copy.hide_render:  # setting either has Blender go through every object
                copy.hide_viewport = copy.hide_render = False
        self._hang(members, copies, set(roots))
        metres = Matrix.Scale(source.unit_settings.scale_length, 4)
        for root in roots:
            copies[root].animation_data_clear()
            copies[root].parent = None
            copies[root].matrix_basis = metres @ (_at_origin(root) if len(roots) == 1 else root.matrix_world)
        self.roots = [copy for copy in copies.values() if ROOT_KEY in copy]
        if packed := dict.fromkeys(root_of(copy) for copy in copies.values() if INSTANCER_KEY in copy):
            unpack_all(list(packed), are_copies=True)
        for root in self.roots:
            root.pop(PACKED_KEY, None)

    def _copy(self, original: Any, shown: list[Instance] | None) -> Any:
        copy: Any
        has_mesh = shown is not None and (CLASS_KEY in original or any(map(_is_own, shown)))
        if shown is None or original.type == ("MESH" if has_mesh else "EMPTY"):
            copy = original.copy()
            if copy.override_library:
                copy = copy.make_local(clear_liboverride=True)
        else:  # an object cannot change its type
            copy = bpy.data.objects.new(original.name, bpy.data.meshes.new(original.name) if has_mesh else None)
            copy.rotation_mode, copy.matrix_basis = original.rotation_mode, original.matrix_basis
            if action := original.animation_data and original.animation_data.action:
                copy.animation_data_create().action = action
        if original.constraints:
            copy.constraints.clear()
        if shown is not None:
            copy.modifiers.clear()
            copy.instance_type, copy.instance_collection = "NONE", None
            copy.pop(INSTANCER_KEY, None)
            self._show(copy, shown)
            if CLASS_KEY in copy:
                self.originals[copy] = original
        return copy

    def _house(self, copies: Mapping[Any, Any]) -> None:
        """Each building has a collection of its parent's name, where it is quickly found."""
        homes = {each: bpy.data.collections.new(copy.name) for each, copy in copies.items() if ROOT_KEY in each}
        for original, copy in copies.items():
            homes[root_of(original)].objects.link(copy)
        for home in homes.values():
            self.scene.collection.children.link(home)

    def name_roots(self, name: str) -> None:
        for root in self.roots:
            home = collections_of(root)[0]
            root.name = name
            home.name = root.name

    def _hang(self, members: list[Any], copies: Mapping[Any, Any], roots: set[Any]) -> None:
        """Each copy hangs from its parent's, or from the root if that is left out or would shear it."""
        tops = {root: root for root in roots}
        placed = {root: Matrix.Identity(4) for root in roots}  # in the root's frame
        loose = set()  # those whose copy is not placed as they are
        for each in members[len(roots) :]:
            parent, inverse, basis = each.parent, each.matrix_parent_inverse.copy(), each.matrix_basis
            top = tops[each] = tops[parent]
            bound = each.constraints or each.parent_type != "OBJECT" or parent.type == "CURVE"
            local = inverse @ basis
            placed[each] = top.matrix_world.inverted_safe() @ each.matrix_world if bound else placed[parent] @ local
            if (copy := copies.get(each)) is None:
                continue
            if bound:
                local = placed[parent].inverted_safe() @ placed[each]
            if parent not in copies or parent in loose or (local != basis and _has_shear(local)):
                parent, local, bound = top, placed[each], True
                if _has_shear(local) and copy.type == "MESH" and not self._instances.get(copy):
                    local = _unsheared(local)
                    copy.data = copy.data.copy()
                    copy.data.transform(local.inverted_safe() @ placed[each], shape_keys=True)
                    loose.add(each)
            copy.parent, copy.parent_type = copies[parent], "OBJECT"
            copy.matrix_parent_inverse = local @ copy.matrix_basis.inverted_safe() if bound else inverse

    def _mesh(self, instance: Instance, shear: np.ndarray | None = None) -> Any:
        source = instance.geometry
        if shear is not None:
            return mesh_of([instance._replace(matrix=shear)], source.name)
        if source not in self._meshes:
            self._meshes[source] = mesh_of([instance._replace(matrix=np.eye(4))], source.name)
        return self._meshes[source]

    def _show(self, holder: Any, shown: list[Instance]) -> None:
        """Its own mesh, and a child for each instance."""
        if former := self._instances.pop(holder, None):
            bpy.data.batch_remove(former)
        own = next(filter(_is_own, shown), None) if holder.type == "MESH" else None
        if holder.type == "MESH":
            set_mesh(holder, self._mesh(own) if own else bpy.data.meshes.new(holder.name))
        for instance in (each for each in shown if each is not own):
            matrix, shear = Matrix(instance.matrix.tolist()), None
            if _has_shear(matrix):
                shear = np.array((matrix := _unsheared(matrix)).inverted_safe()) @ instance.matrix
            child = bpy.data.objects.new(instance.geometry.name, self._mesh(instance, shear))
            child.parent, child.matrix_basis = holder, matrix
            self.scene.collection.objects.link(child)
            self._instances.setdefault(holder, []).append(child)

    def evaluate(
        self, wearing: Sequence[tuple[Any, Any]], kinds: Sequence[str] = (), read: Reader = MeshArrays
    ) -> list[list[Instance]]:
        """What each original would show with another mesh, in its own frame. `kinds` picks among its modifiers."""
        twins = [original.copy() for original, _ in wearing]
        clear_rise(twins)
        for twin, (original, mesh) in zip(twins, wearing, strict=True):
            twin.hide_viewport = False
            if mesh != original.data:
                set_mesh(twin, mesh)
            for modifier in twin.modifiers if kinds else ():
                modifier.show_viewport &= modifier.type in kinds
            self.scene.collection.objects.link(twin)
        shown = _shown_locally(twins, read)
        results = [shown.get(twin, []) for twin in twins]
        if twins:
            bpy.data.batch_remove(twins)
        return results

    def remove(self, standing: SceneBuilding, pieces: list[Any]) -> None:
        """With what they instanced."""
        standing.remove([each for piece in pieces for each in (piece, *self._instances.pop(piece, ()))])

    def worn_by(self, piece: Any) -> tuple[Any, tuple[Any, ...]]:
        """Its mesh beneath any modifiers, and the materials of its slots."""
        source = self.originals.get(piece, piece)
        return source.data, tuple(slot.material for slot in source.material_slots)

    def dress(self, meshes: Mapping[Any, Any]) -> None:
        """Give pieces other meshes, beneath their modifiers."""
        evaluated = [piece for piece in meshes if piece in self.originals]
        results = self.evaluate([(self.originals[piece], meshes[piece]) for piece in evaluated])
        for piece, shown in zip(evaluated, results, strict=True):
            self._show(piece, shown)
        for piece in meshes.keys() - self.originals.keys():
            set_mesh(piece, meshes[piece])
