"""What each block is to one who looks at the building, told from where it stands among the others."""

from collections import Counter
from functools import lru_cache

from ..massing import Block
from ..massing.blocks import CLOSED_KINDS, MAIN_KINDS
from ..massing.roofs import form_of
from .ground import Ground, around, bounds_of, ground_of, notches_of, shifted, size_in_cells

UNIT = "unit"  # what the name of each house in a row begins with
ATTIC = "attic"  # the name of a storey inside a roof
OVERHANG = "overhang"  # what the name of an arch with no supports begins with, and its role
DOMES = ("dome", "onion")
CROWNS = ("conical", *DOMES)  # forms of roof that need only top a tower or a drum
# A range closes a courtyard, lines a nave or is a house in a row. A tier stands on other blocks.
CORE = ("main", "range", "tier")
BODY = (*CORE, "wing")
ALOFT = ("tower", "tower tier", "drum", "stair head")
CLOSED = (*BODY, "apse", *ALOFT)
# A canopy is a porch that holds a core, as a temple or a pavilion has. Width and depth run over it.
OPEN, MEASURED = ("porch", "canopy"), (*CLOSED, "canopy")


def _middle(block: Block) -> tuple[int, int]:
    return block.x0 + block.x1, block.y0 + block.y1


def _tower_role(block: Block, others: list[Block]) -> str:
    own = ground_of(block)
    lower = [each for each in others if each.storeys < block.storeys]
    if under := [each for each in lower if each.kind == "tower" and _middle(each) == _middle(block)]:
        return "tier" if others[0] in under else "tower tier"
    beneath = [each for each in lower if own & ground_of(each)]
    if not own <= (roof := ground_of(*lower)):
        return "tower"
    rise = block.storeys - max(each.storeys for each in beneath)
    if block.roof in DOMES and (block.area > 1 or around(own) <= roof):
        return "drum"
    return "stair head" if (rise, block.roof, block.shape) == (1, "flat", "square") and block.area == 2 else "tower"


def _is_aisle(block: Block, main: Block) -> bool:
    x0, x1, y0, y1 = bounds_of(ground_of(block) - ground_of(main))
    width, depth = size_in_cells(main)
    flanks = main.y0 <= y0 and y1 <= main.y1 and y1 - y0 >= max(0.6 * depth, 4) and depth > width
    return flanks and block.storeys < main.storeys and (x1 - x0 <= 2 or (x0 < main.x0 and x1 > main.x1))


def _body_role(block: Block, others: list[Block], courts: Ground) -> str:
    own, main = ground_of(block), others[0]
    if block.name.startswith(UNIT):
        return "range"
    if own <= ground_of(main) or own <= ground_of(*(each for each in others if each.storeys < block.storeys)):
        return "tier"
    if ground_of(main) <= own or around(own) & courts or _is_aisle(block, main):
        return "range"
    return "apse" if block.shape in ("round", "octagon") and main.shape == "square" else "wing"


def _is_canopy(porch: Block, main: Block) -> bool:
    core, own = ground_of(main), ground_of(porch)
    return around(core) <= own or (core <= own and porch.area >= 3 * main.area)


def _arch_role(block: Block, closed: Ground) -> str:
    own = ground_of(block) & closed
    opens = [bool(shifted(own, turn) - closed) for turn in range(4)]
    width, depth = size_in_cells(block)
    along_y = opens[1] and opens[3] and (not (opens[0] and opens[2]) or depth > width)
    along_x = opens[0] and opens[2] and not (opens[1] or opens[3]) and (depth > 1 or width <= 2)
    return "gateway" if along_x or along_y else "arcade"


@lru_cache(maxsize=64)
def roles_of(blocks: tuple[Block, ...]) -> tuple[str, ...]:
    """Of blocks with no mirror. The first is the main one."""
    closed = [each for each in blocks if each.kind in CLOSED_KINDS]
    ground = ground_of(*closed)
    courts = frozenset().union(*(notch for notch, opens in notches_of(ground) if not opens))

    def role(block: Block) -> str:
        others = [each for each in closed if each is not block]
        if block.kind == "tower":
            return _tower_role(block, others)
        if block.kind in MAIN_KINDS:
            return _body_role(block, others, courts)
        if block.kind == "porch" and _is_canopy(block, blocks[0]):
            return "canopy"
        if block.name.startswith(OVERHANG):
            return OVERHANG
        return _arch_role(block, ground) if block.kind == "arch" else block.kind

    return ("main", *map(role, blocks[1:]))


def with_role(blocks: tuple[Block, ...], *roles: str) -> list[Block]:
    return [block for block, role in zip(blocks, roles_of(blocks), strict=True) if role in roles]


def standing_on_roofs(blocks: tuple[Block, ...]) -> list[Block]:
    """Drums and towers with no wall of their own to the ground. They are hollow."""
    body = ground_of(*with_role(blocks, *BODY))
    return [block for block in with_role(blocks, "drum", "tower") if ground_of(block) <= body]


def roof_form_among(blocks: tuple[Block, ...]) -> str:
    """The form that covers the most of the body."""
    areas, covered = Counter[str](), frozenset[tuple[int, int]]()
    body = [block for block in with_role(blocks, *BODY) if block.name != ATTIC]
    for block in sorted(body, key=lambda each: -each.storeys):
        areas[form_of(block.roof).said] += len(ground_of(block) - covered)
        covered |= ground_of(block)
    return areas.most_common(1)[0][0]
