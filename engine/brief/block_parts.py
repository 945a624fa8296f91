"""The parts of a brief that are made of blocks, as they stand among some blocks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..massing import Block
from ..massing.blocks import SIDES
from .ground import Ground, areas_of, around, bounds_of, ground_of, notches_of, shifted, sides_of, size_in_cells
from .roles import BODY, CLOSED, CORE, DOMES, OPEN, standing_on_roofs, with_role

Blocks = tuple[Block, ...]


class BlockPart(NamedTuple):
    blocks: Blocks
    ground: Ground
    sides: frozenset[str]
    level: int = 0  # the storeys beneath a terrace

    @property
    def shape(self) -> str:
        return self.blocks[0].shape if self.blocks else "square"


def _at(ground: Ground, blocks: Blocks) -> frozenset[str]:
    return sides_of(ground, bounds_of(ground_of(*with_role(blocks, *BODY))))


def _beside(ground: Ground, wall: Ground) -> frozenset[str]:
    """The sides of a wall that it lies along."""
    lengths = [len(shifted(wall, turn) & ground) for turn in range(4)]
    turns = {turn for turn, length in enumerate(lengths) if length and length >= min(max(lengths), 3)}
    corner = {"corner"} if any((turn + 1) % 4 in turns for turn in turns) else set()
    return frozenset({SIDES[turn] for turn in turns} | corner)


def _aloft(chosen: list[Block], blocks: Blocks) -> Iterator[BlockPart]:
    for block in chosen:
        own = ground_of(block)
        tiers = [each for each in with_role(blocks, "tower tier") if each != block and ground_of(each) <= own]
        yield BlockPart((block, *tiers), own, _at(own, blocks) | {"top"})


def _roofed(*roofs: str) -> Callable[[Blocks], Iterator[BlockPart]]:
    def find(blocks: Blocks) -> Iterator[BlockPart]:
        closed = with_role(blocks, *CLOSED)
        for block in closed:
            higher = ground_of(*(each for each in closed if each.storeys > block.storeys))
            # An apse's half dome leans on the nave.
            if block.roof in roofs and not higher & ground_of(block):
                yield BlockPart((block,), own := ground_of(block), _at(own, blocks) | {"top"})

    return find


def _wings(blocks: Blocks) -> Iterator[BlockPart]:
    """A transept is two. A block that only carries a wing on is part of it."""
    wings, core = with_role(blocks, "wing"), ground_of(*with_role(blocks, *CORE))
    free = {block: ground_of(block) - core for block in wings}
    groups: list[tuple[Blocks, Ground]] = []
    for block in wings:
        for area in areas_of(free[block]):
            joined = [each for each in groups if each[1] & area or (not around(area) & core and around(area) & each[1])]
            groups = [each for each in groups if each not in joined]
            groups.append(
                ((*(b for each in joined for b in each[0]), block), area.union(*(each[1] for each in joined)))
            )
    for members, area in groups:
        yield BlockPart(members, area, _beside(area, core) | _at(area, blocks) & {"left", "right", "corner"})


def _porches(blocks: Blocks) -> Iterator[BlockPart]:
    porches, closed = with_role(blocks, *OPEN), ground_of(*with_role(blocks, *CLOSED))
    for area in areas_of(ground_of(*porches) - closed):
        sides = _beside(area, closed) | _at(area, blocks) & {"centre"} or _at(area, blocks)
        if area & ground_of(*with_role(blocks, "canopy")):
            sides |= set(SIDES)
        yield BlockPart(tuple(each for each in porches if ground_of(each) & area), area, sides)


def _arches(role: str) -> Callable[[Blocks], Iterator[BlockPart]]:
    def find(blocks: Blocks) -> Iterator[BlockPart]:
        closed = ground_of(*with_role(blocks, *CLOSED))
        for block in with_role(blocks, role):
            if own := ground_of(block) & closed:
                opens = [len(shifted(own, turn) - closed) for turn in range(4)]
                faces = {SIDES[turn] for turn in range(4) if opens[turn] == max(opens)}
                at = _at(own, blocks)
                # A passage through one range of a courtyard is in that range.
                sides = at | (faces if not faces & at else set()) if role == "gateway" else faces | at & {"centre"}
                yield BlockPart((block,), own, frozenset(sides))

    return find


def _colonnades(blocks: Blocks) -> Iterator[BlockPart]:
    yield from _arches("arcade")(blocks)
    yield from _porches(blocks)


def _arcades(blocks: Blocks) -> Iterator[BlockPart]:
    """A stoop under an arch or two is none, unless that is a whole wall."""
    least = min(3, *size_in_cells(blocks[0]))
    return (each for each in _colonnades(blocks) if len(each.ground) >= least)


def _courtyards(blocks: Blocks) -> Iterator[BlockPart]:
    """One that is open on one side has no blocks to its name."""
    closed = with_role(blocks, *CLOSED)
    notches = [each for each in notches_of(ground_of(*closed)) if not each[1]]
    notches += [each for each in notches_of(ground_of(*with_role(blocks, *BODY))) if len(each[1]) == 1]
    seen: Ground = frozenset()
    for notch, opens in notches:
        x0, x1, y0, y1 = bounds_of(notch)
        if not notch & seen and (not opens or min(x1 - x0, y1 - y0) >= 2):
            ranges = () if opens else tuple(each for each in closed if ground_of(each) & around(notch))
            yield BlockPart(ranges, notch, _at(notch, blocks) | {SIDES[turn] for turn in opens})
        seen |= notch


def _terraces(blocks: Blocks) -> Iterator[BlockPart]:
    """Flat roofs beside a higher room, the largest first."""
    closed, roofs = with_role(blocks, *CLOSED), with_role(blocks, *BODY, *OPEN)
    floored, found = [block for block in closed if block not in standing_on_roofs(blocks)], []
    for level in sorted({block.storeys for block in roofs if block.roof == "flat"}):
        flat = [block for block in roofs if (block.roof, block.storeys) == ("flat", level)]
        higher = ground_of(*(block for block in closed if block.storeys > level))
        rooms = ground_of(
            *(block for block in floored if block.storeys > level and block.kind != "hall" and block.area > 1)
        )
        pitched = ground_of(*(b for b in with_role(blocks, *CLOSED, *OPEN) if b.roof != "flat" and b.storeys >= level))
        for area in areas_of(ground_of(*flat) - higher - pitched):
            if around(area) & rooms and len(area) > 1:
                own = tuple(block for block in flat if ground_of(block) & area)
                found.append(
                    BlockPart(own, area, _at(area, blocks) | _beside(area, rooms) - {"corner"} | {"top"}, level)
                )
    yield from sorted(found, key=lambda each: -len(each.ground))


def _jetties(blocks: Blocks) -> Iterator[BlockPart]:
    if jettied := tuple(each for each in with_role(blocks, *CLOSED) if each.profile == "jettied" and each.storeys > 1):
        yield BlockPart(jettied, ground_of(*jettied), frozenset((*SIDES, "top")))


_FINDERS: dict[str, Callable[[Blocks], Iterator[BlockPart]]] = {
    "tower": lambda blocks: _aloft(with_role(blocks, "tower"), blocks),
    "spire": _roofed("spire"),
    "dome": _roofed(*DOMES),
    "wing": _wings,
    "porch": _porches,
    "columns": _colonnades,
    "arcade": _arcades,
    "gateway": _arches("gateway"),
    "courtyard": _courtyards,
    "terrace": _terraces,
    "jetty": _jetties,
}
BLOCK_PARTS = tuple(_FINDERS)


def parts_among(blocks: Blocks, kind: str) -> list[BlockPart]:
    """For columns and an arcade, the places that may have them."""
    return list(_FINDERS[kind](blocks))
