"""The massing that conformed blocks make, with the ways through it that rules decide."""

from dataclasses import replace

from ...brief.ground import ground_of
from ...brief.roles import BODY, standing_on_roofs, with_role
from ...massing import Block, Massing
from ...massing.cells import HALL
from .rows import with_row_access


def massing_of(blocks: tuple[Block, ...]) -> Massing:
    """A drum or a tower that stands on the roof has no floors, since the main stair may be in the way of its own."""
    massing, body = Massing.of(blocks), with_role(blocks, *BODY)
    use = massing.cells.use.copy()
    for block in standing_on_roofs(blocks):
        roof = max(each.storeys for each in body if ground_of(each) & ground_of(block))
        use[*massing.cells.window.area(block), roof : block.storeys] = HALL
    return with_row_access(replace(massing, cells=replace(massing.cells, use=use)))
