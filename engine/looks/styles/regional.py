"""The styles of places."""

from .. import interiors
from ..style import Opening, Style

MEDITERRANEAN = Style(
    "mediterranean", (),
    {"wall": "stucco d6bf96 e6e0d2 dbbf85 d9b699 e9e4d9 e0d0ae, rubble c2ad88", "base": "rubble b5a17f",
     "plinth": "rubble b09c7c", "roof": "clay_tiles - ab6a46 98563c", "trim": "limestone eadfc8",
     "timber": "oak", "door": "oak - 54391f, painted_wood 3a6a96 3f6650", "shutter": "louvres - 3a6a96 6b4a2e 5f8f8c",
     "chimney": "stucco e8dfcb", "deck": "flagstones c08a66", "paving": "flagstones c2a583"},
    window=Opening(0.8, 1.3, 0.85), ground_window=Opening(0.9, 1.5, 0.8, arch=0.45),
    door=Opening(1.1, 2.4, arch=0.55), gate=Opening(2.3, 2.5, arch=0.8),
    surround=0.1, leaf="panelled", railing="bars", merlons="pointed", column="round",
    overhang=0.5, eaves="rafters", based=0.15, interior=interiors.SOUTHERN,
)  # fmt: skip
EAST_ASIAN = Style(
    "east asian", (),
    {"wall": "lacquered_frame - f0ece2 e6d9b8", "base": "coursed_stone 8f8d86", "plinth": "ashlar 94928b",
     "roof": "glazed_tiles - 3d4248 41625a 4a525a", "trim": "red_lacquer",
     "trim on lacquer": "red_lacquer - - - 4a2a20",
     "trim on planks": "dark_oak", "trim on stone": "red_lacquer", "timber": "red_lacquer 8c2c1e",
     "joinery": "brown_paint", "glass": "rice_paper", "wood": "rosewood", "door": "rosewood",
     "shutter": "louvres 3f2a20", "chimney": "red_brick 6b6b6b", "deck": "flagstones",
     "shopfront": "red_lacquer 7d281c", "awning": "awning 8f2a22 2b3a66",
     "spare": "white_plaster, board_and_batten 4a3428, red_brick 74726e"},
    window=Opening(1.6, 1.15, 0.95, panes=(8, 5)), door=Opening(1.1, 2.1), gate=Opening(2.8, 2.3),
    surround=0.08, leaf="latticed", french_doors=False, cornice="bracket sets", framing="railed",
    railing="fret", merlons="tiled", column="round", overhang=1.0, flared=True, eaves="rafters", ridge="horned",
    interior=interiors.EASTERN,
)  # fmt: skip
MIDDLE_EASTERN = Style(
    "middle eastern", (),
    {"wall": "adobe d6b384 cfa574 dec59c c99468, ashlar d8c096", "plinth": "ashlar b89a6e",
     "roof": "glazed_tiles 2f9096 2d8a7c 3a78a8", "dome": "glazed_sheets - 2f8fa8 d1a845",
     "trim": "limestone eadcbc", "trim on stone": "limestone eadcbc",
     "timber": "oak", "accent": "enamel 2a8a94 2d62a0 a5482f", "joinery": "brown_paint 54351f",
     "door": "painted_wood 2a7480 2d5a96, oak", "shutter": "louvres 54351f", "chimney": "adobe",
     "deck": "adobe cfb48c", "paving": "flagstones c7b08a",
     "shopfront": "oak 54351f, painted_wood 2a7480",
     "door on stone": "oak", "spare": "white_plaster - dbcba8"},
    window=Opening(0.8, 1.55, 0.75, 0.65, True, horseshoe=True),
    door=Opening(1.05, 2.42, 0, 0.7, True, horseshoe=True), gate=Opening(2.0, 2.6, 0, 0.8, True, horseshoe=True),
    surround=0.13, hood="striped", glazing="lattice", french_doors=False, cornice="beams",
    railing="merlons", merlons="stepped", column="round", overhang=0.15, verge="coped", interior=interiors.SOUTHERN,
)  # fmt: skip
NORDIC = Style(
    "nordic", (),
    {"wall": "board_and_batten 4a3628 3a2e26 5c4028 7f2f24, logs 5c4028 4a3628",
     "roof": "turf - 646f3c 526636, shingles 40352e 4f4034", "trim": "oak 9a7448",
     "trim on planks": "oak 9a7448 8a643c",
     "trim on logs": "oak 9a7448", "timber": "oak 8a643c", "joinery": "brown_paint 8a643c",
     "door": "oak 8a643c, painted_wood 7f2f24", "shutter": "painted_boards 7f2f24", "chimney": "rubble",
     "deck": "floorboards 6b543c",
     "shopfront": "oak 8a643c",
     "spire": "shingles 40352e 4f4034"},
    window=Opening(0.7, 0.8, 1.15, panes=(2, 2)), door=Opening(1.05, 2.2, arch=0.2), gate=Opening(2.3, 2.4, arch=0.3),
    surround=0.14, hood="crest", french_doors=False, railing="crossed", column="post",
    overhang=0.6, eaves="rafters", verge="crossed", spire=1.9, interior=interiors.BOARDED,
)  # fmt: skip
WESTERN = Style(
    "western", (),
    {"wall": "weatherboards 9a7a55 8a7560 a58a62 8c4a38, board_and_batten 94744f 857563",
     "plinth": "weatherboards 5f4a36", "roof": "shingles 7d6c58 6b5a48, corrugated_roofing 8c7462",
     "trim": "oak 6b5238", "trim on planks": "painted_wood c4b490 d1c6a8 4a3526", "timber": "oak 6b5238",
     "joinery": "brown_paint c9b78f", "door": "oak 6b4a2e 7a3a2a", "shutter": "painted_boards 5f4630",
     "paving": "floorboards 8c7456", "deck": "floorboards 7d6c58",
     "shopfront": "oak 5f4630 6b3226"},
    window=Opening(0.8, 1.45, 0.75, panes=(2, 2)), door=Opening(1.1, 2.15), gate=Opening(2.5, 2.35),
    hood="cornice", glazing="sash", leaf="panelled", cornice="brackets", railing="crossed", column="post",
    overhang=0.3, eaves="rafters", interior=interiors.BOARDED,
)  # fmt: skip

DECLARED = (MEDITERRANEAN, EAST_ASIAN, MIDDLE_EASTERN, NORDIC, WESTERN)
