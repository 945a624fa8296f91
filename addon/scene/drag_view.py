"""A building while it is dragged. Pieces that go shrink to nothing, and those that come are instances."""

from collections.abc import Iterator, Mapping

import bpy
import numpy as np

from ...engine.catalogue import IS_DOOR, mask_of
from ...engine.reshaping import Change
from ...engine.reshaping.preview import Preview, Previewer
from ..kits.keys import Origin, origin_of
from ..kits.looks import Found, Look, OwnLook, looks_of, making_meshes, some_looks
from .building import SceneBuilding
from .editing import locked_pieces
from .instancer import prototype_numbers, remove_instancer, set_points
from .lookalikes import Lookalikes
from .new_data import NewData
from .piece_objects import MIRROR, columns_of
from .proxies import Proxies, instancer_in


class DragView:
    """Only names and ids are held."""

    def __init__(self, standing: SceneBuilding, block: str) -> None:
        self.previewer, self._kit = Previewer(standing.building, locked_pieces(standing)), standing.kit
        self._frame, self._locked = standing.frame, standing.locked
        self._lookalikes = Lookalikes(standing, self.previewer)
        self._origins: dict[int, Origin | None] = {}
        self._found, self.new_data = Found(), NewData()
        self._instancer = instancer_in(standing, standing.frame).name
        self._prototypes: dict[int, int] = {}  # the number of each lookalike's
        # A prototype that came later would be a new object, for which Blender goes through the whole scene.
        likely = self._lookalikes.worn_by_piece[self.previewer.about(block)]
        self._prototypes_of(likely[likely >= 0])
        self._proxies = Proxies(standing)

    def _prototypes_of(self, lookalikes: np.ndarray) -> np.ndarray:
        if lacking := sorted({*lookalikes.tolist()} - self._prototypes.keys()):
            numbers = prototype_numbers(bpy.data.objects[self._instancer], self._lookalikes.worn(np.array(lacking)))
            self._prototypes |= zip(lacking, numbers.tolist(), strict=True)
        return np.array([self._prototypes[each] for each in lookalikes.tolist()], int)

    def _draw(self, prototypes: np.ndarray, columns: Mapping[str, np.ndarray], gone: np.ndarray) -> None:
        set_points(bpy.data.objects[self._instancer], {**columns, "prototype": prototypes})
        offsets = self._preview.offsets * ~self._locked[:, None] * MIRROR
        self._proxies.displace(offsets @ self._frame[:3, :3].T, gone)

    def show(self, *changes: Change) -> Preview:
        """At once, with the meshes that are to hand. Raises MansardError, and then still shows what it did."""
        self._preview = preview = self.previewer.of(*changes)
        numbers, columns = self._lookalikes.posed(preview.building, preview.rough)
        self._draw(self._prototypes_of(numbers), columns, preview.gone)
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
        new = prototype_numbers(bpy.data.objects[self._instancer], worn)[which]
        own = self._prototypes_of(self._lookalikes.worn_by_piece[sources[carried]])
        columns = columns_of(building.pieces[np.append(shown[made], shown[carried])], building.grid)
        self._draw(np.append(new, own), columns, gone | mask_of(sources[made & (sources >= 0)], len(gone)))

    def close(self) -> None:
        """Every object is as it was. The meshes that were made stay, for the edit, until `new_data` removes them."""
        self._proxies.close()
        if instancer := bpy.data.objects.get(self._instancer):
            remove_instancer(instancer)
