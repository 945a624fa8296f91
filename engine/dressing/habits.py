"""The dressing that a building is to have: what is asked for, what its type brings, and its style's habits."""

from random import Random

from ..brief.document import Brief
from ..brief.habits import wanted_parts
from ..building.file import Building
from ..building_types import TYPES, styled
from ..catalogue.dressing import NARROWER
from .kinds import ENCLOSURES, KINDS

# Chances, at the usual density.
HABITS: dict[str, dict[str, float]] = {
    "medieval": {"lantern": 0.7, "shutters": 0.5, "barrels": 0.4, "woodpile": 0.3, "flower box": 0.25},
    "fantasy": {"lantern": 0.95, "flower box": 0.6, "shutters": 0.45, "weathervane": 0.5, "banner": 0.35, "barrels": 0.35},
    "gothic": {"lantern": 0.6, "statues": 0.15},
    "classical": {"lantern": 0.4, "pots": 0.4, "statues": 0.25},
    "victorian": {"lantern": 0.85, "weathervane": 0.4, "flower box": 0.3, "pots": 0.3, "fence": 0.25},
    "mediterranean": {"shutters": 0.95, "pots": 0.9, "flower box": 0.55, "lantern": 0.5},
    "east asian": {"lantern": 0.95, "banner": 0.2},
    "middle eastern": {"lantern": 0.7, "pots": 0.7, "awning": 0.55},
    "nordic": {"dragon heads": 0.9, "woodpile": 0.6, "barrels": 0.35, "banner": 0.2},
    "western": {"sign": 1.0, "barrels": 0.85, "lantern": 0.6, "crates": 0.4, "bench": 0.3},
    "suburban": {"mailbox": 0.9, "shutters": 0.65, "lantern": 0.6, "fence": 0.45, "flower box": 0.25},
    "industrial": {"pipes": 0.9, "roof vents": 0.8, "crates": 0.5, "barrels": 0.5, "water tank": 0.25, "lantern": 0.4},
    "modern": {"pots": 0.5, "lantern": 0.4, "solar panel": 0.15},
    "brutalist": {"roof vents": 0.4, "antenna": 0.25},
    "sci-fi": {"antenna": 0.9, "pipes": 0.55, "solar panel": 0.4, "lantern": 0.7, "crates": 0.45, "roof vents": 0.3},
    "cyberpunk": {"neon": 1.0, "pipes": 0.95, "air conditioner": 0.95, "antenna": 0.85, "billboard": 0.5, "crates": 0.3},
}  # fmt: skip
_MANNERS = {
    "rustic": ("medieval", "fantasy", "nordic", "timber", "stone"),
    "ornate": ("gothic", "classical", "victorian", "mediterranean", "middle eastern", "plaster", "brick"),
    "eastern": ("east asian", "lacquer"),
    "western": ("western",),
    "future": ("sci-fi", "cyberpunk"),
}
# A style brings these only to the types that have certain façades.
_ONLY_WITH = {
    **dict.fromkeys(("shutters", "flower box", "awning", "bench"), ("domestic", "rustic", "shop")),
    **dict.fromkeys(("mailbox", "fence", "woodpile"), ("domestic", "rustic")),
    **dict.fromkeys(("barrels", "crates"), ("domestic", "rustic", "shop", "farm", "industrial", "hangar")),
    **dict.fromkeys(("sign", "billboard"), ("shop", "office", "glazed", "barred", "formal", "industrial")),
    "solar panel": ("domestic", "rustic", "industrial", "slits", "blind", "office"),
}
_DEFINING = 0.85  # the chance from which a part is of the type's essence


def manner_of(style: str) -> str:
    """How its dressing is made."""
    return next((manner for manner, styles in _MANNERS.items() if style in styles), "plain")


def wanted_dressing(building: Building, built_type: str | None, density: float) -> list[Brief]:
    """As a brief lists parts, in the order in which to place them."""
    seed, kit = building.seed or 0, building.kit or ""
    parts = [part for part in wanted_parts(building.brief or {}, built_type, kit, seed) if part["kind"] in KINDS]
    asked, brings = (
        [part for part in parts if not part.get("usual")],
        styled(built_type, kit).brings if built_type else {},
    )

    def drawn(kind: str, chance: float) -> bool:
        return Random(f"{seed} {kit} {built_type} {kind}").random() < chance

    facade = TYPES[built_type].facade if built_type else ""
    usual = [part["kind"] for part in parts if part.get("usual")]
    defining = [kind for kind in usual if brings.get(kind, 0) >= _DEFINING]
    extras = [kind for kind in usual if drawn(kind, density)] + [
        kind
        for kind, chance in HABITS.get(kit, {}).items()
        if facade in _ONLY_WITH.get(kind, (facade,)) and drawn(kind, chance * density)
    ]
    settled = {part["kind"] for part in asked}
    settled |= {kind for part in asked if "count" in part for kind in NARROWER.get(part["kind"], ())}
    # "A hanging sign" is read both as that and as a sign.
    named = {part["kind"] for part in asked if part.get("count") != 0}
    wanted = []
    for part in asked:
        narrower = [each for each in asked if each["kind"] in NARROWER.get(part["kind"], ()) and each.get("count") != 0]
        if part.get("count") != 0 and not any(part["kind"] in NARROWER.get(wider, ()) for wider in named):
            wanted += [(0, part | each) for each in narrower or [{}]]
    wanted += [
        (kind not in defining, {"kind": kind, "usual": True}) for kind in dict.fromkeys(defining + extras) if kind not in settled
    ]
    order = list(KINDS)
    wanted.sort(key=lambda each: (each[1]["kind"] in ENCLOSURES, each[0], order.index(each[1]["kind"])))
    return [part for _, part in wanted]
