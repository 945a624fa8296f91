"""From one clause to its orders."""

from collections.abc import Iterator
from dataclasses import replace

from ..things import ACROSS, BLOCKS, SURFACES, WHOLE, Order, Resize, Thing, Wish
from .clauses import Clause, Phrase, has
from .qualities import orders_for
from .roles import Roles
from .tokens import Token

# Said with no host, these go on the block that the note last spoke of.
_ON_A_BLOCK = ("storey", "roof", "dome", "spire", "battlements")
_UNCOUNTED = (*WHOLE, *SURFACES, "storey", "main", "block", "piece", "condition")


def _as_a_quality(thing: Thing, phrase: Phrase, subject: Thing | None) -> list[Token] | None:
    """As "a dome" is of a roof, and "a round tower" of a tower."""
    noun = phrase.nouns[-1] if phrase.nouns else None
    if subject and subject.kind == "roof" and noun and has(noun, "roof_form") and noun.text != "gable":
        return [*phrase.qualities, noun]
    is_the_same = subject and (thing.kind, thing.name) == (subject.kind, subject.name) and thing.count is None
    is_the_whole = thing.kind == "building" and thing.name in ("", "house")
    is_the_whole = is_the_whole or (  # "lights on inside"
        (thing.kind, thing.name) == ("room", "") and all(has(each, "condition") for each in phrase.qualities)
    )
    return phrase.qualities if (is_the_same or is_the_whole or not noun) and phrase.qualities else None


def _wish(clause: Clause, thing: Thing, phrase: Phrase, roles: Roles, qualities: list[Token]) -> tuple[Thing, Wish]:
    amount, manners = roles.amount, clause.manners
    is_more = clause.verb == "add" or "another" in phrase.articles or bool(manners & {"more", "enough"})
    how = "more" if is_more else "exactly" if thing.count is not None or "exactly" in manners else "some"
    how = "twice" if "twice" in manners and thing.count is None else how
    if amount and not amount.unit:
        how = "more" if amount.preposition == "by" else "exactly"
        thing = thing._replace(count=int(amount.values[0]))
    if thing.count is None and not thing.plural and phrase.articles & {"a", "another"}:
        thing = thing._replace(count=1)
    further = orders_for(
        Thing(thing.kind, thing.name, new=True), qualities, set(), amount if amount and amount.unit else None
    )
    return thing, Wish("have" if how == "some" and qualities else how, tuple(further))


def _wanting(clause: Clause, thing: Thing, phrase: Phrase, roles: Roles, subject: Thing | None) -> Iterator[Order]:
    """For a thing that is named with no "the"."""
    said = phrase.qualities + roles.qualities * (phrase is roles.wanted[-1][1])
    qualities, manners = [each for each in said if each.text not in ("new", "brand new")], clause.manners
    placed = thing.at(subject) if subject and thing.kind != "building" else thing
    is_bare = not (phrase.articles or thing.count or phrase.qualities)
    if thing.kind in SURFACES or (
        thing.kind in BLOCKS and is_bare and (roles.qualities or roles.amount) and clause.verb != "add"
    ):
        is_renewed = "different" in manners or "another" in phrase.articles or len(qualities) < len(said)
        if phrase.aspect is not None and not (qualities or roles.amount or roles.aspect):  # "another roof colour"
            return
        fallback = [Order("redo", placed)] if is_renewed else [Order("restore", placed)] * (thing.kind == "roof")
        yield from orders_for(placed, qualities, manners, roles.amount, roles.aspect) or fallback
    elif manners & {"less", "too", "half"} and not qualities:
        yield Order("thin", placed._replace(count=None), roles.amount.values[0] if roles.amount else thing.count)
    elif manners & {"less", "too", "not"} and (qualities or "enough" not in manners):
        yield from orders_for(placed, qualities, manners)
    elif "different" in manners and not qualities:
        yield Order("redo", placed)
    else:
        yield from _adding(clause, *_wish(clause, thing, phrase, roles, qualities), phrase, subject)


