"""A building in the 25 official classes, for the official tools and for models of the paper's layout."""

from dataclasses import replace

import numpy as np

from ..building.file import Building
from ..building.grid import OFFICIAL_GRID
from ..building.pieces import NO_PIECES
from ..catalogue import CELL, IS_OFFICIAL, TWINS
from ..errors import MansardError
from ..massing import Block, Massing
from ..massing.cells import HALL, PORCH, ROOM
from ..massing.circulation import LADDER
from ..massing.outline import describing
from ..massing.roofs import RIDGE_HIP, form_of
from ..procedural.access import plan_access
from ..slots.legality import Legality
from ..slots.occupancy import Occupancy
from ..slots.order import SlotOrder
from ..slots.states import FILL_OF, IS_FACADE, KIN, LEGAL, POSES, STATE, STATE_NAMES, Slot
from .access import with_standing_access
from .context import EditContext

# (role, choice): those that are built of official classes, or of their twins.
_POSED = POSES[FILL_OF[:, : LEGAL.shape[1]], :, 0]
_OFFICIAL_CHOICES = LEGAL & (IS_OFFICIAL[TWINS[_POSED]] | (_POSED < 0)).all(axis=-1)
_STAND_IN = np.array([STATE[KIN.get(name, name)] for name in STATE_NAMES])


def _with_official_access(massing: Massing, occupancy: Occupancy) -> Massing:
    """Straight stairs and ladders, near the old ones. A floor that has room for neither is left out."""
    old, cells = with_standing_access(massing, occupancy).access, massing.cells
    while (circulation := plan_access(massing, False, official=True, near=old)).stranded[..., 1:].any():
        use = circulation.massing().cells.use.copy()
        lowest = np.logical_or.accumulate(circulation.stranded[..., 1:], axis=2)
        upstairs = use[..., 1 : lowest.shape[2] + 1]
        upstairs[lowest & (upstairs == ROOM)] = HALL
        massing = replace(massing, cells=replace(massing.cells, use=use))
    use = circulation.massing().cells.use
    # The slab over a passage cannot be left out, so where no stair reaches it the passage is walled in.
    unreached = (use[..., 0] == PORCH) & (use[..., 1] == HALL)
    # So are open decks, which would make a floor too large for the ladder that serves it.
    has_a_ladder = any(way.kind == LADDER for way in circulation.placed)
    if (unreached := unreached | (has_a_ladder & (use[..., 2] == PORCH) & cells.terrace & (cells.indoor == 0))).any():
        use = np.where(unreached[..., None] & (cells.use == PORCH), ROOM, cells.use)
        return _with_official_access(replace(massing, cells=replace(cells, use=use)), occupancy)
    return circulation.massing()


def _nearest_states(order: SlotOrder, occupancy: Occupancy) -> np.ndarray:
    """In each slot what stood there, or its stand-in; or if neither may, the plainest that cuts no room off."""
    stood, states = occupancy.states_in(order), order.roles.copy()
    # A whole arch has no like among them, and gives way to a beam on two columns.
    arches = order.points[stood == Slot.ARCH]
    by_an_arch = (np.abs(order.points[order.open, None] - arches).sum(axis=2) == 1).any(axis=1)
    for role, state in ((Slot.POST, Slot.COLUMN), (Slot.LINTEL, Slot.BEAM)):
        stood[order.open[by_an_arch & (order.roles[order.open] == role)]] = state
    stood[stood == Slot.ARCH] = Slot.EMPTY
    # A passage has no beams, so it is spanned by halves of arches.
    bare = np.flatnonzero((order.roles == Slot.ARCADE) & (stood == Slot.EMPTY))
    stood[bare] = np.where(order.runs(bare)[:, 1] % 2, Slot.LEFT_ARCH, Slot.RIGHT_ARCH)
    legality = Legality(order, states, _OFFICIAL_CHOICES)
    for slot in order.open.tolist():
        old, legal = int(stood[slot]), legality.mask(slot)
        plain = (Slot.WALL,) if IS_FACADE[order.roles[slot]] else (Slot.DOOR, Slot.RAILING, Slot.WALL, Slot.EMPTY)
        states[slot] = state = next(each for each in (old, _STAND_IN[old], *plain) if legal[each])
        legality.record(slot, state)
    return states


def _squared(block: Block) -> Block:
    """With nothing that would bend its pieces."""
    form = form_of(block.roof)
    roof = block.roof if not form.pitch else "hipped" if form.hipped else "gabled_x"
    return block._replace(roof=roof, shape="square", profile="plumb", pitch=0)


def official(building: Building) -> Building:
    """Rebuilt from its cells, with the façades and partitions that it has. An official one keeps its pieces."""
    building = replace(building, dressing=NO_PIECES, ruled_dressing=None, look={})
    if IS_OFFICIAL[building.pieces.classes].all():
        return replace(building, grid=OFFICIAL_GRID)
    context = EditContext(building)
    cells = context.infer().cells
    if not cells.indoor.any():
        raise MansardError("These pieces mark out no room, so there is nothing to rebuild in the official classes")
    blocks = tuple(map(_squared, describing(cells, context.stored.massing.blocks if context.stored else ())))
    # A hip that closes an odd span becomes a little gable.
    ridge = np.where(cells.ridge >= RIDGE_HIP, (cells.ridge - RIDGE_HIP) % 2, cells.ridge)
    # The official pieces span a passage only one storey up.
    over_a_passage = (cells.use == PORCH) & (cells.indoor > 0)[..., None] & (np.arange(cells.window.height) > 0)
    cells = replace(cells, use=np.where(over_a_passage, ROOM, cells.use), ridge=ridge, shape=np.zeros_like(cells.shape))
    order = SlotOrder(_with_official_access(Massing(blocks, cells), context.occupancy))
    pieces, _ = order.pieces(_nearest_states(order, context.occupancy))
    context.origin[2] -= CELL * context.is_raised
    pieces = replace(pieces, classes=TWINS[pieces.classes]).moved(context.origin)
    return replace(context.building_of(pieces, order.massing), grid=OFFICIAL_GRID)
