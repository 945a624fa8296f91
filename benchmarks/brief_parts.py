"""The parts of a building, for the second opinion: where each stands, in cells, and the way that it faces."""

import numpy as np
from brief_measures import Measures
from brief_roofs import roof_forms

from mansard.engine.catalogue import IS_ROOF, IS_WALL, Tag, tagged
from mansard.engine.catalogue.props import PROPS
from mansard.engine.graph import regions
from mansard.engine.looks.appearance import items_of
from mansard.engine.looks.variants import Variant
from mansard.engine.massing import Block

# For each kind, what the names of its classes end with.
CLASSES = {
    "balcony": ("balcony",), "bay window": ("bay_window",), "dormer": ("dormer",), "chimney": ("chimney",),
    "buttress": ("buttress", "buttressed_wall"), "battlements": ("low_wall",), "outside stair": ("outside_stair",),
    "stilts": ("stilt",), "garage": ("garage_door",), "shopfront": ("shop_window",), "false front": ("false_front",),
    "window": ("_window", "window_wall", "embrasure", "curtain_wall"), "arcade": ("arch", "inverted_right_angle_wall"),
    "columns": ("column",), "sign": ("sign_board", "_sign", "billboard", "marquee"), "awning": ("awning",),
    "shutters": ("shutters",), "flower box": ("flower_box", "planter"), "lantern": ("lantern", "lamp_post"),
    "banner": ("banner", "flag", "flagpole"), "clock": ("clock", "clock_turret"), "fence": ("fence",),
    "fire escape": ("fire_escape",), "air conditioner": ("air_conditioner", "chiller"),
    "antenna": ("antenna", "dish", "radio_mast"),
    "solar panel": ("solar_panel", "solar_array"), "pipes": ("pipes", "pipe_rack"), "smokestack": ("smokestack",),
    "silo": ("silo",), "water wheel": ("water_wheel",), "sails": ("sails",),
    "neon": ("neon", "neon_blade", "neon_board", "neon_strip"),
}  # fmt: skip
CLASSES |= {kind: tuple(body.name for body in prop.bodies) for kind, prop in PROPS.items()}
_STACKED = ("bay window", "outside stair")  # one of these may take a piece on each storey
_WAYS = {"right": (1, 0), "front": (0, 1), "left": (-1, 0), "back": (0, -1)}


def _middle(block: Block) -> list[float]:
    return [(block.x0 + block.x1 - 1) / 2, (block.y0 + block.y1 - 1) / 2]


def _areas(seen: Measures, columns: np.ndarray, first: int = 0) -> list[np.ndarray]:
    labels = regions(columns)
    return [
        np.argwhere(labels == each).mean(axis=0) + seen.cells.window[:2] for each in np.unique(labels[labels >= first])
    ]


