"""What conditions do to materials."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ..looks.interiors import is_inner
from ..looks.materials import Material, Stain
from ..looks.materials.conditions import MATERIALS as TRACES
from ..looks.paints import blended

if TYPE_CHECKING:
    from ..looks.finish import Finish

_UNDERFOOT = ("paving", "tread")
_DECAY = ("old", "abandoned", "ruined")
# At full strength: the colour that everything fades toward, and how far.
_FILMS = {
    "old": ("7d7158", 0.55),
    "abandoned": ("5a5a57", 0.62),
    "ruined": ("6a6255", 0.35),
    "overgrown": ("59613f", 0.2),
}
# The same for streaks, which need a texture of their own and so are kept to the largest surfaces.
_STREAKS = {
    "old": ("2f2a20", 0.32),
    "abandoned": ("2b2c29", 0.22),
    "ruined": ("2e2a24", 0.2),
    "overgrown": ("43522a", 0.15),
}
_STREAKED = ("wall", "roof", "dome", "deck")
_PLANTS = ("leaves", "flowers")
_RUST, _WITHERED = "74401f", "5e4e33"


def weathered(material: Material, role: str, finish: "Finish") -> Material:
    """A later condition adds less, so that several together do not blot a colour out."""
    strengths = dict(finish.conditions)
    if not strengths.keys() & _FILMS.keys() or role in TRACES:
        return material
    if material.emission:
        if "lit" in strengths or not strengths.keys() & _DECAY:
            return material
        left = 0.0 if strengths.keys() & {"abandoned", "ruined"} else (1 - strengths["old"]) ** 2
        material = replace(
            material, emission=material.emission * left, colour=blended("303030", material.colour, 0.4 + 0.6 * left)
        )
    streaks, left = [], 1.0
    for name in sorted(strengths.keys() & _FILMS.keys(), key=lambda name: -strengths[name] * _FILMS[name][1]):
        (film, share), weight = _FILMS[name], strengths[name] * left
        if is_inner(role) or role in _UNDERFOOT:
            share = 0.75 if name == "ruined" else share / 2
        elif role in _PLANTS and name in ("abandoned", "ruined") and "overgrown" not in strengths:
            film, share = _WITHERED, 1.0
        colour, joint = (blended(each, film, share * weight) for each in (material.colour, material.joint))
        material, left = replace(material, colour=colour, joint=joint), left / 2
        streaks.append(Stain(_STREAKS[name][0], round(_STREAKS[name][1] * weight, 2), "streaks"))
    age = max(strengths.get(name, 0) for name in _DECAY)
    if age and (material.family == "metal" or role == "metal"):
        streaks.insert(0, Stain(_RUST, round(0.6 * age * ("old" in strengths or 0.5), 2), "streaks"))
    if material.alpha < 1:
        return replace(material, roughness=max(material.roughness, round(0.5 * age, 2)))
    material = replace(material, roughness=round(material.roughness + (1 - material.roughness) * age, 2))
    return material.stained(*streaks[:2]) if role in _STREAKED or not material.pattern else material
