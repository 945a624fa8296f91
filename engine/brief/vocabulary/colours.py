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
    term("#a51c30", "crimson, ruby, dark red, deep red"),
    term("#d9291c", "scarlet, vermilion, vermillion"),
    term("#6d1f24", "maroon, burgundy, oxblood"),
    term("#b5562f", "terracotta, rust red, rust coloured, rust colored"),
    term("#f2b48c", "peach, apricot"),
    term("#ee8f84", "salmon"),
    term("#cf9f38", "ochre, ocher, mustard, amber"),
    term("#f0e08a", "lemon, pale yellow, light yellow, pastel yellow"),
    term("#f3e9cf", "cream, ivory, off white"),
    term("#d9c7a3", "beige, sand, sandy, tan, buff, khaki"),
    term("#6b7a36", "olive, olive green"),
    term("#9caf88", "sage, sage green"),
    term("#a6d9b8", "mint, mint green, pale green, light green, pastel green"),
    term("#24572f", "emerald, jade, dark green, forest green"),
    term("#7fbf3a", "lime, lime green"),
    term("#1f7f82", "teal"),
    term("#45bfc4", "turquoise, cyan, aqua"),
    term("#9cc4e4", "sky blue, light blue, pale blue, baby blue, pastel blue, powder blue"),
    term("#1f3060", "navy, navy blue, dark blue, indigo"),
    term("#2a5cb8", "cobalt, azure, royal blue"),
    term("#c3a1dc", "lilac, lavender, mauve"),
    term("#73399c", "violet, plum"),
    term("#d1308f", "magenta, fuchsia, hot pink"),
    term("#f2c2d4", "pale pink, light pink, pastel pink"),
    term("#4d3019", "chocolate, dark brown"),
    term("#c2c4c7", "silver, light grey, light gray, pale grey"),
    term("#46484c", "charcoal, dark grey, dark gray, anthracite"),
)
