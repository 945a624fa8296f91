"""What a building's look notes of the own kit that it was made for, and the dressing and furniture that follow."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from ..brief.document import Brief
from ..building.file import Building, is_kit_file
from ..catalogue import CLASS_INDEX, CLASS_NAMES, IS_DRESSING, Tag, tagged
from ..catalogue.dressing import ENTRIES
from ..catalogue.groundworks import GROUNDWORKS
from ..validation import validate
from .stock import Stock

# The chance that a building has each of these, if its kit does.
_USUAL_PROPS = {
    "lamp_post": 0.9, "lantern": 0.9, "torch": 0.6, "banner": 0.7, "shields": 0.3, "coat_of_arms": 0.7, "flag": 0.9,
    "cart": 0.6, "wagon": 0.6, "crates": 0.8, "barrels": 0.8, "tree": 0.8, "pine_tree": 0.8, "bushes": 0.5,
    "bench": 0.5, "shutters": 0.6, "green_wall": 0.7, "well": 0.3, "woodpile": 0.5,
}  # fmt: skip
_AT_MOST = {"green wall": {"count": 3}}  # of what would otherwise cover a façade
# Dressing that a building cannot do without.
IS_OPTIONAL = IS_DRESSING & ~tagged(Tag.LEAF) & ~np.isin(CLASS_NAMES, [entry.name for entry in GROUNDWORKS])
# For a class of dressing or furniture, those whose meshes can stand for it, the best first.
KIN = {
    "small_shutters": ("shutters",), "fence": ("railing",), "fence_length": ("fence", "railing"),
    "hedge_length": ("hedge",), "flagpole": ("flag",), "cart": ("wagon",), "wagon": ("cart",),
    "tree": ("pine_tree",), "pine_tree": ("tree",), "crate_stack": ("crates",), "barrel": ("barrels",),
    "chair": ("stool",), "stool": ("chair", "bar_stool"), "bar_stool": ("stool",), "armchair": ("chair",),
    "desk_chair": ("chair",), "pew": ("plain_bench",), "plain_bench": ("bench",),
    "small_table": ("drinking_table", "dining_table"), "drinking_table": ("small_table", "dining_table"),
    "dining_table": ("long_table", "small_table"), "long_table": ("dining_table",), "work_table": ("dining_table",),
    "reading_table": ("dining_table",), "console_table": ("side_table",), "office_desk": ("desk",),
    "desk": ("dining_table",), "school_desk": ("desk",), "reception_desk": ("bar_counter", "desk"),
    "single_bed": ("double_bed",), "double_bed": ("single_bed",), "four_poster": ("double_bed",),
    "hospital_bed": ("single_bed",), "cot": ("single_bed",), "wardrobe": ("dresser", "bookcase"),
    "dresser": ("wardrobe", "bookcase"), "drawers": ("sideboard", "low_bookcase"), "chest": ("sideboard",),
    "sideboard": ("drawers", "low_bookcase"), "storage_shelves": ("bookcase",), "shop_shelves": ("bookcase",),
    "book_stack": ("bookcase",), "back_bar": ("bookcase",), "bar_counter": ("counter",),
    "shop_counter": ("bar_counter", "counter"), "pendant_lamp": ("ceiling_lamp",), "ceiling_lamp": ("pendant_lamp",),
    "chandelier": ("pendant_lamp", "ceiling_lamp"), "candle_stand": ("floor_lamp",), "runner": ("rug",),
    "mat": ("rug",), "kegs": ("barrel", "crate_stack"), "sacks": ("crate_stack",),
}  # fmt: skip


def check_stock_look(look: dict[str, Any]) -> None:
    """Raises Malformed."""
    validate(look, {"stock?": {"props?": [str], "only?": [str], "base?": bool}}, "it")


def noted(building: Building, stock: Stock) -> Building:
    """With the kit's props to bring, whether it stands on a base of masonry, and the only dressing that it may have."""
    classes, rng = stock.classes, Random(f"{building.seed} {(building.brief or {}).get('type')} props")
    props = [ENTRIES[name].kind for name, chance in _USUAL_PROPS.items() if rng.random() < chance and name in classes]
    note: dict[str, Any] = {"props": list(dict.fromkeys(props))}
    note["base"] = bool(building.massing and building.massing.cells.indoor.max() > 1)
    if stock.only:
        optional = (name for name, is_optional in zip(CLASS_NAMES, IS_OPTIONAL, strict=True) if is_optional)
        note["only"] = [name for name in optional if not classes.isdisjoint((name, *KIN.get(name, ())))]
    return replace(building, look=building.look | {"stock": note})


def _note(building: Building) -> dict[str, Any]:
    """It lapses when the building is given one of our kits."""
    return dict(building.look.get("stock", {})) if is_kit_file(building.kit or "") else {}


def with_kit_props(building: Building, parts: list[Brief], density: float) -> list[Brief]:
    """Of the dressing that is wanted, what its kit can supply; and then the kit's own props."""
    note, said = _note(building), {part["kind"] for part in (*parts, *(building.brief or {}).get("parts", ()))}
    if "only" in note:
        kinds = {ENTRIES[name].kind for name in note["only"] if name in ENTRIES}
        parts = [part for part in parts if part["kind"] in kinds]
    known = {ENTRIES[name].kind for name in _USUAL_PROPS} - said
    props = [kind for kind in note.get("props", ()) if density and kind in known]
    return parts + [{"kind": kind, "usual": True, **_AT_MOST.get(kind, {})} for kind in props]


def can_supply(building: Building, name: str) -> bool:
    return not IS_OPTIONAL[CLASS_INDEX[name]] or name in _note(building).get("only", (name,))


def in_stock(building: Building) -> Building:
    """Less the dressing and furniture that its kit lacks, if it keeps to that."""
    if (only := _note(building).get("only")) is None:
        return building
    kept = ~IS_OPTIONAL | np.isin(CLASS_NAMES, only)
    return replace(building, dressing=building.dressing[kept[building.dressing.classes]])
