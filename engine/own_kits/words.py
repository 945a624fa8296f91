"""The words in the names of meshes and materials."""

import re

BROKEN = ("broken", "ruined", "damaged", "destroyed")
ODDITIES = (*BROKEN, "cracked", "burnt", "trap", "spike", "spikes", "lava", "siege")
MASONRY = frozenset(("stone", "brick", "bricks", "rock", "cobble", "concrete", "marble", "masonry"))
_WOOD = frozenset(("wood", "wooden", "plank", "planks", "timber", "log", "logs"))
# What a family may be called, for each material of a brief that has other names.
_ALSO = {"stone": MASONRY, "planks": _WOOD, "logs": _WOOD, "timber": _WOOD | {"plaster"}, "grey": {"gray"}}


def words_in(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def is_masonry(family: str) -> bool:
    return not MASONRY.isdisjoint(words_in(family))


def is_wooden(family: str) -> bool:
    return not _WOOD.isdisjoint(words_in(family))


def answers_to(family: str, wish: str) -> int:
    """How well it suits a brief's colour or material: 2 by that very word, 1 by a kindred one."""
    words = set(words_in(family))
    return 2 if wish in words else int(not words.isdisjoint(_ALSO.get(wish, ())))
