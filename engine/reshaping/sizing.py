"""The whole building's size in metres: the number of cells gives it nearly, and the grid exactly."""

from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, floor, isfinite, log

import numpy as np

from ..brief.ground import bounds_of, edges_of, ground_of, size_in_cells
from ..brief.roles import DOMES, MEASURED, with_role
from ..brief.sizes import WIDEST_CELL
from ..errors import MansardError
from ..massing import MAX_STOREYS, REACH, Block, Massing
from ..massing.blocks import CLOSED_KINDS, ENTRANCES
from ..site.lines import NARROWEST_CELL
from .blocks import size_of
from .changes import Change
from .draft import Carry, Draft, pushed
from .grids import sizes_of, with_sizes

_LOWEST_STOREY, _HIGHEST_STOREY = 2.4, 6.0
_ROUNDS, _EXACT = 6, 0.002  # metres


def _is_curved(block: Block) -> bool:
    return block.shape in ("round", "octagon") or block.roof in (*DOMES, "conical")


def _ends(block: Block, axis: int) -> tuple[int, int]:
    low, high = edges_of(block)[2 * axis : 2 * axis + 2]
    return low, high


def _span(draft: Draft, axis: int) -> range:
    return range(*bounds_of(ground_of(*with_role(tuple(draft.blocks.values()), *MEASURED)))[2 * axis : 2 * axis + 2])


def _measured(draft: Draft) -> tuple[float, float, float]:
    massing = replace(Massing.of(tuple(draft.blocks.values())), origin=tuple(draft.standing.origin.tolist()))
    return size_of(massing, draft.grid)


def _recount(draft: Draft, axis: int, count: int) -> None:
    """Whole lines of cells are repeated or cut out, where the fewest towers, stairs and doors stand."""
    span, blocks = _span(draft, axis), list(draft.blocks.values())
    copies = dict.fromkeys(span, 1)
    ways = draft.ways
    edges = {edge for block in blocks if block.kind in CLOSED_KINDS for edge in _ends(block, axis)} | {
        span.start,
        span.stop,
    }
    step = int(np.sign(count - len(span)))

    def cost(cell: int) -> float:
        total = abs(cell + 0.5 - span.stop) / 1000 + 3.0 * sum(way[1 + axis] == cell for way in ways) * (step < 0)
        total += sum(way[1 + axis] == cell and way.kind not in ENTRANCES and way.turn % 2 == axis for way in ways)
        # A wing would be lost in the main block, or a gap closed.
        stretch = range(max(e for e in edges if e <= cell), min(e for e in edges if e > cell))
        total += 2 * (sum(copies[each] for each in stretch) + step < 1)
        for block in (each for each in blocks if cell in range(*_ends(each, axis))):
            cells = range(*_ends(block, axis))
            now = sum(copies.get(each, 1) for each in cells)
            if now + step < 1:
                return np.inf
            stiff = block is not blocks[0] and (block.kind in ("tower", "arch") or _is_curved(block))
            total += (30 if stiff else 4) * (log((now + step) / len(cells)) ** 2 - log(now / len(cells)) ** 2)
        return total if copies[cell] + step >= 0 else np.inf

    for _ in range(abs(count - len(span))):
        if not isfinite(cost(cell := min(span, key=cost))):
            break
        copies[cell] += step

    def offset(line: int) -> int:
        return sum(number - 1 for cell, number in copies.items() if cell < line)

    for block in blocks:
        low, high = _ends(block, axis)
        draft.blocks[block.name] = pushed(pushed(block, axis, offset(high)), axis + 2, -offset(low))
    far = 4 * REACH
    for low, high in pairwise([*(cell + 1 for cell in span if copies[cell] != 1), far]):
        sides = (-far, far, low, high) if axis else (low, high, -far, far)
        box = Block("", "", MAX_STOREYS, *sides, "")
        shift = offset(low)
        draft.carries.append(Carry(box, (0, shift, 0) if axis else (shift, 0, 0), whole=True))


