"""Kits that are named for their walls, and one with no look at all."""

from ..style import Opening, Style
from .historic import GOTHIC, MEDIEVAL, VICTORIAN
from .regional import EAST_ASIAN, MEDITERRANEAN

DECLARED = (
    MEDITERRANEAN.but(
        "plaster",
        ("plaster", "stucco", "plastered", "stuccoed", "whitewashed", "whitewash", "limewashed", "rendered",
         "pebbledash"),
        {"wall": "stucco - ece6d8 e6c584"}, hood="cornice", cornice="moulded", overhang=0.35, chimneys=True,
        shutters=True,
    ),
    GOTHIC.but(
        "stone",
        ("stone", "granite", "limestone", "sandstone", "masonry", "fieldstone", "cobblestone", "cobble", "flint",
         "basalt", "ashlar", "rubble", "stonework", "stone brick", "travertine"),
        {"wall": "coursed_stone - 96938b", "plinth": "rubble", "roof": "grey_slates 4c5b6e", "joinery": "brown_paint",
         "trim on stone": "limestone c4baa4", "glass": "glass"},
        window=Opening(0.8, 1.45, 0.9, arch=0.55, pointed=True, panes=(2, 1)), hood="voussoirs", glazing="leaded",
        bays="", string="", arrow_slits=True, merlons="square",
        column="round", overhang=0.25, ridge="plain", spire=2.1,
    ),
    MEDIEVAL.but(
        "timber",
        ("timber", "half timbered", "half timber", "half timbering", "tudor", "timber framed", "timber frame",
         "timber framing", "timbered", "fachwerk", "wattle and daub"),
        {"wall": "daub - ece4d2 dfcda4"}, chimneys=True, shutters=True,
    ),
    VICTORIAN.but(
        "brick", ("brick", "redbrick", "brickwork"), {"wall": "red_brick - 8a4434 a35c40", "roof": "grey_slates"},
        window=Opening(0.95, 1.3, 0.85, panes=(3, 4)), hood="cornice", cornice="moulded", quoins=False,
        column="classical", overhang=0.3, verge="coped", ridge="plain", spire=1.4, chimneys=True,
    ),
    EAST_ASIAN.but("lacquer", ("lacquer", "lacquered", "lacquered wood")),
    Style(
        "blockout",
        ("blockout", "greybox", "graybox", "whitebox", "grey box", "untextured", "no textures"),
        {"any": "pale_grey", "wall": "light_grey", "plinth": "mid_grey", "roof": "dark_grey", "glass": "blue_grey",
        "wood": "charcoal",
         "door": "charcoal", "metal": "charcoal"},
        window=Opening(1.1, 1.25, 0.9), surround=0.0, railing="bars", column="square", verge="coped", detailed=False,
    ),
)  # fmt: skip
