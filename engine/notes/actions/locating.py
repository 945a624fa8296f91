"""Which pieces and dressing a thing is: those that are selected, or else those that it names."""

import numpy as np

from ...brief.block_parts import BLOCK_PARTS
from ...catalogue import CELL, CLASS_NAMES, IS_DRESSING, IS_ROOF, IS_SLAB, class_mask
from ...conditions.kinds import IS_OUTER_WALL
from ...dressing.finding import extent_of, whereabouts
from ...dressing.space import IS_RULED, feet_of
from ...errors import MansardError
from ...looks.strokes import sides_of as sides_faced
from ...looks.strokes import storeys_of
from ...massing.blocks import SIDES
from ..things import BLOCKS, SURFACES, TOP, UPPER, WHOLE, Thing
from .blocks import blocks_meant, items_in, selected_blocks
from .kinds import classes_of, named
from .work import Work

_POINTED_AT = ("walls", "window", "door", "chimney", "dormer", "balcony")  # "this" one has to be selected


def is_roof(work: Work) -> np.ndarray:
    """A floor with nothing over it is a flat roof."""
    classes, positions = work.items.classes, work.items.positions
    sheets = (IS_ROOF | IS_SLAB)[classes] & ~IS_DRESSING[classes]
    _, columns = np.unique(np.rint(positions[:, :2] / (CELL / 2)) @ [1, 1 << 20], return_inverse=True)
    tops = np.full(len(classes), -np.inf)
    np.maximum.at(tops, columns[sheets], positions[sheets, 2])
    return sheets & (
        IS_ROOF[classes] | ((positions[:, 2] == tops[columns]) & (storeys_of(work.building, work.items) > 1))
    )


def _on_side(work: Work, mask: np.ndarray, side: str) -> np.ndarray:
    """What is in a wall is on the side that it faces, and anything else where it stands."""
    items, faced = work.items, sides_faced(work.items)
    faced = np.where(class_mask("chimney", "great_chimney")[items.classes], -1, faced)
    facing = mask & (faced == SIDES.index(side)) if side in SIDES else np.zeros_like(mask)
    extent = extent_of(work.building.pieces)
    x, y, _ = ((items.positions - extent[0]) / np.ptp(extent, axis=0).clip(min=1)).T
    toward = {"left": x < 0.45, "right": x > 0.55, "back": y < 0.45, "front": y > 0.55, "centre": abs(x - 0.5) < 0.15}
    lying = toward.get(side, np.zeros_like(mask))
    for row in np.flatnonzero(mask & IS_RULED[items.classes]) if side not in toward else ():
        own = items[row : row + 1]
        lying[row] = side in whereabouts(CLASS_NAMES[own.classes[0]], feet_of(own)[0], own.turns[0], extent)[0]
    if side == "top":
        storeys = storeys_of(work.building, items)
        lying |= (storeys == 0) | (storeys >= storeys[mask].max(initial=0))
    # "The left window" of a front is one that lies to the left.
    return facing | (mask & lying & (faced < 0)) if facing.any() else mask & lying


def within(work: Work, thing: Thing, mask: np.ndarray) -> np.ndarray:
    """Those of some items that are on its storey and its sides."""
    storeys = storeys_of(work.building, work.items)
    top = storeys[mask & IS_OUTER_WALL[work.items.classes]].max(initial=0) or storeys[mask].max(initial=0)
    if thing.storey:
        mask = mask & (
            storeys > 1 if thing.storey == UPPER else storeys == (top if thing.storey == TOP else thing.storey)
        )
    for side in sorted(thing.sides, key=lambda side: side != "front"):
        mask = _on_side(work, mask, side)
    return mask


def near(work: Work, others: np.ndarray, reach: float = 0.55) -> np.ndarray:
    """The items within so many cells of some others."""
    gaps = np.abs(work.items.positions[:, None] - work.items.positions[others][:200]).max(axis=2)
    return (gaps <= reach * CELL).any(axis=1)


