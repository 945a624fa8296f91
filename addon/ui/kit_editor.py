"""The Own Kit panel: a mapping from the artist's meshes to piece classes, to guess, adjust and save."""

from pathlib import Path
from typing import Any

import bpy
from bpy.props import CollectionProperty, EnumProperty, FloatProperty, IntProperty, PointerProperty, StringProperty

from ...engine.catalogue import IS_DRESSING
from ...engine.errors import MansardError
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.own_kits.mapping import FITS, Entry, OwnKit, read_kit
from ..kits.own_kits import guess_kit, guess_kit_of_collection, save_kit
from ..scene.stored_numbers import kit_number
from .buttons import Button, FileButton
from .panels import SidebarPanel
from .piece_operators import CLASS_ITEMS
from .settings import OWN_KIT

_TURNS = [("auto", "Auto", "Turn it so that its shape fits the class"), *((str(n), f"{90 * n}°", "") for n in range(4))]
_FIT_HELP = (
    "By the kit's grid, so that eaves may overhang",
    "Stretch all of it to the class's box",
    "Keep its proportions",
)


class KitDraftEntry(bpy.types.PropertyGroup):
    mesh: StringProperty(name="Mesh", description="An object of the collection, or a file in the folder")
    piece_class: EnumProperty(name="Class", items=CLASS_ITEMS, default="wall")
    weight: FloatProperty(
        name="Weight", description="Its share within the class; 0 leaves it out", default=1, min=0, max=1000
    )
    turn: EnumProperty(name="Facing", items=_TURNS)
    fit: EnumProperty(
        name="Fit", items=[(name, name.title(), text) for name, text in zip(FITS, _FIT_HELP, strict=True)]
    )


class KitDraft(bpy.types.PropertyGroup):
    collection: PointerProperty(
        name="Collection", description="Your pieces, one object each", type=bpy.types.Collection
    )
    folder: StringProperty(name="Or Folder", description="Your pieces, one mesh file each", subtype="DIR_PATH")
    cell: FloatProperty(name="Wall Width", description="In your meshes' own units; 0 measures it", min=0, max=1e5)
    stand_in: EnumProperty(
        name="Stand-in",
        description="Our kit, for the classes that yours lacks",
        items=[(name, name.title(), "", kit_number(name)) for name in KIT_NAMES],
        default=OwnKit.stand_in.name,
    )
    entries: CollectionProperty(type=KitDraftEntry)
    active: IntProperty(name="Entry")


def _show(draft: Any, kit: OwnKit) -> None:
    draft.cell, draft.active = kit.cell, 0
    draft.entries.clear()
    for entry in kit.entries:
        row = draft.entries.add()
        row.name = row.mesh = entry.mesh
        row.piece_class, row.weight, row.fit = entry.piece_class, entry.weight, entry.fit
        row.turn = "auto" if entry.turn is None else str(entry.turn)


class MANSARD_OT_guess_kit(Button):
    """List the meshes that fit a piece class, by their names and shapes"""

    bl_idname = "mansard.guess_kit"
    bl_label = "Guess Mapping"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        draft = context.scene.mansard_kit
        return None if draft.collection or draft.folder else "Choose a collection or a folder first"

    def act(self, context: Any) -> str:
        draft = context.scene.mansard_kit
        if draft.collection:
            kit = guess_kit_of_collection(draft.collection, draft.cell)
        else:
            kit = guess_kit(Path(bpy.path.abspath(draft.folder)), draft.cell)
        _show(draft, kit)
        return f"Mapped {len({entry.piece_class for entry in kit.entries})} of {(~IS_DRESSING).sum()} classes"


class MANSARD_OT_load_kit(Button):
    """List the mapping of the Kit File chosen above, to change it"""

    bl_idname = "mansard.load_kit"
    bl_label = "Load"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None if context.scene.mansard.kit_file else "Set Kit to Own Kit, and choose its file"

    def act(self, context: Any) -> None:
        draft, kit = context.scene.mansard_kit, read_kit(bpy.path.abspath(context.scene.mansard.kit_file))
        draft.collection, draft.folder, draft.stand_in = None, str(kit.source), kit.stand_in.name
        _show(draft, kit)


