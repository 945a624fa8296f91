"""The size and shape of the whole building."""

from .term import table, term

SIZES = table(
    term("small", "little, tiny, compact, modest, mini, petite, miniature, wee, smallish, cramped, teeny, micro"),
    term("medium", "medium sized, medium size, mid sized, mid size, midsize, midsized, average, moderate"),
    term("large", "big, huge, massive, enormous, giant, vast, sprawling, gigantic, immense, colossal, spacious, extensive, mega, monumental, gargantuan, oversized"),
)  # fmt: skip
PLANS = table(
    term("rectangle", "rectangular, oblong"),
    term("square", "", "cube, cubic"),
    term("L", "l shaped, l shape, l plan"),
    term("U", "u shaped, u shape, u plan, horseshoe", "c shaped"),
    term("T", "t shaped, t shape, t plan"),
    term("H", "h shaped, h shape, h plan"),
    term("cross", "cruciform, cross shaped, latin cross, greek cross, plus shaped", "x shaped"),
    term("ring", "ring shaped, donut, doughnut, o shaped"),
    term("round", "circular, circle, cylindrical, cylinder", "oval, elliptical, spherical"),
    term("octagon", "octagonal, eight sided, 8 sided, eight sides, 8 sides", "hexagonal, hexagon, polygonal"),
)
RISES = table(
    term("multi-story", "multi storey, multistory, multistorey, multi level, multilevel, multi floor, multi storied, mid rise, midrise, low rise, several, multiple, a few, few, some, more than one"),
    term("high-rise", "highrise, very tall, very high, really tall, super tall, towering, soaring, many, lots, loads, dozens"),
)  # fmt: skip
WINDOWS = table(
    term("minimal", "minimum, hardly, barely, scarcely, almost, nearly, very few, next to no, sparse, virtually, practically, fewest, one or two, scarce, rare, mostly, very little, only one, sparing, sparingly, sparsely, as few, least, near, all but, scant, or two, precious few, super few, extremely few, close to no, basically no, essentially no, pretty much no, token"),
    term("few", "some, handful, several, not many, not too many, occasional, scattered, moderate, modest, fewer, scattering, limited, couple, not a lot, not that many, odd, go easy, here and there, sprinkling, smattering, small number, two or three"),
    term("lots of", "lots, lot, many, plenty, loads, ton, numerous, countless, rows, row upon row, full, covered, dozens, abundant, packed, heaps, masses, lined, hundreds, endless, maximum, plentiful, everywhere, all over, galore, wall to wall, fully, heavily, filled, every side, every wall, all sides, all around, all round, wall, walls, large number, oodles, bunch, load, stacks, crammed, riddled, studded, ample, generous, extensive, abundance, multitude, myriad, tons, row after row, huge number, great number, great deal, bristling, brimming, bursting, heavy, aplenty, max, more, scores, wealth, banks, lotsa, thousands, zillions, abundantly"),
)  # fmt: skip
DETAILS = table(
    term("simple", "plain, basic, minimalist, minimalistic, minimal, austere, boxy, dull, unadorned, utilitarian, humble, bare, clean"),
    term("elaborate", "ornate, magnificent, grand, complex, intricate, fancy, lavish, majestic, rambling, opulent, splendid, weird"),
)  # fmt: skip
OUTLINES = table(term("real", "irregular, irregularly, real world, surveyed, realistic, openstreetmap, osm"))