def region_of(work: Work, thing: Thing) -> np.ndarray:
    """All that is at its host, or is selected, or else all."""
    if thing.host and thing.host.kind not in WHOLE:
        host = located(work, thing.host)
        if thing.host.pointed and thing.host.kind == "walls":
            return host
        is_large = thing.host.kind in (*BLOCKS, *SURFACES, *BLOCK_PARTS, "storey")
        return host | near(work, host) if not is_large or thing.host.kind in ("walls", "roof") else host
    is_whole = thing.every or (thing.host and (thing.host.kind or thing.host.every)) or not work.selection.any()
    return np.ones(len(work.items), bool) if is_whole else work.selection


def _of_selection(work: Work, thing: Thing, own: np.ndarray) -> np.ndarray:
    """Those of its kind that are selected; or else beside the selection, or on its blocks; or none."""
    chosen, is_one_wall = within(work, thing, own & work.selection), thing.pointed and not thing.plural
    # One click on a roof means that block's roof, and "the walls" are more than the one that was clicked.
    is_wider = work.selection.sum() == 1 and (thing.kind == "roof" or (thing.kind in SURFACES and not is_one_wall))
    if chosen.any() and not is_wider:
        return chosen
    if thing.pointed and thing.kind not in SURFACES:
        return own & near(work, work.selection)
    return within(work, thing, own & items_in(work, selected_blocks(work)))


def _of_kind(work: Work, thing: Thing) -> np.ndarray:
    kind = "walls" if thing.kind in ("trim", "timber") else thing.kind
    if kind != "roof" and not classes_of(kind).any():
        raise MansardError(f"A note cannot do that to a {named(thing)}")
    own, region = is_roof(work) if kind == "roof" else work.are(kind), region_of(work, thing)
    if thing.new:
        return own & (work.items.found_in((work.before or work).items) < 0)
    if region is not work.selection:
        own &= region
    elif (chosen := _of_selection(work, thing, own)).any():
        return chosen
    found = within(work, thing, own)
    is_unplaced = not (thing.sides or thing.host) and (work.selection.any() or not thing.plural)
    if thing.pointed and found.sum() > 1 and kind in _POINTED_AT and is_unplaced:
        raise MansardError(f"Select the {kind.removesuffix('s')} first, or say where it is")
    return found


def located(work: Work, thing: Thing) -> np.ndarray:
    """A mask of its pieces and dressing, less what the note spares. Raises MansardError if there is none."""
    if thing.kind in (*WHOLE, "storey", "piece"):
        is_selected = work.selection.any() and thing.kind != "building" and not thing.every and not thing.host
        if thing.kind == "piece" and not is_selected:
            raise MansardError("Select it first")
        mask = work.selection if is_selected else region_of(work, thing._replace(every=not thing.host))
        if thing.kind == "storey" and is_selected:
            storeys = storeys_of(work.building, work.items)
            mask = np.ones_like(mask) if thing.storey else np.isin(storeys, storeys[mask])
        mask = within(work, thing, mask)
    elif (thing.kind in (*BLOCKS, *BLOCK_PARTS) and thing.kind != "columns") or thing.name == "nave":
        mask = within(work, Thing(storey=thing.storey), items_in(work, blocks_meant(work, thing)))
        mask &= is_roof(work) if thing.kind in ("dome", "spire") else True
    else:
        mask = _of_kind(work, thing)
    if not mask.any():
        raise MansardError(f"It has no {named(thing)}")
    return mask & ~spared_by(work, thing)


def spared_by(work: Work, thing: Thing) -> np.ndarray:
    """The places, and the others of its kind, that the note says to leave."""
    spared, whole = np.zeros(len(work.items), bool), work.unselected()
    for other in work.spared:
        is_placed = other.sides or other.storey or other.host or other.kind in BLOCKS
        # One block that is named needs no others spared, as in "the right tower, but not the left one".
        is_a_sibling = thing.kind in BLOCKS and other.kind in ("", thing.kind) and not thing.plural
        if other.pointed and not (other.kind or thing.pointed):  # "leave this alone"
            spared |= work.selection
        elif is_placed and other != thing and not is_a_sibling:
            try:
                spared |= located(whole, other._replace(plural=True))
            except MansardError:  # nothing to spare
                continue
    return spared
