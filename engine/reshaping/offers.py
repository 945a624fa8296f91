"""What Replace With can put where."""

from typing import NamedTuple

from ..slots.states import IS_FACADE, Slot, state_mask

OUTER_WALL = IS_FACADE | state_mask(Slot.DOOR, Slot.GATE, Slot.WALL)
_PLACES = {
    "wall": OUTER_WALL,
    "partition": state_mask(Slot.PARTITION),
    "stairwell": state_mask(Slot.GUARD, Slot.STAIR_SIDE),
    "parapet": state_mask(Slot.PARAPET),
    "porch": state_mask(Slot.PORCH_SIDE),
    "arcade": state_mask(Slot.ARCADE),
}
ROLES_AT = _PLACES | {"ground": OUTER_WALL, "upstairs": OUTER_WALL}
NOTHING, CHIMNEY = "", "chimney"


class Offer(NamedTuple):
    name: str
    classes: dict[str, str]  # by place: a key of ROLES_AT, or the plain class of a slope


def _in_a_wall(**classes: str) -> list[Offer]:
    return [Offer(name.replace("_", " "), {"wall": piece_class}) for name, piece_class in classes.items()]


OFFERS = {
    offer.name: offer
    for offer in (
        Offer("door", {"ground": "main_door", "wall": "door", "partition": "inner_door"}),
        *_in_a_wall(window="window_wall"),
        Offer("wall", {"wall": "wall", "partition": "partition", "stairwell": "partition"}),
        Offer("shopfront", {"ground": "shop_window"}),
        *_in_a_wall(bay_window="bay_window"),
        Offer("balcony", {"upstairs": "balcony"}),
        Offer(
            "hole", {"wall": "breached_wall", "sloped_roof": "breached_roof", "low_sloped_roof": "low_breached_roof"}
        ),
        *_in_a_wall(small_window="small_window", tall_window="tall_window", round_window="round_window"),
        *_in_a_wall(lancet_window="lancet_window", rose_window="rose_window", slit_window="slit_window"),
        *_in_a_wall(barred_window="barred_window", ribbon_window="ribbon_window"),
        *_in_a_wall(industrial_window="industrial_window", glass_wall="curtain_wall"),
        Offer("garage door", {"ground": "garage_door"}),
        Offer("barn door", {"ground": "barn_door"}),
        Offer("buttress", {"ground": "buttressed_wall"}),
        Offer("dormer", {"sloped_roof": "dormer", "low_sloped_roof": "low_dormer"}),
        Offer("chimney", {"roof": CHIMNEY}),
        Offer("plain roof", {"sloped_roof": "sloped_roof", "low_sloped_roof": "low_sloped_roof"}),
        Offer("railing", dict.fromkeys(("parapet", "porch", "stairwell"), "railing")),
        Offer("battlements", {"parapet": "low_wall"}),
        Offer("parapet", {"parapet": "solid_parapet"}),
        Offer("arch", dict.fromkeys(("porch", "arcade"), "arch")),
        Offer("opening", dict.fromkeys(("partition", "parapet", "porch", "arcade"), NOTHING)),
    )
}
