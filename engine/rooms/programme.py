"""What a type's programme says: the rooms of each kind of floor."""

from typing import NamedTuple

Kinds = tuple[str, ...]


class Floor(NamedTuple):
    """Rooms are in the order of their claim to space."""

    needs: Kinds = ()  # squeezed in, if they fit at all
    extras: Kinds = ()  # where there is space for them
    repeats: Kinds = ()  # over and over, until the floor is full
    hub: str = ""  # what the doors and stairs open on; by default a hall or a corridor
    open: float = 0  # the share of the floor that the hub keeps, with the other rooms cut from its edges


def kinds(text: str) -> Kinds:
    return tuple(kind for each in text.split(",") if (kind := each.strip()))


def floor(rooms: str = "", hub: str = "", open: float = 0) -> Floor:
    """From "needs; extras; repeats"."""
    needs, extras, repeats = (kinds(each) for each in [*rooms.split(";"), "", ""][:3])
    return Floor(needs, extras, repeats, hub, open)


class Programme(NamedTuple):
    ground: Floor
    upper: Floor
    single: Floor | None = None  # in place of `ground`, where there is no upper floor
    tiny: Floor | None = None  # in place of both, where the ground floor is too small for a hall
    tiny_cells: int = 5  # at most, for that
    tall: str = "hall"  # a space that rises to the roof
    turret: Kinds = ("store room", "study")  # the floors of a tower, from the first up and round again
    scale: float = 1  # of the rooms' areas
    lobby: float = 1 / 9  # the share of the ground floor that the entrance hall would like
    vestibule: bool = False  # an open ground floor is entered through a small hall, if it has the space
    spare: Kinds = ("store room", "study", "library", "workshop", "office")  # for space that nothing else may have
