"""Dropping the blocks that a change has cut off or buried."""

from collections.abc import Sequence

from ...brief.ground import around, ground_of, notches_of
from ...massing import Block
from ...massing.blocks import CLOSED_KINDS


def _joined(blocks: list[Block]) -> list[Block]:
    """Without those that stand apart from the first."""
    joined, loose = blocks[:1], [block for block in blocks[1:] if block.kind in (*CLOSED_KINDS, "porch")]
    while True:
        ground = ground_of(*joined)
        ground |= around(ground)
        if not (near := [each for each in loose if ground_of(each) & ground]):
            return [block for block in blocks if block not in loose]
        joined, loose = joined + near, [each for each in loose if each not in near]


def _shows(block: Block, others: list[Block]) -> bool:
    own, closed = ground_of(block), [each for each in others if each.kind in CLOSED_KINDS]
    built, higher = ground_of(*closed), ground_of(*(each for each in closed if each.storeys > block.storeys))
    if block.kind == "arch":
        has_piers = not ground_of(others[0]) <= own
        return has_piers and own & higher == own & built and bool(around(own & higher) - built)
    if block.kind == "dormer":
        return own <= built
    if block.kind == "porch":
        covered = own | ground_of(*(each for each in others if each.kind == "porch"))
        roofs_a_courtyard = any(not opens and notch & own and notch <= covered for notch, opens in notches_of(built))
        return not own <= built and not roofs_a_courtyard
    is_repeated = any(
        (each.storeys, each.roof) == (block.storeys, block.roof) and own <= ground_of(each) for each in closed
    )
    return not own <= higher and not is_repeated


def tidied_blocks(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """The first always stays."""
    kept = _joined(list(dict.fromkeys(block for block in blocks if block.area)))
    for block in kept[:0:-1]:
        if not _shows(block, [each for each in kept if each != block]):
            kept.remove(block)
    return tuple(kept)
