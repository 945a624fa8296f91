"""Words that only suggest a value. The reader takes one where nothing names that value, and lists it as approximated."""

from ...building_types.declaration import listed
from .term import Term


def _hints(**phrases: str) -> dict[str, Term]:
    return {
        name: Term(name.replace("_", " ").replace("sci fi", "sci-fi"), listed(each)) for name, each in phrases.items()
    }


# Of a time, a place or a people, where they describe the building.
STYLE_HINTS = _hints(
    western="sheriff, marshal, prospector, outlaw, gunsmith, ghost town, gold mine, silver mine, prairie, mining town",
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
# Of its trade or purpose, where the words that open a prompt name no type. The earlier is the surer.
TYPE_HINTS = _hints(
    bunker="emplacement, casemate, battery, observation post, command post, silo, arsenal, safe room, strongpoint",
    hangar="mech bay, repair bay, launch bay, docking bay, vehicle bay, drydock, dry dock, shipyard, motor pool, airfield",
    hospital="medical, medbay, med bay, sickbay, surgery, morgue, mortuary, triage, ward",
    power_plant="generator, turbine hall, energy, geothermal, fusion, boiler house, substation",
    factory="waterworks, smelter, processing, processor, fabricator, assembly, kiln, works, grain elevator, purifier, incinerator, extractor",
    mine="mining, drilling, rig, excavation",
    radio_station="comms, relay, transmitter, communications, radar, broadcast, uplink",
    laboratory="research, science, cloning, testing, server",
    habitat="hive, module, pod, prefab, quarters, colony, capsule",
    outpost="command, control, guard, sentry, garrison, military, ranger, scout, depot",
    shop="undertaker, barber, tailor, cobbler, jeweller, jeweler, gunsmith, armourer, chandler, herbalist, alchemist, enchanter, merchant, trader, vendor, dealer, dealership, outfitter, parlour, parlor, arcade, laundry, fishmonger, tobacconist, konbini, agency, assay, telegraph, printer",
    nightclub="club, lounge, cabaret, bowling alley, karaoke",
    tavern="brothel, den, roadhouse",
    town_hall="guild, ministry, customs, council, assembly hall, exchange, mint",
    temple="stoa, oracle, sanctum, cult",
    chapel="crematorium, chapter house, meeting house, mission, tabernacle",
    tomb="grave, barrow, ossuary, cairn",
    barn="dairy, piggery, henhouse, dovecote, kennels, pen",
    cottage="hideaway, retreat, abode, lair, nest",
    house="saltbox, safehouse, safe house, hideout, flophouse",
    warehouse="storage, cargo, supply, logistics, bay",
    kiosk="entrance, stand, stop",
    office="centre, center, facility, complex, institute, bureau, block, hub, studio, construction site",
)
