"""A gateway: an arch through the building."""

from collections.abc import Iterator

from ...brief.document import Brief, wants
from ...brief.ground import Rectangle, around, ground_in, ground_of
from ...brief.roles import BODY, CLOSED
from .counting import Rule
from .draft import Draft, roofed
from .wings import WING_SIDES, at_a_side


def _passages(draft: Draft) -> Iterator[Rectangle]:
    """Through the foremost range, with rooms to both sides. The nearest to the middle comes first."""
    closed, (x0, x1, _, _) = draft.ground(*CLOSED), draft.bounds(*BODY)
    barred = ground_of(
        *(
            b
            for b in draft.blocks
            if b.kind in ("hall", "arch") or b.shape != "square" or b.profile in ("sloped", "tapered")
        )
    )
    spans = [(x, x + width) for width in (2, 1) for x in range(x0 + 1, x1 - width)]
    usual = 1 + (x1 - x0 >= 6)
    for left, right in sorted(spans, key=lambda span: abs(sum(span) - x0 - x1) + (span[1] - span[0] != usual) / 2):
        front = back = max((y + 1 for x, y in closed if x == left), default=0)
        while (left, back - 1) in closed:
            back -= 1
        passage, ends = ground_in((left, right, back, front)), ground_in((left, right, back - 1, front + 9))
        piers = (sum((x, y) in closed for y in range(back, front)) for x in (left - 1, right))
        if passage and passage == ends & closed and not passage & barred and min(piers) >= min(2, front - back):
            yield left, right, back, front


def _pierce(draft: Draft) -> bool:
    """A thin range of one storey gets a gatehouse over the passage."""
    upper, gate = ground_of(*(each for each in draft.having(*CLOSED) if each.storeys > 1)), []
    may_raise = draft.storeys > 1 or not draft.asks("tower")
    usable = (each for each in _passages(draft) if ground_in(each) <= upper or (may_raise and each[3] - each[2] <= 2))
    if not (edges := next(usable, None)):
        return False
    if not ground_in(edges) <= upper:
        # It stands forward, which gives its stair a place. Towers add no storeys.
        left, right, back, front = edges = (*edges[:3], edges[3] + 1)
        kind = "body" if draft.storeys > 1 else "tower"
        gate = [roofed(draft.new(kind, (left - 1, right + 1, back, front), 2), draft.form, "y")]
    if not wants(draft.brief, "porch", "columns", "arcade"):  # one would hide it
        draft.remove(each for each in draft.having("porch") if ground_of(each) & around(ground_in(edges)))
    return draft.add(*gate, draft.new("arch", edges, 1))


def _gatehouse(draft: Draft, side: str) -> bool:
    """A wing of two storeys with a passage across it."""
    if not (runs := draft.frontages(*CLOSED)):
        return False
    x0, x1, _, y = runs[0]
    x = x0 if side == "right" else x1 - 2
    # Towers add no storeys.
    wing = roofed(draft.new("body" if draft.storeys > 1 else "tower", (x, x + 2, y, y + 3), 2), draft.form, "y")
    return draft.add(wing, draft.new("arch", (x, x + 2, y + 1, y + 2), 1))


def heighten_gateway(draft: Draft) -> None:
    """A great one is two storeys high, in a gatehouse that stands over the range."""
    asks = draft.wanted("gateway", size="large") + draft.wanted("gateway", proportion="tall")
    for arch in draft.having("gateway")[:1] if asks and "height" not in draft.brief else ():
        if draft.storeys_at(ground_of(arch)) < 3:
            if draft.asks("tower"):
                return
            draft.add(roofed(draft.new("tower", (arch.x0 - 2, arch.x1 + 2, arch.y0, arch.y1), 3), draft.form, "y"))
        draft.swap(arch, arch._replace(storeys=2))


def _add_gateway(draft: Draft, ask: Brief, _lacking: int) -> None:
    if at_a_side(
        draft,
        "gateway",
        ask,
        ("front", "back", "right", "left") if draft.parts("courtyard") else ("front",),
        lambda _: _pierce(draft),
    ):
        return
    beside = ask | {"side": ask["side"] if ask.get("side") in ("left", "right") else None}
    at_a_side(draft, "gateway", beside, WING_SIDES, lambda side: _gatehouse(draft, side))


GATEWAY = Rule(_add_gateway)
