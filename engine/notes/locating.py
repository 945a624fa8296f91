"""Which blocks, pieces and dressing a thing is: those that are selected, or else those that it names."""

import numpy as np

from ..brief.block_parts import BLOCK_PARTS, BlockPart, parts_among
from ..brief.ground import bounds_of as bounds
from ..brief.ground import ground_of, sides_of
from ..catalogue import CELL, CLASS_NAMES, IS_DRESSING, IS_ROOF, IS_SLAB, Tag, class_mask, tagged
from ..catalogue.dressing import ENTRIES, NARROWER
from ..conditions.kinds import IS_INNER, IS_OUTER_WALL
from ..dressing.finding import extent_of, whereabouts
from ..dressing.kinds import KINDS
from ..dressing.space import IS_RULED, feet_of
from ..errors import MansardError
from ..fittings.finding import CLASSES
from ..looks.blocks import blocks_at
from ..looks.strokes import sides_of as sides_faced
from ..looks.strokes import storeys_of
from ..massing import Block
from ..massing.blocks import CLOSED_KINDS, SIDES
from .clauses import TOP, UPPER
from .things import BLOCKS, SURFACES, WHOLE, Thing
from .work import Work

_WITH_IT = {"chimney": ("flue", "great_flue"), "barn door": ("upper_barn_door", "upper_wide_barn_door")}
_MOST_LISTED = 3
_IS_GABLE = tagged(Tag.GABLE)
_CLASSES = {
    "walls": IS_OUTER_WALL | _IS_GABLE,
    "window": tagged(Tag.WINDOW) & ~tagged(Tag.DOOR) & ~IS_DRESSING,
    "door": tagged(Tag.DOOR) & ~IS_INNER & ~IS_DRESSING & ~class_mask("garage_door"),
    "columns": tagged(Tag.COLUMN) & ~IS_DRESSING,
    "arch": tagged(Tag.ARCH) & ~IS_DRESSING,
    "hole": np.array(["breached" in name for name in CLASS_NAMES]) & ~IS_DRESSING,
    "dressing": IS_RULED,
    "furniture": tagged(Tag.FURNITURE),
}


def classes_of(kind: str) -> np.ndarray | None:
    """A mask of the classes that make a kind of part. None for a kind that is no matter of class."""
    if kind in _CLASSES:
        return _CLASSES[kind]
    if kind in CLASSES:
        return class_mask(*CLASSES[kind], *_WITH_IT.get(kind, ()))
    kinds = (kind, *NARROWER.get(kind, ()))
    return class_mask(*(name for name, entry in ENTRIES.items() if entry.kind in kinds)) if kind in KINDS else None


def named(thing: Thing) -> str:
    noun = thing.name if thing.kind in ("room", "furniture") and thing.name else thing.kind or "building"
    host = f" on the {named(thing.host)}" if thing.host and thing.host.kind not in WHOLE else ""
    storey = {0: "", TOP: " on the top storey", UPPER: " upstairs"}.get(thing.storey, f" on storey {thing.storey}")
    return " ".join([*thing.sides, noun]) + storey + host


def listed(labels: list[str]) -> str:
    if len(labels) > _MOST_LISTED:
        return f"{labels[0]} and {len(labels) - 1} more blocks"
    return " and ".join(filter(None, [", ".join(labels[:-1]), *labels[-1:]]))


def selected_blocks(work: Work) -> list[Block]:
    """Those that hold a fair share of the selection: a tower's own pieces touch its neighbour."""
    standing, owners = work.blocks, work.blocks.owners[work.chosen]
    if not (owners >= 0).any():
        return [standing.at(point) for point in work.items.positions[work.selection][:1]]
    counts, sizes = (np.bincount(each[each >= 0], minlength=len(standing.blocks)) for each in (owners, standing.owners))
    return [
        block
        for block, count, size in zip(standing.blocks, counts, sizes, strict=True)
        if count and (count == counts.max() or 3 * count > size)
    ]


def _parts(work: Work, thing: Thing) -> list[BlockPart]:
    blocks = work.blocks.blocks
    whole = bounds(ground_of(*blocks))
    each = [BlockPart((block,), ground_of(block), sides_of(ground_of(block), whole)) for block in blocks]
    if thing.kind in ("main", "room"):
        return each[:1]
    if thing.kind == "block":
        return each
    parts = [part for part in parts_among(blocks, thing.kind) if part.blocks]
    if thing.kind == "wing" and not any(set(thing.sides) <= part.sides for part in parts):
        parts += [part for part in each[1:] if part.blocks[0].kind in ("body", "hall")] if thing.sides else []
    # A lighthouse is its own tower.
    is_a_tower = blocks[0].kind == "tower" or blocks[0].storeys > 2 * blocks[0].area ** 0.5
    return parts or each[:1] * (thing.kind == "tower" and is_a_tower)


