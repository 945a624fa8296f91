"""Styles, roofs, materials and conditions. A kit brings its own phrases to the value that has its name."""

from ...looks import styles
from .term import Term, table, term

_KITS = [Term(name, (name.replace("-", " "), *kit.phrases)) for name, kit in styles.STYLES.items()]

_STYLES = table(
    term("medieval", "mediaeval, middle ages, dark ages, feudal", "norman, romanesque, saxon, anglo saxon, elizabethan"),
    term("fantasy", "fairytale, fairy tale, storybook, elven, elvish, dwarven, dwarvish, high fantasy, dark fantasy", "orcish, orc, fairy, hobbit"),
    term("gothic", "neo gothic, neogothic, gothic revival, goth"),
    term("classical", "neoclassical, neo classical, greek, roman, ancient greek, ancient roman, greco roman, greek revival, doric, ionic, corinthian, palladian, hellenistic", "baroque, renaissance, rococo, georgian, beaux arts, regency, antebellum"),
    term("victorian", "queen anne, second empire", "edwardian, steampunk"),
    term("mediterranean", "tuscan, italian, spanish, provencal, santorini, cycladic, greek island, andalusian, sicilian", "venetian, portuguese, mexican, spanish colonial"),
    term("east asian", "japanese, chinese, korean, asian, oriental, shinto, buddhist, zen, taoist, edo, feudal japanese, samurai", "tibetan, thai, vietnamese"),
    term("middle eastern", "arabian, arabic, arab, persian, islamic, moorish, ottoman, moroccan", "egyptian, ancient egyptian, turkish, mughal, babylonian, mesopotamian"),
    term("nordic", "viking, norse, scandinavian, norwegian, swedish, icelandic, danish, finnish, stave"),
    term("western", "wild west, old west, frontier, cowboy, boomtown, gold rush"),
    term("suburban", "suburbia"),
    term("industrial", near="dieselpunk"),
    term("modern", "mid century modern, mid century, bauhaus, international style, ultramodern, ultra modern", "postmodern, post modern, art deco"),
    term("brutalist", "brutalism", "soviet, communist, constructivist"),
    term("sci-fi", "scifi, science fiction, futuristic, futurist, space age, high tech, retrofuturistic, retro futuristic", "solarpunk"),
    term("cyberpunk", "cyber punk, blade runner"),
)  # fmt: skip
_WALL_MATERIALS = table(
    term("plaster", near="harled, roughcast"),
    term("stone", near="rock, obsidian"),
    term("timber", near="wattle"),
    term("brick"),
    term("planks", "plank, wood, wooden, board, clapboard, weatherboard, weatherboarded, weatherboarding, siding, wood plank, wooden plank, oak, pine, cedar, spruce, birch, shiplap, board and batten, boarded, plywood, lumber, timber clad, timber cladding, timber plank, timber board, driftwood, boarding, mahogany, walnut, larch, teak, redwood", "bamboo, stick"),
    term("logs", "log, wooden log, pine log, tree trunk"),
    term("adobe", "mud, mudbrick, mud brick, clay, rammed earth, cob", "dirt, earth, earthen"),
    term("concrete", "cement, reinforced concrete, cinder block, cinderblock, breeze block, precast"),
    term("glass", "glazed, curtain wall, steel and glass, glass and steel", "crystal"),
    term("metal", "steel, iron, corrugated, corrugated iron, corrugated metal, corrugated steel, sheet metal, sheet steel, stainless steel, aluminium, aluminum, tin, chrome, metallic, scrap metal, copper, brass, bronze, titanium, corten"),
    term("marble", "", "alabaster, quartz"),
    term("lacquer"),
)  # fmt: skip

STYLES = table(*_STYLES.values(), *(kit for kit in _KITS if kit.name in _STYLES))
WALL_MATERIALS = table(*_WALL_MATERIALS.values(), *(kit for kit in _KITS if kit.name in _WALL_MATERIALS))
KITS = table(*(kit for kit in _KITS if kit.name not in STYLES | WALL_MATERIALS))

ROOF_FORMS = table(
    term("flat", "level, horizontal, walkable, flattop"),
    term("pitched", "sloped, sloping, slope, slanted, slanting, steep, peaked, peak, pointed, pointy, angled, inclined, triangular"),
    term("gabled", "gable, saddle, saddleback, a frame, ridge, cross gabled, gable end", "saltbox"),
    term("hipped", "hip, pyramid, pyramidal, four sided, half hipped"),
    term("mansard", "mansarded, french"),
    term("gambrel", "barn"),
    term("shed", "lean to, mono pitch, monopitch, mono pitched, skillion, single slope, single pitch, pent", "butterfly"),
    term("sawtooth", "saw tooth, saw toothed, north light, northlight, zigzag"),
    term("barrel", "barrel vault, barrel vaulted, vaulted, arched, curved, half cylinder, semicircular, half round"),
    term("conical", "cone, cone shaped, witch hat, witch s hat"),
    term("dome", "domed, hemispherical, dome shaped, geodesic"),
    term("onion", "onion dome, onion domed, onion shaped, bulbous"),
    term("tiered", "multi tiered, pagoda, stacked, layered, tier"),
    term("none", "roofless, unroofed"),
)  # fmt: skip
ROOF_MATERIALS = table(
    term("tiles", "tile, tiled, terracotta, terra cotta, clay, clay tile, terracotta tile, pantile, ceramic, glazed tile"),
    term("slate", "slated, slate tile, slate shingle", "stone"),
    term("shingles", "shingle, shingled, shake, wood shake, cedar shake, wood shingle, wooden shingle, asphalt shingle", "wood, wooden, plank, bark"),
    term("thatch", "thatched, straw, reed, hay, palm, palm leaf, palm frond"),
    term("metal", "tin, steel, iron, copper, zinc, lead, corrugated, corrugated iron, corrugated metal, sheet metal, standing seam, aluminium, aluminum"),
    term("glass", "glazed"),
    term("turf", "sod, grass, grassy, living, sedum", "moss, earth"),
)  # fmt: skip
CONDITIONS = table(
    term("old", "ancient, aged, weathered, worn, rust, rusty, rusted, rusting, run down, rundown, shabby, ramshackle, rickety, decrepit, weather beaten, grimy, peeling"),
    term("abandoned", "abandon, deserted, derelict, disused, forsaken, boarded up, vacant, neglected, dilapidated, uninhabited"),
    term("ruined", "ruin, ruinous, crumbling, collapsed, collapsing, destroyed, wrecked, bombed, bombed out, burnt out, burned out, burnt, burned, broken, damaged, caved in, decaying, decayed, falling apart, fallen in, holes in the roof, hole in the roof, holes in the walls, shelled, shell damage, shell damaged, bomb damaged, war damaged, war torn, battle damaged, half destroyed, blown up, gutted, toppled"),
    term("overgrown", "ivy, vine, moss, mossy, creeper, ivy covered, moss covered, vine covered, reclaimed by nature"),
    term("snowy", "snow, snow covered, snow capped, snowed in, snowbound", "frozen, icy, frosty"),
    term("lit", "lit up, lights on, light on, illuminated, glowing, lighted, candlelit, lamplit, warm light, light inside, lights inside, glow"),
)  # fmt: skip
