"""The named colours, and the shades that a brief holds as `#rrggbb`."""

from .term import table, term

COLOURS = table(
    term("red", "reddish, blood red"),
    term("orange"),
    term("yellow", "yellowish"),
    term("green", "greenish"),
    term("blue", "bluish"),
    term("purple"),
    term("pink", "pinkish"),
    term("brown", "brownish"),
    term("black", "jet black, blackened"),
    term("white", "snow white"),
    term("grey", "gray, greyish, grayish"),
    term("gold", "golden, gilded, gilt"),
)
METALS = {"copper": "#b8683a", "brass": "#c9a23a", "bronze": "#8a6230"}  # whose names are colours too
SHADES = table(
    term("#a51c30", "crimson, ruby, cherry red, cardinal red, carmine, dark red, deep red"),
    term("#d9291c", "scarlet, cinnabar, tomato red, vermilion, vermillion"),
    term("#6d1f24", "maroon, burgundy, bordeaux, claret, wine red, oxblood"),
    term("#b5562f", "terracotta, russet, sienna, rust red, rust coloured, rust colored"),
    term("#f2b48c", "peach, apricot"),
    term("#ee8f84", "salmon, coral pink"),
    term("#cf9f38", "ochre, ocher, mustard, amber, saffron, caramel, honey coloured, honey colored"),
    term("#f0e08a", "lemon, primrose, butter yellow, pale yellow, light yellow, pastel yellow"),
    term("#f3e9cf", "cream, ivory, ecru, magnolia, buttermilk, eggshell, alabaster white, off white"),
    term("#d9c7a3", "beige, sand, sandy, tan, buff, khaki, oatmeal"),
    term("#6b7a36", "olive, olive green, olive drab"),
    term("#9caf88", "sage, sage green, celadon, pistachio"),
    term("#a6d9b8", "mint, mint green, pale green, light green, pastel green"),
    term("#24572f", "emerald, jade, dark green, forest green"),
    term("#7fbf3a", "lime, lime green, chartreuse"),
    term("#1f7f82", "teal, petrol blue, sea green"),
    term("#45bfc4", "turquoise, cyan, aqua, verdigris, aquamarine"),
    term(
        "#9cc4e4",
        "sky blue, light blue, pale blue, baby blue, pastel blue, powder blue, duck egg blue, cornflower, cornflower blue, periwinkle",
    ),
    term("#1f3060", "navy, navy blue, dark blue, indigo, midnight blue, prussian blue"),
    term("#2a5cb8", "cobalt, azure, ultramarine, lapis, sapphire, sapphire blue, royal blue"),
    term("#c3a1dc", "lilac, lavender, mauve"),
    term("#73399c", "violet, plum, aubergine"),
    term("#d1308f", "magenta, fuchsia, raspberry, cerise, hot pink"),
    term("#f2c2d4", "pale pink, blush, dusty rose, rose pink, powder pink, light pink, pastel pink"),
    term("#4d3019", "chocolate, espresso, umber, sepia, chestnut, dark brown"),
    term("#8b7d6b", "taupe, greige"),
    term("#c2c4c7", "silver, light grey, light gray, pale grey, dove grey, ash grey, pewter"),
    term("#46484c", "charcoal, dark grey, dark gray, anthracite, graphite, gunmetal"),
)
