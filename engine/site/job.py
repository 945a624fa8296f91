"""Generating the building of a blockout. The blockout overrules the brief, whose parts are added where they fit."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

import numpy as np

from ..brief.document import Brief, wants
from ..brief.ground import edges_of, ground_of
from ..brief.look import kit_of
from ..building.grid import Grid
from ..catalogue import CELL
from ..catalogue.dressing import RAISING
from ..catalogue.outlines import DOORWAY
from ..massing import Block, Massing
from ..massing.blocks import CLOSED_KINDS
from ..massing.cells import NEIGHBOUR, OUTSIDE
from ..massing.outline import OPEN_ROOF, PITCHED_ROOF
from ..massing.window import Window, beside
from ..networks.model import Model
from ..networks.sampling import Sampler
from ..pipeline.conforming.access import massing_of
from ..pipeline.conforming.counting import conform_count
from ..pipeline.conforming.crowns import DOME, SPIRE
from ..pipeline.conforming.draft import Draft
from ..pipeline.conforming.gateways import GATEWAY
from ..pipeline.conforming.porches import PORCHES
from ..pipeline.conforming.roofs import conform_roof
from ..pipeline.conforming.storeys import conform_jetty
from ..pipeline.conforming.towers import TOWER
from ..pipeline.job import Job
from ..pipeline.limits import MAX_REPAIRS
from ..pipeline.results import Result, Steps
from ..procedural.pitch import with_pitch
from ..procedural.roofs import with_one_slope
from ..slots.order import SlotOrder
from ..slots.states import DOORS, IS_FACADE, Slot
from ..soundness import too_small
from .blockout import Blockout
from .polygons import as_complex
from .roofs import flat_topped_styles, habitual_form, of_one_form, rising_by

# Those that can come and leave its outline as it is.
_PARTS = {"tower": TOWER, "gateway": GATEWAY, "dome": DOME, "spire": SPIRE, **PORCHES}
_LIFTING = ("stilts", *RAISING)  # as a habit, these would take its eaves from where they were drawn
_LARGE_DOORS = ("garage", "barn door", "hangar door")
_ELBOW_ROOM = 0.4  # metres between a porch and a neighbour


def _party_axis(blockout: Blockout) -> str:
    """The axis along which its party walls mostly face, so that its ridge may run from one to the other."""
    own = blockout.window.covered_by(blockout.blocks)
    x, y = (sum(int((own & (beside(blockout.next_door, t) > 1)).sum()) for t in (turn, turn + 2)) for turn in (0, 1))
    return "x" if x > y else "y" if y > x else ""


def _with_neighbours(massing: Massing, blockout: Blockout) -> Massing:
    if not blockout.next_door.any():
        return massing
    x, y, width, depth, height = blockout.window
    window = massing.cells.window | Window(x - 1, y - 1, width + 2, depth + 2, height)
    cells, next_door = massing.cells.within(window), np.zeros(window.plan, int)
    next_door[x - window.x :, y - window.y :][:width, :depth] = blockout.next_door
    # Nothing of the building's own is higher than its roof.
    taken = np.arange(window.height) < np.minimum(next_door, (cells.peak.max() + 1) // 2)[..., None]
    taken &= (cells.use == OUTSIDE).all(axis=2, keepdims=True)
    return replace(massing, cells=replace(cells, use=np.where(taken, NEIGHBOUR, cells.use)))


class BlockoutJob(Job):
    def __init__(
        self, blockout: Blockout, prompt: str, brief: Brief, seed: int, model: Model, sampler: Sampler, density: float
    ) -> None:
        self.blockout, styles = blockout, flat_topped_styles(brief)
        unshown = OPEN_ROOF if not blockout.flat_top else "flat" if styles else PITCHED_ROOF
        blocks = [block._replace(roof=block.roof or unshown) for block in blockout.blocks]
        # Where the style is left to the seed, it chooses among those that suit a flat roof.
        restyled = blocks[0].roof == "flat" and styles and kit_of(brief, seed) not in styles and "kit" not in brief
        styled = brief | {"style": styles[seed % len(styles)]} if restyled and "walls" not in brief else brief
        super().__init__(prompt, styled, seed, model, sampler, blocks, blockout.grid, density)
        unasked = [{"kind": kind, "count": 0} for kind in _LIFTING if wants(brief, kind) is None]
        self.asked, self.brief = brief, brief | {"parts": [*brief.get("parts", ()), *unasked]}

    def _result(self, order: SlotOrder, states: np.ndarray, grid: Grid, building_type: str | None) -> Steps[Result]:
        """The network does not see metres, and may put a door in a narrow strip of wall."""
        doors, slots = order.pieces(states, np.flatnonzero(DOORS[states] & IS_FACADE[order.roles]))
        states[slots[too_small(doors, grid)]] = Slot.WALL
        return super()._result(order, states, grid, building_type)

    def _fits(self, before: Sequence[Block], after: Sequence[Block]) -> bool:
        """Whether every block still stands as it did, nothing closed is added beside them, and the rest has room."""
        shapes, own = {(edges_of(b), b.storeys, b.shape) for b in after}, ground_of(*self.blockout.blocks)
        if any((edges_of(b), b.storeys, b.shape) not in shapes for b in before):
            return False
        added = np.array(sorted(ground_of(*after) - own)).reshape(-1, 1, 2)
        corners = np.pad(added + np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)]) * 0.35, ((0, 0), (0, 0), (0, 1)))
        clear = self.blockout.site.clearances(as_complex(self.blockout.grid.to_metres(corners * CELL))) > _ELBOW_ROOM
        return ground_of(*(b for b in after if b.kind in CLOSED_KINDS)) <= own and bool(clear.all())

    def _with_parts(self, blocks: tuple[Block, ...], pitched: Callable[..., Any], rng: Random) -> tuple[Block, ...]:
        """What would stand beside the building is tried again on its roof."""
        rules: list[Callable[[Draft], None]] = [partial(conform_roof, pitch=self.wishes.get("roof"))]
        # These may leave no room for a stair, and are better missed and named.
        parts = _PARTS if self.repairs < MAX_REPAIRS // 2 else {}
        rules += [partial(conform_count, kind=kind, rule=parts[kind]) for kind in parts if wants(self.brief, kind)]
        on_top = self.brief | {"parts": [part | {"side": "top"} for part in self.brief.get("parts", ())]}
        for rule in (*rules, conform_jetty):
            for brief in (self.brief, on_top):
                rule(draft := Draft(blocks, self.blockout.grid, brief, self.kind, rng, pitched))
                if self._fits(blocks, draft.blocks):
                    blocks = draft.blocks
                    break
        return blocks

    def _conformed(self, drawn: Any, rng: Random) -> tuple[Massing, Grid, bool]:
        blockout, pitched = (
            self.blockout,
            partial(with_pitch, building_type=self.type, style=self.style, seed=self.seed),
        )
        if self.repairs and min(*blockout.grid.columns, *blockout.grid.rows) < DOORWAY[1]:
            # Their rules do not see metres either.
            others = [part for part in self.brief["parts"] if part["kind"] not in _LARGE_DOORS]
            self.brief = self.brief | {"parts": others + [{"kind": kind, "count": 0} for kind in _LARGE_DOORS]}
        left_open = [block.roof in (OPEN_ROOF, PITCHED_ROOF) for block in self.given_blocks]
        # Such forms do not join one another well.
        is_free = len(left_open) < 3 and drawn.massing.blocks[0].roof != "flat" and "roof form" not in self.wishes
        form = habitual_form(self.kind, rng) if is_free else ""
        blocks = of_one_form(drawn.massing.blocks, left_open, form, blockout.ridge or _party_axis(blockout))
        blocks = with_one_slope(self._with_parts(blocks, pitched, rng))
        rises = dict(zip(map(edges_of, blockout.blocks), blockout.rises, strict=True))
        blocks = pitched([rising_by(block, rises.get(edges_of(block), 0), blockout.grid) for block in blocks])
        return _with_neighbours(massing_of(blocks), blockout), blockout.grid, True
