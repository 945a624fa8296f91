"""What each phrase of a clause does in it: its subject, what is wanted, a place, a quality or an amount."""

from dataclasses import dataclass, field

from ..things import BLOCKS, SURFACES, Amount, Thing, opposite
from .clauses import Clause, Phrase
from .tokens import Token


@dataclass
class Roles:
    subject: Thing | None = None
    wanted: list[tuple[Thing, Phrase]] = field(default_factory=list)  # named with no "the"
    places: list[Thing] = field(default_factory=list)
    goal: Thing | None = None  # of a move
    model: Thing | None = None  # that the subject is to match
    qualities: list[Token] = field(default_factory=list)
    earlier: int = 0  # how many of those come before all that is wanted
    amount: Amount | None = None
    is_amount_earlier: bool = False
    aspect: str = ""

    def placed(self, thing: Thing) -> Thing:
        for place in self.places:
            thing = thing.at(place)
        return thing


def _amount(phrase: Phrase, thing: Thing, clause: Clause) -> Amount | None:
    """Storeys that are counted are one, and so is a number with no noun."""
    is_storeys = thing.kind == "storey" and not phrase.is_definite and (not thing.storey or "a" in phrase.articles)
    is_a_number = phrase.count is not None and not phrase.nouns and "it" not in phrase.articles
    if not (phrase.amount or is_storeys or (is_a_number and phrase.preposition != "instead")):
        return None
    unit, *values = phrase.amount or (
        "storeys" * is_storeys,
        phrase.count or 1 + thing.plural * ("a" in phrase.articles),
    )
    is_more = clause.verb == "add" or "another" in phrase.articles or (is_storeys and phrase.count is None)
    return Amount(unit, tuple(values), phrase.preposition if phrase.preposition in ("to", "by") else "by" * is_more)


def _is_a_place(phrase: Phrase, thing: Thing, roles: Roles) -> bool:
    if thing.is_a_place and not thing.kind and (roles.subject or roles.wanted):
        return True
    is_bare = thing.kind in (*SURFACES, *BLOCKS, "room") and not phrase.articles and not phrase.qualities
    is_bare = is_bare and (thing.kind != "room" or phrase.preposition != "to")
    is_known = phrase.is_definite or thing.is_a_place or is_bare
    return bool(phrase.preposition) and is_known and (phrase.preposition != "with" or not thing.kind)


def roles_of(clause: Clause, things: tuple[Thing, ...], last: Thing) -> Roles:
    """`things` has one for each phrase, and `last` is what "it" means."""
    roles = Roles(places=[last] * (clause.belongs and last != Thing()))
    for phrase, thing in zip(clause.phrases, things, strict=True):
        roles.aspect, way = phrase.aspect or roles.aspect, phrase.preposition
        if "it" in phrase.articles and not phrase.nouns and not thing.pointed:
            way = "" if way == "with" and not (roles.subject or roles.wanted) else way  # "go darker with it"
            own = last._replace(sides=thing.sides, new=False) if thing.sides else last
            own = own._replace(kind="block") if thing.sides and not own.kind and "ones" in phrase.articles else own
            thing = own._replace(count=thing.count or own.count, every=thing.every or own.every)
        if {"the", "another"} <= phrase.articles and not phrase.nouns and last.kind:  # "the other one"
            thing = Thing(last.kind, last.name, opposite(last.sides), plural=True, every=True)
        elif ("pick", "other") in thing.marks and thing.kind == last.kind and last.sides:
            thing = thing._replace(sides=opposite(last.sides), marks=(), every=True)
        is_of_the_last = (
            phrase is clause.phrases[0] and phrase.count and not phrase.nouns and last.kind and not phrase.amount
        )
        if is_of_the_last and clause.verb == "swap":  # "turn one into a study"
            roles.subject = last._replace(count=thing.count)
        elif amount := _amount(phrase, thing, clause):
            # "From two storeys to three", and "three instead of two"
            unit = amount.unit or (roles.amount.unit if roles.amount and way == "to" else "")
            roles.amount = roles.amount if way == "instead" else amount._replace(unit=unit)
            roles.qualities += phrase.qualities
        elif thing._replace(every=False) == Thing() and not phrase.articles & {"it", "this"}:
            roles.qualities += phrase.qualities * (way not in ("from", "instead") and "the" not in phrase.articles)
        elif roles.model and way == "at":
            roles.model = roles.model.at(thing)
        elif way == "like" or (clause.verb == "match" and roles.subject and way != "at"):
            roles.model = thing
        elif way == "instead":
            roles.subject = thing if (phrase.nouns or phrase.is_definite) and not roles.subject else roles.subject
        elif clause.verb == "move" and thing.is_a_place and way != "from" and (way != "at" or not roles.goal):
            roles.places += [roles.goal] if roles.goal else []
            roles.goal = thing
        elif _is_a_place(phrase, thing, roles):
            roles.places.append(thing)
        elif thing.kind == "room" and thing.name and roles.subject and not way:  # "this should be the kitchen"
            roles.wanted.append((thing, phrase))
        elif (phrase.is_definite and not way) or (thing.is_a_place and not roles.subject):
            roles.places += [thing] * bool(roles.subject)
            roles.subject = roles.subject or thing
            roles.qualities += (
                [] if "the" in phrase.articles or (phrase.nouns and phrase.is_definite) else phrase.qualities
            )
        else:
            if not roles.wanted:
                roles.earlier, roles.is_amount_earlier = len(roles.qualities), bool(roles.amount and roles.amount.unit)
            roles.wanted.append((thing, phrase))
    return roles
