"""Blocks and a grid that have a brief's width, depth and plan by construction, and a grid that gives its height."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf, log, sqrt
from random import Random

import numpy as np

from ..brief.document import Brief, part_of, wants
from ..brief.measuring import STACKED_TYPES
from ..brief.outlines import LEAST_CELLS, Rectangle, rectangles_of
from ..brief.sizes import FLAT_SKIN, PITCHED_SKIN, WIDEST_CELL
from ..brief.traits import Traits
from ..building.grid import Grid
from ..building_types import TYPES
from ..catalogue import DIRECTIONS
from ..looks.style import Style
from ..massing import MAX_STOREYS, REACH, Block, Massing
from ..massing.blocks import SIDES, unmirrored
from ..massing.roofs import rises
from ..procedural.design import Design, make_design
from .blockout_grid import NARROWEST_CELL

# Metres
_LOWEST_STOREY, _HIGHEST_STOREY = 2.4, 5.0
_ODD_SPAN = 0.4  # what it costs that a roof has no grid line for its ridge, against the log of a bay's misfit
_TOWER_RISES = (1, 2, 2)


def fixes_shape(brief: Brief) -> bool:
    return "width" in brief or "depth" in brief or brief.get("plan") in LEAST_CELLS


def places_towers(brief: Brief) -> bool:
    tower = part_of(brief, "tower") or {}
    return bool(tower.get("count", "side" in tower))


def _divided(length: float, least: int, bay: float, wall: float) -> tuple[int, float]:
    """Cells and their width: as near to the length as usable cells allow, and then as near to the usual bay."""

    def width(count: int) -> float:
        return min(max((length - wall) / count, NARROWEST_CELL), WIDEST_CELL)

    def misfit(count: int) -> tuple[float, bool, float]:
        error = round(abs(count * width(count) + wall - length), 3)
        return error, count < least, abs(log(width(count) / bay)) + _ODD_SPAN * (count % 2)

    count = min(range(1, 2 * REACH + 1), key=misfit)
    return count, round(width(count), 4)


def _lengths(brief: Brief, plan: str, design: Design, bay: float, rng: Random) -> tuple[float, float]:
    """Width and depth. What the brief leaves open is in whole bays, and covers about what the type does."""
    (low, high), wall = design.type.medium, design.type.wall
    area = (0.7 * low, sqrt(low * high), 1.15 * high)[design.scale]
    aspect = 1 if plan == "square" else rng.uniform(1.2, 1.6)

    def other(given: float, least: int) -> float:
        wanted = min(max(area / given, given / 2), 1.5 * given)
        return given if plan == "square" else min(max(round(wanted / bay), least), 2 * REACH - 1) * bay + wall

    columns, rows = LEAST_CELLS[plan]
    if "depth" in brief:
        return brief.get("width") or other(brief["depth"], columns), brief["depth"]
    width = brief.get("width") or max(round(sqrt(area * aspect) / bay), columns + (columns > 1)) * bay + wall
    return width, brief.get("depth") or other(width, rows + (rows > 1))


def _roof(form: str, rectangle: Rectangle, steep: bool = False) -> str:
    """With its ridge along it. A wide roof has a low pitch, unless that would leave it a flat top."""
    x0, x1, y0, y1 = rectangle
    span = min(x1 - x0, y1 - y0)
    if form == "gabled" or (form != "flat" and not rises(form, x1 - x0, y1 - y0)):
        form = "gabled_x" if x1 - x0 >= y1 - y0 else "gabled_y"
    low = not steep and span > 2 and not (span == 3 and "gabled" in form)
    return f"low_{form}" if low and form not in ("flat", "mansard") else form


def _towers(brief: Brief, rectangles: list[Rectangle], width: int, depth: int, usual: int) -> Iterator[Rectangle]:
    """Flush with the walls, so that they add nothing to the size, and apart from each other."""
    asked, size = part_of(brief, "tower") or part_of(brief, "spire") or {}, 1 + (min(width, depth) > 4)
    side, count = asked.get("side", "front"), asked.get("count", usual if "side" not in asked else 1)
    spots = [(x, y) for x0, x1, y0, y1 in rectangles for y in (y1 - size, y0) for x in (x0, x1 - size)]
    middle = ((width - size) // 2, (depth - size) // 2)
    if side in ("centre", "top"):
        spots.insert(0, middle)
    elif side in SIDES:
        spots.sort(key=lambda spot: -int(DIRECTIONS[SIDES.index(side)] @ spot))
    taken: list[tuple[int, int]] = []
    for x, y in spots:
        within = any(x0 <= x <= x1 - size and y0 <= y <= y1 - size for x0, x1, y0, y1 in rectangles)
        if within and len(taken) < count and all(max(abs(x - u), abs(y - v)) > size for u, v in taken):
            taken.append((x, y))
            yield x, x + size, y, y + size


def _porch(brief: Brief, rectangles: list[Rectangle], design: Design) -> Block:
    """Along the part that reaches furthest to its side. A pitched one would hide the windows upstairs."""
    side = (part_of(brief, "porch") or part_of(brief, "columns") or {}).get("side")
    turn = SIDES.index(side if side in SIDES else "front")
    reach = (lambda r: r[1], lambda r: r[3], lambda r: -r[0], lambda r: -r[2])[turn]
    x0, x1, y0, y1 = max(rectangles, key=reach)
    edges = [(x1 - 1, x1 + 1, y0, y1), (x0, x1, y1 - 1, y1 + 1), (x0 - 1, x0 + 1, y0, y1), (x0, x1, y0 - 1, y0 + 1)]
    roof = "flat" if design.roof == "flat" or design.storeys > 1 else f"low_gabled_{'yx'[turn % 2]}"
    return Block("porch", "", 1, *edges[turn], roof)


def given_shape(brief: Brief, wishes: Traits, rng: Random) -> tuple[tuple[Block, ...], Grid, Design]:
    """What the brief leaves open follows the habits of the type."""
    design = make_design(wishes, rng)
    kind, bay = design.type, rng.choice(design.type.bays)
    shortest = min(brief.get("width", inf), brief.get("depth", inf))

    def has(part: str, room_needed: float) -> bool:
        """One who gives a shape expects no surprise, so only a firm habit adds to it."""
        usual = design.has(part) and kind.parts.get(part, 0) > 0.5 and shortest >= room_needed
        return usual or wishes.get(part) == "yes"

    plan = brief["plan"] if brief.get("plan") in LEAST_CELLS else "ring" if has("courtyard", 6 * bay) else "rectangle"
    (width, across), (depth, deep) = (
        _divided(length, least, bay, kind.wall)
        for length, least in zip(_lengths(brief, plan, design, bay, rng), LEAST_CELLS[plan], strict=True)
    )
    if width < LEAST_CELLS[plan][0] or depth < LEAST_CELLS[plan][1]:
        plan = "rectangle"
    if "storeys" not in wishes and "height" not in wishes and kind.name not in STACKED_TYPES:
        # A type's usual storeys would make a tower of a small plan.
        fewest = 1 + (wishes.get("balconies") == "yes")
        design = replace(design, storeys=max(min(design.storeys, min(width, depth) // 2), fewest))
    rectangles = rectangles_of(plan, width, depth)
    # Only a steep slope carries a chimney.
    steep = bool(wants(brief, "chimney")) and rng.random() < 0.8
    blocks = [Block(kind.kind, "", design.storeys, *each, _roof(design.roof, each, steep)) for each in rectangles]
    if has("towers", 3 * bay):
        storeys = min(design.storeys + rng.choice(_TOWER_RISES), MAX_STOREYS)
        pointed = design.roof != "flat" or (part_of(brief, "spire") or {"count": 0}).get("count", 1)
        for each in _towers(brief, rectangles, width, depth, 4 if design.has("battlements") else 1):
            blocks.append(Block("tower", "", storeys, *each, _roof("hipped" if pointed else "flat", each, steep=True)))
    if wishes.get("columns") == "yes" and max(width, depth) < 2 * REACH - 1:
        blocks.append(_porch(brief, rectangles, design))
    grid = Grid((across,), (deep,), (rng.choice(kind.storey_heights),), wall=kind.wall)
    return tuple(block.moved(-(width // 2), -(depth // 2)) for block in blocks), grid, design


def _top(massing: Massing, style: Style) -> tuple[float, float]:
    """The highest roof's top: storeys, and metres more."""
    cells = massing.cells
    pyramids = [
        block.storeys + style.spire
        for block in unmirrored(massing.blocks)
        if (block.x1 - block.x0, block.y1 - block.y0) == (2, 2)
        and (cells.corners[cells.window.area(block)].sum(axis=-1) == 8 * block.storeys + 2).all()
    ]
    pitched = not cells.terrace[cells.peak == cells.peak.max()].all()
    return max([cells.peak.max() / 2, *pyramids]), PITCHED_SKIN if pitched else FLAT_SKIN


def with_height(grid: Grid, massing: Massing, style: Style, height: float) -> tuple[Grid, float]:
    """With storeys as near to giving that height as people can use, and the height that they give."""
    storeys, skin = _top(massing, style)
    rise = round(float(np.clip((height - skin) / storeys, _LOWEST_STOREY, _HIGHEST_STOREY)), 4)
    return replace(grid, storeys=(rise,)), rise * storeys + skin


def storeys_for(height: float, wishes: Traits, earlier: tuple[int, Massing] | None, style: Style) -> int:
    """As many of the type's storeys as fit under the roof, going by an `earlier` draw and the storeys it was given."""
    above = _top(earlier[1], style)[0] - earlier[0] if earlier else wishes.get("roof") != "flat"
    return int(np.clip(round(height / np.mean(TYPES[wishes["type"]].storey_heights) - above), 1, MAX_STOREYS))
