"""A block's roof on the lattice: heights in half storeys at the corners of its cells. `shaping` gives its real form."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from .blocks import SIDES

MAX_RISE = 6
# What tops a cell of an odd span: none, a ridge along x or y, a ridge that ends in a hip (plus its turn), or a point.
NO_RIDGE, RIDGE_HIP, PYRAMID = -1, 2, 6
# Before a roof's name: it has a flat top on an odd span, unless it is a steep gable, as in version 1 of the file.
DECKED = "decked_"

_WIDEST_STEEP = MAX_RISE + 1  # cells


class RoofForm(NamedTuple):
    said: str  # as a brief names it
    hipped: bool = False
    pitch: int = 0  # degrees, for a block that has none of its own
    curve: str = ""  # a curved form has its own proportions


FORMS = {
    "flat": RoofForm("flat"),
    "hipped": RoofForm("hipped", hipped=True),
    "mansard": RoofForm("mansard", hipped=True),
    "gabled": RoofForm("gabled"),
    "gambrel": RoofForm("gambrel", pitch=43, curve="gambrel"),
    "barrel": RoofForm("barrel", pitch=29, curve="barrel"),
    "sawtooth": RoofForm("sawtooth", pitch=24),
    "shed": RoofForm("shed", pitch=12),
    "conical": RoofForm("conical", hipped=True, pitch=58),
    "spire": RoofForm("hipped", hipped=True, pitch=69),
    "dome": RoofForm("dome", hipped=True, pitch=45, curve="dome"),
    "onion": RoofForm("onion", hipped=True, pitch=64, curve="onion"),
    "swept": RoofForm("hipped", hipped=True, pitch=36, curve="swept"),
    "tiered": RoofForm("tiered", hipped=True, pitch=36, curve="swept"),
}


def _family(roof: str) -> str:
    return roof.removeprefix(DECKED).removeprefix("low_").partition("_")[0]


def form_of(roof: str) -> RoofForm:
    return FORMS[_family(roof)]


def slope_axis(roof: str, length: int, depth: int) -> int:
    """The axis that its main slopes fall along."""
    if (side := roof.rpartition("_")[2]) in SIDES:
        return SIDES.index(side) % 2
    return {"x": 1, "y": 0}.get(side, int(depth <= length))


def step_of(roof: str, length: int, depth: int) -> int:
    """The half storeys that it rises in a cell."""
    family = _family(roof)
    if family in ("hipped", "gabled", "mansard"):
        return 1 if "low_" in roof else 2
    span = (length, depth)[slope_axis(roof, length, depth)]
    return 1 if family in ("shed", "sawtooth") or span > _WIDEST_STEEP else 2


def _corners(heights: np.ndarray) -> np.ndarray:
    return np.stack([heights[1:, 1:], heights[:-1, 1:], heights[:-1, :-1], heights[1:, :-1]], axis=-1)


def _teeth(along: np.ndarray) -> np.ndarray:
    """Two cells to a tooth, and one steep one for an odd cell."""
    corners = _corners(along)
    corners = corners - corners.min(axis=-1, keepdims=True) // 2 * 2
    return corners * (1 + (_corners(along).min(axis=-1, keepdims=True) == along.max() - 1) * (along.max() % 2))


def _ridges(topmost: np.ndarray, axis: int, hipped: bool) -> np.ndarray:
    ridge, cells = np.where(topmost, axis, NO_RIDGE), np.argwhere(topmost)
    if hipped and len(cells):
        ridge[*cells[0]], ridge[*cells[-1]] = RIDGE_HIP + 2 + axis, RIDGE_HIP + axis if len(cells) > 1 else PYRAMID
    return ridge


@lru_cache(maxsize=4096)
def roof_of(roof: str, length: int, depth: int) -> tuple[np.ndarray, np.ndarray]:
    """Its corner heights above the eaves, and its ridges, as `Cells` has them. The arrays are shared."""
    family, axis, places = _family(roof), slope_axis(roof, length, depth), np.indices((length + 1, depth + 1))
    hipped, plain = FORMS[family].hipped, np.full((length, depth), NO_RIDGE)
    if family == "sawtooth":
        return _teeth(places[axis]), plain
    insets = np.minimum(places, places[:, ::-1, ::-1])
    inset = insets.min(axis=0) if hipped else insets[axis]
    if family == "shed":
        inset = places[axis, ::-1, ::-1] if roof.endswith(SIDES[:2]) else places[axis]
    heights = inset * step_of(roof, length, depth)
    corners = _corners(heights.clip(max={"flat": 0, "mansard": 2}.get(family, MAX_RISE)))
    span, top = (length, depth)[axis], int(heights.max())
    # A ridge piece stands on a storey's line.
    ridged = span % 2 and top % 2 == 0 and top <= MAX_RISE and family not in ("flat", "mansard", "shed")
    if roof.startswith(DECKED):
        ridged = ridged and roof.startswith(f"{DECKED}gabled") and top < MAX_RISE
    return corners, _ridges((corners == top).all(axis=-1) & bool(ridged), 1 - axis, hipped)


def ridge_runs_on(ridge: np.ndarray, turn: int) -> np.ndarray:
    """The cells whose ridge reaches their side."""
    return (ridge == turn % 2) | (ridge == RIDGE_HIP + (turn + 2) % 4)


def rises(roof: str, length: int, depth: int) -> bool:
    """A mansard has no room on a block that is one cell wide, and leaves it flat."""
    corners, ridge = roof_of(roof, length, depth)
    return bool(corners.any() or (ridge >= 0).any())


def one_piece_fits(corners: np.ndarray) -> np.ndarray:
    low, high = corners.min(axis=-1, keepdims=True), corners.max(axis=-1, keepdims=True)
    two_heights = ((corners == low) | (corners == high)).all(axis=-1)
    within_storey = (high <= low // 2 * 2 + 2)[..., 0]
    saddle = (corners[..., :2] == corners[..., 2:]).all(axis=-1) & (corners[..., 0] != corners[..., 1])
    return two_heights & within_storey & ~saddle
