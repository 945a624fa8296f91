"""From a note's clauses to orders. A clause that cannot be read whole gives none."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from ..errors import MansardError
from .clauses import Clause, Phrase, clauses_of, has
from .qualities import Amount, Resize, orders_for
from .things import BLOCKS, SURFACES, WHOLE, Order, Thing, things_of
from .tokens import Token, tokens_of

LONGEST_NOTE = 600
# Said with no host, these go on the block that the note last spoke of.
_ON_A_BLOCK = ("storey", "roof", "dome", "spire", "battlements")


@dataclass
class Request:
    """What one clause asks for."""

    words: str
    orders: list[Order] = field(default_factory=list)
    spared: list[Thing] = field(default_factory=list)  # to be left as they are
    doubt: str = ""  # why it has no orders
    remarks: list[str] = field(default_factory=list)
    is_a_complaint: bool = False  # such as "it is too low", which the next clause may say how to answer


@dataclass
class _Roles:
    """What each phrase of a clause does in it."""

    subjects: list[Thing] = field(default_factory=list)
    wanted: list[tuple[Thing, Phrase]] = field(default_factory=list)
    places: list[Thing] = field(default_factory=list)
    goals: list[Thing] = field(default_factory=list)  # of a move
    qualities: list[Token] = field(default_factory=list)
    earlier: int = 0  # how many of those come before all that is wanted
    amount: Amount | None = None
    aspect: str = ""


def _roles(clause: Clause, phrases: list[tuple[Phrase, Thing]], last: Thing) -> _Roles:
    roles, verb = _Roles(), clause.verb
    for phrase, thing in phrases:
        roles.aspect, way = phrase.aspect or roles.aspect, phrase.preposition
        is_counted = thing.kind == "storey" and not phrase.is_definite and (not thing.storey or "a" in phrase.articles)
        is_bare_number = phrase.count is not None and not phrase.nouns and "it" not in phrase.articles
        is_a_surface = (
            way != "with" and thing.kind in (*SURFACES, *BLOCKS) and not phrase.articles and not phrase.qualities
        )
        if "it" in phrase.articles and not phrase.nouns:
            thing = last._replace(sides=thing.sides) if thing.sides else thing if thing.pointed else last
        if phrase.amount or is_counted or (is_bare_number and way != "instead"):
            unit, *values = phrase.amount or ("storeys" if is_counted else "", phrase.count or 1)
            more = verb == "add" or "another" in phrase.articles or (is_counted and phrase.count is None)
            roles.amount = Amount(unit, tuple(values), way if way in ("to", "by") else "by" * more)
            roles.qualities += phrase.qualities
        elif thing == Thing() and not phrase.articles & {"it", "this"}:
            roles.qualities += phrase.qualities * (way not in ("from", "instead") and not phrase.is_definite)
        elif way == "instead":
            roles.subjects += [thing] * bool(phrase.nouns or phrase.is_definite)
        elif verb == "move" and thing.is_a_place and way != "from" and (way != "at" or not roles.goals):
            roles.goals.append(thing)
        elif (
            way and (phrase.is_definite or thing.is_a_place or is_a_surface) and (way != "with" or not thing.kind)
        ) or (thing.is_a_place and not thing.kind and (roles.subjects or roles.wanted)):
            roles.places.append(thing)
        elif (phrase.is_definite and not way) or (thing.is_a_place and not roles.subjects):
            (roles.places if roles.subjects else roles.subjects).append(thing)
            roles.qualities += [] if phrase.is_definite else phrase.qualities
        else:
            roles.earlier = roles.earlier if roles.wanted else len(roles.qualities)
            roles.wanted.append((thing, phrase))
    return roles


def _placed(thing: Thing, places: list[Thing]) -> Thing:
    for place in places:
        thing = thing.at(place)
    return thing


def _as_a_quality(thing: Thing, phrase: Phrase, subject: Thing | None) -> list[Token] | None:
    """As "a dome" is of a roof, and "a round tower" of a tower."""
    noun = phrase.nouns[-1] if phrase.nouns else None
    if subject and subject.kind == "roof" and noun and has(noun, "roof_form") and noun.text != "gable":
        return [*phrase.qualities, noun]
    is_the_same = subject and thing.kind == subject.kind != "room" and thing.count is None
    is_the_whole = thing.kind == "building" and (thing.name in ("", "house"))
    return phrase.qualities if (is_the_same or is_the_whole or not noun) and phrase.qualities else None


def _wanting(clause: Clause, thing: Thing, phrase: Phrase, roles: _Roles, subject: Thing | None) -> Iterator[Order]:
    """For a thing that is named with no "the"."""
    qualities = [each for each in phrase.qualities if each.text not in ("new", "brand new")]
    if len(roles.wanted) == 1 or phrase is roles.wanted[-1][1]:
        qualities += roles.qualities
    manners, amount = clause.manners, roles.amount
    if thing.kind == "building":
        yield Order("add", thing, {"how": "more", "further": []})
        return
    if thing.kind in SURFACES or (thing.kind in BLOCKS and not phrase.articles and roles.qualities and not thing.count):
        thing = thing.at(subject) if subject else thing
        orders = orders_for(thing, qualities, manners, amount, roles.aspect)
        is_renewed = "different" in manners or "another" in phrase.articles or len(qualities) < len(phrase.qualities)
        yield from orders or [Order("redo" if is_renewed else "restore", thing)] * (is_renewed or thing.kind == "roof")
        return
    if manners & {"less", "too"} or ("different" in manners and not qualities):
        action, count = "redo" if "different" in manners else "thin", amount and amount.values[0]
        yield Order(action, _placed(thing, [subject] * bool(subject)), count or thing.count)  # type: ignore[list-item]
        return
    is_more = clause.verb == "add" or "another" in phrase.articles or bool(manners & {"more", "enough"})
    how = "more" if is_more else "exactly" if thing.count is not None or "exactly" in manners else "some"
    if amount and not amount.unit:
        how, thing = "more" if amount.preposition == "by" else "exactly", thing._replace(count=int(amount.values[0]))
    if thing.count is None and not thing.plural and phrase.articles & {"a", "another"}:
        thing = thing._replace(count=1)
    replaces = clause.verb == "swap" or phrase.preposition in ("to", "") or any(p.preposition == "instead" for p in clause.phrases)  # fmt: skip
    is_a_part = subject is not None and subject.kind not in (*WHOLE, *SURFACES, "storey", "main", "block")
    if subject and subject.kind == thing.kind and thing.count is not None and thing.kind != "room":
        thing, subject = thing._replace(sides=subject.sides, storey=subject.storey, host=subject.host), None
    own = Thing(thing.kind, thing.name, new=True)
    further = orders_for(own, qualities, set(), amount if amount and amount.unit else None)
    wishes: dict[str, Any] = {"how": "have" if how == "some" and qualities else how, "further": further}
    if subject and replaces and (thing.kind in ("room", "walls") or (is_a_part and clause.verb not in ("want", "add"))):
        if subject.kind not in BLOCKS or clause.verb == "swap":
            yield Order("swap", subject, (thing, wishes))
            return
    yield Order("add", thing.at(subject) if subject else thing, wishes)


def _removing(clause: Clause, roles: _Roles, last: Thing) -> Iterator[Order]:
    things = roles.subjects[:1] + [thing for thing, _ in roles.wanted]
    if roles.amount and roles.amount.unit:
        subject = _placed(next(iter(things), last if last.kind in BLOCKS else Thing()), roles.places)
        amount = roles.amount._replace(preposition="to" if roles.amount.preposition == "to" else "by")
        yield from orders_for(subject, [], {"less"}, amount, roles.aspect)
        return
    for token in roles.qualities:
        if has(token, "condition", "form"):
            things = [
                Thing("condition", token.senses.get("condition") or token.senses["form"], host=next(iter(things), None))
            ]
    for thing, phrase in roles.wanted:
        if "a" in phrase.articles and not thing.plural:
            things[things.index(thing)] = thing._replace(count=1)
            if thing.kind == "hole":  # "cut a hole out of it"
                yield Order("add", _placed(things.pop(), roles.places), {"how": "more", "further": []})
        elif "a" in phrase.articles:  # "some of the windows"
            things.remove(thing)
            yield Order("thin", _placed(thing, roles.places))
    yield from (Order("remove", _placed(thing, roles.places)) for thing in things)


def _orders(clause: Clause, roles: _Roles, last: Thing) -> Iterator[Order]:
    verb, subject = clause.verb, next(iter(roles.subjects), None)
    if verb == "remove" or any(has(phrase.nouns[-1], "lacking") for _, phrase in roles.wanted if phrase.nouns):
        yield from _removing(clause, roles, last)
        return
    if verb in ("move", "redo") and not roles.qualities and (subject or roles.wanted):
        thing = _placed(subject or roles.wanted[0][0], roles.places)
        if verb == "redo" and not (subject and roles.wanted):
            yield Order("redo", thing)
            return
        if verb == "move":
            yield from (Order("move", thing, (goal, roles.amount)) for goal in roles.goals[:1])
            return
    if verb in ("swap", "set", "want", "", "is") and not subject and len(roles.wanted) > 1:  # "swap door for window"
        if roles.wanted[1][1].preposition == "to" or verb == "swap":
            subject = roles.wanted.pop(0)[0]
    for thing, phrase in list(roles.wanted):
        if (qualities := _as_a_quality(thing, phrase, subject)) is not None:
            roles.qualities += qualities
            roles.wanted.remove((thing, phrase))
    if roles.wanted and roles.earlier and (subject or roles.wanted[0][1].preposition):  # "make it red with a flag"
        earlier, roles.qualities = roles.qualities[: roles.earlier], roles.qualities[roles.earlier :]
        yield from orders_for(subject or last, earlier, clause.manners)
    if roles.wanted:
        is_swap = subject is not None and (verb == "swap" or subject.kind not in WHOLE)
        subject = _placed(subject, roles.places) if subject and is_swap else subject
        for number, (thing, phrase) in enumerate(roles.wanted):
            if thing.kind == "walls" and subject and "a" in phrase.articles and not phrase.qualities:
                yield Order("swap", subject, (thing, {"how": "some", "further": []}))
            elif number and phrase.preposition:  # "a tower with a dome"
                first = roles.wanted[0][0]
                yield from _wanting(replace(clause, verb="want"), thing, phrase, roles, Thing(first.kind, new=True))
            else:
                thing = thing if is_swap else _placed(thing, roles.places)
                inherits = not subject and not thing.host and thing.kind in _ON_A_BLOCK and last.kind in BLOCKS
                yield from _wanting(clause, thing, phrase, roles, last if inherits else subject)
        return
    inherits = not verb or (roles.amount and last.kind in BLOCKS) or verb in ("swap", "set", "is")
    thing = _placed(subject or (last if inherits and not roles.places else Thing()), roles.places)
    if roles.amount and not roles.amount.unit and thing.kind not in (*WHOLE, *SURFACES) and not roles.qualities:
        how = "exactly" if roles.amount.preposition != "by" and "more" not in clause.manners else "more"
        count = int(roles.amount.values[0])
        fewer = "less" in clause.manners and roles.amount.preposition != "to"
        yield (
            Order("thin", thing, count)
            if fewer
            else Order("add", thing._replace(count=count), {"how": how, "further": []})
        )
        return
    orders = orders_for(thing, roles.qualities, clause.manners, roles.amount, roles.aspect)
    if orders or not subject or roles.qualities:
        yield from orders
    elif clause.manners & {"more", "less"}:
        more = Order("add", thing, {"how": "more", "further": []})
        by_size = Order("resize", thing, Resize("height", "by", 1 if "more" in clause.manners else -1))
        yield (
            by_size
            if thing.kind in (*WHOLE, *BLOCKS, "roof")
            else more
            if "more" in clause.manners
            else Order("thin", thing)
        )
    elif "different" in clause.manners:
        yield Order("redo", thing)
    elif verb == "add" and roles.places and roles.places[0].is_a_place:
        yield Order("move", subject, (roles.places[0], None))
    elif verb == "add":
        yield Order("restore", thing) if thing.kind == "roof" else Order("add", thing, {"how": "some", "further": []})


def _completed(clauses: list[Clause]) -> Iterator[Clause]:
    """With what each leaves to its neighbours: "paint the door and the shutters blue", "add a porch and a flag"."""
    for number, clause in enumerate(clauses):
        before, only = clauses[number - 1] if number else None, clause.phrases[0] if clause.phrases else None
        if clause.verb in ("more", "less"):
            clause.manners.add(clause.verb)
            clause.verb = "set"
        if "not" in clause.manners and "enough" not in clause.manners and clause.verb != "is":
            is_of_a_size = any(has(each, "degree", "condition") for p in clause.phrases for each in p.qualities)
            clause.verb = (
                "remove" if clause.verb == "want" and not is_of_a_size else clause.verb if is_of_a_size else "keep"
            )
        if before and only and not clause.verb and not clause.manners & {"more", "less", "too", "enough"}:
            is_a_thing = (only.nouns or any(has(each, "condition") for each in only.qualities)) and not only.preposition
            says_more = any(p.qualities and not p.nouns for p in clause.phrases[1:]) or (
                only.qualities and not only.articles and only.nouns
            )
            if (
                is_a_thing
                and before.verb in ("remove", "keep", "add", "want", "swap", "redo")
                and not (says_more and before.verb in ("remove", "keep"))
            ):
                clause.verb = before.verb
            hosts = [p for p in before.phrases[:1] if p.is_definite and before.verb == "want"]
            clause.phrases[:0] = hosts if is_a_thing and not only.is_definite else []
        lacks_all = len(clause.phrases) == 1 and only and only.is_definite and clause.verb in ("set", "swap", "")
        for after in clauses[number + 1 :] if lacks_all and not clause.manners else ():
            if after.verb or len(after.phrases) > 1:
                shares = after.phrases and after.phrases[0].nouns and (not after.verb or not clause.verb)
                clause.phrases += after.phrases[1:] if shares else []
                clause.verb = clause.verb or (after.verb if shares else "")
                break
        if before and only and only.nouns and not only.articles and len(before.phrases) > 1 and not clause.verb:
            only.articles |= before.phrases[0].articles & {"the"} if len(clause.phrases) > 1 else set()
        yield clause


def _subject_of(orders: list[Order], roles: _Roles) -> Thing:
    """What "it" means in the next clause."""
    if not orders:
        return _placed(roles.subjects[0], roles.places) if roles.subjects else Thing()
    action, thing, value = orders[0]
    if action == "swap":
        return Thing(value[0].kind, value[0].name, new=True)
    if action == "add":
        return thing.host if roles.subjects and thing.host else Thing(thing.kind, thing.name, new=True)
    return Thing() if action in ("remove", "thin") else thing


def _suits(last: Thing, clause: Clause) -> bool:
    """After "add a chimney", it is the building that "make it taller" or "make it snowy" speaks of."""
    if last.kind in (*WHOLE, *BLOCKS) or not clause.verb:
        return True
    said = [each for phrase in clause.phrases for each in phrase.qualities]
    has_more = any((phrase.nouns and not phrase.is_definite) or phrase.amount for phrase in clause.phrases)
    if last.kind == "roof":
        return not has_more and not any(has(each, "style", "condition") for each in said)
    is_of_the_whole = any(has(each, "style", "condition", "change") for each in said) and last.new
    return clause.verb == "swap" or not (is_of_the_whole or (has_more and clause.verb == "want"))


def read_note(note: str) -> list[Request]:
    if len(note) > LONGEST_NOTE:
        raise MansardError(f"A note has at most {LONGEST_NOTE} characters")
    requests, last = list[Request](), Thing()
    for clause in _completed(list(clauses_of(tokens_of(note)))):
        if not (clause.phrases or clause.unknown):
            continue
        request = Request(note[clause.start : clause.end].strip())
        for things in product(*map(things_of, clause.phrases)):
            roles = _roles(
                clause, list(zip(clause.phrases, things, strict=True)), last if _suits(last, clause) else Thing()
            )
            if clause.verb == "keep":
                request.spared += [_placed(each, roles.places) for each in roles.subjects] or roles.places
            elif (
                (not clause.unknown and last.kind != "unknown")
                or (roles.subjects and roles.subjects[0] != last and not clause.unknown)
                or (roles.wanted and not clause.unknown)
            ):
                request.orders += _orders(clause, roles, last if _suits(last, clause) else Thing())
        request.is_a_complaint = clause.verb == "is" or bool(clause.manners & {"too", "enough"})
        if clause.verb == "is" and not clause.manners & {"too", "enough"}:
            request.orders = []
        if requests and requests[-1].is_a_complaint and request.orders and not request.is_a_complaint:
            answered = {order.thing.kind for order in requests[-1].orders}
            if answered <= {order.thing.kind for order in request.orders} or not any(
                p.nouns for p in clause.phrases[:1]
            ):
                requests.pop()
        last = _subject_of(request.orders, roles) if clause.verb != "keep" else Thing()
        if clause.unknown and not roles.subjects and any(phrase.articles == {"the"} for phrase in clause.phrases):
            last = Thing("unknown")
        if not request.orders and clause.verb != "keep":
            unknown = ", ".join(f"“{note[each.start : each.end]}”" for each in clause.unknown[:3])
            request.doubt = f"Mansard does not know {unknown}" if unknown else "It names no change"
        for token in clause.near if request.orders else ():
            request.remarks.append(
                f"took “{note[token.start : token.end]}” as {next(iter(token.senses.values())) if token.near else token.text}"
            )
        request.remarks += [f"passed over “{note[each.start : each.end]}”" for each in clause.passed_over]
        requests.append(request)
    return requests
