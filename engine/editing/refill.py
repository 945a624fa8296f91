"""Every edit ends alike: fill what the plan lacks around the kept pieces, check, and try again if need be."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..brief.traits import FINER_TRAIT, Traits, describe, measure_facades, measure_massing, misses, storeys_wished
from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL, CLASS_NAMES
from ..errors import MansardError
from ..massing import Massing
from ..massing.outline import massing_of_volume
from ..massing.volume import Volume
from ..networks.model import compact_model
from ..networks.sampling import Sampler
from ..pipeline.generation import MAX_REPAIRS, checked_seed
from ..pipeline.obedience import FEATURE_FILLINGS, fill_obediently
from ..pipeline.results import Verdict
from ..slots.order import Walk
from ..slots.states import CHOICES, FIRST_ROLE, Slot
from ..soundness import Fault, Report, check, checking_steps
from ..steps import relay, showing
from .gaps import gaps, half_built, marked, widened, with_room
from .measuring import standing_facades
from .planner import Planner
from .site import Site, fillings_standing, sites_of
from .standing import SHAPE, Standing, slots_of
from .ways import standing_ways

_FACADE_TRAITS = ("windows", "balconies", "battlements")
_ENOUGH_FACADE = 0.25  # of it must stand, to go by its look
_DARING = (0, -1, 1)
_LEANS_FROM_OLD = (0, 3, 7, 15)  # logits


@dataclass(frozen=True)
class Edit(Verdict):
    building: Building  # the kept pieces in their old order, then the new ones
    report: Report
    repairs: int
    kept: np.ndarray  # indices into the old pieces
    removed: int
    missed: dict[str, str] = field(default_factory=dict)
    excused: bool = False

    @property
    def added(self) -> Pieces:
        return self.building.pieces[len(self.kept) :]

    def summary(self) -> list[str]:
        counts = f"{len(self.added)} pieces added, {self.removed} removed, {len(self.building.pieces)} in all"
        missed = ["asked for but not built there: " + ", ".join(describe(self.missed))] * bool(self.missed)
        return [f"{self.verdict}, {counts}", *missed]


EditSteps = Generator[float, None, Edit]


class NoSoundFill(MansardError):
    def __init__(self, cause: str, where: str, pieces: np.ndarray) -> None:
        self.cause, self.pieces = cause, pieces  # the old pieces at fault
        super().__init__(self.explained(where))

    def explained(self, where: str) -> str:
        return (
            f"There is no sound fill around the pieces that stay: {self.cause}{where}. "
            "Move, unlock or regenerate the pieces in the way"
        )


class Plan(NamedTuple):
    massing: Massing  # with the stairs and doors that are to stay; more are added if needed
    kept: np.ndarray  # a mask of the old pieces
    region: np.ndarray | None  # of the lattice, or all of it
    emptied: np.ndarray | None = None  # slots to sample even though they may stay empty
    lift: np.ndarray | int = 0  # storeys, for each old piece


def _merged(old: Traits, new: Traits) -> dict[str, str]:
    """A new roof or height overrides the old one's finer trait too."""
    stale = {finer for coarser, finer in FINER_TRAIT.items() if coarser in new}
    return {**{name: value for name, value in old.items() if name not in stale}, **new}


