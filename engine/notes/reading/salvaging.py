"""The last try at a note: without the unknown words that a clause can do without."""

from itertools import groupby

from .clauses import QUALITIES, has, is_noun
from .tokens import Token
from .wording import UNBUILT

_MOST_UNKNOWN = 2  # in a clause. With more, it tells of something else.


def _names_a_thing(run: list[Token], at: int) -> bool:
    """As "the gutters" does, where "the faction's flags" does not."""
    before, after = ([each for each in side if each.senses] for side in (run[:at], run[at + 1 :]))
    after = [each for each in after if each.text != "s" and not has(each, "filler")]
    is_described = bool(before) and before[-1].senses.get("article") in ("the", "this", "every")
    return is_described and not is_noun(
        next((each for each in after if is_noun(each) or not has(each, *QUALITIES)), None)
    )


def _can_do_without(run: list[Token]) -> bool:
    unknown = [at for at, token in enumerate(run) if not token.senses]
    is_doubtful = any(has(each, "opaque") or each.senses.get("manner") in ("not", "too") for each in run)
    is_unbuilt = any(run[at].text.removesuffix("s") in UNBUILT or _names_a_thing(run, at) for at in unknown)
    # After a noun it is a detail or makes a remark, as in "the porch railing" and "the roof leaks".
    is_a_remark = any(at and (is_noun(run[at - 1]) or not run[at - 1].senses) for at in unknown)
    return len(unknown) <= _MOST_UNKNOWN and not (is_doubtful or is_unbuilt or is_a_remark)


def without_needless(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens that are left, and those that were passed over."""
    left, passed = list[Token](), list[Token]()
    for _, group in groupby(tokens, lambda token: has(token, "joint")):
        is_salvaged = _can_do_without(run := list(group))
        for token in run:
            (passed if is_salvaged and not token.senses else left).append(token)
    return left, passed
