"""The Own Kit panel: a mapping from the artist's meshes to piece classes, to guess, review, adjust and save."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import bpy
from bpy.props import StringProperty

from ...engine.errors import MansardError
from ...engine.own_kits.entries import Entry
from ...primitives_library.own_kits.groups import UNUSED, group_of, label_of
from ...primitives_library.own_kits.mapping import OwnKit, read_kit
from ...primitives_library.own_kits.survey import guessed_entry
from ..kits.own_kits import guess_kit, save_kit
from ..scene.building import root_of
from ..scene.mesh_import import append_objects, has_shape
from . import kit_review
from .buttons import Button, FileButton
from .kit_draft import KitDraft, KitDraftEntry, add_row, kit_of, show, sources_of
from .panels import SidebarPanel
from .settings import OWN_KIT

_SKIPPED_SHOWN = 4
_TILE = 105  # pixels


def _shown(draft: Any, kit: OwnKit, review: kit_review.Review) -> str:
    show(draft, kit, list(review.named))
    review.draw_sample(draft)
    skipped = f". {len(review.skipped)} could not be read, and are listed in the panel" * bool(review.skipped)
    return f"Using {sum(bool(each.weight) for each in kit.entries)} of {len(review.named)} meshes{skipped}"


def _has_no_source(context: Any) -> str | None:
    return None if "" in sources_of(context.scene.mansard_kit) else "Choose a collection or a folder first"


class MANSARD_OT_guess_kit(Button):
    """Find what each mesh is, by its shape and its name"""

    bl_idname = "mansard.guess_kit"
    bl_label = "Guess Mapping"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return _has_no_source(context)

    def act(self, context: Any) -> str:
        review = kit_review.read(draft := context.scene.mansard_kit)
        return _shown(draft, guess_kit(sources_of(draft), review.specimens, draft.cell or None), review)


class MANSARD_OT_review_kit(Button):
    """Read the meshes again for the thumbnails and the sample house. The mapping stays as it is"""

    bl_idname = "mansard.review_kit"
    bl_label = "Show Pictures"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return _has_no_source(context)

    def act(self, context: Any) -> None:
        kit_review.read(draft := context.scene.mansard_kit).draw_sample(draft)


class MANSARD_OT_load_kit(Button):
    """List the mapping of the Kit File chosen above, to change it"""

    bl_idname = "mansard.load_kit"
    bl_label = "Load"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        return None if context.scene.mansard.kit_file else "Set Kit to Own Kit, and choose its file"

    def act(self, context: Any) -> str:
        draft, kit = context.scene.mansard_kit, read_kit(bpy.path.abspath(context.scene.mansard.kit_file))
        draft.collection, draft.added, draft.folder, draft.stand_in = None, None, str(kit.source), kit.stand_in.name
        draft.furniture, draft.added_file = (str(dict(kit.packs).get(pack, "")) for pack in ("furniture", "added"))
        show(draft, kit, [])
        try:
            return _shown(draft, kit, kit_review.read(draft))
        except MansardError as error:
            return f"Loaded with no pictures. {error}"


def _collection_to_add_to(context: Any) -> tuple[Any, str]:
    """And its pack. A kit that is a folder gets a collection beside it."""
    draft = context.scene.mansard_kit
    holder, pack = ("added", "added") if draft.folder and not draft.collection else ("collection", "")
    if not getattr(draft, holder):
        setattr(draft, holder, collection := bpy.data.collections.new("Own Kit"))
        context.scene.collection.children.link(collection)
        for each in append_objects(draft.added_file).values() if pack and draft.added_file else ():
            context.scene.collection.objects.unlink(each)
            collection.objects.link(each)
    return getattr(draft, holder), pack


class MANSARD_OT_add_to_kit(Button):
    """Put the selected objects in the own kit: as pieces if they have the shape of any, and otherwise as props"""

    bl_idname = "mansard.add_to_kit"
    bl_label = "Add to Kit"

    @classmethod
    def obstacle(cls, context: Any) -> str | None:
        fit = any(has_shape(each) and not root_of(each) for each in context.selected_objects)
        return None if fit else "Select a mesh of your own first"

    def act(self, context: Any) -> str:
        draft, chosen = context.scene.mansard_kit, [each for each in context.selected_objects if not root_of(each)]
        collection, pack = _collection_to_add_to(context)
        for member in {member for each in chosen for member in (each, *each.children_recursive)} - set(
            collection.all_objects
        ):
            collection.objects.link(member)
        review, listed = (
            kit_review.read(draft),
            {(row.pack, row.mesh) for row in draft.entries if row.piece_class != UNUSED},
        )
        kit = kit_of(draft) if draft.cell else OwnKit(Path(), cell=1, entries=())
        new = [
            own for each in chosen if (own := review.named.get((pack, each.name))) and (pack, each.name) not in listed
        ]
        entries = tuple(guessed_entry(each, kit, pack) for each in new)
        if not kit.entries and pack == "":
            try:
                kit = guess_kit(sources_of(draft), review.specimens)
            except MansardError:  # a kit can start with a prop, and get its wall later
                draft.cell = 0
                for entry in entries:
                    add_row(draft, entry)
                return "Added as a prop. The kit needs a wall before it can be saved"
            entries = tuple(each for each in entries if each.mesh not in {own.mesh for own in kit.entries})
        _shown(draft, kit := replace(kit, entries=kit.entries + entries), review)
        roles = (label_of(each.piece_class) for each in kit.entries if each.mesh in {own.name for own in new})
        return f"Added as: {', '.join(dict.fromkeys(roles)) or 'it was before'}. Save Kit to build with it"


class MANSARD_OT_change_kit_entries(Button):
    """Add another entry for the chosen mesh, or remove the chosen one"""

    bl_idname = "mansard.change_kit_entries"
    bl_label = "Add or Remove"

    add: bpy.props.BoolProperty()

    def act(self, context: Any) -> None:
        draft = context.scene.mansard_kit
        row = draft.entries[draft.active] if 0 <= draft.active < len(draft.entries) else None
        if self.add:
            fit = "kit" if draft.storey else "grid"
            add_row(
                draft,
                Entry(row.mesh, row.piece_class, 1, None, fit, pack=row.pack) if row else Entry("", "wall", fit=fit),
            )
        else:
            draft.entries.remove(draft.active)
        draft.active = len(draft.entries) - 1 if self.add else max(draft.active - 1, 0)
        kit_review.follow(context.scene)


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
        return "Map some meshes first" if _has_no_source(context) or not context.scene.mansard_kit.entries else None

    def act(self, context: Any) -> str:
        draft, settings = context.scene.mansard_kit, context.scene.mansard
        kit = review.kit(draft) if (review := kit_review.review_of(draft)) else kit_of(draft)
        save_kit(kit, Path(bpy.path.abspath(self.filepath)), sources_of(draft))
        settings.kit, settings.kit_file = OWN_KIT, self.filepath
        return "Saved. Generate, or press Swap Kit on a building"


def _draw_sheet(layout: Any, draft: Any, review: kit_review.Review | None, columns: int) -> None:
    layout.prop(draft, "group", text="")
    grid = layout.grid_flow(row_major=True, columns=columns, even_columns=True, align=True)
    rows = [row for row in draft.entries if group_of(row.piece_class) == draft.group]
    for row in sorted(rows, key=lambda row: (row.piece_class, row.family)):
        tile = grid.box().column(align=True)
        if review:
            picture = tile.row()
            picture.active = row.used or row.piece_class == UNUSED
            picture.template_icon(review.icon_of(row), scale=3.5)
        line = tile.row(align=True)
        if row.piece_class != UNUSED:
            line.prop(row, "used", text="")
        is_named = row.piece_class == UNUSED or not review
        line.prop(
            row,
            "chosen",
            text=Path(row.mesh).stem if is_named else label_of(row.piece_class),
            toggle=True,
            translate=False,
        )


def _draw_entry(layout: Any, draft: Any) -> None:
    row = layout.row(align=True)
    if 0 <= draft.active < len(draft.entries):
        entry, column = draft.entries[draft.active], row.column(align=True)
        if is_listed := draft.collection and not entry.pack:
            column.prop_search(entry, "mesh", draft.collection, "all_objects")
        for name in (*["mesh"] * (not is_listed), "piece_class", "family", "weight", "turn", "fit"):
            column.prop(entry, name)
    column = row.column(align=True)
    column.operator("mansard.change_kit_entries", text="", icon="ADD").add = True
    column.operator("mansard.change_kit_entries", text="", icon="REMOVE").add = False


class MANSARD_PT_own_kit(SidebarPanel):
    bl_label = "Own Kit"
    bl_options = {"DEFAULT_CLOSED"}

    @classmethod
    def unregister(cls) -> None:
        kit_review.forget()

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        draft = context.scene.mansard_kit
        for name in ("collection", *["folder"] * (not draft.collection), "furniture", "cell"):
            layout.prop(draft, name)
        row = layout.row(align=True)
        for name in ("guess_kit", "load_kit"):
            row.operator(f"mansard.{name}")
        layout.operator("mansard.add_to_kit")
        lines = draft.skipped.splitlines()
        for line in lines[:_SKIPPED_SHOWN] + [f"and {len(lines) - _SKIPPED_SHOWN} more"] * (
            len(lines) > _SKIPPED_SHOWN
        ):
            layout.label(text=line, icon="ERROR", translate=False)
        if not draft.entries:
            return
        review, width = kit_review.review_of(draft), context.region.width / (context.preferences.system.ui_scale or 1)
        if review and review.sample:
            layout.template_icon(review.sample.icon_id, scale=min(width / 24, 14))
        elif review:
            layout.label(text=review.problem, icon="ERROR")
        row = layout.row(align=True)
        row.prop(draft, "seed")
        row.operator("mansard.review_kit", text="" if review else "Show Pictures", icon="FILE_REFRESH")
        for name in ("storey", "scale", "only", *["stand_in"] * (not draft.only)):
            layout.prop(draft, name)
        layout.operator("mansard.save_kit", icon="FILE_TICK")
        _draw_entry(layout, draft)
        _draw_sheet(layout, draft, review, max(int(width // _TILE), 2))


CLASSES = (
    *(KitDraftEntry, KitDraft, MANSARD_OT_guess_kit, MANSARD_OT_review_kit, MANSARD_OT_load_kit),
    *(MANSARD_OT_add_to_kit, MANSARD_OT_change_kit_entries, MANSARD_OT_save_kit, MANSARD_PT_own_kit),
)
