"""The piece network decides a slot at a time. These rules mend what must agree from storey to storey."""

import numpy as np

from ..building.contact import point_keys
from ..catalogue import CELL, IS_SLAB, Tag, tagged, turned
from ..slots.states import Slot
from .shell import Shell


def _whole_columns(shell: Shell) -> None:
    """A column that rises through several storeys has all its drums, or none: as the lowest has it."""
    order, pieces = shell.order, shell.pieces
    posts = np.flatnonzero((order.roles == Slot.POST) & (order.points[:, 2] > 1))
    positions, is_column = order.points[posts] * CELL // 2, tagged(Tag.COLUMN)[pieces.classes]
    feet = positions[:, None] + turned(np.array([1, 1, -1]) * CELL // 2, np.arange(4))
    keys = point_keys(np.rint(pieces.positions))
    drums = ~np.isin(point_keys(feet), keys[IS_SLAB[pieces.classes]]).any(axis=1)
    founded = np.isin(point_keys(positions * [1, 1, 0] + [0, 0, CELL // 2]), keys[is_column])
    shell.gone |= is_column & shell.free & np.isin(keys, point_keys(positions[drums & ~founded]))
    # An edit that has placed no column adds none.
    lacking = drums & founded & ~np.isin(point_keys(positions), keys[is_column]) & (is_column & shell.free).any()
    shell.add("rectangular_column", positions[lacking], order.turns[posts[lacking]])


def _grounded_buttresses(shell: Shell) -> None:
    buttressed = shell.holds("buttressed_wall")
    grounded, bays = np.zeros_like(buttressed), np.flatnonzero(shell.storey == 0)
    while len(bays := bays[(bays >= 0) & buttressed[bays]]):
        grounded[bays], bays = True, shell.above[bays]
    shell.put(buttressed & ~(grounded & shell.in_the_open) & ~shell.settled, "wall", settle=False)


def tidy(shell: Shell) -> None:
    _whole_columns(shell)
    _grounded_buttresses(shell)
    shell.put(shell.holds("shop_window") & (shell.storey > 0) & ~shell.settled, "window_wall", settle=False)