class Editor:
    def __init__(
        self,
        site: Site,
        prompt: str | None = None,
        seed: int = 0,
        *,
        sampler: Sampler | None = None,
        model: Path | str | None = None,
        backend: str = "numpy",
        draft: Path | str | None = None,
    ) -> None:
        self.site, self.model, self.sampler = site, compact_model(model, backend, draft), sampler or Sampler()
        self.rng = np.random.default_rng(checked_seed(seed))
        self.asked = self.model.read(prompt).wishes if prompt and prompt.strip() else {}
        try:
            original = self.model.read(site.building.prompt or "").wishes
        except MansardError:  # no prompt, or a caption that this model cannot read
            original = {}
        self.wishes = _merged(original, self.asked)
        self.planner = Planner(self.model.massing, self.wishes, self.sampler, self.rng)
        self._draughty = np.zeros(SHAPE, bool)
        self._walks: dict[Massing, Walk] = {}

    @cached_property
    def whole(self) -> Standing:
        return self.site.with_ghosts()

    def finished_massing(self, attempt: int = 0) -> Massing:
        """What the building is, or will be once complete, but for any stairs and doors that it lacks."""
        site = self.site
        if site.stored and not site.foreign.any():
            return site.stored.massing
        survey = site.survey(_DARING[attempt % len(_DARING)])
        if not survey.volume.indoor.any():
            raise MansardError("These pieces mark out no room. Add a foundation, or walls around one")
        if not survey.known[survey.volume.indoor > 0].any():
            # Nothing has a roof yet, so the building may still rise as high as it was meant to.
            indoor = survey.volume.indoor
            indoor[indoor == indoor.max()] = max(indoor.max(), storeys_wished(self.wishes))
        if survey.known.all():
            massing = massing_of_volume(survey.volume, site.stored.massing.blocks if site.stored else ())
        else:
            # A flat roof is the last resort, since it is in the way of nothing above.
            last_resort = attempt >= MAX_REPAIRS - 1 and "roof" not in self.asked
            wishes = _merged(self.wishes, {"roof": "flat"}) if last_resort else self.wishes
            massing = replace(self.planner, wishes=wishes).roofed(survey)
        return self.with_standing_ways(massing, self.whole)

    @staticmethod
    def with_standing_ways(massing: Massing, standing: Standing) -> Massing:
        return Massing(massing.blocks, standing_ways(standing, Volume.of(massing)), massing.columns)

    def walk(self, massing: Massing) -> Walk:
        stored = self.site.stored
        if massing not in self._walks:
            self._walks[massing] = stored if stored and stored.massing == massing else Walk(massing)
        return self._walks[massing]

    def _traits(self, walk: Walk) -> dict[str, str]:
        """The look of what stands, steered by the new prompt."""
        look, share = standing_facades(walk, self.site.standing)
        if share >= _ENOUGH_FACADE:
            look |= {name: "yes" for name in _FACADE_TRAITS if self.wishes.get(name) == "yes"}
        else:
            look = self.planner.read(walk.massing.blocks).settled
        shape = measure_massing(walk.massing.blocks, walk.volume, self.wishes.get("type", look.get("type")))
        return look | shape | {name: value for name, value in self.asked.items() if name in _FACADE_TRAITS}

    def _attempt(
        self, plan: Plan, another_take: bool, repairs: int
    ) -> Generator[float, None, tuple[Pieces, Massing, Traits]]:
        """The new pieces, on the site's grid. For another take, sampling leans from the old ones until they differ."""
        site = self.site
        kept = site.pieces.moved(np.outer(plan.lift, [0, 0, CELL]))[plan.kept]
        standing = Standing(kept)
        unchanged = site.stored is not None and site.stored.massing == plan.massing
        walk = self.walk(
            plan.massing if unchanged else self.planner.with_ways(plan.massing, plan.massing.access, standing)
        )
        yield 0.1

        emptied, region = marked(site.standing.sites[~plan.kept]), plan.region
        if plan.emptied is not None:
            emptied |= plan.emptied
        if region is not None and not unchanged:
            region = region | emptied | self._near_new_ways(walk, plan.massing)
        filled = gaps(walk, standing, emptied, region, site.stored is not None, self._draughty)
        fillings, slots = fillings_standing(walk, standing), np.flatnonzero(filled & (walk.roles >= FIRST_ROLE))
        yield 0.1
        traits = self._traits(walk)
        as_before, nudge = np.eye(CHOICES)[fillings_standing(walk, site.standing).clip(max=CHOICES - 1)], np.zeros(0)
        # Another take does not shun what the prompt asks for.
        as_before[:, [filling for name, filling in FEATURE_FILLINGS.items() if self.asked.get(name) == "yes"]] = 0

        def fill(some: np.ndarray, lean: np.ndarray) -> Generator[int, None, None]:
            yield from self.model.fill(walk, fillings, traits, self.sampler, self.rng, some, lean + nudge)

        for shun in _LEANS_FROM_OLD[: None if another_take and len(slots) else 1]:
            # Unevenly, or every seed would give the same opposite.
            nudge = -shun * as_before * self.rng.uniform(0, 2, (len(as_before), 1))
            # A porch that lacks its columns counts as a draughty room.
            nudge[np.isin(walk.roles, (Slot.POST, Slot.LINTEL)), Slot.EMPTY] -= 3 * repairs
            sampling = fill_obediently(fill, walk, fillings, slots, self.asked, slots)
            yield from relay(sampling, lambda slot: 0.1 + 0.8 * slot / len(fillings))
            new, _ = walk.pieces(fillings, np.flatnonzero(filled | half_built(walk, fillings, region)))
            if not (new := new[with_room(new, kept)]).same_set_as(site.pieces[~plan.kept]):
                break
        built = measure_facades(walk.roles[slots], fillings[slots])
        return new, walk.massing, built | self._roof_built(walk, filled)

    def _near_new_ways(self, walk: Walk, before: Massing) -> np.ndarray:
        """The slots that an added stair or door changes."""
        if walk.massing == before:
            return marked(np.zeros((0, 3), int))
        without = self.walk(before)
        changed = (walk.lattice != without.lattice)[walk.sites]
        return marked(tuple(axis[changed] for axis in sites_of(walk)))

    @staticmethod
    def _roof_built(walk: Walk, filled: np.ndarray) -> dict[str, str]:
        x, y, z = (axis[filled] for axis in sites_of(walk))
        volume = walk.volume
        tops = (x % 2 == 0) & (y % 2 == 0) & (z >= 2 * volume.storeys[x // 2, y // 2])
        level = volume.terrace[x[tops] // 2, y[tops] // 2]
        return {"roof": "none" if not tops.any() else "flat" if level.all() else "pitched"}

    @cached_property
    def _report_before(self) -> Report:
        return check(self.site.building.pieces)

    def _own_fault(self, fault: Fault, pieces: Pieces, kept: np.ndarray, confined: bool) -> bool:
        """Whether the edit is to blame, or was meant to mend it. The artist's loose and overlapping pieces stay so."""
        faulty = np.array(fault.pieces, int)
        before = [piece for old in self._report_before.faults if old.rule == fault.rule for piece in old.pieces]
        if not len(faulty) or (faulty >= len(kept)).any() or not np.isin(kept[faulty], before).all():
            return True
        if fault.rule in ("connected", "clean"):
            return False
        new = pieces.positions[len(kept) :]
        distances = np.abs(pieces.positions[faulty[:: len(faulty) // 200 + 1], None] - new).max(axis=2)
        return not confined or bool((distances <= CELL).any())

    def refill(self, plan_for: Callable[[int], Plan], another_take: bool = False) -> EditSteps:
        """Takes the plan for each attempt. Raises MansardError if no attempt is sound."""
        site, old = self.site, self.site.building.pieces
        for repairs in range(MAX_REPAIRS + 1):
            yield 0.0
            plan = plan_for(repairs)
            yield 0.0
            new, massing, built = yield from self._attempt(plan, another_take, repairs)
            kept, new = np.flatnonzero(plan.kept), new.moved(site.origin)
            pieces = old.moved(np.outer(plan.lift, [0, 0, CELL]))[kept] + new
            report = yield from showing(0.9, checking_steps(pieces))
            own = (each for each in report.faults if self._own_fault(each, pieces, kept, plan.region is not None))
            if (fault := next(own, None)) is None:
                missed = {name: self.asked[name] for name in misses(self.asked, built) if name != "roof form"}
                return Edit(site.building_of(pieces, massing), report, repairs, kept, len(old) - len(kept), missed)
            if fault.rule == "closed":
                self._draughty |= widened(marked(slots_of(pieces[np.array(fault.pieces, int)].moved(-site.origin))[0]))
        assert fault
        where = ""
        if fault.pieces:
            index = fault.pieces[0]
            x, y, z = pieces.positions[index]
            where = f", at the {CLASS_NAMES[pieces.classes[index]].replace('_', ' ')} at ({x:g}, {y:g}, {z:g})"
        raise NoSoundFill(fault.message, where, kept[[index for index in fault.pieces if index < len(kept)]])
