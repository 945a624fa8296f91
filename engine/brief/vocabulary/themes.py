"""Peoples, places and substances that say how a building looks. A theme fills only what its brief leaves open."""

from typing import Any, NamedTuple

from ...building_types.declaration import listed
from .term import Term, table, term


class Theme(NamedTuple):
    term: Term  # its phrases are any words that give it away
    styles: tuple[str, ...]  # that suit it, the best first
    facts: dict[str, Any]  # by path
    parts: tuple[dict[str, Any], ...]


def _theme(
    name: str, phrases: str, styles: str, walls: str = "", roof: str = "", parts: str = "", **facts: Any
) -> Theme:
    """`walls` is a material, a colour and a second colour, and `roof` a form, a material and a colour; "-" leaves one
    open. A part is a kind, with "no" before it or a colour after it."""
    paths = ("walls.material", "walls.colour", "walls.second_colour"), ("roof.form", "roof.material", "roof.colour")
    for keys, values in zip(paths, (walls, roof), strict=True):
        facts |= {key: value for key, value in zip(keys, values.split(), strict=False) if value != "-"}
    items = []
    for each in listed(parts) if parts else ():
        kind, _, colour = each.removeprefix("no ").partition(" #")
        items.append(
            {"kind": kind} | ({"count": 0} if each.startswith("no ") else {"colour": f"#{colour}"} if colour else {})
        )
    return Theme(term(name, phrases), listed(styles) if styles else (), facts, tuple(items))


