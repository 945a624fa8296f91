"""The hips that close a roof over an odd span. They stand on a ridge piece's slot."""

from .piece_class import Fill, PieceClass, Tag

_FOOT = ((200, -200, -200), (200, 200, -200), (-200, 200, -200), (-200, -200, -200))
_APEX, _RIDGE_END = (0, 0, 200), (-200, 0, 200)

CAPS = (
    PieceClass(
        "pyramid_roof", 34001000, Tag.ROOF | Tag.HIP, "cell", (200, 200, 200),
        tuple((_FOOT[side - 1], _FOOT[side], _APEX) for side in range(4)),
        fills=(Fill("pyramid"),), builder="caps.pyramid", variants=("eave",), stand_ins=("high_sloped_roof",),
    ),
    PieceClass(
        "ridge_hip_roof", 34002000, Tag.ROOF | Tag.HIP, "cell", (200, 200, 200),
        ((*_FOOT[:2], _APEX), (*_FOOT[1:3], _RIDGE_END, _APEX), (_FOOT[3], _FOOT[0], _APEX, _RIDGE_END)),
        fills=(Fill("ridge_hip"),), builder="caps.ridge_hip", variants=("eave",), stand_ins=("high_sloped_roof",),
    ),
)  # fmt: skip
