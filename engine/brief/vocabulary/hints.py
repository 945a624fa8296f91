"""Words that only suggest a value. The reader takes one where nothing names that value, and lists it as approximated."""

from ...building_types.declaration import listed
from .term import Term


def _hints(**phrases: str) -> dict[str, Term]:
    return {
        name: Term(name.replace("_", " ").replace("sci fi", "sci-fi"), listed(each)) for name, each in phrases.items()
    }


# Of a time, a place or a people, where they describe the building.
STYLE_HINTS = _hints(
    western="sheriff, marshal, prospector, outlaw, gunsmith, ghost town",
    sci_fi="mars, martian, lunar, moon, space, spaceship, starship, orbital, alien, planetary, asteroid",
    fantasy="wizard, witch, mage, sorcerer, alchemist, elf, dwarf, goblin, enchanted",
    gothic="spooky, haunted, creepy, vampire",
    victorian="amsterdam, dutch, flemish, london, parisian",
    east_asian="kyoto, tokyo, samurai, ninja, ming, tang, joseon",
    suburban="new england, colonial, american, midwestern",
    classical="antebellum, federal",
    nordic="swiss, alpine, tyrolean, siberian",
    middle_eastern="sahel, saharan, desert, berber, bedouin, indian, hindu, rajput, yemeni",
    industrial="post apocalyptic, post apoc, wasteland",
)
# Of its state, where they describe the building or its materials.
WEAR = _hints(
    old="stained, dusty, crappy, dingy, rotting, rotten, mouldy, moldy, battered, grubby, dirty, cracked, splintered, scruffy, tatty, faded, sun bleached, sooty, spooky, haunted"
)
