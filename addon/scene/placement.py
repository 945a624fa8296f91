"""Putting a building in a scene: a collection with a parent empty, and an object or instance for each piece."""

from collections.abc import Generator, Iterable
from math import radians
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ...engine.building.file import Building
from ...engine.building.grid import Grid
from ...engine.looks.appearance import items_of
from ...engine.steps import finish
from ...primitives_library import Kit
from ..kits.looks import AnyKit, Found, kit_for, looking, looks_of, making_meshes
from ..kits.worn import Worn
from .building import PACKED_KEY
from .instancer import INSTANCER_KEY, new_instancer, remove_instancer, set_instances
from .lights import relight
from .naming import name_after
from .new_data import NewData, with_id
from .piece_objects import MIRROR, PREFIX_KEY, columns_of, new_pieces, new_prefix, worn_columns
from .record import record

_OBJECTS_PER_STEP = 1000
# A piece's real mesh depends on its neighbours, so one that was made any sooner would be made in vain.
_PREVIEW_KIT = Kit("blockout", low_detail=True)
_MAP_KEY = "mansard_map_origin"
_FARTHEST = 10_000  # metres, within which Blender's single precision holds a millimetre


def scale_for(grid: Grid, cell_size: float | None, unit: float) -> float:
    """Scene units to one of the grid's metres."""
    return (cell_size / grid.bay if cell_size else 1) / unit


def nearby(location: tuple[float, ...], scene: Any) -> np.ndarray:
    """Map coordinates count from those of the first building that brought such ones to the scene."""
    for origin in ((0, 0, 0), scene.get(_MAP_KEY, (0, 0, 0))):
        if np.abs(offset := np.subtract(location, origin)).max() < _FARTHEST:
            return offset
    scene[_MAP_KEY] = list(map(float, location))
    return np.zeros(3)


class Placement:
    """Its methods yield between small steps, and hold no Blender data while they wait."""

    def __init__(
        self,
        scene: Any,
        name: str,
        cell_size: float | None = None,
        within: Any = None,
        after: "Placement | None" = None,
    ) -> None:
        """With a `cell_size`, the whole is scaled so that its usual cell is that many metres wide.

        Its collection goes `within` another. One that comes `after` another in one job inspects nothing again.
        """
        name = " ".join(name.split())[:32] or "building"
        collection = bpy.data.collections.new(name)
        (within or scene.collection).children.link(collection)
        root = bpy.data.objects.new(name, None)
        root.location = scene.cursor.location
        root.empty_display_size = 3
        self._cell_size, self._unit = cell_size, scene.unit_settings.scale_length
        root[PREFIX_KEY] = new_prefix()
        collection.objects.link(root)
        self._collection_id, self._count = collection.session_uid, 1
        self._meshes: Found = after._meshes if after else Found()
        self._like = after and after._collection_id

    def _collection(self) -> Any:
        return with_id(bpy.data.collections, self._collection_id)

    def discard(self) -> None:
        """Remove the collection, which leaves its objects unused."""
        if collection := self._collection():
            bpy.data.collections.remove(collection)

    @property
    def collection(self) -> Any:
        """The parent, the pieces in order, and the dressing. Raises ReferenceError if they have been changed."""
        collection = self._collection()
        if collection is None or len(collection.objects) != self._count:
            raise ReferenceError("The building was changed or removed while it was being made")
        return collection

    @property
    def root(self) -> Any:
        return self.collection.objects[0]

    def scale_to(self, grid: Grid) -> None:
        self.root.scale = [scale_for(grid, self._cell_size, self._unit)] * 3

    def _former_instancer(self) -> Any:
        former = self._like and with_id(bpy.data.collections, self._like)
        return next((each for each in former.objects[:2] if INSTANCER_KEY in each), None) if former else None

    def _show_instances(
        self, columns: dict[str, np.ndarray], meshes: list[Worn], which: np.ndarray, shared: bool
    ) -> None:
        if self._count == 1:
            instancer = new_instancer(meshes if shared else None, self._former_instancer())
            instancer.parent = self.root
            self.collection.objects.link(instancer)
            self._count += 1
        set_instances(self.collection.objects[1], meshes, which, columns)

    def preview(self, so_far: Building) -> Generator[None, None, None]:
        """As instances: each new object would have Blender go through the whole scene again."""
        looks, which = looks_of(_PREVIEW_KIT, so_far, rising=True)
        meshes = yield from making_meshes(looks, self._meshes)
        self._show_instances(columns_of(items_of(so_far), so_far.grid), meshes, which, shared=False)

    def complete(self, building: Building, kit: AnyKit, instanced: bool = False) -> Generator[None, None, None]:
        """Show the whole building, and record on its parent how it was made."""
        pieces, grid = items_of(building), building.grid
        looks, which = yield from looking(kit, building)
        yield
        meshes = yield from making_meshes(looks, self._meshes)
        if self._count > 1:
            remove_instancer(self.collection.objects[1])
            self._count = 1
        if instanced:
            self._show_instances(worn_columns(pieces, grid, meshes, which), meshes, which, shared=True)
            self.root[PACKED_KEY] = True
        for first in range(0, 0 if instanced else len(pieces), _OBJECTS_PER_STEP):
            if first:
                yield
                meshes = finish(making_meshes(looks, self._meshes))
            some = slice(first, first + _OBJECTS_PER_STEP)
            self._count += len(
                new_pieces(
                    self.root,
                    self.collection,
                    meshes,
                    which[some],
                    worn_columns(pieces[some], grid, meshes, which[some]),
                )
            )
        record(self.root, building, kit)
        name_after(self.root, building)
        relight(self.root, building)

    def pose(self, building: Building, scene: Any) -> None:
        """As its file has it, about the 3D cursor."""
        self.scale_to(building.grid)
        root = self.root
        root.rotation_euler.z = -radians(building.yaw) + 0.0
        root.location = np.array(root.location) + nearby(building.location, scene) * MIRROR * root.scale.x


def place_all(
    buildings: Iterable[Building],
    scene: Any,
    kit: Path | str | AnyKit | None = None,
    low_detail: bool = False,
    cell_size: float | None = None,
    instanced: bool = False,
) -> list[Any]:
    """Add all or none, each as its file has it about the scene's 3D cursor. Returns their parent empties."""
    new_data, placement, roots = NewData(), None, []
    try:
        for building in buildings:
            chosen = kit_for(building, kit, low_detail)
            placement = Placement(scene, building.prompt or "", cell_size, after=placement)
            placement.pose(building, scene)
            finish(placement.complete(building, chosen, instanced))
            roots.append(placement.root)
    except BaseException:
        new_data.remove()
        raise
    return roots


def place(
    building: Building,
    scene: Any,
    kit: Path | str | AnyKit | None = None,
    low_detail: bool = False,
    cell_size: float | None = None,
    instanced: bool = False,
) -> Any:
    """Add a building at the scene's 3D cursor, and return its parent empty."""
    return place_all([building], scene, kit, low_detail, cell_size, instanced)[0]
