"""A preview's pieces, made such that the meshes which the building already wears can show them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..brief.ground import size_in_cells
from ..building.pieces import Pieces
from ..catalogue import CELL
from ..massing import Block, Cells, Massing
from ..massing.roofs import form_of

_NUDGES = np.array([(0.01, 0.01), (-0.01, -0.01)])  # into the cells on either side of a wall


class Rough(NamedTuple):
    pieces: Pieces
    sources: np.ndarray  # the old piece that each is, or -1
    is_shaped: np.ndarray  # a mask of those that are bent out of square
    is_pitched: np.ndarray  # and of those whose height in a straight roof is yet to be worked out
    heights: np.ndarray  # above the eaves


def within(positions: np.ndarray, box: Block, margin: float = 0.01) -> np.ndarray:
    """In plan. The margin is in cells."""
    cells = positions[:, :2] / CELL + 0.5
    return ((cells >= (box.x0 - margin, box.y0 - margin)) & (cells <= (box.x1 + margin, box.y1 + margin))).all(axis=1)


def in_part(positions: np.ndarray, part: Block) -> np.ndarray:
    return within(positions, part) & (positions[:, 2] >= part.base * CELL)


def is_shaped(positions: np.ndarray, blocks: Sequence[Block]) -> np.ndarray:
    shaped = np.zeros(len(positions), bool)
    for block in blocks:
        if block.shape != "square" or block.profile in ("tapered", "sloped"):
            shaped |= within(positions, block)
        elif form_of(block.roof).curve or block.roof == "mansard":
            shaped |= in_part(positions, block._replace(base=block.storeys))
    return shaped


def bent_anew(was: Block, block: Block) -> Block | None:
    """The part of a changed block whose pieces are bent otherwise, although they stay or only move."""
    resized, is_plain = size_in_cells(was) != size_in_cells(block), (block.shape, block.profile) == ("square", "plumb")
    leans = block.profile in ("tapered", "sloped") and was.storeys != block.storeys
    if leans or (resized and not is_plain):
        return block._replace(base=0)
    roof_differs = was.pitch != block.pitch or (resized and form_of(block.roof).curve)
    return block._replace(base=block.storeys) if roof_differs else None


def heights_in_roofs(pieces: Pieces, cells: Cells) -> np.ndarray:
    """Above the eaves of a pitched roof, in file units. For other pieces it is 0 or less."""
    about = np.rint(pieces.positions[:, None, :2] / CELL + _NUDGES - cells.window[:2]).astype(int)
    x, y = np.moveaxis(about.clip(0, np.array(cells.window.plan) - 1), -1, 0)
    return (pieces.positions[:, 2] - CELL * cells.storeys[x, y].max(axis=1)) * ~cells.terrace[x, y].any(axis=1)


def rough_of(pieces: Pieces, sources: np.ndarray, is_rebent: np.ndarray, massing: Massing) -> Rough:
    heights = heights_in_roofs(pieces, massing.cells)
    roofs = [block._replace(shape="square", profile="plumb") for block in massing.blocks]
    is_pitched = is_rebent & (heights > 0) & ~is_shaped(pieces.positions, roofs)
    return Rough(pieces, sources, is_shaped(pieces.positions, massing.blocks), is_pitched, heights)


def with_stretched(rough: Rough, old: Pieces, own: np.ndarray, was: Block, part: Block) -> Rough:
    """A curved part of another size is shown by its `own` old pieces, stretched to its new box."""
    before, after = (np.array([(b.x0 - 0.5, b.y0 - 0.5, 0), (b.x1 - 0.5, b.y1 - 0.5, 1)]) * CELL for b in (was, part))
    scale, old = np.ptp(after, axis=0) / np.ptp(before, axis=0), old[own]
    scales = old.scales * old.in_own_frame(np.tile(scale, (len(old), 1)))
    stretched = replace(old, positions=after[0] + (old.positions - before[0]) * scale, scales=scales)
    others, yes = ~in_part(rough.pieces.positions, part), np.ones(len(own), bool)
    rest = (np.append(mine[others], more) for mine, more in zip(rough[1:], (own, yes, ~yes, 0 * own), strict=True))
    return Rough(rough.pieces[others] + stretched, *rest)
