"""Every style. The first is the default."""

from .style import USUAL_MATERIALS, Opening, Style

_DECLARED = (
    Style(
        "plaster",
        ("plaster", "stucco", "plastered", "stuccoed", "whitewashed", "whitewash", "limewashed", "rendered",
         "pebbledash"),
        {"wall": "ochre_stucco", "plinth": "sandstone_ashlar", "roof": "clay_tiles"},
        window=Opening(0.8, 1.2, 0.9), ground_window=Opening(0.9, 1.35, 0.9, arch=0.45),
        door=Opening(1.0, 2.2, arch=0.16), gate=Opening(2.3, 2.45, arch=0.55),
        leaf="panelled", shutters=True, hoods=True, rusticated=True, chimneys=True,
    ),
    Style(
        "stone",
        ("stone", "granite", "limestone", "sandstone", "masonry", "fieldstone", "cobblestone", "cobble", "flint",
         "basalt", "ashlar", "rubble", "stonework", "stone brick", "travertine"),
        {"wall": "coursed_stone", "trim": "weathered_limestone", "plinth": "rubble", "roof": "blue_slates",
         "joinery": "brown_paint", "deck": "flagstones", "inner_door": "oak", "tread": "weathered_limestone"},
        window=Opening(0.8, 1.45, 0.9, arch=0.55, pointed=True),
        door=Opening(1.05, 2.4, arch=0.55, pointed=True), gate=Opening(2.3, 2.5, arch=0.75),
        surround=0.15, french_doors=False, overhang=0.25, spire=2.1, arrow_slits=True,
    ),
    Style(
        "timber",
        ("timber", "half timbered", "half timber", "half timbering", "tudor", "timber framed", "timber frame",
         "timber framing", "timbered", "fachwerk", "wattle and daub"),
        {"wall": "limewash", "trim": "dark_oak", "plinth": "rubble", "roof": "shingles", "shutter": "red_boards",
         "wood": "pine", "inner_door": "pine"},
        window=Opening(0.95, 1.1, 0.95, panes=(3, 3)),
        door=Opening(1.0, 2.15, arch=0.12), gate=Opening(2.4, 2.35, arch=0.25),
        pilaster=0.035, shutters=True, framed=True, braces=True, chimneys=True, overhang=0.45, spire=1.5,
        railing="bars", round_columns=False,
    ),
    Style(
        "brick",
        ("brick", "redbrick", "brickwork"),
        {"wall": "red_brick", "wood": "green_boards"},
        window=Opening(0.95, 1.3, 0.85, panes=(3, 4)), ground_window=Opening(1.15, 1.4, 0.85, arch=0.2, panes=(3, 3)),
        door=Opening(1.0, 2.2, arch=0.18), gate=Opening(2.5, 2.4, arch=0.35),
        surround=0.09, leaf="panelled", hoods=True, chimneys=True, overhang=0.3, spire=1.4,
    ),
    Style(
        "modern",
        ("modern", "contemporary", "modernist", "modernism"),
        {"wall": "concrete_panels", "trim": "white_concrete", "plinth": "basalt_panels", "roof": "standing_seam",
         "glass": "blue_glass", "joinery": "iron", "wood": "pine"},
        window=Opening(3.2, 2.1, 0.45, panes=(3, 1)), ground_window=Opening(3.2, 2.0, 0.55, panes=(2, 1)),
        door=Opening(1.05, 2.2), gate=Opening(3.4, 2.4),
        surround=0.0, pilaster=0.04, leaf="glazed", rusticated=True, railing="glass", round_columns=False,
    ),
    Style(
        "lacquer",
        ("lacquer", "lacquered", "lacquered wood"),
        {"trim": "red_lacquer", "roof": "glazed_tiles", "joinery": "brown_paint", "glass": "rice_paper",
         "wood": "rosewood", "inner_door": "rosewood"},
        window=Opening(1.5, 1.1, 0.95, panes=(7, 4)), door=Opening(1.2, 2.1), gate=Opening(2.8, 2.3),
        surround=0.09, pilaster=0.04, framed=True, railing="bars", overhang=0.85,
    ),
    Style(
        "blockout",
        ("blockout", "greybox", "graybox", "whitebox", "grey box", "untextured", "no textures"),
        dict.fromkeys(USUAL_MATERIALS, "pale_grey")
        | {"wall": "light_grey", "plinth": "mid_grey", "roof": "dark_grey", "glass": "blue_grey", "wood": "charcoal",
           "metal": "charcoal"},
        window=Opening(1.1, 1.25, 0.9), surround=0.0, railing="bars", round_columns=False, detailed=False,
    ),
)  # fmt: skip

STYLES = {style.name: style for style in _DECLARED}
