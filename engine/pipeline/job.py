"""One building from a massing and its slots: by the networks, by the grammar, or as one of the paper's boxes."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Generic, NamedTuple

import numpy as np

from ..brief.document import Brief
from ..brief.habits import wanted_parts
from ..brief.look import finish_of, kit_of
from ..brief.measuring import measure, measure_massing
from ..brief.sizes import grid_for, is_near
from ..brief.traits import Traits, height_of, storeys_wished
from ..brief.wishes import with_habits
from ..building.file import Building
from ..building.grid import OFFICIAL_GRID, Grid
from ..building.pieces import Pieces
from ..building_types import TYPES
from ..catalogue import CELL
from ..conditions import conditions_of, with_conditions
from ..dressing import dressed
from ..fittings import fitted
from ..looks.painting import painted
from ..looks.styles import STYLES
from ..massing import Block, Massing
from ..massing.blocks import named
from ..massing.circulation import Circulation
from ..networks.massing import MassingSampler
from ..networks.model import Model
from ..networks.sampling import Sampler
from ..procedural.design import Design, make_design
from ..slots.occupancy import states_of
from ..slots.order import SlotOrder
from ..slots.rooms import with_rooms
from ..soundness import checking_steps
from ..steps import Value, relay, showing
from .given_shape import fixes_shape, given_shape, places_towers, storeys_for, with_height
from .limits import MAX_REPAIRS
from .obedience import fill_obediently, massing_distance, parts_distance
from .results import Progress, Result, Steps

_LOCAL_REPAIRS = 2  # before a restart
_MASSING_DRAWS = 12
_FREE_DRAWS = 9  # for the network to put towers where they are asked for
_SLOTS_PER_STEP = 48


class _Draw(NamedTuple, Generic[Value]):
    massing: Massing
    grid: Grid
    traits: Traits
    distance: tuple[int, float]  # from the brief
    source: Value


class Job:
    def __init__(
        self,
        prompt: str,
        brief: Brief,
        seed: int,
        model: Model,
        sampler: Sampler,
        blocks: Sequence[Block] = (),
        grid: Grid | None = None,
    ) -> None:
        self.prompt, self.seed, self.model, self.sampler = prompt, seed, model, sampler
        self.given_blocks, self.given_grid = blocks, grid
        self.brief, self.wishes = brief, with_habits(brief)
        self.kit = kit_of(brief, seed)
        self.style = finish_of(brief, self.kit).on(STYLES[self.kit])
        # The first massing to be laid out by rule.
        self._ruled_from = _MASSING_DRAWS
        if not blocks and not grid and (fixes_shape(brief) or places_towers(brief)):
            self._ruled_from = 0 if fixes_shape(brief) else _FREE_DRAWS
        self.repairs = self.redraws = 0
        # Otherwise one seed would give every type of building the same quirks.
        self.stream = [seed, zlib.crc32(brief.get("type", self.wishes["type"]).encode())]

    def _result(self, order: SlotOrder, states: np.ndarray, grid: Grid, building_type: str | None) -> Steps[Result]:
        pieces, _ = order.pieces(states)
        massing = with_rooms(replace(order.massing, blocks=named(order.massing.blocks)), pieces)
        building = Building(pieces, self.prompt or None, self.seed, self.kit, massing, grid=grid, brief=self.brief)
        if building_type:
            building = fitted(building, wanted_parts(self.brief, building_type, self.kit, self.seed), order)
        origin = np.array((building.massing or massing).origin)
        traits = measure(order, states_of(order, building.pieces.moved(-origin)), grid, building_type)
        report = yield from showing(Progress(fraction=1), checking_steps(building.pieces, grid))
        building = with_conditions(painted(building, building_type), conditions_of(self.brief))
        building = dressed(building, building_type)
        return Result(building, report, traits, self.repairs, self.redraws)

    def _sized(self, massing: Massing, grid: Grid | None, chances: tuple[float, float], source: Value) -> _Draw[Value]:
        chances, height_missed = chances if self.sampler.is_random else (0, 0), False
        grid = grid or grid_for(massing, TYPES[self.wishes["type"]], self.wishes.get("size"), chances)
        if "height" in self.brief and not self.given_grid:
            grid, height = with_height(grid, massing, self.style, self.brief["height"])
            height_missed = not is_near(height, self.brief["height"])
        traits = measure_massing(massing, grid, self.wishes["type"])
        missed, excess = massing_distance(self.wishes, traits, massing, grid, fixes_shape(self.brief))
        missed += 3 * height_missed + parts_distance(self.brief, self.wishes, massing)
        return _Draw(massing, grid, traits, (missed, excess), source)

    def _ruled(self, wishes: Traits, rng: Random) -> tuple[tuple[Block, ...], Grid, Design]:
        """The last try gives up the plan, which may leave no room for a stair."""
        return given_shape(self.brief | ({"plan": "rectangle"} if self.repairs == MAX_REPAIRS else {}), wishes, rng)

    def _closest(self, draw: Callable[[Traits, bool], Steps[_Draw[Value]]]) -> Steps[_Draw[Value]]:
        """The first massing drawn that agrees with the brief, or else the closest."""
        draws, wishes, earlier = [], self.wishes, None
        for number in range(1 if self.given_blocks or not self.sampler.is_random else _MASSING_DRAWS):
            if "height" in self.brief and "height" not in self.wishes and not self.given_blocks:
                storeys = storeys_for(self.brief["height"], wishes, earlier, self.style)
                wishes = wishes | {"storeys": str(storeys), "height": height_of(storeys)}
            draws.append(drawn := (yield from draw(wishes, number >= self._ruled_from)))
            earlier = storeys_wished(wishes), drawn.massing
            yield Progress()
            if not any(drawn.distance):
                break
        self.redraws += len(draws) - 1
        return min(draws, key=lambda drawn: drawn.distance)

    def _sample_massing(self, rng: np.random.Generator) -> Steps[tuple[Massing, Grid, Traits]]:
        def draw(wishes: Traits, by_rule: bool) -> Steps[_Draw[MassingSampler]]:
            blocks, grid = self.given_blocks, self.given_grid
            if by_rule:
                blocks, grid, _ = self._ruled(wishes, Random(rng.random() * self.sampler.is_random))
            sampling = MassingSampler(self.model.massing, wishes, self.sampler, rng, blocks)
            yield from showing(Progress(), sampling.shape())
            drawn = self._sized(Massing.of(sampling.blocks), grid, (rng.random(), rng.random()), sampling)
            return drawn._replace(traits={**drawn.traits, **sampling.settled})

        massing, grid, traits, _, sampling = yield from self._closest(draw)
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
                lambda: order.pieces(states, slice(count))[0],
                count / len(states),
                self.kit,
                order.massing,
                grid,
                self.brief,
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

        rng = Random(str(self.stream))

        def draw(wishes: Traits, by_rule: bool) -> Steps[_Draw[Design]]:
            yield Progress()
            if by_rule:
                blocks, grid, design = self._ruled(wishes, rng)
                return self._sized(Massing.of(blocks), grid, (0, 0), design)
            design = make_design(wishes, rng)
            return self._sized(plan_massing(design, rng), self.given_grid, (rng.random(), rng.random()), design)

        while True:
            massing, grid, _, _, design = yield from self._closest(draw)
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
        share = count / len(building.pieces)
        yield Progress(so_far, share, building.kit or "", building.massing, building.grid, building.brief)
    return result
