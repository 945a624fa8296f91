"""The part of a finish that can change a class. With no more than that, unlike buildings share its meshes."""

from functools import lru_cache

from ..catalogue import Tag
from ..catalogue.piece_class import PieceClass
from .finish import Finish

# By builder, the roles that it gives to faces.
_STAIR_ROLES = ("tread", "ceiling", "woodwork", "glass", "wood")
_INNER_DOOR_ROLES = ("inner_door", "metal", "glass", "joinery", "accent", "glow")
ROLES_OF_BUILDERS = {
    "partitions.partition": ("partition",),
    "partitions.door": ("partition", *_INNER_DOOR_ROLES),
    "hanging.inner": _INNER_DOOR_ROLES,
    "fixtures.foundation": ("paving",),
    "fixtures.floor": ("ceiling", "deck", "boards"),
    **{f"stairs.{name}": _STAIR_ROLES for name in ("straight", "switchback", "spiral", "ladder")},
}


@lru_cache(maxsize=1024)
def _keeping(finish: Finish, roles: tuple[str, ...]) -> Finish:
    """A role that ends in "_" stands for all that start with it."""
    prefixes = tuple(role for role in roles if role.endswith("_"))
    materials, colours = (
        tuple(pair for pair in pairs if pair[0] in roles or pair[0].startswith(prefixes))
        for pairs in (finish.materials, finish.colours)
    )
    return finish._replace(materials=materials, colours=colours)


def narrowed(finish: Finish, entry: PieceClass) -> Finish:
    if Tag.FURNITURE in entry.tags:
        return _keeping(finish, ("furniture_",))._replace(forms=())
    roles = ROLES_OF_BUILDERS.get(entry.builder)
    # What conditions leave, and bare walls, go by the outer walls' material.
    if roles is None or finish.conditions or "bare" in str(finish.forms):
        return finish
    return _keeping(finish, roles)
