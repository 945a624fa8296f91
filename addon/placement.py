"""A building in a scene: a collection with a parent empty, and one linked object for each piece."""

import json
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np

from ..engine.building import FORMAT_VERSION, Building
from ..engine.piece_classes import CELL, CLASS_NAMES
from ..engine.pieces import NO_PIECES, Pieces
from ..primitives_library import KIT_NAMES, Kit
from ..primitives_library.variants import own_variants, variants_of
from .assets import kit_mesh

CELL_METRES = 4.0

_MIRROR = np.array([1, -1, 1])
_OBJECTS_PER_STEP = 200


def _locations(pieces: Pieces) -> np.ndarray:
    """In the parent's frame."""
    return pieces.positions * _MIRROR * CELL_METRES / CELL


def kit_for(building: Building, name: str | None = None, low_detail: bool = False) -> Kit:
    return Kit(name or (building.kit if building.kit in KIT_NAMES else KIT_NAMES[0]), low_detail)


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
        self._looks: list[tuple[Kit, str, int]] = []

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

    def show(self, pieces: Pieces, kit: Kit, variants: np.ndarray | None = None) -> Iterator[None]:
        """Make the objects match `pieces`, keeping those that already do."""
        variants = own_variants(pieces) if variants is None else variants
        looks = [
            (kit, CLASS_NAMES[index], variant)
            for index, variant in zip(pieces.classes.tolist(), variants.tolist(), strict=True)
        ]
        kept = _shared_start(self._pieces, pieces)
        if kept < len(self._looks):
            bpy.data.batch_remove(self.objects()[kept + 1 :])
            del self._looks[kept:]
        changed = [index for index, look in enumerate(looks) if index >= kept or look != self._looks[index]]
        for look in {looks[index] for index in changed}:
            kit_mesh(*look)
            yield

        places = _locations(pieces)
        # Blender's frame is the file's mirrored in y.
        angles = np.radians(pieces.rotations * [1, -1, -1])
        for first in range(0, len(changed), _OBJECTS_PER_STEP):
            batch = changed[first : first + _OBJECTS_PER_STEP]
            root, *placed = self.objects()
            collection = self._collection()
            meshes = {look: kit_mesh(*look) for look in {looks[index] for index in batch}}
            for index in batch:
                if index < kept:
                    placed[index].data, self._looks[index] = meshes[looks[index]], looks[index]
                    continue
                piece = bpy.data.objects.new(looks[index][1], meshes[looks[index]])
                piece.parent, piece.location, piece.rotation_euler = root, places[index], angles[index]
                piece["mansard_class"] = looks[index][1]
                collection.objects.link(piece)
                self._looks.append(looks[index])
            yield
        self._pieces = pieces

    def complete(self, building: Building, kit: Kit) -> Iterator[None]:
        """Show the whole building, and record on its parent how it was made."""
        yield from self.show(building.pieces, kit, variants_of(building.pieces))
        massing = building.massing and json.dumps(building.massing.to_json())
        record = {
            "format_version": FORMAT_VERSION,
            "prompt": building.prompt,
            "seed": building.seed,
            "kit": kit.name,
            "massing": massing,
        }
        root = self.objects()[0]
        for key, value in record.items():
            if value is not None:
                root[f"mansard_{key}"] = value


def place(
    building: Building, scene: Any, kit: str | None = None, low_detail: bool = False, cell_size: float = CELL_METRES
) -> Any:
    """Add a building at the scene's 3D cursor, and return its parent empty."""
    chosen = kit_for(building, kit, low_detail)
    placement = Placement(scene, building.prompt or "", cell_size)
    for _ in placement.complete(building, chosen):
        pass
    return placement.objects()[0]
