"""From a note to requests: as the rules read it, or else as they read the plain wording that a network gives it."""

from collections.abc import Generator, Hashable, Sequence
from typing import Any, NamedTuple

from ...errors import MansardError
from ...reader.words import Word
from ..things import WHOLE, Order, Resize, Thing, Wish
from .answering import Request
from .reworder import as_copied, shipped_reworder
from .rules import by_rule
from .tokens import words_of

__all__ = ["Request", "reading"]

LONGEST_NOTE = 600
_NOTHING, _CANNOT = "nothing", "cannot"  # a wording for no request, and a clause for one that no note can make
# The chances from which a wording is taken: where the rules fail, and where they have read the whole note otherwise.
_LIKELY, _SURE = 0.45, 0.95
_POSSIBLE = 0.15  # the chance from which a wording bears the rules out, or is worth a remark
_TERSE = 4  # words. So few are read by rule alone, if they can be.
_LEAST_SHARE = 0.25  # that the readable wordings are taken to have, when the rest are set aside


class _Reading(NamedTuple):
    wording: str
    requests: list[Request]
    chance: float


def _gist(value: Any) -> Hashable:
    """Without what two wordings of one wish may differ in, such as "a bit" or an article."""
    match value:
        case Order("remove", Thing("condition") as thing):
            return "condition", _gist(thing.host or Thing(sides=thing.sides)), (thing.name, 0)
        case Order("condition", thing, (name, how, strength)):
            return "condition", _gist(thing), (name, (strength > 0) - (how == "by" and strength < 0))
        case Order("paint", thing, wishes):
            shade = {"shade": wishes["shade"] > 0} if "shade" in wishes else {}
            return "paint", _gist(thing), frozenset((wishes | shade).items())
        case Thing(kind, name, sides, storey, host):
            place = _gist(host) if host and (host.kind not in WHOLE or host.pointed) else ()
            return kind * (kind not in WHOLE), name * (kind not in WHOLE), sides, storey, place, value.count or 1
        case Resize(dimension, "by", amount, ""):
            return dimension, amount > 0
        case Wish(how, further):
            return how in ("exactly", "twice"), frozenset(map(_gist, further))
        case tuple():
            return tuple(map(_gist, value))
    return value


def _gist_of(requests: Sequence[Request]) -> frozenset[Hashable]:
    return frozenset(_gist(order) for request in requests for order in request.orders)


def _written(wording: Sequence[str], note: str, words: Sequence[Word]) -> str | None:
    """What is in quotes is spelled as the note spells it, and so has to be there."""
    parts, copies = " ".join(wording).split('"'), [*map(as_copied, words)]
    for number in range(1, len(parts), 2):
        quoted = parts[number].split()
        first = next((at for at in range(len(words)) if quoted and copies[at : at + len(quoted)] == quoted), None)
        if first is None:
            return None
        parts[number] = note[words[first].start : words[first + len(quoted) - 1].end]
    return '"'.join(parts).replace(" ;", ";")


def _is_whole(requests: Sequence[Request]) -> bool:
    return not any(request.doubt or request.remarks for request in requests)


def _reworded(note: str) -> Generator[float, None, list[_Reading]]:
    """The likeliest first. Wordings that come to the same count as one."""
    words, readings, share = words_of(note), dict[Hashable, _Reading](), 1.0
    for each, chance in (yield from shipped_reworder().wordings(words)) if words else ():
        if (wording := _written(each, note, words)) is None:
            continue
        clauses = wording.split("; ")
        requests = by_rule("; ".join(clause for clause in clauses if clause not in (_NOTHING, _CANNOT)))
        if any(request.doubt for request in requests):  # it has copied a word that is not known
            share = max(share - chance, _LEAST_SHARE)
            continue
        if _CANNOT in clauses:
            requests.append(Request(note.strip(), doubt="It asks for something that no note can do"))
        first = readings.get(gist := _gist_of(requests), _Reading(wording, requests, 0))
        readings[gist] = first._replace(chance=first.chance + chance)
        yield 0.0
    shared = (each._replace(chance=each.chance / share) for each in readings.values())
    return sorted(shared, key=lambda each: -each.chance)


def _remarked(requests: list[Request], remark: str) -> list[Request]:
    for request in requests:
        request.remarks.insert(0, remark)
    return requests


def _is_overruled(literal: list[Request], best: _Reading) -> bool:
    gist, reworded = _gist_of(literal), _gist_of(best.requests)
    doubts, is_refused = [each for each in literal if each.doubt], any(each.doubt for each in best.requests)
    if not gist:
        removes = any(order.action == "remove" for request in best.requests for order in request.orders)
        is_too_much = any(each.is_of_the_unbuilt or (removes and each.is_of_a_detail) for each in doubts)
        return bool(reworded) and best.chance > _LIKELY and not (is_refused or is_too_much)
    if reworded == gist and (is_refused or any(each.is_a_command for each in doubts)):
        return False  # the rules can say better what was not done
    if reworded > gist and all(each.is_a_complaint for each in doubts):
        return False  # beside a request, a remark is only its reason
    # To do less than was meant is the lesser harm.
    return best.chance > (_SURE if _is_whole(literal) and not (reworded and reworded < gist) else _LIKELY)


def _chosen(literal: list[Request], readings: list[_Reading]) -> list[Request]:
    gist, best = _gist_of(literal), readings[0]
    if _is_whole(literal) and any(_gist_of(each.requests) == gist and each.chance > _POSSIBLE for each in readings):
        return literal
    plain = "; ".join(clause for clause in best.wording.split("; ") if clause != _CANNOT)
    if _is_overruled(literal, best):
        return _remarked(best.requests, f"took the note to mean “{plain}”")
    if gist and _gist_of(best.requests) not in (gist, frozenset()) and best.chance > _POSSIBLE:
        return _remarked(literal, f"it could also mean “{plain}”")
    return literal


def reading(note: str) -> Generator[float, None, list[Request]]:
    if len(note) > LONGEST_NOTE:
        raise MansardError(f"A note has at most {LONGEST_NOTE} characters")
    literal = by_rule(note)
    if len(note.split()) <= _TERSE and _gist_of(literal) and _is_whole(literal):
        return literal
    yield 0.0
    readings = yield from _reworded(note)
    return _chosen(literal, readings) if readings else literal
