"""Painting a selection, some blocks or a whole building. It adds strokes to the look, and no piece changes."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from ..building.file import Building
from ..catalogue import IS_DRESSING, Tag, tagged
from ..conditions import with_conditions
from ..conditions.kinds import IS_OUTER_WALL
from ..conditions.zones import COLLAPSING
from ..dressing import cleared
from ..dressing.space import IS_RULED
from ..errors import MansardError
from ..looks.appearance import items_of
from ..looks.blocks import blocks_at, blocks_of
from ..looks.materials import Material
from ..looks.painting import finishes_of
from ..looks.paints import mixed
from ..looks.schemes import rules_for
from ..looks.strokes import WHERE, Stroke, places_of, reach_of, sides_of, storeys_of, with_strokes, without
from ..looks.styles import STYLES
from ..massing.blocks import SIDES
from .dressing import redressed, ruled_dressing, type_of, with_dressing

Chosen = Sequence[int] | np.ndarray
# A stroke's keys for where it goes. With none it covers the building.
Where = dict[str, Any]

# The pieces that show each surface, and the roles that it takes in. A flat roof is a deck.
SHOWS = {
    "wall": IS_OUTER_WALL,
    "roof": tagged(Tag.ROOF) & ~IS_DRESSING,
}
ROLES = {"wall": ("wall", "trim", "glass", "log_ends"), "roof": ("roof", "deck")}
_ALSO_COLOURED = {"logs": ("log_ends",), "glass": ("glass",)}  # by the family of the walls


def mask_of(building: Building, chosen: Chosen) -> np.ndarray:
    """Of its pieces and then its dressing, from indices, or a mask of those or of its pieces alone."""
    is_mask = np.asarray(chosen).dtype == bool and len(chosen) == len(building.pieces)
    mask = np.zeros(len(building.pieces) + len(building.dressing), bool)
    try:
        mask[np.flatnonzero(chosen) if is_mask else np.asarray(chosen) if len(chosen) else []] = True
    except IndexError as error:
        raise MansardError(f"The chosen pieces are not among the building's {len(mask)}") from error
    return mask


def with_their_blocks(building: Building, chosen: np.ndarray) -> np.ndarray:
    """Less the blocks that only a few of them touch."""
    names = blocks_at(building, items_of(building))
    distinct, counts = np.unique(names[chosen], return_counts=True)
    return np.isin(names, distinct[4 * counts > counts.max()])


def where_of(building: Building, chosen: np.ndarray, counted: np.ndarray | None = None) -> Where:
    """For a mask of its pieces and dressing. Whole blocks, storeys and sides go by name, so their paint grows.

    Only the `counted` items tell whether one of those is whole: by default, the outer walls and the slopes.
    """
    items = items_of(building)
    counted = (SHOWS["wall"] | SHOWS["roof"])[items.classes] if counted is None else counted
    own = items[chosen & counted]
    spans = {
        "blocks": np.unique(blocks_at(building, own)).tolist(),
        "storeys": np.unique(storeys_of(building, own)).tolist(),
        "sides": [SIDES[turn] for turn in np.unique(sides_of(items)[chosen & counted]) if turn >= 0],
    }
    for keys in (keys for count in range(len(spans) + 1) for keys in combinations(spans, count) if len(own)):
        where = {key: spans[key] for key in keys}
        if (reach_of(where, building, items) == chosen)[counted].all():
            return where
    # A chosen lantern has the place of the wall that it hangs on, which may not be chosen.
    wanted, shown, others = (
        set(map(tuple, places_of(items[each]).tolist())) for each in (chosen, chosen & counted, ~chosen & counted)
    )
    return {"places": list(map(list, sorted(wanted - (others - shown) if shown else wanted)))}


def require_textures(building: Building) -> str:
    """Returns its kit."""
    if building.kit not in STYLES or not STYLES[building.kit].detailed:
        raise MansardError("Only a building in one of the styles can be painted; give it a style first")
    return str(building.kit)


def worn(building: Building, where: Where, role: str, among: np.ndarray | None = None) -> Counter[Material]:
    """How many items there wear each material in a role."""
    items, kit = items_of(building), require_textures(building)
    there = reach_of(where, building, items)
    showing = there & SHOWS.get(role, SHOWS["wall"])[items.classes] if among is None else there & among[items.classes]
    finishes, which = finishes_of(building, items, kit)
    materials = [finish.on(STYLES[kit]).material(role) for finish in finishes]
    return Counter(materials[number] for number in which[showing if showing.any() else there].tolist())


def _is_at(stroke: Stroke, where: Where) -> bool:
    return {key: stroke[key] for key in WHERE if key in stroke} == where


def _with_stroke(building: Building, where: Where, finish: Stroke) -> Building:
    """What it wholly covers is forgotten, so that the look does not grow with each coat."""
    strokes = []
    for old in building.look.get("paint", []):
        left = [old]
        if not where or _is_at(old, where):
            for name in ("materials", "colours", "forms", "conditions"):
                left = without(left, finish.get(name, ()), [name, *["colours"] * (name == "materials")])
            left = without(left, fields=["style"] * ("style" in finish))
        strokes += left
    return replace(building, look=with_strokes(building.look, [*strokes, finish | where]))


def stripped(building: Building, where: Where, roles: Collection[str]) -> Building:
    """Of the materials and colours that were painted on just that place."""
    strokes = [
        left
        for stroke in building.look.get("paint", [])
        for left in (without([stroke], roles, ("materials", "colours")) if _is_at(stroke, where) else [stroke])
    ]
    return replace(building, look=with_strokes(building.look, strokes))


def _rules(building: Building, brief: dict[str, Any], kit: str) -> list[Stroke]:
    return rules_for(brief, kit, type_of(building), building.seed or 0, blocks_of(building))


def _only(rule: Stroke, roles: Collection[str]) -> Stroke:
    return {key: {role: rule[key][role] for role in roles if role in rule[key]} for key in ("materials", "colours")}


def in_style(building: Building, where: Where, style: str) -> Building:
    whole = _rules(building, {"style": style}, style)[0]
    return _with_stroke(building, where, whole | {"style": style})


def of_material(building: Building, where: Where, surface: str, family: str) -> Building:
    """In that material's own colour. `surface` is "wall" or "roof"."""
    brief = {"walls" if surface == "wall" else "roof": {"material": family}}
    whole, *others = _rules(building, brief, require_textures(building))
    building = _with_stroke(building, where, _only(whole, ROLES[surface]))
    # A cone takes some coverings in another form.
    for rule in (each for each in others if surface == "roof" and each.get("materials", {}).keys() == {"roof"}):
        if blocks := [name for name in rule["blocks"] if name in where.get("blocks", [name])]:
            building = _with_stroke(building, where | {"blocks": blocks}, _only(rule, ["roof"]))
    return building


