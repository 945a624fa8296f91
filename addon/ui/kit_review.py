"""The pictures in the Own Kit panel. They are drawn from meshes that were read once, and follow each change."""

from typing import Any

import bpy
import bpy.utils.previews
import numpy as np

from ...engine.errors import MansardError
from ...primitives_library.own_kits.mapping import OwnKit, require_a_wall
from ...primitives_library.own_kits.specimen import Specimen
from ..kits.own_kits import read_sources, with_measures
from ..kits.own_sheet import sample_house, thumbnail
from .kit_draft import entry_of, kit_of, sources_of

_PAUSE = 0.15  # seconds after the last change, so that a slider can be dragged
_SAMPLE = "sample"


class Review:
    """It holds no Blender data but its previews."""

    def __init__(self, draft: Any) -> None:
        self.key, self.skipped = _key_of(draft), list[str]()
        self.specimens = read_sources(sources_of(draft), self.skipped)
        self.named: dict[tuple[str, str], Specimen] = {
            (pack, each.name): each for pack, own in self.specimens.items() for each in own
        }
        self.previews: Any = bpy.utils.previews.new()
        self.problem = ""  # why there is no sample

    def _put(self, name: str, pixels: np.ndarray) -> None:
        preview = self.previews.get(name) or self.previews.new(name)
        preview.image_size = pixels.shape[:2]
        preview.image_pixels_float.foreach_set(
            (pixels * np.where([1, 1, 1, 0], pixels[..., 3:], 1)).astype(np.float32).ravel()
        )

    def icon_of(self, row: Any) -> int:
        """Drawn when it is first shown."""
        if not (specimen := self.named.get((row.pack, row.mesh))):
            return 0
        if (name := f"{row.pack}/{row.mesh}") not in self.previews:
            self._put(name, thumbnail(specimen, entry_of(row)))
        return int(self.previews[name].icon_id)

    @property
    def sample(self) -> Any:
        return None if self.problem else self.previews.get(_SAMPLE)

    def kit(self, draft: Any) -> OwnKit:
        return with_measures(kit_of(draft), self.specimens)

    def draw_sample(self, draft: Any) -> None:
        try:
            require_a_wall(kit := self.kit(draft))
            self._put(_SAMPLE, sample_house(kit, self.specimens, draft.seed))
            self.problem = ""
        except MansardError as error:
            self.problem = str(error)


_open: list[Review] = []


def _key_of(draft: Any) -> tuple[object, ...]:
    return tuple((pack, getattr(source, "session_uid", source)) for pack, source in sources_of(draft).items())


def review_of(draft: Any) -> Review | None:
    """None until its sources have been read in this session."""
    return _open[0] if _open and _open[0].key == _key_of(draft) else None


def forget() -> None:
    if bpy.app.timers.is_registered(catch_up):
        bpy.app.timers.unregister(catch_up)
    while _open:
        bpy.utils.previews.remove(_open.pop().previews)


def read(draft: Any) -> Review:
    """Anew, since the artist may have changed a mesh."""
    review = Review(draft)
    forget()
    _open.append(review)
    draft.skipped = "\n".join(review.skipped)
    return review


def catch_up() -> None:
    """With the current scene's draft."""
    draft = bpy.context.scene.mansard_kit  # type: ignore[union-attr]
    if review := review_of(draft):
        review.draw_sample(draft)
    for window in bpy.context.window_manager.windows:  # type: ignore[union-attr]
        for area in window.screen.areas:
            area.tag_redraw()


def follow(scene: Any) -> None:
    """Draw the sample house again, once the changes pause."""
    if review_of(scene.mansard_kit):
        if bpy.app.timers.is_registered(catch_up):
            bpy.app.timers.unregister(catch_up)
        bpy.app.timers.register(catch_up, first_interval=_PAUSE)
