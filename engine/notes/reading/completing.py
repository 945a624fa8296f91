"""What a clause leaves unsaid: its plain verb, and what it takes from its neighbours."""

from collections.abc import Iterator

from ..things import SURFACES
from .clauses import Clause, Phrase, has, says
from .nouns import things_of

SPARING = ("keep", "never")


def _plain_verb(clause: Clause) -> str:
    """With "not", and "only", taken into it."""
    verb, manners = clause.verb, clause.manners
    if "enough" in manners and "not" not in manners:  # "one chimney is enough"
        manners.remove("enough")
        return "set" if any(phrase.count for phrase in clause.phrases) else "remove"
    if verb in ("more", "less"):
        manners.add(verb)
        return "set"
    if "leaving" in manners or (verb == "keep" and "exactly" in manners and any(p.count for p in clause.phrases)):
        manners.add("exactly")
        return "set"
    # "No more flat roof" and "we don't need two" say only what is wrong.
    described = [p for p in clause.phrases[:1] if p.qualities and next(things_of(p)).kind in SURFACES]
    if (verb == "remove" and described) or (
        verb == "want" and "not" in manners and any(p.count for p in clause.phrases)
    ):
        return "is"
    if "not" not in manners or "enough" in manners or verb == "is" or says(clause, "degree", "condition"):
        return verb
    manners.remove("not")
    return "remove" if verb == "want" else "never"


def _inherit(clause: Clause, first: Phrase, before: Clause) -> None:
    """ "Add a porch and a flag", "give the tower a dome and a clock", "paint the walls white and roof red"."""
    is_described = any(each.qualities and not each.nouns for each in clause.phrases[1:])
    if is_described and first.nouns and not first.articles and before.phrases:
        first.articles |= before.phrases[0].articles & {"the"}
    is_a_thing = bool(first.nouns or any(has(each, "condition") for each in first.qualities)) and not first.preposition
    is_storeys = bool(first.nouns) and first.nouns[-1].senses.get("thing") == "storey" and not first.storey
    if not is_a_thing or (is_storeys and not first.articles) or clause.manners & {"more", "less", "too", "enough"}:
        return
    if before.verb in ("remove", *SPARING):
        # Only what is named as the last was: in "lose the sign, a lantern would do", the lantern is wanted.
        is_alike = first.is_definite or not (first.articles or first.count or (first.qualities and first.nouns))
        is_alike = is_alike or any(
            each.articles & first.articles or (each.count and first.count) for each in before.phrases[:1]
        )
        clause.verb = (
            before.verb
            if is_alike
            and not is_described
            and len(clause.phrases) - sum(bool(p.preposition) for p in clause.phrases) == 1
            else ""
        )
    elif before.verb in ("add", "want", "swap", "redo") and not (is_described and before.verb == "redo"):
        clause.verb = before.verb
        clause.phrases[:0] = [
            p for p in before.phrases[:1] if p.is_definite and before.verb == "want" and not first.is_definite
        ]


def completed(clauses: list[Clause]) -> Iterator[Clause]:
    """With what each leaves to its neighbours."""
    for number, clause in enumerate(clauses):
        clause.verb, first = _plain_verb(clause), next(iter(clause.phrases), None)
        if number and first and not clause.verb:
            _inherit(clause, first, clauses[number - 1])
        # "Paint the door and the shutters blue", "the door and the shutters should be blue"
        is_alone = len(clause.phrases) == 1 and first and first.nouns and not clause.manners
        is_alone = is_alone and first and (first.is_definite or not (first.articles or first.qualities or first.count))
        for after in clauses[number + 1 :] if is_alone and clause.verb in ("set", "swap", "") else ():
            if after.verb or len(after.phrases) > 1:
                if (
                    after.phrases
                    and after.phrases[0].nouns
                    and not (after.verb and clause.verb)
                    and not after.opens_with_a_verb
                ):
                    clause.phrases += after.phrases[1:]
                    clause.verb = clause.verb or after.verb
                break
        yield clause
