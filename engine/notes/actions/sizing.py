"""Orders that change storeys, metres and pitch."""

import numpy as np

from ...brief.facts import counted
from ...brief.ground import ground_of, size_in_cells
from ...brief.roles import BODY, DOMES, with_role
from ...errors import MansardError
from ...looks.strokes import sides_of
from ...massing import Block
from ...massing.blocks import SIDES
from ...massing.roofs import form_of
from ...reshaping import (
    MoveFace,
    RaiseBlock,
    SetForm,
    SetSize,
)
from ..things import ACROSS, BLOCKS, Resize, Thing
from .massing import axis_of, body_of, changed, outward, reshapable, roofs_of
from .work import Doing, Needless, Work

_STEP, _PITCH_STEP, _PITCHES = 0.25, 12, (10, 75)


def _steps(resize: Resize, now: float, step: float, unit: float = 1) -> float:
    """The change in a measure, of which the resize's own unit is `unit`."""
    if resize.how == "times":
        return now * (resize.amount - 1)
    return resize.amount * (unit if resize.unit else step) - now * (resize.how == "to")


def whole_steps(change: float) -> int:
    return int(np.sign(round(change, 2)) * max(round(abs(change)), 1))


def _stands_on(block: Block, other: Block) -> bool:
    own, under = ground_of(block), ground_of(other)
    return own < under or (own == under and block.storeys > other.storeys)


def _raised(work: Work, blocks: list[Block], resize: Resize) -> Doing:
    """A building rises by its main block, and by those that are as high or stand on it."""
    main = work.blocks.blocks[0]
    blocks = blocks or [each for each in body_of(work) if each.storeys == main.storeys or _stands_on(each, main)]
    per_unit = 1 / work.building.grid.storeys[-1] if resize.unit == "metres" else 1
    changes = []
    for block in (each for each in blocks if not any(_stands_on(each, other) for other in blocks)):
        top = max(each.storeys for each in blocks if ground_of(each) <= ground_of(block))
        changes.append(RaiseBlock(block.name, whole_steps(_steps(resize, top, max(1, round(top / 5)), per_unit))))
    if not (changes := [change for change in changes if change.storeys]):
        raise Needless("It is that high already")
    return changed(work, blocks, changes, lambda _, block: counted(block.storeys, "storey"))


def _pitched(work: Work, blocks: list[Block], resize: Resize) -> Doing:
    if resize.unit in ("metres", "bays"):
        raise MansardError("A roof's height is set by its pitch, in degrees")
    sloping = [b for b in blocks if b.roof not in ("flat", "mansard") and not form_of(b.roof).curve] or blocks
    changes = []
    for block in sloping:
        if not (now := work.blocks.pitch(block.name)) and resize.amount < 0:
            raise Needless("It is flat already")
        pitch = round(now + _steps(resize, now, _PITCH_STEP if now else 3 * _PITCH_STEP))
        changes.append(SetForm(block.name, pitch=pitch if resize.how == "to" else int(np.clip(pitch, *_PITCHES))))
    return changed(work, sloping, changes, lambda after, block: f"a pitch of {after.blocks.pitch(block.name)}°")


def _sized_whole(work: Work, resize: Resize) -> Doing:
    now, bay = dict(zip(("width", "depth", "height"), work.blocks.size(), strict=True)), work.building.grid.bay
    longer = max(("width", "depth"), key=now.__getitem__)
    names = {"size": ["width", "depth"], "length": [longer]}.get(resize.dimension, [resize.dimension])
    if resize.dimension == "length":
        work.remarks.append(f"took its length as its {longer}, which is the longer side")
    unit, steps = bay if resize.unit == "bays" else 1, {n: bay * max(1, round(_STEP * now[n] / bay)) for n in names}
    wanted = {name: now[name] + _steps(resize, now[name], steps[name], unit) for name in names}
    if all(abs(wanted[name] - now[name]) < 0.05 for name in names):
        raise Needless("It has that size already")
    work = yield from work.reshaped(SetSize(**wanted))
    width, depth, height = work.blocks.size()
    return work, f"it is {height:.1f} m high" if "height" in names else f"it is {width:.1f} m wide, {depth:.1f} m deep"


def _axes(work: Work, block: Block, resize: Resize) -> list[int]:
    """A square tower stays square. A round block does so by itself."""
    cells = size_in_cells(block)
    if cells[0] == cells[1] and (block.shape != "square" or form_of(block.roof).curve in DOMES):
        return [0]
    if cells[0] == cells[1] and block.kind == "tower" and not resize.unit:
        return [0, 1]
    stands_out = block != work.blocks.blocks[0] and block.kind != "porch"
    length = axis_of(work, block) if stands_out else int(np.argmax(cells))
    return {"width": [0], "depth": [1], "length": [length]}.get(resize.dimension, [0, 1])


def _metres_of(work: Work, block: Block) -> str:
    grid = work.building.grid
    return "{:.1f} x {:.1f} m".format(*np.multiply(size_in_cells(block), grid.bay) + grid.wall)


def _sized(work: Work, blocks: list[Block], resize: Resize) -> Doing:
    grid, changes, in_metres = work.building.grid, [], resize.unit == "metres"
    resize = resize._replace(amount=resize.amount - grid.wall * (in_metres and resize.how == "to"))
    for block in (each for each in blocks if not any(_stands_on(each, other) for other in blocks)):
        for axis in (axes := _axes(work, block, resize)):
            change = _steps(resize, cells := size_in_cells(block)[axis], 1, 1 / grid.bay if in_metres else 1)
            if (step := round(change) if resize.how == "to" else whole_steps(change)) and (
                cells + step > 0 or not axes[1:]
            ):
                changes.append(MoveFace(block.name, outward(work, block, axis), step))
    if not changes:
        raise MansardError(f"A block grows by whole bays of {grid.bay:.1f} m, and is at least one across")
    return changed(work, blocks, changes, _metres_of)


def _side_of(work: Work, thing: Thing) -> str | None:
    """That is to be pushed out or in: the one that is named, or that all the selected walls face."""
    turns = np.unique(sides_of(work.items)[work.selection])
    faced = [SIDES[turns[0]]] if len(turns) == 1 and turns[0] >= 0 else []
    return next((side for side in (*thing.sides, *faced) if side in SIDES), None)


def resized(work: Work, thing: Thing, resize: Resize) -> Doing:
    blocks, everything, is_roof = reshapable(work, thing), work.blocks.blocks, thing.kind in ("roof", "spire")
    if resize.dimension == "pitch" or (is_roof and resize.dimension in ("height", "size") and resize.unit != "storeys"):
        return _pitched(work, roofs_of(work, thing, blocks), resize)
    is_a_push = resize.dimension in ("", "length") or (resize.dimension == "size" and thing.sides)
    if is_a_push and thing.kind in ("", "walls") and (side := _side_of(work, thing)):
        # "Stretch the front to 30 m" gives that wall's own length.
        resize = resize._replace(dimension=ACROSS[SIDES[SIDES.index(side) - (resize.how == "to")]])
    if not resize.dimension:
        raise MansardError("Say whether that is its width, depth or height")
    if thing.kind == "storey" and resize.unit != "storeys":
        raise MansardError("A note cannot resize one storey")
    is_whole = not blocks or {*blocks} >= {*with_role(everything, *BODY, "tower")}
    is_whole = is_whole or (blocks == [everything[0]] and thing.kind not in BLOCKS)
    if resize.dimension == "height" and not (is_whole and (resize.unit, resize.how) == ("metres", "to")):
        return _raised(work, blocks, resize)
    return _sized_whole(work, resize) if is_whole else _sized(work, blocks, resize)
