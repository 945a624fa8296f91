"""Random briefs, and a second opinion on what was built of them, for `quality.py`.

It shares no code with `engine/brief/checking.py`. Lengths and colours come from the vertices and faces of the kit's
meshes, parts from counts of pieces, and storeys, roofs and towers from the blocks that the generator meant to build.
"""

import colorsys
from collections import Counter
from functools import cache
from itertools import groupby
from random import Random

import numpy as np

from mansard.engine.brief import vocabulary
from mansard.engine.brief.look import finish_of
from mansard.engine.building_types import TYPES
from mansard.engine.catalogue import CLASS_NAMES, IS_ROOF, IS_SLAB
from mansard.engine.looks.variants import Variant, variants_of
from mansard.engine.pipeline.results import Result
from mansard.primitives_library import Kit

HUES = {"red": 0, "yellow": 50, "green": 125, "blue": 215, "purple": 275}
WALLS = {"stone": "stone", "brick": "brick", "planks": "boards", "concrete": "concrete", "metal": "metal"}
ROOFS = {"tiles": "tiles", "slate": "slates", "shingles": "shingles", "thatch": "thatch", "metal": "seam"}
# The runs of covered and open cells along each row, with equal rows merged.
PLANS = {
    "rectangle": ["1"], "L": ["1", "10"], "U": ["1", "101"], "T": ["010", "1"], "H": ["101", "1", "101"],
    "cross": ["010", "1", "010"], "ring": ["1", "101", "1"],
}  # fmt: skip
PIECES = {"balcony": "balcony", "columns": "rectangular_column", "window": "window_wall"}
PARTS = (*PIECES, "tower", "porch", "chimney")
# No piece or material is any of these.
BEYOND = (
    {"roof": {"form": "onion"}}, {"roof": {"form": "gambrel"}}, {"plan": "round"}, {"condition": ["ruined"]},
    {"rooms": [{"kind": "bedroom", "count": 3}]}, {"parts": [{"kind": "silo"}]}, {"parts": [{"kind": "dome"}]},
    {"style": "cyberpunk"}, {"walls": {"material": "logs"}},
)  # fmt: skip


def random_brief(rng: Random) -> tuple[dict, dict]:
    """With what in it is beyond the generator. The rest is of a size that suits the type, and free of conflicts."""
    kind = TYPES[vocabulary.TYPES[name := rng.choice(list(vocabulary.TYPES))].built_as]
    side, storeys = rng.uniform(*kind.medium) ** 0.5, rng.choice(kind.storeys)
    form = rng.choice(["flat", "pitched", "gabled", "hipped"])
    part = {"kind": rng.choice([each for each in PARTS if storeys > 1 or each != "balcony"])}
    part |= rng.choice([{}, {}, {"count": 0}, {"count": rng.randint(1, 4)} if part["kind"] == "tower" else {}])
    options = {
        "storeys": storeys,
        "width": round(side * rng.uniform(0.7, 1.4), 1),
        "depth": round(side * rng.uniform(0.7, 1.4), 1),
        "height": round((storeys + (form != "flat")) * rng.uniform(2.8, 3.8), 1),
        "plan": rng.choice(list(PLANS) if side > 14 else ["rectangle"]),
        "roof": {"form": form, "colour": rng.choice(list(HUES))}
        | ({"material": rng.choice(list(ROOFS))} if form != "flat" else {}),
        "walls": {"material": rng.choice(list(WALLS)), "colour": rng.choice(list(HUES))},
        "parts": [part],
    }
    beyond = rng.choice(BEYOND) if rng.random() < 0.3 else {}
    return {"type": name, **{key: value for key, value in options.items() if rng.random() < 0.5}, **beyond}, beyond


@cache
def _mesh(kit: Kit, class_name: str, variant: int, size: tuple):
    return kit.mesh(class_name, variant, size)


