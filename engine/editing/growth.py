"""Add a storey, or grow a wing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..brief.traits import measure_massing
from ..building.file import Building
from ..catalogue import CELL
from ..errors import MansardError
from ..massing import MAX_STOREYS, Block
from ..massing.circulation import Circulation
from ..massing.outline import OPEN_ROOF, massing_of_volume
from ..massing.volume import CENTRE, Volume, beside, cells_of
from ..slots.order import Walk
from ..slots.states import CHOICES, FACADE_ROLES, INNER_ROLES, LEGAL, Slot
from ..steps import finish
from .gaps import marked, widened
from .refill import Edit, Editor, EditSteps, Plan
from .selection import Chosen, as_mask, box_corners
from .site import Site, expected, fence_lattices
from .standing import SHAPE, Standing
from .ways import standing_ways

_GENTLE_ATTEMPTS = 3


def storey_steps(
    building: Building, prompt: str | None = None, seed: int = 0, *, locked: Chosen = (), **options: Any
) -> EditSteps:
    """The new storey goes on top of the widest part. Its roof, and any towers, are lifted and stay the same pieces."""
    site = Site(building)
    yield 0.0
    editor = Editor(site, prompt, seed, **options)
    before = editor.finished_massing()
    yield 0.0
    volume = Volume.of(before)
    level = int(np.bincount(volume.indoor[volume.indoor > 0]).argmax())
    raised = volume.storeys >= level
    if volume.storeys.max() == MAX_STOREYS:
        raise MansardError(f"The building is already at the limit of {MAX_STOREYS} storeys")
    for grid in (volume.indoor, volume.porch, volume.undercroft):
        grid += grid >= level
    volume.corners[raised] += 2
    taller = tuple(block._replace(storeys=block.storeys + (block.storeys >= level)) for block in before.blocks)

    above = np.zeros(SHAPE, bool)
    above[::2, ::2, 2 * level :] = raised[..., None]
    above = widened(above, (0, 1))
    lift = above[tuple(site.standing.sites.T)] & (site.pieces.positions[:, 2] > level * CELL - 25)
    if (lift & as_mask(locked, building.pieces)).any():
        raise MansardError("The roof has to rise, and some of its pieces are locked. Unlock them first")
    lifted = site.pieces.moved(np.outer(lift, [0, 0, CELL]))
    old_walk, standing = editor.walk(before), Standing(lifted)
    roles = fence_lattices(old_walk)[0, *site.standing.sites.T]
    ours = expected(old_walk, site.standing) & ~as_mask(locked, building.pieces)
    inner = ours & (site.standing.sites[:, 2] == 2 * level - 1) & np.isin(roles, INNER_ROLES)
    # Where the roof lets go of a lower one, that needs closing too.
    region = widened(above | np.roll(above, -1, axis=2))
    roomy = Circulation(volume).roomy

    def plan_for(attempt: int) -> Plan:
        # A guard stands at the foot of the next flight. If there is no stair and no room for one, partitions give way.
        cleared = inner & (attempt >= _GENTLE_ATTEMPTS)
        ways = standing_ways(Standing(lifted[~cleared & ~(inner & (roles == Slot.GUARD))]), volume)
        # A ladder into a tower now starts from the new storey.
        ways = tuple(
            way._replace(bottom=level)
            if way.kind == "ladder" and way.bottom < level <= way.top and roomy[way.x + CENTRE, way.y + CENTRE, level]
            else way
            for way in ways
        )
        massing = replace(massing_of_volume(volume, taller), access=tuple(w for w in ways if not 0 < w.top == w.bottom))
        kept = ~cleared & (~ours | expected(editor.walk(massing), standing))
        return Plan(massing, kept, region | marked(site.standing.sites[~kept]), lift=lift.astype(int))

    return (yield from editor.refill(plan_for))


def _wing(site: Site, corners: np.ndarray) -> Block:
    low, high = np.floor((corners - site.origin) / CELL + [1, 1, 0.5]).astype(int).tolist()
    if low[0] >= high[0] or low[1] >= high[1] or high[2] < 1:
        raise MansardError("The wing's box is too thin: it must take in a cell each way, and a storey above the ground")
    if high[2] > MAX_STOREYS:
        raise MansardError(f"The wing's box is taller than the limit of {MAX_STOREYS} storeys")
    return Block("body", "", high[2], low[0], high[0], low[1], high[1], OPEN_ROOF)


def _displaced(before: Walk, after: Walk, standing: Standing) -> tuple[np.ndarray, np.ndarray]:
    """The part of the lattice that changes, and the pieces that had a place there and have lost it."""
    (old, old_turns), (new, new_turns) = fence_lattices(before), fence_lattices(after)
    changed = (old != new) | (old_turns != new_turns)
    sites, states = tuple(standing.sites.T), standing.piece_states
    still_fits = np.isin(new[sites], FACADE_ROLES) & (states < CHOICES) & LEGAL[new[sites], states % CHOICES]
    still_fits |= (new[sites] == states) & np.isin(states, (Slot.WALL, Slot.DOOR))
    return changed, changed[sites] & ~still_fits & expected(before, standing)


def wing_steps(
    building: Building,
    box: Sequence[float],
    prompt: str | None = None,
    seed: int = 0,
    *,
    locked: Chosen = (),
    **options: Any,
) -> EditSteps:
    """The wing fills the cells whose centres lie in the box, from the ground. Pieces in its way go, unless locked."""
    corners = box_corners(box)
    site = Site(
        building, list(corners + np.array([[1, 1, 0], [-1, -1, 0]]) * np.minimum(np.ptp(corners, axis=0), CELL) / 2)
    )
    yield 0.0
    editor = Editor(site, prompt, seed, **options)
    wing, before = _wing(site, corners), Walk(editor.with_standing_ways(editor.finished_massing(), editor.whole))
    yield 0.0
    volume, blocks = before.volume, before.massing.blocks
    if (volume.indoor[cells_of(wing)] >= wing.storeys).all():
        raise MansardError("The wing's box lies within the building. Move it so that it sticks out")
    if not any(beside(volume.indoor, turn)[cells_of(wing)].any() for turn in range(4)):
        raise MansardError("The wing's box does not touch the building's rooms. Fill it as a blockout instead")
    if "roof" not in editor.asked:
        editor.wishes.pop("roof form", None)
        editor.wishes |= {
            name: value for name, value in measure_massing(blocks, volume, None).items() if "roof" in name
        }
    held, within = as_mask(locked, building.pieces), np.zeros(SHAPE, bool)
    within[::2, ::2, 1 : 2 * wing.storeys][cells_of(wing)] = True
    roles = fence_lattices(before)[0, *site.standing.sites.T]
    nearby = widened(within.any(axis=2), (0, 1) * 3)[*site.standing.sites[:, :2].T]
    shared = widened(within, (0, 1))[*site.standing.sites.T] & np.isin(roles, (*INNER_ROLES, Slot.FLOOR))

    def plan_for(attempt: int) -> Plan:
        chosen = editor.planner.read([*blocks, wing]).blocks
        grown = Volume.of(before.massing)
        grown.add(chosen[-1])
        massing = editor.with_standing_ways(massing_of_volume(grown, chosen), editor.whole)
        changed, displaced = _displaced(before, editor.walk(massing), site.standing)
        if attempt >= _GENTLE_ATTEMPTS:
            # The wing's stair may have to pass through floors and partitions that it shares with the building.
            displaced |= shared
            massing = editor.with_standing_ways(massing, Standing(site.pieces[~displaced | held]))
            changed |= _displaced(before, editor.walk(massing), site.standing)[0]
        displaced &= nearby
        return Plan(massing, ~displaced | held, changed | marked(site.standing.sites[displaced]), changed)

    return (yield from editor.refill(plan_for))


def add_storey(building: Building, prompt: str | None = None, seed: int = 0, **options: Any) -> Edit:
    return finish(storey_steps(building, prompt, seed, **options))


def grow_wing(
    building: Building, box: Sequence[float], prompt: str | None = None, seed: int = 0, **options: Any
) -> Edit:
    return finish(wing_steps(building, box, prompt, seed, **options))
