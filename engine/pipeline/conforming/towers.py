"""Towers: on a corner, half sunk in a wall, or in the middle of the roof."""

from collections.abc import Iterator
from itertools import product

from ...brief.block_parts import BlockPart
from ...brief.document import Brief, wants
from ...brief.ground import Rectangle, around, bounds_of, ground_in, ground_of, sides_of
from ...brief.roles import BODY, DOMES, OPEN
from ...massing import Block, Cells
from .counting import Rule
from .draft import Draft

_CROWNS = ("conical", "spire", *DOMES)
_ROOM_FOR_A_WIDE_TOWER = 10  # cells of body


def _sites(draft: Draft, size: int, side: str | None) -> Iterator[tuple[str, Rectangle]]:
    """Each with how it would join."""
    body, bounds = draft.ground(*BODY), draft.bounds(*BODY)
    others = draft.ground("tower", "drum", "apse", "stair head")
    taken = others | around(others) | draft.ground("gateway") | (draft.ground(*OPEN) - body)
    x0, x1, y0, y1 = bounds
    for x, y in product(range(x0 - 1, x1 + 1), range(y0 - 1, y1 + 1)):
        own = ground_in(edges := (x, x + size, y, y + size))
        if own & taken or side not in (None, "top", *sides_of(own, bounds)):
            continue
        shared, open_air = len(own & body), len(around(own) - body)
        if size == 1:
            join = {(1, 0): "roof", (1, 1): "wall", (1, 2): "corner", (1, 3): "corner", (0, 3): "beside"}.get(
                (shared, open_air)
            )
        else:
            join = {1: "corner", 2: "wall", 4: "roof" if open_air <= 4 else None}.get(shared)
        if join:
            yield join, edges


def best_site(draft: Draft, size: int, ask: Brief, lacking: int, on_top: bool) -> Rectangle | None:
    x0, x1, y0, y1 = draft.bounds(*BODY)
    towers = [bounds_of(ground_of(each)) for each in draft.having("tower", "drum")]
    side = ask.get("side")
    on_top |= side in ("centre", "top")
    # A nave's only tower stands on its axis.
    axial = lacking == 1 and side in (None, "front", "back") and (draft.main.kind == "hall" or len(towers) > 1)

    def merit(site: tuple[str, Rectangle]) -> float:
        join, (left, right, back, front) = site
        x, y = left + right - x0 - x1, back + front - y0 - y1  # half cells from the middle
        mirrored = any((x0 + x1 - right, back) == (each[0], each[2]) for each in towers)
        apart = min((abs(left - each[0]) + abs(back - each[2]) for each in towers), default=0)
        if on_top and not (towers and lacking > 1 and not mirrored and side is None and join != "roof"):
            alone = lacking % 2 and not mirrored
            return 20 * (join == "roof") + 8 * mirrored + (-abs(x) - abs(y) if alone else abs(x) + y / 2) / 2
        joins = {"corner": 6, "wall": 3, "beside": 2, "roof": 0}
        return (
            joins[join]
            + 8 * mirrored
            + 6 * (axial and abs(x) <= 1)
            + 2 * y / (y1 - y0)
            + 0.1 * x / (x1 - x0)
            + 0.2 * apart
        )

    return max(_sites(draft, size, side), key=merit, default=("", None))[1]


def over_the_roof(draft: Draft, edges: Rectangle) -> int:
    """The storeys that clear the roofs beside a place."""
    cells = Cells.of(draft.having(*BODY))
    near, body = (own := ground_in(edges)) | around(own), draft.ground(*BODY)
    # A tower may touch the body only at a corner, or through another tower.
    peak = max((cells.peak[cells.window.cell(x, y)] for x, y in own & body or near & body), default=0)
    return max([int(peak + 1) // 2, *(block.storeys + 1 for block in draft.having(*BODY) if ground_of(block) & near)])


def _usual_tower(draft: Draft) -> tuple[str, str]:
    """Its shape and roof."""
    if towers := draft.having("tower"):
        return towers[-1].shape, towers[-1].roof
    usual = {name: weight for name, weight in draft.kind.towers.items() if name.split()[1] not in (*DOMES, "spire")}
    shape, roof = draft.rng.choices(list(usual), list(usual.values()))[0].split()[:2] if usual else ("square", "hipped")
    return shape, "swept" if draft.form == "swept" else "flat" if draft.form == "flat" and not usual else roof


def _shaped(block: Block, shape: str) -> Block:
    roof = block.roof
    if shape == "square" and roof == "conical":
        roof = "hipped"
    elif shape != "square" and roof not in ("flat", "swept", "tiered", *_CROWNS):
        roof = "conical"
    return block._replace(shape=shape, roof=roof)


def raise_like(draft: Draft, ask: Brief, lacking: int, like: Block) -> bool:
    """One like this, or else of the other size. With no storeys of its own to match, it stands clear of the roof."""
    for size in (2, 1) if like.area > 1 else (1, 2):
        if edges := best_site(draft, size, ask, lacking, False):
            lowest = over_the_roof(draft, edges)
            more = (draft.form != "flat") + (ask.get("size") == "large") + (draft.main.kind == "hall")
            return draft.add(
                draft.new(
                    "tower", edges, like.storeys if like.storeys >= lowest else lowest + more, like.roof, like.shape
                )
            )
    return False


def add_tower(draft: Draft, ask: Brief, lacking: int, roof: str = "") -> None:
    shape, usual = _usual_tower(draft)
    others, (x0, x1, _, _) = draft.having("tower"), draft.bounds(*BODY)
    least = min(others, key=lambda each: (each.area, each.storeys), default=None)
    wide = least.area > 1 if least else len(draft.ground(*BODY)) >= _ROOM_FOR_A_WIDE_TOWER + 2 * (lacking - 1)
    is_slender = ask.get("proportion") == "slender" or (roof == "spire" and not least and draft.main.kind != "hall")
    size = 1 if is_slender else {"small": 1, "large": 2}.get(ask.get("size", ""), 1 + wide)
    like = draft.new("tower", (0, size, 0, size), least.storeys if least else 0, roof or usual, shape)
    if least and len(others) == lacking == 1 and least.x0 + least.x1 == x0 + x1 and ask.get("count") == 2:
        draft.remove(others)  # a tower on the axis gives way to a pair
        raise_like(draft, ask, 2, like)
    if not raise_like(draft, ask, lacking, like):
        # What was not asked for makes way.
        spare = draft.having("porch") * (not wants(draft.brief, "porch", "columns", "arcade"))
        draft.remove(
            spare + draft.having("drum") * (not wants(draft.brief, "dome") and draft.said("roof.form") not in DOMES)
        )
        raise_like(draft, ask, lacking, like)


def reshape(draft: Draft, part: BlockPart, shape: str) -> None:
    for block in part.blocks:
        draft.swap(block, _shaped(block, shape))


TOWER = Rule(add_tower, reshape=reshape)
