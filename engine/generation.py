"""From a prompt to a checked building, as steps that an interface can show and cancel."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from .building import Building
from .errors import MansardError
from .massing import Block, Massing
from .massing.circulation import Circulation
from .massing.volume import Volume
from .model import Model, load_model
from .networks.massing import MassingSampler
from .networks.sampling import Sampler
from .networks.text import Reading
from .obedience import fill_obediently, massing_distance
from .piece_classes import CELL
from .pieces import NO_PIECES, Pieces
from .procedural import furnish, massing_of
from .procedural.boxes import box
from .procedural.brief import Brief, make_brief
from .procedural.plans import plan_blocks
from .soundness import Report, check
from .steps import Value, finish, relay
from .traits import (
    FEATURES,
    Traits,
    describe,
    material_for,
    measure,
    measure_massing,
    misses,
    trait_indices,
)
from .walk import Walk

SOURCES = ("model", "grammar", "boxes")
MAX_SEED = 2**31 - 1
MAX_REPAIRS = 6

_LOCAL_REPAIRS = 2  # before a restart
_MASSING_DRAWS = 12
_SLOTS_PER_STEP = 24


@dataclass(frozen=True)
class Progress:
    pieces: Pieces  # all of them so far; a repair takes some back
    fraction: float = 0.0
    kit: str = ""
    massing: Massing | None = None


class Verdict:
    report: Report
    repairs: int

    @property
    def verdict(self) -> str:
        repairs = f" after {self.repairs} repair{'s' * (self.repairs > 1)}" if self.repairs else ""
        return ("sound" if self.report.sound else "UNSOUND") + repairs


@dataclass(frozen=True)
class Result(Verdict):
    building: Building
    report: Report
    reading: Reading
    traits: Traits  # measured from what was built
    repairs: int  # a restart counts as one
    redraws: int  # massings and façades set aside for contradicting the prompt

    @property
    def missed(self) -> dict[str, str]:
        """What the prompt asked for and the building lacks."""
        return {name: self.reading.wishes[name] for name in misses(self.reading.wishes, self.traits)}

    def summary(self) -> list[str]:
        """What was built, for people to read."""
        shown = {name: value for name, value in self.traits.items() if name not in FEATURES or value == "yes"}
        rooms = f"{self.report.rooms} room{'s' * (self.report.rooms != 1)}"
        lines = [f"{self.verdict}, {len(self.building.pieces)} pieces, {rooms}", ", ".join(describe(shown))]
        if self.missed:
            lines.append("asked for but not built: " + ", ".join(describe(self.missed)))
        if not self.reading.wishes:
            lines.append("the prompt names nothing that Mansard builds, so this is any building")
        if self.reading.unknown_words:
            lines.append("unknown words: " + ", ".join(self.reading.unknown_words))
        return lines


Steps = Generator[Progress, None, Value]


class _Job:
    def __init__(self, prompt: str, seed: int, model: Model, sampler: Sampler, blocks: Sequence[Block]) -> None:
        self.prompt, self.seed, self.model, self.sampler, self.given_blocks = prompt, seed, model, sampler, blocks
        self.reading = model.read(prompt)
        self.wishes = self.reading.wishes
        self.repairs = self.redraws = 0
        # Otherwise one seed would give every type of building the same quirks.
        self.stream = [seed, int(trait_indices(self.wishes)[0])]

    def _result(self, walk: Walk, fillings: np.ndarray, building_type: str | None) -> Result:
        pieces, _ = walk.pieces(fillings)
        traits = measure(walk, fillings, building_type)
        building = Building(
            pieces, self.prompt, self.seed, material_for({**traits, **self.wishes}, self.seed), walk.massing
        )
        return Result(building, check(pieces), self.reading, traits, self.repairs, self.redraws)

    def _closest(self, draw: Callable[[], tuple[Traits, Volume, Value]]) -> Steps[tuple[Traits, Volume, Value]]:
        """The first massing drawn that agrees with the prompt, or else the closest."""
        draws = []
        for _ in range(1 if self.given_blocks else _MASSING_DRAWS):
            traits, volume, _ = drawn = draw()
            draws.append((massing_distance(self.wishes, traits, volume), drawn))
            yield Progress(NO_PIECES)
            if not draws[-1][0]:
                break
        self.redraws += len(draws) - 1
        return min(draws, key=lambda scored: scored[0])[1]

    def _sample_massing(self, rng: np.random.Generator) -> Steps[tuple[Massing, Traits]]:
        def draw() -> tuple[Traits, Volume, tuple[MassingSampler, tuple[Block, ...]]]:
            sampling = MassingSampler(self.model.massing, self.wishes, self.sampler, rng)
            settled = sampling.settle()
            blocks = sampling.blocks(self.given_blocks)
            volume = Volume(blocks)
            return measure_massing(blocks, volume, settled["type"]) | settled, volume, (sampling, blocks)

        traits, volume, (sampling, blocks) = yield from self._closest(draw)
        placed = []
        for access in sampling.access(Circulation(volume)):
            placed.append(access)
            yield Progress(NO_PIECES)
        unmeasurable = {name: value for name, value in self.wishes.items() if name == "outline"}
        return Massing(blocks, tuple(placed)), {**traits, **unmeasurable}

    def _sample_pieces(
        self, walk: Walk, fillings: np.ndarray, slots: np.ndarray, traits: Traits, rng: np.random.Generator
    ) -> Steps[None]:
        kit = material_for({**traits, **self.wishes}, self.seed)
        fill = partial(self.model.pieces.fill, walk, fillings, traits, self.sampler, rng)
        rising, decided = slots is walk.open, 0

        def progress(slot: int) -> Progress | None:
            nonlocal rising, decided
            decided += 1
            rising &= decided <= len(slots)
            shown = slot + 1 if rising else len(fillings)
            if decided % _SLOTS_PER_STEP != 1:
                return None
            return Progress(walk.pieces(fillings, slice(shown))[0], shown / len(fillings), kit, walk.massing)

        self.redraws += yield from relay(fill_obediently(fill, walk, fillings, slots, traits), progress)

    def by_model(self) -> Steps[Result]:
        rng = np.random.default_rng(self.stream)
        while True:
            massing, traits = yield from self._sample_massing(rng)
            walk = Walk(massing)
            fillings, slots = walk.roles.copy(), walk.open
            for _ in range(1 + _LOCAL_REPAIRS):
                yield from self._sample_pieces(walk, fillings, slots, traits, rng)
                result = self._result(walk, fillings, traits["type"])
                if result.report.sound or self.repairs == MAX_REPAIRS:
                    return result
                self.repairs += 1
                slots = _slots_near(walk, result.building.pieces[np.array(result.report.faulty_pieces, int)])
                if not len(slots):
                    break

    def by_grammar(self) -> Steps[Result]:
        rng = Random(str(self.stream))

        def draw() -> tuple[Traits, Volume, tuple[Brief, tuple[Block, ...]]]:
            brief = make_brief(self.wishes, rng)
            blocks = plan_blocks(brief, rng)
            volume = Volume(blocks)
            return measure_massing(blocks, volume, brief.type), volume, (brief, blocks)

        while True:
            _, volume, (brief, blocks) = yield from self._closest(draw)
            result = self._result(*furnish(massing_of(blocks, volume, brief), brief, rng), brief.type)
            if result.report.sound or self.repairs == MAX_REPAIRS:
                return (yield from _reveal(result))
            self.repairs += 1

    def by_boxes(self) -> Steps[Result]:
        return (yield from _reveal(self._result(*box(Random(self.seed)), None)))


def _slots_near(walk: Walk, faulty: Pieces) -> np.ndarray:
    gaps = np.abs(walk.points[walk.open, None] * CELL / 2 - faulty.positions[:: len(faulty) // 200 + 1])
    return walk.open[(gaps <= [2 * CELL, 2 * CELL, CELL / 2]).all(axis=2).any(axis=1)]


def _reveal(result: Result) -> Steps[Result]:
    pieces = result.building.pieces
    for count in range(0, len(pieces), 2 * _SLOTS_PER_STEP):
        yield Progress(pieces[:count], count / len(pieces), result.building.kit or "", result.building.massing)
    return result


def checked_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise MansardError(f"The seed must be between 0 and {MAX_SEED}")
    return seed


def generation_steps(
    prompt: str,
    seed: int = 0,
    *,
    source: str = "model",
    sampler: Sampler | None = None,
    model: Path | str | None = None,
    backend: str = "numpy",
    blocks: Sequence[Block] = (),
) -> Steps[Result]:
    """Bad input is refused here, before the first step. `blocks` fixes the massing's shape."""
    if source not in SOURCES:
        raise MansardError(f"There is no source called {source!r}; choose from {', '.join(SOURCES)}")
    if blocks and source != "model":
        raise MansardError("Only the trained model can fill a blockout")
    job = _Job(prompt, checked_seed(seed), load_model(model, backend), sampler or Sampler(), blocks)
    return {"model": job.by_model, "grammar": job.by_grammar, "boxes": job.by_boxes}[source]()


def generate(prompt: str, seed: int = 0, **options: Any) -> Result:
    """Run `generation_steps` to its end."""
    return finish(generation_steps(prompt, seed, **options))