def _adding(clause: Clause, thing: Thing, wish: Wish, phrase: Phrase, subject: Thing | None) -> Iterator[Order]:
    """Or swapping, where the subject is to become the thing."""
    if not subject or thing.kind == "building":
        yield Order("add", thing, wish)
        return
    if (subject.kind, subject.name) == (thing.kind, thing.name) and thing.count is not None:
        wish = wish._replace(how="have") if wish.how == "some" else wish
        yield Order("add", subject._replace(count=thing.count, marks=()), wish)
        return
    is_instead = any(each.preposition == "instead" for each in clause.phrases)
    is_a_part = subject.kind not in _UNCOUNTED and (subject.kind not in BLOCKS or clause.verb == "swap" or is_instead)
    becomes = (
        clause.verb == "swap" or is_instead or (phrase.preposition in ("to", "") and clause.verb not in ("want", "add"))
    )
    if thing.name == "shop floor" and subject.kind != "room":
        yield Order("add", Thing("shopfront", sides=subject.sides), Wish("have"))
    if becomes and (is_a_part or thing.kind == "room"):
        yield Order("swap", subject, (thing, wish))
    else:
        yield Order("add", thing.at(subject), wish)


def _removing(clause: Clause, roles: Roles, last: Thing) -> Iterator[Order]:
    if roles.subject and roles.wanted and roles.subject.kind in (*_UNCOUNTED, *BLOCKS, "room"):
        roles.places, roles.subject = [*roles.places, roles.subject], None  # "the back wall needs no windows"
    things = [each for each in (roles.subject, *(thing for thing, _ in roles.wanted)) if each]
    if roles.amount and roles.amount.unit:
        subject = roles.placed(next(iter(things), last if last.kind in BLOCKS else Thing()))
        amount = roles.amount._replace(preposition="to" if roles.amount.preposition == "to" else "by")
        aspect = roles.aspect
        if amount.unit == "metres" and subject.is_a_place and subject.sides:  # "5 m off the back"
            subject, aspect = subject.host or Thing(), aspect or ACROSS.get(subject.sides[0], "")
        yield from orders_for(subject, [], {"less"}, amount, aspect)
    elif conditions := [
        each.senses.get("condition") or each.senses["form"]
        for each in roles.qualities
        if has(each, "condition", "form")
    ]:
        host = roles.placed(things[0] if things else Thing())
        yield from (Order("remove", Thing("condition", name, host=host)) for name in conditions)
    else:
        if roles.amount and roles.amount.preposition == "to" and things:  # "take the chimneys down to one"
            yield from _counting(clause, roles, roles.placed(things[0]))
            return
        if roles.amount and not things and last.kind not in _UNCOUNTED:  # "remove two"
            yield Order("thin", roles.placed(last), roles.amount.values[0])
        articles = [set[str]()] * bool(roles.subject) + [phrase.articles for _, phrase in roles.wanted]
        for thing, own in zip(map(roles.placed, things), articles, strict=True):
            is_one = "a" in own and not thing.plural and thing.kind not in ("dressing", "furniture")
            if thing.kind in WHOLE and thing.marks:  # "drop the gothic" says only what is wrong
                continue
            if is_one and thing.kind == "hole":  # "cut a hole out of it"
                yield Order("add", thing._replace(count=1), Wish("more"))
            elif "clear" in clause.manners and thing.kind == "room":
                yield Order("remove", Thing("furniture", host=thing))
            elif ("a" in own and not is_one) or clause.manners & {"half", "little", "less"}:
                yield Order("thin", thing)
            else:
                yield Order("remove", thing._replace(count=1) if is_one else thing)


def _of_wanted(clause: Clause, roles: Roles, last: Thing) -> Iterator[Order]:
    subject = roles.subject
    if (roles.earlier or roles.is_amount_earlier) and (
        subject or roles.wanted[0][1].preposition
    ):  # "make it red with a flag"
        earlier, roles.qualities = roles.qualities[: roles.earlier], roles.qualities[roles.earlier :]
        amount, roles.amount = (roles.amount, None) if roles.is_amount_earlier else (None, roles.amount)
        yield from orders_for(subject or last, earlier, clause.manners, amount)
    is_placed = subject is not None and (clause.verb == "swap" or subject.kind not in WHOLE)
    subject = roles.placed(subject) if subject and is_placed else subject
    for number, (thing, phrase) in enumerate(roles.wanted):
        if (
            thing.kind == "walls"
            and subject
            and subject.kind != "building"
            and not (thing.plural or phrase.qualities or roles.qualities)
        ):
            yield Order("swap", subject, (thing, Wish()))
        elif number and phrase.preposition and roles.wanted[0][0].kind in BLOCKS:  # "a tower with a dome"
            yield from _wanting(
                replace(clause, verb="want"), thing, phrase, roles, Thing(roles.wanted[0][0].kind, new=True)
            )
        else:
            thing = thing if is_placed else roles.placed(thing)
            inherits = not subject and not thing.host and thing.kind in _ON_A_BLOCK and last.kind in BLOCKS
            yield from _wanting(clause, thing, phrase, roles, last if inherits else subject)


