"""Where a note parts into clauses."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from .clauses import QUALITIES, Clause, Parser, has, is_noun
from .tokens import Token

_JOINT = Token({"joint": "and"}, 0, 0)


def _parted(tokens: list[Token]) -> list[Token]:
    """With the joints that a terse note leaves out, as in "roof blue walls white"; and less "barn-style"."""
    kinds = "".join(
        "n" if is_noun(each) else "q" if has(each, *QUALITIES) else "t" if each.text == "the" else " "
        for each in tokens
    )
    for found in reversed(list(re.finditer("(?<=n)q+(?=t?n+q+(?![qn]))", kinds))):
        tokens = [*tokens[: found.end()], _JOINT, *tokens[found.end() :]]
    likenesses = {
        at + n
        for at, (one, other) in enumerate(pairwise(tokens))
        for n in (0, 1)
        if one.senses.keys() <= {"type", "roof_form"} and one.senses and other.text in ("style", "like")
    }
    return [token for at, token in enumerate(tokens) if at not in likenesses]


def _joined(tokens: list[Token]) -> list[Token]:
    """Without the joints that part no clauses: "left and right", "red and white", "a tall, round tower"."""
    for at, (before, joint) in enumerate(pairwise(tokens)):
        rest = tokens[at + 2 :]
        if not has(joint, "joint") or not rest:
            continue
        beyond = rest[rest[0].text == "the" and len(rest) > 1 :]
        if has(before, "side") and has(beyond[0], "side") and not is_noun(before) and not is_noun(beyond[0]):
            ways = (*before.senses.get("ways", [before.senses["side"]]), beyond[0].senses["side"])
            return _joined([*tokens[:at], before._replace(senses=before.senses | {"ways": ways}), *beyond[1:]])
        earlier = list(takewhile(lambda each: has(each, *QUALITIES, "filler"), tokens[at::-1]))
        later = list(takewhile(lambda each: has(each, *QUALITIES) and not is_noun(each), rest))
        opens = at >= len(earlier) > 0 and tokens[at - len(earlier)].senses.get("article") in ("a", "another")
        describes = opens and later and not any(map(is_noun, earlier)) and any(map(is_noun, rest[len(later) :][:1]))
        two_colours = has(before, "colour") and has(rest[0], "colour") and not any(map(is_noun, rest[1:3]))
        if describes or (two_colours and joint.text == "and"):
            return _joined([*tokens[: at + 1], *rest])
    return tokens


def clauses_of(tokens: list[Token]) -> Iterator[Clause]:
    """What is to be kept, as in "all but the tower", is a clause of its own."""
    run: list[Token] = []
    for token in [*_parted(_joined(tokens)), _JOINT]:
        is_exception = token.text.split(" ")[0] in ("except", "apart", "excluding") or token.text == "other than"
        if run and (has(token, "joint") or is_exception):
            yield Parser(run).clause
            run = []
        run += [] if has(token, "joint") else [token]
