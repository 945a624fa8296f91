"""From a note to requests. Its clauses lean on one another, and one that cannot be read whole gives no orders."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from ...errors import MansardError
from ..things import BLOCKS, SURFACES, WHOLE, Order, Thing
from .clauses import Clause, Phrase, has
from .nouns import things_of
from .ordering import orders_of
from .qualities import orders_for
from .roles import Roles, roles_of
from .splitting import clauses_of
from .tokens import tokens_of

LONGEST_NOTE = 600
_SPARING = ("keep", "never")
_GONE = (("gone", ""),)
_UNKNOWN = Thing("unknown")


@dataclass
class Request:
    """What one clause asks for."""

    words: str
    orders: list[Order] = field(default_factory=list)
    spared: list[Thing] = field(default_factory=list)  # to be left as they are
    doubt: str = ""  # why it has no orders
    remarks: list[str] = field(default_factory=list)
    is_a_complaint: bool = False  # such as "it is too low", which the next clause may say how to answer


def _says(clause: Clause, *senses: str) -> bool:
    return any(has(each, *senses) for phrase in clause.phrases for each in phrase.qualities)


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
    if "not" not in manners or "enough" in manners or verb == "is" or _says(clause, "degree", "condition"):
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
    if before.verb in ("remove", *_SPARING):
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


def _completed(clauses: list[Clause]) -> Iterator[Clause]:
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


def _subject_of(request: Request, roles: Roles) -> Thing:
    """What "it" means in the next clause."""
    if not request.orders:
        named = roles.subject or (roles.wanted[0][0]._replace(count=None) if roles.wanted else None)
        return roles.placed(named) if named else Thing()
    action, thing, value = request.orders[0]
    if request.is_a_complaint:
        return thing._replace(count=None, sides=() if thing.kind == "roof" else thing.sides)
    if action == "swap":
        return Thing(value[0].kind, value[0].name, new=True)
    if action == "add" and value.how != "have":
        return thing.host if roles.subject and thing.host else Thing(thing.kind, thing.name, new=True)
    return Thing(thing.kind, marks=_GONE) if action in ("remove", "thin") else thing


def _topic_of(clause: Clause, last: Thing) -> Thing | None:
    """Of a remark: its subject, whatever else it names. In "players keep hitting the sign", that is the sign."""
    if clause.is_of_a_detail:
        return _UNKNOWN
    if clause.lead is None or (clause.verb != "is" and not (clause.unknown and clause.lead)):
        return None
    lead = replace(clause, phrases=clause.phrases[: clause.lead or 1])
    if not lead.phrases or clause.is_of_the_unknown:
        return None
    roles, first = roles_of(lead, tuple(next(things_of(each)) for each in lead.phrases), last), lead.phrases[0]
    if roles.subject:
        return roles.placed(roles.subject)
    if not clause.lead and first.nouns and roles.places:
        return roles.places[0]
    return Thing() if clause.lead and first.qualities and not (first.nouns or first.articles) else None


def _suits(last: Thing, clause: Clause) -> bool:
    """After "add a chimney", it is the building that "make it taller" or "make it snowy" speaks of."""
    if last.marks == _GONE:  # but for "the right one"
        return any("it" in phrase.articles and phrase.sides for phrase in clause.phrases)
    if clause.belongs or last.kind in (*WHOLE, *BLOCKS, "room", _UNKNOWN.kind):
        return True
    has_subject = any("it" in phrase.articles for phrase in clause.phrases)
    if _says(clause, "style", "condition") and last.kind not in ("window", "condition"):
        return False
    if any(phrase.amount[:1] == ("metres",) for phrase in clause.phrases):
        return False
    has_another = any(phrase.nouns and not phrase.is_definite for phrase in clause.phrases)
    if has_another and not (clause.verb == "swap" or (clause.verb == "set" and has_subject and last.kind != "walls")):
        return False
    return not (last.new and _says(clause, "change")) and (
        has_subject or not clause.opens_with_a_verb or not _says(clause, "change")
    )


def _request(note: str, clause: Clause, last: Thing) -> tuple[Request, Thing]:
    request, last = Request(note[clause.start : clause.end].strip()), last if _suits(last, clause) else Thing()
    for things in product(*map(things_of, clause.phrases)):
        roles = roles_of(clause, things, last)
        if clause.verb in _SPARING:
            # "Keep the roof red" holds even if another clause gives it a new covering.
            colours = [each for each in roles.qualities if has(each, "colour") and clause.verb == "keep"]
            request.orders += orders_for(roles.placed(roles.subject or Thing()), colours, set())
            request.spared += [roles.placed(roles.subject)] if roles.subject else roles.places or [Thing()]
        elif not clause.unknown and (
            clause.verb != "is" or clause.manners & {"too", "enough"} or _says(clause, "text")
        ):
            request.orders += orders_of(clause, roles, last)
    if any(_UNKNOWN.kind in (order.thing.kind, order.thing.host and order.thing.host.kind) for order in request.orders):
        request.orders = []
    # "Each side of the door" gives one order twice.
    if len(request.orders) == 2 and request.orders[0] == request.orders[1] and request.orders[0].action == "add":
        request.orders = [request.orders[0]._replace(thing=request.orders[0].thing._replace(count=2))]
    request.is_a_complaint = (clause.verb == "is" and not request.orders) or bool(clause.manners & {"too", "enough"})
    if not request.orders and clause.verb not in _SPARING:
        unknown = ", ".join(f"“{note[each.start : each.end]}”" for each in clause.unknown[:3])
        request.doubt = f"Mansard does not know {unknown}" if unknown else "It names no change"
    for token in clause.near:
        meant = next(iter(token.senses.values())) if token.near else token.text
        request.remarks.append(f"took “{note[token.start : token.end]}” as {meant}")
    if clause.passed_over:
        request.remarks.append(f"passed over “{' '.join(note[each.start : each.end] for each in clause.passed_over)}”")
    if not request.orders and (topic := _topic_of(clause, last)) is not None:
        return request, topic
    is_of_the_unknown = clause.unknown and not roles.subject and any(p.articles == {"the"} for p in clause.phrases)
    return request, _UNKNOWN if is_of_the_unknown else _subject_of(request, roles)


def _answers(request: Request, clause: Clause, complaint: Request) -> bool:
    kinds = [{order.thing.kind for order in each.orders} for each in (complaint, request)]
    names_nothing = not any(phrase.nouns and phrase.is_definite for phrase in clause.phrases[:1])
    is_of_the_same = kinds[0] <= kinds[1] or (names_nothing and kinds[0] <= {*WHOLE, *BLOCKS, "roof"})
    is_as_wide = {order.action for order in complaint.orders} <= {order.action for order in request.orders}
    return (
        bool(request.orders) and not request.is_a_complaint and is_of_the_same and (is_as_wide or kinds[0] <= kinds[1])
    )


def read_note(note: str) -> list[Request]:
    if len(note) > LONGEST_NOTE:
        raise MansardError(f"A note has at most {LONGEST_NOTE} characters")
    requests, last = list[Request](), Thing()
    for clause in _completed(clauses_of(tokens_of(note))):
        if not (clause.phrases or clause.unknown):
            continue
        request, last = _request(note, clause, last)
        is_led_up_to = requests and clause.belongs and not requests[-1].orders
        if is_led_up_to or (requests and requests[-1].is_a_complaint and _answers(request, clause, requests[-1])):
            request.remarks[:0] = requests.pop().remarks
        # A remark after a request gives its reason: "steepen the roof, it is too flat".
        done = {order.action for each in requests[-1:] for order in each.orders}
        is_a_reason = request.is_a_complaint and done and {order.action for order in request.orders} <= done
        if not is_a_reason or any(phrase.nouns for phrase in clause.phrases):
            requests.append(request)
    return requests
