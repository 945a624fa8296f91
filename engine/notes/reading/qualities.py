"""What qualities and amounts order, when they are said of a thing."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...brief.vocabulary import IMPLIED
from ..things import Amount, Order, Resize, Thing
from .tokens import Token

_OPENINGS = ("window", "door")
_MOST_STOREYS = 6  # for a bare number, as in "two higher"
_CROWNS = ("roof", "dome", "spire")


def _sense_of(token: Token, thing: Thing) -> str:
    """Of those that a word has, the one that suits the thing."""
    if "condition" in token.senses and token.text.startswith("moss"):  # on a roof, it is no covering of turf
        return "condition"
    if thing.kind in _CROWNS:
        order = "text roof_material roof_form change degree colour wall_material condition style shape"
        order = f"change degree {order}" if token.senses.get("roof_form") == "pitched" else order
    elif thing.kind in _OPENINGS:
        order = "form shape change degree colour wall_material condition style"
    else:
        order = (
            "text change degree colour shape plan wall_material condition style roof_material pattern roof_form form"
        )
    return next((sense for sense in order.split() if sense in token.senses), next(iter(token.senses)))


def strength_of(manners: set[str], sign: int) -> tuple[str, float]:
    """Of a condition, as "to" or "by" and a number."""
    step = 0.2 if "little" in manners else 0.5 if "much" in manners else 0.3
    if sign:
        return "by", sign * step
    return "to", 0.35 if "little" in manners else 1.0 if "much" in manners else 0.7


def _resizes(dimension: str, sign: int, relative: bool, amount: Amount | None, manners: set[str]) -> Iterator[Resize]:
    if manners & {"twice", "half"}:
        yield Resize(dimension or "size", "times", 2 if "twice" in manners else 0.5)
    elif not amount:
        steps = 0.5 if "little" in manners else 2 if "much" in manners else 1
        yield Resize(dimension or "height", "by", sign * steps)
    elif amount.unit in ("percent", "times"):
        share = amount.values[0] / (100 if amount.unit == "percent" else 1)
        is_a_change = (
            amount.unit == "percent" and amount.preposition != "to" and (relative or amount.preposition == "by")
        )
        yield Resize(dimension or "size", "times", 1 + sign * share if is_a_change else share)
    elif len(amount.values) > 1:
        yield from (
            Resize(name, "to", each, "metres")
            for name, each in zip(("width", "depth", "height"), amount.values, strict=False)
        )
    else:
        usual = "storeys" if dimension == "height" and relative and amount.values[0] < _MOST_STOREYS else "metres"
        amount = amount._replace(unit=amount.unit or ("degrees" if dimension == "pitch" else usual))
        dimension = {"storeys": "height", "degrees": "pitch"}.get(amount.unit, dimension)
        is_a_change = amount.preposition == "by" or (relative and amount.preposition != "to")
        how, signed = ("by", sign * amount.values[0]) if is_a_change else ("to", amount.values[0])
        yield Resize(dimension, how, signed, amount.unit)


def orders_for(
    thing: Thing, qualities: Sequence[Token], manners: set[str], amount: Amount | None = None, aspect: str = ""
) -> list[Order]:
    """`manners` hold "more" or "less" where the verb says so."""
    lean = 1 if "more" in manners else -1 if manners & {"less", "too"} else 0
    lean = 1 if {"not", "enough"} <= manners else -1 if "not" in manners and not lean else lean
    paint, orders, sizes = dict[str, Any](), list[Order](), list[tuple[str, int, bool]]()
    conditions = [thing.name] * (thing.kind == "condition")
    is_of_a_colour = any("colour" in token.senses for token in qualities)
    for token in (each for each in qualities if not (is_of_a_colour and each.text == "deep")):
        value = token.senses[sense := _sense_of(token, thing)]
        if sense in ("change", "degree"):
            name, sign = value[:-1], (1 if value[-1] == "+" else -1) * (lean or 1)
            name = "pitch" if token.text.startswith("shallow") and thing.kind == "roof" else name
            if name == "shade":
                paint["shade"] = sign * (0.5 if "little" in manners else 1.5 if "much" in manners else 1)
            elif name == "age" and sign < 0:
                orders.append(Order("mend", thing))
            elif name == "age":
                orders.append(Order("condition", thing, ("old", *strength_of(manners, sense == "change"))))
            else:
                sizes.append((name, sign, sense == "change" or bool(lean)))
        elif token.text == "flat" and lean:  # "too flat"
            sizes.append(("pitch", -lean, True))
        elif sense == "storeys":
            orders.append(Order("resize", thing, Resize("height", "to", value, "storeys")))
        elif sense == "condition":
            conditions.append(value)
        elif sense == "colour":
            paint["second_colour" if "colour" in paint and paint["colour"] != value else "colour"] = value
        elif sense in ("wall_material", "roof_material"):
            paint |= {key: each for key, each in token.senses.items() if key.endswith("_material")}
            colour = token.senses.get("colour") or IMPLIED.get(token.text, {}).get("walls.colour")
            paint = {"colour": colour} | paint if colour else paint
        elif sense in ("style", "pattern"):
            paint[sense] = value
        else:
            orders.append(Order(sense, thing, value))
    if thing.kind == "condition" and any(order.action == "mend" for order in orders):  # "repair the damage"
        return [Order("remove", thing)]
    if thing.kind == "condition":
        thing, lean = thing.host or Thing(sides=thing.sides), next((sign for _, sign, _ in sizes), lean)
        sizes, paint = [], paint and {"of": conditions[0]}
    for name in dict.fromkeys(conditions):
        strength = ("to", 0) if "not" in manners and "enough" not in manners else strength_of(manners, lean)
        orders.append(Order("condition", thing, (name, *strength)))
    aspect = aspect or "pitch" * bool(thing.kind == "roof" and amount and not amount.unit)
    if not sizes and not conditions and (amount or (aspect and (lean or manners & {"twice", "half"}))):
        sizes.append((aspect, lean or 1, bool(lean)))
    if amount and len(sizes) > 1:  # in "shrink it to 6 m deep", the verb gives only the sign
        sizes = [(sizes[-1][0], sizes[0][1], True)]
    for name, sign, relative in sizes:
        name = aspect if aspect and name in ("height", "size", "length") else name
        orders += [Order("resize", thing, each) for each in _resizes(name, sign, relative, amount, manners)]
    if paint and lean < 0 and paint.keys() != {"shade"}:  # "less red" says of no colour what it is to be
        return []
    return orders + [Order("paint", thing, paint)] * bool(paint)
