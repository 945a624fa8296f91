"""What may be said of a part, or of the whole, that the encoder has no role for. The reader finds these by rule."""

from .looks import ROOF_MATERIALS, WALL_MATERIALS
from .shapes import SIZES
from .term import table, term

# Of windows and doors, and the last of a porch.
FORMS = table(
    term("slit", "arrow slit, arrow loop, loophole, slot, firing slit, gun slit, embrasure, narrow"),
    term("barred", "bars, iron bars, grated, grilled, grille"),
    term("pointed", "pointed arch, pointed arched, lancet, ogival, gothic, gothic arch, gothic arched"),
    term("arched", "arch, round arch, round arched, round headed, arch topped"),
    term("boarded", "boarded up, boarded over, planked over, barricaded"),
    term("broken", "smashed, shattered, cracked, broken glass, shattered glass, blown out"),
    term("stained", "stained glass, stained glass window, coloured glass, colored glass"),
    term("wraparound", "wrap around, wrapping"),
)
PANE_FORMS = {"boarded": "boarded", "broken": "smashed"}  # those that are a condition of the building
PART_SIZES = table(SIZES["small"], term("small", "short, low, squat"), SIZES["large"], term("large", "tall, high, wide, grand, great, towering, mighty"))  # fmt: skip
PART_MATERIALS = table(*WALL_MATERIALS.values(), *ROOF_MATERIALS.values())
PART_PROPORTIONS = table(term("slender"), term("tall"), term("long"))
EXTENTS = table(term("full"), term("around"), term("everywhere"))
PLACES = table(term("flanking"), term("overhead"), term("beneath"), term("courtyard"), term("tower"), term("aside"), term("aloft"))  # fmt: skip
PITCHES = table(term("steep"), term("low"))
AMOUNTS = table(term("several"), term("many", "lots, rows, dozens, plenty, covered, bristling, lined, numerous, countless"))  # fmt: skip
GABLES = table(
    term("stepped", "stepped gable, step gable, crow stepped gable, crow step gable, crowstep gable, crow stepped, crow step, corbie step, stair step gable"),
    term("curved", "dutch gable, flemish gable, curved gable, shaped gable, scrolled gable, ornate gable, neck gable, baroque gable, cape dutch, curved parapet, curvy gable"),
)  # fmt: skip
EAVES = table(term("wide", "wide eave, deep eave, broad eave, overhanging eave, overhanging roof, wide overhang, deep overhang, large overhang, wide overhanging eave, deep overhanging eave, big eave, long eave"))  # fmt: skip
STANCES = table(
    term("crooked", "wonky, twisted, lopsided, askew, warped, bent, twisting, gnarled, curly"),
    term("sagging", "saggy, slumped, drooping, swaybacked, sway backed, bowed"),
    term("leaning", "tilted, tilting, listing, teetering"),
)  # fmt: skip
PROFILES = table(
    term("stepped", "terraced levels, stepped levels, stepped profile, stepped terraces, stepped floors, stepped back, setback, set back, stepping back"),
    term("tapered", "tapering, battered walls, sloping walls, sloped walls, slanted walls"),
    term("flared"),
    term("rounded"),
)  # fmt: skip
TONES = table(
    term("dark", "gloomy, darkened, tarred, charred, sooty, soot stained, soot blackened"),
    term("pale", "light, bleached"),
)
PROPORTIONS = table(term("tall", "lofty"), term("low", "squat, low slung, stocky"), term("narrow", "slim, skinny, thin, slender, spindly"), term("long", "elongated"))  # fmt: skip
PATTERNS = table(term("stripes", "stripe, striped, stripy, stripey, band, bands, banded, hooped"))
PALETTES = table(
    term("pastel", "pastels"),
    term("varied", "colourful, colorful, multicoloured, multicolored, multi coloured, multi colored, different colour, different color, different colours, different colors, various colours, various colors, rainbow"),
)  # fmt: skip
