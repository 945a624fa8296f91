"""Replace With: a menu of what fits the selected pieces' places, each pictured in the building's own look."""

from dataclasses import replace
from typing import Any, ClassVar

import bpy
import bpy.utils.previews
import numpy as np
from bpy.props import EnumProperty

from ...engine.catalogue import CELL, CLASS_INDEX, IS_ROOF, PIECE_CLASSES
from ...engine.catalogue.piece_class import Pose
from ...engine.errors import MansardError
from ...engine.looks.painting import finishes_of
from ...engine.pipeline.results import EditSteps
from ...engine.reshaping import offers, replacing
from ...engine.reshaping.offers import OFFERS
from ...primitives_library import HOUSE_CELL, Kit
from ...primitives_library.thumbnail import thumbnail
from ..kits.looks import stand_in_of
from ..scene.building import SceneBuilding, editable
from ..scene.editing import locked_pieces
from .block_operators import items_of
from .current import current_root
from .edit_operators import EditOperator

_PIXELS, _COLUMNS, _ICON_SCALE, _MOST_KEPT = 96, 6, 4.0, 400
_previews: list[Any] = []


def forget_thumbnails() -> None:
    while _previews:
        bpy.utils.previews.remove(_previews.pop())


def _icon(kit: Kit, class_name: str) -> int:
    if not _previews:
        _previews.append(bpy.utils.previews.new())
    if (key := f"{class_name} {hash(kit)}") not in _previews[0]:
        entry = PIECE_CLASSES[CLASS_INDEX[class_name]]
        poses = (
            [*entry.fills[0].comes_with, Pose(class_name, entry.fills[0].offset)] if entry.fills else [Pose(class_name)]
        )
        meshes = [(kit.mesh(name), np.multiply(offset, HOUSE_CELL[:3]) / CELL) for name, offset, _ in poses]
        preview = _previews[0].new(key)
        preview.image_size = _PIXELS, _PIXELS
        pixels = thumbnail(kit, meshes, _PIXELS, from_behind=bool(IS_ROOF[CLASS_INDEX[class_name]]))
        preview.image_pixels_float.foreach_set(pixels.astype(np.float32).ravel())
    return int(_previews[0][key].icon_id)


def _chosen(standing: SceneBuilding) -> np.ndarray:
    if not (chosen := standing.among(bpy.context.selected_objects or ())[: len(standing.building.pieces)]).any():
        raise MansardError("Select the pieces to replace")
    return chosen


class MANSARD_OT_replace_with(EditOperator):
    """Replace the selected pieces with a door, a window, a shopfront, a hole, or whatever else fits there"""

    bl_idname = "mansard.replace_with"
    bl_label = "Replace With"

    what: EnumProperty(name="With", items=items_of(OFFERS), options={"SKIP_SAVE"})

    def draw(self, context: Any) -> None:
        self.layout.prop(self, "what")  # type: ignore[union-attr]

    def start(self, standing: SceneBuilding, prompt: str, seed: int, **options: Any) -> EditSteps:
        return replacing(
            standing.building, _chosen(standing), self.what, locked=locked_pieces(standing), seed=seed, **options
        )

    def invoke(self, context: Any, event: Any) -> Any:
        if self.properties.is_property_set("what"):
            return self.run_modal(context)
        try:
            standing = editable(current_root(context))
            building, chosen = standing.building, _chosen(standing)
            if not (offered := offers(building, chosen, locked_pieces(standing))):
                raise MansardError("Nothing can replace those. Select walls, railings or roofing that are not locked")
        except MansardError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        if _previews and len(_previews[0]) > _MOST_KEPT:
            forget_thumbnails()
        kit = stand_in_of(standing.kit)
        kit = replace(kit, finish=finishes_of(building, building.pieces[chosen][:1], kit.name)[0][0])
        MANSARD_PT_offers.icons = {
            name: _icon(kit, class_name) if class_name else 0 for name, class_name in offered.items()
        }
        bpy.ops.wm.call_panel(name=MANSARD_PT_offers.__name__, keep_open=False)
        return {"CANCELLED"}


class MANSARD_PT_offers(bpy.types.Panel):
    bl_label = "Replace With"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_ui_units_x = 5 * _COLUMNS + 3

    icons: ClassVar[dict[str, int]] = {}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.operator_context = "INVOKE_DEFAULT"
        grid = layout.grid_flow(row_major=True, columns=_COLUMNS, even_columns=True, even_rows=True)
        for name, icon in self.icons.items():
            column = grid.column(align=True)
            column.box().template_icon(icon_value=icon, scale=_ICON_SCALE)
            column.operator(MANSARD_OT_replace_with.bl_idname, text=name.title()).what = name


CLASSES = (MANSARD_OT_replace_with, MANSARD_PT_offers)
