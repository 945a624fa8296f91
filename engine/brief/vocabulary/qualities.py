"""What may be said of a part, or of the whole, that the encoder has no role for. The reader finds these by rule."""

from .looks import ROOF_MATERIALS, WALL_MATERIALS
from .shapes import SIZES
from .term import table, term

# Of windows and doors.
FORMS = table(
    term("slit", "arrow slit, arrow loop, loophole, slot, firing slit, gun slit, embrasure, narrow"),
    term("barred", "bars, iron bars, grated, grilled, grille"),
    term("pointed", "pointed arch, pointed arched, lancet, ogival, gothic, gothic arch, gothic arched"),
    term("arched", "arch, round arch, round arched, round headed, arch topped"),
    term("boarded", "boarded up, boarded over, planked over"),
)
PART_SIZES = table(SIZES["small"], term("small", "short, low, squat"), SIZES["large"], term("large", "tall, high, wide, grand, great"))  # fmt: skip
PART_MATERIALS = table(*WALL_MATERIALS.values(), *ROOF_MATERIALS.values())
PROPORTIONS = table(term("tall", "lofty"), term("low", "squat, low slung"), term("narrow", "slim, skinny, thin"), term("long", "elongated"))  # fmt: skip
PATTERNS = table(term("stripes", "stripe, striped, stripy, stripey, band, bands, banded, hooped"))
PALETTES = table(
    term("pastel", "pastels"),
    term("varied", "colourful, colorful, multicoloured, multicolored, multi coloured, multi colored, different colour, different color, different colours, different colors, various colours, various colors, rainbow"),
)  # fmt: skip
