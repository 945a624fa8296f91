"""A building in a scene: a collection with a parent empty, and one linked object for each piece."""

from collections.abc import Generator, Iterator
from math import radians
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..engine.building import Building
from ..engine.pieces import NO_PIECES, Pieces
from ..engine.steps import finish
from ..primitives_library.variants import own_variants, variants_of
from .looks import AnyKit, Look, kit_for, looks_of, mesh_of
from .new_data import NewData
from .scene_building import CELL_METRES, new_piece, poses_of, record

_OBJECTS_PER_STEP = 200


def _shared_start(old: Pieces, new: Pieces) -> int:
    count = min(len(old), len(new))
    old, new = old[:count], new[:count]
    same = (
        (old.classes == new.classes)
        & (old.positions == new.positions).all(axis=1)
        & (old.rotations == new.rotations).all(axis=1)
    )
    return count if same.all() else int(same.argmin())


class Placement:
    """Its methods yield between small steps, and hold no Blender data while they wait."""

    def __init__(self, scene: Any, name: str, cell_size: float = CELL_METRES) -> None:
        name = " ".join(name.split())[:32] or "building"
        collection = bpy.data.collections.new(name)
        scene.collection.children.link(collection)
        root = bpy.data.objects.new(name, None)
        root.location = scene.cursor.location
        root.scale = [cell_size / CELL_METRES / scene.unit_settings.scale_length] * 3
        root.empty_display_size = CELL_METRES
        collection.objects.link(root)
        self._collection_id = collection.session_uid
        self._pieces = NO_PIECES
        self._looks: list[Look] = []

    def _collection(self) -> Any:
        return next((each for each in bpy.data.collections if each.session_uid == self._collection_id), None)

    def discard(self) -> None:
        """Remove the collection, which leaves its objects unused."""
        if collection := self._collection():
            bpy.data.collections.remove(collection)

    def objects(self) -> list[Any]:
        """The parent, then the pieces in order. Raises ReferenceError if something else has changed them."""
        collection = self._collection()
        if collection is None or len(collection.objects) != len(self._looks) + 1:
            raise ReferenceError("The building was changed or removed while it was being made")
        return collection.objects[:]

    def show(self, pieces: Pieces, kit: AnyKit, variants: np.ndarray | None = None) -> Iterator[None]:
        """Make the objects match `pieces`, keeping those that already do."""
        variants = own_variants(pieces) if variants is None else variants
        looks = looks_of(kit, pieces, variants)
        kept = _shared_start(self._pieces, pieces)
        if kept < len(self._looks):
            bpy.data.batch_remove(self.objects()[kept + 1 :])
            del self._looks[kept:]
        changed = [index for index, look in enumerate(looks) if index >= kept or look != self._looks[index]]
        for look in {looks[index] for index in changed}:
            mesh_of(look)
            yield

        for first in range(0, len(changed), _OBJECTS_PER_STEP):
            batch = changed[first : first + _OBJECTS_PER_STEP]
            root, *placed = self.objects()
            collection = self._collection()
            meshes = {look: mesh_of(look) for look in {looks[index] for index in batch}}
            for index, pose in zip(batch, poses_of(pieces[np.array(batch)]), strict=True):
                if index < kept:
                    placed[index].data, self._looks[index] = meshes[looks[index]], looks[index]
                    continue
                new_piece(root, collection, looks[index][1], meshes[looks[index]], pose)
                self._looks.append(looks[index])
            yield
        self._pieces = pieces

    def complete(self, building: Building, kit: AnyKit) -> Generator[None, None, None]:
        """Show the whole building, and record on its parent how it was made."""
        yield from self.show(building.pieces, kit, variants_of(building.pieces))
        record(self.objects()[0], building, kit)


def place(
    building: Building,
    scene: Any,
    kit: Path | str | AnyKit | None = None,
    low_detail: bool = False,
    cell_size: float = CELL_METRES,
) -> Any:
    """Add a building at the scene's 3D cursor, and return its parent empty."""
    chosen, new_data = kit_for(building, kit, low_detail), NewData()
    placement = Placement(scene, building.prompt or "", cell_size)
    try:
        finish(placement.complete(building, chosen))
    except BaseException:
        new_data.remove()
        raise
    root = placement.objects()[0]
    root.rotation_euler.z = -radians(building.yaw)
    return root