def _is_put_elsewhere(clause: Clause, roles: Roles) -> bool:
    """ "Put the door at the back", "the door should be at the back"."""
    is_placing = clause.verb == "add" or (clause.verb == "set" and clause.lead == 1 and not clause.manners)
    return is_placing and bool(roles.places) and roles.places[0].is_a_place


def _counting(clause: Clause, roles: Roles, thing: Thing) -> Iterator[Order]:
    """For a part of which there are to be more, or fewer, or so many."""
    amount, manners = roles.amount, clause.manners
    count = int(amount.values[0]) if amount else thing.count
    if manners & {"less", "half"} and not (amount and amount.preposition == "to"):
        yield Order("thin", thing._replace(count=None), count)
    elif amount:
        is_more = amount.preposition == "by" or ("more" in manners and amount.preposition != "to")
        yield Order("add", thing._replace(count=count, new=False), Wish("more" if is_more else "exactly"))
    elif "twice" in manners:
        yield Order("add", thing, Wish("twice"))
    elif "different" in manners:
        yield Order("redo", thing)
    elif roles.subject and _is_put_elsewhere(clause, roles):
        yield Order("move", roles.subject, (roles.places[0], None))
    elif clause.verb == "add" or "more" in manners:
        is_one = any(phrase.articles & {"another", "one"} for phrase in clause.phrases)
        yield Order(
            "add",
            thing._replace(count=1 if is_one else count, new=False),
            Wish("more" if is_one or "more" in manners or not roles.subject else "have"),
        )


def _of_subject(clause: Clause, roles: Roles, last: Thing) -> Iterator[Order]:
    verb, amount, manners = clause.verb, roles.amount, clause.manners
    is_a_number = not roles.qualities and (not amount or not amount.unit) and not roles.aspect
    inherits = (verb != "add" or (amount and last.kind in BLOCKS)) and not roles.places
    thing = roles.placed(
        roles.subject or (last if inherits or (is_a_number and last.kind not in _UNCOUNTED) else Thing())
    )
    if roles.model:
        yield Order("match", thing, (roles.model, roles.aspect))
    elif is_a_number and thing.kind not in _UNCOUNTED and (amount or thing.kind not in BLOCKS or thing.plural):
        yield from _counting(clause, roles, thing)
    elif orders := orders_for(thing, roles.qualities, manners, amount, roles.aspect):
        yield from orders
    elif roles.subject and not roles.qualities:
        # "Bring the tower down", but not "make it more cosy"
        if manners & {"more", "less"} and "comparing" not in manners and thing.kind in (*WHOLE, *BLOCKS, "roof"):
            yield Order("resize", thing, Resize("height", "by", 1 if "more" in manners else -1))
        elif "different" in manners and not any(phrase.aspect is not None for phrase in clause.phrases):
            yield Order("redo", thing)
        elif verb == "add" and thing.kind == "roof":
            yield Order("restore", thing)
        elif thing.kind in BLOCKS and _is_put_elsewhere(clause, roles):
            yield Order("move", roles.subject, (roles.places[0]._replace(every=True), None))


def orders_of(clause: Clause, roles: Roles, last: Thing) -> Iterator[Order]:
    verb, wanted = clause.verb, roles.wanted
    if lacking := [pair for pair in wanted if pair[1].nouns and has(pair[1].nouns[-1], "lacking")]:  # "windowless"
        roles.places += [roles.subject] if roles.subject else []
        roles.subject, roles.wanted, verb = None, lacking, "remove"
    if verb == "remove":
        yield from _removing(clause, roles, last)
        return
    named = roles.subject or (wanted[0][0] if wanted else None)
    if verb == "move" and named and roles.goal:
        yield Order("move", roles.placed(named), (roles.goal, roles.amount))
        return
    if verb == "redo" and named and not roles.qualities and len(wanted) == (not roles.subject):
        yield Order("redo", roles.placed(named))
        return
    if not roles.subject and len(wanted) > 1 and verb != "add" and (verb == "swap" or wanted[1][1].preposition == "to"):
        roles.subject = wanted.pop(0)[0]  # "swap door for window"
    for pair in list(wanted):
        if (qualities := _as_a_quality(*pair, roles.subject)) is not None:
            roles.qualities += qualities
            wanted.remove(pair)
    if verb != "move":
        yield from (_of_wanted if wanted and not roles.model else _of_subject)(
            clause, replace(roles, subject=named) if roles.model else roles, last
        )
