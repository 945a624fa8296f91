"""The numbers by which a .blend file stores piece classes and kits. They hold however the tables grow."""

import zlib

import numpy as np

from ...engine.catalogue import PIECE_CLASSES
from ...engine.catalogue.official import OFFICIAL_CLASSES

# An official class goes by its place in the official list, and any other by its id.
CLASS_NUMBERS = np.array(
    [OFFICIAL_CLASSES.index(each.name) if each.name in OFFICIAL_CLASSES else each.building_id for each in PIECE_CLASSES]
)

_FIRST_KITS = ("plaster", "stone", "timber", "brick", "modern", "lacquer", "blockout")
OWN_KIT_NUMBER = len(_FIRST_KITS)


def classes_numbered(numbers: np.ndarray) -> np.ndarray:
    """Indices into the catalogue, or -1."""
    order = np.argsort(CLASS_NUMBERS)
    found = order[CLASS_NUMBERS.searchsorted(numbers, sorter=order).clip(max=len(order) - 1)]
    return np.where(CLASS_NUMBERS[found] == numbers, found, -1)


def kit_number(name: str) -> int:
    return _FIRST_KITS.index(name) if name in _FIRST_KITS else 100 + zlib.crc32(name.encode()) % 2**22
