"""Regenerate chosen pieces, or complete a building."""

from collections.abc import Sequence
from typing import Any

from ..building.file import Building
from ..building.pieces import Pieces
from ..catalogue import CELL
from ..errors import MansardError
from ..networks.sampling import Sampler
from ..pipeline.limits import checked_seed
from ..pipeline.loading import load_model
from ..pipeline.results import Edit, EditSteps
from ..steps import finish
from .dressing import with_dressing_retaken, with_missing_dressing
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
    dressing: Chosen = (),
    **options: Any,
) -> EditSteps:
    """Regenerate the chosen pieces or, with none given, complete the building.

    To complete it with `move_aside`, pieces that leave no sound fill are removed, unless they are `locked`.
    The chosen items of `dressing` are placed anew along with the pieces.
    """
    removed = None if chosen is None else as_mask(chosen, building.pieces)
    if removed is not None and not removed.any():
        raise MansardError(
            f"No piece is chosen, so there is nothing to regenerate. In a box, a cell is {CELL} units wide"
        )
    model, seed = load_model(**options), checked_seed(seed)

    def steps(standing: Building) -> EditSteps:
        return model.inpainting(standing, removed, prompt, seed, sampler or Sampler())

    def with_dressing(work: EditSteps, items: Pieces) -> EditSteps:
        edit = yield from work
        return with_missing_dressing(edit) if removed is None else with_dressing_retaken(edit, items, seed)

    aside = move_aside and removed is None
    work = moving_aside(building, as_mask(locked, building.pieces), steps) if aside else steps(building)
    return with_dressing(work, building.dressing[as_mask(dressing, building.dressing)])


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
