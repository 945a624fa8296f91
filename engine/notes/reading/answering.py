"""Requests that follow one another: one may answer a complaint, or say more exactly what the last one asked."""

from dataclasses import dataclass, field

from ..things import ACROSS, ANOTHER, BLOCKS, WHOLE, Order, Thing
from .clauses import Clause, Phrase


@dataclass
class Request:
    """What one clause asks for."""

    words: str
    orders: list[Order] = field(default_factory=list)
    spared: list[Thing] = field(default_factory=list)  # to be left as they are
    doubt: str = ""  # why it has no orders
    remarks: list[str] = field(default_factory=list)
    is_a_command: bool = False  # it opens with a verb, so is no mere reason for another
    is_of_a_detail: bool = False  # such as "the porch railing", which must not be taken for the porch
    is_of_the_unbuilt: bool = False  # such as gutters, which no other part stands for
    is_a_complaint: bool = False  # such as "it is too low", which the next clause may say how to answer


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
    if action == "paint":
        return value == {"colour": ANOTHER}
    if action == "add":
        return is_unplaced and not value.further and thing.count in (None, 1)
    return action == "condition" and order.value[0] == value[0] and is_unplaced and not thing.host


def in_answer(order: Order, earlier: Clause) -> Order:
    """In "too narrow, add 4 m" and "three floors is too many, two", the earlier clause says of what."""
    if order.action != "resize":
        return order
    is_shortened = order.value[:2] == ("height", "by") and order.value.amount < 0
    is_too_long = "too" in earlier.manners and any(each.text == "long" for p in earlier.phrases for each in p.qualities)
    if is_shortened and is_too_long:
        return order._replace(value=order.value._replace(dimension="length"))
    for phrase in earlier.phrases if not order.value.dimension else ():
        senses = [each.senses for each in (*phrase.qualities, *phrase.nouns)]
        if any(each.get("thing") == "storey" for each in senses):
            return order._replace(value=order.value._replace(dimension="height", unit="storeys"))
        ways = (each.get("degree", each.get("change", " "))[:-1] for each in senses)
        if way := phrase.aspect or next((way for way in ways if way in ACROSS.values()), None):
            return order._replace(value=order.value._replace(dimension=way))
    return order


def only_leans(clause: Clause) -> bool:
    """As "tone it down" does, of whatever was too much."""
    return "less" in clause.manners and all(phrase == Phrase(articles={"it"}) for phrase in clause.phrases)


def gives_way(before: Request, request: Request, clause: Clause, is_added: bool) -> bool:
    """Whether the last request only led up to this one."""
    if before.is_a_complaint and _answers(request, clause, before, is_added):
        return True
    if not before.orders:
        return clause.belongs
    return not is_added and all(any(_restates(order, each) for order in request.orders) for each in before.orders)
