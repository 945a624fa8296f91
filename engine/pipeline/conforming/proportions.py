"""A part that is asked for is to be plain from the street, and as slender, tall or long as it was said to be."""

from ...brief.document import Brief, wants
from ...brief.ground import bounds_of, edges_of, shifted, size_in_cells
from ...brief.roles import BODY, CLOSED
from ...brief.sizes import LOW, STEEP
from ...massing import FRONT, MAX_STOREYS
from ...massing.blocks import SIDES
from ...massing.roofs import form_of
from .draft import Draft
from .plans import make_plain, make_plan
from .roofs import cover
from .scaling import grow_to
from .towers import over_the_roof

_SPIRE_PITCH = 77  # degrees
_UNDER_A_GREAT_DOME, _ROUND_A_COURT = 6, 9  # cells each way


def _renew_towers(draft: Draft) -> None:
    is_free = draft.kind.family not in ("sacred", "defence") and not draft.wanted("tower")
    if draft.wanted("tower", "spire", proportion="slender") or (is_free and draft.wanted("spire")):
        draft.remove(block for part in draft.parts("tower") if len(part.ground) > 1 for block in part.blocks)


def _renew_dome(draft: Draft, ask: Brief) -> None:
    x0, x1, _, _ = draft.bounds(*BODY)
    drums = draft.having("drum")
    is_slight = len(drums) == 1 and (drums[0].area < 9 or abs(drums[0].x0 + drums[0].x1 - x0 - x1) > 1)
    if is_slight or (len(drums) > 1 and ask.get("size") == "large"):
        draft.remove(drums)
    if ask.get("size") == "large" and not draft.parts("dome") and draft.kind.medium[1] > 150:
        if len(draft.wanted("dome")) > 1:
            make_plain(draft)
        cells = _UNDER_A_GREAT_DOME + 2 * (len(draft.wanted("dome")) > 1)
        grow_to(draft, cells, cells)
        if "roof" not in draft.brief and draft.kind.family != "home" and not wants(draft.brief, "dormer"):
            cover(draft, "flat")


def _open_the_courtyard(draft: Draft) -> None:
    """A narrow one is a well that nobody sees into."""
    courts = [each for each in draft.parts("courtyard") if each.blocks or "front" not in each.sides]
    is_free = not draft.brief.keys() & {"width", "depth", "size", "units"} and draft.kind.family != "defence"
    if not (is_free and draft.main.kind == "body" and draft.brief.get("plan") in (None, "square", "ring")):
        return
    if not draft.parts("courtyard") and not draft.is_curved and draft.wanted("courtyard")[0].get("side") not in SIDES:
        grow_to(draft, _ROUND_A_COURT, _ROUND_A_COURT - 1, whole=True)
    elif courts:
        _, _, y0, y1 = bounds_of(courts[0].ground)
        if not courts[0].blocks or y1 - y0 < 2 + 2 * draft.storeys_at(
            shifted(courts[0].ground, FRONT) - courts[0].ground
        ):
            grow_to(draft, _ROUND_A_COURT, _ROUND_A_COURT, whole=True)
            make_plan(draft, "ring")


def widen_for_doors(draft: Draft) -> None:
    """Those of a works or a station stand side by side in its front, with the entrance."""
    for ask in draft.wanted("garage") if draft.kind.family != "home" else ():
        bays = min(ask.get("count", 5 * ("amount" in ask)), 8) + 1
        for _ in range(4 * (bays > 2)):
            if (
                longest := max((x1 - x0 for x0, x1, _, _ in draft.frontages("main", past_porches=True)), default=0)
            ) < bays:
                make_plain(draft)
                grow_to(draft, size_in_cells(draft.main)[0] + (bays - longest + 1) // 2, 0)


def renew_parts(draft: Draft) -> None:
    """Those of the sample that fall short are taken away, for the rules to add better."""
    if not draft.is_a_tower:
        _renew_towers(draft)
    for ask in draft.wanted("dome")[:1] if not (draft.is_curved or draft.is_a_tower) else ():
        if ask.get("size") != "small" and ask.get("side") in (None, "centre", "top") and ask.get("count", 1) == 1:
            _renew_dome(draft, ask)
    for canopy in draft.having("canopy") if draft.is_curved and draft.wanted("dome") else ():
        if canopy.roof != "flat" and "storeys" not in draft.brief:  # its roof would cover the dome
            draft.swap(canopy, canopy._replace(roof="flat", storeys=1))
            draft.swap(draft.main, draft.main._replace(storeys=max(draft.main.storeys, 2)))
    if draft.wanted("wing", proportion="long"):
        make_plain(draft, despite_wings=True)
    if draft.wanted("courtyard"):
        _open_the_courtyard(draft)


def stretch_parts(draft: Draft) -> None:
    """Towers clear the roof, spires are sharp, and a roof is as steep as it was said to be."""
    asks = draft.wanted("tower", "spire")
    more = 2 * any("proportion" in ask for ask in asks)
    is_slight = draft.is_a_tower or any(ask.get("size") == "small" or ask.get("side") == "top" for ask in asks)
    lead = 1 if is_slight else 2  # storeys over the body
    for part in draft.parts("tower") if asks and "height" not in draft.brief else ():
        top = max(part.blocks, key=lambda each: each.storeys)
        least = max(over_the_roof(draft, edges_of(part.blocks[0])) + more, draft.storeys + lead)
        new = top._replace(storeys=min(max(top.storeys, least), MAX_STOREYS))
        if draft.wanted("tower", proportion="slender") and top.roof == "flat" and not draft.wanted("battlements"):
            new = new._replace(roof="conical", shape=draft.wanted("tower")[0].get("shape", "round"))
        if draft.wanted("clock") and top.shape != "square" and all("shape" not in ask for ask in asks):
            new = new._replace(shape="square", roof="spire" if top.roof == "conical" else top.roof)  # for a flat dial
        draft.swap(top, new._replace(profile="tapered") if draft.brief.get("profile") == "tapered" else new)
    pitch = {"steep": STEEP, "low": LOW}.get(draft.said("roof.pitch"), 0)
    for block in draft.having(*CLOSED):
        if block.roof == "spire" and draft.wanted("spire"):
            draft.swap(block, block._replace(pitch=_SPIRE_PITCH))
        elif pitch and block in draft.having(*BODY) and form_of(block.roof).said in ("gabled", "hipped", "tiered"):
            draft.swap(block, block._replace(pitch=pitch))
