"""The kinds of world that a building may be for. One suggests a style where none is named, and brings some dressing."""

from typing import NamedTuple

from .term import Term, table, term


class Setting(NamedTuple):
    term: Term  # its phrases are any words that give it away
    styles: tuple[str, ...]  # that suit it, the best first
    plain_type: str  # for a prompt that names none
    brings: tuple[str, ...] = ()
    worn: bool = False
    dark: bool = False


# Where a prompt has words of several, the first wins.
SETTINGS = {
    each.term.name: each
    for each in (
        Setting(
            term("post-apocalyptic", "post apoc, apocalypse, apocalyptic, wasteland, raider, bandit, prepper, survivor, scavenger, scrap, makeshift, salvaged, scavenged, junk, bandit camp, zombie, looted, improvised, shanty, jury rigged, cobbled together"),
            ("industrial", "suburban", "brutalist"), "shack", ("scrap patches", "tyres", "barrels"), worn=True,
        ),
        Setting(term("dystopian", "megacorp, megacorporation, ripperdoc, hacker, netrunner, holographic, hologram, cyber, cybernetic, capsule hotel"), ("cyberpunk",), "shop", ("cables",)),
        Setting(
            term("science fiction", "space, spaceport, spaceship, starship, orbital, alien, planet, mars, martian, lunar, moonbase, asteroid, colony, cryo, cryogenic, mech, drone, robot, android, plasma, laser, fusion, quantum, warp, airlock, terraforming, hydroponic, hydroponics, undersea, underwater, shield generator, force field, forcefield, teleporter, cloning, dropship, shuttle, landing pad, comms, vaporator, speeder, module, modules, habitat, energy core, reactor core, power core, xeno"),
            ("sci-fi",), "outpost",
        ),
        Setting(
            term("horror", "haunted, creepy, spooky, sinister, cursed, eerie, cult, cultist, vampire, necromancer, lich, evil, dark lord, demonic, undead, occult, ghostly, mad scientist, gravedigger, bloodstained, ominous, lovecraftian, addams"),
            ("gothic", "victorian", "medieval", "western", "industrial", "nordic", "fantasy"), "house", ("dead tree",), worn=True, dark=True,
        ),
        Setting(
            term("magical", "magic, wizard, witch, mage, sorcerer, sorceress, warlock, alchemist, alchemy, potion, elf, dwarf, gnome, gnomish, goblin, troll, halfling, druid, enchanted, arcane, adventurer, gingerbread, whimsical, rune, thieves, pirate"),
            ("fantasy", "medieval", "nordic"), "cottage",
        ),
        Setting(
            term("military", "army, ww2, wwii, ww 2, ww 1, wwi, world war, cold war, wartime, airfield, airbase, artillery, missile, atlantic wall, checkpoint, quarantine, stalingrad"),
            ("brutalist", "industrial", "victorian", "suburban"), "bunker",
        ),
        Setting(
            term("present day", "contemporary, airport, highway, motorway, roadside, helipad, parking, corporate, downtown, subway, security camera, cctv, satellite, solar, radio, radar, nuclear, electrical, lifeguard, construction site, shipping container, graffiti, dumpster, neon, skylight, swimming pool, 24 hour, floodlight, searchlight, antenna, dish, drill, generator, conveyor, roller door, ac unit, 1950 s, 1960 s, 1970 s, 1980 s, 1990 s"),
            ("modern", "suburban", "industrial", "brutalist"), "house",
        ),
        Setting(
            term("historical", "crusader, knight, paladin, plague, peasant, monk, hermit, merchant, guild, tithe, baron, feudal, portcullis, drawbridge, moat, catapult, scottish, byzantine, coaching"),
            ("medieval", "gothic", "nordic", "fantasy", "victorian", "classical", "mediterranean", "western"), "house",
        ),
    )
}  # fmt: skip
SETTING_NAMES = table(*(each.term for each in SETTINGS.values()))
