"""Each action of an order, and who carries it out."""

from collections.abc import Callable, Generator
from dataclasses import replace
from typing import Any

from ...brief.document import with_values
from ...brief.vocabulary.qualities import PANE_FORMS
from ...errors import MansardError
from ..things import BLOCKS, SURFACES, WHOLE, Order, Resize, Thing
from . import dressing, massing, openings, painting, parts, sizing, swapping, weathering
from .blocks import blocks_meant, selected_blocks
from .kinds import named
from .work import Doing, Work

_OPENINGS = ("window", "door")
# What a brief said of these no longer holds after such an action, and a check must not miss it.
_OUTDATED = {
    "resize": ("storeys", "rise", "size", "width", "depth", "height", "proportions"),
    "shape": ("plan",),
    "plan": ("plan",),
    "roof_form": ("roof.form",),
}


def _as_an_opening(work: Work, thing: Thing) -> Thing:
    """If that is what is selected. Anything else that is selected stands for its block."""
    found = parts.resolved(work, thing)
    return found if found.kind in (*_OPENINGS, "hole") else thing


def _is_of_a_block(work: Work, thing: Thing) -> bool:
    """Most of a tower's pieces are windows, and a click on one of those is a click on the tower."""
    main = work.blocks.blocks[0]
    return not thing.kind and bool(work.selection.any()) and (selected_blocks(work) != [main] or main.kind == "tower")


def _resized(work: Work, thing: Thing, resize: Resize) -> Doing:
    is_of_a_block = resize.unit or _is_of_a_block(work, thing) or (not thing.kind and resize.dimension != "size")
    if not is_of_a_block and (thing := _as_an_opening(work, thing)).kind == "window":
        form = "small" if resize.amount < 0 else "tall" if resize.dimension == "height" else "large"
        return openings.formed(work, thing, "slit" if (form, resize.dimension) == ("small", "width") else form)
    return sizing.resized(work, thing, resize)


def _shaped(work: Work, thing: Thing, shape: str) -> Doing:
    if not _is_of_a_block(work, thing) and (thing := _as_an_opening(work, thing)).kind in _OPENINGS:
        return openings.formed(work, thing, "arched" if (thing.kind, shape) == ("door", "round") else shape)
    return massing.shaped(work, thing, shape)


def _formed(work: Work, thing: Thing, form: str) -> Any:
    thing = _as_an_opening(work, thing)
    if form in PANE_FORMS:
        return weathering.with_strengths(work, thing, {PANE_FORMS[form]: 1})
    if thing.kind not in _OPENINGS:
        raise MansardError(f"Only windows and doors can be {form}, not the {named(thing)}")
    return openings.formed(work, thing, form)


def _roofed(work: Work, thing: Thing, form: str) -> Any:
    if form == "none":
        return weathering.with_strengths(work, thing, {"roofless": 1})
    if _as_an_opening(work, thing).kind in _OPENINGS and form in ("barrel", "pitched"):
        return _formed(work, thing, "arched" if form == "barrel" else "pointed")
    return massing.roofed(work, thing, form)


def _lettered(work: Work, thing: Thing, text: str) -> tuple[Work, str]:
    if painting.has_a_sign(work):
        return painting.lettered(work, text)
    work, first = dressing.added(work, Thing("sign", every=True), 1)
    work, second = painting.lettered(work, text)
    return work, f"{first}; {second}"


def _mended(work: Work, thing: Thing, _: None) -> Any:
    return parts.removed(work, thing) if _as_an_opening(work, thing).kind == "hole" else weathering.mended(work, thing)


def _matched(work: Work, thing: Thing, value: tuple[Thing, str]) -> Any:
    """In height; or in colour, and in material too where both are walls or both are roofs."""
    (model, aspect), whole = value, work.unselected()
    model = model._replace(kind=thing.kind) if model.sides and not model.kind else model  # "like the left"
    if aspect == "height":
        storeys = max(block.storeys for block in blocks_meant(whole, model) or work.blocks.blocks[:1])
        return sizing.resized(work, thing, Resize("height", "to", storeys, "storeys"))
    if aspect:
        raise MansardError(f"A note cannot match a {aspect}; give it in metres")
    if thing.kind in SURFACES and model.kind in (*WHOLE, *BLOCKS):
        model = Thing(thing.kind, host=model)
    return painting.painted(work, thing, painting.coat_of(whole, model, thing))


_ACTIONS: dict[str, Callable[[Work, Thing, Any], Any]] = {
    "paint": painting.painted,
    "condition": weathering.conditioned,
    "mend": _mended,
    "restore": lambda work, thing, _: weathering.with_strengths(work, thing, {"roofless": 0}),
    "text": _lettered,
    "resize": _resized,
    "shape": _shaped,
    "plan": massing.planned,
    "roof_form": _roofed,
    "form": _formed,
    "add": lambda work, thing, wish: parts.added(work, thing, wish, carrying_out),
    "swap": lambda work, thing, value: swapping.swapped(work, thing, value, carrying_out),
    "remove": parts.removed,
    "thin": parts.thinned,
    "move": swapping.moved,
    "match": _matched,
    "redo": swapping.redone,
}


def carrying_out(work: Work, order: Order) -> Doing:
    """Raises MansardError, with the reason, if it cannot be."""
    if order.action not in _ACTIONS:
        raise MansardError(f"The {named(order.thing)} cannot be made {order.value}")
    yield 0.5
    outcome = _ACTIONS[order.action](work, order.thing, order.value)
    after, said = (yield from outcome) if isinstance(outcome, Generator) else outcome
    if after.building.brief and (paths := _OUTDATED.get(order.action)) and order.thing.kind not in _OPENINGS:
        after = after.with_look(replace(after.building, brief=with_values(after.building.brief, dict.fromkeys(paths))))
    return after, said