_HOMELY = "no flower box, no shutters, no weathervane"
# Where a prompt has words of several, the first wins.
THEMES = {
    each.term.name: each
    for each in (
        _theme("ice", "made of ice, frost, glacial, carved ice, frozen citadel", "gothic", "marble #a9d4ee #e6f4fb", "- glass #8cc4ea", "icicles, crystals #a8e0ff, door #5f9bd0"),
        _theme("gingerbread", "candy, candy cane, icing", "fantasy", "plaster #a8622c white", "- tiles #f6eee4", "door #d0342c, shutters #e8508a, columns #d0342c"),
        _theme("dwarven", "dwarf, dwarvish, dwarves", "medieval, fantasy, brutalist", "stone #7d7a78 #56524f", "hipped slate #45484f", f"buttress, runes #ff9a30, brazier, door #8a6230, no jetty, no dormer, no corbelled turret, {_HOMELY}", profile="tapered"),
        _theme("orcish", "orc, ork, goblin, barbarian, troll, ogre, war chief, warchief", "nordic, medieval, fantasy", "logs #4a3626 #2e2620", "- thatch #6a4a30", f"spikes #d9cfb4, skulls, banner #8a1a14, door #3a2a1e, no dormer, no dragon heads, {_HOMELY}"),
        _theme("sinister", "obsidian, necromancer, lich, dark elf, drow, dark lord, demonic, evil, infernal", "gothic, fantasy", "stone #2f2d36 #46404f", "- slate #2e2838", f"spikes, banner #4a1a6a, door #2a2230, {_HOMELY}"),
        _theme("elven", "elf, elvish, elves, fey", "fantasy, gothic", "marble #ebe8dc #c9b46a", "- tiles #4f8f78", "green wall, door #4f8f78, banner #2f6b4a, no jetty, no corbelled turret"),
        _theme("swamp", "bayou, bog, marsh, backwoods, hag", "", "planks #5c5644", "- shingles #4a5238", f"door #3d352d, {_HOMELY}"),
        _theme("pirate", "buccaneer, smuggler, corsair, privateer", "medieval, nordic, western", "planks #6a5138", "- shingles", f"ship mast, cannon, anchor, barrels, {_HOMELY}"),
        _theme("fishing", "fisherman, fishermen, fisher, lobsterman, whaler", "", parts="drying nets, boat"),
        _theme("steampunk", "clockwork, tinkerer, gnomish", "victorian, industrial", "brick - #b8863a", "- metal #b8683a", "gears, pipes #c9a23a"),
        _theme("egyptian", "egypt, pharaoh, nubian", "middle eastern", "stone #d8bc86", "flat", "frieze, no battlements, no dome", profile="tapered", windows="minimal"),
        _theme("mesoamerican", "jungle temple, aztec, maya, mayan, inca, incan, toltec, olmec", "middle eastern", "stone #9d9a86", "flat", "frieze #a3402a, no battlements, no obelisk", windows="minimal"),
        _theme("mesopotamian", "babylonian, sumerian, assyrian, ziggurat", "middle eastern", "brick #c09a66", "flat", "no obelisk"),
        _theme("himalayan", "tibetan, bhutanese, nepalese, dzong", "east asian", "plaster white #7a2420", "- metal gold", "frieze #7a2420, bunting", profile="tapered"),
        _theme("thai", "siamese, burmese, khmer, lao", "east asian", "plaster white gold", "tiered tiles #c4562c", "finial"),
        _theme("byzantine", "", "mediterranean, middle eastern", "brick #b0704c #e6dcc4", "- tiles", "dome"),
        _theme("cycladic", "santorini, greek island, aegean", "mediterranean", "plaster white", "flat", "door #2a62b0, shutters #2a62b0"),
        _theme("alpine", "swiss, tyrolean, bavarian, ski", "nordic", "planks", "gabled shingles", "no dragon heads"),
        _theme("art deco", "deco, streamline moderne", "modern, classical", "plaster #eadfc6 gold", "flat", "fins"),
        _theme("brownstone", "", "victorian", "stone #7a4c3a #5e3a2c", "flat", "bay window, no dormer"),
        _theme("tenement", "new york, brooklyn, manhattan, chicago, bronx, bodega, inner city", "victorian, industrial", "brick", "flat"),
        _theme("parisian", "paris, haussmann, haussmannian", "victorian, classical", "stone #e2d7bd", "mansard slate", "dormer"),
        _theme("plantation", "antebellum, southern gothic", "classical", "planks #e4e0d4", "hipped", "columns, shutters"),
        _theme("creole", "new orleans, french quarter", "victorian", "plaster", "hipped slate", "shutters #2f5a48, flower box"),
        _theme("chateau", "loire", "gothic, classical", "stone #e2dac6", "hipped slate", "dormer"),
        _theme("colonial", "new england, saltbox, cape cod", "suburban", "planks", "gabled shingles", "shutters"),
        _theme("alien", "xeno, hive, organic, biomechanical, precursor, forerunner", "sci-fi", "metal #3d3550 #5a4a78", "- metal #4a3d66", "light strips #50f0a0, no antenna, no solar panel, no air conditioner", windows="minimal"),
        _theme("armoured", "armored, armour, armor, space marine, fortified bunker", "", "metal #5d6660", "flat", "hazard stripes", windows="minimal"),
        _theme("solarpunk", "", "modern, sci-fi", "plaster white", "flat", "green wall, roof garden, solar panel"),
        _theme("carnival", "circus, funhouse, fairground", "western, victorian", "planks white red", "conical metal red", "bunting, sign", **{"walls.pattern": "stripes"}),
        _theme("frontier town", "saloon, general store, livery, assay office, gunsmith, undertaker, stagecoach, telegraph office, prospector", "western"),
        _theme("silk road", "caravanserai, madrasa, souk, bazaar, hammam, kasbah, ksar, casbah", "middle eastern", "stone #cfb184"),
        _theme("edo", "ramen, noodle, sushi, izakaya, ryokan, dojo, onsen, machiya, samurai, shinto, geisha, sake", "east asian, cyberpunk"),
        _theme("desert", "saharan, dune, mud brick, mudbrick", "middle eastern, sci-fi", "adobe #d2b080"),
        _theme("sandstone", "", "", "stone #cfb184"),
    )
}  # fmt: skip
THEME_NAMES = table(*(each.term for each in THEMES.values()))
