"""The styles of the machine age, and of what may follow it."""

from .. import interiors
from ..style import Opening, Style

SUBURBAN = Style(
    "suburban", (),
    {"wall": "siding 9fb0bd d1c5a3 a5b094 969ba0 dbd9d1 7f95ab", "base": "red_brick a0624a", "plinth": "grey_concrete",
     "roof": "asphalt_shingles - 5f564e 474a50", "trim": "painted_wood f2f0ea", "trim on planks": "painted_wood f2f0ea",
     "timber": "painted_wood f2f0ea", "door": "painted_wood 8f2f2a 28405f 2f4a3c f2f0ea",
     "shutter": "louvres 2a3442 2b2b2e 3a4f42 5f2a28", "paving": "grey_concrete b9b6ae"},
    window=Opening(1.0, 1.3, 0.85, panes=(3, 4)), ground_window=Opening(1.35, 1.35, 0.8, panes=(4, 4)),
    gate=Opening(2.6, 2.2), surround=0.09, glazing="sash", leaf="panelled", railing="pickets", column="square",
    overhang=0.4, eaves="gutter", based=0.2, interior=interiors.SUBURBAN,
)  # fmt: skip
INDUSTRIAL = Style(
    "industrial", (),
    {"wall": "red_brick 7f4534 6f4234 8a503a, corrugated_iron 7d868a 6b7570", "plinth": "grey_concrete 85837d",
     "roof": "corrugated_roofing 6f7478 5f6568 7a5f50", "trim": "grey_concrete 8f8c85", "trim on metal": "steel 3d4347",
     "timber": "steel 3d4347", "joinery": "iron", "door": "steel 3f5550 5f3a30 3d4a5a", "accent": "enamel d6ac2f",
     "shutter": "louvres 3d4347", "paving": "grey_concrete 8f8d87", "boards": "grey_concrete",
     "shopfront": "iron",
     "spare": "raw_concrete, clear_glazing"},
    window=Opening(1.9, 1.65, 0.75, arch=0.22, panes=(6, 4)), gate=Opening(2.8, 2.45),
    surround=0.0, hood="lintel", leaf="flush", bays="piers", cornice="corbels", railing="pipes", column="steel",
    overhang=0.15, eaves="gutter", verge="coped", interior=interiors.INDUSTRIAL,
)  # fmt: skip
MODERN = Style(
    "modern", ("modern", "contemporary", "modernist", "modernism"),
    {"wall": "white_plaster f0f0ec f0f0ec e6e4de, concrete_panels dad9d4",
     "base": "board_and_batten a5763f 9a6a3c, concrete_panels 4a4c50", "plinth": "grey_concrete 55575b",
     "roof": "standing_seam 3d4146", "trim": "white_concrete f2f2ee", "trim on concrete": "white_concrete f2f2ee",
     "trim on planks": "white_concrete f2f2ee", "trim on glass": "white_concrete e2e4e4 c4c8cc d6cfc0",
     "timber": "steel 33363a",
     "joinery": "iron", "door": "pine a5763f", "wood": "pine", "glass": "glass 7fb4d9", "chimney": "concrete_panels",
     "deck": "grey_concrete c4c3be", "paving": "grey_concrete c9c7c0", "shutter": "louvres a5763f",
     "shopfront": "iron", "awning": "awning 33363a 5a5e63"},
    window=Opening(3.2, 2.2, 0.35, panes=(2, 1)), ground_window=Opening(3.2, 2.45, 0.12, panes=(2, 1)),
    door=Opening(1.05, 2.3), gate=Opening(3.4, 2.4),
    surround=0.0, glazing="plain", leaf="glazed", string="slab", cornice="slab", railing="glass", column="steel",
    merlons="battered", overhang=0.6, based=0.5, interior=interiors.MODERN,
)  # fmt: skip
BRUTALIST = Style(
    "brutalist", (),
    {"wall": "raw_concrete - 8c8a85 a09b90", "plinth": "raw_concrete 77756f", "roof": "standing_seam 6b6c6b",
     "trim": "grey_concrete 9d9b94", "trim on concrete": "grey_concrete 9d9b94", "timber": "grey_concrete 9d9b94",
     "joinery": "iron", "door": "steel 3d4043", "glass": "glass 6f8490", "chimney": "raw_concrete",
     "deck": "grey_concrete 85837e", "paving": "grey_concrete 8f8d87", "shutter": "louvres 55575b",
     "shopfront": "grey_concrete 85837d", "awning": "awning 55575b"},
    window=Opening(1.9, 0.85, 1.15, panes=(2, 1)), door=Opening(1.1, 2.15), gate=Opening(2.8, 2.3),
    surround=0.0, hood="box", glazing="plain", leaf="flush", bays="fins", cornice="slab", railing="parapet",
    merlons="battered", column="square", overhang=0.15, verge="coped", interior=interiors.INDUSTRIAL,
)  # fmt: skip
SCI_FI = Style(
    "sci-fi", (),
    {"wall": "hull_panels - e8eaea cfd6dc", "plinth": "patched_panels 454b55", "roof": "standing_seam c4cad0 aab2bb",
     "trim": "steel 4d5560", "trim on metal": "steel 4d5560 5f6874", "timber": "steel 4d5560",
     "joinery": "steel 2c3138",
     "dome": "hull_panels",
     "accent": "enamel e07a28 e07a28 2f78b8 d9b02f", "glow": "light_strip - 5fb8ff", "door": "steel aab2bb",
     "glass": "screen_glass", "chimney": "hull_panels", "deck": "hull_panels b9c0c7", "paving": "hull_panels 7d858f",
     "boards": "hull_panels 9aa2ab", "tread": "steel", "shutter": "louvres 4d5560",
     "shopfront": "steel 4d5560", "awning": "awning 4d5560"},
    window=Opening(1.7, 0.85, 1.2, panes=(1, 1)), door=Opening(1.1, 2.2), gate=Opening(2.9, 2.35),
    surround=0.15, glazing="port", leaf="sliding", french_doors=False, bays="ribs", string="glow", cornice="slab",
    striped=True, railing="parapet", merlons="battered", column="strut", overhang=0.15, verge="coped",
    interior=interiors.SCI_FI,
)  # fmt: skip
CYBERPUNK = Style(
    "cyberpunk", (),
    {"wall": "patched_panels - 353346 33404a, raw_concrete 4a4a54", "plinth": "raw_concrete 33333a",
     "roof": "corrugated_roofing 3a3d47", "trim": "steel 24262d", "trim on metal": "steel 24262d",
     "trim on concrete": "steel 24262d", "trim on glass": "steel 24262d", "timber": "steel 24262d",
     "joinery": "iron", "door": "steel 4a4f5c",
     "accent": "light_strip 22e0f0 22e0f0 f0e030", "glow": "light_strip ff2fa8 ff2fa8 c040ff",
     "glass": "screen_glass 8a4fd0 3f7fd0", "chimney": "patched_panels", "deck": "roofing_felt 3a3a42",
     "paving": "grey_concrete 4a4a52", "boards": "grey_concrete 66666e", "tread": "steel",
     "shutter": "louvres 4a4f5c",
     "shopfront": "steel 24262d", "awning": "awning 5a2a6b 2a4a5a",
     "spare": "tinted_glazing 3f3a78, red_brick 4a3438"},
    window=Opening(1.8, 1.1, 1.0, panes=(3, 1)), door=Opening(1.1, 2.15), gate=Opening(2.8, 2.3),
    surround=0.07, hood="neon", glazing="plain", leaf="sliding", bays="conduits", string="glow", railing="pipes",
    merlons="battered", column="steel", overhang=0.2, verge="coped", interior=interiors.CYBERPUNK,
)  # fmt: skip

DECLARED = (SUBURBAN, INDUSTRIAL, MODERN, BRUTALIST, SCI_FI, CYBERPUNK)
