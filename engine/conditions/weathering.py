"""What conditions do to materials."""

from typing import TYPE_CHECKING

from ..looks.materials import Material, Stain

if TYPE_CHECKING:
    from ..looks.finish import Finish

_WALLS, _ROOFS = ("wall", "plinth", "trim", "chimney"), ("roof", "deck")
_PAINTWORK = ("joinery", "door", "shutter", "accent", "wood", "timber", "metal")
_RUST = "7a4122"

# At full strength: the roles that each condition stains, and how.
_STAINS: dict[str, tuple[tuple[tuple[str, ...], Stain], ...]] = {
    "old": (
        (_WALLS, Stain("8f846c", 0.3, "all")),
        (_WALLS + _ROOFS, Stain("3a3226", 0.55, "streaks")),
        (_ROOFS, Stain("8e8a62", 0.3, "patches")),
        (_PAINTWORK, Stain("85796a", 0.55, "all")),
    ),
    "abandoned": (
        (_WALLS + _ROOFS, Stain("6c6c68", 0.42, "all")),
        (_WALLS, Stain("2b2c29", 0.4, "streaks")),
        (_PAINTWORK, Stain("5f5e5a", 0.7, "all")),
    ),
    "ruined": (
        ((*_WALLS, *_ROOFS, "partition", "ceiling", "boards", "paving"), Stain("6f675a", 0.35, "all")),
        ((*_WALLS, "partition"), Stain("2e2a24", 0.4, "streaks")),
        ((*_PAINTWORK, "inner_door"), Stain("4d443a", 0.7, "all")),
    ),
    "overgrown": ((_WALLS, Stain("4d5a32", 0.3, "streaks")), ((*_ROOFS, "plinth"), Stain("55682c", 0.45, "patches"))),
    "snowy": ((_ROOFS, Stain("f2f5fa", 0.5, "joints")),),
}


def weathered(material: Material, role: str, finish: "Finish") -> Material:
    """What shines or lets light through is left clean."""
    if not finish.conditions or material.emission or material.alpha < 1:
        return material
    strengths = dict(finish.conditions)
    stains = [
        stain._replace(amount=round(stain.amount * strength, 2))
        for name, strength in strengths.items()
        for roles, stain in _STAINS.get(name, ())
        if role in roles
    ]
    age = max(strengths.get(name, 0) for name in ("old", "abandoned", "ruined"))
    if stains and age and (material.family == "metal" or role == "metal"):
        stains.append(Stain(_RUST, round(0.45 * age * ("old" in strengths or 0.5), 2), "patches"))
    return material.stained(*stains)
