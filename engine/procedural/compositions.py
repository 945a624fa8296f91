"""The ways of composing a façade, one of which each building type names. Windows are named by their slot states."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Composition:
    """Of several windows, a building takes one. Where none is named, the usual one stands."""

    usual: tuple[str, ...] = ("window",)
    lesser: tuple[str, ...] = ()  # on the sides and the back
    lower: tuple[str, ...] = ()  # under the top storey
    low: tuple[str, ...] = ()  # in a part that is lower than the main one, such as a curtain wall
    top: tuple[str, ...] = ()  # in the top storey of three or four
    street: tuple[str, ...] = ()  # all along the front of the ground storey
    tower: tuple[str, ...] = ()  # under a tower's top storey
    belfry: tuple[str, ...] = ()  # all round a tower's top storey
    crown: tuple[str, ...] = ()  # all round the highest storey
    stair: tuple[str, ...] = ("small_window",)  # the first also in bathrooms and stores
    regular: bool = False  # its front keeps to one window, whatever lies behind
    attic: tuple[str, ...] = ("small_window", "window", "round_window")
    hall: tuple[str, ...] = ("tall_window",)
    hall_light: Literal["whole", "high", "low"] = "whole"  # which of a hall's storeys have windows
    blind: bool = False  # the ground storey has none, if there is another
    favoured: Literal["", "front", "top", "hall", "tall"] = "front"  # the bays that have more windows than the rest
    buttressed: float = 0.0  # a chance
    parapet: Literal["railing", "mixed", "solid", "none"] = "mixed"  # mixed: a railing where a storey looks on it
    canopies: bool = False  # a deep, flat porch stands only on its corners


_PLAIN = Composition(stair=(), attic=(), hall=(), favoured="", parapet="solid")

COMPOSITIONS = {
    "domestic": Composition(lesser=("window", "window", "small_window"), top=("window", "window", "small_window")),
    "rustic": Composition(
        lesser=("window", "small_window"), tower=("small_window",), attic=("small_window",), hall=("small_window",),
        hall_light="low",
    ),
    "formal": Composition(
        top=("small_window", "window"), stair=("window", "round_window"), attic=("round_window", "window"),
        tower=("window",), belfry=("round_window", "tall_window"), parapet="railing", regular=True,
    ),
    "shop": Composition(street=("shop_window",), lesser=("window", "window", "small_window"), canopies=True),
    "glazed": replace(_PLAIN, usual=("curtain_wall",)),
    "office": replace(
        _PLAIN, usual=("ribbon_window", "ribbon_window", "curtain_wall"), street=("curtain_wall",),
        hall=("curtain_wall",), canopies=True,
    ),
    "sacred": Composition(
        usual=("tall_window",), lower=("window",), tower=("slit_window", "small_window"), belfry=("tall_window",),
        stair=("slit_window",), attic=("round_window",), favoured="hall", buttressed=0.5, parapet="solid",
    ),
    "colonnaded": replace(_PLAIN, attic=("round_window",), hall=("small_window",), hall_light="high"),
    "fortified": Composition(
        lower=("slit_window",), low=("slit_window",), tower=("slit_window",), belfry=("small_window", "window"),
        stair=("slit_window",), attic=("slit_window",), blind=True, favoured="top", buttressed=0.35, parapet="solid",
    ),
    "lookout": replace(_PLAIN, usual=("slit_window",), crown=("window",), blind=True),
    "cab": replace(_PLAIN, usual=("small_window",), low=("ribbon_window",), crown=("curtain_wall",)),
    "portholes": replace(_PLAIN, usual=("round_window",), favoured="front"),
    "plain": replace(_PLAIN, favoured="front", parapet="none"),
    "farm": replace(_PLAIN, usual=("small_window",), hall_light="low"),
    "industrial": replace(
        _PLAIN, usual=("industrial_window",), attic=("round_window", "small_window"), hall_light="high", canopies=True
    ),
    "hangar": replace(_PLAIN, usual=("ribbon_window",), hall_light="high"),
    "barred": replace(_PLAIN, usual=("barred_window",), favoured="tall"),
    "slits": replace(_PLAIN, usual=("embrasure",), favoured="front", parapet="none"),
    "blind": replace(_PLAIN, usual=("slit_window", "small_window"), hall_light="high", blind=True, parapet="none"),
}  # fmt: skip


def windows_of(facade: str) -> set[str]:
    """The states that a kind of façade has in its bays."""
    kinds = (value for value in vars(COMPOSITIONS[facade]).values() if isinstance(value, tuple))
    return {"window", "bay_window", *chain(*kinds)}
