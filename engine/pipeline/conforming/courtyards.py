"""A courtyard: hollowed out of the body, or a cloister beside it."""

from ...brief.block_parts import BlockPart
from ...brief.document import Brief
from ...brief.ground import ground_in
from ...brief.roles import BODY, CLOSED
from ...massing.blocks import SIDES
from .counting import Rule
from .draft import Draft, roofed
from .plans import make_plan
from .wings import WING_SIDES, at_a_side


def _cloister(draft: Draft, side: str) -> bool:
    """Three low ranges against a wall."""
    if not (runs := draft.frontages(*BODY) or draft.frontages(*CLOSED)):
        return False
    x0, x1, _, y = runs[0]
    width = min(max(x1 - x0, 4 if draft.brief.keys() & {"width", "depth", "size"} else 7), 7)
    x0, x1 = (x := (x0 + x1 - width) // 2), x + width
    closed, far = draft.ground(*CLOSED), y + max(width - 2, 3)
    ranges = [(x0, x0 + 1, y, far), (x1 - 1, x1, y, far), (x0, x1, far - 1, far)]
    if not ground_in(back := (x0, x1, y - 1, y)) <= closed:
        ranges.append(back)
    return draft.add(*(roofed(draft.new("body", each, 1), draft.form) for each in ranges))


def _add_courtyard(draft: Draft, ask: Brief, _lacking: int) -> None:
    """A dwelling is hollowed out. A hall or a tower keeps its shape, and gets a cloister."""
    hollow = draft.main.kind == "body" and not draft.is_curved and draft.main.profile in ("plumb", "jettied")
    hollow &= not draft.parts("courtyard") and not draft.brief.keys() & {"plan", "units"}
    if ask.get("side") == "centre" or (hollow and ask.get("side") not in SIDES):
        make_plan(draft, "ring")
    else:
        at_a_side(draft, "courtyard", ask, WING_SIDES, lambda side: _cloister(draft, side))


def _remove_courtyard(draft: Draft, part: BlockPart) -> None:
    if not part.blocks:
        if draft.brief.get("plan") not in ("U", "H"):
            make_plan(draft, "rectangle")
        return
    if all(
        block.storeys < draft.main.storeys or draft.main.kind == "hall" for block in part.blocks if block != draft.main
    ):
        draft.remove(block for block in part.blocks if block.kind != "tower")
    else:
        make_plan(draft, "rectangle")


COURTYARD = Rule(_add_courtyard, _remove_courtyard)
