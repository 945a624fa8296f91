"""Posts by their shape, and chimneys, dormers and props by their names."""

import numpy as np

from ....engine.catalogue.dressing import ENTRIES
from ....engine.catalogue.groundworks import GROUNDWORKS
from ....engine.own_kits.entries import FLAGS
from ..specimen import Specimen
from .found import Found, found
from .module import Module, upright

# Other words for classes of dressing, where a name does not simply hold the class's own.
_PROPS = {
    "crate box": "crates", "barrel keg": "barrels", "lightpost lamppost streetlight streetlamp": "lamp_post",
    "lamp light": "lantern", "shield": "coat_of_arms", "rock boulder": "rocks", "bush shrub": "bushes",
    "vine ivy": "green_wall", "windmill": "sails", "watermill waterwheel": "water_wheel", "sign": "hanging_sign",
}  # fmt: skip
_BY_WORD = {name: name for name, entry in ENTRIES.items() if "_" not in name and entry not in GROUNDWORKS}
_BY_WORD = {word: name for words, name in _PROPS.items() for word in words.split()} | _BY_WORD
# Words that tell of a piece of the structure, or of one part of a larger prop.
_NO_PROP = (
    "wall roof tower floor stair stairs gate corner curved edge inner center centre extension door window balcony"
)
_STOREY = 3.0  # metres, near enough
_TALL = 0.9  # storeys, from which a lantern stands on the land


def as_post(specimen: Specimen, module: Module) -> Found | None:
    size, top = specimen.size, specimen.top()
    if max(size[:2]) > 0.4 * module.cell or not 0.95 < size[2] / module.storey < 1.05 or specimen.says("interior"):
        return None
    front, is_corner = specimen.front(), specimen.says("corner")
    if min(size[:2]) < 0.6 * max(size[:2]) or not front.filled.any(axis=0).all() or front.filled.mean() < 0.5:
        return None
    if top.filled.all() and np.ptp(top.depths[12:20, 12:20]) > 0.02 * module.storey:  # it follows a roof
        return None
    foot, swatches = module.foot_of(specimen), specimen.shares(front)
    corner = [module.snapped(each, 0.2) for each in specimen.centre[:2]]
    is_off_centre = np.abs(specimen.centre[:2]).min() > 0.02 * module.cell
    is_square_to_it = specimen.bounds[0, :2].max() < -0.01 * module.cell or all(corner)
    if None in corner or not (is_corner or (is_off_centre and is_square_to_it)):
        return found("rectangular_column", specimen, 0, (*specimen.centre[:2], foot), swatches)
    # It lies off its corner to the side that a wall with the same pivot does, and as far along the other axis.
    offset = specimen.centre[:2] - np.array(corner, float)
    outward = np.sign(specimen.posed(0, (*corner, 0)).posed(module.turn).centre[0]) or 1  # type: ignore[arg-type]
    turn = max(range(4), key=lambda each: outward * sum(((offset @ [1, 1j]) * 1j**each * np.array([1, -1j])).real))
    turned = complex(*corner) * 1j**turn  # type: ignore[arg-type]
    return found("corner_post", specimen, turn, (turned.real, turned.imag, foot), swatches)


def _foot(specimen: Specimen) -> np.ndarray:
    return np.asarray(
        specimen.corners[specimen.corners[..., 2] < specimen.bounds[0, 2] + 0.05 * specimen.size[2]].mean(axis=0)
    )


def _standing(role: str, specimen: Specimen, turn: int, misfit: float = 0.0) -> Found:
    posed = specimen.posed(turn)
    origin = (*(_foot(posed) if role in FLAGS else posed.centre)[:2], posed.bounds[0, 2])
    return found(role, specimen, turn, origin, posed.shares(posed.front()), misfit)


def as_chimney(specimen: Specimen, module: Module, chosen: bool = False) -> Found | None:
    """One with a flue that shows from above is the top of its stack, and needs no name."""
    depths, size = specimen.top().depths, specimen.size
    rim = min(each.max() for each in (depths[:14, 16], depths[18:, 16], depths[16, :14], depths[16, 18:]))
    is_open = bool(depths[16, 16] < rim - 0.03 * size[2] and rim > specimen.bounds[1, 2] - 0.1 * size[2])
    is_a_stack = is_open and max(size[:2]) < min(0.55 * module.cell, 0.6 * size[2]) and size[2] > 0.5 * module.storey
    if not (chosen or is_a_stack or specimen.says("chimney")):
        return None
    return _standing("chimney", specimen, 0, 0.5 * (not is_open) + specimen.says("base"))


def as_dormer(specimen: Specimen, turn: int | None = None) -> Found:
    """One without a slope of its own. It faces -x, as the side that has most to it."""

    def fanciness(turn: int) -> int:
        return len(np.unique(specimen.posed(turn + 2).front().triangles[8:-8, :16]))

    return _standing("dormer", specimen, max(range(4), key=fanciness) if turn is None else turn)


def prop_named(specimen: Specimen, module: Module) -> str | None:
    if specimen.says(_NO_PROP):
        return None
    named = [name for word in specimen.words if (name := _BY_WORD.get(word) or _BY_WORD.get(f"{word}s"))]
    if not named:
        return None
    # Of a "stall bench" or a "flag banner", the last word says what it is.
    name, (*plan, height) = named[-1], specimen.size
    return "lamp_post" if name == "lantern" and height > max(_TALL * module.storey, 4 * max(plan)) else name


def as_prop(specimen: Specimen, name: str, module: Module, turn: int | None = None) -> Found:
    """It lies as its class does. On a wall it has its back to that, which is the side with less to it."""
    if turn is None:
        entry = ENTRIES[name]
        (x0, x1), (y0, y1), _ = entry.room
        turn = upright(specimen)[1] + (x1 - x0 > y1 - y0 and entry.place != "side")
        posed = specimen.posed(turn)
        if entry.place == "side":
            turn += 2 * (len(np.unique(posed.front().triangles)) < len(np.unique(posed.posed(2).front().triangles)))
        elif name in FLAGS:
            turn += 2 * (_foot(posed)[1] > posed.centre[1])
    # One that is far from its class's height is something else by that name.
    (low, high), storeys = ENTRIES[name].room[2], specimen.size[2] / module.storey
    return _standing(name, specimen, turn, float(not 0.3 < storeys * _STOREY / min(high - low, 9) < 2.2))
