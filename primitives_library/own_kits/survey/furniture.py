"""Furniture, by its names. A set has one scale and one way of facing, which are found from all of it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ....engine.catalogue.furniture import ENTRIES
from ..specimen import Specimen
from .found import Found, found

# The first row whose words are all in a name gives its class. After them come the classes' own phrases.
_NAMED = (
    ("bed cabinet", "side_table"), ("television cabinet", "sideboard"), ("bathroom cabinet", "basin"),
    ("bathroom sink", "basin"), ("cabinet upper", "wall_cupboard"), ("kitchen cabinet", "counter"),
    ("kitchen bar", "bar_counter"), ("kitchen stove", "cooker"), ("hood", "cooker_hood"),
    ("bookcase low", "low_bookcase"),
    ("bookcase doors", "wardrobe"), ("bookcase open", "storage_shelves"), ("lounge chair", "armchair"),
    ("lamp ceiling", "pendant_lamp"), ("lamp wall", "sconce"), ("lamp table", ""), ("coat standing", "coat_stand"),
    ("coat rack", "coat_hooks"), ("doormat", "mat"), ("side table drawers", "drawers"), ("side table", "console_table"),
    ("table square", "small_table"), ("table round", "drinking_table"), ("cabinet", "sideboard"),
)  # fmt: skip
_NO_FURNITURE = "corner end ottoman wall antenna"
_SEATED = ("chair", "armchair", "sofa", "desk_chair", "double_bed", "single_bed", "toilet", "pew")
# The heights in metres that tell a set's scale. A class's own includes what stands on it.
_HEIGHTS = {"chair": 0.92, "dining_table": 0.75, "desk": 0.75, "counter": 0.9, "bookcase": 1.9, "wardrobe": 1.9}
_WORST_SIZE = 2.3  # times its class's, either way


def furniture_named(specimen: Specimen) -> str | None:
    words = set(specimen.words)
    if specimen.says(_NO_FURNITURE) and not specimen.says("lamp light"):
        return None
    if "coffee" in words:
        return "coffee_table" if "table" in words else None
    own = sorted(
        ((phrase, name) for name, entry in ENTRIES.items() for phrase in entry.phrases),
        key=lambda row: -row[0].count(" "),
    )
    whole = [row for row in own if " " in row[0]]
    rows = (*_NAMED, *whole, *(row for word in specimen.words for row in own if row[0] == word))
    return next((name or None for phrase, name in rows if words.issuperset(phrase.split())), None)


def _back_turn(specimen: Specimen) -> int | None:
    """The turn that brings its highest part to -x, if that is clearly to one side."""
    high = specimen.corners[specimen.corners[..., 2] > specimen.bounds[1, 2] - 0.08 * specimen.size[2]]
    offset = (
        ((high.min(axis=0) + high.max(axis=0)) / 2 - specimen.centre)[:2] / specimen.size[:2].clip(min=1e-9) @ [1, 1j]
    )
    return min(range(4), key=lambda turn: (offset * 1j**turn).real) if abs(offset) > 0.2 else None


def _turn(specimen: Specimen, name: str, usual: int) -> int:
    if name in _SEATED and (own := _back_turn(specimen)) is not None:
        return own
    depth, width, _ = ENTRIES[name].size
    own_depth, own_width, _ = specimen.posed(usual).size
    is_across = np.log(depth / width) * np.log(own_depth / own_width) < -0.15
    return usual + int(is_across)


def set_of(pieces: Sequence[tuple[Specimen, str]], usual_scale: float) -> tuple[int, float]:
    """The turn that faces most of it to +x, and its metres to a unit."""
    turns = Counter(_back_turn(specimen) for specimen, name in pieces if name in _SEATED)
    turns.pop(None, None)
    scales = [_HEIGHTS[name] / specimen.size[2] for specimen, name in pieces if name in _HEIGHTS and specimen.size[2]]
    # Blender's front is -y.
    return (turns.most_common(1)[0][0] or 0) if turns else 1, float(np.median(scales)) if scales else usual_scale


def as_furniture(specimen: Specimen, name: str, usual: int, scale: float, turn: int | None = None) -> Found:
    turn = _turn(specimen, name, usual) if turn is None else turn
    posed = specimen.posed(turn)
    ratios = np.log(posed.size[:2].clip(min=1e-6) * scale / ENTRIES[name].size[:2])
    misfit = float(np.abs(ratios * [np.less(0.15, ENTRIES[name].size[0]), 1]).mean())
    misfit += 10 * float((ratios[0] + ratios[1]) / 2 < -np.log(_WORST_SIZE))
    origin = (*posed.centre[:2], posed.bounds[0, 2])
    return found(name, specimen, turn, origin, posed.shares(posed.top()), misfit / 4, size=round(scale, 4))
