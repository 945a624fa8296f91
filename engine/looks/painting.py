"""Which finish each piece of a building has."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.look import kit_of
from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, PIECE_CLASSES, Tag, tagged, turned
from ..catalogue.dressing import Dressing
from ..massing.blocks import CLOSED_KINDS, Block, unmirrored
from ..validation import validate
from .finish import NO_FINISH, Finish
from .schemes import Rule, rules_for
from .styles import STYLES

_SCHEMA = {"kit": str, "type?": str, "rules": [{"blocks?": [str], "storey?": int, "bands?": int}]}
_IS_DRESSING = tagged(Tag.DRESSING)
_IS_LETTERED = np.array([isinstance(entry, Dressing) and entry.lettered for entry in PIECE_CLASSES])
_FACES_OUT = tagged(Tag.WALL | Tag.DOOR | Tag.RAIL) & ~tagged(Tag.GABLE)
_IS_OVERHEAD = tagged(Tag.ROOF | Tag.GABLE)


def check_finishes(finishes: Any) -> None:
    """Raises Malformed on anything but what `painted` stores."""
    for rule in validate(finishes, _SCHEMA, '"finishes"')["rules"]:
        Finish.from_json(rule)


def _blocks(building: Building) -> list[Block]:
    return unmirrored(building.massing.blocks) if building.massing else []


def painted(building: Building, built_type: str | None) -> Building:
    """With the look that its brief asks for, and the seed's choice of what that leaves open."""
    if (kit := building.kit or "") not in STYLES:
        return building
    rules = rules_for(building.brief or {}, kit, built_type, building.seed or 0, _blocks(building))
    finishes = {"kit": kit, "rules": rules} | ({"type": built_type} if built_type else {})
    return replace(building, look=building.look | {"finishes": finishes})


def _rules_of(building: Building, kit: str) -> list[Rule]:
    """A kit that was chosen in place of the brief's has its own walls, in the brief's colours."""
    stored, brief = building.look.get("finishes", {}), building.brief or {}
    if stored.get("kit") == kit:
        return list(stored["rules"])
    if kit != stored.get("kit", kit_of(brief, building.seed or 0)):
        walls = {key: value for key, value in brief.get("walls", {}).items() if key != "material"}
        brief = brief | {"walls": walls, "kit": kit}
    rules = rules_for(brief, kit, stored.get("type"), (building.seed or 0) if stored else None, _blocks(building))
    # In another program's file, a wall may face either way.
    return [*(rules if brief else ()), *[{"forms": {"lined": False}}] * (not stored)]


def blocks_at(building: Building, items: Pieces) -> np.ndarray:
    """The name of the block that each belongs to: the nearest, or the tallest of those that it is in."""
    blocks: Sequence[Block] = [block for block in _blocks(building) if block.kind in CLOSED_KINDS]
    if not blocks or not building.massing:
        return np.full(len(items), "")
    inward = turned(np.outer(_FACES_OUT[items.classes], [-CELL / 4, 0, 0]), items.turns)
    cells = (items.positions + inward - building.massing.origin)[:, None, :2] / CELL + 0.5
    lows, highs = (np.array([[(b.x0, b.y0), (b.x1, b.y1)][end] for b in blocks]) for end in (0, 1))
    distances = np.linalg.norm(np.maximum(lows - cells, cells - highs).clip(min=0), axis=-1)
    precedence = [block.storeys + 0.5 * (block.kind == "tower") + n / 1000 for n, block in enumerate(blocks)]
    return np.array([block.name for block in blocks])[(distances - np.divide(precedence, 1000)).argmin(axis=1)]


def _reach(rules: list[Rule], building: Building, items: Pieces) -> np.ndarray:
    """(items, rules) where each applies."""
    ground = building.massing.origin[2] if building.massing else building.pieces.positions[:, 2].min(initial=0)
    storeys = np.where(_IS_OVERHEAD[items.classes], -1, (items.positions[:, 2] - ground) // CELL)
    names = blocks_at(building, items) if any("blocks" in rule for rule in rules) else None
    reach = np.ones((len(items), len(rules)), bool)
    for where, rule in zip(reach.T, rules, strict=True):
        if names is not None and "blocks" in rule:
            where &= np.isin(names, rule["blocks"])
        if "storey" in rule:
            where &= (storeys == rule["storey"]) & ~_IS_DRESSING[items.classes]
        if "bands" in rule:
            where &= (storeys >= 0) & (storeys // max(rule["bands"], 1) % 2 == 1)
    return reach


def finishes_of(building: Building, items: Pieces, kit: str) -> tuple[list[Finish], np.ndarray]:
    """The distinct finishes, and which of them each of some pieces or dressing has."""
    rules = _rules_of(building, kit) if kit in STYLES else []
    layers = [*map(Finish.from_json, rules), Finish(lettering=building.look.get("lettering", ""))]
    reach = np.column_stack([_reach(rules, building, items), _IS_LETTERED[items.classes] & any(layers[-1])])
    kinds, which = np.unique(reach, axis=0, return_inverse=True)
    finishes = []
    for kind in kinds:
        finish = NO_FINISH._replace(conditions=tuple(sorted(building.look.get("conditions", {}).items())))
        for number in np.flatnonzero(kind):
            finish = layers[number].over(finish)
        finishes.append(finish)
    return finishes, which.ravel()
