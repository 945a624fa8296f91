"""Every edit ends alike: fill what the plan lacks around the kept pieces, check, and try again if need be."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..brief.measuring import PART_STATES, measure_facades, measure_massing
from ..brief.traits import Traits, misses, storeys_wished
from ..building.pieces import NO_PIECES, Pieces
from ..building_types import TYPES
from ..errors import MansardError
from ..fittings.refitting import refit
from ..fittings.shell import Shell
from ..looks.strokes import carried
from ..massing import Block, Massing
from ..massing.cells import ROOM
from ..massing.outline import describing
from ..networks.model import Model
from ..networks.sampling import Sampler
from ..pipeline.limits import MAX_REPAIRS, checked_seed
from ..pipeline.obedience import fill_obediently
from ..pipeline.results import Edit, EditSteps
from ..procedural.compositions import COMPOSITIONS
from ..restyling.dressing import redressing
from ..rooms.daylight import let_in_daylight, stray_doorways
from ..rooms.replanning import replanned
from ..site.checking import check_building
from ..site.land import site_of
from ..slots.occupancy import Occupancy, marked, slots_of
from ..slots.order import SlotOrder
from ..slots.states import CHOICES, DOORS, FIRST_ROLE, IS_FACADE, IS_INNER, WINDOWS, Slot
from ..soundness import checking_steps, too_small
from ..soundness.clearance import with_room
from ..steps import relay, showing
from .access import with_standing_access
from .boxing_in import boxes_for
from .context import EditContext
from .faults import OldFaults, refusal
from .gaps import gaps, half_built, widened
from .inference import InferredCells
from .measuring import roof_built, standing_facades
from .on_land import with_ways_in
from .planner import Planner
from .request import EditRequest

_FACADE_TRAITS = ("windows", *PART_STATES)
_ENOUGH_FACADE = 0.25  # of it must stand, to go by its look
_RETRY_BIASES = (0, -1, 1)
_LAST_RESORT = MAX_REPAIRS - 1  # the first attempt that settles for a flat roof or a hollow turret
_BOXING, _BOXING_ROUNDS = 3, 2  # the first attempt that boxes in stray roofing, and how often it checks again
_BIASES_FROM_OLD = (0, 3, 7, 15)  # logits
_WHIM, _USUAL_AMOUNTS = 2.0, ("few", "lots of")
_RHYTHM = 10  # logits, at most
_NEVER = 1000  # logits


class EditPlan(NamedTuple):
    massing: Massing  # with the stairs and doors that are to stay; more are added if needed
    kept: np.ndarray  # a mask of the old pieces
    region: np.ndarray | None  # of the lattice, or all of it
    emptied: np.ndarray | None = None  # slots to sample even though they may stay empty
    shifts: np.ndarray | tuple[int, ...] = (0, 0, 0)  # in file units, for each old piece
    placed: Pieces = NO_PIECES  # new ones that are already chosen, about the context's origin
    has_its_ways: bool = False  # no stair or entrance is to be added


def _risen(inferred: InferredCells, storeys: int) -> InferredCells:
    """With its highest part raised to so many storeys."""
    cells = inferred.cells
    top, arrays = int(cells.indoor.max()), cells.arrays()
    arrays["use"][cells.indoor == top, top:storeys] = ROOM
    arrays["corners"][cells.indoor == top] = 2 * max(top, storeys)
    return inferred._replace(cells=replace(cells, **arrays))


class Editor:
    def __init__(
        self,
        context: EditContext,
        model: Model,
        prompt: str | None = None,
        seed: int = 0,
        sampler: Sampler | None = None,
    ) -> None:
        self.context, self.model, self.sampler = context, model, sampler or Sampler()
        self.grid = context.building.grid  # of the result
        self.rng = np.random.default_rng(checked_seed(seed))
        self.request = EditRequest(context.building, prompt)
        self.asked, self.wishes = self.request.asked, self.request.wishes
        context.reach_up_to(storeys_wished(self.wishes))
        self.planner = Planner(model.massing, self.wishes, self.sampler, self.rng)
        self._draughty = np.zeros(context.window.slot_shape, bool)
        self._orders = {context.stored.massing: context.stored} if context.stored else {}

    @cached_property
    def whole(self) -> Occupancy:
        return self.context.with_assumed_pieces()

    @property
    def stored_blocks(self) -> tuple[Block, ...]:
        return self.context.stored.massing.blocks if self.context.stored else ()

    @property
    def _always_filled(self) -> tuple[int, ...]:
        """The roles that one of our own buildings leaves empty only for a reason."""
        kind = TYPES.get(self.wishes.get("type", ""))
        bare_decks = kind and COMPOSITIONS[kind.facade].parapet == "none"
        return (Slot.POST, Slot.LINTEL, Slot.PARAPET)[: 2 if bare_decks else 3] if self.context.stored else ()

    def finished_massing(self, attempt: int = 0) -> Massing:
        """What the building is, or will be once complete, but for any stairs and doors that it lacks."""
        context = self.context
        if context.stored and not context.foreign.any():
            return context.stored.massing
        inferred = context.infer(_RETRY_BIASES[attempt % len(_RETRY_BIASES)])
        if not inferred.cells.indoor.any():
            inferred = context.infer(max(_RETRY_BIASES))
        indoor = inferred.cells.indoor > 0
        if not indoor.any():
            raise MansardError("These pieces mark out no room. Add a foundation, or walls around one")
        if not inferred.known[indoor].any():
            # Nothing has a roof yet, so the building may still rise as high as it was meant to.
            inferred = _risen(inferred, storeys_wished(self.wishes))
        # Leaving the unknown roofs flat is the last resort, since that is in the way of nothing above.
        last_resort = attempt >= _LAST_RESORT and "roof" not in self.asked
        if inferred.known.all() or last_resort:
            massing = Massing(describing(inferred.cells, self.stored_blocks), inferred.cells)
        else:
            massing = self.planner.roofed(inferred, self.stored_blocks)
        return with_standing_access(massing, self.whole)

    def order(self, massing: Massing) -> SlotOrder:
        if massing not in self._orders:
            self._orders[massing] = SlotOrder(massing)
        return self._orders[massing]

    def _traits(self, order: SlotOrder) -> dict[str, str]:
        """The look of what stands, steered by the new prompt."""
        look, share = standing_facades(order, self.context.occupancy)
        if share >= _ENOUGH_FACADE:
            look |= {name: "yes" for name in _FACADE_TRAITS if self.wishes.get(name) == "yes"}
        else:
            look = self.planner.read(order.massing.blocks).settled
        shape = measure_massing(order.massing, self.grid, self.wishes.get("type", look.get("type")))
        return look | shape | {name: value for name, value in self.asked.items() if name in _FACADE_TRAITS}

    def _attempt(
        self, plan: EditPlan, another_take: bool, repairs: int
    ) -> Generator[float, None, tuple[Pieces, Massing, Traits]]:
        """The new pieces, about the context's origin. Another take shuns the old ones until they differ."""
        context, window = self.context, self.context.window
        kept = context.pieces.moved(plan.shifts)[plan.kept]
        occupancy = Occupancy(kept + plan.placed, window)
        unchanged = plan.has_its_ways or (context.stored is not None and context.stored.massing == plan.massing)
        massing = plan.massing
        order = self.order(
            massing
            if unchanged
            else self.planner.with_access(
                massing, occupancy, context.origin, self.grid, repairs >= _LAST_RESORT, not repairs
            )
        )
        yield 0.1

        emptied, region = marked(window, context.occupancy.piece_slots[~plan.kept]), plan.region
        if plan.emptied is not None:
            emptied |= plan.emptied
        filled = gaps(order, occupancy, emptied, region, self._always_filled, self._draughty)
        states, seed = occupancy.states_in(order), int(self.rng.integers(1 << 30))
        order, filled = replanned(
            order, states, filled, context.building, self.grid, context.origin, seed, another_take
        )
        slots = np.flatnonzero(filled & (order.roles >= FIRST_ROLE) & ~IS_INNER[order.roles])
        in_region = (region is None or region[order.within(window)]) & ~occupancy.reserved[order.within(window)]
        yield 0.1
        traits = self._traits(order)
        as_before, bias = np.eye(CHOICES)[context.occupancy.states_in(order).clip(max=CHOICES - 1)], np.zeros(0)
        # Another take does not shun what the prompt asks for.
        as_before[:, [state for name, state in PART_STATES.items() if self.asked.get(name) == "yes"]] = 0

        doors, door_slots = order.pieces(np.full(len(states), Slot.DOOR), slots)
        too_narrow = door_slots[too_small(doors.moved(context.origin), self.grid)]
        no_door = np.union1d(too_narrow, stray_doorways(order, traits.get("type")))

        def fill(some: np.ndarray, logit_bias: np.ndarray) -> Generator[int, None, None]:
            yield from self.model.fill(order, states, traits, self.sampler, self.rng, some, logit_bias + bias)

        # The network is often sure of a façade, so each take leans to other windows, and has its own amount of them.
        whim = self.rng.normal(0, _WHIM, CHOICES) * WINDOWS[:CHOICES] * another_take
        if another_take and "windows" not in self.wishes and traits.get("windows") in _USUAL_AMOUNTS:
            traits["windows"] = str(self.rng.choice(_USUAL_AMOUNTS))
            # And its own rhythm: every second or third bay leans to plain wall.
            period = self.rng.integers(2, 4)
            is_pier = IS_FACADE[order.roles] & (
                order.points[:, :2].sum(axis=1) // 2 % period == self.rng.integers(period)
            )
            whim = whim + np.outer(is_pier, np.arange(CHOICES) == Slot.WALL) * self.rng.uniform(0, _RHYTHM)

        for shun in _BIASES_FROM_OLD[: None if another_take and len(slots) else 1]:
            bias = whim - shun * as_before
            bias[no_door] -= _NEVER * DOORS[:CHOICES]
            sampling = fill_obediently(
                fill,
                order,
                states,
                slots,
                {"type": traits["type"], **self.asked} if "type" in traits else self.asked,
                slots,
            )
            yield from relay(sampling, lambda slot: 0.1 + 0.8 * slot / len(states))
            new, _ = order.pieces(states, np.flatnonzero(filled | half_built(order, states, in_region)))
            if not (new := new[with_room(new, kept)]).same_set_as(context.pieces[~plan.kept]):
                break
        built = measure_facades(order.roles[slots], states[slots])
        new = plan.placed + new[with_room(new, plan.placed)] if len(plan.placed) else new
        shell = Shell(kept + new, order, np.arange(len(kept) + len(new)) >= len(kept))
        before = context.stored.massing.cells if context.stored else context.infer().cells
        lost, brief = context.pieces[~plan.kept], context.building.brief or {}
        refit(shell, lost, before, brief, self.request.parts, context.is_raised)
        if not self.model.taught_facades:
            let_in_daylight(shell, {**brief, **self.asked})
        massing = replace(order.massing, access=shell.access())
        return shell.standing()[len(kept) :], massing, built | roof_built(order, filled)

    def refill(
        self, plan_for: Callable[[int], EditPlan], another_take: bool = False, held: np.ndarray | None = None
    ) -> EditSteps:
        """Takes the plan for each attempt. Raises MansardError if no attempt is sound.

        On uneven ground, a kept piece that is not `held` may give way to a door. By default all are.
        """
        context, old = self.context, self.context.building.pieces
        before = OldFaults(context.building)
        for repairs in range(MAX_REPAIRS + 1):
            yield 0.0
            plan = plan_for(repairs)
            yield 0.0
            new, massing, built = yield from self._attempt(plan, another_take, repairs)
            kept, new = np.flatnonzero(plan.kept), new.moved(context.origin)
            pieces = old.moved(plan.shifts)[kept] + new
            for rounds_left in range(_BOXING_ROUNDS * (plan.region is None and repairs >= _BOXING), -1, -1):
                report = yield from showing(0.9, checking_steps(pieces, self.grid))
                own = (each for each in report.faults if not before.excuse(each, pieces, kept, plan.region is not None))
                fault = next(own, None)
                if not (rounds_left and fault and fault.rule in ("roofed", "closed")):
                    break
                pieces += boxes_for(fault, pieces.moved(-context.origin), len(kept), context.window).moved(
                    context.origin
                )
            if fault is None:
                missed = {name: self.asked[name] for name in misses(self.asked, built) if name != "roof form"}
                look = carried(context.building.look, old[kept], pieces[: len(kept)])
                building = replace(context.building_of(pieces, massing), grid=self.grid, look=look)
                building = yield from showing(0.95, redressing(building))
                beyond = self.request.beyond(new)
                edit = Edit(building, report, repairs, kept, len(old) - len(kept), missed, beyond=beyond)
                if not site_of(building).land:
                    return edit
                edit = yield from with_ways_in(edit, np.ones(len(old), bool) if held is None else held)
                if edit.report.sound or not check_building(context.building).sound:
                    return edit
                fault, pieces, kept = edit.report.faults[0], edit.building.pieces, edit.kept
            if fault.rule == "closed":
                leaky = slots_of(pieces[np.array(fault.pieces, int)].moved(-context.origin), context.window)[0]
                self._draughty |= widened(marked(context.window, leaky))
        assert fault
        raise refusal(fault, pieces, kept)
