"""The classes that make each kind of thing, and what things are called in an answer."""

from functools import cache

import numpy as np

from ...catalogue import CLASS_NAMES, IS_DRESSING, Tag, class_mask, tagged
from ...catalogue.dressing import ENTRIES, NARROWER
from ...conditions.kinds import IS_INNER, IS_OUTER_WALL
from ...dressing.space import IS_RULED
from ...fittings.finding import CLASSES
from ..things import TOP, UPPER, WHOLE, Thing

_WITH_IT = {"chimney": ("flue", "great_flue"), "barn door": ("upper_barn_door", "upper_wide_barn_door")}
_MOST_LISTED = 3
_CLASSES = {
    "walls": IS_OUTER_WALL | tagged(Tag.GABLE),
    "window": tagged(Tag.WINDOW) & ~tagged(Tag.DOOR) & ~IS_DRESSING,
    "door": tagged(Tag.DOOR) & ~IS_INNER & ~IS_DRESSING & ~class_mask("garage_door"),
    "columns": tagged(Tag.COLUMN) & ~IS_DRESSING,
    "arch": tagged(Tag.ARCH) & ~IS_DRESSING,
    "hole": np.array(["breached" in name for name in CLASS_NAMES]) & ~IS_DRESSING,
    "dressing": IS_RULED,
    "furniture": tagged(Tag.FURNITURE),
}


@cache
def classes_of(kind: str) -> np.ndarray:
    """A mask, which is shared. It is empty for a kind that is no matter of class, such as a wing."""
    if kind in _CLASSES:
        return _CLASSES[kind]
    kinds = (kind, *NARROWER.get(kind, ()))
    hung = (name for name, entry in ENTRIES.items() if entry.kind in kinds)
    return class_mask(*CLASSES.get(kind, ()), *_WITH_IT.get(kind, ()), *hung)


def named(thing: Thing) -> str:
    noun = thing.name if thing.kind in ("room", "furniture") and thing.name else thing.kind or "building"
    host = f" on the {named(thing.host)}" if thing.host and thing.host.kind not in WHOLE else ""
    storey = {0: "", TOP: " on the top storey", UPPER: " upstairs"}.get(thing.storey, f" on storey {thing.storey}")
    return " ".join([*thing.sides, noun]) + storey + host


def listed(labels: list[str]) -> str:
    if len(labels) > _MOST_LISTED:
        return f"{labels[0]} and {len(labels) - 1} more blocks"
    return " and ".join(filter(None, [", ".join(labels[:-1]), *labels[-1:]]))
