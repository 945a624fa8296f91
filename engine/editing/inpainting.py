"""Regenerate chosen pieces, or complete a building."""

from collections.abc import Sequence
from typing import Any

from ..building.file import Building
from ..catalogue import CELL
from ..errors import MansardError
from ..networks.sampling import Sampler
from ..pipeline.limits import checked_seed
from ..pipeline.loading import load_model
from ..pipeline.results import Edit, EditSteps
from ..steps import finish
from .moving_aside import moving_aside
from .selection import Chosen, as_mask, in_box


def inpainting_steps(
    building: Building,
    chosen: Chosen | None = None,
    prompt: str | None = None,
    seed: int = 0,
    *,
    sampler: Sampler | None = None,
    move_aside: bool = False,
    locked: Chosen = (),
    **options: Any,
) -> EditSteps:
    """Regenerate the chosen pieces or, with none given, complete the building.

    To complete it with `move_aside`, pieces that leave no sound fill are removed, unless they are `locked`.
    """
    removed = None if chosen is None else as_mask(chosen, building.pieces)
    if removed is not None and not removed.any():
        raise MansardError(
            f"No piece is chosen, so there is nothing to regenerate. In a box, a cell is {CELL} units wide"
        )
    model, seed = load_model(**options), checked_seed(seed)

    def steps(standing: Building) -> EditSteps:
        return model.inpainting(standing, removed, prompt, seed, sampler or Sampler())

    if move_aside and removed is None:
        return moving_aside(building, as_mask(locked, building.pieces), steps)
    return steps(building)


def inpaint(
    building: Building,
    chosen: Chosen | None = None,
    prompt: str | None = None,
    seed: int = 0,
    *,
    box: Sequence[float] | None = None,
    **options: Any,
) -> Edit:
    """Run `inpainting_steps` to its end. A `box` chooses the pieces whose centres lie in it."""
    if box is not None:
        chosen = in_box(building.pieces, box)
    return finish(inpainting_steps(building, chosen, prompt, seed, **options))
