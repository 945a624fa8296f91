"""Keeping a new building to an own kit: its brief, and then its blocks."""

from random import Random

from ..brief.document import Brief, value_at, wants
from ..brief.ground import centred, placed, size_in_cells
from ..brief.roles import BODY
from ..building.grid import Grid
from ..building_types.declaration import BuildingType
from ..catalogue.outlines import STAIRWELL
from ..massing import Block
from ..massing.roofs import form_of
from ..pipeline.conforming.draft import Draft, ridge_of, roofed
from ..pipeline.conforming.scaling import cells_across, resize
from ..procedural.roofs import joined_roofs, span_of
from .stock import SLOPES, Stock

Blocks = tuple[Block, ...]

# For a part, the classes of which a kit needs one. Any kit can do those that are not here.
_NEEDS: dict[str, tuple[str, ...]] = {
    "window": ("window_wall",),
    "dormer": ("dormer",),
    "chimney": ("chimney",),
    "balcony": ("railing", "balcony"),
    "battlements": ("low_wall",),
    "bay window": ("bay_window",),
    "buttress": ("buttress",),
    "corbelled turret": ("corbelled_turret",),
    "false front": ("false_front",),
    "hayloft door": ("hayloft_door",),
    "outside stair": ("outside_stair",),
    "garage": ("garage_door",),
    "loading dock": ("loading_dock",),
    "stilts": ("stilt", "rectangular_column"),
    **dict.fromkeys(("dome", "jetty", "podium", "grand stair"), ()),
}
_NARROW_BAY = 2.4  # metres, below which a window in every bay would leave no wall
_ROOM_FOR_A_LONG_STAIR = 4, 3  # cells


def narrowed(brief: Brief, stock: Stock) -> Brief:
    """What is generated from. The building keeps the brief as it was given, so all that is lost here is reported."""
    if not stock.only:
        return brief
    lacking = [kind for kind, classes in _NEEDS.items() if stock.classes.isdisjoint(classes)]
    parts = [part for part in brief.get("parts", ()) if part["kind"] not in lacking]
    parts += [{"kind": kind, "count": 0} for kind in lacking]
    own = {key: value for key, value in brief.items() if key not in ("stance", "profile", "roof")}
    if brief.get("plan") in ("round", "octagon"):
        del own["plan"]
    if stock.cell * stock.scale < _NARROW_BAY:
        own.setdefault("windows", "few")
    if "storeys" in own:
        own["storeys"] = int(own["storeys"])
    form = value_at(brief, "roof.form")
    if not stock.having(*SLOPES):
        form = "flat"
        # Its only roofs are those of towers.
        if stock.having("pyramid_roof") and wants(brief, "tower") is None:
            parts.append({"kind": "tower", "size": "small", "shape": "square", "count": 1})
        if "battlements" not in lacking and wants(brief, "battlements") is None:
            parts.append({"kind": "battlements"})
    elif form not in ("flat", "gabled", "hipped"):
        form = "pitched" if form or stock.having("gabled_roof", "sloped_roof") else None
    return own | {"parts": parts} | ({"roof": {"form": form}} if form else {})


def _to_scale(draft: Draft, bay: float) -> None:
    """As many metres as it had on its own grid, in the kit's cells."""
    ratio = draft.grid.bay / bay
    counts = [
        count if key not in draft.brief and 0.75 < ratio < 1.15 else max(round(count * ratio), min(count, 2))
        for key, count in zip(("width", "depth"), cells_across(draft), strict=True)
    ]
    resize(draft, *counts)
    if bay < STAIRWELL[0] and draft.storeys > 1:
        width, depth = size_in_cells(draft.main)
        least = _ROOM_FOR_A_LONG_STAIR[:: 1 if width >= depth else -1]
        lacking = (max(need - own, 0) for need, own in zip(least, (width, depth), strict=True))
        resize(draft, *(count + more for count, more in zip(cells_across(draft), lacking, strict=True)))


def _within_span(block: Block, widest: int, main: Block) -> Block:
    """It loses cells on the side that is nearer to the middle of the main block; the main one, at its back."""
    extra, (x0, x1, y0, y1) = max(span_of(block) - widest, 0), (block.x0, block.x1, block.y0, block.y1)
    if ridge_of(block) == "x":
        return placed(block, (x0, x1, y0 + extra, y1) if y0 + y1 >= main.y0 + main.y1 else (x0, x1, y0, y1 - extra))
    return placed(block, (x0 + extra, x1, y0, y1) if x0 + x1 >= main.x0 + main.x1 else (x0, x1 - extra, y0, y1))


def _roofed_from_stock(block: Block, draft: Draft, stock: Stock, family: str | None) -> Block:
    form, size = form_of(block.roof).said, size_in_cells(block)
    points = [each.cells for each in stock.measures("pyramid_roof", family=family)]
    has_slopes = bool(stock.having("sloped_roof", family=family))
    spans = [each.cells[0] for each in stock.measures("gabled_roof", family=family)]
    if block.kind == "tower" and size in points and not (form == "flat" and stock.having(*SLOPES)):
        return block._replace(roof="hipped")
    if form == "flat" or not (has_slopes or spans):
        return block._replace(roof="flat")
    if has_slopes:
        return roofed(block, "hipped" if form_of(block.roof).hipped else "gabled", ridge_of(block))
    block = roofed(block, "gabled", ridge_of(block))
    if block == draft.main or span_of(block) > max(spans):
        block = roofed(block, "gabled")
    return _within_span(block, max(spans), draft.main)


def _square_off(draft: Draft, stock: Stock, family: str | None) -> None:
    has_slopes = stock.having("sloped_roof", family=family)
    unasked = ["dormer"] + ["porch"] * (not wants(draft.brief, "porch", "columns", "arcade"))
    # A roof in one mesh cannot make way for what rises through it.
    needs_towers = wants(draft.brief, "tower") or draft.kind.family in ("sacred", "defence")
    unasked += ["tower", "tower tier", "drum", "stair head"] * (not has_slopes and not needs_towers)
    draft.remove(block for block in draft.having(*unasked) if block not in draft.having(*BODY))
    for block in draft.blocks:
        square = _roofed_from_stock(block, draft, stock, family)._replace(shape="square", profile="plumb")
        draft.swap(block, square)
    draft.tidy()


def kept_to(
    stock: Stock,
    blocks: Blocks,
    grid: Grid,
    brief: Brief,
    kind: BuildingType,
    family: str | None,
) -> Blocks:
    """Blocks that were made for another `grid`, in the kit's cells and with the pitch of this `family` of its roofs."""
    draft = Draft(blocks, grid, brief, kind, Random(0), lambda each: each)
    _to_scale(draft, stock.cell * stock.scale)
    if stock.only:
        _square_off(draft, stock, family)
    kept = list(centred(draft.blocks))
    for group in joined_roofs(kept):
        pitch = stock.pitch(family, max(span_of(kept[number]) for number in group))
        for number in group:
            kept[number] = kept[number]._replace(pitch=pitch or kept[number].pitch)
    return tuple(kept)
