"""Which blocks a thing is: those that are selected, or else those that it names."""

import numpy as np

from ...brief.block_parts import BLOCK_PARTS, BlockPart, parts_among
from ...brief.ground import bounds_of, ground_of, sides_of
from ...catalogue import CELL
from ...errors import MansardError
from ...looks.blocks import blocks_at
from ...massing import Block
from ...massing.blocks import CLOSED_KINDS
from ..things import BLOCKS, Thing
from .kinds import named
from .work import Work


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
    whole = bounds_of(ground_of(*blocks))
    each = [BlockPart((block,), ground_of(block), sides_of(ground_of(block), whole)) for block in blocks]
    if thing.kind in ("main", "room"):
        return each[:1]
    if thing.kind == "block":
        # "The left one" is a tower or a wing, before it is a range of the body.
        sided = [
            part for kind in ("tower", "wing") for part in parts_among(blocks, kind) if thing.sides and part.blocks
        ]
        return [part for part in sided if set(thing.sides) <= part.sides] or each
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
        if ("pick", "other") in thing.marks:
            parts = [part for part in parts if part not in own]
        elif own:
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
            if thing.sides and thing.kind == "wing":
                work.remarks.append(f"took the {named(thing)} as all {len(parts)} on that side")
                return parts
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


def items_in(work: Work, blocks: list[Block]) -> np.ndarray:
    mask = np.isin(blocks_at(work.building, work.items), [each.name for each in blocks if each.kind in CLOSED_KINDS])
    for block in (each for each in blocks if each.kind not in CLOSED_KINDS):
        cells = (work.items.positions - work.blocks.origin) / CELL + (0.5, 0.5, 0)
        over = ((cells[:, :2] >= (block.x0, block.y0)) & (cells[:, :2] <= (block.x1, block.y1))).all(axis=1)
        mask |= np.append(work.blocks.pieces(block.name), work.of_dressing(over))
    return mask
