"""A building while it is dragged. Pieces that go shrink to nothing, and those that come are instances.

Neither makes Blender go through the scene, as a new or hidden object would. Only names and ids are held.
"""

from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.catalogue import IS_DOOR
from ...engine.reshaping import Change
from ...engine.reshaping.preview import Preview, Previewer
from ...engine.steps import finish
from ..kits.keys import origin_of
from ..kits.looks import Found, Look, OwnLook, looks_of, making_meshes, some_looks
from ..kits.worn import worn_by
from .building import SceneBuilding
from .editing import locked_pieces
from .instancer import new_instancer, remove_instancer, set_instances
from .new_data import NewData
from .piece_objects import columns_of


class DragView:
    def __init__(self, standing: SceneBuilding) -> None:
        building = standing.building
        self.previewer, self._kit = Previewer(building, locked_pieces(standing)), standing.kit
        self._names, self._locked = [each.name for each in standing.objects], standing.locked
        self._meshes = [each.data.name if each.type == "MESH" else "" for each in standing.objects]
        self._shrunk: dict[int, tuple[float, ...]] = {}  # with the delta scale that each had
        self._forms: dict[str, Any] = {}
        self._found = Found()
        self.new_data = NewData()
        instancer = new_instancer()
        instancer.parent, instancer.matrix_basis = standing.root, Matrix(standing.frame.tolist())
        standing.root.users_collection[0].objects.link(instancer)
        self._instancer = instancer.name

    def _still_suits(self, source: int, look: Look) -> bool:
        """Whether an object's own mesh will do. Any but one of our kits' always does."""
        look, name = look.stand_in if isinstance(look, OwnLook) else look, self._meshes[source]
        if name not in self._forms:
            self._forms[name] = name and origin_of(bpy.data.meshes[name], look.class_name)
        if not (origin := self._forms[name]) or self._locked[source]:
            return True
        # A standing door's leaf is an object of its own.
        is_door = IS_DOOR[self.previewer.blocks.building.pieces.classes[source]]
        return bool(origin.bend == look.bend and (is_door or origin.variant == look.variant))

    def _shrink(self, hidden: set[int]) -> None:
        for index in self._shrunk.keys() - hidden:
            scale = self._shrunk.pop(index)
            if piece := bpy.data.objects.get(self._names[index]):
                piece.delta_scale = scale
        for index in hidden - self._shrunk.keys():
            piece = bpy.data.objects[self._names[index]]
            self._shrunk[index], piece.delta_scale = piece.delta_scale[:], (0, 0, 0)

    def show(self, *changes: Change) -> Preview:
        """Raises MansardError, and then still shows what it did."""
        preview = self.previewer.of(*changes)
        building, sources = preview.building, preview.sources
        looks, which = looks_of(self._kit, building, only=preview.shown)
        pairs = zip(sources.tolist(), which.tolist(), strict=True)
        suits = np.array([source >= 0 and self._still_suits(source, looks[look]) for source, look in pairs], bool)
        has_moved = np.append(preview.gone, True)[sources]
        has_moved[[n for n in np.flatnonzero(suits) if not self._meshes[sources[n]]]] = False
        carried, made = suits & has_moved, ~suits

        looks, which = some_looks(looks, which[made])
        worn = finish(making_meshes(looks, self._found))
        numbers: dict[str, int] = {}
        for source in sources[carried].tolist():
            if numbers.setdefault(self._meshes[source], len(worn)) == len(worn):
                worn.append(worn_by(bpy.data.objects[self._names[source]]))
        which = np.append(which, [numbers[self._meshes[source]] for source in sources[carried]]).astype(int)
        pieces = building.pieces[np.append(preview.shown[made], preview.shown[carried])]
        set_instances(bpy.data.objects[self._instancer], worn, which, columns_of(pieces, building.grid))
        self._shrink({*np.flatnonzero(preview.gone).tolist(), *sources[made & (sources >= 0)].tolist()})
        return preview

    def close(self) -> None:
        """Every object is as it was. The meshes that were made stay, for the edit, until `new_data` removes them."""
        self._shrink(set())
        if instancer := bpy.data.objects.get(self._instancer):
            remove_instancer(instancer)
