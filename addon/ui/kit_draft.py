"""The mapping that the Own Kit panel is working on, as a scene stores it."""

import json
from pathlib import Path
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)

from ...engine.errors import MansardError
from ...engine.files import parse_json
from ...engine.own_kits.entries import FITS, ROLES, Entry, measures_from
from ...engine.validation import Malformed
from ...primitives_library import KIT_NAMES, Kit
from ...primitives_library.own_kits.groups import GROUPS, UNUSED, label_of
from ...primitives_library.own_kits.mapping import OwnKit
from ..kits.own_kits import path_of
from ..scene.stored_numbers import kit_number
from .piece_operators import CLASS_ITEMS

_FIRST_ROLE = 1_000_000  # clear of the classes' numbers, and exact as a float, which a menu passes it through
_ROLE_ITEMS = [
    ("", "Kit", ""),
    (UNUSED, "Not Used", "", _FIRST_ROLE),
    *((name, label_of(name), text, _FIRST_ROLE + 1 + number) for number, (name, text) in enumerate(ROLES.items())),
]
_TURNS = [("auto", "Auto", "Turn it so that its shape fits the class"), *((str(n), f"{90 * n}°", "") for n in range(4))]
_FIT_HELP = (
    ("Grid", "Stretch it to its cell by the kit's grid, so that eaves may overhang"),
    ("Box", "Stretch all of it to the class's box"),
    ("Scale", "Keep its proportions, and centre it"),
    ("As Modelled", "Put it together with the kit's other meshes"),
)


def _changed(_holder: Any, context: Any) -> None:
    # Here, since a review is written in terms of a draft.
    from .kit_review import follow

    follow(context.scene)


def _new_source(draft: Any, _context: Any) -> None:
    draft.cell = 0


def _choose(row: Any, _value: bool) -> None:
    draft = row.id_data.mansard_kit
    draft.active = draft.entries[:].index(row)


def _is_chosen(row: Any) -> bool:
    draft = row.id_data.mansard_kit
    return bool(0 <= draft.active < len(draft.entries) and draft.entries[draft.active] == row)


def _use(row: Any, value: bool) -> None:
    row.weight = float(value)


def _reclassed(row: Any, context: Any) -> None:
    row.weight = 0 if row.piece_class == UNUSED else row.weight or 1
    _changed(row, context)


class KitDraftEntry(bpy.types.PropertyGroup):
    mesh: StringProperty(
        name="Mesh", description="An object of the collection, or a file in the folder", update=_changed
    )
    piece_class: EnumProperty(name="Class", items=[*_ROLE_ITEMS, *CLASS_ITEMS], default="wall", update=_reclassed)
    weight: FloatProperty(
        name="Weight",
        description="Its share within the class; 0 leaves it out",
        default=1,
        min=0,
        max=1000,
        update=_changed,
    )
    turn: EnumProperty(name="Facing", items=_TURNS, update=_changed)
    fit: EnumProperty(
        name="Fit", items=[(name, *text) for name, text in zip(FITS, _FIT_HELP, strict=True)], update=_changed
    )
    family: StringProperty(
        name="Family", description="A building keeps to one family of walls, and one of roofs", update=_changed
    )
    oddity: StringProperty()
    pack: StringProperty()
    measures: StringProperty()
    chosen: BoolProperty(name="Choose", description="Show its settings below", get=_is_chosen, set=_choose)
    used: BoolProperty(name="Use", description="Build with it", get=lambda row: row.weight > 0, set=_use)


