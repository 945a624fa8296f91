"""The roof's form."""

from ...brief.document import wants
from ...brief.ground import Ground, around, edges_of, ground_in, ground_of, shifted, size_in_cells
from ...brief.outlines import CURVED_PLANS
from ...brief.roles import ALOFT, BODY, CLOSED, CROWNS, roof_form_among
from ...brief.wishes import roof_form_of
from ...catalogue.props import needs_a_flat_roof
from ...massing import FRONT, MAX_STOREYS, Block, Massing
from ...massing.roofs import form_of, roof_of
from ...shaping.roofs import roofs_of
from .crowns import add_dome
from .draft import Draft, ridge_of, roofed
from .plans import make_curved
from .scaling import cells_across, resize
from .towers import add_tower, over_the_roof

_SPREADING_PITCH = 24  # degrees


def cover(draft: Draft, form: str) -> None:
    """All of the body. Where a block has a ridge, that keeps its direction."""
    if draft.is_curved and form not in ("flat", "hipped", "tiered") and draft.brief.get("plan") not in CURVED_PLANS:
        for block in draft.having("main", "tier"):
            draft.swap(block, block._replace(shape="square"))
    storeys = draft.storeys
    # A ridge would run into the tier above it.
    draft.remove(draft.having("dormer", *["tier"] * (form not in ("flat", "hipped", "tiered", "mansard"))))
    if draft.storeys < storeys:
        draft.swap(draft.main, draft.main._replace(storeys=storeys))
    for block, role in zip(draft.blocks, draft.roles, strict=True):
        if role in (*BODY, "canopy"):
            ridge = ridge_of(block) * ("sawtooth" not in block.roof + form)
            plumb = block.profile == "sloped" and form != "hipped"
            draft.swap(block, roofed(block, form, ridge)._replace(profile="plumb" if plumb else block.profile))
        elif form == "flat" and role in ("porch", "apse"):
            draft.swap(block, block._replace(roof="flat"))


def _crowned(block: Block, form: str) -> Block:
    return block._replace(roof=form, shape="round" if block.shape == "square" and form != "onion" else block.shape)


def _crown(draft: Draft, form: str) -> None:
    """A cone or a dome needs something round to stand on: the building, its towers, or a drum."""
    width, depth = size_in_cells(draft.main)
    may_turn = "plan" not in draft.brief and "units" not in draft.brief and not draft.needs_straight_walls
    is_compact = width == depth <= 3 and not draft.having("wing", "range")
    towers = [max(part.blocks, key=lambda each: each.storeys) for part in draft.parts("tower")]
    alone = draft.is_curved or (may_turn and draft.is_a_tower)
    if alone or (may_turn and not towers and (is_compact or form == "conical")):
        if not draft.is_curved:
            make_curved(draft, "round")
        top = max(draft.having("main", "tier"), key=lambda each: each.storeys)
        draft.swap(top, top._replace(roof=form))
    elif form == "conical" or (form == "onion" and (towers or draft.having("drum"))):
        if not towers and form == "conical":
            add_tower(draft, {"side": "top"} if wants(draft.brief, "tower") is False else {}, 1)
            towers = draft.having("tower")
        asked = {ask["shape"] for ask in draft.asks("tower") if "shape" in ask}
        for block in (*towers, *draft.having("drum")):
            draft.swap(block, block._replace(roof=form) if asked else _crowned(block, form))
    elif drums := draft.having("drum"):
        for block in drums:
            draft.swap(block, block._replace(roof=form))
    else:
        if draft.main.kind != "hall" and not draft.said("roof.material") and not wants(draft.brief, "dormer"):
            cover(draft, "flat")
        add_dome(draft, {}, 1, form)


def conform_roof(draft: Draft, pitch: str | None) -> None:
    """`pitch` is flat or pitched, where the brief needs one or the other."""
    form, now = roof_form_of(draft.brief), roof_form_among(draft.blocks)
    crowned = [block for block in draft.having(*BODY, *ALOFT) if block.roof == form]
    if form not in (None, "pitched", "none", *CROWNS):
        formed = [block for block in draft.having(*BODY) if form_of(block.roof).said == form]
        is_plain = draft.main in formed and 2 * len(ground_of(*formed)) > len(draft.ground(*BODY))
        # Only what is walked on keeps a roof of its own.
        if not wants(draft.brief, "terrace", "battlements", "outside stair", "balcony"):
            is_plain &= all(block in formed for block in draft.having("wing", "range"))
        if now != form or not (is_plain or draft.having("tier")):
            cover(draft, form)
    elif pitch == "pitched" and now == "flat" and not (form in CROWNS and crowned and not wants(draft.brief, "dormer")):
        usual = [name for name in draft.kind.roofs if name not in ("flat", *CROWNS)]
        cover(draft, "hipped" if draft.is_curved else (*usual, "gabled")[0])
    for porch in draft.having("porch") if form == "mansard" else ():
        if porch.storeys >= draft.main.storeys:  # its gable would be drawn as steep as the mansard
            draft.swap(porch, porch._replace(roof="flat"))
    if form in CROWNS and not any(block.roof == form for block in draft.having(*BODY, *ALOFT)):
        _crown(draft, form)


