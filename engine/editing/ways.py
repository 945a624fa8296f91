"""The stairs, ladders and entrances that stand, and where there is room for more."""

from collections.abc import Iterator

import numpy as np

from ..catalogue import DIRECTIONS
from ..graph import regions
from ..massing import Access
from ..massing.circulation import STAIR_LENGTHS, Circulation
from ..massing.volume import CENTRE, GRID, Volume
from ..slots.constraints import site_of
from ..slots.states import Slot
from .standing import DOORS, SLABS, Standing, slot_mask

# Each kind, and how many half cells ahead of its own cell the piece stands.
_KINDS = {
    Slot.STAIR: ("stair", 0),
    Slot.LOWER_FLIGHT: ("long_stair", 0),
    Slot.UPPER_FLIGHT: ("long_stair", 2),
    Slot.LADDER: ("ladder", 1),
    Slot.DOOR: ("door", 1),
    Slot.GATE: ("gate", 1),
}
_PASSABLE = slot_mask(Slot.EMPTY, Slot.LADDER) | DOORS


def is_clear(standing: Standing, access: Access, storeys: range) -> bool:
    """Whether a way could be built without touching what stands."""

    def at(ahead: int, levels: range, left: int = 0, up: int = 0) -> np.ndarray:
        return standing.states[*site_of(access, ahead, left), 2 * np.array(levels, int) + 1 + up]

    if access.kind in ("door", "gate"):
        return not any(at(1, storeys, left).any() for left in (0, 2)[: 1 + (access.kind == "gate")])
    length = STAIR_LENGTHS.get(access.kind, 0)
    if any(SLABS[at(2 * step, storeys[1:], up=-1)].any() for step in range(max(length, 1))):
        return False
    if not length:
        return bool(np.isin(at(1, storeys[:-1]), (Slot.EMPTY, Slot.LADDER)).all() and _PASSABLE[at(1, storeys)].all())
    ends = np.concatenate([at(-1, storeys[:-1]), at(2 * length - 1, storeys[1:])])
    return bool(_PASSABLE[ends].all()) and not (length == 2 and at(1, storeys).any())


def barriers(standing: Standing) -> np.ndarray:
    """(turn, x, y, storey): the sides that cannot be walked through."""
    return ~_PASSABLE[standing.sides]


def cuts_a_floor(standing: Standing, free: np.ndarray, access: Access, storeys: range) -> bool:
    """Whether a flight or its hole would, with the walls that stand, part some `free` cells from the rest."""
    if access.kind in ("door", "gate"):
        return False
    taken = np.zeros(free.shape[:2], bool)
    for step in range(STAIR_LENGTHS.get(access.kind, 1)):
        taken[tuple(np.array(site_of(access, 2 * step)) // 2)] = True
    for storey in storeys[access.kind == "ladder" :]:
        floor, barred = free[..., storey], barriers(standing)[..., storey]
        if (barred & floor).any():
            before, after = (len(np.unique(regions(cells, barred)[cells])) for cells in (floor, floor & ~taken))
            if after > before:
                return True
    return False


def _found(standing: Standing) -> Iterator[tuple[Access, int]]:
    sites = np.argwhere(slot_mask(*_KINDS)[standing.states])
    for x, y, z in sites[(sites[:, 2] == 1) | ~DOORS[standing.states[*sites.T]]].tolist():
        (kind, ahead), turn = _KINDS[standing.states[x, y, z]], int(standing.turns[x, y, z])
        # A door may be hung either way round.
        for facing in (turn, (turn + 2) % 4) if kind in ("door", "gate") else (turn,):
            cell = (np.array([x, y]) - ahead * DIRECTIONS[facing]) // 2 - CENTRE
            cell -= DIRECTIONS[(facing + 1) % 4] * (kind == "gate" and facing != turn)
            yield Access(kind, int(cell[0]), int(cell[1]), facing), z // 2


def standing_ways(standing: Standing, volume: Volume) -> tuple[Access, ...]:
    """Each stair and ladder is carried up and down through whatever floors are open to it."""
    circulation = Circulation(volume)
    floored = np.pad(circulation.floored, ((0, 0), (0, 0), (0, 1)))

    def cell(access: Access, ahead: int) -> tuple[int, int]:
        x, y = site_of(access, 2 * ahead)
        return x // 2 % GRID, y // 2 % GRID

    def joins(access: Access, lower: int, built: bool = False) -> bool:
        length = STAIR_LENGTHS.get(access.kind, 0)
        steps = range(-1, length + 1) if length and not built else range(max(length, 1) + (not built))
        if not 0 <= lower < floored.shape[2] - 1 or not all(
            floored[cell(access, s)][lower : lower + 2].all() for s in steps
        ):
            return False
        roomy = circulation.roomy[cell(access, 0)][lower + 1]
        return built or (roomy == bool(length) and is_clear(standing, access, range(lower, lower + 2)))

    ways: dict[Access, None] = {}
    found = dict.fromkeys(_found(standing))
    for access, storey in found:
        if access.kind in ("door", "gate"):
            if circulation.inside[cell(access, 0)][0] and circulation.open_ground[cell(access, 1)]:
                ways[access] = None
        elif joins(access, storey, built=True):
            bottom, top = storey, storey + 1
            while joins(access, bottom - 1, (access, bottom - 1) in found):
                bottom -= 1
            while joins(access, top, (access, top) in found):
                top += 1
            ways[access._replace(bottom=bottom, top=top)] = None
    # In the order that a new building gets them.
    return tuple(sorted(ways, key=lambda way: (way.kind not in STAIR_LENGTHS, way.kind != "ladder")))
