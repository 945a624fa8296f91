"""Which finish each piece of a building has."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.look import kit_of
from ..building.file import Building
from ..building.pieces import Pieces
from ..building_types import TYPES
from ..catalogue import CELL, PIECE_CLASSES, Tag, tagged
from ..catalogue.dressing import Dressing
from ..validation import validate
from .blocks import blocks_at, blocks_of
from .finish import NO_FINISH, Finish
from .schemes import Rule, rules_for
from .strokes import strokes_on
from .styles import STYLES

_SCHEMA = {"kit": str, "type?": str, "rules": [{"blocks?": [str], "storey?": int, "bands?": int}]}
_IS_DRESSING = tagged(Tag.DRESSING)
_IS_LETTERED = np.array([isinstance(entry, Dressing) and entry.lettered for entry in PIECE_CLASSES])
_IS_OVERHEAD = tagged(Tag.ROOF | Tag.GABLE)
# About what each class costs in triangles, beside a window; and the sums from which a house would pass its budget.
_LOADS = np.where(tagged(Tag.WINDOW | Tag.ROOF), 1, 0.3)
_COARSER_FROM = (45, 62)
_SPARE = (72, 170)  # the sums between which a home is drawn sparely. A larger one is no house.
_AGED = 1.3  # times the sum, for what conditions add


def check_finishes(finishes: Any) -> None:
    """Raises Malformed on anything but what `painted` stores."""
    for rule in validate(finishes, _SCHEMA, '"finishes"')["rules"]:
        Finish.from_json(rule)


def _coarseness(building: Building, built_type: str | None) -> int:
    load, kind = _LOADS[building.pieces.classes].sum(), TYPES.get(built_type or "")
    is_aged = bool({*(building.brief or {}).get("condition", ())} - {"lit"})
    if kind and kind.family == "home" and _SPARE[0] / _AGED**is_aged < load < _SPARE[1]:
        return len(_COARSER_FROM) + 1
    return int(np.searchsorted(_COARSER_FROM, load))


def painted(building: Building, built_type: str | None) -> Building:
    """With the look that its brief asks for, and the seed's choice of what that leaves open."""
    if (kit := building.kit or "") not in STYLES:
        return building
    rules = rules_for(building.brief or {}, kit, built_type, building.seed or 0, blocks_of(building))
    if coarse := _coarseness(building, built_type):
        rules = [*rules, {"forms": {"coarse": coarse}}]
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
    rules = rules_for(brief, kit, stored.get("type"), (building.seed or 0) if stored else None, blocks_of(building))
    # In another program's file, a wall may face either way.
    return [*(rules if brief else ()), *[{"forms": {"lined": False}}] * (not stored)]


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
    for finish, reached in strokes_on(building, items):
        is_textured = kit in STYLES and STYLES[kit].detailed
        layers.append(finish if is_textured else Finish(conditions=finish.conditions))
        reach = np.column_stack([reach, reached])
    kinds, which = np.unique(reach, axis=0, return_inverse=True)
    finishes = []
    for kind in kinds:
        finish = NO_FINISH._replace(conditions=tuple(sorted(building.look.get("conditions", {}).items())))
        for number in np.flatnonzero(kind):
            finish = layers[number].over(finish)
        finishes.append(finish._replace(conditions=tuple(each for each in finish.conditions if each[1])))
    return finishes, which.ravel()
