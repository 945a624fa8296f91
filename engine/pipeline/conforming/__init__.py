"""Rules that make a sampled massing agree with a brief, and change as little else as they can."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random

from ...brief.document import Brief, wants
from ...brief.ground import bounds_of, ground_of
from ...brief.sizes import SIZES, footprint, size_of
from ...brief.traits import Traits
from ...building.grid import Grid
from ...building_types.declaration import BuildingType
from ...massing import Block, Massing
from ...massing.blocks import unmirrored
from .counting import conform_count
from .draft import Draft
from .height import choose_storeys, conform_height
from .lengths import fit, grid_for_lengths
from .plans import conform_plan, widen
from .porches import PORCHES, count_columns, flatten_under_balconies, line_the_courtyard
from .roofs import conform_roof, keep_roofs_apart, make_room_for_battlements, make_room_for_dormers
from .rows import conform_units
from .scaling import cells_across, resize
from .storeys import add_attic, conform_jetty, conform_storeys
from .towers import TOWERS
from .wings import GATEWAY, TERRACE, WINGS, add_garage_wing

Blocks = tuple[Block, ...]


def _conform_size(draft: Draft) -> None:
    """Small, medium or large; and narrow or long."""
    brief, (low, high) = draft.brief, draft.kind.medium
    if brief.keys() & {"width", "depth", "units"}:
        return
    width, depth = cells_across(draft)
    if "narrow" in brief.get("proportions", ()) and not draft.is_a_tower:
        resize(draft, min(width, max(2 * depth // 3, 2)), max(depth, 3))
    elif "long" in brief.get("proportions", ()):
        resize(draft, *((max(width, 2 * depth + 1), depth) if width >= depth else (width, max(depth, 2 * width + 1))))
    for _ in range(4 if "size" in brief else 0):
        area = footprint(Massing.of(draft.blocks), draft.grid)
        if size_of(area, draft.kind) == brief["size"]:
            return
        scale = sqrt((0.8 * low, sqrt(low * high), 1.2 * high)[SIZES.index(brief["size"])] / area)
        now = cells_across(draft)
        counts = [max(round(count * scale), 1) for count in now]
        if tuple(counts) == now:
            counts[now[1] > now[0]] += 1 if scale > 1 else -(max(now) > 1)
        resize(draft, *((counts[0],) * 2 if now[0] == now[1] and draft.is_curved else counts))


def _turn_to_the_side_asked(draft: Draft) -> None:
    """The sample's own part is better than one that is added, so it is mirrored where that brings it there."""

    def suited() -> int:
        asks = [(kind, ask) for kind in ("tower", "wing", "porch") for ask in draft.asks(kind) if ask.get("count") != 0]
        return sum(any(ask.get("side") in each.sides for each in draft.parts(kind)) for kind, ask in asks)

    before = suited()
    draft.flip()
    if suited() <= before:
        draft.flip()


def _centred(blocks: Blocks) -> Blocks:
    x0, x1, y0, y1 = bounds_of(ground_of(*blocks))
    return tuple(block.moved(-((x0 + x1 + 1) // 2), -((y0 + y1 + 1) // 2)) for block in blocks)


def conformed(
    blocks: Sequence[Block],
    grid: Grid,
    brief: Brief,
    wishes: Traits,
    kind: BuildingType,
    pitched: Callable[[Blocks], Blocks],
    rng: Random,
) -> tuple[Blocks, Grid, bool]:
    """The blocks with the pitch that `pitched` gives them, their grid, and whether any rule has moved a block."""
    sampled = tuple(dict.fromkeys(unmirrored(blocks)))
    draft = Draft(sampled, grid, brief, kind, rng, pitched)
    _turn_to_the_side_asked(draft)
    conform_units(draft)
    _conform_size(draft)
    fit(draft)
    conform_plan(draft)
    widen(draft)
    conform_storeys(draft)
    conform_roof(draft, wishes.get("roof"))
    make_room_for_dormers(draft)
    choose_storeys(draft)
    add_garage_wing(draft)
    # What is closed counts toward the width, so it is fitted again, and may then have lost its place.
    for _ in range(2):
        for name, rule in (WINGS | TOWERS | {"gateway": GATEWAY}).items():
            conform_count(draft, name, rule)
        make_room_for_battlements(draft)
        before = draft.blocks
        if not wants(brief, "courtyard"):
            _conform_size(draft)
        fit(draft)
        if draft.blocks == before:
            break
        conform_plan(draft)
        widen(draft)
        conform_roof(draft, wishes.get("roof"))
    line_the_courtyard(draft)
    for name, rule in (PORCHES | {"terrace": TERRACE}).items():
        conform_count(draft, name, rule)
    count_columns(draft)
    flatten_under_balconies(draft)
    conform_jetty(draft)
    add_attic(draft)

    changed = [block._replace(pitch=0) for block in draft.blocks] != [block._replace(pitch=0) for block in sampled]
    if changed:
        keep_roofs_apart(draft)
    draft.blocks = _centred(draft.blocks) if changed else sampled
    grid_for_lengths(draft)
    before = draft.blocks
    conform_height(draft)
    return pitched(draft.blocks), draft.grid, changed or draft.blocks != before