def of_coats(building: Building, where: Where, roles: Collection[str], part: dict[str, Any]) -> Building:
    """With what a brief's part, such as an iron door, gives these roles."""
    return _with_stroke(
        building, where, _only(_rules(building, {"parts": [part]}, require_textures(building))[0], roles)
    )


def coloured(building: Building, where: Where, roles: Collection[str], colour: str) -> Building:
    """As the material that is commonest there takes the colour."""
    colours: dict[str, str] = {}
    for role in roles:
        for material, _ in worn(building, where, role).most_common(1):
            shade = mixed(colour, "light" if material.emission else material.family)
            colours |= dict.fromkeys((role, *_ALSO_COLOURED.get(material.family, ()) * (role == "wall")), shade)
    return _with_stroke(building, where, {"colours": colours}) if colours else building


def with_forms(building: Building, where: Where, forms: Mapping[str, Any]) -> Building:
    require_textures(building)
    return _with_stroke(building, where, {"forms": dict(forms)})


def in_condition(building: Building, where: Where, strengths: Mapping[str, float]) -> Building:
    """What collapses takes in the whole of each block there, since walls bear one another."""
    for name, strength in strengths.items():
        own = where
        if name in COLLAPSING and where.keys() != {"blocks"}:
            names = blocks_at(building, building.pieces)[reach_of(where, building, building.pieces)]
            own = {"blocks": sorted(set(names.tolist()))}
        building = _with_stroke(building, own, {"conditions": {name: round(strength, 2)}})

    def aged(dressing: Any) -> Any:
        return cleared(
            with_conditions(replace(building, dressing=dressing), building.look.get("conditions", {}))
        ).dressing

    ruled = None if building.ruled_dressing is None else aged(ruled_dressing(building))
    return replace(building, dressing=aged(building.dressing), ruled_dressing=ruled)


def with_density(building: Building, where: Where, density: float) -> Building:
    """The dressing there is as the whole would have it at that density. It counts as placed by hand."""
    take = redressed(replace(building, look=building.look | {"density": density}), restore=True).dressing
    if "places" in where:  # dressing has places of its own
        names = blocks_at(building, building.pieces)[reach_of(where, building, building.pieces)]
        where = {"blocks": np.unique(names).tolist()}
    old, new = (IS_RULED[each.classes] & reach_of(where, building, each) for each in (building.dressing, take))
    return with_dressing(building, building.dressing[~old] + take[new])