def towers(seen: Measures) -> list[Block]:
    """Those whose top storey has walls. A drum under a dome is none, nor is a tower's next tier."""
    body = seen.cells.window.covered_by(b for b in seen.blocks if b.kind in ("body", "hall") or b is seen.blocks[0])
    walls, found = IS_WALL[seen.pieces.classes], list[Block]()
    for block in (each for each in seen.blocks[1:] if each.kind == "tower"):
        is_drum = block.roof in ("dome", "onion") and body[seen.cells.window.area(block)].all() and block.area > 1
        is_tier = any(_middle(each) == _middle(block) for each in found)
        if (
            (walls & seen.on(block) & (seen.places[:, 2] // 1 == block.storeys - 1)).any()
            and not is_drum
            and not is_tier
        ):
            found.append(block)
    return found


def _ranges_and_aisles(seen: Measures) -> list[Block]:
    """Those that wall a closed court, and the lean-tos along a nave. Neither are wings."""
    court, main, found = regions(seen.cells.indoor == 0) > 0, seen.blocks[0], []
    for block in (each for each in seen.blocks if each.kind in ("body", "hall")):
        x, y = seen.cells.window.area(block)
        walls_it = court[x.start - 1 : x.stop + 1, y].any() or court[x, y.start - 1 : y.stop + 1].any()
        flanks = main.kind == block.kind == "hall" and block.roof.startswith("shed") and block.y1 - block.y0 > 3
        found += [block] * bool(walls_it or flanks)
    return found


def _of_blocks(seen: Measures, kind: str) -> list:
    cells, main, heights = seen.cells, seen.blocks[0], seen.places[:, 2]
    closed = [b for b in seen.blocks if b.kind in ("body", "hall", "tower")]
    on_top = [b for b in closed if (cells.storeys[cells.window.area(b)] == b.storeys).all()]
    match kind:
        case "tower":
            return list(map(_middle, towers(seen)))
        case "dome":
            return [_middle(b) for b in on_top if b.roof in ("dome", "onion") and "dome" in roof_forms(seen, b)]
        case "spire":
            return [
                _middle(b) for b in on_top if b.roof == "spire" and (IS_ROOF[seen.pieces.classes] & seen.on(b)).any()
            ]
        case "wing":
            core = cells.window.covered_by([main, *(b for b in closed if b.kind == "tower" or b.shape == "round")])
            return _areas(seen, (cells.indoor > 0) & ~core & ~cells.window.covered_by(_ranges_and_aisles(seen)))
        case "porch":
            return _areas(seen, cells.porch > 0)
        case "courtyard":
            ground = cells.indoor > 0
            rows = [np.logical_or.accumulate(np.rot90(ground, turn), axis=0) for turn in range(4)]
            walled = np.sum([np.rot90(each, -turn) for turn, each in enumerate(rows)], axis=0)
            return _areas(seen, ~ground, 1) or _areas(seen, ~ground & (walled >= 3))[:1] * (
                "U" in seen.plans() or "H" in seen.plans()
            )
        case "gateway":
            ground, found = cells.inside[..., 0], []
            for block in (b for b in seen.blocks if b.kind == "arch"):
                x, y = cells.window.area(block)
                through = (
                    ground[x, y.start - 1 : y.stop + 1].any(axis=1),
                    ground[x.start - 1 : x.stop + 1, y].any(axis=0),
                )
                found += [_middle(block)] * any(not each.all() for each in through)
            return found
        case "terrace" | "gallery":
            doors = np.flatnonzero(seen.having(Tag.DOOR) & (heights > 1))
            ahead = seen.places[doors, :2] + np.array(list(_WAYS.values()))[seen.pieces.turns[doors]] / 2
            x, y = np.rint(ahead - cells.window[:2]).astype(int).T
            labels = regions(cells.terrace & (cells.storeys < cells.storeys.max()))[x, y]
            reached = (labels >= 0) & (cells.storeys[x, y] == heights[doors] // 1)
            firsts = np.unique((labels * 100 + heights[doors] // 1)[reached], return_index=True)[1]
            if kind == "gallery":  # a balcony on posts
                own = np.column_stack([ahead, seen.pieces.turns[doors]])[reached][firsts]
                return own[cells.porch[x, y][reached][firsts] > 0]
            return [*ahead[reached][firsts], *_of_classes(seen, "deck", ("deck",))[0]]
    walls = IS_WALL[seen.pieces.classes] & seen.on(main)
    levels = [walls & (heights // 1 == n) for n in (0, main.storeys - 1)]
    roles = ["wall"] * all(len(seen.triangles(each, "wall")) for each in levels)  # a glass wall has none
    spans = [np.ptp(seen.triangles(each, *roles).reshape(-1, 3), axis=0)[:2] for each in levels]
    return [_middle(main)] * bool((spans[1] > spans[0] + 0.25).any())  # a jetty


def _of_classes(
    seen: Measures, kind: str, endings: tuple[str, ...], side: str | None = None
) -> tuple[np.ndarray, np.ndarray]:
    items = items_of(seen.building)
    places = (items.positions - seen.building.massing.origin) / 400
    chosen = np.array([name.endswith(endings) for name in seen.names], bool)
    chosen &= ~tagged(Tag.FURNITURE | Tag.LEAF)[items.classes]
    if kind in PROPS:
        chosen &= np.isin(seen.names, [prefix + name for name in endings for prefix in ("", "low_")])
    if kind in ("door", "columns"):
        chosen &= (places[:, 2] < 1) & ~np.isin(seen.names, ("inner_door", "garage_door", "upper_hangar_door"))
    if kind == "battlements":  # a low wall that bears something has no merlons
        chosen &= np.array([not seen.looks[each].variant & Variant.BEARING for each in seen.which], bool)
    chosen = np.flatnonzero(chosen)
    if len(ring := chosen[seen.names[chosen] == "ring_balcony"]):  # one to a block and a height, of many pieces
        ring = ring[np.argsort(np.array(list(_WAYS))[items.turns[ring]] != side, kind="stable")]
        hosts = np.linalg.norm(places[ring, None, :2] - list(map(_middle, seen.blocks)), axis=2)
        hosts = (hosts + 99 * (places[ring, 2:] > [each.storeys + 0.5 for each in seen.blocks])).argmin(axis=1)
        firsts = np.unique(np.column_stack([hosts, places[ring, 2].round(1)]), axis=0, return_index=True)[1]
        chosen = np.append(np.setdiff1d(chosen, ring), ring[firsts])
    if kind in _STACKED:
        chosen = chosen[np.unique(places[chosen, :2].round(1), axis=0, return_index=True)[1]]
    return places[chosen, :2], items.turns[chosen]


def has_part(seen: Measures, part: dict) -> bool:
    kind, side = part["kind"], part.get("side")
    if kind in (*CLASSES, "door"):
        places, turns = _of_classes(seen, kind, CLASSES.get(kind, ("door",)), side)
    else:
        places = np.array(_of_blocks(seen, kind)).reshape(-1, 2)
        turns = np.full(len(places), -1)
    if kind == "balcony" and len(galleries := _of_blocks(seen, "gallery")):
        places, turns = np.vstack([places, galleries[:, :2]]), np.append(turns, galleries[:, 2])
    ground = np.argwhere(seen.cells.indoor > 0) + seen.cells.window[:2]
    off = (places - (ground.min(axis=0) + ground.max(axis=0)) / 2) / (np.ptp(ground, axis=0) + 1)
    if side in _WAYS:
        facing = turns == list(_WAYS).index(side)
        there = (
            facing
            if kind in ("balcony", "bay window", "awning", "shopfront")
            else facing & (kind != "garage") | (off @ _WAYS[side] > 0.04)
        )
    if side in _WAYS and kind == "wing":  # one at the back is not at the right for being a little off the middle
        there &= off @ _WAYS[side] > 0.5 * np.abs(off).max(axis=1, initial=0)
    if side in _WAYS and kind == "columns" and seen.canopies():
        there = places @ _WAYS[side] == (places @ _WAYS[side]).max(initial=-np.inf)  # one row of a peristyle
    elif side in _WAYS and kind in ("porch", "columns", "arcade"):
        # One in a recess is on the side that it looks out to.
        ahead = (ground[None] - places[:, None]) @ _WAYS[side]
        in_line = np.abs((ground[None] - places[:, None]) @ _WAYS[side][::-1]) < 0.6
        there |= in_line.any(axis=1) & ~(in_line & (ahead > 0)).any(axis=1)
    if side not in _WAYS:
        there = {"corner": (np.abs(off) > 0.08).all(axis=1), "centre": np.abs(off[:, 0]) < 0.2}.get(
            side, np.ones(len(off), bool)
        )
    if "shape" in part:
        there &= np.array([seen.shape(each) == part["shape"] for each in towers(seen)], bool)
    return there.sum() == part["count"] if "count" in part else bool(there.any())
