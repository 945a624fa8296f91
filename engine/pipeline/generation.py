"""From a prompt to a checked building, as steps that an interface can show and cancel."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from ..brief.traits import (
    Traits,
    material_for,
    measure,
    measure_massing,
    trait_indices,
)
from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL
from ..errors import MansardError
from ..massing import Block, Massing
from ..massing.circulation import Circulation
from ..massing.volume import Volume
from ..networks.massing import MassingSampler
from ..networks.model import Model, compact_model, draft_model, load_model
from ..networks.sampling import Sampler
from ..networks.text import Reading
from ..paper import tokens
from ..paper.generation import continuations
from ..paper.model import PaperModel
from ..slots.order import Walk
from ..soundness import check, checking_steps
from ..steps import Value, finish, relay, showing
from .obedience import fill_obediently, massing_distance
from .results import Progress, Result, Steps

SOURCES = ("model", "grammar", "boxes")
MAX_SEED = 2**31 - 1
MAX_REPAIRS = 6

_LOCAL_REPAIRS = 2  # before a restart
_MASSING_DRAWS = 12
_SLOTS_PER_STEP = 48


class _Job:
    def __init__(self, prompt: str, seed: int, model: Model, sampler: Sampler, blocks: Sequence[Block]) -> None:
        self.prompt, self.seed, self.model, self.sampler, self.given_blocks = prompt, seed, model, sampler, blocks
        self.reading = model.read(prompt)
        self.wishes = self.reading.wishes
        self.repairs = self.redraws = 0
        # Otherwise one seed would give every type of building the same quirks.
        self.stream = [seed, int(trait_indices(self.wishes)[0])]

    def _result(self, walk: Walk, fillings: np.ndarray, building_type: str | None) -> Steps[Result]:
        pieces, _ = walk.pieces(fillings)
        traits = measure(walk, fillings, building_type)
        building = Building(
            pieces, self.prompt, self.seed, material_for({**traits, **self.wishes}, self.seed), walk.massing
        )
        report = yield from showing(Progress(fraction=1), checking_steps(pieces))
        return Result(building, report, self.reading, traits, self.repairs, self.redraws)

    def _closest(self, draw: Callable[[], Steps[tuple[Traits, Volume, Value]]]) -> Steps[tuple[Traits, Volume, Value]]:
        """The first massing drawn that agrees with the prompt, or else the closest."""
        draws = []
        for _ in range(1 if self.given_blocks or not self.sampler.is_random else _MASSING_DRAWS):
            traits, volume, _ = drawn = yield from draw()
            draws.append((massing_distance(self.wishes, traits, volume), drawn))
            yield Progress()
            if not draws[-1][0]:
                break
        self.redraws += len(draws) - 1
        return min(draws, key=lambda scored: scored[0])[1]

    def _sample_massing(self, rng: np.random.Generator) -> Steps[tuple[Massing, Traits]]:
        def draw() -> Steps[tuple[Traits, Volume, MassingSampler]]:
            sampling = MassingSampler(self.model.massing, self.wishes, self.sampler, rng, self.given_blocks)
            yield from showing(Progress(), sampling.shape())
            volume, settled = Volume(sampling.blocks), sampling.settled
            return measure_massing(sampling.blocks, volume, settled["type"]) | settled, volume, sampling

        traits, volume, sampling = yield from self._closest(draw)
        access = yield from showing(Progress(), sampling.access(Circulation(volume)))
        unmeasurable = {name: value for name, value in self.wishes.items() if name == "outline"}
        return Massing(sampling.blocks, access), {**traits, **unmeasurable}

    def _sample_pieces(
        self, walk: Walk, fillings: np.ndarray, slots: np.ndarray, traits: Traits, rng: np.random.Generator
    ) -> Steps[None]:
        kit = material_for({**traits, **self.wishes}, self.seed)
        fill = partial(self.model.fill, walk, fillings, traits, self.sampler, rng)
        rising, shown = slots is walk.open, -_SLOTS_PER_STEP

        def progress(slot: int) -> Progress | None:
            """A building rises as it is sampled, and stays whole while parts of it are drawn again."""
            nonlocal rising, shown
            rising &= slot >= shown
            if abs(slot - shown) < _SLOTS_PER_STEP:
                return None
            shown, count = slot, slot + 1 if rising else len(fillings)
            return Progress(lambda: walk.pieces(fillings, slice(count))[0], count / len(fillings), kit, walk.massing)

        self.redraws += yield from relay(fill_obediently(fill, walk, fillings, slots, traits), progress)

    def by_model(self) -> Steps[Result]:
        rng = np.random.default_rng(self.stream)
        while True:
            massing, traits = yield from self._sample_massing(rng)
            walk = Walk(massing)
            yield Progress()
            fillings, slots = walk.roles.copy(), walk.open
            for _ in range(1 + _LOCAL_REPAIRS):
                yield from self._sample_pieces(walk, fillings, slots, traits, rng)
                result = yield from self._result(walk, fillings, traits["type"])
                if result.report.sound or self.repairs == MAX_REPAIRS:
                    return result
                self.repairs += 1
                slots = _slots_near(walk, result.building.pieces[np.array(result.report.faulty_pieces, int)])
                if not len(slots):
                    break
            if not self.sampler.is_random:  # a restart would build the same again
                return result

    def by_grammar(self) -> Steps[Result]:
        from ..procedural import furnish, massing_of
        from ..procedural.brief import Brief, make_brief
        from ..procedural.plans import plan_blocks

        rng = Random(str(self.stream))

        def draw() -> Steps[tuple[Traits, Volume, tuple[Brief, tuple[Block, ...]]]]:
            yield Progress()
            brief = make_brief(self.wishes, rng)
            blocks = plan_blocks(brief, rng)
            volume = Volume(blocks)
            return measure_massing(blocks, volume, brief.type), volume, (brief, blocks)

        while True:
            _, volume, (brief, blocks) = yield from self._closest(draw)
            result = yield from self._result(*furnish(massing_of(blocks, volume, brief), brief, rng), brief.type)
            if result.report.sound or self.repairs == MAX_REPAIRS:
                return (yield from _reveal(result))
            self.repairs += 1

    def by_boxes(self) -> Steps[Result]:
        from ..procedural.boxes import box

        return (yield from _reveal((yield from self._result(*box(Random(self.seed)), None))))


def _slots_near(walk: Walk, faulty: Pieces) -> np.ndarray:
    gaps = np.abs(walk.points[walk.open, None] * CELL / 2 - faulty.positions[:: len(faulty) // 200 + 1])
    return walk.open[(gaps <= [2 * CELL, 2 * CELL, CELL / 2]).all(axis=2).any(axis=1)]


def _reveal(result: Result) -> Steps[Result]:
    pieces = result.building.pieces
    for count in range(0, len(pieces), _SLOTS_PER_STEP):
        yield Progress(
            partial(pieces.__getitem__, slice(count)),
            count / len(pieces),
            result.building.kit or "",
            result.building.massing,
        )
    return result


def checked_seed(seed: int) -> int:
    if not 0 <= seed <= MAX_SEED:
        raise MansardError(f"The seed must be between 0 and {MAX_SEED}")
    return seed


def _paper_steps(
    model: PaperModel, prompt: str, seeds: Sequence[int], sampler: Sampler, draft: PaperModel | None
) -> Steps[list[Result]]:
    sampling = continuations(model, prompt, seeds, sampler, draft)

    def progress(so_far: list[int]) -> Progress:
        return Progress(partial(tokens.decode, so_far[:]), len(so_far) / tokens.MAX_TOKENS)

    def steps() -> Steps[list[Result]]:
        made = yield from relay(sampling, progress)
        return [
            Result(Building(pieces, prompt, seed), check(pieces), Reading({}, ()), {}, 0, 0, excused=True)
            for pieces, seed in zip(made, seeds, strict=True)
        ]

    return steps()


def _only(steps: Steps[list[Result]]) -> Steps[Result]:
    return (yield from steps)[0]


def generation_steps(
    prompt: str,
    seed: int = 0,
    *,
    source: str = "model",
    sampler: Sampler | None = None,
    model: Path | str | None = None,
    backend: str = "numpy",
    draft: Path | str | None = None,
    blocks: Sequence[Block] = (),
) -> Steps[Result]:
    """Bad input is refused here, before the first step. `blocks` fixes the massing's shape."""
    if source not in SOURCES:
        raise MansardError(f"There is no source called {source!r}; choose from {', '.join(SOURCES)}")
    if blocks and source != "model":
        raise MansardError("Only the trained model can fill a blockout")
    seed, sampler = checked_seed(seed), sampler or Sampler()
    loaded, drafting = load_model(model, backend), draft_model(draft, model, backend)
    if isinstance(loaded, PaperModel) and source == "model" and not blocks:
        return _only(_paper_steps(loaded, prompt, [seed], sampler, drafting))
    job = _Job(prompt, seed, compact_model(model, backend), sampler, blocks)
    return {"model": job.by_model, "grammar": job.by_grammar, "boxes": job.by_boxes}[source]()


def generate(prompt: str, seed: int = 0, **options: Any) -> Result:
    """Run `generation_steps` to its end."""
    return finish(generation_steps(prompt, seed, **options))


def generate_many(prompt: str, seeds: Sequence[int], batch: int = 1, **options: Any) -> Iterator[Result]:
    """What `generate` gives for each seed. A model of the paper's layout decodes `batch` buildings side by side."""
    model = load_model(options.get("model"), options.get("backend", "numpy"))
    if not isinstance(model, PaperModel) or options.get("source", "model") != "model" or options.get("draft"):
        yield from (generate(prompt, seed, **options) for seed in seeds)
        return
    for first in range(0, len(seeds), batch):
        some = [checked_seed(seed) for seed in seeds[first : first + batch]]
        yield from finish(_paper_steps(model, prompt, some, options.get("sampler") or Sampler(), None))
