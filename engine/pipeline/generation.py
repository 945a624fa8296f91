"""From a prompt to a checked building, as steps that an interface can show and cancel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..brief.document import Brief
from ..brief.reading import brief_for
from ..building.file import is_kit_file, kit_meant
from ..building.grid import Grid
from ..errors import MansardError
from ..furnishing import furnishing
from ..furnishing.settings import checked_furniture, with_settings
from ..massing import Block
from ..networks.sampling import Sampler
from ..own_kits.job import KitJob
from ..own_kits.stock import Stock, read_stock
from ..restyling.dressing import type_of
from ..steps import finish, showing
from .compact_layout import CompactLayout
from .job import Job
from .limits import MAX_SEED, checked_density, checked_seed
from .loading import load_model
from .results import Progress, Result, Steps

__all__ = ["MAX_SEED", "SOURCES", "generate", "generate_many", "generation_steps"]

SOURCES = ("model", "grammar", "boxes")


def _only(steps: Steps[list[Result]]) -> Steps[Result]:
    return (yield from steps)[0]


def _furnished(result: Result, furniture: float, lights: bool) -> Steps[Result]:
    steps = furnishing(with_settings(result.building, furniture, lights or None), type_of(result.building))
    return result.with_building((yield from showing(Progress(fraction=1), steps)))


def _furnishing(steps: Steps[Result], furniture: float, lights: bool) -> Steps[Result]:
    """Last of all, so that no draft that is set aside pays for it."""
    return (yield from _furnished((yield from steps), furniture, lights))


def _in_kit(steps: Steps[Result], kit: Path | str | Stock) -> Steps[Result]:
    result = yield from steps
    return replace(
        result, building=replace(result.building, kit=kit.name if isinstance(kit, Stock) else kit_meant(kit))
    )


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
    furniture: float = 1.0,
    lights: bool = False,
    kit: Path | str | Stock | None = None,
) -> Steps[Result]:
    """Bad input is refused here, before the first step.

    With a `brief`, the prompt is only a label. `blocks` fixes the massing's shape, and `grid` its size.
    `density` scales the dressing that the brief does not ask for, and `furniture` what is in the rooms: 0 is none.
    With `lights`, lamps have real lights. An own `kit`, or its file, sets the grid and what there is to build with.
    """
    if source not in SOURCES:
        raise MansardError(f"There is no source called {source!r}; choose from {', '.join(SOURCES)}")
    if blocks and source != "model":
        raise MansardError("Only the trained model can fill a blockout")
    density, furniture = checked_density(density), checked_furniture(furniture)
    seed, sampler, layout = checked_seed(seed), sampler or Sampler(), load_model(model, backend, draft)
    stock = read_stock(kit) if isinstance(kit, Path | str) and is_kit_file(kit) else kit
    sets_the_grid = isinstance(stock, Stock) and stock.storey and isinstance(layout, CompactLayout)
    if source == "model" and not (blocks or grid or sets_the_grid):
        steps = _only(layout.generating(prompt, brief, [seed], sampler, density))
    else:
        given = prompt, brief_for(prompt, brief), seed, layout.networks(), sampler, blocks, grid, density
        job = KitJob(stock, *given) if isinstance(stock, Stock) and sets_the_grid else Job(*given)
        steps = {"model": job.by_model, "grammar": job.by_grammar, "boxes": job.by_boxes}[source]()
    return _furnishing(_in_kit(steps, stock) if stock else steps, furniture, lights)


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
    furniture: float = 1.0,
    lights: bool = False,
    **options: Any,
) -> Iterator[Result]:
    """What `generate` gives for each seed. A model of the paper's layout decodes `batch` buildings side by side."""
    if source != "model" or batch == 1 or options.get("kit"):
        options |= {"brief": brief, "source": source, "sampler": sampler, "density": density}
        options |= {"furniture": furniture, "lights": lights}
        yield from (generate(prompt, seed, **options) for seed in seeds)
        return
    options.pop("kit", None)
    for first in range(0, len(seeds), batch):
        some = [checked_seed(seed) for seed in seeds[first : first + batch]]
        steps = load_model(**options).generating(prompt, brief, some, sampler or Sampler(), checked_density(density))
        yield from (finish(_furnished(result, furniture, lights)) for result in finish(steps))
