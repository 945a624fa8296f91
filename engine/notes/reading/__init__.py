"""From a note to requests. Its clauses lean on one another, and one that cannot be read whole gives no orders."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product

from ...errors import MansardError
from ..things import ACROSS, BLOCKS, SURFACES, WHOLE, Order, Thing
from .clauses import Clause, Phrase, has
from .idioms import GUESSES, HINTS, IDIOMS
from .nouns import things_of
from .ordering import orders_of
from .qualities import orders_for
from .rewriting import rewritten
from .roles import Roles, roles_of
from .splitting import clauses_of
from .tokens import Token, tokens_of

LONGEST_NOTE = 600
_SPARING = ("keep", "never")
_GONE = (("gone", ""),)
_ADDING = re.compile(r"\b(and|also|plus|then)\b|[+&]", re.IGNORECASE)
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
        is_of_its_host = roles.subject and thing.host and (thing.host.kind or thing.kind not in BLOCKS)
        return thing.host if is_of_its_host and thing.host else Thing(thing.kind, thing.name, new=True)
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
    if (
        last.kind == "walls"
        and _says(clause, "roof_material", "roof_form")
        and not _says(clause, "wall_material", "colour")
    ):
        return False
    if any(phrase.amount[:1] == ("metres",) for phrase in clause.phrases):
        return False
    has_another = any(phrase.nouns and not phrase.is_definite for phrase in clause.phrases)
    if has_another and not (clause.verb == "swap" or (clause.verb == "set" and has_subject and last.kind != "walls")):
        return False
    changes = [each.senses.get("change", "") for phrase in clause.phrases for each in phrase.qualities]
    resizes = any(change and not change.startswith("shade") for change in changes)
    return not resizes or (not last.new and (has_subject or not clause.opens_with_a_verb))


def _request(note: str, clause: Clause, last: Thing) -> tuple[Request, Thing]:
    is_gone = last.marks == _GONE and clause.verb == "remove"  # "no porch, remove it"
    last = last if _suits(last, clause) else _UNKNOWN if is_gone else Thing()
    request = Request(note[clause.start : clause.end].strip())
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
        request.orders = [order for order in request.orders if order.action == "text"]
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


def _answers(request: Request, clause: Clause, complaint: Request, is_added: bool) -> bool:
    """As "add a wing" answers "too small". A request that `is_added`, by "and", must be of the same sort."""
    kinds = [{order.thing.kind for order in each.orders} for each in (complaint, request)]
    if not request.orders or request.is_a_complaint:
        return False
    names_nothing = not any(phrase.nouns and phrase.is_definite for phrase in clause.phrases[:1])
    is_as_wide = {order.action for order in complaint.orders} <= {order.action for order in request.orders}
    is_of_the_whole = kinds[0] <= {*WHOLE, *BLOCKS, "roof", "dressing"}
    return kinds[0] <= kinds[1] or (is_of_the_whole and names_nothing and (is_as_wide or not is_added))


def _restates(order: Order, earlier: Order) -> bool:
    """More exactly, as in "taller, two more floors" and "it needs another door, put one on the left"."""
    (action, thing, value), is_unplaced = earlier, not (earlier.thing.sides or earlier.thing.storey)
    is_another = thing.kind in ("room", "furniture") and thing.name != order.thing.name
    if is_another or (action, thing.kind) != (order.action, order.thing.kind):
        return False
    if action == "resize":
        is_alike = order.value.dimension in ("", value.dimension) or value.dimension == "size"
        return is_alike and not value.unit and bool(order.value.unit) and thing.sides == order.thing.sides
    if action == "add":
        return is_unplaced and not value.further and thing.count in (None, 1)
    return action == "condition" and order.value[0] == value[0] and is_unplaced and not thing.host


def _in_answer(order: Order, earlier: Clause) -> Order:
    """In "too narrow, add 4 m" and "three floors is too many, two", the earlier clause says of what."""
    if order.action != "resize":
        return order
    is_too_long = "too" in earlier.manners and any(each.text == "long" for p in earlier.phrases for each in p.qualities)
    if order.value.dimension:  # "too long, shorten it"
        return (
            order._replace(value=order.value._replace(dimension="length"))
            if is_too_long and order.value[:2] == ("height", "by") and order.value.amount < 0
            else order
        )
    for phrase in earlier.phrases:
        senses = [each.senses for each in (*phrase.qualities, *phrase.nouns)]
        if any(each.get("thing") == "storey" for each in senses):
            return order._replace(value=order.value._replace(dimension="height", unit="storeys"))
        ways = (each.get("degree", each.get("change", " "))[:-1] for each in senses)
        if way := phrase.aspect or next((way for way in ways if way in ACROSS.values()), None):
            return order._replace(value=order.value._replace(dimension=way))
    return order


def _only_leans(clause: Clause) -> bool:
    """As "tone it down" does, of whatever was too much."""
    return "less" in clause.manners and all(phrase == Phrase(articles={"it"}) for phrase in clause.phrases)


def _gives_way(before: Request, request: Request, clause: Clause, is_added: bool) -> bool:
    """Whether the last request only led up to this one."""
    if before.is_a_complaint and _answers(request, clause, before, is_added):
        return True
    if not before.orders:
        return clause.belongs
    return not is_added and all(any(_restates(order, each) for order in request.orders) for each in before.orders)


def _requests(note: str, tokens: list[Token], guesses: list[list[Token]]) -> list[Request]:
    requests, last, earlier = list[Request](), Thing(), Clause(0, 0)
    for clause in _completed(clauses_of(tokens)):
        if not (clause.phrases or clause.unknown):
            continue
        before = requests[-1] if requests else None
        is_unplaced = not any(phrase.is_definite or phrase.sides for phrase in clause.phrases)
        # "The back is dull, add windows"
        clause.belongs |= bool(
            before and before.is_a_complaint and last.is_a_place and is_unplaced and clause.verb == "add"
        )
        request, last = _request(note, clause, last)
        for guess in (each for each in guesses if each and clause.start <= each[0].start < clause.end):
            request.remarks.append(f"took “{request.words}” to mean “{' '.join(each.text for each in guess)}”")
        request.orders = [_in_answer(order, earlier) for order in request.orders]
        is_added, earlier = bool(_ADDING.search(note[earlier.end : clause.start])), clause
        if before and before.is_a_complaint and before.orders and _only_leans(clause):
            continue
        if before and _gives_way(before, request, clause, is_added):
            request.remarks[:0] = requests.pop().remarks
        # A remark after a request gives its reason: "steepen the roof, it is too flat".
        done = {order.action for each in requests[-1:] for order in each.orders}
        is_a_reason = request.is_a_complaint and done and {order.action for order in request.orders} <= done
        if not is_a_reason or any(phrase.nouns for phrase in clause.phrases):
            requests.append(request)
    return requests


def read_note(note: str) -> list[Request]:
    """As it stands; or failing that, by what it hints at."""
    if len(note) > LONGEST_NOTE:
        raise MansardError(f"A note has at most {LONGEST_NOTE} characters")
    plain = rewritten(tokens_of(note), IDIOMS)[0]
    requests = _requests(note, *rewritten(plain, GUESSES))
    if not any(request.orders for request in requests):
        hinted = _requests(note, *rewritten(plain, HINTS))
        return hinted if any(request.orders for request in hinted) else requests
    return requests
