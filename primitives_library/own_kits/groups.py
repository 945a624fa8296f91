"""The headings under which a mapping is reviewed."""

from ...engine.catalogue import CLASS_INDEX, PIECE_CLASSES, Tag

UNUSED = "none"  # in place of a class
GROUPS = ("Walls", "Doors and Windows", "Roofs", "Floors and Stairs", "Props", "Furniture", "Not Used")

_BY_ROLE = {
    "corner_post": 0,
    "corner_wall": 0,
    "gabled_roof": 2,
    "gable_end": 2,
    "chimney": 2,
    "shutters": 1,
    UNUSED: 6,
}
_BY_TAG = {
    Tag.FURNITURE: 5, Tag.DRESSING: 4, Tag.WINDOW | Tag.DOOR: 1, Tag.ROOF: 2, Tag.WALL | Tag.COLUMN: 0, ~Tag(0): 3,
}  # fmt: skip


def group_of(name: str) -> str:
    """Of a class or a role."""
    if name in _BY_ROLE or name not in CLASS_INDEX:
        return GROUPS[_BY_ROLE.get(name, 1)]
    return GROUPS[next((group for tags, group in _BY_TAG.items() if PIECE_CLASSES[CLASS_INDEX[name]].tags & tags), 0)]


def label_of(name: str) -> str:
    return {"sloped_ladder": "Stair", "rectangular_column": "Column"}.get(name, name.replace("_", " ").title())
