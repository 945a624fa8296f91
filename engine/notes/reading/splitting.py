"""Where a note parts into clauses."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from .clauses import NOUNS, QUALITIES, Clause, Parser, has, is_noun
from .tokens import Token
from .wording import SENSES

_MODALS = ("should", "need", "needs", "must")
_LACKING = ("no", "without")
_OF_THE_SELECTION = ("redo", "regenerate", "reroll")  # when said alone
_JOINT = Token({"joint": "and"}, 0, 0)


def _parted(tokens: list[Token]) -> list[Token]:
    """With the joints that a terse note leaves out, as in "roof blue walls white"; and less "barn-style"."""
    kinds = "".join(
        "n" if is_noun(each) else "q" if has(each, *QUALITIES) else "t" if each.text == "the" else " "
        for each in tokens
    )
    for found in reversed(list(re.finditer("(?<=n)q+(?=t?n+q+(?![qn]))", kinds))):
        tokens = [*tokens[: found.end()], _JOINT, *tokens[found.end() :]]
    # "20 wide by 14 deep"
    for at in reversed(range(2, len(tokens) - 1)):
        size = tokens[at + (tokens[at].text in ("by", "x")) :]
        pairs = tokens[at - 2 : at], size[:2]
        if len(size) > 1 and all(has(one, "number", "amount") and has(other, "degree") for one, other in pairs):
            tokens = [*tokens[:at], _JOINT, *size]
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


def _less_its_reason(run: list[Token], is_first: bool) -> list[Token]:
    """A reason follows what is asked. In "I want to make it blue" those words are the request itself."""
    for at, token in enumerate(run):
        has_said = any(has(each, *NOUNS, *QUALITIES, "amount") for each in run[:at])
        if token.text == "like" and has_said and not all(each.senses for each in run[at:]):
            return run[:at]
        if has(token, "reason"):
            is_asking = is_first or any(each.text in _MODALS for each in run[at:])
            if has_said or not (at if token.text.startswith("to ") else token.text.startswith("so ") and is_asking):
                return run[:at]
            words = [token._replace(senses=SENSES.get(word, {}), text=word) for word in token.text.split()[1:]]
            return _less_its_reason([*run[:at], *words, *run[at + 1 :]], is_first)
    return run


def _is_only_a_place(clause: Clause) -> bool:
    """As the end of "add a tower, on the left" is."""
    return not (clause.verb or clause.unknown or clause.manners) and all(
        (phrase.sides or phrase.storey)
        and not (phrase.qualities or phrase.count)
        and all(noun.senses.get("thing") in ("side", "storey") for noun in phrase.nouns)
        for phrase in clause.phrases
    )


def _runs(tokens: list[Token]) -> Iterator[list[Token]]:
    """What is to be kept or left out, as in "all but the tower" and "with no roof", is a run of its own."""
    run: list[Token] = []
    for at, token in enumerate(tokens := [*_parted(_joined(tokens)), _JOINT]):
        is_a_result = token.text.startswith("so ") and any(each.text in _MODALS for each in tokens[at : at + 4])
        is_exception = token.text.split(" ")[0] in ("except", "apart", "excluding") or token.text == "other than"
        is_lack = token.text in _LACKING and any(has(each, *NOUNS, *QUALITIES) for each in run)
        if run and (has(token, "joint") or is_exception or is_lack or is_a_result):
            yield run
            run = []
        run += (
            []
            if has(token, "joint")
            else [token._replace(senses=token.senses | {"belongs": True}) if is_lack else token]
        )


def clauses_of(tokens: list[Token]) -> list[Clause]:
    clauses: list[Clause] = []
    said = [each for each in tokens if not has(each, "filler", "joint")]
    if len(said) == 1 and said[0].text in _OF_THE_SELECTION:
        tokens = [*said, said[0]._replace(senses={"pronoun": "this"}, text="this")]
    for run in _runs(tokens):
        is_a_numbering = all(has(each, "ordinal") for each in run)  # "First, ..."
        if is_a_numbering or not (run := _less_its_reason(run, not any(each.phrases for each in clauses))):
            continue
        clause = Parser(run).clause
        clause.belongs = has(run[0], "belongs")
        if clauses and clause.phrases and _is_only_a_place(clause):
            # Past a quality, as in "a tower, round, at the back".
            placed = next(
                (each for each in clauses[::-1] if each.verb or any(p.nouns for p in each.phrases)), clauses[-1]
            )
            placed.phrases += [replace(phrase, preposition=phrase.preposition or "at") for phrase in clause.phrases]
            clauses[-1].end = clause.end
        else:
            clauses.append(clause)
    return clauses
