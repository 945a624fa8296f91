"""Regenerating and completing with the compact layout."""

from dataclasses import replace

import numpy as np

from ..brief.measuring import measure_shape
from ..building.file import Building
from ..graph import regions
from ..massing import Cells, Massing
from ..massing.outline import OPEN_ROOF
from ..networks.model import Model
from ..networks.sampling import Sampler
from ..pipeline.results import EditSteps
from ..slots.occupancy import Occupancy, marked
from .access import IS_WAY, with_standing_access
from .context import EditContext
from .gaps import widened
from .inference import InferredCells
from .refill import Editor, EditPlan

# The first attempts try a new roof and new stairs. The rest keep the old ones, which are known to fit.
_BOLD_ATTEMPTS = 3


def _unroofed(cells: Cells, occupancy: Occupancy) -> np.ndarray:
    low = cells.corners.min(axis=-1)
    height = np.where(cells.peak > low, low // 2 * 2 + 1, low)
    return (cells.storeys > 0) & (np.take_along_axis(occupancy.states[::2, ::2], height[..., None], 2)[..., 0] == 0)


def _whole_roofs(cells: Cells, unroofed: np.ndarray) -> np.ndarray:
    """The unroofed columns with no roof left beside them at their height."""
    whole = np.zeros_like(unroofed)
    for storeys in np.unique(cells.storeys[unroofed]):
        labels = regions(cells.storeys == storeys)
        whole |= (labels >= 0) & ~np.isin(labels, labels[~unroofed])
    return whole


def _reroofed(editor: Editor, massing: Massing, columns: np.ndarray) -> Massing:
    window = massing.cells.window
    opened = [
        block._replace(roof=OPEN_ROOF) if block.kind != "arch" and columns[window.area(block)].any() else block
        for block in massing.blocks
        if block.kind != "dormer" or not columns[window.area(block)].any()
    ]
    # Unless asked otherwise, a pitched roof stays pitched and a flat one flat.
    wishes = {**editor.wishes, "roof": editor.asked.get("roof", measure_shape(massing)["roof"])}
    if wishes["roof"] == "flat":
        wishes.pop("roof form", None)
    return replace(editor.planner, wishes=wishes).roofed(InferredCells(massing.cells, ~columns), massing.blocks, opened)


def regenerating(
    model: Model, building: Building, chosen: np.ndarray | None, prompt: str | None, seed: int, sampler: Sampler
) -> EditSteps:
    yield 0.0
    context = EditContext(building)
    yield 0.0
    editor, completing = Editor(context, model, prompt, seed, sampler), chosen is None
    removed = np.zeros(len(building.pieces), bool) if chosen is None else chosen
    occupancy = Occupancy(context.pieces[~removed], context.window)
    near = widened(marked(context.window, context.occupancy.slots_taken(removed)))
    loses_a_way = IS_WAY[context.occupancy.piece_states[removed]].any()
    steered = "roof" in editor.asked

    def plan_for(attempt: int) -> EditPlan:
        massing, bold = editor.finished_massing(attempt), attempt < _BOLD_ATTEMPTS
        cells, region = massing.cells, None if completing else near
        # The columns to roof anew: with a roof in the prompt, any that are bare; or else whole roofs that were chosen.
        columns = _unroofed(cells, occupancy) & (completing or ~_unroofed(cells, context.occupancy))
        if not steered:
            columns = _whole_roofs(cells, columns) & (not completing)
        if bold and columns.any():
            reroofed = with_standing_access(_reroofed(editor, massing, columns), editor.whole)
            stranded = occupancy.expected_by(editor.order(massing)) & ~occupancy.expected_by(editor.order(reroofed))
            if steered or not stranded.any():
                massing, above = reroofed, np.zeros_like(near)
                above[::2, ::2] = columns[..., None] & (np.arange(near.shape[2]) >= 2 * cells.storeys[..., None])
                region = None if region is None else region | widened(above, (0, 1))
        if (loses_a_way and bold) or (completing and not bold):
            massing = with_standing_access(massing, occupancy)
        return EditPlan(massing, ~removed, region)

    return (yield from editor.refill(plan_for, another_take=not completing))
