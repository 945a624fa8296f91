"""The fittings that stand among bare pieces, counted as a person would."""

from typing import NamedTuple

import numpy as np

from ..brief.document import Brief
from ..building.contact import point_keys
from ..building.pieces import Pieces
from ..catalogue import CELL, IS_DOOR, Tag, class_mask, mask_of, tagged, turned
from ..catalogue.fittings import ENTRANCE_DOORS
from ..looks.variants import Variant, joins_of, variants_of
from ..massing import FRONT

WINDOW_FORMS = {
    "slit": ("slit_window", "embrasure"),
    "barred": ("barred_window",),
    "pointed": ("lancet_window",),
    "arched": ("tall_window", "lancet_window"),
    "stained": ("tall_window", "lancet_window"),
    "round": ("round_window", "rose_window", "wide_rose_window"),
    "small": ("small_window",),
    "large": ("industrial_window", "curtain_wall", "ribbon_window", "tall_window"),
}
CLASSES = {
    "balcony": ("balcony", "ring_balcony"),
    "bay window": ("bay_window",),
    "dormer": ("dormer", "low_dormer"),
    "chimney": ("chimney", "great_chimney"),
    "buttress": ("buttress", "buttressed_wall"),
    "battlements": ("low_wall",),
    "roof railing": ("railing",),
    "outside stair": ("outside_stair", "left_outside_stair", "right_outside_stair"),
    "stilts": ("stilt",),
    "garage": ("garage_door",),
    "shopfront": ("shop_window",),
    "false front": ("false_front",),
    "window": (),
    "door": ENTRANCE_DOORS,
    "barn door": ("barn_door", "wide_barn_door"),
    "hangar door": ("hangar_door",),
    "hayloft door": ("hayloft_door",),
    "loading dock": ("loading_dock",),
    "rose window": ("rose_window", "wide_rose_window"),
    "corbelled turret": ("corbelled_turret",),
}
# These are on the side of a building where they lie, whichever way they face.
_PLACED = ("chimney", "corbelled turret", "stilts", "garage")


class Found(NamedTuple):
    indices: np.ndarray  # of one piece of each
    turns: np.ndarray | None  # the way that each faces


def form_of(part: Brief) -> str:
    """A window part's key in `WINDOW_FORMS`, if it has one."""
    return next((part[key] for key in ("form", "shape", "size") if part.get(key) in WINDOW_FORMS), "")


def _stands_at(pieces: Pieces, tags: Tag, offset: tuple[int, int, int]) -> np.ndarray:
    """Whether a piece with one of the tags stands at an offset from each piece, in its own frame."""
    places = np.rint(pieces.positions + turned(np.array(offset), pieces.turns))
    return np.isin(point_keys(places), point_keys(np.rint(pieces.positions[tagged(tags)[pieces.classes]])))


def _galleries(pieces: Pieces) -> np.ndarray:
    """A mask of the doors onto the railed roof of a porch: one for each storey of each side."""
    doors = np.zeros(len(pieces), bool)
    for out in (CELL, 2 * CELL):
        open_beneath = _stands_at(pieces, Tag.BEAM, (out, 0, -200)) | _stands_at(pieces, Tag.ARCH, (out, 0, -CELL))
        doors |= class_mask("door")[pieces.classes] & open_beneath & _stands_at(pieces, Tag.RAIL, (out, 0, -150))
    return _one_to_a_wall(pieces, doors)


def _one_to_a_wall(pieces: Pieces, which: np.ndarray) -> np.ndarray:
    walls = np.column_stack([pieces.turns, np.rint(pieces.positions[:, 2])])[which]
    return mask_of(np.flatnonzero(which)[np.unique(walls, axis=0, return_index=True)[1]], len(pieces))


def find(pieces: Pieces, kind: str, form: str = "") -> Found | None:
    """None for a kind of part that is no fitting. Doors are those of the ground storey."""
    if kind not in CLASSES:
        return None
    names = WINDOW_FORMS.get(form, ()) if kind == "window" else CLASSES[kind]
    which = (class_mask(*names) if names else tagged(Tag.WINDOW))[pieces.classes]
    if which.any() and kind != "loading dock":
        which &= joins_of(pieces) & (Variant.JOINS_DOWN | Variant.JOINS_RIGHT) == 0
    match kind:
        case "balcony":
            # A ring is found by the stretch that faces the street.
            rings = which & class_mask("ring_balcony")[pieces.classes]
            which &= ~rings | (pieces.turns == FRONT) | ~(rings & (pieces.turns == FRONT)).any()
            which |= _galleries(pieces)
        case "battlements" if which.any():
            which &= variants_of(pieces) & Variant.BEARING == 0
        case "door":
            which &= (
                pieces.positions[:, 2] < pieces.positions[IS_DOOR[pieces.classes], 2].min(initial=np.inf) + CELL / 2
            )
        case "shopfront" | "false front":
            which = _one_to_a_wall(pieces, which)
    indices = np.flatnonzero(which)
    # A slope rises the way that it is turned, away from where its dormer looks.
    return Found(indices, None if kind in _PLACED else (pieces.turns[indices] + 2 * (kind == "dormer")) % 4)
