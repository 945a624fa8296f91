"""The styles of Europe's past, real and imagined."""

from .. import interiors
from ..style import Opening, Style

MEDIEVAL = Style(
    "medieval", (),
    {"wall": "daub - e6dfcf dfcda4 d9c7b0 dbb98f e0c4b0 e6dfcf, coursed_stone - 96938b b09b74",
     "base": "rubble - 948a78 7f7d78",
     "roof": "shingles - 6b5a4a, plain_tiles - 7a4d3c, thatch - 8c7650 a88e5c 80725a,"
     " grey_slates 5d5e60 57524d",
     "trim": "dark_oak", "trim on planks": "dark_oak", "trim on brick": "limestone c4baa4",
     "joinery": "brown_paint", "door": "oak - 54391f 7a5a38, painted_wood 46584a 6e3128 44566a",
     "shutter": "painted_boards - 5c452e 4a5a3f 47586b",
     "chimney": "rubble - 9c8f76, red_brick 8a4a38 a3684a, white_plaster ddd4c0 c9b99a", "deck": "flagstones",
     "shopfront": "dark_oak",
     "spare": "clear_glazing, board_and_batten - 6b5640"},
    window=Opening(0.85, 1.0, 1.0, panes=(2, 1)), door=Opening(1.0, 2.2, arch=0.25), gate=Opening(2.3, 2.45, arch=0.7),
    surround=0.12, hood="voussoirs", glazing="leaded", french_doors=False, cornice="corbels",
    railing="pickets", column="post", overhang=0.45, eaves="rafters", spire=1.5, based=0.45,
    interior=interiors.RUSTIC,
)  # fmt: skip
FANTASY = Style(
    "fantasy", (),
    {"wall": "daub f0dcae ecd0a0 f0e2c4 e6c9b4, coursed_stone b3adb0 a5a9b5 c2b59c",
     "base": "rubble 8d8c96 958f86", "plinth": "rubble 7d7c88",
     "roof": "scalloped_tiles - 2d6a6e 574578 3a5088 2f6455 683a58",
     "dome": "scalloped_tiles - 2f7a7c 654a8f", "trim": "oak 7a4c2a",
     "trim on timber": "oak 7a4c2a 6b3f26", "trim on planks": "oak 6b3f26",
     "trim on stone": "limestone d8cfba", "timber": "oak 7a4c2a 6b3f26",
     "joinery": "brown_paint 5a3a22", "door": "painted_wood 2f6f70 8f3a2e 3f6b3f 5c4585",
     "shutter": "painted_boards 2f6f70 5c4585 3f6b3f", "chimney": "rubble 8d8c96", "chimney on stone": "rubble 8d8c96",
     "glass": "amber_glass", "deck": "flagstones",
     "shopfront": "oak 6b3f26",
     "spire": "scalloped_tiles - 574578 3a5088 2d6a6e 8a3d34"},
    window=Opening(0.95, 1.35, 0.85, 0.6, True, (2, 1), horseshoe=True),
    door=Opening(1.1, 2.35, arch=0.55), gate=Opening(2.3, 2.5, arch=0.9),
    surround=0.13, hood="voussoirs", glazing="leaded", french_doors=False, cornice="corbels", framing="curved",
    railing="crossed", merlons="pointed", column="post", overhang=0.6, flared=True,
    eaves="rafters", verge="carved", ridge="curled", spire=2.3, based=0.8, interior=interiors.RUSTIC,
)  # fmt: skip
GOTHIC = Style(
    "gothic", (),
    {"wall": "ashlar 8f8c88 7c7a7c a39c8c, coursed_stone 85827e", "plinth": "ashlar 6b6967",
     "roof": "grey_slates 40444e 454c5c 3a3b42", "trim": "limestone b3ada0", "trim on stone": "limestone b3ada0 a39f98",
     "trim on planks": "dark_oak", "joinery": "limestone b3ada0", "door": "dark_oak - 5a2a22", "glass": "glass 7f86c4",
     "chimney": "ashlar 7c7a7c", "chimney on stone": "ashlar 7c7a7c", "deck": "flagstones",
     "shutter": "painted_boards 33302e", "tread": "limestone",
     "shopfront": "dark_oak 33261f",
     "spare": "clear_glazing, board_and_batten 4a4039"},
    window=Opening(1.0, 1.85, 0.6, 0.8, True, (2, 1)),
    door=Opening(1.1, 2.42, arch=0.7, pointed=True), gate=Opening(2.2, 2.6, arch=0.8, pointed=True),
    surround=0.12, hood="drip", glazing="tracery", french_doors=False, bays="shafts", string="band", cornice="corbels",
    merlons="moulded", column="clustered", overhang=0.15, verge="coped", ridge="cresting", spire=2.4,
    interior=interiors.RUSTIC,
)  # fmt: skip
CLASSICAL = Style(
    "classical", (),
    {"wall": "ashlar c9bda3 c4b491, marble_ashlar cbc6ba, white_plaster d6c8a6 d4bf8c", "base": "ashlar c4b89f",
     "plinth": "ashlar b9ae97", "roof": "standing_seam 7d858a 6f9486, grey_slates 6a6e76, clay_tiles b57556",
     "trim": "white_concrete e6e2d8", "trim on stone": "white_concrete ebe5d6", "timber": "white_concrete e6e2d8",
     "door": "painted_wood 23302c 2a2a2e 5a2a22", "chimney": "ashlar", "chimney on stone": "ashlar",
     "deck": "flagstones b5ae9f",
     "spare": "clear_glazing, siding"},
    window=Opening(0.9, 1.4, 0.7, panes=(3, 4)), door=Opening(1.1, 2.15), gate=Opening(2.2, 2.2),
    hood="pediment", glazing="sash", leaf="panelled", bays="pilasters", string="band", cornice="dentils",
    overhang=0.3, verge="raking",
)  # fmt: skip
VICTORIAN = Style(
    "victorian", (),
    {"wall": "red_brick - 8a4434 a35c40, siding 7f9a94 a8858a 7f8ea6 c4af7a 7d7390", "plinth": "red_brick 6f3d30",
     "roof": "scalloped_slates - 454852 57505e, grey_slates", "trim": "limestone e8e0cc", "timber": "painted_wood",
     "trim on glass": "white_paint", "door": "painted_wood 23453c 6d1f24 1f3060 2a2a2e",
     "shutter": "louvres 23453c 33333a",
     "spare": "clear_glazing, ashlar b8ab90"},
    window=Opening(0.85, 1.55, 0.7, arch=0.16, panes=(2, 2)), door=Opening(1.0, 2.3, arch=0.18),
    gate=Opening(2.5, 2.4, arch=0.35),
    hood="crest", glazing="sash", leaf="panelled", string="band", cornice="brackets", quoins=True,
    railing="balusters", merlons="moulded", column="turned",
    overhang=0.45, eaves="gutter", verge="carved", ridge="cresting", spire=1.9,
)  # fmt: skip

DECLARED = (MEDIEVAL, FANTASY, GOTHIC, CLASSICAL, VICTORIAN)
