"""From a note to requests, by rule. Its clauses lean on one another, and one that is not read whole gives no orders."""

import re
from dataclasses import replace
from itertools import product

from ..things import BLOCKS, WHOLE, Order, Thing
from .answering import Request, gives_way, in_answer, only_leans
from .clauses import Clause, has, says
from .completing import SPARING, completed
from .idioms import IDIOMS
from .nouns import things_of
from .ordering import orders_of
from .qualities import orders_for
from .rewriting import rewritten
from .roles import Roles, roles_of
from .splitting import clauses_of
from .tokens import Token, tokens_of
from .wording import UNBUILT

_GONE = (("gone", ""),)
_ADDING = re.compile(r"\b(and|also|plus|then)\b|[+&]", re.IGNORECASE)
_UNKNOWN = Thing("unknown")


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
    if says(clause, "style", "condition") and last.kind not in ("window", "condition"):
        return False
    if (
        last.kind == "walls"
        and says(clause, "roof_material", "roof_form")
        and not says(clause, "wall_material", "colour")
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


def _one_to_a_side(order: Order) -> Order:
    action, thing, _ = order
    is_uncounted = action == "add" and thing.kind in BLOCKS and thing.sides and thing.count is None
    return order._replace(thing=thing._replace(count=1)) if is_uncounted else order


def _request(note: str, clause: Clause, last: Thing) -> tuple[Request, Thing]:
    is_gone = last.marks == _GONE and clause.verb == "remove"  # "no porch, remove it"
    last = last if _suits(last, clause) else _UNKNOWN if is_gone else Thing()
    request = Request(note[clause.start : clause.end].strip())
    request.is_of_a_detail = clause.is_of_a_detail
    request.is_of_the_unbuilt = any(each.text.removesuffix("s") in UNBUILT for each in clause.unknown)
    request.is_a_command = clause.opens_with_a_verb and clause.verb != "is"
    for things in product(*map(things_of, clause.phrases)):
        roles = roles_of(clause, things, last)
        if clause.verb in SPARING:
            # "Keep the roof red" holds even if another clause gives it a new covering.
            colours = [each for each in roles.qualities if has(each, "colour") and clause.verb == "keep"]
            request.orders += orders_for(roles.placed(roles.subject or Thing()), colours, set()) if colours else []
            request.spared += [roles.placed(roles.subject)] if roles.subject else roles.places or [Thing()]
        elif not clause.unknown and (clause.verb != "is" or clause.manners & {"too", "enough"} or says(clause, "text")):
            request.orders += orders_of(clause, roles, last)
    if any(_UNKNOWN.kind in (order.thing.kind, order.thing.host and order.thing.host.kind) for order in request.orders):
        request.orders = [order for order in request.orders if order.action == "text"]
    if len(request.orders) > 1:  # "wings left and right"
        request.orders = list(map(_one_to_a_side, request.orders))
    # "Each side of the door" gives one order twice.
    if len(request.orders) == 2 and request.orders[0] == request.orders[1] and request.orders[0].action == "add":
        request.orders = [request.orders[0]._replace(thing=request.orders[0].thing._replace(count=2))]
    request.is_a_complaint = (clause.verb == "is" and not request.orders) or bool(clause.manners & {"too", "enough"})
    if not request.orders and clause.verb not in SPARING:
        unknown = ", ".join(f"“{note[each.start : each.end]}”" for each in clause.unknown[:3])
        request.doubt = f"Mansard does not know {unknown}" if unknown else "It names no change"
    for token in clause.near:
        meant = next(iter(token.senses.values())) if token.near else token.text
        request.remarks.append(f"took “{note[token.start : token.end]}” as {meant}")
    if clause.passed_over:
        request.remarks.append(f"passed over “{' '.join(note[each.start : each.end] for each in clause.passed_over)}”")
    if not request.orders and (topic := _topic_of(clause, last)) is not None:
        return request, topic
    definite = [phrase for phrase in clause.phrases if "the" in phrase.articles]
    if not request.orders and len(definite) == 1 and definite[0].nouns:  # "we get stuck on the barrels"
        return request, next(things_of(definite[0]))
    is_of_the_unknown = (
        clause.unknown
        and not roles.subject
        and any(p.articles == {"the"} and p.preposition != "at" for p in clause.phrases)
    )
    if clause.unknown and not roles.subject and not is_of_the_unknown:  # "a forge would burn down" is of no forge
        return request, Thing()
    return request, _UNKNOWN if is_of_the_unknown else _subject_of(request, roles)


def _requests(note: str, tokens: list[Token]) -> list[Request]:
    requests, last, earlier = list[Request](), Thing(), Clause(0, 0)
    for clause in completed(clauses_of(tokens)):
        if not (clause.phrases or clause.unknown):
            continue
        before = requests[-1] if requests else None
        is_unplaced = not any(phrase.is_definite or phrase.sides for phrase in clause.phrases)
        # "The back is dull, add windows"
        is_led_up_to = bool(before and (before.is_a_complaint or not (before.orders or before.spared)))
        clause.belongs |= is_led_up_to and last.is_a_place and is_unplaced and clause.verb in ("add", "want", "remove")
        # "We get stuck on chairs and tables"
        is_added = bool(_ADDING.search(note[earlier.end : clause.start]))
        is_bare = len(clause.phrases) == 1 and is_unplaced and not (clause.phrases[0].articles or clause.manners)
        if is_added and is_bare and clause.lead is None and earlier.unknown:
            clause.unknown = earlier.unknown
        request, last = _request(note, clause, last)
        request.orders = [in_answer(order, earlier) for order in request.orders]
        earlier = clause
        if before and before.is_a_complaint and before.orders and only_leans(clause):
            continue
        if before and gives_way(before, request, clause, is_added):
            request.remarks[:0] = requests.pop().remarks
        # A remark after a request gives its reason: "steepen the roof, it is too flat".
        done = {order.action for each in requests[-1:] for order in each.orders}
        is_a_reason = request.is_a_complaint and done and {order.action for order in request.orders} <= done
        if not is_a_reason or any(phrase.nouns for phrase in clause.phrases):
            requests.append(request)
    return requests


def by_rule(note: str) -> list[Request]:
    return _requests(note, rewritten(tokens_of(note), IDIOMS))
