"""The count, side and shape of a part: the sample's own are kept where they suit, and the rest taken away or added."""

from collections.abc import Callable
from typing import NamedTuple

from ...brief.block_parts import BlockPart
from ...brief.document import Brief, least_of
from ...brief.ground import Ground, bounds_of
from ...brief.roles import BODY
from .draft import Draft

_MOST = 24
_CORNERS = 4
_TO_BE_SEEN = ("wing", "porch")
_A_SET = 3  # so many of a part are the building's character, and stay though one more is asked for at a side


class Rule(NamedTuple):
    add: Callable[[Draft, Brief, int], object]  # one more, of so many that are lacking
    remove: Callable[[Draft, BlockPart], None] = lambda draft, part: draft.remove(part.blocks)
    reshape: Callable[[Draft, BlockPart, str], None] | None = None
    counted: bool = True  # or a count is of its pieces


def _surplus(draft: Draft, parts: list[BlockPart], count: int) -> BlockPart:
    """Pairs stay for an even count, and the middle one for an odd. Then a set of corners, then the foremost."""
    x0, x1, _, _ = draft.bounds(*BODY)

    def merit(part: BlockPart) -> tuple[int, ...]:
        left, right, _, front = bounds_of(part.ground)
        aside = abs(left + right - x0 - x1)
        return (not aside) == count % 2, aside * (count >= _CORNERS), front, aside, len(part.ground), right

    return min(parts, key=merit)


def conform_count(draft: Draft, kind: str, rule: Rule) -> None:
    asks = sorted(draft.asks(kind), key=lambda ask: (ask.get("count") != 0, "side" not in ask))
    claimed: set[Ground] = set()

    def there(ask: Brief) -> list[BlockPart]:
        return [
            each for each in draft.parts(kind) if ask.get("side") in (None, *each.sides) and each.ground not in claimed
        ]

    def trim(ask: Brief, count: int) -> None:
        for _ in range(_MOST):
            if len(parts := there(ask)) <= count:
                return
            rule.remove(draft, _surplus(draft, parts, count))

    wanted = [ask for ask in asks if ask.get("count") != 0]
    sides = {ask.get("side") for ask in wanted}
    is_a_set = len(draft.parts(kind)) >= _A_SET and (kind != "tower" or draft.kind.parts.get("towers") == 1)
    is_the_plan = kind == "wing" and "plan" in draft.brief
    if wanted and None not in sides and not is_a_set and not is_the_plan:
        for part in (each for each in draft.parts(kind) if not each.sides & sides):
            rule.remove(draft, part)
    # One that is asked for is to be seen from the street.
    is_free = kind in _TO_BE_SEEN and sides == {None} and "plan" not in draft.brief
    if is_free and len(parts := draft.parts(kind)) == 1 and not parts[0].sides & {"front", "right"}:
        rule.remove(draft, parts[0])
    if kind in _TO_BE_SEEN and sides == {"left"} and not is_the_plan:
        for part in (each for each in draft.parts(kind) if bounds_of(each.ground)[3] < draft.main.y1):
            rule.remove(draft, part)
    for ask in asks:
        count = ask.get("count") if rule.counted or ask.get("count") == 0 else None
        if count is not None:
            trim(ask, count)
        least = least_of(ask) if rule.counted else 1
        for _ in range(min(least, _MOST) if count != 0 else 0):
            before = len(there(ask))
            if before < least:
                rule.add(draft, ask, least - before)
            if len(there(ask)) == before:
                break
        if "shape" in ask and rule.reshape and count != 0:
            for part in there(ask):
                rule.reshape(draft, part, ask["shape"])
        claimed |= {part.ground for part in there(ask)}
