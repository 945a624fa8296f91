"""Dishes, lights and the things of other worlds."""

from .declaration import band, land, prop, roof, wall

DECLARED = (
    prop("satellite dish",
         "dish, dish antenna, radar dish, comms dish, radio dish, communications dish, radar, satellite array, "
         "satellite antenna, communication dish, radio telescope", "paint ece8dd",
         land(303, "future.satellite_dish", "roof", (-0.7, 1.5), (-1.45, 1.7), 3.65),
         roof(304, "future.ridge_dish", "ridge", (-0.4, 0.85), 0.95, (-0.55, 2)), swells=2, wider="antenna"),
    prop("radome", "radar dome, sensor dome", "paint ece8dd", land(305, "future.radome", "roof aside", 1.9, 1.9, 5),
         swells=1.7, wider="antenna"),
    prop("orb",
         "energy core, reactor core, glowing core, power core, core, energy sphere, glowing sphere, energy orb, plasma "
         "core", "glow 3ab8ff", roof(306, "future.orb", "summit", 1.65, 1.65, 3.65),
         near="orrery, armillary sphere, globe, burning eye", swells=2),
    prop("floating crystal", "crystal, giant crystal, magic crystal, glowing crystal, power crystal, gem",
         "glow 9a5cff", roof(307, "future.crystal", "summit", 1.3, (-1.35, 0.95), (-0.7, 4)), swells=2),
    prop("crystals", "crystal cluster, crystal shard, crystal formation, crystal growth, crystal spike", "glow 9a5cff",
         land(308, "future.crystals", "door", 1.15, 1.2, 2.9), count=4, swells=1.8),
    prop("floating rings", "floating ring, energy ring, glowing ring, rotating ring, halo, orbiting ring",
         "glow 40e0ff", roof(309, "future.halo", "summit", 2.4, 2.4, (-0.7, 4)), swells=2),
    prop("tesla coil", "electric coil, lightning coil", "metal b8683a",
         land(310, "future.tesla_coil", "corners front", (-1.3, 1.05), 1.3, 4.95), count=2, swells=1.6),
    prop("energy pylon", "pylon, power pylon, emitter, shield emitter, shield pylon", "glow 40e0ff",
         land(311, "future.energy_pylon", "pair aside", 0.85, 0.95, 5.9), count=2, swells=1.7),
    prop("lightning rod", "lightning conductor", "metal b8683a",
         roof(312, "future.lightning_rod", "summit", 0.5, 0.5, (-0.6, 3.8)), swells=1.7),
    prop("beacon",
         "warning light, beacon light, aviation light, blinking light, signal light, navigation light, landing light",
         "glow ff2a1a", roof(313, "future.beacon", "corners ridge", 0.3, 0.3, (-0.4, 2.15)), near="siren, loudspeaker",
         count=4, swells=1.8),
    prop("hologram",
         "holographic sign, holo sign, holographic billboard, holographic ad, holographic advert, holographic logo, "
         "holographic display, holo billboard, hologram sign, holo ad, holographic advertisement, hologram billboard",
         "glow 19d8ff", roof(314, "future.hologram", "summit", 0.55, 1.95, (-0.4, 3.75)), swells=2.4, wider="sign",
         lettered=True),
    prop("screen",
         "video screen, led screen, video wall, digital billboard, display screen, advertising screen, ad screen, "
         "video billboard, led billboard", "glow 2a3cc8",
         wall(315, "future.screen", "face", (0, 0.6), 2.1, (-1.25, 1.25)), swells=2.4, lettered=True),
    prop("logo", "corporate logo, company logo, insignia, emblem", "glow ff2a2a",
         wall(316, "future.logo", "crest", (0, 0.45), 1.3, (-1.1, 1.1)), swells=2.6),
    prop("light strips",
         "light strip, glowing line, glowing strip, glowing seam, strip light, strip lighting, glowing trim, accent "
         "light, grow light, glowing band, light band, glowing accent, glowing vein, energy line, glowing conduit, "
         "glowing panel, glowing edge", "glow 40e0ff",
         band(317, "future.light_strips", "floors", (0, 0.2), z=(-0.1, 0.1))),
    prop("cooling fins", "cooling fin, radiator, heat sink, radiator fin, heat exchanger, radiator panel",
         "metal aab0b4", land(318, "future.cooling_fins", "roof near", 1, 1.3, 3.2), count=3, swells=1.7),
    prop("habitat pod",
         "connecting tube, connector tube, docking tube, access tube, connecting tunnel, tube corridor, tunnel, tube, "
         "side module, connecting corridor, walkway tube", "paint dfe2e4",
         land(319, "future.habitat_pod", "out", (-0.4, 7.7), 2.5, 3.9), swells=1.3),
    prop("pods", "alien pod, glowing pod, egg, egg sac, alien egg, pod, cocoon", "glow 7ae03a",
         land(320, "future.pods", "door", (-0.95, 1.25), 1.9, 2.3), count=3, swells=1.6),
    prop("portal", "magic portal, stargate, teleporter, warp gate", "glow 7a4cff",
         land(321, "future.portal", "street", 1, 2.05, 4.15), swells=1.6),
    prop("cables", "cable, wire, wiring, hanging cable, power cable, hanging wire, overhead cable", "cloth 17171a",
         band(322, "future.cables", "strung", (0, 0.5), z=(-0.95, 0.15))),
)  # fmt: skip