def _fit_length(draft: Draft, axis: int, metres: float) -> None:
    word, span = ("wide", "deep")[axis], _span(draft, axis)
    first = draft.standing.first_cell[axis]
    old = sizes_of(draft.grid, axis, range(span.start + first, span.stop + first))
    inner, bay = old.sum() * (metres - draft.grid.wall) / (_measured(draft)[axis] - draft.grid.wall), old.mean()
    narrowest, widest = min(NARROWEST_CELL, bay), max(WIDEST_CELL, 1.25 * bay)
    counts = range(max(ceil(inner / widest - 1e-9), 1), min(floor(inner / narrowest + 1e-9), 2 * REACH) + 1)
    if not counts and not narrowest <= inner <= 2 * narrowest:
        raise MansardError(f"It can be from {narrowest + draft.grid.wall:.1f} to {2 * REACH * widest:.0f} m {word}")
    count = min(counts or [1], key=lambda each: abs(log(inner / each / bay)) + 0.04 * (each != len(span)))
    _recount(draft, axis, count)
    new = _span(draft, axis)
    if inner / len(new) < narrowest - 1e-6:
        least = len(new) * narrowest + draft.grid.wall
        raise MansardError(f"With all its blocks, it cannot be less than {least:.1f} m {word}. Delete one first")
    sizes = old
    if len(new) != len(span):
        sizes, draft.grid = np.full(len(new), bay), replace(draft.grid, pushes=())
    # The cells under a round block keep their size, if the others can make up the length.
    pinned = np.array([any(_is_curved(b) and n in range(*_ends(b, axis)) for b in draft.blocks.values()) for n in new])
    if pinned.all() or not narrowest <= (inner - sizes[pinned].sum()) / (~pinned).sum() <= widest:
        pinned[:] = False
    for _ in range(_ROUNDS):
        # Porches beyond the walls keep the size of the nearest cell.
        draft.grid = with_sizes(draft.grid, axis, new.start + first, sizes)
        if abs(lacking := metres - _measured(draft)[axis]) < _EXACT:
            return
        sizes = np.where(pinned, sizes, sizes * (1 + lacking / sizes[~pinned].sum()))


def _fit_height(draft: Draft, metres: float) -> None:
    """The tallest block gains or loses storeys, and then all storeys share what is left."""
    tallest = max(draft.blocks.values(), key=lambda block: block.storeys)
    storeys = round((metres - _measured(draft)[2]) / draft.grid.storeys[-1])
    if storeys := min(max(storeys, 1 - tallest.storeys), MAX_STOREYS):
        level = tallest.storeys + min(storeys, 0)
        for block in list(draft.blocks.values()):
            if block.kind != "arch" and (block.storeys > level or block.storeys == tallest.storeys):
                draft.lift(block, tallest.storeys + storeys - block.storeys, {})
    least = min(_LOWEST_STOREY, *draft.grid.storeys)
    for _ in range(3 * _ROUNDS):
        if abs(lacking := metres - (now := _measured(draft)[2])) < _EXACT:
            return
        scale = 1 + lacking / max((tallest.storeys + storeys) * float(np.mean(draft.grid.storeys)), now * 0.7)
        sizes = np.multiply(draft.grid.storeys, scale).clip(least, max(_HIGHEST_STOREY, *draft.grid.storeys))
        draft.grid = replace(draft.grid, storeys=tuple(sizes.round(4).tolist()))
    raise MansardError(f"Under this roof it cannot be {metres:g} m high; the nearest is {now:.1f} m")


@dataclass(frozen=True)
class SetSize(Change):
    """In metres, as a brief means them. A round building that is given one length gets it both ways."""

    width: float | None = None
    depth: float | None = None
    height: float | None = None

    def make(self, draft: Draft) -> None:
        if not all(each is None or 0 < each < 1e4 for each in (self.width, self.depth, self.height)):
            raise MansardError("A size is a number of metres above 0")
        lengths, main = [self.width, self.depth], draft.main
        if _is_curved(main) and size_in_cells(main) == (len(_span(draft, 0)),) * 2 == (len(_span(draft, 1)),) * 2:
            lengths = [self.width or self.depth, self.depth or self.width]
        # A taper depends on both lengths.
        for axis, metres in [*enumerate(lengths)] * 2:
            if metres and abs(metres - _measured(draft)[axis]) >= _EXACT:
                _fit_length(draft, axis, metres)
        if self.height:
            _fit_height(draft, self.height)
