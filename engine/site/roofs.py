"""The roofs of a building that fills an envelope: as that shows them, or else as suits the building."""

from collections.abc import Sequence
from math import atan, degrees
from random import Random

import numpy as np

from ..brief.document import Brief, value_at
from ..brief.ground import size_in_cells
from ..brief.wishes import type_to_build, wishes_of
from ..building.grid import Grid
from ..building_types import TYPES, styled
from ..building_types.declaration import BuildingType
from ..catalogue import CELL
from ..massing import Block
from ..massing.blocks import SIDES
from ..massing.roofs import MAX_RISE, form_of, slope_axis, step_of
from ..pipeline.conforming.draft import roofed
from ..procedural.roofs import CENTRAL_FORMS, LESSER_FORMS

_FLAT = 0.15  # metres
_MANSARD_RUN = 1.3
_PLAINER = 0.6  # of its misfit counts against a plain form
_PITCHES = (5, 80)


def _profiles(points: np.ndarray, half: complex, is_round: bool) -> dict[str, np.ndarray]:
    """Each form's height over points about a block's middle, as a share of its whole rise."""
    x, y = points.real / half.real, points.imag / half.imag
    if is_round:
        radius = np.hypot(x, y).clip(max=1)
        return {"conical": 1 - radius, "dome": np.sqrt(1 - radius**2)}
    inset = np.minimum(half.real - np.abs(points.real), half.imag - np.abs(points.imag))
    profiles = {"hipped": inset / min(half.real, half.imag), "mansard": (inset / _MANSARD_RUN).clip(max=1)}
    for ridge, across in (("x", np.abs(y).clip(max=1)), ("y", np.abs(x).clip(max=1))):
        profiles[f"gabled_{ridge}"], profiles[f"barrel_{ridge}"] = 1 - across, np.sqrt(1 - across**2)
        profiles[f"gambrel_{ridge}"] = np.interp(across, (0, 0.6, 1), (1, 0.66, 0))
    return profiles | {f"shed_{side}": (1 - way) / 2 for side, way in zip(SIDES, (x, y, -x, -y), strict=True)}


def roof_shown(block: Block, points: np.ndarray, rises: np.ndarray, half: complex) -> tuple[Block, float]:
    """With the roof that best fits some heights over its eaves, and how high that rises."""
    if np.median(rises) < _FLAT:
        return block._replace(roof="flat"), 0
    fits = []
    for name, profile in _profiles(points, half, block.shape != "square").items():
        rise = float(profile @ rises / max(profile @ profile, 1e-9))
        is_plain = not form_of(name).curve and name != "mansard"
        fits.append((float(np.linalg.norm(rise * profile - rises)) * (_PLAINER if is_plain else 1), name, rise))
    _, name, rise = min(fits)
    form, _, ridge = name.partition("_")
    return block._replace(roof=name) if form == "shed" else roofed(block, form, ridge), rise


def rising_by(block: Block, rise: float, grid: Grid) -> Block:
    """With the pitch that puts the top of its tiles so many metres over its eaves."""
    plan = block.x1 - block.x0, block.y1 - block.y0
    if not rise or block.roof == "flat":
        return block
    axis, is_shed = slope_axis(block.roof, *plan), block.roof.startswith("shed")
    ends = grid.to_metres((np.array([(block.x0, block.y0, 0), (block.x1, block.y1, 0)]) - 0.5) * CELL)
    cells = min(plan[axis] / (1 if is_shed else 2), MAX_RISE / step_of(block.roof, *plan) + 0.5 * (not is_shed))
    run = np.ptp(ends[:, axis]) * cells / plan[axis]
    return block._replace(
        pitch=round(np.clip(degrees(atan((rise - grid.slab / 2) / (run + grid.wall / 2))), *_PITCHES))
    )


def flat_topped_styles(brief: Brief) -> list[str]:
    """Those in which the brief's building may have a flat roof. With none, a plain box gets a pitched one."""
    name = type_to_build(brief)
    if wishes_of(brief).get("roof") == "pitched" or value_at(brief, "roof.form") == "conical":
        return []
    if style := brief.get("style"):
        return [style] * bool(styled(name, style).roofs.get("flat"))
    styles = [each for each in TYPES[name].styles if styled(name, each).roofs.get("flat")]
    return styles or list(TYPES[name].styles) * bool(TYPES[name].roofs.get("flat"))


def habitual_form(kind: BuildingType, rng: Random) -> str:
    """One of the type's roofs that the network leaves out unless it is asked for, as often as the type has it."""
    forms = {form: weight for form, weight in kind.roofs.items() if form != "flat"}
    form = rng.choices(list(forms), list(forms.values()))[0] if forms else ""
    return form if form and form not in CENTRAL_FORMS and form_of(form).pitch else ""


def of_one_form(blocks: Sequence[Block], left_open: Sequence[bool], form: str, ridge: str) -> tuple[Block, ...]:
    """The roofs that were left open take a form, or else that of the largest, whose ridge runs along any given axis."""
    chosen = [block for block, is_open in zip(blocks, left_open, strict=True) if is_open]
    if not chosen:
        return tuple(blocks)
    main = max(chosen, key=lambda block: block.area)
    if not form:
        form = form_of(main.roof).said
        # A hip would drain onto a party wall.
        form = "gabled" if ridge and form == "hipped" else form

    if form == "mansard" and min(min(size_in_cells(block)) for block in chosen) < 3:  # it would not meet a hip
        form = "hipped"

    def following(block: Block) -> Block:
        if block.shape != "square" and form not in ("flat", *CENTRAL_FORMS):
            return block._replace(roof="conical")
        if block == main:
            return roofed(block, form, ridge) if ridge or form != form_of(main.roof).said else block
        return roofed(block, LESSER_FORMS.get(form, form) if form != "shed" else form)

    return tuple(following(block) if is_open else block for block, is_open in zip(blocks, left_open, strict=True))
