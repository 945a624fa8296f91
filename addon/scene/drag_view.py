"""A building while it is dragged. Pieces that go shrink to nothing, and those that come are instances.

Neither makes Blender go through the scene, as a new or hidden object would. Only names and ids are held.
"""

from collections.abc import Iterator, Mapping

import bpy
import numpy as np
from mathutils import Matrix

from ...engine.catalogue import IS_DOOR
from ...engine.reshaping import Change
from ...engine.reshaping.preview import Preview, Previewer
from ..kits.keys import Origin, origin_of
from ..kits.looks import Found, Look, OwnLook, looks_of, making_meshes, some_looks
from ..kits.worn import Worn
from .building import SceneBuilding
from .editing import locked_pieces
from .instancer import new_instancer, remove_instancer, set_instances
from .lookalikes import Lookalikes
from .new_data import NewData
from .piece_objects import MIRROR, columns_of


class DragView:
    def __init__(self, standing: SceneBuilding, block: str) -> None:
        self.previewer, self._kit = Previewer(standing.building, locked_pieces(standing)), standing.kit
        self._names, self._locked = [each.name for each in standing.objects], standing.locked
        self._lookalikes = Lookalikes(standing, self.previewer)
        self._frame, self._displaced = standing.frame, dict[int, tuple[float, ...] | None]()
        self._deltas: dict[int, tuple[tuple[float, ...], ...]] = {}  # the delta location and scale that each had
        self._origins: dict[int, Origin | None] = {}
        self._found, self.new_data = Found(), NewData()
        instancer = new_instancer()
        instancer.parent, instancer.matrix_basis = standing.root, Matrix(standing.frame.tolist())
        standing.root.users_collection[0].objects.link(instancer)
        self._instancer, none = instancer.name, standing.building.pieces[:0]
        likely = np.unique(self._lookalikes.worn_by_piece[self.previewer.about(block)])
        # A prototype that came later would be a new object.
        set_instances(
            instancer,
            self._lookalikes.worn(likely[likely >= 0]),
            none.classes,
            columns_of(none, standing.building.grid),
        )

    def _draw(self, worn: list[Worn], which: np.ndarray, columns: Mapping[str, np.ndarray], hidden: set[int]) -> None:
        set_instances(bpy.data.objects[self._instancer], worn, which, columns)
        offsets = self._preview.offsets
        moved = np.flatnonzero(offsets.any(axis=1) & ~self._locked)
        shifts = map(tuple, (offsets[moved] * MIRROR @ self._frame[:3, :3].T).tolist())
        self._displace(dict(zip(moved.tolist(), shifts, strict=True)) | dict.fromkeys(hidden))

    def _displace(self, wanted: dict[int, tuple[float, ...] | None]) -> None:
        """Each of these objects moves by an offset, or with None shrinks to nothing. All others are as they were."""
        for index in (
            each
            for each in self._displaced.keys() | wanted.keys()
            if self._displaced.get(each, ()) != wanted.get(each, ())
        ):
            if piece := bpy.data.objects.get(self._names[index]):
                location, scale = self._deltas.setdefault(index, (piece.delta_location[:], piece.delta_scale[:]))
                offset = wanted.get(index, ())
                piece.delta_location = np.add(location, offset) if offset else location
                piece.delta_scale = (0, 0, 0) if offset is None else scale
        self._displaced = wanted

    def show(self, *changes: Change) -> Preview:
        """At once, with the meshes that are to hand. Raises MansardError, and then still shows what it did."""
        self._preview = preview = self.previewer.of(*changes)
        numbers, columns = self._lookalikes.posed(preview.building, preview.rough)
        used, which = np.unique(numbers, return_inverse=True)
        self._draw(self._lookalikes.worn(used), which, columns, set(np.flatnonzero(preview.gone).tolist()))
        return preview

    def _still_suits(self, source: int, look: Look) -> bool:
        """Whether a piece's own mesh will do. Any but one of our kits' always does."""
        look, number = look.stand_in if isinstance(look, OwnLook) else look, int(self._lookalikes.worn_by_piece[source])
        if number >= 0 and number not in self._origins:
            self._origins[number] = origin_of(self._lookalikes.worn(np.array([number]))[0].mesh, look.class_name)
        if not (origin := self._origins.get(number)) or self._locked[source]:
            return number >= 0
        # A standing door's leaf is an object of its own.
        is_door = IS_DOOR[self.previewer.blocks.building.pieces.classes[source]]
        return bool(origin.bend == look.bend and (is_door or origin.variant == look.variant))

    def refining(self) -> Iterator[None]:
        """Gives what is shown its true meshes, with eaves, verges and cornices in their places. It may be dropped."""
        gone = self._preview.gone
        building, shown, sources = self.previewer.with_neighbours(self._preview)
        looks, which = looks_of(self._kit, building, only=shown)
        yield
        pairs = zip(sources.tolist(), which.tolist(), strict=True)
        suits = np.array([source >= 0 and self._still_suits(source, looks[look]) for source, look in pairs], bool)
        carried, made = suits & gone[sources], ~suits
        looks, which = some_looks(looks, which[made])
        worn = yield from making_meshes(looks, self._found)
        used, own = np.unique(self._lookalikes.worn_by_piece[sources[carried]], return_inverse=True)
        columns = columns_of(building.pieces[np.append(shown[made], shown[carried])], building.grid)
        hidden = {*np.flatnonzero(gone).tolist(), *sources[made & (sources >= 0)].tolist()}
        self._draw(worn + self._lookalikes.worn(used), np.append(which, len(worn) + own), columns, hidden)

    def close(self) -> None:
        """Every object is as it was. The meshes that were made stay, for the edit, until `new_data` removes them."""
        self._displace({})
        if instancer := bpy.data.objects.get(self._instancer):
            remove_instancer(instancer)