class MANSARD_OT_change_kit_entries(Button):
    """Add an entry, or remove the highlighted one"""

    bl_idname = "mansard.change_kit_entries"
    bl_label = "Add or Remove"

    add: bpy.props.BoolProperty()

    def act(self, context: Any) -> None:
        draft = context.scene.mansard_kit
        if self.add:
            draft.entries.add()
        else:
            draft.entries.remove(draft.active)
        draft.active = len(draft.entries) - 1 if self.add else max(draft.active - 1, 0)


class MANSARD_OT_save_kit(FileButton):
    """Save the mapping, and choose it as the kit. A collection's objects are saved beside it"""

    bl_idname = "mansard.save_kit"
    bl_label = "Save Kit"

    check_existing: bpy.props.BoolProperty(default=True, options={"HIDDEN"})

    def suffix(self) -> str:
        return ".json"

    filter_glob: StringProperty(default="*.json", options={"HIDDEN"})

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        draft = context.scene.mansard_kit
        return None if draft.entries and (draft.collection or draft.folder) else "Map some meshes first"

    def act(self, context: Any) -> str:
        draft, settings = context.scene.mansard_kit, context.scene.mansard
        if not draft.cell:
            raise MansardError("Set the Wall Width: how wide a wall is in your meshes")
        entries = tuple(
            Entry(
                row.mesh, row.piece_class, round(row.weight, 4), None if row.turn == "auto" else int(row.turn), row.fit
            )
            for row in draft.entries
            if row.mesh
        )
        kit = OwnKit(Path(bpy.path.abspath(draft.folder)), round(draft.cell, 6), entries, Kit(draft.stand_in))
        save_kit(kit, Path(bpy.path.abspath(self.filepath)), draft.collection)
        settings.kit, settings.kit_file = OWN_KIT, self.filepath
        return "Saved. Generate, or press Swap Kit on a building"


class MANSARD_UL_kit_entries(bpy.types.UIList):
    def draw_item(self, context: Any, layout: Any, data: Any, item: Any, icon: Any, holder: Any, name: Any) -> None:  # type: ignore[override]
        row = layout.row(align=True)
        row.active = item.weight > 0
        row.label(text=Path(item.mesh).stem, translate=False)
        row.prop(item, "piece_class", text="", emboss=False)


class MANSARD_PT_own_kit(SidebarPanel):
    bl_label = "Own Kit"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        draft = context.scene.mansard_kit
        for name in ("collection", *["folder"] * (not draft.collection), "cell", "stand_in"):
            layout.prop(draft, name)
        row = layout.row(align=True)
        row.operator("mansard.guess_kit")
        row.operator("mansard.load_kit")
        row = layout.row()
        row.template_list("MANSARD_UL_kit_entries", "", draft, "entries", draft, "active")
        column = row.column(align=True)
        column.operator("mansard.change_kit_entries", text="", icon="ADD").add = True
        column.operator("mansard.change_kit_entries", text="", icon="REMOVE").add = False
        if 0 <= draft.active < len(draft.entries):
            entry, column = draft.entries[draft.active], layout.column(align=True)
            if draft.collection:
                column.prop_search(entry, "mesh", draft.collection, "all_objects")
            for name in (*["mesh"] * (not draft.collection), "weight", "turn", "fit"):
                column.prop(entry, name)
        layout.operator("mansard.save_kit", icon="FILE_TICK")


CLASSES = (
    *(KitDraftEntry, KitDraft, MANSARD_OT_guess_kit, MANSARD_OT_load_kit, MANSARD_OT_change_kit_entries),
    *(MANSARD_OT_save_kit, MANSARD_UL_kit_entries, MANSARD_PT_own_kit),
)
