"""One building from a massing and its slots: by the networks, by the grammar, or as one of the paper's boxes."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Generic, NamedTuple

import numpy as np

from ..brief.document import Brief
from ..brief.facts import conflicts
from ..brief.habits import wanted_parts
from ..brief.look import kit_of
from ..brief.measuring import measure_massing
from ..brief.sizes import grid_for
from ..brief.traits import TRAITS, Traits
from ..brief.wishes import sample_wishes, type_to_build
from ..building.file import Building
from ..building.grid import OFFICIAL_GRID, Grid
from ..building.pieces import NO_PIECES, Pieces
from ..building_types import styled
from ..catalogue import CELL
from ..massing import Block, Massing
from ..networks.massing import MassingSampler
from ..networks.model import Model
from ..networks.sampling import Sampler
from ..procedural.design import Design, implies_small_town, make_design
from ..procedural.pitch import with_pitch
from ..rooms.daylight import shut_stray_doors
from ..rooms.planning import Plan, Request, asks_of, outer_slots, planned
from ..rooms.stairs import FromTheStreet, with_stair_near
from ..slots.order import SlotOrder
from ..steps import Value, relay, showing
from .conforming import conformed
from .conforming.access import massing_of
from .conforming.rows import party_walls
from .finishing import finished
from .housing import as_a_row, enlarged, foreseen_doors, is_short
from .limits import MAX_REPAIRS
from .obedience import fill_obediently, oddness
from .results import Progress, Result, Steps

_LOCAL_REPAIRS = 2  # before a restart
_MASSING_DRAWS, _GROWTHS, _TRIES = 4, 7, 3
_SLOTS_PER_STEP = 48
_LENGTHS = ("width", "depth", "height")
_OF_A_MASSING = {*_LENGTHS, "size", "storeys", "plan", "units", "parts"}


class _Draw(NamedTuple, Generic[Value]):
    massing: Massing
    grid: Grid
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
        density: float = 1.0,
    ) -> None:
        self.prompt, self.brief, self.seed, self.model, self.sampler = prompt, brief, seed, model, sampler
        self.given_blocks, self.given_grid, self.density = blocks, grid, density
        self.kit, self.type = kit_of(brief, seed), type_to_build(brief)
        # The massing follows the style that the building is to wear.
        self.style = next((each for each in (brief.get("style"), self.kit) if each in TRAITS["style"]), None)
        self.kind = styled(self.type, self.style)
        self.wishes = sample_wishes(brief) | ({"style": self.style} if self.style else {})
        if implies_small_town(self.wishes):
            self.wishes["size"] = "small"
        self.repairs = self.redraws = 0
        self._more_storeys: Brief = {}  # than the brief says, to hold its rooms
        # Otherwise one seed would give every type of building the same quirks.
        self.stream = [seed, zlib.crc32(self.type.encode())]

    def _result(self, order: SlotOrder, states: np.ndarray, grid: Grid, building_type: str | None) -> Steps[Result]:
        shut_stray_doors(order, states, building_type)
        blank = Building(NO_PIECES, self.prompt or None, self.seed, self.kit, grid=grid, brief=self.brief)
        daylight = not self.model.taught_facades
        building, report, traits = yield from finished(blank, order, states, building_type, self.density, daylight)
        return Result(building, report, traits, self.repairs, self.redraws)

    def _sized(self, massing: Massing, chances: tuple[float, float], source: Value) -> _Draw[Value]:
        chances = chances if self.sampler.is_random else (0, 0)
        return _Draw(massing, self.given_grid or grid_for(massing, self.kind, self.wishes.get("size"), chances), source)

    def _soundest(self, draw: Callable[[], Steps[_Draw[Value]]]) -> Steps[_Draw[Value]]:
        """The first massing drawn that is well formed and in scale, or else the nearest to that."""
        any_scale, draws = bool(self.brief.keys() & {"width", "depth", "units"}), []
        for _ in range(1 if self.given_blocks or not self.sampler.is_random else _MASSING_DRAWS):
            drawn = yield from draw()
            draws.append((odd := oddness(drawn.massing, drawn.grid, self.wishes, any_scale), drawn))
            yield Progress()
            if not any(odd):
                break
        self.redraws += len(draws) - 1
        return min(draws, key=lambda each: each[0])[1]

    def _conformed(self, drawn: _Draw[Value], rng: Random) -> tuple[Massing, Grid, bool]:
        """A blockout overrules the brief, and a grid that is given overrules its lengths."""
        if self.given_blocks:
            return drawn.massing, drawn.grid, False
        brief = {key: value for key, value in self.brief.items() if not self.given_grid or key not in _LENGTHS}
        brief |= self._more_storeys
        if self.repairs == MAX_REPAIRS:  # these may leave no room for a stair, and are better missed and named
            brief = {key: value for key, value in brief.items() if key not in ("plan", "units")}
            brief["parts"] = [part for part in brief.get("parts", ()) if part["kind"] not in ("gateway", "courtyard")]
            brief |= {"storeys": int(brief["storeys"])} if "storeys" in brief else {}

        pitched = partial(with_pitch, building_type=self.type, style=self.style, seed=self.seed)
        blocks, grid, changed = conformed(drawn.massing.blocks, drawn.grid, brief, self.wishes, self.kind, pitched, rng)
        return massing_of(as_a_row(blocks, brief, self.kind)), grid, changed

    def _housed(
        self, drawn: _Draw[Value], rng: Random, with_access: Callable[[Massing, Grid, bool], Steps[Massing]]
    ) -> Steps[tuple[Plan, Grid]]:
        """Conformed, with its stairs, entrances and rooms. It grows until those that were asked for fit."""
        request, seed = Request(self.type, self.style, asks_of(self.brief)), rng.random()
        parts = wanted_parts(self.brief, self.type, self.kit, self.seed)
        self._more_storeys, plans = {}, list[tuple[Plan, Grid, partial[Plan]]]()
        for _ in range(_GROWTHS):
            massing, grid, changed = self._conformed(drawn, Random(seed))
            served = yield from with_access(massing, grid, changed or bool(plans))
            order = SlotOrder(served if massing.access else with_stair_near(served, grid))
            yield Progress()
            doors, walls = foreseen_doors(order, parts), party_walls(replace(order.massing, cells=order.cells))
            plan_for = partial(planned, order, grid, rng=Random(seed), doors=doors, party_walls=walls)
            plans.append((plan := plan_for(request), grid, plan_for))
            yield Progress()
            if self.given_blocks or not is_short(plan.shortage):
                break
            storeys = max(block.storeys for block in massing.blocks if block.kind == massing.blocks[0].kind)
            if not (larger := enlarged(drawn.massing.blocks, grid, self.brief, self.kind, plan.shortage, storeys)):
                break
            drawn = drawn._replace(massing=Massing.of(larger[0]))
            self._more_storeys |= {"storeys": larger[1]} if larger[1] else {}
        plan, grid, plan_for = min(plans, key=lambda each: (len(each[0].shortage.unplaced), is_short(each[0].shortage)))
        if plan.shortage.unplaced:
            divided = plan_for(replace(request, divides_halls=True))
            plan = min(plan, divided, key=lambda each: len(each.shortage.unplaced))
        return plan, grid

    def _sample_massing(self, rng: np.random.Generator) -> Steps[tuple[Plan, Grid, Traits]]:
        def sample(wishes: Traits, blocks: Sequence[Block]) -> Steps[MassingSampler]:
            sampling = MassingSampler(self.model.massing, wishes, self.sampler, rng, blocks)
            return (yield from showing(Progress(), sampling.shape()))

        def draw() -> Steps[_Draw[MassingSampler]]:
            sampling = yield from sample(self.wishes, self.given_blocks)
            return self._sized(Massing.of(sampling.blocks), (rng.random(), rng.random()), sampling)

        def with_access(massing: Massing, grid: Grid, changed: bool) -> Steps[Massing]:
            sampling = drawn.source
            if changed:  # stairs and doors are sampled for the blocks as they now are
                sampling = yield from sample({**self.wishes, **sampling.settled}, massing.blocks)
            return (yield from showing(Progress(), sampling.access(FromTheStreet(massing, grid=grid))))

        drawn = yield from self._soundest(draw)
        plan, grid = yield from self._housed(drawn, Random(rng.random() * self.sampler.is_random), with_access)
        unmeasurable = {name: value for name, value in self.wishes.items() if name in ("outline", "style")}
        measured = measure_massing(plan.order.massing, grid, self.type)
        return plan, grid, {**measured, **drawn.source.settled, **unmeasurable}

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
        rising, shown = bool((states[slots] == order.roles[slots]).all()), -_SLOTS_PER_STEP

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
        """Where the rules could not fit all of the brief to one massing, another may take it."""
        rng = np.random.default_rng(self.stream)
        results = [(yield from self._sound(rng))]
        if self.given_blocks or not self.sampler.is_random or conflicts(self.brief):
            return results[0]
        while len(results) < _TRIES and results[-1].report.sound and _lacks(results[-1]):
            self.redraws += 1
            results.append((yield from self._sound(rng)))
        best = min(results, key=lambda result: (not result.report.sound, len(results) > 1 and _lacks(result)))
        return best.with_building(best.building, redraws=self.redraws)

    def _sound(self, rng: np.random.Generator) -> Steps[Result]:
        while True:
            (order, states, _), grid, traits = yield from self._sample_massing(rng)
            slots, seen = outer_slots(order), []
            for _ in range(1 + _LOCAL_REPAIRS):
                yield from self._sample_pieces(order, states, slots, grid, traits, rng)
                result = yield from self._result(order, states, grid, traits["type"])
                if result.report.sound or self.repairs == MAX_REPAIRS:
                    return result
                self.repairs += 1
                faulty = result.building.pieces[np.array(result.report.faulty_pieces, int)]
                slots = _slots_near(order, faulty.moved(-np.array((result.building.massing or order.massing).origin)))
                # The same faults again are the massing's.
                if not len(slots) or result.report.faults in seen or self.repairs == MAX_REPAIRS:
                    break
                seen.append(result.report.faults)
            if not self.sampler.is_random:  # a restart would build the same again
                return result

    def by_grammar(self) -> Steps[Result]:
        from ..procedural import compose_facades, plan_access, plan_massing

        rng = Random(str(self.stream))

        def draw() -> Steps[_Draw[Design]]:
            yield Progress()
            design = make_design(self.wishes, rng)
            return self._sized(plan_massing(design, rng), (rng.random(), rng.random()), design)

        def with_access(massing: Massing, _grid: Grid, _changed: bool) -> Steps[Massing]:
            yield Progress()
            return plan_access(massing, drawn.source.type.grand).massing()

        while True:
            drawn = yield from self._soundest(draw)
            (order, states, _), grid = yield from self._housed(drawn, rng, with_access)
            compose_facades(order, states, drawn.source, rng)
            result = yield from self._result(order, states, grid, drawn.source.type.name)
            if result.report.sound or self.repairs == MAX_REPAIRS:
                return (yield from _reveal(result))
            self.repairs += 1

    def by_boxes(self) -> Steps[Result]:
        from ..procedural.boxes import box

        return (yield from _reveal((yield from self._result(*box(Random(self.seed)), OFFICIAL_GRID, None))))


def _lacks(result: Result) -> int:
    """How many facts of its brief are missed that another massing might have."""
    if not result.brief.keys() & _OF_A_MASSING and "form" not in result.brief.get("roof", ()):
        return 0
    return sum(miss.certain and "the limit" not in miss.instead for miss in result.not_built)


def _slots_near(order: SlotOrder, faulty: Pieces) -> np.ndarray:
    slots = outer_slots(order)
    gaps = np.abs(order.points[slots, None] * CELL / 2 - faulty.positions[:: len(faulty) // 200 + 1])
    return slots[(gaps <= [2 * CELL, 2 * CELL, CELL / 2]).all(axis=2).any(axis=1)]


def _reveal(result: Result) -> Steps[Result]:
    building = result.building
    for count in range(0, len(building.pieces), _SLOTS_PER_STEP):
        so_far = partial(building.pieces.__getitem__, slice(count))
        share = count / len(building.pieces)
        yield Progress(so_far, share, building.kit or "", building.massing, building.grid, building.brief)
    return result
