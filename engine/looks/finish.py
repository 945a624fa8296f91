"""A finish: the materials, colours and fittings that one building has in place of its style's."""

from dataclasses import replace
from typing import NamedTuple

from .style import Style


class Finish(NamedTuple):
    """An empty field leaves the style as it is. Materials are keys of `MATERIALS`, and colours sRGB hex."""

    wall: str = ""
    wall_colour: str = ""
    trim_colour: str = ""
    roof: str = ""
    roof_colour: str = ""
    # Each "yes" or "no".
    framed: str = ""
    rusticated: str = ""
    chimneys: str = ""
    shutters: str = ""
    lettering: str = ""  # on signs
    conditions: tuple[tuple[str, float], ...] = ()  # each with its strength, from 0 to 1

    def on(self, style: Style) -> Style:
        if not any(self):
            return style
        materials = {"wall": self.wall, "roof": self.roof}
        # A flat roof is a deck.
        colours = {
            "wall": self.wall_colour,
            "trim": self.trim_colour,
            "roof": self.roof_colour,
            "deck": self.roof_colour,
        }
        framed, rusticated, chimneys, shutters = (
            said == "yes" if (said := getattr(self, name)) else getattr(style, name) for name in SWITCHES
        )
        return replace(
            style,
            materials=style.materials | {role: name for role, name in materials.items() if name},
            colours={role: colour for role, colour in colours.items() if colour},
            framed=framed,
            rusticated=rusticated,
            chimneys=chimneys,
            shutters=shutters,
        )


SWITCHES = ("framed", "rusticated", "chimneys", "shutters")
NO_FINISH = Finish()
