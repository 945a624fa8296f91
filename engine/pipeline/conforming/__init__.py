"""Rules that make a sampled massing agree with a brief, and change as little else as they can."""

from collections.abc import Callable, Sequence
from random import Random

from ...brief.document import Brief, wants
from ...brief.extent import extent_of
from ...brief.ground import areas_of, centred, ground_of
from ...brief.roles import MEASURED
from ...brief.themes import completed
from ...brief.traits import Traits
from ...building.grid import Grid
from ...building_types.declaration import BuildingType
from ...massing import Block, Massing
from ...massing.blocks import unmirrored
from ...procedural.roofs import with_one_slope
from .counting import conform_count
from .courtyards import COURTYARD
from .crowns import DOME, SPIRE
from .detail import simplify
from .draft import Draft
from .gateways import GATEWAY, heighten_gateway
from .height import choose_storeys, conform_height
from .lengths import fit, grid_for_lengths, lower_the_storeys
from .making_way import bare_a_wall, draw_together, drop_rivals, grow_for_a_crowd, leave_the_metres_to_the_body
from .plans import conform_plan, free_the_curve, straighten, widen
from .porches import PORCHES, count_columns, flatten_under_balconies, line_the_courtyard
from .profiles import add_base, conform_profile
from .proportions import renew_parts, stretch_parts, widen_for_doors
from .roofs import (
    clear_the_deck,
    conform_roof,
    keep_roofs_apart,
    make_room_for_battlements,
    make_room_for_dormers,
    show_a_gable,
    spread_the_eaves,
)
from .rows import conform_units
from .size import conform_size
from .stairs import make_room_for_a_stair
from .storeys import add_attic, conform_jetty, conform_storeys
from .terraces import TERRACE
from .towers import TOWER
from .undercrofts import add_undercroft, prepare_undercroft
from .verandas import make_way_for_a_veranda, renew_porch, wrap_porch
from .wings import WING, add_garage_wing

Blocks = tuple[Block, ...]

# In the order that they take their places.
CLOSED_PARTS = {"courtyard": COURTYARD, "wing": WING, "tower": TOWER, "gateway": GATEWAY, "dome": DOME, "spire": SPIRE}
OPEN_PARTS = {**PORCHES, "terrace": TERRACE}
_FITS = 5  # of the lattice to walls that lean


def _drop_strays(draft: Draft) -> None:
    """Where every massing drawn fell apart, what holds the main block is the building."""
    own = next(area for area in areas_of(ground_of(*draft.blocks)) if area & ground_of(draft.main))
    if strays := [block for block in draft.blocks if not ground_of(block) & own]:
        draft.remove(strays)


def _turn_to_the_side_asked(draft: Draft) -> None:
    """The sample's own part is better than one that is added, so it is mirrored where that brings it there."""

    def suited() -> int:
        asks = [(kind, ask) for kind in ("tower", "wing", "porch") for ask in draft.asks(kind) if ask.get("count") != 0]
        return sum(any(ask.get("side", "right") in each.sides for each in draft.parts(kind)) for kind, ask in asks)

    before = suited()
    draft.flip()
    if suited() <= before:
        draft.flip()


def _conform_blocks(draft: Draft, pitch: str | None) -> None:
    _drop_strays(draft)
    _turn_to_the_side_asked(draft)
    drop_rivals(draft)
    free_the_curve(draft)
    straighten(draft)
    conform_units(draft)
    make_way_for_a_veranda(draft)
    conform_size(draft)
    draw_together(draft)
    grow_for_a_crowd(draft)
    leave_the_metres_to_the_body(draft)
    fit(draft)
    conform_plan(draft)
    widen(draft)
    conform_storeys(draft)
    conform_roof(draft, pitch)
    choose_storeys(draft)
    conform_profile(draft)
    clear_the_deck(draft)
    simplify(draft)
    add_garage_wing(draft)
    renew_parts(draft)
    prepare_undercroft(draft)
    # What is closed counts toward the width, so it is fitted again, and may then have lost its place.
    for _ in range(2):
        for name, rule in CLOSED_PARTS.items():
            conform_count(draft, name, rule)
        make_room_for_battlements(draft, pitch)
        make_room_for_dormers(draft)
        make_room_for_a_stair(draft)
        before = draft.blocks
        if not wants(draft.brief, "courtyard"):
            conform_size(draft)
        fit(draft)
        if draft.blocks == before:
            break
        conform_plan(draft)
        widen(draft)
        conform_roof(draft, pitch)
    widen_for_doors(draft)
    heighten_gateway(draft)
    add_undercroft(draft)
    bare_a_wall(draft)
    renew_porch(draft)
    line_the_courtyard(draft)
    for name, rule in OPEN_PARTS.items():
        conform_count(draft, name, rule)
    wrap_porch(draft)
    count_columns(draft)
    flatten_under_balconies(draft)
    conform_jetty(draft)
    show_a_gable(draft)
    spread_the_eaves(draft)
    stretch_parts(draft)
    add_base(draft)
    add_attic(draft)


def _conform(draft: Draft, pitch: str | None) -> None:
    sampled = draft.blocks
    _conform_blocks(draft, pitch)
    if draft.blocks != sampled:
        draft.blocks = tuple(with_one_slope(draft.blocks))
        keep_roofs_apart(draft)
        draft.blocks = centred(draft.blocks)
    grid_for_lengths(draft)
    lower_the_storeys(draft)
    conform_height(draft)


def conformed(
    blocks: Sequence[Block],
    grid: Grid,
    brief: Brief,
    wishes: Traits,
    kind: BuildingType,
    pitched: Callable[[Blocks], Blocks],
    rng: Random,
) -> tuple[Blocks, Grid, bool]:
    """The blocks with the pitch that `pitched` gives them, their grid, and whether any rule has changed a block."""
    sampled, seed, tries = tuple(dict.fromkeys(unmirrored(blocks))), rng.random(), []
    brief = completed(brief, kind.name)
    lengths = {key: brief[key] for key in ("width", "depth") if key in brief}
    for _ in range(_FITS):
        draft = Draft(sampled, grid, brief | lengths, kind, Random(seed), pitched)
        _conform(draft, wishes.get("roof"))
        tries.append((0.0, draft))
        if not lengths or all(block.profile in ("plumb", "jettied") for block in draft.blocks):
            break
        # A wall that leans spreads at its foot, so the lattice has to be smaller than the metres.
        extent = extent_of(Massing.of(pitched(draft.blocks)), draft.grid, draft.ground(*MEASURED))
        ratios = {key: brief[key] / extent[key == "depth"] for key in lengths}
        tries[-1] = max(abs(ratio - 1) for ratio in ratios.values()), draft
        if tries[-1][0] < 0.01:
            break
        lengths = {key: length * ratios[key] for key, length in lengths.items()}
    draft = min(tries, key=lambda each: each[0])[1]
    return pitched(draft.blocks), draft.grid, draft.blocks != sampled
