"""The outside of a building: window rhythm, doors, balconies, parapets and colonnades."""

from random import Random

import numpy as np

from ..catalogue import DIRECTIONS
from ..graph import regions
from ..massing import FRONT
from ..massing.volume import CENTRE, Volume
from ..slots.order import Walk
from ..slots.states import FACADE_ROLES, Slot
from .brief import Brief

# The share of a façade that is glazed, well within the bounds that captions use.
_GLAZING = {"no": (0, 0), "minimal": (0.1, 0.22), "few": (0.37, 0.53), "lots of": (0.74, 1)}
_ARCHED = {
    "castle": 1.0,
    "church": 0.8,
    "courtyard": 0.6,
    "temple": 0.0,
    "cottage": 0.0,
    "warehouse": 0.0,
    "skyscraper": 0.0,
}


def _window_rhythms(left: np.ndarray, right: np.ndarray, storey: np.ndarray) -> list[np.ndarray]:
    """Each is symmetric within a stretch of wall. Short stretches, as on towers, vary by storey instead."""
    from_end, length = np.minimum(left, right), left + right + 1
    short, upstairs = length <= 2, storey > 0
    middle = (np.abs(left - right) <= 1) & (from_end < 7)
    sparse = [from_end % 4 == 1, from_end % 4 == 2, from_end % 6 == 1, middle & ~short, middle & (length > 4)]
    spaced = [from_end % 2 == 1, from_end % 3 == 1, from_end % 2 == 0]
    return [
        length < 0,
        *(rhythm & (storey % 2 == 1) for rhythm in [*sparse, from_end % 2 == 1]),
        *sparse,
        *(rhythm | short & (storey % 3 == 2) for rhythm in sparse),
        *(rhythm & ~short | short & shown for rhythm in spaced for shown in (upstairs, storey % 2 == 1, length == 2)),
        length > 0,
        length > 1,
        (from_end > 0) | (length < 6),
    ]


def _pick_windows(
    rhythms: list[np.ndarray], facade: np.ndarray, glazed: np.ndarray, amount: str, rng: Random
) -> np.ndarray:
    low, high = _GLAZING[amount]
    shares = np.array([((rhythm | glazed) & facade).sum() for rhythm in rhythms]) / max(facade.sum(), 1)
    off_target = np.maximum(np.maximum(low - shares, shares - high), 0)
    return rhythms[rng.choice(np.flatnonzero(off_target == off_target.min()))]


def _arch(walk: Walk, fillings: np.ndarray, roles: tuple[Slot, ...]) -> None:
    """Pair open sides into arches two cells wide, which need no column or beam."""
    sides = np.flatnonzero(np.isin(walk.roles, roles) & ((walk.points[:, 2] == 1) | (walk.roles == Slot.ARCADE)))
    slot_at = {site: slot for slot, site in enumerate(walk.sites.tolist())}
    leftward, up = walk.look(np.array([(0, 1, 0), (0, 0, 1)])).T
    unpaired = set(walk.sites[sides].tolist())
    for slot in sides:
        site, left = walk.sites[slot], leftward[walk.turns[slot]]
        if site - 2 * left in unpaired or site not in unpaired:
            continue
        row = [site]
        while row[-1] + 2 * left in unpaired:
            row.append(row[-1] + 2 * left)
        for right_half in row[::2] if len(row) % 2 == 0 else ():
            fillings[[slot_at[right_half], slot_at[right_half + 2 * left]]] = Slot.RIGHT_ARCH, Slot.LEFT_ARCH
            posts = [right_half + left - 2 * up[0] * below for below in range(walk.points[slot, 2] // 2 + 1)]
            for spare in (*posts, right_half + up[0], right_half + 2 * left + up[0]):
                if walk.lattice[spare] in (Slot.POST, Slot.LINTEL):
                    fillings[slot_at[spare]] = Slot.EMPTY


def dress(walk: Walk, fillings: np.ndarray, brief: Brief, rng: Random) -> None:
    """Fill every open slot but the inner ones."""
    slots = walk.open
    roles, turns, points = walk.roles[slots], walk.turns[slots], walk.points[slots]
    left, right = walk.runs(slots)[:, :2].T
    storey, from_end, middle = points[:, 2] // 2, np.minimum(left, right), np.abs(left - right) <= 1
    volume = Volume(walk.massing.blocks)
    outlook = tuple(((points[:, :2] + DIRECTIONS[turns]) // 2 + CENTRE).T)

    def put(where: np.ndarray, filling: Slot) -> None:
        fillings[slots[where]] = filling

    facade = np.isin(roles, FACADE_ROLES)
    balconies = np.zeros_like(facade)
    if brief.balconies:
        sites = (roles == Slot.BALCONY_SITE) & ((turns % 2 if brief.windows == "lots of" else turns) == FRONT)
        sites = sites if sites.any() else roles == Slot.BALCONY_SITE
        rhythms = [from_end % 3 == 1, from_end == 1, middle & (left + right > 0), (storey == 1) & (from_end % 2 == 1)]
        balconies = rng.choice([sites & rhythm for rhythm in rhythms if (sites & rhythm).any()] or [sites])
    # Dormers and gables, whose windows stand above the top floor.
    above_floors = storey >= volume.indoor[tuple(((points[:, :2] - DIRECTIONS[turns]) // 2 + CENTRE).T)]
    attic = above_floors & (brief.windows != "no")
    windows = attic | _pick_windows(_window_rhythms(left, right, storey), facade, balconies | attic, brief.windows, rng)
    put(facade, Slot.WALL)
    put(facade & windows, Slot.WINDOW)
    put(balconies, Slot.BALCONY)

    # One door in each stretch of wall that gives on a courtyard, terrace or gallery.
    in_courtyard = regions(volume.indoor == 0)[outlook] > 0
    doorways = roles == Slot.DOORWAY
    put(doorways & middle & (left >= right) & (left < 7) & ((storey > 0) | in_courtyard), Slot.DOOR)
    if brief.type == "townhouse":
        entrance = next((access.x for access in walk.massing.access if access.kind == "door"), 0)
        put(doorways & (storey == 0) & (turns == FRONT) & ((points[:, 0] // 2 - entrance) % 2 == 0), Slot.DOOR)

    put(roles == Slot.PARAPET, Slot.BATTLEMENT if brief.battlements else Slot.RAILING)
    put(roles == Slot.LINTEL, Slot.BEAM)
    put(roles == Slot.POST, Slot.COLUMN)
    sides = roles == Slot.PORCH_SIDE
    put(sides | (roles == Slot.ARCADE), Slot.EMPTY)
    put(sides & ((storey > 0) | (rng.random() < 0.4) & (turns % 2 != FRONT) & ~in_courtyard), Slot.RAILING)
    _arch(
        walk,
        fillings,
        (Slot.ARCADE, Slot.PORCH_SIDE) if rng.random() < _ARCHED.get(brief.type, 0.3) else (Slot.ARCADE,),
    )
    for gate in (access for access in walk.massing.access if access.kind == "gate" and access.turn == FRONT):
        before_gate = (points[:, 0] == 2 * gate.x - 1) & (points[:, 1] > 2 * gate.y) & (storey == 0)
        put((roles == Slot.POST) & before_gate & (turns == FRONT), Slot.EMPTY)
