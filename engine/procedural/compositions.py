"""The ways of composing a façade, one of which each building type names. Windows are named by their slot states."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Composition:
    """Of several windows, a building takes one. Where none is named, the usual one stands."""

    usual: tuple[str, ...] = ("window",)
    lesser: tuple[str, ...] = ()  # on the sides and the back
    lower: tuple[str, ...] = ()  # under the top storey
    top: tuple[str, ...] = ()  # in the top storey of three or more
    street: tuple[str, ...] = ()  # all along the front of the ground storey
    tower: tuple[str, ...] = ()  # under a tower's top storey
    belfry: tuple[str, ...] = ()  # in a tower's top storey
    stair: tuple[str, ...] = ("small_window",)
    attic: tuple[str, ...] = ("small_window", "window", "round_window")
    hall: tuple[str, ...] = ("tall_window",)
    hall_light: Literal["whole", "high", "low"] = "whole"  # which of a hall's storeys have windows
    blind: bool = False  # the ground storey has none, if there is another
    graded: bool = True  # the front has more than the rest
    buttressed: float = 0.0  # a chance
    balustraded: Literal["all", "low", "none"] = "low"  # the flat roofs that have a railing for a parapet


COMPOSITIONS = {
    "domestic": Composition(lesser=("window", "window", "small_window"), top=("window", "small_window")),
    "rustic": Composition(
        lesser=("window", "small_window"), tower=("small_window",), attic=("small_window",), hall=("small_window",),
        hall_light="low",
    ),
    "formal": Composition(
        top=("small_window", "window"), stair=("window", "round_window"), attic=("round_window", "window"),
        tower=("window", "small_window"), belfry=("round_window", "tall_window"), balustraded="all",
    ),
    "shop": Composition(street=("shop_window",), lesser=("window", "window", "small_window")),
    "glazed": Composition(
        usual=("curtain_wall",), stair=(), attic=(), hall=(), graded=False, balustraded="none"
    ),
    "office": Composition(
        usual=("ribbon_window", "ribbon_window", "window", "curtain_wall"), street=("curtain_wall",), stair=(),
        attic=(), hall=("curtain_wall",), graded=False, balustraded="none",
    ),
    "sacred": Composition(
        usual=("tall_window",), lower=("window",), tower=("slit_window", "small_window"), belfry=("tall_window",),
        stair=("slit_window",), attic=("round_window",), graded=False, buttressed=0.6, balustraded="none",
    ),
    "colonnaded": Composition(
        lesser=("small_window",), attic=("round_window",), hall=("small_window",), hall_light="high", graded=False,
        balustraded="none",
    ),
    "fortified": Composition(
        usual=("window", "small_window"), lower=("slit_window",), tower=("slit_window",),
        belfry=("slit_window", "small_window"), stair=("slit_window",), attic=("slit_window",), blind=True,
        graded=False, buttressed=0.35, balustraded="none",
    ),
    "farm": Composition(usual=("small_window",), attic=(), hall=(), hall_light="low", graded=False),
    "industrial": Composition(
        usual=("industrial_window",), attic=("round_window", "small_window"), hall=(), graded=False,
        balustraded="none",
    ),
    "hangar": Composition(
        usual=("ribbon_window",), attic=(), hall=(), hall_light="high", graded=False, balustraded="none"
    ),
    "barred": Composition(usual=("barred_window",), stair=(), attic=(), hall=(), graded=False, balustraded="none"),
    "slits": Composition(usual=("embrasure",), stair=(), attic=(), hall=(), graded=False, balustraded="none"),
    "blind": Composition(
        usual=("slit_window", "small_window"), stair=(), attic=(), hall=(), hall_light="high", blind=True,
        graded=False, balustraded="none",
    ),
}  # fmt: skip
