"""One building from a massing and its slots: by the networks, by the grammar, or as one of the paper's boxes."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Generic, NamedTuple

import numpy as np

from ..brief.measuring import measure, measure_massing
from ..brief.sizes import grid_for
from ..brief.traits import Traits, style_for
from ..building.file import Building
from ..building.grid import OFFICIAL_GRID, Grid
from ..building.pieces import Pieces
from ..building_types import TYPES
from ..catalogue import CELL
from ..massing import Block, Massing
from ..massing.blocks import named
from ..massing.circulation import Circulation
from ..networks.massing import MassingSampler
from ..networks.model import Model
from ..networks.sampling import Sampler
from ..slots.order import SlotOrder
from ..slots.rooms import with_rooms
from ..soundness import checking_steps
from ..steps import Value, relay, showing
from .limits import MAX_REPAIRS
from .obedience import fill_obediently, massing_distance
from .results import Progress, Result, Steps

_LOCAL_REPAIRS = 2  # before a restart
_MASSING_DRAWS = 12
_SLOTS_PER_STEP = 48


class _Draw(NamedTuple, Generic[Value]):
    massing: Massing
    grid: Grid
    traits: Traits
    source: Value


class Job:
    def __init__(
        self,
        prompt: str,
        seed: int,
        model: Model,
        sampler: Sampler,
        blocks: Sequence[Block] = (),
        grid: Grid | None = None,
    ) -> None:
        self.prompt, self.seed, self.model, self.sampler = prompt, seed, model, sampler
        self.given_blocks, self.given_grid = blocks, grid
        self.reading = model.read(prompt)
        self.wishes = self.reading.wishes
        self.repairs = self.redraws = 0
        # Otherwise one seed would give every type of building the same quirks.
        self.stream = [seed, zlib.crc32(self.wishes.get("type", "").encode())]

    def _result(self, order: SlotOrder, states: np.ndarray, grid: Grid, building_type: str | None) -> Steps[Result]:
        pieces, _ = order.pieces(states)
        traits = measure(order, states, grid, building_type)
        massing = with_rooms(replace(order.massing, blocks=named(order.massing.blocks)), pieces)
        style = style_for({**traits, **self.wishes}, self.seed)
        report = yield from showing(Progress(fraction=1), checking_steps(pieces, grid))
        building = Building(pieces, self.prompt, self.seed, style, massing, grid=grid)
        return Result(building, report, self.reading, traits, self.repairs, self.redraws)

    def _sized(self, massing: Massing, building_type: str, chances: tuple[float, float], source: Value) -> _Draw[Value]:
        chances = chances if self.sampler.is_random else (0, 0)
        grid = self.given_grid or grid_for(massing, TYPES[building_type], self.wishes.get("size"), chances)
        return _Draw(massing, grid, measure_massing(massing, grid, building_type), source)

    def _closest(self, draw: Callable[[], Steps[_Draw[Value]]]) -> Steps[_Draw[Value]]:
        """The first massing drawn that agrees with the prompt, or else the closest."""
        draws = []
        for _ in range(1 if self.given_blocks or not self.sampler.is_random else _MASSING_DRAWS):
            drawn = yield from draw()
            draws.append((massing_distance(self.wishes, drawn.traits, drawn.massing, drawn.grid), drawn))
            yield Progress()
            if not any(draws[-1][0]):
                break
        self.redraws += len(draws) - 1
        return min(draws, key=lambda scored: scored[0])[1]

    def _sample_massing(self, rng: np.random.Generator) -> Steps[tuple[Massing, Grid, Traits]]:
        def draw() -> Steps[_Draw[MassingSampler]]:
            sampling = MassingSampler(self.model.massing, self.wishes, self.sampler, rng, self.given_blocks)
            yield from showing(Progress(), sampling.shape())
            drawn = self._sized(
                Massing.of(sampling.blocks), sampling.settled["type"], (rng.random(), rng.random()), sampling
            )
            return drawn._replace(traits={**drawn.traits, **sampling.settled})

        massing, grid, traits, sampling = yield from self._closest(draw)
        massing = yield from showing(Progress(), sampling.access(Circulation(massing)))
        unmeasurable = {name: value for name, value in self.wishes.items() if name == "outline"}
        return massing, grid, {**traits, **unmeasurable}

    def _sample_pieces(
        self,
        order: SlotOrder,
        states: np.ndarray,
        slots: np.ndarray,
        grid: Grid,
        traits: Traits,
        rng: np.random.Generator,
    ) -> Steps[None]:
        style = style_for({**traits, **self.wishes}, self.seed)
        fill = partial(self.model.fill, order, states, traits, self.sampler, rng)
        rising, shown = slots is order.open, -_SLOTS_PER_STEP

        def progress(slot: int) -> Progress | None:
            """A building rises as it is sampled, and stays whole while parts of it are drawn again."""
            nonlocal rising, shown
            rising &= slot >= shown
            if abs(slot - shown) < _SLOTS_PER_STEP:
                return None
            shown, count = slot, slot + 1 if rising else len(states)
            return Progress(
                lambda: order.pieces(states, slice(count))[0], count / len(states), style, order.massing, grid
            )

        self.redraws += yield from relay(fill_obediently(fill, order, states, slots, traits), progress)

    def by_model(self) -> Steps[Result]:
        rng = np.random.default_rng(self.stream)
        while True:
            massing, grid, traits = yield from self._sample_massing(rng)
            order = SlotOrder(massing)
            yield Progress()
            states, slots = order.roles.copy(), order.open
            for _ in range(1 + _LOCAL_REPAIRS):
                yield from self._sample_pieces(order, states, slots, grid, traits, rng)
                result = yield from self._result(order, states, grid, traits["type"])
                if result.report.sound or self.repairs == MAX_REPAIRS:
                    return result
                self.repairs += 1
                slots = _slots_near(order, result.building.pieces[np.array(result.report.faulty_pieces, int)])
                if not len(slots):
                    break
            if not self.sampler.is_random:  # a restart would build the same again
                return result

    def by_grammar(self) -> Steps[Result]:
        from ..procedural import fill_slots, plan_massing
        from ..procedural.design import Design, make_design

        rng = Random(str(self.stream))

        def draw() -> Steps[_Draw[Design]]:
            yield Progress()
            design = make_design(self.wishes, rng)
            return self._sized(plan_massing(design, rng), design.type.name, (rng.random(), rng.random()), design)

        while True:
            massing, grid, _, design = yield from self._closest(draw)
            result = yield from self._result(*fill_slots(massing, design, rng), grid, design.type.name)
            if result.report.sound or self.repairs == MAX_REPAIRS:
                return (yield from _reveal(result))
            self.repairs += 1

    def by_boxes(self) -> Steps[Result]:
        from ..procedural.boxes import box

        return (yield from _reveal((yield from self._result(*box(Random(self.seed)), OFFICIAL_GRID, None))))


def _slots_near(order: SlotOrder, faulty: Pieces) -> np.ndarray:
    gaps = np.abs(order.points[order.open, None] * CELL / 2 - faulty.positions[:: len(faulty) // 200 + 1])
    return order.open[(gaps <= [2 * CELL, 2 * CELL, CELL / 2]).all(axis=2).any(axis=1)]


def _reveal(result: Result) -> Steps[Result]:
    building = result.building
    for count in range(0, len(building.pieces), _SLOTS_PER_STEP):
        so_far = partial(building.pieces.__getitem__, slice(count))
        yield Progress(so_far, count / len(building.pieces), building.kit or "", building.massing, building.grid)
    return result
