"""Guessing a kit's mapping. A mesh's shape says what it is, and its name only breaks ties or marks it as a prop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path

from ....engine.building.grid import SIZE_STEP
from ....engine.catalogue.dressing import ENTRIES as DRESSING
from ....engine.catalogue.furniture import ENTRIES as FURNITURE
from ....engine.own_kits.entries import ROLES, Entry, Measures
from ....engine.own_kits.stock import SLOPES
from ....engine.own_kits.words import ODDITIES, is_wooden
from ..mapping import OwnKit, require_a_wall
from ..specimen import Specimen
from . import families, floors, furniture, props, roofs, walls
from .found import Found
from .inserts import as_insert
from .module import Module, module_of

# By pack, with "" for the main source.
Specimens = Mapping[str, Sequence[Specimen]]

WALLS = ("wall", "window_wall", "door", "arch", "inverted_right_angle_wall", "low_wall", "corner_wall")
ROOFS = (*SLOPES, "convex_roof", "concave_roof", "ridge_hip_roof", "pyramid_roof", "dormer")

_NO_FLOOR = "road roof water fountain grass sidewalk ceiling rug"
_AS_GOOD, _WORST = 0.04, 2
# Metres.
_REAL_STOREYS, _LOWEST_STOREY, _DOORWAY, _USUAL_STOREY = (2.4, 6.0), 2.45, (0.9, 2.1), 3.0


def _structure(specimen: Specimen, module: Module) -> Found | None:
    is_floor = not specimen.says(_NO_FLOOR)
    is_odd = specimen.says(" ".join(ODDITIES))
    return (
        props.as_chimney(specimen, module)
        or walls.as_wall(specimen, module)
        or (walls.as_odd_wall(specimen, module) or floors.as_odd_floor(specimen, module) if is_odd else None)
        or walls.as_corner_wall(specimen, module)
        or floors.as_stair(specimen, module)
        or (props.as_dormer(specimen) if specimen.says("dormer") and not _is_a_slope(specimen, module) else None)
        or roofs.as_roof(specimen, module)
        or roofs.as_gable_end(specimen, module)
        or (floors.as_floor(specimen, module) if is_floor else None)
        or props.as_post(specimen, module)
    )


def _is_a_slope(specimen: Specimen, module: Module) -> bool:
    return roofs.as_roof(specimen, module, form="dormer") is not None


def _scale(module: Module, doors: Sequence[Measures]) -> float:
    """A kit that is in metres stays so. Any other is as small as lets a person through its doors, in whole steps."""
    gaps = [each.gap for each in doors if all(each.gap)]
    needed = min((max(_DOORWAY[0] / width, _DOORWAY[1] / height) for width, height in gaps), default=0)
    if _REAL_STOREYS[0] <= module.storey <= _REAL_STOREYS[1] and needed < 1.1:
        return 1.0
    scale = max(needed, (_LOWEST_STOREY if needed else _USUAL_STOREY) / module.storey)
    return round(ceil(module.cell * scale / SIZE_STEP - 0.01) * SIZE_STEP / module.cell, 6)


def _main_source(specimens: Sequence[Specimen], module: Module) -> list[tuple[Specimen, Found]]:
    named = {each: name for each in specimens if (name := props.prop_named(each, module))}
    # A fence guards a drop too, and so is measured as a railing.
    shaped = {each: _structure(each, module) for each in specimens if named.get(each, "fence") == "fence"}
    openings = [each.measures for each in shaped.values() if each]
    members = []
    for specimen in specimens:
        one = shaped.get(specimen) or (specimen in shaped and as_insert(specimen, module, openings))
        if not one and named.get(specimen, "fence") != "fence":
            one = props.as_prop(specimen, named[specimen], module)
        members += [(specimen, one)] if one else []
    if not any(each.measures.role == "floor" for _, each in members):
        tops = ((specimen, floors.as_floor(specimen, module)) for specimen in specimens if module.solid)
        members += [(specimen, one) for specimen, one in tops if one]
    return members


def _furniture(specimens: Sequence[Specimen], scale: float) -> list[tuple[Specimen, Found]]:
    named = [(each, name) for each in specimens if (name := furniture.furniture_named(each))]
    turn, scale = furniture.set_of(named, scale)
    return [(specimen, furniture.as_furniture(specimen, name, turn, scale)) for specimen, name in named]


def _entries(members: list[tuple[Specimen, Found]], pack: str) -> list[Entry]:
    named: dict[int, str] = {}
    for roles, rule in ((WALLS, families.of_walls), (ROOFS, families.by_main_swatch)):
        numbers = [number for number, (_, each) in enumerate(members) if each.measures.role in roles]
        named |= zip(numbers, rule([members[number] for number in numbers]), strict=True)
    entries, kinds, best = [], [], dict[object, float]()
    for number, (specimen, (measures, swatches, misfit)) in enumerate(members):
        family = named.get(number, next(iter(swatches), ""))
        oddity = next((word for word in specimen.words if word in ODDITIES), "")
        entries.append(Entry(specimen.name, measures.role, 1, None, "kit", family, oddity, pack, measures))
        kinds.append(kind := (measures.role, named.get(number), measures.cells[0], measures.side))
        best[kind] = min(best.get(kind, _WORST), misfit + _WORST * bool(oddity))
    return [
        replace(entry, weight=float(not entry.oddity and one.misfit <= min(best[kind] + _AS_GOOD, _WORST)))
        for entry, kind, (_, one) in zip(entries, kinds, members, strict=True)
    ]


def _with_plain_walls_first(entries: list[Entry]) -> list[Entry]:
    """In each family the plainest wall is the commonest. Of floors, boards are for indoors, where a kit has them."""
    has_boards = any(each.piece_class == "floor" and each.weight and is_wooden(each.family) for each in entries)
    plain = [each for each in entries if each.piece_class == "wall" and each.weight and each.measures]
    least = {each.family: each.measures.detail for each in sorted(plain, key=lambda each: -each.measures.detail)}  # type: ignore[union-attr]
    several = {each.family for each in plain if each.measures.detail > least[each.family]}  # type: ignore[union-attr]

    def weight(entry: Entry) -> float:
        if entry.piece_class == "floor" and has_boards and not is_wooden(entry.family):
            return 0
        is_plainest = entry in plain and entry.family in several and entry.measures.detail == least[entry.family]  # type: ignore[union-attr]
        return entry.weight * (1 + is_plainest)

    return [replace(entry, weight=weight(entry)) for entry in entries]


def guessed_kit(source: Path, specimens: Specimens, cell: float | None = None) -> OwnKit:
    """Raises MansardError if it has no wall."""
    own = specimens[""]
    if not (module := module_of(own, cell)):
        require_a_wall(OwnKit(source, cell=1, entries=()))
    assert module
    members = _main_source(own, module)
    doors = [each for _, each in members if each.measures.role == "door"]
    scale = _scale(
        module, [each.measures for each in doors if each.misfit <= min(own.misfit for own in doors) + _AS_GOOD]
    )
    mapped = {specimen for specimen, _ in members}
    if "furniture" not in specimens:
        members += _furniture([each for each in own if each not in mapped], scale)
    entries = _with_plain_walls_first(_entries(members, ""))
    entries += _entries(_furniture(specimens.get("furniture", ()), scale), "furniture")
    kit = OwnKit(source, cell=module.cell, entries=tuple(entries), storey=module.storey, scale=scale)
    require_a_wall(kit)
    needs = (("door",), ("floor",), (*SLOPES, "low_wall"))
    return replace(kit, only=all(kit.having(*classes) for classes in needs))


def module_in(kit: OwnKit) -> Module:
    """As far as its entries tell."""
    wall = min(kit.measures("wall"), key=lambda each: each.detail, default=Measures("wall"))
    body = (-0.13 * kit.cell, 0) if wall.solid else (wall.box[0], wall.box[3])
    return Module(kit.cell, kit.storey, wall.solid, wall.turn, wall.origin[0], body)


def guessed_entry(specimen: Specimen, kit: OwnKit, pack: str) -> Entry:
    """For a mesh that joins a kit. Whatever fits no class stands in the yard."""
    module = module_in(kit)
    members = _main_source([specimen], module) if kit.storey else []
    one = members[0][1] if members else as_insert(specimen, module, kit.measures(*WALLS)) if kit.storey else None
    name = one.measures.role if one else furniture.furniture_named(specimen) or "crates"
    return remeasured(Entry(specimen.name, name, fit="kit", pack=pack), specimen, kit)


def _measured_as(entry: Entry, specimen: Specimen, kit: OwnKit) -> Found | None:
    module, role, turn = module_in(kit), entry.piece_class, entry.turn
    if role in FURNITURE:
        others = [each.measures for each in kit.having(*FURNITURE) if each.pack == entry.pack and each.measures]
        usual, scale = (others[0].turn, others[0].size) if others else furniture.set_of([(specimen, role)], kit.scale)
        return furniture.as_furniture(specimen, role, usual, scale, turn)
    if role in ("door_insert", "door_frame", "window_insert", "shutters"):
        return as_insert(specimen, module, (), turn, role)
    if role in DRESSING:
        return props.as_prop(specimen, role, module, turn)
    if role == "dormer" and not _is_a_slope(specimen, module):
        return props.as_dormer(specimen, turn)
    if role in ROOFS:
        return roofs.as_roof(specimen, module, turn, role)
    if role in (*WALLS, "railing") and role != "corner_wall":
        return walls.as_wall(specimen, module, turn)
    one = {
        "corner_wall": lambda: walls.as_corner_wall(specimen, module),
        "gable_end": lambda: roofs.as_gable_end(specimen, module, turn),
        "sloped_ladder": lambda: floors.as_stair(specimen, module, turn),
        "floor": lambda: floors.as_floor(specimen, module),
        "chimney": lambda: props.as_chimney(specimen, module, chosen=True),
        **dict.fromkeys(("corner_post", "rectangular_column"), lambda: props.as_post(specimen, module)),
    }.get(role)
    return one() if one else None


def remeasured(entry: Entry, specimen: Specimen, kit: OwnKit) -> Entry:
    """After its class or turn was changed by hand. One that does not have its class's shape is stretched to that."""
    if one := _measured_as(entry, specimen, kit):
        measures = one.measures._replace(role=entry.piece_class)
        return replace(entry, measures=measures, turn=None if entry.turn is None else measures.turn)
    return replace(entry, measures=None, fit="kit" if entry.piece_class in ROLES else "grid")
