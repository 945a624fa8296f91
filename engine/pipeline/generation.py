"""From a prompt to a checked building, as steps that an interface can show and cancel."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ..brief.document import Brief
from ..brief.reading import brief_for
from ..building.grid import Grid
from ..errors import MansardError
from ..massing import Block
from ..networks.sampling import Sampler
from ..steps import finish
from .job import Job
from .limits import MAX_SEED, checked_density, checked_seed
from .loading import load_model
from .results import Result, Steps

__all__ = ["MAX_SEED", "SOURCES", "generate", "generate_many", "generation_steps"]

SOURCES = ("model", "grammar", "boxes")


def _only(steps: Steps[list[Result]]) -> Steps[Result]:
    return (yield from steps)[0]


def generation_steps(
    prompt: str = "",
    seed: int = 0,
    *,
    brief: Brief | None = None,
    source: str = "model",
    sampler: Sampler | None = None,
    model: Path | str | None = None,
    backend: str = "numpy",
    draft: Path | str | None = None,
    blocks: Sequence[Block] = (),
    grid: Grid | None = None,
    density: float = 1.0,
) -> Steps[Result]:
    """Bad input is refused here, before the first step.

    With a `brief`, the prompt is only a label. `blocks` fixes the massing's shape, and `grid` its size.
    `density` scales the dressing that the brief does not ask for.
    """
    if source not in SOURCES:
        raise MansardError(f"There is no source called {source!r}; choose from {', '.join(SOURCES)}")
    if blocks and source != "model":
        raise MansardError("Only the trained model can fill a blockout")
    density = checked_density(density)
    seed, sampler, layout = checked_seed(seed), sampler or Sampler(), load_model(model, backend, draft)
    if source == "model" and not blocks and not grid:
        return _only(layout.generating(prompt, brief, [seed], sampler, density))
    job = Job(prompt, brief_for(prompt, brief), seed, layout.networks(), sampler, blocks, grid, density)
    return {"model": job.by_model, "grammar": job.by_grammar, "boxes": job.by_boxes}[source]()


def generate(prompt: str = "", seed: int = 0, **options: Any) -> Result:
    """Run `generation_steps` to its end."""
    return finish(generation_steps(prompt, seed, **options))


def generate_many(
    prompt: str,
    seeds: Sequence[int],
    batch: int = 1,
    *,
    brief: Brief | None = None,
    source: str = "model",
    sampler: Sampler | None = None,
    density: float = 1.0,
    **options: Any,
) -> Iterator[Result]:
    """What `generate` gives for each seed. A model of the paper's layout decodes `batch` buildings side by side."""
    if source != "model" or batch == 1:
        options |= {"brief": brief, "source": source, "sampler": sampler, "density": density}
        yield from (generate(prompt, seed, **options) for seed in seeds)
        return
    for first in range(0, len(seeds), batch):
        some = [checked_seed(seed) for seed in seeds[first : first + batch]]
        yield from finish(
            load_model(**options).generating(prompt, brief, some, sampler or Sampler(), checked_density(density))
        )
