"""Short names for buildings, such as "Barn 2"."""

from itertools import count
from typing import Any

import bpy

from ...engine.building.file import Building
from ...engine.restyling.dressing import type_of
from .membership import collections_of


def name_after(root: Any, building: Building) -> None:
    """Its sign's words, or else its type. One that has neither, as another program's, keeps the name that it has."""
    words = building.look.get("lettering", "")
    if not (stem := (words if any(map(str.isalpha, words)) else type_of(building) or "").title().replace("'S", "'s")):
        return
    collection = collections_of(root)[0]
    taken = set(bpy.data.collections.keys()) - {collection.name}
    names = (f"{stem} {number}" if number > 1 else stem for number in count(1))
    root.name = collection.name = next(n for n in names if n not in taken and bpy.data.objects.get(n) in (None, root))