def _surfaces(result: Result, kit: Kit) -> dict[str, np.ndarray]:
    """For each role of material, the corners of its faces in metres; and for "chimney", the stacks' places."""
    pieces, grid, found = result.building.pieces, result.building.grid, {"chimney": [np.zeros((0, 3))]}
    rows = (pieces.classes, variants_of(pieces), *grid.fit(pieces), pieces.matrices(), grid.centres(pieces))
    for index, variant, cell, stretch, turn, centre in zip(*rows, strict=True):
        name, size = CLASS_NAMES[index], grid.size(cell)
        mesh = _mesh(kit, name, int(variant & ~Variant.CHIMNEY), size)
        if len(_mesh(kit, name, int(variant), size).vertices) > len(mesh.vertices):
            found["chimney"].append(centre[None])
        points = (mesh.vertices * stretch * [1, -1, 1] @ turn.T + centre)[mesh.corners]
        roles = np.repeat(mesh.face_materials, mesh.face_sizes)
        for number, role in enumerate(mesh.materials):
            own = "top" if role in ("roof", "deck") and (IS_ROOF | IS_SLAB)[index] else ""
            own = "wall" if role in ("wall", "plinth") and name in ("wall", "window_wall", "door") else own
            found.setdefault(own, []).append(points[roles == number])
    return {role: np.concatenate(points) for role, points in found.items()}


def _plan(result: Result) -> list[list[str]]:
    """Each way that it can be turned or mirrored."""
    indoor = result.building.massing.cells.indoor > 0
    indoor = indoor[indoor.any(axis=1)][:, indoor.any(axis=0)].astype(int)
    views = (np.rot90(side, turn) for side in (indoor, indoor.T) for turn in range(4))
    runs = ([("".join(str(value) for value, _ in groupby(row))) for row in view] for view in views)
    return [[row for row, _ in groupby(rows)] for rows in runs]


def _has_hue(colour: str, name: str) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour))
    return abs((360 * hue - HUES[name] + 180) % 360 - 180) < 20 and saturation > 0.35


def second_opinion(result: Result, brief: dict, beyond: dict) -> dict[str, bool]:
    """Whether each fact was built, by its key."""
    building, traits = result.building, result.traits
    kit = Kit(building.kit, finish=finish_of(building.brief, building.kit))
    surfaces, classes = _surfaces(result, kit), Counter(CLASS_NAMES[each] for each in building.pieces.classes)
    lengths = dict(zip(("width", "depth"), np.ptp(surfaces["wall"], axis=0), strict=False))
    lengths["height"] = surfaces["top"][:, 2].max()
    blocks = Counter(block.kind for block in building.massing.blocks)
    counts = {kind: classes[name] for kind, name in PIECES.items()} | {
        "tower": blocks["tower"] * (traits["towers"] == "yes"),
        "porch": traits["columns"] == "yes",
        "chimney": len(surfaces["chimney"]),
    }
    roof, walls, pitched = brief.get("roof", {}), brief.get("walls", {}), traits["roof"] == "pitched"
    material, top = kit.style.material_name, kit.material("roof" if pitched else "deck")
    found = {
        key: abs(built - brief[key]) <= max(0.05 * brief[key], 0.3) for key, built in lengths.items() if key in brief
    }
    for key, said, test in (
        ("type", brief["type"], lambda name: name == traits["type"]),
        ("storeys", brief.get("storeys"), lambda count: str(count) == traits["storeys"]),
        ("plan", brief.get("plan"), lambda name: PLANS.get(name) in _plan(result)),
        ("roof.form", roof.get("form"), lambda form: form in (traits["roof"], traits.get("roof form"))),
        ("roof.material", roof.get("material"), lambda name: pitched and ROOFS[name] in material("roof")),
        ("roof.colour", roof.get("colour"), lambda name: _has_hue(top.colour, name)),
        ("walls.material", walls.get("material"), lambda name: WALLS.get(name, name) in material("wall")),
        ("walls.colour", walls.get("colour"), lambda name: _has_hue(kit.material("wall").colour, name)),
    ):  # fmt: skip
        if said:
            found[key] = bool(test(said))
    for part in brief.get("parts", ()):
        # A tower that stands alone is one, unless towers are to be left off it.
        count = counts.get(part["kind"], 0) or (part["kind"] == traits["type"] and part.get("count") != 0)
        found[f"parts.{part['kind']}"] = bool(count == part["count"] if "count" in part else count)
    return found | {key: False for key in ("condition", "style") if key in beyond} | {
        f"rooms.{room['kind']}": False for room in beyond.get("rooms", ())
    }  # fmt: skip