def clear_the_deck(draft: Draft) -> None:
    """What stands on a flat roof needs the highest to be broad, so the narrow tiers merge into the one below."""
    parts = (part for part in draft.brief.get("parts", ()) if part.get("count") != 0)
    if any(needs_a_flat_roof(part["kind"], part.get("side")) for part in parts):
        aloft = [
            each for each in draft.having("tier", "stair head", "tower") if ground_of(each) <= ground_of(draft.main)
        ]
        narrow = [each for each in aloft if min(size_in_cells(each)) < 3 and not wants(draft.brief, "tower", "spire")]
        storeys = max([draft.storeys, *(each.storeys for each in narrow if draft.main.storeys > 5)])
        draft.remove(narrow)
        top = max(draft.having(*BODY), key=lambda each: each.storeys)
        draft.swap(top, top._replace(storeys=storeys))


def spread_the_eaves(draft: Draft) -> None:
    """Under a steep roof, wide ones would hang before the windows."""
    for block in draft.having(*BODY) if draft.said("roof.eaves") else ():
        if form_of(block.roof).said in ("gabled", "hipped"):
            draft.swap(block, block._replace(pitch=_SPREADING_PITCH))


def show_a_gable(draft: Draft) -> None:
    """One that has a shape faces the street, unless that would make it far wider than its roof is long."""
    for block in (
        draft.having("main", *["range"] * ("units" in draft.brief))
        if draft.said("roof.gable") and not wants(draft.brief, "dormer")
        else ()
    ):
        width, depth = size_in_cells(block)
        if form_of(block.roof).said == "gabled":
            ridge = "y" if width <= depth + 1 or "units" in draft.brief else ridge_of(block)
            draft.swap(block, roofed(block, "gabled", ridge)._replace(pitch=0))


def make_room_for_battlements(draft: Draft, pitch: str | None) -> None:
    """They stand round a flat roof: the towers', or else the body's, or else that of a tower raised for them."""
    if not wants(draft.brief, "battlements") or any(block.roof == "flat" for block in draft.having(*CLOSED)):
        return
    is_crowned = draft.said("roof.form") in CROWNS
    if draft.having("tower") and not is_crowned and not wants(draft.brief, "spire", "dome"):
        for block in draft.having("tower"):
            draft.swap(block, block._replace(roof="flat"))
    elif pitch != "pitched" and not (draft.is_curved and (is_crowned or draft.parts("dome"))):
        cover(draft, "flat")
    elif wants(draft.brief, "tower") is None:
        add_tower(draft, {}, 1, "flat")


def make_room_for_dormers(draft: Draft) -> None:
    """A slope to the street with a cell for each, between its hips."""
    counts = [ask.get("count", 1) for ask in draft.asks("dormer") if ask.get("side") in (None, "front", "top")]
    if not sum(counts) or "units" in draft.brief or draft.is_curved:
        return
    draft.remove(draft.having("dormer"))
    if ridge_of(draft.main) == "y" and draft.main.kind == "body" and not draft.having("wing", "range"):
        draft.swap(draft.main, roofed(draft.main, form_of(draft.main.roof).said, "x"))

    def row() -> Ground:
        main, hip = draft.main, form_of(draft.main.roof).hipped
        return ground_in((main.x0 + hip, main.x1 - hip, main.y1 - 1, main.y1))

    def crossing() -> list[Block]:
        reaching = (each for each in draft.blocks[1:] if each.storeys >= draft.main.storeys and each.kind != "arch")
        return [each for each in reaching if ground_of(each) & (row() | shifted(row(), FRONT))]

    def lacking() -> int:
        taken = ground_of(*crossing())
        return sum(counts) - len(row() - taken - shifted(taken, FRONT + 2)) if ridge_of(draft.main) != "y" else 0

    if lacking() > 0 and "plan" not in draft.brief and not draft.asks("wing"):
        draft.remove(each for each in crossing() if each in draft.having("wing"))
    for _ in range(3 * ("width" not in draft.brief)):
        width, depth = cells_across(draft)
        resize(draft, width + (max(lacking(), 0) + 1) // 2 * 2, depth)  # in pairs, to keep its symmetry


def keep_roofs_apart(draft: Draft) -> None:
    """A roof with an outline of its own loses it by merging with one from other eaves. So the lower one gives way."""
    formed = [block for block in draft.having(*CLOSED) if form_of(block.roof).pitch]
    if not formed or len({block.storeys for block in draft.blocks}) == 1:
        return
    roofs = roofs_of(Massing.of(draft.blocks), draft.grid)
    layout, shaped, cells = roofs.layout, roofs.numbers >= 0, roofs.layout.cells
    for block in formed:
        area = layout.window.area(block)
        if shaped[area][cells.storeys[area] == block.storeys].all():
            continue
        if block in draft.having(*ALOFT):
            draft.swap(
                block,
                block._replace(storeys=min(max(over_the_roof(draft, edges_of(block)), block.storeys + 1), MAX_STOREYS)),
            )
            continue
        for tower in (each for each in draft.having(*ALOFT) if ground_of(each) & ground_of(block)):
            draft.swap(
                tower,
                tower._replace(storeys=max(tower.storeys, min(over_the_roof(draft, edges_of(tower)), MAX_STOREYS))),
            )
        near = ground_of(block) | around(ground_of(block))
        for other in draft.having("wing", "range", "apse", "porch"):
            peak = 2 * other.storeys + roof_of(other.roof, *size_in_cells(other))[0].max()
            if other.storeys < block.storeys and peak >= 2 * block.storeys and ground_of(other) & near:
                draft.swap(other, other._replace(roof="flat"))
