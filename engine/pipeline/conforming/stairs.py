"""Room for a stair, where the rules have left a floor too thin for one."""

from ...brief.ground import size_in_cells
from ...brief.roles import BODY, CLOSED
from ...massing import REACH, Block
from ...massing.circulation import Circulation
from .access import massing_of
from .draft import Draft


def _stranded(draft: Draft, blocks: tuple[Block, ...]) -> int:
    """How many cells of the body's upper floors no stair could reach."""
    massing = massing_of(blocks)
    circulation = Circulation(massing)
    while ways := circulation.options():
        circulation.add(ways[0])
    towers = massing.cells.window.covered_by(block for block in blocks[1:] if block.kind == "tower")
    return int(circulation.stranded[~towers, 1:].sum())


def _deepened(block: Block, draft: Draft) -> Block:
    """By a cell across its lesser span, outward."""
    (width, depth), (_, x1, _, y1) = size_in_cells(block), draft.bounds(*CLOSED)
    if depth <= width:
        return (
            block._replace(y1=y1 + 1)
            if block.y1 == y1 and block.y0 > draft.bounds(*CLOSED)[2]
            else block._replace(y0=block.y0 - 1)
        )
    return block._replace(x1=x1 + 1) if block.x1 == x1 else block._replace(x0=block.x0 - 1)


def make_room_for_a_stair(draft: Draft) -> None:
    """As curtain walls need, once they have lost their towers."""
    x0, x1, y0, y1 = draft.bounds(*CLOSED)
    thin = [block for block in draft.having(*BODY) if block.storeys > 1 and min(size_in_cells(block)) == 1]
    if not thin or max(x1 - x0, y1 - y0) >= 2 * REACH or "units" in draft.brief:
        return
    stranded = _stranded(draft, draft.blocks)
    for block in thin:
        trial = tuple(_deepened(each, draft) if each == block else each for each in draft.blocks)
        if stranded and (fewer := _stranded(draft, trial)) < stranded:
            draft.blocks, stranded = trial, fewer
