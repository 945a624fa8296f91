"""What the rows of a compact model meant before its file named them. Nothing here may ever change."""

from collections.abc import Iterable, Mapping
from itertools import product

import numpy as np

_YES_NO = ("yes", "no")
_TRAITS: dict[str, Iterable[object]] = {
    "type": (
        *("castle", "mansion", "townhouse", "apartment", "skyscraper", "courtyard"),
        *("cottage", "church", "temple", "warehouse", "tower"),
    ),
    "height": ("single-story", "multi-story", "high-rise"),
    "storeys": range(1, 21),
    "roof": ("flat", "pitched"),
    "roof form": ("hipped", "gabled", "mansard"),
    "size": ("small", "medium", "large"),
    "design": ("simple", "elaborate"),
    "outline": ("real",),
    **dict.fromkeys(("towers", "courtyard", "columns"), _YES_NO),
    "windows": ("no", "minimal", "few", "lots of"),
    **dict.fromkeys(("balconies", "battlements"), _YES_NO),
    "material": ("plaster", "stone", "timber", "brick", "modern", "lacquer", "blockout"),
}
_SETTLED = ("type", "windows", "balconies", "battlements")
_TOKENS = {name: _TRAITS[name] for name in _SETTLED} | {
    "kind": ("body", "tower", "dormer", "porch", "arch", "end"),
    "access": ("stair", "long_stair", "ladder", "door", "gate"),
    "mirror": ("", "x", "y", "xy"),
    "storeys": range(1, 21),
    **dict.fromkeys("xy", range(-12, 13)),
    "roof": ("flat", "hipped", "low_hipped", "mansard", "gabled_x", "gabled_y", "low_gabled_x", "low_gabled_y"),
    "turn": range(4),
}
_FIELDS = (*_SETTLED, "kind", "access", "mirror", "storeys", "x0", "x1", "y0", "y1", "x", "y", "roof", "turn")
_CHOICES = (
    *("empty", "wall", "window", "door", "balcony", "railing", "battlement", "column", "beam"),
    *("left_arch", "right_arch"),
)
_STATES = (
    *_CHOICES,
    *("foundation", "floor", "gate", "stair", "lower_flight", "upper_flight", "ladder", "knee_wall", "gable"),
    *("low_gable", "upper_gable", "peak", "ridge"),
    *(pitch + form for pitch, form in product(("", "low_", "upper_"), ("slope", "hip", "valley"))),
    *("room_air", "porch_air", "passage", "facade", "doorway", "balcony_site", "partition", "stair_side", "guard"),
    *("parapet", "porch_side", "arcade", "post", "lintel"),
)
_FACTS = {"role": _STATES, "turn": range(4), "storey": range(24), "below top": range(6), "from middle": range(14)}
_FACTS |= {f"run {way}": range(8) for way in ("left", "right", "ahead", "behind")}
_SEEN = (
    *(f"{a},{b},0" for a, b in product(range(-4, 5), repeat=2) if (a + b) % 2 == 0 or abs(a) + abs(b) <= 3),
    *(f"{a},{b},0" for far in (-8, -6, 6, 8) for a, b in ((0, far), (far, 0))),
    *(f"{a},{b},-2" for a, b in product(range(-2, 3), repeat=2) if (a + b) % 2 == 0),
    *(f"{a},{b},{c}" for a, b, c in product((-1, 0, 1), (-1, 0, 1), (-1, 1))),
    *(f"0,{b},{c}" for b, c in product((-2, 0, 2), (-4, 2))),
    "mirror",
)


def _names(table: Mapping[str, Iterable[object]]) -> list[str]:
    return [f"{name}={value}" for name, values in table.items() for value in values]


_TRAIT_ROWS = _names({name: ("", *values) for name, values in _TRAITS.items()})
_OF_PIECES = {
    "state_embedding": list(_STATES),
    "fact_embedding": _names(_FACTS),
    "trait_embedding": _TRAIT_ROWS,
    "window_input": _names(dict.fromkeys(_SEEN, range(6))),
    "history_input": _names(dict.fromkeys(("outer", "inner"), _CHOICES)),
    "output": list(_CHOICES),
}
VOCABULARIES: dict[str, dict[str, list[str]]] = {
    "massing": dict.fromkeys(("token_embedding", "output"), ["start", *_names(_TOKENS)])  # noqa: RUF024
    | {"field_embedding": list(_FIELDS), "trait_embedding": _TRAIT_ROWS},
    "pieces": _OF_PIECES,
    "draft": _OF_PIECES,
}


def without_material(trait_embedding: np.ndarray) -> np.ndarray:
    """The networks always saw the material as left open. That row moves into the type's, of which they see one."""
    is_type = np.array([name.startswith("type=") for name in _TRAIT_ROWS])
    return trait_embedding + is_type[:, None] * trait_embedding[_TRAIT_ROWS.index("material=")]