def _marked(parts: list[BlockPart], marks: dict[str, str]) -> list[BlockPart]:
    def size(part: BlockPart) -> tuple[int, int]:
        return max(block.storeys for block in part.blocks), len(part.ground)

    parts = [part for part in parts if marks.get("shape") in (None, part.shape)] or parts
    sign = {"most": "+", "main": "+", "least": "-"}.get(marks.get("pick", ""), marks.get("degree", " ")[-1])
    best = (max if sign == "+" else min)(map(size, parts), default=None)
    return [part for part in parts if sign == " " or size(part) == best]


def parts_meant(work: Work, thing: Thing) -> list[BlockPart]:
    """Of a kind that is made of blocks. Raises MansardError if there is none, or several where one is meant."""
    parts = [part for part in _parts(work, thing) if set(thing.sides) <= part.sides]
    if thing.host and thing.host.kind in BLOCKS and thing.kind in ("dome", "spire"):
        parts = [part for part in parts if set(part.blocks) & set(blocks_meant(work, thing.host))]
    if thing.new:
        old = set((work.before or work).blocks.blocks)
        parts = [part._replace(blocks=new) for part in parts if (new := tuple(b for b in part.blocks if b not in old))]
    elif work.selection.any() and not thing.every:
        names = {block.name for block in selected_blocks(work)}
        own = [part for part in parts if any(block.name in names for block in part.blocks)]
        if thing.pointed and not own and len(parts) != 1 and thing.kind in ("tower", "wing"):
            own = [
                part
                for part in _parts(work, Thing("block"))
                if part.blocks[0].name in names - {work.blocks.blocks[0].name}
            ]
        if own:
            return own
    if not parts:
        raise MansardError(f"It has no {named(thing)}")
    parts = _marked(parts, dict(thing.marks))
    if thing.count and thing.count < len(parts):
        return parts[-thing.count :]
    if len(parts) > 1 and not (
        thing.plural or thing.every or thing.new or thing.kind in ("dome", "spire", "columns", "arcade")
    ):
        labels = [work.blocks.label(part.blocks[0].name) for part in parts]
        if len(largest := _marked(parts, {"pick": "most"})) > 1:
            raise MansardError(f"Which {thing.kind}? Select one, or name it: {', '.join(labels)}")
        work.remarks.append(f"of {len(parts)}, took the {named(thing)} as the largest")
        return largest
    return parts


def blocks_meant(work: Work, thing: Thing) -> list[Block]:
    """Those that it is, or is part of. None stands for the whole building."""
    if thing.kind in (*BLOCKS, *BLOCK_PARTS) or (thing.kind, thing.name) == ("room", "nave"):
        return list(dict.fromkeys(block for part in parts_meant(work, thing) for block in part.blocks))
    if thing.host:
        return blocks_meant(work, thing.host)
    return selected_blocks(work) if work.selection.any() and thing.kind != "building" and not thing.every else []


def _of_blocks(work: Work, blocks: list[Block]) -> np.ndarray:
    mask = np.isin(blocks_at(work.building, work.items), [each.name for each in blocks if each.kind in CLOSED_KINDS])
    for block in (each for each in blocks if each.kind not in CLOSED_KINDS):
        cells = (work.items.positions - work.blocks.origin) / CELL + (0.5, 0.5, 0)
        over = ((cells[:, :2] >= (block.x0, block.y0)) & (cells[:, :2] <= (block.x1, block.y1))).all(axis=1)
        mask |= np.append(work.blocks.pieces(block.name), work.of_dressing(over))
    return mask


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


def _of_kind(work: Work, thing: Thing) -> np.ndarray:
    kind = "walls" if thing.kind in ("trim", "timber") else thing.kind
    if (classes := classes_of(kind)) is None and kind != "roof":
        raise MansardError(f"A note cannot do that to a {named(thing)}")
    own = is_roof(work) if classes is None else classes[work.items.classes]
    if thing.new:
        return own & (work.items.found_in((work.before or work).items) < 0)
    if thing.host and thing.host.kind not in WHOLE:
        return within(work, thing, own & region_of(work, thing))
    if work.selection.any() and region_of(work, thing) is work.selection:
        # One click on a roof means that block's roof, and "the walls" are more than the one that was clicked.
        chosen = within(work, thing, own & work.selection)
        is_wider = work.selection.sum() == 1 and (
            kind == "roof" or (kind == "walls" and not (thing.pointed and not thing.plural))
        )
        if chosen.any() and not is_wider:
            return chosen
        if thing.pointed and not chosen.any() and (beside := own & near(work, work.selection)).any():
            return beside
        on_blocks = within(work, thing, own & _of_blocks(work, selected_blocks(work)))
        if on_blocks.any() and (kind in SURFACES or not thing.pointed):
            return on_blocks
    found = within(work, thing, own)
    if (
        thing.pointed
        and found.sum() > 1
        and kind not in ("roof", "dressing")
        and not (thing.plural and not work.selection.any())
    ):
        if kind in ("walls", "window", "door", "chimney", "dormer", "balcony") and not thing.sides:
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
        mask = within(work, Thing(storey=thing.storey), _of_blocks(work, blocks_meant(work, thing)))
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
        if is_placed and other != thing and not is_a_sibling:
            try:
                spared |= located(whole, other._replace(plural=True))
            except MansardError:  # nothing to spare
                continue
    return spared
