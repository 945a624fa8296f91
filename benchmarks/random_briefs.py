"""Random briefs over the whole vocabulary that can be met: of a size that suits the type, and free of conflicts."""

from random import Random

from mansard.engine.brief import vocabulary
from mansard.engine.brief.facts import conflicts
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue.props import PROPS

HUES = {"red": 0, "yellow": 50, "green": 125, "blue": 215, "purple": 275}
WALL_SIDES = ("front", "back", "left", "right")
# The counts and the sides that a brief may give each kind. Any may also be refused.
STRUCTURE = {
    "tower": ((1, 2, 3, 4), (*WALL_SIDES, "corner", "centre")),
    "wing": ((1, 2), WALL_SIDES),
    "porch": ((1,), WALL_SIDES),
    "courtyard": ((1,), ()),
    "arcade": ((), WALL_SIDES),
    "columns": ((2, 4, 6), ("front",)),
    "dome": ((1, 1, 3), ("centre",)),
    "spire": ((1, 2), ("front",)),
    "gateway": ((1,), ()),
    "terrace": ((1,), ("top", "front")),
    "jetty": ((), ()),
    "balcony": ((1, 2), WALL_SIDES),
    "bay window": ((1, 2), WALL_SIDES),
    "dormer": ((1, 2, 3), ()),
    "chimney": ((1, 2), ("left", "right")),
    "buttress": ((), ()),
    "battlements": ((), ()),
    "outside stair": ((1,), ("left", "right")),
    "stilts": ((), ()),
    "garage": ((1, 2), ("left", "right")),
    "shopfront": ((), ("front",)),
    "false front": ((), ()),
    "window": ((), ()),
    "door": ((1, 2), ()),
}
DRESSING = {
    "sign": ((1,), ("front",)),
    "awning": ((1, 2), ("front",)),
    "shutters": ((), ()),
    "flower box": ((), ()),
    "lantern": ((1, 2), ()),
    "banner": ((1, 2), ()),
    "clock": ((1,), ()),
    "fence": ((), ()),
    "fire escape": ((), ()),
    "air conditioner": ((1, 3), ()),
    "antenna": ((1, 2), ()),
    "solar panel": ((), ()),
    "pipes": ((), ()),
    "smokestack": ((1, 2), ()),
    "silo": ((1, 2), ("left", "right")),
    "water wheel": ((1,), ("left", "right")),
    "sails": ((), ()),
    "neon": ((), ()),
}
_LEAST_SIDE = {"L": 7, "T": 9, "U": 10, "H": 11, "cross": 11, "ring": 12}  # metres, for rooms a person can use


def random_part(rng: Random, kind: str, refusing: float = 0.15) -> dict:
    counts, sides = (STRUCTURE | DRESSING)[kind]
    if rng.random() < refusing and kind != "door":
        return {"kind": kind, "count": 0}
    part = {"kind": kind} | {
        key: rng.choice(values)
        for key, values in (("count", counts), ("side", sides))
        if values and rng.random() < 0.45
    }
    if "side" in part and part.get("count", 0) > 1 and kind != "columns":
        part["count"] = 1 if part["side"] == "centre" or kind == "wing" else 2
    return part | ({"shape": rng.choice(list(vocabulary.SHAPES))} if kind == "tower" and rng.random() < 0.5 else {})


def _drawn(rng: Random) -> dict:
    kind = TYPES[rng.choice(list(TYPES))]
    side, storeys = max(rng.uniform(*kind.medium) ** 0.5, 5), rng.choice(kind.storeys)
    plan = rng.choice([name for name in vocabulary.PLANS if 0.75 * side >= _LEAST_SIDE.get(name, 0)])
    width, depth = (round(side * rng.uniform(0.75, 1.4), 1) for _ in range(2))
    options = [
        (0.4, {"style": rng.choice(list(vocabulary.STYLES))}),
        (0.15, {"size": rng.choice(list(vocabulary.SIZES))}),
        (0.4, {"storeys": max(storeys + rng.choice([-1, 0, 0, 1]), 1) + 0.5 * (storeys < 3 and rng.random() < 0.15)}),
        (0.35, {"width": width}),
        (0.35, {"depth": width if plan in ("square", "round", "octagon") else depth}),
        (0.2, {"height": round((storeys + 1) * kind.storey_heights[0] * rng.uniform(0.95, 1.3), 1)}),
        (0.3, {"plan": plan}),
        (0.5 * (kind.name == "townhouse"), {"units": rng.randint(2, 6)}),
        (0.2, {"condition": [rng.choice(list(vocabulary.CONDITIONS))]}),
    ]
    brief = {"type": kind.name} | {
        key: value for chance, said in options if rng.random() < chance for key, value in said.items()
    }
    for group, tables in (
        ("roof", {"form": vocabulary.ROOF_FORMS, "material": vocabulary.ROOF_MATERIALS, "colour": HUES}),
        ("walls", {"material": vocabulary.WALL_MATERIALS, "colour": HUES}),
    ):
        if said := {key: rng.choice(list(table)) for key, table in tables.items() if rng.random() < 0.3}:
            brief[group] = said
    kinds = rng.sample(list(STRUCTURE), rng.choice([0, 1, 1, 2])) + rng.sample(list(DRESSING), rng.choice([0, 1]))
    parts = [random_part(rng, each) for each in kinds] + [{"kind": rng.choice(list(PROPS))}] * (rng.random() < 0.4)
    return brief | ({"parts": parts} if parts else {})


def random_brief(rng: Random) -> dict:
    while conflicts(brief := _drawn(rng)) or brief.get("width", 99) < 3 * brief.get("units", 0):
        pass
    return brief
