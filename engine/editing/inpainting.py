"""Regenerate chosen pieces, or complete a building."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.traits import measure_massing
from ..building.file import Building
from ..catalogue import CELL
from ..errors import MansardError
from ..graph import regions
from ..massing import Massing
from ..massing.outline import OPEN_ROOF, blocks_for
from ..massing.volume import Volume
from ..networks.model import draft_model, load_model
from ..networks.sampling import Sampler
from ..paper.generation import continuations
from ..paper.model import PaperModel
from ..paper.tokens import MAX_TOKENS
from ..pipeline.generation import checked_seed
from ..slots.states import Slot
from ..soundness import check
from ..steps import finish, relay
from .gaps import marked, widened
from .refill import Edit, Editor, EditSteps, Plan
from .selection import Chosen, as_mask, in_box
from .site import Site, expected
from .standing import FLIGHTS, Standing, slot_mask
from .survey import Survey

# The first attempts try a new roof and new stairs. The rest keep the old ones, which are known to fit.
_BOLD_ATTEMPTS = 3
_WAYS = FLIGHTS | slot_mask(Slot.LADDER, Slot.GATE, Slot.DOOR)


def _unroofed(volume: Volume, standing: Standing) -> np.ndarray:
    low = volume.corners.min(axis=-1)
    height = np.where(volume.peak > low, low // 2 * 2 + 1, low)
    return (volume.storeys > 0) & (np.take_along_axis(standing.states[::2, ::2], height[..., None], 2)[..., 0] == 0)


def _whole_roofs(volume: Volume, unroofed: np.ndarray) -> np.ndarray:
    """The unroofed columns with no roof left beside them at their height."""
    whole = np.zeros_like(unroofed)
    for storeys in np.unique(volume.storeys[unroofed]):
        labels = regions(volume.storeys == storeys)
        whole |= (labels >= 0) & ~np.isin(labels, labels[~unroofed])
    return whole


def _reroofed(editor: Editor, massing: Massing, columns: np.ndarray) -> Massing:
    volume = Volume.of(massing)
    blocks = blocks_for(volume, ~columns) if massing.columns else massing.blocks
    opened = [block._replace(roof=OPEN_ROOF) if block.kind != "arch" else block for block in blocks]
    # Unless asked otherwise, a pitched roof stays pitched and a flat one flat.
    wishes = {**editor.wishes, "roof": editor.asked.get("roof", measure_massing(massing.blocks, volume, None)["roof"])}
    if wishes["roof"] == "flat":
        wishes.pop("roof form", None)
    planner = replace(editor.planner, wishes=wishes)
    survey = Survey(volume, ~columns)
    return planner.roofed(survey, [block for block in opened if block.kind != "dormer"])


def _continued(
    model: PaperModel, building: Building, kept: np.ndarray, prompt: str | None, seed: int, options: dict[str, Any]
) -> EditSteps:
    """As the paper does it: the pieces that stay are put in depth-first order, and the model goes on from them."""
    if not (prompt := prompt or building.prompt):
        raise MansardError("This model needs a prompt, and the building has none")
    draft = draft_model(options.get("draft"), options.get("model"), options.get("backend", "numpy"))
    sampling = continuations(model, prompt, [seed], options.get("sampler") or Sampler(), draft, building.pieces[kept])
    (new,) = yield from relay(sampling, lambda so_far: len(so_far) / MAX_TOKENS)
    made = replace(building, pieces=building.pieces[kept] + new, massing=None)
    return Edit(made, check(made.pieces), 0, kept, len(building.pieces) - len(kept), excused=True)


def inpainting_steps(
    building: Building, chosen: Chosen | None = None, prompt: str | None = None, seed: int = 0, **options: Any
) -> EditSteps:
    """Regenerate the chosen pieces or, with none given, complete the building."""
    removed = np.zeros(len(building.pieces), bool) if chosen is None else as_mask(chosen, building.pieces)
    if chosen is not None and not removed.any():
        raise MansardError(
            f"No piece is chosen, so there is nothing to regenerate. In a box, a cell is {CELL} units wide"
        )
    if isinstance(model := load_model(options.get("model"), options.get("backend", "numpy")), PaperModel):
        return (yield from _continued(model, building, np.flatnonzero(~removed), prompt, checked_seed(seed), options))
    yield 0.0
    site = Site(building)
    yield 0.0
    editor = Editor(site, prompt, seed, **options)
    standing = Standing(site.pieces[~removed])
    near = widened(marked(site.standing.sites[removed]))
    loses_a_way = _WAYS[site.standing.piece_states[removed]].any()
    steered = "roof" in editor.asked

    def plan_for(attempt: int) -> Plan:
        massing = editor.finished_massing(attempt)
        bold = attempt < _BOLD_ATTEMPTS
        volume, region = Volume.of(massing), None if chosen is None else near
        columns = _unroofed(volume, standing) & (chosen is None or ~_unroofed(volume, site.standing))
        if not steered:
            columns = _whole_roofs(volume, columns) & (chosen is not None)
        if bold and columns.any():
            before, massing = massing, editor.with_standing_ways(_reroofed(editor, massing, columns), editor.whole)
            stranded = expected(editor.walk(before), standing) & ~expected(editor.walk(massing), standing)
            if stranded.any() and not steered:
                massing, columns = before, columns & False
            above = np.zeros_like(near)
            above[::2, ::2] = columns[..., None] & (np.arange(near.shape[2]) >= 2 * volume.storeys[..., None])
            region = None if region is None else region | widened(above, (0, 1))
        if (loses_a_way and bold) or (chosen is None and not bold):
            massing = editor.with_standing_ways(massing, standing)
        return Plan(massing, ~removed, region)

    return (yield from editor.refill(plan_for, another_take=chosen is not None))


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