class KitDraft(bpy.types.PropertyGroup):
    collection: PointerProperty(
        name="Collection", description="Your pieces, one object each", type=bpy.types.Collection, update=_new_source
    )
    folder: StringProperty(
        name="Or Folder", description="Your pieces, one mesh file each", subtype="DIR_PATH", update=_new_source
    )
    furniture: StringProperty(name="Furniture", description="A folder of furniture to go with it", subtype="DIR_PATH")
    # What Add to Kit has put in a kit that is a folder: a collection, or the file that it was saved to.
    added: PointerProperty(type=bpy.types.Collection)
    added_file: StringProperty()
    cell: FloatProperty(name="Wall Width", description="In your meshes' own units; 0 measures it", min=0, max=1e5)
    storey: FloatProperty(name="Wall Height", description="In your meshes' own units", min=0, max=1e5, update=_changed)
    scale: FloatProperty(
        name="Scale", description="Metres to one of your meshes' units", default=1, min=1e-5, max=1e5, update=_changed
    )
    only: BoolProperty(
        name="Only This Kit",
        description="Build only what it has meshes for, so that none of ours shows",
        update=_changed,
    )
    stand_in: EnumProperty(
        name="Stand-in",
        description="Our kit, for the classes that yours lacks",
        items=[(name, name.title(), "", kit_number(name)) for name in KIT_NAMES],
        default=OwnKit.stand_in.name,
    )
    entries: CollectionProperty(type=KitDraftEntry)
    active: IntProperty(name="Entry")
    group: EnumProperty(name="Show", items=[(name, name, "") for name in GROUPS])
    seed: IntProperty(name="Sample", description="Another sample house", min=0, update=_changed)
    skipped: StringProperty()


def sources_of(draft: Any) -> dict[str, Any]:
    def path(typed: str) -> Path | None:
        return Path(bpy.path.abspath(typed)) if typed else None

    sources = {
        "": draft.collection or path(draft.folder),
        "furniture": path(draft.furniture),
        "added": draft.added or path(draft.added_file),
    }
    return {pack: source for pack, source in sources.items() if source}


def entry_of(row: Any) -> Entry:
    try:
        measures = measures_from(parse_json(row.measures)) if row.measures else None
    except Malformed:  # it is measured again
        measures = None
    turn, fit = None if row.turn == "auto" else int(row.turn), "kit" if row.piece_class in ROLES else row.fit
    return Entry(row.mesh, row.piece_class, round(row.weight, 4), turn, fit, row.family, row.oddity, row.pack, measures)


def kit_of(draft: Any) -> OwnKit:
    if not draft.cell:
        raise MansardError("Set the Wall Width: how wide a wall is in your meshes")
    paths = {pack: path_of(source) for pack, source in sources_of(draft).items()}
    rows = (row for row in draft.entries if row.mesh and row.piece_class != UNUSED and row.pack in paths)
    sizes: dict[str, Any] = {name: float(f"{getattr(draft, name):.6g}") for name in ("cell", "storey", "scale")}
    entries, source = tuple(map(entry_of, rows)), paths.pop("")
    return OwnKit(source, Kit(draft.stand_in), tuple(paths.items()), entries=entries, only=draft.only, **sizes)


def add_row(draft: Any, entry: Entry) -> None:
    row, stored = draft.entries.add(), entry.to_json()
    row.name = row.mesh = entry.mesh
    row.piece_class, row.weight, row.fit = entry.piece_class, entry.weight, entry.fit
    row.turn = "auto" if entry.turn is None else str(entry.turn)
    row.family, row.oddity, row.pack = entry.family, entry.oddity, entry.pack
    row.measures = json.dumps(stored["measures"]) if entry.measures else ""


def show(draft: Any, kit: OwnKit, meshes: list[tuple[str, str]]) -> None:
    """`meshes` has the pack and name of all that were read, so that those with no entry are listed too."""
    draft.cell, draft.storey, draft.scale, draft.only, draft.active = kit.cell, kit.storey, kit.scale, kit.only, 0
    draft.entries.clear()
    mapped, fit = {(each.pack, each.mesh) for each in kit.entries}, "kit" if kit.storey else FITS[0]
    for entry in (
        *kit.entries,
        *(Entry(mesh, UNUSED, 0, None, fit, pack=pack) for pack, mesh in meshes if (pack, mesh) not in mapped),
    ):
        add_row(draft, entry)
