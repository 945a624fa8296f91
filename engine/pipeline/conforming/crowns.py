"""Spires and domes: on the towers that are there, or on one that is raised for them."""

from ...brief.block_parts import BlockPart
from ...brief.document import Brief, wants
from ...brief.ground import Rectangle, around, ground_in, ground_of, sides_of, size_in_cells
from ...brief.roles import BODY, DOMES
from .counting import Rule
from .draft import Draft, roofed
from .towers import add_tower, best_site, over_the_roof, reshape
from .wings import WING_SIDES, at_a_side


def _crown(draft: Draft, ask: Brief, lacking: int, roof: str) -> bool:
    """Puts the roof on a tower that is there, or on a building that is one."""
    tops = [
        max(part.blocks, key=lambda each: each.storeys)
        for part in draft.parts("tower")
        if ask.get("side") in (None, *part.sides)
    ]
    form = draft.said("roof.form")
    is_free = form in (None, "pitched", roof)
    tops = [each for each in tops if each.roof != form]
    if (draft.is_curved or draft.is_a_tower) and is_free and ask.get("side") in (None, "centre", "top"):
        tops.append(max(draft.having("main", "tier"), key=lambda each: each.storeys))
    tops = [
        each
        for each in tops
        if each.roof not in (*DOMES, "spire")
        or (
            (each.roof == "spire") != (roof == "spire")
            and not wants(draft.brief, "spire" if each.roof == "spire" else "dome")
        )
    ]
    if not tops and roof == "spire" and not wants(draft.brief, "dome") and draft.said("roof.form") not in DOMES:
        tops = [each for each in draft.having("drum") if each.area <= 4 and ask.get("side") in (None, "centre", "top")]
    if tops:
        top = max(
            tops,
            key=lambda each: (
                roof in DOMES and each.kind != "tower",
                each.storeys if lacking % 2 else -each.area,
                each.y1,
            ),
        )
        draft.swap(top, top._replace(roof=roof))
    return bool(tops)


def _add_spire(draft: Draft, ask: Brief, lacking: int) -> None:
    if not _crown(draft, ask, lacking, "spire"):
        add_tower(draft, ask, lacking, "spire")


def _add_module(draft: Draft) -> bool:
    """Another round block beside a domed one, at the end of a passage."""

    def add(_side: str) -> bool:
        main = draft.main
        x = (main.x0 + main.x1 - 1) // 2
        passage, module = (x, x + 1, main.y1, main.y1 + 1), (x - 1, x + 2, main.y1 + 1, main.y1 + 4)
        is_free = not (ground_in(passage) | around(ground_in(module))) & ground_of(*draft.blocks)
        return is_free and draft.add(draft.new("body", passage, 1), draft.new("body", module, 1, main.roof, main.shape))

    return not draft.brief.keys() & {"width", "depth"} and at_a_side(draft, "dome", {}, WING_SIDES[:3], add)


def add_dome(draft: Draft, ask: Brief, lacking: int, roof: str = "") -> None:
    """On a drum, as wide as the roof has room for."""
    roof = roof or ("onion" if draft.said("roof.form") == "onion" else "dome")
    is_first = not draft.parts("dome")
    is_lesser = ask.get("size") == "small" and lacking > 1 and not draft.wanted("tower")
    if (draft.is_curved or draft.is_a_tower or not (is_first or is_lesser)) and _crown(draft, ask, lacking, roof):
        return
    if draft.is_a_hub and _add_module(draft):
        return
    if draft.is_curved and draft.main.roof in DOMES and min(size_in_cells(draft.main)) < 5:
        return  # another would be sunk in the first
    host = max(draft.having(*BODY), key=lambda each: (each.storeys, each.area))
    span, shape = min(size_in_cells(host)), ask.get("shape", "round")
    size = min(span - 2 if span > 3 else 2, 6 if host.roof == "flat" else 4 - span % 2)
    size = min(size, 2 + span % 2 if lacking > 1 else size, 2 - span % 2 if ask.get("size") == "small" else size)
    x, y = (host.x0 + host.x1 - size) // 2, (host.y0 + host.y1 - size) // 2
    central = ground_in(middle := (x, x + size, y, y + size))
    is_free = central <= draft.ground(*BODY) and not central & draft.ground("tower", "drum", "stair head")
    sites: list[Rectangle | None] = (
        [middle]
        if is_free and lacking % 2 and ask.get("side") in (None, "top", *sides_of(central, draft.bounds(*BODY)))
        else []
    )
    sites += [
        best_site(draft, size, ask, lacking, True)
        for size in (2, 1)[(span < 3 and lacking > 1) or (ask.get("size") == "small" and span < 6) :]
    ]
    if edges := next(filter(None, sites), None):
        draft.add(draft.new("tower", edges, over_the_roof(draft, edges), roof, shape))
    else:
        _crown(draft, ask, lacking, roof)


def _uncrown(draft: Draft, part: BlockPart) -> None:
    (block,) = part.blocks
    if block in draft.having("drum"):
        draft.remove([block])
    elif draft.main.roof == "flat" or block.roof == "spire":
        draft.swap(block, block._replace(roof="flat"))
    else:
        draft.swap(block, roofed(block, "hipped" if block.shape == "square" else "conical"))


DOME, SPIRE = Rule(add_dome, _uncrown, reshape), Rule(_add_spire, _uncrown, reshape)
